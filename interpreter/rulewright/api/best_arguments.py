"""Reads what `best` is to vary from a command line, and saves its answer."""

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

from rulewright.api.best_answer import Best
from rulewright.api.best_sheets import sheet_lines
from rulewright.api.best_space import ALL_OTHERS
from rulewright.api.ruleset import Ruleset
from rulewright.api.sweep_axes import read_vary
from rulewright.api.sweep_versions import VARIANTS
from rulewright.api.write_files import write_whole
from rulewright.diagnostics.errors import InputError

_A_RANGE = re.compile(r"[^=]+=\s*-?[0-9./]+\.\.-?[0-9./:]+")
_A_LONG_RANGE = re.compile(r"(-?[0-9]{1,18})\.\.([0-9]{6,18})")
"""Too long for a sweep, perhaps, but not for the solver."""


def sort_arguments(inputs: Sequence[str], vary: Sequence[str]) -> tuple[list[str], list[str]]:
    """In `--vary a b=1..5 c=2`, a name alone and a range are varied too."""
    more = [each for each in inputs if vary and ("=" not in each or _A_RANGE.fullmatch(each))]
    return [each for each in inputs if each not in more], [*vary, *more]


def read_free(
    ruleset: Ruleset, rule: str, options: Sequence[str]
) -> dict[str, Sequence[Any] | None]:
    """With no options, each input that is not given is free."""
    found: dict[str, Sequence[Any] | None] = {}
    for option in options:
        name, _, values = (each.strip() for each in option.partition("="))
        if long := _A_LONG_RANGE.fullmatch(values):
            found[name] = range(int(long[1]), int(long[2]) + 1)
            continue
        read: Mapping[str, Sequence[Any] | None] = (
            read_vary(ruleset, rule, [option])
            if values
            else dict.fromkeys(filter(None, map(str.strip, name.split(","))))
        )
        if twice := found.keys() & read.keys():
            raise InputError(f"`{min(twice)}` is varied twice", "vary it once")
        found |= read
    return found if found.keys() - {VARIANTS} else found | {ALL_OTHERS: None}


def require_room_for(file: str) -> None:
    """Said before a long search, and not after it."""
    if os.path.lexists(file):
        raise InputError(f"{file} already exists; choose another name")
    if not os.path.isdir(folder := os.path.dirname(file) or "."):
        raise InputError(f"cannot write {file}: there is no folder {folder}")
    if not file.lower().endswith((".yaml", ".yml")):
        raise InputError(f"{file} is not named like a sheet", "end its name in `.yaml`")


def save_sheet(best: Best, file: str) -> None:
    write_whole(file, "".join(f"{line}\n" for line in sheet_lines(best.sheet)), overwrite=False)
