"""Tries one value, or one constraint, on both sides, and keeps count of how the tries went."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from rulewright.checker.coerce_inputs import first_step
from rulewright.comparison.cases import Case
from rulewright.comparison.effects import attempt, effect, obstacle
from rulewright.comparison.legality import legality_of
from rulewright.comparison.needs import DICE
from rulewright.comparison.report import Effect, Legality, Obstacle
from rulewright.comparison.sides import Purse, Side, Trial, are_equal
from rulewright.comparison.statements import frozen
from rulewright.comparison.targets import Target
from rulewright.diagnostics.errors import InputError, LimitError, RulewrightError
from rulewright.ir.rules import Game, Rule, Step, uncertain_slots
from rulewright.search.solver.outcomes import calls_with_constraints

Found = Effect | Legality | Obstacle
Judge = Callable[[Effect | Legality, bool], bool]
"""Takes a difference, and whether its inputs are one side's own."""

BUDGET_OF_A_TRY = 1_000_000
_FOR_A_FAIR_TRY = 8
_WORK_OF_A_TRY = 400
_WORK_OF_JUDGING = 30_000


def steps_behind(rule: Rule, name: str) -> list[Step]:
    wanted, found = {rule.values[name].slot}, []
    for step in reversed(rule.steps):
        if step.slot in wanted:
            wanted |= step.term.reads
            found.append(step)
    return found


def _callers_behind(game: Game, rule: str, name: str) -> set[str]:
    """A call that gives the same value may still break other constraints."""
    steps = steps_behind(game.rule(rule), name) if game.rule(rule).can_break else []
    return {each.part.owner for each in steps if calls_with_constraints(game, each.term)}


class Tries:
    def __init__(
        self, sides: tuple[Side, Side], target: Target, purse: Purse, counts: Judge | None
    ) -> None:
        self.sides, self.target, self.purse, self.counts = sides, target, purse, counts
        rule, name = target.rule, target.name
        self.as_odds = not target.is_constraint and any(s.rolls_for(rule, name) for s in sides)
        needs = [side.needs(rule) for side in sides]
        found_in = [each.constraints if target.is_constraint else each.values for each in needs]
        self.needed = frozenset().union(*(each.get(name, ()) for each in found_in))
        self._callers = (
            set()
            if target.is_constraint
            else {owner for side in sides for owner in _callers_behind(side.game, rule, name)}
        )
        self._fair_budget = min(BUDGET_OF_A_TRY, purse.left // _FOR_A_FAIR_TRY)
        self.is_one_sided = False
        """Inputs and choices that only one side has are varied too."""
        self.wants_legal = False
        self.borrowed = 0
        """Work beyond the purse is paid for at the end, so that it does not cut the tries short."""
        self.start_again()

    def start_again(self) -> None:
        self.tried: set[Any] = set()
        self.failures = 0
        """How many tries failed on a side, perhaps for the sake of another value."""
        self.compared = 0
        """How many gave an answer on both sides. To roll alike once is not that."""
        self.limit: Obstacle | None = None
        """The first that passed a limit, with work enough in the purse."""
        self.failure: Obstacle | None = None
        """The first that gave no answer, for any reason."""
        self.is_sure = not self.target.is_constraint or DICE not in self.needed
        """No try so far was lost to the budget or to dice."""

    def borrow(self) -> None:
        """A difference that is found is worth simplifying, whatever is left."""
        self.borrowed += (lacking := max(0, BUDGET_OF_A_TRY - self.purse.left))
        self.purse.left += lacking

    def rolls_alike(self, inputs: Any) -> bool:
        """The same dice on both sides show most differences, for far less work than the odds."""
        old, new = self._trials(self.case(inputs))
        if not isinstance(old, Trial) or not isinstance(new, Trial):
            return False
        name, dice = self.target.name, len(self.tried)
        if old.rolled(name, dice) != new.rolled(name, dice):
            return False
        self.purse.left -= _WORK_OF_A_TRY
        self.tried.add(frozen(inputs))
        self.is_sure = False
        return True

    def at(self, inputs: Any, again: bool = False) -> Found | None:
        found = self._difference(inputs, again)
        if not self.counts or not found:
            return found
        self.purse.left -= _WORK_OF_JUDGING
        is_wanted = not isinstance(found, Obstacle) and self.counts(found, self.is_one_sided)
        return found if is_wanted else None

    def _difference(self, inputs: Any, again: bool) -> Found | None:
        self.purse.left -= _WORK_OF_A_TRY
        if (key := frozen(inputs)) in self.tried and not again:
            return None
        case, name = self.case(inputs), self.target.name
        old, new = self._trials(case)
        if isinstance(old, InputError) or isinstance(new, InputError):
            self.is_sure &= type(old) is type(new)
            return None
        self.tried.add(key)
        has_run = isinstance(old, Trial) and isinstance(new, Trial)
        budget = min(BUDGET_OF_A_TRY, max(1, self.purse.left))
        if isinstance(old, Trial) and isinstance(new, Trial):
            if self.wants_legal and not self._is_legal(old, new):
                return None
            if self.target.is_constraint:
                self.compared += 1
                flips = legality_of(case, old, new, budget)
                return next((each for each in flips if each.constraint == name), None)
            trials = old, new
            old, new = (each.outcome(name, self.as_odds, budget) for each in trials)
            if not self.as_odds and not are_equal(old, new):
                failures = [each.failure_in_play() for each in trials]
                if any(failures):  # `eval` could not show this case.
                    old, new = failures
                    has_run = False
        errors = [each for each in (old, new) if isinstance(each, RulewrightError)]
        if (self.as_odds or not has_run) and any(not isinstance(e, LimitError) for e in errors):
            self.failures += 1
        if stopped := obstacle(case, name, old, new):
            self.is_sure &= not stopped.over_budget
            if not stopped.over_budget:
                return stopped
            self.failure = self.failure or stopped
            # The last try of a search gets only what is left, which says nothing of its cost.
            self.limit = self.limit or (stopped if budget >= self._fair_budget else None)
            return None
        if isinstance(old, RulewrightError):
            failed = Obstacle(case.rule, name, inputs, "both", False, old.message)
            self.failure = self.failure or failed
            return None
        self.compared += 1
        if are_equal(old, new):
            flips = legality_of(case, *trials, budget) if self._callers else []
            return next((e for e in flips if first_step(e.constraint)[0] in self._callers), None)
        return effect(case, self.sides, name, old, new)

    @cached_property
    def shares_dice(self) -> bool:
        """Another value reads a roll that it reads, so that equal odds are not enough."""
        for rule in (side.game.rule(self.target.rule) for side in self.sides if self.as_odds):
            own = {each.slot for each in steps_behind(rule, self.target.name)}
            rolled = own & uncertain_slots(rule.steps) - {rule.values[self.target.name].slot}
            read = [each.term.reads for each in rule.steps if each.slot not in own]
            if rolled & {each.slot for each in rule.values.values()}.union(*read):
                return True
        return False

    def is_legal(self, inputs: Any) -> bool:
        return self._is_legal(*self._trials(self.case(inputs)))

    def _is_legal(self, *trials: Trial) -> bool:
        """On both sides; for a constraint, on one."""
        try:
            legal = [not each.violations() for each in trials]
        except RulewrightError:
            return False
        return any(legal) if self.target.is_constraint else all(legal)

    def case(self, inputs: Any) -> Case:
        return Case(self.target.rule, inputs, "", is_one_sided=self.is_one_sided)

    def _trials(self, case: Case) -> list[Any]:
        return [attempt(side, case, self.purse, runs=not self.as_odds) for side in self.sides]
