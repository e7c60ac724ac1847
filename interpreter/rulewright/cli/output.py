"""What every command shares: `--json`, the exit statuses, and errors without a traceback."""

import json
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, NamedTuple

import click

from rulewright.diagnostics.errors import RulewrightError
from rulewright.render.lines import Line, Screen
from rulewright.render.pages.engine import Page
from rulewright.render.reports import error_json, error_lines
from rulewright.render.values import as_json

ANSWER_IS_NO, CANNOT, INTERRUPTED = 1, 2, 130


class Answer(NamedTuple):
    """Both forms are made only when asked for. `lines` takes the width of the screen."""

    lines: Callable[[int], Iterable[Line]]
    data: Callable[[], Any]
    status: int = 0
    verbatim: str | None = None
    """Printed as it is, in place of the lines."""
    page: Callable[[], Page] | None = None


def answering(command: Callable[..., Answer]) -> Callable[..., None]:
    @click.option("--json", "wants_json", is_flag=True, help="Print JSON, for a program.")
    @wraps(command)
    def run(wants_json: bool, **arguments: Any) -> None:
        try:
            answer = command(**arguments)
            if wants_json and answer.verbatim is not None:
                raise click.UsageError("choose one form of output")
            if wants_json:
                _print_json(answer.data())
            elif answer.verbatim is not None:
                sys.stdout.buffer.write(answer.verbatim.encode())
            else:
                screen = Screen()
                screen.show(list(answer.lines(screen.width)))
        except RulewrightError as error:
            if wants_json:
                _print_json(error_json(error))
            Screen(sys.stderr).show(error_lines(error))
            sys.exit(CANNOT)
        except KeyboardInterrupt:
            click.echo("stopped", err=True)
            sys.exit(INTERRUPTED)
        sys.stdout.flush()  # Here click still sees a closed pipe, and leaves quietly.
        sys.exit(answer.status)

    return run


def _print_json(data: Any) -> None:
    click.echo(json.dumps(as_json(data), indent=2))
