"""The table of what each variant of a stack does."""

from collections.abc import Iterator

from rulewright.comparison.differences import PairedEstimate
from rulewright.comparison.report import Showcase
from rulewright.comparison.stack_report import Each, Move, VariantEffect
from rulewright.definitions.remarks import spoken
from rulewright.diagnostics.wording import listed
from rulewright.language.decimals import decimal
from rulewright.render.diffs.details import legality_detail
from rulewright.render.diffs.estimates import estimated_cell, note_on
from rulewright.render.diffs.phrases import amount, movement
from rulewright.render.diffs.story import setting
from rulewright.render.grids import Grid
from rulewright.render.lines import Piece

_WITHOUT_A_CASE = {
    "equal": "no effect",
    "none found": "no effect found",
    "absent": "no such value",
    "not compared": "not compared",
    "impossible": "not possible",
}


def each_table(found: Each) -> Grid:
    heads = ["variant", *["size"] * (not found.is_one_figure), "alone", "left out"]
    rows: list[list[Piece]] = [[(each, "dim") for each in heads]]
    subject = _subject(found)
    for each in found:
        size: list[Piece] = [] if found.is_one_figure else [(_size(each), "")]
        cells = (_cell(move, not subject) for move in (each.alone, each.left_out))
        rows.append([(each.variant, "bold"), *size, *cells])
    return Grid(f"{subject or 'What each variant does'}; the largest effect first", rows)


def _subject(found: Each) -> str:
    """The value and the case that all cells show; empty if they show several."""
    cases = [move.case for move in _moves(found) if move.case]
    if not cases or any(case.legality for case in cases):
        return ""
    subjects = [
        f"{spoken(case.figures[0].value, case.figures[0].label)} in {setting(case)}"
        for case in cases
    ]
    return subjects[0] if found.is_one_figure or len(set(subjects)) == 1 else ""


def each_notes(found: Each, old: str) -> list[str]:
    is_one_case = found.is_one_figure or bool(_subject(found))
    notes = [note for each in found for note in _notes_on(each, found.is_one_figure, is_one_case)]
    notes.append(f"Alone: added to `{found.base}`. Left out: taken away, with the rest kept.")
    broken = dict.fromkeys(name for e in _moves(found) if e.case for name in e.case.breaks)
    if is_one_case and broken:
        notes.append(f"The case is not legal in every cell: it breaks {listed(broken)}.")
    if not found.is_on_old:
        notes.append(f"That is the new side's own base, and may differ from `{old}`.")
    estimates = (move.new for move in _moves(found) if isinstance(move.new, PairedEstimate))
    notes += [note_on(each) for each in estimates][:1]
    if found.skipped:
        notes.append(
            f"Too costly to count: {listed(found.skipped)}. `--samples 1000` estimates that."
        )
    elif any(move.over_budget for move in _moves(found)):
        notes.append("What was not compared passes the work budget; `--samples 1000` estimates it.")
    return notes


def _moves(found: Each) -> list[Move]:
    return [move for each in found for move in (each.alone, each.left_out)]


def _size(each: VariantEffect) -> str:
    shown = decimal(each.size, 3)
    return "<0.001" if each.size and shown == "0.000" else shown if each.size else "-"


def _cell(move: Move, is_named: bool) -> Piece:
    if not move.case:
        return _WITHOUT_A_CASE[move.verdict], "dim"
    return _told(move.case, is_named), "" if move.verdict == "differs" else "dim"


def _told(case: Showcase, is_named: bool) -> str:
    if case.legality:
        flip = case.legality[0]
        said, who = legality_detail(flip), flip.case * flip.is_sheet
        return f"{said.label} {said.text[0][0]}" if flip.chances else f"{who} {said.label}".lstrip()
    figure = case.figures[0]
    old = figure.without if figure.old is None else figure.old
    name = f"{spoken(figure.value, figure.label)} " * is_named
    if old is None or figure.new is None:
        only = (figure.new, figure.units[1]) if old is None else (old, figure.units[0])
        return f"{name}{amount(*only)} ({'new' if old is None else 'gone'})"
    if isinstance(figure.new, PairedEstimate):
        return name + estimated_cell(old, figure.new, figure.units)
    moved = movement(old, figure.new, figure.units, True)
    # Of several outcomes, the one that moves most will do.
    first, many, _ = moved.partition("%, ")
    return name + (f"{first}%" if many else moved)


def _notes_on(each: VariantEffect, is_one_figure: bool, is_one_case: bool) -> Iterator[str]:
    alone, left_out = each.alone, each.left_out
    said = [each.title] * (not is_one_figure and each.title not in ("", each.variant))
    if not is_one_case:
        first, second = (_where(move.case) if move.case else "" for move in (alone, left_out))
        said += [f"Shown for {first}"] * bool(first)
        said += [f"Left out, shown for {second}"] * (second not in ("", first))
    said += [f"It needs {listed(alone.on)}, so it is added to that"] * bool(alone.on)
    said += [f"It comes only together with {listed(alone.along)}"] * bool(alone.along)
    said += [f"Leaving it out takes {listed(left_out.along)} out too"] * bool(left_out.along)
    if each.overridden_by and left_out.verdict == "equal":
        said.append(f"It is overridden by {listed(each.overridden_by)}")
    for move, verb in ((alone, "stand alone"), (left_out, "be left out")):
        if move.verdict == "impossible":
            said.append(f"It cannot {verb}: {move.reason}")
        elif move.reason and not move.over_budget:
            said.append(f"Not compared: {move.reason}")
    if said:
        yield f"{each.variant}: {'. '.join(one.rstrip('.') for one in dict.fromkeys(said))}."


def _where(case: Showcase) -> str:
    broken = [f"{flip.constraint}: {flip.new or flip.old}" for flip in case.legality[:1]]
    notes = [*broken, *(f"it breaks {name}" for name in case.breaks[:1])]
    return setting(case) + "".join(f" ({each})" for each in notes)
