"""What is done with the leaders of a search: scoring them fairly, and choosing."""

from functools import partial
from math import inf
from typing import Any

from rulewright.language.numbers import Number
from rulewright.search.builds.judge import Tried
from rulewright.search.builds.plain import plainly
from rulewright.search.builds.race import Race
from rulewright.search.builds.ranking import Ranking
from rulewright.search.spaces import Fields

_MOST_SAMPLES, _FEWEST_SAMPLES = 10_000, 100


class Finals:
    """Gives builds an exact score where that can be had, and otherwise an estimate."""

    def __init__(self, race: Race, space: Fields, samples: int | None, work: int) -> None:
        self.race, self.judge, self.space = race, race.judge, space
        self._samples, self._work = samples, work

    def winners(self, ranking: Ranking, top: int) -> list[Tried]:
        """The best first."""
        leaders, until = ranking.leaders, self.judge.spent + self._work // 8
        bar = min((self._reach(each)[0] for each in leaders[:top]), default=0)
        pairs: list[tuple[Tried, Tried]] = []
        for each in leaders:
            if len(pairs) < top or (self._reach(each)[1] >= bar and self.judge.spent < until):
                final = self._scored(each, top)
                pairs += [(each, final)] * final.is_legal
                if not final.is_legal:
                    ranking.offer(final)
        pairs = sorted(pairs, key=lambda pair: -self._merit(pair[1]))[:top]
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
        return sorted(builds, key=lambda each: -self._merit(each))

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
        if self._samples or not self.judge.weigh(build, self._work // 2):
            if not self._samples:
                rolls = self._work // (3 + top) // trials.cost(build)
                self._samples = min(max(rolls - rolls % 100, _FEWEST_SAMPLES), _MOST_SAMPLES)
            trials.estimate(build, self._samples)
        return build
