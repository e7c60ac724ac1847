"""Worked examples and sample sheets, told in words."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from rulewright.api.example_tests import Verdict
from rulewright.api.ruleset import Ruleset
from rulewright.definitions.definition import Definition, Remarks, part
from rulewright.diagnostics.errors import RulewrightError
from rulewright.documents.nodes import Node, as_text_data
from rulewright.ir.rules import Example, uncertain_slots
from rulewright.language.types import show
from rulewright.render.essentials import figure
from rulewright.render.figures import percent
from rulewright.render.pages.book.formulas import Wording
from rulewright.render.pages.book.names import Names
from rulewright.render.pages.book.parts import (
    Article,
    Block,
    Entry,
    Phrase,
    Text,
    joined,
    prose,
    sentence,
    text_of,
)
from rulewright.render.pages.book.rules import entry
from rulewright.render.pages.book.written import inputs_in_words, path_label, plain
from rulewright.render.stories import story_of
from rulewright.runtime.explain.replay import replay
from rulewright.runtime.explain.substitute import display
from rulewright.runtime.program import evaluation_of
from rulewright.runtime.results import Result, Violation
from rulewright.syntax import forms

_ARITHMETIC = (
    forms.Literal
    | forms.Name
    | forms.Field
    | forms.Group
    | forms.Signed
    | forms.Sum
    | forms.Product
)


def sheet_entry(ruleset: Ruleset, names: Names, sheet: Definition) -> Entry:
    _, rule, name = sheet.key
    checked = names.game.rule(rule)
    lines: dict[str, dict[str, Any]] = {}
    for key, value in names.game.sheets[rule][name].items():
        declared = checked.inputs.get(key)
        section = declared.definition.remarks.section if declared and declared.definition else ""
        if value != name:
            lines.setdefault(key if isinstance(value, list) else section, {})[key] = value
    points = [Entry(inputs_in_words(names, rule, each, "; ")) for each in lines.values()]
    if (answer := [n for n in checked.show if n not in checked.inputs]) and not checked.rolls:
        with suppress(RulewrightError):
            result = ruleset.evaluate(rule, name)
            figures = (f"{names.value_label(rule, n)} {figure(result[n])}" for n in answer)
            points.append(Entry(text_of(f"That gives {'; '.join(figures)}.")))
    return entry(names, sheet, [], (each for each in points if each.text))


def example_article(
    ruleset: Ruleset, names: Names, example: Example, node: Node, verdict: Verdict, anchor: str
) -> Article:
    rule, remarks = example.rule, Remarks.read(node)
    written: dict[str, Any] = {
        key: as_text_data(found) if (found := part(node, key)) else {}
        for key in ("inputs", "given", "expect")
    }
    if isinstance(sheet := written["inputs"], str):
        taken = [Phrase(sheet, names.anchor(("sheets", rule, sheet)))]
    else:
        taken = inputs_in_words(names, rule, sheet, "; ")
    told = [sentence("Take ", taken)] if taken else []
    if given := written["given"]:
        pairs = (
            text_of(f"{path_label(names, rule, k)} comes to {plain(v)}") for k, v in given.items()
        )
        told.append(sentence("Say that ", joined(pairs, last=" and ")))
    result = None
    with suppress(RulewrightError):
        result = (
            ruleset.evaluate(rule, example.inputs, given=example.given, seed=0)
            if verdict.passed
            else None
        )
    blocks = [*prose(remarks.about), Block("prose", [Entry(joined(told, " "))] if told else [])]
    if result is not None and not evaluation_of(result).tape:
        blocks.append(Block("prose", [Entry(text_of(each)) for each in story_of(result)]))
    outcomes = [
        text_of(f"{path_label(names, rule, path)} ", _is(value), _working(names, result, path))
        for path, value in written["expect"].items()
    ]
    for path, query, chances, _ in example.odds:
        odds = (
            f"{plain(show(k, query.type))} {percent(v)} of the time" for k, v in chances.items()
        )
        outcomes.append(text_of(f"{path_label(names, rule, path)} is {', '.join(odds)}"))
    outcomes += [
        text_of(_breach(names, rule, each))
        for each in (result.violations if result is not None else [])
        if each.name in example.violations
    ]
    faults = (each.partition("\n")[0].replace("`", "") for each in verdict.failures)
    outcomes += [
        text_of(Phrase("This example does not hold: ", style="name"), each) for each in faults
    ]
    blocks.append(Block("list", [Entry(sentence(each)) for each in outcomes]))
    badge = [Phrase(" "), Phrase("assumed", style="badge")] * bool(remarks.assumed)
    blocks += prose(remarks.ruling)
    return Article(
        "example",
        text_of(f"Example: {example.name}", badge),
        [b for b in blocks if b.entries],
        anchor,
    )


def _breach(names: Names, rule: str, broken: Violation) -> str:
    """A constraint without a message of its own would speak in formulas."""
    for each in names.game.rule(rule).constraints:
        if each.name == broken.name and each.part.definition and not each.has_own_message:
            return f"That breaks the limit “{names.label(each.part.definition.key)}”"
    return f"That is not allowed: {broken.message}"


def _is(written: Any) -> Text:
    return text_of("is ", Phrase(plain(written), style="name"))


def _working(names: Names, result: Result | None, name: str) -> Text:
    """For plain arithmetic that no other dice could change: its figures, and its modifiers."""
    if result is None or not (value := (behind := evaluation_of(result)).rule.values.get(name)):
        return []
    chain = names.game.parsed["rules", behind.rule.name].formulas.get(name, [])
    if (
        len(chain) != 1
        or not (body := chain[0].body)
        or names.remarks(names.game.key_of(value.rule, name)).reads
    ):
        return []
    given, steps, passes, _ = replay(behind.program, behind.rule, behind.frame, behind.tape)
    is_plain = all(isinstance(each, _ARITHMETIC) for each in body.tree.walk())
    if name in given or not is_plain or (behind.tape and value.slot in uncertain_slots(steps)):
        return []

    def read(node: forms.Expression) -> Any:
        if isinstance(node, forms.Field) and isinstance(owner := read(node.owner), Mapping):
            return owner.get(node.name)
        return result.get(node.name) if isinstance(node, forms.Name) else None

    def came_to(node: forms.Expression) -> str:
        return "" if (found := read(node)) is None else figure(found)

    told = [Wording(names, value.rule, body.excerpt, figure=came_to).of(body.tree).text]
    for effect in value.effects:
        before, after = (passes[-1].slot(each.number) for each in (effect.before, effect.after))
        if before != after and (each := effect.part.definition):
            shown = plain(display(names.game, after, effect.after.type))
            told.append(text_of(f"{names.label(each.key)} makes it {shown}"))
    is_bare = not isinstance(body.tree, forms.Sum | forms.Product) and not told[1:]
    return [] if is_bare else text_of(", from ", joined(told, "; "))
