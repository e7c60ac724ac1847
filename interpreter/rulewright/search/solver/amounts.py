"""Exact numbers that are not yet known, and their arithmetic.

Each is a ratio of whole numbers wherever it can be, as the solver is far surer of those.
"""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor, inf, lcm
from typing import Any, TypeAlias

from rulewright.language.numbers import Number, bounded, simplest
from rulewright.search.solver.formulas import Formula, Sort, Truth, negated

Part: TypeAlias = int | Formula
End: TypeAlias = Number | float

_FEW = 64
_FEW_DIVISORS = 12
_FAR = 10**30


@dataclass(frozen=True, eq=False, slots=True)
class Unsettled:
    """`top / bottom`, where `bottom` is above 0."""

    top: Formula
    bottom: Part = 1
    low: End = -inf
    high: End = inf
    among: frozenset[Number] | None = None
    """All that it can be, if those are known and few."""


Amount: TypeAlias = Number | Unsettled


def _parts(amount: Amount) -> tuple[Part, Part]:
    return (amount.top, amount.bottom) if isinstance(amount, Unsettled) else _ratio(amount)


def _ratio(number: Number) -> tuple[int, int]:
    return number.numerator, number.denominator


def ends(amount: Amount) -> tuple[End, End]:
    low, high = (amount.low, amount.high) if isinstance(amount, Unsettled) else (amount, amount)
    return -inf if low < -_FAR else min(low, _FAR), inf if high > _FAR else max(high, -_FAR)


def _sort(*parts: Part) -> Sort:
    return "Real" if any(isinstance(p, Formula) and p.sort == "Real" for p in parts) else "Int"


def denominator(amount: Amount) -> int | None:
    """A number that always makes it whole, if one is known."""
    top, bottom = _parts(amount)
    return bottom if isinstance(bottom, int) and _sort(top) == "Int" else None


def possible(amount: Amount, most: int) -> list[Number] | None:
    """All that it can be; None if those are more than `most`."""
    if not isinstance(amount, Unsettled):
        return [amount]
    if amount.among is not None:
        return sorted(amount.among) if len(amount.among) <= most else None
    (low, high), parts = ends(amount), denominator(amount)
    if not parts or high - low == inf or (high - low) * parts >= most:
        return None
    return [simplest(Fraction(n, parts)) for n in range(ceil(low * parts), floor(high * parts) + 1)]


def _among(amount: Amount) -> frozenset[Number] | None:
    return amount.among if isinstance(amount, Unsettled) else frozenset((amount,))


def _made(
    top: Part, bottom: Part, reach: Iterable[End], among: frozenset[Number] | None = None
) -> Amount:
    if among and len(among) == 1:
        return min(among)
    if isinstance(top, int) and isinstance(bottom, int):
        return simplest(Fraction(top, bottom))
    top = Formula("Int", "+", (top, 0)) if isinstance(top, int) else top
    reach = list(among or reach)
    return Unsettled(top, bottom, min(reach), max(reach), among if len(reach) <= _FEW else None)


def _pairs(
    combine: Callable[[Any, Any], Any], first: Amount, second: Amount
) -> frozenset[Number] | None:
    ours, theirs = _among(first), _among(second)
    if ours is None or theirs is None or len(ours) * len(theirs) > 2 * _FEW:
        return None
    return frozenset(combine(one, other) for one in ours for other in theirs)


def _times(first: Part, second: Part) -> Part:
    if isinstance(first, int) and isinstance(second, int):
        return first * second
    if first == 0 or second == 1:
        return first
    if second == 0 or first == 1:
        return second
    return Formula(_sort(first, second), "*", (first, second))


