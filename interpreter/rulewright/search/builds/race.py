"""Compares builds as cheaply as it can: by exact odds, or on the same dice until one is behind."""

from math import inf, sqrt
from statistics import fmean

from rulewright.language.numbers import Number
from rulewright.search.builds.judge import Judge, Tried

_LAPS = 16, 48, 144, 432
"""After so many rolls, a build that is clearly behind is dropped."""
_CLEARLY = 1.0
"""In standard errors. A good build that is dropped by chance is soon met again."""
_CHEAP_ODDS = 200_000
_ROLLS_WORTH_ODDS = 300
_SIZE_OF_A_FLOAT = 10**100


class Race:
    def __init__(self, judge: Judge, seed: int, only_rolls: bool) -> None:
        self.judge, self.seed = judge, seed
        self._trust = 0 if only_rolls else 12
        """Exact odds are tried while they are seldom too dear."""
        self._most_work = 0

    def score(self, build: Tried) -> None:
        """Gives it a figure to be ranked by, or an error."""
        if not self._is_exact(build):
            self.judge.roll(build, _LAPS[-1], self.seed)

    def _is_exact(self, build: Tried) -> bool:
        judge = self.judge
        if build.score is None and not (build.error or build.is_too_dear) and self._trust > 0:
            if not self._most_work:
                before = judge.spent
                judge.roll(build, _LAPS[0], self.seed)
                work = (judge.spent - before) * _ROLLS_WORTH_ODDS // _LAPS[0]
                self._most_work = max(_CHEAP_ODDS, work)
            build.is_too_dear = not judge.weigh(build, self._most_work)
            self._trust += -4 if build.is_too_dear else 1
        return build.score is not None

    def compare(self, build: Tried, leader: Tried, clearly: float = 0) -> int:
        """1 if it is better, by `clearly` standard errors; 0 if no difference shows; else -1."""
        if build is leader:
            return 0
        if leader.score is not None and self._is_exact(build):
            assert build.score is not None
            return _sign(self.judge.sign * (build.score - leader.score))
        if build.error:
            return -1
        for lap in _LAPS:
            self.judge.roll(build, lap, self.seed)
            self.judge.roll(leader, lap, self.seed)
            if build.error or leader.error:
                return -1 if build.error else 1
            if lap > _LAPS[0] and build.rolls[:lap] == leader.rolls[:lap]:
                return 0
            lead, error = self._lead(build, leader, lap)
            if lead < -_CLEARLY * error:
                return -1
        return _sign(lead) if abs(lead) >= clearly * error else 0

    def is_as_good(self, build: Tried, leader: Tried) -> bool:
        """Where only rolls can tell, they must all be the same."""
        if leader.score is not None and (self._is_exact(build) or build.error):
            return self.compare(build, leader) >= 0
        for lap in _LAPS[:-1]:
            self.judge.roll(build, lap, self.seed)
            self.judge.roll(leader, lap, self.seed)
            if build.error or build.rolls[:lap] != leader.rolls[:lap]:
                return False
        return True

    def _lead(self, build: Tried, leader: Tried, lap: int) -> tuple[float, float]:
        """The difference of their means, and its standard error."""
        ours, theirs = (
            [
                None if n is None else float(min(max(n, -_SIZE_OF_A_FLOAT), _SIZE_OF_A_FLOAT))
                for n, _ in each.rolls[:lap]
            ]
            for each in (build, leader)
        )
        first, second = ([n for n in each if n is not None] for each in (ours, theirs))
        if not first or not second:
            return len(first) - len(second), inf
        pairs = zip(ours, theirs, strict=True)
        gaps = [a - b for a, b in pairs if a is not None and b is not None]
        mean = fmean(gaps) if gaps else 0
        spread = sum((gap - mean) ** 2 for gap in gaps)
        error = sqrt(spread / (len(gaps) - 1) / len(gaps)) if gaps[1:] else inf
        return self.judge.sign * (fmean(first) - fmean(second)), error


def _sign(number: Number | float) -> int:
    return (number > 0) - (number < 0)
