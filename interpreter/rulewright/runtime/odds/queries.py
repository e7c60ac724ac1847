"""From a term over a rule's result to its Odds."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rulewright.checker.model import Game, Rule
from rulewright.checker.terms import Op, Term
from rulewright.language.types import Kind, Type
from rulewright.runtime.compiler.bodies import compile_query
from rulewright.runtime.compiler.expressions import Mode
from rulewright.runtime.failures import present
from rulewright.runtime.odds.distribution import Odds
from rulewright.runtime.odds.planning import fields_read
from rulewright.runtime.odds.requests import Question, in_field_order
from rulewright.runtime.odds.solver import Solver
from rulewright.runtime.program import Program
from rulewright.runtime.results import Violation, export, violations_of
from rulewright.runtime.runs import Foresight


class OddsQuery:
    """The odds of one term, or with `as_tuple` the joint odds of several."""

    def __init__(
        self,
        program: Program,
        rule: Rule,
        given: tuple[str, ...],
        terms: Sequence[Term],
        as_tuple: bool,
    ) -> None:
        self.program, self.terms, self.as_tuple = program, terms, as_tuple
        wanted = fields_read(terms).union(*(_all_inside(program.game, each.type) for each in terms))
        fields = in_field_order(rule, {name for owner, name in wanted if owner == rule.name})
        self.question = Question(rule, given, fields, wanted, checks_roots=True)
        self.readers = [self._reader(term) for term in terms]

    def _reader(self, term: Term) -> Any:
        if term.op is Op.FIELD and term.operands[0].op is Op.SLOT:
            return lambda _, frame: present(frame[term.detail.index])
        return compile_query(self.program, term)

    def odds(self, solver: Solver, arguments: tuple[Any, ...]) -> Odds:
        program, budget = self.program, solver.budget
        pairs = list(zip(self.readers, (term.type for term in self.terms), strict=True))
        weights: dict[Any, int] = {}
        for frame, weight in solver.frames(self.question, arguments).of.items():
            found = [export(program, read(budget, present(frame)), of) for read, of in pairs]
            outcome = tuple(found) if self.as_tuple else found[0]
            weights[outcome] = weights.get(outcome, 0) + weight
        scale = None if self.as_tuple else self.terms[0].type.scale
        return Odds(weights, scale.named if scale else {}, partial(self._violations, arguments))

    def _violations(self, arguments: tuple[Any, ...]) -> list[Violation]:
        rule = self.question.rule
        body = self.program.compiled(rule, self.question.given, Mode.FORESEE)
        return violations_of(self.program, rule, body.run(Foresight(forgiving=True), *arguments))


def _all_inside(game: Game, of: Type) -> set[tuple[str, str]]:
    """Every value of the results that a value of this type holds."""
    found: set[tuple[str, str]] = set()
    waiting = [of]
    while waiting:
        each = waiting.pop()
        if each.kind is Kind.LIST:
            waiting.append(each.item)
        elif each.kind is Kind.RESULT:
            for value in game.rule(each.rule).values.values():
                if (each.rule, value.name) not in found:
                    found.add((each.rule, value.name))
                    waiting.append(value.type)
    return found
