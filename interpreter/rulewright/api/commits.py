"""Which rulesets of a git repository a commit may break."""

import os
import re
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rulewright.definitions.definition import part
from rulewright.definitions.layers import LayerReader
from rulewright.definitions.paths import MAIN_FILE, SUFFIXES
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.spans import Span
from rulewright.documents.yaml_tree import read_document
from rulewright.sources.files import DISK, Files, real
from rulewright.sources.git import Revision
from rulewright.sources.releases import is_shipped

_FORMAT = re.compile(r"""(^|[{,])[ \t]*["']?format["']?\s*:\s*["']?[0-9]""", re.M)


class _Needs(NamedTuple):
    """What a main file reads, by real paths."""

    files: set[Path]
    parts: set[Path]
    lacks_a_file: bool


def reached_by(names: Iterable[str]) -> list[str]:
    """The rulesets and variants that read one of these files, or that lack a file.

    A hook is never told of a deleted file, so that shows only by being missed.
    """
    changed, top = set(map(real, names)), real(".")
    tracked = [top / name for name in _tracked_names()]
    documents = [each for each in tracked if each.suffix.lower() in SUFFIXES and DISK.is_file(each)]
    mains = {each for each in documents if each.name == MAIN_FILE or _has_format(each, DISK)}
    mains |= _once_had_format(changed.intersection(documents) - mains, top)
    needs = {main: _needs_of(main) for main in sorted(mains)}
    parts = {each for found in needs.values() for each in found.parts}
    known, reached = set(map(real, tracked)), []
    # A renamed part looks like a ruleset of its own, so the one that misses it comes first.
    for main, found in sorted(needs.items(), key=lambda each: not each[1].lacks_a_file):
        if real(main) in parts:
            continue
        for file in sorted(found.files - known):
            if file.is_relative_to(top) and DISK.is_file(file) and not is_shipped(file):
                name = os.path.relpath(file)
                message = f"`{os.path.relpath(main)}` needs `{name}`, which is not in the commit"
                raise InputError(message, "add it with `git add`")
        if found.lacks_a_file or found.files & changed:
            reached.append(os.path.relpath(main))
    return reached


def _tracked_names() -> list[str]:
    command = ["git", "ls-files", "-z", "--recurse-submodules"]
    try:
        listing = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        hint = "run it inside a git repository, or leave it out"
        raise InputError("`--commit` cannot get the list of files from git", hint) from None
    return os.fsdecode(listing).split("\0")[:-1]


def _has_format(path: Path, files: Files) -> bool:
    """Text that is not YAML is taken at its word: it may be a ruleset that has just broken."""
    with suppress(Mistake, RecursionError):
        if _FORMAT.search((source := files.read(path)).text):
            document = read_document(source, Report())
            return document is None or part(document, "format") is not None
    return False


def _once_had_format(paths: set[Path], top: Path) -> set[Path]:
    try:
        head = Revision("HEAD", top, Span.of_file("HEAD"))
    except Mistake:  # This is the first commit.
        return set()
    return {p for p in paths if _has_format(head.top / p.relative_to(head.repository), head)}


def _needs_of(main: Path) -> _Needs:
    reader, layers = LayerReader(DISK, Report()), []
    with suppress(RecursionError):
        layers = reader.stack(main.name, main.parent)
    return _Needs(
        set(map(real, reader.wanted)),
        {real(each) for layer in layers for each in layer.parts},
        any(each.code == "missing-file" for each in reader.report.diagnostics),
    )
