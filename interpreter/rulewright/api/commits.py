"""Which rulesets of a git repository a commit may break."""

import os
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rulewright.definitions.definition import part
from rulewright.definitions.layers import FORMAT_LINE, LayerReader
from rulewright.definitions.owners import seen_from_here
from rulewright.definitions.paths import MAIN_FILE, SUFFIXES
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.spans import Span
from rulewright.documents.yaml_tree import read_document
from rulewright.sources.files import DISK, Files, real
from rulewright.sources.git import Revision
from rulewright.sources.releases import is_shipped


class _Needs(NamedTuple):
    """What a main file reads, by real paths."""

    files: set[Path]
    parts: set[Path]
    lacks_a_file: bool


def reached_by(names: Iterable[str]) -> list[str]:
    """The rulesets and variants that read one of these files, or that have just lost a file.

    A hook is never told of a deleted file, so that shows only by being missed.
    """
    changed, top = set(map(real, names)), real(".")
    tracked, before = [top / name for name in _tracked_names()], _Before(top)
    needs = {
        each: _needs_of(each, DISK)
        for each in tracked
        if each.suffix.lower() in SUFFIXES and DISK.is_file(each)
        if _is_main(each, DISK) or (each in changed and before.was_main(each))
    }
    parts = {each for found in needs.values() for each in found.parts}
    known, reached = set(map(real, tracked)), []
    # A renamed part looks like a ruleset of its own, so the one that misses it comes first.
    for main, found in sorted(needs.items(), key=lambda each: not each[1].lacks_a_file):
        unknown = (each for each in sorted(found.files - known) if each.is_relative_to(top))
        left_out = [each for each in unknown if DISK.is_file(each) and not is_shipped(each)]
        has_lost = (found.lacks_a_file or left_out) and before.was_whole(main)
        if real(main) not in parts and (has_lost or found.files & changed):
            reached.append(name := seen_from_here(main))
            if left_out:
                needed = seen_from_here(left_out[0])
                message = f"`{name}` needs `{needed}`, which is not in the commit"
                raise InputError(message, "add it with `git add`")
    return reached


class _Before:
    """The repository before the commit, or before the range of commits that pre-commit is given."""

    def __init__(self, folder: Path) -> None:
        name = os.getenv("PRE_COMMIT_FROM_REF", "HEAD")
        self._files: Revision | None = None
        with suppress(Mistake):  # There is nothing before the first commit.
            self._files = Revision(name, folder, Span.of_file(name))

    def was_main(self, path: Path) -> bool:
        return bool(self._files and _is_main(self._then(path, self._files), self._files))

    def was_whole(self, main: Path) -> bool:
        files = self._files
        return not (files and _needs_of(self._then(main, files), files).lacks_a_file)

    @staticmethod
    def _then(path: Path, files: Revision) -> Path:
        return files.top / path.relative_to(files.repository)


def _tracked_names() -> list[str]:
    command = ["git", "ls-files", "-z", "--recurse-submodules"]
    try:
        listing = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        hint = "run it inside a git repository, or leave it out"
        raise InputError("`--commit` cannot get the list of files from git", hint) from None
    return os.fsdecode(listing).split("\0")[:-1]


def _is_main(path: Path, files: Files) -> bool:
    """Text that is not YAML is taken at its word: it may be a ruleset that has just broken."""
    with suppress(Mistake, RecursionError):
        if FORMAT_LINE.search((source := files.read(path)).text):
            document = read_document(source, Report())
            return document is None or part(document, "format") is not None
    return path.name == MAIN_FILE


def _needs_of(main: Path, files: Files) -> _Needs:
    reader, layers = LayerReader(files, Report()), []
    with suppress(RecursionError):
        layers = reader.stack(main.name, main.parent)
    return _Needs(
        set(map(real, reader.wanted)),
        {real(each) for layer in layers for each in layer.parts},
        any(each.code == "missing-file" for each in reader.report.diagnostics),
    )
