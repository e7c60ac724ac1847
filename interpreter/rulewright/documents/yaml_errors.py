"""Turns the parser's complaint, which often falls far from its cause, into the likely mistake."""

import re
from dataclasses import dataclass

from ruamel.yaml.error import MarkedYAMLError

from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Source, Span
from rulewright.documents import yaml_pitfalls
from rulewright.documents.yaml_pitfalls import in_quotes, shown

_QUOTED = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\n]|'')*+')"""
_LEAD = re.compile(rf"""[ \t]*+(?:- ++)*+(?P<key>(?:{_QUOTED}|[^"'\[{{\n][^:\n]*+):(?: ++|$))?""")
_QUOTED_VALUE = re.compile(_QUOTED)
_BRACKETS = re.compile(rf"(?<![\w'\"\\]){_QUOTED}|(?<!\S)#.*|[\[\]{{}}]")
_FLOW_VALUE = re.compile(r"[^,\[\]{}\n]*")
_WILD_ESCAPE = re.compile(r"\\U(?!00(?:0.|10))\w{8}")
_QUOTES = ("'", '"')


@dataclass(frozen=True)
class Progress:
    """How far the reading got before the parser gave up."""

    source: Source
    parsed: str
    last_value: tuple[int, int]
    """The start and end of the last value read, with its quotes or brackets."""
    open_bracket: int | None
    """The innermost `[` or `{` that is still open."""

    def span(self, start: int, end: int) -> Span:
        return Span(self.source, start, min(end, len(self.parsed)))

    def line(self, at: int) -> tuple[int, int]:
        end = self.parsed.find("\n", at)
        return self.parsed.rfind("\n", 0, at) + 1, end if end >= 0 else len(self.parsed)

    def rest_of_line(self, at: int) -> Span:
        """From `at`, without a comment or the white space at either end."""
        text = self.parsed[at : self.line(at)[1]]
        start = at + len(text) - len(text.lstrip())
        return self.span(start, start + len(text.strip().split(" #")[0].rstrip()))


def reword(error: Exception, progress: Progress) -> Mistake:
    if not isinstance(error, MarkedYAMLError):
        at = progress.last_value[1]
        if match := _WILD_ESCAPE.search(progress.parsed, at):
            return _bad_escape(progress.span(*match.span()))
        return _unreadable(progress.rest_of_line(at))
    problem, context = error.problem or "", error.context or ""
    at = min((error.problem_mark or error.context_mark).index, len(progress.parsed))
    began = error.context_mark.index if error.context_mark else at
    if "cannot start any token" in problem and progress.parsed[at] == "\t":
        hint = "indent with spaces only, such as two for each level"
        return Mistake(progress.span(at, at + 1), "tab-indent", "this line starts with a tab", hint)
    if "double-quoted" in context:
        start = progress.parsed.rfind("\\", 0, at)
        return _bad_escape(progress.span(start, start + 2))
    if "quoted scalar" in context:
        return _unclosed_quote(progress, began)
    if "simple key" in context:
        return _goes_on(progress, began) or _no_colon(progress.rest_of_line(began))
    if found := _runaway_quote(progress, at) or _in_brackets(progress, at, context):
        return found
    if found := _goes_on(progress, at):
        return found
    if re.search("block scalar|alias|anchor|tag|directive", context) or "tag handle" in problem:
        if "more indented" in context:
            return _misaligned(progress, began)
        return yaml_pitfalls.special_start(progress.rest_of_line(began))
    if "cannot start any token" in problem or "keys are not allowed" in problem:
        return yaml_pitfalls.special_start(progress.rest_of_line(at))
    if "values are not allowed" in problem:
        return _second_colon(progress, at)
    if "entries are not allowed" in problem:
        hint = "put each item on a line of its own, below; write a negative number as `-1`"
        message = "a list with `-` cannot start in the middle of a line"
        return Mistake(progress.span(at, at + 1), "misplaced-dash", message, hint)
    return _out_of_place(progress, at)


