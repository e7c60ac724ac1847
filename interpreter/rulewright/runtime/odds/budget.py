"""The work budget of one question of odds, and a distribution with its denominator."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from math import isqrt
from typing import Any, NoReturn, TypeVar

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import LimitError, out_of_work, reword
from rulewright.diagnostics.watch import SLICE, Progress, paced
from rulewright.runtime.run import Run, no_dice
from rulewright.runtime.sizes import measure

Item = TypeVar("Item")

_WORK_PER_STATE = limits.ODDS_WORK // limits.ODDS_STATES
_BYTES_PER_STATE = 300
_USUAL_PARTS = 3000
# A forecast can err, so it counts only after a share of the budget.
_SHARE_BEFORE_FORECASTS = 25
_MARGIN = 2
FEW_ITEMS = 64
"""Too few to forecast from."""
_BATCHES_OF_A_SAMPLE = 3


class Weights:
    """Each outcome's chance is its weight over `total`. It is equal only to itself."""

    __slots__ = ("of", "total")

    def __init__(self, of: dict[Any, int], total: int) -> None:
        self.of, self.total = of, total

    @classmethod
    def summed(cls, weights: dict[Any, int]) -> "Weights":
        return cls(weights, sum(weights.values()))

    def as_states(self) -> "Weights":
        """Each outcome in a tuple of its own."""
        return Weights(dict(zip(zip(paced(self.of)), self.of.values(), strict=True)), self.total)


class Remembered(dict[Any, Any]):
    """A function's answers, which are quicker to look up than it is to call."""

    __slots__ = ("function",)

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function = function

    def __missing__(self, key: Any) -> Any:
        found = self[key] = self.function(key)
        return found


def product_work(first: int, second: int) -> int:
    """The extra work of multiplying and adding weights of these sizes."""
    long, short = first.bit_length(), second.bit_length()
    return (long + short) // 1500 + long * short // 60_000


def outcome_bytes(width: int, total: int) -> int:
    """About the memory of one outcome of so many values, with its weight."""
    return 130 + 36 * width + total.bit_length() // 8


def hashing_work(*states: Any) -> int:
    """The extra work of looking up a state that holds a very long list."""
    return max(0, measure(states) - _USUAL_PARTS) // 4


def collision_work(outcomes: dict[Any, int]) -> int:
    """Python gives -1 and -2 one hash, so lists of them can make a dictionary as slow as a list."""
    if len(outcomes) < 4 * FEW_ITEMS:
        return 0
    hashes = set(map(hash, islice(reversed(outcomes), FEW_ITEMS)))
    return 4 * len(outcomes) ** 2 // len(hashes) if 8 * len(hashes) <= FEW_ITEMS else 0


class Budget(Run):
    __slots__ = ("allowed", "progress", "stored", "times")

    def __init__(self, work: int, progress: Progress | None = None) -> None:
        super().__init__(no_dice, work, max(0, work - SLICE))
        self.allowed, self.progress = work, progress
        self.times = 1
        self.stored = 0
        """The bytes of the distributions that are remembered."""

    def check_in(self) -> None:
        super().check_in()
        if self.progress:
            self.progress(self.allowed - self.work, self.allowed)

    def give_up(self) -> NoReturn:
        raise self._refusal("would take more work than the budget allows")

    def foresee(self, work: int) -> None:
        """Gives up now, if the work that is still to come is more than is left."""
        if work * self.times > self.work:
            fair_try = max(self.allowed, limits.ODDS_WORK) // _SHARE_BEFORE_FORECASTS
            if self.allowed - self.work > fair_try:
                self.give_up()

    @contextmanager
    def repeating(self, times: int) -> Iterator[None]:
        """Tells the forecasts that the work inside is to be done about so often."""
        self.times *= times
        try:
            yield
        finally:
            self.times //= times

    def through_all(self, items: Collection[Item], work_each: int) -> Iterable[Item]:
        """`paced`, for one time through items that may spend more. The first foretell the rest."""
        if len(items) < FEW_ITEMS and len(items) * work_each < SLICE:
            return items
        return chain.from_iterable(self._batches(items, work_each))

    def _batches(self, items: Collection[Item], work_each: int) -> Iterator[Iterable[Item]]:
        rest, size = iter(paced(items, work_each)), 1 + isqrt(len(items)) // 2
        latest = deque([0] * _BATCHES_OF_A_SAMPLE, maxlen=_BATCHES_OF_A_SAMPLE)
        for left in range(len(items) - size, -size, -size):
            before = self.work
            yield islice(rest, size)
            # Some items are far dearer, such as the first, which fill what the others look up.
            latest.append(before - self.work)
            self.foresee(min(latest) * left // size)

    @property
    def most_states(self) -> int:
        """A larger budget buys more room as well."""
        return max(limits.ODDS_STATES, self.allowed // _WORK_PER_STATE)

    def hold(self, outcomes: int, bytes_each: int = 1) -> None:
        if outcomes > limits.ODDS_STATES and outcomes > self.most_states:
            raise self._refusal(f"need more than {self.most_states:,} outcomes at once")
        if outcomes > self.room_for(bytes_each):
            self.run_out_of_memory()

    def run_out_of_memory(self) -> NoReturn:
        raise self._refusal("would take more memory than the budget allows")

    def room_for(self, bytes_each: int) -> int:
        """How many more such outcomes there is memory for."""
        return (self.most_states * _BYTES_PER_STATE - self.stored) // bytes_each

    def store(self, outcomes: int, bytes_each: int) -> None:
        self.hold(outcomes, bytes_each)
        self.stored += outcomes * bytes_each

    def _refusal(self, reason: str) -> LimitError:
        hint = f"ask a smaller question, or raise the budget (`--budget`) above {self.allowed:,}"
        return out_of_work(f"the exact odds {reason}", hint)

    def certain(
        self, prelude: Callable[..., tuple[Any, ...]], arguments: tuple[Any, ...]
    ) -> tuple[Any, ...]:
        """What needs no dice may take no more work here than in a roll."""
        run = Run(no_dice)
        values = run.running(prelude, run, *arguments)
        self.spend(limits.ROLL_WORK - run.work)
        return values


class Forecast:
    """A loop's steps are taken to go on growing, at their mean rate at most."""

    def __init__(self, budget: Budget) -> None:
        self.budget, self._before, self._last, self._steps = budget, budget.work, 0, 0

    def step(self, steps_left: int, since: int | None = None) -> None:
        """`since` is the budget's work when the step began, if other things came between."""
        work, self._before = (since or self._before) - self.budget.work, self.budget.work
        self._steps += 1
        # A step that finds new things to remember is dearer than those that follow.
        growth = max(0, min(work - self._last, self._last // self._steps))
        steady, self._last = min(work, 2 * self._last), work
        self.budget.foresee((steps_left * steady + growth * steps_left**2 // 2) // _MARGIN)


def with_growth(error: LimitError, what: str) -> LimitError:
    """Adds what had grown when a limit was exceeded, unless a deeper rule has said so."""
    if error.out_of_work and not error.what_grew:
        error.what_grew = what
        reword(error, f"{error.message}: {what}")
    return error
