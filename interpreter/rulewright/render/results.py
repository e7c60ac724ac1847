"""A result as a sheet, with its violations and explanations."""

from collections.abc import Iterator, Sequence
from typing import Any

from rulewright.diagnostics.wording import counted
from rulewright.language.plain_values import as_text
from rulewright.language.types import Kind
from rulewright.render.lines import BLANK, Line, Piece, Style, pairs, text
from rulewright.runtime.explain.explanation import Explanation, rows_of
from rulewright.runtime.program import evaluation_of
from rulewright.runtime.results import Result, Violation

_STYLES: dict[str, Style] = {"working": "dim", "dice": "cyan", "modifier": "magenta", "note": "dim"}


def sheet(result: Result) -> Iterator[Line]:
    rows: list[tuple[Piece, Sequence[Piece]]] = []
    rule = evaluation_of(result).rule
    for name, value in rule.values.items():
        if rows and value.index == len(rule.inputs):
            rows.append((("", ""), []))
        if name not in result:
            continue
        found = result[name]
        unit = value.definition.remarks.unit if value.definition else ""
        if value.type.item.kind is Kind.RESULT and found:
            for place, item in enumerate(found, 1):
                rows += _nested(f"{name}[{place}]", item, in_full=not value.formula)
        elif isinstance(found, Result):
            rows += _nested(name, found, in_full=value.formula is not None)
        else:
            shown = ", ".join(map(as_text, found)) if isinstance(found, tuple) else as_text(found)
            style: Style = "bold" if found else "dim"
            rows.append(((name, ""), [(shown or "-", style), (f" {unit}", "dim")]))
    yield from pairs(rows)


def _nested(name: str, result: Result, in_full: bool) -> list[tuple[Piece, Sequence[Piece]]]:
    """What it was given; `in_full` adds the values worked out that are not 0, false or empty."""
    rows: list[tuple[Piece, Sequence[Piece]]] = [((name, ""), [(in_brief(result), "bold")])]
    rule = evaluation_of(result).rule
    worked_out = [
        key if found is True else f"{key} {as_text(found)}"
        for key, found in result.items()
        if key not in rule.inputs and found and rule.values[key].type.is_simple
    ]
    return [*rows, (("", ""), [(", ".join(worked_out), "dim")])] if in_full and worked_out else rows


def in_brief(value: Any) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(in_brief, value))}]"
    if not isinstance(value, Result):
        return as_text(value)
    behind = evaluation_of(value)
    if behind.sheet:
        return behind.sheet
    inputs = behind.rule.inputs
    told = (
        f"{name}: {in_brief(given)}"
        for name, given in behind.inputs().items()
        if inputs[name].default is None or (given and as_text(given) != inputs[name].default)
    )
    return f"{{{', '.join(told)}}}"


def violation_lines(violations: Sequence[Violation], where: str = "") -> Iterator[Line]:
    if violations:
        yield BLANK
        yield text(f"{counted(len(violations), 'broken constraint')}{where}:", "red")
        yield from pairs([((each.name, "red"), [(each.message, "")]) for each in violations])


def explanation_lines(explanation: Explanation) -> Iterator[Line]:
    for branches, row in rows_of(explanation):
        hang = branches.replace("├─", "│ ").replace("└─", "  ") + "  "
        if isinstance(row, Explanation):
            label = f"  [{row.label}]" if row.label else ""
            body: list[Piece] = [(row.headline, "bold"), (label, "dim")]
        else:
            body = [(row.text, _STYLES.get(row.kind, ""))]
        yield Line([(branches, "dim")], body, hang)
