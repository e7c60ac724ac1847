"""Finds the row of a grid that names a table's columns, and doubts one that looks like data."""

import re
from itertools import pairwise

from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.spans import Span
from rulewright.documents.csv import CsvFile, CsvRow
from rulewright.documents.keyed_rows import Layout
from rulewright.documents.nodes import as_yaml
from rulewright.language.numbers import read_number
from rulewright.language.printed_keys import read_printed_key
from rulewright.language.tables import Band, read_key

_MESSAGE = "this looks like a row of the table, but the first row names the columns"
_FIGURE = re.compile(r"[-+−]?(?:[0-9]|[dD][0-9])")
_MOST_COMPARED = 20


def find_header(grid: CsvFile, layout: Layout, place: Span) -> CsvRow:
    """If the ruleset names the columns, it is a row that stands before the file's first."""
    header = grid.header()
    if layout.key == () and grid.opening and not header:
        header = grid.opening[0]
    # Diagnostics quote lines, which must never be those of some other file of the user's.
    elif not header or (grid.regularity()[0] < 2 and layout.key != () and not layout.header):
        message = f"`{grid.source.name}` does not look like a table"
        raise Mistake(place, "not-a-table", message, _what_is_lacking(grid, header))
    corner, *headings = header.cells
    if layout.header:
        last = header.cells[-1]
        return CsvRow(header.number - 1, [last._replace(text=name) for name in layout.header])
    is_data = len(headings) == 1 and read_number(headings[0].text.replace(",", ".")) is not None
    if is_data or isinstance(read_key(corner.text), Band):
        raise Mistake(grid.span(corner), "bad-table", _MESSAGE, _how_to_head(header))
    if headings and grid.is_prose(header):
        raise Mistake(
            Span(grid.source, corner.start, headings[-1].end),
            "ambiguous",
            "this could be a title, or the names of the columns",
            f"put quotes around a title; in a header, leave no space after `{grid.delimiter}`",
        )
    return header


def _what_is_lacking(grid: CsvFile, header: CsvRow | None) -> str:
    below = [row for row in grid.opening if header and row.number > header.number]
    if header and not below:
        return f"it has no rows below its header, which is row {header.number}"
    if header and len(below[0].cells) > len(header.cells):
        return (
            f"row {below[0].number} has more cells than row {header.number}, which is taken for "
            "the header: give each column a heading, put quotes around a cell that holds "
            f"`{grid.delimiter}`, or leave an empty row below a title"
        )
    return (
        "it needs a header of two or more columns; for a single column add `key: []` to the "
        "table, and `header: [name]` if it has no heading"
    )


def warn_if_data(grid: CsvFile, header: CsvRow, rows: list[CsvRow], report: Report) -> None:
    """Numbers head most columns of numbers, and do not count up as a two-way table's do."""
    over_numbers = []
    for place, heading in enumerate(header.cells[1:], 1):
        below = [
            cell.text for row in rows[:_MOST_COMPARED] for cell in row.cells[place : place + 1]
        ]
        if 2 * sum(bool(_FIGURE.match(text)) for text in below) > len(below):
            over_numbers.append(heading.text)
    numbers = [text for text in over_numbers if _FIGURE.match(text)]
    if 2 * len(numbers) > len(over_numbers) and not _count_up(numbers):
        report.warn(grid.span(header.cells[0]), "no-header", _MESSAGE, _how_to_head(header))


def _count_up(headings: list[str]) -> bool:
    keys = [each for text in headings for each in read_printed_key(text)[:1]]
    if not keys:
        return len({re.sub("[0-9]", "", text) for text in headings}) == 1 < len(headings)
    bands = [each for each in keys if isinstance(each, Band)]
    if len(bands) < max(2, len(headings)):
        return False
    is_a_ladder = all(above.low == below.high + 1 for below, above in pairwise(bands))
    return is_a_ladder and (len(bands) > 2 or bands[0].low <= 1 or bands[0].low < bands[0].high)


def _how_to_head(row: CsvRow) -> str:
    names = ["key", *(f"column{n}" for n in range(2, len(row.cells) + 1))]
    return (
        "add a header above it, or name the columns in the table, in your own words: "
        f"`header: {as_yaml(names)}`"
    )
