"""A small Python module under construction.

No text of a designer's ever enters the source. Slots are `v0`, `v1`...; every name, choice, table
and function is held in the module's globals as `k0`, `k1`... A term that can raise starts a line
of its own after a numbered comment, so a traceback's line leads back to the very token at no cost
to a run that raises nothing.
"""

from collections.abc import Iterable
from functools import lru_cache
from types import CodeType
from typing import Any

from rulewright.diagnostics.errors import EvaluationError, LimitError, RulewrightError
from rulewright.diagnostics.spans import Place
from rulewright.diagnostics.work import spend
from rulewright.language.metered import metered
from rulewright.runtime.failures import Failure, located, present

_SMALL = 10**15
_FAILURE_COST = 150


def listing(names: Iterable[str]) -> str:
    return f"({''.join(f'{name}, ' for name in names)})"


def slot_names(slots: Iterable[int]) -> list[str]:
    return [f"v{slot}" for slot in slots]


@lru_cache(maxsize=256)
def _compiled(source: str) -> CodeType:
    """Rules of one shape have one source, as a ruleset and its variants mostly do."""
    return compile(source, "<rule>", "exec")


class Code:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._held: dict[int, str] = {}
        self._sites: list[tuple[str, Place]] = []
        self._source: list[str] = []
        self._globals: dict[str, Any] = {
            "__builtins__": {each.__name__: each for each in (int, bool, str, tuple, len, locals)},
            "Failure": Failure,
            "EvaluationError": EvaluationError,
            "Deferred": (EvaluationError, LimitError),
            "RulewrightError": RulewrightError,
            "present": present,
            "placed": self._placed,
            "caught": self._caught,
        }

    def add(self, depth: int, *lines: str) -> None:
        self._lines += [" " * depth + line for line in lines]

    def hold(self, value: Any) -> str:
        """Source that stands for a value."""
        if value is None or type(value) is bool or (type(value) is int and abs(value) < _SMALL):
            return f"({value})"
        value = metered(value)
        name = self._held.setdefault(id(value), f"k{len(self._held)}")
        self._globals[name] = value
        return name

    def at(self, owner: str, place: Place | None, source: str) -> str:
        """Marks `source`, which starts with the call that may raise."""
        if place is None:
            return source
        self._sites.append((owner, place))
        return f"(#{len(self._sites) - 1}\n{source})"

    @property
    def site_count(self) -> int:
        return len(self._sites)

    def build(self) -> dict[str, Any]:
        if not self._lines:
            return self._globals
        source = "\n".join(self._lines)
        self._lines, self._source = [], source.split("\n")
        try:
            compiled = _compiled(source)
        except (SyntaxError, RecursionError, MemoryError) as error:
            if isinstance(error, SyntaxError) and "too many" not in str(error):
                raise
            message = "a formula is nested too deeply to be run"
            raise LimitError(message, "give its parts names of their own") from None
        exec(compiled, self._globals)
        return self._globals

    def _placed(self, error: RulewrightError) -> RulewrightError:
        if error.span:
            return error
        trace, line = error.__traceback__, 0
        while trace:
            if trace.tb_frame.f_globals is self._globals:
                line = trace.tb_lineno
            trace = trace.tb_next
        _, marked, number = self._source[line - 2].rpartition("#")
        if not marked:
            return error
        owner, place = self._sites[int(number)]
        return located(error, owner, place.span)

    def _caught(self, error: RulewrightError) -> Failure:
        failure = Failure.of(self._placed(error))
        spend(_FAILURE_COST)
        return failure
