"""What is done with the leaders of a search: scoring them fairly, and making them plain."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import Any

from rulewright.diagnostics import limits
from rulewright.search.builds.judge import Judge, Tried
from rulewright.search.builds.moves import FARTHEST, shift
from rulewright.search.builds.race import Race
from rulewright.search.builds.ranking import Ranking
from rulewright.search.builds.spots import Inputs, Spot, replaced, spots
from rulewright.search.spaces import Alternatives, Fields, Lists, Numbers, Subsets

_MOST_SAMPLES, _FEWEST_SAMPLES = 10_000, 500
_VAST = 10**4
_FRESH_DICE = 10**9
"""Added to the seed. The rolls that chose a build would flatter it."""


def finalists(
    race: Race, space: Fields, ranking: Ranking, top: int, samples: int | None, work: int
) -> list[Tried]:
    """The best first, each with an exact score if that can be had, or else an estimate."""
    judge, leaders = race.judge, ranking.leaders
    is_exact = not samples

    def scored(build: Tried) -> Tried:
        """A copy, so that the ranking stays as it is if the search is stopped now."""
        nonlocal is_exact, samples
        if build.score is not None:
            return build
        build = judge.fresh(build.inputs)
        is_exact = is_exact and judge.weigh(build, work // 2)
        if not is_exact:
            samples = samples or _affordable(race, build, work // (len(leaders) + top))
            judge.estimate(build, samples, race.seed + _FRESH_DICE)
        return build

    def merit(build: Tried) -> Any:
        return judge.sign * (build.score or 0)

    pairs = [(each, scored(each)) for each in leaders]
    for _, final in pairs:
        if not final.is_legal:
            ranking.offer(final)
    pairs = sorted((each for each in pairs if each[1].is_legal), key=lambda e: -merit(e[1]))
    builds = [final for _, final in pairs[:top]]
    for place, (raced, final) in enumerate(pairs[:top]):
        plain = plainly(race, space, raced, builds, work // 4 // top)
        if plain is not raced and (plain := scored(plain)).is_legal:
            is_as_good = merit(plain) >= merit(final) or _is_within(plain, final)
            builds[place] = plain if is_as_good else final
    return sorted(builds, key=lambda each: -merit(each))


def _is_within(build: Tried, other: Tried) -> bool:
    """Of the other's estimate, and so no worse for all that is known."""
    assert build.score is not None
    return bool(other.interval and other.interval[0] <= build.score <= other.interval[1])


def _affordable(race: Race, build: Tried, work: int) -> int:
    before = race.judge.spent
    race.judge.roll(build, 20, race.seed)
    rolls = 20 * work // (1 + race.judge.spent - before)
    return min(max(rolls - rolls % _FEWEST_SAMPLES, _FEWEST_SAMPLES), _MOST_SAMPLES)


def plainly(race: Race, space: Fields, build: Tried, taken: Sequence[Tried], work: int) -> Tried:
    """The plainest legal build that is as good, and is none of those that are `taken`."""
    judge, first = race.judge, build
    until, has_changed = judge.spent + work, True
    while has_changed:
        has_changed, place = False, 0
        while place < len(every := list(spots(space, build.inputs))):
            for inputs in _simpler(build.inputs, every[place], every):
                if judge.spent > until:
                    return build
                other = judge.tried(inputs)
                is_free = other.is_legal and all(other.inputs != each.inputs for each in taken)
                if is_free and race.is_as_good(other, first):
                    build, has_changed = other, True
                    break
            place += 1
    return build


def _simpler(inputs: Inputs, spot: Spot, every: Sequence[Spot]) -> Iterator[Inputs]:
    path, space, value = spot
    if isinstance(space, Lists):
        yield from (replaced(inputs, path, value[:n] + value[n + 1 :]) for n in range(len(value)))
    elif not isinstance(space, Fields | Alternatives):
        yield from (replaced(inputs, path, each) for each in space.simpler(value))
    if isinstance(space, Subsets):
        # An option may do nothing but use up a point of the number beside it.
        for other in (each for each in every if each.path[:-1] == path[:-1]):
            if isinstance(other.space, Numbers) and other.value != other.space.start:
                nearer = shift(inputs, [other], [1 if other.value < other.space.start else -1])
                yield from (replaced(nearer.build, path, each) for each in space.simpler(value))


def has_run_away(judge: Judge, space: Fields, build: Tried) -> bool:
    """Whether its score was still growing with a number that had gone as far as a search goes."""
    score: Any = build.score
    for path, numbers, value in spots(space, build.inputs):
        is_far = isinstance(numbers, Numbers) and abs(value) >= FARTHEST // 2
        if is_far and numbers.size == inf and abs(score) >= _VAST:
            half = judge.tried(replaced(build.inputs, path, value // 2))
            judge.weigh(half, limits.ROLL_WORK)
            if half.score is None or abs(score - half.score) >= 1:
                return True
    return False
