"""What `--each` finds."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from rulewright.comparison.report import Showcase

Verdict = Literal[
    "differs", "equal", "unclear", "none found", "absent", "not compared", "impossible"
]


@dataclass(frozen=True)
class Move:
    """What it does to add one variant, or to take it away."""

    verdict: Verdict
    size: Fraction = Fraction(0)
    case: Showcase | None = None
    """The figure that was asked for, or else the case that shows the largest effect."""
    on: tuple[str, ...] = ()
    """The variants that it needs, which are there both before and after."""
    along: tuple[str, ...] = ()
    """The variants that must come or go with it."""
    reason: str = ""
    """Why it was not compared, or is impossible."""
    over_budget: bool = False

    @property
    def old(self) -> Any:
        """The case's first figure before the move; None if there is none."""
        return self.case.figures[0].old if self.case and self.case.figures else None

    @property
    def new(self) -> Any:
        return self.case.figures[0].new if self.case and self.case.figures else None


@dataclass(frozen=True)
class VariantEffect:
    variant: str
    title: str
    alone: Move
    left_out: Move
    overridden_by: tuple[str, ...]
    """The later variants that change all of its definitions again."""

    @property
    def size(self) -> Fraction:
        return max(self.alone.size, self.left_out.size)


class Each(list[VariantEffect]):
    """The variants of a stack, the one that matters most first."""

    def __init__(
        self,
        variants: Iterable[VariantEffect],
        base: str,
        is_on_old: bool,
        is_one_figure: bool,
        skipped: tuple[str, ...],
    ) -> None:
        """`skipped` names the rules that were too costly to play a part."""
        super().__init__(variants)
        self.base, self.is_on_old = base, is_on_old
        self.is_one_figure, self.skipped = is_one_figure, skipped
