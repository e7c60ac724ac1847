"""A rule as a part of the book: what it needs, what to work out, and what must hold."""

import re
from collections.abc import Callable, Iterable, Iterator

from rulewright.checker.dependency_order import in_order
from rulewright.definitions.definition import Definition, Key, text_part
from rulewright.diagnostics.spans import Excerpt
from rulewright.ir.inputs import Input
from rulewright.ir.parsed import Parsed, ParsedConstraint, ParsedEffect, ParsedModifier
from rulewright.language.types import Kind, show
from rulewright.render.pages.book.formulas import Grip, Said, Wording, expression, formula
from rulewright.render.pages.book.names import Names
from rulewright.render.pages.book.parts import (
    Article,
    Block,
    Entry,
    Phrase,
    Text,
    heading,
    joined,
    prose,
    sentence,
    text_of,
)
from rulewright.render.pages.book.written import as_written, is_nothing
from rulewright.syntax import forms

_NEEDS = "You need"
_STACKING = "of those marked “{}”, only the largest bonus and the largest penalty count"


def title_of(names: Names, each: Definition) -> Text:
    """What is ours stands under no heading of the author's."""
    source = "" if each.remarks.assumed else ", ".join(each.remarks.source)
    cited = [Phrase(" "), Phrase(f"§ {source}", style="aside")] * bool(source)
    return text_of(names.label(each.key), names.marks(each), cited)


def entry(names: Names, each: Definition, text: Text, points: Iterable[Entry] = ()) -> Entry:
    unit = f" ({each.remarks.unit})" * bool(each.remarks.unit)
    lead = Phrase(names.label(each.key), style="name")
    return Entry(
        text_of(lead, unit, text, names.marks(each)),
        names.anchor(each.key),
        text_of(" ".join(each.remarks.about.split())),
        list(points),
    )


def named_in(names: Names, rule: str, texts: Iterable[Parsed | None]) -> list[Key]:
    index = names.game.index
    found = (each.key for text in texts if text for each in index.in_text(rule, text.excerpt))
    return list(dict.fromkeys(found))


def formula_entry(names: Names, key: Key, points: Iterable[Entry] = ()) -> Entry:
    """Of a rule's formula or of a constant."""
    chain, each = names.game.parsed[key[:2]].formulas[key[-1]], names.definitions[key]
    said = formula(names, key[1], chain)
    if each.remarks.reads:
        text = text_of(": ", said.text, _see(names, key[1], [body for _, body in chain]))
    else:
        text = text_of(": yes if " if said.grip in (Grip.CLAUSE, Grip.LOGIC) else " = ", said.text)
    return entry(names, each, text, points)


def _see(names: Names, rule: str, texts: Iterable[Parsed | None]) -> Text:
    """Words in place of a formula have no links, so its tables, rules and figures follow them."""
    wholes = [key for key in named_in(names, rule, texts) if len(key) == 2 and names.anchor(key)]
    return text_of(" (see ", joined([names.link(key)] for key in wholes), ")") if wholes else []


