"""Scales and their rungs. While a rule runs a rung is just its worth; its type holds the scale."""

import re
from bisect import bisect_right
from fractions import Fraction
from math import ceil
from typing import Any, Self

from rulewright.language.metered import metered
from rulewright.language.numbers import Number, show_number, simplest

STEP_DIE = re.compile("1?[dD]([0-9]{1,9})")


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

    def __format__(self, spec: str) -> str:
        """As its name, or as its worth for a form that only numbers have, such as `.1f`."""
        try:
            return format(str(self), spec)
        except ValueError:
            return format(self.numerator if self.denominator == 1 else float(self), spec)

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
        self.is_of_dice = all(label and STEP_DIE.fullmatch(label) for label, _ in rungs)
        self._labels = {worth: label for label, worth in self.named.items()}
        self._held: list[Number] = list(map(metered, self.worths))
        """The worths as a running rule holds them."""
        self._last = len(rungs) - 1
        # Comparing or hashing a Fraction is slow, so rungs are found by whole numbers alone.
        self._places = {worth.as_integer_ratio(): n for n, worth in enumerate(self.worths)}
        self._ceilings = [ceil(worth) for worth in self.worths]

    def put(self, number: Number) -> Number:
        """The highest rung not above `number`, or the lowest rung."""
        place = bisect_right(self._ceilings if type(number) is int else self._held, number)
        if place <= self._last or not self.endless:
            return self._held[place - 1 if place else 0]
        top = self._held[-1]
        return top + (number - top) // 1

    def move(self, worth: Number, stages: int) -> Number:
        if not stages:
            return worth
        top, last = self._held[-1], self._last
        place = self._places.get(worth.as_integer_ratio())
        place = stages + (last + int(worth - top) if place is None else place)
        if place <= last:
            return self._held[place if place > 0 else 0]
        return top + (place - last) if self.endless else top

    def label(self, worth: Number) -> str | Number:
        """A rung's name, or its worth if it has none."""
        return self._labels.get(worth, worth)

    def rung(self, worth: Number) -> Rung:
        return Rung(worth, self._labels.get(worth))

    def __str__(self) -> str:
        shown = [str(self.rung(worth)) for worth in self.worths]
        return ", ".join([*shown, "..."] if self.endless else shown)
