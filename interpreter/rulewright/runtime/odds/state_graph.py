"""The states of a repeat as a graph of numbered nodes, which grows as it is explored.

A node is a state just before one stage that rolls, so what states share is followed only once.
Pure stages are worked out along the edges.
"""

from collections.abc import Callable
from functools import partial
from math import gcd
from typing import Any, NamedTuple

from rulewright.runtime.odds.budget import Remembered, hashing_work
from rulewright.runtime.odds.plan import State
from rulewright.runtime.odds.repeats import Passes
from rulewright.runtime.odds.stages import BoundStage

_NODE_WORK, _NEW_TARGET_WORK = 20, 15
_MEASURED_EVERY = 256


class Row(NamedTuple):
    """What a stage can make of a state: the number of each outcome, and its share of `total`."""

    made: list[int]
    shares: list[int]
    total: int


class StateGraph:
    """`leave(outputs)` gives the node that follows the outputs of a pass."""

    def __init__(self, passes: Passes, leave: Callable[[State], int]) -> None:
        self.budget = passes.budget
        self.nodes: list[tuple[_Layer | None, Any]] = []
        self.layers: list[_Layer] = []
        """One for each stage that rolls, or for the first if none does."""
        enter = leave
        for stage in reversed(passes.stages):
            if stage.is_pure and (self.layers or stage is not passes.stages[0]):
                enter = partial(_after, stage, Remembered(stage.only_outcome), enter)
            else:
                self.layers.insert(0, _Layer(self, stage, enter))
                enter = self.layers[0].numbers.__getitem__
        self.starts = Remembered(enter)
        """For each state that a pass starts from, its first node."""

    def add(self, layer: "_Layer | None", state: Any) -> int:
        self.nodes.append((layer, state))
        return len(self.nodes) - 1


def _after(
    stage: BoundStage, outcomes: Remembered, enter: Callable[[State], int], state: State
) -> int:
    return enter(stage.passed(state) + outcomes[stage.read(state)])


class _Layer:
    def __init__(self, graph: StateGraph, stage: BoundStage, enter: Callable[[State], int]) -> None:
        self.budget, self.stage, self.enter = graph.budget, stage, enter
        self.numbers = Remembered(partial(graph.add, self))
        self._asked, self._work_each = 0, 1
        self._made: list[State] = []
        self._made_numbers = Remembered(self._number)
        self._rows = Remembered(self._row)
        # By what passes through the stage and then by the number of what it makes, so that an
        # edge costs one look-up of a number, however large the states are.
        self._targets = Remembered(lambda kept: Remembered(partial(self._target, kept)).__getitem__)

    def edges(self, state: State) -> tuple[list[int], Row]:
        """The node that each outcome of the row leads to."""
        row = self._rows[self.stage.read(state)]
        self._asked += 1
        if self._asked % _MEASURED_EVERY == 2:
            self._work_each = 1 + hashing_work(state)
        self.budget.spend(_NODE_WORK + len(row.made) * self._work_each)
        return list(map(self._targets[self.stage.passed(state)], row.made)), row

    def _number(self, made: State) -> int:
        self._made.append(made)
        return len(self._made) - 1

    def _row(self, read: State) -> Row:
        row = self.stage.row(read)
        self.budget.spend(20 + 3 * len(row.of))
        common = gcd(*row.of.values())
        made = list(map(self._made_numbers.__getitem__, row.of))
        return Row(made, [each // common for each in row.of.values()], row.total // common)

    def _target(self, kept: State, made: int) -> int:
        self.budget.work -= _NEW_TARGET_WORK
        return self.enter(kept + self._made[made])
