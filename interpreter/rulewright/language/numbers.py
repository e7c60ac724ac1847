"""Exact numbers: reading, printing, and the arithmetic that can fail."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import gcd
from typing import TypeAlias

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import EvaluationError, LimitError
from rulewright.diagnostics.watch import paced
from rulewright.diagnostics.work import spend
from rulewright.language.metered import SHORT, in_lowest_terms, metered, short_parts, work_of

Number: TypeAlias = int | Fraction

LARGEST = 10**limits.NUMBER_DIGITS
_LARGEST_BITS = LARGEST.bit_length()
_ADDED_AT_ONCE = 16
_SHORT = 9
_WRITTEN = re.compile(r"([-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+))(?:\s*/\s*([0-9]+))?")


def read_number(text: str, most_digits: int = limits.NUMBER_DIGITS) -> Number | None:
    """`3`, `+3`, `0.1` or `-1/2` as an exact number; None for any other text."""
    if len(text) <= _SHORT and text.isascii() and text.isdigit():
        return int(text)
    match = _WRITTEN.fullmatch(text.strip().replace("−", "-").replace("–", "-"))
    if not match or max(len(match[1]), len(match[2] or "")) > most_digits:
        return None
    denominator = int(Decimal(match[2] or 1))
    return simplest(Fraction(Decimal(match[1])) / denominator) if denominator else None


def show_number(number: Number) -> str:
    top, bottom = number.as_integer_ratio()
    if bottom == 1 and -SHORT < top < SHORT:
        spend(6)
        return str(int(top))
    spend(work_of(top, top) // 2 + work_of(bottom, bottom) // 2)
    # Decimal, because str() refuses the long integers that exact chances reach.
    return str(Decimal(top)) if bottom == 1 else f"{Decimal(top)}/{Decimal(bottom)}"


def simplest(number: Number) -> Number:
    """As callers see it: an int or a plain Fraction."""
    top, bottom = number.as_integer_ratio()
    return top if bottom == 1 else in_lowest_terms(top, bottom, Fraction)


def whole(what: str, number: Number) -> int:
    if number.denominator != 1:
        raise EvaluationError(
            f"{what} must be a whole number, not {show_number(number)}",
            "round it with `floor`, `ceil` or `round`, or divide with `//`",
        )
    return number.numerator


def bounded(number: Number) -> Number:
    """As a running rule holds it."""
    if number.__class__ is int and -SHORT < number < SHORT:
        return number
    top, bottom = number.as_integer_ratio()
    if -LARGEST < top < LARGEST and bottom < LARGEST:
        found: Number = metered(top if bottom == 1 else number)
        return found
    raise too_large()


def too_large() -> LimitError:
    return LimitError(
        f"a number would have more than {limits.NUMBER_DIGITS:,} digits",
        "look for a power or a product that runs away",
    )


def division_by_zero() -> EvaluationError:
    return EvaluationError("division by zero", "test the divisor with `if` first")


def add_up(numbers: Sequence[Number]) -> Number:
    """Checked as it goes, since each fraction can lengthen the denominator."""
    if len(numbers) <= _ADDED_AT_ONCE:
        total = sum(numbers)
        return total if total.__class__ is int else bounded(total)
    total = 0
    for start in paced(range(0, len(numbers), _ADDED_AT_ONCE), 10 * _ADDED_AT_ONCE):
        total = sum(numbers[start : start + _ADDED_AT_ONCE], total)
        if total.__class__ is not int:
            bounded(total)
    return total


def multiply(left: Number, right: Number) -> Number:
    return bounded(left * right)


def divide(left: Number, right: Number) -> Number:
    if not right:
        raise division_by_zero()
    if type(left) is not int or type(right) is not int:
        if not (parts := short_parts(left, right)):
            spend(work_of(left, right))
            return bounded(left / right)  # type: ignore[arg-type]
        spend(6)
        return bounded(divide(parts[0] * parts[3], parts[1] * parts[2]))
    common = gcd(left, right) if right > 0 else -gcd(left, right)
    if common == right:
        return left // right
    spend(6)
    found: Number = in_lowest_terms(left // common, right // common)
    return found


def divide_down(left: Number, right: Number) -> Number:
    if not right:
        raise division_by_zero()
    return bounded(left // right)


def power(base: Number, exponent: Number) -> Number:
    if exponent.denominator != 1:
        raise EvaluationError(
            f"the exponent {show_number(exponent)} is not a whole number",
            "round the whole power, and not its exponent, as in `round(2 * 10 ^ (13/10))`",
        )
    times = exponent.numerator
    bits = max(abs(base.numerator), base.denominator).bit_length() - 1
    if bits * abs(times) > _LARGEST_BITS:
        raise too_large()
    result = bounded(base ** abs(times))
    spend(work_of(result, result) // 4 + 30 * (result.__class__ is not int))
    return result if times >= 0 else divide(1, result)


def round_half_away(number: Number, places: Number = 0) -> Number:
    spend(12)
    (top, bottom), count = number.as_integer_ratio(), whole("the number of places", places)
    if 0 <= count <= _SHORT and abs(top) | bottom < SHORT:
        unit = 10**count
        rounded = (abs(top) * unit * 2 + bottom) // (2 * bottom)
        return bounded(divide(rounded if top >= 0 else -rounded, unit))
    unit = power(10, count)
    rounded = (max(number, -number) * unit * 2 + 1) // 2
    return divide(rounded if number >= 0 else -rounded, unit)
