"""The single lines of a comparison's outline: a movement, a cause, an obstacle."""

from collections.abc import Sequence

from rulewright.comparison.report import (
    Effect,
    Legality,
    Obstacle,
    Search,
)
from rulewright.definitions.remarks import titled
from rulewright.render.diffs.parts import Detail, detail, move
from rulewright.render.diffs.phrases import (
    as_arguments,
    chances,
    movement,
)
from rulewright.render.words import in_words

MOST_NAMES = 6
_LONGEST_INPUTS = 90


def some(names: Sequence[str], most: int | None) -> str:
    rest = names[most:] if most is not None and len(names) > most + 1 else []
    return ", ".join(names[: len(names) - len(rest)]) + (f" and {len(rest)} more" if rest else "")


def called(item: Effect | Legality | Obstacle) -> str:
    """An example's name may be true of only one side, so its inputs stand for it."""
    if isinstance(item.inputs, str):
        return f"{item.rule} {item.case or item.inputs}"
    inputs = as_arguments(item.inputs)
    is_long = len(inputs) > _LONGEST_INPUTS and item.case
    return f'{item.rule}, as in "{item.case}"' if is_long else f"{item.rule} {inputs}".strip()


def move_detail(item: Effect | Legality) -> Detail:
    if isinstance(item, Legality):
        return legality_detail(item)
    moved = movement(item.old, item.new, item.units)
    return move(titled(item.value, item.label), moved, item.old, item.new, item.units)


def legality_detail(item: Legality) -> Detail:
    if item.chances:
        return detail("warning", item.constraint, f"broken {chances(*item.chances)}")
    what = f"{item.constraint} by {in_words(item.margin)}" if item.margin else item.constraint
    if item.stays_illegal:
        verb = "no longer breaks" if item.new is None else "now breaks"
        return detail("warning", "still illegal", f"it {verb} {what}: {item.new or item.old}")
    if item.new is None:
        return detail("warning", "now legal", f"it broke {what}: {item.old}")
    return detail("warning", "now illegal", f"it breaks {what}: {item.new}")


def obstacle_detail(found: Obstacle, is_narrowed: bool) -> Detail:
    sides = "both sides" if found.side == "both" else f"the {found.side} side"
    if found.wants_budget:
        more = "`--budget`" if is_narrowed else f"`--rule {found.rule}`"
        advice = f"`--samples 1000` estimates it, and {more} gives it more"
        said = f"not compared: it exceeds the work budget on {sides}; {advice}"
    elif found.over_budget:
        said = f"not compared: it exceeds a limit on {sides}: {found.message}; try `--samples 1000`"
    else:
        said = f"fails on {sides}: {found.message}"
    return detail("warning", found.value, said)


def nothing_found(search: Search, is_narrowed: bool) -> str:
    held = (
        f", with {some(search.held, MOST_NAMES)} (on one side only) at the default"
        if search.held
        else ""
    )
    if search.exhaustive and not search.proved:
        return "its own odds are equal on all inputs"
    if search.exhaustive and not search.varied:
        return "equal, and it depends on no input"
    if search.exhaustive:
        return f"equal on all {search.tried:,} inputs of {some(search.varied, MOST_NAMES)}{held}"
    if search.proved:
        return "proved equal on all inputs"
    if search.bounds:
        return f"equal within these bounds: {'; '.join(search.bounds)}{held}"
    if not search.tried and search.held:
        return f"not compared: `{search.held[0]}` must be given, and no value fits both sides"
    if not search.tried:
        more = "`--budget`" if is_narrowed else f"`--rule {search.rule}`"
        return f"not compared: the work budget is spent; {more} gives it more"
    tries = "1 try" if search.tried == 1 else f"{search.tried:,} tries"
    if search.limit:
        where = f"{tries} came out alike, but `{called(search.limit)}` is too costly for exact odds"
        return f"not compared: {where}; with those inputs, `--samples 1000` estimates it"
    covered = ", which is all that both sides accept" if search.covers_shared and not held else ""
    return f"no difference found in {tries}{covered}{held}"
