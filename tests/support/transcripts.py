"""Finds the examples in a Markdown page: fenced blocks, recorded commands, tables and links."""

import os
import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple

_FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
_TABLE = re.compile(r"^(?:\|.*\n)+", re.M)


class Block(NamedTuple):
    language: str
    text: str
    start: int
    line: int


class Command(NamedTuple):
    words: list[str]
    output: str
    start: int
    """Where its output starts in the page."""

    def matches(self, printed: str) -> bool:
        """A recorded line `...` stands for any lines. Paths have the system's own separator."""
        recorded, printed = (each.replace(os.sep, "/") for each in (self.output, printed))
        pattern = "".join(
            r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + r"\n"
            for line in recorded.rstrip().splitlines()
        )
        return bool(re.fullmatch(pattern, printed.rstrip() + "\n"))


def blocks(page: str) -> Iterator[Block]:
    for found in _FENCED.finditer(page):
        yield Block(found[1], found[2], found.start(2), page.count("\n", 0, found.start(2)))


def commands(block: Block) -> Iterator[Command]:
    assert block.text.startswith("$ "), "a console block starts with `$ rulewright ...`"
    for found in _COMMAND.finditer(block.text):
        words = shlex.split(found[1].replace("\\\n", " "))
        yield Command(words, found[2], block.start + found.start(2))


def prose(page: str) -> str:
    return _FENCED.sub("", page)


def rows(page: str, *headings: str) -> Iterator[list[str]]:
    """The cells of the tables whose first columns have these headings."""
    for table in _TABLE.findall(prose(page)):
        head, _, *body = (
            [cell.strip() for cell in line.strip("|").split("|")] for line in table.splitlines()
        )
        if tuple(head[: len(headings)]) == headings:
            yield from body


def code_in(text: str) -> list[str]:
    return re.findall(r"`([^`]+)`", text)


def links(page: str) -> list[str]:
    """The targets of the relative links."""
    targets = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`]+`", "", prose(page)))
    return [target for target in targets if ":" not in target]


def anchors(page: str) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
