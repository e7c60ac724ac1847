"""Sets of whole numbers, held as unbroken runs so that their size does not matter.

In: what one die can show. Out: what several such dice can add up to.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import gcd

Runs = tuple[tuple[int, int], ...]
"""Rising (first, last) pairs that neither touch nor overlap."""


def merged(pairs: Iterable[tuple[int, int]]) -> Runs:
    """Joins (first, last) pairs in any order, and leaves out the empty ones."""
    runs: list[tuple[int, int]] = []
    for first, last in sorted(pairs):
        if first > last:
            continue
        if runs and first <= runs[-1][1] + 1:
            runs[-1] = (runs[-1][0], max(last, runs[-1][1]))
        else:
            runs.append((first, last))
    return tuple(runs)


def holds(runs: Runs, number: int) -> bool:
    return any(first <= number <= last for first, last in runs)


def can_add_up(runs: Runs, copies: int, total: int) -> bool:
    """Whether `copies` numbers from one die's `runs`, with repeats, can make `total`."""
    lowest = runs[0][0]
    # Holes close up as dice are added, unless all the faces are a common step apart.
    step = gcd(*(first - lowest for first, _ in runs))
    if step > 1 and all(first == last for first, last in runs):
        steps, left_over = divmod(total - copies * lowest, step)
        closer = merged(((a - lowest) // step, (b - lowest) // step) for a, b in runs)
        return not left_over and can_add_up(closer, copies, steps)
    return holds(_sums_of_copies(runs, copies), total)


@lru_cache(maxsize=256)
def _sums_of_copies(runs: Runs, copies: int) -> Runs:
    if copies == 0:
        return ((0, 0),)
    half = _sums_of_copies(runs, copies // 2)
    doubled = _sums(half, half)
    return _sums(doubled, runs) if copies % 2 else doubled


def _sums(left: Runs, right: Runs) -> Runs:
    return merged((first + low, last + high) for first, last in left for low, high in right)
