"""All that is wrong with some inputs, gathered so that one error reports it."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from rulewright.diagnostics.errors import InputError, Problem
from rulewright.diagnostics.spans import Span

_STEP = re.compile(r"\[([0-9]{1,9})\]|([^.\[]+)")


class Fault(NamedTuple):
    path: tuple[str | int, ...]
    message: str
    hint: str
    at_key: bool = False
    span: Span | None = None
    """Its place, if the inputs come from a file."""
    parts: tuple[Problem, ...] = ()
    """What a program is told in its place: of each missing input, or of each slip in a file."""

    @property
    def located(self) -> str:
        """The message, after the nested inputs that lead to it."""
        within = self.path[:-1] if self.path and isinstance(self.path[-1], str) else self.path
        return f"in `{dotted_path(within)}`: {self.message}" if within else self.message


def dotted_path(path: tuple[str | int, ...]) -> str:
    return "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in path)[1:]


def _in_steps(path: tuple[str | int, ...]) -> tuple[str | int, ...]:
    """With a key such as `gear[2].kind` taken apart."""
    steps: list[str | int] = []
    for key in path:
        pieces = _STEP.findall(key) if isinstance(key, str) else []
        steps += [name or int(place) - 1 for place, name in pieces] or [key]
    return tuple(steps)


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
        found: dict[tuple[str | int, ...], list[Problem]] = {}
        for fault in self.faults:
            for each in fault.parts or [Problem((), fault.message, fault.hint)]:
                path = _in_steps(fault.path[:-1] + each.path if each.path else fault.path)
                found.setdefault(path, []).append(replace(each, path=path))
        # A part of a wrong sheet's name is wrong for the same reason, which is said once.
        return [
            each
            for path, own in found.items()
            for each in own
            if not path or replace(each, path=path[:-1]) not in found.get(path[:-1], ())
        ]

    def under(self, key: str | int) -> list[Fault]:
        return [each._replace(path=(key, *each.path)) for each in self.faults]


def misfit(message: str, hint: str) -> Misfit:
    return Misfit([Fault((), message, hint)])
