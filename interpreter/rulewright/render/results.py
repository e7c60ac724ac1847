"""A result as a sheet, with its violations and explanations."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from rulewright.diagnostics.wording import counted
from rulewright.language.types import Kind
from rulewright.render.lines import BLANK, Line, Piece, Style, pairs, text
from rulewright.render.values import as_json, as_text
from rulewright.runtime.explain.explanation import Explanation
from rulewright.runtime.results import Result, Violation

_STYLES: dict[str, Style] = {"working": "dim", "dice": "cyan", "modifier": "magenta", "note": "dim"}


def sheet(result: Result) -> Iterator[Line]:
    rows: list[tuple[Piece, Sequence[Piece]]] = []
    for name, value in result._rule.values.items():
        if rows and value.index == len(result._rule.inputs):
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
    worked_out = [
        key if found is True else f"{key} {as_text(found)}"
        for key, found in result.items()
        if key not in result._rule.inputs and found and result._rule.values[key].type.is_simple
    ]
    return [*rows, (("", ""), [(", ".join(worked_out), "dim")])] if in_full and worked_out else rows


def in_brief(value: Any) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(in_brief, value))}]"
    if not isinstance(value, Result):
        return as_text(value)
    if name := value._program.sheet_named(value._rule, value._frame):
        return name
    inputs = value._rule.inputs
    return (
        "{"
        + ", ".join(
            f"{name}: {in_brief(given)}"
            for name, given in value._inputs().items()
            if inputs[name].default is None or (given and as_text(given) != inputs[name].default)
        )
        + "}"
    )


def violation_lines(violations: Sequence[Violation], where: str = "") -> Iterator[Line]:
    if violations:
        yield BLANK
        yield text(f"{counted(len(violations), 'broken constraint')}{where}:", "red")
        yield from pairs([((each.name, "red"), [(each.message, "")]) for each in violations])


def explanation_lines(explanation: Explanation) -> Iterator[Line]:
    for branches, row in explanation._rows():
        hang = branches.replace("├─", "│ ").replace("└─", "  ") + "  "
        if isinstance(row, Explanation):
            label = f"  [{row._label}]" if row._label else ""
            body: list[Piece] = [(row._headline, "bold"), (label, "dim")]
        else:
            body = [(row.text, _STYLES.get(row.kind, ""))]
        yield Line([(branches, "dim")], body, hang)


def violations_json(violations: Sequence[Violation]) -> list[dict[str, Any]]:
    return [asdict(each) for each in violations]


def explanation_json(explanation: Explanation) -> dict[str, Any]:
    return {
        "name": explanation.name,
        "value": as_json(explanation.value),
        "source": explanation._source,
        "variant": explanation._origin,
        "lines": [line._asdict() for line in explanation._lines],
        "children": [explanation_json(child) for child in explanation.children],
    }
