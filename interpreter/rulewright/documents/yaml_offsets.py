"""Finds where each character of a value stands in the file, past quotes, escapes and folds."""

import re

from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Excerpt, Source, Span

_FOLD = r"(?<![ \t])[ \t]*+\n[ \t\n]*+|\n[ \t\n]*+"
_ESCAPE = r"\\(?:\n[ \t\n]*+|x..|u....|U........|.)"
# The stretches that do not stand for themselves, by the quote around the value.
_REWRITTEN = {
    "": re.compile(_FOLD),
    "'": re.compile(f"''|{_FOLD}"),
    '"': re.compile(rf"{_ESCAPE}|(?<=\\[ \t])[ \t]++\n[ \t\n]*+|{_FOLD}"),
}
_SURROGATES = re.compile("([\ud800-\udbff][\udc00-\udfff])|[\ud800-\udfff]")


def align(source: Source, parsed: str, value: str, style: str, start: int, end: int) -> Excerpt:
    """The excerpt for `value`, which was read from `parsed[start:end]`.

    `parsed` is the source's text with odd spaces made plain, so the two have the same offsets.
    `style` is the value's opening quote or block marker, if it has one.
    """
    if style in ("|", ">"):
        return _align_block(source, parsed, value, start, end)
    if style:
        start, end = start + 1, end - 1
    span = Span(source, start, end)
    written = source.text[start:end]
    # Between quotes a tab or a no-break space is meant, so it is kept.
    if written == value or (style and parsed[start:end] == value):
        return Excerpt(written, span)
    offsets: list[int] = []
    at = start
    for match in _REWRITTEN[style].finditer(parsed, start, end):
        offsets += range(at, match.start())
        offsets += _places(match[0], match.start())
        at = match.end()
    offsets += range(at, end + 1)
    return _with_pairs_joined(value, span, offsets)


def _places(stretch: str, at: int) -> list[int]:
    """An offset for each character that an escape or a fold stands for."""
    breaks = [at + index for index, character in enumerate(stretch) if character == "\n"]
    if not breaks:
        return [at + 1 if stretch in ('\\"', "\\\\", "\\/") else at]
    # The first line break is dropped. Alone and not escaped, it leaves a space.
    return breaks[1:] or ([] if stretch[0] == "\\" else breaks)


def _align_block(source: Source, parsed: str, value: str, start: int, end: int) -> Excerpt:
    """A block loses only white space, so its characters are found in order."""
    at = parsed.find("\n", start, end) + 1
    if not value or not at:
        return Excerpt("", Span(source, start, start))
    offsets = []
    for character in value:
        while at < end - 1 and parsed[at] != character and (character, parsed[at]) != (" ", "\n"):
            at += 1
        offsets.append(at)
        at += 1
    return Excerpt(value, Span(source, offsets[0], at), (*offsets, at))


def _with_pairs_joined(value: str, span: Span, offsets: list[int]) -> Excerpt:
    """JSON writes a character beyond U+FFFF as two escapes."""
    seconds = set()
    for match in _SURROGATES.finditer(value):
        if not match[1]:
            at = offsets[match.start()]
            code = Span(span.source, at, at + 6)
            message = f"`{code.text}` does not stand for a character"
            raise Mistake(code, "bad-escape", message, "type the character itself")
        seconds.add(match.start() + 1)
    if seconds:
        value = value.encode("utf-16", "surrogatepass").decode("utf-16")
        offsets = [at for index, at in enumerate(offsets) if index not in seconds]
    return Excerpt(value, span, tuple(offsets))
