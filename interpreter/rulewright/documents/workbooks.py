"""Reads one sheet of a workbook as rows of located cells."""

import json
import subprocess
import sys
from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import product

from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Span, Worksheet, cell_name
from rulewright.diagnostics.work import spend_to_remember
from rulewright.documents import workbook_cells
from rulewright.documents.csv import CsvCell, CsvRow, CutGrid
from rulewright.documents.parts import choose_part
from rulewright.documents.workbook_archives import Merge, TooLarge, unpack
from rulewright.documents.workbook_cells import BROKEN, ENCRYPTED, Sheet, read_sheets
from rulewright.sources.decode import composed
from rulewright.sources.load_meter import spend_on_loading

_Cells = dict[int, dict[int, tuple[str, bool]]]
"""By row and column: the text, and whether it is a number."""

_PROCESS_WORK = 700_000
_BINARY = b"\xd0\xcf\x11\xe0"
_ON_ONE_LINE = str.maketrans("\r\n\t", "   ")


def read_worksheet(data: bytes, name: str, part: str, place: Span, most_bytes: int) -> CutGrid:
    try:
        sheets = {each.name: each for each in _sheets(data, most_bytes)}
    except TooLarge as error:
        raise _too_large(name, str(error), place, most_bytes) from None
    except PermissionError:
        hint = "save a copy with no password"
        raise Mistake(place, "not-a-workbook", f"`{name}` is encrypted", hint) from None
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # zipfile, zlib and expat each have their own, and Rust may panic.
        message = f"`{name}` is damaged, or is not a workbook"
        hint = "open it in a spreadsheet program, and save it again as .xlsx, .ods or .csv"
        raise Mistake(place, "not-a-workbook", message, hint) from None
    filled = [each for each in sheets.values() if each.cells]
    offered = sheets.values() if part else [s for s in filled if not s.is_hidden] or filled
    offered = sorted(offered, key=lambda each: -len(each.cells))  # A hint names the first.
    if not filled:
        raise Mistake(place, "not-a-table", f"`{name}` is empty", "fill in a sheet, and save it")
    sheet = sheets[choose_part(part, {each.name: () for each in offered}, name, "sheet", place)]
    if not sheet.cells:
        message = f"the sheet `{sheet.name}` of `{name}` is empty"
        raise Mistake(place, "not-a-table", message, f"name another, as in `#{filled[0].name}`")
    try:
        return _grid(sheet, f"{name}#{sheet.name}", most_bytes)
    except TooLarge as error:
        raise _too_large(name, str(error), place, most_bytes) from None


def _too_large(name: str, cell: str, place: Span, most_bytes: int) -> Mistake:
    message = f"`{name}` is larger than the limit of {most_bytes:,} bytes, once it is unpacked"
    hint = "copy the table to a workbook of its own, or save it as CSV"
    reach = f"its cells reach {cell}; delete any that stand far off, or " if cell else ""
    return Mistake(place, "file-too-large", message, reach + hint)


@lru_cache(maxsize=1)
def _sheets(data: bytes, most_bytes: int) -> list[Sheet]:
    """The last workbook is kept, since several tables may come from it."""
    if data.startswith(_BINARY):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise PermissionError
        return _read_apart(data, most_bytes)
    data, merges = unpack(data, most_bytes)
    spend_to_remember(3 * len(data))
    if b"xl/workbook.bin" in data:
        return _read_apart(data, most_bytes)
    if b"encryption-data" in data:
        raise PermissionError
    return [each._replace(merges=merges.get(each.name, each.merges)) for each in read_sheets(data)]


def _read_apart(data: bytes, most_bytes: int) -> list[Sheet]:
    spend_to_remember(_PROCESS_WORK)
    command = [sys.executable, "-P", workbook_cells.__file__, str(most_bytes)]
    done = subprocess.run(command, input=data, capture_output=True)
    if done.returncode:
        # Rust aborts when it runs out of memory.
        raise {ENCRYPTED: PermissionError, BROKEN: ValueError}.get(done.returncode, TooLarge)
    return [Sheet(*each) for each in json.loads(done.stdout)]


def _grid(sheet: Sheet, name: str, most_bytes: int) -> CutGrid:
    cells: _Cells = {}
    for row, column, text, is_number in sheet.cells:
        cells.setdefault(row, {})[column] = composed(text), is_number
    grid = _laid_out(cells, name, most_bytes)
    if not (header := grid.header()):
        return grid
    merges = [(a, b) for a, b in sheet.merges if a[1] in cells.get(a[0], ())]
    top = _fill_merges(cells, merges, header.number - 1, most_bytes)
    # What stands beyond an empty column, such as a legend, is no part of the table.
    gap = max(cells[top]) + 1
    has_more = any(max(row) > gap for row in cells.values())
    if has_more and all(gap not in row for row in cells.values()):
        kept = {n: {c: row[c] for c in row if c < gap} for n, row in cells.items()}
        cells = {n: row for n, row in kept.items() if row}
    return _laid_out(cells, name, most_bytes, top + 1) if merges or has_more else grid


def _fill_merges(cells: _Cells, merges: list[Merge], header: int, room: int) -> int:
    """A merged cell counts in each row that it covers, and in each column that has a heading.

    Gives the header's row, which is the next if headings span several columns only to group them.
    """
    below = sorted(cells.get(header + 1, ()))
    top = header + any(
        row == bottom == header and len(_between(below, first, last)) > 1
        for (row, first), (bottom, last) in merges
    )
    for (row, column), (bottom, _) in merges:
        if row < top <= bottom:
            cells[top][column] = cells[row][column]
    rows, headed = sorted(cells), sorted(cells[top])
    for (row, column), (bottom, last) in merges:
        is_a_title = bottom == row and len(cells[row]) == 1
        if row > top and not is_a_title:
            covered, columns = _between(rows, row, bottom), _between(headed, column, last)
            room -= (1 + len(covered)) * (1 + len(columns))
            if room < 0:
                raise TooLarge
            for at_row, at_column in product(covered, columns):
                cells[at_row][at_column] = cells[row][column]
    return top


def _between(ordered: list[int], first: int, last: int) -> list[int]:
    return ordered[bisect_left(ordered, first) : bisect_right(ordered, last)]


def _laid_out(cells: _Cells, name: str, most_bytes: int, header: int = 0) -> CutGrid:
    """The first column that holds something below a title is the first of each row."""
    wide = [row for row in cells.values() if len(row) > 1] or cells.values()
    left = min(min(row) for row in wide)
    pieces, starts, columns, rows = [], [], [], []
    size = above = 0
    for number, row in sorted(cells.items()):
        spend_on_loading(25 * (max(row) + 1 - min(left, *row)))
        found, gap = [], "\n" * (number - above)
        for column in range(min(left, *row), max(row) + 1):
            text, is_number = row.get(column, ("", False))
            start, size = size + len(gap), size + len(gap) + len(text)
            found.append(CsvCell(text, start, size, is_number=is_number))
            pieces += [gap, text.translate(_ON_ONE_LINE)]
            starts.append(start)
            columns.append(column + 1)
            gap = " | "
            if size > most_bytes:
                raise TooLarge(cell_name(number + 1, column + 1))
        rows.append(CsvRow(number + 1, found))
        above = number
    source = Worksheet(name, "".join(pieces), starts, columns)
    return CutGrid(source, rows, next((row for row in rows if row.number == header), None))
