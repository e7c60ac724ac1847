"""What a value rests on: a set of keys, for changes, for inputs and for dice.

While a rule is walked, a set is a whole number with a bit for each key. A value that thousands of
modifiers change has thousands of steps, and each step's set holds all of the one before.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from operator import or_
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from rulewright.definitions.definition import Key

Keys = frozenset[Key]
Bits: TypeAlias = int
DICE: Key = ("dice",)
DICE_BIT: Bits = 1
NO_KEYS: Keys = frozenset()


def union(sets: Iterable[Bits]) -> Bits:
    return reduce(or_, sets, 0)


class KeyBits:
    """Gives each key a bit when it is first met."""

    def __init__(self) -> None:
        self._keys, self._places = [DICE], {DICE: 0}
        self._sets: dict[Bits, Keys] = {}

    def bit(self, key: Key) -> Bits:
        if (place := self._places.setdefault(key, len(self._keys))) == len(self._keys):
            self._keys.append(key)
        return 1 << place

    def bits(self, keys: Iterable[Key]) -> Bits:
        return union(map(self.bit, keys))

    def keys(self, bits: Bits) -> Keys:
        if bits not in self._sets:
            ones = re.finditer("1", f"{bits:b}"[::-1])
            self._sets[bits] = frozenset([self._keys[each.start()] for each in ones])
        return self._sets[bits]


class Needs(NamedTuple):
    own: Bits = 0
    arguments: Mapping[str, Bits] = MappingProxyType({})
    """For a rule's result, what each of its inputs needs. Each value needs only some of them."""
    rows: Bits = 0
    """For a row of a table, the changed rows that it may be. Each column needs only some."""

    @property
    def whole(self) -> Bits:
        return reduce(or_, self.arguments.values(), self.own | self.rows)

    def plus(self, bits: Bits) -> "Needs":
        return Needs(self.own | bits, self.arguments, self.rows)


def merged(parts: Iterable[Needs]) -> Needs:
    arguments: dict[str, Bits] = {}
    own = rows = 0
    for each in parts:
        own, rows = own | each.own, rows | each.rows
        for name, bits in each.arguments.items():
            arguments[name] = arguments.get(name, 0) | bits
    return Needs(own, arguments, rows)


class NamedNeeds(Mapping[str, Keys]):
    """The keys of each name, listed only when they are asked for."""

    def __init__(self, bits: dict[str, Bits], numbers: KeyBits) -> None:
        self.bits, self._numbers = bits, numbers

    def __getitem__(self, name: str) -> Keys:
        return self._numbers.keys(self.bits[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self.bits)

    def __len__(self) -> int:
        return len(self.bits)


class RuleNeeds(NamedTuple):
    values: NamedNeeds
    constraints: NamedNeeds


def input_key(rule: str, name: str) -> Key:
    return "rules", rule, "inputs", name
