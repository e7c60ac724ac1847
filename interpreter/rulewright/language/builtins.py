"""The built-in functions. All that the checker, the compiler and the odds know of one is here."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil, floor
from typing import Any, Literal

from rulewright.diagnostics.errors import EvaluationError
from rulewright.diagnostics.wording import counted, suggest
from rulewright.language.numbers import (
    Number,
    add_up,
    division_by_zero,
    round_half_away,
    show_number,
    whole,
)
from rulewright.language.types import ANY, BOOLEAN, NUMBER, Kind, Type, either, list_of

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
    run: Callable[..., Any] | None
    """None if it always `becomes` something else."""
    takes: tuple[Type, ...]
    gives: Type | Callable[[Types], Type] = NUMBER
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
    becomes: Literal["", "faces", "pick", "search"] = ""
    """The term that the checker makes of it, in place of a call."""
    rounds: Literal["", "down", "up"] = ""
    """Lets the compiler divide whole numbers, with no fraction between."""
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
    items = [each.item if each.kind is Kind.LIST else each for each in arguments]
    common = either(*items) or NUMBER
    return NUMBER if common.kind is Kind.ANY and ANY not in arguments else common


def _extreme(choose: Callable[..., Number], about: str, of_two: Callable[..., Number]) -> Builtin:
    name = choose.__name__

    def run(numbers: Sequence[Number]) -> Number:
        if not numbers:
            hint = f"add a value to fall back on, as in `{name}(0, list)`"
            raise EvaluationError(f"`{name}` of an empty list has no answer", hint)
        return choose(numbers)

    def shrink(items: tuple[Any, ...]) -> tuple[Any, ...]:
        return (choose(items),) if items else ()

    fold = Fold(lambda first, second: shrink(first + second), shrink)
    usage, quick = f"{name}(a, b, ...)", (of_two, choose)
    return _gathering(
        usage, about, run, (NUMBER,), _common, can_fail=True, fold=fold, unlisted=quick
    )


def _mod(number: Number, divisor: Number) -> Number:
    if not divisor:
        raise division_by_zero()
    return number % divisor


def _clamp(number: Number, low: Number, high: Number) -> Number:
    if low > high:
        raise EvaluationError(
            f"`clamp` got a low end of {show_number(low)}, above its high end {show_number(high)}",
            "the order is `clamp(x, low, high)`",
        )
    return low if number < low else high if number > high else number


def _nth(items: Sequence[Any], place: Number) -> Any:
    position = whole("a place in a list", place)
    if not 1 <= position <= len(items):
        raise EvaluationError(
            f"there is no item {position} in a list of {len(items)}",
            "the first item is 1; test `length(list)` first",
        )
    return items[position - 1]


def _only(items: Sequence[Any]) -> Any:
    if len(items) != 1:
        raise EvaluationError(
            f"`only` needs exactly one item, and found {len(items) or 'none'}",
            "check the inputs that the list is chosen by, or test its `length` first",
        )
    return items[0]


def only_named(where: str, items: Sequence[Any], names: Sequence[str], wanted: str) -> Any:
    if not items:
        raise EvaluationError(f"`{where}` has no `{wanted}`", suggest(wanted, filter(None, names)))
    if len(items) > 1:
        raise EvaluationError(f"`{where}` has `{wanted}` {len(items)} times", "rename all but one")
    return items[0]


def _sort(items: Sequence[Any], *keys: Sequence[Any]) -> tuple[Any, ...]:
    for key in keys:
        if len(key) != len(items):
            raise EvaluationError(
                f"`sort` got {counted(len(items), 'item')} but {counted(len(key), 'key')}",
                "give one key for each item: `sort(items, [i.size for i in items])`",
            )
    ranks = list(zip(*(keys or [items]), strict=True))
    return tuple(items[place] for place in sorted(range(len(items)), key=ranks.__getitem__))


def _unordered_keys(arguments: Types) -> Iterator[Complaint]:
    for place, keys in list(enumerate(arguments))[len(arguments) > 1 :]:
        if not keys.item.is_a(Kind.NUMBER, Kind.TEXT, Kind.BOOLEAN):
            yield place, "which has no order", "give keys: `sort(items, [i.size for i in items])`"


_LIST = list_of(ANY)
_COUNTING = Fold(operator.add, joined_by="sum")
ANY_HOLDS, ALL_HOLD = Fold(operator.or_), Fold(operator.and_)
_gathering = partial(Builtin, repeats=True, gathers=True)

# fmt: off
_DECLARED = [
    Builtin("floor(x)", "Rounds down.", floor, (NUMBER,), rounds="down"),
    Builtin("ceil(x)", "Rounds up.", ceil, (NUMBER,), rounds="up"),
    Builtin("round(x, places)", "Rounds to the nearest; a half goes away from zero.",
            round_half_away, (NUMBER, NUMBER), optional=1, can_fail=True),
    Builtin("abs(x)", "Drops the sign.", abs, (NUMBER,)),
    Builtin("mod(a, b)", "The remainder, with the sign of the second number.",
            _mod, (NUMBER, NUMBER), can_fail=True),
    Builtin("clamp(x, low, high)", "Holds a number between a low and a high end.",
            _clamp, (NUMBER, NUMBER, NUMBER), can_fail=True),
    _extreme(min, "The lowest.", lambda first, second: second if second < first else first),
    _extreme(max, "The highest.", lambda first, second: second if second > first else first),
    _gathering("sum(a, b, ...)", "The total; 0 for an empty list.",
               add_up, (NUMBER,), fold=Fold(operator.add)),
    _gathering("count(a, b, ...)", "How many conditions hold.", sum, (BOOLEAN,), fold=_COUNTING),
    _gathering("any(a, b, ...)", "Whether at least one holds; false for an empty list.",
               any, (BOOLEAN,), BOOLEAN, fold=ANY_HOLDS),
    _gathering("all(a, b, ...)", "Whether each holds; true for an empty list.",
               all, (BOOLEAN,), BOOLEAN, fold=ALL_HOLD),
    Builtin("length(list)", "How many items.", len, (_LIST,), cost=0, fold=_COUNTING),
    Builtin("nth(list, 1)", "The item at a position, counted from 1.",
            _nth, (_LIST, NUMBER), _first_item, can_fail=True, cost=0),
    Builtin("only(list)", "The list's only item.",
            _only, (_LIST,), _first_item, can_fail=True, cost=0, becomes="search"),
    Builtin("sort(items, keys, ...)", "Lowest first.",
            _sort, (_LIST, _LIST), operator.itemgetter(0), optional=1, repeats=True,
            can_fail=True, check=_unordered_keys, cost=10, ignores_order=True),
    Builtin("pick(n, list)", "Draws `n` items at random, none twice.",
            None, (NUMBER, _LIST), operator.itemgetter(1), becomes="pick"),
    Builtin("faces(4d6)", "Lists the kept dice, highest first.",
            None, (NUMBER,), list_of(NUMBER), becomes="faces"),
]
# fmt: on
FUNCTIONS = {builtin.name: builtin for builtin in _DECLARED}
