"""Asks the solver whether a changed value can differ, and has each of its answers replayed."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rulewright.comparison.needs import DICE
from rulewright.comparison.report import Effect, Legality, Obstacle
from rulewright.comparison.sides import Purse, Side
from rulewright.comparison.targets import Target
from rulewright.search.solver.contrast import Contrast
from rulewright.search.solver.formulas import Undecided
from rulewright.search.solver.ledger import Ledger
from rulewright.search.solver.reader import ROLLS_DICE
from rulewright.search.solver.session import NOT_INSTALLED
from rulewright.search.spaces import Fields

Found = Effect | Legality | Obstacle

_LEAST_WORK = 3_000_000
_SHARES = 2
"""A proof ends a search, so it may take this many times what the search has left."""


class Proof(NamedTuple):
    found: Found | None = None
    is_equal: bool = False
    bounds: tuple[str, ...] = ()
    unproved: str = ""


def prove(
    sides: tuple[Side, Side],
    target: Target,
    space: Fields,
    purse: Purse,
    replay: Callable[[Any], Found | None],
    only_legal: bool,
) -> Proof:
    # In an order of their own, so that swapping the sides finds the same case.
    changes = [each for _, each in sorted(sides[0].reach.changes.items())]
    is_swapped = [each.old or "" for each in changes] > [each.new or "" for each in changes]
    first, second = sides[::-1] if is_swapped else sides
    ledger = Ledger(allowed := max(_LEAST_WORK, _SHARES * purse.left))
    programs = first.program, second.program
    contrast = Contrast(programs, space, target.name, target.is_constraint, ledger)
    try:
        if not only_legal and contrast.is_equal_whatever(lambda *value: _is_alike(sides, *value)):
            return Proof(is_equal=True)
        for inputs in contrast.differences(only_legal):
            if found := replay(inputs):
                return Proof(found)
        if (
            contrast.bounds
            and not only_legal
            and contrast.is_equal_whatever(
                lambda *value: _is_alike(sides, *value) and _is_past_reading(sides[0], *value)
            )
        ):
            return Proof(is_equal=True)
        return Proof(is_equal=True, bounds=contrast.bounds)
    except Undecided as error:
        needs = [side.needs(target.rule) for side in sides]
        keys = (
            (e.constraints if target.is_constraint else e.values).get(target.name, ())
            for e in needs
        )
        has_dice = any(DICE in each for each in keys)
        return Proof(
            unproved=ROLLS_DICE if has_dice and error.reason != NOT_INSTALLED else error.reason
        )
    finally:
        purse.left -= allowed - ledger.work


def _is_alike(sides: tuple[Side, Side], rule: str, name: str) -> bool:
    """No change reaches it."""
    needs = ((side, side.needs(rule).values.get(name)) for side in sides if rule in side.game.rules)
    return (
        sum(keys is not None and side.reach.changes.keys().isdisjoint(keys) for side, keys in needs)
        == 2
    )


def _is_past_reading(side: Side, rule: str, name: str) -> bool:
    """It rests on dice, or on a list of any length."""
    keys = side.needs(rule).values[name]
    inputs = (side.game.inputs[key[1]].get(key[3]) for key in keys if key[2:3] == ("inputs",))
    return DICE in keys or any(each and each.item and not each.is_set for each in inputs)
