"""Warns where two variants add modifiers whose order changes the result."""

from itertools import combinations, islice

from rulewright.checker.context import Context
from rulewright.definitions.definition import Definition, Layer, text_part
from rulewright.ir.inputs import Input
from rulewright.ir.parsed import Parsed, ParsedEffect, ParsedModifier, ParsedRule
from rulewright.ir.rules import Game
from rulewright.syntax import forms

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
        if target := clash(context.game, rule.name, first, second):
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


def clash(game: Game, rule: str, first: ParsedModifier, second: ParsedModifier) -> str | None:
    """A value that both change, unless all their effects on it commute."""
    for target in dict.fromkeys(effect.target.name for effect in first.effects):
        if not any(effect.target.name == target for effect in second.effects):
            continue
        families = set()
        for modifier in (first, second):
            if _reads(game, rule, modifier.when, target):
                return target
            for effect in modifier.effects:
                is_own = effect.target.name == target
                if _reads(game, rule, effect.body, target) > (is_own and not effect.verb):
                    return target
                families |= {_family(effect)} if is_own else set()
        if len(families) > 1 or None in families:
            return target
    return None


def _reads(game: Game, rule: str, text: Parsed | None, name: str) -> int:
    references, key = (
        game.index.in_text(rule, text.excerpt) if text else (),
        game.key_of(rule, name),
    )
    return sum(each.is_read and each.key == key for each in references)


def _family(effect: ParsedEffect) -> str | None:
    """Effects of one family commute. None for one that commutes with nothing."""
    match effect.verb, effect.body.tree:
        case "=", forms.Literal(new) | forms.Name(new):
            return f"= {new!r}"
        case "at least" | "at most", _:
            return effect.verb
        case "", forms.Sum([effect.target, *_]):
            return "+"
        case "", forms.Product([effect.target, *_], operators):
            return "//" if set(operators) == {"//"} else None if "//" in operators else "*"
        case "", forms.Logic([effect.target, *_], operator):
            return operator
    return None
