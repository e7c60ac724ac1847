"""Short words for the parts of a comparison: inputs, commands, movements and changed text."""

import json
import os
import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from fractions import Fraction
from math import isqrt
from typing import Any

from rulewright.api.shell_words import quoted
from rulewright.comparison.differences import PairedEstimate
from rulewright.comparison.report import (
    CaseInputs,
    Change,
    Effect,
    Legality,
    Location,
    Obstacle,
    Search,
)
from rulewright.comparison.sides import are_equal
from rulewright.language.decimals import as_decimal, decimal
from rulewright.language.numbers import Number
from rulewright.language.scales import Rung
from rulewright.language.types import ANY
from rulewright.render.charts import has_order
from rulewright.render.diffs.estimates import estimated_movement
from rulewright.render.diffs.parts import Marked
from rulewright.render.figures import percent
from rulewright.render.words import for_players, in_words, words_for
from rulewright.runtime.odds.distribution import Odds, in_order, outcome_type
from rulewright.sources.shipped import shipped_folder
from rulewright.syntax.dice_values import Dice

_TOKEN = re.compile(r"\w+|\s+|.")
_PLAIN_WORD = re.compile(r"[\w/.+-]+( [\w/.+-]+)*")
_MOST_OUTCOMES = 3


def _as_yaml(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{_as_yaml(k)}: {_as_yaml(v)}' for k, v in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_as_yaml, value))}]"
    shown = in_words(value)
    is_plain = _PLAIN_WORD.fullmatch(shown) and shown not in ("null", "-")
    if is_plain:
        return shown
    # YAML's single quotes can stand inside the shell's double ones, but have no escapes.
    return "'" + shown.replace("'", "''") + "'" if shown.isprintable() else json.dumps(shown)


def as_arguments(inputs: CaseInputs) -> str:
    """The inputs as they are typed on the command line."""
    if isinstance(inputs, str):
        return f"--sheet {quoted(inputs)}"
    typed = {
        n: in_words(v) if isinstance(v, str | Dice) else _as_yaml(v) for n, v in inputs.items()
    }
    return " ".join(quoted(f"{name}={value}") for name, value in typed.items())


def commands(names: tuple[str, str], search: Search) -> list[str]:
    """One for each side, to show the case that a search found."""
    own = search.one_sided
    if not (found := own.found if own else search.found):
        return []
    inputs = (own.old, own.new) if own else (found.inputs, found.inputs)
    return [
        " ".join(filter(None, _words(name, found, side, as_arguments(inputs[side]))))
        for side, name in enumerate(map(quoted, names))
    ]


def _words(ruleset: str, found: Effect | Legality | Obstacle, side: int, inputs: str) -> list[str]:
    rolled = ""
    if isinstance(found, Effect) and isinstance(found.old, Odds):
        rolled = quoted(f"{found.rule}.{found.value}")
    elif isinstance(found, Legality) and found.chances and found.conditions[side]:
        rolled = quoted(f"{found.rule}.not ({found.conditions[side]})")
    if isinstance(found, Effect) and isinstance(found.new, PairedEstimate):
        inputs += f" --samples {found.new.samples}"
    if rolled:
        return ["rulewright odds", ruleset, rolled, inputs.strip()]
    end = f"--explain {quoted(found.value)}" if isinstance(found, Effect) else ""
    return ["rulewright eval", ruleset, found.rule, inputs, end]


def amount(value: Any, unit: str = "") -> str:
    """One figure for a value, or for its odds."""
    if not isinstance(value, Odds) or len(value) == 1:
        return f"{for_players(*value if isinstance(value, Odds) else [value])} {unit}".rstrip()
    if has_a_mean(value):
        return f"mean {decimal(value.mean)} {unit}".rstrip()
    if all(isinstance(each, bool) for each in value):
        return percent(value[True])
    likeliest = sorted(value, key=lambda each: -value[each])[:_MOST_OUTCOMES]
    return ", ".join(f"{in_words(each)}: {percent(value[each])}" for each in likeliest)


def movement(old: Any, new: Any, units: tuple[str, str] = ("", ""), is_plain: bool = False) -> str:
    """With `is_plain`, in a player's words. A unit that both sides share is named once."""
    if isinstance(new, PairedEstimate) and new.against is old:
        return estimated_movement(old, new, units)
    if isinstance(new, PairedEstimate):
        return f"{amount(old, units[0])} → about {amount(new, units[1])} (estimate)"
    was, now = (f" {unit}" * bool(unit) for unit in units)
    was = "" if was == now else was
    is_certain = isinstance(old, Odds) and isinstance(new, Odds) and 1 in (len(old), len(new))
    if not was and are_equal(old, new):
        return f"stays {amount(new, units[1])}"
    if (
        isinstance(old, Odds) != isinstance(new, Odds)
        or are_equal(old, new)
        or (was and is_certain)
    ):
        return f"{amount(old, units[0])} → {amount(new, units[1])}"
    if not isinstance(old, Odds):
        words = words_for([old, new]) if as_decimal(old) or as_decimal(new) else in_words
        before, after = map(for_players if is_plain else words, (old, new))
        if before == after:  # A rung has kept its name and changed its worth.
            before, after = _with_worth(old), _with_worth(new)
        return f"{before}{was} → {after}{now}"
    if len(old) == len(new) == 1:
        return movement(next(iter(old)), next(iter(new)), units, is_plain)
    if has_a_mean(old) and has_a_mean(new):
        if old.mean != new.mean:
            before, after = decimals(old.mean, new.mean)
            return f"mean {before}{was} → {after}{now}"
        if old.variance != new.variance:
            spreads = (Fraction(isqrt(int(e.variance * 10**16)), 10**8) for e in (old, new))
            return "mean stays {}, standard deviation {} → {}".format(
                decimal(old.mean), *decimals(*spreads)
            )
    elif all(isinstance(each, bool) for each in [*old, *new]):
        return chances(old[True], new[True])
    outcomes = in_order(dict.fromkeys([*old, *new]), ANY)
    moved = sorted((n for n in outcomes if old[n] != new[n]), key=lambda n: -abs(old[n] - new[n]))
    return ", ".join(f"{in_words(n)}: {chances(old[n], new[n])}" for n in moved[:_MOST_OUTCOMES])


def has_a_mean(odds: Odds) -> bool:
    """A scale whose rungs all have names is a list of states, whose mean says nothing."""
    scale = outcome_type(odds).scale
    is_named = scale and not scale.endless and len(scale.named) == len(scale.worths)
    return has_order(odds) and not is_named


def decimals(old: Number, new: Number) -> tuple[str, str]:
    """With enough places to tell them apart."""
    places = next((n for n in range(2, 9) if decimal(old, n) != decimal(new, n)), 2)
    return decimal(old, places), decimal(new, places)


def _with_worth(value: Any) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_with_worth, value))}]"
    return f"{value} ({in_words(value.worth)})" if isinstance(value, Rung) else in_words(value)


