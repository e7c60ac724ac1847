"""Inputs as a designer wrote them, with names spelt as declared and numbers as numbers."""

from typing import Any

from rulewright.checker.coerce_inputs import Fitter, first_step, match_name
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Game
from rulewright.language.numbers import simplest
from rulewright.language.types import Kind


def typed(game: Game, each: Input, raw: Any) -> Any:
    """`raw` must fit."""
    if each.type.kind is Kind.RESULT:
        return typed_inputs(game, *Fitter(game).nested(each, raw))
    if each.item and not each.type.is_simple:
        items = [name.strip() for name in raw.split(",")] if isinstance(raw, str) else raw
        return [typed(game, each.item, item) for item in items]
    fitted = Fitter(game).fit(each, raw)
    return [_plain(each.item, one) for one in fitted] if each.item else _plain(each, fitted)


def _plain(each: Input, fitted: Any) -> Any:
    if each.item:
        return tuple(_plain(each.item, one) for one in fitted)
    fitted = simplest(fitted) if each.type.kind is Kind.NUMBER else fitted
    return each.type.scale.label(fitted) if each.type.scale else fitted


def typed_inputs(game: Game, rule: str, raw: Any) -> Any:
    if isinstance(raw, str):
        return Fitter(game).sheet_name(rule, raw)
    inputs, found = game.inputs[rule], {}
    for key, value in raw.items():
        name = None if first_step(key)[1] else match_name(key, inputs)
        found[name or key] = typed(game, inputs[name], value) if name else value
    return found
