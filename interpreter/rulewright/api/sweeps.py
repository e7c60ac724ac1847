"""The odds of one question over a grid of inputs, in this process or through an executor."""

import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextvars import copy_context
from functools import partial
from itertools import pairwise, product
from math import prod
from typing import TYPE_CHECKING, Any

from rulewright.api.odds import Answerer, Asking
from rulewright.api.sweep_cells import SweepCells, read_axes
from rulewright.checker.coerce_inputs import shown
from rulewright.diagnostics.errors import InputError, RulewrightError, reword
from rulewright.diagnostics.notebook_hook import Drawn
from rulewright.diagnostics.watch import Progress, checkpoint, may_be_cancelled, paced
from rulewright.runtime.odds.distribution import Odds
from rulewright.runtime.program import Program
from rulewright.runtime.results import Violation

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

# Enough to keep every worker busy to the end, and few enough that each shares its work.
_BATCHES_PER_CORE = 4
_SECONDS_BETWEEN_CHECKS = 0.01


class Sweep(Drawn, Mapping[tuple[Any, ...], Odds]):
    """The odds for each tuple of varied inputs, in the order of `vary`; the last varies fastest."""

    def __init__(self, axes: dict[str, list[Any]], odds: list[Odds]) -> None:
        self._axes = axes
        self._cells = dict(zip(product(*axes.values()), paced(odds), strict=True))

    @property
    def names(self) -> tuple[str, ...]:
        """The varied inputs."""
        return tuple(self._axes)

    @property
    def axes(self) -> dict[str, list[Any]]:
        """The values of each varied input."""
        return {name: list(values) for name, values in self._axes.items()}

    @property
    def violations(self) -> list[Violation]:
        """One for each constraint that some cell breaks."""
        return list(
            {each.name: each for odds in self.values() for each in odds.violations}.values()
        )

    def __getitem__(self, key: tuple[Any, ...]) -> Odds:
        return self._cells[key]

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return iter(self._cells)

    def __len__(self) -> int:
        return len(self._cells)

    def __repr__(self) -> str:
        return f"<Sweep of {len(self):,} cells over {', '.join(self._axes)}>"


class _Job:
    """One plain object, so that an executor pickles it whole.

    Dask would hash a dataclass or a tuple part by part, which for a rule takes very long.
    """

    def __init__(self, program: Program, asking: Asking, axes: dict[str, list[Any]]) -> None:
        self.program, self.asking, self.axes = program, asking, axes

    def prepare(self) -> tuple[SweepCells, Answerer]:
        grid = SweepCells(self.program, self.asking.rule, self.asking.inputs, self.axes)
        return grid, Answerer(self.program, self.asking)

    def __call__(self, start: int, stop: int, progress: Progress | None = None) -> list[Odds]:
        grid, answerer = self.prepare()
        found, is_watched = [], may_be_cancelled()
        for key, arguments in grid.cells(start, stop):
            if is_watched:
                checkpoint()
            try:
                found.append(answerer.answer(arguments))
            except RulewrightError as error:
                cell = ", ".join(f"{n}={shown(v)}" for n, v in zip(self.axes, key, strict=True))
                reword(error, f"with {cell}: {error.message}")
                raise
            if progress:
                progress(len(found), stop - start)
        return found


def run_sweep(
    program: Program,
    asking: Asking,
    vary: object,
    executor: "Executor | None",
    progress: Progress | None,
) -> Sweep:
    axes = read_axes(vary)
    job, cells = _Job(program, asking.settled(), axes), prod(map(len, axes.values()))
    if executor is None:
        return Sweep(axes, job(0, cells, progress))
    if not callable(getattr(executor, "submit", None)):
        raise InputError("`executor` has no `submit`", "give a `concurrent.futures.Executor`")
    job.prepare()  # Bad inputs are found here, before any work is sent out.
    batches = min(cells, _BATCHES_PER_CORE * (os.cpu_count() or 1))
    cuts = [cells * number // batches for number in range(batches + 1)]
    from concurrent.futures import ThreadPoolExecutor  # Only a sweep with an executor needs it.

    # A thread can see the caller's `cancel`, if it runs in the caller's context.
    is_here = isinstance(executor, ThreadPoolExecutor)
    futures = []
    for start, stop in pairwise(cuts):
        call: Callable[..., Any] = job
        call = partial(copy_context().run, call) if is_here else call
        futures.append(executor.submit(call, start, stop))
    found: list[Odds] = []
    try:
        for future in futures:
            found += _result_of(future)
            if progress:
                progress(len(found), cells)
    finally:
        for future in futures:
            future.cancel()
    return Sweep(axes, found)


def _result_of(future: "Future[list[Odds]]") -> list[Odds]:
    while may_be_cancelled() and not future.done():
        checkpoint()
        time.sleep(_SECONDS_BETWEEN_CHECKS)
    return future.result()
