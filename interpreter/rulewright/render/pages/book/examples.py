"""Worked examples and sample sheets, told in words."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from rulewright.api.example_tests import Verdict, verdict_on
from rulewright.api.ruleset import Ruleset, program_of
from rulewright.definitions.definition import Definition, Remarks, entries, part
from rulewright.diagnostics.allowances import for_extras
from rulewright.diagnostics.errors import RulewrightError
from rulewright.diagnostics.work import Made
from rulewright.documents.nodes import Node, as_text_data
from rulewright.ir.rules import Example, uncertain_slots
from rulewright.language.types import show
from rulewright.render.essentials import figure
from rulewright.render.figures import percent
from rulewright.render.pages.book.entries import entry
from rulewright.render.pages.book.formulas import Wording
from rulewright.render.pages.book.inputs import inputs_in_words, path_label, plain
from rulewright.render.pages.book.modifiers import switch_of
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
from rulewright.render.stories import story_of
from rulewright.runtime.explain.replay import replay
from rulewright.runtime.explain.substitute import display
from rulewright.runtime.program import evaluation_of
from rulewright.runtime.results import Result, Violation
from rulewright.syntax import forms

_ARITHMETIC = forms.Literal | forms.Name | forms.Field | forms.Group | forms.Sum | forms.Product


class Worked:
    """What the book works out itself. Once that has cost too much, it prints what is written."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset, program = ruleset, program_of(ruleset)
        self._extras = for_extras(program.game.merged.spare_work)
        self.verdicts: list[Verdict | None] = []
        for example in program.game.examples:
            verdict = verdict_on(program, example, self._extras)
            self.verdicts.append(verdict if self._extras.work >= 0 else None)

    def attempt(self, work: Callable[..., Made], *arguments: Any) -> Made | None:
        with suppress(RulewrightError):
            return self._extras.running(work, *arguments) if self._extras.work > 0 else None
        return None


def sheet_entry(worked: Worked, names: Names, sheet: Definition) -> Entry:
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

        def figures() -> str:
            result = worked.ruleset.evaluate(rule, name)
            return "; ".join(f"{names.value_label(rule, n)} {figure(result[n])}" for n in answer)

        if given := worked.attempt(figures):
            points.append(Entry(text_of(f"That gives {given}.")))
    return entry(names, sheet, [], (each for each in points if each.text))


def example_article(
    worked: Worked, names: Names, example: Example, node: Node, verdict: Verdict | None, anchor: str
) -> Article:
    remarks, result = Remarks.read(node), None
    if verdict and verdict.passed:
        evaluate = partial(worked.ruleset.evaluate, given=example.given, seed=0)
        result = worked.attempt(evaluate, example.rule, example.inputs)
    is_certain = result is not None and not evaluation_of(result).tape
    story = worked.attempt(story_of, result) if is_certain else None
    told = [
        _setting(names, example, node),
        *map(text_of, story or ()),
    ]
    outcomes = list(_outcomes(worked, names, example, node, result))
    for each in verdict.failures if verdict else ():
        fault = each.partition("\n")[0].replace("`", "")
        outcomes.append(text_of(Phrase("This example does not hold: ", style="name"), fault))
    blocks = [
        *prose(remarks.about),
        Block("prose", [Entry(each) for each in told if each]),
        Block("list", [Entry(sentence(each)) for each in outcomes]),
        *prose(remarks.ruling),
    ]
    badge = [Phrase(" "), Phrase("assumed", style="badge")] * bool(remarks.assumed)
    title = text_of(f"Example: {example.name}", badge)
    return Article("example", title, [each for each in blocks if each.entries], anchor)


def _setting(names: Names, example: Example, node: Node) -> Text:
    rule, inputs = example.rule, part(node, "inputs")
    if isinstance(written := as_text_data(inputs) if inputs else {}, dict):
        taken = inputs_in_words(names, rule, written, "; ")
    else:
        taken = [Phrase(str(written), names.anchor(("sheets", rule, str(written))))]
    stated = {
        path_label(names, rule, path.text): plain(as_text_data(value))
        for path, value in entries(part(node, "given"))
    }
    # Whose die it is needs saying only if two have one name.
    brief = {whole.rpartition("’s ")[2]: value for whole, value in stated.items()}
    stated = brief if len(brief) == len(stated) else stated
    given = [text_of(f"{name} comes to {value}") for name, value in stated.items()]
    said = {"Take ": taken, "Say that ": joined(given, last=" and ")}
    return joined((sentence(lead, text) for lead, text in said.items() if text), " ")


def _outcomes(
    worked: Worked, names: Names, example: Example, node: Node, result: Result | None
) -> Iterator[Text]:
    rule = example.rule
    for name, value in entries(part(node, "expect")):
        outcome = Phrase(plain(as_text_data(value)), style="name")
        working = None if result is None else worked.attempt(_working, names, result, name.text)
        yield text_of(f"{path_label(names, rule, name.text)} is ", outcome, working or [])
    for path, query, chances, _ in example.odds:
        odds = (f"{plain(show(k, query.type))} {percent(v)}" for k, v in chances.items())
        yield text_of(f"The chances for {path_label(names, rule, path)}: {', '.join(odds)}")
    for each in result.violations if result else ():
        if each.name in example.violations:
            yield text_of(_breach(names, rule, each))


def _breach(names: Names, rule: str, broken: Violation) -> str:
    """A constraint without a message of its own would speak in formulas."""
    for each in names.game.rule(rule).constraints:
        if each.name == broken.name and each.part.definition and not each.has_own_message:
            return f"That breaks the limit “{names.label(each.part.definition.key)}”"
    return f"That is not allowed: {broken.message}"


def _working(names: Names, result: Result, name: str) -> Text:
    """For plain arithmetic that no other dice could change: its figures, and its modifiers."""
    behind = evaluation_of(result)
    chain = names.game.parsed["rules", behind.rule.name].formulas.get(name, [])
    definition, body = chain[0] if len(chain) == 1 else (None, None)
    if not definition or not body or definition.remarks.reads:
        return []
    given, steps, passes, _ = replay(behind.program, behind.rule, behind.frame, behind.tape)
    value, is_plain = (
        behind.rule.values[name],
        all(isinstance(e, _ARITHMETIC) for e in body.tree.walk()),
    )
    if name in given or not is_plain or (behind.tape and value.slot in uncertain_slots(steps)):
        return []

    def read(node: forms.Expression) -> Any:
        if isinstance(node, forms.Field) and isinstance(owner := read(node.owner), Mapping):
            return owner.get(node.name)
        return result.get(node.name) if isinstance(node, forms.Name) else None

    def came_to(node: forms.Expression) -> str:
        return "" if (found := read(node)) is None else figure(found)

    told = [Wording(names, value.rule, body.excerpt, figure=came_to).of(body.tree).text]
    is_arithmetic = isinstance(body.tree, forms.Sum | forms.Product)
    for effect in value.effects:
        before, after = (passes[-1].slot(each.number) for each in (effect.before, effect.after))
        if before != after and (each := effect.part.definition):
            shown = plain(display(names.game, after, effect.after.type))
            start = f"that is {plain(display(names.game, before, effect.before.type))}"
            told += [text_of(start)] * (is_arithmetic and not told[1:])
            is_named = each.remarks.label or switch_of(behind.rule, each.name)
            told.append(
                text_of(f"{names.label(each.key) if is_named else 'a modifier'} makes it {shown}")
            )
    return text_of(", from ", joined(told, "; ")) if is_arithmetic or told[1:] else []
