"""The odds of a repeat with no limit, as a Markov chain.

Each state between two stages of a pass is a node, so that what the states share is followed once.
The chance flows through the nodes in topological order as whole numbers over one denominator; a
group of nodes that can return to itself is solved as linear equations.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import gcd, lcm
from operator import mul
from typing import Any

from rulewright.diagnostics.watch import paced
from rulewright.runtime.odds.budget import Budget, Weights, product_work
from rulewright.runtime.odds.limited_repeats import Endless, Passes, sort_out
from rulewright.runtime.odds.plan import State

Equations = tuple[tuple[tuple[int, int], ...], ...]
"""For each unknown, the (unknown, coefficient) pairs of its equation."""

_SMALL_GROUP = 12
# A repeat that counts on for ever has no end of states, and must be refused long before the
# budget is gone: it gets these shares of it in nodes, before and after an ending is in sight.
_WORK_PER_NODE_WITH_NO_END = 4000
_WORK_PER_NODE = 700


class Chain:
    def __init__(self, passes: Passes) -> None:
        self.budget = passes.budget
        self.targets: list[list[int]] = []
        self.shares: list[list[int]] = []
        self.totals: list[int] = []
        self.endings: dict[Any, int] = {}
        self._explore(passes)
        self.groups = list(self._groups())[::-1]
        self._inverses: dict[Equations, tuple[list[list[int]], int]] = {}

    def _explore(self, passes: Passes) -> None:
        stages, start, allowed = passes.stages, passes.start, max(self.budget.allowed, 10**6)
        last = len(stages) - 1
        known: list[dict[State, int]] = [{start: 0}, *({} for _ in stages)]
        waiting: list[tuple[int, State] | None] = [(0, start)]

        def add(place: int, state: State) -> int:
            table = known[place]
            if place > last:
                ends, key = sort_out(state, len(start))
                table = self.endings if ends else known[0]
                if key in table:
                    return table[key]
                place, state = -1 if ends else 0, key
            table[state] = len(waiting)
            waiting.append(None if place < 0 else (place, state))
            return table[state]

        for entry in waiting:
            row, targets = Weights({}, 1), []
            if entry:
                place, state = entry
                stage, following = stages[place], known[place + 1]
                row, kept = stage.row(stage.read(state)), stage.passed(state)
                self.budget.spend(40 + 5 * len(row.of))
                for made in row.of:
                    target = following.get(kept + made)
                    if target is None:
                        target = following[kept + made] = add(place + 1, kept + made)
                    targets.append(target)
                if not place:
                    passes.growth = f"{passes.carried} had reached {len(known[0]):,} states"
                price = _WORK_PER_NODE if self.endings else _WORK_PER_NODE_WITH_NO_END
                if len(waiting) * price > allowed:
                    raise Endless(f"may never end: {passes.growth}, with more to come")
            self.targets.append(targets)
            self.shares.append(list(row.of.values()))
            self.totals.append(row.total)

    def _groups(self) -> Iterator[list[int]]:
        """Tarjan's strongly connected components, the last first, without recursion."""
        finished = len(self.targets) + 1
        low = [0] * len(self.targets)
        low[0], stack = 1, [0]
        path = [(0, 1, iter(self.targets[0]))]
        # Each node is entered once and left once.
        for _ in paced(range(2 * len(self.targets) - 1), 30):
            node, entered, targets = path[-1]
            for target in targets:
                if not low[target]:
                    stack.append(target)
                    low[target] = len(stack)
                    path.append((target, len(stack), iter(self.targets[target])))
                    break
                if low[target] < low[node]:
                    low[node] = low[target]
            else:
                path.pop()
                if low[node] < entered:
                    low[path[-1][0]] = min(low[path[-1][0]], low[node])
                    continue
                group, stack[entered - 1 :] = stack[entered - 1 :], []
                for member in group:
                    low[member] = finished
                yield group

    def _loops(self, group: list[int]) -> bool:
        return len(group) > 1 or group[0] in self.targets[group[0]]

    @property
    def has_bound(self) -> bool:
        return not any(map(self._loops, self.groups))

    def solve(self) -> Weights:
        mass = [1] + [0] * (len(self.targets) - 1)
        total, powers = 1, dict[int, int]()
        for group in self.groups:
            if not self.targets[group[0]]:
                continue
            flows, divisor = self._flows(group, [mass[node] for node in group])
            if divisor > 1:
                quotients = [divmod(flow, divisor) for flow in flows]
                if any(rest for _, rest in quotients):
                    # Widening the denominator touches every node, so it doubles its step each time.
                    power = powers[divisor] = 2 * powers.get(divisor, 0) or 1
                    scale = divisor**power
                    self.budget.spend(len(mass) + sum(map(bool, mass)) * product_work(total, scale))
                    mass, total = [each and each * scale for each in mass], total * scale
                    quotients = [(flow * (scale // divisor), 0) for flow in flows]
                flows = [flow for flow, _ in quotients]
            for node, flow in zip(group, flows, strict=True):
                targets = self.targets[node]
                self.budget.spend(10 + len(targets) * (1 + product_work(total, self.totals[node])))
                for target, share in zip(targets, self.shares[node], strict=True):
                    mass[target] += flow * share
            for node in group:
                mass[node] = 0
        return Weights({key: mass[node] for key, node in self.endings.items()}, total)

    def _flows(self, group: list[int], arriving: list[int]) -> tuple[list[int], int]:
        """For each node, the chance that passes through it per unit of weight, over a divisor."""
        if not self._loops(group):
            return arriving, self.totals[group[0]]
        places = {node: place for place, node in enumerate(group)}
        rows = [{place: self.totals[node]} for node, place in places.items()]
        leaves = False
        for node, place in paced(places.items(), 50):
            for target, share in zip(self.targets[node], self.shares[node], strict=True):
                if target in places:
                    row = rows[places[target]]
                    row[place] = row.get(place, 0) - share
                else:
                    leaves = True
        if not leaves:
            raise Endless("may never end")
        equations = tuple(tuple(row.items()) for row in rows)
        if len(group) > _SMALL_GROUP:
            (flows,), divisor = _solved(self.budget, equations, [arriving])
            return flows, divisor
        if equations not in self._inverses:
            units = [[int(a == b) for a in range(len(group))] for b in range(len(group))]
            columns, divisor = _solved(self.budget, equations, units)
            self._inverses[equations] = [list(row) for row in zip(*columns, strict=True)], divisor
        inverse, divisor = self._inverses[equations]
        return [sum(map(mul, row, arriving)) for row in inverse], divisor


def _solved(
    budget: Budget, equations: Equations, right_sides: list[list[int]]
) -> tuple[list[list[int]], int]:
    """Sparse elimination in whole numbers. Each solution is over the divisor returned."""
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
    for pivot in order:
        eliminated.add(pivot)
        for number in users[pivot] - eliminated:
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
