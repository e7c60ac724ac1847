"""The best legal build, as callers see it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from rulewright.diagnostics.notebook_hook import Drawn
from rulewright.language.numbers import Number

if TYPE_CHECKING:
    from rulewright.search.builds.binding import Binding

STOPPED = "it was stopped"


class Asked(NamedTuple):
    ruleset: str
    title: str
    rule: str
    value: str
    label: str
    unit: str
    when: str | None
    lowest: bool
    is_chance: bool
    is_mean: bool
    settings: dict[str, object]


@dataclass(frozen=True, kw_only=True)
class Build:
    """Legal inputs, and their score."""

    inputs: dict[str, Any]
    """All that was given or varied, ready for `evaluate`."""
    score: Number
    """The value, its mean, or its chance of true."""
    interval: tuple[float, float] | None = None
    """If the score is an estimate, its 95% confidence interval."""
    samples: int | None = None
    """The rolls behind an estimate."""
    changes: dict[str, Any] = field(default_factory=dict)
    """The constants and cells that were varied, ready for `Ruleset.changed`."""
    sheet: dict[str, Any] = field(repr=False)
    """The inputs without those that are at their defaults."""

    @property
    def exact(self) -> bool:
        return self.interval is None


@dataclass(frozen=True, kw_only=True)
class Best(Build, Drawn):
    """The best legal build if it is `proved`, and otherwise the best that was found."""

    proved: bool
    bounds: tuple[str, ...]
    """In words, the limits on the builds that were looked at."""
    unbounded: bool
    """The score has no limit, so this build is only an example."""
    runners_up: list[Build]
    binding: list["Binding"]
    method: str
    """`tried all`, `solver` or `search`."""
    reason: str
    """Why it is not proved."""
    tried: int
    """How many builds were worked out."""
    seed: int
    variant: str = ""
    """If variants were varied, the one that this build is for."""
    by_variant: dict[str, "Best | None"] = field(default_factory=dict)
    """The answer for the ruleset itself and for each variant; None where no build is legal."""
    asked: Asked = field(repr=False, compare=False)
