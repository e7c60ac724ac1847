"""Carries out one stage of a plan, once its certain values and its sides are known."""

from collections.abc import Hashable, Iterable
from math import lcm
from typing import Any

from rulewright.diagnostics.errors import LimitError, RulewrightError
from rulewright.diagnostics.watch import SLICE, paced
from rulewright.diagnostics.wording import counted, listed
from rulewright.runtime.failures import located
from rulewright.runtime.odds.budget import (
    FEW_ITEMS,
    Budget,
    Forecast,
    Remembered,
    Weights,
    collision_work,
    hashing_work,
    outcome_bytes,
    product_work,
    with_growth,
)
from rulewright.runtime.odds.nodes import picker
from rulewright.runtime.odds.plan import Stage, State
from rulewright.runtime.sizes import measure

_BYTES_PER_PART, _USUAL_BYTES_PER_UNIT = 40, 4
_WORTH_MEASURING = 3000


class BoundStage:
    def __init__(
        self,
        stage: Stage,
        budget: Budget,
        odds: Remembered,
        certain: State,
        sides: list[Weights],
    ) -> None:
        self.stage, self.budget, self.sides = stage, budget, sides
        self.certain = (*certain, *[odds[each] for each in stage.weighed])
        operation = stage.operation
        if operation.main and operation.by_rows:
            self.read = picker(operation.main.slots, operation.read)
            self.passed = picker(operation.main.slots, operation.passed)
            self._place = operation.read.index(*operation.draw.reads) if operation.draw else None

    @property
    def is_pure(self) -> bool:
        return not (self.sides or self.stage.operation.draw)

    def apply(self, main: Weights | None, forecasts: dict[Hashable, Forecast]) -> Weights:
        """`main` is what its draw can be, if it has one that reads nothing uncertain."""
        stage, sources = self.stage, [main, *self.sides] if main else []
        before = self.budget.work
        try:
            if main and stage.draw:
                return self._with_drawn([], main)
            made = (
                self._by_rows(main) if main and stage.operation.by_rows else self._joined(sources)
            )
            if stage.chain:
                kind, left = stage.chain
                forecasts.setdefault(kind, Forecast(self.budget)).step(left, since=before)
            return made
        except LimitError as error:
            operation = stage.operation
            makers = [each for each in (operation.main or operation.draw, *operation.sides) if each]
            sizes = [
                f"{self._named(maker.slots)} has {counted(len(each.of), 'outcome')}"
                for maker, each in zip(makers, sources, strict=False)
                if len(each.of) > 1
            ]
            if sizes:
                with_growth(error, ", and ".join(sizes))
            raise self._located(error) from None

    def _named(self, slots: Iterable[int]) -> str:
        return listed(dict.fromkeys(filter(None, map(self.stage.owners.get, slots)))) or "a term"

    def row(self, read: State) -> Weights:
        """What the stage makes of one state of the slots that it reads."""
        state = [Weights({read: 1}, 1)]
        if self._place is None:
            return self._joined(state + self.sides)
        return self._with_drawn(state, read[self._place])

    def _with_drawn(self, state: list[Weights], drawn: Weights) -> Weights:
        if self.stage.kernel:
            return self._joined([*state, drawn])
        draw = self.stage.operation.draw
        return drawn if draw and draw.gives else drawn.as_states()

    def only_outcome(self, read: State) -> State:
        """The same for a pure stage."""
        assert self.stage.kernel
        self.budget.spend(10 + self.stage.work)
        outcome: State = self.stage.kernel(self.budget, 1, self.certain, ((read, 1),)).popitem()[0]
        return outcome

    def _joined(self, sources: list[Weights]) -> Weights:
        budget = self.budget
        size, total, work = 1, 1, self.stage.work
        for source in sources:
            size *= len(source.of)
            work += product_work(total, source.total)
            total *= source.total
        budget.spend(20 + size * work)
        loops: list[Iterable[Any]] = [source.of.items() for source in sources]
        each = outcome_bytes(len(self.stage.operation.made), total)
        room = budget.room_for(each)
        if size > FEW_ITEMS or size * work > SLICE:
            if len(sources) > 3:
                budget.hold(size // len(sources[0].of))
            last = [next(reversed(source.of.items())) for source in sources]
            hashed: Iterable[Any] = (self.certain, *last)
            if not self.stage.weighed:
                hashed, held = self._made(1, zip(last), 1)
                room = budget.room_for(each + held)
            budget.spend(size * hashing_work(*hashed))
            inside = size
            for place, source in enumerate(sources):
                pace = budget.through_all if inside == size else paced
                inside //= len(source.of)
                loops[place] = pace(source.of.items(), inside * work)
        out, held = self._made(min(room, budget.most_states), loops, size)
        budget.store(len(out), each + held)
        budget.spend(collision_work(out))
        if len(out) > room:  # The kernel has stopped short.
            budget.run_out_of_memory()
        return Weights(out, total)

    def _made(self, room: int, loops: Iterable[Any], size: int) -> tuple[dict[State, int], int]:
        """With the bytes of lists, texts and long numbers in one outcome.

        It may share those with others, so it cannot hold more than the work to make it allows.
        """
        assert self.stage.kernel
        before = self.budget.work
        out = self.stage.kernel(self.budget, room, self.certain, *loops)
        spent = (before - self.budget.work) // (size or 1)
        if self.stage.weighed:  # What that spends is for other stages, which count it.
            return out, 0
        if spent < FEW_ITEMS or spent * len(out) < _WORTH_MEASURING:
            return out, _USUAL_BYTES_PER_UNIT * spent
        return out, _BYTES_PER_PART * min(spent // 2, measure(next(reversed(out))))

    def _by_rows(self, main: Weights) -> Weights:
        read, passed, rows = self.read, self.passed, Remembered(self.row)
        groups: dict[State, list[tuple[Weights, int]]] = {}
        size = 0
        if len(main.of) > FEW_ITEMS:
            self.budget.spend(len(main.of) * hashing_work(next(reversed(main.of))))
        for state, weight in self.budget.through_all(main.of.items(), 10):
            row = rows[read(state)]
            size += len(row.of)
            groups.setdefault(passed(state), []).append((row, weight))
        common = lcm(*{row.total for row in rows.values()})
        self.budget.spend(8 * len(main.of) + size * (2 + product_work(main.total, common)))
        out: dict[State, int] = {}
        each = outcome_bytes(len(self.stage.operation.slots) // 2, main.total * common)
        work_each = 1 + size * (2 + product_work(main.total, common)) // len(main.of)
        for kept, members in paced(groups.items(), work_each * len(main.of) // len(groups)):
            merged: dict[State, int] = {}
            get = merged.get
            for row, weight in paced(members, work_each):
                if row.total != common:
                    weight *= common // row.total
                for made, share in row.of.items():
                    merged[made] = get(made, 0) + weight * share
            if not kept:  # It is the only group.
                out = merged
            for made, weight in merged.items() if kept else ():
                out[kept + made] = weight
            self.budget.hold(len(out), each)
        self.budget.store(len(out), each)
        return Weights(out, main.total * common)

    def _located(self, error: RulewrightError) -> RulewrightError:
        operation = self.stage.operation
        for node in [*([operation.draw] if operation.draw else []), *operation.nodes]:
            if node.term.place:
                return located(error, node.owner, node.term.place.span)
        return error
