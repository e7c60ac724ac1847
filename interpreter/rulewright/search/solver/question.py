"""Asks the solver for inputs, and puts it right for as long as the evaluator does not agree."""

from collections.abc import Callable, Iterator
from typing import Any

from rulewright.search.solver.amounts import Unsettled
from rulewright.search.solver.formulas import Truth, Undecided, all_of, negated
from rulewright.search.solver.ledger import Ledger
from rulewright.search.solver.session import Session
from rulewright.search.solver.unknowns import Unknowns

_MOST_CORRECTIONS = 100


class Question:
    def __init__(self, unknowns: Unknowns, ledger: Ledger) -> None:
        self.unknowns, self.ledger, self.session = unknowns, ledger, Session(ledger)

    def require(self, *truths: Truth) -> None:
        """From now on, with all that is known of the inputs that they read."""
        self.session.add(all_of(*truths, *self.unknowns.facts))
        self.unknowns.facts.clear()

    def answers(
        self, wanted: Truth, on_miss: Callable[[], bool], highest: Unsettled | None = None
    ) -> Iterator[tuple[dict[str, Any], Truth]]:
        """Inputs for which `wanted` seems to hold. It ends once it is proved that there are none.

        The caller replays each, and asks for the next if it was wrong. Where no black box is to
        blame, `on_miss` may `require` more, and says whether it did.
        """
        for _ in range(_MOST_CORRECTIONS):
            self.require()
            truths = wanted, *(each for own in self.ledger.bounds.values() for each in own)
            if highest:
                can_hold = self.session.can_be_highest(highest, *truths)
            else:
                can_hold = self.session.can_hold(*truths)
            if not can_hold:
                return
            yield self.unknowns.answer(self.session.value)
            if not self.session.correct_guesses() and not on_miss():
                break
        raise Undecided("the solver cannot follow all of these formulas")

    def bounds(self) -> tuple[str, ...]:
        """What was taken for granted, less what always holds anyway."""
        needed = (
            words
            for words, truths in self.ledger.bounds.items()
            if self.session.can_hold(negated(all_of(*truths)))
        )
        return *self.unknowns.bounds, *needed
