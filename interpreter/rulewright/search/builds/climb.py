"""A seeded search: change a legal build, mend what that breaks, and keep it if it is no worse."""

from collections.abc import Iterator, Sequence
from itertools import count, islice
from random import Random

from rulewright.search.builds.choices import Chooser
from rulewright.search.builds.judge import Tried
from rulewright.search.builds.mend import mended
from rulewright.search.builds.moves import Move, steps_from
from rulewright.search.builds.race import FULL_COURSE, Race
from rulewright.search.builds.ranking import Ranking
from rulewright.search.builds.spots import Inputs, Spot, conformed, replaced, spots
from rulewright.search.builds.trades import Trader
from rulewright.search.spaces import Fields

_MOST_SHEETS, _RANDOM_STARTS = 20, 8
_FIRST_ROLLS = 48
_PATIENCE = 12
"""For each way to change a build, the moves in a row that may gain nothing before a climb ends."""
_VAIN_CLIMBS = 30
_MOVES_TO_A_SURVEY = 100
_TRADES, _DOUBLE_MOVES, _FILLED_MOVES = 0.55, 0.2, 0.2
"""Shares of the moves."""


class Climber:
    def __init__(self, race: Race, space: Fields, ranking: Ranking, rng: Random, work: int) -> None:
        self.race, self.space, self.ranking, self.rng = race, space, ranking, rng
        self.judge = race.judge
        self._chooser, self._trader = Chooser(self.judge, space, rng), Trader(race, space, rng)
        self._until = self.judge.spent + work

    @property
    def _goes_on(self) -> bool:
        goal = self.judge.goal
        is_certain = goal.is_chance and any(
            each.figure == (not goal.lowest)
            for each in self.ranking.leaders[:1]
            if each.score is not None or len(each.rolls) >= FULL_COURSE
        )
        return self.judge.spent < self._until and not is_certain

    def search(self, known: Sequence[Inputs]) -> None:
        """Climbs from the best starts, from new ones, and from the leader after a shake."""
        starts, vain = self._starts(known), 0
        for climbs in count():
            if vain >= _VAIN_CLIMBS or not self._goes_on:
                return
            leaders = self.ranking.leaders[:1]
            if starts and not climbs % 2:
                start = starts.pop(0)
            else:
                is_shaken = leaders and climbs % 3
                start = self._mended(self._shaken(leaders[0].inputs) if is_shaken else self._new())
            if start.is_legal:
                self._climb(start)
            figures = {each.figure for each in (*leaders, *self.ranking.leaders[:1])}
            vain = 0 if len(figures) > len(leaders) else vain + 1

    def look_around(self, work: int) -> None:
        """Tries each small step from each leader, which finds the runners-up."""
        done: set[Tried] = set()
        until = self.judge.spent + work
        while leader := next((each for each in self.ranking.leaders if each not in done), None):
            done.add(leader)
            for inputs in steps_from(self.space, leader.inputs):
                if self.judge.spent > until:
                    return
                self.consider(self.judge.tried(inputs))

    def consider(self, build: Tried) -> None:
        leaders = self.ranking.leaders
        has_room = len(leaders) < self.ranking.places
        if build.is_legal and (has_room or self.race.compare(build, leaders[-1]) > 0):
            self._enter(build)

    def _starts(self, known: Sequence[Inputs]) -> list[Tried]:
        given = [conformed(self.space, each) for each in known]
        builds = [*given, *islice(self._sheets(), _MOST_SHEETS), self.space.plainest]
        for each in builds:
            self._chooser.mover.learn_from(each)
        starts: list[Tried] = []
        for inputs in [*builds, *(self._new() for _ in range(_RANDOM_STARTS))]:
            if self.judge.spent < self._until or not self.ranking.leaders:
                starts.append(self._mended(inputs))
                self._enter(starts[-1], _FIRST_ROLLS)
        legal = [each for each in dict.fromkeys(starts) if each.is_legal]
        return sorted(legal, key=lambda each: -self.judge.sign * (each.figure or 0))

    def _sheets(self) -> Iterator[Inputs]:
        plainest = self.space.plainest
        for path, space, _ in [Spot((), self.space, None), *spots(self.space, plainest)]:
            for name in space.sheets if isinstance(space, Fields) else ():
                yield replaced(plainest, path, conformed(space, name))

    def _new(self) -> Inputs:
        build: Inputs = self._chooser.mover.drawn(self.space, self.rng.choice([0, 0.3, 0.6]))
        return build

    def _shaken(self, inputs: Inputs) -> Inputs:
        for _ in range(self.rng.randint(3, 8)):
            inputs = self._chooser.to_gain(inputs).build
        return inputs

    def _mended(self, inputs: Inputs, kept: Sequence[Spot] = ()) -> Tried:
        return mended(self._chooser, self.ranking, inputs, self._until, kept)

    def _enter(self, build: Tried, rolls: int = FULL_COURSE) -> None:
        if build.is_legal:
            self.race.score(build, rolls)
        if build.score is None:
            self.ranking.withdraw(build)  # Its figure has moved with its rolls.
        self.ranking.offer(build)

    def _climb(self, peak: Tried) -> None:
        """A move that changes nothing is kept too, since it may make room for a gain."""
        self._enter(peak, _FIRST_ROLLS)
        here, vain, surveyed = peak, 0, None
        for moves in count():
            is_stuck = vain > _PATIENCE * (2 + self._chooser.size(here.inputs))
            if is_stuck or not (self._goes_on and peak.is_legal):
                break
            if not moves % _MOVES_TO_A_SURVEY and surveyed is not peak:
                self._trader.survey(surveyed := peak, self._until)
            move, build, verdict = self._next(here, peak)
            here, vain = build if verdict == 0 else here, vain + 1
            while verdict == 1:
                self._retire(peak)
                here, peak, vain = build, build, 0
                self._enter(peak, _FIRST_ROLLS)
                if not (move.shifts and self._goes_on and _still_has(self.space, peak, move)):
                    break
                move = move.again(peak.inputs, 2)
                build, verdict = self._tested(move, peak, fills=False)
        self._enter(peak)
        self._chooser.mover.learn_from(peak.inputs)

    def _next(self, here: Tried, peak: Tried) -> tuple[Move, Tried, int | None]:
        if self.rng.random() < _TRADES and (move := self._trader.give_up(peak)):
            return move._replace(shifts=()), *self._tested(move, peak, fills=True)
        move = self._chooser.to_gain(here.inputs)
        if self.rng.random() < _DOUBLE_MOVES:
            second = self._chooser.to_gain(move.build)
            move = Move(second.build, [*move.touched, *second.touched])
        build, verdict = self._tested(move, peak, fills=self.rng.random() < _FILLED_MOVES)
        if verdict is not None and build is not here:
            self._chooser.note_verdict(move, verdict)
        return move, build, verdict

    def _tested(self, move: Move, peak: Tried, fills: bool) -> tuple[Tried, int | None]:
        """What the move leads to, and how that compares; None if it is not legal."""
        build = self._mended(move.build, move.touched)
        if not build.is_legal:
            return build, None
        build = self._trader.filled(build, move.touched) if fills else build
        verdict = self.race.compare(build, peak)
        if build.score is not None:
            self.ranking.offer(build)
        return build, verdict

    def _retire(self, peak: Tried) -> None:
        """A figure from a few lucky rolls would keep better builds out of the ranking."""
        if peak.score is None:
            self.ranking.withdraw(peak)
            if len(peak.rolls) >= FULL_COURSE:
                self.ranking.offer(peak)


def _still_has(space: Fields, build: Tried, move: Move) -> bool:
    """Mending may have taken out the item that the move changed."""
    now = {each.path: each.space for each in spots(space, build.inputs)}
    return all(now.get(each.path) is each.space for each in move.touched)
