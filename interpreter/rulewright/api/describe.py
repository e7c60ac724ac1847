"""What there is to ask: the shipped rulesets, a ruleset's rules, and a rule's inputs and values."""

from pathlib import Path
from typing import Any

from rulewright.api.ruleset import Ruleset
from rulewright.definitions import paths
from rulewright.definitions.definition import Definition, Remarks
from rulewright.definitions.layers import read_heading
from rulewright.ir.inputs import Input
from rulewright.runtime.program import Program
from rulewright.runtime.results import export
from rulewright.sources.shipped import shipped_folder

Entry = dict[str, Any]


def shipped() -> list[Entry]:
    files = [shipped_folder("rulesets") / name / paths.MAIN_FILE for name in paths.shipped_names()]
    return [
        {**_heading(file.parent.name, file), "variants": list(paths.variants_beside([file]))}
        for file in files
    ]


def _heading(name: str, file: Path) -> Entry:
    title, about = read_heading(file)
    return {"name": name, "title": title, "about": about}


def _remarks(definition: Definition | None) -> Entry:
    return (definition.remarks if definition else Remarks())._asdict()


def describe_ruleset(ruleset: Ruleset) -> Entry:
    game = ruleset._program.game
    top = game.merged.tops[0]
    variants = paths.variants_beside([top.file]) if top.file.name == paths.MAIN_FILE else {}
    return {
        "name": ruleset.name,
        "title": ruleset.title,
        "about": game.merged.tops[-1].about,
        "credit": [line for layer in game.merged.layers for line in layer.credit],
        "rules": [
            {
                "name": name,
                **_remarks(game.rule(name).definition),
                "rolls": game.rule(name).rolls,
                "sheets": list(game.sheets.get(name, ())),
            }
            for name in game.rules
        ],
        "variants": [_heading(name, file) for name, file in variants.items()],
        "notes": [
            {"name": key[1], **_remarks(note)}
            for key, note in game.merged.definitions.items()
            if key[0] == "notes"
        ],
    }


def _default(program: Program, each: Input) -> object:
    if each.default is None or not each.type.is_simple:
        return each.default
    return export(program, program.preset(each, each.default), each.type)


def describe_rule(ruleset: Ruleset, name: str) -> Entry:
    rule = ruleset._rule(name)
    return {
        "name": rule.name,
        **_remarks(rule.definition),
        "inputs": [
            {
                "name": each.name,
                "takes": each.describe(),
                "choices": each.single.options,
                "required": each.default is None,
                "default": _default(ruleset._program, each),
                **_remarks(each.definition),
            }
            for each in rule.inputs.values()
        ],
        "values": [
            {
                "name": value.name,
                "formula": value.formula.part.place.text if value.formula else "",
                **_remarks(value.definition),
            }
            for value in rule.values.values()
            if value.name not in rule.inputs
        ],
        "constraints": [
            {"name": each.name, "require": each.part.place.text, **_remarks(each.part.definition)}
            for each in rule.constraints
        ],
        "sheets": list(ruleset._program.game.sheets.get(rule.name, ())),
    }
