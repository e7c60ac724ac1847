"""For a long run: a progress bar, and worker processes that stop cleanly on Ctrl-C."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from rulewright.api.questions import Progress

if TYPE_CHECKING:
    from concurrent.futures import Executor

_QUIET_SECONDS = 0.5


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """Shows on a terminal once the run has gone on a while, and leaves nothing behind."""
    if not sys.stderr.isatty():
        yield None
        return
    started = time.monotonic()
    bar: Any = None

    def advance(done: int, total: int) -> None:
        nonlocal bar
        if bar is None and time.monotonic() - started > _QUIET_SECONDS:
            from rich import console, progress

            shown = progress.Progress(console=console.Console(stderr=True), transient=True)
            bar = stack.enter_context(shown)
            bar.add_task(label, total=total)
        if bar is not None:
            bar.update(bar.task_ids[0], completed=done)

    with ExitStack() as stack:
        yield advance


@contextmanager
def workers(jobs: int) -> Iterator["Executor | None"]:
    if jobs == 1:
        yield None
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children

    # Ctrl-C reaches the workers too. They ignore it, and are stopped from here.
    ignoring = (signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=ignoring) as pool:
        try:
            yield pool
        except BaseException:
            for worker in active_children():
                worker.terminate()
            raise
