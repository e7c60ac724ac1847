"""Cuts a validated document into named definitions."""

from collections.abc import Iterator

from rulewright.definitions.definition import (
    Definition,
    Key,
    Layer,
    Remarks,
    entries,
    items,
    part,
    text_part,
)
from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.spans import Span
from rulewright.documents.keyed_rows import KeyedRows
from rulewright.documents.nodes import Node, Scalar
from rulewright.language.printed_keys import top_of, with_top
from rulewright.language.tables import Band, read_key
from rulewright.sources.load_meter import spend_on_loading
from rulewright.syntax.parser import name_fault, parse_formula

Found = tuple[Key, Node, Span]

_DEFINITION_WORK = 130


def collect(document: Node | None, layer: Layer, report: Report) -> Iterator[Definition]:
    """The definitions of a ruleset, or of a variant's `add` or `change`."""
    for key, node, span in _found(document, report):
        spend_on_loading(_DEFINITION_WORK, None if key[2:] else span)
        # The keys of a row are the designer's own, so `about` there is no remark.
        has_remarks = key[0] != "tables" or len(key) == 2 or key[2] in ("columns", "holds")
        yield Definition(key, node, span, Remarks.read(node) if has_remarks else Remarks(), layer)


def keyed_rows_of(table: Definition) -> KeyedRows | None:
    """The rows that a table was first given, if they came from a file or a list of records."""
    while table.replaces:
        table = table.replaces
    return rows if isinstance(rows := part(table.node, "rows"), KeyedRows) else None


def _found(document: Node | None, report: Report) -> Iterator[Found]:
    yield from _formulas(("constants",), part(document, "constants"), report)
    yield from _named(("scales",), part(document, "scales"))
    for key, table, span in _named(("tables",), part(document, "tables")):
        yield key, table, span
        yield from _settings(key, table, "die", "holds", "weight", "key_label")
        yield from _named((*key, "columns"), part(table, "columns"))
        die = text_part(table, "die")
        top = top_of(die.text) if die else 0
        for row, cell in entries(part(table, "rows")):
            yield (*key, "rows", _row_name(row.text, top)), cell, row.span
        yield from _cells((*key, "cells"), part(table, "cells"))
    for key, rule, span in _named(("rules",), part(document, "rules")):
        yield key, rule, span
        yield from _named((*key, "inputs"), part(rule, "inputs"))
        yield from _formulas((*key, "formulas"), part(rule, "formulas"), report)
        yield from _modifiers((*key, "modifiers"), part(rule, "modifiers"), report)
        yield from _named((*key, "constraints"), part(rule, "constraints"))
        yield from _named((*key, "bars"), part(rule, "bars"))
        yield from _settings(key, rule, "repeat", "returns", "inputs_from", "show")
    for key, sheets, _ in _named(("sheets",), part(document, "sheets")):
        yield from _named(key, sheets)
    yield from _named(("notes",), part(document, "notes"))
    yield from _named(("chapters",), part(document, "chapters"))


def _named(section: Key, node: Node | None) -> Iterator[Found]:
    for name, value in entries(node):
        yield (*section, name.text), value, name.span


def _row_name(text: str, top: int) -> str:
    key = read_key(text)
    if top >= 100 and isinstance(key, Band) and key.high == 0 and text.endswith("00"):
        return str(with_top(key, top)[0])
    return str(key)


def _cells(holder: Key, node: Node | None) -> Iterator[Found]:
    """Each by the keys that lead to it."""
    for name, value in entries(node):
        key = (*holder, str(read_key(name.text)))
        yield from _cells(key, value) if entries(value) else [(key, value, name.span)]


def _settings(owner: Key, node: Node, *names: str) -> Iterator[Found]:
    return (found for found in _named(owner, node) if found[0][-1] in names)


def _formulas(section: Key, node: Node | None, report: Report) -> Iterator[Found]:
    for item in items(node):
        line = text_part(item, "formula") or item
        assert isinstance(line, Scalar)
        # The name is found without the parser, so that a formula with a slip still defines it.
        name = line.excerpt.slice(0, max(0, line.text.find("="))).stripped()
        if name_fault(name.text):
            try:
                target, _ = parse_formula(line.excerpt)
            except Mistake as mistake:
                report.add(mistake.diagnostic)
                continue
            name = line.excerpt.slice(target.start, target.end)
        yield (*section, name.text), item, name.span


def _modifiers(section: Key, node: Node | None, report: Report) -> Iterator[Found]:
    yield from _named(section, node)
    for item in items(node):
        if not isinstance(item, Scalar):
            yield from _named(section, item)
        elif (colon := item.text.find(":")) > 0:
            name = item.excerpt.slice(0, colon).stripped()
            effects = item.excerpt.slice(colon + 1, len(item.text)).stripped()
            yield (*section, name.text), Scalar(effects, plain=False), name.span
        else:
            message = "this modifier does not say what switches it on"
            report.error(item.span, "syntax", message, "write `Name: effect`")
