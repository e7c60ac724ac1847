"""What a search can say of a number that nothing limits."""

from collections.abc import Iterator
from typing import Any

from rulewright.diagnostics.errors import LimitError
from rulewright.search.builds.judge import Tried
from rulewright.search.builds.moves import FARTHEST
from rulewright.search.builds.race import Race
from rulewright.search.builds.spots import Spot, name_of, replaced, spots
from rulewright.search.spaces import Fields, Numbers

LARGE = 1000


def far_out(space: Fields, build: Tried, distance: int = FARTHEST) -> Iterator[Spot]:
    """The numbers that have gone so far on a side where they have no end."""
    for spot in spots(space, build.inputs):
        if isinstance(spot.space, Numbers) and abs(spot.value) >= distance:
            end = spot.space.high if spot.value > 0 else spot.space.low
            yield from [spot] * isinstance(end, float)


def has_run_away(race: Race, space: Fields, build: Tried) -> bool:
    """Whether its score grows with a large number that no constraint stops."""
    score: Any = build.figure
    for path, _, value in far_out(space, build, LARGE) if abs(score) >= LARGE else ():
        half, double = (
            race.judge.tried(replaced(build.inputs, path, n)) for n in (value // 2, value * 2)
        )
        for each in (half, double):
            race.score(each, rolls=4)
        gains = [
            each.figure is not None and sign * race.judge.sign * (each.figure - score) >= 1
            for sign, each in ((-1, half), (1, double))
        ]
        if not double.violations and all(gains):
            return True
    return False


def stopped_short(race: Race, space: Fields, build: Tried) -> Iterator[str]:
    """In words, the large numbers that the search or the evaluator could take no further."""
    for path, _, value in far_out(space, build, LARGE):
        further = race.judge.tried(replaced(build.inputs, path, value * 2))
        race.score(further, rolls=1)
        if abs(value) >= FARTHEST or isinstance(further.error, LimitError):
            end = "most" if value > 0 else "least"
            yield f"`{name_of(path)}` is at {end} {int(value):,}, for want of a limit of its own"
