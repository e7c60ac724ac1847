"""One value before and after, over varied inputs."""

from collections.abc import Iterator, Sequence
from typing import Any

from rulewright.api.before_after import Cells
from rulewright.comparison.differences import PairedEstimate
from rulewright.comparison.sides import are_equal
from rulewright.diagnostics.wording import listed
from rulewright.render.cells import Rows
from rulewright.render.charts import has_order, odds_json
from rulewright.render.diffs.details import MOST_NAMES, some
from rulewright.render.diffs.estimates import differences_json, estimated_cell, note_on
from rulewright.render.diffs.phrases import chances, decimals, has_a_mean, movement
from rulewright.render.figures import percent
from rulewright.render.grids import Grid, grids
from rulewright.render.lines import Piece, Style
from rulewright.render.markdown import escaped
from rulewright.render.spreadsheets import one_value
from rulewright.render.sweeps import mark
from rulewright.render.words import in_words, words_for
from rulewright.runtime.odds.distribution import Odds

_SIDES = "old", "new"


def _cell(old: Odds, new: Odds, is_rolled: bool) -> Piece:
    """Green if it rose, and red if it fell."""
    if isinstance(new, PairedEstimate):
        moved = new.differences[0]
        rise: Style = "yellow" if not new.is_numeric else "green" if moved.estimate > 0 else "red"
        return estimated_cell(old, new), rise if moved.is_clear else "dim"
    is_equal = are_equal(old, new)
    style: Style = "dim" if is_equal else "yellow"
    if old.is_numeric and new.is_numeric and old.mean != new.mean:
        style = "green" if new.mean > old.mean else "red"
    if not is_rolled:
        return in_words(*old) if is_equal else movement(old, new), style
    if has_a_mean(old) and has_a_mean(new):
        before, after = decimals(old.mean, new.mean)
        return before if is_equal else f"{before} → {after}", style
    if _is_a_condition(old) and _is_a_condition(new):
        return percent(old[True]) if is_equal else chances(old[True], new[True]), style
    return "same" if is_equal else movement(old, new), style


def _marked(old: Odds, new: Odds, is_rolled: bool, cells: Cells) -> Piece:
    said, style = _cell(old, new, is_rolled)
    if cells.units_differ:  # Figures in two units have neither risen nor fallen.
        said, style = movement(old, new, cells.units), "yellow"
    return said + (mark(old) or mark(new)), style


def _is_a_condition(odds: Odds) -> bool:
    return odds.is_numeric and not has_order(odds)


def tables(value: str, cells: Cells) -> Iterator[Grid]:
    axes, first = cells.axes, next(iter(cells.odds.values()))[0]
    is_rolled = any(len(each) > 1 for pair in cells.odds.values() for each in pair)
    what = f"{'mean' if has_a_mean(first) else 'chance of'} " * is_rolled + (cells.label or value)
    if not cells.units_differ and (unit := max(cells.units)):
        what += f" ({unit})"
    shown = {key: _marked(*pair, is_rolled, cells) for key, pair in cells.odds.items()}
    if len(axes) == 1:
        said = words_for(*axes.values())
        rows: list[list[Piece]] = [[(said(key[0]), "bold"), shown[key]] for key in shown]
        yield Grid(what, [[(next(iter(axes)), "dim"), ("old → new", "dim")], *rows])
    else:
        yield from grids(axes, what, shown.__getitem__)


def notes_on(cells: Cells) -> list[str]:
    _, new = next(iter(cells.odds.values()))
    notes = [note_on(new)] if isinstance(new, PairedEstimate) else []
    was, now = (
        listed(dict.fromkeys(name for odds in column for name in _broken(odds)), "or")
        for column in zip(*cells.odds.values(), strict=True)
    )
    sides = [f"{names} on the {side} side" for side, names in (("old", was), ("new", now)) if names]
    if broken := was if was == now else ", or ".join(sides):
        notes.append(f"* marks a case that is not legal: it breaks {broken}.")
    return notes + [
        f"Not compared: only the {side} side has {name} {some([*map(in_words, own)], MOST_NAMES)}."
        for side, unshared in zip(_SIDES, cells.not_compared, strict=True)
        for name, own in unshared.items()
    ]


def _broken(odds: Odds) -> list[str]:
    return [each.name for each in odds.violations]


def table_markdown(title: str, found: list[Grid], notes: Sequence[str]) -> str:
    lines = [f"# {escaped(title)}"]
    for caption, rows in found:
        head, *body = (f"| {' | '.join(escaped(cell) for cell, _ in row)} |" for row in rows)
        lines += ["", f"## {escaped(caption)}", "", head, "|---" * len(rows[0]) + "|", *body]
    lines += [line for note in notes for line in ("", escaped(note))]
    return "\n".join(lines) + "\n"


def table_rows(value: str, cells: Cells) -> Rows:
    """A row for each cell: its inputs, and then each figure on the old and on the new side."""
    every = [odds for pair in cells.odds.values() for odds in pair]
    outcomes = None if all(map(has_a_mean, every)) else list({o: None for e in every for o in e})
    rows, row = [], {}
    for key, pair in cells.odds.items():
        sides = [
            one_value(value, odds, outcomes) | {"violations": " ".join(_broken(odds))}
            for odds in pair
        ]
        row = {
            f"{side} {name}": figures.get(name)
            for name in sides[1]
            for side, figures in zip(_SIDES, sides, strict=True)
        }
        rows.append([*key, *row.values()])
    return [[*cells.axes, *row], *rows]


def table_json(cells: Cells) -> dict[str, Any]:
    records = [
        {
            "inputs": dict(zip(cells.axes, key, strict=True)),
            "old": odds_json(old),
            "new": odds_json(new),
            "breaks": {"old": _broken(old), "new": _broken(new)},
            **differences_json(new),
        }
        for key, (old, new) in cells.odds.items()
    ]
    return {
        "label": cells.label,
        "units": list(cells.units),
        "vary": list(cells.axes),
        "not_compared": dict(zip(_SIDES, cells.not_compared, strict=True)),
        "cells": records,
    }
