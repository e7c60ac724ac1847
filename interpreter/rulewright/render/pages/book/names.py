"""Which definitions the book holds, what it calls them, and how it marks them."""

import re
from collections import Counter
from collections.abc import Collection

from rulewright.comparison.statements import written
from rulewright.definitions.definition import Definition, Key, Remarks
from rulewright.definitions.remarks import spoken
from rulewright.ir.rules import Game, Rule
from rulewright.ir.value_remarks import remarks_on
from rulewright.render.pages.book.parts import Phrase, Text

HOUSE_RULE = "◆"
_SETTINGS = {"die", "weight", "holds", "columns", "returns"}


class Names:
    def __init__(self, game: Game, needed: Collection[Key] = ()) -> None:
        """What is `needed` is listed even if it is hidden."""
        self.game, self.definitions, self._needed = game, game.merged.definitions, needed
        self._lost = _words_no_longer_in_force(game)
        self.variants = [each for each in game.merged.tops[1:] or game.merged.tops if each.parents]
        self._reset = {
            key[:2]
            for key, each in self.definitions.items()
            if each.layer in self.variants
            and key[0] != "sheets"
            and _SETTINGS.intersection(key[2:3])
        }
        """The tables and rules of which a variant changes something that has no entry."""
        self.templates = {
            cell.excerpt for cell, each in game.templates.items() if isinstance(each, Rule)
        }
        """The cells whose expressions can be worded. One that nothing reads may hold any slip."""
        self._anchors: dict[Key, str] = {}
        taken: Counter[str] = Counter()
        for key in filter(self.is_listed, self.definitions):
            # Only plain letters and digits, so that no name can end an attribute or a link.
            slug = "-".join(re.findall("[a-z0-9]+", " ".join(key).lower()))
            taken[slug] += 1
            self._anchors[key] = f"{slug}-_{taken[slug]}".removesuffix("-_1")
        self.rulings: dict[Key, int] = {}
        """Their numbers, given out in the order in which the book comes to them."""
        self.missing: set[Key] = set()
        """What the book names, but does not hold."""

    def remarks(self, key: Key) -> Remarks:
        rule = self.game.rules.get(key[1]) if key[0] == "rules" else None
        is_a_value = key[2:3] in (("inputs",), ("formulas",))
        return remarks_on(rule, key[3]) if rule and is_a_value else self.definitions[key].remarks

    def is_listed(self, key: Key) -> bool:
        """What is hidden or abolished is not, and nor is anything inside it."""
        owner = ("rules", key[1]) if key[0] == "sheets" else key[:2]
        left_out = (e for e in (key, owner) if self.remarks(e).hidden and e not in self._needed)
        return not (any(left_out) or self.is_abolished(key) or self.is_abolished(owner))

    def is_abolished(self, key: Key) -> bool:
        """It is `obsolete`, or a variant has kept it from its base but not what read it."""
        if self.definitions[key].remarks.obsolete:
            return True
        if key in self.game.used or self.definitions[key].layer is self.game.merged.layers[-1]:
            return False
        if key[:3:2] == ("rules", "inputs"):
            choices = self.game.inputs[key[1]][key[3]].single.type.choices or ()
            return key[3] != "name" and not self._lost.isdisjoint([key[3], "...", *choices])
        return key[0] in ("tables", "constants") and len(key) == 2 and key[1] in self._lost

    def is_dead_choice(self, rule: str, choice: str) -> bool:
        """A variant removed its modifier, and nothing else speaks of it."""
        key = "rules", rule, "modifiers", choice
        if key in self.definitions or key not in self.game.merged.last_touched:
            return False
        texts = (each for parsed in self.game.parsed.values() for each in parsed.texts())
        return not any(choice in each.excerpt.text for each in texts)

    def anchor(self, key: Key) -> str:
        """A row is found by its table. Empty for what is not in the book."""
        return self._anchors.get(key[:2] if key[0] == "tables" else key, "")

    def label(self, key: Key) -> str:
        is_named = key in self.definitions and key[2:] != ("repeat",)
        return spoken(key[-1], self.definitions[key].remarks.label) if is_named else "Passes"

    def link(self, key: Key) -> Phrase:
        if not self.anchor(key):
            self.missing.add(key)
        return Phrase(self.label(key), self.anchor(key))

    def value_label(self, rule: str, name: str) -> str:
        is_there = name in self.game.rule(rule).values
        return self.label(self.game.key_of(rule, name)) if is_there else spoken(name)

    def marks(self, each: Definition) -> Text:
        """What came with a whole new rule or table is not marked again."""
        owner = self.definitions.get(each.key[:2], each)
        came_with = owner is not each and owner.layer is each.layer and not owner.replaces
        is_changed = (each.layer in self.variants and not came_with) or each.key in self._reset
        found = [Phrase(HOUSE_RULE, style="aside")] * is_changed
        found += [Phrase("assumed", style="badge")] * bool(each.remarks.assumed)
        if each.remarks.ruling:
            number = self.number_ruling(each.key)
            found.append(Phrase(f"ruling {number}", f"ruling-{number}", "aside"))
        return [piece for mark in found for piece in (Phrase(" "), mark)]

    def number_ruling(self, key: Key) -> int:
        return self.rulings.setdefault(key, len(self.rulings) + 1)


def _words_no_longer_in_force(game: Game) -> set[str]:
    merged = game.merged
    every = (each for layer in merged.layers for each in [*layer.additions, *layer.changes])
    lost = [
        each
        for each in every
        if each.key[0] == "constants" or (each.key[0] == "rules" and each.key[2:])
        if getattr(merged.definitions.get(each.key), "node", None) is not each.node
    ]
    words = {word for each in lost for word in re.findall(r"\w+|\.\.\.", written(each.node))}
    return words | {each.name for each in lost if each.key[2:3] == ("modifiers",)}
