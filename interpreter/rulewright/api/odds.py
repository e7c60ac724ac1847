"""A question of odds as a caller puts it: checked once, then answered for any inputs."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import repeat
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from rulewright.api.randomness import bits_from, bits_of_block, fresh_seed, require_seed
from rulewright.api.selection import labels_of
from rulewright.api.what_ifs import settings_of
from rulewright.checker.coerce_inputs import match_name, shown
from rulewright.checker.context import Context
from rulewright.checker.names import read_value
from rulewright.checker.parse_rule import parsed
from rulewright.checker.queries import check_query, fit_given
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import InputError, LimitError, RulewrightError
from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Excerpt
from rulewright.diagnostics.watch import Progress, checkpoint, may_be_cancelled
from rulewright.ir.rules import Rule
from rulewright.ir.terms import Term, slot
from rulewright.language.types import Kind, Type
from rulewright.runtime.compiler.bodies import NOT_ENDED
from rulewright.runtime.odds.distribution import Estimate, Odds, Subject
from rulewright.runtime.odds.odds_query import OddsQuery
from rulewright.runtime.odds.solver import Solver
from rulewright.runtime.program import Program
from rulewright.runtime.results import Violation, passes_left
from rulewright.runtime.run import Run

Inputs: TypeAlias = Mapping[str, Any] | str | os.PathLike[str] | None
Given: TypeAlias = Mapping[str, Any] | None
Values: TypeAlias = str | Sequence[str]
Tally: TypeAlias = tuple[dict[Any, int], int]
"""How many rolls gave each outcome, and on how many `when` did not hold."""

USUAL_BUDGET = limits.ODDS_WORK
BLOCK = 100
"""The rolls that share a stream of dice. Another number would change every seed's estimate."""
_OFFER = "for an estimate, add `--samples 10000` (in Python, `samples=10_000`)"


def require_count(name: str, number: object) -> None:
    if number is not None and (type(number) is not int or number < 1):
        raise InputError(
            f"`{name}` cannot be `{repr(number) if isinstance(number, str) else shown(number)}`",
            "give a whole number of at least 1",
        )


class Asking(NamedTuple):
    """All that the caller said, as it was said."""

    rule: Rule
    value: Values
    inputs: Inputs
    given: Given
    when: str | None
    samples: int | None
    seed: int | None
    budget: int | None

    def settled(self) -> "Asking":
        """Checks the numbers, and chooses a seed if one is needed."""
        if self.samples is self.seed is self.budget is None:
            return self
        require_count("samples", self.samples)
        require_count("budget", self.budget)
        if self.samples is None and self.seed is not None:
            raise InputError("exact odds take no seed", "ask for samples too, or leave it out")
        if self.samples is None:
            return self
        return self._replace(seed=fresh_seed() if self.seed is None else require_seed(self.seed))

    def fitted(self, program: Program) -> "Fitted":
        rule, value, inputs, given, when, samples, seed, budget = self
        stated = {} if given is None else fit_given(program.fitter, rule, given)
        bare = Asking(rule, value, None, None, when, samples, seed, budget)
        return Fitted(program, bare, stated, passes_left(rule, inputs))


class Fitted(NamedTuple):
    """A question that needs none of the caller's files or objects, so that it can be sent away."""

    program: Program
    asking: Asking
    """Without its inputs and its `given`."""
    stated: dict[str, Any]
    at_most: int | None


class LabelledSubject(Subject):
    labels: dict[str, str]
    """For each of its values that has one."""
    settings: dict[str, object]
    """What a what-if has set."""
    budget: int | None

    def about(self, value: str | tuple[str, ...]) -> "LabelledSubject":
        other = self._replace(value=value)
        vars(other).update(vars(self))
        return other


def subject_of(program: Program, asking: Asking) -> Subject:
    value = asking.value if isinstance(asking.value, str) else tuple(asking.value)
    said = asking.when, _copied(asking.inputs), _copied(asking.given)
    subject = LabelledSubject(*program.names, asking.rule.name, value, *said)
    subject.labels = labels_of(program, asking.rule, value)
    subject.settings, subject.budget = settings_of(program.game), asking.budget
    return subject


