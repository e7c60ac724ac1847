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

    def close(self) -> None:
        self.session.close()

    def require(self, *truths: Truth) -> None:
        """From now on, with all that is known of the inputs that they read."""
        self.session.add(all_of(*truths, *self.unknowns.facts))
        self.unknowns.facts.clear()

    def can_hold(self, *truths: Truth) -> bool:
        self.require()
        return self.session.can_hold(*truths)

    def answers(
        self,
        wanted: Truth,
        later: list[Callable[[], Truth]],
        highest: Unsettled | None = None,
        is_plain: bool = False,
    ) -> Iterator[tuple[dict[str, Any], Truth]]:
        """Inputs for which `wanted` seems to hold. It ends once it is proved that there are none.

        The caller replays each, and asks for the next if it was wrong. What is in `later` costs
        much and seldom matters, so it is required only after a wrong answer.
        """
        session = self.session
        for _ in range(_MOST_CORRECTIONS):
            truths = wanted, *(each for own in self.ledger.bounds.values() for each in own)
            if not self.can_hold(*truths):
                return
            if highest:
                session.prefer_highest(highest, *truths)
            elif is_plain:
                session.prefer(self.unknowns.plain, *truths)
            yield self.unknowns.answer(session.value)
            if not session.correct_guesses():
                if not later:
                    break
                self.require(later.pop()())
        raise Undecided("the solver cannot follow all of these formulas")

    def bounds(self) -> tuple[str, ...]:
        """What was taken for granted, less what always holds anyway."""
        needed = (
            words
            for words, truths in self.ledger.bounds.items()
            if self.can_hold(negated(all_of(*truths)))
        )
        return *self.unknowns.bounds, *needed
