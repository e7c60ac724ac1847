"""How far a mean or a chance moves between two sides that rolled the same dice."""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright.language.numbers import Number
from rulewright.runtime.odds.distribution import CONFIDENCE, Estimate, Odds, in_order, outcome_type

Pairs = Mapping[tuple[Any, Any], int]
"""How many rolls gave each outcome on the old side together with each on the new."""

# Of many outcomes some would seem to move by luck alone, so their intervals are made wider.
_FEW_OUTCOMES = 3


class Difference(NamedTuple):
    """The new side less the old, with its 95% confidence interval."""

    outcome: Any
    """The outcome whose chance it is; None for the mean."""
    estimate: Fraction
    low: float
    high: float
    rolls_apart: int
    """In how many rolls the sides came out differently."""

    @property
    def is_clear(self) -> bool:
        """The interval leaves out 0."""
        return self.low > 0 or self.high < 0


class PairedEstimate(Estimate):
    """The new side's estimate, from the same dice as the old side's."""

    against: Estimate
    differences: tuple[Difference, ...]

    @property
    def is_clear(self) -> bool:
        return self.differences[0].is_clear


def differences(old: Odds, new: Odds, pairs: Pairs) -> tuple[Difference, ...]:
    """That of the mean, or of the chance of true, or else of each outcome's, the largest first."""
    outcomes = in_order(dict.fromkeys([*old, *new]), outcome_type(new))
    if all(isinstance(each, bool) for each in outcomes):
        outcomes = [True]
    elif is_a_quantity(old) and is_a_quantity(new):
        gaps: Counter[Number] = Counter()
        for (was, now), rolls in pairs.items():
            gaps[Fraction(now) - Fraction(was)] += rolls
        step = max(max(gaps), -min(gaps)) or Fraction(max(outcomes)) - Fraction(min(outcomes)) or 1
        return (_difference(None, gaps, step, 1 - CONFIDENCE),)
    moves: dict[Any, Counter[Number]] = {each: Counter() for each in (*old, *new, *outcomes)}
    for (was, now), rolls in pairs.items():
        if was != now:
            moves[was][-1] += rolls
            moves[now][1] += rolls
    doubt = (1 - CONFIDENCE) * Fraction(_FEW_OUTCOMES, max(_FEW_OUTCOMES, len(outcomes)))
    found = []
    for outcome in outcomes:
        moves[outcome][0] = old.total - moves[outcome].total()
        each = _difference(outcome, moves[outcome], 1, doubt)
        found.append(each._replace(low=max(each.low, -1.0), high=min(each.high, 1.0)))
    return tuple(sorted(found, key=lambda each: (not each.is_clear, -abs(each.estimate))))


def is_a_quantity(odds: Odds) -> bool:
    """A scale whose rungs all have names is a list of states, whose mean says nothing."""
    scale = outcome_type(odds).scale
    is_named = scale and not scale.endless and len(scale.named) == len(scale.worths)
    return odds.is_numeric and not isinstance(next(iter(odds)), bool) and not is_named


def _difference(outcome: Any, gaps: Counter[Number], step: Number, doubt: Fraction) -> Difference:
    """The normal interval of the mean gap, after two more rolls with a gap of `step` either way.

    Those keep it from shrinking to nothing where the sides seldom part. For a chance, it is Bonett
    and Price's adjusted Wald interval for paired proportions.
    """
    from statistics import NormalDist  # Slow to import, and seldom needed.

    rolls, total = gaps.total(), sum(gap * times for gap, times in gaps.items())
    squares = sum(gap * gap * times for gap, times in gaps.items()) + 2 * step * step
    centre = Fraction(total, rolls + 2)
    variance = (Fraction(squares, rolls + 2) - centre**2) / (rolls + 2)
    z, apart = NormalDist().inv_cdf(float(1 - doubt / 2)), rolls - gaps[0]
    if outcome is None:  # A few gaps say little of their own spread: this is nearly Student's t.
        z *= 1 + (z * z + 1) / (4 * (apart + 1))
    margin = z * float(_decimal(variance).sqrt())
    middle, estimate = float(_decimal(centre)), Fraction(total, rolls)
    return Difference(outcome, estimate, middle - margin, middle + margin, apart)


def _decimal(number: Fraction) -> Decimal:
    return Decimal(number.numerator) / number.denominator
