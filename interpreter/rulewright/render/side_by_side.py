"""Several values of one sweep in one table, with a row for each cell."""

from collections.abc import Iterator, Mapping

from rulewright.api.sweeps import Sweep
from rulewright.diagnostics.messages import columns
from rulewright.render.lines import Line, Piece, grid, padded
from rulewright.render.sweeps import (
    axes_of,
    figures_of,
    is_ordered,
    labels_of,
    mark,
    note_lines,
    outcomes_in,
)


def column_titles(label: str, sweep: Sweep) -> list[str]:
    """One for each of its figures."""
    if is_ordered(sweep):
        return [f"mean {label}"]
    if (outcomes := outcomes_in(sweep)) and all(isinstance(each, bool) for each in outcomes):
        return [f"chance of {label}"]
    return [f"{label}: {each.title}" for each in figures_of(sweep)]


def side_by_side_lines(parts: Mapping[str, Sweep], width: int) -> Iterator[Line]:
    """`parts` are the values by their labels."""
    first = next(iter(parts.values()))
    titles = [title for label, sweep in parts.items() for title in column_titles(label, sweep)]
    figures = [(sweep, figure) for sweep in parts.values() for figure in figures_of(sweep)]
    varied = [list(axes_of(first)), *labels_of(first).values()]
    for row, odds in zip(varied[1:], first.values(), strict=True):
        row[-1] += mark(odds)
    # All that is varied goes in the first column, which each block of a wide table repeats.
    sizes = [max(map(columns, column)) for column in zip(*varied, strict=True)]
    heading, *labels = ("  ".join(map(padded, row, sizes)) for row in varied)
    rows: list[list[Piece]] = [[(each, "dim") for each in [heading, *titles]]]
    for label, key in zip(labels, first, strict=True):
        cells: list[Piece] = [(f.shown(s[key]) if s[key] else "-", "") for s, f in figures]
        rows.append([(label, "bold"), *cells])
    yield from grid(rows, width)
    yield from note_lines(parts.values())
