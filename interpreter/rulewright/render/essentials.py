"""What a player wants to see of a result: no working, no blanks, and gear by its name."""

from collections.abc import Iterator
from typing import Any

from rulewright.api.selection import USUAL, Shown
from rulewright.definitions.remarks import spoken
from rulewright.documents.rosters import NAME
from rulewright.render.words import for_players, is_written
from rulewright.runtime.program import evaluation_of
from rulewright.runtime.results import Result


def label(value: Shown) -> str:
    return spoken(value.path, value.remarks.label)


def name_of(result: Result) -> str:
    """Its own `name`, or that of the sheet that it is. Empty if it has neither."""
    own = result.get(NAME)
    return own if own and isinstance(own, str) else evaluation_of(result).sheet or ""


def is_worth_showing(result: Result, value: Shown) -> bool:
    """A 0, a "no" or an empty list is left out, unless it is the answer or was chosen."""
    rule, found = evaluation_of(result).rule, value.within(result)
    if found is None or value.path == NAME:
        return False
    declared = rule.inputs.get(value.path)
    is_chosen = (
        declared is not None and not declared.item and not is_written(found, declared.default)
    )
    is_something = isinstance(found, Result) or (bool(found) and found not in ("None", "none"))
    return is_something or is_chosen or value.path in rule.show


def answer_of(result: Result) -> list[Shown]:
    """Its rule's `show`; without one, all its plain values."""
    rule = evaluation_of(result).rule
    every = {each.path: each for each in USUAL.values(rule)}
    chosen = [every[name] for name in rule.show] or [e for e in every.values() if e.type.is_simple]
    return [each for each in chosen if each.path != NAME]


def figure(found: Any, unit: str = "") -> str:
    """A nested result goes by its name, or else by its answer."""
    if isinstance(found, tuple) and found:
        return f"{', '.join(map(figure, found))} {unit}".rstrip()
    if not isinstance(found, Result):
        return f"{for_players(found)} {unit}".rstrip()
    if name := name_of(found):
        return name
    values = answer_of(found)
    if len(values) == 1 and (only := values[0].within(found)) is not None:
        return figure(only, values[0].remarks.unit)
    return f"({', '.join(phrases(found, values))})"


def phrases(result: Result, values: list[Shown]) -> Iterator[str]:
    """Such as `Hits 35`. What is true needs only its label."""
    for each in values:
        if is_worth_showing(result, each) and (found := each.within(result)) is not False:
            yield label(each) + (
                f" {figure(found, each.remarks.unit)}" if found is not True else ""
            )
