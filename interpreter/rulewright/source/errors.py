"""The errors that callers see."""

from collections.abc import Iterable
from typing import Any, Self

from rulewright.source.diagnostics import Diagnostic, quote
from rulewright.source.spans import Span
from rulewright.source.wording import printable


class RulewrightError(Exception):
    """Every error that Rulewright raises. `str()` gives the cause, the place and a hint."""

    def __init__(self, message: str, hint: str = "", span: Span | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self._span = span

    def _placed(self, span: Span | None) -> Self:
        """Adds a place, unless a more exact one is known."""
        self._span = self._span or span
        return self

    def _reword(self, message: str) -> None:
        """`args` follows, since pickling makes the error again from it."""
        self.message, self.args = message, (message,)

    def __str__(self) -> str:
        lines = [self.message]
        if self._span:
            lines = [f"{self._span}: {self.message}", quote(self._span)]
        lines.append(f"  hint: {self.hint}" if self.hint else "")
        return printable("\n".join(line for line in lines if line))


class RulesetError(RulewrightError):
    """A ruleset or an expression cannot be loaded; `diagnostics` lists every reason."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        errors = [found for found in self.diagnostics if found.severity == "error"]
        super().__init__("\n\n".join(map(str, errors)))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.diagnostics,)


class InputError(RulewrightError):
    """The question does not fit the ruleset: a wrong rule, value, input, sheet or given."""


class EvaluationError(RulewrightError):
    """A value that is needed cannot be worked out, as with a key outside its table."""


class LimitError(RulewrightError):
    """The work or a value passed one of the documented limits."""

    _out_of_work = False
    """The work budget is gone. Unlike other errors, this one is never put off."""
    _says_what_grew = False
