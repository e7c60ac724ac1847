"""What each variant of a stack does alone, and what leaving it out does."""

from collections.abc import Container, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rulewright.comparison.cases import Case
from rulewright.comparison.changes import find_changes
from rulewright.comparison.compare import compare
from rulewright.comparison.differences import PairedEstimate, is_a_quantity
from rulewright.comparison.effects import attempt
from rulewright.comparison.estimates import is_reached, question
from rulewright.comparison.probes import broken_by
from rulewright.comparison.report import (
    Comparison,
    Effect,
    Figure,
    Obstacle,
    Showcase,
    rules_reached,
)
from rulewright.comparison.samples import Failed, Sampler
from rulewright.comparison.showcases import showcase_of
from rulewright.comparison.sides import Purse, Side, Trial, are_equal
from rulewright.comparison.sizes import distance
from rulewright.comparison.stack_report import Each, Move, VariantEffect
from rulewright.comparison.stacks import Some, Stack
from rulewright.comparison.statements import Statements
from rulewright.comparison.steps import part_of
from rulewright.definitions.definition import Layer
from rulewright.diagnostics.errors import LimitError, RulewrightError
from rulewright.diagnostics.watch import Progress
from rulewright.ir.value_remarks import remarks_on
from rulewright.runtime.odds.distribution import Odds
from rulewright.runtime.program import Program

# Shares of the budget: for one figure, for one after another has passed it, and for a whole diff.
_FOR_A_FIGURE, _FOR_A_COSTLY_FIGURE, _FOR_A_DIFF = 8, 200, 4
_LONGEST_INPUTS = 100


