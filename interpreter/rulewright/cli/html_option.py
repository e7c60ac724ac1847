"""`--html FILE`, for the commands whose answer can be a page."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from rulewright.cli.files import SOURCE_SUFFIXES, write_whole
from rulewright.cli.output import Answer
from rulewright.diagnostics.errors import InputError
from rulewright.render.lines import text
from rulewright.render.pages.engine import document


def _page_name(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    if name and name.startswith("--"):
        raise click.BadParameter(
            f"`{name}` is a flag; put the name of a file first, as in page.html"
        )
    if name and Path(name).suffix.lower() in SOURCE_SUFFIXES:
        raise click.BadParameter(f"`{name}` is named like a source file; end it in .html")
    return name


html_option = click.option(
    "--html",
    metavar="FILE",
    callback=_page_name,
    help="Write a page to FILE, for a browser or a printer.",
)


def paging(command: Callable[..., Answer]) -> Callable[..., Answer]:
    """The page takes the place of the lines. JSON, CSV and the exit status stay as they are."""

    @html_option
    @wraps(command)
    def run(html: str | None, **arguments: Any) -> Answer:
        answer = command(**arguments)
        if html is None:
            return answer
        if answer.page is None:
            raise InputError("`--html` makes the page of one sheet", "give a single sheet")
        write_whole(html, document(answer.page()), overwrite=True)
        return answer._replace(lines=lambda _: [text(f"wrote {html}")])

    return run


def settings(base: str | None, inputs: tuple[str, ...], given: tuple[str, ...] = ()) -> list[str]:
    """What was asked, for a reader who has the page and not the command."""
    return [*([sheet_title(base)] if base else []), *inputs, *(f"given {each}" for each in given)]


def sheet_title(base: str | None) -> str:
    """A page is handed to others, so it names a sheet's file without its folders."""
    path = Path(base or "")
    return path.stem if path.suffix.lower() in SOURCE_SUFFIXES else base or ""
