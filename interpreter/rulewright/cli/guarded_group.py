"""The standard streams: all of an answer arrives, or the exit status says that it did not."""

import errno
import io
import os
import select
import sys
from typing import TYPE_CHECKING, Any, TextIO

import click

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

# Windows reports a pipe with no reader as an invalid argument.
_READER_HAS_LEFT = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class GuardedGroup(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        # A stream that is not the process's own belongs to a program that calls us.
        if sys.stdout is sys.__stdout__:
            sys.stdout = _guarded(sys.stdout, is_for_answers=True)
        if sys.stderr is sys.__stderr__:
            sys.stderr = _guarded(sys.stderr, is_for_answers=False)
        try:
            return super().main(*arguments, **options)
        finally:
            sys.stdout.flush()


def _guarded(stream: TextIO | None, is_for_answers: bool) -> TextIO:
    """Always with a buffer, since without one Python drops the rest of a short write."""
    if stream is None:  # It is closed. This takes its number, and fails each write likewise.
        stream = io.TextIOWrapper(io.FileIO(os.open(os.devnull, os.O_RDONLY), "w"))
    return io.TextIOWrapper(
        io.BufferedWriter(_Outlet(stream, is_for_answers)),
        stream.encoding,
        stream.errors,
        line_buffering=stream.isatty() or not is_for_answers,
    )


class _Outlet(io.RawIOBase):
    """A lost answer ends the command. A lost message leaves its exit status as it is."""

    def __init__(self, stream: TextIO, is_for_answers: bool) -> None:
        self._stream, self._is_for_answers, self._has_failed = stream, is_for_answers, False
        self._raw: Any = getattr(stream.buffer, "raw", stream.buffer)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._stream.fileno()

    def isatty(self) -> bool:
        return self._stream.isatty()

    def write(self, data: "ReadableBuffer") -> int:
        try:
            while not self._has_failed:
                if (count := self._raw.write(data)) is not None:
                    return int(count)
                select.select([], [self], [])  # A pipe that does not block is full.
        except OSError as error:
            self._has_failed = True
            if self._is_for_answers:
                if error.errno not in _READER_HAS_LEFT:
                    reason = "it is closed" if error.errno == errno.EBADF else str(error.strerror)
                    click.echo(f"error: cannot write standard output: {reason.lower()}", err=True)
                sys.exit(2)
        return memoryview(data).nbytes
