"""A roll as the solver sees it: any total that the dice can show, and nothing of its odds."""

from collections import Counter
from collections.abc import Hashable
from typing import Any

from rulewright.dice.pools import Style, total_range
from rulewright.language.types import NUMBER
from rulewright.runtime.run import pool_of
from rulewright.search.solver import amounts
from rulewright.search.solver.amounts import Amount, Unsettled
from rulewright.search.solver.black_boxes import apply
from rulewright.search.solver.formulas import (
    Formula,
    Opaque,
    Truth,
)
from rulewright.search.solver.ledger import Ledger
from rulewright.search.solver.values import (
    is_known,
)
from rulewright.syntax.dice_values import Dice, handfuls_of

ROLLS_DICE = "it depends on dice"


class Draws:
    """A value's nth roll is the same on both sides of a diff.

    What is then equal for all totals has the same odds, also together with any other value.
    """

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.owner: tuple[Hashable, ...] = ()
        """The value that is being read, after those whose calls have led to it."""
        self._counts: Counter[Hashable] = Counter()
        self._drawn: set[Formula] = set()

    def address(self, *what: Hashable) -> tuple[Hashable, ...]:
        """Of one more roll, or call, of this kind."""
        self._counts[self.owner, what] += 1
        return *self.owner, *what, self._counts[self.owner, what]

    def decide(self, truth: Truth) -> bool:
        """Whether any roll has a part in it."""
        seen: set[Formula] = set()
        waiting = [truth] if self._drawn else []
        while waiting:
            if isinstance(each := waiting.pop(), Formula) and each not in seen:
                seen.add(each)
                waiting += each.operands
        return not seen.isdisjoint(self._drawn)

    def total(self, style: Style, *numbers: Amount) -> Amount:
        def lowest(*known: Any) -> int:
            return total_range(pool_of(style, *known))[0]

        known: tuple[Any, ...] = tuple(each if is_known(each) else None for each in numbers)
        operands = [amounts.as_formula(each) for each in numbers if isinstance(each, Unsettled)]
        drawn = Formula("Int", Opaque(self.address(style, known)), tuple(operands))
        self._drawn.add(drawn)
        least = apply(self.ledger, lowest, numbers, NUMBER, ("lowest", style), is_whole=True)
        if operands:
            return Unsettled(drawn)
        most = total_range(pool_of(style, *known))[1]
        return amounts.extreme(False, most, amounts.extreme(True, least, Unsettled(drawn)))

    def rolled(self, dice: Dice) -> Amount:
        totals = (
            amounts.multiply(
                each.factor, self.total(each.style, each.number, each.sides, each.kept)
            )
            for each in handfuls_of(dice)
        )
        return amounts.total([dice.bonus, *totals])
