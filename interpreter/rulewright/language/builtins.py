"""The built-in functions. All that the checker, the compiler and the odds know of one is here."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil, floor
from typing import Any, Literal

from rulewright.diagnostics.errors import EvaluationError
from rulewright.diagnostics.work import spend
from rulewright.language import lists
from rulewright.language.metered import work_of
from rulewright.language.numbers import (
    Number,
    add_up,
    division_by_zero,
    round_half_away,
    show_number,
)
from rulewright.language.types import ANY, BOOLEAN, DICE, NUMBER, TEXT, Kind, Type, either, list_of

Types = Sequence[Type]
Complaint = tuple[int, str, str]
"""The position of an argument, what is wrong with it, and a hint."""


@dataclass(frozen=True, eq=False)
class Fold:
    """How the answer for a list follows from its pieces, so that odds need not list every hand."""

    combine: Callable[[Any, Any], Any]
    shrink: Callable[[tuple[Any, ...]], tuple[Any, ...]] | None = None
    """What is kept of a piece, if an empty piece has no answer. Otherwise its answer is kept."""
    joined_by: str = ""
    """The function that joins answers, if it cannot join its own."""


@dataclass(frozen=True)
class Builtin:
    usage: str
    about: str
    words: str
    """As the book prints a call: `{0}` is the first argument, `{rest}` the others, `{all}` all.

    After a `|` comes the form for a call that has more than one argument.
    """
    run: Callable[..., Any] | None
    """None if it is `special`, or always `becomes` something else."""
    takes: tuple[Type, ...]
    gives: Type | Callable[[Types], Type] = NUMBER
    words_for_each: str = ""
    """Its words for `item for x in items`, if it has any of its own."""
    optional: int = 0
    """How many of the last arguments may be left out."""
    repeats: bool = False
    """The last argument may be given many times."""
    gathers: bool = False
    """Takes items and lists of them, mixed; `run` gets them as one list."""
    can_fail: bool = False
    check: Callable[[Types], Iterator[Complaint]] | None = None
    """Finds what `takes` cannot say."""
    cost: int = 1
    """The work for each item of a list that it takes."""
    fold: Fold | None = None
    ignores_order: bool = False
    """Given one list, it gives the same for its items in any order. A fold always does."""
    keeps_order: bool = False
    """The order of its lists bears only on the order of the list that it gives."""
    compares: bool = False
    """It asks whether items are equal."""
    grows: bool = False
    """The list that it gives can be larger than any that it takes."""
    becomes: Literal["", "pick", "search"] = ""
    """The term that the checker makes of it, in place of a call."""
    special: Literal["", "dice", "faces", "inexact", "keys", "roll", "text", "with"] = ""
    """Its arguments are not plain values, so the checker reads them in a way of its own."""
    rounds: Literal["", "down", "up", "nearest"] = ""
    """Lets it take a root, and the compiler divide whole numbers with no fraction between."""
    unlisted: tuple[Callable[..., Any], Callable[..., Any]] | None = None
    """Quicker code for two, and for more, arguments that are not lists."""

    @property
    def name(self) -> str:
        return self.usage.partition("(")[0]

    def type_for(self, arguments: Types) -> Type:
        return self.gives if isinstance(self.gives, Type) else self.gives(arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return _by_name, (self.name,)


def _by_name(name: str) -> Builtin:
    return FUNCTIONS[name]


def _first_item(arguments: Types) -> Type:
    return arguments[0].item


def _common(arguments: Types) -> Type:
    common = either(*_items(arguments)) or NUMBER
    return NUMBER if common.kind is Kind.ANY and ANY not in arguments else common


def _extreme(choose: Callable[..., Number], word: str, of_two: Callable[..., Number]) -> Builtin:
    name = choose.__name__

    def run(numbers: Sequence[Number]) -> Number:
        if not numbers:
            hint = f"add a value to fall back on, as in `{name}(0, list)`"
            raise EvaluationError(f"`{name}` of an empty list has no answer", hint)
        return choose(numbers)

    def shrink(items: tuple[Any, ...]) -> tuple[Any, ...]:
        return (choose(items),) if items else ()

    def lower(first: tuple[Any, ...], second: tuple[Any, ...]) -> tuple[Any, ...]:
        return second if not first or (second and second < first) else first

    fold = Fold(max if choose is max else lower, shrink)
    usage, quick = f"{name}(a, b, ...)", (of_two, choose)
    about, words = f"The {word}.", f"the {word} of {{all}}"
    return _gathering(
        usage, about, words, run, (NUMBER,), _common, can_fail=True, fold=fold, unlisted=quick
    )


def _mod(number: Number, divisor: Number) -> Number:
    if not divisor:
        raise division_by_zero()
    if number.denominator > 1:
        spend(work_of(number, number) // 3)  # The remainder is as long as the number.
    return number % divisor


def _clamp(number: Number, low: Number, high: Number) -> Number:
    if low > high:
        raise EvaluationError(
            f"`clamp` got a low end of {show_number(low)}, above its high end {show_number(high)}",
            "the order is `clamp(x, low, high)`",
        )
    return low if number < low else high if number > high else number


def _unordered_keys(arguments: Types) -> Iterator[Complaint]:
    for place, keys in list(enumerate(arguments))[len(arguments) > 1 :]:
        if not keys.item.is_a(Kind.NUMBER, Kind.TEXT, Kind.BOOLEAN):
            yield place, "which has no order", "give keys: `sort(items, [i.size for i in items])`"


def _items(arguments: Types) -> list[Type]:
    return [each.item if each.kind is Kind.LIST else each for each in arguments]


def _common_list(arguments: Types) -> Type:
    return list_of(either(*_items(arguments)) or ANY)


def _unlike_items(arguments: Types) -> Iterator[Complaint]:
    items = _items(arguments)
    for place in range(1, len(items)):
        if (earlier := either(*items[:place])) and not either(earlier, items[place]):
            yield place, f"which does not go with {earlier}", "a list holds one kind of value"


def _replacing(arguments: Types) -> Types:
    return arguments[0], ANY, list_of(arguments[2])


_LIST, _NUMBERS = list_of(ANY), list_of(NUMBER)
_COUNTING = Fold(operator.add, joined_by="sum")
ANY_HOLDS, ALL_HOLD = Fold(operator.or_), Fold(operator.and_)
_gathering = partial(Builtin, repeats=True, gathers=True)
_ranking = partial(
    Builtin,
    takes=(NUMBER, _NUMBERS),
    gives=operator.itemgetter(1),
    can_fail=True,
    cost=10,
    ignores_order=True,
)

# fmt: off
_DECLARED = [
    Builtin("floor(x)", "Rounds down.", "{0}, rounded down", floor, (NUMBER,), rounds="down"),
    Builtin("ceil(x)", "Rounds up.", "{0}, rounded up", ceil, (NUMBER,), rounds="up"),
    Builtin("round(x, places)", "Rounds to the nearest; a half goes away from zero.",
            "{0}, rounded to the nearest|{0}, rounded to {1} decimal places",
            round_half_away, (NUMBER, NUMBER), optional=1, can_fail=True, rounds="nearest"),
    Builtin("sqrt(x)", "The square root, which must be rounded.", "the square root of {0}",
            None, (NUMBER,), special="inexact"),
    Builtin("log(x, base)", "The logarithm, which must be rounded.",
            "the logarithm of {0} to the base {1}", None, (NUMBER, NUMBER), special="inexact"),
    Builtin("abs(x)", "Drops the sign.", "{0}, without its sign", abs, (NUMBER,)),
    Builtin("mod(a, b)", "The remainder, with the sign of the second number.",
            "the remainder of {0} ÷ {1}", _mod, (NUMBER, NUMBER), can_fail=True),
    Builtin("clamp(x, low, high)", "Holds a number between a low and a high end.",
            "{0}, but at least {1} and at most {2}",
            _clamp, (NUMBER, NUMBER, NUMBER), can_fail=True),
    _extreme(min, "lowest", lambda first, second: second if second < first else first),
    _extreme(max, "highest", lambda first, second: second if second > first else first),
    _gathering("sum(a, b, ...)", "The total; 0 for an empty list.", "the total of {all}",
               add_up, (NUMBER,), fold=Fold(operator.add)),
    _gathering("count(a, b, ...)", "How many conditions hold.",
               "the number of times that {0}|how many of these hold: {all}",
               sum, (BOOLEAN,), fold=_COUNTING,
               words_for_each="the number of {items} where {item}"),
    _gathering("any(a, b, ...)", "Whether at least one holds; false for an empty list.",
               "at least once, {0}|at least one of these holds: {all}",
               any, (BOOLEAN,), BOOLEAN, fold=ANY_HOLDS,
               words_for_each="for at least one of {items}, {item}"),
    _gathering("all(a, b, ...)", "Whether each holds; true for an empty list.",
               "every time, {0}|all of these hold: {all}", all, (BOOLEAN,), BOOLEAN, fold=ALL_HOLD,
               words_for_each="for every one of {items}, {item}"),
    Builtin("length(list)", "How many items.", "the number of {0}",
            len, (_LIST,), cost=0, fold=_COUNTING),
    Builtin("nth(list, 1)", "The item at a position, counted from 1.", "number {1} of {0}",
            lists.nth, (_LIST, NUMBER), _first_item, can_fail=True, cost=0),
    Builtin("only(list)", "The list's only item.", "the only one of {0}",
            lists.only, (_LIST,), _first_item, can_fail=True, cost=0, becomes="search"),
    Builtin("sort(items, keys, ...)", "Lowest first.",
            "{0}, lowest first|{0}, in rising order of {rest}",
            lists.sort, (_LIST, _LIST), operator.itemgetter(0), optional=1, repeats=True,
            can_fail=True, check=_unordered_keys, cost=10, ignores_order=True),
    _gathering("join(a, b, ...)", "The lists one after another.", "{all} together",
               lists.join, (ANY,), _common_list, check=_unlike_items, grows=True, keeps_order=True),
    Builtin("replace(list, 2, x)", "The list with the item at a position replaced.",
            "{0}, with {2} as number {1}",
            lists.replace, (_LIST, NUMBER, ANY), lambda types: _common_list(_replacing(types)),
            can_fail=True, grows=True, check=lambda types: _unlike_items(_replacing(types))),
    Builtin("without(list, others)", "The list less one equal item for each of the others.",
            "{0} less {1}", lists.without, (_LIST, _LIST), operator.itemgetter(0),
            check=_unlike_items, cost=5, compares=True, keeps_order=True),
    Builtin("place(x, list)", "Where an item first stands, counted from 1.",
            "the place of {0} in {1}", lists.place, (ANY, _LIST), can_fail=True, compares=True,
            check=lambda types: _unlike_items([list_of(types[0]), types[1]])),
    _ranking("highest(n, list)", "That many, highest first; all if there are fewer.",
             "the highest {0} of {1}", partial(lists.extremes, highest=True)),
    _ranking("lowest(n, list)", "That many, lowest first; all if there are fewer.",
             "the lowest {0} of {1}", partial(lists.extremes, highest=False)),
    Builtin("sets(list)", "How often each different item occurs, largest first.",
            "the sizes of the matching sets in {0}",
            lists.sets, (_LIST,), _NUMBERS, cost=5, ignores_order=True, compares=True),
    Builtin("straight(list)", "The length of the longest run of consecutive whole numbers.",
            "the length of the longest run in {0}",
            lists.straight, (_NUMBERS,), cost=10, ignores_order=True),
    Builtin("keys(table)", "A table's keys, in the order written.", "the rows of {0}",
            None, (ANY,), _LIST, special="keys"),
    Builtin('text("{n} ogres")', "Text with its expressions worked out.", "{0}",
            None, (TEXT,), TEXT, special="text"),
    Builtin("with(result, input=value)", "The same rule again, with some inputs changed.",
            "{0}|{0}, but with {rest}", None, (ANY,), Type(Kind.RESULT), special="with"),
    Builtin("dice(2d6 + 1)", "Dice as a value, not yet rolled.", "{0}",
            None, (ANY,), DICE, special="dice"),
    Builtin("roll(x)", "Rolls a dice value, or on a table.", "a roll of {0}",
            None, (ANY,), ANY, special="roll"),
    Builtin("pick(n, list)", "Draws `n` items at random, none twice.",
            "{0} drawn at random from {1}",
            None, (NUMBER, _LIST), operator.itemgetter(1), becomes="pick"),
    Builtin("faces(4d6)", "Lists the kept dice, highest first.", "the single dice of {0}",
            None, (NUMBER,), _NUMBERS, special="faces"),
]
# fmt: on
FUNCTIONS = {builtin.name: builtin for builtin in _DECLARED}
