"""Asks the solver for inputs, and puts it right for as long as the evaluator does not agree."""

from collections.abc import Callable, Iterator
from typing import Any

from rulewright.search.solver.amounts import Unsettled
from rulewright.search.solver.formulas import Truth, Undecided, all_of, implies, negated, variable
from rulewright.search.solver.ledger import Ledger
from rulewright.search.solver.session import Session
from rulewright.search.solver.unknowns import Unknowns

_MOST_CORRECTIONS = 100


class Question:
    def __init__(self, unknowns: Unknowns, ledger: Ledger) -> None:
        self.unknowns, self.ledger, self.session = unknowns, ledger, Session(ledger)
        self._is_uncut = variable("is uncut", "Bool")

    def close(self) -> None:
        self.session.close()

    def require(self, *truths: Truth) -> None:
        """From now on. What was cut short is read rightly only within its bounds."""
        guarded = implies(self._is_uncut if self.ledger.bounds else True, all_of(*truths))
        self.session.add(all_of(guarded, *self.unknowns.facts))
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
            within = [each for own in self.ledger.bounds.values() for each in own]
            truths = wanted, *within, *[self._is_uncut] * bool(within)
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

    @property
    def bounds(self) -> tuple[str, ...]:
        return *self.unknowns.bounds, *self.ledger.caveats

    def cuts(self, *truths: Truth) -> list[str]:
        """Where a range or a repeat was cut short, though it can go on while the truths hold."""
        bounds = self.ledger.bounds.items()
        return [words for words, own in bounds if self.can_hold(*truths, negated(all_of(*own)))]
