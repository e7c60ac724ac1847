"""Writes a term as a Python expression. This is the one place that gives a term its meaning."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, Protocol

from rulewright.dice.rolls import roll_cost, total_roller
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Game
from rulewright.ir.terms import Op, Term
from rulewright.language.numbers import Number
from rulewright.language.tables import Table
from rulewright.language.types import Kind
from rulewright.runtime.compiler.arithmetic import write_number, write_rounded
from rulewright.runtime.compiler.code import Code, listing
from rulewright.runtime.run import pool_of, within_length
from rulewright.runtime.sizes import holds_more, usual_size

Frame = tuple[Any, ...]
"""A rule's values in order, then its origin and its own violations. See `bodies`."""

_CHEAP_ROLL = 30
_CALL_COST = 20
_LARGE_RESULT = 2000
_SLOW_STEP = 12
_READS = {Op.SLOT, Op.CONSTANT, Op.FIELD, Op.CHOSEN, Op.LOOKUP}
_RECORDED = _READS | {Op.DICE, Op.PICK, Op.EACH, Op.CALL}


class Mode(Enum):
    ROLL = auto()
    RECORD = auto()
    FORESEE = auto()
    """No dice are rolled, and what depends on them is left unknown."""


class Linker(Protocol):
    """What compiled code needs from the rest of its ruleset."""

    game: Game

    def constant(self, name: str) -> Any: ...
    def preset(self, wanted: Input, raw: object) -> Any: ...
    def body(self, rule: str, given: tuple[str, ...], mode: Mode) -> Callable[..., Frame]: ...


class Writer:
    """`fallible` holds the slots that may hold a Failure. `owner` is the value being written."""

    def __init__(self, linker: Linker, code: Code, mode: Mode, lists_violations: bool) -> None:
        self.linker, self.code, self.mode = linker, code, mode
        self.lists_violations = lists_violations
        self.fallible: set[int] = set()
        self.owner = ""
        self.spends = False

    def write(self, term: Term) -> str:
        source: str = _BY_OP[term.op](self, term)
        if self.mode is Mode.RECORD and term.op in _RECORDED and term.place:
            return f"run.saw({self.code.hold(term)}, {source})"
        return source

    def all(self, terms: Sequence[Term]) -> list[str]:
        return [self.write(term) for term in terms]

    def calling(self, term: Term, function: Callable[..., Any] | str, *arguments: str) -> str:
        if isinstance(function, str):
            self.spends = True
        name = f"run.{function}" if isinstance(function, str) else self.code.hold(function)
        return self.code.at(self.owner, term.place, f"{name}({', '.join(arguments)})")

    def paid(self, term: Term, items: Term, work_each: int = 1) -> str:
        """A list that `term` is about to go through."""
        if term.op is Op.COMPARE and items.type.item.kind is Kind.LIST:
            return self.calling(term, "kept", self.write(items))
        if items.op is Op.LIST:
            return self.write(items)
        return self.calling(term, "over", self.write(items), str(work_each))


def _slot(writer: Writer, term: Term) -> str:
    name = f"v{term.detail}"
    if term.detail in writer.fallible:
        return f"({name} if {name}.__class__ is not Failure else {name}.throw())"
    return name


def _field(writer: Writer, term: Term) -> str:
    result, *choice = writer.all(term.operands)
    if choice:
        indexes = writer.code.hold({name: value.index for name, value in term.detail.items()})
        source = f"{result}[{indexes}[{choice[0]}]]"
    else:
        source = f"{result}[{term.detail.index}]"
    return f"present({source})" if term.fallible or writer.mode is Mode.FORESEE else source


def _look_up(writer: Writer, term: Term) -> str:
    table, key = writer.all(term.operands)
    if writer.mode is Mode.RECORD:
        return writer.calling(term, "looked_up", writer.code.hold(term), table, key)
    if not term.fallible:
        return f"{table}.cells[{key}]"
    return writer.calling(term, Table.look_up, table, key)


def _compare(writer: Writer, term: Term) -> str:
    first, *others = (
        writer.paid(term, operand) if _may_be_long(operand) else writer.write(operand)
        for operand in term.operands
    )
    rest = (f" {operator} {other}" for operator, other in zip(term.detail, others, strict=True))
    return f"({first}{''.join(rest)})"


def _may_be_long(term: Term) -> bool:
    # A modifier's test of an `any_of` has no place, and its list is no longer than its choices.
    return term.type.kind is Kind.LIST and term.place is not None


def write_if(
    writer: Writer, term: Term, branch: Callable[[Writer, Term], str] = Writer.write
) -> str:
    arms = []
    while term.op is Op.IF:
        condition, then, term = term.operands
        test = writer.write(condition)
        arms.append(f"{branch(writer, then)} if {test} else ")
    return f"({''.join(arms)}{branch(writer, term)})"


def _list(writer: Writer, term: Term) -> str:
    return _held(writer, term, listing(writer.all(term.operands)))


def _held(writer: Writer, term: Term, source: str) -> str:
    may_be_large = holds_more(writer.linker.game, term.type.item)
    return writer.calling(term, "kept", source) if may_be_large else source


