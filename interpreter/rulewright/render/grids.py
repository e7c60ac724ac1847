"""Lays the cells of a sweep out in rows and columns."""

from collections.abc import Callable, Container, Iterator
from itertools import product
from typing import Any, NamedTuple

from rulewright.render.lines import BLANK, Line, Piece, grid, text
from rulewright.render.words import words_for


class Grid(NamedTuple):
    caption: str
    rows: list[list[Piece]]
    """The first row and the first column are labels."""

    def lines(self, width: int) -> list[Line]:
        return [BLANK, text(self.caption, "bold", indent=2), *grid(self.rows, width)]


def grids(
    axes: dict[str, list[Any]],
    what: str,
    cell: Callable[[tuple[Any, ...]], Piece],
    corner: str = "{} \\ {}",
    present: Container[tuple[Any, ...]] | None = None,
) -> Iterator[Grid]:
    """The last two inputs are the rows and the columns; there is a grid for each of the rest.

    A row, a column or a grid is left out if none of its cells is `present`.
    """
    *outer, down, across = axes
    said = {name: words_for(values) for name, values in axes.items()}
    for fixed in product(*(axes[name] for name in outer)):
        pairs = product(axes[down], axes[across])
        found = [pair for pair in pairs if present is None or (*fixed, *pair) in present]
        if not found:
            continue
        used = {x for _, x in found}
        columns = [x for x in axes[across] if x in used]
        heads: list[Piece] = [(said[across](each), "bold") for each in columns]
        rows: list[list[Piece]] = [[(corner.format(down, across), "dim"), *heads]]
        for row in dict(found):
            rows.append([(said[down](row), "bold"), *(cell((*fixed, row, x)) for x in columns)])
        settings = (f"{name}={said[name](each)}" for name, each in zip(outer, fixed, strict=True))
        yield Grid(", ".join([what, *settings]), rows)
