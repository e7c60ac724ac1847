"""What exact odds will cost, worked out before the work is done.

In: counts of outcomes and sizes of numbers in bits. Out: work units of about a tenth of a
microsecond, or a `LimitError` for a distribution that would not fit in memory.
"""

from collections.abc import Callable
from math import ceil, log2

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import LimitError

Spend = Callable[[int], None]

MOST_BYTES = 400_000_000
_BYTES_PER_ENTRY = 130
_HINT = "use fewer or smaller dice, or roll them instead of asking for exact odds"

# CPython holds 30 bits to a digit, and multiplies by Karatsuba's method from 70 digits.
_DIGIT_BITS = 30
_KARATSUBA_DIGITS = 70
_DIGIT_STEPS_PER_UNIT = 60


def check_room(outcomes: int, bits_each: int) -> None:
    """Refuses a distribution that is too large to hold."""
    if outcomes > limits.ODDS_STATES:
        raise LimitError(f"these dice have more than {limits.ODDS_STATES:,} outcomes", _HINT)
    if not fits(outcomes, bits_each):
        raise LimitError(
            f"the exact odds of these dice need more than {MOST_BYTES // 10**6} MB", _HINT
        )


def fits(entries: int, bits_each: int) -> bool:
    return entries * (_BYTES_PER_ENTRY + bits_each * 4 // _DIGIT_BITS) <= MOST_BYTES


def power_bits(base: int, exponent: int) -> int:
    """Enough bits to hold `base ** exponent`."""
    return ceil(exponent * log2(base)) + 2


def pass_cost(bits: int) -> float:
    """Adding to a number of this size, or shifting it."""
    return 0.4 + bits / (_DIGIT_BITS * _DIGIT_STEPS_PER_UNIT)


def product_cost(left_bits: int, right_bits: int) -> float:
    short = min(left_bits, right_bits) // _DIGIT_BITS + 1
    long = max(left_bits, right_bits) // _DIGIT_BITS + 1
    passes: float = short
    if short > _KARATSUBA_DIGITS:
        passes = _KARATSUBA_DIGITS * (short / _KARATSUBA_DIGITS) ** 0.585
    return 0.4 + passes * long / _DIGIT_STEPS_PER_UNIT


def quotient_cost(bits: int, divisor_bits: int) -> float:
    """Division has no fast method, and even a one-digit divisor is slow."""
    return 0.5 + (divisor_bits // _DIGIT_BITS + 4) * bits / (_DIGIT_BITS * _DIGIT_STEPS_PER_UNIT)


def raising_cost(result_bits: int) -> float:
    """`**`, whose last squaring is most of the work."""
    return 2 + 1.5 * product_cost(result_bits // 2, result_bits // 2)
