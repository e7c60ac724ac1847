"""The work budget of one question of odds, and a distribution with its denominator."""

from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import LimitError, out_of_work, reword
from rulewright.diagnostics.watch import SLICE, Progress, paced
from rulewright.runtime.run import Run, no_dice

_HINT = "give some of the dice, cap what grows with `min` or `max`, or raise the budget"
_WORK_PER_STATE = limits.ODDS_WORK // limits.ODDS_STATES


class Weights(NamedTuple):
    """Each outcome's chance is its weight over `total`."""

    of: dict[Any, int]
    total: int

    @classmethod
    def summed(cls, weights: dict[Any, int]) -> "Weights":
        return cls(weights, sum(weights.values()))

    def as_states(self) -> "Weights":
        """Each outcome in a tuple of its own."""
        return Weights(dict(zip(zip(paced(self.of)), self.of.values(), strict=True)), self.total)


def product_work(first: int, second: int) -> int:
    """The extra work of multiplying and adding weights of these sizes."""
    long, short = first.bit_length(), second.bit_length()
    return (long + short) // 1500 + long * short // 60_000


class Budget(Run):
    __slots__ = ("allowed", "progress")

    def __init__(self, work: int, progress: Progress | None = None) -> None:
        super().__init__(no_dice, work, max(0, work - SLICE))
        self.allowed, self.progress = work, progress

    def check_in(self) -> None:
        super().check_in()
        if self.progress:
            self.progress(self.allowed - self.work, self.allowed)

    def give_up(self) -> NoReturn:
        raise out_of_work("the exact odds take more work than the budget allows", _HINT)

    @property
    def most_states(self) -> int:
        """A larger budget buys more room as well."""
        return max(limits.ODDS_STATES, self.allowed // _WORK_PER_STATE)

    def hold(self, outcomes: int) -> None:
        if outcomes > limits.ODDS_STATES and outcomes > self.most_states:
            message = f"the exact odds need more than {self.most_states:,} outcomes at once"
            raise out_of_work(message, _HINT)

    def certain(self, prelude: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        """What needs no dice may take no more work here than in a roll."""
        run = Run(no_dice)
        values = prelude(run, *arguments)
        self.spend(limits.ROLL_WORK - run.work)
        return values


def with_growth(error: LimitError, what: str) -> LimitError:
    """Adds what had grown when a limit was exceeded, unless a deeper rule has said so."""
    if error.out_of_work and not error.what_grew:
        error.what_grew = what
        reword(error, f"{error.message}: {what}")
    return error
