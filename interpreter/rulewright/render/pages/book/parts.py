"""What a rulebook says, in a form that is not yet laid out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from rulewright.diagnostics.work import spend


class Phrase(NamedTuple):
    """A stretch of text, and the anchor that it links to, if any."""

    text: str
    link: str = ""
    style: Literal["", "name", "aside", "badge"] = ""


Text = list[Phrase]


class Entry(NamedTuple):
    text: Text
    anchor: str = ""
    note: Sequence[Phrase] = ()
    points: Sequence["Entry"] = ()


class Block(NamedTuple):
    kind: Literal["heading", "prose", "list", "steps", "entries"]
    entries: Sequence[Entry]


class Article(NamedTuple):
    """One without a title goes straight on from what is above it."""

    kind: Literal["rule", "table", "example", "plain"]
    title: Text
    blocks: list[Block]
    anchor: str = ""
    rows: Sequence[Sequence[Text]] = ()
    """A table. The first row is its heading."""


class Chapter(NamedTuple):
    title: str
    anchor: str
    articles: list[Article]


class Book(NamedTuple):
    title: str
    based_on: str
    opening: list[Block]
    chapters: list[Chapter]


_PHRASE_WORK = 120
"""With laying it out."""
_SPACES = re.compile(r"\s+")
_MARKER = re.compile(r"^ *(?:[-*]|([0-9]+)\.) +", re.M)


def text_of(*pieces: str | Phrase | Text) -> Text:
    found: Text = []
    for each in filter(None, pieces):
        if isinstance(each, str):
            found.append(Phrase(_SPACES.sub(" ", each)))
        else:
            found += each if isinstance(each, list) else [each]
    spend(_PHRASE_WORK + sum([3 + len(each.text) // 2 for each in found]))
    return found


def joined(texts: Iterable[Text], separator: str = ", ", last: str = "") -> Text:
    *first, final = [*texts] or [[]]
    found = [each for text in first for each in (*text, Phrase(separator))]
    return text_of(found[:-1], (last or separator) * bool(first), final)


def sentence(*pieces: str | Phrase | Text) -> Text:
    text = text_of(*pieces)
    return text_of(text, "" if text[-1].text.endswith((".", "?", "!")) else ".")


def heading(title: str) -> list[Block]:
    return [Block("heading", [Entry([Phrase(title)])])] if title else []


def prose(about: str) -> Iterator[Block]:
    """A blank line parts paragraphs. One that starts with `-` or `1.` is a list."""
    for paragraph in filter(None, map(str.strip, re.split(r"\n\s*\n", about))):
        marker = _MARKER.match(paragraph)
        texts = _MARKER.split(paragraph)[2::2] if marker else [paragraph]
        entries = [Entry(text_of(each.strip())) for each in texts]
        yield Block("prose" if not marker else "steps" if marker[1] else "list", entries)
