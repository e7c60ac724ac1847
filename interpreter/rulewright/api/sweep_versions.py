"""The rulesets that a sweep goes through, when it varies constants, cells or variants."""

import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from rulewright.api.odds import Asking
from rulewright.api.what_if_paths import find_target, starts_a_path
from rulewright.api.what_ifs import changed, with_variants
from rulewright.checker.coerce_inputs import first_step, match_name, shown
from rulewright.checker.sheet_files import SheetFile, read_sheet
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.messages import Diagnostic, diagnostic_at, tell
from rulewright.diagnostics.wording import closest, suggest
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Game
from rulewright.runtime.program import Evaluated, Program

VARIANTS = "+"
"""The name of the axis whose values are variants."""


def input_at(game: Game, rule: str, path: str) -> Input:
    """The input that a dotted path, such as `hero.gear[1].kind`, ends at."""
    inputs, found = game.inputs.get(rule, {}), None
    while path or not found:
        step, path = first_step(path)
        if found and found.item and step.startswith("["):
            found = found.item
        elif name := match_name(step, inputs):
            found = inputs[name]
        else:
            message = f"`{found.name if found else rule}` has no input `{shown(step)}` to vary"
            others = [] if found else [*(game.tables if path else game.constants)]
            known = [*inputs, *others] if closest(shown(step), others) else inputs
            raise InputError(message, suggest(shown(step), known))
        inputs = {n: each for rule in found.type.rules for n, each in game.inputs[rule].items()}
    return found


def has_input(game: Game, rule: str, path: str) -> bool:
    try:
        input_at(game, rule, path)
    except InputError:
        return False
    return True


def is_what_if(game: Game, rule: str, name: str) -> bool:
    """Whether a varied name is meant for a constant or a cell. An input comes first."""
    if not starts_a_path(game, name) or has_input(game, rule, name):
        return False
    root = match_name(first_step(name)[0], game.inputs.get(rule, ()))
    return not (root and game.inputs[rule][root].nested_rules) or _has_target(game, name)


def _has_target(game: Game, path: str) -> bool:
    try:
        find_target(game, path)
    except InputError:
        return False
    return True


def has_name(game: Game, rule: str, path: str) -> bool:
    """Whether it is an input of the rule, a constant or a cell."""
    return has_input(game, rule, path) or _has_target(game, path)


def owners_of(games: Sequence[Game], rule: str, name: str) -> list[Game]:
    """The games that have a varied input, constant or cell. It is an error if none has."""
    found = [game for game in games if has_name(game, rule, name)]
    if not found:
        if meant := next((game for game in games if is_what_if(game, rule, name)), None):
            find_target(meant, name)
        input_at(games[0], rule, name)
    return found


def _hidden_by_an_input(game: Game, rule: str, name: str) -> Diagnostic:
    message = f"the input `{input_at(game, rule, name).name}` is varied, and not this constant"
    place = game.merged.definitions["constants", name].span
    hint = f"for the constant, write `constants.{name}`"
    return diagnostic_at(place, "ambiguous", message, hint, severity="warning")


class Version(NamedTuple):
    """One ruleset, and the part of the sweep that is put to it."""

    program: Program
    asking: Asking
    places: dict[str, int]
    """For the axes that made it, the places of their values."""
    inputs: dict[str, list[Any]]
    """The axes that are its inputs. Any others are for variants, and make no difference to it."""


class Versions:
    """Each is made only when its turn comes."""

    def __init__(self, program: Program, asking: Asking, axes: dict[str, list[Any]]) -> None:
        variants = with_variants(program, axes.get(VARIANTS, ()))
        self.axes = axes | {VARIANTS: list(variants)} if VARIANTS in axes else axes
        self._asking, self._programs = asking, list(variants.values())
        self._games = [each.game for each in self._programs]
        rule = asking.rule.name
        self._owners = {n: owners_of(self._games, rule, n) for n in axes if n != VARIANTS}
        hidden = (
            n for n in axes if n in program.game.constants and has_input(program.game, rule, n)
        )
        tell(_hidden_by_an_input(program.game, rule, name) for name in hidden)

    def __iter__(self) -> Iterator[Version]:
        rule = self._asking.rule.name
        for number, program in enumerate(self._programs):
            own = [name for name, games in self._owners.items() if program.game in games]
            inputs = {n: self.axes[n] for n in own if has_input(program.game, rule, n)}
            for name, values in inputs.items() if self._games[1:] else ():
                inputs[name] = [self._narrowed(program.game, name, each) for each in values]
            paths = [name for name in own if name not in inputs]
            asking = self._put_to(program)
            for chosen in product(*(range(len(self.axes[name])) for name in paths)):
                places = dict(zip(paths, chosen, strict=True))
                version = changed(program, {n: self.axes[n][at] for n, at in places.items()})
                places |= {VARIANTS: number} if VARIANTS in self.axes else {}
                yield Version(
                    version, asking._replace(rule=version.rule_named(rule)), places, inputs
                )

    def _put_to(self, program: Program) -> Asking:
        """The question without the inputs and the given values that only other variants have."""
        asking, rule = self._asking, program.rule_named(self._asking.rule.name)
        if not self._games[1:]:
            return asking
        inputs, given = self._narrowed(program.game, "", asking.inputs), asking.given
        if isinstance(given, Mapping):
            others = [game.rule(rule.name) for game in self._games if rule.name in game.rules]
            given = {
                name: value
                for name, value in given.items()
                if match_name(name, rule.values)
                or not any(match_name(name, each.values) for each in others)
            }
        return asking._replace(inputs=inputs, given=given)

    def _narrowed(self, game: Game, path: str, value: Any) -> Any:
        rule = self._asking.rule.name
        if isinstance(value, list | tuple):
            return [self._narrowed(game, f"{path}[1]", each) for each in value]
        is_a_file = isinstance(value, os.PathLike)
        inputs = read_sheet(os.fspath(value), *self._games) if is_a_file else value
        if not isinstance(inputs, Mapping) or isinstance(inputs, Evaluated):
            return value
        kept = {}
        for name, each in inputs.items():
            inner = f"{path}.{name}".removeprefix(".")
            if has_input(game, rule, inner):
                kept[name] = self._narrowed(game, inner, each)
            elif not any(has_input(other, rule, inner) for other in self._games):
                kept[name] = each
        if isinstance(inputs, SheetFile):
            return SheetFile(kept, inputs.node, inputs.changed)
        return value if kept == inputs else kept
