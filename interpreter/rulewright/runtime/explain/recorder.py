"""Plays one rule again from the tape, and records what each of its terms came to.

The rules that it calls run unrecorded: each result knows where on the tape it began, so it can be
played again by itself if the explanation reaches it.
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from rulewright.definitions.definition import Key
from rulewright.dice.pools import Pool
from rulewright.dice.rolls import Fallen
from rulewright.ir import terms as ir
from rulewright.ir.terms import Term
from rulewright.language.numbers import Number
from rulewright.language.tables import Table
from rulewright.language.templates import Template
from rulewright.runtime.run import Run, no_dice, pool_of
from rulewright.syntax.dice_values import Dice, hand_of, handfuls_of

_PASS_WORK, _ROLL_WORK, _DIE_WORK, _DRAW_WORK = 30, 50, 15, 3


@dataclass(frozen=True)
class Roll:
    """One throw of like dice. `str()` gives its notation and how each die fell."""

    notation: str
    faces: tuple[int, ...]
    """The dice that count, highest first. One that exploded includes its added rolls."""
    total: int
    dropped: tuple[int, ...]
    name: str
    """The value that it was rolled for."""
    text: str
    """Each die in the order in which it fell, with its reroll and its added rolls."""

    def __str__(self) -> str:
        return f"{self.notation}: {self.text}"


@dataclass(eq=False)
class Trace:
    """One pass through the rule."""

    slots: dict[str, Any] = field(default_factory=dict)
    seen: dict[Term, list[Any]] = field(default_factory=dict)
    """What each term came to. Inside a list it has a value for each item."""
    rolls: dict[Term, list[Roll]] = field(default_factory=dict)
    rows: dict[Term, list[Key]] = field(default_factory=dict)
    """The rows that each lookup found."""

    def slot(self, number: int) -> Any:
        return self.slots[f"v{number}"]


class Recorder(Run):
    __slots__ = ("_draws", "_trace", "passes", "rolls")

    def __init__(self, tape: Sequence[int], position: int) -> None:
        super().__init__(no_dice, sys.maxsize)
        self.tape = [0] * position  # A frame notes only how long it is.
        self._draws = map(tape.__getitem__, count(position))
        self._trace = Trace()
        self.passes: list[Trace] = []
        self.rolls: list[Roll] = []

    def below(self, bound: int) -> int:
        self.spend(_DRAW_WORK)
        self.tape.append(next(self._draws))
        return self.tape[-1]

    def end_pass(self, slots: dict[str, Any]) -> None:
        self.spend(_PASS_WORK + len(slots) + 4 * len(self._trace.seen))
        self._trace.slots = dict(slots)
        self.passes.append(self._trace)
        self._trace = Trace()

    def saw(self, term: Term, value: Any) -> Any:
        self._trace.seen.setdefault(term, []).append(value)
        return value

    def looked_up(self, term: Term, table: Table, key: Number | str) -> Any:
        self.spend(20)
        cell = table.look_up(key)
        row = key if isinstance(key, str) else table.band_of(key)
        self._trace.rows.setdefault(term, []).append(("tables", table.name, "rows", str(row)))
        return cell

    def threw(self, term: ir.Dice, owner: str, *numbers: Number) -> Any:
        fallen = self._throw(term, owner, pool_of(term.style, *numbers))
        return fallen.faces if term.as_faces else fallen.total

    def cast(self, term: ir.Roll, owner: str, dice: Dice) -> Any:
        if term.as_faces:
            return self._throw(term, owner, hand_of(dice).pool).faces
        totals = (h.factor * self._throw(term, owner, h.pool).total for h in handfuls_of(dice))
        return dice.bonus + sum(totals)

    def noting_rolls(self, term: Term, fill: Callable[..., str], template: Template) -> str:
        """The dice inside a template are told as those of the term that reads it."""
        earlier, text = len(self.rolls), fill(self, template)
        self._trace.rolls.setdefault(term, []).extend(self.rolls[earlier:])
        return text

    def _throw(self, term: ir.Dice | ir.Roll, owner: str, pool: Pool) -> Fallen:
        self.spend(_ROLL_WORK + _DIE_WORK * pool.count)
        fallen = self.fallen(pool)
        notation = str(pool).replace("!!", "!").replace("!", "!!") if term.as_faces else str(pool)
        dropped = tuple(sum(die.rolls) for die in fallen.dice if die.dropped)
        self.rolls.append(Roll(notation, fallen.faces, fallen.total, dropped, owner, str(fallen)))
        self._trace.rolls.setdefault(term, []).append(self.rolls[-1])
        return fallen
