"""Makes the case in which the sides differ as simple as it can be."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rulewright.checker.typed_inputs import typed
from rulewright.comparison.cases import likeliest
from rulewright.comparison.sides import Side
from rulewright.comparison.tries import Found, Tries
from rulewright.search.spaces import Fields


def shrunk(tries: Tries, space: Fields, found: Found) -> Found:
    """Takes any simpler case that differs in the same way, until there is none."""
    tries.borrow()
    while tries.purse.left > 0:
        for inputs in space.simpler(found.inputs):
            simpler = tries.at(inputs, again=True) if tries.purse.left > 0 else None
            if simpler and type(simpler) is type(found):
                found = simpler
                break
        else:
            break
    return found


def with_fewest_inputs(tries: Tries, found: Found) -> Found:
    """Leaves out each input that is at its default, or whose default shows a difference too."""
    rule = tries.target.rule
    kept = _without_defaults(tries.sides, [rule], found.inputs)
    found = replace(found, inputs=kept)
    tries.borrow()
    for name in kept if isinstance(kept, dict) else ():
        declared = [side.game.inputs[rule].get(name) for side in tries.sides]
        if all(each and each.default is not None and each.type.rules for each in declared):
            inputs = {key: value for key, value in kept.items() if key != name}
            fewer = tries.at(inputs, again=True)
            if fewer and type(fewer) is type(found):
                found, kept = fewer, inputs
    return found


def _without_defaults(sides: tuple[Side, Side], rules: Sequence[str], inputs: Any) -> Any:
    if isinstance(inputs, list):
        return [_without_defaults(sides, rules, item) for item in inputs]
    if not isinstance(inputs, dict) or not rules:
        return inputs
    kept, rule = {}, likeliest(sides[0].game, rules, inputs)
    for name, value in inputs.items():
        declared = [(side.game, side.game.inputs[rule].get(name)) for side in sides]
        having = [(game, each) for game, each in declared if each]
        if not having or not all(
            e.default is not None and typed(g, e, e.default) == value for g, e in having
        ):
            ours, theirs = (each.nested_rules if each else () for _, each in declared)
            kept[name] = _without_defaults(sides, [n for n in ours if n in theirs], value)
    # Of an `either`, what is left out may be what tells its rules apart.
    is_telling = any(kept.keys() <= sides[0].game.inputs[n].keys() for n in {*rules} - {rule})
    return inputs if is_telling else kept
