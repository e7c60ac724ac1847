"""A result as a sheet, with its violations and explanations."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from rulewright.api.selection import USUAL, Selection, Shown
from rulewright.diagnostics.wording import counted
from rulewright.ir.value_remarks import remarks_on
from rulewright.language.types import Kind
from rulewright.render.lines import BLANK, Line, Piece, Style, pairs, text
from rulewright.render.words import in_words, is_written, without_brackets
from rulewright.runtime.explain.explanation import Explanation, rows_of
from rulewright.runtime.program import evaluation_of
from rulewright.runtime.results import Result, Violation

_STYLES: dict[str, Style] = {"working": "dim", "dice": "cyan", "modifier": "magenta", "note": "dim"}


Rows = list[tuple[Piece, Sequence[Piece]]]


def sheet(result: Result, selection: Selection = USUAL) -> Iterator[Line]:
    """Sections have titles only where the ruleset names some."""
    sections = selection.sections(evaluation_of(result).rule)
    has_titles = not selection.only and any(e.remarks.section for s in sections.values() for e in s)
    blocks = {
        title: rows
        for title, values in sections.items()
        if (rows := [row for each in values for row in _rows(result, each, selection)])
    }
    lines = iter(pairs([row for rows in blocks.values() for row in rows]))
    for number, (title, rows) in enumerate(blocks.items()):
        yield from [BLANK] * (number > 0) + [text(title, "cyan")] * has_titles
        yield from islice(lines, len(rows))


def _rows(result: Result, value: Shown, selection: Selection) -> Rows:
    found, name = value.within(result), value.label
    to_type: Piece = (f"  ({value.path})" if name != value.path else "", "dim")
    if found is None:
        return [((name, ""), [("absent", "dim"), to_type])] if selection.only else []
    if not isinstance(found, Result) and not (value.type.item.kind is Kind.RESULT and found):
        unit: Piece = (f" {value.remarks.unit}".rstrip(), "dim")
        return [
            (
                (name, ""),
                [(without_brackets(found) or "-", "bold" if found else "dim"), unit, to_type],
            )
        ]
    items = {name: found} if isinstance(found, Result) else _numbered(name, found)
    # Told in full are a call, and the items of an input's list.
    is_input = value.path in evaluation_of(result).rule.inputs
    in_full = selection != USUAL or is_input != isinstance(found, Result)
    rows: Rows = []
    for label, item in items.items():
        behind, more = evaluation_of(item), _worked_out(item, selection.with_hidden)
        first = behind.sheet or _braced(_chosen(item), in_words)
        if first == "{}" and not is_input:
            first, more = more or in_brief(item), ""
        rows.append(((label, ""), [(first, "bold"), to_type]))
        if more and (in_full or behind.rule.rolls):
            rows.append((("", ""), [(more, "dim")]))
    return rows


def _numbered(name: str, items: Sequence[Result]) -> dict[str, Result]:
    return {f"{name}[{place}]": item for place, item in enumerate(items, 1)}


def _worked_out(result: Result, with_hidden: bool) -> str:
    """The answer of a nested result, and its other values that are not 0, false or empty."""
    rule = evaluation_of(result).rule
    sections = Selection(with_hidden=with_hidden).sections(rule)
    return ", ".join(
        each.label if found is True else f"{each.label} {in_words(found)}"
        for each in chain(*sections.values())
        if each.type.is_simple and (found := each.within(result)) is not None
        if each.path in rule.show or (found and each.path not in rule.inputs)
    )


def value_lines(value: Any) -> list[Line]:
    """What an expression gave."""
    if isinstance(value, Result):
        return list(sheet(value))
    if isinstance(value, Mapping):
        return pairs(
            [((str(n), ""), [(without_brackets(each), "bold")]) for n, each in value.items()]
        )
    if isinstance(value, tuple) and value and isinstance(value[0], Mapping):
        return [line for each in value for line in [BLANK, *value_lines(each)]][1:]
    return [text(line, "bold") for line in in_words(value).splitlines() or [""]]


def in_brief(value: Any, words: Callable[[Any], str] = in_words) -> str:
    """A result goes by its sheet or its inputs and, where those do not settle it, by its values."""
    if isinstance(value, tuple):
        return f"[{', '.join(in_brief(each, words) for each in value)}]"
    if not isinstance(value, Result):
        return words(value)
    if sheet := evaluation_of(value).sheet:
        return sheet
    rule, told = evaluation_of(value).rule, _chosen(value)
    if rule.rolls or not rule.inputs:
        own = (e.path for e in USUAL.values(rule) if e.type.is_simple and e.path not in rule.inputs)
        told |= {name: value[name] for name in rule.show or own if name in value}
    return _braced(told, words)


def _chosen(result: Result) -> dict[str, Any]:
    """The inputs that are not at their defaults."""
    behind = evaluation_of(result)
    inputs = behind.rule.inputs
    return {
        name: given
        for name, given in behind.inputs().items()
        if inputs[name].default is None or (given and not is_written(given, inputs[name].default))
        if not remarks_on(behind.rule, name).hidden
    }


def _braced(values: Mapping[str, Any], words: Callable[[Any], str]) -> str:
    return f"{{{', '.join(f'{name}: {in_brief(each, words)}' for name, each in values.items())}}}"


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
