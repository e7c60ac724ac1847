"""Lets a caller cancel a long question. Loops that can run long pass through `checkpoint`."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextvars import ContextVar
from itertools import chain, islice
from typing import Generic, Protocol, TypeAlias, TypeVar

from rulewright.diagnostics.errors import Cancelled, InputError

Item = TypeVar("Item")
Progress: TypeAlias = Callable[[int, int], object]
"""It is called with the work done and the whole work."""

SLICE = 50_000
"""The work between two checkpoints: about five milliseconds."""


class Event(Protocol):
    def is_set(self) -> bool: ...


class _Stop(Exception):
    """Not one of our errors, so that nothing takes it for the failure of one value or case."""


_cancel: ContextVar[Event | None] = ContextVar("cancel", default=None)


def watched(
    work: Callable[[Progress | None], Item], progress: Progress | None, cancel: Event | None
) -> Item:
    """Does the work, and ends its `progress` on the total; or raises Cancelled."""
    if progress is None and cancel is None:
        return work(None)
    if progress is not None and not callable(progress):
        raise InputError("`progress` cannot be called", "give a function of `done` and `total`")
    if cancel is not None and not callable(getattr(cancel, "is_set", None)):
        raise InputError("`cancel` has no `is_set`", "give a `threading.Event`")
    last = 0, 1

    def report(done: int, total: int) -> None:
        nonlocal last
        last = done, total
        if progress is not None:
            progress(done, total)

    token = _cancel.set(cancel)
    try:
        checkpoint()
        found = work(None if progress is None else report)
        if last[0] < last[1]:
            report(last[1], last[1])
        checkpoint()
        return found
    except _Stop:
        raise Cancelled("the question was cancelled") from None
    finally:
        _cancel.reset(token)


def may_be_cancelled() -> bool:
    return _cancel.get() is not None


def checkpoint() -> None:
    if (cancel := _cancel.get()) is not None and cancel.is_set():
        raise _Stop


def paced(items: Collection[Item], work_each: int = 10) -> Iterable[Item]:
    """The items, with checkpoints between them if they are much work and someone may cancel."""
    is_quick = len(items) * work_each < SLICE or not may_be_cancelled()
    return items if is_quick else _Paced(items, 1 + SLICE // work_each)


class _Paced(Generic[Item]):
    def __init__(self, items: Collection[Item], at_once: int) -> None:
        self.items, self.at_once = items, at_once

    def __iter__(self) -> Iterator[Item]:
        return chain.from_iterable(self._batches(iter(self.items)))

    def _batches(self, items: Iterator[Item]) -> Iterator[Iterable[Item]]:
        for _ in range(0, len(self.items), self.at_once):
            checkpoint()
            yield islice(items, self.at_once)
