"""The functions of lists, as `language/lists.py` has them, for items that are not yet known."""

import operator
from collections.abc import Sequence

from rulewright.diagnostics.wording import loose
from rulewright.language.types import BOOLEAN
from rulewright.search.solver import amounts
from rulewright.search.solver.amounts import Amount, amount_if, compare, count
from rulewright.search.solver.black_boxes import apply, by_case
from rulewright.search.solver.formulas import (
    Formula,
    Truth,
    all_of,
    any_of,
    negated,
    truth_if,
)
from rulewright.search.solver.ledger import Ledger
from rulewright.search.solver.values import (
    Guarded,
    Row,
    Value,
    Word,
    arranged,
    at,
    choose,
    contains,
    entries,
    equal,
    is_amount,
    is_known,
    length,
    one_of,
    orderable,
    places,
    row,
)

_LONGEST_RANGE = 200
_BOUNDED_RANGE = 20


def span(ledger: Ledger, first: Amount, last: Amount) -> Value:
    ledger.require(all_of(amounts.is_whole(first), amounts.is_whole(last)))
    steps = amounts.subtract(last, first)
    most = amounts.ends(steps)[1] + 1
    if most > (_LONGEST_RANGE**2 if is_known(first) and is_known(last) else _LONGEST_RANGE):
        most = _BOUNDED_RANGE
        ledger.bound(f"no range has more than {most} numbers", compare("<", steps, most))
    return row((compare("<=", n, steps), amounts.add(first, n)) for n in range(int(max(0, most))))


def extreme(is_highest: bool, ledger: Ledger, items: Value) -> Value:
    ledger.require(any_of(*(is_in for is_in, _ in entries(items))))
    (has_one, found), *others = sorted(entries(items), key=lambda each: each[0] is not True)
    for is_in, item in others:
        better = amount_if(has_one, amounts.extreme(is_highest, found, item), item)
        has_one, found = any_of(has_one, is_in), amount_if(is_in, better, found)
    return found


def _index(ledger: Ledger, items: Value, place: Amount) -> Amount:
    is_there = compare("<=", 1, place), compare("<=", place, length(items))
    ledger.require(all_of(amounts.is_whole(place), *is_there))
    return amounts.subtract(place, 1)


def nth(ledger: Ledger, items: Value, place: Amount) -> Value:
    return at(items, places(items), _index(ledger, items, place))


def only(ledger: Ledger, items: Value) -> Value:
    ledger.require(compare("==", length(items), 1))
    return one_of(entries(items))


def replace(ledger: Ledger, items: Value, place: Amount, new: Value) -> Value:
    index, pairs = _index(ledger, items, place), zip(entries(items), places(items), strict=True)
    return row((is_in, choose(compare("==", own, index), new, old)) for (is_in, old), own in pairs)


def _before(
    ledger: Ledger, first: Sequence[Value], second: Sequence[Value], if_equal: bool
) -> Truth:
    """Whether one item's keys put it before another."""
    found: Truth = if_equal
    for one, other in reversed(list(zip(first, second, strict=True))):
        if one is None or other is None:
            return False
        if is_amount(one):
            is_less = compare("<", one, other)
        elif isinstance(one, bool | Formula):
            is_less = all_of(negated(one), other)
        else:
            is_less = apply(ledger, operator.lt, (one, other), BOOLEAN)
        found = any_of(is_less, all_of(equal(one, other), found))
    return found


def sort(ledger: Ledger, items: Value, *keys: Value) -> Value:
    for each in keys:
        ledger.require(compare("==", length(each), length(items)))
    own = orderable(items)
    columns = [_beside(items, each) for each in keys or [items]]
    ranked = list(zip(*columns, strict=True))
    ranks = [
        count(
            all_of(is_in, _before(ledger, ranked[other], ranked[place], other < place))
            for other, (is_in, _) in enumerate(own)
            if other != place
        )
        for place in range(len(own))
    ]
    return row(arranged(items, ranks))


def _beside(items: Value, others: Value) -> list[Value]:
    """For each entry of one list, the item at the same place in another."""
    ours, theirs = entries(items), entries(others)
    if [is_in for is_in, _ in ours] == [is_in for is_in, _ in theirs]:
        return [item for _, item in theirs]
    ranks = places(others)
    return [at(others, ranks, place) for place in places(items)]


def extremes(is_highest: bool, ledger: Ledger, size: Amount, items: Value) -> Value:
    ledger.require(all_of(amounts.is_whole(size), compare(">=", size, 0)))
    keys = Row(tuple((c, amounts.multiply(1 - 2 * is_highest, n)) for c, n in entries(items)))
    ranked = enumerate(entries(sort(ledger, items, keys)))
    return row((all_of(is_in, compare("<", n, size)), item) for n, (is_in, item) in ranked)


def _times_in(found: Sequence[Guarded], wanted: Value) -> Amount:
    return count(all_of(is_in, equal(item, wanted)) for is_in, item in found)


def without(ledger: Ledger, items: Value, others: Value) -> Value:
    own, unwanted = orderable(items), orderable(others)
    return row(
        (all_of(is_in, compare(">=", _times_in(own[:n], item), _times_in(unwanted, item))), item)
        for n, (is_in, item) in enumerate(own)
    )


def place(ledger: Ledger, wanted: Value, items: Value) -> Value:
    ledger.require(contains(items, wanted))
    found: Amount = 0
    for (is_in, item), before in reversed(list(zip(entries(items), places(items), strict=True))):
        found = amount_if(all_of(is_in, equal(item, wanted)), before, found)
    return amounts.add(found, 1)


def sets(ledger: Ledger, items: Value) -> Value:
    own = orderable(items)
    sizes = row(
        (all_of(is_in, compare("==", _times_in(own[:n], item), 0)), _times_in(own, item))
        for n, (is_in, item) in enumerate(own)
    )
    return extremes(True, ledger, len(own), sizes)


def straight(ledger: Ledger, items: Value) -> Value:
    own, runs = orderable(items), list[Guarded]()
    for is_in, start in own:
        goes_on = all_of(is_in, amounts.is_whole(start))
        for size in range(1, len(own) + 1):
            ledger.spend(100 * len(own))
            runs.append((goes_on, size))
            goes_on = all_of(goes_on, contains(items, amounts.add(start, size)))
    return extreme(True, ledger, row([(True, 0), *runs]))


def named(ledger: Ledger, items: Value, names: Value, wanted: Value) -> Value:
    own, is_exact = _beside(items, names), contains(names, wanted)
    if any(isinstance(each, Word) for each in (wanted, *own)):
        ledger.caveats["no two names differ only in case or spacing"] = None
        is_exact = True

    def matches(name: Value) -> Truth:
        if is_exact is True or name is None:
            return equal(name, wanted)
        loosely = equal(*(by_case(ledger, each, loose) for each in (name, wanted)))
        return truth_if(is_exact, equal(name, wanted), loosely)

    pairs = zip(entries(items), own, strict=True)
    return only(ledger, row((all_of(is_in, matches(name)), item) for (is_in, item), name in pairs))
