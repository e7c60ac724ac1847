"""The odds of a repeat with a limit: the whole distribution of states goes through each pass."""

from collections.abc import Sequence
from typing import Any

from rulewright.runtime.failures import Failure
from rulewright.runtime.odds.budget import Budget, Weights, product_work
from rulewright.runtime.odds.stages import BoundStage, State


def sort_out(outputs: State, width: int, is_last: bool = False) -> tuple[bool, Any]:
    """Whether a pass ends the repeat, and then its fields or failure; if not, the next state."""
    stop = outputs[0]
    if stop is True or (is_last and stop is False):
        return True, outputs[1 + width :]
    for each in outputs[: 1 + width]:
        if each.__class__ is Failure:
            return True, each
    return False, outputs[1 : 1 + width]


def pass_by_pass(
    budget: Budget, stages: Sequence[BoundStage], start: State, at_most: int, counts_passes: bool
) -> Weights:
    live = Weights({start: 1}, 1)
    ended: list[Weights] = []
    while live.of:
        budget.spend(100)
        for stage in stages:
            live = stage.apply(live)
        count = (len(ended) + 1,)
        done: dict[Any, int] = {}
        going: dict[Any, int] = {}
        for outputs, weight in live.of.items():
            ends, key = sort_out(outputs, len(start), count[0] == at_most)
            if ends and counts_passes and key.__class__ is not Failure:
                key += count
            target = done if ends else going
            target[key] = target.get(key, 0) + weight
        ended.append(Weights(done, live.total))
        live = Weights(going, live.total)
    out: dict[Any, int] = {}
    for done, total in ended:
        budget.spend((1 + len(done)) * (3 + product_work(total, live.total)))
        scale = live.total // total
        for key, weight in done.items():
            out[key] = out.get(key, 0) + weight * scale
    return Weights(out, live.total)
