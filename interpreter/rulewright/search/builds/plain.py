"""Takes out of a build all that its score does not need."""

from collections.abc import Callable, Iterator, Sequence

from rulewright.search.builds.judge import Judge, Tried
from rulewright.search.builds.moves import is_a_number, shift
from rulewright.search.builds.spots import Inputs, Spot, replaced, spots
from rulewright.search.spaces import Alternatives, Fields, Lists, Numbers, Subsets

_DEAREST_OPTION = 20
Steps = Callable[[Inputs, Spot, Sequence[Spot]], Iterator[Inputs]]


def plainly(
    judge: Judge,
    space: Fields,
    build: Tried,
    will_do: Callable[[Tried], bool],
    work: int,
    keeps_numbers: bool = False,
) -> Tried:
    """The plainest legal build that `will_do`, of those that small steps lead to."""
    until = judge.spent + work

    def swept(build: Tried, steps: Steps) -> Tried:
        place = 0
        while place < len(every := list(spots(space, build.inputs))) and judge.spent < until:
            others = (judge.tried(each) for each in steps(build.inputs, every[place], every))
            found = next((each for each in others if each.is_legal and will_do(each)), None)
            build, place = found or build, place + 1
        return build

    kinds = [_other_than_numbers] if keeps_numbers else [_one_step, _option_with_its_cost]
    while found := next((new for each in kinds if (new := swept(build, each)) is not build), None):
        build = found
    return build


def _one_step(inputs: Inputs, spot: Spot, _: Sequence[Spot]) -> Iterator[Inputs]:
    path, space, value = spot
    if isinstance(space, Lists):
        yield from (replaced(inputs, path, value[:n] + value[n + 1 :]) for n in range(len(value)))
    elif not isinstance(space, Fields | Alternatives):
        yield from (replaced(inputs, path, each) for each in space.simpler(value))


def _other_than_numbers(inputs: Inputs, spot: Spot, every: Sequence[Spot]) -> Iterator[Inputs]:
    return iter(()) if is_a_number(spot) else _one_step(inputs, spot, every)


def _option_with_its_cost(inputs: Inputs, spot: Spot, every: Sequence[Spot]) -> Iterator[Inputs]:
    """An option may do nothing but use up some points of the number beside it."""
    beside = [each for each in every if each.path[:-1] == spot.path[:-1]]
    for other in beside if isinstance(spot.space, Subsets) else ():
        gap = other.value - other.space.start if isinstance(other.space, Numbers) else 0
        for by in range(1, 1 + min(int(abs(gap)), _DEAREST_OPTION)):
            yield from _one_step(
                shift(inputs, [other], [-by if gap > 0 else by]).build, spot, every
            )
