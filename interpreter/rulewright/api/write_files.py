"""Writing files: whole or not at all, and never over a designer's own work."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from rulewright.definitions.paths import SUFFIXES
from rulewright.diagnostics.errors import InputError
from rulewright.documents.csv import CSV_SUFFIXES

PAGE_MARK = b'<meta name="generator" content="rulewright">'
"""Near the top of every page that we make, so that we know which files we may replace."""

_HEAD = 512


def is_named_like_a_source(path: str | Path) -> bool:
    return Path(path).suffix.lower() in SUFFIXES + CSV_SUFFIXES


def write_whole(path: str | Path, text: str, overwrite: bool) -> None:
    """Write `text` as UTF-8. Even `overwrite` replaces only a page that rulewright made."""
    target = Path(path)
    try:
        if os.path.lexists(target):
            _check_replaceable(target, overwrite)
            target = target.resolve()  # a link to a page stays a link
        _publish(target, text.encode("utf-8", "replace"), overwrite)
    except FileExistsError:
        raise InputError(f"{path} already exists; choose another name") from None
    except FileNotFoundError:
        raise InputError(f"cannot write {path}: there is no folder {target.parent}") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise InputError(f"cannot write {path}: {reason.lower()}") from None


def require_room_for(path: str) -> None:
    """Says before long work, and not after it, that a new file cannot have this name."""
    if os.path.lexists(path):
        raise InputError(f"{path} already exists; choose another name")
    if not os.path.isdir(folder := os.path.dirname(path) or "."):
        raise InputError(f"cannot write {path}: there is no folder {folder}")


def _check_replaceable(target: Path, overwrite: bool) -> None:
    if target.is_dir():
        raise InputError(f"{target} is a folder; give the name of a file")
    if not overwrite:
        raise FileExistsError
    if not _is_our_page(target.resolve()):
        raise InputError(
            f"{target} exists and is not a page that rulewright made, so it is left alone; "
            "choose another name"
        )


def _is_our_page(target: Path) -> bool:
    if is_named_like_a_source(target) or not target.is_file():
        return False
    with target.open("rb") as file:
        head = file.read(_HEAD)
    return head.lower().startswith(b"<!doctype html>") and PAGE_MARK in head


def _publish(target: Path, content: bytes, overwrite: bool) -> None:
    """Fill a file beside the target and then give it the name, which is a single step."""
    draft = target.parent / f".rulewright-{os.urandom(6).hex()}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if overwrite and target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)
        else:
            _claim(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _claim(draft: Path, target: Path) -> None:
    """Unlike a rename, a link fails if something took the name in the meantime."""
    try:
        os.link(draft, target)
    except FileExistsError:
        raise
    except OSError:  # memory sticks and some shared folders have no links
        if os.path.lexists(target):
            raise FileExistsError from None
        draft.replace(target)
