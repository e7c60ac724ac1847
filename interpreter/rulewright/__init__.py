"""Tabletop game rules as data: evaluate them, explain them and get their exact odds.

The names in `__all__` are the public interface. Every submodule is private.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from rulewright.diagnostics import notebook_hook as _notebook_hook
from rulewright.diagnostics.errors import (
    Cancelled,
    EvaluationError,
    InputError,
    LimitError,
    Problem,
    RulesetError,
    RulewrightError,
)
from rulewright.diagnostics.messages import Diagnostic
from rulewright.sources.shipped import VERSION as _VERSION

if _TYPE_CHECKING:
    from rulewright.api.bare_expressions import Throw, odds, roll, throw
    from rulewright.api.best_answer import Best, Build
    from rulewright.api.describe import shipped
    from rulewright.api.diff import Diff, diff
    from rulewright.api.example_tests import Verdict, Verdicts
    from rulewright.api.load import check, load, loads
    from rulewright.api.roster import Roster, Row
    from rulewright.api.ruleset import Ruleset
    from rulewright.api.sweeps import Sweep
    from rulewright.comparison.report import Change, Effect
    from rulewright.language.scales import Rung
    from rulewright.render.export import save, to_csv, to_html, to_json, to_markdown, to_xlsx
    from rulewright.runtime.explain.explanation import Explanation
    from rulewright.runtime.explain.recorder import Roll
    from rulewright.runtime.odds.distribution import Estimate, Odds
    from rulewright.runtime.results import Result, Violation
    from rulewright.search.builds.binding import Binding
    from rulewright.syntax.dice_values import Dice
else:
    # Each is imported when it is first used, so that a command starts with only what it needs.
    _HOMES = {
        "api.bare_expressions": "Throw odds roll throw",
        "api.best_answer": "Best Build",
        "api.describe": "shipped",
        "api.diff": "Diff diff",
        "api.example_tests": "Verdict Verdicts",
        "api.load": "check load loads",
        "api.roster": "Roster Row",
        "api.ruleset": "Ruleset",
        "api.sweeps": "Sweep",
        "comparison.report": "Change Effect",
        "language.scales": "Rung",
        "render.export": "save to_csv to_html to_json to_markdown to_xlsx",
        "runtime.explain.explanation": "Explanation",
        "runtime.explain.recorder": "Roll",
        "runtime.odds.distribution": "Estimate Odds",
        "runtime.results": "Result Violation",
        "search.builds.binding": "Binding",
        "syntax.dice_values": "Dice",
    }

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(_import_module(f"{__name__}.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__ = _VERSION

__all__ = [
    "Best", "Binding", "Build", "Cancelled", "Change", "Diagnostic", "Dice", "Diff", "Effect",
    "Estimate", "EvaluationError", "Explanation", "InputError", "LimitError", "Odds", "Problem",
    "Result", "Roll", "Roster", "Row", "Ruleset", "RulesetError", "RulewrightError", "Rung",
    "Sweep", "Throw", "Verdict", "Verdicts", "Violation", "check", "diff", "load", "loads", "odds",
    "roll", "save", "shipped", "throw", "to_csv", "to_html", "to_json", "to_markdown", "to_xlsx",
]  # fmt: skip

_notebook_hook.painters.append(
    lambda answer: _import_module("rulewright.render.export").for_notebook(answer)
)
