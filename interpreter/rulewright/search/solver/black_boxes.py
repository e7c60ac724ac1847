"""Any function of the evaluator, applied to values that are not yet known.

Where they have few combinations, the function is run on each. Otherwise the solver guesses its
answers, and is put right each time that it guesses wrong.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from math import prod
from typing import Any

from rulewright.diagnostics.errors import RulewrightError
from rulewright.language.types import Kind, Type
from rulewright.search.solver import amounts
from rulewright.search.solver.amounts import Unsettled
from rulewright.search.solver.formulas import Formula, Opaque, Undecided, all_of, negated
from rulewright.search.solver.ledger import Ledger
from rulewright.search.solver.values import (
    Cases,
    Guarded,
    Row,
    Value,
    Word,
    branches,
    is_known,
    one_of,
)

_MOST_COMBINATIONS = 1_000
_WORK_OF_A_CASE = 300


def by_case(ledger: Ledger, value: Value, work: Callable[[Value], Value]) -> Value:
    """The work, done for each of the things that a choice, a row or a result can be."""
    if not isinstance(value, Cases):
        return work(value)
    ledger.spend(_WORK_OF_A_CASE * len(value.branches))
    return one_of([(c, ledger.under(c, partial(work, each))) for c, each in value.branches])


def apply(
    ledger: Ledger,
    function: Callable[..., Any],
    arguments: Sequence[Value],
    gives: Type,
    key: Hashable = None,
    is_whole: bool = False,
) -> Value:
    """Functions with equal keys are the same function. By default it is its own key."""
    if all(map(is_known, arguments)):
        return function(*arguments)
    if (cases := _combinations(map(_cases, arguments))) is not None:
        return by_case(ledger, Cases(tuple(cases)), lambda known: function(*known))
    if gives.kind not in (Kind.NUMBER, Kind.TEXT):
        raise Undecided(f"the solver cannot work out {gives} from so many values")
    if (place := next((n for n, e in enumerate(arguments) if isinstance(e, Cases)), -1)) >= 0:
        before, after = arguments[:place], arguments[place + 1 :]
        return by_case(
            ledger,
            arguments[place],
            lambda each: apply(ledger, function, [*before, each, *after], gives, key, is_whole),
        )
    operands = tuple(_operand(each) for each in arguments if not is_known(each))
    known = tuple(each if is_known(each) else type(each) for each in arguments)

    def answer(decode: Callable[[Any], str], *guessed: Any) -> Any:
        rest = iter(guessed)
        own = (
            decode(next(rest)) if e is Word else next(rest) if isinstance(e, type) else e
            for e in known
        )
        with suppress(RulewrightError):
            return function(*own)

    name = key or key_of(function), known
    ledger.fail_if(
        Formula("Bool", Opaque((name, "fails"), lambda *g: answer(*g) is None), operands)
    )
    is_text = gives.kind is Kind.TEXT
    guess = Formula("Int" if is_text or is_whole else "Real", Opaque(name, answer), operands)
    return Word(guess) if is_text else Unsettled(guess)


def key_of(function: Callable[..., Any]) -> Hashable:
    """The same on both sides of a diff."""
    return (function.func, function.args) if isinstance(function, partial) else function


def _operand(value: Value) -> Formula:
    if isinstance(value, Unsettled):
        return amounts.as_formula(value)
    if isinstance(value, Word | Formula):
        return value.code if isinstance(value, Word) else value
    raise Undecided("the solver cannot follow what is done with a list here")


def _cases(value: Value) -> Sequence[Guarded] | None:
    """All that a value can be, or None if that is too much."""
    if isinstance(value, Formula):
        return [(value, True), (negated(value), False)]
    if isinstance(value, Unsettled):
        found = amounts.possible(value, _MOST_COMBINATIONS)
        return [(amounts.compare("==", value, each), each) for each in found] if found else None
    if isinstance(value, Row):
        lists = _combinations(_entry_cases(*each) for each in value.entries)
        return lists and [(c, tuple(e for e in items if e is not None)) for c, items in lists]
    return branches(value) if all(is_known(each) for _, each in branches(value)) else None


def _entry_cases(is_in: Any, item: Value) -> Sequence[Guarded] | None:
    if (found := _cases(item)) is None or is_in is True:
        return found
    return [(negated(is_in), None), *((all_of(is_in, c), each) for c, each in found)]


def _combinations(options: Iterable[Sequence[Guarded] | None]) -> list[Guarded] | None:
    lists: list[Sequence[Guarded]] = []
    for each in options:
        if each is None or prod(map(len, lists)) * len(each) > _MOST_COMBINATIONS:
            return None
        lists.append(each)
    return [
        (all_of(*(c for c, _ in picks)), tuple(each for _, each in picks))
        for picks in product(*lists)
    ]
