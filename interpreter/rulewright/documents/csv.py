"""Cuts a CSV or TSV source into rows of located cells, and reads numbers as spreadsheets save them.

The `csv` module is not used, because it cannot say where in the file a cell stands.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Source, Span
from rulewright.diagnostics.wording import shortened

CSV_SUFFIXES = (".csv", ".tsv")

_DELIMITERS = "\t;,"
_OPENING_ROWS = 30
_DECLARED = re.compile(r'"?sep=([\t;,|])"?[\t;, ]*\n', re.I)
_FENCE = re.compile(r"`{3,}\w*")
_SIGN = "[-+−–]?"
_DECIMAL = re.compile(rf"{_SIGN}[0-9]+([.,])[0-9]+")
# With its sign, as spreadsheets write it, so that a code such as `2E3` stays a choice.
_EXPONENT = re.compile(r"[-+]?[0-9](?:[.,][0-9]{1,30})?[eE][-+][0-9]{1,2}")
_EITHER = re.compile(rf"{_SIGN}[1-9][0-9]{{0,2}}([.,])[0-9]{{3}}")
_GROUPED = re.compile(
    rf"{_SIGN}[1-9][0-9]{{0,2}}([.,'’ \xa0\u202f])[0-9]{{3}}(?:\1[0-9]{{3}})*+"
    r"(?:(?!\1)([.,])[0-9]+)?"
)
_OTHER_MARK = {".": ",", ",": "."}


class CsvCell(NamedTuple):
    text: str
    start: int
    end: int
    is_unclosed: bool = False
    is_number: bool = False
    """A workbook stores it as a number, so its point is a decimal point."""


class CsvRow(NamedTuple):
    number: int
    """As a spreadsheet shows it: from 1, with the title, the header and empty rows counted."""
    cells: list[CsvCell]
    """Up to the last that holds something."""


def is_csv(name: str) -> bool:
    return name.lower().endswith(CSV_SUFFIXES)


def without_exponent(text: str) -> str | None:
    """`5E-01` as `0.5`; None for any other kind of text."""
    return f"{Decimal(text.replace(',', '.')):f}" if _EXPONENT.fullmatch(text) else None


class CsvFile:
    """A source, as it reads with one delimiter."""

    def __init__(self, source: Source, delimiter: str, start: int = 0) -> None:
        self.source = source
        self.delimiter = delimiter
        self.commas_group_digits = delimiter == ","
        """Whether `1,500` is whole, where no other cell says."""
        self._start = start
        gap = "[ ]*+" if delimiter == "\t" else "[ \t]*+"
        quoted = rf'{gap}"((?:[^"]++|"")*+)"{gap}'
        self._cell = re.compile(rf"(?:{quoted}|([^{delimiter}\n]*+))([{delimiter}\n]|\Z)")

    def rows(self) -> Iterator[CsvRow]:
        """The rows that hold something, but for a Markdown fence that was pasted with them."""
        number, cells = 1, []
        for match in self._cell.finditer(self.source.text, self._start):
            quoted, plain, after = match.groups()
            written = plain if quoted is None else quoted
            start = match.start(2 if quoted is None else 1) + len(written) - len(written.lstrip())
            text = written.strip()
            if quoted is None:
                is_unclosed = text.startswith('"') and text.count('"') % 2 == 1
                cells.append(CsvCell(text, start, start + len(text), is_unclosed))
            else:
                cells.append(CsvCell(text.replace('""', '"'), start, start + len(text)))
            if after != self.delimiter:
                while cells and not cells[-1].text:
                    cells.pop()
                if cells[1:] or (cells and not _FENCE.fullmatch(cells[0].text)):
                    yield CsvRow(number, cells)
                number, cells = number + 1, []

    @cached_property
    def opening(self) -> list[CsvRow]:
        """The rows among which a header is looked for."""
        return list(islice(self.rows(), _OPENING_ROWS))

    def header(self) -> CsvRow | None:
        """The first row that is no title. A title is one cell, or stands apart from wider rows."""
        rows = [row for row in self.opening if sum(bool(cell.text) for cell in row.cells) > 1]
        if rows and (cornered := self._with_an_empty_corner(rows[0])):
            return cornered
        if rows[1:] and self.is_prose(rows[0]) and len(rows[0].cells) < len(rows[1].cells):
            del rows[0]
        for above, row in pairwise(rows):
            if row.number > above.number + 1:
                is_wider = len(row.cells) > max(len(r.cells) for r in rows[: rows.index(row)])
                return row if is_wider and _is_title(rows[: rows.index(row)]) else rows[0]
        return rows[0] if rows else None

    def _with_an_empty_corner(self, first: CsvRow) -> CsvRow | None:
        """A header such as `,home`, straight above rows of two cells."""
        above = [row for row in self.opening if row.number == first.number - 1]
        return above[0] if above and len(above[0].cells) == len(first.cells) == 2 else None

    def is_prose(self, row: CsvRow) -> bool:
        """Whether it looks like a title with a comma in it, above a row that could be a header.

        A sentence has a space after each comma, and a spreadsheet writes none.
        """
        below = [each for each in self.opening if each.number > row.number]
        if len(below) < 2 or any(cell.text[:1].isdigit() for cell in below[0].cells):
            return False
        text = self.source.text

        def gaps(of: CsvRow) -> list[bool]:
            return [text[a.end : b.start] == f"{self.delimiter} " for a, b in pairwise(of.cells)]

        return all(gaps(row)) and not any(gap for each in below for gap in gaps(each))

    def regularity(self) -> tuple[int, int]:
        """How well the delimiter suits: the rows that lie within the header, and are cut at all."""
        header = self.header()
        if not header:
            return 0, 0
        below = [len(row.cells) for row in self.opening if row.number >= header.number]
        return sum(1 < size <= len(header.cells) for size in below), -header.number

    def span(self, cell: CsvCell) -> Span:
        return Span(self.source, cell.start, cell.end)

    def require_shape(self, row: CsvRow, header: CsvRow) -> None:
        """Raises `Mistake` at a cell that has slipped out of its column."""
        for place, cell in enumerate(row.cells):
            if cell.is_unclosed:
                hint = 'end the cell with `"`, and write a quote inside it as `""`'
                raise Mistake(self.span(cell), "syntax", "this quote is never closed", hint)
            if cell.text and (
                place >= len(header.cells) or (place and not header.cells[place].text)
            ):
                message = f"`{shortened(cell.text)}` has no heading in row {header.number}"
                raise Mistake(self.span(cell), "extra-cell", message, self._extra_cell_hint())

    def _extra_cell_hint(self) -> str:
        return (
            f"name its column, or put quotes around a cell that holds `{self.delimiter}`; "
            "keep a title in one cell"
        )

    @cached_property
    def _decimal_marks(self) -> set[str]:
        """Those that the file shows in numbers that can be read in only one way."""
        marks = set()
        for text in (cell.text for row in self.rows() for cell in row.cells):
            if _EITHER.fullmatch(text):
                continue
            if decimal := _DECIMAL.fullmatch(text):
                marks.add(decimal[1])
            elif grouped := _GROUPED.fullmatch(text):
                marks.add(grouped[2] or _OTHER_MARK.get(grouped[1], ""))
        return marks - {""}

    def _is_decimal_mark(self, mark: str) -> bool | None:
        """Whether `1.234` or `1,234` has decimal places. None if the file does not show."""
        if mark == "." and self.delimiter == ",":
            return True
        shown = self._decimal_marks
        if self.delimiter == "," and "," in shown:
            return None
        if not shown and mark == "," and self.commas_group_digits:
            return False
        return mark in shown if len(shown) == 1 else None

    def as_number(self, cell: CsvCell) -> str:
        """The cell's text with a decimal point, and without groups. Other text stays as it is."""
        text = cell.text
        if text.isalnum() or cell.is_number:
            return text
        if figures := without_exponent(text):
            return figures
        if either := _EITHER.fullmatch(text):
            whole = text.replace(either[1], "")
            if (is_decimal := self._is_decimal_mark(either[1])) is None:
                decimal = text.rstrip("0").rstrip(".,") if text.endswith("0") else f"{text}0"
                message = f"`{text}` could be {whole}, or have three decimal places"
                hint = f"write `{whole}`, or `{decimal}`"
                raise Mistake(self.span(cell), "ambiguous", message, hint)
            return text.replace(",", ".") if is_decimal else whole
        if grouped := _GROUPED.fullmatch(text):
            return text.replace(grouped[1], "").replace(",", ".")
        return text.replace(",", ".") if _DECIMAL.fullmatch(text) else text


class CutGrid(CsvFile):
    """Rows that no delimiter had to be guessed for: a Markdown table, or a workbook's sheet."""

    def __init__(self, source: Source, rows: list[CsvRow], header: CsvRow | None = None) -> None:
        super().__init__(source, "|")
        self._rows, self._header = rows, header
        self.commas_group_digits = True

    def rows(self) -> Iterator[CsvRow]:
        return iter(self._rows)

    def header(self) -> CsvRow | None:
        return self._header or super().header()

    def is_prose(self, row: CsvRow) -> bool:
        return False

    def _extra_cell_hint(self) -> str:
        return "name its column, or empty the cell"


def _is_title(rows: list[CsvRow]) -> bool:
    """A header with rows below it is never passed over, however wide a later row is."""
    return len(rows) == 1 or all(row.cells[0].text.endswith(":") for row in rows)


def readings(source: Source) -> list[CsvFile]:
    """The source under each delimiter that it may have, the most regular first."""
    if declared := _DECLARED.match(source.text):
        return [CsvFile(source, declared[1], declared.end())]
    grids = [CsvFile(source, each) for each in _DELIMITERS if each in source.text]
    return sorted(grids, key=CsvFile.regularity, reverse=True) or [CsvFile(source, ",")]
