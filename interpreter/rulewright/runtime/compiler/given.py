"""Rewrites a rule's steps so that given values stand in place of their formulas."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import gcd, lcm
from typing import Any

from rulewright.checker.queries import outcomes_of
from rulewright.checker.rule_calls import is_returned
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.wording import shortened
from rulewright.dice.pools import Style, can_show, can_total, total_range
from rulewright.ir import terms as ir
from rulewright.ir.rules import Role, Rule, Step
from rulewright.ir.terms import Term, literal, slot
from rulewright.language.numbers import Number
from rulewright.language.types import ANY, NUMBER, Type, list_of, show
from rulewright.runtime.run import pool_of
from rulewright.syntax.dice_values import Dice, hand_of, handfuls_of


def given_slots(rule: Rule, given: tuple[str, ...]) -> range:
    return range(rule.slot_count, rule.slot_count + len(given))


def steps_with(rule: Rule, given: tuple[str, ...]) -> list[Step]:
    """The steps, reading each given path from the slot that `given_slots` names."""
    replaced: dict[int, Term] = {}
    inside: dict[str, dict[str, Term]] = {}
    for path, number in zip(given, given_slots(rule, given), strict=True):
        if "." in path:
            for name, _, rest in (each.partition(".") for each in _same_places(rule, path)):
                inside.setdefault(name, {})[rest] = slot(number, ANY)
            continue
        value = rule.values[path]
        assert value.formula
        first, *stages = value.parts
        replaced[first.slot] = _stated(value.formula.term, slot(number, first.term.type))
        replaced.update({step.slot: literal(0) for step in stages})
    for name, paths in inside.items():
        step = rule.values[name].parts[0]
        replaced[step.slot] = _passing_on(step.term, paths)
    return [
        step._replace(term=replaced[step.slot]) if step.slot in replaced else step
        for step in rule.steps
        if not (step.part.role is Role.INHERITED and step.part.owner in given)
    ]


def _same_places(rule: Rule, path: str) -> Iterator[str]:
    """With `swing = if firing then fire.shot else attack()`, `swing.x` is `fire.shot.x` too."""
    name, _, rest = path.partition(".")
    if not (formula := rule.values[name].formula):
        return
    yield path
    for term in outcomes_of(formula.term):
        inner = rest
        while isinstance(term, ir.Field):
            inner, term = f"{term.name}.{inner}", term.result
        for other in rule.values.values():
            if isinstance(term, ir.Slot) and other.slot == term.number:
                yield from _same_places(rule, f"{other.name}.{inner}")


def _stated(formula: Term, stated: Term) -> Term:
    if isinstance(formula, ir.Dice):
        check = partial(_possible, formula.style, formula.as_faces)
    elif isinstance(formula, ir.Roll) and _is_certain(formula):
        check = partial(_can_be_rolled, formula.as_faces)
    elif isinstance(formula, ir.Pick) and formula.type.item.is_simple and _is_certain(formula):
        check = partial(_can_be_picked, formula.type)
    else:
        return stated
    arguments, place = (*formula.children, stated), formula.place
    return ir.Apply(check, arguments, type=formula.type, place=place, fallible=formula.fallible)


def _is_certain(draw: Term) -> bool:
    return not any(operand.rolls for operand in draw.children)


def _can_be_picked(of: Type, count: Number, items: tuple[Any, ...], stated: Any) -> Any:
    if len(stated) != count or Counter(stated) - Counter(items):
        message = f"`pick` cannot give {shortened(show(stated, of))}"
        raise InputError(message, f"give {count} of {shortened(show(items, of))}, without repeats")
    return stated


def _can_be_rolled(as_faces: bool, dice: Dice, stated: Any) -> Any:
    handfuls = handfuls_of(dice)
    if as_faces:
        only = hand_of(dice)
        return _possible(only.style, True, only.number, only.sides, only.kept, stated)
    fits = dice.min <= stated <= dice.max
    if fits and handfuls:
        # Of several terms only the ends and the step are checked.
        factors = [each.factor for each in handfuls]
        step = Fraction(
            gcd(*(f.numerator for f in factors)), lcm(*(f.denominator for f in factors))
        )
        fits = (stated - dice.bonus) % step == 0
        if fits and len(handfuls) == 1:
            fits = can_total(handfuls[0].pool, (stated - dice.bonus) // handfuls[0].factor)
    if not fits:
        low, high = show(dice.min, NUMBER), show(dice.max, NUMBER)
        hint = f"give a total from {low} to {high} that they can show"
        raise InputError(f"{dice} cannot show the given {show(stated, NUMBER)}", hint)
    return stated


def _possible(
    style: Style, as_faces: bool, count: Number, sides: Number, kept: Number, stated: Any
) -> Any:
    pool = pool_of(style, count, sides, kept)
    if as_faces:
        if all(face.denominator == 1 for face in stated) and can_show(pool, stated):
            return tuple(sorted(stated, reverse=True))
        hint = f"give a face for each of the {pool.kept} dice that count"
    elif stated.denominator == 1 and can_total(pool, stated):
        return stated
    else:
        low, high = total_range(pool)
        hint = f"give a total from {low} to {high}" + (
            " that they can show" * (low < stated < high)
        )
    shown = show(stated, list_of(NUMBER) if as_faces else NUMBER)
    raise InputError(f"{pool} cannot show the given {shown}", hint)


def _passing_on(term: Term, paths: dict[str, Term]) -> Term:
    if isinstance(term, ir.If):
        branches = (_passing_on(branch, paths) for branch in (term.then, term.otherwise))
        return term.over(term.condition, *branches)
    if is_returned(term):
        return term.over(_passing_on(term.result, paths))
    if isinstance(term, ir.Call):
        return replace(term, arguments=(*term.arguments, *paths.values()), given=tuple(paths))
    return term
