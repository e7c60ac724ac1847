"""Makes a build legal, by changes that bring it nearer to what its constraints ask."""

from collections.abc import Sequence

from rulewright.search.builds.choices import Chooser
from rulewright.search.builds.judge import Tried
from rulewright.search.builds.ranking import Ranking
from rulewright.search.builds.spots import Inputs, Spot

_TRIES = 8


def mended(
    chooser: Chooser, ranking: Ranking, inputs: Inputs, until: int, kept: Sequence[Spot] = ()
) -> Tried:
    """A legal build near this one, or else the nearest to legal.

    With `kept` spots, which stay as they are, this is one move among many and is soon given up.
    """
    judge, shortfall = chooser.judge, chooser.judge.shortfall
    build = judge.tried(inputs)
    vain, patience = 0, _TRIES * (1 if kept or build.is_legal else 1 + chooser.size(inputs))
    while not build.is_legal:
        ranking.offer(build)  # It keeps what is in the way, should nothing be legal.
        if vain >= patience or judge.spent >= until:
            break
        constraint = build.violations[0].name.rpartition(".")[2] if build.violations else ""
        move = chooser.to_mend(build.inputs, constraint, kept)
        other = judge.tried(move.build)
        if move.shifts and (shortfall(other) > shortfall(build) or other is build):
            move = move.again(build.inputs, -1)
            other = judge.tried(move.build)
        for spot in move.touched[:1]:
            chooser.note(constraint, spot, shortfall(other) < shortfall(build))
        vain += 1
        if not kept and shortfall(other) == shortfall(build):
            build = other
        while (gain := shortfall(build) - shortfall(other)) > 0:
            build, vain = other, 0
            if move.shifts and not build.is_legal and judge.spent < until:
                move = move.again(build.inputs, 2 if shortfall(build) > 3 * gain else 1)
                other = judge.tried(move.build)
    return build
