"""Runs a ruleset's examples, and says for each what did not hold."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright.checker.queries import fit_given
from rulewright.diagnostics import limits
from rulewright.diagnostics.allowances import allowance
from rulewright.diagnostics.errors import RulewrightError, is_out_of_work
from rulewright.diagnostics.spans import Span
from rulewright.diagnostics.watch import Progress
from rulewright.diagnostics.wording import listed
from rulewright.diagnostics.work import Allowance, spend
from rulewright.ir.rules import Example, Expectation
from rulewright.language.numbers import show_number
from rulewright.language.types import show
from rulewright.runtime.compiler.bodies import compile_query
from rulewright.runtime.compiler.writer import Mode
from rulewright.runtime.failures import DependsOnDice
from rulewright.runtime.odds.distribution import Odds
from rulewright.runtime.odds.odds_query import OddsQuery
from rulewright.runtime.odds.solver import Solver
from rulewright.runtime.program import Program
from rulewright.runtime.results import violations_of
from rulewright.runtime.run import Foresight

_CHECK_WORK = 1000


class _Miss(NamedTuple):
    message: str
    span: Span


@dataclass(frozen=True)
class Erratum:
    """A figure that the document prints, and what its own rules give."""

    value: str
    printed: str
    correct: str


@dataclass(frozen=True)
class Verdict:
    """What came of one example."""

    name: str
    rule: str
    file: str
    line: int
    passed: bool
    failures: tuple[str, ...]
    errata: tuple[Erratum, ...]
    places: tuple[str, ...] = field(repr=False)
    """`file:line:column` for each failure."""


@dataclass(frozen=True)
class Verdicts:
    """What came of the `examples` of the `ruleset` of that name."""

    ruleset: str
    examples: tuple[Verdict, ...]

    @property
    def passed(self) -> int:
        return sum(each.passed for each in self.examples)

    @property
    def failed(self) -> int:
        return len(self.examples) - self.passed


def run_examples(program: Program, progress: Progress | None = None) -> Verdicts:
    """They share one allowance, so that a file cannot ask for a budget on each line."""
    message = "not run: the examples have taken all the work that they may"
    shared = allowance(limits.ODDS_WORK, message, "mend or remove those that take the most")
    verdicts, examples = [], program.game.examples
    for example in examples:
        verdicts.append(verdict_on(program, example, shared))
        if progress:
            progress(len(verdicts), len(examples))
    return Verdicts(program.target, tuple(verdicts))


def verdict_on(program: Program, example: Example, shared: Allowance) -> Verdict:
    """Once one example runs out of work, nothing is left of `shared`."""
    try:
        faults, errata = shared.running(_tried, program, example)
    except RulewrightError as error:
        if is_out_of_work(error):
            shared.work = -1
        faults, errata = [_Miss(str(error), example.span)], []
    where = example.name, example.rule, example.span.source.name, example.span.line
    failures, places = tuple(f.message for f in faults), tuple(str(f.span) for f in faults)
    return Verdict(*where, not faults, failures, tuple(errata), places)


def _tried(program: Program, example: Example) -> tuple[list[_Miss], list[Erratum]]:
    rule = program.game.rule(example.rule)
    spend(_CHECK_WORK * (1 + len(example.expect)) + rule.size + 10 * len(rule.values))
    trial = _Trial(program, example)
    errata = [
        Erratum(each.path, each.expected, " or ".join(trial.possible_texts(each)))
        for each in example.printed
    ]
    return list(trial.faults()), errata


class _Trial:
    def __init__(self, program: Program, example: Example) -> None:
        self.example, self.program = example, program
        rule = self.rule = program.game.rule(example.rule)
        stated = fit_given(program.fitter, rule, example.given)
        self.given = tuple(stated)
        self.arguments = (*program.arguments(rule, example.inputs), *stated.values())
        body = program.compiled(rule, self.given, Mode.FORESEE if rule.rolls else Mode.ROLL)
        self.frame = body.run(Foresight(forgiving=False), *self.arguments)
        self.solver = Solver(program)

    def odds(self, wanted: Expectation) -> Odds:
        query = OddsQuery(self.program, self.rule, self.given, [wanted.query])
        self.solver.begin()
        return query.odds(self.solver, self.arguments)

    def possible(self, wanted: Expectation) -> list[Any]:
        """What a value can be, whatever the dice that are not given show."""
        try:
            read = compile_query(self.program, wanted.query, Mode.FORESEE)
            return [read(Foresight(forgiving=False), self.frame)]
        except DependsOnDice:
            return list(self.odds(wanted))

    def possible_texts(self, wanted: Expectation) -> list[str]:
        return [show(each, wanted.query.type) for each in self.possible(wanted)[:6]]

    def faults(self) -> Iterator[_Miss]:
        for wanted in self.example.expect:
            if (possible := self.possible(wanted)) != [wanted.expected]:
                yield _Miss(_surprise(wanted, possible), wanted.span)
        for wanted in self.example.odds:
            odds = self.odds(wanted)
            for outcome, chance in wanted.expected.items():
                if odds[outcome] != chance:
                    yield _Miss(_other_chance(wanted, outcome, odds[outcome]), wanted.span)
        broken = violations_of(self.program, self.rule, self.frame)
        for violation in broken:
            if violation.name not in self.example.violations:
                yield _Miss(f"`{violation.name}` is broken: {violation.message}", self.example.span)
        names = {violation.name for violation in broken}
        if kept := [name for name in self.example.violations if name not in names]:
            unless = ", or that depends on dice that are not given" if self.rule.rolls else ""
            yield _Miss(f"{listed(kept)} should be broken, and is not{unless}", self.example.span)


def _surprise(wanted: Expectation, possible: list[Any]) -> str:
    expected, first, last = (
        show(each, wanted.query.type) for each in (wanted.expected, possible[0], possible[-1])
    )
    if len(possible) == 1:
        return f"`{wanted.path}` is {first}, not {expected}"
    return (
        f"`{wanted.path}` is not certain to be {expected}: the dice can make it {first} or {last}; "
        "state them under `given`, or check it under `odds`"
    )


def _other_chance(wanted: Expectation, outcome: Any, found: Fraction) -> str:
    return (
        f"the chance that `{wanted.path}` is {show(outcome, wanted.query.type)} is "
        f"{show_number(found)}, not {show_number(wanted.expected[outcome])}"
    )
