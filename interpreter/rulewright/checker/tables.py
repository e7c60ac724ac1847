"""Reads a table's rows into a Table. What is wrong with a cell is kept until a formula reads it."""

from typing import Any

from rulewright.checker.column_survey import TRUTHS, Column, Survey
from rulewright.checker.columns import TYPES, UNDECLARED, Path, column_name, is_empty
from rulewright.checker.context import Context
from rulewright.checker.key_offers import report_key_faults
from rulewright.checker.table_draws import read_die, require_cover, running_weights
from rulewright.checker.table_keys import Keys, key_faults, read_keys
from rulewright.definitions.collect import keyed_rows_of
from rulewright.definitions.definition import Definition, entries
from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Excerpt, Span
from rulewright.diagnostics.wording import closest, shortened
from rulewright.diagnostics.work import spend
from rulewright.documents.nodes import Cell, Entries, Items, Node, Scalar, as_yaml, printed
from rulewright.ir.rules import CellType
from rulewright.language.metered import metered
from rulewright.language.numbers import read_number
from rulewright.language.tables import Band, Fault, RowKey, Table, Unreadable
from rulewright.language.types import ANY, NUMBER, Kind, Type, either, list_of, type_of

Row = tuple[str, Span, Node]

_ROW_WORK, _CELL_WORK = 150, 100


def read_table(context: Context, header: Definition, inside: list[Definition]) -> None:
    errors = context.report.error_count
    table = None
    with context.going_on():
        table = _TableReader(context, header, inside).read()
    context.game.tables[header.name] = table if context.report.error_count == errors else None


