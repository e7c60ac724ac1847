"""How large a value is when written out, which can be far more than it took to make it.

`[a, a]` holds `a` once but hashes, compares and prints it twice, so forty such lines would never
be done with. Each shared part is measured once here, and counted as often as it is held.
"""

from typing import Any

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import LimitError
from rulewright.ir.rules import Game
from rulewright.language.metered import Metered
from rulewright.language.numbers import bounded
from rulewright.language.tables import Table
from rulewright.language.types import Kind, Type

_SHORT = 2**64
_LETTERS_IN_A_PART = 20
_WORK_OF_A_VISIT = 15
_MOST_REMEMBERED = 2000


Sizes = dict[int, tuple[int, int, object]]
"""By `id`: a size, a depth, and the value itself, so that no other can take over its `id`."""


def measure(value: tuple[Any, ...], known: Sizes | None = None) -> int:
    """The work of going through a list or a frame. Raises LimitError if it is too large."""
    known = {} if known is None else known
    if len(known) > _MOST_REMEMBERED:
        known.clear()
    before = len(known)
    return _size(value, known, 0)[0] + _WORK_OF_A_VISIT * (len(known) - before + 1)


def _require_shallow(depth: int) -> None:
    if depth > limits.VALUE_DEPTH:
        message = f"lists and results would hold each other more than {limits.VALUE_DEPTH} deep"
        raise LimitError(message, "keep only the values that are needed")


def _size(items: Any, known: Sizes, depth: int) -> tuple[int, int]:
    """With how deep it goes below `depth`."""
    _require_shallow(depth)
    size, below = len(items), 0
    for each in items:
        kind = each.__class__
        if kind is int:
            if not -_SHORT < each < _SHORT:
                size += bounded(each).numerator.bit_length() // 64
        elif kind is str:
            size += len(each) // _LETTERS_IN_A_PART
        elif kind is tuple or kind is Table:
            if (inner := known.get(id(each))) is None:
                parts = each if kind is tuple else each.cells.values()
                inner = known[id(each)] = *_size(parts, known, depth + 1), each
            size += inner[0]
            if inner[1] >= below:
                below = inner[1] + 1
        elif kind is Metered:
            top, bottom = bounded(each).as_integer_ratio()
            size += (top.bit_length() + bottom.bit_length()) // 64
    _require_shallow(depth + below)
    return within_size(size), below


def within_size(size: int) -> int:
    if size > limits.VALUE_PARTS:
        message = f"a value would have more than {limits.VALUE_PARTS:,} parts when written out"
        raise LimitError(message, "look for lists or results that hold each other many times")
    return size


def usual_size(game: Game, of: Type, known: dict[str, int] | None = None) -> int:
    """The size of a value of this type if each list in it has one item."""
    while of.kind is Kind.LIST:
        of = of.item
    if of.kind is not Kind.RESULT:
        return 1
    known = {} if known is None else known
    for rule in map(game.rule, of.rules):
        if rule.name not in known:
            # A frame holds its inputs again in its origin.
            types = [each.type for each in rule.values.values()]
            types += [each.type for each in rule.inputs.values()]
            known[rule.name] = sum(usual_size(game, each, known) for each in types)
    return max(known[name] for name in of.rules)


def holds_more(game: Game, of: Type) -> bool:
    """Whether a value of this type is a list, or a result with a list or a result in it."""
    if of.kind is not Kind.RESULT:
        return of.kind is Kind.LIST
    values = (each for name in of.rules for each in game.rule(name).values.values())
    return any(each.type.kind in (Kind.LIST, Kind.RESULT) for each in values)
