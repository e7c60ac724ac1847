"""Turns a constraint into a step, with a term that words its violation."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rulewright.checker.steps import Steps
from rulewright.ir import terms as ir
from rulewright.ir.parsed import Parsed, ParsedConstraint
from rulewright.ir.rules import Constraint, Part, Role
from rulewright.ir.terms import Term
from rulewright.language.types import BOOLEAN, TEXT, Type, show


def add_constraint(steps: Steps, parsed: ParsedConstraint) -> Constraint:
    definition, text = parsed.definition, parsed.condition
    part = Part(Role.CONSTRAINT, definition.name, definition, text.place)
    condition = steps.scope(text).expect(text.tree, BOOLEAN)
    holds = steps.add(condition, part)
    fallback = f"`{part.place.text}` does not hold"
    pieces: list[str | Term] = [fallback]
    if parsed.message is None:
        for number, (name, term) in enumerate(dict(_named_values(condition)).items()):
            pieces += [f"{',' if number else ':'} {name} is ", term]
    else:
        pieces = [
            each if isinstance(each, str) else _filling(steps, each) for each in parsed.message
        ]
    layout = tuple(piece if isinstance(piece, str) else piece.type for piece in pieces)
    fillings = tuple(piece for piece in pieces if not isinstance(piece, str))
    message = ir.Apply(partial(_fill, layout), fillings, type=TEXT)
    has_own = parsed.message is not None
    return Constraint(definition.name, holds.number, message, fallback, has_own, part)


def _filling(steps: Steps, text: Parsed) -> Term:
    scope = steps.scope(text)
    term = scope.term(text.tree)
    if term.rolls:
        hint = "roll them in a formula, and name that value here"
        return scope.fail(text.tree, "misplaced", "a message cannot roll dice", hint)
    if not term.type.is_simple:
        message = f"{scope.quoted(text.tree)} is {term.type}, which a message cannot show"
        return scope.fail(text.tree, "type", message, "name one of its values after a dot")
    return term


def _named_values(term: Term) -> Iterator[tuple[str, Term]]:
    """The values that a condition reads by name."""
    if isinstance(term, ir.Slot | ir.Constant | ir.Field):
        is_path = all(isinstance(each, ir.Slot | ir.Constant | ir.Field) for each in term.walk())
        if term.place and is_path and term.type.is_simple:
            yield term.place.text, term
    else:
        for operand in [term.items] if isinstance(term, ir.Each) else term.children:
            yield from _named_values(operand)


def _fill(layout: tuple[str | Type, ...], *values: Any) -> str:
    remaining = iter(values)
    return "".join(
        each if isinstance(each, str) else show(next(remaining), each) for each in layout
    )
