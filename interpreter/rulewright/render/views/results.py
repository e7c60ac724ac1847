"""The views of a result, of a roster and of an expression that is rolled."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, cast

from rulewright.api.bare_expressions import Throw
from rulewright.api.roster import Roster, Row
from rulewright.api.selection import USUAL, Selection, Shown
from rulewright.api.what_ifs import settings_of
from rulewright.definitions.remarks import label_of, titled
from rulewright.diagnostics import limits
from rulewright.diagnostics.allowances import for_showing
from rulewright.ir.rules import Game, Rule, Value
from rulewright.language.types import TEXT
from rulewright.render import rosters
from rulewright.render.cells import Rows
from rulewright.render.digest import MOST_LINES, digest
from rulewright.render.lines import BLANK, Line, heading, text
from rulewright.render.pages.engine import sheet_title
from rulewright.render.pages.sheet_page import sheet_page
from rulewright.render.results import (
    explanation_lines,
    in_brief,
    sheet,
    value_lines,
    violation_lines,
)
from rulewright.render.views.view import View
from rulewright.render.words import in_fractions, in_words
from rulewright.runtime.program import evaluation_of
from rulewright.runtime.results import Result

_MOST_ROLLS = 12
_SHOW_LESS = "name the values that are wanted with `--show`"


def _seed_lines(seed: int | None, is_random: bool) -> list[Line]:
    said = text(f"seed {seed}: add --seed {seed} to roll the same again", "dim")
    return [BLANK, said] if is_random and seed is not None else []


def result_view(
    result: Result,
    seed: int | None,
    name: str | None = None,
    explain: Sequence[str] = (),
    selection: Selection = USUAL,
    note: str = "",
) -> View:
    """`name` is that of its sheet. `note` stands at its foot."""
    behind = evaluation_of(result)
    rule, merged, name = behind.rule, behind.program.game.merged, name or behind.asked_for
    row = Row(None, name, result, result.violations, [result.explain(each) for each in explain])

    def lines(width: int) -> Iterator[Line]:
        if not explain and not selection.only:
            kind = label_of(rule.definition) or rule.name
            yield from heading(name or kind, f"{kind}, {merged.title}" if name else merged.title)
        has_values = not explain or selection != USUAL
        values = list(sheet(result, selection)) if has_values else []
        is_brief = (
            has_values and selection == USUAL and _is_digested(behind.program.game, rule, values)
        )
        yield from digest(result, width) if is_brief else values
        for number, explanation in enumerate(row.explanations):
            yield from [BLANK] * (number > 0 or has_values)
            yield from explanation_lines(explanation)
        yield from violation_lines(row.violations)
        foot = [text(note, "dim")] * bool(note) + _seed_lines(seed, bool(behind.tape))[1:]
        if merged.settings and (explain or selection.only):  # Else the heading says it.
            foot.insert(0, text(f"with {merged.layers[-1].title}", "dim"))
        yield from [BLANK] * bool(foot and (row.violations or not is_brief)) + foot

    def data() -> dict[str, Any]:
        following = {"next": as_inputs(result.next)} if behind.is_paused else {}
        return {
            **_named(behind.program.game),
            "rule": rule.name,
            "seed": seed,
            **_json(row, selection),
        } | following

    return View(
        lines,
        data,
        lambda: sheet_page([replace(row, name=sheet_title(name))], "", seed, selection),
        lambda: _table(rule, [row], seed, selection),
        faults=lambda: violation_lines(row.violations),
        allowance=partial(for_showing, "this result", _SHOW_LESS, merged.spare_work),
    )


def _named(game: Game) -> dict[str, Any]:
    settings = settings_of(game)
    return {"ruleset": game.merged.name} | ({"set": settings} if settings else {})


def _is_digested(game: Game, rule: Rule, values: list[Line]) -> bool:
    """A rule must say what its answer is. A game with chapters is read by players throughout."""
    is_for_players = any(key[0] == "chapters" for key in game.merged.definitions)
    return bool(rule.tell or (rule.show and (is_for_players or len(values) > MOST_LINES)))


def as_inputs(value: Any) -> Any:
    """With each nested result as its inputs alone, so that it can be given again."""
    if isinstance(value, Result):
        return as_inputs(evaluation_of(value).inputs())
    if isinstance(value, dict):
        return {name: as_inputs(each) for name, each in value.items()}
    return list(map(as_inputs, value)) if isinstance(value, tuple) else value


def roster_view(roster: Roster, selection: Selection = USUAL) -> View:
    rule, merged = roster.program.game.rule(roster.rule), roster.program.game.merged
    more = len(roster) * (limits.SHOW_WORK + merged.spare_work)

    def lines(width: int) -> Iterator[Line]:
        yield from heading(roster.path, f"{label_of(rule.definition) or rule.name}, {merged.title}")
        yield from rosters.roster_lines(*_narrowed(rule, roster, _columns(rule, selection)), width)
        yield from _seed_lines(roster.seed, roster.is_random)

    def data() -> list[dict[str, Any]]:
        common = {**_named(roster.program.game), "rule": rule.name, "seed": roster.seed}
        return [
            {"row": r.row, "name": r.name or None, **common, **_json(r, selection)} for r in roster
        ]

    return View(
        lines,
        data,
        lambda: sheet_page(roster, Path(roster.path).stem, roster.seed, selection),
        lambda: _table(rule, roster, roster.seed, selection),
        faults=lambda: rosters.verdict_lines(roster),
        allowance=partial(for_showing, "this roster", _SHOW_LESS, more),
    )


def _columns(rule: Rule, selection: Selection) -> dict[str, Shown]:
    """By their headings. The inputs are in the roster already, so they must be asked for."""
    every = list(chain(*selection.sections(rule).values()))
    simple = [each for each in every if each.type.is_simple]
    usual = [each for each in simple if each.path not in rule.inputs or each.path in rule.show]
    return {
        titled(each.path, each.remarks.label): each
        for each in (usual or simple if selection == USUAL else every)
    }


def _narrowed(
    rule: Rule,
    rows: Sequence[Row],
    columns: dict[str, Shown],
    words: Callable[[Any], str] = in_words,
) -> tuple[Rule, list[Row]]:
    """The rule and its rows as if these were all their values."""

    def cells(result: Result) -> Result:
        found = ((name, each.type, each.within(result)) for name, each in columns.items())
        plain = {
            n: v if of.is_simple else in_brief(v, words) for n, of, v in found if v is not None
        }
        return cast(Result, plain)

    values = {name: Value(name, rule.name, 0, TEXT, 0, None) for name in columns}
    narrowed = [
        row if row.result is None else replace(row, result=cells(row.result)) for row in rows
    ]
    return replace(rule, values=values, inputs={}), narrowed


def _table(rule: Rule, rows: Sequence[Row], seed: int | None, selection: Selection) -> Rows:
    """Programs read it, so it keeps the hidden values as JSON does."""
    columns = {each.path: each for each in selection._replace(with_hidden=True).values(rule)}
    return rosters.roster_rows(*_narrowed(rule, rows, columns, in_fractions), seed)


def _json(row: Row, selection: Selection) -> dict[str, Any]:
    if row.result is None or not selection.only:
        return rosters.row_json(row)
    values = {each.path: each.within(row.result) for each in selection.only}
    return rosters.row_json(row) | {"values": {n: v for n, v in values.items() if v is not None}}


def throw_view(throw: Throw, seed: int | None) -> View:
    dice = [f"rolled {each}" for each in throw.rolls[:_MOST_ROLLS]]
    dice += [f"and {more} more rolls"] if (more := len(throw.rolls[_MOST_ROLLS:])) else []
    details = [text(each, "cyan") for each in dice if throw.is_random]
    return View(
        lambda _: [*value_lines(throw.value), *details, *_seed_lines(seed, throw.is_random)[1:]],
        lambda: {"expression": throw.expression, "seed": seed, "value": throw.value},
        table=lambda: _table_of_throws([throw], seed),
        allowance=partial(for_showing, "this value", "ask for a part of it, or its `sum`"),
    )


def throws_view(throws: Sequence[Throw], seed: int | None) -> View:
    """The values alone: a line for each, or for whole results a block."""

    def lines(_: int) -> Iterator[Line]:
        blocks = [value_lines(each.value) for each in throws]
        are_long = len(blocks) > 1 and any(block[1:] for block in blocks)
        for number, block in enumerate(blocks, 1):
            title = [*[BLANK] * (number > 1), text(f"{number} of {len(blocks)}", "cyan")]
            yield from title * are_long + block
        yield from _seed_lines(seed, any(each.is_random for each in throws))

    return View(
        lines,
        lambda: [throw_view(each, seed).data() for each in throws],
        table=lambda: _table_of_throws(throws, seed),
    )


def _table_of_throws(throws: Sequence[Throw], seed: int | None) -> Rows:
    """A result, or a row of a table, has a column for each of its values."""
    found = [e.value if isinstance(e.value, Mapping) else {"result": e.value} for e in throws]
    names = list({name: None for each in found for name in each})
    rows = ([*map(each.get, names), seed] for each in found)
    return [[*map(str, names), "seed"], *rows]
