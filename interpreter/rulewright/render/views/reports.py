"""The views of what `check` and `test` find, in one ruleset or several."""

from collections.abc import Iterator

from rulewright.api.analysis import Diagnostics
from rulewright.api.example_tests import Verdicts
from rulewright.render import reports
from rulewright.render.lines import Line
from rulewright.render.views.view import View


def diagnostics_view(*found: Diagnostics) -> View:
    every = list(dict.fromkeys(each for diagnostics in found for each in diagnostics))

    def lines(_: int) -> Iterator[Line]:
        yield from reports.diagnostic_lines(every)
        yield from (reports.check_summary(each.ruleset, each) for each in found)

    return View(lines, lambda: {"diagnostics": every})


def verdicts_view(*found: Verdicts) -> View:
    every = Verdicts("", tuple(each for verdicts in found for each in verdicts.examples))
    return View(
        lambda _: (line for each in found for line in reports.verdict_lines(each)),
        lambda: {"passed": every.passed, "failed": every.failed, "examples": every.examples},
    )
