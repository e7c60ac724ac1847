"""What a value rests on: a set of keys, for changes, for inputs and for dice."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rulewright.definitions.definition import Key

Keys = frozenset[Key]
DICE: Key = ("dice",)
NO_KEYS: Keys = frozenset()


@dataclass(frozen=True, slots=True)
class Needs:
    keys: Keys = NO_KEYS
    arguments: Mapping[str, Keys] = field(default_factory=dict)
    """For a rule's result, what each of its inputs needs. Each value needs only some of them."""
    rows: Keys = NO_KEYS
    """For a row of a table, the changed rows that it may be. Each column needs only some."""

    @property
    def whole(self) -> Keys:
        return self.keys.union(self.rows, *self.arguments.values())

    def plus(self, keys: Iterable[Key]) -> "Needs":
        return Needs(self.keys.union(keys), self.arguments, self.rows)


def merged(parts: list[Needs]) -> Needs:
    arguments: dict[str, Keys] = {}
    for name, keys in (pair for each in parts for pair in each.arguments.items()):
        arguments[name] = arguments.get(name, NO_KEYS) | keys
    keys, rows = (
        NO_KEYS.union(*found) for found in ([p.keys for p in parts], [p.rows for p in parts])
    )
    return Needs(keys, arguments, rows)


@dataclass(frozen=True)
class RuleNeeds:
    values: dict[str, Keys]
    constraints: dict[str, Keys]


def input_key(rule: str, name: str) -> Key:
    return "rules", rule, "inputs", name
