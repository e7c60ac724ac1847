"""The best builds so far, and what stood in the way of the others."""

from bisect import insort
from itertools import count
from operator import itemgetter

from rulewright.diagnostics.errors import EvaluationError, RulewrightError
from rulewright.diagnostics.wording import listed
from rulewright.language.numbers import Number
from rulewright.search.builds.judge import Tried


class Ranking:
    def __init__(self, places: int, sign: int) -> None:
        self.places, self.sign = places, sign
        self._entries: list[tuple[tuple[Number, int, int], Tried]] = []
        self._arrivals = count()
        self._nearest: dict[str, str] = {}
        """The message of each constraint broken by a build that breaks the fewest."""
        self._fewest = 0
        self._error: RulewrightError | None = None

    @property
    def leaders(self) -> list[Tried]:
        return [build for _, build in self._entries if build.is_legal]

    def offer(self, build: Tried, rank: int = 0) -> None:
        """Among equals the lowest `rank` comes first, and then the earliest."""
        if not build.is_legal:
            self._note(build)
        elif (figure := build.figure) is not None:
            key = -self.sign * figure, rank, next(self._arrivals)
            has_place = len(self._entries) < self.places or key < self._entries[-1][0]
            if has_place and all(each.inputs != build.inputs for _, each in self._entries):
                insort(self._entries, (key, build), key=itemgetter(0))
                del self._entries[self.places :]

    def withdraw(self, build: Tried) -> None:
        self._entries = [each for each in self._entries if each[1] is not build]

    def _note(self, build: Tried) -> None:
        broken = len(build.violations)
        if not broken:
            self._error = self._error or build.error
        elif broken <= self._fewest or not self._fewest:
            self._nearest = self._nearest if broken == self._fewest else {}
            self._fewest = broken
            for each in build.violations:
                self._nearest.setdefault(each.name, each.message)

    def refusal(self, is_proved: bool) -> EvaluationError:
        """Why there is no build to give."""
        lead = "no build is legal" if is_proved else "no legal build was found"
        if self._error:
            some = (
                f"those that do not break {listed(self._nearest, 'or')}" if self._nearest else "all"
            )
            message = f"{lead}: {some} fail, as in: {self._error.message}"
            return EvaluationError(message, self._error.hint, self._error.span)
        reasons = [f"\n  {name}: {message}" for name, message in self._nearest.items()][:8]
        stand = "stand" if reasons[1:] else "stands"
        message = f"{lead}: {listed(self._nearest)} {stand} in the way, as in{''.join(reasons)}"
        hint = "vary the inputs that this reads too, or give them other values"
        return EvaluationError(message if reasons else lead, hint)
