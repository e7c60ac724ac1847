"""Types what takes a whole table: `roll(table)`, `keys(table)` and `key in table`."""

from rulewright.checker import names
from rulewright.checker.scope import Scope
from rulewright.dice.pools import Style
from rulewright.ir import terms as ir
from rulewright.ir.terms import Term, value_of
from rulewright.language.numbers import Number
from rulewright.language.tables import Table
from rulewright.language.types import BOOLEAN, DICE, NUMBER, Kind, Type, list_of
from rulewright.syntax import forms
from rulewright.syntax.dice_values import Dice, like_dice


def value_or_table(scope: Scope, node: forms.Expression, *kinds: Kind) -> Term:
    """A value hides a table of its name only if it is of one of these kinds."""
    if not (isinstance(node, forms.Name) and node.name in scope.context.game.tables):
        return scope.term(node)
    if scope.is_value(node.name) and (term := scope.term(node)).type.kind in kinds:
        return term
    return names.table(scope, node)


def _key_type(table: Term) -> Type:
    if any(each.bands for each in table.type.tables):
        return NUMBER
    words = dict.fromkeys(word for each in table.type.tables for word in each.words)
    return Type(Kind.TEXT, choices=tuple(words))


def _die_of(table: Table) -> Dice:
    return table.die or like_dice(Style(), 1, table.sides, 0)


def roll(scope: Scope, node: forms.Call, argument: forms.Expression, table: Term) -> Term:
    def rolled(table: Term) -> Term:
        die = ir.Apply(_die_of, (table,), type=DICE, fallible=True)
        total = ir.Roll(die, type=NUMBER)
        key = ir.Apply(Table.key_for, (table, total), type=_key_type(table))
        as_if = forms.Index(argument, argument, start=node.start, end=node.end)
        return names.cell(scope, as_if, table, key, scope.place(argument))

    return scope.once(table, rolled)


def keys(scope: Scope, node: forms.Call, argument: forms.Expression) -> Term:
    table = value_or_table(scope, argument, Kind.RECORD)
    if table.type.kind is Kind.ANY:
        return table
    tables, named = table.type.tables, scope.quoted(argument)
    if table.type.kind is not Kind.RECORD:
        message = f"{named} is {table.type}, not a table"
        return scope.fail(argument, "type", message, "write the name of a table")
    if any(each.bands for each in tables) and any(each.words for each in tables):
        message = f"the keys of {named} are both names and numbers, which no list can hold"
        return scope.fail(argument, "type", message, "write out the keys that you need in `[ ]`")
    return ir.Apply(Table.keys, (table,), type=list_of(_key_type(table)), place=scope.place(node))


def has_row(key: Number | str, table: Table) -> bool:
    return key in table.cells if isinstance(key, str) else table.band_of(key) is not None


def has_key(scope: Scope, node: forms.Member, key: Term, table: Term) -> Term:
    wanted = _key_type(table)
    if not key.type.is_a(wanted.kind):
        return scope.mismatch(node.item, key.type, wanted)
    # Asking is for a column that some rows lack, so only one that no row has is a slip.
    if not any(value_of(key) in each.cells for each in scope.context.game.cells):
        scope.require_choices(key, wanted.choices, scope.quoted(node.items))
    found = ir.Apply(has_row, (key, table), type=BOOLEAN, place=scope.place(node))
    return ir.Not(found, type=BOOLEAN, place=found.place) if node.negated else found
