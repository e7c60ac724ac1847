"""Builds the located tree of a YAML or JSON source, and reports what cannot be read as meant."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from ruamel.yaml import events
from ruamel.yaml.error import YAMLError

from rulewright.diagnostics import limits
from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.spans import Excerpt, Source, Span
from rulewright.documents import yaml_pitfalls
from rulewright.documents.nodes import Entries, Items, Node, Scalar
from rulewright.documents.yaml_causes import with_their_causes
from rulewright.documents.yaml_errors import Progress, reword
from rulewright.documents.yaml_events import (
    invisible_characters,
    libyaml_events,
    parse_events,
    suits_libyaml,
    too_deep,
    with_plain_spaces,
)
from rulewright.documents.yaml_offsets import align
from rulewright.sources.load_meter import spend_on_loading

_MOST_MISTAKES = 100
_VALUE_WORK, _ALIASED_WORK = 150, 25
# After any other mistake the tree is not what was meant, and checking it would only mislead.
_HARMLESS = ("duplicate-key", "cut-by-comment")
_LABELS = re.compile(r"(?:[&!][^\s,\[\]{}]*+(?:\s++|#.*+)*+)++")
# Some bad input makes the parser fail in ways that it does not intend.
_PARSER_FAILURES = (YAMLError, AssertionError, OverflowError, ValueError, LookupError, TypeError)


def read_document(source: Source, report: Report) -> Node | None:
    """The tree, or None when none can be built that says what the file was meant to say."""
    parsed = with_plain_spaces(source.text)
    if not source.name.lower().endswith(".json"):
        yaml_pitfalls.warn_of_decimal_commas(source, report)
    if suits_libyaml(parsed):
        reader = _Reader(source, parsed)
        tree = reader.read(libyaml_events(parsed))
        # Only the pure parser may find fault: libyaml refuses more, and in other words.
        if not reader.mistakes:
            return tree
    reader = _Reader(source, parsed)
    tree = reader.read(parse_events(source, parsed))
    found = [mistake.diagnostic for mistake in with_their_causes(reader.mistakes, source)]
    report.extend(found)
    return tree if all(diagnostic.code in _HARMLESS for diagnostic in found) else None


@dataclass(slots=True)
class _Open:
    """A list or mapping whose end is still to come. A mapping's keys and values alternate."""

    start: int
    is_mapping: bool
    is_flow: bool
    anchor: "_Anchor | None"
    size_before: int
    height: int = 1
    children: list[Node] = field(default_factory=list)

    @property
    def key(self) -> Scalar | None:
        """The key whose value is being read."""
        key = self.children[-1] if self.is_mapping and len(self.children) % 2 else None
        return key if isinstance(key, Scalar) else None


@dataclass(slots=True)
class _Anchor:
    start: int
    node: Node | None = None
    size: int = 1
    height: int = 0
    used: bool = False


