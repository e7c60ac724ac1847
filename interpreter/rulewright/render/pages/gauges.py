"""A rule's bars, with the amounts that one result gives them."""

from fractions import Fraction
from typing import NamedTuple

from rulewright.api.selection import Selection
from rulewright.checker.bars import Bar
from rulewright.language.numbers import Number, simplest
from rulewright.render.essentials import label
from rulewright.render.words import in_words
from rulewright.runtime.program import evaluation_of
from rulewright.runtime.results import Result


class Segment(NamedTuple):
    name: str
    shown: str
    colour: str
    start: float
    size: float
    is_loss: bool


class Gauge(NamedTuple):
    """A bar with its amounts. Places are percentages of its length."""

    label: str
    total: str
    most: str
    glow: bool
    segments: list[Segment]


def gauge_of(bar: Bar, result: Result) -> Gauge:
    """Gains lie end to end, and losses are then cut from the end. An absent value draws nothing."""
    amounts: dict[str, Number] = {name: result.get(name, 0) for name in bar.segments}
    most = result.get(bar.most, 0) if isinstance(bar.most, str) else bar.most
    length = max(most, sum(each for each in amounts.values() if each > 0)) or 1
    labels = {
        each.path: label(each)
        for each in Selection(with_hidden=True).values(evaluation_of(result).rule)
    }
    segments = []
    reached: Number = 0
    for name, amount in sorted(amounts.items(), key=lambda pair: pair[1] < 0):
        low, high = sorted(max(0, end) for end in (reached, reached + amount))
        start, size = (round(float(Fraction(100 * x, length)), 2) for x in (low, high - low))
        segments.append(
            Segment(labels[name], in_words(amount), bar.segments[name], start, size, amount < 0)
        )
        reached += amount
    return Gauge(bar.label, in_words(simplest(reached)), in_words(most), bar.glow, segments)
