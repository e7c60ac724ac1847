"""Runs a YAML parser over a source whose invisible differences are smoothed out."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.main import CParser  # type: ignore[attr-defined]
from ruamel.yaml.scanner import Scanner
from ruamel.yaml.tokens import ScalarToken

from rulewright.diagnostics import limits
from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Source, Span

_ODD_SPACES = re.compile("[\xa0\u2007\u202f\r\x85\u2028\u2029]")
_WIDE_INDENT = re.compile("^[ \u2000-\u200a\u3000]+", re.MULTILINE)
_TAB_INDENT = re.compile(r"[ \t]*+(?=[^#])")
_UNREADABLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff]+"
    "|(?<![^ \n])[\u200b\u2060]+"
)
# A whole value between a word processor's quotes, outside brackets and inside them.
_CURLY = r"""(?:[“”„][^“”„"\n]*+[“”"]|[‘‚][^‘‚\n]*?[‘’'])"""
_CURLY_VALUE = re.compile(rf"{_CURLY}(?= *+(?:$|:(?: |$))| ++#)", re.MULTILINE)
_CURLY_ITEM = re.compile(rf"{_CURLY}(?= *+(?:$|[:,\]}}])| ++#)", re.MULTILINE)
# What libyaml may accept, and read in another way than the pure parser.
_LIBYAML_DIFFERS = re.compile(
    r"""
      [\t“”„‘‚]                             # a tab that indents, or a curly quote
    | ^%  |  ^\.\.\.                        # a directive, or the end of a document
    | ['"] \s*+ :\S                         # no space after a quoted key
    | [&*] [\w-]++ [?:%@`]                  # a sign straight after the name of an anchor
    | [|>] [-+\d]*+ \ *+ \n*+ (?:\#|\ ++$)  # a comment or a line of spaces opens a block
    """,
    re.ASCII | re.MULTILINE | re.VERBOSE,
)


def with_plain_spaces(text: str) -> str:
    """Text pasted from a page or a word processor, as if typed. No character moves.

    Tabs that indent are left, since nobody can tell how many spaces they stand for.
    """
    text = _ODD_SPACES.sub(" ", text)
    if not text.isascii():
        text = _WIDE_INDENT.sub(lambda match: " " * len(match[0]), text)
    if "\t" in text:
        text = "\n".join(map(_without_inner_tabs, text.split("\n")))
    return text


def _without_inner_tabs(line: str) -> str:
    indent = match[0] if (match := _TAB_INDENT.match(line)) else ""
    return indent + line[len(indent) :].replace("\t", " ")


def invisible_characters(source: Source) -> Iterator[Mistake]:
    for match in _UNREADABLE.finditer(source.text):
        first = match[0][0]
        name = unicodedata.name(first, "").lower() or f"U+{ord(first):04X}"
        yield Mistake(
            Span(source, *match.span()),
            "invisible-character",
            f"there is an invisible character here ({name})",
            "delete it, or type the line again; it probably came with pasted text",
        )


def too_deep(span: Span) -> Mistake:
    message = f"this is nested more than {limits.YAML_DEPTH} levels deep"
    return Mistake(span, "too-deep", message, "look for brackets that are never closed")


def suits_libyaml(parsed: str) -> bool:
    """Whether libyaml is installed, and either refuses this text or reads it as it should."""
    return CParser is not None and not _LIBYAML_DIFFERS.search(parsed)


def libyaml_events(parsed: str) -> Iterator[Any]:
    """Twenty times as quick as `parse_events`. Only events: its tree builder recurses in C."""
    yield from iter(CParser(parsed).get_event, None)


def parse_events(source: Source, parsed: str) -> Iterator[Any]:
    """The pure parser's events for `parsed`, which is `with_plain_spaces(source.text)`."""

    class BoundedScanner(Scanner):
        # A constant, in place of a slow look-up at each value that a `%YAML` line could change.
        scanner_processing_version = (1, 2)

        def fetch_flow_collection_start(self, TokenClass: Any, to_push: str) -> None:
            # The scanner reads far ahead of the events, at a cost that grows with the depth.
            if self.flow_level >= limits.YAML_DEPTH:
                raise too_deep(Span(source, self.reader.index, self.reader.index + 1))
            super().fetch_flow_collection_start(TokenClass, to_push)

        def fetch_plain(self) -> None:
            curly = _CURLY_ITEM if self.flow_level else _CURLY_VALUE
            if not (match := curly.match(parsed, self.reader.index)):
                super().fetch_plain()
                return
            self.save_possible_simple_key()
            self.allow_simple_key = False
            start = self.reader.get_mark()
            self.reader.forward(len(match[0]))
            self.tokens.append(
                ScalarToken(match[0][1:-1], False, start, self.reader.get_mark(), '"')
            )

    yaml = YAML(typ="base", pure=True)
    yaml.Scanner = BoundedScanner
    events: Iterator[Any] = yaml.parse(parsed)
    return events
