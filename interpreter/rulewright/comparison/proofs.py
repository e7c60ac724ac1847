"""Asks the solver whether a changed value can differ, and has each of its answers replayed."""

from functools import partial
from typing import NamedTuple

from rulewright.comparison.needs import DICE
from rulewright.comparison.sides import Side
from rulewright.comparison.tries import Found, Tries
from rulewright.search.solver.contrast import Contrast
from rulewright.search.solver.draws import ROLLS_DICE
from rulewright.search.solver.formulas import Undecided
from rulewright.search.solver.ledger import Ledger
from rulewright.search.solver.session import NOT_INSTALLED
from rulewright.search.solver.unchanged import Unchanged
from rulewright.search.spaces import Fields

_LEAST_WORK = 500_000
_LEAST_WITH_DICE = 2_000_000
_LONGEST_LISTS = 3, 8, 20


class Proof(NamedTuple):
    found: Found | None = None
    is_equal: bool = False
    bounds: tuple[str, ...] = ()
    unproved: str = ""
    work: int = 0


def prove(tries: Tries, space: Fields, work: int) -> Proof:
    sides, target, has_dice = tries.sides, tries.target, DICE in tries.needed
    if has_dice and work < _LEAST_WITH_DICE:
        return Proof(unproved=ROLLS_DICE)
    # In an order of their own, so that swapping the sides finds the same case.
    changes = [each for _, each in sorted(sides[0].reach.changes.items())]
    is_swapped = [each.old or "" for each in changes] > [each.new or "" for each in changes]
    first, second = (each.program for each in (sides[::-1] if is_swapped else sides))
    ledger = Ledger(allowed := max(_LEAST_WORK, work))
    contrast = Contrast((first, second), space, target.name, target.is_constraint, ledger)
    proof = _proof(tries, contrast)
    reason = (
        ROLLS_DICE if has_dice and proof.unproved not in ("", NOT_INSTALLED) else proof.unproved
    )
    return proof._replace(unproved=reason, work=allowed - ledger.work)


def _proof(tries: Tries, contrast: Contrast) -> Proof:
    """The less of the rules that it must read, the more that it can prove."""
    sides, only_legal = tries.sides, tries.wants_legal
    reach = sides[0].reach
    has_other_rungs = any(key[0] == "scales" for key in reach.changes)
    tables = set() if has_other_rungs else reach.game.tables.keys() - reach.rows.keys()
    for is_wanted in () if only_legal else (lambda *_: True, partial(_is_past_reading, sides[0])):
        if contrast.is_equal_whatever(Unchanged(partial(_is_alike, sides), is_wanted, tables)):
            return Proof(is_equal=True)
    proof = Proof()
    try:
        for longest in _LONGEST_LISTS:
            for inputs in contrast.differences(only_legal, longest):
                if found := tries.at(inputs, again=True):
                    return Proof(found)
            is_final = only_legal or contrast.bounds == proof.bounds
            proof = Proof(is_equal=True, bounds=contrast.bounds)
            if is_final:
                break
    except Undecided as error:
        return proof if proof.is_equal else Proof(unproved=error.reason)
    return proof


def _is_alike(sides: tuple[Side, Side], rule: str, name: str) -> bool:
    """No change reaches it."""
    needs = ((side, side.needs(rule).values.get(name)) for side in sides if rule in side.game.rules)
    return (
        sum(keys is not None and side.reach.changes.keys().isdisjoint(keys) for side, keys in needs)
        == 2
    )


def _is_past_reading(side: Side, rule: str, name: str) -> bool:
    """It rests on dice, or on a list of any length."""
    keys = side.needs(rule).values.get(name, ()) if rule in side.game.rules else ()
    inputs = (side.game.inputs[key[1]].get(key[3]) for key in keys if key[2:3] == ("inputs",))
    return DICE in keys or any(each and each.item and not each.is_set for each in inputs)
