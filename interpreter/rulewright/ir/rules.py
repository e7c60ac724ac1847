"""A checked ruleset: its rules as ordered steps over numbered slots."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from rulewright.definitions.definition import Definition, Key, Merged
from rulewright.diagnostics.messages import Diagnostic
from rulewright.diagnostics.spans import Place, Span
from rulewright.ir.index import ReferenceIndex
from rulewright.ir.inputs import Input
from rulewright.ir.parsed import ParsedRule
from rulewright.ir.terms import Slot, Term
from rulewright.language.scales import Scale
from rulewright.language.tables import Band, Table
from rulewright.language.templates import Template
from rulewright.language.types import Type

PASSES = "passes"


class Role(Enum):
    FORMULA = auto()
    INHERITED = auto()
    CONDITION = auto()
    EFFECT = auto()
    CONSTRAINT = auto()
    REPEAT = auto()


@dataclass(frozen=True, eq=False)
class Part:
    """One piece of a designer's text. It becomes one step, or three if its stages must net out."""

    role: Role
    owner: str
    """The value or constraint that it serves."""
    definition: Definition | None
    place: Place


class Step(NamedTuple):
    slot: int
    term: Term
    part: Part


def uncertain_slots(steps: Iterable[Step], varying: Iterable[int] = ()) -> set[int]:
    """The slots that depend on dice, or on those that are `varying` already."""
    found = set(varying)
    for step in steps:
        if step.term.rolls or not step.term.reads.isdisjoint(found):
            found.add(step.slot)
    return found


class Effect(NamedTuple):
    """One effect on a value, by the slots that tell whether it fired and what it did."""

    part: Part
    condition: Step
    before: Slot
    after: Slot
    passed_over: Slot | None = None
    """In a group: true if its modifier is on, but a larger one applies in its place."""


@dataclass(frozen=True, eq=False)
class Value:
    name: str
    rule: str
    index: int
    """Its place in a result."""
    type: Type
    slot: int
    definition: Definition | None
    formula: Step | None = None
    """The formula as written, before it is cut into steps. None for an input."""
    parts: tuple[Step, ...] = ()
    """The steps that a given value replaces: the formula, or its rung and then its stages."""
    effects: tuple[Effect, ...] = ()
    is_root: bool = True
    """Nothing in the rule refers to it, so its failure is an error."""
    may_be_absent: bool = False


class Constraint(NamedTuple):
    name: str
    slot: int
    message: Term
    fallback: str
    """The message when its values cannot be had."""
    has_own_message: bool
    part: Part


class Repeat(NamedTuple):
    until: int
    next: dict[int, int]
    """For each input's slot that changes, the slot that holds its next value."""
    at_most: int | None
    span: Span


@dataclass(frozen=True, eq=False)
class Rule:
    """The first slots are the inputs, as given. Steps come after those that they read."""

    name: str
    definition: Definition | None
    inputs: dict[str, Input]
    values: dict[str, Value]
    steps: tuple[Step, ...]
    constraints: tuple[Constraint, ...]
    repeat: Repeat | None
    slot_count: int
    rolls: bool
    can_break: bool
    """It has constraints, or calls a rule that has."""
    depth: int
    size: int
    """How many terms it has, which is about the work of one pass."""
    show: tuple[str, ...] = ()
    """The values that are its answer."""
    returns: Value | None = None
    tell: Value | None = None
    """The text, or the texts, that tell a pass of its repeat."""


class CellType(NamedTuple):
    type: Type
    span: Span


class Expectation(NamedTuple):
    path: str
    query: Term
    expected: Any
    """A value, for `odds` a mapping from outcomes to chances, for `printed` the text."""
    span: Span


class Example(NamedTuple):
    name: str
    rule: str
    inputs: Any
    given: dict[str, Any]
    expect: tuple[Expectation, ...]
    odds: tuple[Expectation, ...]
    printed: tuple[Expectation, ...]
    violations: tuple[str, ...]
    span: Span


@dataclass(eq=False)
class Game:
    """Filled in by the checker, and never changed after. None marks a broken definition."""

    merged: Merged
    scales: dict[str, Scale | None] = field(default_factory=dict)
    rungs: dict[str, Scale | None] = field(default_factory=dict)
    tables: dict[str, Table | None] = field(default_factory=dict)
    cells: dict[Table, dict[Band | str, CellType]] = field(default_factory=dict)
    constants: dict[str, Rule | None] = field(default_factory=dict)
    """Each is a rule with one value and no inputs."""
    rules: dict[str, Rule | None] = field(default_factory=dict)
    inputs: dict[str, dict[str, Input]] = field(default_factory=dict)
    sheets: dict[str, dict[str, dict[str, Any]]] = field(default_factory=dict)
    templates: dict[Template, Rule | Diagnostic] = field(default_factory=dict)
    """Each template cell as a rule with one value, or else what is wrong with it."""
    examples: list[Example] = field(default_factory=list)
    parsed: dict[Key, ParsedRule] = field(default_factory=dict)
    """Each rule and constant."""
    index: ReferenceIndex = field(default_factory=ReferenceIndex)
    used: frozenset[Key] = frozenset()
    """The definitions that its rules read."""
    needs: dict[Key, frozenset[Key]] = field(default_factory=dict)
    """What each rule and constant calls, holds or reads, in the order in which they are checked."""

    def key_of(self, rule: str, value: str) -> Key:
        """The definition of one of a rule's values. That of `passes` is its repeat."""
        if (each := self.inputs.get(rule, {}).get(value)) and each.definition:
            return each.definition.key  # With `inputs_from`, it stands in another rule.
        key = "rules", rule, "formulas", value
        return key if key in self.merged.definitions else ("rules", rule, "repeat")

    def only_required(self, rule: str) -> Input | None:
        """The input that a bare value fills, if the rule has just one without a default."""
        required = [each for each in self.inputs[rule].values() if each.default is None]
        return required[0] if len(required) == 1 else None

    def rule(self, name: str) -> Rule:
        """A rule of a game that has no errors."""
        rule = self.rules[name]
        assert rule
        return rule
