"""Tabletop game rules as data: evaluate them, explain them and get their exact odds.

The names in `__all__` are the public interface. Every submodule is private.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from rulewright.api.bare_expressions import odds, roll
from rulewright.api.load import check, load
from rulewright.api.ruleset import Ruleset
from rulewright.api.sweeps import Sweep
from rulewright.diagnostics import notebook_hook as _drawing
from rulewright.diagnostics.errors import (
    EvaluationError,
    InputError,
    LimitError,
    RulesetError,
    RulewrightError,
)
from rulewright.diagnostics.messages import Diagnostic
from rulewright.language.scales import Rung
from rulewright.runtime.explain.explanation import Explanation
from rulewright.runtime.odds.distribution import Estimate, Odds
from rulewright.runtime.results import Result, Violation

if _TYPE_CHECKING:
    from rulewright.api.diff import Diff, diff
    from rulewright.comparison.report import Change, Effect
else:
    # Most commands start sooner without the comparison package.
    _LATE = dict.fromkeys(["Diff", "diff"], "api.diff")
    _LATE |= dict.fromkeys(["Change", "Effect"], "comparison.report")

    def __getattr__(name: str) -> object:
        if name not in _LATE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_import_module(f"{__name__}.{_LATE[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LATE})


__version__ = "0.1.0"

__all__ = [
    "Change",
    "Diagnostic",
    "Diff",
    "Effect",
    "Estimate",
    "EvaluationError",
    "Explanation",
    "InputError",
    "LimitError",
    "Odds",
    "Result",
    "Ruleset",
    "RulesetError",
    "RulewrightError",
    "Rung",
    "Sweep",
    "Violation",
    "check",
    "diff",
    "load",
    "odds",
    "roll",
]


def _draw(answer: object) -> str:
    from rulewright.render.pages.notebook import draw  # Only a notebook needs it.

    return draw(answer)


_drawing.painters.append(_draw)
