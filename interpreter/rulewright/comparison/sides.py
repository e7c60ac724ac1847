"""Puts one question to one side, under a share of the comparison's work budget."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random
from typing import Any

from rulewright.checker.names import read_value
from rulewright.comparison.needs import DICE, RuleNeeds
from rulewright.comparison.reach import Reach
from rulewright.comparison.report import Change
from rulewright.diagnostics.errors import RulewrightError
from rulewright.diagnostics.watch import checkpoint
from rulewright.ir.rules import Rule, Value, uncertain_slots
from rulewright.ir.terms import Call, Term, slot
from rulewright.ir.value_remarks import remarks_on
from rulewright.language.types import Kind, Type
from rulewright.runtime.compiler.writer import Frame, Mode
from rulewright.runtime.failures import present
from rulewright.runtime.odds.distribution import Odds, outcome_type
from rulewright.runtime.odds.odds_query import OddsQuery
from rulewright.runtime.odds.solver import Solver
from rulewright.runtime.program import Program
from rulewright.runtime.results import export, violations_of
from rulewright.runtime.run import Foresight, Run

_WORK_OF_FITTING = 300
_WORK_OF_ASKING = 600
_WORK_OF_SEEDING = 200
_WORK_OF_PLANNING = 60
_ROLLS_TO_PROVE_IT_RUNS = 4


@dataclass
class Purse:
    """Work is counted, not timed, so that a diff says the same on every machine."""

    left: int


class Side:
    def __init__(self, program: Program, changes: list[Change]) -> None:
        self.program, self.game = program, program.game
        self.reach = Reach(program, changes)
        self.solver = Solver(program)
        self._queries: dict[tuple[Rule, str, bool], OddsQuery] = {}

    def needs(self, rule: str) -> RuleNeeds:
        return self.reach.of(self.game.rule(rule))

    def rolls_for(self, rule: str, value: str) -> bool:
        return self.game.rule(rule).rolls and DICE in self.needs(rule).values[value]

    def query(self, rule: Rule, name: str, purse: Purse, condition: Term | None) -> OddsQuery:
        key = rule, name, condition is None
        if key not in self._queries:
            purse.left -= _WORK_OF_PLANNING * rule.size
            result = slot(0, Type(Kind.RESULT, rule=rule.name))
            term = condition or read_value(result, rule.values[name], None)
            self._queries[key] = OddsQuery(self.program, rule, (), [term])
        return self._queries[key]


class Trial:
    """One rule of one side, with inputs. It raises InputError if they do not fit."""

    def __init__(self, side: Side, rule: str, inputs: object, purse: Purse) -> None:
        self.side, self.rule, self.purse = side, side.game.rule(rule), purse
        checkpoint()
        purse.left -= max(_WORK_OF_FITTING * self.rule.depth, 20 * len(self.rule.inputs))
        self.arguments = side.program.arguments(self.rule, inputs)

    @cached_property
    def frame(self) -> Frame:
        """What holds whatever the dice show."""
        rule = self.rule
        body = self.side.program.compiled(rule, (), Mode.FORESEE if rule.rolls else Mode.ROLL)
        run = Foresight(forgiving=False)
        start = run.work
        try:
            return body.run(run, *self.arguments)
        finally:
            self.purse.left -= start - run.work + rule.size * (8 if rule.rolls else 1)

    def outcome(self, value: str, as_odds: bool, budget: int) -> Any:
        """The value or its odds, or the error that came instead."""
        try:
            if as_odds:
                return self.odds_of(value, budget)
            found = self.rule.values[value]
            frame = self.frame
            if self.rule.repeat and self.rule.rolls:  # Its last pass is not known; its odds are.
                return next(iter(self.odds_of(value, budget)))
            return export(self.side.program, present(frame[found.index]), found.type)
        except RulewrightError as error:
            return error

    def odds_of(self, name: str, budget: int, condition: Term | None = None) -> Odds:
        """Of a value, or of the `condition` of a constraint."""
        solver = self.side.solver
        solver.begin(budget)
        try:
            query = self.side.query(self.rule, name, self.purse, condition)
            return query.odds(solver, self.arguments)
        finally:
            self.purse.left -= _WORK_OF_ASKING + budget - max(0, solver.budget.work)

    def rolled(self, value: str, dice: int) -> Any:
        """The value in one roll, which `dice` seeds; None if it fails."""
        run = Run(Random(dice).getrandbits)
        start = run.work
        try:
            frame = self.side.program.compiled(self.rule).run(run, *self.arguments)
            return present(frame[self.rule.values[value].index])
        except RulewrightError:
            return None
        finally:
            self.purse.left -= _WORK_OF_SEEDING + start - run.work + self.rule.size

    def failure_in_play(self) -> RulewrightError | None:
        """What stops the rule in one of a few rolls, though no value that was asked for fails."""
        for dice in range(_ROLLS_TO_PROVE_IT_RUNS if self.rule.rolls else 0):
            run = Run(Random(dice).getrandbits)
            start = run.work
            try:
                self.side.program.compiled(self.rule).run(run, *self.arguments)
            except RulewrightError as error:
                return error
            finally:
                self.purse.left -= _WORK_OF_SEEDING + start - run.work + self.rule.size
        return None

    def violations(self) -> dict[str, str]:
        found = violations_of(self.side.program, self.rule, self.frame)
        return {each.name: each.message for each in found}

    def needs(self, equal: frozenset[str]) -> RuleNeeds:
        reach, run = self.side.reach, Run(Random(0).getrandbits)
        try:
            frame = self.side.program.compiled(self.rule).run(run, *self.arguments)
            return reach.in_case(self.rule, frame, run.tape, equal=equal)
        except RulewrightError:
            return reach.of(self.rule)


def rules_inside(rules: Iterable[str], *sides: Side) -> set[str]:
    """The rules, and all that they hold or call on any of the sides."""
    found: set[str] = set()
    waiting = set(rules)
    while waiting:
        found.add(name := waiting.pop())
        for side in sides:
            if rule := side.game.rules.get(name):
                waiting |= side.program.cached((rule, _inside), partial(_inside, rule)) - found
    return found


def _inside(rule: Rule) -> set[str]:
    terms = (term for step in rule.steps for term in step.term.walk())
    held = (nested for each in rule.inputs.values() for nested in each.nested_rules)
    return {*held, *(each.rule for each in terms if isinstance(each, Call))}


def answers(rule: Rule) -> list[str]:
    """Its `show`. Without one, what nothing in it reads, and what a roll makes true or false."""
    own = [rule.values[name] for name in rule.show or rule.values if name not in rule.inputs]
    rolled = uncertain_slots(rule.steps)

    def is_an_answer(value: Value) -> bool:
        is_an_outcome = value.is_root or (value.type.kind is Kind.BOOLEAN and value.slot in rolled)
        return bool(rule.show) or (is_an_outcome and not remarks_on(rule, value.name).hidden)

    return [each.name for each in own if is_telling(each) and is_an_answer(each)]


def comparable(old: Rule, new: Rule) -> list[str]:
    """By the alphabet, so that the budget goes the same way with the sides swapped."""
    shared = old.values.keys() & new.values.keys()
    return sorted(n for n in shared if is_telling(old.values[n]) and is_telling(new.values[n]))


def is_telling(value: Value) -> bool:
    """A row is compared through what is read from it, unless it is itself the outcome."""
    return value.type.is_simple or (value.type.kind is Kind.RECORD and value.is_root)


def are_equal(old: Any, new: Any) -> bool:
    if isinstance(old, Odds) and isinstance(new, Odds):
        first, second = old.weights, new.weights
        if first.keys() != second.keys() or outcome_type(old).kind is not outcome_type(new).kind:
            return False
        return all(weight * new.total == second[key] * old.total for key, weight in first.items())
    return bool(old == new) and isinstance(old, bool) == isinstance(new, bool)