class Weigher:
    def __init__(
        self,
        stack: Stack,
        cases: Sequence[Case],
        rule: str | None,
        value: str | None,
        budget: int,
        sampler: Sampler | None,
    ) -> None:
        # An input that a variant brings is given only where that variant is.
        self.cases = [replace(each, is_one_sided=True) for each in cases]
        self.stack, self.rule, self.value = stack, rule, value
        self.budget, self.sampler = budget, sampler
        self._skipped: tuple[str, ...] = ()
        self._figures: dict[Program, Any] = {}

    @property
    def is_one_figure(self) -> bool:
        return bool(self.value) and len(self.cases) == 1

    def each(self, whole: Comparison, progress: Progress | None) -> Each:
        """`whole` compares the two sides. A fight that is too costly there is not tried again."""
        game = self.stack.whole.game
        fights = {name for name in game.rules if game.rule(name).repeat}
        limits = (*whole.obstacles, *(each.limit for each in whole.searches if each.limit))
        stops = [each for each in limits if each.over_budget and each.rule in fights]
        costly: list[Effect | Obstacle] = [*whole.estimates, *stops]
        if self.value and not self.cases and costly:
            # A search of each variant would only meet the same limit again.
            self.cases = [Case(costly[0].rule, costly[0].inputs, costly[0].case, is_one_sided=True)]
        if not self.rule:
            self._skipped = tuple(dict.fromkeys(e.rule for e in stops if e in whole.obstacles))
        variants, found = self.stack.variants, []
        for number, variant in enumerate(variants):
            first, second = (part_of(progress, 2 * number + n, 2 * len(variants)) for n in (0, 1))
            alone, left_out = self._alone(variant, first), self._left_out(variant, second)
            later = self.stack.names(self.stack.overriding(variant))
            found.append(
                VariantEffect(self.stack.name_of(variant), variant.title, alone, left_out, later)
            )
        found.sort(key=_rank)
        return Each(
            found, self.stack.base_name, self.stack.is_on_old, self.is_one_figure, self._skipped
        )

    def _alone(self, variant: Layer, progress: Progress | None) -> Move:
        needed = self.stack.needed_by(variant)
        below = needed if self.stack.program(needed) else frozenset()
        moved = self._move(below, needed | {variant}, progress)
        return replace(moved, on=self.stack.names(below), along=self.stack.names(needed - below))

    def _left_out(self, variant: Layer, progress: Progress | None) -> Move:
        every = frozenset(self.stack.variants)
        code, message = self.stack.fault(every - {variant})
        if code == "conflict":  # It settles what two others dispute, and neither is more to blame.
            return Move("impossible", reason=message)
        kept = self.stack.kept_without(variant)
        moved = self._move(every, kept, progress)
        return replace(moved, along=self.stack.names(every - kept - {variant}))

    def _move(self, before: Some, after: Some, progress: Progress | None) -> Move:
        old, new = self.stack.program(before), self.stack.program(after)
        if not old or not new:
            return Move("impossible", reason=self.stack.fault(after if old else before)[1])
        if self.is_one_figure:
            return self._of_figure(old, new, progress)
        asked = self.cases, self.rule, self.value, max(1, self.budget // _FOR_A_DIFF)
        found = compare((old, new), *asked, progress, self.sampler, bool(self.cases), self._skipped)
        return _largest(found, self._skipped)

    def _figure(self, program: Program) -> Any:
        """The value or its odds, the error that came instead, or None if there is no such value."""
        if program not in self._figures:
            (case,), value, found = self.cases, str(self.value), None
            if (rule := program.game.rules.get(case.rule)) and value in rule.values:
                is_costly = any(isinstance(each, LimitError) for each in self._figures.values())
                budget = self.budget // (_FOR_A_COSTLY_FIGURE if is_costly else _FOR_A_FIGURE)
                side = Side(program, [])
                if isinstance(found := attempt(side, case, Purse(0)), Trial):
                    found = found.outcome(value, side.rolls_for(case.rule, value), max(1, budget))
            self._figures[program] = found
        return self._figures[program]

    def _of_figure(self, old: Program, new: Program, progress: Progress | None) -> Move:
        (case,), value = self.cases, str(self.value)
        was, now = self._figure(old), self._figure(new)
        if None not in (was, now) and any(isinstance(each, LimitError) for each in (was, now)):
            changes, _ = find_changes(Statements(old.game), Statements(new.game))
            sides = [Side(each, changes) for each in (old, new)]
            if not any(is_reached(side, case, value) for side in sides):
                return Move("equal")
            trials = [e for side in sides if isinstance(e := attempt(side, case, Purse(0)), Trial)]
            if self.sampler and len(trials) == len(sides):
                first, second = (question(each, [value]) for each in trials)
                pair = self.sampler.compare(first, second, progress)[value]
                was, now = (pair.old or pair.new,) * 2 if isinstance(pair, Failed) else pair
        if error := next((e for e in (now, was) if isinstance(e, RulewrightError)), None):
            return Move(
                "not compared", reason=error.message, over_budget=isinstance(error, LimitError)
            )
        if was is now is None:
            return Move("absent")
        owners = [side for side, own in ((old, was), (new, now)) if own is not None]
        before, after = (
            remarks_on(each.game.rule(case.rule), value) for each in (owners[0], owners[-1])
        )
        figure = Figure(value, after.label or before.label, (before.unit, after.unit), was, now)
        # Inputs that are short enough to read say more than a name.
        is_named = len(repr(case.inputs)) > _LONGEST_INPUTS
        shown = showcase_of(owners[-1].game, replace(case, is_sheet=is_named), [figure])
        shown = replace(
            shown, breaks=broken_by(case, [Side(e, []) for e in owners], Purse(0)) or ()
        )
        if isinstance(now, PairedEstimate) and not now.is_clear:
            return Move("unclear", _gap(was, now), shown)
        if are_equal(was, now) and before.unit == after.unit:
            return Move("equal", case=shown)
        return Move("differs", _gap(was, now), shown)


def _rank(each: VariantEffect) -> tuple[bool, Fraction, Fraction]:
    moves = each.alone, each.left_out
    return all(e.verdict != "differs" for e in moves), -each.size, -min(e.size for e in moves)


def _gap(old: Any, new: Any) -> Fraction:
    """In one figure, how far it moves in its own unit, so that the table shows the order."""
    if old is None or new is None:
        return Fraction(0)
    if (
        isinstance(old, Odds)
        and isinstance(new, Odds)
        and is_a_quantity(old)
        and is_a_quantity(new)
    ):
        return abs(old.mean - new.mean)
    means = [e.mean if isinstance(e, Odds) and e.is_numeric else e for e in (old, new)]
    if all(isinstance(each, int | Fraction) for each in means):
        return Fraction(abs(means[0] - means[1]))
    return distance(old, new)


def _largest(found: Comparison, skipped: Container[str]) -> Move:
    """By the measure that ranks the house rules of any diff."""
    size = sum((each.size for each in found.house_rules), Fraction(0))
    if shown := next((each.cases[0] for each in found.house_rules if each.cases), None):
        return Move("differs", size, shown)
    if not found.changes or found.proved_equal:
        return Move("equal")
    if found.estimates:
        return Move("unclear", case=_of_effect(found.estimates[0]))
    stops = [*found.obstacles, *(each.limit for each in found.searches if each.limit)]
    if stops:
        return Move("not compared", reason=stops[0].message, over_budget=stops[0].over_budget)
    reached = rules_reached(found.changes)
    is_unreached = any(each.verdict == "not compared" for each in found.searches)
    if is_unreached or any(rule in skipped for rule in reached):
        return Move("not compared", over_budget=True)
    return Move("none found")


def _of_effect(effect: Effect) -> Showcase:
    figure = Figure(effect.value, effect.label, effect.units, effect.old, effect.new)
    return Showcase(effect.rule, "", effect.inputs, effect.case, (figure,), (), effect.causes)
