"""Finds a table's records in a JSON or YAML tree."""

from collections.abc import Iterator

from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.spans import Excerpt, Span
from rulewright.documents.csv import without_exponent
from rulewright.documents.keyed_rows import Layout, Records, keyed_rows
from rulewright.documents.nodes import Cell, Entries, Items, Node, Scalar
from rulewright.documents.parts import choose_part

DATA_SUFFIXES = (".json", ".yaml", ".yml")


def rows_in(tree: Node, part: str, layout: Layout, place: Span, report: Report) -> Entries:
    """From a list of records or of single values, or from records that have names already."""
    found = _as_cells(_chosen(tree, part, place))
    if isinstance(found, Entries):
        if layout.key is None:
            return found
        found = Items(tuple(found.values.values()), found.span)
    assert isinstance(found, Items)
    records = [each for each in found.items if isinstance(each, Entries) and each.values]
    if not records:
        keys = [Scalar(Excerpt(str(n), each.span), True) for n, each in enumerate(found.items, 1)]
        values = {key.text: each for key, each in zip(keys, found.items, strict=True)}
        return Entries(values, {key.text: key for key in keys}, place)
    if odd := next((each for each in found.items if not isinstance(each, Entries)), None):
        message = "this is not a record, as others in its list are"
        raise Mistake(odd.span, "bad-table", message, "write it as `{name: value, ...}`")
    columns = {name: key for each in records for name, key in each.keys.items()}
    if 1 < len(columns) == len(records) == sum(len(each.values) for each in records):
        hint = "write each row on a line of its own, as `2..5: 1`, with no `-`"
        raise Mistake(found.span, "wrong-shape", "these rows are a list", hint)
    return keyed_rows(Records(columns, records), layout, place, report)


def _chosen(tree: Node, part: str, place: Span) -> Items | Entries:
    file = tree.span.source.name
    if isinstance(tree, Items) and part:
        message = f"`{file}` is a single list, with no part `{part}`"
        raise Mistake(place, "unknown-part", message, f"leave out `#{part}`")
    if isinstance(tree, Items):
        return tree
    found = {".".join(path): node for path, node in _collections(tree, ())}
    if not part:
        if isinstance(tree, Entries) and _are_named_records(tree):
            return tree
        found = _likeliest(found)
    if not found:
        hint = "it needs a list of records, such as `[{name: Rope, cost: 2}, ...]`"
        raise Mistake(place, "not-a-table", f"`{file}` does not look like a table", hint)
    return found[choose_part(part, {n: n.split(".")[-1:] for n in found}, file, "list", place)]


def _collections(
    node: Node, path: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Items | Entries]]:
    for name, inner in node.values.items() if isinstance(node, Entries) else ():
        if not isinstance(inner, Scalar):
            yield (*path, name), inner
            yield from _collections(inner, (*path, name))


def _are_named_records(node: Node) -> bool:
    """Unlike the sections of a file, records have a field in common."""
    values = list(node.values.values()) if isinstance(node, Entries) else []
    fields = [set(each.values) if isinstance(each, Entries) else set() for each in values]
    return len(fields) > 1 and bool(set.intersection(*fields))


def _likeliest(found: dict[str, Items | Entries]) -> dict[str, Items | Entries]:
    """The outermost collections of records; failing those, the lists of anything."""
    lists = {name: node for name, node in found.items() if isinstance(node, Items) and node.items}
    tables = {
        name: node
        for name, node in found.items()
        if _are_named_records(node) or (name in lists and isinstance(lists[name].items[0], Entries))
    }
    depth = min((name.count(".") for name in tables), default=0)
    return {name: node for name, node in tables.items() if name.count(".") == depth} or {**lists}


def _as_cells(node: Node) -> Node:
    """A null is an empty cell, which leaves its column out of that row. `1e-05` is a number."""
    if isinstance(node, Items):
        return Items(tuple(_as_cells(i) for i in node.items if not _is_null(i)), node.span)
    if isinstance(node, Entries):
        values = {name: _as_cells(v) for name, v in node.values.items() if not _is_null(v)}
        return Entries(values, {name: node.keys[name] for name in values}, node.span)
    if node.plain and (figures := without_exponent(node.text)):
        return Cell(Excerpt(figures, node.span), True, node.text, figures)
    return node


def _is_null(node: Node) -> bool:
    return isinstance(node, Scalar) and (node.is_null or not node.text)
