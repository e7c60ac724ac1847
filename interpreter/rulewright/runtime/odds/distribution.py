"""Odds, and estimates of odds, as callers see them."""

from collections.abc import Callable, Collection, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, compress
from math import inf, sqrt
from operator import itemgetter
from types import MappingProxyType
from typing import Any, NamedTuple

from rulewright.checker.coerce_inputs import exact_number, shown
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.notebook_hook import Drawn
from rulewright.language.decimals import rounded
from rulewright.language.metered import Metered
from rulewright.language.numbers import Number, show_number, simplest
from rulewright.language.types import Kind, Type
from rulewright.runtime.odds.moments import exact_sum, near_sums
from rulewright.runtime.results import Violation
from rulewright.syntax.dice_values import Dice

CONFIDENCE = Fraction(95, 100)
_Z = 1.959963984540054
"""Standard deviations either side that hold that share of a normal curve."""


def _rank(outcome: Any) -> Any:
    """A sort key for the outcomes of one value."""
    if isinstance(outcome, Mapping):
        return [(str(name), _rank(value)) for name, value in outcome.items()]
    return [_rank(each) for each in outcome] if isinstance(outcome, tuple) else outcome


def _quick_to_compare(pair: tuple[Fraction, int]) -> tuple[int, Fraction]:
    top, bottom = pair[0].as_integer_ratio()
    return (top << 64) // bottom, pair[0]


def _rank_as(outcome: Any, of: Type) -> Any:
    if of.parts:
        return [_rank_as(*pair) for pair in zip(outcome, of.parts, strict=True)]
    if of.choices:
        # A variant may name a choice that these rules do not.
        return of.choices.index(outcome) if outcome in of.choices else len(of.choices)
    return _rank(outcome)


def in_order(outcomes: Collection[Any], of: Type) -> list[Any]:
    """Choices in the order in which the rules name them; anything else lowest first."""
    if of.choices:
        return [choice for choice in of.choices if choice in outcomes]
    try:
        return sorted(outcomes, key=lambda outcome: _rank_as(outcome, of))
    except TypeError:
        return list(outcomes)


class Subject(NamedTuple):
    """What some odds are of. For an expression by itself, only `value` is filled in."""

    ruleset: str
    title: str
    rule: str
    value: str | tuple[str, ...]
    when: str | None = None
    inputs: Any = None
    given: Any = None


