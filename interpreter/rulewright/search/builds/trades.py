"""Under a budget, a gain is a trade: give up some of one number, and spend what that frees."""

from collections.abc import Sequence
from random import Random

from rulewright.search.builds.judge import Tried
from rulewright.search.builds.moves import Move, is_a_number, shift
from rulewright.search.builds.race import Race
from rulewright.search.builds.spots import Path, Spot, replaced, spots
from rulewright.search.spaces import Fields

_REACH = 6
"""How far each number is moved either way, to see which way is better."""
_GIVEN_UP = 1, 2, 3, 4, 6, 9, 30
_MOST_ADDED = 2, 4, 8, *[30] * 12
_SLIGHT, _SURE = 0.5, 3
_SECOND_CHANCE = 0.1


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
                self._leanings[spot.path] = lead and lead + self._leanings.get(spot.path, 0) / 4

    def _ways(self, build: Tried) -> list[tuple[Spot, int]]:
        """Which way each number is to go in one trade, or 0. In doubt it is more often up."""
        found = []
        for spot in self._numbers(build):
            leaning = self._leanings.get(spot.path, 1)
            is_idle = self.rng.random() > _SECOND_CHANCE + abs(leaning)
            found.append((spot, 0 if is_idle else 1 if leaning > self.rng.gauss(-1, 0.7) else -1))
        return found

    def give_up(self, build: Tried) -> Move | None:
        """Lets go of one or two numbers that do good, and of all that do none."""
        inputs, useful = build.inputs, []
        for spot, way in self._ways(build):
            if not way:
                inputs = replaced(inputs, spot.path, spot.space.plainest)
            elif shift(inputs, [spot], [-way]).build != inputs:
                useful.append((spot, way))
        if not useful:
            return None
        inputs = inputs if self.race.judge.tried(inputs).is_legal else build.inputs
        weights = [0.5 + abs(self._leanings.get(spot.path, 1)) for spot, _ in useful]
        picks = self.rng.choices(useful, weights, k=self.rng.choice([1, 1, 1, 2]))
        chosen = list({spot.path: (spot, way) for spot, way in picks}.values())
        by = self.rng.choice(_GIVEN_UP)
        return shift(inputs, [spot for spot, _ in chosen], [-by * way for _, way in chosen])

    def filled(self, build: Tried, last: Sequence[Spot]) -> Tried:
        """Takes each number that does good, in a random order, as far as is legal."""
        paths, ways = [each.path for each in last], self._ways(build)

        def turn(spot: Spot) -> tuple[bool, float]:
            is_slight = abs(self._leanings.get(spot.path, 1)) <= _SLIGHT
            return spot.path in paths, self.rng.random() + is_slight / 2

        for spot, way in sorted(ways, key=lambda each: turn(each[0])):
            if way and (spot.path not in paths or self.rng.random() < 0.2):
                build = self._raised(build, spot, way, self.rng.choice(_MOST_ADDED))
        return build

    def _raised(self, build: Tried, spot: Spot, way: int, most: int) -> Tried:
        """By strides that double while they are legal, and are then halved."""
        stride, is_growing = 1, True
        while stride := min(stride, most):
            other = self.race.judge.tried(shift(build.inputs, [spot], [stride * way]).build)
            if other.is_legal and other.inputs != build.inputs:
                build, most = other, most - stride
            else:
                is_growing = False
            stride = stride * 2 if is_growing else stride // 2
        return build
