"""Puts keyed rows in place of a table's file, or of its list of records."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from rulewright.definitions.definition import (
    Layer,
    entries,
    part,
    scalars,
    with_part,
)
from rulewright.definitions.included_files import Reader, included_path
from rulewright.definitions.paths import Folder
from rulewright.definitions.trees import kept_tree
from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.spans import Span
from rulewright.documents.csv_tables import read_records
from rulewright.documents.grids import GRID_SUFFIXES, is_grid, read_grids, split_part
from rulewright.documents.keyed_rows import Layout, keyed_rows
from rulewright.documents.nodes import Items, Node, Scalar
from rulewright.documents.record_lists import DATA_SUFFIXES, rows_in
from rulewright.documents.yaml_tree import read_document
from rulewright.sources.files import real


def with_table_files(
    reader: Reader, section: Node | None, layer: Layer, folder: Path
) -> Node | None:
    for key, table in entries(part(section, "tables")):
        written = part(table, "rows")
        try:
            if not isinstance(written, Scalar | Items):
                _refuse_a_layout(table)
                continue
            layout = _layout([table, *_earlier(layer, key.text)], table)
            if isinstance(written, Scalar):
                rows = _from_file(reader, written, layout, layer, Folder(reader.files, folder))
            else:
                rows = rows_in(written, "", layout, key.span, reader.report)
            if rows:
                section = with_part(section, ("tables", key.text, "rows"), rows)
            else:
                reader.lose()
        except Mistake as mistake:
            reader.lose(mistake)
    return section


def _earlier(layer: Layer, name: str) -> Iterator[Node]:
    """What the layers below say of the table, the latest first."""
    for below in reversed(layer.lineage[:-1]):
        both = (*below.additions, *below.changes)
        yield from (each.node for each in both if each.key == ("tables", name))
        if any(path.text.strip() == f"tables.{name}" for path in below.removals):
            return


def _layout(tables: list[Node], own: Node) -> Layout:
    """A variant's file has the keys of the table that it changes."""
    key = next(filter(None, (part(table, "key") for table in tables)), None)
    columns = [(name.text, node) for t in tables for name, node in entries(part(t, "columns"))]
    declared = [*columns, *(("", part(table, "holds")) for table in tables)]
    return Layout(
        tuple(each.text for each in scalars(key)) if key else None,
        key.span if key else None,
        tuple(each.text for each in scalars(part(own, "header"))),
        frozenset(name for name, node in declared if part(node, "default")),
    )


def _refuse_a_layout(table: Node) -> None:
    for name, _ in entries(table):
        if name.text in ("key", "header"):
            message = f"`{name.text}` is for `rows` that name a file, or are a list of records"
            raise Mistake(
                name.span, "misplaced", message, "put it beside such `rows`, or remove it"
            )


def _from_file(
    reader: Reader, name: Scalar, layout: Layout, layer: Layer, folder: Folder
) -> Node | None:
    (file, wanted), place = split_part(name.text), name.span
    reader.wanted.append(folder.path / file)
    path = _table_path(replace(name, excerpt=name.excerpt._replace(text=file)), folder, layer)
    layer.parts.append(path)
    reader.count(path, place)
    how = real(path), wanted, layout._replace(key_place=None)
    if how not in reader.rows:
        reader.rows[how] = _rows_of(reader, path, wanted, layout, place)
    return reader.rows[how]


def _rows_of(reader: Reader, path: Path, wanted: str, layout: Layout, place: Span) -> Node | None:
    grid = (
        read_grids(reader.files, path, wanted, place, reader.report)[0]
        if is_grid(path.name)
        else None
    )
    source = grid.source if grid else reader.files.read(path, wanted_at=place, report=reader.report)

    def read(report: Report) -> Node | None:
        if grid:
            return keyed_rows(read_records(grid, layout, place, report), layout, place, report)
        tree = read_document(source, report)
        return tree and rows_in(tree, wanted, layout, place, report)

    return kept_tree(source, (place, layout), read, reader.report)


def _table_path(name: Scalar, folder: Folder, layer: Layer) -> Path:
    suffixes = (*GRID_SUFFIXES, *DATA_SUFFIXES)
    is_named_so = name.text.lower().endswith(suffixes)
    path = included_path(name, folder, layer, set()) if is_named_so else None
    # What a link leads to must be a table as well.
    if not path or not real(path).name.lower().endswith(suffixes):
        message = f"`{name.text}` is not a file that holds tables"
        hint = (
            "write each row on a line of its own, as `2..5: 1`, "
            "or name a .csv, .tsv, .md, .xlsx, .ods, .json or .yaml file"
        )
        raise Mistake(name.span, "not-a-table", message, hint)
    return path
