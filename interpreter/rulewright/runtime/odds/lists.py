"""The distributions of lists of independent items, and of `pick`."""

from collections import Counter
from collections.abc import Callable, Iterable
from operator import add
from typing import Any

from rulewright.diagnostics.watch import paced
from rulewright.dice.weights import sum_of_copies
from rulewright.language.builtins import Fold
from rulewright.runtime.odds.budget import Budget, Weights, product_work
from rulewright.runtime.odds.tallies import combine

Parts = tuple[Any, ...]
Summarise = Callable[[Any], Parts]

_COMBINE_WORK = 12


def fold(
    budget: Budget,
    folds: tuple[Fold, ...],
    summarise: Summarise,
    items: Iterable[tuple[Weights, int]],
) -> Weights:
    """The parts of a tally. Each item comes with the lists that it can be, and its copies."""
    so_far = Weights({summarise(()): 1}, 1)
    is_one_total = len(folds) == 1 and folds[0].combine is add
    for item, copies in items:
        budget.spend(len(item.of) * _COMBINE_WORK)
        shares: Counter[Parts] = Counter()
        for chunk, weight in paced(item.of.items(), _COMBINE_WORK):
            shares[summarise(chunk)] += weight
        share = Weights(shares, item.total)
        if is_one_total and all(type(k[0]) is int for k in shares):
            totals = sum_of_copies({key[0]: w for key, w in shares.items()}, copies, budget.spend)
            share, copies = Weights.summed({(key,): w for key, w in totals.items()}), 1
        for _ in range(copies):
            so_far = _joined(budget, folds, so_far, share)
    return so_far


def _items_in(tallies: Iterable[Parts]) -> int:
    """A part that is a list is copied each time that it grows."""
    return sum(len(parts[0]) for parts in tallies if parts and parts[0].__class__ is tuple)


def _joined(budget: Budget, folds: tuple[Fold, ...], first: Weights, second: Weights) -> Weights:
    work = _COMBINE_WORK + 2 * len(folds) + product_work(first.total, second.total)
    copied = _items_in(first.of) * len(second.of) + _items_in(second.of) * len(first.of)
    budget.spend(len(first.of) * len(second.of) * work + copied)
    out: dict[Parts, int] = {}
    for left, left_weight in paced(first.of.items(), work * len(second.of)):
        budget.hold(len(out))
        for right, right_weight in paced(second.of.items(), work):
            key = combine(folds, left, right)
            out[key] = out.get(key, 0) + left_weight * right_weight
    return Weights(out, first.total * second.total)


def picked(budget: Budget, count: int, items: tuple[Any, ...]) -> Weights:
    """Every order in which `count` items can come out."""
    stock = Counter(items)
    hands: dict[tuple[Any, ...], int] = {(): 1}
    for size in range(count):
        budget.spend(len(hands) * len(stock) * (3 + size // 2))
        budget.hold(len(hands) * max(1, len(stock) - size))
        hands = {
            (*hand, item): weight * left
            for hand, weight in paced(hands.items(), 5 * len(stock))
            for item, copies in stock.items()
            if (left := copies - hand.count(item))
        }
    return Weights.summed(hands)


def picked_tally(
    budget: Budget,
    folds: tuple[Fold, ...],
    summarise: Summarise,
    count: int,
    items: tuple[Any, ...],
) -> Weights:
    """The parts of a tally over the picked items, whose order then does not matter."""
    by_size: list[dict[Parts, int]] = [{summarise(()): 1}, *({} for _ in range(count))]
    for seen, item in enumerate(items, 1):
        share = summarise((item,))
        # A hand too small to be filled by the items to come is left behind.
        most, least = min(count, seen), max(1, count - (len(items) - seen))
        growing = by_size[least - 1 : most]
        budget.spend(_COMBINE_WORK * (1 + sum(map(len, growing))) + sum(map(_items_in, growing)))
        for size in range(most, least - 1, -1):
            larger = by_size[size]
            budget.hold(len(larger))
            for parts, weight in paced(by_size[size - 1].items()):
                key = combine(folds, parts, share)
                larger[key] = larger.get(key, 0) + weight
    return Weights.summed(by_size[count])
