"""All that is known to show what one house rule does, with its part told from that of others."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Any

from rulewright.comparison.cases import Case
from rulewright.comparison.effects import attempt, units_differ
from rulewright.comparison.left_out import acting, side_without
from rulewright.comparison.probes import broken_by
from rulewright.comparison.report import Change, Effect, Figure, HouseRule, Legality, rules_reached
from rulewright.comparison.sides import Purse, Side, Trial, answers, are_equal, is_telling
from rulewright.comparison.sizes import distance, size_of
from rulewright.diagnostics.errors import LimitError, RulewrightError
from rulewright.ir.value_remarks import remarks_on

_MOST_FOR_A_FIGURE = 600_000
_DEAR_CASE = 2_000_000
_CASES_FOR_A_NEW_VALUE = 4
# Planning the odds of one more value costs about as much as this many more cases.
_CASES_TO_A_PLAN = 6


@dataclass(frozen=True, eq=False)
class Clue:
    case: Case
    shown: Figure | Legality
    causes: tuple[Change, ...]
    """Those of the house rule."""
    size: Fraction = Fraction(0)
    share: Fraction = Fraction(1)
    """Less than 1 where other house rules may have a part that was not told apart."""
    others: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.shown.value if isinstance(self.shown, Figure) else self.shown.constraint

    @property
    def is_redefined(self) -> bool:
        """Whether one of its causes is the very formula of its value."""
        return any(
            each.key == ("rules", self.case.rule, "formulas", self.name) for each in self.causes
        )


class Evidence:
    def __init__(
        self,
        sides: tuple[Side, Side],
        house_rules: Sequence[HouseRule],
        differences: Iterable[tuple[Case, Effect | Legality]],
        legal: Iterable[Case],
    ) -> None:
        """`legal` are the cases that break nothing on the new side."""
        self.old, self.new = sides
        self.house_rules = house_rules
        self.legal: dict[str, list[Case]] = defaultdict(list)
        for case in legal:
            self.legal[case.rule].append(case)
        self.answers = cache(lambda rule: answers(self.new.game.rule(rule)))
        self._worked_out: dict[Hashable, Any] = {}
        self._dear: set[Hashable] = set()
        """The cases in which some odds have passed their budget."""
        self._found: dict[int, list[Clue]] = defaultdict(list)
        self._owners = {c: number for number, each in enumerate(house_rules) for c in each.changes}
        self._acting = {change for each in house_rules for change in acting(each.changes)}
        for case, item in differences:
            self._share_out(case, item)

    def _share_out(self, case: Case, item: Effect | Legality) -> None:
        causes: dict[int, list[Change]] = defaultdict(list)
        for each in item.causes:
            causes[self._owners[each]].append(each)
        parts = Counter(self._owners[each] for each in item.causes if each in self._acting)
        parts = parts or Counter(causes.keys())
        shown: Figure | Legality = (
            Figure(item.value, item.label, item.units, item.old, item.new)
            if isinstance(item, Effect)
            else item
        )
        size, total, largest = size_of(item), parts.total(), parts.most_common(4)
        for number, part in parts.items():
            others = tuple(self.house_rules[n].title for n, _ in largest if n != number)
            share = Fraction(part, total)
            clue = Clue(case, shown, tuple(causes[number]), size * share, share, others)
            self._found[number].append(clue)

    def answer(self, side: Side, case: Case, value: str, purse: Purse) -> Any:
        """None if it fails, or if the purse does not reach."""
        key = side, case.key, value
        if key not in self._worked_out and purse.left > 0:
            trial = attempt(side, case, purse)
            if isinstance(trial, Trial) and value in trial.rule.values:
                most = _MOST_FOR_A_FIGURE // (8 if case.key in self._dear else 1)
                # A fight that was worked out once is worth as much again.
                most = max(most, min(case.work, purse.left)) if trial.rule.repeat else most
                found = trial.outcome(value, self._rolls_for(case.rule, value, side), most)
                self._dear |= {case.key} if isinstance(found, LimitError) else set()
                self._worked_out[key] = None if isinstance(found, RulewrightError) else found
        return self._worked_out.get(key)

    def _rolls_for(self, rule: str, value: str, side: Side) -> bool:
        """If dice decide it on any side, it is given as odds on all."""
        having = (e for e in (self.old, self.new, side) if rule in e.game.rules)
        return any(value in e.game.rule(rule).values and e.rolls_for(rule, value) for e in having)

    def clues(self, number: int, purse: Purse) -> tuple[list[Clue], Side | None]:
        """Also gives the side that lacks the house rule, if that was needed and can be had."""
        changes, found = self.house_rules[number].changes, self._found[number]
        clues = [each for each in found if each.share == 1]
        purse.left -= (kept := purse.left * 2 // 3)
        figures = list(self._filled_in(self._new_values(changes), purse))
        rows = {c for c in changes if c.kind == "added" and c.key[::2] == ("tables", "rows")}
        figures += self._filled_in(
            self._bearing(rows, purse, lambda c: c.is_new_only and not c.name), purse
        )
        purse.left += kept
        unseen = set(acting(changes)).difference(*(each.causes for each in clues))
        open_ = [each for each in found if each.share < 1]
        open_ += self._bearing(unseen, purse, lambda case: case.is_new_only and bool(case.name))
        # A fight costs more than all the rest, and tells less of any one rule.
        quick = [each for each in open_ if not self.new.game.rule(each.case.rule).repeat]
        open_ = self._in_turn(quick if quick or clues else open_)
        rules = {each.case.rule for each in open_}
        without = side_without(self.old, self.new, changes, rules, purse) if rules else None
        if without:
            clues += self._told_apart(open_, without, purse)
        else:
            clues += [each for each in open_ if each.share < 1]
            clues += self._filled_in((e for e in open_ if not e.size and e.is_redefined), purse)
        clues += figures
        if not clues and not acting(changes):
            # Without dice, it is known which definitions a case reads.
            blanks = self._bearing(set(changes), purse, lambda _: True)
            plain = (e for e in blanks if not self.new.rolls_for(e.case.rule, e.name))
            clues += self._filled_in(plain, purse)
        return clues, without

    def _in_turn(self, clues: list[Clue]) -> list[Clue]:
        """The budget may end anywhere, so each rule's first answer and likeliest case go first."""
        asked: Counter[tuple[str, str]] = Counter()

        def is_an_answer(clue: Clue) -> bool:
            return clue.name in self.answers(clue.case.rule) or isinstance(clue.shown, Legality)

        def urgency(clue: Clue) -> tuple[int, int]:
            rule, order = clue.case.rule, self.answers(clue.case.rule)
            place = order.index(clue.name) if clue.name in order else 1
            asked[queue := (rule, clue.name * is_an_answer(clue))] += 1
            return _CASES_TO_A_PLAN * place + asked[queue], self.new.game.rule(rule).size

        # A step on the way is worth asking about where it is near to the changes.
        likeliest = sorted(
            clues,
            key=lambda e: (e.case.work > _DEAR_CASE, -len(e.causes) * is_an_answer(e), -e.share),
        )
        return sorted(likeliest, key=urgency)

    def _told_apart(self, clues: list[Clue], without: Side, purse: Purse) -> Iterator[Clue]:
        """What there is no budget to ask counts only in a case of which nothing was asked."""
        asked: set[Hashable] = set()
        for clue in clues:
            case, shown = clue.case, clue.shown
            if isinstance(shown, Legality):
                broken = broken_by(case, [without], purse)
                if shown.chances or broken is None:
                    yield clue
                elif (shown.constraint in broken) != (shown.new is not None):
                    yield Clue(case, shown, clue.causes, size_of(shown))
                continue
            new = (
                self.answer(self.new, case, shown.value, purse) if shown.new is None else shown.new
            )
            before = None if new is None else self.answer(without, case, shown.value, purse)
            if before is None:
                yield from [clue] * (clue.share < 1 and case.key not in asked)
                continue
            asked.add(case.key)
            is_another_unit = units_differ(without, self.new, case.rule, shown.value)
            if is_another_unit or not are_equal(before, new):
                is_all = shown.old is not None and are_equal(shown.old, before)
                is_all = is_all and not units_differ(self.old, without, case.rule, shown.value)
                shown = replace(shown, new=new, without=None if is_all else before)
                yield Clue(case, shown, clue.causes, distance(before, new, is_another_unit))

    def _bearing(
        self, changes: set[Change], purse: Purse, is_wanted: Callable[[Case], bool]
    ) -> Iterator[Clue]:
        """The new side's answers in which the changes play a part, not yet worked out."""
        reached = rules_reached(changes)
        ordered = sorted(changes, key=lambda each: each.path)
        for rule in map(self.new.game.rule, sorted(reached & self.legal.keys())):
            for case in filter(is_wanted, [] if rule.repeat else self.legal[rule.name]):
                if purse.left > 0 and isinstance(trial := attempt(self.new, case, purse), Trial):
                    needs = trial.needs(frozenset()).values
                    for name in dict.fromkeys([*self.answers(rule.name), *case.checked]):
                        own = tuple(each for each in ordered if each.key in needs.get(name, ()))
                        if own and is_telling(rule.values[name]):
                            yield self._blank(case, name, own)

    def _new_values(self, changes: Sequence[Change]) -> list[Clue]:
        """The answers of each new rule, and each new value that people see."""
        found = []
        for change in changes:
            if change.kind != "added" or change.key[::2] not in (("rules",), ("rules", "formulas")):
                continue
            rule = self.new.game.rule(change.key[1])
            for name in change.key[3:] or self.answers(rule.name):
                if is_telling(rule.values[name]) and not remarks_on(rule, name).hidden:
                    cases = sorted(self.legal[rule.name], key=lambda each: name not in each.checked)
                    found += [
                        self._blank(c, name, (change,)) for c in cases[:_CASES_FOR_A_NEW_VALUE]
                    ]
        return self._in_turn(found)

    def _filled_in(self, blanks: Iterable[Clue], purse: Purse) -> Iterator[Clue]:
        for clue in blanks:
            new = self.answer(self.new, clue.case, clue.name, purse)
            if new is not None and isinstance(clue.shown, Figure):
                yield replace(clue, shown=replace(clue.shown, new=new))

    def _blank(self, case: Case, value: str, causes: tuple[Change, ...]) -> Clue:
        said = remarks_on(self.new.game.rule(case.rule), value)
        return Clue(case, Figure(value, said.label, (said.unit, said.unit), None, None), causes)
