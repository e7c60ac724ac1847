"""The constraints that hold a build back."""

from dataclasses import dataclass
from itertools import chain

from rulewright.definitions.remarks import label_of
from rulewright.language.numbers import Number
from rulewright.search.builds.bearing import behind, read_by
from rulewright.search.builds.judge import Judge, Tried
from rulewright.search.builds.moves import joint_steps_from, steps_from
from rulewright.search.builds.race import Race
from rulewright.search.margins import Check, checks_of, margins
from rulewright.search.spaces import Fields

_BEYOND_DOUBT = 2.5
"""In standard errors."""


@dataclass(frozen=True)
class Binding:
    """A constraint that holds a build back."""

    name: str
    """As a violation would have it, such as `gear[2].light`."""
    label: str
    condition: str
    room: Number | None = None
    """What is left of it. None if it does not compare numbers."""
    compared: tuple[Number, str, Number] | None = None
    """Its tightest comparison, such as `(55, "<=", 56)`."""


def binding(race: Race, space: Fields, build: Tried, work: int) -> list[Binding]:
    """Those that a small step to a better build would break.

    A gain may take several steps. So one with no room left binds too, if a step can break it and it
    shares an input with the score.
    """
    judge, game = race.judge, race.judge.program.game
    checks = own = dict(checks_of(game, build.frame))
    near = (steps(space, build.inputs) for steps in (steps_from, joint_steps_from))
    until = judge.spent + work // 2
    blocked = []
    for other in map(judge.tried, chain(*near)):
        blocked += [other] if other.violations and not other.error else []
        if judge.spent > until:
            break
    scored = behind(game, read_by(game, [judge.goal.term]))
    inputs = {(rule, slot) for rule, slot in scored if slot < len(game.inputs[rule])}
    names = {each.name for other in blocked for each in other.violations}
    found = {
        name
        for name in names & checks.keys()
        if _described(judge, name, checks[name]).room == 0
        and inputs & behind(game, {(checks[name].rule.name, checks[name].constraint.slot)})
    }
    until += work // 2
    for other in sorted(blocked, key=lambda each: len(each.violations)):
        broken = {each.name for each in other.violations}
        is_news = found.isdisjoint(broken) and (other.score is not None or judge.spent < until)
        if is_news and race.compare(other, build, _BEYOND_DOUBT) > 0:
            found |= broken
            checks = dict(checks_of(game, other.frame)) | checks
    return [
        *(_described(judge, name, check) for name, check in own.items() if name in found),
        *(_bare(name, checks.get(name)) for name in sorted(found - own.keys())),
    ]


def _bare(name: str, check: Check | None) -> Binding:
    part = check and check.constraint.part
    return (
        Binding(name, label_of(part.definition), part.place.text) if part else Binding(name, "", "")
    )


def _described(judge: Judge, name: str, check: Check) -> Binding:
    bare = _bare(name, check)
    if not (found := margins(judge.program, check)):
        return bare
    room, left, operator, right = min(found)
    return Binding(name, bare.label, bare.condition, room, (left, operator, right))
