"""What an evaluation gives a caller: a Result, its violations, and values in their public form."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rulewright.checker.coerce_inputs import match_name
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.notebook_hook import Drawn
from rulewright.diagnostics.wording import printable, suggest
from rulewright.ir.rules import PASSES, Rule
from rulewright.language.numbers import simplest
from rulewright.language.tables import Band, Table
from rulewright.language.types import Kind, Type
from rulewright.runtime.compiler.bodies import ORIGIN, VIOLATIONS
from rulewright.runtime.compiler.writer import Frame
from rulewright.runtime.explain.explanation import Explanation
from rulewright.runtime.explain.tree import explain, explain_pass
from rulewright.runtime.failures import Failure
from rulewright.runtime.program import Evaluated, Program
from rulewright.runtime.sizes import measure


@dataclass(frozen=True)
class Violation:
    """A broken constraint, with the place where it is defined."""

    name: str
    message: str
    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return printable(f"{self.name}: {self.message}")


class NoSuchValue(InputError, KeyError):
    """A KeyError too, so that `get` and `in` work as on any mapping."""


class Record(Mapping[Any, Any]):
    """A read-only row of a table, or a rule's values as one outcome of odds."""

    def __init__(self, values: dict[Any, Any]) -> None:
        self._values = values

    def __getitem__(self, key: Any) -> Any:
        return self._values[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return repr(self._values)


class Result(Evaluated, Drawn, Mapping[str, Any]):
    """A read-only mapping of all of a rule's values. One that failed unneeded is absent."""

    __slots__ = ()

    def __init__(self, program: Program, rule: Rule, frame: Frame, tape: list[int] | None) -> None:
        self._program = program
        self._rule = rule
        self._frame = frame
        self._tape = tape

    def __getitem__(self, name: str) -> Any:
        value = self._rule.values.get(name)
        if value is None:
            message = f"`{self._rule.name}` has no value `{name}`"
            raise NoSuchValue(message, suggest(str(name), self._rule.values))
        found = self._frame[value.index]
        if found.__class__ is int and not value.type.scale:
            return found
        if found.__class__ is Failure:
            raise NoSuchValue(f"`{name}` is absent: {found.message}", found.hint, found.span)
        return export(self._program, found, value.type, self._tape)

    def __contains__(self, name: object) -> bool:
        value = self._rule.values.get(name) if isinstance(name, str) else None
        return value is not None and self._frame[value.index].__class__ is not Failure

    def __iter__(self) -> Iterator[str]:
        measure(self._frame)
        return (name for name in self._rule.values if name in self)

    def __len__(self) -> int:
        return sum(name in self for name in self._rule.values)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return f"<Result of {self._rule.name}: {dict(self)!r}>"

    @property
    def violations(self) -> list[Violation]:
        """The broken constraints: the rule's own, those of its calls, and those of its inputs."""
        measure(self._frame)
        return violations_of(self._program, self._rule, self._frame)

    def explain(self, name: str) -> Explanation:
        """How a value came about. A dotted name, such as `gear[2].cost`, reaches into a result.

        For a repeat, `passes` tells each pass, `passes[2]` the second, and `passes[2].name` a
        value in it.
        """
        measure(self._frame)
        result, (*steps, last) = self, str(name).split(".")
        in_pass = None
        for step in steps:
            if result._is_a_pass(step):
                in_pass = result._pass_number(step)
            else:
                result, in_pass = result._reach(step, in_pass), None
        if result._is_a_pass(last):
            return explain_pass(result, export, result._pass_number(last))
        return explain(result, result._value_name(last), export, in_pass)

    def _value_name(self, written: str) -> str:
        name = match_name(written, self._rule.values) or written
        if name not in self._rule.values:
            self[name]
        return name

    def _is_a_pass(self, step: str) -> bool:
        is_own_value = PASSES in self._rule.values and not self._rule.repeat
        return step.startswith(f"{PASSES}[") and not is_own_value

    def _pass_number(self, step: str) -> int:
        passes = self[PASSES] if self._rule.repeat else 0
        number = step.removeprefix(f"{PASSES}[").removesuffix("]")
        if number not in map(str, range(1, passes + 1)):
            raise InputError(f"there is no `{step}`", f"there were {passes} passes, counted from 1")
        return int(number)

    def _reach(self, step: str, in_pass: int | None) -> "Result":
        name, *places = step.replace("]", "").split("[")
        name = self._value_name(name)
        found = explain(self, name, export, in_pass).value if in_pass else self[name]
        for place in places:
            is_there = isinstance(found, tuple) and place in map(str, range(1, len(found) + 1))
            found = found[int(place) - 1] if is_there else None
        if not isinstance(found, Result):
            hint = "name a nested input or a call; an item of a list is `name[1]`, counted from 1"
            raise InputError(f"`{step}` is not the result of a rule", hint)
        return found

    def _inputs(self) -> dict[str, Any]:
        pairs = zip(self._rule.inputs.values(), self._frame[ORIGIN][2:], strict=False)
        return {each.name: export(self._program, value, each.type) for each, value in pairs}


def export(
    program: Program, value: Any, of: Type, tape: list[int] | None = None, as_record: bool = False
) -> Any:
    """A value of a running rule, as callers see it. An outcome of odds has no dice to explain."""
    if of.kind is Kind.NUMBER:
        return of.scale.rung(value) if of.scale else simplest(value)
    if of.kind is Kind.LIST:
        return tuple([export(program, item, of.item, tape, as_record) for item in value])
    if of.kind is Kind.RESULT:
        rule = program.game.rule(of.rule)
        if not as_record:
            return Result(program, rule, value, tape)
        return Record(
            {
                name: export(program, value[each.index], each.type, as_record=True)
                for name, each in rule.values.items()
                if value[each.index].__class__ is not Failure
            }
        )
    if isinstance(value, Table):
        cells = program.game.cells[value]
        return Record(
            {_key(key): export(program, cell, cells[key].type) for key, cell in value.cells.items()}
        )
    return value


def _key(key: Band | str) -> int | float | str:
    return key.low if isinstance(key, Band) and key.low == key.high else str(key)


def violations_of(program: Program, rule: Rule, frame: Frame) -> list[Violation]:
    found = (
        Violation(name, message, span.source.name, span.line, span.column)
        for name, message, span in _with_nested(program, rule, frame, "")
    )
    return list(dict.fromkeys(found))


def _with_nested(program: Program, rule: Rule, frame: Frame, path: str) -> Iterator[Any]:
    for name, message, span in frame[VIOLATIONS]:
        yield path + name, message, span
    for each, value in zip(rule.inputs.values(), frame[ORIGIN][2:], strict=False):
        yield from _inside(program, each.type, value, path + each.name)


def _inside(program: Program, of: Type, value: Any, path: str) -> Iterator[Any]:
    if of.kind is Kind.RESULT:
        yield from _with_nested(program, program.game.rule(of.rule), value, f"{path}.")
    elif not of.is_simple:
        for place, item in enumerate(value, 1):
            yield from _inside(program, of.item, item, f"{path}[{place}]")
