"""An anchor for each definition, and formulas whose names link to them."""

import re
from collections import Counter
from collections.abc import Iterator

from rulewright.checker.context import Context
from rulewright.checker.parse_rule import Parsed, ParsedEffect
from rulewright.definitions.definition import Key
from rulewright.diagnostics.messages import Report
from rulewright.ir.rules import Game
from rulewright.render.pages.book.parts import Run, Text
from rulewright.syntax.forms import Form, Syntax


class Links:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._context = Context(game, Report())
        self._anchors: dict[Key, str] = {}
        taken: Counter[str] = Counter()
        for key in game.merged.definitions:
            # Only plain letters and digits, so that no name can end an attribute or a link.
            slug = "-".join(re.findall("[a-z0-9]+", " ".join(key).lower()))
            taken[slug] += 1
            self._anchors[key] = f"{slug}-_{taken[slug]}".removesuffix("-_1")

    def anchor(self, *key: str) -> str:
        """A row is found by its table. Empty for what is not in the book."""
        return self._anchors.get(key[:2] if key[0] == "tables" else key, "")

    def value(self, rule: str, name: str) -> str:
        scale = self.game.rungs.get(name)
        return (
            self.anchor("rules", rule, "formulas", name)
            or self.anchor("rules", rule, "inputs", name)
            or self.anchor("constants", name)
            or (self.anchor("scales", scale.name) if scale else "")
        )

    def effect(self, rule: str, effect: ParsedEffect) -> Text:
        name = effect.target.detail
        lead = [Run(name, self.value(rule, name)), Run(f" {effect.verb} ")] if effect.verb else []
        return lead + self.formula(rule, effect.body)

    def formula(self, rule: str, parsed: Parsed) -> Text:
        text, tree = parsed.excerpt.text, parsed.tree
        places = {start: (end, link) for start, end, link in self._places(rule, tree) if link}
        runs, position = [], tree.start
        for start, (end, link) in sorted(places.items()):
            runs += [Run(text[position:start]), Run(text[start:end], link)]
            position = end
        return [run for run in [*runs, Run(text[position : tree.end])] if run.text]

    def _places(self, rule: str, tree: Syntax) -> Iterator[tuple[int, int, str]]:
        free = set(self._context.mentions(tree))
        for node in tree.walk():
            name = node.detail
            if node.form is Form.CALL:
                link = self.anchor("rules", name) or self.anchor("scales", name)
                yield node.start, node.start + len(name), link
            elif node in free:
                yield node.start, node.end, self.value(rule, name)
            elif node.form is Form.INDEX and (table := node.children[0]).form is Form.NAME:
                yield table.start, table.end, self.anchor("tables", table.detail)
            elif node.form is Form.FIELD and (owner := self._rule_of(rule, node.children[0], free)):
                yield node.end - len(name), node.end, self.value(owner, name)

    def _rule_of(self, rule: str, node: Syntax, free: set[Syntax]) -> str:
        """The rule whose result an expression is, where names alone tell; else empty."""
        node = node.bare
        if node.form is Form.CALL:
            return str(node.detail) if node.detail in self.game.rules else ""
        if node.form is Form.FIELD:
            rule = self._rule_of(rule, node.children[0], free)
        elif node not in free:
            return ""
        owner = self.game.rules.get(rule)
        value = owner.values.get(node.detail) if owner else None
        return value.type.rule if value else ""
