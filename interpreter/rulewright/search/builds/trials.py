"""Rolls builds on numbered sets of dice, so that any two can be given the same luck."""

from collections import Counter
from collections.abc import Hashable, Iterable
from random import Random
from typing import Any

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import RulewrightError
from rulewright.ir.frames import Frame, rule_name
from rulewright.language.numbers import Number, simplest
from rulewright.runtime.failures import Failure
from rulewright.runtime.odds.distribution import Estimate
from rulewright.runtime.run import Pricer, Run
from rulewright.search.builds.bearing import behind, read_by
from rulewright.search.builds.judge import Judge, Tried, never_holds

_ROLL_COST, _STREAM_COST = 150, 80
_FRESH_DICE = -(10**9)
"""The number of the first roll of an estimate. The rolls that chose a build would flatter it."""


class _SameLuck(Run):
    """Dice whose number is worked out have streams of their own, so as not to shift the others."""

    __slots__ = ("seed", "streams")

    def __init__(self, seed: int) -> None:
        super().__init__(Random(seed).getrandbits)
        self.seed = seed
        self.streams: dict[Hashable, Any] = {}

    def total(self, priced: Pricer, count: Number, sides: Number, kept: Number) -> int:
        if (key := (count, sides)) not in self.streams:
            self.streams[key] = Random(f"{self.seed}/{count}/{sides}").getrandbits
        usual, self.bits = self.bits, self.streams[key]
        try:
            return super().total(priced, count, sides, kept)
        finally:
            self.bits = usual


class Trials:
    def __init__(self, judge: Judge, seed: int) -> None:
        self.judge, self._seed = judge, (seed + 1) << 32
        self._watched: dict[str, list[tuple[int, bool]]] | None = None

    def _roll(self, build: Tried, number: int) -> Frame | None:
        judge, run = self.judge, _SameLuck(self._seed + number)
        body = judge.program.compiled(judge.goal.rule, tuple(judge.goal.stated)).run
        frame = None
        try:
            frame = body(run, *build.arguments)
            build.rolls[number] = judge.outcome(run, frame)
        except RulewrightError as error:
            build.error = error.with_traceback(None)
        # A run pays for every term of a rule that it calls, and works out about half of them.
        work = (judge.goal.rule.size + limits.ROLL_WORK - run.work) // 2
        judge.spend(_ROLL_COST + _STREAM_COST * len(run.streams) + work)
        return frame

    def roll(self, build: Tried, numbers: range) -> list[Number | None]:
        """The outcomes, with None where `when` does not hold. Nothing if the build fails."""
        for number in numbers:
            if number not in build.rolls and not build.error:
                self._roll(build, number)
        return [] if build.error else [build.rolls[number] for number in numbers]

    def cost(self, build: Tried) -> int:
        """Of one roll."""
        before, numbers = self.judge.spent, range(8)
        for number in numbers:
            self._roll(build, number)
        return (self.judge.spent - before) // len(numbers)

    def estimate(self, build: Tried, count: int) -> None:
        """Gives it a score from rolls that no build was chosen by, with an interval."""
        build.rolls = {}
        self.roll(build, range(_FRESH_DICE, _FRESH_DICE + count))
        if not build.error and (found := self.summary(build)):
            build.score, build.interval = simplest(found.mean), found.mean_interval
            build.samples = count
        else:
            build.error = build.error or never_holds()

    def summary(self, build: Tried) -> Estimate:
        """Of its rolls so far."""
        goal = self.judge.goal
        outcomes = (each for each in build.rolls.values() if each is not None)
        weights: Counter[Any] = Counter(map(bool, outcomes) if goal.is_chance else outcomes)
        return Estimate(dict(weights), goal.term.type, (list, ()))

    def fingerprint(self, build: Tried, rolls: int) -> Hashable:
        """All that the score rested on in a few rolls. If two builds share it, they play alike."""
        while len(build.details) < rolls and not build.error:
            frame = self._roll(build, len(build.details))
            build.details.append(frame and tuple(self._details(frame, is_top=True)))
        return tuple(build.details[:rolls])

    def _details(self, frame: Frame, is_top: bool = False) -> Iterable[Any]:
        """An input that is a sheet shows only by what is worked out from it."""
        game, goal = self.judge.program.game, self.judge.goal
        if self._watched is None:
            self._watched = {}
            for name, slot in sorted(behind(game, read_by(game, goal.terms))):
                rule = game.rule(name)
                self._watched.setdefault(name, []).extend(
                    (each.index, each.type.is_simple)
                    for each in rule.values.values()
                    if each.slot == slot
                    and (each.type.is_simple or (each.formula and each.type.rules))
                )
        for index, is_simple in self._watched.get(rule_name(frame), ()):
            if is_simple or frame[index].__class__ is Failure:
                yield frame[index]
            elif is_top:
                yield from self._details(frame[index])