class Odds(Drawn, Mapping[Any, Fraction]):
    """Each possible outcome, in order, with its exact chance. An impossible one reads as 0."""

    exact = True
    """False for an Estimate."""
    subject: Subject | None = None
    """None for the odds inside a Diff."""

    def __init__(
        self,
        weights: dict[Any, int],
        of: Type,
        violations: tuple[Callable[[Any], list[Violation]], Any],
        excluded: int = 0,
    ) -> None:
        self._weights = weights
        self._type = of
        self._find_violations = violations
        self._excluded = excluded

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "violations": self.violations, "_find_violations": None}

    @property
    def weights(self) -> Mapping[Any, int]:
        """Whole numbers in proportion to the chances, in no order. They add up to `total`."""
        return MappingProxyType(self._plain_weights)

    @cached_property
    def total(self) -> int:
        return sum(self._weights.values())

    @cached_property
    def _ordered(self) -> list[tuple[Any, int]]:
        weights = self._weights
        if not self.is_numeric:
            return [(outcome, weights[outcome]) for outcome in in_order(weights, self._type)]
        if not self._has_fractions:
            return sorted(weights.items(), key=itemgetter(0))
        plain = zip(map(simplest, weights), weights.values(), strict=True)
        return sorted(plain, key=_quick_to_compare)

    @cached_property
    def _has_fractions(self) -> bool:
        """Those are kept as a running rule held them, since hashing each anew is slow."""
        return self.is_numeric and not {Fraction, Metered}.isdisjoint(map(type, self._weights))

    @cached_property
    def _plain_weights(self) -> dict[Any, int]:
        return dict(self._ordered) if self._has_fractions else self._weights

    @cached_property
    def _near_sums(self) -> tuple[Fraction, Fraction]:
        return near_sums(self._numbers("spread"))

    @cached_property
    def violations(self) -> list[Violation]:
        """The constraints that are broken whatever the dice show."""
        find, arguments = self._find_violations
        return find(arguments)

    @property
    def condition_chance(self) -> Fraction:
        """The chance that `when` holds; 1 if there is no condition."""
        return Fraction(self.total, self.total + self._excluded)

    def __getitem__(self, outcome: Any) -> Fraction:
        return Fraction(self._weights.get(self._key(outcome), 0), self.total or 1)

    def _key(self, outcome: Any) -> Any:
        if isinstance(outcome, str) and self._type.kind is Kind.DICE:
            return Dice(outcome)
        if isinstance(outcome, str):
            return self._type.scale.named.get(outcome, outcome) if self._type.scale else outcome
        return exact_number(outcome) if isinstance(outcome, float) else outcome

    def __contains__(self, outcome: object) -> bool:
        return self._key(outcome) in self._weights

    def __iter__(self) -> Iterator[Any]:
        return map(itemgetter(0), self._ordered)

    def __len__(self) -> int:
        return len(self._weights)

    def __repr__(self) -> str:
        pairs = (f"{outcome!r}: {show_number(chance)}" for outcome, chance in self.items())
        return f"Odds({{{', '.join(pairs)}}})"

    @property
    def is_numeric(self) -> bool:
        """Whether the outcomes are numbers, or true and false, and so have a mean."""
        return isinstance(next(iter(self._weights), None), int | Fraction)

    def _numbers(self, what: str) -> dict[Any, int]:
        if not self._weights:
            hint = "`len(odds)` is 0 for such a cell of a sweep"
            raise InputError(f"the condition never holds here, so there is no {what}", hint)
        if not self.is_numeric:
            hint = "read the chance of one outcome with `odds[outcome]`"
            raise InputError(f"these outcomes are not numbers, so they have no {what}", hint)
        return self._weights

    @property
    def mean(self) -> Fraction:
        """The average outcome. For true and false it is the chance of true."""
        return exact_sum(self._numbers("mean"), 1) / self.total

    @property
    def variance(self) -> Fraction:
        return exact_sum(self._numbers("spread"), 2) / self.total - self.mean**2

    @property
    def standard_deviation(self) -> float:
        """A float, since a root is rarely a fraction. `variance` is exact."""
        plain, squares = (each / self.total for each in self._near_sums)
        return float(rounded(squares - plain**2, 28).sqrt())

    @property
    def median(self) -> Any:
        """`quantile(1/2)`."""
        return self.quantile(Fraction(1, 2))

    def quantile(self, share: Number | float | str) -> Any:
        """The lowest outcome whose `at_most` reaches `share`, a number from 0 to 1."""
        self._numbers("order")
        wanted = exact_number(share)
        if wanted is None or not 0 <= wanted <= 1:
            raise InputError(f"`{shown(share)}` is not a share", "give a number from 0 to 1")
        totals = accumulate(map(itemgetter(1), self._ordered))
        needed = -(-wanted.numerator * self.total // wanted.denominator)
        return next(compress(self, map(needed.__le__, totals)))

    def at_least(self, low: Number | float | str) -> Fraction:
        """The chance of `low` or more."""
        weights, bound = self._numbers("order"), self._bound(low)
        return Fraction(sum(w for outcome, w in weights.items() if outcome >= bound), self.total)

    def at_most(self, high: Number | float | str) -> Fraction:
        """The chance of `high` or less."""
        weights, bound = self._numbers("order"), self._bound(high)
        return Fraction(sum(w for outcome, w in weights.items() if outcome <= bound), self.total)

    def _bound(self, written: object) -> Number:
        bound = written if isinstance(written, bool) else exact_number(self._key(written))
        if bound is None:
            hint = "give a number or a rung's name"
            raise InputError(f"`{shown(written)}` is not a number", hint)
        return bound


def near_mean(odds: Odds) -> Fraction:
    """For showing. It is the exact mean, unless that would have thousands of digits."""
    return odds._near_sums[0] / odds.total  # noqa: SLF001


def ordered_weights(odds: Odds) -> list[tuple[Any, int]]:
    return odds._ordered  # noqa: SLF001


def outcome_type(odds: Odds) -> Type:
    return odds._type  # noqa: SLF001


def marginal(joint: Odds, place: int) -> Odds:
    """The odds of one of the values in joint odds."""
    weights: dict[Any, int] = {}
    for outcome, weight in joint.weights.items():
        weights[outcome[place]] = weights.get(outcome[place], 0) + weight
    of, excluded = outcome_type(joint).parts[place], joint._excluded  # noqa: SLF001
    one = type(joint)(weights, of, (list, joint.violations), excluded)
    if isinstance(one, Estimate) and isinstance(joint, Estimate):
        one.seed = joint.seed
    return one


class Estimate(Odds):
    """The share of some seeded rolls that gave each outcome. It is made only when asked for."""

    exact = False
    seed: int
    """Gives the same estimate again."""

    @property
    def samples(self) -> int:
        """How many rolls were made, whether or not `when` held."""
        return self.total + self._excluded

    def interval(self, outcome: Any) -> tuple[float, float]:
        """The 95% confidence interval of an outcome's chance, by Wilson's method."""
        return wilson_interval(self._weights.get(self._key(outcome), 0), self.total)

    @property
    def mean_interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the mean, by the normal approximation."""
        if isinstance(next(iter(self._numbers("mean"))), bool):
            return self.interval(True)
        mean = float(rounded(near_mean(self), 28))
        margin = _Z * self.standard_deviation / sqrt(self.total - 1) if self.total > 1 else inf
        return mean - margin, mean + margin

    def __repr__(self) -> str:
        shares = ", ".join(f"{outcome!r}: {float(share):.4g}" for outcome, share in self.items())
        return f"Estimate({{{shares}}}, samples={self.samples}, seed={self.seed})"


def wilson_interval(hits: int, tries: int) -> tuple[float, float]:
    if not tries:
        return 0.0, 1.0
    centre = (hits + _Z**2 / 2) / (tries + _Z**2)
    margin = _Z * sqrt(hits * (tries - hits) / tries + _Z**2 / 4) / (tries + _Z**2)
    return centre - margin if hits else 0.0, centre + margin if hits < tries else 1.0
