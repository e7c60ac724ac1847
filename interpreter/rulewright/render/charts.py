"""Odds as a bar chart, and as JSON."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, pairwise, takewhile
from math import isfinite
from typing import Any, NamedTuple

from rulewright.diagnostics.messages import columns
from rulewright.diagnostics.work import require, spend
from rulewright.language.decimals import decimal
from rulewright.language.metered import work_of
from rulewright.language.numbers import show_number
from rulewright.language.plain_values import as_json
from rulewright.render.figures import half_width, percent, short_fraction, with_decimal
from rulewright.render.lines import BLANK, Line, padded, text
from rulewright.render.words import in_words, words_for
from rulewright.runtime.odds.distribution import (
    CONFIDENCE,
    Estimate,
    Odds,
    near_mean,
    ordered_weights,
    wilson_interval,
)

_EIGHTHS = " ▏▎▍▌▋▊▉"
_LONGEST_BAR = 40
_ROWS_BEFORE_FOLDING = 40
_ROWS_FOR_A_SHAPE = 8
_MOST_ROWS = 120
_JSON_WORK = 120
_UNSEEN = 20_000
"""A tail whose whole chance is below one in this many rounds to 0.00%."""


class _Row(NamedTuple):
    label: str
    weight: int


def has_order(odds: Odds) -> bool:
    return odds.is_numeric and not isinstance(next(iter(odds)), bool)


def chart(odds: Odds, heading: str, width: int) -> Iterator[Line]:
    total, is_ordered = odds.total, has_order(odds)
    rows = _numeric_rows(odds) if is_ordered else _listed_rows(odds)
    chances = [Fraction(row.weight, total) for row in rows]
    table = [[heading, *(row.label for row in rows)], ["chance", *map(percent, chances)]]
    if not odds.exact:
        intervals = (wilson_interval(row.weight, total) for row in rows)
        table[1] = ["estimate", *(f"{float(chance):.2%}" for chance in chances)]
        table.append(["95% interval", *(f"{low:.2%}..{high:.2%}" for low, high in intervals)])
    if is_ordered:
        tails = list(accumulate(row.weight for row in reversed(rows)))[::-1]
        table.append(["at least", *(percent(Fraction(tail, total)) for tail in tails)])
    exact = [short_fraction(chance) for chance in chances]
    if odds.exact and all(exact) and len(rows) <= _ROWS_BEFORE_FOLDING and width >= 70:
        table.append(["exactly", *exact])
    widths = [max(map(columns, column)) for column in table]
    room = min(_LONGEST_BAR, width - sum(widths) - 2 * len(widths) - 2)
    *_, second, tallest = sorted([0, *(row.weight for row in rows)])
    # One towering outcome, such as the 0 of a miss, would flatten the shape of the rest.
    if len(rows) > _ROWS_FOR_A_SHAPE and tallest > 4 * second:
        tallest = second * 5 // 4 + 1
    for number, cells in enumerate(zip(*table, strict=True)):
        aligned = [
            padded(cell, size, right=is_ordered or place > 0)
            for place, (cell, size) in enumerate(zip(cells, widths, strict=True))
        ]
        figures = f"  {'  '.join(aligned)}  "
        if number:
            yield Line([(figures, ""), (_bar(rows[number - 1].weight, tallest, room), "cyan")])
        else:
            yield Line([(figures, "dim")])
    summary = list(_summary(odds))
    yield from [BLANK, *summary] if summary else []
    yield from estimate_lines(odds)


def _summary(odds: Odds) -> Iterator[Line]:
    if has_order(odds):
        mean = with_decimal(near_mean(odds))
        if isinstance(odds, Estimate):
            mean = f"about {decimal(near_mean(odds))} ±{half_width(odds.mean_interval):.2f}"
        low, median, high = map(words_for(odds), map(odds.quantile, (0.05, 0.5, 0.95)))
        spread = f"standard deviation {odds.standard_deviation:.2f}, 90% within {low}..{high}"
        yield text(f"mean {mean}", "bold", indent=2)
        yield text(f"median {median}, {spread}", indent=2)
    if odds.condition_chance != 1:
        yield text(f"the condition holds on {percent(odds.condition_chance)} of rolls", indent=2)


def estimate_lines(odds: Odds) -> list[Line]:
    if not isinstance(odds, Estimate):
        return []
    rolls = f"{odds.samples:,} roll{'s' * (odds.samples > 1)} with --seed {odds.seed}"
    return [BLANK, text(f"An estimate from {rolls}, with 95% confidence intervals.", "yellow")]


def _bar(weight: int, tallest: int, room: int) -> str:
    if weight > tallest:
        return f"{'█' * (room - 8)}//{'█' * 6}" if room > 8 else "█" * room
    full, part = divmod(weight * max(0, room) * 8 // tallest, 8)
    return ("█" * full + _EIGHTHS[part]).rstrip()


def _listed_rows(odds: Odds) -> list[_Row]:
    pairs = ordered_weights(odds)
    if len(pairs) > _MOST_ROWS:
        pairs = sorted(pairs, key=lambda pair: -pair[1])
    rows = [_Row(in_words(outcome), weight) for outcome, weight in pairs[:_MOST_ROWS]]
    rest = [weight for _, weight in pairs[_MOST_ROWS:]]
    return [*rows, _Row(f"{len(rest):,} others", sum(rest))] if rest else rows


def _numeric_rows(odds: Odds) -> list[_Row]:
    """A row for each outcome. In a long chart the faint tails fold, and then neighbours join."""
    outcomes, said = list(odds), words_for(odds)
    weights = [weight for _, weight in ordered_weights(odds)]
    first, last = 0, len(outcomes)
    if last > _ROWS_BEFORE_FOLDING:
        first, last = faint(weights), last - faint(weights[::-1])
    step = -(-(last - first) // _MOST_ROWS)
    cuts = sorted({0, *range(first, last, step), last, len(outcomes)})
    return [
        _Row(
            "..".join(dict.fromkeys([said(outcomes[start]), said(outcomes[end - 1])])),
            sum(weights[start:end]),
        )
        for start, end in pairwise(cuts)
    ]


def faint(weights: list[int]) -> int:
    """How many of the first outcomes together round to 0.00%."""
    total = sum(weights)
    return sum(1 for _ in takewhile(lambda tail: tail * _UNSEEN < total, accumulate(weights)))


def odds_json(odds: Odds) -> dict[str, Any]:
    """Exact figures are always text, so that a reader has one kind of thing to parse."""
    ordered, estimate = has_order(odds), odds if isinstance(odds, Estimate) else None
    total, weights = odds.total, {weight for _, weight in ordered_weights(odds)}
    digits_work = 3 * len(weights) * work_of(total, total) // 2
    require(len(odds) * (_JSON_WORK + total.bit_length() // 8) + digits_work)
    spend(len(weights) * work_of(total, total) // 2)
    chances = {each: show_number(Fraction(each, total)) for each in weights}
    return {
        "exact": odds.exact,
        "odds": [
            {"outcome": as_json(outcome), "chance": chances[weight]}
            | ({"interval": estimate.interval(outcome)} if estimate else {})
            for outcome, weight in ordered_weights(odds)
        ],
        "mean": show_number(odds.mean) if odds.is_numeric else None,
        "median": odds.median if ordered else None,
        "standard_deviation": _finite(odds.standard_deviation) if ordered else None,
        "condition_chance": show_number(odds.condition_chance),
        "estimate": None if estimate is None else _estimate_json(estimate),
    }


def _finite(number: float) -> float | None:
    return number if isfinite(number) else None


def _estimate_json(estimate: Estimate) -> dict[str, Any]:
    return {
        "samples": estimate.samples,
        "seed": estimate.seed,
        "confidence": float(CONFIDENCE),
        "mean_interval": [*map(_finite, estimate.mean_interval)] if estimate.is_numeric else None,
    }
