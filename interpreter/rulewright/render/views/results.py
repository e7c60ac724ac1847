"""The views of a result, of a roster and of an expression that is rolled."""

from collections.abc import Iterator, Sequence
from typing import Any

from rulewright.api.bare_expressions import Throw
from rulewright.api.roster import Roster, Row
from rulewright.language.plain_values import as_text
from rulewright.render import rosters
from rulewright.render.lines import BLANK, Line, heading, text
from rulewright.render.pages.engine import sheet_title
from rulewright.render.pages.sheet_page import sheet_page
from rulewright.render.results import explanation_lines, sheet, violation_lines
from rulewright.render.views.view import View
from rulewright.runtime.program import evaluation_of
from rulewright.runtime.results import Result

_MOST_ROLLS = 12


def _seed_lines(seed: int | None, is_random: bool) -> list[Line]:
    said = text(f"seed {seed}: add --seed {seed} to roll the same again", "dim")
    return [BLANK, said] if is_random and seed is not None else []


def result_view(
    result: Result, seed: int | None, name: str | None = None, explain: Sequence[str] = ()
) -> View:
    """`name` is that of its sheet."""
    behind = evaluation_of(result)
    rule, merged, name = behind.rule, behind.program.game.merged, name or behind.asked_for
    row = Row(None, name, result, result.violations, [result.explain(each) for each in explain])

    def lines(_: int) -> Iterator[Line]:
        for number, explanation in enumerate(row.explanations):
            yield from [BLANK] * (number > 0)
            yield from explanation_lines(explanation)
        if not explain:
            within = f"{rule.name}, {merged.title}" if name else merged.title
            yield from [*heading(name or rule.name, within), *sheet(result)]
        yield from [*violation_lines(row.violations), *_seed_lines(seed, bool(behind.tape))]

    return View(
        lines,
        lambda: {"ruleset": merged.name, "rule": rule.name, "seed": seed, **rosters.row_json(row)},
        lambda: sheet_page(result, sheet_title(name), seed),
        lambda: rosters.roster_csv(rule, [row], seed),
    )


def roster_view(roster: Roster) -> View:
    rule, merged = roster.program.game.rule(roster.rule), roster.program.game.merged

    def lines(width: int) -> Iterator[Line]:
        yield from heading(roster.path, f"{rule.name}, {merged.title}")
        yield from rosters.roster_lines(rule, roster, width)
        yield from _seed_lines(roster.seed, roster.is_random)

    def data() -> list[dict[str, Any]]:
        common = {"ruleset": merged.name, "rule": rule.name, "seed": roster.seed}
        return [
            {"row": r.row, "name": r.name or None, **common, **rosters.row_json(r)} for r in roster
        ]

    return View(lines, data, csv=lambda: rosters.roster_csv(rule, roster, roster.seed))


def throw_view(throw: Throw, seed: int | None) -> View:
    dice = [f"rolled {each}" for each in throw.rolls[:_MOST_ROLLS]]
    dice += [f"and {more} more rolls"] if (more := len(throw.rolls[_MOST_ROLLS:])) else []
    details = [text(each, "cyan") for each in dice if throw.is_random]
    return View(
        lambda _: [
            text(as_text(throw.value), "bold"),
            *details,
            *_seed_lines(seed, throw.is_random)[1:],
        ],
        lambda: {"expression": throw.expression, "seed": seed, "value": throw.value},
    )
