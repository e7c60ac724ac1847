"""Finds the file behind a shipped name, a path, a variant's name, or `REVISION:path`."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Span
from rulewright.sources.files import DISK, Files, real
from rulewright.sources.shipped import shipped_folder

MAIN_FILE = "ruleset.yaml"
SUFFIXES = (".yaml", ".yml", ".json")


def shipped_names() -> list[str]:
    return sorted(found.parent.name for found in shipped_folder("rulesets").glob(f"*/{MAIN_FILE}"))


def variants_beside(main_files: Iterable[Path], files: Files = DISK) -> dict[str, Path]:
    """The files in each ruleset's `variants` folder, by name. A later ruleset's come first."""
    folders = [main.parent / "variants" for main in main_files]
    found = (folder / name for folder in folders for name in files.names_in(folder))
    return {each.stem: each for each in found if each.suffix in SUFFIXES}


class Folder(NamedTuple):
    """Where names are looked up."""

    files: Files = DISK
    path: Path = Path()

    def find_path(self, name: str) -> Path | None:
        candidates = (self.path / name / MAIN_FILE, self.path / name)
        return next(filter(self.files.is_file, candidates), None) if name else None

    def find_ruleset(self, name: str) -> Path | None:
        """A path wins over a shipped name, so that a newly shipped game takes no name away."""
        found = self.find_path(name)
        if not found and name in shipped_names():
            return shipped_folder("rulesets") / name / MAIN_FILE
        return found

    def split_stack(self, text: str) -> list[str]:
        """The parts of `base+one+two`. A `+` inside an existing path is part of that path."""
        pieces = text.split("+")
        parts = []
        while pieces:
            runs = range(min(len(pieces), 8), 1, -1)
            size = next((n for n in runs if self.find_path("+".join(pieces[:n]))), 1)
            parts.append("+".join(pieces[:size]))
            del pieces[:size]
        return parts

    def has_base_of(self, stack: str) -> bool:
        return bool(self.find_path(self.split_stack(stack)[0]))


def locate(target: str, files: Files) -> tuple[str, Folder]:
    """What to look up, and where: in the current folder, or in a git revision of it."""
    current = Folder(files)
    name, colon, path = target.partition(":")
    is_a_path = current.has_base_of(target) or os.path.splitdrive(target)[0]
    if not (name and colon and path) or is_a_path or name.startswith("-"):
        return target, current
    from rulewright.sources.git import Revision  # Importing subprocess slows every start.

    near = next(each for each in Path(path).absolute().parents if os.path.isdir(each))
    revision = Revision(name, near, Span.of_file(target))
    root, here = revision.repository, real(".")
    if os.path.isabs(path) or not here.is_relative_to(root):
        first, *variants = current.split_stack(path)
        path, here = "+".join([os.path.relpath(real(first), root), *variants]), root
    # From this folder, as a designer expects; failing that from the top, as git does.
    for each in (revision.top / here.relative_to(root), revision.top):
        if (folder := Folder(revision, each)).has_base_of(path):
            return path, folder
    message, hint = (
        f"the revision `{name}` has no `{path}`",
        "check the path, and that it is committed",
    )
    raise Mistake(Span.of_file(target), "missing-file", message, hint)
