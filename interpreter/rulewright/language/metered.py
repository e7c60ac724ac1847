"""Numbers that pay for their own arithmetic, by their digits.

While a rule runs, every number but a short whole one is a `Metered`. So a sum, a sort, a set or a
state of the odds pays for its fractions wherever it is written, and whole numbers pay nothing.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from math import gcd
from typing import Any

from rulewright.diagnostics.work import spend, spend_to_remember

SHORT = 2**60
"""Below it a whole number is its own hash. Longer ones could be chosen to share one."""

_OfParts = Callable[[int, int, int, int], tuple[int, int]]


def work_of(first: int | Fraction, second: int | Fraction) -> int:
    """Of multiplying or dividing two numbers, and bringing the answer to its lowest terms."""
    one, other = _words(first), _words(second)
    return 48 + one + other + 4 * min(one, other) + one * other // 12


def _words(number: int | Fraction) -> int:
    top, bottom = number.as_integer_ratio()
    return (top.bit_length() + bottom.bit_length()) >> 6


def metered(number: Any) -> Any:
    """The same value, as a running rule holds it."""
    kind = number.__class__
    if kind is Fraction:
        return in_lowest_terms(number._numerator, number._denominator)
    return in_lowest_terms(number, 1) if kind is int and not -SHORT < number < SHORT else number


def _arithmetic(of_fractions: Callable[[Any, Any], Any], of_parts: _OfParts | None = None) -> Any:
    """`of_parts` is far quicker for short numbers. Fraction's own way is better for long ones."""

    def method(self: "Metered", other: Any) -> Any:
        if of_parts and (parts := short_parts(self, other)):
            return ratio(*of_parts(*parts))
        if isinstance(other, (int, Fraction)):
            spend(work_of(self, other))
        return metered(of_fractions(self, other))

    return method


def _order(compare: Callable[[Any, Any], bool]) -> Any:
    def method(self: "Metered", other: Any) -> Any:
        if parts := short_parts(self, other):
            spend(5)
            return compare(parts[0] * parts[3], parts[2] * parts[1])
        if not isinstance(other, (int, Fraction)):
            return compare(Fraction(self), other)
        spend(work_of(self, other) // 4 + 12)
        return compare(self._numerator * other.denominator, other.numerator * self._denominator)

    return method


def short_parts(first: Any, second: Any) -> tuple[int, int, int, int] | None:
    """The top and bottom of each, if both are short."""
    try:
        a, b = (first, 1) if first.__class__ is int else (first._numerator, first._denominator)
        c, d = (second, 1) if second.__class__ is int else (second._numerator, second._denominator)
    except AttributeError:
        return None
    return (a, b, c, d) if abs(a) | b | abs(c) | d < SHORT else None


def ratio(top: int, bottom: int) -> "Metered":
    """`bottom` is above 0."""
    spend(10)
    common = gcd(top, bottom)
    number = object.__new__(Metered)
    number._numerator, number._denominator = top // common, bottom // common
    return number


_long_floordiv = _arithmetic(Fraction.__floordiv__)


class Metered(Fraction):
    __slots__ = ("_hash",)
    _hash: int
    _numerator: int
    _denominator: int

    __add__ = __radd__ = _arithmetic(Fraction.__add__, lambda a, b, c, d: (a * d + c * b, b * d))
    __mul__ = __rmul__ = _arithmetic(Fraction.__mul__, lambda a, b, c, d: (a * c, b * d))
    __sub__ = _arithmetic(Fraction.__sub__, lambda a, b, c, d: (a * d - c * b, b * d))
    __rsub__ = _arithmetic(Fraction.__rsub__, lambda a, b, c, d: (c * b - a * d, b * d))
    __mod__, __rmod__ = _arithmetic(Fraction.__mod__), _arithmetic(Fraction.__rmod__)
    __rfloordiv__ = _arithmetic(Fraction.__rfloordiv__)
    __lt__, __le__ = _order(operator.lt), _order(operator.le)
    __gt__, __ge__ = _order(operator.gt), _order(operator.ge)

    def __floordiv__(self, other: Any) -> Any:
        if parts := short_parts(self, other):
            spend(6)
            return metered(parts[0] * parts[3] // (parts[1] * parts[2]))
        return _long_floordiv(self, other)

    def __neg__(self) -> Any:
        spend(9 + _words(self) // 8)
        return in_lowest_terms(-self._numerator, self._denominator)

    def __pos__(self) -> "Metered":
        return self

    def __abs__(self) -> Any:
        return -self if self._numerator < 0 else +self

    def __eq__(self, other: object) -> bool:
        spend(7)
        if isinstance(other, (int, Fraction)):
            return self._numerator == other.numerator and self._denominator == other.denominator
        return Fraction.__eq__(Fraction(self), other)

    def __hash__(self) -> int:  # type: ignore[override]
        spend(4)
        if (known := getattr(self, "_hash", None)) is None:
            spend_to_remember(25)
            known = self._hash = Fraction.__hash__(self)
        return known

    def __repr__(self) -> str:
        return repr(Fraction(self))


def in_lowest_terms(top: int, bottom: int, kind: type[Fraction] = Metered) -> Any:
    """The caller knows that they are. `Fraction()` would take three times as long to find out."""
    number: Any = object.__new__(kind)
    number._numerator, number._denominator = top, bottom
    return number
