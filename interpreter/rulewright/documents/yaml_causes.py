"""Slips that YAML stumbles over in many ways, each of which gets one message that names it."""

import re
from collections.abc import Iterator

from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Source, Span
from rulewright.documents.yaml_pitfalls import in_quotes, shown

_FENCE = re.compile(r"^([ \t]*+)(?:`{3,}+|~{3,}+)[\w ]*+$|\A(?:ya?ml|json)$", re.M | re.I)
_FOREIGN_COMMENT = re.compile(r"(?:^|(?<=[,\[{]))[ \t]*+(//|/\*)", re.M)
_FORMULA = re.compile(r"[ \t]*+(?:- ++)?(?:- ++|formula: ++)(\w++ *+=(?!=).*)")
_COMMENT = re.compile(r"""("[^"]*"|'[^']*')| ++#.*""")
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_NAMED_ARGUMENT = re.compile(r"([(,] *\w+) *: *")
_LONGEST_LINE = 2000


def with_their_causes(mistakes: list[Mistake], source: Source) -> list[Mistake]:
    """The same mistakes, but for those that only follow from one of the causes here."""
    if mistakes and (fence := next(_fences(source, mistakes[0].span.line), None)):
        return [fence]
    if mistakes and (comment := next(_foreign_comments(source, mistakes[0].span.line), None)):
        return [comment]
    causes: dict[object, Mistake] = {}
    for each in mistakes:
        formula = None if each.diagnostic.code == "duplicate-key" else _formula_at(each.span)
        code = each.diagnostic.code if each.diagnostic.code == "colon-in-value" else ""
        causes[formula or each] = colon_in_formula(formula, code) if formula else each
    return list(causes.values())


def _fences(source: Source, bad_line: int) -> Iterator[Mistake]:
    for match in _FENCE.finditer(source.text):
        span = Span(source, match.start() + len(match[1] or ""), match.end())
        # An indented one may be part of a text.
        if not match[1] or span.line == bad_line:
            message = "this line is Markdown's fence around code, and no part of the file"
            hint = "remove the fence at both ends, and any words outside it"
            yield Mistake(span, "markdown-fence", message, hint)


def _foreign_comments(source: Source, bad_line: int) -> Iterator[Mistake]:
    """Only in JSON, since in YAML such a line may go on with a formula that divides."""
    for match in _FOREIGN_COMMENT.finditer(source.text) if source.name.endswith(".json") else ():
        if (span := Span(source, *match.span(1))).line <= bad_line:
            hint = "remove the comment, or start each of its lines with `#`"
            yield Mistake(span, "syntax", f"`{match[1]}` does not start a comment here", hint)


def _formula_at(span: Span) -> Span | None:
    """The formula on that line, if it holds a colon that YAML takes for its own."""
    source, start = span.source, span.source.text.rfind("\n", 0, span.start) + 1
    found = _FORMULA.match(source.text, start, start + _LONGEST_LINE)
    text = _COMMENT.sub(lambda each: each[1] or "", found[1]).rstrip() if found else ""
    if found and ": " in f"{text} ":
        return Span(source, found.start(1), found.start(1) + len(text))
    return None


def colon_in_formula(formula: Span, code: str = "") -> Mistake:
    formula = _formula_at(formula) or formula
    bare = _QUOTED.sub("", formula.text)
    before = bare.partition(":")[0]
    if ":" not in bare:
        hint = f"put the whole formula in quotes: `{in_quotes(formula, 200)}`"
    elif re.search(r"\{|\[ *\w+ *$", before):
        hint = (
            "a formula cannot make a record: give each part a formula of its own, "
            "or make it a row of a table and read it as `table[key].part`"
        )
    elif re.search(r"\bif\b|\?", before):
        hint = "write `if ... then ... else ...`, with no colon"
    elif "(" in before and _NAMED_ARGUMENT.search(bare):
        mended = _NAMED_ARGUMENT.sub(r"\1=", shown(formula, 200))
        hint = f"give a rule its inputs with `=`: `{mended}`"
    else:
        hint = "remove the `:`; if it belongs to a quoted choice, put the whole line in quotes"
    message = f"`{shown(formula)}` has a `:`, so it is not read as a formula"
    return Mistake(formula, code or "colon-in-formula", message, hint)