class _TableReader:
    def __init__(self, context: Context, header: Definition, inside: list[Definition]) -> None:
        self.context, self.game, self.header = context, context.game, header
        self.rows = [(each.name, each.span, each.node) for each in inside if each.key[2] == "rows"]
        if not self.rows:
            message = f"the table `{header.name}` has no rows"
            raise Mistake(header.span, "bad-table", message, "add some under `rows`")
        self.settings = {each.name: each for each in inside if len(each.key) == 3}
        self.survey = Survey(context, header, inside)
        self._record_keys: dict[tuple[str, ...], tuple[Keys, list[Fault]]] = {}

    def read(self) -> Table:
        die = read_die(self.settings["die"].node) if "die" in self.settings else None
        keys = read_keys([row[:2] for row in self.rows], self.game.rungs, die, is_record=False)
        table = self._table(self.header.name, self.rows, None, keys)
        table.heading = self.survey.heading
        if keyed := keyed_rows_of(self.header):
            table.key_lines = {name: f"key: {as_yaml(name)}" for name in keyed.spare_keys}
            for word in table.words:
                if isinstance(row := table.cells[word], Table):
                    row.own_key = keyed.key_column, word
        if faults := key_faults(table.name, keys, may_skip=bool(die)):
            report_key_faults(self.context, table, keys, faults, die)
        elif die:
            require_cover(table, die)
            table.die = die.dice
        if weight := self.settings.get("weight"):
            table.running_weights = running_weights(self.game, table, weight)
        return table

    def _table(
        self, name: str, rows: list[Row], path: Path | None, keys: Keys, fault: Fault | None = None
    ) -> Table:
        """`path` is None for the whole table. `fault` spoils each cell that has a number as key."""
        values: dict[RowKey, Any] = {}
        cells: dict[RowKey, CellType] = {}
        is_record = path is not None and len(path) >= self.survey.levels
        spend(_ROW_WORK + _CELL_WORK * len(rows))
        for text, span, node in rows:
            key, inner = keys.by_text[text], () if path is None else (*path, text)
            column = self.survey.column(inner)
            if column.declared is not UNDECLARED and is_empty(node):
                if is_record and not column.declared.default:
                    continue
                node = column.declared.default or node
            value, found = self._cell(f"{name}[{key}]", node, inner, column)
            if fault and isinstance(key, Band):
                value = fault
            if isinstance(value, Fault):
                value, found = _unreadable(node, value, column), ANY
            values[key] = metered(value)
            cells[key] = CellType(found, node.span if isinstance(node, Scalar) else span)
        matches = {key: each for key, each in keys.matches.items() if key in values}
        table = Table(name, values, matches, [word for word in keys.words if word in values])
        table.owner = self.header.name
        if is_record:
            table.column = column_name((path or ())[self.survey.levels :])
        self.game.cells[table] = cells
        return table

    def _record(self, label: str, node: Entries, path: Path) -> tuple[Table, Type]:
        rows = [(key.text, key.span, value) for key, value in entries(node)]
        empty = Scalar(Excerpt("", node.span), plain=True)
        defaulted = self.survey.defaulted.get(len(path) - self.survey.levels, ())
        rows += [(name, node.span, empty) for name in defaulted if name not in node.values]
        if (names := tuple(row[0] for row in rows)) not in self._record_keys:
            keys = read_keys([row[:2] for row in rows], self.game.rungs, None, is_record=True)
            faults = key_faults(label, keys, may_skip=bool(keyed_rows_of(self.header)))
            self._record_keys[names] = keys, faults
        keys, faults = self._record_keys[names]
        record = self._table(label, rows, path, keys, next(iter(faults), None))
        return record, Type(Kind.RECORD, tables=(record,))

    def _cell(self, label: str, node: Node, path: Path, column: Column) -> tuple[Any, Type]:
        """The value may be a `Fault`."""
        declared = column.declared
        if isinstance(node, Entries):
            return self._record(label, node, path)
        if isinstance(node, Items):
            is_printed = all(isinstance(item, Cell) for item in node.items)
            if declared.type in ("text", "template") and is_printed:
                return self._single(Scalar(Excerpt(printed(node), node.span), True), column)
            one = column.of_items or column
            return _list([self._cell(label, item, path, one) for item in node.items], node.span)
        if column.of_items and not _own_fault(node, column):
            return _list(
                [self._single(i, column.of_items) for i in declared.items(node)], node.span
            )
        return self._single(node, column)

    def _single(self, cell: Scalar, column: Column) -> tuple[Any, Type]:
        text, declared = cell.text, column.declared
        if fault := _own_fault(cell, column):
            return fault, ANY
        if cell is not declared.default and is_empty(cell) and declared is not UNDECLARED:
            hint = "fill it in, or give its column a `default`"
            return Fault(cell.span, "bad-cell", "this cell has no value", hint), ANY
        if declared.type:
            value = declared.read(cell)
            return value, type_of(value) if declared.type == "text" else TYPES[declared.type]
        if column.word and not cell.plain:
            return text, type_of(text)
        if text in self.game.rungs:
            return self._rung(cell, column.word)
        value = TRUTHS[text] if text in TRUTHS else read_number(text)
        return (text, type_of(text)) if value is None else (value, type_of(value))

    def _rung(self, cell: Scalar, word: Scalar | None) -> tuple[Any, Type]:
        if word and (meant := closest(word.text, self.game.rungs)):
            message = f"`{shortened(word.text)}` is not a rung, but others in its column are"
            return Fault(word.span, "unknown-name", message, f"did you mean `{meant}`?"), ANY
        if word:
            message = f"`{cell.text}` could be the rung, or a choice like `{shortened(word.text)}`"
            hint = f'write `"{cell.text}"` for a choice; a column of rungs holds no choices'
            return Fault(cell.span, "ambiguous", message, hint), ANY
        scale = self.game.rungs[cell.text]
        return (scale.named[cell.text], Type(Kind.NUMBER, scale)) if scale else (0, NUMBER)


def _own_fault(cell: Scalar, column: Column) -> Fault | None:
    """A declaration settles how to read a number, but not which column a cell is in."""
    fault = cell.fault if isinstance(cell, Cell) else None
    return None if fault and fault.code == "ambiguous" and column.declared.type else fault


def _list(items: list[tuple[Any, Type]], span: Span) -> tuple[Any, Type]:
    if fault := next((value for value, _ in items if isinstance(value, Fault)), None):
        return fault, ANY
    if not (common := either(*(found for _, found in items))):
        message = "this list mixes different kinds of value"
        return Fault(span, "type", message, "list only numbers, or only choices"), ANY
    return tuple(metered(value) for value, _ in items), list_of(common)


def _unreadable(node: Node, fault: Fault, column: Column) -> Unreadable:
    cell = Unreadable(printed(node))
    cell.fault = fault
    if fault.code in ("bad-cell", "extra-cell", "syntax"):
        one = (column.of_items or column).declared.type
        wanted = TYPES[one] if one else ANY
        cell.wanted = list_of(wanted) if column.of_items else wanted
    return cell
