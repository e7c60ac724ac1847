"""One value before and after, over varied inputs."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from rulewright.api.sweeps import Sweep
from rulewright.comparison.sides import are_equal
from rulewright.render.charts import has_order, odds_json
from rulewright.render.diffs.phrases import movement
from rulewright.render.lines import BLANK, Line, Piece, grid, text
from rulewright.render.markdown import escaped
from rulewright.render.values import as_text, decimal, percent
from rulewright.runtime.odds.distribution import Odds


class Table(NamedTuple):
    caption: str
    rows: list[list[Piece]]
    """The first row and column are labels. A cell is green if it rose, red if it fell."""


def _cell(old: Odds, new: Odds) -> Piece:
    if not (old._is_numeric and new._is_numeric):
        return ("same", "dim") if are_equal(old, new) else (movement(old, new), "yellow")
    before, after = (
        decimal(each.mean) if has_order(each) else percent(each[True]) for each in (old, new)
    )
    if old.mean == new.mean:
        return (before, "dim") if are_equal(old, new) else (f"{before} → {after}", "yellow")
    return f"{before} → {after}", "green" if new.mean > old.mean else "red"


def tables(value: str, old: Sweep, new: Sweep) -> Iterator[Table]:
    axes, first = old._axes, next(iter(old.values()))
    what = f"mean {value}" if has_order(first) else f"chance of {value}"
    if len(axes) == 1:
        rows: list[list[Piece]] = [
            [(as_text(key[0]), "bold"), _cell(old[key], new[key])] for key in old
        ]
        yield Table(what, [[(old.names[0], "dim"), ("old → new", "dim")], *rows])
        return
    *outer, down, across = axes
    for fixed in product(*(axes[name] for name in outer)):
        heads: list[Piece] = [(as_text(each), "bold") for each in axes[across]]
        rows = [[(f"{down} \\ {across}", "dim"), *heads]]
        for row in axes[down]:
            keys = [(*fixed, row, each) for each in axes[across]]
            rows.append([(as_text(row), "bold"), *(_cell(old[key], new[key]) for key in keys)])
        settings = [f"{name}={as_text(each)}" for name, each in zip(outer, fixed, strict=True)]
        yield Table(", ".join([what, *settings]), rows)


def table_lines(title: str, found: list[Table], width: int) -> Iterator[Line]:
    yield text(title, "bold")
    for caption, rows in found:
        yield from [BLANK, text(caption, "bold", indent=2), *grid(rows, width)]


def table_markdown(title: str, found: list[Table]) -> str:
    lines = [f"# {escaped(title)}"]
    for caption, rows in found:
        head, *body = (f"| {' | '.join(escaped(cell) for cell, _ in row)} |" for row in rows)
        lines += ["", f"## {escaped(caption)}", "", head, "|---" * len(rows[0]) + "|", *body]
    return "\n".join(lines) + "\n"


def table_json(old: Sweep, new: Sweep) -> dict[str, Any]:
    cells = [
        {
            "inputs": dict(zip(old.names, key, strict=True)),
            "old": odds_json(old[key]),
            "new": odds_json(new[key]),
        }
        for key in old
    ]
    return {"vary": old.names, "cells": cells}
