"""Reads what is typed on a command line: `NAME=VALUE`, sheets and `RULE.VALUE`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rulewright.api.odds import Values
from rulewright.api.ruleset import Ruleset, program_of
from rulewright.checker.coerce_inputs import match_name
from rulewright.checker.sheet_files import read_argument
from rulewright.definitions.paths import SUFFIXES
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.wording import suggest
from rulewright.documents.csv import is_csv
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Game
from rulewright.syntax.parser import split_at_commas


def assignments(arguments: Sequence[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for argument in arguments:
        name, equals, value = (part.strip() for part in argument.partition("="))
        if not name or not equals:
            hint = 'write it with no spaces around `=`, and quote a value that has some: name="A B"'
            hint += "" if equals else "; a sheet's name follows --sheet"
            raise InputError(f"`{argument}` is not NAME=VALUE", hint)
        if name in found:
            raise InputError(f"`{name}` is given twice", f"for several choices, write {name}=A,B")
        found[name] = value
    return found


def value_of(game: Game, declared: Input | None, name: str, text: str) -> object:
    """Text, unless it is a YAML list or mapping, or the file of a sheet."""
    if declared and declared.type.rule and not text.startswith("{"):
        return _sheet(game, declared.type.rule, text)
    return read_argument(name, text) if text.startswith(("[", "{")) else text


def _sheet(game: Game, rule: str, text: str) -> object:
    if match_name(text, game.sheets.get(rule, ())):
        return text
    return Path(text) if text.lower().endswith(SUFFIXES) or os.path.exists(text) else text


def read_inputs(
    ruleset: Ruleset, rule: str, sheet: str | None, arguments: Sequence[str]
) -> dict[str, Any]:
    """The inputs of the sheet, if there is one, with the arguments in place of some."""
    program = program_of(ruleset)
    game, checked = program.game, program.rule_named(rule)
    typed = {
        name: value_of(game, checked.inputs.get(match_name(name, checked.inputs) or ""), name, text)
        for name, text in assignments(arguments).items()
    }
    base = {} if sheet is None else _sheet(game, checked.name, sheet)
    return program.fitter.overlaid(checked.name, base, typed)


def read_given(ruleset: Ruleset, arguments: Sequence[str]) -> dict[str, Any]:
    game = program_of(ruleset).game
    return {name: value_of(game, None, name, text) for name, text in assignments(arguments).items()}


def names_a_roster(ruleset: Ruleset, rule: str, sheet: str) -> bool:
    program = program_of(ruleset)
    named = program.game.sheets.get(program.rule_named(rule).name, ())
    return is_csv(sheet) and not match_name(sheet, named)


def read_question(ruleset: Ruleset, question: str) -> tuple[str, Values]:
    """The rule and the value of `RULE.VALUE`, or the values of `RULE.A,B`."""
    name, _, asked = question.partition(".")
    rule = program_of(ruleset).rule_named(name)
    if not asked:
        names = [f"{rule.name}.{each}" for each in rule.values if each not in rule.inputs]
        raise InputError(f"`{question}` does not say which value's odds", suggest("", names))
    values = tuple(asked[start:end].strip() for start, end in split_at_commas(asked))
    return rule.name, values if values[1:] else asked
