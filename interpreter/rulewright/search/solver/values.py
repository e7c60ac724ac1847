"""Values of any type that are not yet known: how two are joined by a condition, and compared.

A value that is known is just what it is in a running rule. None is the value of what has failed.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Any, TypeAlias

from rulewright.search.solver import amounts
from rulewright.search.solver.amounts import Amount, Unsettled, amount_if, compare
from rulewright.search.solver.formulas import (
    Formula,
    Truth,
    Undecided,
    agree,
    all_of,
    any_of,
    implies,
    negated,
    truth_if,
)

Value: TypeAlias = Any
Guarded: TypeAlias = tuple[Truth, Value]

_LONGEST_ORDERED = 100


@dataclass(frozen=True, eq=False)
class Cases:
    """One of some choices, rows, dice or results. Just one of the conditions holds."""

    branches: tuple[Guarded, ...]


@dataclass(frozen=True, eq=False)
class Word:
    """A text that can be anything. All that is known of texts is whether they are equal."""

    code: Formula


@dataclass(frozen=True, eq=False)
class Row:
    """A list: those of its items whose conditions hold."""

    entries: tuple[Guarded, ...]


class Outcome:
    """A rule with its inputs."""

    rule_name: str

    def arguments(self) -> list[Value]:
        raise NotImplementedError


def is_known(value: Value) -> bool:
    return not isinstance(value, Formula | Unsettled | Cases | Word | Row | Outcome)


def is_amount(value: Value) -> bool:
    return isinstance(value, int | Fraction | Unsettled) and not isinstance(value, bool)


def branches(value: Value) -> Sequence[Guarded]:
    return value.branches if isinstance(value, Cases) else [(True, value)]


def entries(items: Value) -> Sequence[Guarded]:
    return items.entries if isinstance(items, Row) else [(True, each) for each in items]


def row(found: Iterable[Guarded]) -> Value:
    kept = tuple((is_in, item) for is_in, item in found if is_in is not False and item is not None)
    if all(is_in is True and is_known(item) for is_in, item in kept):
        return tuple(item for _, item in kept)
    return Row(kept)


def length(items: Value) -> Amount:
    return amounts.count(is_in for is_in, _ in entries(items))


def one_of(found: Iterable[Guarded]) -> Value:
    """The value whose condition holds. No two hold at once; if none does, it does not matter."""
    alike: dict[Any, tuple[list[Truth], Value]] = {}
    for condition, value in found:
        for inner, each in branches(value) if value is not None else ():
            if (both := all_of(condition, inner)) is not False:
                alike.setdefault(each, ([], each))[0].append(both)
    options = [(any_of(*conditions), value) for conditions, value in alike.values()]
    if len(options) < 2:
        return options[0][1] if options else None
    values = list(alike)
    if all(map(is_amount, values)):
        join: Any = amount_if
    elif isinstance(values[0], bool | Formula):
        join = truth_if
    elif isinstance(values[0], tuple | Row):
        return row((all_of(c, is_in), item) for c, each in options for is_in, item in entries(each))
    elif any(isinstance(each, Word) for each in values):
        join = _word_if
    else:
        return Cases(tuple(options))
    *others, (_, result) = options
    for condition, value in others:
        result = join(condition, value, result)
    return result


def _code(text: Value) -> Formula | str:
    code: Formula | str = text.code if isinstance(text, Word) else text
    return code


def _word_if(condition: Truth, then: Value, otherwise: Value) -> Word:
    return Word(Formula("Int", "ite", (condition, _code(then), _code(otherwise))))


def choose(condition: Truth, then: Value, otherwise: Value) -> Value:
    if isinstance(then, tuple | Row) and isinstance(otherwise, tuple | Row):
        ours, theirs = entries(then), entries(otherwise)
        if len(ours) == len(theirs):  # Item by item, or a list that a repeat carries would double.
            return row(
                (truth_if(condition, is_in, is_there), choose(condition, item, other))
                for (is_in, item), (is_there, other) in zip(ours, theirs, strict=True)
            )
    return one_of([(condition, then), (negated(condition), otherwise)])


def places(items: Value) -> list[Amount]:
    """For each entry, how many items come before it."""
    counted = [0, *(amount_if(is_in, 1, 0) for is_in, _ in entries(items))]
    return list(accumulate(counted[:-1], amounts.add))


def orderable(items: Value) -> Sequence[Guarded]:
    """The entries, for work that grows with the square of their number."""
    if len(found := entries(items)) > _LONGEST_ORDERED:
        raise Undecided("a list is too long for the solver")
    return found


def at(items: Value, ranks: Sequence[Amount], rank: Amount) -> Value:
    pairs = zip(entries(items), ranks, strict=True)
    return one_of((all_of(is_in, compare("==", own, rank)), item) for (is_in, item), own in pairs)


def arranged(items: Value, ranks: Sequence[Amount]) -> list[Guarded]:
    """The items in the order of their ranks from 0, with no gap between them."""
    size = length(items)
    return [(compare("<", n, size), at(items, ranks, n)) for n in range(len(orderable(items)))]


def equal(first: Value, second: Value) -> Truth:
    if first is None or second is None:
        return False
    if isinstance(first, Cases) or isinstance(second, Cases):
        pairs = (
            (ours, theirs, equal(one, other))
            for ours, one in branches(first)
            for theirs, other in branches(second)
        )
        return any_of(*(all_of(*each) for each in pairs if each[2] is not False))
    if isinstance(first, str) and isinstance(second, str):
        return first == second
    if is_amount(first) and is_amount(second):
        return compare("==", first, second)
    if isinstance(first, bool | Formula) and isinstance(second, bool | Formula):
        return agree(first, second)
    if isinstance(first, Word | str) and isinstance(second, Word | str):
        return first is second or Formula("Bool", "=", (_code(first), _code(second)))
    if isinstance(first, tuple | Row) and isinstance(second, tuple | Row):
        return first is second or _equal_lists(first, second)
    if isinstance(first, Outcome) and isinstance(second, Outcome):
        if first is second or first.rule_name != second.rule_name:
            return first is second
        return all_of(*map(equal, first.arguments(), second.arguments()))
    return type(first) is type(second) and bool(first == second)


def _equal_lists(first: Value, second: Value) -> Truth:
    ours, theirs = (arranged(each, places(each)) for each in (first, second))
    alike = (
        implies(is_in, equal(item, other))
        for (is_in, item), (_, other) in zip(ours, theirs, strict=False)
    )
    return all_of(compare("==", length(first), length(second)), *alike)


def contains(items: Value, wanted: Value) -> Truth:
    return any_of(*(all_of(equal(item, wanted), is_in) for is_in, item in entries(items)))
