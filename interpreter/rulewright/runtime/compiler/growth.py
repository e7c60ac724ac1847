"""Checks the size of a number now and then along a chain of formulas.

Sums, and products by small literals, are compiled with no check, since one of them can add only a
few digits. Thousands in a row can add millions.
"""

from collections.abc import Iterable
from typing import Any

from rulewright.diagnostics.work import spend
from rulewright.ir import terms as ir
from rulewright.ir.rules import Role, Step
from rulewright.language.numbers import Number, bounded
from rulewright.language.types import Kind

_MOST_UNCHECKED_DIGITS = 300
_DIGITS_OF_A_LITERAL = 6


def with_bounds(steps: Iterable[Step]) -> list[Step]:
    unchecked: dict[int, int] = {}
    found = []
    for step in steps:
        term = step.term
        behind = _digits_added(term) + max(
            [unchecked.get(slot, 0) for slot in term.reads], default=0
        )
        is_a_list = term.type.item.kind is Kind.NUMBER
        can_be_checked = is_a_list or term.type.kind is Kind.NUMBER
        if behind > _MOST_UNCHECKED_DIGITS and can_be_checked and _may_be_wrapped(step):
            check: Any = _all_bounded if is_a_list else bounded
            checked = ir.Apply(check, (term,), type=term.type, place=term.place)
            step, behind = step._replace(term=checked), 0
        unchecked[step.slot] = behind
        found.append(step)
    return found


def _digits_added(term: ir.Term) -> int:
    return sum(
        _DIGITS_OF_A_LITERAL * len(each.operators) if isinstance(each, ir.Product) else 1
        for each in term.walk()
        if isinstance(each, ir.Product | ir.Sum)
    )


def _may_be_wrapped(step: Step) -> bool:
    return step.part.role is not Role.REPEAT and not step.term.rolls


def _all_bounded(numbers: tuple[Number, ...]) -> tuple[Number, ...]:
    spend(2 * len(numbers))
    return tuple(map(bounded, numbers))
