"""Which changes a definition, a table or a sheet of one side stands for."""

from collections.abc import Iterable, Mapping
from typing import Any

from rulewright.checker.coerce_inputs import first_step, match_name
from rulewright.comparison.needs import (
    NO_KEYS,
    Bits,
    KeyBits,
    Keys,
    union,
)
from rulewright.comparison.report import Change
from rulewright.definitions.definition import Key
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Game
from rulewright.language.types import Type


class Marks(KeyBits):
    def __init__(self, game: Game, changes: Iterable[Change]) -> None:
        super().__init__()
        self.game = game
        self.changes = {change.key: change for change in changes}
        self.rows: dict[str, list[Key]] = {}
        for key in self.changes:
            if key[0] == "tables":
                self.rows.setdefault(key[1], []).append(key)
        self.edited = self.bits(key for key, each in self.changes.items() if each.kind == "changed")
        self.has_sheets = any(key[0] == "sheets" for key in self.changes)
        self._has_scales = any(key[0] == "scales" for key in self.changes)
        self._tables = {name: self.bits(keys) for name, keys in self.rows.items()}
        self._columns: dict[str, Bits] = {}
        self._in_defaults: dict[Input, Keys] = {}

    def marks(self, key: Key) -> Keys:
        """The changes that a definition is, or is part of."""
        return frozenset(each for each in (key, key[:2]) if each in self.changes)

    def marked(self, key: Key) -> Bits:
        return self.bits(self.marks(key))

    def in_table(self, name: str) -> Bits:
        return self._tables.get(name, 0)

    def in_column(self, column: str) -> Bits:
        """The changes of any table that can bear on a column of this name."""
        if column not in self._columns:
            changes = (self.changes[key] for keys in self.rows.values() for key in keys)
            bearing = (
                each.key for each in changes if each.columns is None or column in each.columns
            )
            self._columns[column] = self.bits(bearing)
        return self._columns[column]

    def in_scales_of(self, tables: Type, column: object) -> Bits:
        """The changed scales whose rungs stand in that column, or in any if it is not fixed."""
        cells = (
            cell
            for each in (tables.tables if self._has_scales else ())
            for name, cell in self.game.cells[each].items()
            if not isinstance(column, str) or name == column
        )
        scales = {cell.type.scale.name for cell in cells if cell.type.scale}
        return union(self.marked(("scales", name)) for name in scales)

    def sheets_for(self, each: Input, raw: Any) -> Keys:
        return NO_KEYS.union(*(self.sheets_in(rule, raw) for rule in each.nested_rules))

    def sheets_in(self, rule: str, raw: Any) -> Keys:
        """The changed sheets that inputs for `rule` draw on, by name or through a default."""
        if not rule or not self.has_sheets or raw is None:
            return NO_KEYS
        if isinstance(raw, list | tuple):
            return NO_KEYS.union(*(self.sheets_in(rule, item) for item in raw))
        if isinstance(raw, str):
            sheets = self.game.sheets.get(rule, {})
            if name := match_name(raw, sheets):
                return self.marks(("sheets", rule, name)) | self.sheets_in(rule, sheets[name])
            return (
                self.sheets_in(rule, [n.strip() for n in raw.split(",")]) if "," in raw else NO_KEYS
            )
        if not isinstance(raw, Mapping):
            return NO_KEYS
        inputs = self.game.inputs[rule]
        found, left_out = NO_KEYS, set(inputs)
        for key, value in raw.items():
            first, rest = first_step(key)
            if name := match_name(first, inputs):
                left_out -= set() if rest else {name}
                while rest.startswith("["):
                    rest = first_step(rest)[1]
                found |= self.sheets_for(inputs[name], {rest: value} if rest else value)
        return found.union(*(self.sheets_in_default(inputs[name]) for name in left_out))

    def sheets_in_default(self, each: Input) -> Keys:
        if each not in self._in_defaults:
            self._in_defaults[each] = self.sheets_for(each, each.default)
        return self._in_defaults[each]
