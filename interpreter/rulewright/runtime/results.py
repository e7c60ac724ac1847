"""What an evaluation gives a caller: a Result, its violations, and values in their public form."""

from collections.abc import Hashable, Iterator, Mapping, Set
from dataclasses import dataclass
from typing import Any

from rulewright.checker.coerce_inputs import value_named
from rulewright.diagnostics import limits
from rulewright.diagnostics.allowances import allowance, for_showing
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.notebook_hook import Drawn
from rulewright.diagnostics.wording import printable, suggest
from rulewright.diagnostics.work import spend
from rulewright.ir.frames import ORIGIN, VIOLATIONS, rule_of
from rulewright.ir.rules import PASSES, Rule
from rulewright.language.numbers import simplest
from rulewright.language.tables import Band, Table, read_key
from rulewright.language.types import Kind, Type
from rulewright.runtime.compiler.bodies import Pause
from rulewright.runtime.compiler.writer import Frame, Mode
from rulewright.runtime.explain.explanation import Explanation
from rulewright.runtime.explain.recorder import Roll
from rulewright.runtime.explain.replay import replay
from rulewright.runtime.explain.tree import explain, explain_pass
from rulewright.runtime.failures import Failure
from rulewright.runtime.program import Evaluated, Evaluation, Program
from rulewright.runtime.sizes import measure

_EXPORT_WORK, _VIOLATION_WORK = 6, 60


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

    def __contains__(self, key: object) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return repr(self._values)


class _Row(Record):
    key = ""


def key_of_row(value: object) -> str:
    """Empty for all but a row whose key is a word, such as one that `roll` drew."""
    return value.key if isinstance(value, _Row) else ""


class NextPass(dict[str, Any]):
    """Inputs that remember how many passes `at_most` still allows."""

    def __init__(self, inputs: dict[str, Any], passes_left: int | None) -> None:
        super().__init__(inputs)
        self.passes_left = passes_left


def passes_left(rule: Rule, inputs: object) -> int | None:
    return inputs.passes_left if rule.repeat and isinstance(inputs, NextPass) else None


class Result(Evaluated, Drawn, Mapping[str, Any]):
    """A read-only mapping of all of a rule's values. One that failed unneeded is absent."""

    __slots__ = ("_frame", "_pause", "_program", "_rule", "_seed", "_sheet", "_tape")

    def __init__(
        self,
        program: Program,
        rule: Rule,
        frame: Frame,
        tape: list[int] | None,
        sheet: str = "",
        seed: int | None = None,
        pause: Pause | None = None,
    ) -> None:
        self._program = program
        self._rule = rule
        self._frame = frame
        self._tape = tape
        self._sheet = sheet
        self._seed = seed
        self._pause = pause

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
        spend(measure(self._frame))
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
        spend(measure(self._frame))
        return violations_of(self._program, self._rule, self._frame)

    @property
    def seed(self) -> int | None:
        """The seed that was given to `evaluate`."""
        return self._seed

    @property
    def rolls(self) -> list[Roll]:
        """Each roll in the order in which it was made, in called rules and all passes too."""
        if not self._rule.rolls:
            return []
        message, hint = "there are too many rolls to list", "roll fewer dice"
        behind = self._program, self._rule, self._frame, self._tape, Mode.LIST_DICE
        return allowance(limits.ODDS_WORK, message, hint).running(replay, *behind).rolls

    @property
    def next(self) -> dict[str, Any] | None:
        """The inputs of the next pass, if `passes` stopped a repeat that is not over."""
        if not self._pause or self._pause.arguments is None:
            return None
        return NextPass(self._inputs(self._pause.arguments), self._pause.passes_left)

    def explain(self, name: str) -> Explanation:
        """How a value came about. A dotted name, such as `gear[2].cost`, reaches into a result.

        For a repeat, `passes` tells each pass, `passes[2]` the second, and `passes[2].name` a
        value in it.
        """
        spend(measure(self._frame))
        hint = "use smaller inputs, or for a repeat fewer passes, as with `--passes 100`"
        meter = for_showing(
            f"the explanation of `{name}`", hint, self._program.game.merged.spare_work
        )
        return meter.running(self._explain, *str(name).split("."))

    def _explain(self, step: str, *rest: str, in_pass: int | None = None) -> Explanation:
        if self._is_a_pass(step):
            number = self._pass_number(step)
            if rest:
                return self._explain(*rest, in_pass=number)
            return explain_pass(self._evaluation(), export, number)
        if rest:
            return self._reach(step, in_pass).explain(".".join(rest))
        return explain(self._evaluation(), self._value_name(step), export, in_pass)

    def _value_name(self, written: str) -> str:
        name = value_named(self._rule, written) or written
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
        found = explain(self._evaluation(), name, export, in_pass).value if in_pass else self[name]
        for place in places:
            is_there = isinstance(found, tuple) and place in map(str, range(1, len(found) + 1))
            found = found[int(place) - 1] if is_there else None
        if not isinstance(found, Result):
            hint = "name a nested input or a call; an item of a list is `name[1]`, counted from 1"
            raise InputError(f"`{step}` is not the result of a rule", hint)
        return found

    def _inputs(self, arguments: tuple[Any, ...] = ()) -> dict[str, Any]:
        pairs = zip(self._rule.inputs.values(), arguments or self._frame[ORIGIN][2:], strict=False)
        return {each.name: export(self._program, value, each.type) for each, value in pairs}

    def _evaluation(self) -> Evaluation:
        is_paused = self._pause is not None and self._pause.arguments is not None
        behind = self._program, self._rule, self._frame, self._tape
        return Evaluation(*behind, is_paused, self._sheet, self._inputs)


