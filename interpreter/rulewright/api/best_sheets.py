"""A build as a sheet: without its defaults, and as YAML."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from typing import Any

from rulewright.checker.coerce_inputs import Fitter
from rulewright.diagnostics.errors import InputError
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Game
from rulewright.language.numbers import read_number
from rulewright.language.plain_values import as_text
from rulewright.syntax.dice_values import with_label

_PLAIN = re.compile(r"[^\W_][\w +./-]*(?<! )")
_WORDS_OF_YAML = {"true", "false", "yes", "no", "on", "off", "null"}
_WIDTH = 96


def shortened_inputs(game: Game, rule: str, inputs: dict[str, Any]) -> tuple[Any, Any]:
    """A copy of the inputs, and the same without those that are at their defaults."""
    return deepcopy(inputs), _without_defaults(Fitter(game), rule, inputs)


def _without_defaults(fitter: Fitter, rule: str, inputs: Mapping[str, Any]) -> dict[str, Any]:
    declared = fitter.game.inputs[rule]
    return {
        name: _short(fitter, declared[name], value)
        for name, value in inputs.items()
        if declared[name].default is None
        or fitter.fit(declared[name], value) != fitter.fit(declared[name], declared[name].default)
    }


def _short(fitter: Fitter, declared: Input, value: Any) -> Any:
    if declared.item:
        return [_short(fitter, declared.item, each) for each in value]
    if not isinstance(value, Mapping):
        return with_label(value)
    rule = fitter.nested(declared, value).rule
    short = _without_defaults(fitter, rule, value)
    with suppress(InputError):  # For `either`, a default may be what tells which rule it is.
        if fitter.nested(declared, short).rule == rule:
            return short
    return dict(value)


def sheet_lines(sheet: Mapping[str, Any], indent: str = "") -> Iterator[str]:
    """YAML that `--sheet` opens, and that can be pasted under `sheets`."""
    yield from [f"{indent}{{}}"] * (not sheet)
    for name, value in sheet.items():
        line = f"{indent}{in_flow(name)}: {in_flow(value)}"
        is_a_list_of_sheets = isinstance(value, list) and any(isinstance(e, dict) for e in value)
        if isinstance(value, dict) and len(line) > _WIDTH:
            yield from [f"{indent}{in_flow(name)}:", *sheet_lines(value, f"{indent}  ")]
        elif is_a_list_of_sheets:
            yield f"{indent}{in_flow(name)}:"
            yield from (f"{indent}  - {in_flow(each)}" for each in value)
        else:
            yield line


def in_flow(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{in_flow(k)}: {in_flow(each)}' for k, each in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(in_flow, value))}]"
    if not isinstance(value, str):
        return as_text(value)
    is_plain = _PLAIN.fullmatch(value) and value.lower() not in _WORDS_OF_YAML
    if is_plain and read_number(value) is None:
        return value
    return json.dumps(value, ensure_ascii=not value.isprintable())
