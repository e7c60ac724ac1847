"""The cases that both sides are tried on: their sheets, their examples, and the caller's."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from rulewright.checker.inputs import Input
from rulewright.checker.model import Game
from rulewright.comparison.model import CaseInputs
from rulewright.comparison.statements import frozen, typed_inputs


@dataclass
class Case:
    rule: str
    inputs: CaseInputs
    name: str
    is_sheet: bool = False
    is_the_callers: bool = False
    sides: int = 0
    """How many of the two sides have it."""
    checked: dict[str, int] = field(default_factory=dict)
    """The values that its examples look at, which are those that a designer cares about."""


def gather_cases(old: Game, new: Game) -> list[Case]:
    cases: dict[Any, Case] = {}
    for game, other in ((old, new), (new, old)):
        own: dict[Any, Case] = {}
        for case in _cases_of(game, other):
            key = case.rule, frozen(case.inputs)
            known = own[key] = cases.setdefault(key, case)
            # By the alphabet and not by side, so that swapping the sides changes no name.
            known.name = min((not each.is_sheet, each.name) for each in (known, case))[1]
            known.is_sheet |= case.is_sheet
            for value, weight in case.checked.items():
                known.checked[value] = max(weight, known.checked.get(value, 0))
        for case in own.values():
            case.sides += 1
    shared = [case for case in cases.values() if case.rule in old.rules and case.rule in new.rules]
    return sorted(shared, key=lambda case: (not case.is_sheet, -case.sides, case.rule, case.name))


def _cases_of(game: Game, other: Game) -> Iterator[Case]:
    for rule, sheets in game.sheets.items():
        for name in sheets:
            yield Case(rule, _portable(game, other, rule, name), name, is_sheet=True)
    for example in game.examples:
        inputs = _portable(
            game, other, example.rule, typed_inputs(game, example.rule, example.inputs)
        )
        checked = {each.path: 1 for each in example.expect} | {
            each.path: 2 for each in example.odds
        }
        yield Case(example.rule, inputs, example.name, checked=checked)


def _portable(game: Game, other: Game, rule: str, inputs: CaseInputs) -> CaseInputs:
    """The inputs, with each sheet that the other side lacks written out."""
    if isinstance(inputs, str):
        if inputs in other.sheets.get(rule, ()):
            return inputs
        inputs = typed_inputs(game, rule, game.sheets[rule][inputs])
    assert isinstance(inputs, Mapping)
    declared = game.inputs[rule]
    return {
        name: _portable_value(game, other, declared[name], value) if name in declared else value
        for name, value in inputs.items()
    }


def _portable_value(game: Game, other: Game, each: Input, value: Any) -> Any:
    if each.type.is_simple:
        return value
    if each.item:
        return [_portable_value(game, other, each.item, item) for item in value]
    return _portable(game, other, each.type.rule, value)
