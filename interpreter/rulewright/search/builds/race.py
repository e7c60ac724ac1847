"""Compares builds as cheaply as it can: by exact odds, or on the same dice until one is behind."""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import inf, sqrt
from statistics import fmean

from rulewright.language.numbers import Number
from rulewright.search.builds.judge import Judge, Tried
from rulewright.search.builds.trials import Trials

# After so many rolls a build is dropped if its lead, in standard errors, is below the first
# figure, and wins if it is above the second. One that is dropped by chance is soon met again.
_LAPS = (12, -0.5, inf), (24, 0, 2.5), (48, 0.4, 2), (96, 0.7, 1.7), (192, 1, 1.4), (384, 1, 1)
FULL_COURSE = _LAPS[-1][0]
_RACES_ON_THE_SAME_DICE = 8
_GLANCE, _CLOSE_LOOK = 3, 16
_SLIGHT, _CERTAIN = 0.2, 100
_CHEAP_ODDS = 200_000
_ROLLS_WORTH_ODDS = 100
_MOST_TRUST, _COST_OF_A_MISS = 8, 4
_SIZE_OF_A_FLOAT = 10**100


class Race:
    def __init__(self, judge: Judge, seed: int, only_rolls: bool, longest: int) -> None:
        """`longest` is the work after which no more rolls are made for one comparison."""
        self._longest = longest
        self.judge, self.trials = judge, Trials(judge, seed)
        self._trust = 0 if only_rolls else _MOST_TRUST
        """Exact odds are tried while they are seldom too dear."""
        self._most_work = self._races = self._first = 0
        self._losses: Counter[Hashable] = Counter()

    def score(self, build: Tried, rolls: int = FULL_COURSE) -> None:
        """Gives it a figure to be ranked by, or an error."""
        if not self._is_exact(build) and len(build.rolls) < rolls:
            until = self.judge.spent + self._longest
            for number in range(self._first, self._first + rolls):
                if self.judge.spent < until:
                    self.trials.roll(build, range(number, number + 1))

    def _is_exact(self, build: Tried) -> bool:
        if build.score is None and not (build.error or build.is_too_dear) and self._trust > 0:
            if not self._most_work:
                self._most_work = max(_CHEAP_ODDS, _ROLLS_WORTH_ODDS * self.trials.cost(build))
            build.is_too_dear = not self.judge.weigh(build, self._most_work)
            self._trust -= _COST_OF_A_MISS if build.is_too_dear else -(self._trust < _MOST_TRUST)
        return build.score is not None

    def compare(self, build: Tried, leader: Tried, clearly: float = 0) -> int:
        """1 if it is better, by `clearly` standard errors; 0 if no difference shows; else -1."""
        if build is leader:
            return 0
        if leader.score is not None and self._is_exact(build):
            assert build.score is not None
            return _sign(self.judge.sign * (build.score - leader.score))
        print_of = self.trials.fingerprint(build, _GLANCE)
        if build.error or self._losses[print_of, leader] > 1:
            return -1
        if print_of == self.trials.fingerprint(leader, _GLANCE):
            return 0
        verdict = self._run(build, leader, clearly)
        self._losses[print_of, leader] += verdict < 0
        # A leader was chosen for its luck on these dice, and would go on winning by it.
        self._races += 1
        if verdict > 0 or not self._races % _RACES_ON_THE_SAME_DICE:
            self._first += FULL_COURSE if verdict > 0 else _LAPS[1][0]
        return verdict

    def _run(self, build: Tried, leader: Tried, clearly: float) -> int:
        until = self.judge.spent + self._longest
        for lap, drops, wins in _LAPS:
            numbers = range(self._first, self._first + lap)
            ours, theirs = (self.trials.roll(each, numbers) for each in (build, leader))
            if build.error or leader.error:
                return -1 if build.error else 1
            if ours == theirs:
                if lap > _LAPS[0][0]:
                    return 0
                continue
            lead = self.judge.sign * _lead(ours, theirs)
            is_over = self.judge.spent > until
            if lead > max(_LAPS[-1][2] if is_over else wins, clearly):
                return 1
            if lead < drops or is_over:
                return -1
        return 0

    def lead(self, build: Tried, other: Tried) -> float:
        """A rough idea of how much better it is, in standard errors."""
        if self._is_exact(build) and self._is_exact(other):
            return _CERTAIN * self.compare(build, other)
        if len({self.trials.fingerprint(each, _GLANCE) for each in (build, other)}) == 1:
            return 0
        numbers = range(self._first, self._first + _LAPS[1][0])
        ours, theirs = (self.trials.roll(each, numbers) for each in (build, other))
        lead = _lead(ours, theirs) if ours and theirs else 0
        return self.judge.sign * lead or _SLIGHT

    def can_stand_for(self, leader: Tried, taken: Sequence[Tried], build: Tried) -> bool:
        """It is new, and as good. Where only rolls can tell, they must agree in every detail."""
        if any(build.inputs == each.inputs for each in taken):
            return False
        if leader.score is not None and self._is_exact(build):
            return self.compare(build, leader) >= 0
        return not build.error and all(
            self.trials.fingerprint(build, rolls) == self.trials.fingerprint(leader, rolls)
            for rolls in (1, _GLANCE, _CLOSE_LOOK)
        )


def _lead(*rolls: list[Number | None]) -> float:
    """The difference of two means, in standard errors."""
    most = _SIZE_OF_A_FLOAT
    ours, theirs = ([n and float(min(max(n, -most), most)) for n in each] for each in rolls)
    first, second = ([n for n in each if n is not None] for each in (ours, theirs))
    gaps = [a - b for a, b in zip(ours, theirs, strict=True) if a is not None and b is not None]
    if not gaps[1:]:
        return _sign(len(first) - len(second)) / 2
    lead, mean = fmean(first) - fmean(second), fmean(gaps)
    error = sqrt(sum((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1) / len(gaps))
    return lead / error if error else _CERTAIN * _sign(lead)


def _sign(number: Number | float) -> int:
    return (number > 0) - (number < 0)
