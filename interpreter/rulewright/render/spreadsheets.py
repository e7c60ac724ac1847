"""Odds and sweeps as rows for a spreadsheet."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from rulewright.api.sweeps import Sweep
from rulewright.diagnostics.work import require
from rulewright.language.metered import in_lowest_terms
from rulewright.render.cells import Chance, Rows
from rulewright.render.sweeps import axes_of, is_ordered, outcomes_in
from rulewright.render.words import in_fractions
from rulewright.runtime.odds.distribution import Estimate, Odds, near_mean, ordered_weights

_ROW_WORK = 80


def odds_rows(odds: Odds, names: Sequence[str]) -> Rows:
    """Joint odds have a column for each of the `names`."""
    require(len(odds) * _ROW_WORK)
    rows = [
        [*(outcome if names[1:] else [outcome]), Chance(_to_be_rounded(weight, odds.total))]
        for outcome, weight in ordered_weights(odds)
    ]
    if not isinstance(odds, Estimate):
        return [[*names, "chance"], *rows]
    for outcome, row in zip(odds, rows, strict=True):
        row += [*map(Chance, odds.interval(outcome)), odds.samples, odds.seed]
    return [[*names, "estimate", "low_95", "high_95", "samples", "seed"], *rows]


def _to_be_rounded(weight: int, total: int) -> Any:
    """A cell needs no lowest terms, which are slow to find for a long chance."""
    return in_lowest_terms(weight, total, Fraction)


def sweep_rows(sweep: Sweep, parts: Mapping[str, Sweep], is_whole: bool) -> Rows:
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
            row["mean"] = None  # It keeps the first place, before its interval.
            for name in ("standard_deviation", "median"):
                row[name] = getattr(odds, name) if odds else None
            row |= _mean("mean", odds)
        for outcome in outcomes:
            row |= _chance(f"P({in_fractions(outcome)})", odds, outcome)
        row["violations"] = " ".join(each.name for each in odds.violations)
        for name, own in listed.items():
            row |= one_value(name, parts[name][key], own)
        rows.append([*key, *row.values()])
    return [[*axes_of(sweep), *row], *rows]


def one_value(name: str, odds: Odds, outcomes: list[Any] | None) -> dict[str, Any]:
    """`outcomes` is None for numbers."""
    if outcomes is None:
        return _mean(f"mean({name})", odds)
    if all(isinstance(each, bool) for each in outcomes):
        return _chance(f"P({name})", odds, True)
    chances = (_chance(f"P({name}={in_fractions(each)})", odds, each) for each in outcomes)
    return {heading: cell for each in chances for heading, cell in each.items()}


def _mean(heading: str, odds: Odds) -> dict[str, Any]:
    found: dict[str, Any] = {heading: near_mean(odds) if odds else None}
    if isinstance(odds, Estimate):
        interval = odds.mean_interval if odds else (None, None)
        found[f"{heading}_low_95"], found[f"{heading}_high_95"] = interval
    return found


def _chance(heading: str, odds: Odds, outcome: Any) -> dict[str, Any]:
    found: dict[str, Any] = {heading: Chance(odds[outcome]) if odds else None}
    if isinstance(odds, Estimate):
        found[f"{heading}_low_95"], found[f"{heading}_high_95"] = map(
            Chance, odds.interval(outcome)
        )
    return found
