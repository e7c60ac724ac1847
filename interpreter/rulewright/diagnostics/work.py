"""Counts work. Whatever can be slow calls `spend`, and the meter that is running pays for it.

A unit is at most about a tenth of a microsecond; tests/benchmarks/unit_costs.py measures that.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

Made = TypeVar("Made")

_FREE_TO_REMEMBER = 1_000_000


class Meter:
    """Counts down from a budget."""

    __slots__ = ("floor", "remembered", "work")
    work: int
    floor: int
    """When `work` falls below this, it is time to `check_in`."""
    remembered: int

    def check_in(self) -> None:
        """Raises an error if no work is left."""
        raise NotImplementedError

    def spend(self, work: int) -> None:
        self.work -= work
        if self.work < self.floor:
            self.check_in()

    def spend_to_remember(self, work: int) -> None:
        self.remembered += work
        if self.remembered > _FREE_TO_REMEMBER:
            self.spend(work)

    def running(self, function: Callable[..., Made], *arguments: Any) -> Made:
        outer, token = _running.get(), _running.set(self)
        try:
            if outer is None or outer is self or not isinstance(outer, Allowance):
                return function(*arguments)
            return outer.paying_for(self, function, *arguments)
        finally:
            _running.reset(token)


class Allowance(Meter):
    """For a whole job, such as a load or a book. The meters that run inside it share it."""

    __slots__ = ("_refusal",)

    def __init__(self, work: int, refusal: Callable[[], Exception]) -> None:
        self.work, self.floor, self.remembered, self._refusal = work, 0, 0, refusal

    def check_in(self) -> None:
        raise self._refusal()

    def paying_for(self, inner: Meter, function: Callable[..., Made], *arguments: Any) -> Made:
        self.spend(0)
        withheld = max(0, inner.work - self.work)
        inner.work = before = inner.work - withheld
        free_before = min(inner.remembered, _FREE_TO_REMEMBER)
        try:
            return function(*arguments)
        finally:
            # Work is paid for beforehand, so what went beyond the inner budget was never done.
            used = before - max(inner.work, -1 if withheld else 0)
            inner.work += withheld
            self.spend(used)
            self.spend_to_remember(min(inner.remembered, _FREE_TO_REMEMBER) - free_before)


_running: ContextVar[Meter | None] = ContextVar("meter", default=None)
running_meter = _running.get


def work_left() -> int:
    return 0 if (meter := _running.get()) is None else meter.work


def spend(work: int) -> None:
    if (meter := _running.get()) is not None:
        meter.work -= work
        if meter.work < meter.floor:
            meter.check_in()


def require(work: int) -> None:
    """Gives up now if less is left, for work that will be paid for bit by bit."""
    if work > work_left():
        spend(work)


def spend_to_remember(work: int) -> None:
    """For filling a cache. Ordinary amounts are free, so that counts do not depend on the past."""
    if (meter := _running.get()) is not None:
        meter.spend_to_remember(work)
