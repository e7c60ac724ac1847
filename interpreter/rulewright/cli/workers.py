"""Worker processes for `--jobs`, which stop cleanly on Ctrl-C."""

import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from rulewright.diagnostics.errors import LimitError

if TYPE_CHECKING:
    from concurrent.futures import Executor


class _Pending(NamedTuple):
    workers: "_Workers"
    number: int

    def result(self) -> Any:
        while self.number not in self.workers.done:
            self.workers.advance()
        found = self.workers.done.pop(self.number)
        if isinstance(found, Exception):
            raise found
        return found

    def cancel(self) -> bool:
        return False


class _Workers:
    """As much of an executor as a sweep uses.

    The standard pools can hang if they are stopped at work. This has no threads and no locks.
    """

    def __init__(self) -> None:
        self.idle: list[Any] = []
        self.done: dict[int, Any] = {}
        self._busy: dict[Any, int] = {}
        self._waiting: deque[tuple[int, Callable[[], Any]]] = deque()
        self._numbers = count()

    def submit(self, job: Callable[..., Any], *arguments: Any) -> _Pending:
        self._waiting.append((number := next(self._numbers), partial(job, *arguments)))
        return _Pending(self, number)

    def advance(self) -> None:
        """Hands out work, and waits for an answer."""
        from multiprocessing.connection import wait

        try:
            while self.idle and self._waiting:
                pipe = self.idle.pop()
                self._busy[pipe], job = self._waiting.popleft()
                pipe.send(job)
            for pipe in wait(list(self._busy)):
                self.done[self._busy.pop(pipe)] = cast(Any, pipe).recv()
                self.idle.append(pipe)
        except (EOFError, OSError):
            hint = "it may have run out of memory; try fewer `--jobs`"
            raise LimitError("a worker process stopped before it had finished", hint) from None


def _serve(pipe: Any, parents_end: Any) -> None:
    parents_end.close()
    # Ctrl-C reaches the workers too. They ignore it, and the parent stops them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        while job := pipe.recv():
            try:
                found = job()
            except Exception as error:
                found = error
            pipe.send(found)


@contextmanager
def workers(jobs: int) -> Iterator["Executor | None"]:
    if jobs == 1:
        yield None
        return
    from multiprocessing import Pipe, Process

    pool = _Workers()
    with ExitStack() as stack:
        with _interrupts_held():
            for _ in range(jobs):
                ours, theirs = Pipe()
                pool.idle.append(stack.enter_context(ours))
                process = Process(target=_serve, args=(theirs, ours), daemon=True)
                with theirs:
                    process.start()
                stack.callback(process.join)
                stack.callback(process.terminate)
        yield cast("Executor", pool)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Puts off Ctrl-C until the end. A process that starts meanwhile never hears it."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import get_start_method, resource_tracker

    if get_start_method() != "fork":
        resource_tracker.ensure_running()  # Starting it later would lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
