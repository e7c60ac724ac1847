"""A rule's modifiers, each under the values that it changes."""

import re

from rulewright.diagnostics.spans import Excerpt
from rulewright.ir.parsed import Parsed, ParsedEffect, ParsedModifier
from rulewright.ir.rules import Rule
from rulewright.language.types import Kind
from rulewright.render.pages.book.formulas import Grip, Said, Wording
from rulewright.render.pages.book.names import Names
from rulewright.render.pages.book.parts import Entry, Text, joined, text_of
from rulewright.syntax import forms

_STACKING = " (of those marked “{}”, only the largest bonus and the largest penalty count)"


def switch_of(rule: Rule, modifier: str) -> str:
    """The value that a modifier's name turns it on by. Empty if its name is a mere label."""
    if modifier in rule.values and rule.values[modifier].type.kind is Kind.BOOLEAN:
        return modifier
    inputs = rule.inputs.values()
    return next((each.name for each in inputs if modifier in (each.single.type.choices or ())), "")


class Modifiers:
    def __init__(self, names: Names, rule: str) -> None:
        self.names, self.rule = names, names.game.rule(rule)
        self._by_target: dict[str, list[ParsedModifier]] = {}
        self._described: set[str] = set()
        for each in names.game.parsed["rules", rule].modifiers:
            for target in dict.fromkeys(effect.target.name for effect in each.effects):
                self._by_target.setdefault(target, []).append(each)

    def changing(self, value: str) -> list[ParsedModifier]:
        return self._by_target.get(value, [])

    def entries(self, value: str) -> list[Entry]:
        return [self._entry(each, value) for each in self.changing(value) if self._is_in_play(each)]

    def _is_in_play(self, modifier: ParsedModifier) -> bool:
        names, switch = self.names, switch_of(self.rule, modifier.definition.name)
        is_abolished = switch and names.is_abolished(names.game.key_of(self.rule.name, switch))
        return bool(names.anchor(modifier.definition.key)) and not is_abolished

    def _entry(self, modifier: ParsedModifier, value: str) -> Entry:
        each, names = modifier.definition, self.names
        is_first = each.name not in self._described
        self._described.add(each.name)
        lead = f"{each.remarks.label}, if " if each.remarks.label else "If "
        effects = (self._effect(modifier, e) for e in modifier.effects if e.target.name == value)
        stacking = _STACKING.format(modifier.group) if modifier.group else ""
        text = text_of(
            lead, self._condition(modifier, value), ": ", joined(effects, ", then "), stacking
        )
        anchor, about = names.anchor(each.key), each.remarks.about
        return Entry(text + names.marks(each), anchor * is_first, text_of(about * is_first))

    def _wording(self, modifier: ParsedModifier, text: Parsed, under: str, place: int) -> Wording:
        """The other values that a modifier changes are as the effects before `place` leave them."""
        targets = [each.target.name for each in modifier.effects]

        def aside(node: forms.Expression) -> str:
            if not isinstance(node, forms.Name) or node.name not in targets:
                return ""
            if node.name == under:
                return "" if text is modifier.when else "so far"
            is_changed = node.name in targets[:place]
            return "just after this change" if is_changed else "before this change"

        return Wording(self.names, self.rule.name, text.excerpt, figure=aside)

    def _condition(self, modifier: ParsedModifier, value: str) -> Text:
        each, names, rule = modifier.definition, self.names, self.rule.name
        if each.remarks.reads:
            return text_of(re.sub("^(if|when) ", "", " ".join(each.remarks.reads), flags=re.I))
        when = modifier.when
        tests = [self._wording(modifier, when, value, 0).of(when.tree)] if when else []
        if (switch := switch_of(self.rule, each.name)) == each.name:
            name = forms.Name(switch, start=0, end=len(switch))
            tests.insert(0, Wording(names, rule, Excerpt(switch, each.span)).of(name))
        elif switch:
            verb = " has " if self.rule.inputs[switch].is_set else " is "
            chosen = text_of(names.link(names.game.key_of(rule, switch)), verb, each.name)
            tests.insert(0, Said(chosen, Grip.CLAUSE))
        return joined(
            (test.held(Grip.CLAUSE) if tests[1:] else test.text for test in tests), " and "
        )

    def _effect(self, modifier: ParsedModifier, effect: ParsedEffect) -> Text:
        place = modifier.effects.index(effect)
        wording = self._wording(modifier, effect.body, effect.target.name, place)
        tree = effect.body.tree
        match tree:
            case forms.Sum([forms.Name(), *_]) if not effect.verb:
                return wording.added(tree)
            case forms.Product([forms.Name(), *_]) if not effect.verb:
                return wording.multiplied(Said(text_of("it")), tree).text
        verb = f"it is {effect.verb} " if effect.verb.startswith("at") else "it becomes "
        return text_of(verb, wording.of(tree).text)
