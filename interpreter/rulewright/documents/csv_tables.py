"""Reads the rows of a grid as records: the nodes that a YAML list of them would give."""

import re
from collections.abc import Iterator

from rulewright.diagnostics import limits
from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.spans import Excerpt, Span
from rulewright.diagnostics.wording import shortened
from rulewright.documents.csv import CsvCell, CsvFile, CsvRow, CutGrid
from rulewright.documents.grid_headers import find_header, warn_if_data
from rulewright.documents.keyed_rows import Layout, Records
from rulewright.documents.nodes import Cell, Entries, Items, Node, Scalar
from rulewright.documents.rosters import ends_in_a_total
from rulewright.language.tables import Fault
from rulewright.sources.load_meter import spend_on_loading

_CELL_WORK = 90
_ITEM = re.compile(r"[^,\s](?:[^,]*[^,\s])?")
_MARKED = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}(?:[.,][0-9]{3})++(?:[.,][0-9]+)?(?![0-9])")
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])")
_BETWEEN_DECIMALS = re.compile(r",\s+|(?<!\s)\s*+;\s*")


def read_records(grid: CsvFile, layout: Layout, place: Span, report: Report) -> Records:
    """Raises `Mistake` at `place` if the file is no table at all."""
    if layout.key == () and not isinstance(grid, CutGrid) and _is_one_column(grid):
        grid = CsvFile(grid.source, "\t")
    header = find_header(grid, layout, place)
    names = [" ".join(cell.text.split()) for cell in header.cells]
    headings = [
        Scalar(Excerpt(name, place if layout.header else grid.span(cell)), plain=True)
        for name, cell in zip(names, header.cells, strict=True)
    ]
    rows = list(_rows_below(grid, header, place))
    if not layout.header:
        warn_if_data(grid, header, rows, report)
    if ends_in_a_total(grid, rows):
        message = "this row sums up the others, but is read as one of them"
        hint = "remove it from the file; if it is a row like the others, move it up among them"
        report.warn(grid.span(rows[-1].cells[0]), "ambiguous", message, hint)
    if (width := _width_of_a_part(names)) < len(names):
        parts = [(n, row) for row in rows for n in range(0, len(row.cells[: len(names)]), width)]
        parts.sort(key=lambda each: each[0])
        rows = [row._replace(cells=row.cells[n : n + width]) for n, row in parts]
        headings = headings[:width]
    reader = _RowReader(grid, header, headings, layout, report)
    records = (reader.record(row) for row in _without_repeats(names[:width], rows))
    return Records(reader.columns, [each for each in records if each.values])


def _is_one_column(grid: CsvFile) -> bool:
    return 2 * sum(len(row.cells) == 1 for row in grid.opening) > len(grid.opening)


def _rows_below(grid: CsvFile, header: CsvRow, place: Span) -> Iterator[CsvRow]:
    size = 0
    for row in grid.rows():
        spend_on_loading(_CELL_WORK * (1 + len(row.cells)))
        if row.number > header.number:
            if (size := size + len(row.cells)) > limits.YAML_VALUES:
                message = f"`{grid.source.name}` holds more than {limits.YAML_VALUES:,} values"
                raise Mistake(place, "too-many-values", message, "split it into smaller tables")
            yield row


def _width_of_a_part(names: list[str]) -> int:
    """A book saves room by printing the parts of a table side by side: `d6,Find,d6,Find`."""
    parts = names.count(names[0])
    width = names.index(names[0], 1) if parts > 1 else 1
    is_repeated = names == (names[:width] * parts)[: len(names)] and any(names[1:width])
    is_whole = not any(names[len(names) - width * (parts - 1) : width])
    return width if is_repeated and is_whole else len(names)


def _without_repeats(names: list[str], rows: list[CsvRow]) -> list[CsvRow]:
    """A long table repeats its header, perhaps with the name of a section in the corner."""
    first = int(len(names) > 2)
    repeats = {
        n for n, row in enumerate(rows) if [c.text for c in row.cells[first:]] == names[first:]
    }
    # Among words alone, one such row may be data; so may any below headings that are numbers.
    has_numbers = any(cell.text[:1].isdigit() for row in rows for cell in row.cells)
    if any(name[:1].isalpha() for name in names[1:]) and (has_numbers or len(repeats) > 1):
        return [row for n, row in enumerate(rows) if n not in repeats]
    return rows


