"""Reads inputs from a sheet file, or from YAML typed as an argument."""

from collections.abc import Callable
from pathlib import Path

from rulewright.documents.files import read_source
from rulewright.documents.nodes import Entries, Node
from rulewright.documents.reader import read_document
from rulewright.source.diagnostics import Mistake, Report
from rulewright.source.errors import InputError
from rulewright.source.spans import Source


def read_sheet(path: str) -> Entries:
    node = _read(lambda: read_source(Path(path), path))
    if not isinstance(node, Entries):
        raise InputError("a sheet is a mapping of inputs", "write `name: value` lines", node.span)
    return node


def read_argument(name: str, text: str) -> Node:
    return _read(lambda: Source(f"<{name}>", text))


def _read(source: Callable[[], Source]) -> Node:
    report = Report()
    try:
        node = read_document(source(), report)
    except Mistake as mistake:
        raise InputError(str(mistake.diagnostic)) from None
    if node is None or report.error_count:
        raise InputError("\n\n".join(map(str, report.diagnostics)))
    return node
