"""A value that could not be worked out. It is an error only when something reads it."""

from dataclasses import dataclass, field
from typing import Any, NoReturn

from rulewright.diagnostics.errors import EvaluationError, RulewrightError, is_out_of_work, reword
from rulewright.diagnostics.spans import Span


class DependsOnDice(EvaluationError):
    """Raised in place of a roll, when only what is certain is wanted."""


@dataclass(frozen=True, slots=True)
class Failure:
    """Failures at one place are equal, so that they merge into one outcome of a distribution."""

    kind: type[RulewrightError]
    span: Span | None
    message: str = field(compare=False)
    hint: str = field(compare=False)

    @classmethod
    def of(cls, error: RulewrightError) -> "Failure":
        if is_out_of_work(error):
            raise error
        return cls(type(error), error.span, error.message, error.hint)

    def throw(self) -> NoReturn:
        raise self.kind(self.message, self.hint, self.span)


def present(value: Any) -> Any:
    if value.__class__ is Failure:
        value.throw()
    return value


def located(error: RulewrightError, owner: str, span: Span | None) -> RulewrightError:
    """Says which value an error came up in, unless a deeper rule has said so."""
    if error.span is None and span:
        if owner:
            reword(error, f"cannot work out `{owner}`: {error.message}")
        error.span = span
    return error
