"""The single lines of a comparison's outline: a movement, a cause, an obstacle."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rulewright.comparison.model import (
    Change,
    Effect,
    Legality,
    Obstacle,
    Search,
)
from rulewright.render.diffs.phrases import (
    Marked,
    abridged,
    as_arguments,
    marked,
    movement,
)
from rulewright.render.values import as_text

MOST_NAMES = 6


class Detail(NamedTuple):
    kind: Literal["move", "warning", "cause", "old", "new", "note", "command"]
    label: str
    text: Marked
    effect: Effect | None = None
    """For a move, what a page draws its chart from."""


def detail(
    kind: Literal["warning", "cause", "old", "new", "note", "command"], label: str, text: str
) -> Detail:
    return Detail(kind, label, [(text, False)])


def some(names: Sequence[str], most: int | None) -> str:
    rest = names[most:] if most is not None and len(names) > most + 1 else []
    return ", ".join(names[: len(names) - len(rest)]) + (f" and {len(rest)} more" if rest else "")


def called(item: Effect | Legality | Obstacle) -> str:
    is_named = isinstance(item.inputs, str) or len(as_arguments(item.inputs)) > 90
    return item.rule if is_named else f"{item.rule} {as_arguments(item.inputs)}".strip()


def is_a_sheet(item: Effect | Legality) -> bool:
    return isinstance(item, Legality) and item.inputs == item.case


def move_detail(item: Effect | Legality, with_case: bool = False) -> Detail:
    case = f"{item.case}: " if with_case else ""
    if isinstance(item, Effect):
        return Detail("move", case + item.value, [(movement(item.old, item.new), False)], item)
    by = f" by {as_text(item.margin)}" if item.margin else ""
    if item.new is None:
        return detail("warning", f"{case}now legal", f"it broke {item.constraint}{by}: {item.old}")
    return detail("warning", f"{case}now illegal", f"it breaks {item.constraint}{by}: {item.new}")


def cause_details(cause: Change, names_variant: bool) -> Iterator[Detail]:
    old, new = cause._spelt_out
    if cause._key[0] == "tables" or cause._key[2:] == ("repeat",):
        old, new = (f"{cause._key[1]}, {each}" if each else cause._key[1] for each in (old, new))
    if cause._key[0] == "tables" and len(cause._key) == 2:
        old, new = (f"the table {each}" for each in (old, new))
    by = [(f" [{cause.variant}]", False)] if names_variant and cause.variant else []
    if cause.kind == "changed":
        before, after = map(abridged, marked(old, new))
        yield Detail("cause", "was", before)
        yield Detail("cause", "now", after + by)
    else:
        label, text = ("new", new) if cause.kind == "added" else ("gone", old)
        yield Detail("cause", label, abridged([(text, False)]) + by)


def obstacle_detail(found: Obstacle) -> Detail:
    sides = "both sides" if found.side == "both" else f"the {found.side} side"
    if found.over_budget:
        advice = f"`--rule {found.rule}` gives it more, and `--budget` more still"
        return detail("warning", found.value, f"passes the work budget on {sides}; {advice}")
    return detail("warning", found.value, f"fails on {sides}: {found.message}")


def nothing_found(search: Search) -> str:
    held = (
        f", with {some(search.held, MOST_NAMES)} (on one side only) at the default"
        if search.held
        else ""
    )
    if search.exhaustive:
        among = f" of {some(search.varied, MOST_NAMES)}" if search.varied else ""
        return f"equal on all {search.tried:,} inputs{among}{held}"
    if not search.tried and search.held:
        return f"not searched: no `{search.held[0]}` fits both sides"
    return f"no difference found in {search.tried:,} tries{held}"
