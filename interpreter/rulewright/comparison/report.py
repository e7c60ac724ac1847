"""What a comparison finds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from rulewright.definitions.definition import Key
from rulewright.language.numbers import Number

CaseInputs = Mapping[str, Any] | str


class Location(NamedTuple):
    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Change:
    """One definition that was added, removed or changed."""

    kind: Literal["added", "removed", "changed"]
    path: str
    old: str | None
    """Its text on the old side; None if it is not there."""
    new: str | None
    old_location: Location | None
    new_location: Location | None
    affects: tuple[str, ...] = ()
    """Each value that it can reach, as `rule.value`."""
    breaking: str = ""
    """Why sheets or programs written for the old side may stop working; empty if they cannot."""
    variant: str = ""
    """The variant that made the change, if one did."""
    topic: str = ""
    source: str = ""
    label: str = ""
    assumed: bool = False
    """The ruleset says that it is its own guess, and not the author's."""
    key: Key = field(default=(), repr=False, compare=False)
    spelt_out: tuple[str, str] = field(default=("", ""), repr=False, compare=False)
    """Both texts as a reader is shown them, with what `inherited` stands for put in."""
    columns: frozenset[str] | None = field(default=None, repr=False, compare=False)
    """For a sheet, or a row that is a record on both sides, the inputs or columns that differ."""
    constraints: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """Each constraint that it can reach, as `rule.name`."""


@dataclass(frozen=True)
class Effect:
    """A value that differs for some inputs. `old` and `new` are Odds where dice are involved."""

    rule: str
    value: str
    inputs: CaseInputs
    old: Any
    new: Any
    causes: tuple[Change, ...] = ()
    case: str = ""
    """The sheet or example that the inputs come from."""
    units: tuple[str, str] = ("", "")
    """What each side counts it in."""
    label: str = ""
    hidden: bool = False


@dataclass(frozen=True)
class Legality:
    """A constraint that is broken on one side only. `old` or `new` is its message."""

    rule: str
    constraint: str
    inputs: CaseInputs
    old: str | None
    new: str | None
    margin: Number | None = None
    """By how much it is broken, if one comparison of numbers is what fails."""
    causes: tuple[Change, ...] = ()
    case: str = ""
    stays_illegal: bool = False
    """The case breaks some constraint on both sides."""
    chances: tuple[Fraction, Fraction] | None = None
    """Where dice decide, the chance that it breaks on each side."""
    conditions: tuple[str, str] = field(default=("", ""), repr=False, compare=False)
    """The constraint's text on each side that has it as its own."""
    is_sheet: bool = field(default=False, repr=False, compare=False)


@dataclass(frozen=True)
class Obstacle:
    """A question that failed, or passed the work budget, and so could not be compared."""

    rule: str
    value: str
    inputs: CaseInputs
    side: Literal["old", "new", "both"]
    over_budget: bool
    message: str
    case: str = ""
    wants_budget: bool = field(default=False, repr=False, compare=False)
    """It is the work budget that was passed, and no other limit."""


@dataclass(frozen=True)
class OneSided:
    """A difference that takes an input or a choice that only one side has."""

    found: Effect | Legality
    old: CaseInputs
    """The inputs, less what the old side does not have."""
    new: CaseInputs


@dataclass(frozen=True)
class Search:
    """A search of the declared inputs for a simplest case in which a changed value differs."""

    rule: str
    value: str
    changes: tuple[Change, ...]
    tried: int
    exhaustive: bool
    """Every input that can bear on the value was tried."""
    varied: tuple[str, ...]
    held: tuple[str, ...]
    """Inputs that bear on it on one side only, and so stayed at their defaults."""
    found: Effect | Legality | Obstacle | None = None
    covers_shared: bool = False
    """Every input that both sides accept was tried."""
    one_sided: OneSided | None = None
    limit: Obstacle | None = field(default=None, repr=False, compare=False)
    """What stopped its tries, if a limit stopped them all."""
    proved: bool = False
    """The sides are equal on all inputs, by trying them all or by the solver."""
    bounds: tuple[str, ...] = ()
    """If the solver found them equal only within bounds, those: `gear has at most 3 items`."""
    unproved: str = ""
    """Why the solver gave no answer, where one might have been had."""


@dataclass(frozen=True)
class Finding:
    """All that one edit, or one knot of edits, does. `lead` is the most telling part."""

    lead: Effect | Legality
    legality: tuple[Legality, ...]
    effects: tuple[Effect, ...]

    @property
    def causes(self) -> tuple[Change, ...]:
        return self.lead.causes


class Treatment(NamedTuple):
    path: str
    text: str


@dataclass(frozen=True)
class Topic:
    """How each of two unrelated games handles one subject."""

    name: str
    old: tuple[Treatment, ...]
    new: tuple[Treatment, ...]


@dataclass(frozen=True)
class Comparison:
    old: str
    new: str
    related: bool
    """False for two different games, which are lined up by topic and not run."""
    changes: tuple[Change, ...]
    rewordings: tuple[Change, ...]
    effects: tuple[Effect, ...] = ()
    legality: tuple[Legality, ...] = ()
    findings: tuple[Finding, ...] = ()
    searches: tuple[Search, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()
    topics: tuple[Topic, ...] = ()
    cases_run: int = 0
    """How many sheets and examples ran on both sides."""
    cases_not_run: int = 0
    about: str = field(default="", repr=False, compare=False)
    """What the new side says of itself, if it is a variant of the old."""

    def __bool__(self) -> bool:
        return bool(self.changes or self.rewordings)
