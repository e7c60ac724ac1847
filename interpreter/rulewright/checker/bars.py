"""Checks a rule's bars. They only draw values on a sheet, and take no part in the arithmetic."""

import re
from typing import NamedTuple

from rulewright.checker.context import Context
from rulewright.definitions.definition import Definition, entries, part, text_part
from rulewright.diagnostics.wording import shortened, suggest
from rulewright.documents.nodes import Scalar
from rulewright.ir.rules import Rule
from rulewright.language.numbers import Number, read_number
from rulewright.language.types import Kind

BAR_KEYS = ("label", "segments", "max", "glow")
COLOURS = {
    "green": "#22c55e",
    "blue": "#3b9dff",
    "pink": "#ff4fb8",
    "red": "#ef4444",
    "orange": "#f97316",
    "yellow": "#eab308",
    "cyan": "#14c4d9",
    "purple": "#a66bff",
    "grey": "#94a3b8",
    "gray": "#94a3b8",
}
_HEX = re.compile(r"#([0-9a-f]{3}){1,2}")


class Bar(NamedTuple):
    label: str
    segments: dict[str, str]
    """For each value, its colour as `#` and hex digits, which is all that reaches a style."""
    most: Number | str
    """A number, or the name of a value."""
    glow: bool


def read_bar(definition: Definition) -> Bar:
    """A bar of a game that has no errors."""
    node = definition.node
    label, most, glow = (text_part(node, key) for key in ("label", "max", "glow"))
    assert most
    segments = {
        name.text.strip(): _colour(colour.text)
        for name, colour in entries(part(node, "segments"))
        if isinstance(colour, Scalar)
    }
    return Bar(
        label.text if label else definition.name,
        segments,
        read_number(most.text.strip()) or most.text.strip(),
        glow is not None and glow.text.lower() == "true",
    )


def _colour(text: str) -> str:
    """Empty for what is not a colour."""
    wanted = text.strip().lower()
    return wanted if _HEX.fullmatch(wanted) else COLOURS.get(wanted, "")


def check_bars(context: Context) -> None:
    for key, definition in context.game.merged.definitions.items():
        if key[0] == "rules" and key[2:3] == ("bars",) and (rule := context.game.rules.get(key[1])):
            _check_bar(context, rule, definition)


def _check_bar(context: Context, rule: Rule, definition: Definition) -> None:
    segments = entries(part(definition.node, "segments"))
    if not segments:
        hint = "write `segments: {value: green}`"
        context.report.error(definition.span, "type", "this bar has nothing to draw", hint)
    for name, colour in segments:
        _require_number(context, rule, name)
        if isinstance(colour, Scalar) and not _colour(colour.text):
            otherwise = f'choose from {", ".join(COLOURS)}, or write one such as `"#ff8800"`'
            message = f"`{shortened(colour.text)}` is not a colour"
            context.report.error(
                colour.span, "unknown-name", message, suggest(colour.text, COLOURS, otherwise)
            )
    if most := text_part(definition.node, "max"):
        number = read_number(most.text.strip())
        if number is None:
            _require_number(context, rule, most)
        elif number <= 0:
            hint = "give the amount at which the bar is full"
            context.report.error(most.span, "type", "a bar's `max` must be above 0", hint)


def _require_number(context: Context, rule: Rule, written: Scalar) -> None:
    name = written.text.strip()
    if name not in rule.values:
        hint = context.removal_hint(rule.name, name) or suggest(
            name, rule.values, "name an input or a formula of this rule"
        )
        message = f"`{rule.name}` has no value `{shortened(name)}` to draw"
        context.report.error(written.span, "unknown-name", message, hint)
        return
    context.refer(rule.name, written, context.game.key_of(rule.name, name))
    if (found := rule.values[name].type).kind not in (Kind.NUMBER, Kind.ANY):
        message = f"`{name}` is {found}, and a bar draws only numbers"
        context.report.error(written.span, "type", message, "work out a number in a formula")
