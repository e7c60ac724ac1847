"""The view of a whole ruleset: its list of rules, and its book."""

from functools import partial

from rulewright.api.ruleset import Ruleset, program_of
from rulewright.diagnostics.allowances import for_showing
from rulewright.render.catalogue import ruleset_lines
from rulewright.render.pages.book.chapters import draft
from rulewright.render.pages.book.output import book_markdown, book_page
from rulewright.render.views.view import View


def ruleset_view(ruleset: Ruleset) -> View:
    spare = program_of(ruleset).game.merged.spare_work
    hint = "mark its largest tables, lists or copies `hidden: true`"
    return View(
        lambda _: ruleset_lines(ruleset.describe()),
        ruleset.describe,
        lambda: book_page(draft(ruleset)),
        markdown=lambda: book_markdown(draft(ruleset)),
        allowance=partial(for_showing, "this ruleset", hint, spare),
    )
