"""Turns a modifier into steps: one for whether it is on, and some for each effect."""

from dataclasses import replace
from typing import NamedTuple

from rulewright.checker.parse_rule import ParsedEffect, ParsedModifier, ParsedRule
from rulewright.checker.scope import Scope
from rulewright.checker.steps import Steps, part_of
from rulewright.diagnostics.spans import Excerpt
from rulewright.diagnostics.wording import loose, suggest
from rulewright.ir.rules import Effect, Game, Part, Role, Step
from rulewright.ir.terms import BROKEN, Op, Place, Term, apply, choose, literal, slot
from rulewright.language.builtins import FUNCTIONS
from rulewright.language.types import BOOLEAN, NUMBER, Kind, either
from rulewright.syntax.forms import Form, Syntax

_NEVER_TRUTHS = {Form.SIGNED, Form.SUM, Form.PRODUCT, Form.POWER, Form.DICE, Form.LIST, Form.EACH}
# Looking for a label's twin takes a pass over the rule, which a huge one cannot afford for each.
_MOST_SEARCHED = 1000
_MAY_GIVE_TRUTHS = {"any", "all", "nth", "only"}


class Switch(NamedTuple):
    """What a modifier's key may stand for."""

    offered_by: list[str]
    is_value: bool
    """It names a value that may turn out to be true or false."""

    def needs(self, key: str) -> list[str]:
        return [*self.offered_by, *([key] if self.is_value else [])]


def offers(steps: Steps) -> dict[str, list[str]]:
    """For each choice, the inputs that offer it."""
    found: dict[str, list[str]] = {}
    for name, each in steps.inputs.items():
        for option in (each.item or each).options or ():
            found.setdefault(str(option), []).append(name)
    return found


def find_switch(steps: Steps, rule: ParsedRule, offered: dict[str, list[str]], key: str) -> Switch:
    is_value = key in steps.inputs and steps.inputs[key].type.is_a(Kind.BOOLEAN)
    if key in rule.formulas:
        body = rule.formulas[key][-1].body
        is_value = not body or _may_be_truth(steps.context.game, body.tree)
    return Switch(offered.get(key, []), is_value)


def _may_be_truth(game: Game, tree: Syntax) -> bool:
    """Judged by the form alone, since types are not known until the values are in order."""
    tree = tree.bare
    if tree.form is Form.IF:
        return all(_may_be_truth(game, branch) for branch in tree.children[1:])
    if tree.form is Form.LITERAL:
        return isinstance(tree.detail, bool)
    if tree.form is Form.CALL:
        is_own = tree.detail in game.rules or tree.detail in game.scales
        return not is_own and (tree.detail in _MAY_GIVE_TRUTHS or tree.detail not in FUNCTIONS)
    return tree.form not in _NEVER_TRUTHS


def add_condition(
    steps: Steps, modifier: ParsedModifier, switch: Switch, so_far: dict[str, Term]
) -> Step:
    definition = modifier.definition
    tests = [_switched_on(steps, modifier, switch, so_far)]
    key = Excerpt(definition.name, definition.span)
    part = Part(Role.CONDITION, definition.name, definition, Place(key, 0, 0))
    if modifier.when:
        tests.append(steps.scope(modifier.when, so_far).expect(modifier.when.tree, BOOLEAN))
        part = part_of(Role.CONDITION, definition.name, definition, modifier.when)
    needed = tuple(test for test in tests if test)
    steps.add(needed[0] if len(needed) == 1 else Term(Op.LOGIC, BOOLEAN, needed, "and"), part)
    return steps.steps[-1]


