"""The view of what `check` finds, in one ruleset or several."""

from collections.abc import Iterator

from rulewright.api.analysis import Diagnostics
from rulewright.render import reports
from rulewright.render.lines import Line
from rulewright.render.views.view import View


def diagnostics_view(*found: Diagnostics) -> View:
    every = list(dict.fromkeys(each for diagnostics in found for each in diagnostics))

    def lines(_: int) -> Iterator[Line]:
        yield from reports.diagnostic_lines(every)
        yield from (reports.check_summary(each.ruleset, each) for each in found)

    return View(lines, lambda: {"diagnostics": every}, faults=lambda: lines(0))
