"""A JSON Schema of a rule's inputs. It asks for exact spellings, where `evaluate` is lenient."""

from typing import Any

from rulewright.checker.typed_inputs import typed
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Game
from rulewright.language.plain_values import as_json
from rulewright.language.types import Kind

_NUMBER_AS_TEXT = r"^\s*[-+]?[0-9.]+\s*(/\s*[0-9]+)?\s*$"


def input_schema(game: Game, rule: str, is_complete: bool) -> dict[str, Any]:
    """A sheet in an editor need not be complete: dotted keys or a command may add the rest."""
    definitions: dict[str, Any] = {}
    waiting = [rule]
    for name in waiting:
        inputs = game.inputs[name]
        required = [key for key, each in inputs.items() if each.default is None]
        definitions[name] = {
            "type": "object",
            "properties": {key: _property(game, each) for key, each in inputs.items()},
            **({"required": required} if is_complete else {"patternProperties": {r"[.\[]": {}}}),
            "additionalProperties": False,
        }
        waiting += sorted({each.nested_rule for each in inputs.values()} - {"", *waiting})
    own = definitions.pop(rule)
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": f"a {rule}"}
    return {**heading, **own, "definitions": definitions}


def description(game: Game, each: Input) -> str:
    takes = each.describe()
    if rule := each.single.type.rule:
        takes += f": a sheet's name, or its inputs ({', '.join(game.inputs[rule])})"
    about = each.definition.remarks.about if each.definition else ""
    return " ".join(f"{takes}. {about}".split())


def _property(game: Game, each: Input) -> dict[str, Any]:
    found = {"description": description(game, each), **_takes(game, each)}
    return (
        found
        if each.default is None
        else found | {"default": as_json(typed(game, each, each.default))}
    )


def _takes(game: Game, each: Input) -> dict[str, Any]:
    kind, scale = each.type.kind, each.type.scale
    if each.item:
        item = _takes(game, each.item)
        return {"anyOf": [{"type": "array", "items": item, "uniqueItems": each.is_set}, item]}
    if rule := each.type.rule:
        named = [{"enum": list(game.sheets[rule])}] if game.sheets.get(rule) else []
        return {"anyOf": [{"$ref": f"#/definitions/{rule}"}, *named]}
    if each.options is not None:
        return {"enum": as_json(each.options)}
    if kind is not Kind.NUMBER:
        return {"type": "boolean" if kind is Kind.BOOLEAN else ["string", "number"]}
    number: dict[str, Any] = {"type": "integer" if each.whole else "number"}
    for key, end in (("minimum", each.low), ("maximum", each.high)):
        if end is not None and (end.denominator == 1 or -(2**53) < end < 2**53):
            number[key] = end.numerator if end.denominator == 1 else float(end)
    if each.whole:
        return number
    rungs = [{"enum": list(scale.named)}] if scale and scale.named else []
    return {"anyOf": [number, *rungs, {"type": "string", "pattern": _NUMBER_AS_TEXT}]}
