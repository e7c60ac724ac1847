"""Inputs in words: what each takes, and what a sheet, an example or a default gives it."""

import re
from collections.abc import Mapping
from typing import Any

from rulewright.checker.coerce_inputs import first_step, match_name
from rulewright.definitions.remarks import spoken
from rulewright.ir.inputs import Input
from rulewright.language.types import Kind, show
from rulewright.render.pages.book.names import Names
from rulewright.render.pages.book.parts import Phrase, Text, joined, text_of


def what_it_takes(names: Names, each: Input) -> Text:
    """With its default, unless that is nothing at all."""
    text = _accepted(names, each)
    if not _is_nothing(each.default):
        text += text_of("; ", as_written(names, each, each.default), " unless you choose otherwise")
    return text


def _is_nothing(written: Any) -> bool:
    if isinstance(written, Mapping):
        return all(map(_is_nothing, written.values()))
    return not written or str(written).lower() in ("0", "false")


def _accepted(names: Names, each: Input) -> Text:
    single = each.single
    if rules := each.nested_rules:
        links = joined(([names.link(("rules", rule))] for rule in rules), last=" or ")
        return text_of("any number, each made as in " if each.item else "made as in ", links)
    lead = "any of " if each.is_set else "any number, each one of " if each.item else "one of "
    if single.table and names.anchor(key := ("tables", single.table.owner)):
        return text_of(lead, "the rows of the ", names.link(key), " table")
    if single.options is not None:
        rule = each.definition.key[1] if each.definition else ""
        shown = (show(option, single.type) for option in single.options)
        options = (
            text_of(e) for e in shown if e == each.default or not names.is_dead_choice(rule, e)
        )
        return text_of(lead, joined(options, last=" and " if each.is_set else " or "))
    low, high = (None if end is None else show(end, each.type) for end in (each.low, each.high))
    bounds = f"{low} to {high}" if low and high else f"{low} or more" if low else f"{high} or less"
    if scale := each.type.scale:
        step = text_of("a step of the ", names.link(("scales", scale.name)), " scale")
        return text_of(step, f", {bounds}" if low or high else "")
    if low or high:
        return text_of(bounds, "" if each.whole else ", fractions too")
    plainly = {Kind.BOOLEAN: "yes or no", Kind.TEXT: "in words"}.get(single.type.kind)
    return text_of(plainly or each.describe().replace("`", ""))


def plain(written: Any) -> str:
    if isinstance(written, Mapping):
        return ", ".join(f"{spoken(name)} {plain(each)}" for name, each in written.items())
    if isinstance(written, list | tuple):
        return ", ".join(map(plain, written)) or "none"
    text = re.sub("^-(?=[0-9])", "−", str(written))
    return {"true": "yes", "false": "no"}.get(text.lower(), text)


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
