"""The title and the entry of one definition, with its marks."""

from collections.abc import Iterable

from rulewright.definitions.definition import Definition, Key
from rulewright.ir.parsed import Parsed
from rulewright.language.types import Kind
from rulewright.render.pages.book.formulas import Grip, formula
from rulewright.render.pages.book.names import Names
from rulewright.render.pages.book.parts import Entry, Phrase, Text, joined, text_of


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
        text_of(each.remarks.about),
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
        text = text_of(": ", said.text, see(names, key[1], [body for _, body in chain]))
    else:
        rule = names.game.constants[key[1]] if key[0] == "constants" else names.game.rule(key[1])
        is_a_truth = rule and rule.values[key[-1]].type.kind is Kind.BOOLEAN
        is_a_test = is_a_truth and Grip.CHOICE < said.grip < Grip.WHOLE
        text = text_of(": yes if " if is_a_test else " = ", said.text)
    return entry(names, each, text, points)


def see(names: Names, rule: str, texts: Iterable[Parsed | None]) -> Text:
    """Words in place of a formula have no links, so its tables, rules and figures follow them."""
    wholes = [key for key in named_in(names, rule, texts) if len(key) == 2 and names.anchor(key)]
    return text_of(" (see ", joined([names.link(key)] for key in wholes), ")") if wholes else []
