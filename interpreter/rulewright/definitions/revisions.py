"""Reads `REVISION:path` out of git, with all that the ruleset may include or extend."""

import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from rulewright.definitions.finding import SUFFIXES, find_path, split_stack
from rulewright.source import limits
from rulewright.source.diagnostics import Mistake
from rulewright.source.spans import Source, Span

_PLAIN_FILES = (b"100644", b"100755")


class Checkout(NamedTuple):
    """What to load, from which folder, and what to call each file in a message."""

    target: str
    folder: Path
    name_of: Callable[[Path], str]


@contextmanager
def checked_out(target: str) -> Iterator[Checkout]:
    revision, colon, path = target.partition(":")
    is_a_path = find_path(split_stack(target, Path())[0], Path()) or os.path.splitdrive(target)[0]
    if not (revision and colon and path) or is_a_path or revision.startswith("-"):
        yield Checkout(target, Path(), os.path.normpath)
        return
    place = Span(Source(target, ""), 0, 0)
    near = next(each for each in Path(path).absolute().parents if os.path.isdir(each))
    root = Path(os.fsdecode(_git(place, near, "rev-parse", "--show-toplevel")).strip()).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve() / "tree"
        _copy_files(place, root, revision, copy)
        here = Path.cwd().resolve()
        if os.path.isabs(path) or not here.is_relative_to(root):
            first, *variants = split_stack(path, Path())
            path, here = "+".join([os.path.relpath(os.path.realpath(first), root), *variants]), root
        # From this folder, as a designer expects; failing that from the top, as git does.
        folders = [copy / here.relative_to(root), copy]
        folders[0].mkdir(parents=True, exist_ok=True)
        folder = next((f for f in folders if find_path(split_stack(path, f)[0], f)), None)
        if not folder:
            message = f"the revision `{revision}` has no `{path}`"
            raise Mistake(
                place, "missing-file", message, "check the path, and that it is committed"
            )

        def name_of(file: Path) -> str:
            real = Path(os.path.normpath(file))
            inside = real.is_relative_to(copy)
            return f"{revision}:{real.relative_to(copy).as_posix()}" if inside else str(real)

        yield Checkout(path, folder, name_of)


def _git(place: Span, folder: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, input=stdin, capture_output=True)
    except (OSError, ValueError):
        message = "there is no such file, and git could not be run to look for it as a revision"
        raise Mistake(place, "missing-file", message, "check the path, or install git") from None
    if done.returncode:
        said = (
            done.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
        )
        hint = "write a path, or `REVISION:path` inside a git repository, as in `HEAD~1:rules.yaml`"
        raise Mistake(place, "missing-file", f"there is no such file, and git says: {said}", hint)
    return done.stdout


def _copy_files(place: Span, root: Path, revision: str, copy: Path) -> None:
    wanted = []
    for entry in _git(place, root, "ls-tree", "-r", "-l", "-z", revision).split(b"\0")[:-1]:
        facts, _, name = entry.partition(b"\t")
        mode, _, blob, length = facts.split()
        path = PurePosixPath(os.fsdecode(name))
        is_data = mode in _PLAIN_FILES and path.suffix.lower() in (*SUFFIXES, ".csv", ".tsv")
        if is_data and int(length) <= limits.FILE_BYTES and ".." not in path.parts:
            wanted.append((blob, int(length), copy / path))
    blobs = b"".join(blob + b"\n" for blob, _, _ in wanted)
    contents, position = _git(place, root, "cat-file", "--batch", stdin=blobs), 0
    for _, size, file in wanted:
        position = contents.index(b"\n", position) + 1
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(contents[position : position + size])
        position += size + 1
