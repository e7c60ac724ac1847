"""Numbers that pay for their own arithmetic, by their digits.

While a rule runs, every number but a short whole one is a `Metered`. So a sum, a sort, a set or a
state of the odds pays for its fractions wherever it is written, and whole numbers pay nothing.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from rulewright.diagnostics.work import spend

SHORT = 2**60
"""Below it a whole number is its own hash. Longer ones could be chosen to share one."""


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
        return in_lowest_terms(number._numerator, number._denominator)  # noqa: SLF001
    return in_lowest_terms(number, 1) if kind is int and not -SHORT < number < SHORT else number


def _arithmetic(of_fractions: Callable[[Any, Any], Any]) -> Any:
    def method(self: "Metered", other: Any) -> Any:
        if isinstance(other, (int, Fraction)):
            spend(work_of(self, other))
        return metered(of_fractions(self, other))

    return method


def _order(of_integers: Callable[[int, int], bool]) -> Any:
    def method(self: "Metered", other: Any) -> Any:
        if not isinstance(other, (int, Fraction)):
            return of_integers(Fraction(self), other)  # type: ignore[arg-type]
        (top, bottom), (other_top, other_bottom) = self.as_integer_ratio(), other.as_integer_ratio()
        left, right = top * other_bottom, other_top * bottom
        is_short = -SHORT < left < SHORT and -SHORT < right < SHORT
        spend(12 if is_short else 4 + work_of(self, other) // 4)
        return of_integers(left, right)

    return method


class Metered(Fraction):
    __slots__ = ("_hash",)
    _hash: int
    _numerator: int
    _denominator: int

    __add__ = __radd__ = _arithmetic(Fraction.__add__)
    __mul__ = __rmul__ = _arithmetic(Fraction.__mul__)
    __sub__, __rsub__ = _arithmetic(Fraction.__sub__), _arithmetic(Fraction.__rsub__)
    __mod__, __rmod__ = _arithmetic(Fraction.__mod__), _arithmetic(Fraction.__rmod__)
    __floordiv__ = _arithmetic(Fraction.__floordiv__)
    __rfloordiv__ = _arithmetic(Fraction.__rfloordiv__)
    __lt__, __le__ = _order(operator.lt), _order(operator.le)
    __gt__, __ge__ = _order(operator.gt), _order(operator.ge)

    def __neg__(self) -> Any:
        spend(12 + _words(self) // 8)
        return in_lowest_terms(-self._numerator, self._denominator)

    def __pos__(self) -> "Metered":
        return self

    def __abs__(self) -> Any:
        return -self if self._numerator < 0 else +self

    def __eq__(self, other: object) -> bool:
        spend(8)
        if isinstance(other, (int, Fraction)):
            return self._numerator == other.numerator and self._denominator == other.denominator
        return Fraction.__eq__(Fraction(self), other)

    def __hash__(self) -> int:  # type: ignore[override]
        spend(5)
        if (known := getattr(self, "_hash", None)) is None:  # Making the number has paid for this.
            known = self._hash = Fraction.__hash__(self)
        return known

    def __repr__(self) -> str:
        return repr(Fraction(self))


def in_lowest_terms(top: int, bottom: int, kind: type[Fraction] = Metered) -> Any:
    """The caller knows that they are. `Fraction()` would take three times as long to find out."""
    number: Any = object.__new__(kind)
    number._numerator, number._denominator = top, bottom  # noqa: SLF001
    return number
