"""The work budget of one question of odds, and a distribution with its denominator."""

from typing import Any, NamedTuple, NoReturn

from rulewright.runtime.failures import OutOfWork
from rulewright.runtime.runs import Run, no_dice
from rulewright.source import limits

_HINT = "ask for less at once, or give some of the dice"


class Weights(NamedTuple):
    """Each outcome's chance is its weight over `total`."""

    of: dict[Any, int]
    total: int

    @classmethod
    def summed(cls, weights: dict[Any, int]) -> "Weights":
        return cls(weights, sum(weights.values()))


def product_work(first: int, second: int) -> int:
    """The extra work of multiplying and adding weights of these sizes."""
    long, short = first.bit_length(), second.bit_length()
    return (long + short) // 1500 + long * short // 60_000


class Budget(Run):
    __slots__ = ()

    def __init__(self, work: int = limits.ODDS_WORK) -> None:
        super().__init__(no_dice, work)

    def give_up(self) -> NoReturn:
        raise OutOfWork("the exact odds take more work than the budget allows", _HINT)

    def hold(self, outcomes: int) -> None:
        if outcomes > limits.ODDS_STATES:
            message = f"the exact odds need more than {limits.ODDS_STATES:,} outcomes at once"
            raise OutOfWork(message, _HINT)
