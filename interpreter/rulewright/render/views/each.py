"""The view of what each variant of a stack does."""

from rulewright.comparison.report import Comparison
from rulewright.comparison.stack_report import Each
from rulewright.render.diffs.before_after import table_markdown
from rulewright.render.diffs.data import diff_json
from rulewright.render.diffs.each import each_notes, each_table
from rulewright.render.lines import BLANK, text
from rulewright.render.pages.diff_page import tables_page
from rulewright.render.views.view import View


def each_view(compared: Comparison, each: Each) -> View:
    title = f"{compared.old} → {compared.new}"
    table, notes = each_table(each), each_notes(each, compared.old)
    return View(
        lambda width: [
            text(title, "bold"),
            *table.lines(width),
            BLANK,
            *(text(note, indent=2) for note in notes),
        ],
        lambda: diff_json(compared),
        lambda: tables_page(title, [table], notes),
        markdown=lambda: table_markdown(title, [table], notes),
        faults=lambda: [text(f"{compared.old} and {compared.new} differ")],
    )
