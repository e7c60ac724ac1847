"""The `book` command."""

import sys

import click

from rulewright.api.load import load
from rulewright.cli.files import write_whole
from rulewright.cli.html_option import html_option
from rulewright.cli.output import CANNOT
from rulewright.diagnostics.errors import RulewrightError
from rulewright.render.lines import Screen, text
from rulewright.render.pages.book.chapters import draft
from rulewright.render.pages.book.output import book_markdown, book_page
from rulewright.render.pages.engine import document
from rulewright.render.reports import error_lines


@click.command()
@click.argument("ruleset")
@html_option
def book(ruleset: str, html: str | None) -> None:
    """Print the rules as a book for players, in Markdown.

    In the book of a variant, what it adds, changes and removes is marked.

    \b
    Examples:
      rulewright book instant-fuzion > fuzion.md
      rulewright book tft-apocalypse --html apocalypse.html
    """
    try:
        drafted = draft(load(ruleset))
        if html is None:
            sys.stdout.buffer.write(book_markdown(drafted).encode())
        else:
            write_whole(html, document(book_page(drafted)), overwrite=True)
            Screen().show([text(f"wrote {html}")])
    except RulewrightError as error:
        Screen(sys.stderr).show(error_lines(error))
        sys.exit(CANNOT)
    sys.stdout.flush()  # Here click still sees a closed pipe, and leaves quietly.
