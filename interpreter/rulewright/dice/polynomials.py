"""Powers of polynomials, which is what sums of like dice are.

In: a list of weights, where the index is the outcome and the first and last are not zero. Out:
the same for a sum of copies. Each method has an estimate of its cost beside it.
"""

from collections.abc import Sequence

from rulewright.diagnostics.watch import paced
from rulewright.dice.costs import pass_cost, power_bits, product_cost, quotient_cost, raising_cost


def pack(weights: Sequence[int], slot_bytes: int) -> int:
    """One number with a slot for each weight; multiplying two such multiplies the polynomials."""
    slots = [weight.to_bytes(slot_bytes, "little") for weight in weights]
    return int.from_bytes(b"".join(slots), "little")


def unpack(packed: int, slot_bytes: int, slots: int) -> list[int]:
    data = packed.to_bytes(slots * slot_bytes, "little")
    read = int.from_bytes
    return [read(data[at : at + slot_bytes], "little") for at in range(0, len(data), slot_bytes)]


def packed_power(weights: Sequence[int], copies: int) -> list[int]:
    """Leaves the loops to C, which wins while the numbers are small."""
    slot_bytes = power_bits(sum(weights), copies) // 8 + 1
    return unpack(pack(weights, slot_bytes) ** copies, slot_bytes, (len(weights) - 1) * copies + 1)


def packed_power_cost(length: int, total_weight: int, copies: int) -> float:
    slots = (length - 1) * copies + 1
    return 3 * slots + raising_cost(slots * (power_bits(total_weight, copies) + 8))


def power(weights: Sequence[int], copies: int) -> list[int]:
    """J.C.P. Miller's recurrence: Q = P^n has P Q' = n P' Q, so earlier weights give the next."""
    length = (len(weights) - 1) * copies + 1
    if length == 1:
        return [weights[0] ** copies]
    wanted = (length + 1) // 2 if weights == weights[::-1] else length
    if weights.count(weights[0]) == len(weights):
        found = _uniform_power(len(weights), weights[0] ** copies, copies, wanted)
    else:
        found = _uneven_power(weights, copies, wanted)
    return found + found[: length - wanted][::-1]


def power_cost(length: int, terms: int, total_weight: int, copies: int) -> float:
    """`terms` is `count_terms` of the weights."""
    bits, small_bits = power_bits(total_weight, copies), total_weight.bit_length() + 10
    steps = (length - 1) * copies
    term = 0.6 + product_cost(bits, small_bits) + pass_cost(bits)
    if not terms:
        return 15 + raising_cost(bits) + steps / 2 * (3 * term + quotient_cost(bits, 0))
    step = terms * term + quotient_cost(bits, small_bits) + 2
    return 30 + 10 * length + raising_cost(bits) + steps * step


def count_terms(weights: Sequence[int]) -> int:
    """How many products `power` needs for each outcome, or 0 if it has a short cut."""
    return 0 if weights.count(weights[0]) == len(weights) else len(_recurrence(weights, 1))


def _uniform_power(sides: int, first: int, copies: int, wanted: int) -> list[int]:
    """With P = (1 - x^sides) / (1 - x), three terms are left however many sides there are."""
    found = [0] * sides + [first]
    latest = first
    near, middle, far = copies - 1, sides * (copies + 1), (sides - 1) * copies + sides + 1
    for k in paced(range(1, wanted), 100):
        latest = ((near + k) * latest + (k - middle) * found[k] + (far - k) * found[k - 1]) // k
        found.append(latest)
    return found[sides:]


def _uneven_power(weights: Sequence[int], copies: int, wanted: int) -> list[int]:
    terms = _recurrence(weights, copies)
    first = weights[0]
    found = [first**copies]
    for k in paced(range(1, wanted), 100 * len(terms)):
        total = 0
        for back, fixed, slope in terms:
            if back > k:
                break
            total += (fixed - slope * k) * found[k - back]
        found.append(total // (k * first))
    return found


def _recurrence(weights: Sequence[int], copies: int) -> list[tuple[int, int, int]]:
    """Terms such that k P[0] Q[k] is the sum of (fixed - slope k) Q[k - back]."""
    derivative = [place * weight for place, weight in enumerate(weights)]
    # Multiplying both sides by (1 - x)^2 cancels the inside of every stretch of equal weights.
    both_forms = [(weights, derivative), (_differences(weights), _differences(derivative))]
    recurrences = [
        [
            (back, copies * derived + back * plain, plain)
            for back, (plain, derived) in enumerate(zip(*form, strict=True))
            if back and (plain or derived)
        ]
        for form in both_forms
    ]
    return min(recurrences, key=len)


def _differences(weights: Sequence[int]) -> list[int]:
    padded = [0, 0, *weights, 0, 0]
    return [padded[at] - 2 * padded[at + 1] + padded[at + 2] for at in range(len(weights) + 2)]
