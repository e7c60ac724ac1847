"""Lays a book out as a page, and as Markdown."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rulewright.render.markdown import as_a_line, escaped, inline
from rulewright.render.pages.book.parts import Article, Block, Book, Entry, Phrase
from rulewright.render.pages.engine import Page

# Tags, since stars beside punctuation in a name would not read as bold.
_STYLES = {"": "{}", "name": "<b>{}</b>", "aside": "<i>{}</i>", "badge": "<b>\\[{}\\]</b>"}


def book_page(book: Book) -> Page:
    context = f"A variant of {book.based_on}" if book.based_on else "Rulebook"
    return Page("book.html", book.title, context, book)


def book_markdown(book: Book) -> str:
    blocks = [f"# {escaped(book.title)}"]
    blocks += [f"A variant of {escaped(book.based_on)}."] if book.based_on else []
    blocks += map(_block, book.opening)
    contents = []
    for chapter in book.chapters:
        rules = [each for each in chapter.articles if each.kind == "rule"]
        inside = ", ".join(_link(each.title[0].text, each.anchor) for each in rules)
        contents.append(f"- {_link(chapter.title, chapter.anchor)}{inside and ': '}{inside}")
    blocks += ["## Contents", "\n".join(contents)] if contents else []
    for chapter in book.chapters:
        blocks.append(f"## {_anchor(chapter.anchor)}{escaped(chapter.title)}")
        blocks += [block for article in chapter.articles for block in _article(article)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _anchor(name: str) -> str:
    return f'<a id="{name}"></a>' if name else ""


def _link(words: str, anchor: str) -> str:
    return f"[{inline(words, has_links=False)}](#{anchor})"


def _text(text: Sequence[Phrase]) -> str:
    pieces: list[str] = []
    for (link, style), run in groupby(text, lambda each: each[1:]):
        words = "".join(each.text for each in run)
        pieces.append(_STYLES[style].format(_link(words, link) if link else inline(words)))
    return as_a_line("".join(pieces).strip())


def _article(article: Article) -> Iterator[str]:
    if article.title:
        level = "####" if article.kind == "example" else "###"
        yield f"{level} {_anchor(article.anchor)}{_text(article.title)}"
    yield from map(_block, article.blocks)
    rows = [f"| {' | '.join(map(_text, cells))} |" for cells in article.rows]
    yield "\n".join([rows[0], "|---" * len(article.rows[0]) + "|", *rows[1:]]) if rows else ""


def _block(block: Block) -> str:
    if block.kind in ("heading", "prose"):
        lead = "#### " * (block.kind == "heading")
        return "\n\n".join(lead + _text(each.text) for each in block.entries)
    leads = (f"{n}. " if block.kind == "steps" else "- " for n in range(1, len(block.entries) + 1))
    return "\n".join(
        line for pair in zip(block.entries, leads, strict=True) for line in _entry(*pair)
    )


def _entry(entry: Entry, lead: str) -> Iterator[str]:
    note = f" — {_text(entry.note)}" if entry.note else ""
    yield f"{lead}{_anchor(entry.anchor)}{_text(entry.text)}{note}"
    yield from (f"  {line}" for point in entry.points for line in _entry(point, "- "))
