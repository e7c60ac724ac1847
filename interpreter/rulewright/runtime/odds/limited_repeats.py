"""The odds of a repeat with a limit: the whole distribution of states goes through each pass."""

from collections import defaultdict
from functools import partial
from itertools import compress
from math import lcm
from typing import Any

from rulewright.diagnostics import limits
from rulewright.diagnostics.watch import paced
from rulewright.runtime.compiler.bodies import NOT_ENDED
from rulewright.runtime.failures import Failure
from rulewright.runtime.odds.budget import (
    Budget,
    Forecast,
    Remembered,
    Weights,
    outcome_bytes,
    product_work,
)
from rulewright.runtime.odds.repeats import Endless, Passes, sort_out
from rulewright.runtime.odds.state_graph import StateGraph

# Where states do not come again, as when a rule counts its rounds, the graph only takes memory.
_MOST_UNUSED_NODES = 100_000


def up_to(passes: Passes, at_most: int | None, counts_passes: bool) -> Weights:
    budget, walk = passes.budget, _Walk(passes)
    live, ended, count = Weights({passes.start: 1}, 1), list[Weights](), 0
    forecast, endings = Forecast(budget), 0
    while live.of:
        count += 1
        passes.reached, passes.count = live.of, count
        if count > limits.PASSES:
            raise Endless(NOT_ENDED)
        walk = _Walk(passes) if walk.unused > _MOST_UNUSED_NODES else walk
        before, live = live, walk.one_pass(live)
        # Weights grow with each pass, and those that have ended are kept until the last.
        budget.spend(100 + len(live.of) * (6 + live.total.bit_length() // 100))
        done: dict[Any, int] = {}
        going: dict[Any, int] = {}
        for node, weight in paced(live.of.items()):
            ends, key = sort_out(walk.graph.nodes[node][1], len(passes.start), count == at_most)
            if ends and counts_passes and key.__class__ is not Failure:
                key += (count,)
            target = done if ends else going
            target[key] = target.get(key, 0) + weight
        ended += [Weights(done, live.total)] if done else []
        live = Weights(going, live.total)
        budget.store(len(done), outcome_bytes(1, live.total))
        endings += len(done)
        budget.foresee(endings * product_work(live.total, live.total) // 6)  # For `_together`.
        # If no state was left behind in this pass, none ever will be. Otherwise it may soon end,
        # though less soon if no roll has ended yet.
        left = ((at_most or count) - count) * bool(going)
        is_steady = going.keys() >= before.of.keys()
        forecast.step(left if is_steady else min(left, count * (1 if ended else 4)))
    return _together(budget, ended)


class _Walk:
    def __init__(self, passes: Passes) -> None:
        outputs = Remembered(lambda state: self.graph.add(None, state))
        self.budget, self.graph = passes.budget, StateGraph(passes, outputs.__getitem__)
        self.edges = Remembered(partial(_edges, self.graph.nodes))
        self.unused = 0
        """How many nodes the last pass did not come through."""

    def one_pass(self, states: Weights) -> Weights:
        """The weight of each node that holds the outputs of a pass."""
        budget, starts, total = self.budget, self.graph.starts, states.total
        mass: dict[int, int] = defaultdict(int)
        for state, weight in budget.through_all(states.of.items(), 10):
            mass[starts[state]] += weight
        used = len(mass)
        for _ in self.graph.layers:
            edges = list(map(self.edges.__getitem__, budget.through_all(mass, 30)))
            budget.hold(len(self.graph.nodes))
            common = lcm(*{row.total for _, row in edges})
            size = sum([len(targets) for targets, _ in edges])
            work = 4 * len(mass) + size * (1 + product_work(total, common))
            budget.spend(work)
            weights, nodes = paced(mass.values(), work // len(mass)), len(self.graph.nodes)
            # A list is quicker, but must be gone through in full.
            sums: Any = [0] * nodes if size > nodes else defaultdict(int)
            for weight, (targets, (_, shares, own_total)) in zip(weights, edges, strict=True):
                if own_total != common:
                    weight *= common // own_total
                last = flow = 0
                for target, share in zip(targets, shares):  # noqa: B905 (`strict` is slow)
                    if share != last:
                        last, flow = share, weight * share
                    sums[target] += flow
            mass = dict(compress(enumerate(sums), sums)) if size > nodes else sums
            total, used = total * common, used + len(mass)
        self.unused = len(self.graph.nodes) - used
        return Weights(mass, total)


def _edges(nodes: list[Any], node: int) -> Any:
    layer, state = nodes[node]
    return layer.edges(state)


def _together(budget: Budget, ended: list[Weights]) -> Weights:
    """The endings of all passes over the last denominator, which each earlier one divides."""
    out: dict[Any, int] = {}
    later, scale = ended[-1].total, 1
    for done in reversed(ended):
        scale, later = scale * (later // done.total), done.total
        budget.spend(len(done.of) * (3 + product_work(done.total, scale)))
        for key, weight in done.of.items():
            out[key] = out.get(key, 0) + weight * scale
    return Weights(out, ended[-1].total)
