"""All that is wrong with some inputs, gathered so that one error reports it."""

from typing import Any, NamedTuple

from rulewright.diagnostics.errors import InputError, Problem
from rulewright.diagnostics.spans import Span


class Fault(NamedTuple):
    path: tuple[str | int, ...]
    message: str
    hint: str
    at_key: bool = False
    span: Span | None = None
    """Its place, if the inputs come from a file."""
    missing: tuple[Problem, ...] = ()
    """A reader is told of all missing inputs at once, and a program of each."""

    @property
    def located(self) -> str:
        """The message, after the nested inputs that lead to it."""
        within = self.path[:-1] if self.path and isinstance(self.path[-1], str) else self.path
        return f"in `{dotted_path(within)}`: {self.message}" if within else self.message


def dotted_path(path: tuple[str | int, ...]) -> str:
    return "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in path)[1:]


class Misfit(InputError):
    def __init__(self, faults: list[Fault]) -> None:
        self.faults = faults
        errors = [InputError(f.message if f.span else f.located, f.hint, f.span) for f in faults]
        if errors[-1].span:
            super().__init__("\n".join(map(str, errors)))
        else:
            super().__init__(
                "\n".join([*map(str, errors[:-1]), errors[-1].message]), errors[-1].hint
            )

    def __reduce__(self) -> tuple[Any, ...]:
        return Misfit, (self.faults,)

    @property
    def problems(self) -> list[Problem]:
        return [
            Problem(fault.path[:-1] + each.path, each.message, each.hint)
            for fault in self.faults
            for each in fault.missing or [Problem(fault.path[-1:], fault.message, fault.hint)]
        ]

    def under(self, key: str | int) -> list[Fault]:
        return [each._replace(path=(key, *each.path)) for each in self.faults]


def misfit(message: str, hint: str) -> Misfit:
    return Misfit([Fault((), message, hint)])
