"""Words for estimates from the same dice. Each says that it is one, and gives its interval."""

from fractions import Fraction
from math import floor, isfinite, log10
from typing import Any

from rulewright.comparison.differences import Difference, PairedEstimate
from rulewright.diagnostics.wording import shortened
from rulewright.render.words import for_players
from rulewright.runtime.odds.distribution import Odds

_MOST_OUTCOMES = 2
_LONGEST = 40


def estimated_movement(old: Odds, new: PairedEstimate, units: tuple[str, str] = ("", "")) -> str:
    clear = [each for each in new.differences if each.is_clear][:_MOST_OUTCOMES]
    if clear[1:] and clear[0].estimate == -clear[1].estimate:
        del clear[1]  # What one gains the other loses.
    told = "; ".join(_with_interval(old, new, each, units) for each in clear or new.differences[:1])
    return f"{'estimate' if clear else 'unclear estimate'}: {told}"


def estimated_cell(old: Odds, new: PairedEstimate, units: tuple[str, str] = ("", "")) -> str:
    """For a table, which has `note_on` under it."""
    each = new.differences[0]
    return f"~{_figures(old, new, each, units)} ({_bounds(each)}){'?' * (not each.is_clear)}"


def note_on(new: PairedEstimate) -> str:
    return (
        f"~ marks an estimate from {rolls_of(new)}. In brackets is the 95% interval of the change."
        " With ?, it includes 0, and more samples may tell."
    )


def rolls_of(new: PairedEstimate) -> str:
    rolls = f"{new.samples:,} roll{'s' * (new.samples > 1)}"
    return f"{rolls} with the same dice on both sides, seed {new.seed}"


def differences_json(new: object) -> dict[str, Any]:
    """The key that a record gains if its `new` is an estimate."""
    if not isinstance(new, PairedEstimate):
        return {}
    return {"differences": [e._asdict() | {"is_clear": e.is_clear} for e in new.differences]}


def _with_interval(old: Odds, new: Odds, each: Difference, units: tuple[str, str]) -> str:
    alike = "" if each.rolls_apart else "; every roll came out alike"
    return f"{_figures(old, new, each, units)} (95% interval of the change: {_bounds(each)}{alike})"


def _figures(old: Odds, new: Odds, each: Difference, units: tuple[str, str]) -> str:
    places = _places(each)
    if each.outcome is None:
        was, now = (f" {unit}" * bool(unit) for unit in units)
        before, after = (_rounded(side.mean, places) for side in (old, new))
        return f"mean {before}{was * (was != now)} → {after}{now}"
    before, after = (_rounded(100 * side[each.outcome], places) for side in (old, new))
    outcome = "" if each.outcome is True else shortened(for_players(each.outcome), _LONGEST)
    return f"{outcome} {before}% → {after}%".lstrip()


def _bounds(each: Difference) -> str:
    """A bound is never rounded to 0, where it could be read as lying on either side."""
    scale, places = 1 if each.outcome is None else 100, _places(each)
    ends = [scale * each.low, scale * each.high]
    while places < 9 and any(end and not round(end, places) for end in ends):
        places += 1
    return f"{ends[0]:+,.{places}f} to {ends[1]:+,.{places}f}{' points' * (scale > 1)}"


def _places(each: Difference) -> int:
    """Enough for two digits of the interval's width, and no more than the rolls can tell."""
    width = (each.high - each.low) * (1 if each.outcome is None else 100)
    return max(0, 1 - floor(log10(width))) if width and isfinite(width) else 0


def _rounded(number: Fraction, places: int) -> str:
    return f"{float(number):,.{places}f}" if places else f"{round(number):,}"
