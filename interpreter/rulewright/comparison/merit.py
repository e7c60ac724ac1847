"""How much a clue is worth to a reader, and how large a house rule's effect is."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from math import log
from typing import Any

from rulewright.comparison.cases import Case
from rulewright.comparison.evidence import Clue, Evidence
from rulewright.comparison.needs import input_key
from rulewright.comparison.probes import broken_by
from rulewright.comparison.report import FEW_CHANGES, Change, Figure, Legality
from rulewright.comparison.sides import Purse
from rulewright.comparison.sizes import units_clash
from rulewright.definitions.definition import Key
from rulewright.ir.value_remarks import remarks_on
from rulewright.runtime.odds.distribution import Odds, outcome_type

_A_STEP_ON_THE_WAY = Fraction(1, 4)


class Merit:
    def __init__(
        self, evidence: Evidence, usual: Sequence[Case], unread: Sequence[str], asked: str | None
    ) -> None:
        """`usual` are the cases that stand for play. `asked` is a value to show, if only one is."""
        self.evidence, self._unread, self._asked = evidence, set(unread), asked
        self._usual, self._counts = {c.key for c in usual}, Counter(c.rule for c in usual)
        self._checked = {(case.rule, name) for case in usual for name in case.checked}
        self.is_roomy = len(evidence.house_rules) <= FEW_CHANGES
        """There are few enough house rules to show more of each."""
        self._broken: dict[Hashable, tuple[str, ...]] = {}

    def is_seen(self, clue: Clue) -> bool:
        if self._asked or isinstance(clue.shown, Legality):
            return self._asked in (None, clue.name)
        return not remarks_on(self.evidence.new.game.rule(clue.case.rule), clue.name).hidden

    def is_an_answer(self, clue: Clue) -> bool:
        shown = clue.shown
        if isinstance(shown, Legality):
            return True
        is_another_unit = shown.without is None and units_clash(*shown.units)
        return is_another_unit or shown.value in self.evidence.answers(clue.case.rule)

    def breaks(self, clue: Clue) -> tuple[str, ...]:
        """Other than the constraint that it is about."""
        case, evidence = clue.case, self.evidence
        if case.key not in self._broken:
            sides = [evidence.new] if case.is_new_only else [evidence.old, evidence.new]
            self._broken[case.key] = broken_by(case, sides, Purse(0)) or ()
        own = clue.name if isinstance(clue.shown, Legality) else ""
        return tuple(each for each in self._broken[case.key] if each != own)

    def may_mislead(self, clue: Clue) -> bool:
        """An illegal case does, but a fight that someone set up says more than a made-up one."""
        case, old = clue.case, self.evidence.old
        if not self.breaks(clue):
            return False
        is_set_up = case.name and self.evidence.new.game.rule(case.rule).repeat
        return not (is_set_up and broken_by(case, [old], Purse(0)) == ())

    def unread(self, case: Case, causes: Sequence[Change]) -> tuple[str, ...]:
        """The case's inputs that these changes have ceased to read, directly or through a value."""
        if not (names := self._given_in_vain(case)):
            return ()
        words = ([set(re.findall(r"\w+", text)) for text in each.spelt_out] for each in causes)
        dropped = {word for old, new in words for word in old - new}
        needs = self.evidence.old.needs(case.rule).values
        lost = frozenset[Key]().union(*(needs.get(word, ()) for word in dropped))
        return tuple(name for name in names if input_key(case.rule, name) in lost)

    def _given_in_vain(self, case: Case) -> list[str]:
        given = () if isinstance(case.inputs, str) else case.inputs
        return [name for name in given if f"{case.rule}.{name}" in self._unread]

    def size(self, clues: list[Clue]) -> Fraction:
        """In each rule, the mean over its cases of the largest movement; then the sum of those."""
        moved: dict[str, dict[Hashable, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
        for each in clues:
            own, weight = (
                moved[each.case.rule],
                1 if self.is_an_answer(each) else _A_STEP_ON_THE_WAY,
            )
            own[each.case.key] = max(own[each.case.key], each.size * weight)
        total = Fraction(0)
        for rule, own in moved.items():
            usual = sum(own[key] for key in own.keys() & self._usual)
            # The extra case is one that only a search shows. It also tempers a lone example.
            total += (usual or max(own.values())) / (self._counts[rule] + 1)
        return total

    def rank(self, clue: Clue) -> tuple[bool, bool, float]:
        """The highest is shown first. The factors only choose among cases that are all true."""
        case, shown = clue.case, clue.shown
        if isinstance(shown, Figure):
            worth = self._of_a_figure(clue, shown)
        else:
            worth = float(clue.size) * (4 if case.is_sheet else 1 if case.name else 0.3)
        # The rules with the most examples are those that the game is about.
        worth *= log(3 + self._counts[case.rule]) * float(clue.share)
        worth *= 1 if case.name else 0.9 ** (1 + len(repr(case.inputs)) / 100)
        worth *= 0.25 if self._invents_a_character(case) else 1
        worth *= 1 if case.key in self._usual else 0.65
        worth *= 0.5 if self._given_in_vain(case) else 1
        return not self.may_mislead(clue), bool(clue.size), worth

    def _invents_a_character(self, case: Case) -> bool:
        """Where the game has sheets that a reader knows."""
        game = self.evidence.new.game
        given = {} if case.name or isinstance(case.inputs, str) else case.inputs
        return any(
            isinstance(given.get(name), Mapping) and game.sheets.get(each.type.rule or "")
            for name, each in game.inputs[case.rule].items()
        )

    def _of_a_figure(self, clue: Clue, figure: Figure) -> float:
        case, size = clue.case, float(clue.size)
        if size:
            # Any movement that a player would notice will do; it matters more what has moved.
            worth = min(4 * size, 1.0) ** 0.5 + size / 4
            worth *= 1 if figure.without is None else 0.7 if figure.old is None else 0.45
        else:
            worth = _says_much(figure.new) * log(2 + max(len(e.affects) for e in clue.causes))
        order = self.evidence.answers(case.rule)
        worth *= 0.9 ** order.index(figure.value) if figure.value in order else 1
        worth *= 1 if self.is_an_answer(clue) else 0.4
        worth *= 1 + ((case.rule, figure.value) in self._checked) / 4
        worth *= 1 + (figure.value in case.checked) / 4 + case.is_the_callers
        return float(worth if is_measured(figure.new) else 0.6 * worth)


def is_measured(answer: Any) -> bool:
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
