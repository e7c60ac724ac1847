"""The views of a diff, and of a table of one value before and after."""

from collections.abc import Sequence
from functools import cache

from rulewright.api.before_after import Cells
from rulewright.comparison.report import Comparison
from rulewright.render.diffs import before_after, layouts
from rulewright.render.diffs.data import diff_json
from rulewright.render.diffs.outline import outline
from rulewright.render.lines import BLANK, text
from rulewright.render.pages.diff_page import diff_page, tables_page
from rulewright.render.views.each import each_view
from rulewright.render.views.view import View


def diff_view(compared: Comparison, in_full: bool = False) -> View:
    if compared.each:
        return each_view(compared, compared.each)
    told = cache(lambda: outline(compared, in_full))
    return View(
        lambda width: layouts.terminal_lines(told(), width),
        lambda: diff_json(compared),
        lambda: diff_page(told()),
        markdown=lambda: layouts.markdown(told()),
        faults=lambda: [text(f"{compared.old} and {compared.new} differ")],
    )


def cells_view(cells: Cells, old: str, new: str, question: str, settings: Sequence[str]) -> View:
    rule, _, value = question.partition(".")
    found, title = list(before_after.tables(value, cells)), f"{old} → {new}"
    notes, key = (
        before_after.notes_on(cells),
        "Each cell is old → new. ▲ marks a rise and ▼ a fall.",
    )
    about = {"old": old, "new": new, "rule": rule, "value": value}
    return View(
        lambda width: [
            text(title, "bold"),
            *(line for each in found for line in each.lines(width)),
            *(line for note in notes for line in (BLANK, text(note, indent=2))),
        ],
        lambda: about | before_after.table_json(cells),
        lambda: tables_page(title, found, [key, *notes], settings),
        lambda: before_after.table_rows(value, cells),
        lambda: before_after.table_markdown(title, found, notes),
        lambda: [text(f"{old} and {new} differ in {question}")],
    )
