"""The built-in functions, and those that the checker adds, for values that are not yet known.

One that is not here still works, as a black box.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial, reduce
from math import inf
from operator import itemgetter
from typing import Any

from rulewright.checker.groups import prevailing
from rulewright.checker.repeats import most_passes
from rulewright.checker.table_functions import has_row
from rulewright.ir.inputs import Input
from rulewright.language import lists as known_lists
from rulewright.language import numbers
from rulewright.language.scales import Scale
from rulewright.language.tables import Band, RowKey, Table
from rulewright.language.types import NUMBER
from rulewright.search.solver import amounts, lists
from rulewright.search.solver.amounts import Amount, Unsettled, amount_if, compare, multiply
from rulewright.search.solver.black_boxes import apply, by_case
from rulewright.search.solver.formulas import Truth, all_of, any_of, implies, negated
from rulewright.search.solver.ledger import Ledger
from rulewright.search.solver.values import (
    Cases,
    Value,
    contains,
    entries,
    equal,
    is_amount,
    is_known,
    length,
    one_of,
    row,
)

_HIGHEST_POWER = 8
_WORK_OF_A_ROW = 300


def _round_up(amount: Amount) -> Amount:
    return multiply(-1, amounts.round_down(multiply(-1, amount)))


def _round(ledger: Ledger, amount: Amount, places: Amount = 0) -> Value:
    if isinstance(places, Unsettled):
        return apply(ledger, numbers.round_half_away, (amount, places), NUMBER)
    unit = numbers.power(10, numbers.whole("places", places))
    size = amounts.round_down(amounts.add(multiply(amounts.absolute(amount), unit), Fraction(1, 2)))
    return amounts.divide(amount_if(compare("<", amount, 0), multiply(-1, size), size), unit)


def divide(ledger: Ledger, first: Amount, second: Amount, rounds_down: bool = False) -> Amount:
    ledger.fail_if(compare("==", second, 0))
    return amounts.divide(first, second, rounds_down)


def _mod(ledger: Ledger, amount: Amount, divisor: Amount) -> Amount:
    rest = amounts.subtract(amount, multiply(divisor, divide(ledger, amount, divisor, True)))
    low, high = amounts.ends(divisor)
    return amounts.within(rest, 0, high) if low > 0 else rest


def _clamp(ledger: Ledger, amount: Amount, low: Amount, high: Amount) -> Amount:
    ledger.fail_if(compare(">", low, high))
    return amounts.extreme(False, high, amounts.extreme(True, low, amount))


def _power(ledger: Ledger, base: Amount, exponent: Amount) -> Value:
    if isinstance(exponent, int) and abs(exponent) <= _HIGHEST_POWER:
        found = reduce(multiply, [1, *[base] * abs(exponent)])
        return found if exponent >= 0 else divide(ledger, 1, found)
    is_whole = amounts.denominator(base) == 1 and amounts.ends(exponent)[0] >= 0
    return apply(ledger, numbers.power, (base, exponent), NUMBER, is_whole=is_whole)


BUILTINS: dict[str, Callable[..., Value]] = {
    "floor": lambda _, amount: amounts.round_down(amount),
    "ceil": lambda _, amount: _round_up(amount),
    "round": _round,
    "abs": lambda _, amount: amounts.absolute(amount),
    "mod": _mod,
    "clamp": _clamp,
    "min": partial(lists.extreme, False),
    "max": partial(lists.extreme, True),
    "sum": lambda _, items: amounts.total(amount_if(c, each, 0) for c, each in entries(items)),
    "count": lambda _, items: amounts.count(all_of(*each) for each in entries(items)),
    "any": lambda _, items: any_of(*(all_of(*each) for each in entries(items))),
    "all": lambda _, items: all_of(*(implies(*each) for each in entries(items))),
    "length": lambda _, items: length(items),
    "join": lambda _, items: items,
    "nth": lists.nth,
    "only": lists.only,
    "sort": lists.sort,
    "replace": lists.replace,
    "without": lists.without,
    "place": lists.place,
    "highest": partial(lists.extremes, True),
    "lowest": partial(lists.extremes, False),
    "sets": lists.sets,
    "straight": lists.straight,
}


def _matches(table: Table, name: RowKey, key: Value) -> Truth:
    if not is_amount(key):
        return isinstance(name, str) and equal(key, name)
    return any_of(
        *(
            all_of(
                each.low == -inf or compare(">=", key, int(each.low)),
                each.high == inf or compare("<=", key, int(each.high)),
                amounts.is_whole(key),
            )
            if isinstance(each, Band)
            else compare("==", key, each)
            for each in table.matches.get(name, ())
        )
    )


def _rows_for(ledger: Ledger, table: Table, key: Value) -> Cases:
    ledger.spend(_WORK_OF_A_ROW * len(table.cells))
    return Cases(tuple((_matches(table, name, key), name) for name in table.cells))


def look_up(ledger: Ledger, tables: Value, keys: Value) -> Value:
    def cell(table: Table, key: Value) -> Value:
        if is_known(key):
            return table.look_up(key)
        rows = _rows_for(ledger, table, key)
        ledger.require(any_of(*(matches for matches, _ in rows.branches)))
        return by_case(ledger, rows, table.cell_at)

    return by_case(ledger, tables, lambda table: by_case(ledger, keys, partial(cell, table)))


def _has_row(ledger: Ledger, keys: Value, tables: Value) -> Value:
    def has(table: Table, key: Value) -> Truth:
        if is_known(key):
            return has_row(key, table)
        return any_of(*(matches for matches, _ in _rows_for(ledger, table, key).branches))

    return by_case(ledger, tables, lambda table: by_case(ledger, keys, partial(has, table)))


def _place_on(scale: Scale, amount: Amount) -> Amount:
    """Of the highest rung not above it, from 0."""
    place = amounts.count(compare(">=", amount, worth) for worth in scale.worths[1:])
    beyond = amounts.round_down(amounts.subtract(amount, scale.worths[-1]))
    return amounts.add(place, amounts.extreme(True, 0, beyond)) if scale.endless else place


def _worth_at(scale: Scale, place: Amount) -> Amount:
    *lower, top = scale.worths
    found = amounts.add(place, top - len(lower)) if scale.endless else top
    for number, worth in reversed(list(enumerate(lower))):
        found = amount_if(compare("<=", place, number), worth, found)
    return found if lower else amounts.extreme(True, top, found)


def move(scale: Scale, worth: Amount, stages: Amount) -> Amount:
    return _worth_at(scale, amounts.add(_place_on(scale, worth), stages))


def _put(scale: Scale, _: Ledger, amount: Amount) -> Amount:
    return move(scale, amount, 0)


def _label(scale: Scale, _: Ledger, worth: Amount) -> Value:
    names = [(compare("==", worth, each), name) for name, each in scale.named.items()]
    return one_of([*names, (negated(any_of(*(is_it for is_it, _ in names))), worth)])


def admit(declared: Input, ledger: Ledger, value: Value) -> Value:
    if item := declared.item:
        items = row(
            (is_in, ledger.under(is_in, partial(admit, item, ledger, each)))
            for is_in, each in entries(value)
        )
        return (
            row((contains(items, e), e) for e in item.options or ()) if declared.is_set else items
        )
    if is_known(value):
        return declared.admit(value)
    if is_amount(value):
        ledger.require(not declared.whole or amounts.is_whole(value))
        ledger.require(declared.low is None or compare(">=", value, declared.low))
        ledger.require(declared.high is None or compare("<=", value, declared.high))
        if scale := declared.type.scale:
            ledger.require(compare("==", move(scale, value, 0), value))
        value = amounts.round_down(value) if declared.whole else value
    if isinstance(value, Cases):
        return by_case(ledger, value, partial(admit, declared, ledger))
    ledger.require(declared.options is None or contains(declared.options, value))
    return value


def _whole(least: int | None, ledger: Ledger, amount: Amount) -> Amount:
    ledger.require(all_of(amounts.is_whole(amount), least is None or compare(">=", amount, least)))
    return amounts.round_down(amount)


def _prevailing(ledger: Ledger, *offers: Amount) -> Value:
    extremes = [reduce(partial(amounts.extreme, way), [0, *offers]) for way in (True, False)]
    offered = row((True, each) for each in (*offers, 0))
    return row(
        (compare("!=", each, 0), amounts.subtract(lists.place(ledger, each, offered), 1))
        for each in extremes
    )


_OURS: dict[Any, Callable[..., Value]] = {
    numbers.power: _power,
    has_row: _has_row,
    prevailing: _prevailing,
    numbers.whole: lambda _, *others: _whole(None, *others),
    most_passes: partial(_whole, 1),
    Scale.put: _put,
    Scale.label: _label,
    Input.admit: admit,
    known_lists.named: lambda _, *others: lists.named(*others),
    known_lists.only_named: lambda _, ledger, items, *__: lists.only(ledger, items),
}


def translation_of(function: Any) -> Callable[..., Value] | None:
    """For an `ir.Apply`. It takes the ledger, and then the function's arguments."""
    if isinstance(function, itemgetter):
        return lists.only
    bound: Sequence[Any] = ()
    if isinstance(function, partial):
        function, bound = function.func, function.args
    elif hasattr(function, "__func__"):
        function, bound = function.__func__, (function.__self__,)
    return partial(_OURS[function], *bound) if function in _OURS else None
