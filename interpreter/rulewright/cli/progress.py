"""The progress bar of a long run, and the way to stop one."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 0.5


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None] | None]:
    """Shows on a terminal once the run has gone on a while, and leaves nothing behind.

    It pulses until the first report, which one slow cell may put off for a long time.
    """
    if not sys.stderr.isatty():
        yield None
        return
    from rich import console, progress  # Slow to import, and a pipe does not need it.

    # No time remaining: exact odds report their budget, of which they may need only a little.
    columns = (
        label,
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    bar = progress.Progress(*columns, console=console.Console(stderr=True), transient=True)
    task, timer = bar.add_task("", total=None), threading.Timer(_QUIET_SECONDS, bar.start)
    timer.start()
    try:
        yield lambda done, total: bar.update(task, completed=done, total=total)
    finally:
        timer.cancel()
        timer.join()
        if bar.live.is_started:
            bar.stop()


@contextmanager
def stopped_by_ctrl_c() -> Iterator[threading.Event]:
    """Ctrl-C sets the event, so that the work can end in good order. A second one is as usual."""
    cancel, before = threading.Event(), signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(before):
        yield cancel
        return

    def stop(*_: object) -> None:
        signal.signal(signal.SIGINT, before)
        cancel.set()

    signal.signal(signal.SIGINT, stop)
    try:
        yield cancel
    finally:
        signal.signal(signal.SIGINT, before)
