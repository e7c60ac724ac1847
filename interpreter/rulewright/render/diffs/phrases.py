"""Short words for the parts of a comparison: inputs, commands, movements and changed text."""

import json
import os
import re
import shlex
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any

from rulewright.comparison.model import CaseInputs, Change, Location
from rulewright.language.types import ANY
from rulewright.render.charts import has_order
from rulewright.render.values import as_text, decimal, percent
from rulewright.runtime.odds.distribution import Odds, in_order
from rulewright.source.shipped import shipped_folder

Marked = list[tuple[str, bool]]
"""Stretches of a text, each with whether it differs from the other side."""

_TOKEN = re.compile(r"\w+|\s+|.")
_PLAIN_WORD = re.compile(r"[\w/.+-]+( [\w/.+-]+)*")
_MOST_OUTCOMES = 3
_SHOWN_OF_A_CHANGE, _SHOWN_AROUND_IT = 60, 24


def _as_yaml(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{_as_yaml(k)}: {_as_yaml(v)}' for k, v in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_as_yaml, value))}]"
    shown = as_text(value)
    is_plain = _PLAIN_WORD.fullmatch(shown) and shown not in ("null", "-")
    return shown if is_plain else json.dumps(shown, ensure_ascii=False)


def as_arguments(inputs: CaseInputs) -> str:
    """The inputs as they are typed on the command line."""
    if isinstance(inputs, str):
        return f"--sheet {shlex.quote(inputs)}"
    typed = {n: v if isinstance(v, str) else _as_yaml(v) for n, v in inputs.items()}
    return " ".join(f"{name}={shlex.quote(value)}" for name, value in typed.items())


def command(ruleset: str, rule: str, value: str, inputs: CaseInputs, as_odds: bool) -> str:
    """Shows one side of a case."""
    start = (
        f"odds {shlex.quote(ruleset)} {rule}.{value}"
        if as_odds
        else f"eval {shlex.quote(ruleset)} {rule}"
    )
    end = f"--explain {value}" if value and not as_odds else ""
    return " ".join(filter(None, ["rulewright", start, as_arguments(inputs), end]))


def movement(old: Any, new: Any) -> str:
    if not isinstance(old, Odds):
        return f"{as_text(old)} → {as_text(new)}"
    if len(old) == len(new) == 1:
        return movement(*old, *new)
    if has_order(old) and has_order(new):
        if old.mean != new.mean:
            places = next(
                (n for n in range(2, 7) if decimal(old.mean, n) != decimal(new.mean, n)), 2
            )
            return f"mean {decimal(old.mean, places)} → {decimal(new.mean, places)}"
    elif old._is_numeric and new._is_numeric:
        return _chances(old[True], new[True])
    outcomes = in_order(dict.fromkeys([*old, *new]), ANY)
    moved = sorted((n for n in outcomes if old[n] != new[n]), key=lambda n: -abs(old[n] - new[n]))
    return ", ".join(f"{as_text(n)}: {_chances(old[n], new[n])}" for n in moved[:_MOST_OUTCOMES])


def _chances(old: Any, new: Any) -> str:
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


def abridged(text: Marked) -> Marked:
    """Cuts the middle out of each long stretch, so that what differs stays in view."""
    return [
        (f"{part[:most]}...{part[-most:]}" if len(part) > 2 * most + 10 else part, differs)
        for part, differs in text
        for most in [_SHOWN_OF_A_CHANGE if differs or len(text) == 1 else _SHOWN_AROUND_IT]
    ]


def short_place(place: Location) -> str:
    """A shipped file goes by its ruleset's name."""
    return str(place).removeprefix(f"{shipped_folder('rulesets')}{os.sep}")


def short_name(change: Change) -> str:
    """`attack.aimed` for `rules.attack.modifiers.aimed`."""
    key = change._key
    if key[0] == "tables" and len(key) == 4:
        return f"{key[1]}[{key[3]}]"
    return f"{key[1]}.{key[-1]}" if key[0] == "rules" and len(key) > 2 else key[-1]
