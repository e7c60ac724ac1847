"""Works out the joint distribution of some of a rule's values.

A Solver remembers each draw, call and stage by its arguments. It serves one question or one sweep
and is then dropped, so its memory is bounded by the work budget.
"""

from collections.abc import Hashable
from math import gcd
from typing import Any

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import LimitError
from rulewright.diagnostics.watch import SLICE, Progress, paced
from rulewright.ir.frames import ORIGIN
from rulewright.runtime.compiler.bodies import endless_repeat
from rulewright.runtime.failures import Failure, located, present
from rulewright.runtime.odds.budget import Budget, Forecast, Weights
from rulewright.runtime.odds.draws import Draws
from rulewright.runtime.odds.limited_repeats import up_to
from rulewright.runtime.odds.markov_chains import Chain
from rulewright.runtime.odds.nodes import Node
from rulewright.runtime.odds.plan import Draw, Plan, State, make_plan
from rulewright.runtime.odds.repeats import Endless, Passes
from rulewright.runtime.odds.requests import Question, lone_dice, request_for, request_for_limit
from rulewright.runtime.odds.schedule import Operation
from rulewright.runtime.odds.stages import BoundStage
from rulewright.runtime.program import Program

_MOST_REMEMBERED_WORK = 30_000_000
_MOST_REMEMBERED_BYTES = 100_000_000


class Solver:
    def __init__(
        self, program: Program, work: int = limits.ODDS_WORK, progress: Progress | None = None
    ) -> None:
        self.program = program
        self.budget = Budget(work, progress)
        self._known: dict[Hashable, Weights] = {}
        self._draws = Draws(self)
        self.answers: dict[Hashable, Any] = {}
        """What a caller has made of remembered weights."""
        self._remembered_work = 0

    def begin(self, work: int | None = None) -> None:
        """Gives the next question a whole budget, and forgets once much is remembered."""
        budget = self.budget
        self._remembered_work += budget.allowed - budget.work
        budget.work = budget.allowed = work = work or budget.allowed
        budget.floor = work - SLICE if work > SLICE else 0
        budget.remembered = 0
        if self._remembered_work > _MOST_REMEMBERED_WORK or budget.stored > _MOST_REMEMBERED_BYTES:
            self._known.clear()
            self._draws = Draws(self)
            self.answers.clear()
            self._remembered_work = budget.stored = 0

    def frames(self, question: Question, arguments: tuple[Any, ...]) -> Weights:
        """Frames that hold only the fields asked for, or a Failure where the rule stops on one."""
        if (found := self._known.get((question, arguments))) is None:
            fields = self.fields(question, arguments)
            found = self._known.get((question, fields)) or self.as_frames(question, fields)
            self._known[question, arguments] = self._known[question, fields] = found
        return found

    def fields(
        self, question: Question, arguments: tuple[Any, ...], at_most: int | None = None
    ) -> Weights:
        """Tuples of the fields asked for, or a Failure where a repeat stops on one.

        `at_most` replaces the repeat's own, for one that goes on from a pause.
        """
        program, rule = self.program, question.rule
        if not question.plan and (dice := lone_dice(question)):
            return self.of_dice(dice).as_states()
        plan = question.plan = question.plan or make_plan(program, request_for(question))
        if not rule.repeat:
            return self.outputs(plan, arguments)
        stages = self._run(plan, self._certain(plan, arguments))[1]
        if at_most is None and rule.repeat.at_most is not None:
            limit = question.plan_of_limit or make_plan(program, request_for_limit(question))
            question.plan_of_limit = limit
            [(at_most,)] = self.outputs(limit, arguments).of
        start = tuple(arguments[each] for each in plan.state)
        inputs = list(rule.inputs.values())
        passes = Passes(self.budget, stages, start, [inputs[each] for each in plan.state])
        try:
            if at_most is None and not question.counts_passes:
                return Chain(passes).solve()
            if at_most is None and not Chain(passes).has_bound:
                raise Endless("has no bound on its `passes`, so their odds cannot be listed")
            return up_to(passes, present(at_most), question.counts_passes)
        except Endless as endless:
            raise endless_repeat(rule, str(endless)) from None
        except LimitError as error:
            passes.explain(error)
            raise located(error, "", rule.repeat.span) from None

    def of_dice(self, dice: Node) -> Weights:
        found: Weights = self._draws.odds[Draw(dice, ())][()]
        return found

    def as_frames(self, question: Question, fields: Weights) -> Weights:
        values = [question.rule.values[name] for name in question.fields]
        frame: list[Any] = [None] * (len(question.rule.values) + 2)
        frame[ORIGIN] = ((question.rule.name, ()),)
        self.budget.spend(len(fields.of) * (10 + len(frame) // 5))
        common = gcd(fields.total, *fields.of.values())
        out: dict[Any, int] = {}
        for outcome, weight in paced(fields.of.items()):
            key = outcome
            if outcome.__class__ is not Failure:
                for value, found in zip(values, outcome, strict=True):
                    frame[value.index] = found
                    if found.__class__ is Failure and not value.may_be_absent:
                        key = found
                key = tuple(frame) if key is outcome else key
            out[key] = out.get(key, 0) + weight // common
        return Weights(out, fields.total // common)

    def outputs(self, plan: Plan, arguments: State) -> Weights:
        values = self._certain(plan, arguments)
        if (known := self._known.get((plan, values))) is None:
            results, _ = self._run(plan, values)
            known = self._known[plan, values] = results[plan.stages[-1].operation]
        return known

    def _certain(self, plan: Plan, arguments: State) -> State:
        self.budget.work -= plan.work
        if plan.needs_run:
            return self.budget.certain(plan.prelude, arguments)
        return plan.prelude(None, *arguments)

    def _run(
        self, plan: Plan, values: State
    ) -> tuple[dict[Operation | None, Weights], list[BoundStage]]:
        """What each operation gives; and for a repeat, the stages that each pass goes through."""
        budget, draws = self.budget, self._draws
        budget.spend(20 * len(plan.stages))
        results: dict[Operation | None, Weights] = {}
        carrying, forecasts = [], dict[Hashable, Forecast]()
        for stage in plan.stages:
            operation = stage.operation
            certain = stage.take_certain(values)
            sides = [results[side] for side in operation.sides]
            if operation.carries_state:
                carrying.append(BoundStage(stage, budget, draws.odds, certain, sides))
                continue
            main = results.get(operation.main)
            if stage.draw:
                main = draws.odds[stage.draw][stage.take_drawn_by(values)]
            key = (stage, certain, main, *sides)
            if (known := self._known.get(key)) is None:
                bound = BoundStage(stage, budget, draws.odds, certain, sides)
                known = self._known[key] = draws.shared(stage, bound.apply(main, forecasts))
            results[operation] = known
        return results, carrying
