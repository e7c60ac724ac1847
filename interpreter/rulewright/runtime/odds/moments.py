"""Weighted sums of outcomes, for a mean or a variance.

Many different denominators make the exact sum very long: the mean of `1 / (d200000)` has 87,000
digits. What is only to be shown to a few places is therefore worked out from rounded outcomes.
"""

from fractions import Fraction
from itertools import zip_longest
from typing import Any

from rulewright.diagnostics import limits
from rulewright.diagnostics.allowances import allowance
from rulewright.diagnostics.work import spend
from rulewright.language.metered import work_of

_MOST_BITS_OF_DENOMINATORS = 20_000
_SPARE_BITS = 200


def exact_sum(weights: dict[Any, int], power: int) -> Fraction:
    """Of each outcome to this power, times its weight."""
    tops: dict[int, int] = {}
    for outcome, weight in weights.items():
        top, bottom = outcome.as_integer_ratio()
        tops[bottom] = tops.get(bottom, 0) + top**power * weight
    parts = [Fraction(top, bottom**power) for bottom, top in tops.items()]
    if len(parts) == 1:
        return parts[0]
    message = "the exact mean or variance of these outcomes has too many digits"
    return allowance(limits.ODDS_WORK, message, "round the value first").running(_in_pairs, parts)


def _in_pairs(parts: list[Fraction]) -> Fraction:
    """Adding them one by one would go through the longest sum each time."""
    while len(parts) > 1:
        pairs = list(zip_longest(parts[::2], parts[1::2], fillvalue=Fraction(0)))
        spend(sum(work_of(*pair) for pair in pairs) // 4)
        parts = [first + second for first, second in pairs]
    return parts[0]


def near_sums(weights: dict[Any, int]) -> tuple[Fraction, Fraction]:
    """Those of the outcomes and of their squares: exact if that is cheap, else to 60 digits."""
    bottoms = {outcome.denominator for outcome in weights}
    if sum(map(int.bit_length, bottoms)) < _MOST_BITS_OF_DENOMINATORS:
        return exact_sum(weights, 1), exact_sum(weights, 2)
    shift = _SPARE_BITS + max(bottoms).bit_length()
    plain = squares = 0
    for outcome, weight in weights.items():
        top, bottom = outcome.as_integer_ratio()
        scaled = (top << shift) // bottom
        plain, squares = plain + scaled * weight, squares + scaled * scaled * weight
    return Fraction(plain, 1 << shift), Fraction(squares, 1 << 2 * shift)