def export(
    program: Program, value: Any, of: Type, tape: list[int] | None = None, as_record: bool = False
) -> Any:
    """A value of a running rule, as callers see it. An outcome of odds has no dice to explain."""
    if of.kind is Kind.NUMBER:
        return of.scale.rung(value) if of.scale else simplest(value)
    if of.kind is Kind.LIST:
        spend(_EXPORT_WORK * len(value))
        return tuple([export(program, item, of.item, tape, as_record) for item in value])
    if of.kind is Kind.RESULT:
        rule = rule_of(program.game, value)
        spend(_EXPORT_WORK * (2 + as_record * len(value)))
        if not as_record:
            return Result(program, rule, value, tape)
        return Record(
            {
                name: export(program, value[each.index], each.type, as_record=True)
                for name, each in rule.values.items()
                if value[each.index].__class__ is not Failure
            }
        )
    if of.kind is Kind.TEMPLATE:
        return str(value)
    if isinstance(value, Table):
        cells = program.game.cells[value]
        spend(_EXPORT_WORK * (8 + 2 * len(cells)))
        row = _Row(
            {_key(k): export(program, cell, cells[k].type) for k, cell in value.cells.items()}
        )
        key = value.name.removeprefix(value.owner)[1:-1]
        row.key = key if isinstance(read_key(key), str) and "[" not in key else ""
        return row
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
    spend(len(frame) + _VIOLATION_WORK * len(frame[VIOLATIONS]))
    for name, message, span in frame[VIOLATIONS]:
        yield path + name, message, span
    for each, value in zip(rule.inputs.values(), frame[ORIGIN][2:], strict=False):
        yield from _inside(program, each.type, value, path + each.name)


def _inside(program: Program, of: Type, value: Any, path: str) -> Iterator[Any]:
    if of.kind is Kind.RESULT:
        yield from _with_nested(program, rule_of(program.game, value), value, f"{path}.")
    elif of.kind is Kind.LIST and not of.is_simple:
        for place, item in enumerate(value, 1):
            yield from _inside(program, of.item, item, f"{path}[{place}]")


def read_only(value: Any) -> Any:
    """A copy that cannot be changed, and can be a key."""
    if isinstance(value, Mapping) and not isinstance(value, Result):
        return Record({name: read_only(each) for name, each in value.items()})
    if isinstance(value, list | tuple | Set):
        return tuple(map(read_only, sorted(value, key=str) if isinstance(value, Set) else value))
    return value if isinstance(value, Hashable) else repr(value)
