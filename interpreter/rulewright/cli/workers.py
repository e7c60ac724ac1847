"""Worker processes for `--jobs`, which never outlive the command."""

import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import TYPE_CHECKING

from rulewright import LimitError
from rulewright.api.held_signals import held

if TYPE_CHECKING:
    from concurrent.futures import Executor


@contextmanager
def workers(jobs: int) -> Iterator["Executor | None"]:
    if jobs == 1:
        yield None
        return
    with ExitStack() as stack:
        with _interrupts_held():
            import logging
            from multiprocessing import get_context

            from loky import BrokenProcessPool, ProcessPoolExecutor

            # loky complains of a stop with cancelled jobs, or with no `pgrep`, yet carries it out.
            logging.getLogger("concurrent.futures").disabled = True
            warnings.filterwarnings("ignore", module="loky")
            # The platform's own way to start a process: where it forks, nothing is imported again.
            try:
                pool = ProcessPoolExecutor(jobs, context=get_context(), initializer=_follow_parent)
                stack.callback(pool.shutdown, kill_workers=True)
                pool.submit(int)  # The first job starts the workers.
            except OSError as error:
                message = f"cannot start worker processes: {str(error.strerror).lower()}"
                raise LimitError(message, "try fewer `--jobs`, or none") from None
        try:
            yield pool
        except BrokenProcessPool:
            hint = "it may have run out of memory; try fewer `--jobs`"
            raise LimitError("a worker process stopped before it had finished", hint) from None


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive one that is killed."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    os.environ.setdefault("PYTHONFAULTHANDLER", "")  # Else loky needs a real file as stderr.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _interrupts_held() -> AbstractContextManager[None]:
    from multiprocessing import get_start_method, resource_tracker

    if sys.platform != "win32" and get_start_method() != "fork":
        sys.warnoptions.append("ignore:resource_tracker")  # It tidies up after a kill, and says so.
        resource_tracker.ensure_running()  # Starting it later would lift the block.
    return held("SIGINT")
