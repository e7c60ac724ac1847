"""Turns a file, in whatever encoding an editor saved it, into a `Source`."""

import codecs
import re
import stat
import unicodedata
from pathlib import Path

from rulewright.source import limits
from rulewright.source.diagnostics import Mistake
from rulewright.source.spans import Source, Span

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


def read_source(
    path: Path, name: str, wanted_at: Span | None = None, most_bytes: int | None = None
) -> Source:
    """Raises `Mistake` at `wanted_at`, the place that asks for this file, if there is one."""
    place, most_bytes = wanted_at or _start_of(name), most_bytes or limits.FILE_BYTES
    try:
        # Asked before opening, since opening a pipe waits for a writer.
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            kind = "a folder, not a file" if stat.S_ISDIR(mode) else "not an ordinary file"
            raise Mistake(place, "not-a-file", f"`{name}` is {kind}", "name a saved text file")
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        message = f"there is no file `{name}`"
        raise Mistake(place, "missing-file", message, "check its spelling and its folder") from None
    except OSError as error:
        message = f"`{name}` cannot be read: {(error.strerror or 'no reason given').lower()}"
        hint = "check that you can open it in a text editor"
        raise Mistake(place, "unreadable-file", message, hint) from None
    return _decode(data, name, place, most_bytes)


def decode(data: bytes, name: str) -> Source:
    """Raises `Mistake` when the bytes are too many, or are not text."""
    return _decode(data, name, _start_of(name), limits.FILE_BYTES)


def _start_of(name: str) -> Span:
    return Span(Source(name, ""), 0, 0)


def _decode(data: bytes, name: str, place: Span, most_bytes: int) -> Source:
    if len(data) > most_bytes:
        message = f"`{name}` is larger than the limit of {most_bytes:,} bytes"
        raise Mistake(place, "file-too-large", message, "split it into smaller files")
    text = _as_text(data)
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