class RuleArticle:
    def __init__(self, names: Names, header: Definition) -> None:
        self.names, self.header, self.name = names, header, header.name
        self.rule, self.parsed = names.game.rule(header.name), names.game.parsed[header.key]
        self._linked: set[Key] = set()

    def draft(self) -> Article:
        names, remarks = self.names, self.header.remarks
        title, blocks = title_of(names, self.header), list(prose(remarks.about))
        inputs = [each.definition for each in self.rule.inputs.values() if each.definition]
        own = [each for each in inputs if each.key[1] == self.name]
        blocks += _sections(_NEEDS, [*self._lent(), *self._listed(own, self._input)])
        if remarks.reads:
            steps = [Entry(text_of(" ".join(each.split()))) for each in remarks.reads]
            blocks += [*heading("At the table"), Block("steps", steps)]
        blocks += _sections("Work out", self._listed(self._formulas_in_order(), self._formula))
        limits = {each.definition: each for each in self.parsed.constraints}
        limit_entries = self._listed(limits, lambda each: self._constraint(limits[each]))
        blocks += _sections("Limits", [("", each) for _, each in limit_entries])
        blocks += self._repeat()
        return Article("rule", title, blocks, names.anchor(self.header.key))

    def _listed(
        self, definitions: Iterable[Definition], draft: Callable[[Definition], Entry]
    ) -> list[tuple[str, Entry]]:
        listed = (each for each in definitions if self.names.anchor(each.key))
        return [(each.remarks.section, draft(each)) for each in listed]

    def _lent(self) -> Iterator[tuple[str, Entry]]:
        """An input from a rule that is not in the book stands here as if it were this one's."""
        lent = [
            e
            for e in self.rule.inputs.values()
            if e.definition and e.definition.key[1] != self.name
        ]
        lenders = dict.fromkeys(each.definition.key[:2] for each in lent if each.definition)
        for key in filter(self.names.anchor, lenders):
            yield "", Entry(text_of("All that ", self.names.link(key), " needs."))
        for each in lent:
            written = each.definition
            assert written
            if not self.names.anchor(written.key[:2]) and not written.remarks.hidden:
                yield written.remarks.section, self._input(written)
            elif points := self._modifiers(each.name):
                yield "", Entry([self.names.link(written.key)], points=points)

    def _input(self, each: Definition) -> Entry:
        declared = self.rule.inputs[each.name]
        text = self._takes(declared, each)
        if not is_nothing(declared.default):
            default = as_written(self.names, declared, declared.default)
            text += text_of("; ", default, " unless you choose otherwise")
        return entry(self.names, each, text_of(": ", text), self._modifiers(each.name))

    def _takes(self, each: Input, written: Definition) -> Text:
        single, names = each.single, self.names
        if rules := each.nested_rules:
            links = joined(([names.link(("rules", rule))] for rule in rules), last=" or ")
            return text_of("any number, each made as in " if each.item else "made as in ", links)
        lead = "any of " if each.is_set else "any number, each one of " if each.item else "one of "
        table = text_part(written.node, "one_of") or text_part(written.node, "any_of")
        if table and names.anchor(key := ("tables", table.text.strip())):
            return text_of(lead, "the rows of the ", names.link(key), " table")
        if single.options is not None:
            options = (text_of(show(option, single.type)) for option in single.options)
            return text_of(lead, joined(options, last=" and " if each.is_set else " or "))
        if (scale := single.type.scale) and not each.item:
            return text_of("a step of the ", names.link(("scales", scale.name)), " scale")
        low, high = (
            None if end is None else show(end, single.type) for end in (each.low, each.high)
        )
        if low or high:
            bounds = (
                f"{low} to {high}"
                if low and high
                else f"{low} or more"
                if low
                else f"{high} or less"
            )
            return text_of(bounds, ", fractions too" * (not each.whole))
        plain = {Kind.BOOLEAN: "yes or no", Kind.TEXT: "in words"}.get(single.type.kind)
        return text_of(plain or each.describe().replace("`", ""))

    def _formulas_in_order(self) -> list[Definition]:
        """Within a section, each comes after those that it reads, so that one can work down."""
        own = {
            chain[-1].definition.key: chain
            for chain in self.parsed.formulas.values()
            if chain[-1].definition
        }

        def reads(key: Key) -> list[Key]:
            texts = [body for _, body in own[key]]
            for each in self.parsed.modifiers:
                effects = [e.body for e in each.effects if e.target.name == key[3]]
                texts += [each.when, *effects] if effects else []
            return [
                each
                for each in named_in(self.names, self.name, texts)
                if each in own and each != key
            ]

        definitions = self.names.definitions
        sections = [
            *dict.fromkeys(
                definitions[key].remarks.section for key in own if self.names.anchor(key)
            )
        ]
        ordered = (definitions[key] for key in in_order(own, reads)[0] if self.names.anchor(key))
        return sorted(ordered, key=lambda each: sections.index(each.remarks.section))

    def _formula(self, each: Definition) -> Entry:
        return formula_entry(self.names, each.key, self._modifiers(each.name))

    def _modifiers(self, value: str) -> list[Entry]:
        """Each stands under the values that it changes."""
        return [
            self._modifier(each, effects)
            for each in self.parsed.modifiers
            if self.names.anchor(each.definition.key)
            if (effects := [effect for effect in each.effects if effect.target.name == value])
            if self._switch(each) is not None
        ]

    def _switch(self, modifier: ParsedModifier) -> Text | None:
        """Empty if its name is a mere label. None if only an obsolete input turns it on."""
        name, values = modifier.definition.name, self.rule.values
        offering = (
            e.name for e in self.rule.inputs.values() if name in (e.single.type.choices or ())
        )
        is_a_truth = name in values and values[name].type.kind is Kind.BOOLEAN
        if not (value := name if is_a_truth else next(offering, "")):
            return []
        key = self.names.game.key_of(self.name, value)
        if self.names.is_abolished(key):
            return None
        if modifier.definition.remarks.reads:
            return []
        if is_a_truth:
            return (
                Wording(self.names, self.name, Excerpt(name, modifier.definition.span))
                .of(forms.Name(name, start=0, end=len(name)))
                .held(Grip.CLAUSE)
            )
        verb = " has " if self.rule.inputs[value].is_set else " is "
        return text_of(self.names.link(key), verb, name)

    def _modifier(self, modifier: ParsedModifier, effects: list[ParsedEffect]) -> Entry:
        names, each = self.names, modifier.definition
        switch, is_first = self._switch(modifier) or [], each.key not in self._linked
        self._linked.add(each.key)
        if reads := " ".join(" ".join(each.remarks.reads).split()):
            condition = text_of(re.sub("^(if|when) ", "", reads, flags=re.I))
        else:
            when = (
                [
                    expression(names, self.name, modifier.when).held(
                        Grip.CLAUSE if switch else Grip.CHOICE
                    )
                ]
                if modifier.when
                else []
            )
            condition = joined([*filter(None, [switch]), *when], " and ")
        lead = text_of(f"{each.remarks.label}, if " if each.remarks.label else "If ", condition)
        changes = joined(map(self._effect, effects), ", then ")
        stacking = f" ({_STACKING.format(modifier.group)})" * bool(modifier.group)
        return Entry(
            text_of(lead, ": ", changes, stacking, names.marks(each)),
            names.anchor(each.key) * is_first,
            text_of(" ".join(each.remarks.about.split()) * is_first),
        )

    def _effect(self, effect: ParsedEffect) -> Text:
        wording, tree = Wording(self.names, self.name, effect.body.excerpt), effect.body.tree
        if not effect.verb and tree.children and isinstance(tree.children[0], forms.Name):
            if isinstance(tree, forms.Sum):
                return wording.added(tree)
            if isinstance(tree, forms.Product):
                return wording.multiplied(Said(text_of("it")), tree).text
        verb = f"it is {effect.verb} " if effect.verb.startswith("at") else "it becomes "
        return text_of(verb, wording.of(tree).text)

    def _constraint(self, constraint: ParsedConstraint) -> Entry:
        each, parsed, _ = constraint
        if each.remarks.reads:
            reads = " ".join(" ".join(each.remarks.reads).split())
            text = text_of(reads, _see(self.names, self.name, [parsed]))
        elif isinstance(tree := forms.bare(parsed.tree), forms.Comparison):
            text = Wording(self.names, self.name, parsed.excerpt).compared(tree, "must be").text
        else:
            text = text_of("it must be that ", expression(self.names, self.name, parsed).text)
        return entry(self.names, each, text_of(": ", text))

    def _repeat(self) -> list[Block]:
        """A rule's own steps say it better."""
        names, repeat = self.names, self.parsed.repeat
        if not repeat or not names.anchor(repeat.definition.key):
            return []
        text = text_of("Go through this again and again, with fresh dice")
        points = []
        if not self.header.remarks.reads:
            for lead, end in (
                (", until ", repeat.until),
                (", at most this often: ", repeat.at_most),
            ):
                text += text_of(lead, expression(names, self.name, end).text) if end else []
            for each in repeat.next:
                target = names.link(names.game.key_of(self.name, each.target.name))
                value = expression(names, self.name, each.body).text
                points.append(Entry(text_of("Next time, ", target, " = ", value)))
        whole = text_of(sentence(text), names.marks(repeat.definition))
        note = text_of(repeat.definition.remarks.about)
        return [Block("entries", [Entry(whole, names.anchor(repeat.definition.key), note, points)])]


def _sections(title: str, entries: list[tuple[str, Entry]]) -> list[Block]:
    found: dict[str, list[Entry]] = {title: []} if title == _NEEDS else {}
    for section, each in entries:
        found.setdefault(f"{title}: {section}" if section else title, []).append(each)
    return [
        b for name, own in found.items() if own for b in (*heading(name), Block("entries", own))
    ]