def _bad_escape(span: Span) -> Mistake:
    message = f"`{shown(span)}` has no meaning between double quotes"
    return Mistake(
        span, "bad-escape", message, "write `\\\\` for a backslash, or use single quotes"
    )


def _unreadable(span: Span) -> Mistake:
    hint = "write `name: value` or `- item`, and put text with unusual signs in quotes"
    return Mistake(span, "unreadable-line", "this line cannot be read", hint)


def _unclosed_quote(progress: Progress, at: int) -> Mistake:
    hint = f"end the text with `{progress.parsed[at]}`"
    return Mistake(progress.span(at, at + 1), "unclosed-quote", "this quote is not closed", hint)


def _runaway_quote(progress: Progress, at: int) -> Mistake | None:
    """A quote that is not closed runs on to the quote that opens a later value."""
    start, end = progress.last_value
    if progress.parsed.startswith(_QUOTES, start) and start < progress.line(at)[0] < end <= at:
        return _unclosed_quote(progress, start)
    return None


def _closing(parsed: str, opening: int) -> int | None:
    """The offset past the bracket that closes the one at `opening`."""
    depth = 0
    # Bounded, as each stray quote makes the search read on to the end of its line.
    for match in _BRACKETS.finditer(parsed, opening, opening + 20_000):
        depth += (match[0] in ("[", "{")) - (match[0] in ("]", "}"))
        if depth == 0:
            return match.end()
    return None


def _in_brackets(progress: Progress, at: int, context: str) -> Mistake | None:
    parsed, opening = progress.parsed, progress.open_bracket
    if opening is None:
        return None
    found, closer = parsed[at : at + 1], "]" if parsed[opening] == "[" else "}"
    start, end = progress.last_value
    follows_value = opening < start < end <= at and not parsed[end:at].strip(" ")
    if follows_value and found in ("[", "{") and parsed[end - 1] not in "]}\"'":
        value = progress.span(start, _flow_value_end(parsed, at))
        message = f"`{shown(value)}` has a `{found}` of its own, so it needs quotes inside brackets"
        hint = f"write `{in_quotes(value)}`, or put each item on a line of its own"
        return Mistake(value, "bracket-in-value", message, hint)
    if follows_value and parsed[start] in "\"'[{" and found not in "\"'[]{}:":
        return _value_goes_on(progress.span(start, _flow_value_end(parsed, at)))
    if found in ("]", "}") and found != closer:
        message = f"`{found}` does not close the `{parsed[opening]}` before it"
        related = (("opened here", progress.span(opening, opening + 1)),)
        hint = f"close it with `{closer}`"
        return Mistake(progress.span(at, at + 1), "unclosed-bracket", message, hint, related)
    if not found or (_closing(parsed, opening) is None and at - opening < 10_000):
        message, hint = f"this `{parsed[opening]}` is not closed", f"add `{closer}` at its end"
        return Mistake(progress.span(opening, opening + 1), "unclosed-bracket", message, hint)
    if "next token" in context or "alias" in context or "anchor" in context:
        at = at if "next token" in context else max(at - 1, 0)
        return yaml_pitfalls.special_start(progress.span(at, _flow_value_end(parsed, at)))
    if found == ",":
        message, hint = "there is no value before this comma", "add the value or remove the comma"
        return Mistake(progress.span(at, at + 1), "missing-value", message, hint)
    return Mistake(
        progress.span(at, at + 1),
        "missing-comma",
        f"`{found}` does not fit here, between `{parsed[opening]}` and `{closer}`",
        "put a comma between entries, and quotes around text that holds `:`, `-` or brackets",
    )


def _flow_value_end(parsed: str, at: int) -> int:
    """Where a value inside brackets was meant to end, past brackets of its own."""
    while True:
        match = _FLOW_VALUE.match(parsed, at)
        at = match.end() if match else at
        closing = _closing(parsed, at) if parsed.startswith(("[", "{"), at) else None
        if closing is None:
            return len(parsed[:at].rstrip())
        at = closing


