"""Reads a file as a valid tree. Recent trees are kept, so an unchanged file is not read twice."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from rulewright.definitions.definition import part
from rulewright.diagnostics import limits
from rulewright.diagnostics.messages import Diagnostic, Report
from rulewright.diagnostics.spans import Source
from rulewright.diagnostics.watch import checkpoint
from rulewright.diagnostics.work import spend, work_left
from rulewright.documents.nodes import Node
from rulewright.documents.schema import Kind, salvage, validate
from rulewright.documents.yaml_tree import read_document


class _Kept(NamedTuple):
    tree: Node | None
    diagnostics: list[Diagnostic]
    characters: int
    work: int


_RECENT = LRUCache[Hashable, _Kept](limits.FILE_BYTES, lambda kept: kept.characters)
_LOCK = Lock()
_LEAST_CHARACTERS = 2000
"""What even the smallest file counts as, so that their number is bounded too."""


def document_tree(source: Source, kind: Kind | None, report: Report, salvages: bool) -> Node | None:
    """`kind` is None for a main file, which says by `extends` whether it is a variant."""

    def read(own: Report) -> Node | None:
        tree = read_document(source, own)
        main: Kind = "ruleset" if part(tree, "extends") is None else "variant"
        return tree and (
            salvage(tree, kind or main) if salvages else validate(tree, kind or main, own)
        )

    return kept_tree(source, (kind, salvages), read, report)


def kept_tree(
    source: Source, how: Hashable, read: Callable[[Report], Node | None], report: Report
) -> Node | None:
    """`how` holds all that `read` depends on, besides the source."""
    key = source.name, source.text, how
    with _LOCK:
        kept = _RECENT.get(key)
    if kept:
        spend(kept.work)  # So that a load ends the same way each time.
        report.extend(kept.diagnostics)
        return kept.tree
    checkpoint()
    own, before = Report(gives_up=True), work_left()
    try:
        tree = read(own)
    finally:
        report.extend(own.diagnostics)
    size = min(max(len(source.text), _LEAST_CHARACTERS), int(_RECENT.maxsize))
    with _LOCK:
        _RECENT[key] = _Kept(tree, own.diagnostics, size, before - work_left())
    return tree
