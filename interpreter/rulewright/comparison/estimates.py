"""Estimates the cases whose exact odds cost too much."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rulewright.checker.names import read_value
from rulewright.comparison.cases import Case, written_out
from rulewright.comparison.effects import Observed, Observer, attempt, effect, obstacle
from rulewright.comparison.probes import broken_by, typical_cases
from rulewright.comparison.report import Effect, rules_reached
from rulewright.comparison.samples import Failed, Question, Sampler
from rulewright.comparison.sides import Purse, Side, Trial, answers, comparable
from rulewright.comparison.steps import part_of
from rulewright.diagnostics.errors import LimitError
from rulewright.diagnostics.watch import Progress
from rulewright.ir.rules import PASSES
from rulewright.ir.terms import slot
from rulewright.language.types import Kind, Type

_FOR_TYPICAL_CASES = 200_000
_ROLLS_TO_JUDGE = 8


def with_whole_fights(
    cases: list[Case], observer: Observer, only: str | None, is_sampled: bool
) -> list[Case]:
    """Adds a case for each repeat that has none, and the costly ones that sampling lacks.

    An example of a repeat is often one moment of a fight, so a costly whole one goes before it.
    """
    old, new, added = observer.old, observer.new, list[Case]()
    reached = rules_reached(observer.changes.values())
    for rule in sorted(reached & old.game.rules.keys() & new.game.rules.keys()):
        own, rules = (
            [each for each in cases if each.rule == rule],
            [s.game.rule(rule) for s in (old, new)],
        )
        is_wanted = only in (None, rule) and any(each.rolls for each in rules)
        if not is_wanted or any(each.is_the_callers for each in own):
            continue
        repeats = any(each.repeat for each in rules)
        if repeats and not own:
            added += _whole_case(old, new, rule, own)
        elif is_sampled and (repeats or not own):
            whole = _whole_case(old, new, rule, own)
            added += [each for each in whole if _is_costly(observer, each)]
    return [*added, *(each for each in cases if each not in added)]


def _whole_case(old: Side, new: Side, rule: str, own: list[Case]) -> list[Case]:
    """Only its required inputs are given, as the others may say how far a fight has come."""
    declared = (each for side in (old, new) for each in side.game.inputs[rule].items())
    required = {name for name, each in declared if each.default is None}
    bases = own or typical_cases(old, new, rule, Purse(_FOR_TYPICAL_CASES))
    given = [written_out(new.game, each) for each in bases] if required else [{}]
    bare = [Case(rule, {n: v for n, v in each.items() if n in required}, "") for each in given]
    legal = [each for each in bare if not required or broken_by(each, (old, new), Purse(0)) == ()]
    written = {each.key: each for each in own}
    ranked = sorted(legal or bases, key=lambda each: (_is_made_up(each), _lopsidedness(new, each)))
    return [written.get(each.key, each) for each in ranked[:1]]


def _is_made_up(case: Case) -> bool:
    """Some nested input of it is no sheet."""
    given = case.inputs.values() if isinstance(case.inputs, Mapping) else ()
    return any(isinstance(each, Mapping) for each in given)


def _lopsidedness(side: Side, case: Case) -> tuple[int, int]:
    """A fight that always ends one way, or is over at once, is too uneven to show anything."""
    trial = attempt(side, case, Purse(0))
    if not isinstance(trial, Trial) or not trial.rule.repeat:
        return _ROLLS_TO_JUDGE, 0
    asked = [name for name in answers(trial.rule) if name != PASSES][:1]
    ends = Counter(trial.rolled(name, dice) for name in asked for dice in range(_ROLLS_TO_JUDGE))
    return max(ends.values(), default=0), -(trial.rolled(PASSES, 0) or 0)


def _is_costly(observer: Observer, case: Case) -> bool:
    trial, budget = attempt(observer.new, case, Purse(0)), max(1, observer.budget)
    if not isinstance(trial, Trial):
        return False
    names = (name for name in answers(trial.rule) if trial.side.rolls_for(case.rule, name))
    return any(isinstance(trial.outcome(name, True, budget), LimitError) for name in names)


def estimate(
    observer: Observer,
    observed: Observed,
    cases: Sequence[Case],
    sampler: Sampler,
    progress: Progress | None,
) -> tuple[Observed, list[Effect]]:
    """What was observed, with clear differences in place of obstacles; and every estimate."""
    wanted = [(case, names) for case in cases if (names := _costly(observer, observed, case))]
    sides, obstacles, found = (observer.old, observer.new), list(observed.obstacles), []
    for number, (case, names) in enumerate(wanted):
        old, new = (attempt(side, case, Purse(0)) for side in sides)
        if not isinstance(old, Trial) or not isinstance(new, Trial):
            continue
        told = part_of(progress, number, len(wanted))
        paired = sampler.compare(question(old, names), question(new, names), told)
        obstacles = [
            each
            for each in obstacles
            if (each.rule, each.case) != (case.rule, case.name) or each.value not in names
        ]
        for name, pair in paired.items():
            if isinstance(pair, Failed):
                obstacles += filter(None, [obstacle(case, name, *pair)])
                continue
            moved = effect(case, sides, name, pair.old, pair.new)
            moved = replace(moved, hidden=moved.hidden and not observer.only_value)
            found.append(replace(moved, causes=observer.causes(moved)))
    clear = [each for each in found if each.new.is_clear]
    return replace(observed, effects=[*observed.effects, *clear], obstacles=obstacles), found


def question(trial: Trial, names: Sequence[str]) -> Question:
    result = slot(0, Type(Kind.RESULT, rule=trial.rule.name))
    terms = {name: read_value(result, trial.rule.values[name], None) for name in names}
    return Question(trial.side.program, trial.rule, trial.arguments, terms)


def _costly(observer: Observer, observed: Observed, case: Case) -> list[str]:
    """The values that were given up, and with them the rule's answers, which cost no more rolls."""
    rule, sides, own = case.rule, (observer.old, observer.new), (case.rule, case.name)
    stopped = [e.value for e in observed.obstacles if e.over_budget and (e.rule, e.case) == own]
    if not stopped and not (case.is_the_callers and rule in observer.too_costly):
        return []
    old, new = (side.game.rule(rule) for side in sides)
    asked = (
        [observer.only_value] if observer.only_value else [*answers(new), *answers(old), *stopped]
    )
    exact = {each.value for each in observed.effects if (each.rule, each.case) == own}
    open_ = set(comparable(old, new)) - exact
    return [
        name
        for name in dict.fromkeys(asked)
        if name in open_
        and any(side.rolls_for(rule, name) for side in sides)
        and (name in stopped or any(is_reached(side, case, name) for side in sides))
    ]


def is_reached(side: Side, case: Case, value: str) -> bool:
    """Whether any change can bear on the value, through a formula or through a sheet."""
    needs = side.needs(case.rule).values[value]
    return not needs.isdisjoint(side.reach.changes) or bool(
        side.reach.sheets_in(case.rule, case.inputs)
    )
