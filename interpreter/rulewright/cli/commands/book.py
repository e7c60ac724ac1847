"""The `book` command."""

import click

from rulewright.cli.output import Answer, answering
from rulewright.cli.warnings import load_aloud
from rulewright.render.views.rulesets import ruleset_view


@click.command("book")
@click.argument("ruleset")
@answering("html", usual="markdown")
def command(ruleset: str) -> Answer:
    """Print the rules as a book for players, in Markdown.

    In the book of a variant, what it adds or changes is marked, and what it removes is left out.

    \b
    Examples:
      rulewright book instant-fuzion -o fuzion.md
      rulewright book tft-apocalypse -o apocalypse.html
    """
    return Answer(ruleset_view(load_aloud(ruleset)))
