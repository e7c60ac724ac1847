"""Reads a table's rows from a CSV or TSV source, into the nodes that YAML rows would give."""

import re

from rulewright.diagnostics import limits
from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.spans import Excerpt, Source, Span
from rulewright.diagnostics.wording import shortened
from rulewright.documents.csv import CsvCell, CsvFile, CsvRow, readings
from rulewright.documents.nodes import Entries, Items, Node, Scalar
from rulewright.language.numbers import read_number
from rulewright.language.tables import Band, read_key

_MOST_MISTAKES = 100
_ODD = re.compile(r"#|(?![0-9]*[dD][0-9%F])(?!\w+$).*\d")
_ITEM = re.compile(r"[^,\s](?:[^,]*[^,\s])?")


def read_rows(source: Source, wanted_at: Span, report: Report) -> Entries | None:
    """None if a row is lost. Raises `Mistake` at `wanted_at` if the file is no table at all."""
    grid = readings(source)[0]
    header = grid.header()
    # Diagnostics quote lines, which must never be those of some other file of the user's.
    if not header or grid.regularity()[0] < 2:
        raise Mistake(
            wanted_at,
            "not-a-table",
            f"`{source.name}` does not look like a table",
            "it needs a header of two or more columns, and below it rows with no more cells",
        )
    columns = _columns(grid, header)
    rows = Entries({}, {}, wanted_at)
    size = mistakes = 0
    for row in grid.rows():
        if row.number <= header.number:
            continue
        size += len(row.cells)
        if size > limits.YAML_VALUES:
            message = f"`{source.name}` holds more than {limits.YAML_VALUES:,} values"
            raise Mistake(wanted_at, "too-many-values", message, "split it into smaller tables")
        try:
            grid.require_shape(row, header)
            _add(rows, _key(grid, row.cells[0], "row"), _row(grid, row, columns), "row")
        except Mistake as mistake:
            report.add(mistake.diagnostic)
            mistakes += 1
            if mistakes == _MOST_MISTAKES:
                break
    if mistakes:
        return None
    for heading in columns.values():
        cells = [
            row.values.get(heading.text) if isinstance(row, Entries) else row
            for row in rows.values.values()
        ]
        _warn_of_odd_cells([cell for cell in cells if isinstance(cell, Scalar)], report)
    return rows


def _warn_of_odd_cells(column: list[Scalar], report: Report) -> None:
    """Among numbers, `(3)`, `3 kg` or `#DIV/0!` would pass as a choice."""
    words = [cell for cell in column if read_number(cell.text) is None]
    if len(words) * 2 < len(column):
        for cell in [c for c in words if c.plain and _ODD.match(c.text)][:_MOST_MISTAKES]:
            message = f"`{shortened(cell.text)}` is read as a choice, in a column of numbers"
            hint = "write a plain number, or put quotes around a choice"
            report.warn(cell.span, "odd-cell", message, hint)


def _columns(grid: CsvFile, header: CsvRow) -> dict[int, Scalar]:
    """The headings after the key's, by their place."""
    corner, *headings = header.cells
    is_data = len(headings) == 1 and read_number(headings[0].text.replace(",", ".")) is not None
    if is_data or isinstance(read_key(corner.text), Band):
        message = "this looks like a row of the table, but the first row names the columns"
        hint = f"add a header above it, such as `key{grid.delimiter}value`"
        raise Mistake(grid.span(corner), "bad-table", message, hint)
    if grid.is_prose(header):
        raise Mistake(
            Span(grid.source, corner.start, headings[-1].end),
            "ambiguous",
            "this could be a title, or the names of the columns",
            f"put quotes around a title; in a header, leave no space after `{grid.delimiter}`",
        )
    grid.require_shape(header, header)
    columns = {n: _key(grid, cell, "column") for n, cell in enumerate(headings, 1) if cell.text}
    seen = Entries({}, {}, grid.span(corner))
    for heading in columns.values():
        _add(seen, heading, heading, "column")
    return columns


def _key(grid: CsvFile, cell: CsvCell, what: str) -> Scalar:
    if not cell.text:
        hint = "write one in the first column, or empty the row"
        raise Mistake(grid.span(cell), "bad-table", f"this {what} has no key", hint)
    return Scalar(Excerpt(" ".join(cell.text.split()), grid.span(cell)), plain=True)


def _add(entries: Entries, key: Scalar, value: Node, what: str) -> None:
    if first := entries.keys.get(key.text):
        message = f"the {what} `{shortened(key.text)}` is here twice"
        related = (("the first is here", first.span),)
        raise Mistake(key.span, "duplicate-key", message, "remove or rename one of them", related)
    entries.keys[key.text], entries.values[key.text] = key, value


def _row(grid: CsvFile, row: CsvRow, columns: dict[int, Scalar]) -> Node:
    filled = [(columns[n], cell) for n, cell in enumerate(row.cells) if n and cell.text]
    if not filled:
        message = f"the row `{shortened(row.cells[0].text)}` has no value"
        raise Mistake(grid.span(row.cells[0]), "bad-table", message, "fill it in, or remove it")
    if len(columns) == 1:
        return _value(grid, filled[0][1])
    return Entries(
        {heading.text: _value(grid, cell) for heading, cell in filled},
        {heading.text: heading for heading, _ in filled},
        Span(grid.source, filled[0][1].start, filled[-1][1].end),
    )


def _value(grid: CsvFile, cell: CsvCell) -> Node:
    if not (cell.text.startswith("[") and cell.text.endswith("]")):
        return _single(grid, cell)
    found = _ITEM.finditer(cell.text, 1, len(cell.text) - 1)
    items = (CsvCell(each[0], cell.start + each.start(), cell.start + each.end()) for each in found)
    return Items(tuple(_single(grid, item) for item in items), grid.span(cell))


def _single(grid: CsvFile, cell: CsvCell) -> Scalar:
    """The file's own quotes mean nothing. Those typed into a cell make a choice, as in YAML."""
    is_quoted = len(cell.text) > 1 and cell.text[0] in '"“' and cell.text[-1] in '"”'
    text = cell.text[1:-1] if is_quoted else " ".join(grid.as_number(cell).split())
    return Scalar(Excerpt(text, grid.span(cell)), plain=not is_quoted)
