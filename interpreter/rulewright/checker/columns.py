"""A table's columns: the cells in each, and how its declaration says to read them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from rulewright.definitions.definition import Definition, entries, part, text_part
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Excerpt
from rulewright.diagnostics.wording import listed, shortened, suggest
from rulewright.diagnostics.work import spend
from rulewright.documents.nodes import (
    Cell,
    Entries,
    Items,
    Node,
    Scalar,
    as_text_data,
    as_yaml,
    printed,
)
from rulewright.ir.rules import Game
from rulewright.language.numbers import Number
from rulewright.language.printed_numbers import is_blank, read_printed, without_footnotes
from rulewright.language.tables import Fault, read_key
from rulewright.language.templates import Template
from rulewright.language.types import ANY, BOOLEAN, DICE, NUMBER, TEMPLATE, TEXT, list_of
from rulewright.syntax.dice_values import Dice, handfuls_of

Path = tuple[str, ...]
"""The keys that lead from a row to a cell."""

TYPES = {
    "number": NUMBER,
    "dice": DICE,
    "text": TEXT,
    "boolean": BOOLEAN,
    "list": list_of(ANY),
    "template": TEMPLATE,
}
_ANSWERS = dict.fromkeys(("true", "yes", "y", "x", "1", "✓", "✔", "☑", "✅", "●"), True)
_ANSWERS |= dict.fromkeys(("false", "no", "n", "0", "✗", "✘", "☐", "❌", "○"), False)
_OTHER_NAMES = {"integer": "number", "int": "number", "string": "text", "bool": "boolean"}
_LONGEST_LABEL = 40
FOR_THE_BOOK = ("label", "hidden")
_USES = {"unit": ("number", "list"), "units": ("number", "list"), "separator": ("list",)}


@dataclass(frozen=True)
class Declaration:
    type: str = ""
    """Empty for a column that is read by what its cells look like."""
    units: Mapping[str, Number] = field(default_factory=dict)
    separator: str = ","
    default: Node | None = None

    def read(self, cell: Scalar) -> Any:
        """The value of a cell of any type but a list, or else a `Fault`."""
        text = printed(cell)
        if self.type == "text":
            return text
        if self.type == "template":
            return Template(cell.excerpt if text == cell.text else Excerpt(text, cell.span))
        if self.type == "dice":
            try:
                return Dice(text)
            except InputError as error:
                return Fault(cell.span, "bad-cell", error.message, error.hint)
        if self.type == "boolean":
            value: object = _ANSWERS.get(without_footnotes(text).strip("\ufe0f").lower())
            hint = "write `yes` or `no`"
        else:
            value = read_printed(cell.figures if isinstance(cell, Cell) else text, self.units)
            hint = f"write a number, alone or with {listed(self.units, 'or')}"
            hint = hint if self.units else "write a number, or give its column a `unit`"
            if isinstance(cell, Cell) and not cell.figures:
                hint = (
                    "its `.` or `,` could mark decimals or thousands: leave out what groups digits"
                )
        message = f"`{shortened(text)}` cannot be read as {TYPES[self.type]}"
        return Fault(cell.span, "bad-cell", message, hint) if value is None else value

    def items(self, cell: Scalar) -> list[Scalar]:
        """A separator between brackets cuts nothing: `thrown (20, 60)` is one item."""
        separator = re.escape(self.separator)
        pieces = re.finditer(
            rf"(?:\([^()]*+\)|(?!{separator}).)++|{separator}", printed(cell), re.S
        )
        texts = (each[0].strip() for each in pieces if each[0] != self.separator)
        return [
            Scalar(Excerpt(text, cell.span), plain=True) for text in texts if not is_blank(text)
        ]

    def of_items(self, cells: list[Scalar]) -> "Declaration":
        """The items of a list are numbers, or dice, if most of them are."""
        items = [item for cell in cells for item in self.items(cell)]
        for each in (Declaration("number", self.units), Declaration("dice")):
            if each.suits(items):
                return each
        return Declaration("text")

    def suits(self, cells: list[Scalar]) -> bool:
        """Whether it reads more than half of the cells. Dice need a die among them."""
        values = [value for cell in cells if not isinstance(value := self.read(cell), Fault)]
        return 2 * len(values) > len(cells) and (
            self.type != "dice" or any(map(handfuls_of, values))
        )


UNDECLARED = Declaration()


def only_names(declaration: Node) -> bool:
    """Whether it says how the book prints a column, and nothing of how to read it."""
    keys = {key.text for key, _ in entries(declaration)}
    return bool(keys) and keys.issubset(FOR_THE_BOOK)


def read_declaration(node: Node) -> Declaration:
    if only_names(node):
        return UNDECLARED
    written = text_part(node, "type") or node
    given = {key.text: key for key, _ in entries(node) if key.text in _USES}
    name = "list" if "separator" in given else "number" if given else ""
    if isinstance(written, Scalar) and (name := written.text) not in TYPES:
        meant = _OTHER_NAMES.get(name)
        hint = f"did you mean `{meant}`?" if meant else suggest(name, TYPES)
        raise Mistake(written.span, "unknown-name", f"a column has no type `{name}`", hint)
    for key in given.values():
        if name not in _USES[key.text]:
            message = f"`{key.text}` is for a {' or a '.join(_USES[key.text])}, not for `{name}`"
            raise Mistake(key.span, "misplaced", message, "remove it, or change the `type`")
    unit, separator = text_part(node, "unit"), text_part(node, "separator")
    units: dict[str, Number] = {unit.text: 1} if unit else {}
    for each, worth in entries(part(node, "units")):
        if (number := read_printed(printed(worth))) is None:
            hint = f"write what one `{each.text}` is worth, such as `1` or `1/10`"
            raise Mistake(worth.span, "bad-table", f"`{printed(worth)}` is not a number", hint)
        units[each.text] = number
    if separator and not separator.text:
        raise Mistake(separator.span, "bad-table", "this is empty", 'write one such as `";"`')
    return Declaration(name, units, separator.text if separator else ",", part(node, "default"))


def is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and is_blank(printed(node))


def has_dice(text: str) -> bool:
    """A sentence that merely starts with dice has none."""
    try:
        return bool(handfuls_of(dice := Dice(text))) and len(dice.label) <= _LONGEST_LABEL
    except InputError:
        return False


def leaves(node: Node, path: Path = ()) -> Iterator[tuple[Path, Scalar]]:
    """The single values in a row, each with the names that lead to it."""
    if isinstance(node, Entries):
        for name, inner in node.values.items():
            yield from leaves(inner, (*path, name))
    elif isinstance(node, Items):
        for item in node.items:
            yield from leaves(item, path)
    else:
        yield path, node


def column_name(path: Path) -> str:
    """The name that would declare it. Empty if that takes `holds`."""
    return next((name for name in reversed(path) if isinstance(read_key(name), str)), "")


def parts_of(game: Game, table: str, section: str) -> list[Definition]:
    """A table's `rows`, or its `columns`."""
    wanted = ("tables", table, section)
    spend(2 * len(game.merged.definitions))
    return [each for key, each in game.merged.definitions.items() if key[:3] == wanted]


def declaring(game: Game, table: str, offered: dict[str, object]) -> str:
    """The end of a hint, with the line to paste. An empty name stands for `holds`."""
    if "" in offered:
        key, old = "holds", game.merged.definitions.get(("tables", table, "holds"))
        line, has_one = as_yaml(offered[""]), bool(old)
    else:
        before = {each.name: as_text_data(each.node) for each in parts_of(game, table, "columns")}
        key, line, has_one = "columns", as_yaml(before | offered), bool(before)
    where = f"in place of the `{key}` of" if has_one else "in the table"
    return f"{where} `{table}`, write `{key}: {line}`"