def _goes_on(progress: Progress, at: int) -> Mistake | None:
    """A value that starts with a quote or a bracket ends where that closes."""
    parsed = progress.parsed
    line_start, line_end = progress.line(at)
    start, end = progress.last_value
    if not (start < line_start < end <= at and parsed.startswith(("[", "{"), start)):
        lead = _LEAD.match(parsed, line_start, line_end)
        start = lead.end() if lead else line_start
        if quoted := _QUOTED_VALUE.match(parsed, start):
            end = quoted.end()
        elif parsed.startswith(("[", "{"), start):
            end = _closing(parsed, start) or line_end
        else:
            return None
    rest = progress.rest_of_line(end)
    if end > line_end or rest.text[:1] in ("", "#", ":", "]", "}") or rest.text == ",":
        return None
    return _value_goes_on(progress.span(start, rest.end))


def _value_goes_on(value: Span) -> Mistake:
    first = value.text[0]
    if first in _QUOTES:
        message = "a value that starts with a quote cannot go on after the closing quote"
    else:
        message = f"a value that starts with `{first}` cannot go on after the closing bracket"
    hint = f"put a formula in round brackets, `({shown(value)})`, or a text in quotes"
    if first == "{":
        hint = f"put the whole text in quotes: `{in_quotes(value)}`"
    elif re.match(r"'[^']*\w'\w", value.text):
        hint = "put double quotes around text that holds an apostrophe"
    return Mistake(value, "value-goes-on", message, hint)


def _no_colon(line: Span) -> Mistake:
    if re.match(r"-\S", line.text):
        return yaml_pitfalls.missing_space(line, "-")
    if re.match(r"[^:=]+:\S", line.text):
        return yaml_pitfalls.missing_space(line, ":")
    return Mistake(
        line,
        "missing-colon",
        f"`{shown(line)}` is neither `name: value` nor an item of a list",
        "add the `:` after a name, or `- ` before an item; indent a line that goes on from above",
    )


def _second_colon(progress: Progress, at: int) -> Mistake:
    line_start, line_end = progress.line(at)
    line = progress.rest_of_line(line_start)
    lead = _LEAD.match(progress.parsed, line_start, line_end)
    if lead and lead["key"] and lead.end() <= at:
        value = progress.rest_of_line(lead.end())
        hint = f"put the whole value in quotes, `{in_quotes(value)}`, or start a new line for it"
        if re.search(r"\bif\b", value.text):
            hint = "write `if ... then ... else ...` with no colon; put other text in quotes"
        message = "a value cannot hold a `:` with a space after it, unless it is in quotes"
        return Mistake(progress.span(at, at + 1), "colon-in-value", message, hint)
    if line.text.startswith("-"):
        return yaml_pitfalls.joined_line(line)
    above = progress.rest_of_line(progress.line(len(progress.parsed[:line_start].rstrip()))[0])
    if above.start < line.start and above.column <= line.column:
        is_entry = re.search(r"^- |:(\s|$)", above.text)
        if not is_entry:
            return _no_colon(above)
    return Mistake(
        line,
        "bad-indent",
        f"`{shown(line)}` is indented under a line that already has a value",
        "line it up with the names it belongs with; if it is more text, put all the text in quotes",
    )


def _out_of_place(progress: Progress, at: int) -> Mistake:
    found = progress.parsed[at : at + 1]
    if found in ("]", "}", ","):
        hint = "remove it, or put the whole value in quotes"
        message = f"this `{found}` is outside any brackets"
        return Mistake(progress.span(at, at + 1), "stray-character", message, hint)
    if found and not progress.parsed[progress.line(at)[0] : at].strip():
        return _misaligned(progress, at)
    return _unreadable(progress.rest_of_line(progress.line(at)[0]))


def _misaligned(progress: Progress, at: int) -> Mistake:
    line = progress.rest_of_line(at)
    return Mistake(
        line,
        "bad-indent",
        f"`{shown(line)}` does not line up with the lines above it",
        "start the lines of one group in the same column, either all with `- ` or all without",
    )
