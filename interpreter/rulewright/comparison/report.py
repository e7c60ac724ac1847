"""What a comparison finds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from rulewright.comparison.differences import Difference, PairedEstimate
from rulewright.definitions.definition import Key
from rulewright.language.numbers import Number

if TYPE_CHECKING:
    from rulewright.comparison.stack_report import Each

CaseInputs = Mapping[str, Any] | str
FEW_CHANGES = 12
"""A diff with no more than this is short enough to be told in full."""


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

    def __hash__(self) -> int:
        return hash(self.path)


def rules_reached(changes: Iterable[Change]) -> set[str]:
    return {name.partition(".")[0] for each in changes for name in each.affects}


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

    @property
    def differences(self) -> tuple[Difference, ...]:
        """For an estimate, how far its mean or its chances move, with their intervals."""
        return self.new.differences if isinstance(self.new, PairedEstimate) else ()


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
    """What stopped some of its tries, or all."""
    proved: bool = False
    """The sides are equal on all inputs, by trying them all or by the solver."""
    bounds: tuple[str, ...] = ()
    """If the solver found them equal only within bounds, those: `gear has at most 3 items`."""
    unproved: str = ""
    """Why the solver gave no answer, where one might have been had."""
    label: str = ""

    @property
    def difference(self) -> Effect | Legality | None:
        found = self.one_sided.found if self.one_sided else self.found
        return None if isinstance(found, Obstacle) else found

    @property
    def verdict(self) -> Literal["differs", "equal", "not compared", "none found"]:
        if self.found or self.one_sided:
            return "differs"
        if self.proved:
            return "equal"
        was_compared = self.bounds or (self.tried and not self.limit)
        return "none found" if was_compared else "not compared"


@dataclass(frozen=True)
class Finding:
    """All that one edit, or one knot of edits, does. `lead` is the most telling part."""

    lead: Effect | Legality
    legality: tuple[Legality, ...]
    effects: tuple[Effect, ...]

    @property
    def causes(self) -> tuple[Change, ...]:
        return self.lead.causes


@dataclass(frozen=True)
class Figure:
    """One value in a showcase. Each of its three answers is Odds where dice are involved."""

    value: str
    label: str
    units: tuple[str, str]
    old: Any
    """None if the old side has no such value, or cannot run the case."""
    new: Any
    without: Any = None
    """The new side's answer with this house rule left out, where `old` does not tell that."""
    at: Mapping[str, Any] = field(default_factory=dict)
    """The input that is set otherwise than in its showcase, if one is."""


@dataclass(frozen=True)
class Showcase:
    """A case that shows what a house rule does."""

    rule: str
    label: str
    inputs: CaseInputs
    case: str
    figures: tuple[Figure, ...]
    legality: tuple[Legality, ...] = ()
    causes: tuple[Change, ...] = ()
    """The house rule's own changes that play a part in it."""
    shared_with: tuple[str, ...] = ()
    """The other house rules whose part in it could not be told apart."""
    breaks: tuple[str, ...] = ()
    """The constraints that it breaks, other than those of `legality`."""
    unread: tuple[str, ...] = ()
    """Its inputs that the new side no longer reads."""
    across: tuple[Figure, ...] = ()
    """Its first figure again, for each choice of an input that the house rule turns on."""
    is_sheet: bool = field(default=False, repr=False, compare=False)
    input_names: Mapping[str, tuple[str, str]] = field(default_factory=dict, repr=False)
    """The label and the unit of each input, and of those inside it, as `by.Might`."""
    default_sheets: Mapping[str, str] = field(default_factory=dict, repr=False)
    """The sheet that each input stands for if it is not given."""


@dataclass(frozen=True)
class HouseRule:
    """The changes under one `source` heading, of one variant, or in one knot of edits."""

    title: str
    kind: Literal["source", "variant", "edits", "rest"]
    variant: str
    changes: tuple[Change, ...]
    size: Fraction = Fraction(0)
    cases: tuple[Showcase, ...] = ()
    """The most telling first."""
    undone_by: tuple[str, ...] = ()
    """The other house rules that cancel or override it."""


class Treatment(NamedTuple):
    path: str
    text: str


@dataclass(frozen=True)
class Topic:
    """How each of two unrelated games handles one subject."""

    name: str
    old: tuple[Treatment, ...]
    new: tuple[Treatment, ...]
    old_answers: tuple[Showcase, ...] = ()
    """One for each rule that has an answer in it. A figure is in `new`, where one could be had."""
    new_answers: tuple[Showcase, ...] = ()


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
    house_rules: tuple[HouseRule, ...] = ()
    """The largest effect first."""
    estimates: tuple[Effect, ...] = ()
    """All that was sampled. Those whose interval leaves out 0 are among `effects` too."""
    each: "Each | tuple[()]" = ()
    """If it was asked for, what each variant of the new side does."""
    unread: tuple[str, ...] = ()
    """The inputs that the new side takes but no longer reads, as `rule.input`."""
    proved_equal: bool = False
    """Every change is proved to make no difference."""
    given_cases: frozenset[str] = field(default=frozenset(), repr=False, compare=False)
    """The names of the caller's own cases."""
    narrowed_to: str = field(default="", repr=False, compare=False)
    """The rule that the caller asked about, if any."""
    asked_value: str = field(default="", repr=False, compare=False)
    about: str = field(default="", repr=False, compare=False)
    """What the new side says of itself, if it is a variant of the old."""

    def __bool__(self) -> bool:
        return bool(self.changes or self.rewordings)
