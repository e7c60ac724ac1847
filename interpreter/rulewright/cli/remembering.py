"""Keeps each shipped ruleset, once checked, in the user's own cache folder.

Reading and checking a whole game takes most of a short command's time. An entry is named by the
size and time of every file of the interpreter and of its data, so it can never be out of date.
Only the command uses this, and never for a designer's files.
"""

import hashlib
import os
import pickle
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import rulewright
from rulewright.api.ruleset import Ruleset
from rulewright.definitions.finding import find_path, shipped_names
from rulewright.source.shipped import shipped_folder

_MOST_ENTRIES = 30
_SEAL_BYTES = 32


def open_ruleset(name: str) -> Ruleset:
    entry = _entry(name)
    if entry:
        # A missing, cut or foreign entry can raise anything, and only means a slower start.
        with suppress(Exception):
            stored = entry.read_bytes()
            data = stored[_SEAL_BYTES:]
            if stored.startswith(_seal(data)) and isinstance(found := pickle.loads(data), Ruleset):
                return found
    ruleset = rulewright.load(name)
    if entry:
        with suppress(OSError):
            _store(entry, pickle.dumps(ruleset, pickle.HIGHEST_PROTOCOL))
    return ruleset


def _seal(data: bytes) -> bytes:
    """A damaged entry may still unpickle, with a wrong number in it."""
    return hashlib.sha256(data).digest()


def _entry(name: str) -> Path | None:
    parts = name.split("+")
    is_shipped = parts[0] in shipped_names() and not any(
        find_path(p, Path()) for p in {name, *parts}
    )
    if not is_shipped or os.environ.get("RULEWRIGHT_NO_CACHE") or not (folder := _private_folder()):
        return None
    roots = [
        Path(rulewright.__file__).parent,
        shipped_folder("grammars"),
        shipped_folder("rulesets"),
    ]
    stamps = [name, sys.version]
    for parent, _, files in (found for root in roots for found in sorted(os.walk(root))):
        for file in sorted(files) if not parent.endswith("__pycache__") else ():
            with suppress(OSError):  # An editor's lock or swap file may be gone by now.
                status = os.stat(os.path.join(parent, file))
                stamps.append(f"{parent} {file} {status.st_size} {status.st_mtime_ns}")
    return folder / hashlib.sha256(os.fsencode("\n".join(stamps))).hexdigest()


def _private_folder() -> Path | None:
    """Unpickling runs code, so a folder that anyone else could write to is not used."""
    with suppress(OSError, RuntimeError):
        base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or ""
        folder = (Path(base) if os.path.isabs(base) else Path.home() / ".cache") / "rulewright"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.lstat()
        if os.name == "nt" or (status.st_uid == os.getuid() and not status.st_mode & 0o077):
            return folder
    return None


def _store(entry: Path, data: bytes) -> None:
    with tempfile.NamedTemporaryFile(dir=entry.parent, delete=False) as partial:
        partial.write(_seal(data) + data)
    os.replace(partial.name, entry)
    newest_first = sorted(entry.parent.iterdir(), key=lambda each: -each.stat().st_mtime)
    for old in newest_first[_MOST_ENTRIES:]:
        old.unlink()
