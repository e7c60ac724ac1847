"""Chooses the way to the best builds: trying them all, the solver, or a search."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from random import Random
from typing import NamedTuple

from rulewright.runtime.program import Program
from rulewright.search.builds.bearing import behind, deciding_legality, narrowed, read_by
from rulewright.search.builds.binding import Binding, binding
from rulewright.search.builds.climb import Climber
from rulewright.search.builds.finals import Finals
from rulewright.search.builds.judge import Goal, Judge, Tried
from rulewright.search.builds.limitless import has_run_away, stopped_short
from rulewright.search.builds.moves import Mover
from rulewright.search.builds.proof import prove
from rulewright.search.builds.race import Race
from rulewright.search.builds.ranking import Ranking
from rulewright.search.builds.spots import Inputs, every_build
from rulewright.search.spaces import Fields

FEW = 20_000_000
"""Builds that are this much work to try in all are tried, and the solver is not woken."""
_PROBES = 8
_SHORT_CLIMB = 5_000_000
_SPARE_FINALISTS = 2
_MOST_RACED = 300


class Way(StrEnum):
    TRIED_ALL = "tried all"
    SOLVER = "solver"
    SEARCH = "search"


class Effort(NamedTuple):
    top: int
    samples: int | None
    seed: int
    work: int


class Found(NamedTuple):
    builds: list[Tried]
    """The best first. There is at least one."""
    way: Way
    is_unbounded: bool = False
    binding: Sequence[Binding] = ()
    bounds: Sequence[str] = ()
    """In words: all of the solver's, or those that a search ran into."""


class Hunt:
    """`report` is told the share of the work that is done, which may fall as the way changes."""

    def __init__(
        self,
        program: Program,
        goal: Goal,
        space: Fields,
        effort: Effort,
        report: Callable[[float], None],
    ) -> None:
        self.space, self.effort = space, effort
        self._allowed = effort.work * 5 / 4
        self.judge = Judge(program, goal, lambda spent: report(spent / self._allowed))
        self._rng = Random(f"{effort.seed:x}")
        self.race = Race(
            self.judge,
            self._rng.getrandbits(62),
            bool(effort.samples),
            max(effort.work // 16, FEW // 2),
        )
        self._ranking = Ranking(effort.top, self.judge.sign)
        self._unweighed: list[Tried] | None = None
        """All the legal builds, if they could be listed but their odds were too dear."""
        self.reason = "there are too many builds to try them all"
        """Why its answer is not proved; empty if it is."""
        self.tried = 0

    def so_far(self) -> Found | None:
        leaders, self.tried = self._ranking.leaders[: self.effort.top], self.judge.count
        return Found(leaders, Way.SEARCH) if leaders else None

    def run(self, known: Sequence[Inputs]) -> Found:
        """`known` builds are worth starting from."""
        judge, work = self.judge, self.effort.work
        game, goal = judge.program.game, judge.goal
        cost = self._cost_of_a_build()
        if self.space.size * cost > min(FEW, work):
            asked = read_by(game, goal.terms)
            needed = behind(game, asked | deciding_legality(game, goal.rule))
            self.space = narrowed(game, self.space, needed)
        whole = self.space.size * cost
        if whole > min(FEW, work) and not judge.has_met_dice and (found := self._solve()):
            return found
        if whole <= work and self._try_all(whole):
            self.reason, self.tried = "", int(self.space.size)
            if not (leaders := self._ranking.leaders):
                raise self._ranking.refusal(is_proved=True)
            return self._bound(Found(leaders, Way.TRIED_ALL))
        return self._search(known)

    def _cost_of_a_build(self) -> float:
        judge, mover = self.judge, Mover(self.space, Random(0))
        costs = []
        for number in range(int(min(_PROBES, self.space.size))):
            before = judge.spent
            judge.fresh(mover.drawn(self.space, 0 if number else 1))
            costs.append(judge.spent - before)
        return sorted(costs)[len(costs) // 2]

    def _try_all(self, forecast: float) -> bool:
        judge, work = self.judge, self.effort.work
        self._allowed = forecast * (10 if judge.has_met_dice else 1) + judge.spent
        until, waiting = judge.spent + 2 * work, []
        is_cheap = not self.effort.samples
        for rank, inputs in every_build(self.space):
            build = judge.fresh(inputs)
            if build.has_dice and build.is_legal:
                waiting.append((rank, build))
                # A few are scored at once, so that there is a best so far to give.
                if is_cheap and len(waiting).bit_count() == 1:
                    is_cheap = judge.weigh(build, FEW // 4)
            self._ranking.offer(build, rank)
            if judge.spent > until:
                return False
        self._unweighed = [build for _, build in waiting]
        if waiting and self.effort.samples:
            self.reason = "its scores are estimates"
            return False
        self._rng.shuffle(waiting)  # So that the first are a fair guide to the cost of the rest.
        start = judge.spent
        for done, (rank, build) in enumerate(waiting, 1):
            is_weighed = judge.weigh(build, work // 2)
            self._ranking.offer(build, rank)
            forecast = (judge.spent - start) * len(waiting) / done
            self._allowed = start + forecast
            is_hopeless = forecast > 1.5 * work and judge.spent - start > work / 10
            if not is_weighed or (is_hopeless and done < len(waiting)):
                self.reason = "the exact odds of every build would take too much work"
                return False
        return True

    def _solve(self) -> Found | None:
        def climb() -> None:
            climber = Climber(self.race, self.space, self._ranking, self._rng, _SHORT_CLIMB)
            climber.search([each.inputs for each in self._ranking.leaders])

        self.reason = ""
        proof = prove(self.race, self.space, self._ranking, self.effort.work, climb)
        if isinstance(proof, str):
            self.reason = proof
            return None
        self.reason = "there is always a build that does better" * proof.is_unbounded
        return self._bound(Found(proof.builds, Way.SOLVER, proof.is_unbounded, (), proof.bounds))

    def _search(self, known: Sequence[Inputs]) -> Found:
        judge, (top, samples, _, work) = self.judge, self.effort
        goal, self._allowed = judge.goal, judge.spent + work
        ranking = self._ranking
        ranking.places = top + _SPARE_FINALISTS * judge.has_met_dice
        climber = Climber(self.race, self.space, ranking, self._rng, work * 3 // 4)
        if self._unweighed is not None and len(self._unweighed) <= _MOST_RACED:
            for build in self._unweighed:
                climber.consider(build)
        else:
            climber.search([*(each.inputs for each in ranking.leaders), *known])
            if top > 1 or all(each.score is not None for each in ranking.leaders):
                climber.look_around(work // 16)
        self.tried = judge.count
        builds = Finals(self.race, self.space, samples, work // 2).winners(ranking, top)
        if judge.has_met_dice and self._unweighed is None:
            self.reason = "it depends on dice, and there are too many builds to try them all"
        if not builds:
            raise ranking.refusal(is_proved=False)
        is_unbounded = has_run_away(self.race, self.space, builds[0])
        bounds = [] if is_unbounded else list(stopped_short(self.race, self.space, builds[0]))
        if (
            goal.is_chance
            and top == 1
            and builds[0].score == (not goal.lowest)
            and not builds[0].interval
        ):
            self.reason = ""  # No chance is better than a certainty.
        return self._bound(Found(builds, Way.SEARCH, is_unbounded, (), bounds))

    def _bound(self, found: Found) -> Found:
        if found.is_unbounded:
            return found
        work = max(self.effort.work // 16, FEW // 4)
        return found._replace(binding=binding(self.race, self.space, found.builds[0], work))
