"""Finds the pipe tables of a Markdown source, and cuts one into located cells.

A Markdown library is not used: none says where a cell stands, and `2*3*4` would lose its stars.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Source, Span
from rulewright.diagnostics.work import spend_to_remember
from rulewright.documents.csv import CsvCell, CsvRow, CutGrid
from rulewright.documents.parts import choose_part

MARKDOWN_SUFFIXES = (".md", ".markdown")

_LINE = re.compile(r"^[ \t>]*+(.*)", re.M)
_FENCE = re.compile(r"(`{3,}+)[^`]*$|(~{3,})")
_HEADING = re.compile(r"(#{1,6}+)\s*+(.+)")
_UNDERLINE = re.compile(r"=+|-{2,}")
_CAPTION = re.compile(r"(?:\*\*|__|Table\b|: ).{1,100}")
_RULE = re.compile(r"(?=.*\|)(?=.*[-–—])[-–—:|+\s]++")
_CELL = re.compile(r"((?:\\.?|[^|\\])*+)(?:\||$)")
_MARKED = re.compile(r"[*_`\[<\\&]")
# M is the mark. Between two letters or digits, as in `2*3`, it is no emphasis.
_EMPHASIS = (
    r"(?<![^\W_])(?<![\\)])([M]{1,3}+)(?!\s)"
    r"((?:[^M]|(?<=\w)[M](?=[^\W_]))++)(?<![\s\\])\1(?![^\W_])"
)
_MARKUP = [
    (re.compile(pattern, re.I), kept)
    for pattern, kept in (
        (r"<br\s*/?>", "\n"),
        (r"<sup>(?!st|nd|rd|th)[^<]{0,20}</sup>|\[\^\w{1,20}\]|<!--.{0,500}?-->", ""),
        (r"</?(?:[abipsu]|em|strong|span|su[bp]|code|small|div|font|img|center)\b[^<>]*+>", ""),
        (r"!?\[([^\[\]]*+)\](?:\((?:[^()]|\([^()]*+\))*+\)|\[[^\[\]]*+\])", r"\1"),
        (r"\[\[(?:[^\[\]|]*+\|)?([^\W\d][^\[\],]*+)\]\]", r"\1"),
        (r"`([^`]++)`", r"\1"),
        *[(_EMPHASIS.replace("M", mark), r"\2") for mark in "*_*"],
        (r"\\([^\w\s]|_)", r"\1"),
    )
]


class _Line(NamedTuple):
    number: int
    start: int
    text: str
    """Without its indent and the marks of a block quote."""


class _Table(NamedTuple):
    headings: list[str]
    """Those above it, the nearest last."""
    lines: list[_Line]


def read_markdown_table(source: Source, part: str, place: Span) -> CutGrid:
    tables = _named_tables(source.text)
    if not tables:
        hint = "a table has `|` between its cells, and a line such as `|---|---|` below its header"
        raise Mistake(place, "not-a-table", f"`{source.name}` holds no table", hint)
    above = {name: table.headings for name, table in tables.items()}
    lines = tables[choose_part(part, above, source.name, "table", place)].lines
    rows = [row for row in map(_row, lines) if row.cells]
    # Markdown needs a header, so a table may start with an empty one, or with its title.
    header = next((row for row in rows[:2] if row.cells[1:]), rows[0] if rows else None)
    return CutGrid(source, rows, header)


@lru_cache(maxsize=2)
def _named_tables(text: str) -> dict[str, _Table]:
    """By the nearest heading, with a number where that has several."""
    spend_to_remember(4 * len(text))
    tables = list(_tables(text))
    names = [table.headings[-1] if table.headings else "Table" for table in tables]
    counts, seen = Counter(names), Counter[str]()
    named: dict[str, _Table] = {}
    for name, table in zip(names, tables, strict=True):
        unique = name if counts[name] == 1 else ""
        while not unique or (unique != name and unique in counts):
            seen[name] += 1
            unique = f"{name} {seen[name]}"
        named[unique] = table
    return named


def _tables(text: str) -> Iterator[_Table]:
    headings: dict[int, str] = {}
    table, above, caption = None, _Line(0, 0, ""), ""
    for line in _shown_lines(text):
        heading = _HEADING.fullmatch(line.text) if "|" not in line.text else None
        if table and "|" in line.text:
            table.lines.extend([] if _RULE.fullmatch(line.text) and "--" in line.text else [line])
            continue
        table = None
        if "|" in above.text and _RULE.fullmatch(line.text):
            table = _Table([*headings.values(), *filter(None, [caption])], [above])
            line, caption = line._replace(text=""), ""
            yield table
        elif heading or (above.text and _UNDERLINE.fullmatch(line.text)):
            level = len(heading[1]) if heading else 1 + line.text.startswith("-")
            title = (heading[2] if heading else above.text).partition(" {#")[0]
            headings = {n: each for n, each in headings.items() if n < level}
            headings[level], caption = _plain(title.rstrip("# ")), ""
            line = line._replace(text="")
        elif line.text and "|" not in line.text:
            is_caption = _CAPTION.fullmatch(line.text) and not line.text.endswith(".")
            caption = _plain(line.text).strip(": ") if is_caption else ""
        above = line


def _shown_lines(text: str) -> Iterator[_Line]:
    """Those in a code fence or a comment are empty."""
    closer = ""
    for number, match in enumerate(_LINE.finditer(text), 1):
        line = match[1].rstrip()
        if closer:
            is_fence = line.startswith(closer) and not line.strip(closer[0])
            closer, line = "" if is_fence or closer == "-->" in line else closer, ""
        elif fence := _FENCE.match(line):
            closer, line = fence[1] or fence[2], ""
        elif line.startswith("<!--") and "-->" not in line:
            closer, line = "-->", ""
        yield _Line(number, match.start(1), line)


def _row(line: _Line) -> CsvRow:
    cells = []
    for match in _CELL.finditer(line.text, line.text.startswith("|")):
        written, text = match[1].strip(), _plain(match[1])
        shown = text if text in written else written
        start = line.start + match.start() + match[1].find(shown)
        cells.append(CsvCell(text, start, start + len(shown)))
    while cells and not cells[-1].text:
        cells.pop()
    return CsvRow(line.number, cells)


def _plain(text: str) -> str:
    """The words that a reader sees."""
    if _MARKED.search(text):
        from html import unescape  # Its table of names is slow to import.

        for pattern, kept in _MARKUP:
            text = pattern.sub(kept, text)
        text = re.sub(r"&#?\w{1,30};", lambda entity: unescape(entity[0]), text)
    return text.strip()
