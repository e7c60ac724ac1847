"""Scales and their rungs. While a rule runs a rung is just its worth; its type holds the scale."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from math import floor
from typing import Any, Self

from rulewright.language.numbers import Number, show_number, simplest


class Rung(Fraction):
    """A rung of a scale. It equals its worth, and `str()` gives its name."""

    __slots__ = ("_name",)
    _name: str | None

    def __new__(cls, worth: Number, name: str | None = None) -> Self:
        rung = super().__new__(cls, worth)
        rung._name = name
        return rung

    @property
    def name(self) -> str | None:
        """None for a rung that has only a number."""
        return self._name

    @property
    def worth(self) -> Number:
        return simplest(Fraction(self.numerator, self.denominator))

    def __str__(self) -> str:
        return self._name or show_number(self)

    def __repr__(self) -> str:
        return f"Rung({show_number(self)}{f', {self._name!r}' if self._name else ''})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Rung, (self.worth, self._name)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    @classmethod
    def from_float(cls, f: float) -> Any:
        # Fraction compares with a float through this, by a constructor that Rung does not have.
        return Fraction.from_float(f)


class Scale:
    """A ladder of rising worths. An endless one goes on from its last in steps of 1."""

    def __init__(self, name: str, rungs: list[tuple[str | None, Number]], endless: bool) -> None:
        self.name = name
        self.worths = [worth for _, worth in rungs]
        self.named = {label: worth for label, worth in rungs if label}
        self.endless = endless
        self._labels = {worth: label for label, worth in self.named.items()}
        self._last = len(rungs) - 1

    def put(self, number: Number) -> Number:
        """The highest rung not above `number`, or the lowest rung."""
        top = self.worths[-1]
        if number >= top:
            return top + floor(number - top) if self.endless else top
        return self.worths[max(0, bisect_right(self.worths, number) - 1)]

    def move(self, worth: Number, stages: int) -> Number:
        if not stages:
            return worth
        top = self.worths[-1]
        place = self._last + int(worth - top) if worth >= top else bisect_left(self.worths, worth)
        place = max(0, place + stages)
        if place <= self._last:
            return self.worths[place]
        return top + (place - self._last) if self.endless else top

    def label(self, worth: Number) -> str | Number:
        """A rung's name, or its worth if it has none."""
        return self._labels.get(worth, worth)

    def rung(self, worth: Number) -> Rung:
        return Rung(worth, self._labels.get(worth))

    def __str__(self) -> str:
        shown = [str(self.rung(worth)) for worth in self.worths]
        return ", ".join([*shown, "..."] if self.endless else shown)
