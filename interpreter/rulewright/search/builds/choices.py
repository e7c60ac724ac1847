"""Where to change a build next, by what changes there have done before."""

from collections.abc import Callable, Hashable, Sequence
from random import Random

from rulewright.search.builds.judge import Judge
from rulewright.search.builds.moves import Move, Mover, is_a_number, shift
from rulewright.search.builds.spots import Inputs, Path, Spot, spots
from rulewright.search.spaces import Fields, Subsets

_CURIOSITY = 0.005
_MOVE_COST, _SPOT_COST = 200, 40
_MATTERS, _GAINS = range(2)


class Chooser:
    def __init__(self, judge: Judge, space: Fields, rng: Random) -> None:
        self.judge, self.space, self.rng = judge, space, rng
        self.mover = Mover(space, rng)
        self._counts: dict[tuple[Hashable, Path], tuple[int, int]] = {}

    def _rate(self, aim: Hashable, kind: Path) -> float:
        hits, tries = self._counts.get((aim, kind), (0, 0))
        return (hits + 1) / (tries + 2)

    def note(self, aim: Hashable, spot: Spot, is_a_hit: bool) -> None:
        hits, tries = self._counts.get((aim, spot.kind), (0, 0))
        self._counts[aim, spot.kind] = hits + is_a_hit, tries + 1

    def note_verdict(self, move: Move, verdict: int) -> None:
        for spot in move.touched if verdict >= 0 else move.touched[:1]:
            self.note(_MATTERS, spot, verdict != 0)
            self.note(_GAINS, spot, verdict > 0)

    def size(self, inputs: Inputs) -> int:
        """About how many ways there are to change it."""
        return sum(map(_breadth, spots(self.space, inputs)))

    def to_gain(self, inputs: Inputs) -> Move:
        spot, every = self._spot(inputs, lambda e: self._rate(_MATTERS, e) * self._rate(_GAINS, e))
        return self.mover.change(inputs, spot, every) if spot else Move(inputs, ())

    def to_mend(self, inputs: Inputs, constraint: str, kept: Sequence[Spot]) -> Move:
        """Most likely where changes have helped with this constraint, at no cost to the score."""
        spot, every = self._spot(
            inputs, lambda e: self._rate(constraint, e) ** 2 * (1.2 - self._rate(_MATTERS, e)), kept
        )
        if spot and kept and is_a_number(spot) and self.rng.random() < 0.9:
            return shift(inputs, [spot], [-1])
        return self.mover.change(inputs, spot, every) if spot else Move(inputs, ())

    def _spot(
        self, inputs: Inputs, weight: Callable[[Path], float], kept: Sequence[Spot] = ()
    ) -> tuple[Spot | None, list[Spot]]:
        paths = [each.path for each in kept]
        free = [each for each in spots(self.space, inputs) if each.path not in paths]
        self.judge.spend(_MOVE_COST + _SPOT_COST * len(free))
        weights = [(_CURIOSITY + weight(each.kind)) * _breadth(each) for each in free]
        return self.rng.choices(free, weights)[0] if free else None, free


def _breadth(spot: Spot) -> int:
    """A set of many options is many ways to change."""
    return 1 + min(len(spot.space.options) // 8, 4) if isinstance(spot.space, Subsets) else 1
