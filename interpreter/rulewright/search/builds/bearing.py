"""Which inputs can bear on a score or on legality. In doubt, an input does."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeAlias

from rulewright.ir import terms as ir
from rulewright.ir.rules import Game, Rule
from rulewright.ir.terms import Term
from rulewright.runtime.odds.passes import fields_read
from rulewright.search.spaces import Alternatives, Fields, Items, Listed, Lists, Space

Slots: TypeAlias = set[tuple[str, int]]
"""Each with its rule's name. The first slots of a rule are its inputs."""


def read_by(game: Game, terms: Iterable[Term]) -> Slots:
    """The values that some terms read from results."""
    return {(rule, game.rule(rule).values[name].slot) for rule, name in fields_read(terms)}


def behind(game: Game, wanted: Slots) -> Slots:
    """Those slots, and all that they are worked out from."""
    found: Slots = set()
    waiting = set(wanted)
    terms: dict[str, dict[int, Term]] = {}
    while waiting:
        name, slot = each = waiting.pop()
        found.add(each)
        rule = game.rule(name)
        if name not in terms:
            terms[name] = {step.slot: step.term for step in rule.steps}
            waiting |= {(name, each) for each in _of_repeat(rule)}
        if term := terms[name].get(slot):
            waiting |= {(name, read) for read in term.reads} | read_by(game, [term])
        waiting -= found
    return found


def _of_repeat(rule: Rule) -> list[int]:
    if not rule.repeat:
        return []
    until, following, at_most, _ = rule.repeat
    return [until, *following.values(), *([] if at_most is None else [at_most])]


def deciding_legality(game: Game, rule: Rule) -> Slots:
    """The constraints, and whatever may fail, in this rule and in all that it takes or calls."""
    found: Slots = set()
    waiting, seen = [rule], {rule.name}
    while waiting:
        rule = waiting.pop()
        slots = [each.slot for each in rule.constraints] + _of_repeat(rule)
        others = {name for each in rule.inputs.values() for name in each.nested_rules}
        for step in rule.steps:
            called = {term.rule for term in step.term.walk() if isinstance(term, ir.Call)}
            slots += [step.slot] if called or step.term.can_fail else []
            others |= called
        found |= {(rule.name, slot) for slot in slots}
        waiting += map(game.rule, others - seen)
        seen |= others
    return found


def narrowed(game: Game, space: Fields, needed: Slots) -> Fields:
    """The space with each input that is not needed left at its plainest."""
    spaces = dict(space.spaces)
    for slot, (name, declared) in enumerate(game.inputs[space.rule].items()):
        if name in spaces and (declared.nested_rules or (space.rule, slot) in needed):
            spaces[name] = _narrowed_inside(game, spaces[name], needed)
        elif name in spaces:
            spaces[name] = Listed([spaces[name].plainest])
    return replace(space, spaces=spaces)


def _narrowed_inside(game: Game, space: Space, needed: Slots) -> Space:
    match space:
        case Fields():
            return narrowed(game, space, needed)
        case Alternatives():
            return Alternatives([narrowed(game, each, needed) for each in space.spaces])
        case Lists():
            return replace(space, item=_narrowed_inside(game, space.item, needed))
        case Items():
            return Items([_narrowed_inside(game, each, needed) for each in space.spaces])
    return space
