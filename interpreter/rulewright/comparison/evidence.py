"""All that is known to show what one house rule does, with its part told from that of others."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Any

from rulewright.comparison.cases import Case
from rulewright.comparison.effects import attempt
from rulewright.comparison.left_out import acting, side_without
from rulewright.comparison.report import Change, Effect, Figure, HouseRule, Legality
from rulewright.comparison.sides import Purse, Side, Trial, answers, are_equal, is_telling
from rulewright.comparison.sizes import distance, size_of
from rulewright.diagnostics.errors import RulewrightError
from rulewright.ir.value_remarks import remarks_on

_MOST_FOR_A_FIGURE = 600_000
_CASES_FOR_A_NEW_VALUE = 4


@dataclass(frozen=True)
class Clue:
    case: Case
    shown: Figure | Legality
    causes: tuple[Change, ...]
    """Those of the house rule."""
    size: Fraction = Fraction(0)
    share: Fraction = Fraction(1)
    """Less than 1 where other house rules have a part that could not be told apart."""
    others: tuple[str, ...] = ()


class Evidence:
    def __init__(
        self,
        sides: tuple[Side, Side],
        house_rules: Sequence[HouseRule],
        differences: Iterable[tuple[Case, Effect | Legality]],
        new_cases: Sequence[Case],
    ) -> None:
        """`new_cases` are legal on the new side."""
        self.old, self.new = sides
        self.house_rules, self.new_cases = house_rules, new_cases
        self._answers: dict[Hashable, Any] = {}
        self.found: dict[int, list[Clue]] = defaultdict(list)
        owners = {
            change: number
            for number, each in enumerate(house_rules)
            # What was only added to make room for the house rules is none of them.
            for change in (acting(each.changes) if each.kind == "rest" else each.changes)
        }
        self.active = {change for each in house_rules for change in acting(each.changes)}
        for case, item in differences:
            self._share_out(case, item, owners)

    def _share_out(self, case: Case, item: Effect | Legality, owners: dict[Change, int]) -> None:
        causes: dict[int, list[Change]] = defaultdict(list)
        for each in item.causes:
            if each in owners:
                causes[owners[each]].append(each)
        parts = Counter(owners[c] for c in item.causes if c in self.active) or Counter(
            causes.keys()
        )
        shown = item if isinstance(item, Legality) else _figure_of(item)
        size, total, largest = size_of(item), parts.total(), parts.most_common(4)
        for number in causes:
            if parts[number]:
                others = tuple(self.house_rules[n].title for n, _ in largest if n != number)
                share = Fraction(parts[number], total)
                self.found[number].append(
                    Clue(case, shown, tuple(causes[number]), size * share, share, others)
                )

    def answer(self, side: Side, case: Case, value: str, purse: Purse) -> Any:
        """None if it fails, or if the purse does not reach."""
        key = side, case.key, value
        if key not in self._answers and purse.left > 0:
            trial = attempt(side, case, purse)
            if isinstance(trial, Trial) and value in trial.rule.values:
                as_odds = side.rolls_for(case.rule, value)
                found = trial.outcome(value, as_odds, _MOST_FOR_A_FIGURE)
                self._answers[key] = None if isinstance(found, RulewrightError) else found
        return self._answers.get(key)

    def clues(self, number: int, purse: Purse) -> tuple[list[Clue], Side | None]:
        """With the side that lacks the house rule, if it was needed."""
        changes, found = self.house_rules[number].changes, self.found[number]
        clues = [each for each in found if each.share == 1]
        shared = [each for each in found if each.share < 1]
        unseen = set(acting(changes)).difference(*(each.causes for each in clues))
        made = cache(lambda: side_without(self.old, self.new, changes, purse))
        clues += self._new_values(changes, Purse(purse.left // 2))
        questions = sorted([*shared, *self._unseen(unseen, purse)], key=self._urgency)
        for each in questions:
            if purse.left > 0 and isinstance(each.shown, Figure) and (without := made()):
                clues += self._told_apart(each, each.shown, without, purse)
            elif each.share < 1:
                clues.append(each)
        return clues, made() if made.cache_info().currsize else None

    def _urgency(self, clue: Clue) -> tuple[bool, int, bool, Fraction]:
        """Answers first, and of those the cheap ones."""
        rule = self.new.game.rule(clue.case.rule)
        is_an_answer = isinstance(clue.shown, Figure) and clue.shown.value in answers(rule)
        return not is_an_answer, rule.size, not clue.case.name, -clue.share

    def _told_apart(self, clue: Clue, figure: Figure, side: Side, purse: Purse) -> Iterator[Clue]:
        new = figure.new
        if new is None:
            new = self.answer(self.new, clue.case, figure.value, purse)
        without = None if new is None else self.answer(side, clue.case, figure.value, purse)
        if without is None:
            yield from [clue] * (clue.share < 1)
        elif size := distance(without, new):
            is_all = figure.old is not None and are_equal(figure.old, without)
            shown = replace(figure, new=new, without=None if is_all else without)
            yield Clue(clue.case, shown, clue.causes, size)

    def _unseen(self, changes: set[Change], purse: Purse) -> Iterator[Clue]:
        """Questions that only the new side can be asked, and in which the changes play a part."""
        reached = {name.partition(".")[0] for each in changes for name in each.affects}
        for case in self.new_cases:
            if case.rule not in reached or not case.is_new_only:
                continue
            trial = attempt(self.new, case, purse)
            if isinstance(trial, Trial) and not trial.rule.repeat:
                needs = trial.needs(frozenset()).values
                for name in dict.fromkeys([*answers(trial.rule), *case.checked]):
                    own = [each for each in changes if each.key in needs.get(name, ())]
                    if own and is_telling(trial.rule.values[name]):
                        yield Clue(case, self._figure(case.rule, name, None), tuple(own))

    def _new_values(self, changes: Sequence[Change], purse: Purse) -> Iterator[Clue]:
        """A figure for each new rule, and for each new value that people see."""
        wanted: list[tuple[Change, str]] = []
        for change in changes:
            if change.kind == "added" and change.key[0] == "rules":
                rule = self.new.game.rule(change.key[1])
                names = [*change.key[3:]] if change.key[2:3] == ("formulas",) else []
                for name in names if change.key[2:] else answers(rule):
                    if is_telling(rule.values[name]) and not remarks_on(rule, name).hidden:
                        wanted.append((change, name))
        rules = self.new.game.rule
        wanted.sort(key=lambda each: each[1] not in answers(rules(each[0].key[1])))
        for change, name in wanted:
            cases = [each for each in self.new_cases if each.rule == change.key[1]]
            cases.sort(key=lambda each: name not in each.checked)
            if name in answers(rules(change.key[1])) or any(name in c.checked for c in cases):
                for case in cases[:_CASES_FOR_A_NEW_VALUE]:
                    if (new := self.answer(self.new, case, name, purse)) is not None:
                        yield Clue(case, self._figure(case.rule, name, new), (change,))
            elif cases and (new := self.answer(self.new, cases[0], name, purse)) is not None:
                yield Clue(cases[0], self._figure(change.key[1], name, new), (change,))

    def _figure(self, rule: str, value: str, new: Any) -> Figure:
        said = remarks_on(self.new.game.rule(rule), value)
        return Figure(value, said.label, (said.unit, said.unit), None, new)


def _figure_of(effect: Effect) -> Figure:
    return Figure(effect.value, effect.label, effect.units, effect.old, effect.new)
