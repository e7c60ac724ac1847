"""Odds as callers see them."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

from rulewright.checker.fitting import exact_number, shown
from rulewright.language.numbers import Number, show_number
from rulewright.runtime.results import Violation
from rulewright.source.errors import InputError


def _rank(outcome: Any) -> Any:
    if isinstance(outcome, Mapping):
        return [(str(name), _rank(value)) for name, value in outcome.items()]
    return [_rank(each) for each in outcome] if isinstance(outcome, tuple) else outcome


class Odds(Mapping[Any, Fraction]):
    """Each possible outcome, lowest first, with its exact chance. An impossible one reads as 0."""

    def __init__(
        self,
        weights: dict[Any, int],
        rungs: Mapping[str, Number],
        violations: Callable[[], list[Violation]] = list,
    ) -> None:
        self._weights = weights
        self._rungs = rungs
        self._find_violations = violations

    def __reduce__(self) -> tuple[Any, ...]:
        return Odds, (self._weights, self._rungs), {"violations": self.violations}

    @cached_property
    def _total(self) -> int:
        return sum(self._weights.values())

    @cached_property
    def _order(self) -> list[Any]:
        try:
            return sorted(self._weights, key=_rank)
        except TypeError:
            return list(self._weights)

    @cached_property
    def violations(self) -> list[Violation]:
        """The constraints that are broken whatever the dice show."""
        return self._find_violations()

    def __getitem__(self, outcome: Any) -> Fraction:
        return Fraction(self._weights.get(self._key(outcome), 0), self._total)

    def _key(self, outcome: Any) -> Any:
        if isinstance(outcome, str):
            return self._rungs.get(outcome, outcome)
        return exact_number(outcome) if isinstance(outcome, float) else outcome

    def __contains__(self, outcome: object) -> bool:
        return self._key(outcome) in self._weights

    def __iter__(self) -> Iterator[Any]:
        return iter(self._order)

    def __len__(self) -> int:
        return len(self._weights)

    def __repr__(self) -> str:
        pairs = (f"{outcome!r}: {show_number(chance)}" for outcome, chance in self.items())
        return f"Odds({{{', '.join(pairs)}}})"

    @property
    def _is_numeric(self) -> bool:
        return isinstance(next(iter(self._weights)), int | Fraction)

    def _numbers(self, what: str) -> dict[Any, int]:
        if not self._is_numeric:
            hint = "read the chance of one outcome with `odds[outcome]`"
            raise InputError(f"these outcomes are not numbers, so they have no {what}", hint)
        return self._weights

    @property
    def mean(self) -> Fraction:
        """The average outcome. For true and false it is the chance of true."""
        weights = self._numbers("mean")
        return Fraction(sum(outcome * weight for outcome, weight in weights.items()), self._total)

    def at_least(self, low: Number | float | str) -> Fraction:
        """The chance of `low` or more."""
        weights, bound = self._numbers("order"), self._bound(low)
        return Fraction(sum(w for outcome, w in weights.items() if outcome >= bound), self._total)

    def at_most(self, high: Number | float | str) -> Fraction:
        """The chance of `high` or less."""
        weights, bound = self._numbers("order"), self._bound(high)
        return Fraction(sum(w for outcome, w in weights.items() if outcome <= bound), self._total)

    def _bound(self, written: object) -> Number:
        bound = written if isinstance(written, bool) else exact_number(self._key(written))
        if bound is None:
            raise InputError(
                f"`{shown(written)}` is not a number", "give a number or a rung's name"
            )
        return bound
