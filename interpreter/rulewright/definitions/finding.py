"""Finds the file behind a shipped name, a path, or a variant's name."""

import os
from collections.abc import Iterable
from pathlib import Path

from rulewright.source.shipped import shipped_folder

MAIN_FILE = "ruleset.yaml"
SUFFIXES = (".yaml", ".yml", ".json")


def shipped_names() -> list[str]:
    return sorted(found.parent.name for found in shipped_folder("rulesets").glob(f"*/{MAIN_FILE}"))


def variants_beside(main_files: Iterable[Path]) -> dict[str, Path]:
    """The files in each ruleset's `variants` folder, by name. A later ruleset's come first."""
    return {
        found.stem: found
        for main in main_files
        for found in sorted((main.parent / "variants").glob("*"))
        if found.suffix in SUFFIXES
    }


def find_path(name: str, folder: Path) -> Path | None:
    # os.path, because it answers "no" for a name that is too long or holds a NUL.
    for candidate in (folder / name / MAIN_FILE, folder / name):
        if name and os.path.isfile(candidate):
            return candidate
    return None


def find_ruleset(name: str, folder: Path) -> Path | None:
    """A path wins over a shipped name, so that a newly shipped game takes no name away."""
    found = find_path(name, folder)
    if not found and name in shipped_names():
        return shipped_folder("rulesets") / name / MAIN_FILE
    return found


def split_stack(text: str, folder: Path) -> list[str]:
    """The parts of `base+one+two`. A `+` inside an existing path is part of that path."""
    pieces = text.split("+")
    parts = []
    while pieces:
        runs = range(min(len(pieces), 8), 1, -1)
        size = next((n for n in runs if find_path("+".join(pieces[:n]), folder)), 1)
        parts.append("+".join(pieces[:size]))
        del pieces[:size]
    return parts
