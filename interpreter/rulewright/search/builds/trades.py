"""Under a budget, a gain is a trade: give up some of one number, and spend what that frees."""

from collections.abc import Sequence
from random import Random

from rulewright.search.builds.judge import Tried
from rulewright.search.builds.moves import Move, is_a_number, shift
from rulewright.search.builds.race import Race
from rulewright.search.builds.spots import Path, Spot, replaced, spots
from rulewright.search.spaces import Fields

_REACH = 4
"""How far each number is moved either way, to see which way is better."""
_GIVEN_UP = 1, 1, 2, 3, 5, 8, 12, 30
_MOST_ADDED = 2, 4, 8, *[30] * 12
_SURE = 3


class Trader:
    def __init__(self, race: Race, space: Fields, rng: Random) -> None:
        self.race, self.space, self.rng = race, space, rng
        self._leanings: dict[Path, float] = {}
        """Above 0 if more of a number is better, and the further the surer."""

    def _numbers(self, build: Tried) -> list[Spot]:
        return list(filter(is_a_number, spots(self.space, build.inputs)))

    def survey(self, build: Tried, until: int) -> None:
        """Constraints are set aside here, since they stand just where a number does most good."""
        judge = self.race.judge
        for spot in self._numbers(build):
            if judge.spent < until:
                more, less = (shift(build.inputs, [spot], [by]).build for by in (_REACH, -_REACH))
                pair = (
                    each if not each.error else build for each in map(judge.tried, (more, less))
                )
                lead = min(max(self.race.lead(*pair), -_SURE), _SURE)
                self._leanings[spot.path] = lead + self._leanings.get(spot.path, 0) / 4

    def _way(self, spot: Spot) -> int:
        """That of a number which has not been surveyed is a guess."""
        return -1 if self._leanings.get(spot.path, 1) < 0 else 1

    def give_up(self, build: Tried) -> Move | None:
        """Lets go of one or two numbers that do good, and of all that do none."""
        inputs, useful = build.inputs, []
        for spot in self._numbers(build):
            if not self._leanings.get(spot.path, 1):
                inputs = replaced(inputs, spot.path, spot.space.plainest)
            elif shift(inputs, [spot], [-self._way(spot)]).build != inputs:
                useful.append(spot)
        if not useful:
            return None
        inputs = inputs if self.race.judge.tried(inputs).is_legal else build.inputs
        chosen = self.rng.sample(useful, min(len(useful), self.rng.choice([1, 1, 2])))
        by = self.rng.choice(_GIVEN_UP)
        return shift(inputs, chosen, [-by * self._way(each) for each in chosen])

    def filled(self, build: Tried, kept: Sequence[Spot]) -> Tried:
        """Takes each number that does good, in a random order, as far as is legal."""
        paths = [each.path for each in kept]
        useful = [each for each in self._numbers(build) if self._leanings.get(each.path, 1)]

        def turn(spot: Spot) -> tuple[bool, float]:
            return spot.path in paths, self.rng.random()

        for spot in sorted(useful, key=turn):
            if spot.path not in paths or self.rng.random() < 0.3:
                build = self._raised(build, spot, self.rng.choice(_MOST_ADDED))
        return build

    def _raised(self, build: Tried, spot: Spot, most: int) -> Tried:
        """By strides that double while they are legal, and are then halved."""
        stride, is_growing = 1, True
        while stride := min(stride, most):
            other = self.race.judge.tried(
                shift(build.inputs, [spot], [stride * self._way(spot)]).build
            )
            if other.is_legal and other.inputs != build.inputs:
                build, most = other, most - stride
            else:
                is_growing = False
            stride = stride * 2 if is_growing else stride // 2
        return build
