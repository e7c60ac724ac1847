"""Warnings that a command prints beside its answer."""

import sys

from rulewright import Diagnostic, Ruleset
from rulewright.api.load import load_with_warnings
from rulewright.render.lines import Screen
from rulewright.render.reports import diagnostic_lines

_MISREADINGS = {
    "ambiguous",
    "comma-in-number",
    "dice-reading",
    "encoding",
    "even-units",
    "no-die",
    "no-header",
    "off-table",
    "older-base",
}
"""These can make an answer wrong in silence, so they do not wait for `check`."""


def load_aloud(ruleset: str) -> Ruleset:
    rules, warnings = load_with_warnings(ruleset)
    show_warnings([each for each in warnings if each.code in _MISREADINGS])
    return rules


def show_warnings(warnings: list[Diagnostic]) -> None:
    if warnings:
        Screen(sys.stderr).show(diagnostic_lines(warnings))
        sys.stderr.flush()
