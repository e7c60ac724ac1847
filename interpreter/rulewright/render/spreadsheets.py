"""Odds and sweeps as CSV. Numbers are decimals, since a spreadsheet reads 1/2 as a date."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from decimal import Context
from fractions import Fraction
from typing import Any

from rulewright.api.sweeps import Sweep
from rulewright.diagnostics.wording import printable
from rulewright.language.numbers import read_number
from rulewright.language.scales import Rung
from rulewright.render.sweeps import axes_of, is_ordered, outcomes_in
from rulewright.render.words import in_fractions
from rulewright.runtime.odds.distribution import Estimate, Odds

_TWELVE_DIGITS = Context(prec=12)


def as_csv(rows: Iterable[Iterable[Any]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return out.getvalue()


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, Fraction) and not (isinstance(value, Rung) and value.name):
        return f"{_TWELVE_DIGITS.divide(value.numerator, value.denominator):g}"
    text = printable(in_fractions(value))
    # A spreadsheet would run a text that starts like a formula.
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and read_number(text) is None
    return f"'{text}" if is_formula else text


def odds_csv(odds: Odds, names: Sequence[str]) -> str:
    """Joint odds have a column for each of the `names`."""
    rows = {each: [*(each if names[1:] else [each]), odds[each]] for each in odds}
    if not isinstance(odds, Estimate):
        return as_csv([[*names, "chance"], *rows.values()])
    for each, row in rows.items():
        row += [*odds.interval(each), odds.samples, odds.seed]
    return as_csv([[*names, "estimate", "low_95", "high_95", "samples", "seed"], *rows.values()])


def sweep_csv(sweep: Sweep, parts: Mapping[str, Sweep], is_whole: bool) -> str:
    """A row for each cell: its inputs, its summary, and the chance of each outcome.

    Then come the `parts`, which are several values one by one. Unless `is_whole`, `sweep` is just
    one of them.
    """
    outcomes, ordered = (outcomes_in(sweep), is_ordered(sweep)) if is_whole else ([], False)
    listed = {name: None if is_ordered(each) else outcomes_in(each) for name, each in parts.items()}
    rows = []
    row: dict[str, Any] = {"violations": ""}
    for key, odds in sweep.items():
        row = {}
        if isinstance(odds, Estimate):
            row["estimated_from_samples"], row["seed"] = odds.samples, odds.seed
        if ordered:
            for name in ("mean", "standard_deviation", "median"):
                row[name] = getattr(odds, name) if odds else None
            row |= _mean("mean", odds)
        for outcome in outcomes:
            row |= _chance(f"P({in_fractions(outcome)})", odds, outcome)
        row["violations"] = " ".join(each.name for each in odds.violations)
        for name, own in listed.items():
            row |= _one_value(name, parts[name][key], own)
        rows.append([*key, *row.values()])
    return as_csv([[*axes_of(sweep), *row], *rows])


def _one_value(name: str, odds: Odds, outcomes: list[Any] | None) -> dict[str, Any]:
    """`outcomes` is None for numbers."""
    if outcomes is None:
        return _mean(f"mean({name})", odds)
    if all(isinstance(each, bool) for each in outcomes):
        return _chance(f"P({name})", odds, True)
    chances = (_chance(f"P({name}={in_fractions(each)})", odds, each) for each in outcomes)
    return {heading: cell for each in chances for heading, cell in each.items()}


def _mean(heading: str, odds: Odds) -> dict[str, Any]:
    found: dict[str, Any] = {heading: odds.mean if odds else None}
    if isinstance(odds, Estimate):
        interval = odds.mean_interval if odds else (None, None)
        found[f"{heading}_low_95"], found[f"{heading}_high_95"] = interval
    return found


def _chance(heading: str, odds: Odds, outcome: Any) -> dict[str, Any]:
    found: dict[str, Any] = {heading: odds[outcome] if odds else None}
    if isinstance(odds, Estimate):
        found[f"{heading}_low_95"], found[f"{heading}_high_95"] = odds.interval(outcome)
    return found
