"""The total of the best few dice.

In: one die's weights, how many are rolled and how many kept. Out: the weights of the kept total.

Faces are measured by their distance from the best face, so that keeping the highest and keeping
the lowest are one problem. Condition on the worst kept face, and the sum telescopes. For each two
neighbouring distances d < e, let G be the polynomial of the faces up to d, and L the weight of the
rest. With k of n dice kept, the answer is (total weight)^n plus, for every such pair and a < k,

    comb(n, a) L^(n - a) G^a (x^(e (k - a)) - x^(d (k - a)))

Over all a from 0 to n these terms cancel by the binomial theorem, so when few dice are dropped it
is quicker to start from the sum of all the dice and take away the terms for a > k.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import comb
from operator import add, sub

from rulewright.diagnostics.watch import checkpoint, paced
from rulewright.dice import costs, polynomials
from rulewright.dice.costs import Spend


def kept_total_weights(
    die: dict[int, int], count: int, kept: int, highest: bool, spend: Spend
) -> dict[int, int]:
    """Needs `0 < kept < count`."""
    best, worst = (max(die), min(die)) if highest else (min(die), max(die))
    direction = -1 if highest else 1
    length = abs(worst - best) * kept + 1
    bits = costs.power_bits(sum(die.values()), count)
    costs.check_room(length, bits)
    spend(10 + 2 * length)
    weights = [die.get(face, 0) for face in range(best, worst + direction, direction)]
    if kept == 1:
        spend(int(len(weights) * (costs.raising_cost(bits) + 2)))
        found = _best_die(weights, count)
    else:
        found = _by_cheapest_method(weights, count, kept, spend)
    totals = range(best * kept, worst * kept + direction, direction)
    return {total: weight for total, weight in zip(totals, found, strict=True) if weight}


def _best_die(weights: list[int], count: int) -> list[int]:
    rest = sum(weights)
    none_better = rest**count
    found = []
    for weight in paced(weights, count):
        rest -= weight
        all_worse = rest**count
        found.append(none_better - all_worse)
        none_better = all_worse
    return found


def _by_cheapest_method(weights: list[int], count: int, kept: int, spend: Spend) -> list[int]:
    spend(10 * len(weights))
    powers = range(kept) if kept <= count - kept else range(kept + 1, count + 1)
    by_packing = _packed_cost(weights, count, kept)
    by_lists = _listed_cost(weights, count, powers)
    # Packing holds every power at once: about half of `kept` results' worth.
    bits = costs.power_bits(sum(weights), count)
    if by_packing < by_lists and costs.fits(kept // 2 + 4, len(weights) * kept * bits):
        spend(int(by_packing))
        return _packed(weights, count, kept)
    costs.check_room(len(weights) * powers[-1], 2 * bits)
    spend(int(by_lists))
    return _listed(weights, count, kept, powers)


def _neighbours(weights: list[int]) -> Iterator[tuple[int, int, int]]:
    """Each d, e and L of the formula."""
    rest = sum(weights)
    for near, far in pairwise(distance for distance, weight in enumerate(weights) if weight):
        rest -= weights[near]
        yield near, far, rest


def _packed(weights: list[int], count: int, kept: int) -> list[int]:
    """Holds each power of G in one big number, and updates it as G gains a face."""
    slot_bytes = costs.power_bits(sum(weights), count) // 8 + 1
    slot = 8 * slot_bytes
    choices = [comb(count, better) for better in range(kept)]
    powers = [1] + [0] * (kept - 1)
    total: int = sum(weights) ** count
    sweeps = paced(range(kept - 1), len(weights) * kept * slot_bytes)
    for near, far, rest in _neighbours(weights):
        weight, shift = weights[near], near * slot
        # These sweeps build Pascal's triangle, which expands (G + the new face)^a for every a.
        for stop in sweeps:
            for better in range(kept - 1, stop, -1):
                below = powers[better - 1]
                powers[better] += (below if weight == 1 else below * weight) << shift
        others = rest ** (count - kept)
        change = 0
        for better in range(kept - 1, -1, -1):
            others *= rest
            term = powers[better] * (choices[better] * others)
            short = kept - better
            change += ((term << (far - near) * short * slot) - term) << short * shift
        total += change
    return polynomials.unpack(total, slot_bytes, (len(weights) - 1) * kept + 1)


def _packed_cost(weights: list[int], count: int, kept: int) -> float:
    slot = costs.power_bits(sum(weights), count) + 8
    whole = len(weights) * kept * slot
    # On average G has half of the faces, and a power is half of `kept`.
    sweep = costs.product_cost(whole // 3, max(weights).bit_length()) + 2 * costs.pass_cost(
        whole // 3
    )
    term = costs.product_cost(whole // 4, slot) + 4 * costs.pass_cost(whole // 2)
    face = kept * (kept - 1) / 2 * sweep + kept * (term + 2) + costs.raising_cost(slot)
    return len(weights) * (face + 3 * kept) + costs.raising_cost(slot)


def _listed(weights: list[int], count: int, kept: int, powers: range) -> list[int]:
    """Works out each power of G by itself, so the powers that are not needed cost nothing."""
    span = len(weights) - 1
    if 0 in powers:
        found, sign = [sum(weights) ** count] + [0] * (span * kept), 1
    else:
        found, sign = polynomials.power(weights, count)[span * (count - kept) :], -1
    choices = [sign * comb(count, powers[0])]
    for better in powers[1:]:
        choices.append(choices[-1] * (count - better + 1) // better)
    for near, far, rest in _neighbours(weights):
        head = weights[: near + 1]
        for better, ways in zip(powers, choices, strict=True):
            checkpoint()
            scale = ways * rest ** (count - better)
            term = [scale * weight for weight in polynomials.power(head, better)]
            for distance, combine in (far, add), (near, sub):
                # What falls below the best total cancels out, and is never stored.
                shift = distance * (kept - better)
                part, start = (term, shift) if shift >= 0 else (term[-shift:], 0)
                place = slice(start, start + len(part))
                found[place] = map(combine, found[place], part)
    return found


def _listed_cost(weights: list[int], count: int, powers: range) -> float:
    total_weight, terms = sum(weights), polynomials.count_terms(weights)
    bits = costs.power_bits(total_weight, count)
    length, copies = (len(weights) + 1) // 2, (powers[0] + powers[-1] + 1) // 2
    power_bits = costs.power_bits(total_weight, copies)
    scaling = costs.product_cost(power_bits, bits - power_bits + min(count, 16 * len(powers)))
    term = (
        polynomials.power_cost(length, terms, total_weight, copies)
        + ((length - 1) * copies + 1) * (scaling + 2 * costs.pass_cost(bits))
        + costs.raising_cost(bits - power_bits)
        + 20
    )
    all_dice = polynomials.power_cost(len(weights), terms, total_weight, count) if powers[0] else 0
    return (len(weights) - 1) * len(powers) * term + all_dice + costs.raising_cost(bits)
