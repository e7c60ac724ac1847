"""Gathers a table's cells by column, since one cell may settle how all of them are read."""

import re
from dataclasses import dataclass, field, replace
from math import gcd

from rulewright.checker.columns import (
    UNDECLARED,
    Declaration,
    Path,
    column_name,
    declaring,
    has_dice,
    is_empty,
    leaves,
    read_declaration,
)
from rulewright.checker.context import Context
from rulewright.definitions.collect import keyed_rows_of
from rulewright.definitions.definition import Definition, scalars
from rulewright.diagnostics import limits
from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.wording import closest, listed, shortened, suggest
from rulewright.documents.nodes import Scalar, as_yaml
from rulewright.language.numbers import read_number, show_number
from rulewright.language.tables import Fault
from rulewright.syntax.parser import looks_like_dice

TRUTHS = {"true": True, "True": True, "TRUE": True, "false": False, "False": False, "FALSE": False}

_SLASHED = re.compile(r"([1-9][0-9]{0,8})( ?)/ ?([1-9][0-9]{0,8})")
_DIE = re.compile("[dD][0-9%F]")
_ROUND = 30**30
"""The denominator of a share or a chance divides this."""


@dataclass
class Column:
    declared: Declaration
    cells: list[Scalar] = field(default_factory=list)
    word: Scalar | None = None
    """Its first choice, if it is not declared. There, and only there, quotes make a choice."""
    of_items: "Column | None" = None
    """For a declared list."""


class Survey:
    def __init__(self, context: Context, header: Definition, inside: list[Definition]) -> None:
        self.context, self.header = context, header
        keyed = keyed_rows_of(header)
        self.levels = keyed.inner_keys if keyed else 0
        """How many keys follow the first, before a row's own columns."""
        self.heading = keyed.only_column if keyed else ""
        written = {each.name: each for each in inside if each.key[2] == "columns"}
        written.update(("", each) for each in inside if each.key[2] == "holds")
        read = ((name, read_declaration(each.node)) for name, each in written.items())
        self._declared = {name: each for name, each in read if each is not UNDECLARED}
        self._columns: dict[Path, Column] = {}
        rows = [each.node for each in inside if each.key[2] == "rows"]
        found = [pair for row in rows for pair in leaves(row)]
        depths = self._depths(found, self.heading)
        for path, cell in found:
            self.column(path).cells.append(cell)
        for name, each in written.items():
            self._check_declaration(name, each, depths)
        self.defaulted = self._defaulted(depths, len(rows))
        """The columns that have a default, by how deep in a row they stand."""
        for path, column in self._columns.items():
            self._settle(column)
            if not column.declared.type:
                self._warn_of_a_pair(column_name(path), column.cells)

    def column(self, path: Path) -> Column:
        if (path := path[self.levels :]) not in self._columns:
            nearest = next((name for name in reversed(path) if name in self._declared), "")
            column = self._columns[path] = Column(self._declared.get(nearest, UNDECLARED))
            if column.declared.type == "list":
                column.of_items = Column(Declaration("text"))
        return self._columns[path]

    def _depths(self, found: list[tuple[Path, Scalar]], heading: str) -> dict[str, int]:
        """The heading over a file's only column of values declares it as `holds` does."""
        depths: dict[str, int] = {}
        for path in dict.fromkeys(path[self.levels :] for path, _ in found):
            for depth, name in enumerate(path):
                depths[name] = min(depth, depths.get(name, depth))
        if heading:
            depths[heading] = -1
            if heading in self._declared:
                self._declared[""] = self._declared[heading]
        return depths

    def _check_declaration(self, name: str, written: Definition, depths: dict[str, int]) -> None:
        declared = self._declared.get(name, UNDECLARED)
        if name and name not in depths and (not declared.default or closest(name, depths)):
            hint = suggest(name, depths) if depths else "its rows are single values: use `holds`"
            keyed = keyed_rows_of(self.header)
            if keyed and keyed.spare_keys and not closest(name, depths):
                line = f"key: {as_yaml(keyed.spare_keys[0])}"
                hint += f"; the first column holds the keys, unless you add one such as `{line}`"
            message = f"`{self.header.name}` has no column `{name}`, other than its keys"
            raise Mistake(written.span, "unknown-name", message, hint)
        default = declared.default
        if default and declared.type not in ("", "list"):
            read = declared.read(default) if isinstance(default, Scalar) else None
            if read is None or isinstance(read, Fault):
                message = f"the `default` of a column of `{declared.type}` must be one such value"
                raise Mistake(default.span, "bad-table", message, read.hint if read else "give one")
        initials = {unit[:1].lower() for unit in declared.units}
        if len(initials) > 1 and set(declared.units.values()) == {1}:
            message = f"{listed(declared.units)} are each counted as 1"
            hint = "write what each is worth in the unit that formulas should see"
            self.context.report.warn(written.span, "even-units", message, hint)

    def _defaulted(self, depths: dict[str, int], rows: int) -> dict[int, list[str]]:
        found: dict[int, list[str]] = {}
        for name in filter(None, depths | self._declared):
            if self._declared.get(name, self._declared.get("", UNDECLARED)).default:
                found.setdefault(depths.get(name, 0), []).append(name)
        if rows * sum(map(len, found.values())) > limits.YAML_VALUES:
            message = f"its defaults give `{self.header.name}` over {limits.YAML_VALUES:,} values"
            raise Mistake(self.header.span, "too-many-values", message, "give fewer columns one")
        return found

    def _settle(self, column: Column) -> None:
        declared, cells = column.declared, column.cells
        if declared is not UNDECLARED:
            cells = [cell for cell in cells if not is_empty(cell)] + scalars(declared.default)
        if declared.type == "list":
            column.of_items = Column(declared.of_items(cells))
        elif not declared.type:
            words = [cell for cell in cells if self._is_a_word(cell.text)]
            column.word = next(iter(words), None)
            # Dice that stand only within sentences, as in `Gold (2d6)`, leave it a column of text.
            texts = {cell.text for cell in cells if _DIE.search(cell.text)}
            if any(looks_like_dice(text) and has_dice(text) for text in texts):
                column.declared = replace(declared, type="dice")

    def _is_a_word(self, text: str) -> bool:
        return not (
            text in TRUTHS or text in self.context.game.rungs or read_number(text) is not None
        )

    def _warn_of_a_pair(self, name: str, cells: list[Scalar]) -> None:
        """Nobody writes a fraction as `40/160` or `6 / 13`."""
        for cell in cells:
            if "/" in cell.text and (found := _SLASHED.fullmatch(cell.text)):
                top, bottom = int(found[1]), int(found[3])
                is_odd = found[2] or (bottom > 10 and _ROUND % bottom)
                if gcd(top, bottom) > 1 or (top > 1 and is_odd):
                    read = show_number(read_number(cell.text) or 0)
                    message = f"`{shortened(cell.text)}` is read as the fraction {read}"
                    offered: dict[str, object] = {name: {"type": "list", "separator": "/"}}
                    line = declaring(self.context.game, self.header.name, offered)
                    hint = f"for a pair, {line}; for a fraction, declare a `number`"
                    self.context.report.warn(cell.span, "ambiguous", message, hint)
                    return
