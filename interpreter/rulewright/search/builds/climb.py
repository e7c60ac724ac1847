"""A seeded search: change a legal build, mend what that breaks, and keep it if it is no worse."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from random import Random

from rulewright.search.builds.judge import Judge, Tried
from rulewright.search.builds.moves import Move, Mover, is_a_number, shift, steps_from
from rulewright.search.builds.race import Race
from rulewright.search.builds.ranking import Ranking
from rulewright.search.builds.spots import Inputs, Spot, conformed, replaced, spots
from rulewright.search.spaces import Fields, Subsets

_MOST_SHEETS = 20
_RANDOM_STARTS = 4
_PATIENCE = 12
"""For each spot of a build, the moves in a row that may gain nothing before a climb ends."""
_VAIN_CLIMBS = 30
_TRIES_TO_MEND = 8


class _Record:
    """How often a change at each kind of spot has done something, so as to try it more."""

    def __init__(self) -> None:
        self._counts: dict[Hashable, tuple[int, int]] = {}

    def weight(self, key: Hashable) -> float:
        hits, tries = self._counts.get(key, (0, 0))
        return 0.03 + (hits + 1) / (tries + 2)

    def note(self, key: Hashable, is_a_hit: bool) -> None:
        hits, tries = self._counts.get(key, (0, 0))
        self._counts[key] = hits + is_a_hit, tries + 1


class Climber:
    def __init__(self, race: Race, space: Fields, ranking: Ranking, rng: Random, work: int) -> None:
        self.race, self.space, self.ranking, self.rng = race, space, ranking, rng
        self.judge: Judge = race.judge
        self._mover, self._record = Mover(space, rng), _Record()
        self._until = self.judge.spent + work

    @property
    def _goes_on(self) -> bool:
        leaders, goal = self.ranking.leaders, self.judge.goal
        is_certain = goal.is_chance and leaders and leaders[0].figure == (not goal.lowest)
        return self.judge.spent < self._until and not is_certain

    def search(self, known: Sequence[Inputs]) -> None:
        """Climbs from the best starts, and then from new ones and from the leader, shaken."""
        starts = self._starts(known)
        vain = climbs = 0
        while vain < _VAIN_CLIMBS and self._goes_on:
            leaders = self.ranking.leaders
            if starts and (climbs % 2 == 0 or not leaders):
                start = starts.pop(0)
            else:
                inputs = self._shaken(leaders[0].inputs) if leaders and climbs % 3 else self._new()
                start = self.mended(inputs, thorough=True)
            if start.is_legal:
                self._climb(start)
            has_gained = [each.figure for each in self.ranking.leaders[:1]] != [
                each.figure for each in leaders[:1]
            ]
            vain, climbs = 0 if has_gained else vain + 1, climbs + 1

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
        builds = [*given, self.space.plainest, *islice(self._sheets(), _MOST_SHEETS)]
        for each in builds:
            self._mover.learn_from(each)
        starts: list[Tried] = []
        for inputs in [*builds, *(self._new() for _ in range(_RANDOM_STARTS))]:
            if starts and not self._goes_on:
                break
            starts.append(self.mended(inputs, thorough=True))
            self._enter(starts[-1])
        legal = [each for each in dict.fromkeys(starts) if each.is_legal]
        return sorted(legal, key=lambda each: -self.judge.sign * (each.figure or 0))

    def _sheets(self) -> Iterator[Inputs]:
        plainest = self.space.plainest
        for path, space, _ in [Spot((), self.space, None), *spots(self.space, plainest)]:
            for name in space.sheets if isinstance(space, Fields) else ():
                yield replaced(plainest, path, conformed(space, name))

    def _new(self) -> Inputs:
        build: Inputs = self._mover.drawn(self.space, self.rng.choice([0, 0.3, 0.6]))
        return build

    def _shaken(self, inputs: Inputs) -> Inputs:
        for _ in range(self.rng.randint(3, 8)):
            inputs = self._move(inputs, "score").build
        return inputs

    def _enter(self, build: Tried) -> None:
        if build.is_legal:
            self.race.score(build)
        self.ranking.offer(build)

    def _move(self, inputs: Inputs, aim: Hashable, kept: Sequence[Spot] = ()) -> Move:
        every = list(spots(self.space, inputs))
        paths = [each.path for each in kept]
        free = [each for each in every if each.path not in paths] or every
        if not free:
            return Move(inputs, ())
        weights = [self._record.weight((aim, each.kind)) * _breadth(each) for each in free]
        [spot] = self.rng.choices(free, weights)
        self.judge.spend(200 + 30 * len(every))
        if kept and is_a_number(spot):
            return shift(inputs, [spot], [self._mover.stride(spot)])
        return self._mover.change(inputs, spot, free)

    def _climb(self, peak: Tried) -> None:
        """Moves that change nothing are kept too, since they may make room for a gain."""
        self._enter(peak)
        here, vain = peak, 0
        while self._goes_on and peak.is_legal:
            if vain > _PATIENCE * (2 + sum(map(_breadth, spots(self.space, here.inputs)))):
                break
            move = self._move(here.inputs, "score")
            if self.rng.random() < 0.2:  # Some gains need two changes at once.
                second = self._move(move.build, "score")
                move = Move(second.build, [*move.touched, *second.touched])
            build, verdict = self._tested(move, peak)
            if verdict is not None and move.touched and build is not here:
                self._record.note(("score", move.touched[0].kind), verdict != 0)
            here, vain = build if verdict in (0, 1) else here, vain + 1
            while verdict == 1:
                here, peak, vain = build, build, 0
                self._enter(peak)
                if not (move.shifts and self._goes_on and _still_has(self.space, peak, move)):
                    break
                move = move.again(peak.inputs, 2)
                build, verdict = self._tested(move, peak)
        self._mover.learn_from(peak.inputs)

    def _tested(self, move: Move, peak: Tried) -> tuple[Tried, int | None]:
        build = self.mended(move.build, move.touched)
        if not build.is_legal:
            return build, None
        verdict = self.race.compare(build, peak)
        if build.score is not None:
            self.ranking.offer(build)
        return build, verdict

    def mended(self, inputs: Inputs, kept: Sequence[Spot] = (), thorough: bool = False) -> Tried:
        """A legal build near this one, with the `kept` spots as they are; or else the nearest."""
        judge = self.judge
        build = judge.tried(inputs)
        size = sum(map(_breadth, spots(self.space, inputs))) if thorough else 0
        vain, patience = 0, _TRIES_TO_MEND * (1 + size)
        while not build.is_legal and vain < patience and judge.spent < self._until:
            self.ranking.offer(build)
            aim = build.violations[0].name.rpartition(".")[2] if build.violations else ""
            move = self._move(build.inputs, aim, kept)
            before, other = judge.shortfall(build), judge.tried(move.build)
            if judge.shortfall(other) > before and move.shifts:
                move = move.again(build.inputs, -1)
                other = judge.tried(move.build)
            if move.touched:
                self._record.note((aim, move.touched[0].kind), judge.shortfall(other) < before)
            vain += 1
            if thorough and judge.shortfall(other) == before:
                build = other
            while judge.shortfall(other) < judge.shortfall(build):
                gain = judge.shortfall(build) - judge.shortfall(other)
                build, vain = other, 0
                if build.is_legal or not move.shifts or judge.spent > self._until:
                    break
                move = move.again(build.inputs, 2 if judge.shortfall(build) > 3 * gain else 1)
                other = judge.tried(move.build)
        if not build.is_legal:
            self.ranking.offer(build)
        return build


def _breadth(spot: Spot) -> int:
    """A set of many options is many ways to change."""
    return 1 + min(len(spot.space.options) // 8, 4) if isinstance(spot.space, Subsets) else 1


def _still_has(space: Fields, build: Tried, move: Move) -> bool:
    """Mending may have taken out the item that the move changed."""
    now = {each.path: each.space for each in spots(space, build.inputs)}
    return all(now.get(each.path) is each.space for each in move.touched)
