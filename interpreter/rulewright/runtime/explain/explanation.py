"""An explanation: a tree of values, each with the lines that tell how it came about."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from rulewright.diagnostics.wording import printable


class Line(NamedTuple):
    kind: Literal["formula", "working", "dice", "modifier", "note"]
    text: str


@dataclass(frozen=True, repr=False)
class Explanation:
    """How one value came about. `str()` draws the tree; `children` are the values that it read."""

    name: str
    value: Any
    """As in the result. None for a value that is absent."""
    children: tuple["Explanation", ...]
    _shown: str
    _lines: tuple[Line, ...] = ()
    _source: str = ""
    _origin: str = ""

    @property
    def _headline(self) -> str:
        return f"{self.name} = {self._shown}" if self._shown else self.name

    @property
    def _label(self) -> str:
        """The heading that it comes from, and the variant that changed it."""
        return "; ".join(part for part in (self._source, self._origin) if part)

    def _rows(self, first: str = "", rest: str = "") -> Iterator[tuple[str, "Explanation | Line"]]:
        """Each row of the drawing, after the branches that lead to it."""
        yield first, self
        for line in self._lines:
            yield rest + ("│  " if self.children else "   "), line
        for child in self.children:
            is_last = child is self.children[-1]
            branch, trunk = ("└─ ", "   ") if is_last else ("├─ ", "│  ")
            yield from child._rows(rest + branch, rest + trunk)

    def __str__(self) -> str:
        rows = []
        for branches, row in self._rows():
            if isinstance(row, Line):
                rows.append(branches + row.text)
            else:
                label = f"  [{row._label}]" if row._label else ""
                rows.append(f"{branches}{row._headline}{label}")
        return printable("\n".join(rows))

    def __repr__(self) -> str:
        return f"<Explanation of {self._headline}>"
