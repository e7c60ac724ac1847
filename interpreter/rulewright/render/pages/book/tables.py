"""A table as its author would print it."""

from collections.abc import Iterator
from math import inf

from rulewright.checker.columns import is_empty, parts_of
from rulewright.checker.dependency_order import in_order
from rulewright.definitions.collect import keyed_rows_of
from rulewright.definitions.definition import Definition, Remarks, entries, part, scalars
from rulewright.definitions.remarks import label_of, spoken
from rulewright.documents.nodes import Entries, Items, Node, Scalar, printed
from rulewright.language.tables import Band, read_key
from rulewright.render.pages.book.entries import title_of
from rulewright.render.pages.book.formulas import Wording
from rulewright.render.pages.book.inputs import plain
from rulewright.render.pages.book.names import HOUSE_RULE, Names
from rulewright.render.pages.book.parts import Article, Block, Entry, Phrase, Text, prose, text_of
from rulewright.syntax import forms

Line = tuple[list[str], Node]
"""The keys that lead to a row, and the row."""


def table_article(names: Names, header: Definition) -> Article:
    blocks = list(prose(header.remarks.about))
    for setting, words in (("die", "Roll {}."), ("weight", "Draw a row, as often as its {} says.")):
        if each := names.definitions.get((*header.key, setting)):
            blocks.append(Block("prose", [Entry(text_of(words.format(printed(each.node))))]))
    for column in parts_of(names.game, header.name, "columns"):
        if units := entries(part(column.node, "units")):
            worths = ", ".join(f"1 {unit.text} as {printed(worth)}" for unit, worth in units)
            blocks += prose(f"In {names.label(column.key)}, count {worths}.")
    title = title_of(names, header)
    return Article("table", title, blocks, names.anchor(header.key), list(_rows(names, header)))


def _rows(names: Names, header: Definition) -> Iterator[list[Text]]:
    def setting(*path: str) -> Definition | None:
        return names.definitions.get((*header.key, *path))

    rows, keyed = parts_of(names.game, header.name, "rows"), keyed_rows_of(header)
    levels = keyed.inner_keys if keyed else int(_has_own_ranges(rows))
    lines = [(row, *line) for row in rows for line in _lines([row.name], row.node, levels)]
    declared = {name: setting("columns", name) for name in _columns([node for *_, node in lines])}
    declared = declared or {"": setting("holds")}
    columns = {n: each for n, each in declared.items() if not (each and each.remarks.hidden)}
    over_keys, alone = ([keyed.key_column], keyed.only_column) if keyed else ([], "")
    if said := setting("key_label") or setting("die"):
        over_keys = [each.text for each in scalars(said.node)]
    headings = [_heading(name or alone, each, header.remarks) for name, each in columns.items()]
    yield [text_of(each) for each in (over_keys + [""] * (levels + 1))[: levels + 1] + headings]
    for row, keys, node in lines:
        mark = [Phrase(f" {HOUSE_RULE}", style="aside")] * bool(names.marks(row))
        cells = (_cell(names, part(node, n) if n else node, each) for n, each in columns.items())
        yield [text_of(_key(keys[0]), mark), *(text_of(_key(key)) for key in keys[1:]), *cells]


def _columns(rows: list[Node]) -> list[str]:
    """In the order of the rows, any of which may lack some. Empty if they are not all records."""
    if not all(isinstance(each, Entries) for each in rows):
        return []
    before: dict[str, list[str]] = {}
    for own in dict.fromkeys(tuple(key.text for key, _ in entries(row)) for row in rows):
        for place, name in enumerate(own):
            before.setdefault(name, []).extend(own[place - 1 : place])
    return in_order(before, before.__getitem__)[0]


def _has_own_ranges(rows: list[Definition]) -> bool:
    """Rows that are each cut into other ranges would make a grid that is mostly gaps."""
    keys = {tuple(key.text for key, _ in entries(row.node)) for row in rows}
    return len(keys) > 1 and all(
        own and all(isinstance(read_key(k), Band) for k in own) for own in keys
    )


def _lines(keys: list[str], node: Node, levels: int) -> Iterator[Line]:
    if not levels or not isinstance(node, Entries):
        yield keys + [""] * levels, node
    for key, inner in entries(node) if levels else ():
        yield from _lines([*keys, key.text], inner, levels - 1)


def _heading(name: str, declared: Definition | None, table: Remarks) -> str:
    label = spoken(_key(name), label_of(declared))
    unit = "" if name else table.unit
    return f"{label} ({unit})" if label and unit else label or unit


def _key(written: str) -> str:
    if not isinstance(band := read_key(written), Band):
        return written
    low, high = (str(end).replace("-", "−") for end in band)
    if band.low == -inf or band.high == inf:
        return f"{high} or less" if band.low == -inf else f"{low} or more"
    return low if low == high else f"{low} to {high}" if band.low < 0 else f"{low}–{high}"


def _cell(names: Names, node: Node | None, declared: Definition | None) -> Text:
    default = part(declared.node if declared else None, "default")
    if (not node or is_empty(node)) and default and printed(default) not in ("0", ""):
        node = default
    if isinstance(node, Scalar) and node.excerpt in names.templates:
        quoted = forms.Literal(node.text, start=-1, end=len(node.text) + 1)
        return Wording(names, "", node.excerpt).filled(quoted)
    return text_of(_plain(node) if node else "–")


def _plain(node: Node) -> str:
    if isinstance(node, Entries):
        return ", ".join(f"{spoken(_key(key.text))}: {_plain(each)}" for key, each in entries(node))
    if isinstance(node, Items):
        return ", ".join(map(_plain, node.items)) or "–"
    return plain(printed(node))
