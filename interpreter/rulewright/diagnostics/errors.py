"""The errors that callers see."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rulewright.diagnostics.messages import Diagnostic, quote
from rulewright.diagnostics.spans import Span
from rulewright.diagnostics.wording import printable


class RulewrightError(Exception):
    """Every error that Rulewright raises. `str()` gives the cause, the place and a hint."""

    def __init__(self, message: str, hint: str = "", span: Span | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.span = span

    def __str__(self) -> str:
        lines = [self.message]
        if self.span:
            lines = [f"{self.span}: {self.message}", quote(self.span)]
        lines.append(f"  hint: {self.hint}" if self.hint else "")
        return printable("\n".join(line for line in lines if line))


def reword(error: RulewrightError, message: str) -> None:
    """`args` follows, since pickling makes the error again from it."""
    error.message, error.args = message, (message,)


class RulesetError(RulewrightError):
    """A ruleset or an expression cannot be loaded; `diagnostics` lists every reason."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        errors = [found for found in self.diagnostics if found.severity == "error"]
        super().__init__("\n\n".join(map(str, errors)))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.diagnostics,)


@dataclass(frozen=True)
class Problem:
    """One bad input. `path` holds the names, and the places in lists from 0, that lead to it."""

    path: tuple[str | int, ...]
    message: str
    hint: str


class InputError(RulewrightError):
    """The question does not fit the ruleset: a wrong rule, value, input, sheet or given."""

    @property
    def problems(self) -> list[Problem]:
        """One for each bad input. If the fault is not in an input, its path is empty."""
        return [Problem((), self.message, self.hint)]


class Cancelled(RulewrightError):
    """The `cancel` event of a long question was set."""

    best: Any = None
    """From `best`: the best legal build that it had found by then, if there was one."""


class EvaluationError(RulewrightError):
    """A value that is needed cannot be worked out, as with a key outside its table."""


class LimitError(RulewrightError):
    """The work or a value exceeded one of the documented limits."""

    out_of_work = False
    """The work budget is spent. Unlike other errors, this one is never put off."""
    what_grew = ""
    """In exact odds, what had grown too large by then."""


def out_of_work(message: str, hint: str) -> LimitError:
    error = LimitError(message, hint)
    error.out_of_work = True
    return error


def is_out_of_work(error: RulewrightError) -> bool:
    return isinstance(error, LimitError) and error.out_of_work
