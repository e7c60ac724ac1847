"""Puts the question to the solver, and makes its builds fit to show."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rulewright.language.numbers import Number
from rulewright.search.builds.judge import Tried
from rulewright.search.builds.limitless import LARGE, far_out
from rulewright.search.builds.moves import FARTHEST
from rulewright.search.builds.plain import plainly
from rulewright.search.builds.race import Race
from rulewright.search.builds.ranking import Ranking
from rulewright.search.builds.spots import Inputs
from rulewright.search.spaces import Fields

_WORK_TO_SIMPLIFY = 15_000_000


class Proof(NamedTuple):
    builds: list[Tried]
    bounds: tuple[str, ...]
    is_unbounded: bool


def prove(
    race: Race, space: Fields, ranking: Ranking, work: int, climb: Callable[[], None]
) -> Proof | str:
    """Or else why there is no proof. `climb` makes a short search that fills the ranking."""
    from rulewright.search.solver import Undecided, best_builds  # Slow to import.

    judge = race.judge
    rule, term, when, stated, lowest = judge.goal

    def seen(inputs: Inputs, _: Number) -> None:
        if not any(far_out(space, build := judge.tried(inputs), FARTHEST + 1)):
            ranking.offer(build)

    asked = judge.program, rule, term, space
    try:
        optimum = best_builds(
            *asked,
            lowest=lowest,
            top=ranking.places,
            budget=work,
            seen=seen,
            stated=stated,
            when=when,
            report=lambda left: judge.tell(judge.spent + (work - left) // 2),
        )
    except Undecided as undecided:
        return undecided.reason
    builds = [judge.tried(inputs) for inputs, _ in optimum.builds]
    if not builds:
        climb()  # For the constraints that are in the way.
        raise ranking.refusal(is_proved=True)
    if optimum.is_unbounded:
        if _height(race, builds[0]) < LARGE:
            climb()
        example = max([*builds, *ranking.leaders], key=partial(_height, race))
        return Proof([_in_round_figures(race, space, example)], optimum.bounds, True)
    for place, build in enumerate(builds):
        will_do = partial(race.can_stand_for, build, builds[:place])
        builds[place] = plainly(judge, space, build, will_do, _WORK_TO_SIMPLIFY // len(builds))
        # If a later build is this very one, they change places.
        same = [n for n, each in enumerate(builds) if each.inputs == builds[place].inputs]
        builds[same[-1]] = build if same[1:] else builds[place]
    return Proof(builds, optimum.bounds, False)


def _height(race: Race, build: Tried) -> Number:
    return race.judge.sign * (build.score or 0)


def _in_round_figures(race: Race, space: Fields, build: Tried) -> Tried:
    """An example keeps only what has run away."""
    height = _height(race, build)
    enough = 10 ** (len(str(int(height))) - 1) if height >= LARGE else height
    return plainly(
        race.judge, space, build, lambda e: _height(race, e) >= enough, _WORK_TO_SIMPLIFY
    )
