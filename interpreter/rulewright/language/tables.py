"""Tables: rows keyed by choices or by ranges of whole numbers. A record is a table in a cell."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import Any, NamedTuple, TypeAlias

from rulewright.diagnostics.errors import EvaluationError
from rulewright.diagnostics.messages import Also
from rulewright.diagnostics.spans import Span
from rulewright.diagnostics.wording import loose, suggest
from rulewright.diagnostics.work import spend
from rulewright.language.numbers import Number, show_number

_END = r"([-+]?[0-9]{1,100})"
_BAND = re.compile(rf"{_END}|{_END}?\s*\.\.\s*{_END}?|{_END}\s*-\s*{_END}")


class Band(NamedTuple):
    """A range of whole numbers, both ends included. An open end is infinite."""

    low: int | float
    high: int | float

    def __str__(self) -> str:
        if self.low == self.high:
            return str(self.low)
        return f"{'' if self.low == -inf else self.low}..{'' if self.high == inf else self.high}"


def read_key(text: str) -> Band | str:
    """`7`, `2..5`, `2-5`, `10..` and `..-1` are bands; any other text is a choice."""
    match = _BAND.fullmatch(text.strip().replace("−", "-").replace("–", "-").replace("…", ".."))
    if not match or not any(match.groups()):
        return text
    low, high = match[1] or match[2] or match[4], match[1] or match[3] or match[5]
    return Band(int(low) if low else -inf, int(high) if high else inf)


RowKey: TypeAlias = Band | str
Matches: TypeAlias = Mapping[RowKey, tuple[Band | Fraction, ...]]
"""The numbers that each key stands for."""


class Fault(NamedTuple):
    """What is wrong with a cell. It is put off, since no formula may ever read that cell."""

    span: Span
    code: str
    message: str
    hint: str
    also: Also = ()


class Unreadable(str):
    """A cell that fails when it is looked up. Elsewhere it shows as it is printed."""

    fault: Fault
    wanted: Any = None
    """The type of its column. If that is not known, a formula that can reach it is an error."""


class Table:
    def __init__(
        self, name: str, cells: dict[RowKey, Any], matches: Matches, words: list[str]
    ) -> None:
        """`words` are the keys that are choices. One such as `1st` may match a number as well."""
        self.name, self.cells, self.matches, self.words = name, cells, matches, words
        found = [(each, key) for key, numbers in matches.items() for each in numbers]
        self._fractions = {each: key for each, key in found if isinstance(each, Fraction)}
        ranges = ((each, key) for each, key in found if isinstance(each, Band))
        self._ranges = sorted(ranges, key=lambda pair: pair[0])
        self._lows = [band.low for band, _ in self._ranges]
        self.covered = [band for band, _ in self._ranges]
        self.bands = self.covered if len(words) < len(cells) else []
        """Empty if all of its keys are choices."""
        self.owner = name
        """The table that it is, or is a part of."""
        self.column: str | None = None
        """None if its keys name rows. For a record, the column that holds it; empty for a row."""
        self.heading = ""
        """The name of its cells, if it is from a file with one column besides its keys."""
        self.own_key = "", ""
        """For a row from a file, the heading over its key, and that key if it is a choice."""
        self.key_lines: dict[str, str] = {}
        """For each column that could hold its keys instead, the line that says so."""
        self.die: Any = None
        """The dice value that `roll(table)` rolls. None for one die of `sides`."""
        self.running_weights: list[int] = []
        """For each row, its weight and those of all before it. Empty if they are even."""

    @property
    def sides(self) -> int:
        """How many equally likely ways there are to draw a row."""
        return self.running_weights[-1] if self.running_weights else len(self.cells)

    def key_for(self, total: Number) -> Number | str:
        """A key of the row that a roll gives."""
        if self.die:
            return total
        weights = self.running_weights
        return self._keys[bisect_left(weights, total) if weights else int(total) - 1]

    def keys(self) -> tuple[Number | str, ...]:
        """In the order written. One of its ends stands for a range."""
        return self._keys

    @cached_property
    def _keys(self) -> tuple[Number | str, ...]:
        words = set(self.words)
        return tuple(str(k) if k in words else _one_of(self.matches[k][0]) for k in self.cells)

    def band_of(self, key: Number) -> RowKey | None:
        """The key of the row for a number."""
        spend(6)
        if key.denominator != 1:
            return self._fractions.get(Fraction(key))
        place = bisect_right(self._lows, key) - 1
        if place >= 0 and key <= self._ranges[place][0].high:
            return self._ranges[place][1]
        return None

    def look_up(self, key: Number | str) -> Any:
        row = key if isinstance(key, str) else self.band_of(key)
        if row is None or (cell := self.cells.get(row)) is None:
            raise self._missing(key)
        return cell if cell.__class__ is not Unreadable else self.cell_at(row)

    def cell_at(self, row: RowKey) -> Any:
        if isinstance(cell := self.cells[row], Unreadable):
            raise EvaluationError(cell.fault.message, cell.fault.hint, cell.fault.span)
        return cell

    def offer_key_for(self, word: str) -> str:
        """A hint for a word that is no key, but names a row in some other column; or nothing."""
        if not (column := self._columns_by_word.get(loose(word))):
            return ""
        return (
            f"`{word}` is in the column `{column}`; to find rows by that column, "
            f"add `{self.key_lines[column]}` to the table `{self.name}`"
        )

    @cached_property
    def _columns_by_word(self) -> dict[str, str]:
        rows = [row for row in self.cells.values() if isinstance(row, Table)]
        found = ((row.cells.get(name), name) for name in reversed(self.key_lines) for row in rows)
        return {loose(cell): name for cell, name in found if isinstance(cell, str)}

    def _missing(self, key: Number | str) -> EvaluationError:
        covered = [str(Band(self._lows[0], self._ranges[-1][0].high))] if self._ranges else []
        keys = ", ".join(covered + self.words[:12]) + (", ..." if self.words[12:] else "")
        hint = f"it covers {keys}; add a row, or test the key with `if` first"
        if isinstance(key, str):
            if self.column is not None:
                hint = f'give the column a `default`, or test first with `"{key}" in` the row'
            message = f"the table `{self.name}` has no `{key}`"
            hint = self.offer_key_for(key) or suggest(key, self.words, hint)
            return EvaluationError(message, hint)
        if key.denominator != 1 and not self._fractions:
            hint = "keys are whole numbers: round this one"
        return EvaluationError(f"the table `{self.name}` has no row for {show_number(key)}", hint)


def _one_of(match: Band | Fraction) -> Number:
    if isinstance(match, Fraction):
        return match
    return int(match.high if match.low == -inf else match.low)
