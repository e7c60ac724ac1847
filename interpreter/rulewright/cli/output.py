"""What every command shares: the forms of output, exit statuses, and errors without a traceback."""

import json
import sys
from collections.abc import Callable, Collection
from functools import wraps
from typing import Any, NamedTuple, TypeVar

import click

from rulewright import RulewrightError
from rulewright.api.write_files import (
    is_named_like_a_source,
    require_a_folder_for,
    require_another_file,
    write_answer,
)
from rulewright.cli.progress import progress_bar
from rulewright.render.forms import as_file, as_text, form_named_by, suffixes_of
from rulewright.render.lines import Screen, text
from rulewright.render.reports import error_json, error_lines
from rulewright.render.views.view import View, lines_of

ANSWER_IS_NO, CANNOT, INTERRUPTED = 1, 2, 130

Made = TypeVar("Made")


class Answer(NamedTuple):
    view: View
    status: int = 0


def _file_name(_: click.Context, option: click.Parameter, name: str | None) -> str | None:
    if name and name.startswith("--"):
        raise click.BadParameter(f"`{name}` is a flag; put the name of a file first")
    if name and option.name == "html" and is_named_like_a_source(name):
        raise click.BadParameter(f"`{name}` is named like a source file; end it in .html")
    return None if name == "-" and option.name == "output" else name


_FLAGS = {
    "json": "Print JSON, for a program.",
    "csv": "Print CSV, for a program. For a spreadsheet, use -o FILE.xlsx.",
    "markdown": "Print Markdown, for a forum or a pull request.",
}
_HTML = "Write a page to FILE, for a browser or a printer."
_FORCE = "Let the answer replace a file that holds something else."
_CHOSEN = "rulewright.forms"


def wants(*forms: str) -> bool:
    """Whether the running command is to answer in one of these, by a flag or by a file's name."""
    return not click.get_current_context().meta[_CHOSEN].isdisjoint(forms)


def answering(
    *forms: str, usual: str = "text"
) -> Callable[[Callable[..., Answer]], Callable[..., None]]:
    """Gives a command a flag for each form, and its answer in the one that is chosen."""
    offered = {usual, *forms, *["xlsx"] * ("csv" in forms)}

    def decorate(command: Callable[..., Answer]) -> Callable[..., None]:
        @wraps(command)
        def run(output: str | None, force: bool, html: str | None = None, **arguments: Any) -> None:
            flagged = [form for form in _FLAGS if arguments.pop(form, False)]
            try:
                form = _chosen(flagged, output, offered) or usual
                # A page takes the place of the usual form. Any other is printed beside it.
                is_printed = output is None and (html is None or bool(flagged))
                files = {
                    name: of for name, of in ((html, "html"), (output, form)) if name is not None
                }
                for name in files:
                    require_a_folder_for(name)
                    require_another_file(name, None if force else arguments.get("base"))
                click.get_current_context().meta[_CHOSEN] = {form, *files.values()}
                view, status = command(**arguments)
                for name, of in files.items():
                    _write(name, _with_progress(as_file, view, of), force, is_quiet=is_printed)
                if is_printed:
                    _print(view, form)
                elif status:
                    Screen(sys.stderr).show(view.faults())
            except RulewrightError as error:
                if flagged == ["json"]:
                    click.echo(json.dumps(error_json(error), indent=2))
                Screen(sys.stderr).show(error_lines(error))
                sys.exit(CANNOT)
            except KeyboardInterrupt:
                click.echo("stopped", err=True)
                sys.exit(INTERRUPTED)
            sys.exit(status)

        said = f"Write the answer to FILE, in the form of its suffix: {suffixes_of(offered)}."
        said = said.replace("`", "")
        click.option("--force", is_flag=True, help=_FORCE)(run)
        click.option("-o", "output", metavar="FILE", callback=_file_name, help=said)(run)
        for form in forms:
            if form in _FLAGS:
                click.option(f"--{form}", is_flag=True, help=_FLAGS[form])(run)
            else:
                click.option("--html", metavar="FILE", callback=_file_name, help=_HTML)(run)
        return run

    return decorate


def _chosen(flagged: list[str], output: str | None, offered: Collection[str]) -> str | None:
    if flagged[1:]:
        raise click.UsageError("choose one form of output")
    named = None if output is None else form_named_by(output, offered)
    if named and flagged not in ([], [named]):
        raise click.UsageError(f"--{flagged[0]} and the name {output} ask for different forms")
    return flagged[0] if flagged else named


def _write(name: str, content: bytes, force: bool, is_quiet: bool) -> None:
    if copy := write_answer(name, content, force):
        said = f"the older page may have been edited, so it is kept as {copy}"
        Screen(sys.stderr).show([text(said, "yellow")])
    if not is_quiet:
        Screen().show([text(f"wrote {name}")])
        sys.stdout.flush()


def _print(view: View, form: str) -> None:
    if form == "text":
        screen = Screen()
        screen.show(_with_progress(lines_of, view, screen.width))
    elif form == "json":
        click.echo(_with_progress(as_text, view, form), nl=False)
    else:
        sys.stdout.buffer.write(_with_progress(as_text, view, form).encode())
    sys.stdout.flush()


def _with_progress(make: Callable[..., Made], *arguments: Any) -> Made:
    with progress_bar("writing"):
        return make(*arguments)