def _effort(term: Term) -> int:
    """The work of a term. Fractions and powers take far longer than other operations."""
    divisions = (each.detail.count("/") for each in term.walk() if each.op is Op.PRODUCT)
    applied = sum(each.op is Op.APPLY for each in term.walk())
    return term.size + _SLOW_STEP * (sum(divisions) + 2 * applied)


def _joined(chunks: list[tuple[Any, ...]]) -> tuple[Any, ...]:
    within_length(sum(map(len, chunks)))
    return tuple([item for chunk in chunks for item in chunk])


def _each(writer: Writer, term: Term) -> str:
    items, condition, item = term.operands
    variable, is_nested = term.detail
    source = writer.paid(term, items, _effort(condition) + _effort(item))
    test = (
        "" if condition.op is Op.LITERAL and condition.detail else f" if {writer.write(condition)}"
    )
    made = f"[{writer.write(item)} for v{variable} in {source}{test}]"
    return _held(
        writer, term, writer.calling(term, _joined, made) if is_nested else f"tuple({made})"
    )


def _higher(first: Number, second: Number) -> Number:
    """Twice as quick as `max`, which takes any number of arguments."""
    return second if second > first else first


def _lower(first: Number, second: Number) -> Number:
    return second if second < first else first


def _function(writer: Writer, term: Term) -> str:
    function, operands = term.detail, term.operands
    is_list = [operand.type.kind is Kind.LIST for operand in operands]
    if function.name in ("floor", "ceil"):
        return write_rounded(writer, operands[0], upwards=function.name == "ceil")
    if function.name in ("max", "min") and len(operands) > 1 and not any(is_list):
        for_two, for_more = (_higher, max) if function.name == "max" else (_lower, min)
        native = writer.code.hold(for_two if len(operands) == 2 else for_more)
        return f"{native}({', '.join(writer.all(operands))})"
    cost = {"length": 0, "nth": 0, "only": 0, "sort": 10}.get(function.name, 1)
    arguments = [
        writer.paid(term, operand, cost) if listed and cost else writer.write(operand)
        for operand, listed in zip(operands, is_list, strict=True)
    ]
    if function.gathers and is_list != [True]:
        arguments = [
            listing("*" * star + each for star, each in zip(is_list, arguments, strict=True))
        ]
    return writer.calling(term, function.run, *arguments)


def _dice(writer: Writer, term: Term) -> str:
    style, as_faces = term.detail
    arguments = [writer.code.hold(style), *writer.all(term.operands)]
    if writer.mode is Mode.RECORD:
        return writer.calling(term, "threw", writer.code.hold(term), *arguments)
    if not as_faces and not term.fallible:
        pool = pool_of(style, *(operand.detail for operand in term.operands))
        if roll_cost(pool) <= _CHEAP_ROLL:
            return writer.calling(term, total_roller(pool), "run.below")
    return writer.calling(term, "faces" if as_faces else "total", *arguments)


def _listed_under(broken: list[Any], name: str, frame: Frame) -> Frame:
    for inner, message, span in frame[-1]:
        broken.append((f"{name}.{inner}" if name else inner, message, span))
    return frame


def _call(writer: Writer, term: Term) -> str:
    name, given = term.detail
    rule = writer.linker.game.rule(name)
    mode = Mode.FORESEE if writer.mode is Mode.FORESEE and rule.rolls else Mode.ROLL
    run = writer.calling(term, "paying", str(_CALL_COST + rule.size))
    source = writer.calling(
        term, writer.linker.body(name, given, mode), run, *writer.all(term.operands)
    )
    if usual_size(writer.linker.game, term.type) > _LARGE_RESULT:
        source = writer.calling(term, "kept", source)
    if not (writer.lists_violations and rule.can_break):
        return source
    return f"{writer.code.hold(_listed_under)}(broken, {writer.code.hold(writer.owner)}, {source})"


def _move(writer: Writer, term: Term) -> str:
    assert term.type.scale
    return f"{writer.code.hold(term.type.scale.move)}({', '.join(writer.all(term.operands))})"


_BY_OP: dict[Op, Callable[[Writer, Term], str]] = {
    Op.LITERAL: lambda writer, term: writer.code.hold(term.detail),
    Op.CONSTANT: lambda writer, term: writer.code.hold(writer.linker.constant(term.detail)),
    Op.PRESET: lambda writer, term: writer.code.hold(writer.linker.preset(*term.detail)),
    Op.SLOT: _slot,
    Op.FIELD: _field,
    Op.CHOSEN: _field,
    Op.LOOKUP: _look_up,
    Op.SUM: write_number,
    Op.PRODUCT: write_number,
    Op.COMPARE: _compare,
    Op.NOT: lambda writer, term: f"(not {writer.write(term.operands[0])})",
    Op.LOGIC: lambda writer, term: f"({f' {term.detail} '.join(writer.all(term.operands))})",
    Op.IF: write_if,
    Op.LIST: _list,
    Op.RANGE: lambda writer, term: writer.calling(term, "range", *writer.all(term.operands)),
    Op.EACH: _each,
    Op.FUNCTION: _function,
    Op.APPLY: lambda writer, term: writer.calling(term, term.detail, *writer.all(term.operands)),
    Op.MOVE: _move,
    Op.DICE: _dice,
    Op.PICK: lambda writer, term: writer.calling(term, "pick", *writer.all(term.operands)),
    Op.CALL: _call,
}
