"""The numbers and texts that rules turn on, which a search tries before others."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from rulewright.ir import terms as ir
from rulewright.ir.rules import Rule
from rulewright.ir.terms import Term, value_of
from rulewright.language.numbers import Number
from rulewright.language.tables import Table
from rulewright.language.types import Kind
from rulewright.runtime.program import Program

MOST_EDGES = 300


class Landmarks:
    def __init__(self, programs: Sequence[Program] = (), rules: Iterable[str] = ()) -> None:
        wanted = [
            (p, p.game.rule(name)) for name in rules for p in programs if name in p.game.rules
        ]

        def found_by(find: Callable[[Program, Rule], Iterator[Any]]) -> set[Any]:
            """Each rule is gone through once, however many searches reach it."""
            found: set[Any] = set()
            for program, rule in wanted:
                found.update(program.cached((rule, find), partial(list, find(program, rule))))
            return found

        found = found_by(_landmarks)
        numbers = (each for each in found if not isinstance(each, str))
        self.edges: list[Number] = sorted(numbers, key=lambda n: (abs(n), n))[:MOST_EDGES]
        self.texts = sorted(each for each in found if isinstance(each, str))
        self.turns: dict[str, set[Number]] = {}
        """For a name, the numbers that it is compared with."""
        for name, number in found_by(_turns):
            self.turns.setdefault(name, set()).add(number)


def _terms(rule: Rule) -> Iterator[Term]:
    return (term for step in rule.steps for term in step.term.walk())


def _turns(program: Program, rule: Rule) -> Iterator[tuple[str, Number]]:
    """Each name that a formula compares with a fixed number, and that number."""
    for term in _terms(rule):
        operands = term.children if isinstance(term, ir.Compare | ir.Member) else ()
        slots = {each.number for each in operands if isinstance(each, ir.Slot)}
        names = (
            [name for name, value in rule.values.items() if value.slot in slots] if slots else []
        )
        names += [each.name for each in operands if isinstance(each, ir.Field)]
        for each in operands:
            if each.type.kind is Kind.NUMBER and (number := _fixed(program, each)) is not None:
                yield from ((name, number) for name in names)


def _fixed(program: Program, term: Term) -> Any:
    return program.constant(term.name) if isinstance(term, ir.Constant) else value_of(term)


def _landmarks(program: Program, rule: Rule) -> Iterator[Number | str]:
    """The numbers and texts that formulas, constants and tables turn on."""
    for term in _terms(rule):
        value = _fixed(program, term)
        if isinstance(value, Table):
            yield from (end for band in value.bands for end in band if isinstance(end, int))
            yield from value.words
        elif isinstance(value, int | Fraction | str) and not isinstance(value, bool):
            yield value
