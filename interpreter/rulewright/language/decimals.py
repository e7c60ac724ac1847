"""Numbers as decimals, where that is exact and is how a person would write them."""

from collections.abc import Iterable
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import cache
from math import lcm

from rulewright.language.numbers import Number, round_half_away

_MOST_PLACES = 6
_MOST_BITS = 256


def decimal(number: Number, places: int = 2) -> str:
    scaled = int(round_half_away(number * 10**places))
    digits = str(abs(scaled)).rjust(places + 1, "0")
    return f"{'-' * (scaled < 0)}{digits[:-places]}.{digits[-places:]}"


@cache
def _context(digits: int) -> Context:
    return Context(digits, Emin=MIN_EMIN, Emax=MAX_EMAX)


def rounded(number: Number, digits: int) -> Decimal:
    """To so many significant digits. Decimal is slow to read a long number, so its tail is cut."""
    top, bottom = number.as_integer_ratio()
    if max(top.bit_length(), bottom.bit_length()) <= _MOST_BITS:
        return _context(digits).divide(top, bottom)
    top_cut, bottom_cut = (max(0, each.bit_length() - _MOST_BITS) for each in (top, bottom))
    closely = _context(2 * digits)
    head = closely.divide(top >> top_cut, bottom >> bottom_cut)
    return _context(digits).multiply(head, closely.power(2, top_cut - bottom_cut)).normalize()


def exact_places(numbers: Iterable[Number]) -> int:
    """How many places show them all exactly. 0 if they are whole, or a few places will not do."""
    common = 1
    for each in numbers:
        if 10**_MOST_PLACES % each.denominator:
            return 0
        common = lcm(common, each.denominator)
    return next(places for places in range(_MOST_PLACES + 1) if not 10**places % common)


def as_decimal(value: object) -> str:
    """89.17 for 8917/100. Empty for all else, and for small halves, quarters or eighths."""
    if type(value) is not Fraction or (value.denominator % 5 and abs(value) < 10):
        return ""
    return decimal(value, places) if (places := exact_places([value])) else ""
