"""What every command shares: the forms of output, exit statuses, and errors without a traceback."""

import json
import os
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

import click

from rulewright import RulewrightError
from rulewright.api.write_files import is_named_like_a_source, require_room_for, write_whole
from rulewright.render.lines import PIPE_WIDTH, Screen, text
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
_OUTPUT = "Write the answer to a new file. Its suffix may stand for the flag of a form."
_SUFFIXES = {".json": "json", ".csv": "csv", ".md": "markdown"}


def answering(*forms: str) -> Callable[[Callable[..., Answer]], Callable[..., None]]:
    """Gives a command a flag for each form, and prints its answer in the one that is chosen."""

    def decorate(command: Callable[..., Answer]) -> Callable[..., None]:
        @wraps(command)
        def run(output: str | None, html: str | None = None, **arguments: Any) -> None:
            chosen = [form for form in _FLAGS if arguments.pop(form, False)]
            if chosen[1:]:
                raise click.UsageError("choose one form of output")
            try:
                if output is not None:
                    require_room_for(output)
                    implied = _SUFFIXES.get(os.path.splitext(output)[1].lower(), "")
                    chosen = chosen or [implied] * (implied in forms)
                view, status = command(**arguments)
                # A command without `--json` has no lines to print either.
                usual = "" if (html and output is None) or "json" in forms else "markdown"
                _print(view, chosen[0] if chosen else usual, html, output)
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

        click.option("-o", "output", metavar="FILE", help=_OUTPUT)(run)
        for form in forms:
            if form in _FLAGS:
                click.option(f"--{form}", is_flag=True, help=_FLAGS[form])(run)
            else:
                click.option("--html", metavar="FILE", callback=_page_name, help=_HTML)(run)
        return run

    return decorate


def _print(view: View, form: str, html: str | None, output: str | None) -> None:
    """A page takes the place of the lines. JSON, CSV and Markdown are printed beside it."""
    if html is not None:
        assert view.page
        write_whole(html, document(view.page()), overwrite=True)
    if output is not None:
        write_whole(output, _as_text(view, form), overwrite=False)
        Screen().show([text(f"wrote {each}") for each in (html, output) if each])
    elif form == "json":
        click.echo(_as_text(view, form), nl=False)
    elif form:
        sys.stdout.buffer.write(_as_text(view, form).encode())
    else:
        screen = Screen()
        screen.show([text(f"wrote {html}")] if html else list(view.lines(screen.width)))


def _as_text(view: View, form: str) -> str:
    if form == "json":
        return json.dumps(json_of(view), indent=2) + "\n"
    lines = () if form else view.lines(PIPE_WIDTH)
    return getattr(view, form)() if form else "".join(f"{line}\n" for line in lines)
