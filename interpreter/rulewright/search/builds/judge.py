"""Says whether a build is legal and what it scores, and counts the work that this takes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import EvaluationError, LimitError, RulewrightError
from rulewright.diagnostics.watch import SLICE, checkpoint
from rulewright.ir.frames import Frame
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Rule
from rulewright.ir.terms import Term
from rulewright.language.numbers import Number, simplest
from rulewright.language.types import Kind
from rulewright.runtime.compiler.bodies import compile_query
from rulewright.runtime.compiler.writer import Mode
from rulewright.runtime.failures import DependsOnDice
from rulewright.runtime.odds.odds_query import OddsQuery
from rulewright.runtime.odds.solver import Solver
from rulewright.runtime.program import Program
from rulewright.runtime.results import Result, Violation, violations_of
from rulewright.runtime.run import Foresight, Run
from rulewright.search.builds.spots import Inputs
from rulewright.search.margins import checks_of, margins

_BUILD_COST, _INPUT_COST, _ODDS_COST, _MARGIN_COST = 200, 15, 600, 300
_MOST_REMEMBERED = 5_000
_WHOLE = dict, list
_FAILED = 10**12
"""A build that cannot be evaluated is further from legal than one that breaks a constraint."""


class Goal(NamedTuple):
    rule: Rule
    term: Term
    when: Term | None
    stated: dict[str, Any]
    """The given values, fitted."""
    lowest: bool

    @property
    def terms(self) -> list[Term]:
        return [self.term, *([self.when] if self.when else [])]

    @property
    def is_chance(self) -> bool:
        return self.term.type.kind is Kind.BOOLEAN


@dataclass(eq=False)
class Tried:
    inputs: Inputs
    arguments: tuple[Any, ...] = ()
    frame: Frame = ()
    """What is certain whatever the dice show."""
    violations: list[Violation] = field(default_factory=list)
    error: RulewrightError | None = None
    score: Number | None = None
    """Exact. None while it is not known."""
    has_dice: bool = False
    is_too_dear: bool = False
    """For exact odds during a search."""
    rolls: dict[int, Number | None] = field(default_factory=dict)
    """Its outcome on some numbered sets of dice; None where `when` does not hold."""
    details: list[Any] = field(default_factory=list)
    """All the values behind the first few of those."""
    interval: tuple[float, float] | None = None
    """If the score is an estimate after all."""
    samples: int = 0
    shortfall: Number | None = None

    @property
    def is_legal(self) -> bool:
        return not self.violations and not self.error

    @property
    def figure(self) -> Number | None:
        """The score, or else the mean of its rolls."""
        if self.score is not None:
            return self.score
        outcomes = [each for each in self.rolls.values() if each is not None]
        return Fraction(sum(outcomes), len(outcomes)) if outcomes else None


class Judge:
    def __init__(self, program: Program, goal: Goal, report: Callable[[int], None]) -> None:
        self.program, self.goal, self.tell = program, goal, report
        self.sign = -1 if goal.lowest else 1
        self.spent = self.count = self._reported = 0
        self.has_met_dice = False
        rule, given = goal.rule, tuple(goal.stated)
        self._stated = tuple(goal.stated.values())
        mode = Mode.FORESEE if rule.rolls else Mode.ROLL
        self._foresee = program.compiled(rule, given, mode).run
        # Unlike a roll's, these readers look out for a value that is not known.
        self._read = compile_query(program, goal.term, Mode.FORESEE)
        self._holds = compile_query(program, goal.when, Mode.FORESEE) if goal.when else None
        self._solver = Solver(program)
        self._known: dict[str, Tried] = {}
        self._parts: dict[int, tuple[Inputs, Result]] = {}
        self._query: OddsQuery | None = None

    @property
    def query(self) -> OddsQuery:
        rule, term, when, stated, _ = self.goal
        self._query = self._query or OddsQuery(
            self.program, rule, tuple(stated), [term], False, when
        )
        return self._query

    def spend(self, work: int) -> None:
        self.spent += work
        if self.spent - self._reported > SLICE:
            self._reported = self.spent
            checkpoint()
            self.tell(self.spent)

    def tried(self, inputs: Inputs) -> Tried:
        """The same as `fresh`, but a build that was met lately is not worked out again."""
        key = repr(inputs)
        self.spend(_BUILD_COST + len(key))
        if key not in self._known:
            if len(self._known) >= _MOST_REMEMBERED:
                self._known.clear()
            self._known[key] = self.fresh(inputs)
        return self._known[key]

    def fresh(self, inputs: Inputs) -> Tried:
        """All that can be known without dice. An illegal build has its score too."""
        found, rule, run = Tried(inputs), self.goal.rule, Foresight(forgiving=False)
        try:
            found.arguments = self._arguments(rule, inputs) + self._stated
            found.frame = self._foresee(run, *found.arguments)
            found.violations = violations_of(self.program, rule, found.frame)
            found.score = self.outcome(run, found.frame)
            found.error = never_holds() if found.score is None else None
        except DependsOnDice:
            found.has_dice = self.has_met_dice = True
        except RulewrightError as error:
            found.error = error.with_traceback(None)
        self.count += 1
        work = limits.ROLL_WORK - run.work
        self.spend(_BUILD_COST + rule.size + work)
        return found

    def _arguments(self, rule: Rule, inputs: Inputs) -> tuple[Any, ...]:
        self.spent += _INPUT_COST * len(inputs)
        given = {
            name: self._worked_out(rule.inputs[name], value) if type(value) in _WHOLE else value
            for name, value in inputs.items()
        }
        return self.program.arguments(rule, given)

    def _worked_out(self, declared: Input, value: Any) -> Any:
        """A build shares most of its parts with the last one, so their results are kept."""
        if not declared.nested_rule or type(value) not in _WHOLE:
            return value
        if declared.item:
            return [self._worked_out(declared.item, each) for each in value]
        if id(value) not in self._parts:
            if len(self._parts) >= _MOST_REMEMBERED:
                self._parts.clear()
            rule = self.program.game.rule(declared.nested_rule)
            frame = self.program.fitter.finish(rule.name, self._arguments(rule, value))
            self._parts[id(value)] = value, Result(self.program, rule, frame, None)
            self.spent += _BUILD_COST + 4 * rule.size
        return self._parts[id(value)][1]

    def outcome(self, run: Run, frame: Frame) -> Number | None:
        if self._holds and not self._holds(run, frame):
            return None
        outcome = self._read(run, frame)
        return outcome if type(outcome) is int else simplest(Fraction(outcome))

    def weigh(self, build: Tried, most_work: int) -> bool:
        """Gives it its exact score or its error; or returns False if that is too much work."""
        if build.score is not None or build.error:
            return True
        solver = self._solver
        solver.begin(most_work)
        try:
            odds = self.query.odds(solver, build.arguments)
            build.score = simplest(odds.mean) if odds else None
            build.error = None if odds else never_holds()
        except (LimitError, RecursionError):
            self._solver = Solver(self.program)
        except RulewrightError as error:
            build.error = error.with_traceback(None)
        self.spend(_ODDS_COST + min(most_work, most_work - solver.budget.work))
        return self._solver is solver

    def shortfall(self, build: Tried) -> Number:
        """How far it is from legal, by the numbers that its constraints compare."""
        if build.error:
            return _FAILED
        if build.shortfall is None:
            checks = dict(checks_of(self.program.game, build.frame)) if build.violations else {}
            build.shortfall = 0
            for each in build.violations:
                found = margins(self.program, checks[each.name]) if each.name in checks else []
                build.shortfall += 1 + sum(max(0, -margin.room) for margin in found)
            self.spend(_MARGIN_COST * len(build.violations) + _INPUT_COST * len(checks))
        return build.shortfall


def never_holds() -> EvaluationError:
    return EvaluationError("the condition of `when` never holds", "ask without it")
