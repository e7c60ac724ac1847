"""The odds of a repeat with a limit: the whole distribution of states goes through each pass."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rulewright.diagnostics import limits
from rulewright.diagnostics.watch import paced
from rulewright.diagnostics.wording import counted
from rulewright.runtime.failures import Failure
from rulewright.runtime.odds.budget import Budget, Weights, product_work
from rulewright.runtime.odds.plan import State
from rulewright.runtime.odds.stages import BoundStage


class Endless(Exception):
    """Its text finishes the sentence "the repeat ..."."""


def sort_out(outputs: State, width: int, is_last: bool = False) -> tuple[bool, Any]:
    """Whether a pass ends the repeat, and then its fields or failure; if not, the next state."""
    stop = outputs[0]
    if stop is True or (is_last and stop is False):
        return True, outputs[1 + width :]
    for each in outputs[: 1 + width]:
        if each.__class__ is Failure:
            return True, each
    return False, outputs[1 : 1 + width]


@dataclass
class Passes:
    """A repeat, ready to run: the stages of one pass, and the state that it starts from."""

    budget: Budget
    stages: Sequence[BoundStage]
    start: State
    carried: str
    """The names of the state, for a message."""
    growth: str = ""
    """How far it had got, should it run out of work."""

    def up_to(self, at_most: int | None, counts_passes: bool) -> Weights:
        live, ended, count = Weights({self.start: 1}, 1), list[Weights](), 0
        while live.of:
            count += 1
            self.growth = f"{self.carried} had {counted(len(live.of), 'state')} at pass {count:,}"
            if count > limits.PASSES:
                raise Endless(f"has not ended after {limits.PASSES:,} passes")
            for stage in self.stages:
                live = stage.apply(live)
            # Weights grow with each pass, and those that have ended are kept until the last.
            self.budget.spend(100 + len(live.of) * (4 + live.total.bit_length() // 100))
            done: dict[Any, int] = {}
            going: dict[Any, int] = {}
            for outputs, weight in paced(live.of.items()):
                ends, key = sort_out(outputs, len(self.start), count == at_most)
                if ends and counts_passes and key.__class__ is not Failure:
                    key += (count,)
                target = done if ends else going
                target[key] = target.get(key, 0) + weight
            ended += [Weights(done, live.total)] if done else []
            live = Weights(going, live.total)
        return self._together(ended)

    def _together(self, ended: list[Weights]) -> Weights:
        """The endings of all passes over the last denominator, which each earlier one divides."""
        out: dict[Any, int] = {}
        later, scale = ended[-1].total, 1
        for done, total in reversed(ended):
            scale, later = scale * (later // total), total
            self.budget.spend(len(done) * (3 + product_work(total, scale)))
            for key, weight in done.items():
                out[key] = out.get(key, 0) + weight * scale
        return Weights(out, ended[-1].total)
