"""Which constraints a case breaks on one side only, by how much, and how often."""

from fractions import Fraction
from typing import NamedTuple

from rulewright.checker.coerce_inputs import first_step
from rulewright.comparison.cases import Case
from rulewright.comparison.needs import DICE
from rulewright.comparison.report import Legality
from rulewright.comparison.sides import Side, Trial
from rulewright.diagnostics.errors import RulewrightError
from rulewright.ir.frames import ORIGIN, rule_of
from rulewright.ir.rules import Rule
from rulewright.ir.terms import BROKEN
from rulewright.language.numbers import Number
from rulewright.runtime.compiler.writer import Frame
from rulewright.search.margins import Check, condition_of, margins


class Owner(NamedTuple):
    """The rule that a constraint belongs to, and the values that it was judged on."""

    rule: Rule
    frame: Frame
    name: str


def legality_of(case: Case, old: Trial, new: Trial, budget: int) -> list[Legality]:
    before, after = old.violations(), new.violations()
    names = {
        name
        for name in before.keys() ^ after.keys()
        # A sheet answers for what it holds. An example would only say that again.
        if case.is_sheet
        or case.counts_nested
        or not is_nested(old if name in before else new, name)
    }
    found = []
    for name in sorted(names | _rolled_constraints(case.rule, old.side, new.side)):
        chances = (
            _chance(old, name, name in before, budget),
            _chance(new, name, name in after, budget),
        )
        was, now = chances
        if was is None or now is None or was == now:
            continue
        is_certain = name in names and {was, now} == {0, 1}
        found.append(
            Legality(
                case.rule,
                name,
                case.inputs,
                before.get(name),
                after.get(name),
                _margin(old if name in before else new, name) if is_certain else None,
                case=case.name,
                stays_illegal=bool(before and after),
                chances=None if is_certain else (was, now),
                conditions=(_text(old.rule, name), _text(new.rule, name)),
                is_sheet=case.is_sheet,
            )
        )
    return found


def is_nested(trial: Trial, path: str) -> bool:
    step, rest = first_step(path)
    return bool(rest) and step in trial.rule.inputs


def owner_of(trial: Trial, path: str) -> Owner | None:
    """Follows a path such as `gear[2].light` through the inputs. None if it leads into a call."""
    rule, frame = trial.rule, trial.frame
    step, rest = first_step(path)
    while rest:
        if step not in rule.inputs:
            return None
        frame = frame[ORIGIN][2 + list(rule.inputs).index(step)]
        step, rest = first_step(rest)
        while step.startswith("["):
            frame = frame[int(step[1:-1]) - 1]
            step, rest = first_step(rest)
        rule = rule_of(trial.side.game, frame)
    return Owner(rule, frame, step)


def _rolled_constraints(rule: str, *sides: Side) -> set[str]:
    """Those that dice decide, and that a change or a changed sheet may bear on."""
    return {
        name
        for side in sides
        for name, keys in side.needs(rule).constraints.items()
        if DICE in keys and (side.reach.has_sheets or not keys.isdisjoint(side.reach.changes))
    }


def _text(rule: Rule, name: str) -> str:
    return next((each.part.place.text for each in rule.constraints if each.name == name), "")


def _chance(trial: Trial, name: str, is_broken: bool, budget: int) -> Fraction | None:
    """The chance that the constraint breaks; None if that cannot be worked out."""
    side, rule = trial.side, trial.rule
    if is_broken or DICE not in side.needs(rule.name).constraints.get(name, ()):
        return Fraction(is_broken)
    # The odds of a repeat are those of its last pass, and any pass may break a constraint.
    if rule.repeat or (condition := condition_of(side.game, rule, name)) is BROKEN:
        return None
    try:
        return trial.odds_of(name, budget, condition)[False]
    except RulewrightError:
        return None


def _margin(trial: Trial, path: str) -> Number | None:
    """How far a value must move to mend the one comparison that fails."""
    if not (owner := owner_of(trial, path)):
        return None
    [constraint] = (each for each in owner.rule.constraints if each.name == owner.name)
    found = margins(trial.side.program, Check(owner.rule, constraint, owner.frame))
    failing = [-each.room for each in found if each.room < 0]
    return failing[0] if len(failing) == 1 else None
