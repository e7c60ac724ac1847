"""Finds a file that a ruleset names, inside its folder."""

import posixpath
from collections.abc import Hashable
from pathlib import Path
from typing import Protocol

from rulewright.definitions import paths
from rulewright.definitions.definition import (
    Layer,
)
from rulewright.definitions.paths import Folder
from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.spans import Span
from rulewright.diagnostics.wording import suggest
from rulewright.documents.csv import is_csv
from rulewright.documents.nodes import Node, Scalar
from rulewright.sources.files import Files, real


class Reader(Protocol):
    """What reads a ruleset's files, and keeps track of them."""

    files: Files
    report: Report
    wanted: list[Path]
    rows: dict[Hashable, Node | None]

    def count(self, path: Path, place: Span) -> None: ...

    def lose(self, mistake: Mistake | None = None) -> None: ...


def neighbours(name: str, folder: Folder) -> list[str]:
    """Files beside a missing one, spelt as the designer would have to spell them."""
    parent = posixpath.dirname(name.replace("\\", "/"))
    found = folder.files.names_in(folder.files.find(folder.path, parent))
    is_alike = is_csv if is_csv(name) else lambda each: each.lower().endswith(paths.SUFFIXES)
    return [posixpath.join(parent, each) for each in found if is_alike(each)]


def included_path(name: Scalar, folder: Folder, layer: Layer, seen: set[Path]) -> Path:
    path = folder.files.find(folder.path, name.text)
    target = real(path)
    if not target.is_relative_to(real(layer.file.parent)):
        message = f"`{name.text}` is outside the ruleset's folder"
        hint = "move the file into the folder, or use `extends` to build on another ruleset"
        raise Mistake(name.span, "outside-folder", message, hint)
    if not folder.files.is_file(path):
        hint = suggest(name.text, neighbours(name.text, folder), "give its path from this file")
        if not name.text.isprintable():
            hint = (
                "write `/` between folders: in double quotes, `\\t` is a tab and `\\n` a new line"
            )
        raise Mistake(name.span, "missing-file", f"there is no file `{name.text}`", hint)
    if target in seen:
        message = f"`{name.text}` is already part of this ruleset"
        raise Mistake(name.span, "cycle", message, "include each file once")
    seen.add(target)
    return path
