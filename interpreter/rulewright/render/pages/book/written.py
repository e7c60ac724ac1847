"""Inputs as the ruleset wrote them, in a sheet, an example or a default, told in words."""

import re
from collections.abc import Mapping
from typing import Any

from rulewright.checker.coerce_inputs import first_step, match_name
from rulewright.definitions.remarks import spoken
from rulewright.ir.inputs import Input
from rulewright.render.pages.book.names import Names
from rulewright.render.pages.book.parts import Phrase, Text, joined, text_of


def is_nothing(written: Any) -> bool:
    return not written or (isinstance(written, str) and written.lower() in ("0", "false"))


def plain(written: Any) -> str:
    if isinstance(written, Mapping):
        return ", ".join(f"{spoken(name)} {plain(each)}" for name, each in written.items())
    if isinstance(written, list | tuple):
        return ", ".join(map(plain, written)) or "none"
    return {"true": "yes", "false": "no"}.get(str(written).lower(), str(written))


def as_written(names: Names, each: Input | None, written: Any) -> Text:
    rules = each.nested_rules if each else ()
    if isinstance(written, list | tuple) and each and each.item:
        items = (as_written(names, each.item, one) for one in written)
        return joined(items, last=" and ") or text_of("none")
    if isinstance(written, Mapping) and rules:
        name = str(written.get("name", ""))
        inner = inputs_in_words(names, rules[0], {k: v for k, v in written.items() if k != "name"})
        return (
            text_of(name, " " * bool(name), "(", inner, ")") if inner else text_of(name or "plain")
        )
    sheets = (("sheets", rule, str(written)) for rule in rules)
    return [Phrase(plain(written), next(filter(None, map(names.anchor, sheets)), ""))]


def inputs_in_words(names: Names, rule: str, written: Mapping[str, Any], gap: str = ", ") -> Text:
    inputs, told = names.game.inputs[rule], []
    for key, value in written.items():
        each = inputs.get(match_name(key, inputs) or "")
        if not (each and each.definition and names.is_abolished(each.definition.key)):
            text = as_written(names, each, value)
            gap_inside = " " if re.fullmatch("[-+0-9./d]+", str(value)) else ": "
            told.append(text_of(path_label(names, rule, key), gap_inside, text))
    return joined(told, gap)


def path_label(names: Names, rule: str, path: str) -> str:
    """`attacker.Hits` is "Attacker’s Hits"."""
    first, rest = first_step(path)
    values = names.game.rule(rule).values if rule else {}
    if first.startswith("["):
        label, inner = f"number {first[1:-1]}", rule
    elif name := match_name(first, values):
        of = values[name].type
        label, inner = names.value_label(rule, name), next(iter(of.rules or of.item.rules), "")
    else:
        label, inner = spoken(first), ""
    link = " " if rest.startswith("[") else "’s "
    return label + link + path_label(names, inner, rest) if rest else label
