"""Turns a file's bytes, in whatever encoding an editor saved it, into a `Source`."""

import codecs
import re
import unicodedata

from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Source, Span

_LINE_ENDS = re.compile("\r\n?|[\x85\u2028\u2029]")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f]")
# UTF-32 comes first, as one of its marks starts like that of UTF-16.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    ((codecs.BOM_UTF8,), "utf-8"),
)
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_SAMPLE = 1000
# A piece ends before a space or another ASCII character, where there is one within reach.
_PIECES = re.compile(r".{1,1000}[^\x00-\x7f]{0,1000}", re.DOTALL)


def decode(data: bytes | str, name: str, wanted_at: Span | None = None) -> Source:
    """Raises `Mistake` at `wanted_at`, the place that asks for the file, if it is not text."""
    place = wanted_at or Span.of_file(name)
    text = data if isinstance(data, str) else _as_text(data)
    # A stray control character is left to the reader, which can point at it.
    if text is None or "\0" in text or len(_CONTROLS.findall(text, 0, _SAMPLE)) > 20:
        hint = "save it from a text editor as plain text (UTF-8)"
        if name.lower().endswith(_WORKBOOKS):
            hint = "in the spreadsheet program, save it as CSV"
        raise Mistake(place, "not-text", f"`{name}` is not a plain text file", hint)
    text = _LINE_ENDS.sub("\n", text.lstrip("\ufeff"))
    return Source(name, _composed(text))


def _as_text(data: bytes) -> str | None:
    for encoding in _likely_encodings(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for marks, encoding in _MARKS:
        if data.startswith(marks):
            return (encoding,)
    # Without a mark, UTF-16 shows in the zero half of each Latin letter.
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 4 > len(sample):
        return ("utf-16-le" if odd > even else "utf-16-be",)
    return ("utf-8", "cp1252")


def _composed(text: str) -> str:
    """NFC, in pieces: sorting an unbroken run of accents takes the square of its length."""
    return "".join(unicodedata.normalize("NFC", piece) for piece in _PIECES.findall(text))
