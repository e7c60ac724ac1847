"""Checks a what-if, and takes from the game before it whatever the changes cannot reach."""

from copy import copy
from dataclasses import replace

from rulewright.checker.bars import check_bars
from rulewright.checker.check_game import check_game, check_one
from rulewright.checker.context import Context
from rulewright.checker.parse_rule import parse_rule
from rulewright.checker.tables import read_table
from rulewright.checker.template_cells import check_templates
from rulewright.definitions.definition import Key, Merged
from rulewright.diagnostics.messages import Diagnostic, Report
from rulewright.diagnostics.watch import checkpoint
from rulewright.ir.rules import Game
from rulewright.language.types import TEXT, Kind


def check_what_if(before: Game, merged: Merged, report: Report) -> Game:
    """The game that `check_game` would give. Any error is left for that to find and word."""
    return _checked_again(before, merged) or check_game(merged, report)


def _checked_again(before: Game, merged: Merged) -> Game | None:
    changed = {key[:2] for key in merged.settings}
    tables = {key for key in changed if key[0] == "tables"}
    game = replace(
        before,
        merged=merged,
        tables=dict(before.tables),
        cells={t: each for t, each in before.cells.items() if ("tables", t.owner) not in tables},
        # Copies, since a rule's identity tells which game a result or a plan belongs to.
        constants={name: copy(rule) for name, rule in before.constants.items()},
        rules={name: copy(rule) for name, rule in before.rules.items()},
        templates={},
        examples=[],
        parsed=dict(before.parsed),
        index=before.index.copy(),
    )
    context = Context(game, Report())
    for key in changed:
        header = merged.definitions[key]
        if key in tables:
            inside = [each for k, each in merged.definitions.items() if k[:2] == key and k[2:]]
            read_table(context, header, inside)
            continue
        game.parsed[key] = parse_rule(context, header, [header])
        named = (name for text in game.parsed[key].texts() for name in context.mentions(text.tree))
        if before.needs[key] or any(each.name not in game.rungs for each in named):
            return None  # The order of checking may change, and so may what is used.
    retyped: set[Key] = set()
    for key, needs in before.needs.items():
        if key in changed or not needs.isdisjoint(tables | retyped):
            checkpoint()
            check_one(context, key)
            if needs & retyped or _outline(game, key) != _outline(before, key):
                retyped.add(key)
    game.constants = {name: game.constants[name] for name in before.constants}
    check_templates(context)
    check_bars(context)
    game.used |= context.used
    has_broken_template = any(isinstance(each, Diagnostic) for each in game.templates.values())
    return None if context.report.error_count or has_broken_template else game


def _outline(game: Game, key: Key) -> object:
    """All that the checker tells other rules of this rule or constant."""
    rule = (game.rules if key[0] == "rules" else game.constants)[key[1]]
    assert rule
    if key[0] == "constants":
        found = rule.values[key[1]].type
        return TEXT if found.kind is Kind.TEXT else found
    values = [(name, each.type, each.may_be_absent) for name, each in rule.values.items()]
    return values, rule.rolls, rule.can_break
