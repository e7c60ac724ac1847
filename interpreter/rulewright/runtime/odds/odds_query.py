"""From terms over a rule's result to their Odds, or to an Estimate."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property, partial
from operator import itemgetter
from typing import Any, TypeGuard

from rulewright.diagnostics.watch import paced
from rulewright.ir import terms as ir
from rulewright.ir.rules import Game, Rule
from rulewright.ir.terms import Term
from rulewright.language.metered import Metered
from rulewright.language.types import Kind, Type
from rulewright.runtime.compiler.bodies import Pause, compile_query
from rulewright.runtime.compiler.writer import Frame, Mode
from rulewright.runtime.failures import Failure, present
from rulewright.runtime.odds.budget import Weights
from rulewright.runtime.odds.distribution import Estimate, Odds
from rulewright.runtime.odds.passes import fields_read
from rulewright.runtime.odds.requests import (
    Question,
    in_field_order,
    lone_dice,
    with_questions_as_values,
)
from rulewright.runtime.odds.solver import Solver
from rulewright.runtime.program import Program
from rulewright.runtime.results import Violation, export, violations_of
from rulewright.runtime.run import Foresight, Run, no_dice
from rulewright.runtime.sizes import usual_size, within_size

_Reader = Callable[[Run, Frame], Any]


class OddsQuery:
    """The odds of one term, or with `as_tuple` the joint odds of several, if `condition` holds."""

    def __init__(
        self,
        program: Program,
        rule: Rule,
        given: tuple[str, ...],
        terms: Sequence[Term],
        as_tuple: bool = False,
        condition: Term | None = None,
    ) -> None:
        self.program, self.terms, self.as_tuple = program, terms, as_tuple
        self._rule, self._asked = rule, [*terms, *([condition] if condition else [])]
        rule, asked = with_questions_as_values(rule, self._asked)
        wanted = fields_read(asked)
        wanted = wanted.union(*(_all_inside(program.game, each.type) for each in terms))
        fields = in_field_order(rule, {name for owner, name in wanted if owner == rule.name})
        self.question = Question(rule, given, fields, wanted, checks_roots=True)
        self._readers = list(map(self._reader, asked))
        for term in terms:
            within_size(usual_size(program.game, term.type))
        self._is_simple = all(term.type.is_simple for term in terms)
        joint = Type(Kind.ANY, parts=tuple(term.type for term in terms))
        self._type = joint if as_tuple else terms[0].type
        scale = self._type.scale
        self._is_one_value = not (as_tuple or condition or scale) and _is_a_value(asked[0])
        dice = lone_dice(self.question) if self._is_one_value else None
        self._total_of = dice if dice and not dice.term.fallible and not self._type.inner else None

    def _reader(self, term: Term) -> _Reader:
        if _is_a_value(term):
            return lambda _, frame: present(frame[term.index])
        return compile_query(self.program, term)

    @cached_property
    def _readers_of_rolls(self) -> list[_Reader]:
        return list(map(self._reader, self._asked))

    def odds(self, solver: Solver, arguments: tuple[Any, ...], at_most: int | None = None) -> Odds:
        return solver.budget.running(self._odds, solver, arguments, at_most)

    def _odds(self, solver: Solver, arguments: tuple[Any, ...], at_most: int | None) -> Odds:
        if self._total_of:
            return Odds(solver.of_dice(self._total_of).of, self._type, (self.violations, arguments))
        fields = solver.fields(self.question, arguments, at_most)
        # Cells of a sweep often come to the very same weights.
        if (known := solver.answers.get((self, fields))) is None:
            known = solver.answers[self, fields] = self._from_fields(solver, fields)
        return Odds(known[0], self._type, (self.violations, arguments), known[1])

    def _from_fields(self, solver: Solver, fields: Weights) -> tuple[dict[Any, int], int]:
        may_stop = self.question.rule.repeat and Failure in map(type, fields.of)
        if self._is_one_value and not may_stop:
            weights = dict(
                zip(map(itemgetter(0), paced(fields.of)), fields.of.values(), strict=True)
            )
            kinds = set(map(type, weights))
            is_a_plain_list = kinds == {tuple} and not self._type.item.scale
            items = {type(n) for each in weights for n in each} if is_a_plain_list else kinds
            if items <= {int, bool, str} or kinds <= {int, Fraction, Metered}:
                return weights, 0
        frames = paced(solver.as_frames(self.question, fields).of.items(), 50)
        return self._outcomes(frames, self._readers, lambda: solver.budget)

    def tally(
        self, arguments: tuple[Any, ...], rolls: Iterable[Callable[[int], int]], at_most: int | None
    ) -> tuple[dict[Any, int], int]:
        body = self.program.compiled(self._rule, self.question.given).run
        body = partial(body, pause=Pause(None, at_most)) if at_most else body
        frames = ((body(Run(bits), *arguments), 1) for bits in rolls)
        return self._outcomes(frames, self._readers_of_rolls, lambda: Run(no_dice))

    def estimate(
        self, arguments: tuple[Any, ...], weights: dict[Any, int], excluded: int
    ) -> Estimate:
        return Estimate(weights, self._type, (self.violations, arguments), excluded)

    def _outcomes(
        self, frames: Iterable[tuple[Any, int]], readers: list[_Reader], new_run: Callable[[], Run]
    ) -> tuple[dict[Any, int], int]:
        """The weight of each outcome, and the weight for which the condition fails."""
        found: dict[Any, int] = {}
        excluded, width = 0, len(self.terms)
        readers, condition = readers[:width], readers[width] if readers[width:] else None
        for frame, weight in frames:
            run, frame = new_run(), present(frame)
            if condition and not condition(run, frame):
                excluded += weight
            else:
                key = tuple([read(run, frame) for read in readers])
                found[key] = found.get(key, 0) + weight
        weights: dict[Any, int] = {}
        for key, weight in paced(found.items(), 50):
            if not self._is_simple:
                new_run().kept(key)
            pairs = zip(key, self.terms, strict=True)
            values = [
                export(self.program, value, term.type, as_record=True) for value, term in pairs
            ]
            outcome = tuple(values) if self.as_tuple else values[0]
            weights[outcome] = weights.get(outcome, 0) + weight
        return weights, excluded

    def violations(self, arguments: tuple[Any, ...]) -> list[Violation]:
        rule = self._rule
        body = self.program.compiled(rule, self.question.given, Mode.FORESEE)
        return violations_of(self.program, rule, body.run(Foresight(forgiving=True), *arguments))


def _is_a_value(term: Term) -> TypeGuard[ir.Field]:
    return isinstance(term, ir.Field) and isinstance(term.result, ir.Slot)


def _all_inside(game: Game, of: Type) -> set[tuple[str, str]]:
    """Every value of the results that a value of this type holds."""
    found: set[tuple[str, str]] = set()
    waiting = [of]
    while waiting:
        each = waiting.pop()
        if each.kind is Kind.LIST:
            waiting.append(each.item)
        elif each.kind is Kind.RESULT:
            for value in (v for rule in each.rules for v in game.rule(rule).values.values()):
                if (value.rule, value.name) not in found:
                    found.add((value.rule, value.name))
                    waiting.append(value.type)
    return found
