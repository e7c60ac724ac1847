"""The progress bar of a long run."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

_QUIET_SECONDS = 0.5


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None] | None]:
    """Shows on a terminal once the run has gone on a while, and leaves nothing behind.

    It pulses until the first report, which one slow cell may put off for a long time.
    """
    if not sys.stderr.isatty():
        yield None
        return
    bar: Any = None

    def show() -> None:
        nonlocal bar
        from rich import console, progress

        shown = progress.Progress(console=console.Console(stderr=True), transient=True)
        shown.add_task(label, total=None)
        bar = stack.enter_context(shown)

    def advance(done: int, total: int) -> None:
        if bar is not None:
            bar.update(bar.task_ids[0], completed=done, total=total)

    timer = threading.Timer(_QUIET_SECONDS, show)
    with ExitStack() as stack:
        timer.start()
        try:
            yield advance
        finally:
            timer.cancel()
            timer.join()
