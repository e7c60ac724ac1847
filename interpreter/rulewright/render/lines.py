"""Styled lines, and the screen that prints them. A designer's text is never read as markup."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TextIO

from rulewright.diagnostics.messages import columns
from rulewright.diagnostics.wording import printable

Style = Literal[
    "",
    "bold",
    "dim",
    "red",
    "green",
    "yellow",
    "cyan",
    "magenta",
    "heat0",
    "heat1",
    "heat2",
    "heat3",
    "heat4",
    "heat5",
]
Piece = tuple[str, Style]

PIPE_WIDTH = 100
_MOST_STYLED, _LINE_LETTERS = 500_000, 200
# From dark to light, so that the order holds for colour-blind readers and on any background.
_HEAT = {
    "heat0": "white on #440154",
    "heat1": "white on #414487",
    "heat2": "white on #2a788e",
    "heat3": "black on #22a884",
    "heat4": "black on #7ad151",
    "heat5": "black on #fde725",
}
_ASCII = str.maketrans(
    {
        "│": "|",
        "├": "|",
        "└": "`",
        "─": "-",
        "→": "->",
        "±": "+-",
        "…": "...",
        "█": "#",
        "▉": "#",
        "▊": "#",
    }
    | {"▋": "#", "▌": "#", "▍": "", "▎": "", "▏": ""}
)


class Line(NamedTuple):
    """`lead` stays as it is. On a narrow terminal `body` wraps, and goes on after `hang`."""

    lead: Sequence[Piece] = ()
    body: Sequence[Piece] = ()
    hang: str | None = None

    def __str__(self) -> str:
        return _inert("".join(text for text, _ in [*self.lead, *self.body])).rstrip()


def _inert(content: str) -> str:
    """A line end in a designer's text would let what follows pass for a line of ours."""
    return printable(content).replace("\n", " ")


BLANK = Line()


def text(content: str, style: Style = "", indent: int = 0) -> Line:
    return Line([(" " * indent, "")], [(content, style)])


def padded(content: str, width: int, right: bool = False) -> str:
    gap = " " * (width - columns(content))
    return gap + content if right else content + gap


def pairs(rows: Sequence[tuple[Piece, Sequence[Piece]]], indent: int = 2) -> list[Line]:
    """Names in one column, and what is said of each in the next."""
    width = min(28, max((columns(name) for (name, _), _ in rows), default=0))
    return [
        Line([(f"{' ' * indent}{padded(name, width)}  ", style)], body)
        for (name, style), body in rows
    ]


def heading(subject: str, context: str) -> list[Line]:
    aside = "" if context == subject else f"  ({context})"
    return [Line((), [(subject, "bold"), (aside, "dim")]), BLANK]


def grid(rows: Sequence[Sequence[Piece]], width: int) -> Iterator[Line]:
    """A table whose first column is its labels. Columns that do not fit go on in a block below."""
    sizes = [
        max(columns(content) for content, _ in column) + 2 for column in zip(*rows, strict=True)
    ]
    blocks: list[list[int]] = [[0]]
    for place in range(1, len(sizes)):
        if blocks[-1][1:] and 1 + sum(sizes[each] for each in [*blocks[-1], place]) > width:
            blocks.append([0])
        blocks[-1].append(place)
    for number, block in enumerate(blocks):
        yield from [BLANK] * (number > 0)
        for row in rows:
            cells = [(padded(f" {row[n][0]} ", sizes[n], right=n > 0), row[n][1]) for n in block]
            yield Line([(" ", ""), *cells])


class Screen:
    """Colours and wraps on a terminal. A pipe gets plain, whole lines."""

    def __init__(self, stream: TextIO | None = None) -> None:
        self.stream = stream or sys.stdout
        self._console = None
        if self.stream.isatty() or os.environ.get("FORCE_COLOR"):
            from rich.console import Console  # Slow to import, and a pipe does not need it.

            plain = bool(os.environ.get("NO_COLOR"))
            self._console = Console(file=self.stream, color_system=None if plain else "auto")

    @property
    def width(self) -> int:
        wanted = os.environ.get("COLUMNS", "")
        if self._console:
            return self._console.width
        return int(wanted) if wanted.isdigit() else PIPE_WIDTH

    def show(self, lines: Iterable[Line]) -> None:
        """Styling is slow, so beyond what anyone would read the lines are plain."""
        room = _MOST_STYLED
        for line in lines:
            if self._console and (room := room - _LINE_LETTERS - len(str(line))) > 0:
                self._show_styled(line)
            else:
                self.stream.write(self._encodable(str(line)) + "\n")

    def _encodable(self, content: str) -> str:
        encoding = self.stream.encoding or "utf-8"
        if encoding.lower().startswith("utf"):
            return content
        return content.translate(_ASCII).encode(encoding, "backslashreplace").decode(encoding)

    def _show_styled(self, line: Line) -> None:
        from rich.text import Text

        assert self._console
        lead, body = (
            Text.assemble(
                *(
                    (self._encodable(_inert(each)), _HEAT.get(style, style))
                    for each, style in pieces
                )
            )
            for pieces in (line.lead, line.body)
        )
        hang = Text(self._encodable(line.hang or " " * lead.cell_len), "dim")
        if body and self.width - lead.cell_len < 16:
            self._console.print(lead, soft_wrap=True)
            lead = hang = Text(" " * min(4, self.width // 4))
        for row in body.wrap(self._console, max(1, self.width - lead.cell_len)) if body else [body]:
            row = lead + row
            row.rstrip()
            self._console.print(row, soft_wrap=True)
            lead = hang