def _over_one(first: Amount, second: Amount) -> tuple[Part, Part, Part]:
    """Their tops over a common bottom, and that bottom."""
    (top, bottom), (other, below) = _parts(first), _parts(second)
    if isinstance(bottom, int) and isinstance(below, int):
        common = lcm(bottom, below)
        return _times(top, common // bottom), _times(other, common // below), common
    if bottom is below:
        return top, other, bottom
    return _times(top, below), _times(other, bottom), _times(bottom, below)


def _are_known(*amounts: Any) -> bool:
    return not any(isinstance(each, Unsettled) for each in amounts)


def add(first: Any, second: Any) -> Amount:
    if _are_known(first, second):
        return bounded(simplest(first + second))
    if first == 0 or second == 0:
        nonzero: Amount = second if first == 0 else first
        return nonzero
    top, other, bottom = _over_one(first, second)
    reach = map(operator.add, ends(first), ends(second))
    total = Formula(_sort(top, other), "+", (top, other))
    return _made(total, bottom, reach, _pairs(operator.add, first, second))


def subtract(first: Amount, second: Amount) -> Amount:
    return add(first, multiply(-1, second))


def multiply(first: Any, second: Any) -> Amount:
    if _are_known(first, second):
        return bounded(simplest(first * second))
    if first == 0 or second == 0:
        return 0
    if isinstance(first, Unsettled) and isinstance(second, Unsettled):
        # A product of unknowns is hard to reason about; a case for each value of one is not.
        splits = [(possible(a, _FEW), a, b) for a, b in ((first, second), (second, first))]
        values, split, kept = min(splits, key=lambda each: len(each[0] or ()) or inf)
        if values:
            return _by_cases(split, values, lambda value: multiply(value, kept))
    (top, bottom), (other, below) = _parts(first), _parts(second)
    reach = _products(ends(first), ends(second))
    among = _pairs(operator.mul, first, second)
    return _made(_times(top, other), _times(bottom, below), reach, among)


def _by_cases(split: Amount, values: list[Number], work: Callable[[Number], Amount]) -> Amount:
    found = work(values[0])
    for value in values[1:]:
        found = amount_if(compare("==", split, value), work(value), found)
    return found


def divide(first: Amount, second: Amount, rounds_down: bool = False) -> Amount:
    """It gives anything for a divisor of 0, which is for the caller to rule out."""
    finish = round_down if rounds_down else lambda amount: amount
    if values := possible(second, _FEW if rounds_down else _FEW_DIVISORS):
        values = [each for each in values if each] or [1]
        return _by_cases(second, values, lambda n: finish(multiply(first, Fraction(1) / n)))
    assert isinstance(second, Unsettled)
    sign = amount_if(compare("<", second, 0), -1, 1)
    size = _parts(amount_if(compare("==", second, 0), 1, absolute(second)))
    low, high = ends(absolute(second))
    least = low or (Fraction(1, parts) if (parts := denominator(second)) else 0)
    inverse = (
        0 if high == inf else Fraction(1) / max(high, 1),
        Fraction(1) / least if least else inf,
    )
    signed = multiply(first, sign)
    top, bottom = _parts(signed)
    reach = _products(ends(signed), inverse)
    return finish(_made(_times(top, size[1]), _times(bottom, size[0]), reach))


def _products(first: Iterable[End], second: tuple[End, End]) -> list[End]:
    return [one * other if one and other else 0 for one in first for other in second]


def round_down(amount: Amount) -> Amount:
    if not isinstance(amount, Unsettled):
        return floor(amount)
    top, bottom = amount.top, amount.bottom
    if _sort(top, bottom) == "Real":
        whole = Formula("Int", "to_int", (as_formula(amount),))
    else:
        whole = top if bottom == 1 else Formula("Int", "div", (top, bottom))
    reach = (end if abs(end) == inf else floor(end) for end in ends(amount))
    return _made(whole, 1, reach, amount.among and frozenset(map(floor, amount.among)))


def as_formula(amount: Unsettled) -> Formula:
    return amount.top if amount.bottom == 1 else Formula("Real", "/", (amount.top, amount.bottom))


def is_whole(amount: Amount) -> Truth:
    return denominator(amount) == 1 or compare("==", round_down(amount), amount)


def compare(symbol: str, first: Amount, second: Amount) -> Truth:
    if symbol in (">", ">="):
        return compare(symbol.replace(">", "<"), second, first)
    if symbol == "!=":
        return negated(compare("==", first, second))
    test = {"<": operator.lt, "<=": operator.le, "==": operator.eq}[symbol]
    if first is second:
        return bool(test(0, 0))
    if (verdicts := _pairs(test, first, second)) and len(verdicts) == 1:
        return bool(min(verdicts))
    (low, high), (other_low, other_high) = ends(first), ends(second)
    if low > other_high or high < other_low:
        return bool(test(low, other_low))
    if symbol != "==" and (high == other_low if symbol == "<=" else low == other_high):
        return symbol == "<="
    return Formula("Bool", symbol.replace("==", "="), _over_one(first, second)[:2])


def amount_if(condition: Truth, then: Amount, otherwise: Amount) -> Amount:
    if isinstance(condition, bool) or then is otherwise:
        return then if condition else otherwise
    bottoms = _parts(then)[1], _parts(otherwise)[1]
    if all(isinstance(each, int) for each in bottoms):
        top, other, bottom = _over_one(then, otherwise)
    else:
        top, other = _parts(then)[0], _parts(otherwise)[0]
        bottom = Formula(_sort(*bottoms), "ite", (condition, *bottoms))
    ours, theirs = _among(then), _among(otherwise)
    chosen = Formula(_sort(top, other), "ite", (condition, top, other))
    return _made(chosen, bottom, (*ends(then), *ends(otherwise)), ours and theirs and ours | theirs)


def within(amount: Amount, low: End, high: End) -> Amount:
    """The same amount, which the caller knows to lie between these ends."""
    if not isinstance(amount, Unsettled):
        return amount
    among = amount.among and frozenset(each for each in amount.among if low <= each <= high)
    return replace(amount, low=low, high=high, among=among or None)


def extreme(is_highest: bool, first: Amount, second: Amount) -> Amount:
    found = amount_if(compare(">=" if is_highest else "<=", first, second), first, second)
    low, high = map(max if is_highest else min, ends(first), ends(second))
    return within(found, low, high)


def absolute(amount: Amount) -> Amount:
    found = extreme(True, amount, multiply(-1, amount))
    return within(found, max(0, ends(found)[0]), ends(found)[1])


def total(amounts: Iterable[Amount]) -> Amount:
    found: Amount = 0
    for each in amounts:
        found = add(found, each)
    return found


def count(truths: Iterable[Truth]) -> Amount:
    return total(amount_if(each, 1, 0) for each in truths)
