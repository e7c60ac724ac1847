"""Numbers and chances as a reader is shown them."""

from rulewright.language.decimals import decimal, exact_places
from rulewright.language.numbers import Number, show_number

_LONGEST_EXACT = 16


def percent(chance: Number) -> str:
    """Never 0% or 100% unless it is exactly so."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    shown = decimal(chance * 100)
    return {"0.00": "<0.01", "100.00": ">99.99"}.get(shown, shown) + "%"


def half_width(interval: tuple[float, float]) -> float:
    return (interval[1] - interval[0]) / 2


def short_fraction(number: Number) -> str:
    """The exact fraction, if it is short enough to be of use."""
    fits = number.numerator.bit_length() + number.denominator.bit_length() < 4 * _LONGEST_EXACT
    exact = show_number(number) if fits else ""
    return exact if len(exact) <= _LONGEST_EXACT else ""


def with_decimal(number: Number) -> str:
    if number.denominator == 1:
        return show_number(number)
    if not number.denominator % 5 and (places := exact_places([number])):
        return decimal(number, max(2, places))
    exact = short_fraction(number)
    return f"{decimal(number)} ({exact})" if exact else decimal(number)
