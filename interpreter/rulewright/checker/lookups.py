"""Types the reading of a table: a look-up in a formula, or its keys as choices."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import chain, pairwise

from rulewright.checker.column_offers import offer_declaration, readings
from rulewright.checker.columns import parts_of
from rulewright.checker.context import Context
from rulewright.checker.key_offers import dates_among, other_key
from rulewright.checker.reached_cells import cell_type, column_of
from rulewright.checker.roll_ranges import warn_if_drawn_evenly, warn_if_it_can_miss
from rulewright.checker.scope import Scope
from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Place
from rulewright.diagnostics.wording import closest, suggest
from rulewright.diagnostics.work import spend
from rulewright.documents.nodes import Scalar
from rulewright.ir import terms as ir
from rulewright.ir.inputs import Input
from rulewright.ir.terms import BROKEN, Term, value_of
from rulewright.language.tables import Table
from rulewright.language.types import ANY, DICE, NUMBER, TEXT, Kind, Type
from rulewright.syntax import forms

_NEEDS_MORE = re.compile(
    r"\s*(?:(\.)\s*(?:dice|bonus|min|max|mean|count|sides|label)\b|[=!]=\s*-?\d+(?!\w))"
)
"""What can follow dice or a number, but never a choice."""
_MOST_OPTIONS = 10_000


def look_up(
    scope: Scope, node: forms.Field | forms.Index, owner: Term, key: Term, at: Place
) -> Term:
    tables, named = owner.type.tables, scope.quoted(node.owner)
    spend(sum([4 + 3 * len(table.words) // 2 for table in tables]))
    words = tuple(dict.fromkeys(chain.from_iterable([table.words for table in tables])))
    if isinstance(wanted := value_of(key), str) and wanted not in words:
        if wanted and all(table.own_key[0] == wanted for table in tables):
            names = Type(Kind.TEXT, choices=tuple(dict.fromkeys(map(_own_key, tables))))
            return ir.Apply(_own_key, (owner,), type=names, place=scope.place(node))
        if _offer_a_layout(scope, tables[0], wanted, at):
            return BROKEN
    scale = key.type.scale
    if scale and any(word in scale.named for word in words):
        key = ir.Apply(scale.label, (key,), type=replace(TEXT, scale=scale))
    elif key.type.kind is Kind.TEXT and words:
        if isinstance(node, forms.Field) and node.name not in words:
            message = f"{named} has no `{node.name}`"
            hint, meant = suggest(node.name, words), closest(node.name, words)
            if meant and not meant.isidentifier():
                hint = f'write `["{meant}"]` in place of `.{node.name}`'
            return scope.fail(at, "unknown-field", message, hint)
        scope.require_choices(key, words, named)
    elif key.type.kind is not Kind.NUMBER or not any(table.matches for table in tables):
        return _refuse_key(scope, tables, key, named, at)
    signature = (tables, key.type, value_of(key))
    known = scope.context.lookup_types
    if signature not in known:
        known[signature] = cell_type(scope.context, tables, key, at)
    found, fallible = known[signature]
    if not found:
        return BROKEN
    place = scope.place(node)
    if found.choices or found.item.choices:
        readings(scope.context).sources[found] = column_of(tables, key)
        after = _NEEDS_MORE.match(scope.excerpt.text, node.end) if found.choices else None
        if after and offer_declaration(scope.context, place, found, DICE if after[1] else NUMBER):
            return BROKEN
    if isinstance(key, ir.Apply) and key.function is Table.key_for:
        warn_if_drawn_evenly(scope, tables, at)
    elif isinstance(node, forms.Index) and key.type.kind is Kind.NUMBER and len(tables) == 1:
        warn_if_it_can_miss(scope, tables[0], node.key, at)
    if isinstance(table := value_of(owner), Table) and value_of(key) in table.words:
        scope.refer(at, ("tables", table.name, "rows", value_of(key)))
    return ir.Lookup(owner, key, type=found, place=place, fallible=fallible)


def _own_key(row: Table) -> str:
    return row.own_key[1]


def _offer_a_layout(scope: Scope, table: Table, word: str, at: Place) -> bool:
    """True if the word is missing for want of a `key` or a `header`, which is then reported."""
    context = scope.context
    if offer := table.offer_key_for(word):
        scope.fail(at, "unknown-choice", f"`{word}` is not a key of `{table.name}`", offer)
        return True
    rows = parts_of(context.game, table.owner, "rows")
    return table.column == "" and context.report.confirm("no-header", rows[0].span.source)


def _refuse_key(scope: Scope, tables: tuple[Table, ...], key: Term, named: str, at: Place) -> Term:
    table = tables[0]
    words = table.words
    message = f"the keys of {named} are {'choices' if words else 'numbers'}, not {key.type}"
    hint = f'write a key such as `"{words[0]}"`' if words else "look it up by a whole number"
    if key.type.kind is Kind.BOOLEAN:
        hint = "to choose by a condition, write `if condition then a else b`"
    elif key.type.kind is Kind.NUMBER and (dated := dates_among(words)):
        rows = scope.context.game.merged.definitions
        row = rows.get(("tables", table.name, "rows", dated[0]))
        scope.context.report.error((row or at).span, "bad-table", *dated[1:])
        return BROKEN
    elif key.type.kind is Kind.NUMBER and any(word[:1].isdigit() for word in words):
        hint = "number keys are whole numbers and ranges: `7`, `2..5`, `10..` or `..-1`"
    elif table.column is None and (offered := other_key(scope.context.game, table, bool(words))):
        hint += f", or {offered}"
    return scope.fail(at, "type", message, hint)


def input_from_table(context: Context, name: str, written: Scalar, listable: bool) -> Input:
    tables = context.game.tables
    if written.text not in tables:
        hint = suggest(written.text, tables, "name a table, or list the choices: `[A, B]`")
        raise Mistake(written.span, "unknown-name", f"there is no table `{written.text}`", hint)
    context.refer("", written, ("tables", written.text))
    table = tables[written.text]
    if not table:
        return Input(name, ANY)
    spend(2 * len(table.cells))
    return replace(_keys_as_input(table, name, written, listable), table=table)


def _keys_as_input(table: Table, name: str, written: Scalar, listable: bool) -> Input:
    if len(table.words) == len(table.cells):
        return Input.of(name, Type(Kind.TEXT, choices=tuple(table.words)))
    if table.words or (listable and any(band.low != band.high for band in table.bands)):
        message = f"the keys of `{table.name}` cannot be offered as choices"
        raise Mistake(written.span, "bad-input", message, "list the choices: `[A, B]`")
    fractions = [
        each for found in table.matches.values() for each in found if isinstance(each, Fraction)
    ]
    has_gaps = any(above.low > below.high + 1 for below, above in pairwise(table.bands))
    is_short = sum(band.high - band.low for band in table.bands) < _MOST_OPTIONS
    if listable or (is_short and (has_gaps or fractions)):
        spend(4 * sum(int(band.high - band.low) + 1 for band in table.bands))
        whole = (n for band in table.bands for n in range(int(band.low), int(band.high) + 1))
        return Input(name, NUMBER, options=tuple(sorted([*whole, *fractions])))
    low, high = table.bands[0].low, table.bands[-1].high
    return Input(
        name,
        NUMBER,
        whole=not fractions,
        low=low if isinstance(low, int) else None,
        high=high if isinstance(high, int) else None,
    )
