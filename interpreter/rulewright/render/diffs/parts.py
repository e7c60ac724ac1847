"""The parts of an outline, which the terminal, Markdown and the page each lay out."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from rulewright.comparison.sizes import units_clash

Marked = list[tuple[str, bool]]
"""Stretches of a text, each with whether it differs from the other side."""

Kind = Literal["case", "move", "warning", "cause", "old", "new", "note", "command"]


class Detail(NamedTuple):
    kind: Kind
    label: str
    text: Marked
    pair: tuple[Any, Any] | None = None
    """For a move, the before and after that a page draws its chart from."""


def move(label: str, text: str, old: Any, new: Any, units: tuple[str, str]) -> Detail:
    """Two units cannot share the axis of a chart."""
    return Detail("move", label, [(text, False)], None if units_clash(*units) else (old, new))


def detail(kind: Kind, label: str, text: str) -> Detail:
    return Detail(kind, label, [(text, False)])


@dataclass
class Entry:
    title: str
    aside: str = ""
    details: list[Detail] = field(default_factory=list)


class Section(NamedTuple):
    title: str
    entries: list[Entry]


class Outline(NamedTuple):
    title: str
    summary: str
    sections: list[Section]
