"""What is done with the leaders of a search: scoring them fairly, and choosing."""

from functools import partial
from itertools import chain
from math import inf
from typing import Any

from rulewright.language.numbers import Number
from rulewright.search.builds.judge import Tried
from rulewright.search.builds.moves import is_a_number, steps_from, transfers_from
from rulewright.search.builds.plain import plainly
from rulewright.search.builds.race import Race
from rulewright.search.builds.ranking import Ranking
from rulewright.search.builds.spots import replaced, spots
from rulewright.search.spaces import Fields

_MOST_SAMPLES, _FEWEST_SAMPLES = 10_000, 100
_FEWEST_POLISHED, _OUT_OF_REACH = 8, -1.5
_Pair = tuple[Tried, Tried]
"""A build as it was raced, and with its final score."""


class Finals:
    """Gives builds an exact score where that can be had, and otherwise an estimate."""

    def __init__(self, race: Race, space: Fields, samples: int | None, work: int) -> None:
        self.race, self.judge, self.space = race, race.judge, space
        self._samples, self._work = samples, work
        self._dearest = 0
        """The most work that exact odds have taken."""

    def winners(self, ranking: Ranking, top: int) -> list[Tried]:
        """The best first."""
        leaders, until = ranking.leaders, self.judge.spent + self._work // 8
        bar = min((self._reach(each)[0] for each in leaders[:top]), default=0)
        pairs: list[_Pair] = []
        for each in leaders:
            if len(pairs) < top or (self._reach(each)[1] >= bar and self.judge.spent < until):
                final = self._scored(each, top)
                pairs += [(each, final)] * final.is_legal
                if not final.is_legal:
                    ranking.offer(final)
        pairs = self._polished(pairs, top)
        builds = [final for _, final in pairs]
        for place, (raced, final) in enumerate(pairs):
            # A number may matter too seldom to show in a few rolls, and the score will tell.
            for keeps_numbers in (False, True):
                will_do, work = (
                    partial(self.race.can_stand_for, raced, builds),
                    self._work // 4 // top,
                )
                plain = plainly(self.judge, self.space, raced, will_do, work, keeps_numbers)
                if plain is raced or self._will_do(plain := self._scored(plain, top), final):
                    builds[place] = final if plain is raced else plain
                    break
        if builds and self.judge.has_met_dice:
            builds[0] = self._without_leftovers(builds[0], builds, top)
        return sorted(builds, key=lambda each: -self._merit(each))

    def _without_leftovers(self, build: Tried, taken: list[Tried], top: int) -> Tried:
        """Where it nearly always wins, a number that does nothing, or harms, has gone unnoticed."""
        judge, until = self.judge, self.judge.spent + self._work // 2
        for path, space, value in filter(is_a_number, list(spots(self.space, build.inputs))):
            if value == space.plainest or judge.spent > until:
                continue
            other = judge.tried(replaced(build.inputs, path, space.plainest))
            is_new = other.is_legal and all(other.inputs != each.inputs for each in taken)
            if is_new and self.race.compare(other, judge.fresh(build.inputs)) >= 0:
                other = self._scored(other, top)
                build = (
                    other if other.is_legal and self._merit(other) >= self._merit(build) else build
                )
        return build

    def _polished(self, pairs: list[_Pair], top: int) -> list[_Pair]:
        """Rolls cannot tell close builds apart. Exact odds go on from there, if they are cheap."""
        judge, race, until = self.judge, self.race, self.judge.spent + self._work // 4
        is_cheap = not self._samples and 0 < self._dearest * _FEWEST_POLISHED < self._work // 4
        done: set[Tried] = set()
        while True:
            pairs = sorted(pairs, key=lambda pair: -self._merit(pair[1]))[:top]
            if not (is_cheap and pairs) or (leader := pairs[0][0]) in done:
                return pairs
            done.add(leader)
            near = (each(self.space, leader.inputs) for each in (transfers_from, steps_from))
            for other in map(judge.tried, chain(*near)):
                if judge.spent > until or self._samples:
                    break
                is_new = other.is_legal and all(other.inputs != each.inputs for each, _ in pairs)
                # A lead of exactly 0 says that the two play alike.
                is_close = is_new and (lead := race.lead(other, leader)) and lead > _OUT_OF_REACH
                if is_close and (final := self._scored(other, top)).is_legal:
                    pairs.append((other, final))

    def _merit(self, build: Tried) -> Number:
        return self.judge.sign * (build.score or 0)

    def _will_do(self, build: Tried, other: Tried) -> bool:
        low, high = other.interval or (inf, inf)
        is_within = build.score is not None and low <= build.score <= high
        return build.is_legal and (is_within or self._merit(build) >= self._merit(other))

    def _reach(self, build: Tried) -> list[Any]:
        """The worst and the best that its score may well be."""
        if build.score is not None:
            return [self._merit(build)] * 2
        return sorted(self.judge.sign * n for n in self.race.trials.summary(build).mean_interval)

    def _scored(self, build: Tried, top: int) -> Tried:
        """A copy, so that the ranking stays as it is if the search is stopped now."""
        if build.score is not None:
            return build
        build, trials = self.judge.fresh(build.inputs), self.race.trials
        before = self.judge.spent
        if not self._samples and self.judge.weigh(build, self._work // 2):
            self._dearest = max(self._dearest, self.judge.spent - before)
        else:
            if not self._samples:
                rolls = self._work // (3 + top) // trials.cost(build)
                self._samples = min(max(rolls - rolls % 100, _FEWEST_SAMPLES), _MOST_SAMPLES)
            trials.estimate(build, self._samples)
        return build
