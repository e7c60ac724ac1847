"""What a result, odds, a sweep or a diff shows of itself in a notebook."""

from rulewright.api.sweeps import Sweep
from rulewright.comparison.report import Comparison
from rulewright.render.diffs.outline import outline
from rulewright.render.pages.diff_page import diff_page
from rulewright.render.pages.engine import fragment
from rulewright.render.pages.odds_page import odds_page, sweep_page
from rulewright.render.pages.sheet_page import sheet_page
from rulewright.runtime.odds.distribution import Odds
from rulewright.runtime.results import Result


def draw(answer: object) -> str:
    if isinstance(answer, Result):
        return fragment(sheet_page(answer))
    if isinstance(answer, Odds):
        return fragment(odds_page(answer))
    if isinstance(answer, Sweep):
        return fragment(sweep_page(answer))
    assert isinstance(answer, Comparison)
    return fragment(diff_page(outline(answer)))
