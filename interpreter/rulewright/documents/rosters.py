"""A grid with a sheet in each row: its header, its rows' names, and which rows are no sheet."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from rulewright.diagnostics import limits
from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.spans import Span
from rulewright.diagnostics.wording import loose, shortened
from rulewright.documents.csv import CsvCell, CsvFile, CsvRow
from rulewright.documents.nodes import Entries
from rulewright.language.printed_numbers import split_printed

NAME = "name"

_LAST_ROWS = 6
_TOTAL = re.compile(
    r"\W*(?:(?:grand|sub|party|group|team|overall)[- ]?)?"
    r"(?:totals?|sums?|averages?|avg|mean|median|σ|∑"
    r"|(?:gesamt)?summe|(?:ins)?gesamt|gesamtergebnis|durchschnitt|mittelwert|totaux|somme|moyenne"
    r"|totale?s?|totali|totaal|totalt|summ?a|somm?a|promedio|m[eé]dia|gemiddelde?|i alt|yhteensä"
    r"|razem|łącznie|średnia|celkem|součet|průměr|összesen|toplam"
    r"|итого?|всего|сумма|среднее|разом|всього|合計|平均|総計|合计|总计|합계)"
    r"(?: (?:général|general|geral|points|pts|cost|xp))?(?: ?\(.*\))?\W*",
    re.I,
)
_BESIDE_A_TOTAL = re.compile(r"\W*(?:count|(?:min|max)(?:imum)?)\W*", re.I)


def cell_at(row: CsvRow, place: int) -> CsvCell:
    """Past the row's end, an empty cell."""
    end = row.cells[-1].end
    return row.cells[place] if place < len(row.cells) else CsvCell("", end, end)


class RosterGrid:
    def __init__(self, grid: CsvFile, header: CsvRow) -> None:
        self.grid, self.header = grid, header
        headings = [loose(cell.text) for cell in header.cells]
        self.has_names = NAME in headings
        first = next((row for row in grid.opening if row.number > header.number), header)
        is_numbered = first.cells[0].text.rstrip(".").isdecimal() and len(headings) > 1
        self.label = headings.index(NAME) if self.has_names else int(is_numbered)
        """The column that names the rows: `name`, or else the first that does not number them."""

    @property
    def span(self) -> Span:
        return self.grid.span(next(cell for cell in self.header.cells if cell.text))

    def name_of(self, row: CsvRow) -> str:
        return " ".join(cell_at(row, self.label).text.split())

    def rows(self, report: Report) -> Iterator[CsvRow]:
        """Without the totals at the end, which `report` is told of, or a repeated header."""
        last = deque[CsvRow]()
        # Each row is filled out to the header's width, which costs the file nothing.
        most_cells = limits.YAML_VALUES + 5 * len(self.grid.source.text)
        for count, row in enumerate(self._below_the_header()):
            if count * len(self.header.cells) > most_cells:
                message = f"this header has {len(self.header.cells):,} columns, nearly all empty"
                raise Mistake(self.span, "limit", message, "remove those that are not used")
            if count == limits.ROSTER_ROWS:
                message = f"a roster can have at most {limits.ROSTER_ROWS:,} rows"
                raise Mistake(self.grid.span(row.cells[0]), "limit", message, "split it")
            last.append(row)
            if len(last) > _LAST_ROWS:
                yield last.popleft()
        if not last:
            message, hint = "there are no rows below this header", "add one for each sheet"
            raise Mistake(self.span, "not-a-table", message, hint)
        rows = list(last)
        kept = next((n for n in range(1, len(rows)) if self._are_totals(rows[n:])), len(rows))
        yield from rows[:kept]
        if left_out := rows[kept:]:
            cell = next(cell for cell in left_out[0].cells if cell.text)
            what = f"`{shortened(cell.text)}`" if _TOTAL.fullmatch(cell.text) else "this row"
            message = f"{what} sums up the rows above it, so it is left out"
            message += ", with all below it" * (len(left_out) > 1)
            hint = "if it is a sheet, move it up among the others"
            report.warn(self.grid.span(cell), "total-row", message, hint)

    def _below_the_header(self) -> Iterator[CsvRow]:
        headings = [cell.text for cell in self.header.cells]
        for row in self.grid.rows():
            is_like_it = row.cells[0].text == headings[0] and len(headings) > 1
            is_repeat = is_like_it and [cell.text for cell in row.cells] == headings
            if row.number > self.header.number and not is_repeat:
                yield row

    def _are_totals(self, rows: list[CsvRow]) -> bool:
        """A row of totals, and then only more of them, or footnotes."""

        def word(row: CsvRow) -> str:
            named = self.has_names and self.name_of(row)
            return named or next(cell.text for cell in row.cells if cell.text)

        first, *others = rows
        return bool(_TOTAL.fullmatch(word(first)) or self._holds_sums(first)) and all(
            _TOTAL.fullmatch(word(row)) or _BESIDE_A_TOTAL.fullmatch(word(row)) or not row.cells[1:]
            for row in others
        )

    def _holds_sums(self, row: CsvRow) -> bool:
        """Whether it has no name, below two or more that have, and only the sums of columns."""
        if self.name_of(row):
            return False
        left = {
            place: _number(self.grid, cell) for place, cell in enumerate(row.cells) if cell.text
        }
        if not any(left.values()):
            return False
        count = 0
        for above in self._below_the_header():
            if above.number == row.number or not self.name_of(above):
                break
            count += 1
            left = {
                place: rest - _number(self.grid, cell_at(above, place))
                for place, rest in left.items()
            }
        return count > 1 and above.number == row.number and not any(left.values())


def ends_in_a_total(grid: CsvFile, rows: list[CsvRow]) -> bool:
    """In a table `Total` may be a key like any other, so all its numbers must be sums too."""
    if len(rows) < 4 or not _TOTAL.fullmatch(rows[-1].cells[0].text):
        return False
    *above, last = rows
    totals = {place: n for place, cell in enumerate(last.cells) if (n := _number(grid, cell))}
    return bool(totals) and all(
        total == sum(_number(grid, cell_at(row, place)) for row in above)
        for place, total in totals.items()
    )


def _number(grid: CsvFile, cell: CsvCell) -> Fraction:
    with suppress(Mistake):
        if found := split_printed(grid.as_number(cell)):
            return Fraction(found[0])
    return Fraction(0)


@dataclass(frozen=True, slots=True, eq=False)
class RosterRow(Entries):
    """A named sheet with no entries yet: what its cells mean depends on the rule's inputs."""

    roster: RosterGrid
    row: CsvRow
