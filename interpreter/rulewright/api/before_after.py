"""One value's odds on two sides, over inputs that are typed as on a command line."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from rulewright.api.arguments import read_inputs
from rulewright.api.paired_cells import paired_cells
from rulewright.api.ruleset import Ruleset, program_of
from rulewright.api.selection import remarks_of
from rulewright.api.sweep_axes import read_vary
from rulewright.api.sweep_cells import read_axes
from rulewright.api.sweep_versions import has_name
from rulewright.checker.coerce_inputs import match_name
from rulewright.comparison.differences import PairedEstimate
from rulewright.comparison.samples import Sampler
from rulewright.comparison.sides import are_equal
from rulewright.comparison.sizes import units_clash
from rulewright.comparison.steps import part_of
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import InputError, LimitError, RulewrightError, reword
from rulewright.diagnostics.watch import Progress
from rulewright.runtime.odds.distribution import Odds

_FOR_A_TRY_AT_EXACT_ODDS = 12


class Cells(NamedTuple):
    """Each side's odds, for each tuple of varied inputs."""

    axes: dict[str, list[Any]]
    odds: dict[tuple[Any, ...], tuple[Odds, Odds]]
    label: str
    units: tuple[str, str]
    not_compared: list[dict[str, list[Any]]]
    """For each side, the values of varied inputs that only it has."""

    @property
    def units_differ(self) -> bool:
        return units_clash(*self.units)

    @property
    def differ(self) -> bool:
        return self.units_differ or any(
            new.is_clear if isinstance(new, PairedEstimate) else not are_equal(old, new)
            for old, new in self.odds.values()
        )


def before_and_after(
    sides: tuple[Ruleset, Ruleset],
    question: str,
    sheet: str | None,
    typed: Sequence[str],
    vary: Sequence[str],
    budget: int | None,
    progress: Progress | None,
    sampler: Sampler | None = None,
) -> Cells:
    """An input that only one side has is not put to the other."""
    rule, _, value = question.partition(".")
    if any(each.lstrip().startswith("+") for each in vary):
        raise InputError("a diff cannot vary variants", "use `--each`, or `odds` with `--vary +`")
    inputs, offered = [], []
    for side, other in zip(sides, sides[::-1], strict=True):
        fixed, varied = (
            [each for each in texts if _has(side, rule, each) or not _has(other, rule, each)]
            for texts in (typed, vary)
        )
        inputs.append(read_inputs(side, rule, sheet, fixed))
        offered.append(read_vary(side, rule, varied))
    # A bare name stands for all its values, of which only the shared ones can be compared.
    axes = {}
    for name in (each.partition("=")[0].strip() for each in vary):
        first, *rest = (each[name] for each in offered if name in each)
        axes[name] = [value for value in first if all(value in each for each in rest)]
    unshared = [
        {name: rest for name in own if (rest := [e for e in own[name] if e not in axes[name]])}
        for own in offered
    ]
    axes = read_axes(axes)
    owned = [{name: axes[name] for name in axes if name in each} for each in offered]
    if sampler and not budget:
        budget = limits.ODDS_WORK // _FOR_A_TRY_AT_EXACT_ODDS

    def column(number: int) -> list[Odds]:
        side, own = sides[number], owned[number]
        told = part_of(progress, number, 100 if sampler else 2)
        asked: dict[str, Any] = {"inputs": inputs[number], "budget": budget, "progress": told}
        try:
            found = (
                side.sweep(rule, value, vary=own, **asked)
                if own
                else {(): side.odds(rule, value, **asked)}
            )
        except RulewrightError as error:
            reword(error, f"in `{program_of(side).target}`: {error.message}")
            raise
        places = [place for place, name in enumerate(axes) if name in own]
        return [found[tuple(key[place] for place in places)] for key in product(*axes.values())]

    pairs: Iterator[tuple[Odds, Odds]]
    try:
        pairs = zip(column(0), column(1), strict=True)
    except LimitError:
        if not sampler:
            raise
        asked = list(zip(map(program_of, sides), inputs, owned, strict=True))
        pairs = paired_cells(asked, question, axes, sampler, progress)
    odds = dict(zip(product(*axes.values()), pairs, strict=True))
    was, now = (remarks_of(program_of(side), rule, value) for side in sides)
    return Cells(axes, odds, now.label or was.label, (was.unit, now.unit), unshared)


def _has(side: Ruleset, rule: str, argument: str) -> bool:
    program = program_of(side)
    return has_name(program.game, program.rule_named(rule).name, argument.partition("=")[0].strip())


def side_with(sides: tuple[Ruleset, Ruleset], rule: str) -> Ruleset:
    """The new side, unless only the old one has the rule."""
    return next((each for each in sides[::-1] if match_name(rule, each.rules)), sides[1])
