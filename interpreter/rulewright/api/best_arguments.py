"""Reads what `best` is to vary from a command line, and saves its answer."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from rulewright.api.best_answer import Best
from rulewright.api.best_sheets import sheet_lines
from rulewright.api.best_space import ALL_OTHERS
from rulewright.api.ruleset import Ruleset, program_of
from rulewright.api.shell_words import command_line
from rulewright.api.sweep_axes import read_vary
from rulewright.api.sweep_versions import VARIANTS, has_input, input_at, is_what_if
from rulewright.api.write_files import require_room_for, write_whole
from rulewright.diagnostics.errors import InputError
from rulewright.language.plain_values import as_text
from rulewright.language.types import Kind

_A_LONG_RANGE = re.compile(r"(-?[0-9]{1,18})\.\.([0-9]{6,18})")
"""Too long for a sweep, perhaps, but not for the solver."""


def sort_arguments(
    ruleset: Ruleset, rule: str, inputs: Sequence[str], vary: Sequence[str]
) -> tuple[list[str], list[str]]:
    """In `--vary a b=1..5 c=2`, whatever cannot be the value of an input is varied too."""
    game = program_of(ruleset).game

    def is_varied(argument: str) -> bool:
        name, equals, values = (each.strip() for each in argument.partition("="))
        if not equals or name == VARIANTS or is_what_if(game, rule, name):
            return True
        is_a_number = has_input(game, rule, name) and input_at(game, rule, name).type.is_a(
            Kind.NUMBER
        )
        return is_a_number and (".." in values or "," in values)

    more = list(filter(is_varied, inputs)) if vary else []
    return [each for each in inputs if each not in more], [*vary, *more]


def read_free(
    ruleset: Ruleset, rule: str, options: Sequence[str]
) -> dict[str, Sequence[Any] | None]:
    """Unless an input is named, each input that is not given is free."""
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
    game = program_of(ruleset).game
    inputs = [name for name in found if name != VARIANTS and not is_what_if(game, rule, name)]
    return found if inputs else found | {ALL_OTHERS: None}


def require_a_new_sheet(file: str) -> None:
    require_room_for(file)
    if not file.lower().endswith((".yaml", ".yml")):
        raise InputError(f"{file} is not named like a sheet", "end its name in `.yaml`")


def save_sheet(best: Best, file: str) -> str:
    """Says how to open it, and under which rules it is legal."""
    write_whole(file, "".join(f"{line}\n" for line in sheet_lines(best.sheet)))
    changes = {**best.asked.settings, **best.changes}
    words = [
        "--sheet",
        file,
        *(w for n, v in changes.items() for w in ("--set", f"{n}={as_text(v)}")),
    ]
    is_for_a_variant = best.variant != next(iter(best.by_variant), "")
    return f"saved{f' for {best.variant}' * is_for_a_variant}: open it with {command_line(*words)}"
