"""The built-in functions, each declared once: its name, its signature and its code."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, floor
from typing import Any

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


@dataclass(frozen=True)
class Function:
    name: str
    usage: str
    run: Callable[..., Any] | None
    """None for the two that roll dice, which the checker turns into draws."""
    takes: tuple[Type, ...]
    gives: Callable[[Sequence[Type]], Type]
    optional: int = 0
    """How many of the last arguments may be left out."""
    repeats: bool = False
    """The last argument may be given many times."""
    gathers: bool = False
    """Takes items and lists of them, mixed; `run` gets them as one list."""
    can_fail: bool = False

    def __reduce__(self) -> tuple[Any, ...]:
        return _by_name, (self.name,)


def _by_name(name: str) -> Function:
    return FUNCTIONS[name]


def _number(_: Sequence[Type]) -> Type:
    return NUMBER


def _boolean(_: Sequence[Type]) -> Type:
    return BOOLEAN


def _first_item(arguments: Sequence[Type]) -> Type:
    return arguments[0].item


def _common(arguments: Sequence[Type]) -> Type:
    items = [each.item if each.kind is Kind.LIST else each for each in arguments]
    common = either(*items) or NUMBER
    return NUMBER if common.kind is Kind.ANY and ANY not in arguments else common


def _extreme(name: str, choose: Callable[[Sequence[Number]], Number]) -> Function:
    def run(numbers: Sequence[Number]) -> Number:
        if not numbers:
            raise EvaluationError(
                f"`{name}` of an empty list has no answer",
                f"add a value to fall back on, as in `{name}(0, list)`",
            )
        return choose(numbers)

    return _gathering(name, run, NUMBER, _common, can_fail=True)


def _gathering(
    name: str,
    run: Callable[..., Any],
    item: Type,
    gives: Callable[[Sequence[Type]], Type],
    can_fail: bool = False,
) -> Function:
    usage = f"{name}(a, b, ...)"
    return Function(name, usage, run, (item,), gives, repeats=True, gathers=True, can_fail=can_fail)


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


_LIST = list_of(ANY)

FUNCTIONS = {
    function.name: function
    for function in [
        Function("floor", "floor(x)", floor, (NUMBER,), _number),
        Function("ceil", "ceil(x)", ceil, (NUMBER,), _number),
        Function(
            "round",
            "round(x, places)",
            round_half_away,
            (NUMBER, NUMBER),
            _number,
            optional=1,
            can_fail=True,
        ),
        Function("abs", "abs(x)", abs, (NUMBER,), _number),
        Function("mod", "mod(a, b)", _mod, (NUMBER, NUMBER), _number, can_fail=True),
        Function("clamp", "clamp(x, low, high)", _clamp, (NUMBER,) * 3, _number, can_fail=True),
        _extreme("min", min),
        _extreme("max", max),
        _gathering("sum", add_up, NUMBER, _number),
        _gathering("count", sum, BOOLEAN, _number),
        _gathering("any", any, BOOLEAN, _boolean),
        _gathering("all", all, BOOLEAN, _boolean),
        Function("length", "length(list)", len, (_LIST,), _number),
        Function("nth", "nth(list, 1)", _nth, (_LIST, NUMBER), _first_item, can_fail=True),
        Function("only", "only(list)", _only, (_LIST,), _first_item, can_fail=True),
        Function(
            "sort",
            "sort(items, keys, ...)",
            _sort,
            (_LIST, _LIST),
            lambda arguments: arguments[0],
            optional=1,
            repeats=True,
            can_fail=True,
        ),
        Function("pick", "pick(n, list)", None, (NUMBER, _LIST), lambda arguments: arguments[1]),
        Function("faces", "faces(4d6)", None, (NUMBER,), lambda _: list_of(NUMBER)),
    ]
}
