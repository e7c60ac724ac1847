"""A message about a place in a file, and the report that collects such messages."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from rulewright.source import limits
from rulewright.source.spans import Span
from rulewright.source.wording import one_line, printable

Severity = Literal["error", "warning"]
Related = tuple[tuple[str, Span], ...]

_SHOWN_WIDTH = 100


@dataclass(frozen=True)
class Diagnostic:
    """One finding. `str()` gives its place, the line with a caret, and how to mend it."""

    severity: Severity
    code: str
    message: str
    file: str
    line: int
    column: int
    hint: str
    _quoted: str = field(default="", repr=False)

    @classmethod
    def _at(
        cls,
        span: Span,
        code: str,
        message: str,
        hint: str,
        related: Related = (),
        severity: Severity = "error",
    ) -> "Diagnostic":
        quoted = [quote(span)]
        quoted += [f"  {other}: {label}\n{quote(other)}" for label, other in related]
        shown = "\n".join(part for part in quoted if part)
        return cls(severity, code, message, span.source.name, span.line, span.column, hint, shown)

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}" if self._quoted else self.file
        lines = [one_line(f"{place}: {self.severity}: {self.message} [{self.code}]"), self._quoted]
        lines.append(f"  hint: {one_line(self.hint)}" if self.hint else "")
        return printable("\n".join(line for line in lines if line))


def quote(span: Span) -> str:
    """The span's first line with carets under the span; a long line is cut around them."""
    if not span.source.text:
        return ""
    line = span.source.line_text(span.line).replace("\t", " ")
    start = span.column - 1
    if len(line) > _SHOWN_WIDTH:
        first = max(0, min(start - _SHOWN_WIDTH // 2, len(line) - _SHOWN_WIDTH))
        before = "..." if first else ""
        after = "..." if first + _SHOWN_WIDTH < len(line) else ""
        line = before + line[first : first + _SHOWN_WIDTH] + after
        start += len(before) - first
    carets = "^" * max(1, columns(line[start : start + span.end - span.start]))
    gutter = f"{span.line:>5}"
    return f"{gutter} | {line}\n{' ' * len(gutter)} | {' ' * columns(line[:start])}{carets}"


def columns(text: str) -> int:
    """Columns on a terminal: accents take none, and East Asian characters two."""
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in printable(text)
        if unicodedata.category(character) not in ("Mn", "Me")
    )


class Mistake(Exception):
    """Abandons one definition or file. Whoever catches it reports it and goes on."""

    def __init__(
        self, span: Span, code: str, message: str, hint: str, related: Related = ()
    ) -> None:
        super().__init__(message)
        self.span = span
        self.diagnostic = Diagnostic._at(span, code, message, hint, related)


class TooManyErrors(Exception):
    """Ends a load, since each further error costs a search for its hint."""


class Report:
    """Collects diagnostics, so that one run shows them all."""

    def __init__(self, gives_up: bool = False) -> None:
        self._gives_up = gives_up
        self._warning_count = 0
        self._found: dict[Diagnostic, None] = {}
        self.error_count = 0

    def add(self, diagnostic: Diagnostic) -> None:
        if (
            self._gives_up
            and diagnostic.severity == "error"
            and self.error_count >= limits.MESSAGES
        ):
            self._gives_up = False
            raise TooManyErrors
        self._found[diagnostic] = None
        self.error_count += diagnostic.severity == "error"

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            self.add(diagnostic)

    def error(self, span: Span, code: str, message: str, hint: str, related: Related = ()) -> None:
        self.add(Diagnostic._at(span, code, message, hint, related))

    def warn(self, span: Span, code: str, message: str, hint: str, related: Related = ()) -> None:
        if not self.has_enough_warnings:
            self._warning_count += 1
            self.add(Diagnostic._at(span, code, message, hint, related, "warning"))

    @property
    def has_enough_warnings(self) -> bool:
        return self._warning_count >= limits.MESSAGES

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """Errors before warnings, each in reading order."""
        return sorted(self._found, key=lambda d: (d.severity, d.file, d.line, d.column))
