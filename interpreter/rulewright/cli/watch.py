"""`check --watch`: the checks and the examples, again after each save."""

import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NoReturn

import click

from rulewright import RulewrightError
from rulewright.api.analysis import Analysis, analyse
from rulewright.api.example_tests import run_examples
from rulewright.api.saves import WatchedFiles
from rulewright.render import reports
from rulewright.render.lines import BLANK, Line, Screen, text
from rulewright.render.views.examples import verdict_lines


def watch(targets: Sequence[str]) -> NoReturn:
    """Ends only with Ctrl-C."""
    options = click.get_current_context().params
    if options.get("json") or options.get("output"):
        raise click.UsageError("--watch prints for a person; leave out --json and -o")
    screen, home = Screen(), Path.cwd()
    while True:
        files = WatchedFiles(home)
        click.clear()
        screen.show(line for target in targets for line in _report(analyse(target, files)))
        waiting = f"{time.strftime('%X')} waiting for a save; Ctrl-C stops"
        screen.show([text(waiting, "dim"), BLANK])
        sys.stdout.flush()
        files.wait_for_a_save()


def _report(analysis: Analysis) -> Iterator[Line]:
    yield from reports.diagnostic_lines(analysis.diagnostics)
    yield reports.check_summary(analysis.diagnostics.ruleset, analysis.diagnostics)
    if analysis.program:
        try:
            yield from verdict_lines(run_examples(analysis.program))
        except RulewrightError as error:
            yield from reports.error_lines(error)
