"""The cells of a spreadsheet. A fraction is a decimal there, since 1/2 reads as a date."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright.language.scales import Rung

Rows = Sequence[Sequence[Any]]
"""The first is the header. None is an empty cell."""


class Chance(NamedTuple):
    """A number that a workbook shows as a percentage."""

    share: int | Fraction | float


def is_a_fraction(value: Any) -> bool:
    return isinstance(value, Fraction) and not (isinstance(value, Rung) and value.name)
