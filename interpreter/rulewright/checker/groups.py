"""Modifiers that do not stack: of a group's effects on a value, only the two extremes apply."""

from typing import NamedTuple

from rulewright.checker.modifiers import add_effect
from rulewright.checker.steps import Steps
from rulewright.ir import terms as ir
from rulewright.ir.parsed import ParsedEffect
from rulewright.ir.rules import Part
from rulewright.ir.terms import Slot, Term, choose, literal
from rulewright.language.numbers import Number
from rulewright.language.types import BOOLEAN, NUMBER, Kind, list_of
from rulewright.syntax import forms


class Offer(NamedTuple):
    """What one effect would add, which is 0 while its modifier is off."""

    part: Part
    amount: Slot


def add_offer(steps: Steps, effect: ParsedEffect, part: Part, new: Term, is_on: Slot) -> Offer:
    amount: Term = literal(0)
    match effect.verb, effect.body.tree, new:
        case "", forms.Sum([effect.target, *_]), ir.Move(_, stages):
            amount = stages
        case "", forms.Sum([effect.target, *_]), ir.Sum(operands, signs):
            amount = ir.Sum(operands[1:], signs[1:], type=NUMBER)
        case _ if new.type.kind is not Kind.ANY:
            message = "an effect in a group must add to a number, or subtract from it"
            hint = f"write it like `{part.owner} +2`, or move it to a modifier without `group`"
            if new.type.kind is Kind.DICE:
                hint = f"`{part.owner}` is dice: keep such bonuses in a number, and add that to it"
            steps.context.report.error(part.place.span, "bad-group", message, hint)
    return Offer(part, steps.add(choose(is_on, amount, literal(0), NUMBER), part))


def prevailing(*amounts: Number) -> tuple[int, ...]:
    """The places of the largest bonus and the largest penalty. Of equal ones, the first."""
    return tuple(amounts.index(each) for each in {max(*amounts, 0), min(*amounts, 0)} if each)


def add_winners(steps: Steps, offers: list[Offer]) -> Slot:
    amounts = tuple(each.amount for each in offers)
    return steps.add(ir.Apply(prevailing, amounts, type=list_of(NUMBER)), offers[0].part)


def apply_offer(steps: Steps, offer: Offer, place: int, winners: Slot) -> Slot:
    """Returns whether it is passed over."""
    part, before = offer.part, steps.standing[offer.part.owner].value
    applies = steps.add(ir.Member(literal(place), winners, type=BOOLEAN), part)
    new: Term = ir.Sum((before, offer.amount), ("+", "+"), type=NUMBER)
    if before.type.scale:
        new = ir.Move(before, offer.amount, type=before.type)
    is_offered = ir.Compare((offer.amount, literal(0)), ("!=",), type=BOOLEAN)
    lost = ir.Logic((is_offered, ir.Not(applies, type=BOOLEAN)), "and", type=BOOLEAN)
    passed_over = steps.add(lost, part)
    add_effect(steps, part, new, applies, is_a_move=True)
    return passed_over
