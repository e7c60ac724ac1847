"""Keeps a file of many bad formulas or dice quick to read.

Wording a slip costs far more than parsing, and a cell is tried in several ways.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from rulewright.syntax.advice import with_translation
from rulewright.syntax.builder import BadSyntax


@dataclass
class Slips:
    known: dict[str, BadSyntax] = field(default_factory=dict)
    followers: dict[tuple[int, ...], set[str]] = field(default_factory=dict)
    """The tokens that may come next, by the parser's states. Lark finds them by trying each."""
    characters_to_translate: int = 5000
    """After these, no hint says what other rollers make of a text."""

    def noted(self, bad: BadSyntax, text: str, parses: Callable[[str], bool]) -> BadSyntax:
        if (size := len(text.strip())) <= self.characters_to_translate:
            self.characters_to_translate -= size
            bad = with_translation(bad, text, parses)
        self.known[text] = bad
        return bad


_current: ContextVar[Slips | None] = ContextVar("slips", default=None)


def slips_so_far() -> Slips:
    return _current.get() or Slips()


@contextmanager
def sharing_slips() -> Iterator[None]:
    """For the length of one load, or one roster."""
    token = _current.set(Slips())
    try:
        yield
    finally:
        _current.reset(token)
