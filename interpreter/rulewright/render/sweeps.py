"""A sweep as a table, as heat maps and as JSON."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, NamedTuple

from rulewright.api.sweep_versions import VARIANTS
from rulewright.api.sweeps import Sweep
from rulewright.diagnostics.wording import listed
from rulewright.language.decimals import decimal
from rulewright.language.numbers import Number
from rulewright.language.types import ANY, either
from rulewright.render.charts import has_order, odds_json
from rulewright.render.figures import half_width, percent
from rulewright.render.grids import Grid, grids
from rulewright.render.lines import Line, Piece, Style, grid, text
from rulewright.render.words import in_words, words_for
from rulewright.runtime.odds.distribution import (
    Estimate,
    Odds,
    in_order,
    near_mean,
    outcome_type,
)

_HEAT: list[Style] = ["heat0", "heat1", "heat2", "heat3", "heat4", "heat5"]
_MOST_OUTCOMES = 8


class _Figure(NamedTuple):
    """One number that stands for a cell's odds."""

    title: str
    number: Callable[[Odds], Number]
    shown: Callable[[Odds], str]


def outcomes_in(sweep: Sweep) -> list[Any]:
    found = dict.fromkeys(outcome for odds in sweep.values() for outcome in odds)
    # Variants may name other choices.
    types = {id(each): each for each in map(outcome_type, sweep.values())}
    first, *others = list(types.values()) or [ANY]
    return in_order(found, first if first.parts else either(first, *others) or ANY)


def is_ordered(sweep: Sweep) -> bool:
    return any(sweep.values()) and all(has_order(odds) for odds in sweep.values() if odds)


def axes_of(sweep: Sweep) -> dict[str, list[Any]]:
    """Under the headings that a reader sees."""
    heading = "with variant" if "variant" in sweep.names else "variant"
    return {heading if name == VARIANTS else name: each for name, each in sweep.axes.items()}


def labels_of(sweep: Sweep) -> dict[tuple[Any, ...], list[str]]:
    """What is varied in each cell, in words."""
    axes = list(map(words_for, sweep.axes.values()))
    return {key: [said(each) for said, each in zip(axes, key, strict=True)] for key in sweep}


def left_out_note(sweep: Sweep) -> str:
    """Empty if no cell is left out."""
    if not (count := len(sweep.left_out)):
        return ""
    names = Counter(each.name for broken in sweep.left_out.values() for each in broken)
    broken = listed([name for name, _ in names.most_common()], "or")
    if not sweep:
        return f"No cell is legal: each one breaks {broken}. {count:,} left out."
    verb = "is" if count == 1 else "are"
    return f"{count:,} of {count + len(sweep):,} cells {verb} left out, for breaking {broken}."


def _mean(odds: Odds) -> str:
    margin = f" ±{half_width(odds.mean_interval):.2f}" if isinstance(odds, Estimate) else ""
    return decimal(near_mean(odds)) + margin


def _chance_of(outcome: Any) -> _Figure:
    def shown(odds: Odds) -> str:
        if isinstance(odds, Estimate):
            return f"{float(odds[outcome]):.1%} ±{100 * half_width(odds.interval(outcome)):.1f}"
        return percent(odds[outcome])

    return _Figure(in_words(outcome), lambda odds: odds[outcome], shown)


def figures_of(sweep: Sweep) -> list[_Figure]:
    outcomes = outcomes_in(sweep)
    if is_ordered(sweep):
        return [_Figure("mean", near_mean, _mean)]
    if outcomes and all(isinstance(each, bool) for each in outcomes):
        return [_chance_of(True)]
    likeliest = sorted(outcomes, key=lambda each: -max(odds[each] for odds in sweep.values()))
    return [_chance_of(each) for each in outcomes if each in likeliest[:_MOST_OUTCOMES]]


def sweep_lines(sweep: Sweep, width: int) -> Iterator[Line]:
    figures = figures_of(sweep)
    if len(sweep.names) == 1:
        yield from _table(sweep, figures, width)
    else:
        maps = (each for figure in figures for each in _heat_maps(sweep, figure))
        yield from [line for each in maps for line in each.lines(width)][1:]
    yield from note_lines([sweep])


def note_lines(sweeps: Collection[Sweep]) -> Iterator[Line]:
    if any(not is_ordered(each) and len(outcomes_in(each)) > _MOST_OUTCOMES for each in sweeps):
        yield text(f"the {_MOST_OUTCOMES} likeliest outcomes; --csv has them all", "dim", indent=2)
    if not all(all(each.values()) for each in sweeps):
        yield text("-  the condition never holds", "dim", indent=2)


def mark(odds: Odds) -> str:
    return "*" if odds.violations else ""


def _table(sweep: Sweep, figures: list[_Figure], width: int) -> Iterator[Line]:
    columns = [(figure.title, figure.shown) for figure in figures]
    if is_ordered(sweep):
        said = words_for(each for odds in sweep.values() for each in odds.weights)
        columns += [
            ("deviation", lambda odds: f"{odds.standard_deviation:.2f}"),
            ("median", lambda odds: said(odds.median)),
            ("90% within", lambda odds: "..".join(said(odds.quantile(q)) for q in (0.05, 0.95))),
        ]
    rows: list[list[Piece]] = [[(title, "dim") for title in [*axes_of(sweep), *dict(columns)]]]
    for (label,), odds in zip(labels_of(sweep).values(), sweep.values(), strict=True):
        cells: list[Piece] = [(shown(odds) if odds else "-", "") for _, shown in columns]
        rows.append([(label + mark(odds), "bold"), *cells])
    yield from grid(rows, width)


def _heat_maps(sweep: Sweep, figure: _Figure) -> Iterator[Grid]:
    numbers = {key: figure.number(odds) for key, odds in sweep.items() if odds}
    low, high = min(numbers.values(), default=0), max(numbers.values(), default=0)

    def cell(key: tuple[Any, ...]) -> Piece:
        if key not in sweep:
            return "", ""
        if key not in numbers:
            return "-", "dim"
        level = (numbers[key] - low) * len(_HEAT) // (high - low or 1)
        return figure.shown(sweep[key]) + mark(sweep[key]), _HEAT[min(level, len(_HEAT) - 1)]

    what = figure.title if figure.title == "mean" else f"chance of {figure.title}"
    return grids(axes_of(sweep), what, cell, present=sweep)


def sweep_json(sweep: Sweep, parts: Mapping[str, Sweep], is_whole: bool) -> dict[str, Any]:
    """`parts` are several values one by one. Unless `is_whole`, `sweep` is just one of them."""
    cells = [
        {
            "inputs": dict(zip(sweep.names, key, strict=True)),
            **(odds_json(odds) if is_whole else {}),
            **({"values": {n: odds_json(each[key]) for n, each in parts.items()}} if parts else {}),
            "violations": odds.violations,
        }
        for key, odds in sweep.items()
    ]
    return {"vary": sweep.names, "cells": cells, "left_out": len(sweep.left_out)}