def _switched_on(
    steps: Steps, modifier: ParsedModifier, switch: Switch, so_far: dict[str, Term]
) -> Term | None:
    definition, report = modifier.definition, steps.context.report
    key = definition.name
    value = steps.read(key, None, so_far) if switch.is_value else None
    if value and not value.type.is_a(Kind.BOOLEAN):
        value = None
    meanings = [f"the choice in `{name}`" for name in switch.offered_by]
    meanings += [f"the value `{key}`"] if value else []
    if len(meanings) > 1:
        message = f"`{key}` could be {' or '.join(meanings)}"
        hint = "give the modifier another name, and say which is meant with `when`"
        report.error(definition.span, "ambiguous", message, hint)
        return BROKEN
    if switch.offered_by:
        name = switch.offered_by[0]
        offering, chosen = steps.inputs[name], steps.read(name, None, so_far) or BROKEN
        option = next(o for o in (offering.item or offering).options or () if str(o) == key)
        return Term(
            Op.COMPARE, BOOLEAN, (literal(option), chosen), ("in" if offering.item else "==",)
        )
    if value:
        return value
    if modifier.when and len(steps.standing) + len(steps.steps) > _MOST_SEARCHED:
        return None
    truths = [name for name, each in steps.standing.items() if each.value.type.kind is Kind.BOOLEAN]
    known = [*offers(steps), *truths]
    if modifier.when:
        if twin := next((name for name in known if loose(name) == loose(key)), None):
            message = f"`{key}` is only a label, but it is spelt almost like `{twin}`"
            hint = f"write `{twin}` if that should switch it on; if not, choose another label"
            report.warn(definition.span, "label-like-choice", message, hint)
        return None
    if not any((each.item or each).type.kind is Kind.ANY for each in steps.inputs.values()):
        otherwise = "name a choice or a true/false value of this rule, or add `when`"
        message = f"nothing switches on the modifier `{key}`"
        hint = steps.context.removal_hint(steps.rule, key) or suggest(key, known, otherwise)
        report.error(definition.span, "unknown-name", message, hint)
    return BROKEN


def report_unknown_target(steps: Steps, effect: ParsedEffect) -> None:
    name, game = effect.target.detail, steps.context.game
    hint = steps.context.removal_hint(steps.rule, name) or suggest(name, steps.names)
    if name in game.constants or name in game.rungs:
        hint = f"`{name}` is a constant: copy it into a formula of the rule, and change that"
    message = f"`{steps.rule}` has no value `{name}` to change"
    steps.scope(effect.body).fail(effect.target, "unknown-name", message, hint)


def add_effect(
    steps: Steps,
    modifier: ParsedModifier,
    effect: ParsedEffect,
    condition: Step,
    so_far: dict[str, Term],
) -> None:
    name = effect.target.detail
    standing = steps.standing[name]
    before, is_on = standing.value, slot(condition.slot, BOOLEAN)
    part = part_of(Role.EFFECT, name, modifier.definition, effect.body)
    part = replace(part, place=part.place._replace(start=effect.target.start))
    scope = steps.scope(effect.body, so_far)
    new = _new_value(steps, scope, effect, before)
    if new.op is Op.MOVE and not effect.verb:
        stages = standing.stages or literal(0)
        moved = Term(Op.SUM, NUMBER, (stages, new.operands[1]), ("+", "+"))
        standing.start = standing.start or before
        standing.stages = steps.add(choose(is_on, moved, stages), part)
        standing.value = steps.settle(standing.start, standing.stages, part)
    elif standing.start and standing.stages:
        standing.start = steps.add(choose(is_on, new, standing.start, before.type), part)
        standing.stages = steps.add(choose(is_on, literal(0), standing.stages), part)
        standing.value = steps.settle(standing.start, standing.stages, part)
    else:
        found = either(before.type, new.type) or before.type
        standing.value = steps.add(choose(is_on, new, before, found), part)
    standing.effects.append(Effect(part, condition, before, standing.value))
    so_far[name] = standing.value


def _new_value(steps: Steps, scope: Scope, effect: ParsedEffect, before: Term) -> Term:
    tree, name, scale = effect.body.tree, effect.target.detail, before.type.scale
    if effect.verb.startswith("at "):
        if not before.type.is_a(Kind.NUMBER):
            return scope.mismatch(effect.target, before.type, NUMBER)
        so_far = slot(before.detail, before.type, scope.place(effect.target))
        bound = FUNCTIONS["max" if effect.verb == "at least" else "min"]
        new = Term(Op.FUNCTION, NUMBER, (so_far, scope.expect(tree, NUMBER)), bound)
    else:
        new = scope.term(tree)
    if not either(before.type, new.type):
        message = f"`{name}` is {before.type}, but this effect would make it {new.type}"
        return scope.fail(tree, "type", message, "an effect keeps the kind of its value")
    if offering := steps.inputs.get(name):
        scope.require_choices(new, (offering.item or offering).type.choices, f"`{name}`")
    if not scale or new.type.kind is Kind.ANY:
        return new
    if effect.verb:
        return apply(scale.put, before.type, new)
    if new.op is not Op.MOVE:
        message = f"`{name}` is {before.type}, and plain arithmetic would take it off the scale"
        hint = f"count in stages, as in `{name} -2 stages`, or write `{name} = ...`"
        return scope.fail(tree, "off-scale", message, hint)
    if new.operands[0].op is not Op.SLOT:
        message = f"this effect does more than move `{name}` by stages"
        return scope.fail(tree, "off-scale", message, f"write `{name} = ...`")
    return new
