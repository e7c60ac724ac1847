"""Writes a formula again with its numbers put in, from what a trace saw."""

from collections.abc import Iterator, Sequence
from typing import Any

from rulewright.diagnostics.spans import Place
from rulewright.diagnostics.wording import shortened
from rulewright.ir import terms as ir
from rulewright.ir.frames import rule_of
from rulewright.ir.rules import Game, Rule
from rulewright.ir.terms import Term
from rulewright.language.decimals import as_decimal
from rulewright.language.numbers import simplest
from rulewright.language.types import TEXT, Kind, Type, show
from rulewright.runtime.compiler.writer import Frame
from rulewright.runtime.explain.recorder import Trace
from rulewright.runtime.failures import Failure

_LONGEST_VALUE = 70


def display(game: Game, value: Any, of: Type) -> str:
    """A value in a few words."""
    if value.__class__ is Failure:
        return "absent"
    if of.kind is Kind.LIST:
        items = ", ".join(display(game, item, of.item) for item in value[:_LONGEST_VALUE])
        return f"[{shortened(items, _LONGEST_VALUE)}]"
    if of.kind is not Kind.RESULT:
        is_plain = of.kind is Kind.NUMBER and not of.scale
        return (is_plain and as_decimal(simplest(value))) or show(value, of)
    rule = rule_of(game, value)
    return name_of(rule, value) or f"one {rule.name}"


def name_of(rule: Rule, frame: Frame) -> str:
    """A result goes by its first input of free text, which is usually a name."""
    texts = (frame[place] for place, each in enumerate(rule.inputs.values()) if each.type == TEXT)
    return text if isinstance(text := next(texts, ""), str) else ""


def with_numbers(game: Game, trace: Trace, place: Place, terms: Sequence[Term]) -> str:
    """The text at `place`. What did not need to be worked out is shown as `...`."""
    text, position, pieces = place.excerpt.text, place.start, []
    for start, end, shown in sorted(
        found for term in terms for found in _fill(game, trace, term, True)
    ):
        if start >= position:
            pieces += [text[position:start], shown]
            position = end
    return " ".join("".join([*pieces, text[position : place.end]]).split())


def _fill(
    game: Game, trace: Trace, term: Term, is_outermost: bool = False
) -> Iterator[tuple[int, int, str]]:
    place = term.place
    is_whole_lookup = is_outermost and isinstance(term, ir.Lookup | ir.Fill)
    if (
        place
        and place.text != "..."
        and term in trace.seen
        and not is_whole_lookup
        and (term.type.is_simple or isinstance(term, ir.Each))
    ):
        value = trace.seen[term][-1]
        shown = display(game, value, term.type)
        if isinstance(value, str):
            shown = f'"{shown}"'
        elif term.type.kind is Kind.NUMBER and _needs_brackets(place, shown):
            shown = f"({shown})"
        yield place.start, place.end, shown
        return
    if isinstance(term, ir.If | ir.Logic) and place:
        for branch in term.children[1:]:
            inner = [each for each in branch.walk() if isinstance(each, ir.Slot | ir.Draw)]
            if branch.place and inner and not any(each in trace.seen for each in inner):
                yield branch.place.start, branch.place.end, "..."
    for operand in term.children:
        yield from _fill(game, trace, operand)


def _needs_brackets(place: Place, shown: str) -> bool:
    before = place.excerpt.text[: place.start].rstrip()[-1:]
    after = place.excerpt.text[place.end :].lstrip()[:1]
    if shown.startswith("-"):
        return before in ("+", "-", "*", "/", "^") or after == "^"
    return "/" in shown and (before in ("/", "^") or after in ("/", "^"))