class _RowReader:
    def __init__(
        self, grid: CsvFile, header: CsvRow, headings: list[Scalar], layout: Layout, report: Report
    ) -> None:
        self.grid, self.header, self.report = grid, header, report
        corner, *others = headings
        if any(each.text == corner.text for each in others):
            corner = Scalar(Excerpt("", corner.span), plain=True)
        self.columns = {corner.text: corner}
        self._places = {0: corner}
        self._keys = (corner.text,) if layout.key is None else layout.key
        self._faults: dict[str, Fault] = {}
        self._has_warned = False
        for place, heading in enumerate(others, 1):
            if not heading.text:
                continue
            if (first := self.columns.setdefault(heading.text, heading)) is not heading:
                message = f"the column `{shortened(heading.text)}` is here twice"
                also = (("the first is here", first.span),)
                fault = Fault(heading.span, "duplicate-key", message, "rename one of them", also)
                self._faults[heading.text] = fault
            self._places[place] = heading
        # Cells beyond the header are notes, if its line goes on with empty headings.
        after = grid.source.text[header.cells[-1].end :].partition("\n")[0]
        self._width = len(header.cells) + after.count(grid.delimiter)

    def record(self, row: CsvRow) -> Entries:
        grid, values, slip = self.grid, {}, self._slip(row)
        for place, cell in enumerate(row.cells):
            if cell.text and (heading := self._places.get(place)):
                name = heading.text
                values[name] = self._value(cell, name, self._faults.get(name, slip))
        ends = (row.cells[0].start, row.cells[-1].end) if row.cells else (0, 0)
        keys = {name: self.columns[name] for name in values}
        return Entries(values, keys, Span(grid.source, *ends))

    def _slip(self, row: CsvRow) -> Fault | None:
        """With a cell too many, it is not known which of the row's cells are in their columns."""
        grid = self.grid
        if isinstance(grid, CutGrid):
            return None
        if unclosed := next((cell for cell in row.cells if cell.is_unclosed), None):
            hint = 'end the cell with `"`, and write a quote inside it as `""`'
            return Fault(grid.span(unclosed), "syntax", "this quote is never closed", hint)
        if extra := next((cell for cell in row.cells[self._width :] if cell.text), None):
            message = f"`{shortened(extra.text)}` has no heading, and its row may have slipped"
            hint = f"name its column, or put quotes around a cell that holds `{grid.delimiter}`"
            return Fault(grid.span(extra), "extra-cell", message, hint)
        return None

    def _value(self, cell: CsvCell, heading: str, fault: Fault | None) -> Node:
        if heading in self._keys:
            return Scalar(Excerpt(" ".join(cell.text.split()), self.grid.span(cell)), plain=True)
        if fault or not (cell.text.startswith("[") and cell.text.endswith("]")):
            return self._single(cell, fault)
        self._warn_of_decimal_commas(cell)
        found = _ITEM.finditer(cell.text, 1, len(cell.text) - 1)
        items = (CsvCell(m[0], cell.start + m.start(), cell.start + m.end()) for m in found)
        return Items(tuple(self._single(i, None) for i in items), self.grid.span(cell))

    def _warn_of_decimal_commas(self, cell: CsvCell) -> None:
        pieces = _BETWEEN_DECIMALS.split(cell.text[1:-1])
        is_doubtful = max(len(_DECIMAL_COMMA.findall(piece)) for piece in pieces) == 1
        if is_doubtful and (pieces[1:] or self.grid.delimiter == ";") and not self._has_warned:
            self._has_warned = True
            apart, joined = (_DECIMAL_COMMA.sub(mark, ", ".join(pieces)) for mark in (", ", "."))
            message = f"`{shortened(cell.text)}` is cut at each comma, but may hold decimal commas"
            hint = f"write `[{shortened(apart)}]` or `[{shortened(joined)}]`"
            self.report.warn(self.grid.span(cell), "ambiguous", message, hint)

    def _single(self, cell: CsvCell, fault: Fault | None) -> Cell:
        """The file's own quotes mean nothing. Those typed into a cell make a choice, as in YAML."""
        grid, span = self.grid, self.grid.span(cell)
        is_quoted = len(cell.text) > 1 and cell.text[0] in '"“' and cell.text[-1] in '"”'
        text = printed = figures = cell.text[1:-1] if is_quoted else " ".join(cell.text.split())
        try:
            text = text if is_quoted else " ".join(grid.as_number(cell).split())
        except Mistake as mistake:
            found = mistake.diagnostic
            fault = fault or Fault(span, found.code, found.message, found.hint)
        try:
            settled = _MARKED.sub(lambda m: grid.as_number(cell._replace(text=m[0])), printed)
            figures = settled if text == printed else text
        except Mistake:
            # Text with tabs is copied from a page, where a comma before three digits groups them.
            figures = figures if grid.delimiter == "\t" and "," in text else ""
        excerpt = Excerpt(text, span)
        return Cell(excerpt, not is_quoted, printed, figures, fault)
