"""Carries out one stage of a plan, once its certain values and its sides are known."""

from collections.abc import Callable, Iterable
from math import lcm
from typing import Any

from rulewright.diagnostics.errors import LimitError, RulewrightError
from rulewright.diagnostics.watch import SLICE, paced
from rulewright.diagnostics.wording import counted, listed
from rulewright.runtime.failures import located
from rulewright.runtime.odds.budget import Budget, Weights, product_work, with_growth
from rulewright.runtime.odds.plan import Draw, Stage, State, picker

Drawer = Callable[[Draw, dict[int, Any]], Weights]


class BoundStage:
    def __init__(
        self,
        stage: Stage,
        budget: Budget,
        drawer: Drawer,
        certain: tuple[Any, ...],
        sides: list[Weights],
    ) -> None:
        self.stage, self.budget, self.drawer = stage, budget, drawer
        self.certain, self.sides = certain, sides
        operation = stage.operation
        if operation.main and operation.by_rows:
            self.read = picker(operation.main.slots, operation.read)
            self.passed = picker(operation.main.slots, operation.passed)
        self._rows: dict[State, Weights] = {}

    def apply(self, main: Weights | None) -> Weights:
        try:
            if main and self.stage.operation.by_rows:
                return self._by_rows(main)
            return self._joined([main] if main else [], ())
        except LimitError as error:
            sources = [*([main] if main else []), *self.sides]
            sizes = [
                f"{listed(filter(None, names)) or 'a term'} has {counted(len(each.of), 'outcome')}"
                for names, each in zip(self.stage.names, sources, strict=True)
                if len(each.of) > 1
            ]
            if sizes and not self.stage.operation.carries_state:
                with_growth(error, ", and ".join(sizes))
            raise self._located(error) from None

    def row(self, read: State) -> Weights:
        """What the stage makes of one state of the slots that it reads."""
        row = self._rows.get(read)
        if row is None:
            row = self._rows[read] = self._joined([Weights({read: 1}, 1)], read)
        return row

    def _joined(self, main: list[Weights], read: State) -> Weights:
        stage, sources = self.stage, main + self.sides
        if stage.draw:
            known = dict(
                zip(stage.certain + stage.operation.read, self.certain + read, strict=True)
            )
            sources.append(self.drawer(stage.draw, known))
        if not stage.kernel:
            return sources[0].as_states()
        size, total, work = 1, 1, stage.work
        for source in sources:
            size *= len(source.of)
            work += product_work(total, source.total)
            total *= source.total
        self.budget.spend(20 + size * work)
        if len(sources) > 3:
            self.budget.hold(size // len(sources[0].of))
        loops: list[Iterable[Any]] = []
        for source in sources:
            is_long, size = size * work > SLICE, size // len(source.of)
            loops.append(paced(source.of.items(), size * work) if is_long else source.of.items())
        out = stage.kernel(self.budget, self.certain, *loops)
        self.budget.hold(len(out))
        return Weights(out, total)

    def _by_rows(self, main: Weights) -> Weights:
        read, passed, row_of = self.read, self.passed, self.row
        groups: dict[State, list[tuple[Weights, int]]] = {}
        totals, size = set(), 0
        for state, weight in paced(main.of.items()):
            row = row_of(read(state))
            totals.add(row.total)
            size += len(row.of)
            groups.setdefault(passed(state), []).append((row, weight))
        common = lcm(*totals)
        self.budget.spend(8 * len(main.of) + size * (2 + product_work(main.total, common)))
        out: dict[State, int] = {}
        work_each = 1 + size * (2 + product_work(main.total, common)) // len(main.of)
        for kept, members in paced(groups.items(), work_each * len(main.of) // len(groups)):
            merged: dict[State, int] = {}
            get = merged.get
            for (outcomes, total), weight in paced(members, work_each):
                if total != common:
                    weight *= common // total
                for made, share in outcomes.items():
                    merged[made] = get(made, 0) + weight * share
            if not kept:  # It is the only group.
                out = merged
            for made, weight in merged.items() if kept else ():
                out[kept + made] = weight
            self.budget.hold(len(out))
        return Weights(out, main.total * common)

    def _located(self, error: RulewrightError) -> RulewrightError:
        operation = self.stage.operation
        for node in [*([operation.draw] if operation.draw else []), *operation.nodes]:
            if node.term.place:
                return located(error, node.owner, node.term.place.span)
        return error
