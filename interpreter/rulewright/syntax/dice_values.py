"""Dice that are not yet rolled, and how they are read from a cell or an input."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import EvaluationError, InputError, LimitError
from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Excerpt
from rulewright.diagnostics.wording import shortened
from rulewright.diagnostics.work import spend, spend_to_remember
from rulewright.dice.pools import Pool, Style, make_pool, total_range
from rulewright.dice.weights import total_weights
from rulewright.language.metered import metered, work_of
from rulewright.language.numbers import (
    Number,
    bounded,
    divide,
    multiply,
    show_number,
    simplest,
    whole,
)
from rulewright.language.plain_values import Notation
from rulewright.syntax import forms
from rulewright.syntax.parser import parse_expression

_TERM_COST = 50
_DIE = r"[0-9]*[dD](?:[0-9]+|%|F)"
_ITEM = rf"[( ]*+(?:{_DIE}[\w!<>=]*+|[0-9]++(?:\.[0-9]++)?(?!\w))(?: *+\))*+"
# A label may touch the last number, as in `3d6 x 100gp`.
_SUM = re.compile(rf"[-+−–]?{_ITEM}(?: *+[-+−–*×](?:{_ITEM}| *+[0-9]++(?=[^\W\d]{{2}})))*+")
_A_DIE = re.compile(rf"(?<![0-9]){_DIE}")
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}\b)")
# With no space, `x` may be an explosion, unless the die has no such face.
_TIMES = re.compile(r"(?<=[0-9%)]) +[xX] *(?=[0-9])|(?:[dD]([0-9]{1,9})|\))[xX] *([0-9]{1,9})")
_FEW_TO_MANY = re.compile(r"([0-9]{1,9})[-–]([0-9]{1,9})[dD]")
_AVERAGE = re.compile(rf"[0-9]+ *\( *({_DIE}[^()]*)\)")
_MORE = re.compile(rf"(?:\+|\bplus\b) *(?={_DIE}|[0-9]+ *\( *{_DIE})|\bplus +(?=[0-9])")
_ARITHMETIC = r"(?:[+*×÷]|(?<!\w)(?:[-−–/xX]|minus|times)) *[0-9]"
_NO_LABEL = re.compile(rf"[-+−–/=<>0-9]|(?:[*×]|[xX] ) *\w|[^(]*?(?:(?<!\w){_DIE}|{_ARITHMETIC})")


class Handful(NamedTuple):
    """One dice term, such as `2d6 * 10`."""

    number: int
    sides: int
    style: Style
    kept: int
    factor: Number = 1

    @property
    def pool(self) -> Pool:
        return make_pool(self.number, self.sides, self.style, self.kept)

    def __str__(self) -> str:
        factor = max(self.factor, -self.factor)
        times = "" if factor == 1 else f"*{show_number(factor)}"
        return f"{'-' if self.factor < 0 else '+'}{self.pool}{times}"


class Dice(Notation):
    """Dice that are not yet rolled: `Dice("2d6+1")`. `str()` gives them without their label."""

    __slots__ = ("_hash", "_parts")
    _hash: int
    _parts: tuple[tuple[Handful, ...], Number, str]

    def __new__(cls, text: str) -> "Dice":
        return _read(" ".join(str(text).split()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _made, self._parts

    def __eq__(self, other: object) -> bool:
        spend(5 + len(self._parts[0]))
        return isinstance(other, Dice) and self._parts == other._parts

    def __hash__(self) -> int:
        return self._hash

    def __lt__(self, other: "Dice") -> bool:
        return (self.mean, str(self)) < (other.mean, str(other))

    def __str__(self) -> str:
        spend(_TERM_COST * len(handfuls_of(self)))
        terms = "".join(map(str, handfuls_of(self)))
        bonus = f"{'+' * (self.bonus >= 0)}{show_number(self.bonus)}"
        return (terms + bonus if self.bonus or not terms else terms).removeprefix("+")

    def __repr__(self) -> str:
        return f"Dice({f'{self} {self.label}'.strip()!r})"

    @property
    def dice(self) -> "Dice":
        """Without the flat part."""
        return _made(handfuls_of(self), 0, self.label)

    @property
    def bonus(self) -> Number:
        return simplest(self._parts[1])

    @property
    def label(self) -> str:
        """The words after the dice: `slashing` in `1d8 slashing`."""
        return self._parts[2]

    @property
    def min(self) -> Number:
        return simplest(self.bonus + sum(map(min, self._ends())))

    @property
    def max(self) -> Number:
        return simplest(self.bonus + sum(map(max, self._ends())))

    def _ends(self) -> list[list[Number]]:
        spend(2 * _TERM_COST * len(handfuls_of(self)))
        return [[each.factor * end for end in total_range(each.pool)] for each in handfuls_of(self)]

    @property
    def mean(self) -> Number:
        spend(_TERM_COST * len(handfuls_of(self)))
        return simplest(self.bonus + sum(each.factor * _mean(each) for each in handfuls_of(self)))

    @property
    def count(self) -> int:
        return self._only("count").number

    @property
    def sides(self) -> int:
        return self._only("sides").sides

    def _only(self, wanted: str) -> Handful:
        if len(found := handfuls_of(self)) != 1:
            message = f"`{self}` has no `{wanted}`"
            raise EvaluationError(message, "only dice of one kind, such as `2d6+1`, have one")
        return found[0]


def with_label(value: Any) -> Any:
    """Dice as the text that gives them again. Any other value stays as it is."""
    return f"{value} {value.label}".rstrip() if isinstance(value, Dice) else value


def handfuls_of(dice: Dice) -> tuple[Handful, ...]:
    """For the other packages. It is no method, since those of Dice are a promise."""
    return dice._parts[0]  # noqa: SLF001


def part_named(name: str, dice: Dice) -> Any:
    """As a running rule holds it."""
    return metered(getattr(dice, name))


def _made(handfuls: tuple[Handful, ...], bonus: Number, label: str = "") -> Dice:
    if len(handfuls) > limits.DICE_TERMS:
        raise LimitError(
            f"dice would have more than {limits.DICE_TERMS} terms", "roll some of them first"
        )
    spend(_TERM_COST * (1 + len(handfuls)) + len(label))
    dice = object.__new__(Dice)
    dice._parts = handfuls, bounded(bonus), label
    dice._hash = hash(dice._parts)  # Exact odds hash a fighter's dice at every step.
    return dice


def flat(number: Number) -> Dice:
    return _made((), number)


def like_dice(style: Style, count: Number, sides: Number, kept: Number) -> Dice:
    numbers = whole("the number of dice", count), whole("the number of sides", sides)
    handful = Handful(*numbers, style, whole("the number of dice to keep or drop", kept))
    _ = handful.pool
    return _made((handful,), 0)


def times(dice: Dice, factor: Number) -> Dice:
    scaled = (h._replace(factor=multiply(h.factor, factor)) for h in handfuls_of(dice))
    return _made(tuple(scaled) if factor else (), dice.bonus * factor, dice.label)


def added(signs: Sequence[str], *operands: Dice) -> Dice:
    """Like dice are joined, so that `2d6 + 1d6` is one hand of `3d6`."""
    signed = [times(d, -1) if sign == "-" else d for sign, d in zip(signs, operands, strict=True)]
    joined: dict[object, Handful] = {}
    for each in (handful for dice in signed for handful in handfuls_of(dice)):
        key = len(joined) if each.style.keep else each._replace(number=0)
        joined[key] = (
            each._replace(number=each.number + joined[key].number) if key in joined else each
        )
    labels = dict.fromkeys(word for dice in signed if dice.label for word in dice.label.split(", "))
    return _made(tuple(joined.values()), sum(dice.bonus for dice in signed), ", ".join(labels))


def hand_of(dice: Dice) -> Handful:
    """The dice whose faces are wanted."""
    found = handfuls_of(dice)
    if len(found) != 1 or dice.bonus or found[0].factor != 1:
        hint = "`faces` takes dice of one kind with nothing added; `.dice` leaves out a bonus"
        raise EvaluationError(f"`{dice}` has no faces to list", hint)
    if found[0].style.target:
        raise EvaluationError(f"`{dice}` is a count, which has no faces", "leave out its `cs`")
    return found[0]


@lru_cache(maxsize=1024)
def _mean(handful: Handful) -> Number:
    spend_to_remember(_TERM_COST * 10)
    if handful.style == Style():
        return divide(sum(total_range(handful.pool)), 2)
    if handful.number > 1 and not handful.style.keep:
        return handful.number * _mean(handful._replace(number=1))
    work = 0

    def pay(more: int) -> None:
        nonlocal work
        if (work := work + more) > limits.ROLL_WORK:
            message = f"the mean of `{handful.pool}` takes too much work"
            raise LimitError(message, "ask for the odds of their roll, which have a mean")
        spend_to_remember(more)

    weights = total_weights(handful.pool, pay)
    every_way = sum(weights.values())
    spend_to_remember(2 * len(weights) + work_of(every_way, every_way))
    return divide(sum(total * ways for total, ways in weights.items()), every_way)


def _with_times(match: re.Match[str]) -> str:
    if match[1] and int(match[2]) <= int(match[1]):
        return match[0]
    return re.sub("[xX]", "*", match[0])


@lru_cache(maxsize=4096)
def _read(text: str) -> Dice:
    spend_to_remember(100 * len(text))
    hint = "write dice such as `2d6+1`, or a number; words may follow, as in `1d8 slashing`"
    try:
        if len(text) <= limits.FORMULA_CHARACTERS and (dice := _labelled(text)):
            return dice
    except Mistake as mistake:
        hint = f"{mistake.diagnostic.message}: {mistake.diagnostic.hint}"
    except (EvaluationError, LimitError) as error:
        hint = f"{error.message}: {error.hint}"
    raise InputError(f"`{shortened(text)}` cannot be read as dice", hint)


def _labelled(text: str) -> Dice | None:
    """Reads `7 (2d6) fire plus 1d4 cold` as a stat block means it."""
    if (ends := _FEW_TO_MANY.match(text)) and int(ends[1]) < int(ends[2]):
        return None  # `1-5d6` is one to five dice.
    rest, parts = _TIMES.sub(_with_times, _THOUSANDS.sub("", text)), []
    while rest:
        if average := _AVERAGE.match(rest):
            rest = average[1] + rest[average.end() :]
        if not (written := _SUM.match(rest)):
            return None
        tree = parse_expression(Excerpt.standalone(written[0], "<dice>"))
        label, rest, *_ = *_MORE.split(rest[written.end() :], maxsplit=1), ""
        label, dice = label.strip(" ,;"), _value(tree)
        # `1-4` is a range, and a label such as `+ STR` or `or 1d10` would be lost in silence.
        if (
            not dice
            or _NO_LABEL.match(label)
            or (not handfuls_of(dice) and (isinstance(tree, forms.Sum) or _A_DIE.search(label)))
        ):
            return None
        parts.append(_made(handfuls_of(dice), dice.bonus, label))
    return added("+" * len(parts), *parts) if parts else None


def _value(tree: forms.Syntax) -> Dice | None:
    if isinstance(tree, forms.Literal):
        return None if isinstance(tree.value, str) else flat(tree.value)
    parts = [found for each in tree.children if (found := _value(each))]
    with_dice = [each for each in parts if handfuls_of(each)]
    match tree if len(parts) == len(tree.children) else None:
        case forms.Dice(style=style) if not with_dice:
            return like_dice(style, *(each.bonus for each in parts))
        case forms.Group():
            return parts[0]
        case forms.Signed(sign):
            return added(sign, *parts)
        case forms.Sum(_, signs):
            return added(["+", *(sign.symbol for sign in signs)], *parts)
        case forms.Product() if len(with_dice) == 1:
            product = with_dice[0]
            for each in parts:
                product = product if each is with_dice[0] else times(product, each.bonus)
            return product
    return None
