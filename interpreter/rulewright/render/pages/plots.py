"""One distribution, or two over each other, as bars that a template can lay out."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from rulewright.render.charts import faint, has_order
from rulewright.render.figures import percent, short_fraction
from rulewright.render.words import in_words, words_for
from rulewright.runtime.odds.distribution import Odds, ordered_weights, wilson_interval

_MOST_COLUMNS = 80
_MOST_ROWS = 40
_MOST_TICK_LETTERS = 34
"""What fits under a chart on a phone."""
_COLUMNS_FOR_A_SHAPE = 8


class Mark(NamedTuple):
    """One side's chance of one outcome. Sizes are percentages of the chart."""

    size: float
    is_cut: bool
    chance: str
    exactly: str
    at_least: str
    interval: str
    whisker: tuple[float, float] | None


class Bin(NamedTuple):
    label: str
    tick: str
    marks: list[Mark]


class Plot(NamedTuple):
    is_ordered: bool
    """Numbers stand in columns along an axis; other outcomes lie in rows."""
    top: str
    bins: list[Bin]


Weighed = tuple[str, list[int]]
"""A label, and each side's weight under it."""


def plot(*sides: Odds) -> Plot:
    is_ordered = all(map(has_order, sides))
    groups = _ranges(sides) if is_ordered else _choices(sides)
    totals = [side.total or 1 for side in sides]
    top = _top([max(map(_reach, sides, weights)) for _, weights in groups], is_ordered)
    longest = max((len(label.partition("..")[0]) + 1 for label, _ in groups), default=1)
    every = max(1, -(-len(groups) * longest // _MOST_TICK_LETTERS))
    tails, bins = totals, []
    for place, (label, weights) in enumerate(groups):
        marks = [_mark(*each, top) for each in zip(sides, weights, tails, strict=True)]
        bins.append(Bin(label, "" if place % every else label.partition("..")[0], marks))
        tails = [tail - weight for tail, weight in zip(tails, weights, strict=True)]
    return Plot(is_ordered, percent(top), bins)


def _reach(odds: Odds, weight: int) -> Fraction:
    """An estimate needs room for its interval."""
    if odds.exact:
        return Fraction(weight, odds.total or 1)
    return Fraction(wilson_interval(weight, odds.total)[1])


def _top(chances: list[Fraction], is_ordered: bool) -> Fraction:
    if not is_ordered:
        return Fraction(1)
    *_, second, tallest = sorted([Fraction(0), *chances])
    # One towering outcome, such as the 0 of a miss, would flatten the shape of the rest.
    is_towering = len(chances) > _COLUMNS_FOR_A_SHAPE and tallest > 4 * second > 0
    return second * 5 / 4 if is_towering else tallest


def _mark(odds: Odds, weight: int, tail: int, top: Fraction) -> Mark:
    total = odds.total or 1
    chance = Fraction(weight, total)

    def size(share: Fraction | float) -> float:
        return round(100 * min(1.0, float(Fraction(share) / top)), 2)

    mark = Mark(size(chance), chance > top, percent(chance), "", "", "", None)
    mark = mark._replace(at_least=percent(Fraction(tail, total)))
    if odds.exact:
        return mark._replace(exactly=short_fraction(chance))
    low, high = wilson_interval(weight, total)
    return mark._replace(
        chance=f"{float(chance):.2%}",
        interval=f"{low:.2%} to {high:.2%}",
        whisker=(size(low), round(size(high) - size(low), 2)),
    )


def _choices(sides: Sequence[Odds]) -> list[Weighed]:
    found: dict[str, list[int]] = {}
    for place, side in enumerate(sides):
        for outcome in side:
            found.setdefault(in_words(outcome), [0] * len(sides))[place] += side.weights[outcome]
    groups = list(found.items())
    if len(groups) <= _MOST_ROWS:
        return groups
    totals = [side.total or 1 for side in sides]
    groups.sort(key=lambda group: -max(map(Fraction, group[1], totals)))
    rest = [weights for _, weights in groups[_MOST_ROWS:]]
    others = [sum(column) for column in zip(*rest, strict=True)]
    return [*groups[:_MOST_ROWS], (f"{len(rest):,} others", others)]


def _ranges(sides: Sequence[Odds]) -> list[Weighed]:
    """A column for each outcome. In a wide chart the faint tails fold, and then neighbours join."""
    outcomes: list[Any] = sorted(set().union(*sides)) if sides[1:] else list(sides[0])
    if all(type(each) is int for each in outcomes) and outcomes[-1] - outcomes[0] < _MOST_COLUMNS:
        outcomes = list(range(outcomes[0], outcomes[-1] + 1))  # A gap is part of the shape.
    weights = [
        [weight for _, weight in ordered_weights(side)]
        if len(side) == len(outcomes)
        else [side.weights.get(each, 0) for each in outcomes]
        for side in sides
    ]
    first, last, said = 0, len(outcomes), words_for(outcomes)
    if last > _MOST_ROWS:
        first = min(map(faint, weights))
        last -= min(faint(each[::-1]) for each in weights)
    step = -(-(last - first) // _MOST_COLUMNS)
    cuts = sorted({0, *range(first, last, step), last, len(outcomes)})
    return [
        (
            "..".join(dict.fromkeys([said(outcomes[start]), said(outcomes[end - 1])])),
            [sum(each[start:end]) for each in weights],
        )
        for start, end in pairwise(cuts)
    ]
