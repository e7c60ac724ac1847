"""Reads an input's declaration, such as `{type: integer, min: 1}`, into an Input."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rulewright.checker.context import Context
from rulewright.checker.dependency_order import in_order, show_loop
from rulewright.checker.lookups import input_from_table
from rulewright.checker.scales import BUILT_IN_TYPES
from rulewright.definitions.definition import Definition, Key, part, scalars, text_part
from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.wording import suggest
from rulewright.documents.nodes import Node, Scalar, as_text_data
from rulewright.ir.inputs import Input
from rulewright.language.numbers import Number, read_number
from rulewright.language.types import (
    ANY,
    BOOLEAN,
    DICE,
    NUMBER,
    TEXT,
    Kind,
    Type,
    list_of,
    result_of,
)
from rulewright.sources.load_meter import spend_on_loading

_INPUT_WORK, _BORROWED_WORK = 350, 10
_OTHER_LANGUAGES = {
    "int": "integer",
    "bool": "boolean",
    "string": "text",
    "str": "text",
    "float": "number",
}


def read_inputs(context: Context, inside: Mapping[Key, list[Definition]]) -> None:
    """Gives each rule its own inputs, and then those that `inputs_from` brings."""
    game, definitions = context.game, context.game.merged.definitions
    lenders: dict[str, dict[str, Scalar]] = {}
    for rule in game.rules:
        declared = [each for each in inside["rules", rule] if each.key[2] == "inputs"]
        game.inputs[rule] = {each.name: _read_input(context, each) for each in declared}
        lenders[rule], written = {}, definitions.get(("rules", rule, "inputs_from"))
        for lender in scalars(written.node if written else None):
            with context.going_on():
                lenders[rule][_rule_name(context, lender)] = lender
    order, loops = in_order(game.rules, lenders.__getitem__)
    for loop in loops:
        message = f"these take their inputs from each other: {show_loop(loop)}"
        place = lenders[loop[-1]][loop[0]].span
        context.report.error(place, "cycle", message, "declare the inputs in one of them")
    for rule in order:
        borrowed = sum(len(game.inputs[lender]) for lender in lenders[rule])
        spend_on_loading(_BORROWED_WORK * borrowed, definitions["rules", rule].span)
        for name, each in [
            pair for lender in lenders[rule] for pair in game.inputs[lender].items()
        ]:
            if ("rules", rule, "formulas", name) not in definitions:
                game.inputs[rule].setdefault(name, each)


def _rule_name(context: Context, written: Scalar) -> str:
    game, text = context.game, written.text
    if text not in game.rules:
        hint = game.merged.removal_hint(("rules", text)) or suggest(text, game.rules)
        raise Mistake(written.span, "unknown-name", f"there is no rule `{text}`", hint)
    context.refer("", written, ("rules", text))
    return text


def _read_input(context: Context, definition: Definition) -> Input:
    spend_on_loading(_INPUT_WORK)
    found = Input(definition.name, ANY)
    with context.going_on():
        found = _declared(context, definition.name, definition.node)
    written = part(definition.node, "default")
    default = as_text_data(written) if written else () if found.item else None
    switch = text_part(definition.node, "sheet_name")
    is_sheet_name = bool(switch and switch.text.lower() == "true")
    if switch and is_sheet_name and found.type not in (TEXT, ANY):
        message = f"`sheet_name` is for a text, and `{found.name}` is {found.describe()}"
        context.report.error(switch.span, "bad-input", message, "remove it, or write `type: text`")
    return replace(found, default=default, definition=definition, is_sheet_name=is_sheet_name)


def _declared(context: Context, name: str, node: Node) -> Input:
    if offered := part(node, "one_of"):
        found = _one_of(context, name, offered)
    elif offered := part(node, "any_of"):
        item = _one_of(context, name, offered, listable=True)
        found = Input(name, list_of(item.type), item=item, is_set=True)
    elif offered := part(node, "either"):
        found = Input(name, result_of(*(_rule_name(context, each) for each in scalars(offered))))
    elif inner := part(node, "list_of"):
        item = _declared(context, name, inner)
        found = Input(name, list_of(item.type), item=item)
    else:
        found = _of_type(context, name, scalars(part(node, "type") or node)[0])
    low, high = (_limit(found, text_part(node, key)) for key in ("min", "max"))
    if low is not None and high is not None and low > high:
        place = scalars(part(node, "max"))[0].span
        raise Mistake(place, "bad-input", f"the `max` of `{name}` is below its `min`", "swap them")
    return replace(
        found, low=found.low if low is None else low, high=found.high if high is None else high
    )


def _of_type(context: Context, name: str, written: Scalar) -> Input:
    game, text = context.game, written.text
    if text in BUILT_IN_TYPES:
        wanted = {"boolean": BOOLEAN, "text": TEXT}.get(text, NUMBER)
        return Input(name, wanted, whole=text == "integer")
    if text in game.scales:
        context.refer("", written, ("scales", text))
        scale = game.scales[text]
        return Input(name, Type(Kind.NUMBER, scale) if scale else ANY)
    if text in game.rules:
        context.refer("", written, ("rules", text))
        return Input(name, Type(Kind.RESULT, rule=text))
    if text == "dice":  # After rules and scales, whose names come first.
        return Input(name, DICE)
    if text in game.tables:
        hint = f"`{text}` is a table: write `{{one_of: {text}}}` to choose one of its rows"
    elif text in _OTHER_LANGUAGES:
        hint = f"did you mean `{_OTHER_LANGUAGES[text]}`?"
    else:
        hint = suggest(text, [*BUILT_IN_TYPES, "dice", *game.scales, *game.rules])
    raise Mistake(written.span, "unknown-name", f"there is no type, scale or rule `{text}`", hint)


def _one_of(context: Context, name: str, offered: Node, listable: bool = False) -> Input:
    if isinstance(offered, Scalar):
        return input_from_table(context, name, offered, listable)
    written = scalars(offered)
    numbers = [read_number(choice.text) if choice.plain else None for choice in written]
    numeric = None not in numbers
    options: list[Any] = numbers if numeric else [choice.text for choice in written]
    seen = set()
    for option, choice in zip(options, written, strict=True):
        if option in seen:
            raise Mistake(choice.span, "duplicate", f"`{option}` is listed twice", "remove one")
        seen.add(option)
    found = NUMBER if numeric else Type(Kind.TEXT, choices=tuple(options))
    return Input(name, found, options=tuple(options))


def _limit(found: Input, written: Scalar | None) -> Number | None:
    if not written or found.type.kind is Kind.ANY:
        return None
    if found.type.kind is not Kind.NUMBER:
        message = f"`min` and `max` are for numbers, and `{found.name}` is {found.type}"
        hint = "limit each item with `{list_of: {type: integer, min: 1}}`, or use a constraint"
        raise Mistake(written.span, "bad-input", message, hint if found.item else "remove it")
    rungs = found.type.scale.named if found.type.scale else {}
    limit = rungs.get(written.text, read_number(written.text))
    if limit is None:
        hint = suggest(written.text, rungs, "write a number; for a formula, use a constraint")
        raise Mistake(written.span, "bad-input", f"`{written.text}` is not a number", hint)
    return limit
