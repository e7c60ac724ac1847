"""Builds the space of inputs for one search, from what both sides declare."""

from copy import copy

from rulewright.checker.typed_inputs import typed, typed_inputs
from rulewright.comparison.breaks import narrowing
from rulewright.comparison.needs import Keys, input_key
from rulewright.comparison.sides import Side
from rulewright.ir.inputs import Input
from rulewright.language.types import Kind
from rulewright.search.declared import simple_space
from rulewright.search.landmarks import Landmarks
from rulewright.search.spaces import (
    Alternatives,
    Fields,
    Listed,
    Lists,
    OrLeftOut,
    Space,
    Subsets,
)

_OPTIONS_TO_AN_INPUT = 4


class Incomparable(Exception):
    """No inputs fit both sides."""


def defaults_differ(old: Side, new: Side, rule: str, name: str) -> bool:
    """Whether both sides let an input be left out, and may mean different things by it."""
    first, second = (side.game.inputs[rule].get(name) for side in (old, new))
    if not first or not second or first.default is None or second.default is None:
        return False
    return typed(old.game, first, first.default) != typed(new.game, second, second.default) or bool(
        old.reach.sheets_in_default(first) | new.reach.sheets_in_default(second)
    )


class _Pair:
    """What all searches of one rule need to know of its inputs on the two sides."""

    def __init__(self, old: Side, new: Side, rule: str) -> None:
        ours, theirs = old.game.inputs[rule], new.game.inputs[rule]
        places = [(n, name) for each in (ours, theirs) for n, name in enumerate(each)]
        self.names = list(dict.fromkeys(name for _, name in sorted(places)))
        shared = [(name, ours[name], theirs[name]) for name in ours if name in theirs]
        self.other_defaults = {n for n, _, _ in shared if defaults_differ(old, new, rule, n)}
        self.other_ranges = {n for n, a, b in shared if narrowing(a, b) or narrowing(b, a)}
        first, second = (side.game.sheets.get(rule, {}) for side in (old, new))
        self.sheets = {
            name: typed_inputs(old.game, rule, first[name])
            for name in sorted(first)
            if first[name] == second.get(name)
        }
        self.plainest: dict[str, Space] = {}


class Domain:
    """`needed` holds the keys of the inputs that bear on the value, nested ones included.

    With `varies_all`, every input is varied. With `takes_own`, so are the inputs that one side adds
    to a rule, and the choices that it adds to a set.
    """

    def __init__(
        self, old: Side, new: Side, rule: str, needed: Keys, varies_all: bool, takes_own: bool
    ) -> None:
        self.games, self.needed = (old.game, new.game), needed
        self.sides, self.varies_all = (old, new), varies_all
        self.takes_own, self.is_one_sided = takes_own, False
        self.held: list[str] = []
        self.inputs_seen = 0
        self.is_whole = True
        """It holds all that either side accepts, and not only what both do."""
        rules = {rule, *(key[1] for key in needed if key[0] == "rules")}
        self.landmarks = Landmarks([old.program, new.program], rules)
        self.space = self._fields(rule)

    def _own_space(self, side: Side, each: Input) -> Space:
        alone = copy(self)
        alone.sides, alone.games = (side, side), (side.game, side.game)
        self.is_one_sided, self.is_whole = True, False
        return alone.space_of(each, each)

    def _fields(self, rule: str, tells_apart: bool = False) -> Fields:
        """With `tells_apart`, no input is left out, since one may be what says which rule it is."""
        old, new = (game.inputs[rule] for game in self.games)
        spaces: dict[str, Space] = {}
        key = self.games[0].rule(rule), self.games[1].rule(rule), _Pair
        pair = self.sides[0].program.cached(key, lambda: _Pair(*self.sides, rule))
        self.inputs_seen += len(pair.names)
        for name in pair.names:
            matters = input_key(rule, name) in self.needed
            if name not in old or name not in new:
                each = (old | new)[name]
                # Where each side has inputs of its own, one may stand in for another.
                is_added = self.takes_own and (old.keys() < new.keys() or new.keys() < old.keys())
                if is_added and (matters or each.default is None):
                    own = self._own_space(self.sides[name in new], each)
                    spaces[name] = own if matters or self.varies_all else Listed([own.plainest])
                    continue
                if each.default is None:
                    raise Incomparable(name)
                self.held += [name] if matters and name not in self.held else []
                self.is_whole &= not matters
            elif matters or self.varies_all:
                spaces[name] = self.space_of(old[name], new[name])
                self.inputs_seen += len(new[name].single.options or ()) // _OPTIONS_TO_AN_INPUT
                if name in pair.other_defaults:
                    spaces[name] = OrLeftOut(spaces[name])
                if matters and name in pair.other_ranges:
                    self.is_whole = False
            elif old[name].default is None or new[name].default is None or tells_apart:
                if name not in pair.plainest:
                    pair.plainest[name] = Listed([self.space_of(old[name], new[name]).plainest])
                spaces[name] = pair.plainest[name]
        return Fields(spaces, pair.sheets, rule)

    def space_of(self, old: Input, new: Input) -> Space:
        if old.type.kind is not new.type.kind:
            raise Incomparable(old.name)
        if old.item and new.item:
            ours, theirs = (set(each.options or ()) for each in (old.item, new.item))
            is_added = ours < theirs or theirs < ours
            if self.takes_own and old.is_set and new.is_set and is_added:
                return self._own_space(self.sides[ours < theirs], new if ours < theirs else old)
            item = self.space_of(old.item, new.item)
            return Subsets(list(item.every())) if old.is_set or new.is_set else Lists(item)
        if old.type.kind is Kind.RESULT:
            return self._nested(old, new)
        space = simple_space(list(zip(self.games, (old, new), strict=True)), self.landmarks)
        if space is None:
            raise Incomparable(old.name)
        return space

    def _nested(self, old: Input, new: Input) -> Space:
        shared, spaces = sorted({*old.type.rules} & {*new.type.rules}), []
        for rule in shared:
            try:
                spaces.append(self._fields(rule, tells_apart=len(shared) > 1))
            except Incomparable:
                self.is_whole = False
                if not shared[1:]:
                    raise
        if not spaces:
            raise Incomparable(old.name)
        return Alternatives(spaces) if spaces[1:] else spaces[0]
