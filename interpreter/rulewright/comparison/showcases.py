"""Weighs each house rule, and picks the cases that show it best."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import zip_longest
from math import log
from numbers import Rational
from typing import Any

from rulewright.comparison.cases import Case
from rulewright.comparison.evidence import Clue, Evidence
from rulewright.comparison.probes import broken_by, neighbours
from rulewright.comparison.report import Figure, HouseRule, Legality, Showcase
from rulewright.comparison.sides import Purse, Side
from rulewright.comparison.steps import Steps
from rulewright.comparison.targets import choices_read
from rulewright.definitions.definition import Key
from rulewright.ir.value_remarks import remarks_on
from rulewright.runtime.odds.distribution import Odds, outcome_type

_A_STEP_ON_THE_WAY = Fraction(1, 4)
_MOST_FIGURES = 3
_LONGEST_MADE_UP = 200


class Curator:
    def __init__(
        self, evidence: Evidence, usual: Sequence[Case], unread: Sequence[str], asked: str | None
    ) -> None:
        """`usual` are the cases that stand for play. `asked` is a value to show, if only one is."""
        self.evidence, self.unread, self.asked = evidence, set(unread), asked
        self.old, self.new = evidence.old, evidence.new
        self.usual, self.counts = {c.key for c in usual}, Counter(c.rule for c in usual)
        self.checked = {(case.rule, name) for case in usual for name in case.checked}
        self._broken: dict[Hashable, tuple[str, ...]] = {}

    def weighed(self, budget: int, steps: Steps) -> list[HouseRule]:
        """The largest first."""
        found, house_rules = [], self.evidence.house_rules
        for number, each in enumerate(steps.counted(house_rules)):
            purse = Purse(share := budget // min(len(house_rules) - number, 8))
            clues, without = self.evidence.clues(number, purse)
            clues = sorted(filter(self._is_seen, clues), key=self._merit, reverse=True)
            # A part that was never confirmed may be none at all.
            is_doubtful = without or each.kind == "rest"
            sure = [
                clue for clue in clues if (clue.share == 1 if is_doubtful else clue.share > 1 / 2)
            ]
            cases = self._picked(sure or [e for e in clues if not is_doubtful and e.is_redefined])
            shown = [self._showcase(*own) for own in cases]
            if shown and shown[0].figures:
                across = self._across(cases[0][0], each, without, Purse(share))
                shown[0] = replace(shown[0], across=across)
            budget -= min(budget, share - purse.left)
            found.append(replace(each, size=self._size(clues), cases=tuple(shown)))
        return sorted(found, key=lambda each: (each.kind == "rest", -each.size, not each.cases))

    def _is_seen(self, clue: Clue) -> bool:
        if isinstance(clue.shown, Legality) or self.asked:
            return not self.asked or clue.name == self.asked
        return not remarks_on(self.new.game.rule(clue.case.rule), clue.shown.value).hidden

    def _is_an_answer(self, clue: Clue) -> bool:
        shown = clue.shown
        if isinstance(shown, Legality) or (all(shown.units) and len(set(shown.units)) > 1):
            return True
        return shown.value in self.evidence.answers(clue.case.rule)

    def _weight(self, clue: Clue) -> Fraction:
        return clue.size * (1 if self._is_an_answer(clue) else _A_STEP_ON_THE_WAY)

    def _size(self, clues: list[Clue]) -> Fraction:
        """In each rule, the mean over its cases of the largest movement; then the sum of those."""
        moved: dict[str, dict[Hashable, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
        for each in clues:
            own = moved[each.case.rule]
            own[each.case.key] = max(own[each.case.key], self._weight(each))
        total = Fraction(0)
        for rule, own in moved.items():
            usual = sum(size for key, size in own.items() if key in self.usual)
            # What only a search shows is rarer than any one of the usual cases.
            total += (
                usual / self.counts[rule] if usual else max(own.values()) / (self.counts[rule] + 1)
            )
        return total

    def _breaks(self, clue: Clue) -> tuple[str, ...]:
        case = clue.case
        if case.key not in self._broken:
            sides = [self.new] if case.is_new_only else [self.old, self.new]
            self._broken[case.key] = broken_by(case, sides, Purse(0)) or ()
        own = clue.shown.constraint if isinstance(clue.shown, Legality) else ""
        return tuple(each for each in self._broken[case.key] if each != own)

    def _unread(self, case: Case) -> tuple[str, ...]:
        given = () if isinstance(case.inputs, str) else case.inputs
        return tuple(name for name in given if f"{case.rule}.{name}" in self.unread)

    def _is_fair(self, clue: Clue) -> bool:
        return not self._breaks(clue) and not self._unread(clue.case)

    def _merit(self, clue: Clue) -> tuple[bool, bool, bool, float]:
        case, shown = clue.case, clue.shown
        if isinstance(shown, Legality):
            worth = float(clue.size) * (4 if case.is_sheet else 0.3)
        elif clue.size:
            # Any movement that a player would notice will do; it matters more what has moved.
            worth = min(float(clue.size) * 4, 1.0) ** 0.5 + float(clue.size) / 4
            worth *= 1 if shown.without is None else 0.7 if shown.old is None else 0.4
        else:
            worth = _says_much(shown.new) * log(2 + max(len(e.affects) for e in clue.causes))
        if isinstance(shown, Figure):
            order = self.evidence.answers(case.rule)
            worth *= 0.9 ** order.index(shown.value) if shown.value in order else 1
            worth *= 1 if self._is_an_answer(clue) else 0.4
            worth *= 1 + ((case.rule, shown.value) in self.checked) / 4
            worth *= 1 + (shown.value in case.checked) / 4 + case.is_the_callers
            worth *= 1 if _is_measured(shown.new) else 0.6
        # The rules with the most examples are those that the game is about.
        worth *= log(3 + self.counts[case.rule]) * float(clue.share)
        worth *= 1 if case.name else 0.9 ** (1 + len(repr(case.inputs)) / 100)
        worth *= 1 if case.key in self.usual else 0.8
        return self._is_fair(clue), bool(clue.size), clue.share > 1 / 2, worth

    def _picked(self, clues: list[Clue]) -> list[list[Clue]]:
        """Each shows a change that those before it do not, and has the others of its case."""
        in_case: dict[Hashable, list[Clue]] = defaultdict(list)
        for each in clues:
            in_case[each.case.key].append(each)
        told: set[Key] = set()
        values: set[tuple[str, str]] = set()
        picked: list[list[Clue]] = []
        for each in clues:
            case, is_a_flip = each.case, isinstance(each.shown, Legality)
            # A case that may mislead is better than none, but no better than that.
            is_odd = not case.name and len(repr(case.inputs)) > _LONGEST_MADE_UP
            is_weak = is_odd or not self._is_fair(each)
            is_told = (case.rule, each.name) in values or told >= _subjects(each)
            is_idle = not each.size and not self._is_an_answer(each)
            is_needless = is_told or (told and (is_weak or is_idle))
            if case.key in in_case and (not is_needless or (is_a_flip and case.is_sheet)):
                beside = [e for e in in_case.pop(case.key) if self._goes_with(e, each)]
                beside = [e for e in beside if is_a_flip or (case.rule, e.name) not in values]
                picked.append([each, *beside][:_MOST_FIGURES])
                told.update(*map(_subjects, picked[-1]))
                values.update((case.rule, other.name) for other in picked[-1])
        limits = [e for e in picked if isinstance(e[0].shown, Legality) and not e[0].case.is_sheet]
        moves = [each for each in picked if each[0].size and each not in limits]
        turns = zip_longest(moves[1:], (each for each in picked if not each[0].size))
        return [*moves[:1], *(each for turn in turns for each in turn if each), *limits]

    def _goes_with(self, clue: Clue, lead: Clue) -> bool:
        if clue is lead or not self._is_an_answer(clue) or clue.share < lead.share:
            return False
        if isinstance(clue.shown, Legality) or not lead.size:
            return True
        is_alike = not isinstance(lead.shown, Figure) or (
            (clue.shown.old is None, clue.shown.without is None)
            == (lead.shown.old is None, lead.shown.without is None)
        )
        return (
            is_alike
            and _is_measured(clue.shown.new)
            and clue.size * 16 >= min(lead.size * 4, Fraction(1))
        )

    def _showcase(self, *clues: Clue) -> Showcase:
        lead = clues[0]
        case, rule = lead.case, self.new.game.rule(lead.case.rule)
        flips = tuple(each.shown for each in clues if isinstance(each.shown, Legality))
        said = {name: remarks_on(rule, name) for name in rule.inputs}
        return Showcase(
            case.rule,
            rule.definition.remarks.label if rule.definition else "",
            case.inputs,
            case.name,
            tuple(each.shown for each in clues if isinstance(each.shown, Figure)),
            flips,
            tuple(sorted({c for each in clues for c in each.causes}, key=lambda c: c.path)),
            lead.others,
            tuple(name for name in self._breaks(lead) if all(f.constraint != name for f in flips)),
            self._unread(case),
            is_sheet=case.is_sheet,
            input_names={name: (each.label, each.unit) for name, each in said.items()},
        )

    def _across(
        self, lead: Clue, house_rule: HouseRule, without: Side | None, purse: Purse
    ) -> tuple[Figure, ...]:
        """Along the input whose choice makes the most difference to the movement, if any does."""
        case, figure = lead.case, lead.shown
        if not isinstance(figure, Figure) or not lead.size or lead.share < 1:
            return ()
        if not _is_a_number(figure.new):
            return ()
        is_alone = figure.without is None
        before = self.old if is_alone else without
        assert before
        keys = {each.key for each in house_rule.changes}

        def along(name: str) -> Iterator[Figure]:
            cases = neighbours(case, (self.new, before), name)
            for each in cases if cases[2:] else ():
                was, now = (
                    self.evidence.answer(side, each, figure.value, purse)
                    for side in (before, self.new)
                )
                if (
                    _is_a_number(was)
                    and _is_a_number(now)
                    and broken_by(each, (before, self.new), purse) == ()
                ):
                    assert not isinstance(each.inputs, str)
                    old, lacking = (was, None) if is_alone else (None, was)
                    at = {name: each.inputs[name]}
                    yield replace(figure, old=old, new=now, without=lacking, at=at)

        def variety(row: tuple[Figure, ...]) -> int:
            pairs = ((each.old if is_alone else each.without, each.new) for each in row)
            return len({_figure(now) - _figure(was) for was, now in pairs})

        names = dict.fromkeys(choices_read(self.new, self.new.game.rule(case.rule), keys))
        best = max((tuple(along(name)) for name in names), key=variety, default=())
        return best if variety(best) > 1 else ()


def _subjects(clue: Clue) -> set[Key]:
    """One row stands for its table."""
    return {each.key[:2] if each.key[0] == "tables" else each.key for each in clue.causes}


def _is_a_number(answer: Any) -> bool:
    is_numeric = answer.is_numeric if isinstance(answer, Odds) else isinstance(answer, Rational)
    return is_numeric and _is_measured(answer)


def _figure(answer: Any) -> Fraction:
    return answer.mean if isinstance(answer, Odds) else Fraction(answer)


def _is_measured(answer: Any) -> bool:
    """Whether one figure tells it: it is no list, nor the chances of several choices."""
    if isinstance(answer, Odds):
        scale = outcome_type(answer).scale
        return answer.is_numeric and not (scale and scale.named and not scale.endless)
    return not isinstance(answer, tuple)


def _says_much(answer: Any) -> float:
    """A figure of nothing, or a certainty, shows little of a new rule."""
    if isinstance(answer, Odds):
        return 1 if len(answer) > 1 else _says_much(*answer) / 2
    return 0.1 if not answer else 0.5 if answer is True else 1