class _Reader:
    def __init__(self, source: Source, parsed: str) -> None:
        self.source = source
        self.parsed = parsed
        self.mistakes: list[Mistake] = []
        self._is_json = source.name.lower().endswith(".json")
        self._open = [_Open(0, False, False, None, 0)]
        self._anchors: dict[str, _Anchor] = {}
        self._all_anchors: list[_Anchor] = []
        self._size = 0
        self._last_value = (0, 0)

    def read(self, stream: Iterable[Any]) -> Node | None:
        self._note(invisible_characters(self.source))
        if self.mistakes:
            return None
        handlers = {
            events.ScalarEvent: self._scalar,
            events.MappingStartEvent: self._start,
            events.SequenceStartEvent: self._start,
            events.MappingEndEvent: self._end,
            events.SequenceEndEvent: self._end,
            events.AliasEvent: self._alias,
            events.DocumentStartEvent: self._document,
        }
        try:
            self._refuse_plain_excess()
            for event in stream:
                if handle := handlers.get(type(event)):
                    handle(event)
                if len(self.mistakes) >= _MOST_MISTAKES:
                    return None
        except Mistake as mistake:
            self.mistakes.append(mistake)
        except _PARSER_FAILURES as error:
            self._give_up(reword(error, self._progress()))
        else:
            return self._finish()
        return None

    def _refuse_plain_excess(self) -> None:
        """The parser takes many seconds to reach the limit, which the punctuation shows at once."""
        text = self.parsed
        values = max(text.count(","), text.count("- "), 2 * text.count(": "))
        if values > limits.YAML_VALUES:
            self._count(values, Span(self.source, 0, 1))

    def _note(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes += islice(mistakes, _MOST_MISTAKES)

    def _progress(self) -> Progress:
        brackets = [o.start for o in self._open if o.is_flow and self.parsed[o.start] in "[{"]
        return Progress(self.source, self.parsed, self._last_value, max(brackets, default=None))

    def _give_up(self, cause: Mistake) -> None:
        """What the guards found from this place on is only an effect of it."""
        place = cause.diagnostic.line, cause.diagnostic.column
        earlier = [m for m in self.mistakes if (m.diagnostic.line, m.diagnostic.column) < place]
        self.mistakes = [*earlier, cause]

    def _finish(self) -> Node | None:
        unused = (anchor.start for anchor in self._all_anchors if not anchor.used)
        self._note(map(self._special_start, unused))
        root = next(iter(self._open[0].children), None)
        if root is None or (isinstance(root, Scalar) and root.plain and not root.text):
            if not self.mistakes:
                message = f"`{self.source.name}` is empty"
                hint = "write its contents as `name: value` lines, and save it"
                self.mistakes.append(Mistake(Span(self.source, 0, 0), "empty-file", message, hint))
            return None
        return root

    def _special_start(self, at: int) -> Mistake:
        word = re.compile(r"[^\s,\[\]{}]{1,200}(?: [^\s,\[\]{}#]{1,200}){0,20}")
        match = word.match(self.parsed, at)
        return yaml_pitfalls.special_start(Span(self.source, at, match.end() if match else at + 1))

    def _document(self, event: Any) -> None:
        if self._open[0].children:
            raise Mistake(
                Span(self.source, event.start_mark.index, event.end_mark.index),
                "several-documents",
                "a second document starts here, but a file holds only one",
                "remove the `---` or `...` line, or move what follows to a file of its own",
            )

    def _labels(self, event: Any) -> tuple[int, _Anchor | None]:
        """Deals with a `&name` or `!tag` before a value, and gives the start of the value."""
        start: int = event.start_mark.index
        if event.anchor is None and event.ctag is None:
            return start, None
        anchor = None
        if event.ctag is not None:
            self.mistakes.append(self._special_start(start))
        if event.anchor is not None:
            anchor = self._anchors[event.anchor] = _Anchor(start, used=event.ctag is not None)
            self._all_anchors.append(anchor)
        match = _LABELS.match(self.parsed, start)
        return min(match.end() if match else start, event.end_mark.index), anchor

    def _scalar(self, event: Any) -> None:
        start, anchor = self._labels(event)
        end, value, style = event.end_mark.index, event.value, event.style or ""
        parent = self._open[-1]
        if not value and not style:
            # The parser places an empty value at whatever comes next.
            key = parent.key
            start = end = (
                (yaml_pitfalls.after_colon(key, self.parsed) or key.span.end) if key else start
            )
        elif event.ctag is not None:
            # Already reported, and a tag can hide where the value starts.
            value = style = ""
            start = end
        scalar = Scalar(align(self.source, self.parsed, value, style, start, end), not style)
        if not style:
            if self.parsed.startswith(" ", end):
                self._note(yaml_pitfalls.cut_by_comment(scalar, self.parsed))
            if scalar.excerpt.offsets:
                self._guard_lines(scalar, parent)
        elif style in "|>":
            self._note(yaml_pitfalls.swallowed_comparison(scalar, self.parsed, start))
            end = max(scalar.span.end, start + 1)
        self._count(1, scalar.span)
        if anchor:
            # Long text counts for more, since later stages read it anew at each alias.
            anchor.node, anchor.size = scalar, 1 + len(value) // 10
        parent.children.append(scalar)
        self._last_value = start, end

    def _guard_lines(self, scalar: Scalar, parent: _Open) -> None:
        if parent.is_flow or parent is self._open[0]:
            return
        key = (parent if parent.is_mapping else self._open[-2]).key
        under = key.text if key else ""
        if not parent.is_mapping or under == "formula":
            self._note(yaml_pitfalls.joined_lines(scalar, self.parsed, under))

    def _alias(self, event: Any) -> None:
        span = Span(self.source, event.start_mark.index, event.end_mark.index)
        parent, anchor = self._open[-1], self._anchors.get(event.anchor)
        self._last_value = span.start, span.end
        if anchor and anchor.node:
            anchor.used = True
            self._count(anchor.size, span, _ALIASED_WORK)
            if len(self._open) - 1 + anchor.height > limits.YAML_DEPTH:
                raise too_deep(span)
            parent.height = max(parent.height, anchor.height + 1)
            parent.children.append(anchor.node)
            return
        if anchor:
            anchor.used = True
            message = f"`{yaml_pitfalls.shown(span)}` stands inside the very thing that it repeats"
            self.mistakes.append(Mistake(span, "endless-alias", message, "write the value out"))
        else:
            self.mistakes.append(self._special_start(span.start))
        parent.children.append(Scalar(Excerpt(span.text, span), False))

    def _count(self, size: int, span: Span, work_each: int = _VALUE_WORK) -> None:
        self._size += size
        if self._size > limits.YAML_VALUES:
            message = f"this file holds more than {limits.YAML_VALUES:,} values"
            hint = "split it into smaller files; each `*name` counts as all that it repeats"
            raise Mistake(span, "too-many-values", message, hint)
        spend_on_loading(size * work_each, span)

    def _start(self, event: Any) -> None:
        start, anchor = self._labels(event)
        span = Span(self.source, start, start + 1)
        if len(self._open) > limits.YAML_DEPTH:
            raise too_deep(span)
        is_mapping = type(event) is events.MappingStartEvent
        self._open.append(_Open(start, is_mapping, bool(event.flow_style), anchor, self._size))
        self._count(1, span)

    def _end(self, event: Any) -> None:
        done = self._open.pop()
        children = done.children
        # In `[a: 1]` the inner mapping has no brackets of its own.
        bracketed = done.is_flow and event.end_mark.index > event.start_mark.index
        end = event.end_mark.index if bracketed else max(self._last_value[1], done.start)
        span = Span(self.source, done.start, end)
        if done.is_flow:
            keys = children[::2] if done.is_mapping else []
            self._note(yaml_pitfalls.split_at_commas(children, keys, self.parsed, self._is_json))
        node = self._entries(children, span) if done.is_mapping else Items(tuple(children), span)
        if anchor := done.anchor:
            anchor.node, anchor.height = node, done.height
            anchor.size = max(self._size - done.size_before, (end - done.start) // 10)
        parent = self._open[-1]
        parent.height = max(parent.height, done.height + 1)
        parent.children.append(node)
        self._last_value = done.start, end

    def _entries(self, children: list[Node], span: Span) -> Entries:
        entries = Entries({}, {}, span)
        for key, value in zip(children[::2], children[1::2], strict=True):
            if isinstance(key, Scalar) and key.text not in entries.keys and _is_name(key):
                entries.keys[key.text], entries.values[key.text] = key, value
            elif len(self.mistakes) < _MOST_MISTAKES:
                self.mistakes.append(yaml_pitfalls.refused_key(key, entries))
        return entries


def _is_name(key: Scalar) -> bool:
    return not (key.plain and key.text in ("", "<<"))
