"""Gathers a rule's inputs from `NAME=VALUE` arguments, a named sheet and sheet files."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rulewright.api.ruleset import Ruleset
from rulewright.api.sheets import read_argument, read_sheet
from rulewright.checker.coerce_inputs import Misfit, Problem, match_name
from rulewright.definitions.paths import SUFFIXES
from rulewright.diagnostics.errors import InputError
from rulewright.documents.nodes import Entries, as_text_data, locate
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Rule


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


def value_of(name: str, text: str) -> object:
    """Text, unless it is a YAML list or mapping."""
    return as_text_data(read_argument(name, text)) if text.startswith(("[", "{")) else text


class Gathered:
    """The inputs and givens of one command, and the files that some of them came from."""

    def __init__(
        self,
        ruleset: Ruleset,
        rule: Rule,
        sheet: str | None,
        arguments: Sequence[str],
        given: Sequence[str],
    ) -> None:
        self._files: dict[str | None, Entries] = {}
        self._game = ruleset._program.game
        self._typed = {
            name: self.value(rule.inputs.get(match_name(name, rule.inputs) or ""), name, text)
            for name, text in assignments(arguments).items()
        }
        base = {} if sheet is None else self._sheet(rule.name, None, sheet)
        self.inputs = ruleset._program.fitter.overlaid(rule.name, base, self._typed)
        self.given = {name: value_of(name, text) for name, text in assignments(given).items()}

    def value(self, declared: Input | None, name: str, text: str) -> object:
        if declared and declared.type.rule and not text.startswith("{"):
            return self._sheet(declared.type.rule, name, text)
        return value_of(name, text)

    def _sheet(self, rule: str, key: str | None, text: str) -> Any:
        is_named = match_name(text, self._game.sheets.get(rule, ()))
        if is_named or not (text.lower().endswith(SUFFIXES) or os.path.exists(text)):
            return text
        self._files[key] = read_sheet(text, self._game)
        return as_text_data(self._files[key])

    @contextmanager
    def pointing_at_files(self) -> Iterator[None]:
        """Shows the file and line of each input that does not fit, where it has one."""
        try:
            yield
        except Misfit as error:
            raise InputError("\n".join(map(self._worded, error.problems))) from None

    def _worded(self, problem: Problem) -> str:
        first, *rest = problem.path or ("",)
        span = None
        if isinstance(first, str) and first in self._files:
            span = locate(self._files[first], rest, problem.at_key)
        elif None in self._files and first in self._files[None].values and first not in self._typed:
            span = locate(self._files[None], problem.path, problem.at_key)
        return str(InputError(problem.message if span else problem.located, problem.hint, span))
