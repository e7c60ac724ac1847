"""The view of a whole ruleset: its list of rules, and its book."""

from rulewright.api.ruleset import Ruleset
from rulewright.render.catalogue import ruleset_lines
from rulewright.render.pages.book.chapters import draft
from rulewright.render.pages.book.output import book_markdown, book_page
from rulewright.render.views.view import View


def ruleset_view(ruleset: Ruleset) -> View:
    return View(
        lambda _: ruleset_lines(ruleset.describe()),
        ruleset.describe,
        lambda: book_page(draft(ruleset)),
        markdown=lambda: book_markdown(draft(ruleset)),
    )
