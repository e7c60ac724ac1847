"""Types text with `{expressions}`: the function `text`, and the reading of a template cell."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from rulewright.checker.scope import Scope
from rulewright.checker.text_pieces import parse_text
from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.work import spend
from rulewright.ir import terms as ir
from rulewright.ir.terms import BROKEN, Term, value_of
from rulewright.language.templates import Template
from rulewright.language.types import TEXT, Kind, Type, show
from rulewright.syntax import forms


def shown(scope: Scope, node: forms.Expression) -> Term:
    """One expression in braces."""
    term = scope.term(node)
    if term.type.is_simple:
        return term
    message = f"{scope.quoted(node)} is {term.type}, which a text cannot show"
    return scope.fail(node, "type", message, "name one of its values after a dot")


def joined(pieces: Iterable[str | Term]) -> ir.Apply:
    pieces = tuple(pieces)
    layout = tuple(piece if isinstance(piece, str) else piece.type for piece in pieces)
    fillings = tuple(piece for piece in pieces if not isinstance(piece, str))
    return ir.Apply(partial(_fill, layout), fillings, type=TEXT)


def _fill(layout: tuple[str | Type, ...], *values: Any) -> str:
    remaining = iter(values)
    pieces = [each if isinstance(each, str) else show(next(remaining), each) for each in layout]
    spend(2 * sum(map(len, pieces)))
    return "".join(pieces)


def text(scope: Scope, node: forms.Call, argument: forms.Expression) -> Term:
    if not (isinstance(argument, forms.Literal) and isinstance(argument.value, str)):
        hint = 'put values in braces inside the quotes: `text("{n} ogres")`'
        return scope.fail(argument, "bad-call", "`text` takes one text in quotes", hint)
    try:
        pieces = parse_text(argument, scope.excerpt)
    except Mistake as mistake:
        scope.context.report.add(mistake.diagnostic)
        return BROKEN
    made = joined(each if isinstance(each, str) else shown(scope, each) for each in pieces)
    place = scope.place(node)
    return ir.Apply(made.function, made.arguments, type=TEXT, place=place, makes_text=True)


def filled(scope: Scope, cell: Term) -> Term:
    """What reading a cell gives: for a template, its text."""
    if cell.type.kind is not Kind.TEMPLATE:
        return cell
    lookup = next(each for each in cell.walk() if isinstance(each, ir.Lookup))
    column = value_of(lookup.key)
    templates = tuple(
        value
        for table in lookup.table.type.tables
        for key, value in table.cells.items()
        if isinstance(value, Template) and (key == column or not isinstance(column, str))
    )
    scope.context.templates_read.update(templates)
    draws = any(each.may_roll for each in templates)
    return ir.Fill(cell, templates, type=TEXT, place=cell.place, fallible=True, draws=draws)
