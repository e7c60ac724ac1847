"""Checks the size of a number now and then along a chain of formulas.

Sums, and products by small literals, are compiled with no check, since one of them can add only a
few digits. Thousands in a row can add millions.
"""

from collections.abc import Iterable

from rulewright.ir import terms as ir
from rulewright.ir.rules import Role, Step
from rulewright.language.numbers import bounded
from rulewright.language.types import Kind

_MOST_UNCHECKED_TERMS = 300


def with_bounds(steps: Iterable[Step]) -> list[Step]:
    unchecked: dict[int, int] = {}
    found = []
    for step in steps:
        term = step.term
        behind = term.size + max([unchecked.get(slot, 0) for slot in term.reads], default=0)
        can_be_checked = term.type.kind is Kind.NUMBER and step.part.role is not Role.REPEAT
        if behind > _MOST_UNCHECKED_TERMS and can_be_checked and not term.rolls:
            checked = ir.Apply(bounded, (term,), type=term.type, place=term.place)
            step, behind = step._replace(term=checked), 0
        unchecked[step.slot] = behind
        found.append(step)
    return found
