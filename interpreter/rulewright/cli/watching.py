"""`check --watch`: the checks and the examples, again after each save.

It looks at the files a few times a second. A ruleset has few, and unlike change notices this works
on shared drives and with editors that save by renaming.
"""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import click

from rulewright.api import loading
from rulewright.api.examples import run_examples
from rulewright.api.ruleset import Ruleset
from rulewright.definitions.finding import SUFFIXES
from rulewright.definitions.owners import files_of
from rulewright.documents.grids import GRID_SUFFIXES
from rulewright.render import reports
from rulewright.render.lines import BLANK, Line, Screen, text
from rulewright.source.errors import RulewrightError

_PAUSE = 0.2


def watch(targets: Sequence[str]) -> NoReturn:
    """Ends only with Ctrl-C."""
    if click.get_current_context().params.get("wants_json"):
        raise click.UsageError("--watch prints for a person; leave out --json")
    screen = Screen()
    while True:
        files = [file for target in targets for file in files_of(target) or [Path(target)]]
        # Taken first, so that a save during the checks is not missed.
        seen = _stamps(files)
        click.clear()
        screen.show(line for target in targets for line in _report(target))
        screen.show([text(f"{time.strftime('%X')} waiting for a save; Ctrl-C stops", "dim"), BLANK])
        sys.stdout.flush()
        while (now := _stamps(files)) == seen:
            time.sleep(_PAUSE)
        while now != seen:  # An editor may write in several steps.
            time.sleep(_PAUSE / 2)
            seen, now = now, _stamps(files)


def _stamps(files: Sequence[Path]) -> dict[Path, object]:
    """Their folders' names count too, since a missing part may appear."""
    stamps: dict[Path, object] = {}
    for file in files:
        with suppress(OSError, ValueError):
            status = file.stat()
            stamps[file] = status.st_mtime_ns, status.st_size, status.st_ino
    for folder in {file.parent for file in files}:
        with suppress(OSError, ValueError):
            names = (name for name in os.listdir(folder) if not name.startswith((".", "~")))
            stamps[folder] = {n for n in names if n.lower().endswith(SUFFIXES + GRID_SUFFIXES)}
    return stamps


def _report(target: str) -> Iterator[Line]:
    program, diagnostics = loading._read(target)
    yield from reports.diagnostic_lines(diagnostics)
    yield reports.check_summary(target, diagnostics)
    if program:
        try:
            yield from reports.verdict_lines(target, run_examples(Ruleset(program, target)))
        except RulewrightError as error:
            yield from reports.error_lines(error)
