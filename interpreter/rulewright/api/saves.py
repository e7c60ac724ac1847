"""Waits until a designer saves a file of a ruleset."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import watchfiles

from rulewright.api.analysis import analyse
from rulewright.api.write_files import is_named_like_a_source
from rulewright.definitions.paths import MAIN_FILE
from rulewright.diagnostics.errors import InputError
from rulewright.sources.files import real


@contextmanager
def next_save(targets: Sequence[str]) -> Iterator[None]:
    """Runs its body and then waits. A save during the body counts, so that none is missed."""
    files = {
        real(file) for each in targets for file in analyse(each).files or [Path(each, MAIN_FILE)]
    }
    # Whole folders, since a missing part may appear, and an editor may save by renaming.
    folders = {next(filter(os.path.isdir, file.parents)) for file in files}

    def matters(_: object, name: str) -> bool:
        path = Path(name)
        is_alike = is_named_like_a_source(path) and path.name[0] not in ".~"
        return is_alike or any(file.is_relative_to(path) for file in files)

    saves = watchfiles.watch(
        *folders, watch_filter=matters, recursive=False, rust_timeout=100, yield_on_timeout=True
    )
    with closing(saves):
        try:
            next(saves)  # Nothing is watched until the first answer is asked for.
        except OSError as error:
            hint = "set `WATCHFILES_FORCE_POLLING=1`, and try again"
            raise InputError(f"cannot watch for saves: {error}", hint) from None
        yield
        next(filter(None, saves))
