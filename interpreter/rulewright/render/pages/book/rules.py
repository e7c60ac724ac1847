"""A rule as a part of the book: what it needs, what to work out, and what must hold."""

from collections.abc import Iterable, Iterator

from rulewright.checker.dependency_order import in_order
from rulewright.definitions.definition import Definition, Key
from rulewright.ir.parsed import ParsedConstraint, ParsedRepeat
from rulewright.render.pages.book.entries import entry, formula_entry, named_in, see, title_of
from rulewright.render.pages.book.formulas import Wording, expression
from rulewright.render.pages.book.inputs import what_it_takes
from rulewright.render.pages.book.modifiers import Modifiers
from rulewright.render.pages.book.names import Names
from rulewright.render.pages.book.parts import (
    Article,
    Block,
    Entry,
    heading,
    joined,
    prose,
    sentence,
    text_of,
)
from rulewright.syntax import forms

Placed = tuple[str, Entry]
"""An entry, after the section that it stands in."""


class RuleArticle:
    def __init__(self, names: Names, header: Definition) -> None:
        self.names, self.header, self.name = names, header, header.name
        self.rule, self.parsed = names.game.rule(header.name), names.game.parsed[header.key]
        self.modifiers = Modifiers(names, header.name)

    def draft(self) -> Article:
        names, remarks, repeat = self.names, self.header.remarks, self.parsed.repeat
        title, blocks = title_of(names, self.header), list(prose(remarks.about))
        blocks += _sections("You need", sorted(self._inputs(), key=lambda each: bool(each[0])))
        if remarks.reads:
            steps = [Entry(text_of(each)) for each in remarks.reads]
            blocks += [*heading("At the table"), Block("steps", steps)]
        blocks += _sections("Work out", self._formulas())
        limits = (each for each in self.parsed.constraints if names.anchor(each.definition.key))
        blocks += _sections("Limits", (("", self._constraint(each)) for each in limits))
        if repeat and names.anchor(repeat.definition.key) and not remarks.reads:
            blocks.append(Block("entries", [self._repeat(repeat)]))
        return Article("rule", title, blocks, names.anchor(self.header.key))

    def _inputs(self) -> Iterator[Placed]:
        """Those that come by `inputs_from` are described where they come from."""
        names = self.names
        keys = {name: names.game.key_of(self.name, name) for name in self.rule.inputs}
        for lender in dict.fromkeys(key[:2] for key in keys.values() if key[1] != self.name):
            lent = ([names.link(e)] for e in keys.values() if e[:2] == lender and names.anchor(e))
            yield "", Entry(sentence("As in ", names.link(lender), ": ", joined(lent)))
        for name, key in keys.items():
            if names.anchor(key):
                each, points = names.definitions[key], self.modifiers.entries(name)
                if key[1] == self.name:
                    takes = text_of(": ", what_it_takes(names, self.rule.inputs[name]))
                    yield each.remarks.section, entry(names, each, takes, points)
                elif points:
                    yield "", Entry([names.link(key)], points=points)

    def _formulas(self) -> Iterator[Placed]:
        """Within a section, each comes after those that it reads, so that one can work down."""
        names = self.names
        own = [names.game.key_of(self.name, name) for name in self.parsed.formulas]
        sections = {key: names.remarks(key).section for key in own if names.anchor(key)}
        places = {title: place for place, title in enumerate(dict.fromkeys(sections.values()))}
        ordered = (key for key in in_order(own, self._read_by)[0] if key in sections)
        for key in sorted(ordered, key=lambda key: places[sections[key]]):
            yield sections[key], formula_entry(names, key, self.modifiers.entries(key[3]))

    def _read_by(self, formula: Key) -> list[Key]:
        texts = [body for _, body in self.parsed.formulas[formula[3]]]
        for each in self.modifiers.changing(formula[3]):
            texts += [each.when, *(e.body for e in each.effects if e.target.name == formula[3])]
        found = named_in(self.names, self.name, texts)
        return [key for key in found if key[:3] == formula[:3] and key != formula]

    def _constraint(self, constraint: ParsedConstraint) -> Entry:
        each, parsed, _ = constraint
        if each.remarks.reads:
            text = text_of(" ".join(each.remarks.reads), see(self.names, self.name, [parsed]))
        elif isinstance(tree := forms.bare(parsed.tree), forms.Comparison):
            text = Wording(self.names, self.name, parsed.excerpt).compared(tree, "must be").text
        else:
            text = text_of("it must be that ", expression(self.names, self.name, parsed).text)
        return entry(self.names, each, text_of(": ", text))

    def _repeat(self, repeat: ParsedRepeat) -> Entry:
        names, each = self.names, repeat.definition
        text = text_of("Go through this again and again, with fresh dice")
        for lead, end in {
            ", until ": repeat.until,
            ", at most this often: ": repeat.at_most,
        }.items():
            text += text_of(lead, expression(names, self.name, end).text) if end else []
        points = []
        for line in repeat.next:
            target = names.link(names.game.key_of(self.name, line.target.name))
            value = expression(names, self.name, line.body).text
            points.append(Entry(text_of("Next time, ", target, " = ", value)))
        whole = sentence(text) + names.marks(each)
        return Entry(whole, names.anchor(each.key), text_of(each.remarks.about), points)


def _sections(title: str, entries: Iterable[Placed]) -> Iterator[Block]:
    found: dict[str, list[Entry]] = {}
    for section, each in entries:
        found.setdefault(f"{title}: {section}" if section else title, []).append(each)
    for name, own in found.items():
        yield from [*heading(name), Block("entries", own)]
