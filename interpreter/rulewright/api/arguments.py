"""Reads what is typed on a command line: `NAME=VALUE`, sheets and `RULE.VALUE`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rulewright.api.odds import Values
from rulewright.api.ruleset import Ruleset, program_of
from rulewright.checker.coerce_inputs import match_name
from rulewright.checker.roster_columns import rules_of
from rulewright.checker.roster_files import read_rows, split_row
from rulewright.checker.sheet_files import SheetFile, read_argument
from rulewright.definitions.paths import SUFFIXES
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.wording import suggest
from rulewright.documents.grids import is_grid
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Game
from rulewright.language.numbers import read_number, show_number
from rulewright.syntax.parser import comma_separated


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


def with_changes(ruleset: Ruleset, arguments: Sequence[str]) -> Ruleset:
    """The what-if that `--set` asks for."""
    changes = {name: typed_value(text) for name, text in assignments(arguments).items()}
    return ruleset.changed(changes) if changes else ruleset


def typed_value(text: str) -> object:
    """For a what-if, a number or a truth as such, where nothing of its spelling is lost."""
    number = read_number(text)
    if number is not None and show_number(number) == text:
        return number
    return {"true": True, "false": False}.get(text, text)


def value_of(game: Game, declared: Input | None, name: str, text: str) -> object:
    """Text, unless it is a YAML list or mapping, the file of a sheet, or from a roster."""
    rules = rules_of(declared.single) if declared else ()
    if declared and rules and not declared.item and not text.startswith("{"):
        return _sheet(game, rules, text)
    value = read_argument(name, text) if text.startswith(("[", "{")) else text
    if not rules or _is_named(game, rules, text) or not isinstance(value, str | list):
        return value
    items = [each.strip() for each in value.split(",")] if isinstance(value, str) else value
    if not any(_is_from_a_roster(game, rules, e) or _is_a_file(game, rules, e) for e in items):
        return value
    return [sheet for each in items for sheet in _sheets(game, rules, each)]


def _sheets(game: Game, rules: Sequence[str], item: Any) -> Sequence[object]:
    """What one item of a list stands for."""
    if _is_from_a_roster(game, rules, item):
        return read_rows(item, game, rules)
    return [Path(item) if _is_a_file(game, rules, item) else item]


def _is_a_file(game: Game, rules: Sequence[str], text: object) -> bool:
    is_named_so = isinstance(text, str) and text.lower().endswith(SUFFIXES)
    return is_named_so and not _is_named(game, rules, str(text))


def _is_named(game: Game, rules: Sequence[str], text: str) -> bool:
    return any(match_name(text, game.sheets.get(rule, ())) for rule in rules)


def _is_from_a_roster(game: Game, rules: Sequence[str], text: object) -> bool:
    return (
        isinstance(text, str) and is_grid(split_row(text)[0]) and not _is_named(game, rules, text)
    )


def _sheet(game: Game, rules: Sequence[str], text: str) -> object:
    if _is_named(game, rules, text):
        return text
    if split_row(text)[1]:
        return read_rows(text, game, rules)[0]
    is_a_file = text.lower().endswith(SUFFIXES) or is_grid(text) or os.path.exists(text)
    return Path(text) if is_a_file else text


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
    base = {} if sheet is None else _sheet(game, [checked.name], sheet)
    return program.fitter.overlaid(checked.name, base, typed)


def name_in(inputs: object) -> str:
    """What a sheet's file calls it; empty if the inputs are from none, or it has no `name`."""
    return inputs.name if isinstance(inputs, SheetFile) else ""


def read_given(ruleset: Ruleset, arguments: Sequence[str]) -> dict[str, Any]:
    game = program_of(ruleset).game
    return {name: value_of(game, None, name, text) for name, text in assignments(arguments).items()}


def names_a_roster(ruleset: Ruleset, rule: str, sheet: str) -> bool:
    program = program_of(ruleset)
    rules = [program.rule_named(rule).name]
    return _is_from_a_roster(program.game, rules, sheet) and not split_row(sheet)[1]


def read_question(ruleset: Ruleset, question: str) -> tuple[str, Values]:
    """The rule and the value of `RULE.VALUE`, or the values of `RULE.A,B`."""
    name, _, asked = question.partition(".")
    rule = program_of(ruleset).rule_named(name)
    if not asked:
        names = [f"{rule.name}.{each}" for each in rule.values if each not in rule.inputs]
        raise InputError(f"`{question}` does not say which value", suggest("", names))
    values = tuple(comma_separated(asked))
    return rule.name, values if values[1:] else asked
