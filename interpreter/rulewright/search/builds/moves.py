"""Ways to change a build: every small step, or one change at random."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, permutations
from random import Random
from typing import Any, NamedTuple

from rulewright.language.numbers import Number, simplest
from rulewright.search.builds.spots import (
    Inputs,
    Path,
    Spot,
    conformed,
    longest_of,
    replaced,
    spots,
    value_at,
)
from rulewright.search.spaces import (
    Alternatives,
    Fields,
    Items,
    Listed,
    Lists,
    Numbers,
    Space,
    Subsets,
)

FARTHEST = 10**9
"""A number that has no limit is taken no further than this."""
_FEW_CHOICES = 100
_STRIDES = 1, 1, 1, 1, 1, 1, 2, 2, 3, 5, 10
_FRACTIONS = Fraction(1, 2), Fraction(1, 10), Fraction(1, 100)


class Move(NamedTuple):
    build: Inputs
    touched: Sequence[Spot]
    shifts: Sequence[Number] = ()
    """If it moved numbers, then how far it moved each."""

    def again(self, build: Inputs, times: Number) -> "Move":
        return shift(build, self.touched, [each * times for each in self.shifts])


def is_a_number(spot: Spot) -> bool:
    return isinstance(spot.space, Numbers) or (
        isinstance(spot.space, Listed) and type(spot.value) in (int, Fraction)
    )


def shift(build: Inputs, touched: Sequence[Spot], shifts: Sequence[Number]) -> Move:
    for spot, by in zip(touched, shifts, strict=True):
        build = replaced(build, spot.path, _shifted(spot.space, value_at(build, spot.path), by))
    return Move(build, touched, shifts)


def _shifted(space: Space, value: Any, by: Number) -> Any:
    if isinstance(space, Numbers):
        wanted = value + (int(by) if space.whole else by)
        low, high = (
            end if isinstance(end, int | Fraction) else farthest
            for end, farthest in ((space.low, -FARTHEST), (space.high, FARTHEST))
        )
        return simplest(min(max(wanted, min(low, value)), max(high, value)))
    assert isinstance(space, Listed)
    are_numbers = all(type(each) in (int, Fraction) for each in space.values)
    ladder = sorted(space.values) if are_numbers else space.values
    place = ladder.index(value) + int(by) if value in ladder else 0
    return ladder[min(max(place, 0), len(ladder) - 1)]


def steps_from(space: Fields, build: Inputs) -> Iterator[Inputs]:
    """Each build that is one small change away."""
    for spot in spots(space, build):
        for value in _steps(spot.space, spot.value):
            if value != spot.value:
                yield replaced(build, spot.path, value)


def transfers_from(space: Fields, build: Inputs) -> Iterator[Inputs]:
    """Each build in which one number has given a point to another."""
    for pair in permutations(filter(is_a_number, spots(space, build)), 2):
        yield shift(build, pair, [1, -1]).build


def joint_steps_from(space: Fields, build: Inputs) -> Iterator[Inputs]:
    """Each build in which two numbers, or all of them, have gone up or down together."""
    numbers = list(filter(is_a_number, spots(space, build)))
    for some in (*combinations(numbers, 2), numbers):
        yield from (shift(build, some, [by] * len(some)).build for by in (1, -1))


def _steps(space: Space, value: Any) -> Iterator[Any]:
    match space:
        case Listed() if len(space.values) <= _FEW_CHOICES:
            yield from space.values
        case Listed() | Numbers():
            yield from (_shifted(space, value, by) for by in (1, -1))
        case Subsets():
            yield from (_toggled(space, value, [each]) for each in space.options)
            swaps = [[old, new] for old in value for new in space.options if new not in value]
            yield from (_toggled(space, value, each) for each in swaps[:_FEW_CHOICES])
        case Lists():
            yield from ([*value[:place], *value[place + 1 :]] for place in range(len(value)))
            if len(value) < longest_of(space):
                yield from ([*value, item] for item in (space.item.plainest, *value))
        case Alternatives():
            yield from (each.plainest for each in space.spaces)


def _toggled(space: Subsets, chosen: Sequence[Any], toggled: Sequence[Any]) -> list[Any]:
    return [each for each in space.options if (each in chosen) != (each in toggled)]


class Mover:
    """Changes builds at random. It borrows parts from the builds that it was shown."""

    def __init__(self, space: Fields, rng: Random) -> None:
        self.space, self.rng = space, rng
        self._parts: dict[Path, list[Any]] = {}

    def learn_from(self, build: Inputs) -> None:
        for spot in spots(self.space, build):
            if isinstance(spot.space, Lists):
                self._parts.setdefault((*spot.kind, "+"), []).extend(spot.value)

    def drawn(self, space: Space, plainness: float) -> Any:
        """A value at random. `plainness` is the chance that a part is left at its plainest."""
        rng = self.rng
        match space:
            case Alternatives():
                return self.drawn(rng.choice(space.spaces), plainness)
            case Fields() if space.sheets and rng.random() < 0.4:
                return conformed(space, rng.choice(list(space.sheets)))
            case Fields():
                return {name: self.drawn(each, plainness) for name, each in space.spaces.items()}
            case Items():
                return [self.drawn(each, plainness) for each in space.spaces]
            case _ if rng.random() < plainness:
                return space.plainest
            case Lists():
                length = rng.randint(0, longest_of(space))
                return [self.drawn(space.item, plainness) for _ in range(length)]
            case Subsets():
                return conformed(space, space.sample(rng, at_edges=len(space.options) > 8))
        return space.sample(rng, at_edges=rng.random() < 0.2)

    def change(self, build: Inputs, spot: Spot, others: Sequence[Spot]) -> Move:
        """A number may take what it gains from one of the `others`, or change places with it."""
        rng = self.rng
        if is_a_number(spot) and rng.random() < 0.85:
            partners = [each for each in others if is_a_number(each) and each is not spot]
            by = self.stride(spot)
            if not partners or rng.random() < 0.6:
                return shift(build, [spot], [by])
            partner = rng.choice(partners)
            if rng.random() < 0.2 and type(spot.space) is type(partner.space) is Numbers:
                by = partner.value - spot.value
            return shift(build, [spot, partner], [by, -by])
        return Move(replaced(build, spot.path, self._other(spot, others)), [spot])

    def stride(self, spot: Spot) -> Number:
        is_fine = isinstance(spot.space, Numbers) and not spot.space.whole
        strides: Sequence[Number] = _FRACTIONS if is_fine and self.rng.random() < 0.5 else _STRIDES
        return self.rng.choice((1, -1)) * self.rng.choice(strides)

    def _other(self, spot: Spot, others: Sequence[Spot]) -> Any:
        space, value, rng = spot.space, spot.value, self.rng
        if isinstance(space, Subsets):
            added, dropped = [rng.choice(space.options)], rng.sample(value, bool(value))
            return _toggled(
                space, value, rng.choice([added, added, added + dropped, dropped or added])
            )
        if isinstance(space, Lists):
            kept = list(value)
            if kept and (len(kept) >= longest_of(space) or rng.random() < 0.5):
                del kept[rng.randrange(len(kept))]
                if rng.random() < 0.4:
                    return kept
            known = [*self._parts.get((*spot.kind, "+"), ()), *value]
            is_borrowed = known and rng.random() < 0.4
            item = rng.choice(known) if is_borrowed else self.drawn(space.item, rng.random() / 2)
            return [*kept, item][: longest_of(space)]
        if _is_free_text(spot) and rng.random() < 0.5:
            # A text matters where it equals another, such as the name of an item.
            return rng.choice([each.value for each in (spot, *others) if _is_free_text(each)])
        return self.drawn(space, 0.3 if isinstance(space, Fields | Alternatives) else 0.05)


def _is_free_text(spot: Spot) -> bool:
    space = spot.space
    is_open = isinstance(space, Listed) and not space.is_complete
    return is_open and isinstance(space, Listed) and all(type(v) is str for v in space.values)
