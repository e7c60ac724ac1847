"""The values that an input takes, as a space: by one declaration, or by several at once."""

from collections.abc import Sequence
from contextlib import suppress
from math import ceil, floor, inf
from typing import Any

from rulewright.checker.typed_inputs import typed, typed_inputs
from rulewright.diagnostics.errors import InputError
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Game
from rulewright.language.numbers import Number
from rulewright.language.types import Kind
from rulewright.search.landmarks import MOST_EDGES, Landmarks
from rulewright.search.spaces import Alternatives, Fields, Listed, Lists, Numbers, Space, Subsets
from rulewright.syntax.dice_values import Dice

_RUNGS_PAST_THE_LAST = 30
_NO_MARKS = Landmarks()
_SOME_DICE = ("1d4", "1d6", "1d4+1", "2d6", "0", "1", "1d8-2", "1d20", "3d6+5", "1d6+1d4")


def space_of(game: Game, declared: Input, longest: int, marks: Landmarks = _NO_MARKS) -> Space:
    """All that an input takes, with no list longer than `longest`."""
    if declared.item:
        item = space_of(game, declared.item, longest, marks)
        return Subsets(list(item.every())) if declared.is_set else Lists(item, longest)
    if rules := [fields_of(game, rule, longest, marks) for rule in declared.type.rules]:
        return Alternatives(rules) if rules[1:] else rules[0]
    space = simple_space([(game, declared)], marks)
    if space is None:
        raise InputError(f"no value fits `{declared.name}`", "widen its `min` and `max`")
    return space


def fields_of(game: Game, rule: str, longest: int, marks: Landmarks = _NO_MARKS) -> Fields:
    spaces = {
        name: space_of(game, each, longest, marks) for name, each in game.inputs[rule].items()
    }
    return Fields(spaces, sheets_of(game, rule), rule)


def sheets_of(game: Game, rule: str) -> dict[str, Any]:
    sheets = game.sheets.get(rule, {})
    return {name: typed_inputs(game, rule, sheets[name]) for name in sheets}


def simple_space(declarations: Sequence[tuple[Game, Input]], marks: Landmarks) -> Space | None:
    """What they all take, if it is no list and no nested rule. None if there is nothing."""
    inputs = [each for _, each in declarations]
    first, *others = (
        None if each.default is None else typed(game, each, each.default)
        for game, each in declarations
    )
    default = first if all(each == first for each in others) else None
    if inputs[0].type.kind is Kind.NUMBER and not any(e.options or e.type.scale for e in inputs):
        return _numbers(inputs, default, marks)
    candidates, is_complete = _candidates(inputs, marks)
    fitting = [value for value in candidates if all(_takes(each, value) for each in inputs)]
    return Listed(sorted(fitting, key=lambda e: e != default), is_complete) if fitting else None


def _numbers(inputs: list[Input], default: Number | None, marks: Landmarks) -> Numbers | None:
    low = max((each.low for each in inputs if each.low is not None), default=-inf)
    high = min((each.high for each in inputs if each.high is not None), default=inf)
    whole = any(each.whole for each in inputs)
    if whole:
        low, high = (low if low == -inf else ceil(low)), (high if high == inf else floor(high))
    start: Any = min(max(0, low), high) if default is None else default
    turns = sorted(marks.turns.get(inputs[0].name, ()))
    return Numbers(low, high, whole, start, marks.edges, turns) if low <= high else None


def _candidates(inputs: list[Input], marks: Landmarks) -> tuple[list[Any], bool]:
    """Some values, and whether they are all that there are."""
    defaults = sorted(str(each.default) for each in inputs if each.default is not None)
    if inputs[0].type.kind is Kind.DICE:
        return _dice([*defaults, *_SOME_DICE, *(f"1d6 {label}" for label in marks.texts)]), False
    if inputs[0].type.kind is Kind.BOOLEAN:
        return [False, True], True
    if offered := [list(each.options) for each in inputs if each.options]:
        return min(offered, key=str), True
    if not (scales := [each.type.scale for each in inputs if each.type.scale]):
        return list(dict.fromkeys([*defaults, "x", *marks.texts])), False
    worths = sorted({worth for each in scales for worth in each.worths})
    top, is_endless = worths[-1], all(each.endless for each in scales)
    if is_endless:  # One side may spell out rungs that the other leaves to its `...`.
        start = min(each.worths[-1] for each in scales)
        worths = sorted({*worths, *(start + n for n in range(min(ceil(top - start), MOST_EDGES)))})
    highest = min((each.high for each in inputs if each.high is not None), default=inf)
    further = [top + step for step in range(1, _RUNGS_PAST_THE_LAST + 1) if is_endless]
    rungs = {rung: None for worth in (*worths, *further) for rung in _spellings(worth, inputs)}
    return list(rungs), not further or highest <= further[-1]


def _dice(texts: list[str]) -> list[Dice]:
    found = []
    for text in texts:
        with suppress(InputError):  # Not every text can be a label.
            found.append(Dice(text))
    return list(dict.fromkeys(found))


def _spellings(worth: Number, inputs: list[Input]) -> list[Number | str]:
    """A rung's name and its worth are one case, unless the declarations pair them differently."""
    labels = {each.type.scale.label(worth) if each.type.scale else worth for each in inputs}
    return list(labels) if len(labels) == 1 else sorted(labels | {worth}, key=str)


def _takes(each: Input, value: Any) -> bool:
    if each.type.kind is Kind.NUMBER and isinstance(value, str):
        scale = each.type.scale
        return bool(scale and value in scale.named and each.admits(scale.named[value]))
    return each.admits(value)