def chances(old: Any, new: Any) -> str:
    before, after = percent(old), percent(new)
    return (
        f"{before} → {after}"
        if before != after
        else f"{before}, a little {'more' if new > old else 'less'}"
    )


def marked(old: str, new: str) -> tuple[Marked, Marked]:
    first, second = _TOKEN.findall(old), _TOKEN.findall(new)
    matcher = SequenceMatcher(str.isspace, first, second, autojunk=len(first) + len(second) > 2000)
    if matcher.quick_ratio() < 0.4:
        return [(old, True)], [(new, True)]
    sides: tuple[Marked, Marked] = [], []
    for verb, *ends in matcher.get_opcodes():
        for side, tokens, (start, end) in zip(
            sides, (first, second), (ends[:2], ends[2:]), strict=True
        ):
            stretch = "".join(tokens[start:end])
            differs = verb != "equal" or (stretch.isspace() and bool(side) and side[-1][1])
            if side and side[-1][1] == differs:
                stretch = side.pop()[0] + stretch
            side += [(stretch, differs)] if stretch else []
    return sides


def short_place(place: Location) -> str:
    """A shipped file goes by its ruleset's name."""
    return str(place).removeprefix(f"{shipped_folder('rulesets')}{os.sep}")


def short_name(change: Change) -> str:
    """`attack.aimed` for `rules.attack.modifiers.aimed`."""
    key = change.key
    if key[0] == "tables" and key[2:3] == ("rows",):
        return f"{key[1]}[{key[3]}]"
    return f"{key[1]}.{key[-1]}" if key[0] != "sheets" and len(key) > 2 else key[-1]
