"""Warns where two variants add modifiers whose order changes the result."""

from itertools import combinations, islice

from rulewright.checker.context import Context
from rulewright.checker.parse_rule import Parsed, ParsedEffect, ParsedModifier, ParsedRule
from rulewright.definitions.definition import Definition, Layer, text_part
from rulewright.ir.inputs import Input
from rulewright.syntax.forms import Form

# Pairs grow with the square of the modifiers, and a warning is not worth a long wait.
_MOST_PAIRS = 20_000


def warn_of_order(context: Context, rule: ParsedRule, inputs: dict[str, Input]) -> None:
    added = [each for each in rule.modifiers if _adder(each.definition).parents]
    if len({_adder(each.definition) for each in added}) < 2:
        return
    for first, second in islice(combinations(added, 2), _MOST_PAIRS):
        one, two = _adder(first.definition), _adder(second.definition)
        unordered = one not in two.lineage and two not in one.lineage
        if not unordered or _anchor(first) != _anchor(second) or exclusive(first, second, inputs):
            continue
        if target := clash(context, first, second):
            context.report.warn(
                second.definition.span,
                "stack-order",
                f"`{second.definition.name}` and `{first.definition.name}` both change `{target}`, "
                f"and stacking `{two.name}` before `{one.name}` would give another result",
                "to fix the order, let one variant extend the other",
                (("this one applies first", first.definition.span),),
            )


def _original(definition: Definition) -> Definition:
    return _original(definition.replaces) if definition.replaces else definition


def _adder(definition: Definition) -> Layer:
    return _original(definition).layer


def _anchor(modifier: ParsedModifier) -> str:
    before = text_part(_original(modifier.definition).node, "before")
    return before.text if before else ""


def exclusive(first: ParsedModifier, second: ParsedModifier, inputs: dict[str, Input]) -> bool:
    keys = {first.definition.name, second.definition.name}
    return any(keys <= set(each.type.choices or ()) for each in inputs.values())


def clash(context: Context, first: ParsedModifier, second: ParsedModifier) -> str | None:
    """A value that both change, unless all their effects on it commute."""
    for target in dict.fromkeys(effect.target.detail for effect in first.effects):
        if not any(effect.target.detail == target for effect in second.effects):
            continue
        families = set()
        for modifier in (first, second):
            if _reads(context, modifier.when, target):
                return str(target)
            for effect in modifier.effects:
                is_own = effect.target.detail == target
                if _reads(context, effect.body, target) > (is_own and not effect.verb):
                    return str(target)
                families |= {_family(effect)} if is_own else set()
        if len(families) > 1 or None in families:
            return str(target)
    return None


def _reads(context: Context, text: Parsed | None, name: str) -> int:
    nodes = context.mentions(text.tree) if text else ()
    return sum(node.form is Form.NAME and node.detail == name for node in nodes)


def _family(effect: ParsedEffect) -> str | None:
    """Effects of one family commute. None for one that commutes with nothing."""
    tree = effect.body.tree
    if effect.verb == "=":
        return f"= {tree.detail!r}" if tree.form in (Form.LITERAL, Form.NAME) else None
    if effect.verb:
        return effect.verb
    if tree.children[0] is not effect.target:
        return None
    if tree.form is Form.PRODUCT:
        return "//" if set(tree.detail) == {"//"} else None if "//" in tree.detail else "*"
    return {Form.SUM: "+", Form.LOGIC: tree.detail}.get(tree.form)
