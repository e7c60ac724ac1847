"""The distributions of lists of independent items, and of `pick`."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import comb, perm
from operator import add, and_, or_
from typing import Any

from rulewright.diagnostics.watch import paced
from rulewright.dice.weights import sum_of_copies
from rulewright.language.builtins import Fold
from rulewright.runtime.compiler.code import Code, listing
from rulewright.runtime.failures import Failure
from rulewright.runtime.odds.budget import (
    Budget,
    Forecast,
    Weights,
    collision_work,
    outcome_bytes,
    product_work,
)

Parts = tuple[Any, ...]
Summarise = Callable[[Any], Parts]
Combine = Callable[[Any, Any], Any]

_SUMMARY_WORK = 12
_INLINE: dict[Combine, str] = {
    add: "a[{0}] + b[{0}]",
    or_: "a[{0}] or b[{0}]",
    and_: "a[{0}] and b[{0}]",
}


@lru_cache(maxsize=64)
def joint(combines: tuple[Combine, ...]) -> Combine:
    """Combines two tuples part by part."""
    code = Code()
    parts = [
        _INLINE.get(each, f"{code.hold(each)}(a[{{0}}], b[{{0}}])").format(n)
        for n, each in enumerate(combines)
    ]
    code.add(0, f"def joint(a, b): return {listing(parts)}")
    function: Combine = code.build()["joint"]
    return function


def add_into(
    out: dict[Any, int], some: dict[Any, int], combine: Combine, new: Any, ways: int
) -> None:
    """Adds to `out` each of `some` outcomes combined with a `new` one."""
    get = out.get
    if combine is add:
        for outcome, weight in some.items():
            key = outcome + new
            out[key] = get(key, 0) + weight * ways
        return
    for outcome, weight in some.items():
        key = combine(outcome, new)
        out[key] = get(key, 0) + weight * ways


def _combiner(folds: Sequence[Fold], tallies: Iterable[Parts]) -> Combine:
    if not any(Failure in map(type, parts) for parts in tallies):
        return joint(tuple(fold.combine for fold in folds))
    return lambda first, second: tuple(
        a if a.__class__ is Failure else b if b.__class__ is Failure else fold.combine(a, b)
        for fold, a, b in zip(folds, first, second, strict=True)
    )


def share_of(budget: Budget, summarise: Summarise, item: Weights) -> Weights:
    """What one item adds to a tally, from the pieces of the list that it can be."""
    budget.spend(len(item.of) * _SUMMARY_WORK)
    of: dict[Parts, int] = {}
    for piece, weight in paced(item.of.items(), _SUMMARY_WORK):
        parts = summarise(piece)
        of[parts] = of.get(parts, 0) + weight
    return Weights(of, item.total)


def fold(budget: Budget, folds: Sequence[Fold], items: Iterable[tuple[Weights, int]]) -> Weights:
    """The parts of a tally, from the share of each item, with its copies. There is at least one."""
    are_totals = all(each.combine is add for each in folds)
    shares: list[Weights] = []
    for share, copies in items:
        if copies > 1 and are_totals and all(type(n) is int for each in share.of for n in each):
            shares.append(_totals(budget, share, copies))
        else:
            budget.spend(copies)
            shares += [share] * copies
    so_far, *shares = shares
    if shares:
        combine = _combiner(folds, (each for share in {so_far, *shares} for each in share.of))
        forecast = Forecast(budget)
        for done, share in enumerate(shares, 1):
            so_far = _joined(budget, combine, so_far, share)
            forecast.step(len(shares) - done)
    return so_far


def _totals(budget: Budget, share: Weights, copies: int) -> Weights:
    """Several whole numbers are added as the digits of one, since sums have quick methods."""
    columns = list(zip(*share.of, strict=True))
    digits = [(min(each), copies * (max(each) - min(each)) + 1) for each in columns[:-1]]
    packed = columns[-1]
    for (low, base), column in zip(digits[::-1], columns[-2::-1], strict=True):
        packed = tuple(
            [high * base + each - low for high, each in zip(packed, column, strict=True)]
        )
    sums = sum_of_copies(dict(zip(packed, share.of.values(), strict=True)), copies, budget.spend)
    budget.spend(len(sums) * len(columns))
    rest, columns = tuple(sums), []
    for low, base in digits:
        columns.append(tuple([each % base + low * copies for each in rest]))
        rest = tuple([each // base for each in rest])
    totals = zip(*columns, rest, strict=True)
    return Weights.summed(dict(zip(totals, sums.values(), strict=True)))


def _work_of(tallies: dict[Parts, int]) -> int:
    """Of combining one of them. A part that is a list is copied each time that it grows."""
    parts = next(reversed(tallies), ())
    return 2 + sum(6 + len(each) if each.__class__ is tuple else 1 for each in parts)


def _joined(budget: Budget, combine: Combine, first: Weights, second: Weights) -> Weights:
    work = (_work_of(first.of) + product_work(first.total, second.total)) * len(first.of)
    budget.spend(work * len(second.of))
    out: dict[Parts, int] = {}
    each = 2 * outcome_bytes(_work_of(first.of) // 4, first.total)  # `first` is there too.
    for right, weight in paced(second.of.items(), work):
        budget.hold(len(out), each)
        add_into(out, first.of, combine, right, weight)
    budget.spend(collision_work(out))
    return Weights(out, first.total * second.total)


def picked(budget: Budget, count: int, items: tuple[Any, ...]) -> Weights:
    """Every order in which `count` items can come out."""
    stock = Counter(items)
    budget.hold(perm(len(stock), min(count, len(stock), 30)))
    hands: dict[tuple[Any, ...], int] = {(): 1}
    forecast = Forecast(budget)
    for size in range(count):
        budget.spend(len(hands) * len(stock) * (6 + size // 2))
        budget.hold(len(hands) * max(1, len(stock) - size))
        hands = {
            (*hand, item): weight * left
            for hand, weight in paced(hands.items(), 5 * len(stock))
            for item, copies in stock.items()
            if (left := copies - hand.count(item))
        }
        forecast.step(count - size - 1)
    return Weights.summed(hands)


def picked_tally(
    budget: Budget,
    folds: Sequence[Fold],
    summarise: Summarise,
    count: int,
    items: tuple[Any, ...],
) -> Weights:
    """The parts of a tally over the picked items, whose order then does not matter."""
    budget.spend(_SUMMARY_WORK * len(items))
    kinds = Counter(summarise((item,)) for item in paced(items, _SUMMARY_WORK))
    combine, forecast, to_come = _combiner(folds, kinds), Forecast(budget), len(items)
    by_size: dict[int, dict[Parts, int]] = {0: {summarise(()): 1}}
    for done, (share, copies) in enumerate(kinds.items(), 1):
        to_come -= copies
        several = [share]
        while len(several) < min(copies, count):
            several.append(combine(several[-1], share))
        for size in sorted(by_size, reverse=True):
            hands = by_size[size]
            # A hand too small to be filled by the items to come is left behind.
            for taken in range(max(1, count - size - to_come), min(copies, count - size) + 1):
                ways = comb(copies, taken)
                budget.spend(20 + len(hands) * (_work_of(hands) + product_work(ways, ways)))
                larger = by_size.setdefault(size + taken, {})
                budget.hold(len(larger))
                add_into(larger, hands, combine, several[taken - 1], ways)
            if size + to_come < count:
                del by_size[size]
        forecast.step(len(kinds) - done)
    return Weights.summed(by_size[count])
