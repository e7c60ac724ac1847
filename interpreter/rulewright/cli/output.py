"""What every command shares: the forms of output, exit statuses, and errors without a traceback."""

import json
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

import click

from rulewright import RulewrightError
from rulewright.api.write_files import is_named_like_a_source, write_whole
from rulewright.render.lines import Screen, text
from rulewright.render.pages.engine import document
from rulewright.render.reports import error_json, error_lines
from rulewright.render.views.view import View, json_of

ANSWER_IS_NO, CANNOT, INTERRUPTED = 1, 2, 130


class Answer(NamedTuple):
    view: View
    status: int = 0


def _page_name(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    if name and name.startswith("--"):
        raise click.BadParameter(
            f"`{name}` is a flag; put the name of a file first, as in page.html"
        )
    if name and is_named_like_a_source(name):
        raise click.BadParameter(f"`{name}` is named like a source file; end it in .html")
    return name


_FLAGS = {
    "json": "Print JSON, for a program.",
    "csv": "Print CSV, for a spreadsheet.",
    "markdown": "Print Markdown, for a forum or a pull request.",
}
_HTML = "Write a page to FILE, for a browser or a printer."


def answering(*forms: str) -> Callable[[Callable[..., Answer]], Callable[..., None]]:
    """Gives a command a flag for each form, and prints its answer in the one that is chosen."""

    def decorate(command: Callable[..., Answer]) -> Callable[..., None]:
        @wraps(command)
        def run(html: str | None = None, **arguments: Any) -> None:
            chosen = [form for form in _FLAGS if arguments.pop(form, False)]
            if chosen[1:]:
                raise click.UsageError("choose one form of output")
            try:
                view, status = command(**arguments)
                # A command without `--json` has no lines to print either.
                _print(
                    view,
                    chosen[0] if chosen else "" if html or "json" in forms else "markdown",
                    html,
                )
            except RulewrightError as error:
                if chosen == ["json"]:
                    click.echo(json.dumps(error_json(error), indent=2))
                Screen(sys.stderr).show(error_lines(error))
                sys.exit(CANNOT)
            except KeyboardInterrupt:
                click.echo("stopped", err=True)
                sys.exit(INTERRUPTED)
            sys.stdout.flush()  # Here click still sees a closed pipe, and leaves quietly.
            sys.exit(status)

        for form in forms:
            if form in _FLAGS:
                click.option(f"--{form}", is_flag=True, help=_FLAGS[form])(run)
            else:
                click.option("--html", metavar="FILE", callback=_page_name, help=_HTML)(run)
        return run

    return decorate


def _print(view: View, form: str, html: str | None) -> None:
    """A page takes the place of the lines. JSON, CSV and Markdown are printed beside it."""
    if html is not None:
        assert view.page
        write_whole(html, document(view.page()), overwrite=True)
    if form == "json":
        click.echo(json.dumps(json_of(view), indent=2))
    elif form:
        sys.stdout.buffer.write(getattr(view, form)().encode())
    else:
        screen = Screen()
        screen.show([text(f"wrote {html}")] if html else list(view.lines(screen.width)))
