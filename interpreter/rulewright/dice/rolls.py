"""Rolls dice.

In: a pool, and `below(n)`, which gives a uniform number in `range(n)`. Out: a `Roll` that
remembers every die, or just the total.

Draws are logged and replayed, so `roll` and `total_roller` call `below` alike. First come the
dice, many to a draw: each is one digit, in a base that counts the equally likely ways for a die
to land, reroll included. Then come the added rolls of exploding dice, one to a draw.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from rulewright.dice.pools import MOST_ADDED_ROLLS, Die, Pool

Below = Callable[[int], int]
Roller = Callable[[Below], int]

# Past two of CPython's 30-bit digits, splitting a number costs more than drawing another.
_DRAW_BITS = 60
_TABLE_ENTRIES = 1296


class RolledDie(NamedTuple):
    """How one die fell. `replaced` is a face that `ro` rerolled; `rr` never draws such a face."""

    replaced: int | None
    rolls: tuple[int, ...]
    dropped: bool

    def __str__(self) -> str:
        text = str(self.rolls[0]) + "".join(f"{added:+}" for added in self.rolls[1:])
        if self.replaced is not None:
            text = f"{self.replaced}→{text}"
        return f"({text} dropped)" if self.dropped else text


class Roll(NamedTuple):
    """`faces` holds the kept dice, highest first; `dice` holds them all, as they fell."""

    total: int
    faces: tuple[int, ...]
    dice: tuple[RolledDie, ...]

    def __str__(self) -> str:
        return ", ".join(map(str, self.dice)) or "no dice"


def roll(pool: Pool, below: Below) -> Roll:
    """Rolls the pool and remembers how each die fell."""
    die = pool.die
    ways = _ways_to_land(die)
    digits = _draw_digits(ways, _draws(ways, pool.count), below)
    rolls = [_rolls_from(_face(die, digit), die, below) for digit in digits]
    values = list(map(sum, rolls))
    # The sort is stable, so of two equal dice the later one is dropped.
    best_first = sorted(range(pool.count), key=values.__getitem__, reverse=pool.keeps_highest)
    dropped = set(best_first[pool.kept :])
    faces = sorted([values[place] for place in best_first[: pool.kept]], reverse=True)
    dice = [
        RolledDie(_replaced(die, digit), rolls[place], place in dropped)
        for place, digit in enumerate(digits)
    ]
    return Roll(sum(faces), tuple(faces), tuple(dice))


@lru_cache(maxsize=512)
def total_roller(pool: Pool) -> Roller:
    """A function that gives `roll(pool, below).total` quickly, from the same draws."""
    die = pool.die
    ways = _ways_to_land(die)
    draws = _draws(ways, pool.count)
    if _is_summed_by_table(pool):
        rollers = {dice: _table_roller(die, dice) for dice in {dice for dice, _ in draws}}
        parts = [rollers[dice] for dice, _ in draws]
        if len(parts) == 1:
            return parts[0]
        return lambda below: sum([part(below) for part in parts])
    roller = _die_by_die_roller(pool)
    if not die.explodes and len(draws) == 1 and draws[0][1] <= _TABLE_ENTRIES:
        return _remembering(roller, draws[0][1])
    return roller


def roll_cost(pool: Pool) -> int:
    """Roughly what a call of `total_roller(pool)` costs, in tenths of a microsecond."""
    ways = _ways_to_land(pool.die)
    drawing = 6 * (1 + pool.count // _dice_per_draw(ways))
    if _is_summed_by_table(pool):
        return drawing + pool.count // _dice_per_lookup(ways)
    return drawing + 5 + pool.count * (6 if pool.die.explodes else 3)


def _ways_to_land(die: Die) -> int:
    return die.sides**2 if die.rerolled_once else die.sides - len(die.never_shown)


def _face(die: Die, digit: int) -> int:
    """The face that stands after any reroll."""
    if die.rerolled_once:
        second, first = divmod(digit, die.sides)
        return die.lowest + (second if die.lowest + first in die.rerolled_once else first)
    face = die.lowest + digit
    return face + len(die.never_shown) if face >= die.never_shown.start else face


def _replaced(die: Die, digit: int) -> int | None:
    if not die.rerolled_once:
        return None
    first = die.lowest + digit % die.sides
    return first if first in die.rerolled_once else None


def _rolls_from(face: int, die: Die, below: Below) -> tuple[int, ...]:
    """A face, and the rolls that are added if it explodes."""
    rolls: tuple[int, ...] = (face,)
    while die.explodes and rolls[-1] == die.highest and len(rolls) <= MOST_ADDED_ROLLS:
        rolls += (die.lowest + below(die.sides),)
    return rolls


@lru_cache(maxsize=256)
def _digits_within(base: int, most: int) -> int:
    """How many digits make at most `most` different numbers; at least one."""
    digits = 1
    while max(base, 2) ** (digits + 1) <= most:
        digits += 1
    return digits


def _dice_per_draw(ways: int) -> int:
    return _digits_within(ways, 1 << _DRAW_BITS)


def _dice_per_lookup(ways: int) -> int:
    return _digits_within(ways, _TABLE_ENTRIES)


def _draws(ways: int, count: int) -> list[tuple[int, int]]:
    """For each draw, how many dice it holds and what is passed to `below`."""
    most = _dice_per_draw(ways)
    full, rest = divmod(count, most)
    return [(most, ways**most)] * full + [(rest, ways**rest)] * (rest > 0)


def _draw_digits(ways: int, draws: Sequence[tuple[int, int]], below: Below) -> list[int]:
    digits = []
    for dice, bound in draws:
        number = below(bound)
        for _ in range(dice):
            digits.append(number % ways)
            number //= ways
    return digits


def _is_summed_by_table(pool: Pool) -> bool:
    return pool.keeps_all and not pool.die.explodes and _ways_to_land(pool.die) <= _TABLE_ENTRIES


@lru_cache(maxsize=128)
def _sum_table(die: Die, dice: int) -> tuple[int, ...]:
    """The total of `dice` dice, for each number that their digits can form."""
    if dice == 1:
        return tuple([_face(die, digit) for digit in range(_ways_to_land(die))])
    faces = _sum_table(die, 1)
    return tuple([rest + face for rest in _sum_table(die, dice - 1) for face in faces])


def _table_roller(die: Die, dice: int) -> Roller:
    """Totals the dice of one draw, several to a lookup."""
    ways = _ways_to_land(die)
    bound = ways**dice
    width = min(dice, _dice_per_lookup(ways))
    table = _sum_table(die, width)
    size = len(table)
    full_lookups = (dice - 1) // width
    last = _sum_table(die, dice - full_lookups * width)
    if full_lookups == 0:
        return lambda below: table[below(bound)]
    if full_lookups == 1:
        return lambda below: table[(number := below(bound)) % size] + last[number // size]
    lookups = (None,) * full_lookups

    def total(below: Below) -> int:
        number = below(bound)
        so_far = 0
        for _ in lookups:
            so_far += table[number % size]
            number //= size
        return so_far + last[number]

    return total


def _die_by_die_roller(pool: Pool) -> Roller:
    die = pool.die
    ways = _ways_to_land(die)
    draws = _draws(ways, pool.count)
    face_of: Callable[[int], int] = partial(_face, die)
    if ways <= _TABLE_ENTRIES:
        face_of = _sum_table(die, 1).__getitem__
    explodes, top, keeps_all = die.explodes, die.highest, pool.keeps_all
    kept = slice(pool.count - pool.kept, None) if pool.keeps_highest else slice(pool.kept)

    def total(below: Below) -> int:
        values = list(map(face_of, _draw_digits(ways, draws, below)))
        if explodes and top in values:
            for place, face in enumerate(values):
                if face == top:
                    values[place] = sum(_rolls_from(face, die, below))
        return sum(values if keeps_all else sorted(values)[kept])

    return total


def _remembering(roller: Roller, bound: int) -> Roller:
    """Speeds up a roller that makes one small draw, with a table that fills as it is used."""
    totals: list[int | None] = [None] * bound

    def total(below: Below) -> int:
        number = below(bound)
        known = totals[number]
        if known is None:
            known = totals[number] = roller(lambda _: number)
        return known

    return total
