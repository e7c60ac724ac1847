"""Solves sparse linear equations exactly, in whole numbers."""

from fractions import Fraction
from math import gcd, lcm

from rulewright.diagnostics.watch import paced
from rulewright.runtime.odds.budget import Budget, product_work

Equations = tuple[tuple[tuple[int, int], ...], ...]
"""For each unknown, the (unknown, coefficient) pairs of its equation."""


def solved(
    budget: Budget, equations: Equations, right_sides: list[list[int]]
) -> tuple[list[list[int]], int]:
    """Each solution is over the divisor returned."""
    size = len(equations)
    rows = [dict(row) for row in equations]
    users: list[set[int]] = [set() for _ in rows]
    for number, row in enumerate(paced(rows, 50)):
        for unknown in row:
            users[unknown].add(number)
        row.update({size + n: side[number] for n, side in enumerate(right_sides) if side[number]})
    # The nodes that have the fewest neighbours go first, which keeps the rows short.
    order = sorted(range(size), key=lambda each: len(users[each]) * len(rows[each]))
    eliminated: set[int] = set()
    for pivot in budget.through_all(order, 100):
        eliminated.add(pivot)
        touched = users[pivot] - eliminated
        # These rows now share all their unknowns, so each of those will cost about as much.
        budget.foresee(len(touched) * len(rows[pivot]) * min(len(touched), len(rows[pivot])))
        for number in touched:
            rows[number] = _without(budget, rows[number], rows[pivot], pivot)
            for unknown in rows[pivot]:
                if unknown < size:
                    users[unknown].add(number)
    solutions = []
    for side in range(size, size + len(right_sides)):
        found: dict[int, Fraction] = {}
        for pivot in reversed(order):
            row = rows[pivot]
            budget.spend(len(row) * (30 + 10 * product_work(row[pivot], row[pivot])))
            known = sum(value * found[each] for each, value in row.items() if each in found)
            found[pivot] = Fraction(row.get(side, 0) - known, row[pivot])
        solutions.append([found[each] for each in range(size)])
    divisor = lcm(*(each.denominator for solution in solutions for each in solution))
    return [[int(each * divisor) for each in solution] for solution in solutions], divisor


def _without(
    budget: Budget, row: dict[int, int], other: dict[int, int], pivot: int
) -> dict[int, int]:
    own, others = row.pop(pivot, 0), other[pivot]
    budget.spend((len(row) + len(other)) * (3 + 3 * product_work(own, others)))
    merged = {unknown: value * others for unknown, value in row.items()}
    for unknown, value in other.items():
        if unknown != pivot:
            merged[unknown] = merged.get(unknown, 0) - value * own
    common = gcd(*merged.values())
    return {unknown: value // common for unknown, value in merged.items()}
