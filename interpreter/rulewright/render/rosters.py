"""The results of a roster's rows as a table, as JSON and for a spreadsheet."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

from rulewright.api.roster import Roster, Row
from rulewright.checker.misfits import Misfit
from rulewright.diagnostics.errors import RulewrightError
from rulewright.diagnostics.wording import counted, loose, shortened
from rulewright.ir.rules import Rule
from rulewright.language.decimals import as_decimal
from rulewright.language.plain_values import as_text
from rulewright.render.cells import Rows
from rulewright.render.lines import BLANK, Line, Piece, grid, pairs, text
from rulewright.render.reports import diagnostic_lines, error_json, error_lines
from rulewright.render.results import explanation_lines
from rulewright.render.words import words_for


def _label(row: Row) -> str:
    return f"row {row.row}" + (f" ({shortened(row.name)})" if row.name else "")


def roster_lines(rule: Rule, outcomes: Sequence[Row], width: int) -> Iterator[Line]:
    if any(each.explanations for each in outcomes):
        for each in (each for each in outcomes if each.explanations):
            yield text(_label(each), "bold")
            yield from (line for told in each.explanations for line in explanation_lines(told))
            yield BLANK
    else:
        yield from _table(rule, outcomes, width)
        yield BLANK
    yield from verdict_lines(outcomes)


def verdict_lines(outcomes: Sequence[Row]) -> Iterator[Line]:
    broken = [(_label(each), violation) for each in outcomes for violation in each.violations]
    if broken:
        yield text(f"{counted(len(broken), 'broken constraint')}:", "red")
        yield from pairs([((label, "red"), [(str(each), "")]) for label, each in broken])
        yield BLANK
    failed = sum(each.error is not None for each in outcomes)
    summary = counted(len(outcomes), "row") + (f", {failed:,} failed" if failed else "")
    yield text(summary, "red" if failed else "dim")


def _table(rule: Rule, outcomes: Sequence[Row], width: int) -> Iterator[Line]:
    """What the rule works out. The inputs are in the roster already."""
    simple = [name for name, value in rule.values.items() if value.type.is_simple]
    names = [name for name in simple if name not in rule.inputs] or simple
    digits = len(str(outcomes[-1].row))
    rows: list[list[Piece]] = [[(each, "dim") for each in ["row", *names]]]
    results = [each.result for each in outcomes if each.result is not None]
    said = {name: _words([each.get(name) for each in results]) for name in names}
    for each in outcomes:
        label = f"{each.row:>{digits}} {shortened(each.name, 30)}".rstrip()
        result = each.result
        cells = ["?" if result is None else said[name](result.get(name, "-")) for name in names]
        rows.append(
            [
                (label, "red" if each.error or each.violations else ""),
                *((cell, "") for cell in cells),
            ]
        )
    yield from grid(rows, width)


def _words(column: list[Any]) -> Callable[[Any], str]:
    return words_for(column) if any(map(as_decimal, column)) else as_text


def failure_lines(roster: Roster) -> Iterator[Line]:
    """Its warnings, and each error once, with the rows that have it."""
    yield from diagnostic_lines(roster.warnings)
    errors: dict[str, tuple[RulewrightError, list[Row]]] = {}
    for row in roster:
        apart = [Misfit([f]) for f in row.error.faults] if isinstance(row.error, Misfit) else None
        for error in apart or filter(None, [row.error]):
            errors.setdefault(str(error), (error, []))[1].append(row)
    for _, alike in groupby(errors.values(), lambda each: [row.row for row in each[1]]):
        found = list(alike)
        first, *others = found[0][1]
        more = f" and {counted(len(others), 'more row')}" if others else ""
        yield text(f"{_label(first)}{more} failed:", "red")
        yield from (line for error, _ in found for line in error_lines(error))
        yield BLANK


def row_json(row: Row) -> dict[str, Any]:
    found = {"values": row.result, "violations": row.violations, "explanations": row.explanations}
    carried = {"carried": row.carried} if row.carried else {}
    return (error_json(row.error) if row.error else found) | carried


def roster_rows(rule: Rule, outcomes: Sequence[Row], seed: int | None) -> Rows:
    """Carried columns come last, so that a spreadsheet can refer to the others by their places."""
    labels = [] if "name" in rule.values else ["name"]
    header = ["row", *labels, *rule.values, "violations", "error", *["seed"] * rule.rolls]
    taken, carried = set(map(loose, header)), list(outcomes[0].carried)
    if {"violations", "error"} <= set(carried):  # We wrote it, and its old answers are stale.
        carried = [name for name in carried if name not in header]

    def cells(each: Row) -> Iterator[Any]:
        yield from [each.row, each.name][: 1 + len(labels)]
        yield from (None if each.result is None else each.result.get(n) for n in rule.values)
        yield " ".join(violation.name for violation in each.violations)
        yield str(each.error).partition("\n")[0] if each.error else None
        yield from [seed] * rule.rolls
        yield from map(each.carried.get, carried)

    header += [f"{name} (roster)" if loose(name) in taken else name for name in carried]
    return [header, *(list(cells(each)) for each in outcomes)]
