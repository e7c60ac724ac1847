"""One evaluation's dice and work budget. Compiled code reaches chance only through a Run."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NoReturn

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import EvaluationError, out_of_work
from rulewright.diagnostics.watch import SLICE, checkpoint, paced
from rulewright.diagnostics.work import Meter, spend_to_remember
from rulewright.dice.pools import Pool, Style, make_pool
from rulewright.dice.rolls import Fallen, Roller, roll, roll_cost, total_roller
from rulewright.language.lists import within_length
from rulewright.language.metered import SHORT
from rulewright.language.numbers import Number, bounded, whole
from rulewright.runtime.failures import DependsOnDice, Failure
from rulewright.runtime.sizes import Sizes, measure
from rulewright.syntax.dice_values import Dice, hand_of, handfuls_of

Pricer = Callable[[Number, Number, Number], tuple[Roller, int]]

_DRAW_COST = 10
_FACE_COST = 25
_PRICING_COST = 300
_LETTERS_IN_A_UNIT = 100


def pool_of(style: Style, count: Number, sides: Number, kept: Number) -> Pool:
    return make_pool(
        whole("the number of dice", count),
        whole("the number of sides", sides),
        style,
        whole("the number of dice to keep or drop", kept),
    )


@lru_cache(maxsize=64)
def pricer(style: Style) -> Pricer:
    """For dice of one style: from their three numbers to a roller and its cost."""

    @lru_cache(maxsize=256)
    def priced(count: Number, sides: Number, kept: Number) -> tuple[Roller, int]:
        pool = pool_of(style, count, sides, kept)
        spend_to_remember(_PRICING_COST)
        return total_roller(pool), roll_cost(pool)

    return priced


def picks_wanted(count: Number, items: Sequence[Any]) -> int:
    wanted = whole("the number to pick", count)
    if not 0 <= wanted <= len(items):
        message = f"cannot pick {wanted} from a list of {len(items)}"
        raise EvaluationError(message, "write `pick(clamp(n, 0, length(list)), list)`")
    return wanted


class Run(Meter):
    """Every draw goes on the `tape`, from which an explanation plays the run again."""

    __slots__ = ("bits", "depth", "sizes", "tape")

    def __init__(
        self,
        bits: Callable[[int], int],
        work: int = limits.ROLL_WORK,
        floor: int = limits.ROLL_WORK - SLICE,
    ) -> None:
        self.bits = bits
        self.tape: list[int] = []
        self.sizes: Sizes | None = None
        """So that a fight does not measure the same fighters in every pass."""
        self.depth = 0
        """How many templates are being filled, one inside another."""
        self.work, self.floor, self.remembered = work, floor, 0  # Quicker than `super()`.

    def below(self, bound: int) -> int:
        size = bound.bit_length()
        number = self.bits(size)
        while number >= bound:
            number = self.bits(size)
        self.tape.append(number)
        self.work -= _DRAW_COST
        if self.work < self.floor:
            self.check_in()
        return number

    def paying(self, work: int) -> "Run":
        self.work -= work
        if self.work < self.floor:
            self.check_in()
        return self

    def check_in(self) -> None:
        if self.work < 0:
            self.give_up()
        self.floor = max(0, self.work - SLICE)
        checkpoint()

    def give_up(self) -> NoReturn:
        hint = "look for lists, calls or repeats inside each other, and for very long fractions"
        raise out_of_work("this takes more work than one evaluation may", hint)

    def over(self, items: Sequence[Any], work_each: int) -> Sequence[Any]:
        """Pays for going through a list."""
        self.work -= len(items) * work_each
        if self.work < self.floor:
            self.check_in()
        return items

    def through(self, items: Sequence[Any], work_each: int) -> Iterable[Any]:
        """The same for a `for`, whose items may be slow."""
        self.work -= (work := len(items) * work_each)
        if self.work < self.floor:
            self.check_in()
        return items if work < SLICE else paced(items, work_each)

    def kept(self, items: tuple[Any, ...]) -> tuple[Any, ...]:
        """Pays for a list or a frame that can be far larger than the work to make it."""
        self.sizes = self.sizes or {}
        self.spend(measure(items, self.sizes) + 2 * len(items))
        return items

    def compared(self, text: str) -> str:
        self.spend(len(text) // _LETTERS_IN_A_UNIT)
        return text

    def range(self, first: Number, last: Number) -> tuple[Number, ...]:
        low, high = whole("the start of a range", first), whole("the end of a range", last)
        length = within_length(max(0, high - low + 1))
        if low > -SHORT and high < SHORT:
            self.spend(2 * length)
            return tuple(range(low, high + 1))
        return tuple([first + step for step in range(length)])

    def total(self, priced: Pricer, count: Number, sides: Number, kept: Number) -> int:
        roller, cost = priced(count, sides, kept)
        self.work -= cost
        if self.work < self.floor:
            self.check_in()
        return roller(self.below)

    def faces(self, style: Style, count: Number, sides: Number, kept: Number) -> tuple[int, ...]:
        return self.fallen(pool_of(style, count, sides, kept)).faces

    def fallen(self, pool: Pool) -> Fallen:
        self.spend(_FACE_COST * (5 + pool.count))
        fallen = roll(pool, self.below)
        self.spend(_FACE_COST * (len(fallen.dice) - pool.count))
        return fallen

    def rolled(self, dice: Dice) -> Number:
        total = bounded(dice.bonus)
        self.spend(10 * len(handfuls_of(dice)))
        for each in handfuls_of(dice):
            total += each.factor * self.total(
                pricer(each.style), each.number, each.sides, each.kept
            )
        return total

    def hand(self, dice: Dice) -> tuple[int, ...]:
        only = hand_of(dice)
        return self.faces(only.style, only.number, only.sides, only.kept)

    def pick(self, count: Number, items: Sequence[Any]) -> tuple[Any, ...]:
        remaining = list(self.over(items, 5))
        picked = []
        for _ in range(picks_wanted(count, items)):
            place = self.below(len(remaining))
            remaining[place], remaining[-1] = remaining[-1], remaining[place]
            picked.append(remaining.pop())
        return tuple(picked)


def no_dice(_: int) -> NoReturn:
    raise DependsOnDice("it depends on dice")


class Foresight(Run):
    """Rolls nothing, and so finds what holds whatever the dice show."""

    __slots__ = ("forgiving",)

    def __init__(self, forgiving: bool) -> None:
        super().__init__(no_dice)
        self.forgiving = forgiving

    def excuse(self, failure: Failure) -> Failure:
        """Lets a value be unknown where a roll would have to stop."""
        if not self.forgiving and failure.kind is not DependsOnDice:
            failure.throw()
        return failure
