"""The cells that a look-up can reach: their common type, and what is to be said about them."""

from typing import Any, NamedTuple

from rulewright.checker.column_guesses import EXPRESSION, NOTHING
from rulewright.checker.column_offers import ColumnOf, hint_for, offer, readings
from rulewright.checker.columns import declaring
from rulewright.checker.context import Context
from rulewright.diagnostics.spans import Place, Span
from rulewright.diagnostics.wording import closest, counted, shortened
from rulewright.diagnostics.work import spend
from rulewright.documents.nodes import as_text_data
from rulewright.ir import terms as ir
from rulewright.ir.terms import Term
from rulewright.language.tables import Fault, RowKey, Table, Unreadable
from rulewright.language.types import NUMBER, Kind, Type, either


class _Reached(NamedTuple):
    value: Any
    type: Type
    span: Span


def column_of(tables: tuple[Table, ...], key: Term) -> ColumnOf:
    table = tables[0]
    is_named = table.column is not None and isinstance(key, ir.Literal) and key.type.choices
    return ColumnOf(table.owner, ir.value_of(key) if is_named else table.column or "")


def cell_type(
    context: Context, tables: tuple[Table, ...], key: Term, at: Place
) -> tuple[Type | None, bool]:
    """The type of the cells that the key can reach, and whether the look-up can fail."""
    column, choices = column_of(tables, key), key.type.choices
    reached, lacking, fallible = [], [], choices is None
    for table in tables:
        keys, cells = _keys_reached(table, key), context.game.cells[table]
        spend(20 + len(choices or ()) + 12 * len(keys))
        reached += [_Reached(table.cells[each], *cells[each][:2]) for each in keys]
        fallible |= len(keys) < len(choices or ())
        lacking += [] if keys else [table]
    spoilt = [cell.value for cell in reached if isinstance(cell.value, Unreadable)]
    if fault := next((each.fault for each in spoilt if each.wanted is None), None):
        is_a_number = fault.code == "ambiguous" and fault.span.text[-1:].isdigit()
        if not (is_a_number and offer(context, column, Kind.NUMBER, fault, at)):
            context.report.error(*fault)
        return None, fallible
    if not (common := either(*(cell.type for cell in reached), *(each.wanted for each in spoilt))):
        _report_mixed(context, column, reached, at)
        return None, fallible
    if spoilt and common.kind is Kind.ANY:
        context.report.error(*spoilt[0].fault)
        return None, fallible
    if spoilt:
        _warn_of_unreadable(context, column, spoilt, len(reached), at)
    if lacking and reached and isinstance(key, ir.Literal) and choices:
        _warn_of_missing(context, column, lacking, common, at)
    _warn_of_choices(context, column, reached, common)
    return (common if reached else None if choices else NUMBER), fallible or bool(spoilt)


def _keys_reached(table: Table, key: Term) -> list[RowKey]:
    if key.type.choices is not None:
        return [choice for choice in key.type.choices if choice in table.cells]
    if key.type.kind is not Kind.NUMBER:
        return list(table.cells)
    row = table.band_of(key.value) if isinstance(key, ir.Literal) else None
    return list(table.matches or table.cells) if row is None else [row]


def _report_mixed(context: Context, column: ColumnOf, reached: list[_Reached], at: Place) -> None:
    known = [cell for cell in reached if cell.type.kind is not Kind.ANY]
    alike = [cell for cell in known if either(known[0].type, cell.type)]
    others = [cell for cell in known if not either(known[0].type, cell.type)] or known[-1:]
    usual, odd = alike[0], others[0]
    if usual.type.kind is Kind.TEXT or (odd.type.kind is not Kind.TEXT and others[len(alike) :]):
        usual, odd = odd, usual
    also = ((f"this is {usual.type}", usual.span),)
    message = f"`{shortened(odd.span.text)}` is {odd.type}, but others in its column are not"
    fault = Fault(odd.span, "odd-cell", message, "make the column hold one kind of value", also)
    has_records = any(Kind.RECORD in (cell.type.kind, cell.type.item.kind) for cell in known)
    wanted = Kind.LIST if any(cell.type.kind is Kind.LIST for cell in known) else None
    if has_records or not offer(context, column, wanted, fault, at):
        context.report.error(*fault[:4], (*also, ("it is read here", at.span)))


def _warn_of_unreadable(
    context: Context, column: ColumnOf, spoilt: list[Unreadable], count: int, at: Place
) -> None:
    known = readings(context)
    span, code, message, hint, _ = spoilt[0].fault
    if not known.is_first(column if code == "bad-cell" else column._replace(name=""), code):
        return
    message += ", so reading it will fail"
    if spoilt[1:]:
        message += f", as will {counted(len(spoilt) - 1, 'more cell')} of its column"
    if code == "bad-cell" and not known.has_type(column) and 2 * len(spoilt) >= count:
        line = hint_for(context.game, column.table, {column.name: {"type": "text"}})
        hint = f"dice in another cell make it a column of dice; if it is text, then {line}"
    context.report.warn(span, code, message, hint, (("it is read here", at.span),))


def _warn_of_missing(
    context: Context, column: ColumnOf, rows: list[Table], of: Type, at: Place
) -> None:
    known, name, row = readings(context), column.name, rows[0]
    if name in known.tested or column in known.offered or not known.is_first(column, "missing"):
        return
    others = f" (nor {'has' if len(rows) == 2 else 'have'} {counted(len(rows) - 1, 'other row')})"
    message = f"`{row.name}` has no `{name}`{others if rows[1:] else ''}, so reading it will fail"
    hint = f'test first with `"{name}" in` the row'
    if (similar := closest(name, row.words)) and len(
        known.cells(column._replace(name=similar))
    ) < 2:
        hint = f"is `{similar}` meant to be `{name}`?"
    elif (default := NOTHING.get(of.kind.name.lower())) is not None:
        node = known.declaration(column)
        written = as_text_data(node) if node else {}
        own = written if isinstance(written, dict) else {"type": written}
        line = declaring(context.game, column.table, {name: own | {"default": default}})
        hint += f", or give the column a default: {line}"
    span = next((cell.span for cell in context.game.cells[row].values()), at.span)
    context.report.warn(span, "missing-column", message, hint, (("it is read here", at.span),))


def _warn_of_choices(context: Context, column: ColumnOf, cells: list[_Reached], of: Type) -> None:
    """Of text that looks like a template, and of items that differ only in their capitals."""
    known = readings(context)
    if of.kind is Kind.TEXT and not known.has_type(column):
        found = next((c for c in cells if "{" in c.value and EXPRESSION.search(c.value)), None)
        if found and known.is_first(column, "template"):
            hint = hint_for(context.game, column.table, {column.name: {"type": "template"}})
            message = "the `{...}` in this cell is kept as text, and not worked out"
            context.report.warn(found.span, "ambiguous", message, hint)
    elif of.item.choices and known.has_type(column):
        spellings: dict[str, str] = {}
        for cell, item in (
            (c, item) for c in cells if c.type.kind is Kind.LIST for item in c.value
        ):
            other = spellings.setdefault(item.casefold(), item)
            if other != item and known.is_first(column, "capitals"):
                message = f"`{shortened(item)}` and `{shortened(other)}` are different items"
                hint = "spell them alike, or test for both"
                context.report.warn(cell.span, "capitals", message, hint)
