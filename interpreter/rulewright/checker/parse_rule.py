"""Parses all the text of one rule, so that its parts can be put in order before they are typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.checker.context import Context
from rulewright.definitions.definition import Definition, part, scalars, text_part
from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Excerpt
from rulewright.documents.nodes import Scalar
from rulewright.syntax.forms import Form, Syntax
from rulewright.syntax.parser import parse_effect, parse_expression, parse_formula, split_at_commas

_MESSAGE_PIECE = re.compile(r"""\{\{|\}\}|\{((?:"[^"]*"|[^{}"])*)\}|[{}]""")


class Parsed(NamedTuple):
    excerpt: Excerpt
    tree: Syntax


class ParsedFormula(NamedTuple):
    definition: Definition | None
    body: Parsed | None
    """None if it cannot be parsed."""


class ParsedEffect(NamedTuple):
    """Also a line of `next`."""

    target: Syntax
    verb: str
    body: Parsed


class ParsedModifier(NamedTuple):
    definition: Definition
    when: Parsed | None
    effects: list[ParsedEffect]


class ParsedConstraint(NamedTuple):
    definition: Definition
    condition: Parsed
    message: list[str | Parsed] | None


class ParsedRepeat(NamedTuple):
    definition: Definition
    until: Parsed | None
    next: list[ParsedEffect]
    at_most: Parsed | None


@dataclass
class ParsedRule:
    name: str
    definition: Definition | None = None
    formulas: dict[str, list[ParsedFormula]] = field(default_factory=dict)
    """Each formula, after those that it inherits."""
    modifiers: list[ParsedModifier] = field(default_factory=list)
    constraints: list[ParsedConstraint] = field(default_factory=list)
    repeat: ParsedRepeat | None = None

    def texts(self) -> Iterator[Parsed]:
        found = [formula.body for chain in self.formulas.values() for formula in chain]
        for modifier in self.modifiers:
            found += [modifier.when, *(effect.body for effect in modifier.effects)]
        for constraint in self.constraints:
            found.append(constraint.condition)
            found += [piece for piece in constraint.message or () if isinstance(piece, Parsed)]
        if self.repeat:
            found += [self.repeat.until, self.repeat.at_most]
            found += [line.body for line in self.repeat.next]
        return (text for text in found if text)


def parse_rule(
    context: Context, name: str, header: Definition | None, definitions: list[Definition]
) -> ParsedRule:
    rule = ParsedRule(name, header)
    for definition in definitions:
        section = definition.key[0] if len(definition.key) == 2 else definition.key[2]
        with context.going_on():
            if section in ("formulas", "constants"):
                rule.formulas[definition.name] = _formula_chain(context, definition)
            elif section == "modifiers":
                rule.modifiers.append(_modifier(context, definition))
            elif section == "constraints":
                rule.constraints.append(_constraint(definition))
            elif section == "repeat":
                rule.repeat = _repeat(context, definition)
    return rule


def _expression(text: Scalar | None) -> Parsed | None:
    return Parsed(text.excerpt, parse_expression(text.excerpt)) if text else None


def _formula_chain(context: Context, newest: Definition) -> list[ParsedFormula]:
    chain = []
    definition: Definition | None = newest
    while definition:
        excerpt, body = scalars(definition.body("formula"))[0].excerpt, None
        with context.going_on():
            body = Parsed(excerpt, parse_formula(excerpt)[1])
        chain.append(ParsedFormula(definition, body))
        inherits = body and definition.replaces and _mentions_inherited(body.tree)
        definition = definition.replaces if inherits else None
    return chain[::-1]


def _mentions_inherited(tree: Syntax) -> bool:
    return any(node.form is Form.INHERITED for node in tree.walk())


def _modifier(context: Context, definition: Definition) -> ParsedModifier:
    effects = []
    for written in scalars(definition.body("effects")):
        for excerpt in _listed_effects(written.excerpt.stripped()):
            with context.going_on():
                target, verb, tree = parse_effect(excerpt)
                effects.append(ParsedEffect(target, verb, Parsed(excerpt, tree)))
    return ParsedModifier(definition, _expression(text_part(definition.node, "when")), effects)


def _listed_effects(excerpt: Excerpt) -> list[Excerpt]:
    """A quoted line holds its list of effects as text: `"Name: [a -2, b +1]"`."""
    if not (excerpt.text.startswith("[") and excerpt.text.endswith("]")):
        return [excerpt]
    inner = excerpt.slice(1, len(excerpt.text) - 1)
    return [inner.slice(start, end).stripped() for start, end in split_at_commas(inner.text)]


def _constraint(definition: Definition) -> ParsedConstraint:
    condition = _expression(scalars(definition.body("require"))[0])
    assert condition
    message = text_part(definition.node, "message")
    pieces = _message(message.excerpt.stripped()) if message else None
    return ParsedConstraint(definition, condition, pieces)


def _message(excerpt: Excerpt) -> list[str | Parsed]:
    pieces: list[str | Parsed] = []
    position = 0
    for match in _MESSAGE_PIECE.finditer(excerpt.text):
        pieces.append(excerpt.text[position : match.start()])
        position = match.end()
        if match[1] is not None:
            inner = excerpt.slice(*match.span(1))
            pieces.append(Parsed(inner, parse_expression(inner)))
        elif len(match[0]) == 2:
            pieces.append(match[0][0])
        else:
            hint = f"write `{{expression}}`, or `{match[0] * 2}` for the brace itself"
            raise Mistake(
                excerpt.locate(*match.span()), "syntax", "this brace has no partner", hint
            )
    return [*pieces, excerpt.text[position:]]


def _repeat(context: Context, definition: Definition) -> ParsedRepeat:
    lines = []
    for written in scalars(part(definition.node, "next")):
        with context.going_on():
            target, tree = parse_formula(written.excerpt)
            lines.append(ParsedEffect(target, "=", Parsed(written.excerpt, tree)))
    ends: dict[str, Parsed | None] = {}
    for key in ("until", "at_most"):
        with context.going_on():
            ends[key] = _expression(text_part(definition.node, key))
    return ParsedRepeat(definition, ends.get("until"), lines, ends.get("at_most"))
