"""A JSON Schema of a rule's inputs. It asks for exact spellings, where `evaluate` is lenient."""

from fractions import Fraction
from typing import Any

from rulewright.checker.typed_inputs import typed
from rulewright.definitions.definition import Remarks
from rulewright.diagnostics.wording import loose
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Game
from rulewright.language.plain_values import as_json
from rulewright.language.types import Kind
from rulewright.syntax.dice_values import with_label

_NUMBER_AS_TEXT = r"^\s*[-+]?[0-9.]+\s*(/\s*[0-9]+)?\s*$"
_DICE = r"^\s*[-+( ]*([0-9]|[dD][0-9%F])"
"""How dice start. All that may follow is more than a pattern can say."""


def input_schema(game: Game, rule: str, is_complete: bool) -> dict[str, Any]:
    """A sheet in an editor need not be complete: dotted keys or a command may add the rest.

    It may also be written more loosely, as YAML is: `7/2` for a number, or one item for a list.
    """
    definitions: dict[str, Any] = {}
    waiting = [rule]
    for name in waiting:
        inputs = game.inputs[name]
        required = [key for key, each in inputs.items() if each.default is None]
        definitions[name] = {
            "type": "object",
            "properties": {key: _property(game, each, is_complete) for key, each in inputs.items()},
            **({"required": required} if is_complete else {"patternProperties": {r"[.\[]": {}}}),
            "additionalProperties": False,
        }
        waiting += sorted(
            {rule for each in inputs.values() for rule in each.nested_rules} - {*waiting}
        )
    own = definitions.pop(rule)
    if not is_complete and "name" not in map(loose, own["properties"]):
        own["properties"]["name"] = {"description": "What to call this sheet.", "type": "string"}
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": f"a {rule}"}
    return {**heading, **own, "definitions": definitions}


def description(game: Game, each: Input) -> str:
    takes = each.describe()
    if rules := each.single.type.rules:
        lists = " or ".join(f"({', '.join(game.inputs[rule])})" for rule in rules)
        only = _bare(game, each.single)
        takes += f": a sheet's name, or its inputs {lists}"
        takes += f", or just its `{only.name}`" if only else ""
    about = each.definition.remarks.about if each.definition else ""
    return " ".join(f"{takes}. {about}".split())


def _bare(game: Game, each: Input) -> Input | None:
    """The input of a nested rule that a bare value fills."""
    return game.only_required(each.type.rule) if each.type.rule else None


def _property(game: Game, each: Input, is_exact: bool) -> dict[str, Any]:
    found = {"description": description(game, each), **_takes(game, each, is_exact)}
    found |= _for_a_form(each.definition.remarks, is_exact) if each.definition else {}
    if each.default is not None and is_exact:
        found["default"] = _plain(typed(game, each, each.default))
    return found


def _for_a_form(remarks: Remarks, is_exact: bool) -> dict[str, Any]:
    """`title` is JSON Schema's own word for a label; an editor has no use for the rest."""
    said = {
        "title": remarks.label,
        "x-section": remarks.section,
        "x-hidden": remarks.hidden,
        "x-assumed": remarks.assumed,
    }
    return {key: each for key, each in said.items() if each and (is_exact or key == "title")}


def _plain(value: Any) -> Any:
    """With fractions as JSON numbers."""
    if isinstance(value, dict):
        return {name: _plain(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if not isinstance(value, Fraction):
        return with_label(value)
    return float(value) if value.denominator > 1 and abs(value) < 2**53 else round(value)


def _takes(game: Game, each: Input, is_exact: bool) -> dict[str, Any]:
    kind = each.type.kind
    if each.item:
        item = _takes(game, each.item, is_exact)
        array = {"type": "array", "items": item, "uniqueItems": each.is_set}
        return array if is_exact else {"anyOf": [array, item]}
    if rules := each.type.rules:
        mappings = [{"$ref": f"#/definitions/{rule}"} for rule in rules]
        forms: list[dict[str, Any]] = [{"oneOf": mappings}] if rules[1:] and is_exact else mappings
        if named := dict.fromkeys(name for rule in rules for name in game.sheets.get(rule, ())):
            forms.append({"enum": list(named)})
        if only := _bare(game, each):
            forms.append({"not": {"type": "object"}, **_takes(game, only, is_exact)})
        return {"anyOf": forms}
    if kind is Kind.DICE:
        return {
            "oneOf": [{"type": "string", "pattern": _DICE}, {"type": "number"}],
            "examples": ["2d6+1"],
        }
    if each.options is not None:
        return {"enum": _plain(each.options) if is_exact else as_json(each.options)}
    if kind is Kind.BOOLEAN:
        return {"type": "boolean"}
    if kind is not Kind.NUMBER:
        return (
            {"type": "string"} if is_exact else {"oneOf": [{"type": "string"}, {"type": "number"}]}
        )
    forms = _numbers(each)
    forms += [] if each.whole or is_exact else [{"type": "string", "pattern": _NUMBER_AS_TEXT}]
    return forms[0] if len(forms) == 1 else {"anyOf": forms}


def _numbers(each: Input) -> list[dict[str, Any]]:
    """A range; or a scale's rungs, and the range in which an endless scale goes on."""
    scale, low, whole = each.type.scale, each.low, each.whole
    rungs: list[dict[str, Any]] = []
    if scale:
        worths = [worth for worth in scale.worths if each.admits(worth)]
        rungs = [{"enum": list(dict.fromkeys(_plain([*map(scale.label, worths), *worths])))}]
        if not scale.endless:
            return rungs
        top = scale.worths[-1]
        low, whole = top if low is None else max(low, top), top.denominator == 1
    ends = {
        key: _plain(end)
        for key, end in (("minimum", low), ("maximum", each.high))
        if end is not None
    }
    return [
        *(each for each in rungs if each["enum"]),
        {"type": "integer" if whole else "number", **ends},
    ]