class Answerer:
    """Answers one question for many inputs, and does the work that they share once."""

    def __init__(self, question: Fitted, progress: Progress | None = None) -> None:
        program, asking, stated, self._at_most = question
        self.program, self.asking, self.progress = program, asking, progress
        self._stated = tuple(stated.values())
        self._query = _odds_query(program, asking.rule, asking, tuple(stated))
        self._solver = Solver(program, asking.budget or USUAL_BUDGET, progress)

    def tally(self, arguments: tuple[Any, ...], blocks: range) -> Tally:
        return self._query.tally(arguments + self._stated, self._dice(blocks), self._at_most)

    def _dice(self, blocks: range) -> Iterator[Callable[[int], int]]:
        """The random bits for each roll."""
        samples, seed, is_watched = self.asking.samples, self.asking.seed, may_be_cancelled()
        assert samples and seed is not None
        for block in blocks:
            rolls = min(BLOCK, samples - block * BLOCK)
            for bits in repeat(bits_of_block(seed, block), rolls):
                if is_watched:
                    checkpoint()
                yield bits
            if self.progress:
                self.progress(block * BLOCK + rolls, samples)

    def estimate(self, arguments: tuple[Any, ...], tally: Tally) -> Estimate:
        assert self.asking.seed is not None
        estimate = self._query.estimate(arguments + self._stated, *tally)
        estimate.seed = self.asking.seed
        return estimate

    def violations(self, arguments: tuple[Any, ...]) -> list[Violation]:
        """The constraints that are broken whatever the dice show."""
        return self._query.violations(arguments + self._stated)

    def exact(self, arguments: tuple[Any, ...]) -> Odds:
        arguments += self._stated
        try:
            self._solver.begin()
            return self._query.odds(self._solver, arguments, self._at_most)
        except RecursionError:
            error = LimitError("this is nested too deeply for exact odds", "simplify it")
        except LimitError as caught:
            error = LimitError(caught.message, caught.hint, caught.span)
            error.out_of_work, error.what_grew = caught.out_of_work, caught.what_grew
        self._solver = Solver(self.program, self._solver.budget.allowed)
        raise self._advised(error, arguments)

    def _advised(self, error: LimitError, arguments: tuple[Any, ...]) -> LimitError:
        """Offers an estimate, unless even one roll runs into a limit."""
        rule = self.asking.rule
        try:
            body = self.program.compiled(rule, self._query.question.given)
            body.run(Run(bits_from(0, None)), *arguments)
        except LimitError as rolled:
            if error.out_of_work and rolled.message.endswith(NOT_ENDED):
                hint = "if `until` cannot come true, it will never end: check it, or set `at_most`"
                return LimitError(rolled.message, hint, rolled.span)
            return error
        except RulewrightError:
            pass
        error.hint += f"; {_OFFER}"
        return error


def _copied(given: Any) -> Any:
    """A caller may go on to change its own mapping."""
    return dict(given) if isinstance(given, (dict, MappingProxyType)) else given


def _odds_query(program: Program, rule: Rule, asking: Asking, given: tuple[str, ...]) -> OddsQuery:
    value, when = asking.value, asking.when
    as_tuple = not isinstance(value, str)
    names = value if as_tuple else (value,)
    if as_tuple and (not isinstance(value, list | tuple) or set(map(type, value)) != {str}):
        hint = "give a value's name, or a tuple of names"
        raise InputError(f"`{shown(value)}` is not the name of a value", hint)
    require_condition_text(when)

    def make() -> OddsQuery:
        condition = condition_term(program, rule, when)
        terms = [query_term(program, rule, str(name)) for name in names]
        return OddsQuery(program, rule, given, terms, as_tuple, condition)

    return program.cached((rule, given, as_tuple, when, *names), make)


def require_condition_text(when: object) -> None:
    if when is not None and not isinstance(when, str):
        raise InputError("`when` is a condition written as text", 'write `when="hit"`')


def condition_term(program: Program, rule: Rule, when: str | None) -> Term | None:
    condition = None if when is None else query_term(program, rule, when)
    if condition and condition.type.kind is not Kind.BOOLEAN:
        message = f"the condition `{when}` is {condition.type}, not true or false"
        raise InputError(message, f"compare it with something, as in `{when} > 0`")
    return condition


def query_term(program: Program, rule: Rule, text: str) -> Term:
    """A value, a dotted path, or an expression over the rule's values."""
    if (name := match_name(text, rule.values)) is not None and "-" not in text:
        return read_value(slot(0, Type(Kind.RESULT, rule=rule.name)), rule.values[name], None)
    context = Context.after(program.game)
    try:
        query = check_query(context, rule, parsed(Excerpt.standalone(text, "<value>")))
    except Mistake as mistake:
        context.report.add(mistake.diagnostic)
    for found in context.report.diagnostics:
        if found.severity == "error":
            raise InputError(f"in `{rule.name}`: {found.message}", found.hint)
    return query
