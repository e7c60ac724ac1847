"""Checks one parsed rule, and assembles its steps, values, constraints and repeat."""

from collections.abc import Iterator

from rulewright.checker.constraints import add_constraint
from rulewright.checker.context import Context
from rulewright.checker.formula_order import add_values
from rulewright.checker.held_dice import warn_if_not_rolled
from rulewright.checker.repeats import add_repeat
from rulewright.checker.steps import Steps
from rulewright.definitions.definition import part, scalars
from rulewright.diagnostics import limits
from rulewright.diagnostics.wording import shortened, suggest
from rulewright.diagnostics.work import spend
from rulewright.documents.nodes import Scalar
from rulewright.ir import terms as ir
from rulewright.ir.inputs import Input
from rulewright.ir.parsed import Parsed, ParsedFormula, ParsedRule
from rulewright.ir.rules import PASSES, Rule, Value
from rulewright.language.types import NUMBER, Kind

_RULE_WORK = 500
_TERM_WORK = 170
"""Of checking a term, and of compiling it later."""


def check_rule(context: Context, parsed: ParsedRule, inputs: dict[str, Input]) -> Rule:
    steps = Steps(context, parsed, inputs)
    add_values(steps, parsed)
    constraints = tuple(add_constraint(steps, each) for each in parsed.constraints)
    repeat = parsed.repeat and add_repeat(steps, parsed.repeat)
    values = _values(steps, parsed)
    if repeat:
        values[PASSES] = Value(PASSES, parsed.name, len(values), NUMBER, next(steps.slots), None)
    terms = [step.term for step in steps.steps]
    pieces = [each for term in terms for each in term.walk()]
    spend(_RULE_WORK + _TERM_WORK * (len(pieces) + len(values)))
    for piece in pieces:
        warn_if_not_rolled(context.report, piece)
    called = {each.rule for each in pieces if isinstance(each, ir.Call)}
    nested = {name for each in inputs.values() for name in each.nested_rules}
    below = [rule for name in called | nested if (rule := context.game.rules.get(name))]
    depth = 1 + max((rule.depth for rule in below), default=0)
    if depth == limits.CALL_DEPTH + 1 and parsed.definition:
        message = f"rules call or hold each other more than {limits.CALL_DEPTH} deep"
        context.report.error(parsed.definition.span, "limit", message, "join some of the rules")
    _require_inputs_without_dice(context, inputs)
    return Rule(
        parsed.name,
        parsed.definition,
        inputs,
        values,
        tuple(steps.steps),
        constraints,
        repeat,
        slot_count=next(steps.slots),
        rolls=any(term.rolls for term in terms),
        can_break=bool(constraints) or any(r.can_break for r in below if r.name in called),
        depth=depth,
        size=sum(term.size for term in terms),
        show=tuple(each.name for each in _named(context, parsed, parsed.show, values)),
        returns=next(_named(context, parsed, parsed.returns, values), None),
        tell=_story(context, parsed, values),
    )


def check_lone_expression(context: Context, text: Parsed) -> Rule:
    """A rule with one value. Neither has a name, so no formula can refer to them."""
    return check_rule(context, ParsedRule("", formulas={"": [ParsedFormula(None, text)]}), {})


def _named(
    context: Context, rule: ParsedRule, written: list[Scalar], values: dict[str, Value]
) -> Iterator[Value]:
    for name in written:
        if name.text in values:
            context.refer(rule.name, name, context.game.key_of(rule.name, name.text))
            yield values[name.text]
        else:
            hint = context.removal_hint(rule.name, name.text) or suggest(name.text, values)
            message = f"`{rule.name}` has no value `{shortened(name.text)}`"
            context.report.error(name.span, "unknown-name", message, hint)


def _story(context: Context, rule: ParsedRule, values: dict[str, Value]) -> Value | None:
    written = scalars(part(rule.repeat.definition.node, "tell")) if rule.repeat else []
    for value in _named(context, rule, written, values):
        told = value.type.item if value.type.kind is Kind.LIST else value.type
        if told.kind in (Kind.TEXT, Kind.ANY):
            return value
        message = f"`tell` takes a text or a list of texts, and `{value.name}` is {value.type}"
        hint = 'name a formula such as `story = text("{left} are left.")`'
        context.report.error(written[0].span, "type", message, hint)
    return None


def _values(steps: Steps, parsed: ParsedRule) -> dict[str, Value]:
    fallible: set[int] = set()
    for step in steps.steps:
        if step.term.can_fail or step.term.reads & fallible:
            fallible.add(step.slot)
    values = {}
    for index, name in enumerate(steps.names):
        standing, is_root = steps.standing[name], name not in steps.referred
        is_input = name in steps.inputs
        values[name] = Value(
            name,
            parsed.name,
            index,
            standing.value.type,
            standing.value.number,
            steps.inputs[name].definition if is_input else parsed.formulas[name][-1].definition,
            standing.formula,
            standing.parts,
            tuple(standing.effects),
            is_root,
            may_be_absent=not is_root and standing.value.number in fallible,
        )
    return values


def _require_inputs_without_dice(context: Context, inputs: dict[str, Input]) -> None:
    held = [(each, name) for each in inputs.values() for name in each.nested_rules]
    for each, name in held:
        rule = context.game.rules.get(name)
        if rule and rule.rolls and each.definition:
            message = f"`{rule.name}` rolls dice, so it cannot be an input"
            hint = f"call it in a formula instead: `{each.name} = {rule.name}(...)`"
            context.report.error(each.definition.span, "type", message, hint)
