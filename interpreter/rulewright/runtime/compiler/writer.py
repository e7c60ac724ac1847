"""Writes a term as a Python expression. This is the one place that gives a term its meaning."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from typing import Any, Protocol, assert_never

from rulewright.diagnostics.work import spend
from rulewright.dice.rolls import roll_cost, total_roller
from rulewright.ir import terms as ir
from rulewright.ir.frames import Frame as Frame
from rulewright.ir.frames import value_named
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Game
from rulewright.ir.terms import Term, value_of
from rulewright.language.lists import within_length
from rulewright.language.tables import Table
from rulewright.language.templates import Template
from rulewright.language.types import Kind, Type
from rulewright.runtime.compiler.arithmetic import write_number, write_rounded
from rulewright.runtime.compiler.code import Code, listing
from rulewright.runtime.run import Run, pool_of, pricer
from rulewright.runtime.same_dice import called
from rulewright.runtime.sizes import holds_more, usual_size

_CHEAP_ROLL = 30
_CALL_COST = 20
_LARGE_RESULT = 2000
_SHORT_TEXT = 100
_VIOLATION_COST = 8
_RECORDED = (ir.Slot, ir.Constant, ir.Field, ir.Chosen, ir.Lookup, ir.Each, ir.Draw)


class Mode(Enum):
    ROLL = auto()
    RECORD = auto()
    """Notes what each term comes to, but not inside the rules that it calls."""
    LIST_DICE = auto()
    """Notes only the dice, also those of the rules that it calls."""
    FORESEE = auto()
    """No dice are rolled, and what depends on them is left unknown."""
    SAME_DICE = auto()
    """Says what each roll is for, and in which call and pass, so that two rulesets can share it."""


_NAMES_DICE = (Mode.RECORD, Mode.LIST_DICE, Mode.SAME_DICE)


class Linker(Protocol):
    """What compiled code needs from the rest of its ruleset."""

    game: Game

    def constant(self, name: str) -> Any: ...
    def preset(self, wanted: Input, raw: object) -> Any: ...
    def body(self, rule: str, given: tuple[str, ...], mode: Mode) -> Callable[..., Frame]: ...

    def filled(self, mode: Mode, run: Run, template: Template) -> str: ...


class Writer:
    """`fallible` holds the slots that may hold a Failure. `owner` is the value being written."""

    def __init__(self, linker: Linker, code: Code, mode: Mode, lists_violations: bool) -> None:
        self.linker, self.code, self.mode = linker, code, mode
        self.lists_violations = lists_violations
        self.fallible: set[int] = set()
        self.owner = ""
        self.spends = False

    def write(self, term: Term) -> str:
        source = _meaning(self, term)
        if self.mode is Mode.RECORD and isinstance(term, _RECORDED) and term.place:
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
        compares = (
            term.builtin.compares or term.builtin.ignores_order
            if isinstance(term, ir.Function)
            else not isinstance(term, ir.Each)
        )
        item = items.type.item
        if compares and (item.kind in (Kind.LIST, Kind.RESULT) or _may_be_long_text(item)):
            return self.calling(term, "kept", self.write(items))
        # A `for` has paid for more than a quick look at each item that it makes.
        if isinstance(items, ir.ListOf) or (isinstance(items, ir.Each) and work_each == 1):
            return self.write(items)
        pay = "through" if isinstance(term, ir.Each) else "over"
        return self.calling(term, pay, self.write(items), str(work_each))


def _meaning(writer: Writer, term: Term) -> str:
    hold = writer.code.hold
    match term:
        case ir.Slot(number):
            name = f"v{number}"
            checked = f"({name} if {name}.__class__ is not Failure else {name}.throw())"
            return checked if number in writer.fallible else name
        case ir.Literal(value):
            return hold(value)
        case ir.Sum() | ir.Product():
            return write_number(writer, term)
        case ir.Field(result) | ir.Chosen(result) if result.type.alternatives:
            name = hold(term.name) if isinstance(term, ir.Field) else writer.write(term.choice)
            read = hold(partial(value_named, writer.linker.game))
            return _present(writer, term, f"{read}({writer.write(result)}, {name})")
        case ir.Field(result, _, index):
            return _present(writer, term, f"{writer.write(result)}[{index}]")
        case ir.If():
            return write_if(writer, term)
        case ir.Compare(_, operators):
            return _compare(writer, term, operators)
        case ir.Member(_, _, negated):
            return _compare(writer, term, ["not in" if negated else "in"])
        case ir.Apply(function, arguments):
            return writer.calling(term, function, *writer.all(arguments))
        case ir.Function():
            return _function(writer, term)
        case ir.Constant(name):
            return hold(writer.linker.constant(name))
        case ir.Preset(wanted, written):
            return hold(writer.linker.preset(wanted, written))
        case ir.Chosen(result, choice, indexes):
            source = f"{writer.write(result)}[{hold(indexes)}[{writer.write(choice)}]]"
            return _present(writer, term, source)
        case ir.Lookup():
            return _look_up(writer, term)
        case ir.Not(operand):
            return f"(not {writer.write(operand)})"
        case ir.Logic(operands, operator):
            return f"({f' {operator} '.join(writer.all(operands))})"
        case ir.ListOf(items):
            return _held(writer, term, listing(writer.all(items)))
        case ir.Range():
            return writer.calling(term, "range", *writer.all(term.children))
        case ir.Each():
            return _each(writer, term)
        case ir.Move(rung, stages):
            assert term.type.scale
            return f"{hold(term.type.scale.move)}({writer.write(rung)}, {writer.write(stages)})"
        case ir.Dice():
            return _dice(writer, term)
        case ir.Roll(dice, as_faces):
            if writer.mode in _NAMES_DICE:
                return writer.calling(
                    term, "cast", hold(term), hold(writer.owner), writer.write(dice)
                )
            return writer.calling(term, "hand" if as_faces else "rolled", writer.write(dice))
        case ir.Fill():
            return _fill(writer, term)
        case ir.Pick():
            return writer.calling(term, "pick", *writer.all(term.children))
        case ir.Call():
            return _call(writer, term)
    assert_never(term)


def _present(writer: Writer, term: Term, source: str) -> str:
    return f"present({source})" if term.fallible or writer.mode is Mode.FORESEE else source


def _look_up(writer: Writer, term: ir.Lookup) -> str:
    table, key = writer.write(term.table), writer.write(term.key)
    if writer.mode is Mode.RECORD:
        return writer.calling(term, "looked_up", writer.code.hold(term), table, key)
    return (
        writer.calling(term, Table.look_up, table, key)
        if term.fallible
        else f"{table}.cells[{key}]"
    )


def _compare(writer: Writer, term: Term, operators: Sequence[str]) -> str:
    first, *others = (
        writer.paid(term, operand) if _may_be_long(operand) else writer.write(operand)
        for operand in term.children
    )
    if all(_may_be_long_text(operand.type) for operand in term.children):
        others = [writer.calling(term, "compared", each) for each in others]
    rest = (f" {operator} {other}" for operator, other in zip(operators, others, strict=True))
    return f"({first}{''.join(rest)})"


def _may_be_long(term: Term) -> bool:
    # A modifier's test of an `any_of` has no place, and its list is no longer than its choices.
    return term.type.kind is Kind.LIST and term.place is not None


def _may_be_long_text(of: Type) -> bool:
    if of.kind is not Kind.TEXT:
        return False
    return of.choices is None or max(map(len, of.choices), default=0) > _SHORT_TEXT


def write_if(
    writer: Writer, term: Term, branch: Callable[[Writer, Term], str] = Writer.write
) -> str:
    arms = []
    while isinstance(term, ir.If):
        test = writer.write(term.condition)
        arms.append(f"{branch(writer, term.then)} if {test} else ")
        term = term.otherwise
    return f"({''.join(arms)}{branch(writer, term)})"


def _held(writer: Writer, term: Term, source: str) -> str:
    may_be_large = holds_more(writer.linker.game, term.type.item)
    return writer.calling(term, "kept", source) if may_be_large else source


def _joined(chunks: list[tuple[Any, ...]]) -> tuple[Any, ...]:
    within_length(sum(map(len, chunks)))
    return tuple([item for chunk in chunks for item in chunk])


def _each(writer: Writer, term: ir.Each) -> str:
    source = writer.paid(term, term.items, term.condition.size + term.item.size)
    test = "" if value_of(term.condition) else f" if {writer.write(term.condition)}"
    made = f"[{writer.write(term.item)} for v{term.variable} in {source}{test}]"
    whole = writer.calling(term, _joined, made) if term.is_nested else f"tuple({made})"
    return _held(writer, term, whole)


def _function(writer: Writer, term: ir.Function) -> str:
    builtin, operands = term.builtin, term.arguments
    is_list = [operand.type.kind is Kind.LIST for operand in operands]
    if builtin.rounds in ("down", "up"):
        return write_rounded(writer, operands[0], upwards=builtin.rounds == "up")
    if builtin.unlisted and len(operands) > 1 and not any(is_list):
        quick = writer.code.hold(builtin.unlisted[len(operands) > 2])
        return f"{quick}({', '.join(writer.all(operands))})"
    arguments = [
        writer.paid(term, each, builtin.cost) if listed and builtin.cost else writer.write(each)
        for each, listed in zip(operands, is_list, strict=True)
    ]
    if builtin.gathers and is_list != [True]:
        starred = ("*" * star + each for star, each in zip(is_list, arguments, strict=True))
        arguments = [listing(starred)]
    assert builtin.run
    source = writer.calling(term, builtin.run, *arguments)
    return _held(writer, term, source) if builtin.grows else source


def _dice(writer: Writer, term: ir.Dice) -> str:
    hold, numbers = writer.code.hold, writer.all(term.children)
    if writer.mode in _NAMES_DICE:
        return writer.calling(term, "threw", hold(term), hold(writer.owner), *numbers)
    if term.as_faces:
        return writer.calling(term, "faces", hold(term.style), *numbers)
    if not term.fallible:
        pool = pool_of(term.style, *map(value_of, term.children))
        if roll_cost(pool) <= _CHEAP_ROLL:
            return writer.calling(term, total_roller(pool), "run.below")
    return writer.calling(term, "total", hold(pricer(term.style)), *numbers)


def _fill(writer: Writer, term: ir.Fill) -> str:
    hold, cell = writer.code.hold, writer.write(term.cell)
    if writer.mode is Mode.RECORD:
        fill = hold(partial(writer.linker.filled, Mode.LIST_DICE))
        return writer.calling(term, "noting_rolls", hold(term), fill, cell)
    run = writer.calling(term, "paying", str(_CALL_COST))
    return writer.calling(term, partial(writer.linker.filled, writer.mode), run, cell)


def _listed_under(broken: list[Any], name: str, frame: Frame) -> Frame:
    spend(_VIOLATION_COST * len(frame[-1]))
    for inner, message, span in frame[-1]:
        broken.append((f"{name}.{inner}" if name else inner, message, span))
    return frame


def _call(writer: Writer, term: ir.Call) -> str:
    rule = writer.linker.game.rule(term.rule)
    mode = writer.mode if rule.rolls and writer.mode is not Mode.RECORD else Mode.ROLL
    run = writer.calling(term, "paying", str(_CALL_COST + rule.size))
    body = writer.linker.body(term.rule, term.given, mode)
    if mode is Mode.SAME_DICE:
        body = partial(called, body, term, writer.owner)
    source = writer.calling(term, body, run, *writer.all(term.arguments))
    if usual_size(writer.linker.game, term.type) > _LARGE_RESULT:
        source = writer.calling(term, "kept", source)
    if not (writer.lists_violations and rule.can_break):
        return source
    return f"{writer.code.hold(_listed_under)}(broken, {writer.code.hold(writer.owner)}, {source})"
