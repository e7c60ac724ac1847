"""Puts the rows of a roster, as named sheets, in place of the roster's name."""

from pathlib import Path

from rulewright.definitions.definition import Layer, entries, part, with_part
from rulewright.definitions.included_files import Reader, included_path
from rulewright.definitions.paths import Folder
from rulewright.diagnostics import limits
from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.spans import Excerpt, Span
from rulewright.diagnostics.wording import loose, shortened
from rulewright.documents.csv import CsvFile
from rulewright.documents.grids import is_grid, read_grids, split_part
from rulewright.documents.nodes import Entries, Node, Scalar
from rulewright.documents.rosters import NAME, RosterGrid, RosterRow, cell_at
from rulewright.sources.files import real
from rulewright.sources.load_meter import spend_on_loading

_CELL_WORK = 70


def with_rosters(reader: Reader, section: Node | None, layer: Layer, folder: Path) -> Node | None:
    for rule, name in entries(part(section, "sheets")):
        if isinstance(name, Scalar):
            try:
                roster = _roster(_grids(reader, name, layer, folder), name.span)
                sheets = _sheets(roster, name.span, reader.report)
                section = with_part(section, ("sheets", rule.text), sheets)
            except Mistake as mistake:
                reader.lose(mistake)
    return section


def _grids(reader: Reader, name: Scalar, layer: Layer, folder: Path) -> list[CsvFile]:
    file, within = split_part(name.text)
    reader.wanted.append(folder / file)
    # What a link leads to must be a roster as well.
    if not (is_grid(file) and is_grid(real(reader.files.find(folder, file)).name)):
        hint = "name a CSV, Markdown or workbook file, or indent `Name: {input: value}` below"
        raise Mistake(name.span, "not-a-table", f"`{shortened(name.text)}` is not a roster", hint)
    written = Scalar(Excerpt(file, name.span), name.plain)
    path = included_path(written, Folder(reader.files, folder), layer, set())
    layer.parts.append(path)
    reader.count(path, name.span)
    return read_grids(reader.files, path, within, name.span, reader.report)


def _roster(grids: list[CsvFile], place: Span) -> RosterGrid:
    grid = grids[0]
    named = (row for row in grid.opening if any(loose(c.text) == NAME for c in row.cells))
    if header := next(named, None) or (grid.regularity()[0] > 1 and grid.header()):
        return RosterGrid(grid, header)
    hint = "it needs a header, with `name` and the rule's inputs, and below it a row for each sheet"
    raise Mistake(place, "not-a-table", f"`{grid.source.name}` does not look like a roster", hint)


def _sheets(roster: RosterGrid, place: Span, report: Report) -> Entries:
    sheets, size = Entries({}, {}, place), 0
    for row in roster.rows(report):
        name, span = roster.name_of(row), roster.grid.span(cell_at(row, roster.label))
        size += len(row.cells) + 1
        spend_on_loading(_CELL_WORK * (len(row.cells) + 1))
        if size > limits.YAML_VALUES:
            message = f"`{span.source.name}` holds more than {limits.YAML_VALUES:,} values"
            raise Mistake(place, "too-many-values", message, "give it to `eval --sheet` instead")
        if not name:
            report.error(span, "bad-table", "this row has no name", "name it, or empty the row")
        elif first := sheets.keys.get(name):
            message, related = (
                f"`{shortened(name)}` is here twice",
                ("the first is here", first.span),
            )
            report.error(span, "duplicate-key", message, "rename one of them", (related,))
        else:
            sheets.keys[name] = Scalar(Excerpt(name, span), plain=False)
            sheets.values[name] = RosterRow({}, {}, span, roster, row)
    return sheets
