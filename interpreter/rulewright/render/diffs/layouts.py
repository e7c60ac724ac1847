"""Lays an outline out for the terminal, and as Markdown."""

from collections.abc import Iterator

from rulewright.diagnostics.messages import columns
from rulewright.render.diffs.parts import Detail, Entry, Outline
from rulewright.render.lines import BLANK, Line, Piece, Style, padded, text
from rulewright.render.markdown import code, escaped

_STYLES: dict[str, Style] = {"move": "bold", "warning": "yellow", "note": "dim", "command": "cyan"}
_SIGNS: dict[str, tuple[str, Style]] = {"old": ("-", "red"), "new": ("+", "green")}
_WIDEST_LABEL = 24


def terminal_lines(outline: Outline, width: int) -> Iterator[Line]:
    yield text(outline.title, "bold")
    yield text(outline.summary)
    for title, entries in outline.sections:
        yield from [BLANK, text(title, "cyan")]
        for entry in entries:
            aside = f"  ({entry.aside})" if entry.aside else ""
            yield Line([("  ", "")], [(entry.title, "bold"), (aside, "dim")])
            for details in _under_cases(entry):
                yield from _details(details, width)


def _under_cases(entry: Entry) -> list[list[Detail]]:
    """Its details, cut before each case."""
    groups: list[list[Detail]] = [[]]
    for each in entry.details:
        groups += [[]] * (each.kind == "case")
        groups[-1].append(each)
    return groups


def _details(details: list[Detail], width: int) -> Iterator[Line]:
    labels = [columns(each.label) for each in details if each.kind not in (*_SIGNS, "case")]
    size = max((each for each in labels if each <= _WIDEST_LABEL), default=0)
    indent = "    "
    for each in details:
        if each.kind in _SIGNS:
            yield from _changed_text(each, width)
        elif each.kind == "command":  # Never wrapped, so that it can be pasted.
            yield Line([(indent + each.text[0][0], "cyan")])
        elif each.kind == "case":
            aside = f"  ({each.label})" * bool(each.label)
            yield Line([(indent, "")], [(each.text[0][0], ""), (aside, "dim")])
            indent += "  "
        else:
            label = padded(each.label, size) + "  " if each.label else ""
            style = _STYLES.get(each.kind, "")
            body: list[Piece] = [(stretch, style) for stretch, _ in each.text]
            yield Line([(indent + label, "dim" if each.kind == "cause" else style)], body)


def _changed_text(each: Detail, width: int) -> Iterator[Line]:
    sign, style = _SIGNS[each.kind]
    body: list[Piece] = [(stretch, style if differs else "") for stretch, differs in each.text]
    yield Line([(f"    {sign} ", style)], [*body, (f"   {each.label}".rstrip(), "dim")])
    # Without colour, the carets are all that shows which part differs.
    carets = "".join(
        ("^" if differs else " ") * columns(part) for part, differs in each.text
    ).rstrip()
    if carets and " " in carets and len(carets) + 6 <= width:
        yield Line([(f"      {carets}", style)])


def markdown(outline: Outline) -> str:
    lines = [f"# {escaped(outline.title)}", "", escaped(outline.summary)]
    for title, entries in outline.sections:
        lines += ["", f"## {title}", ""]
        for entry in entries:
            aside = f" ({escaped(entry.aside)})" if entry.aside else ""
            lines.append(f"- **{escaped(entry.title)}**{aside}")
            for number, details in enumerate(_under_cases(entry)):
                lines += [
                    f"{'  ' * (1 + bool(number and place))}- {_markdown_detail(each)}"
                    for place, each in enumerate(details)
                ]
    return "\n".join(lines) + "\n"


def _markdown_detail(each: Detail) -> str:
    whole = "".join(stretch for stretch, _ in each.text)
    if each.kind == "command":
        return code(whole)
    if each.kind == "case":
        return escaped(whole + f" ({each.label})" * bool(each.label))
    if each.kind not in (*_SIGNS, "cause"):
        return escaped(f"{each.label}: {whole}" if each.label else whole)
    pieces = [
        f"**{code(part)}**" if differs else code(part)
        for part, differs in each.text
        if part.strip()
    ]
    if each.kind == "cause":
        return f"{escaped(each.label) + ': ' if each.label else ''}{' '.join(pieces)}"
    place = f" ({escaped(each.label)})" if each.label else ""
    return f"{'was' if each.kind == 'old' else 'now'}: {' '.join(pieces)}{place}"
