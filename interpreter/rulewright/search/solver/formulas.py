"""Formulas for the solver, as plain trees. What is known already never becomes one."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

Sort: TypeAlias = Literal["Bool", "Int", "Real"]


class Undecided(Exception):
    """The solver has no answer. `reason` completes "It is not proved, as"."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True)
class Opaque:
    """A variable, or a function that the solver does not look into. Equal keys make one."""

    key: Any
    work_out: Callable[..., Any] | None = field(default=None, compare=False)
    """From its operands to its value, to put right what the solver has guessed."""


@dataclass(frozen=True, eq=False, slots=True)
class Formula:
    """An operand that is a text stands for a whole number of its own."""

    sort: Sort
    operator: str | Opaque
    operands: tuple[Any, ...] = ()


Truth: TypeAlias = bool | Formula


def variable(key: Hashable, sort: Sort) -> Formula:
    return Formula(sort, Opaque(key))


def negated(truth: Truth) -> Truth:
    if isinstance(truth, bool):
        return not truth
    return truth.operands[0] if truth.operator == "not" else Formula("Bool", "not", (truth,))


def _joined(operator: str, decisive: bool, truths: Iterable[Truth]) -> Truth:
    open_ = []
    for each in truths:
        if each is decisive:
            return decisive
        if isinstance(each, Formula):
            open_.append(each)
    if len(open_) > 1:
        return Formula("Bool", operator, tuple(open_))
    return open_[0] if open_ else not decisive


def all_of(*truths: Truth) -> Truth:
    return _joined("and", False, truths)


def any_of(*truths: Truth) -> Truth:
    return _joined("or", True, truths)


def implies(condition: Truth, truth: Truth) -> Truth:
    return any_of(negated(condition), truth)


def agree(first: Truth, second: Truth) -> Truth:
    if isinstance(first, bool):
        return second if first else negated(second)
    if isinstance(second, bool):
        return agree(second, first)
    return first is second or Formula("Bool", "=", (first, second))


def truth_if(condition: Truth, then: Truth, otherwise: Truth) -> Truth:
    if then is otherwise:
        return then
    if any(isinstance(each, bool) for each in (condition, then, otherwise)):
        return any_of(all_of(condition, then), all_of(negated(condition), otherwise))
    return Formula("Bool", "ite", (condition, then, otherwise))
