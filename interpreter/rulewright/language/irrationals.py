"""Roots and logarithms, which exist only on their way to being rounded exactly."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from math import floor, isqrt

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import EvaluationError
from rulewright.diagnostics.work import spend
from rulewright.language.numbers import (
    Number,
    bounded,
    divide,
    multiply,
    power,
    round_half_away,
    show_number,
    too_large,
    whole,
)

_SPARE_DIGITS = 20


@dataclass(frozen=True)
class Irrational:
    """`factor * x ^ y + shift`, or with the logarithm of `x` to the base `y`. No fraction is it."""

    x: Number
    y: Number
    is_log: bool
    factor: Number = 1
    shift: Number = 0

    def __floor__(self) -> int:
        """It is never whole, so enough digits always tell which side it is on."""
        digits = _digits(self.x, self.y) + _SPARE_DIGITS
        while True:
            part = self.factor * _near(self.x, self.y, self.is_log, 2 * digits)
            error = abs(part) / 10**digits
            if (low := floor(part + self.shift - error)) == floor(part + self.shift + error):
                return int(bounded(low))
            digits *= 2

    def __ceil__(self) -> int:
        return floor(self) + 1


Real = Number | Irrational


def _digits(*numbers: Number) -> int:
    return max(max(abs(each.numerator), each.denominator).bit_length() for each in numbers) // 3


def _near(x: Number, y: Number, is_log: bool, digits: int) -> Fraction:
    is_a_square_root = not is_log and y == Fraction(1, 2)
    spend(900 + 10 * digits + (digits**2 // 150 if is_a_square_root else int(digits**2.7) // 150))
    with localcontext(Context(digits)):
        first, second = (Decimal(each.numerator) / each.denominator for each in (x, y))
        if is_log:
            return Fraction(first.ln() / second.ln())
        if is_a_square_root:
            return Fraction(first.sqrt())
        if abs(second * first.log10()) > limits.NUMBER_DIGITS:
            raise too_large()
        return Fraction(first**second)


def raised(base: Number, exponent: Number = Fraction(1, 2)) -> Real:
    """A power whose exponent may be a fraction; without one, the square root."""
    if exponent.denominator == 1:
        return power(base, exponent)
    if base < 0:
        raise EvaluationError(f"{show_number(base)} has no root", "write `max(0, ...)` around it")
    top, bottom = (_whole_root(each, exponent.denominator) for each in base.as_integer_ratio())
    if top is None or bottom is None:
        return Irrational(base, exponent, is_log=False)
    return power(divide(top, bottom), exponent.numerator)


def _whole_root(number: int, degree: int) -> int | None:
    if number < 2 or degree > number.bit_length():
        return number if number < 2 else None
    digits = _digits(number) + _SPARE_DIGITS
    root = (
        isqrt(number) if degree == 2 else round(_near(number, Fraction(1, degree), False, digits))
    )
    return root if root**degree == number else None


def logarithm(number: Number, base: Number) -> Real:
    if number <= 0 or base <= 0 or base == 1:
        message = f"{show_number(number)} has no logarithm to the base {show_number(base)}"
        raise EvaluationError(message, "both must be above 0, and the base cannot be 1")
    near = _near(number, base, True, _digits(number, base) + 2 * _SPARE_DIGITS)
    # An exact answer has a denominator of fewer bits than the base, and a like bound on its size.
    guess = near.limit_denominator(3 * _digits(base) + 3)
    is_likely = abs(near - guess) * 10**_SPARE_DIGITS < 1 and abs(guess) < 3 * _digits(number) + 3
    if is_likely and raised(base, guess) == number:
        return guess
    return Irrational(number, base, is_log=True)


def _times(left: Real, right: Number) -> Real:
    if not isinstance(left, Irrational):
        return multiply(left, right)
    factor, shift = multiply(left.factor, right), multiply(left.shift, right)
    return replace(left, factor=factor, shift=shift) if right else 0


def total(signs: Sequence[str], *terms: Real) -> Real:
    signed = [
        _times(each, -1 if sign == "-" else 1) for sign, each in zip(signs, terms, strict=True)
    ]
    plain = bounded(sum(each for each in signed if not isinstance(each, Irrational)))
    found = next((each for each in signed if isinstance(each, Irrational)), None)
    return replace(found, shift=found.shift + plain) if found else plain


def product(operators: Sequence[str], so_far: Real, *factors: Real) -> Real:
    """At most one is irrational, and that is no divisor."""
    for operator, factor in zip(operators, factors, strict=True):
        if isinstance(factor, Irrational):
            assert not isinstance(so_far, Irrational)
            so_far = _times(factor, so_far)
        else:
            so_far = _times(so_far, factor if operator == "*" else divide(1, factor))
    return so_far


def nearest(number: Real, places: Number = 0) -> Number:
    if not isinstance(number, Irrational):
        return round_half_away(number, places)
    unit = power(10, whole("the number of places", places))
    return divide(floor(total("++", _times(number, unit), Fraction(1, 2))), unit)
