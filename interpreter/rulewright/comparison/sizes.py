"""How far a value has moved, on one scale for all kinds of value."""

from fractions import Fraction
from typing import Any

from rulewright.comparison.report import Effect, Legality
from rulewright.runtime.odds.distribution import Odds

_UNMEASURED = Fraction(1, 2)


def units_clash(was: str, now: str) -> bool:
    """To name a unit for the first time is only wording."""
    return bool(was and now and was != now)


def size_of(item: Effect | Legality) -> Fraction:
    if isinstance(item, Legality):
        return abs(item.chances[0] - item.chances[1]) if item.chances else _UNMEASURED
    return distance(item.old, item.new, units_clash(*item.units))


def distance(old: Any, new: Any, is_another_unit: bool = False) -> Fraction:
    """From 0 to 1: the share of rolls that come out otherwise, or a number's relative change."""
    if is_another_unit:
        return _UNMEASURED
    if isinstance(old, Odds) and isinstance(new, Odds):
        if len(old) == len(new) == 1:
            return distance(*old, *new)
        moved = sum(
            abs(old.weights.get(n, 0) * new.total - new.weights.get(n, 0) * old.total)
            for n in old.weights.keys() | new.weights.keys()
        )
        return Fraction(moved, 2 * old.total * new.total)
    if all(isinstance(each, int | Fraction) and not isinstance(each, bool) for each in (old, new)):
        # With the 1, a step from nothing is not all the change that there can be.
        gap = abs(old - new)
        return Fraction(gap, gap + min(abs(old), abs(new)) + 1)
    return _UNMEASURED if old != new else Fraction(0)
