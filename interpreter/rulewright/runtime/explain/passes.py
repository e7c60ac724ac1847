"""Tells one pass of a repeat in a few lines: its dice, its calls, and what it carried over."""

from collections.abc import Iterator

from rulewright.ir import terms as ir
from rulewright.ir.rules import Game, Rule, uncertain_slots
from rulewright.ir.terms import Term
from rulewright.language.types import Kind
from rulewright.runtime.compiler.writer import Frame
from rulewright.runtime.explain.explanation import ToldLine
from rulewright.runtime.explain.recorder import Trace
from rulewright.runtime.explain.substitute import display


def told_in(rule: Rule, trace: Trace) -> list[str]:
    """What the rule's `tell` says of one pass."""
    told = trace.slot(rule.tell.slot) if rule.tell else ()
    return [
        each
        for each in (told if isinstance(told, tuple) else [told])
        if isinstance(each, str) and each
    ]


def tell_pass(game: Game, rule: Rule, trace: Trace, is_last: bool) -> Iterator[ToldLine]:
    assert rule.repeat
    fields = (term for term in trace.seen if isinstance(term, ir.Field))
    read = {(owner, term.name) for term in fields for owner in term.result.type.rules}
    for step in rule.steps:
        for term in step.term.walk():
            for roll in trace.rolls.get(term, []):
                yield ToldLine("dice", f"{step.part.owner}: rolled {roll}")
            for frame in (
                trace.seen.get(term, []) if isinstance(term, ir.Call) and term.draws else []
            ):
                told = _outline(game, game.rule(term.type.rule), frame, read)
                yield ToldLine("dice", f"{step.part.owner}: {told}")
    random = uncertain_slots(rule.steps, rule.repeat.next)
    changing = [
        f"{value.name} {display(game, trace.slot(value.slot), value.type)}"
        for value in rule.values.values()
        if value.formula and value.slot in random and value.type.is_simple
    ]
    yield ToldLine("formula", ", ".join(changing))
    if is_last:
        [until] = [step.part.place.text for step in rule.steps if step.slot == rule.repeat.until]
        why = until if trace.slot(rule.repeat.until) else "it has reached `at_most`"
        yield ToldLine("note", f"the repeat ends: {why}")
    elif rule.repeat.next:
        carried = (
            f"{each.name} {display(game, trace.slot(rule.repeat.next[place]), each.type)}"
            for place, each in enumerate(rule.inputs.values())
            if place in rule.repeat.next
        )
        yield ToldLine("note", f"next: {', '.join(carried)}")


def _rolls(term: Term) -> bool:
    """Whether it is just dice, a choice among dice, or comes from a call that rolls some."""
    if isinstance(term, ir.If) and (_rolls(term.then) or _rolls(term.otherwise)):
        return True
    is_a_draw = isinstance(term, ir.Dice | ir.Roll | ir.Pick)
    return is_a_draw or any(isinstance(each, ir.Call) and each.draws for each in term.walk())


def _outline(game: Game, rule: Rule, frame: Frame, read: set[tuple[str, str]]) -> str:
    """A call by its rolls, by the conditions that they decided, and by what was read from it."""
    random = uncertain_slots(rule.steps)
    told = []
    for value in rule.values.values():
        found = frame[value.index]
        is_a_roll = value.formula is not None and _rolls(value.formula.term)
        came_true = found is True and value.slot in random
        is_wanted = is_a_roll or came_true or (rule.name, value.name) in read
        is_a_hand = is_a_roll and value.type.kind is Kind.LIST and value.type.item.is_simple
        if is_a_hand or (value.type.is_simple and is_wanted):
            told.append(
                value.name if came_true else f"{value.name} {display(game, found, value.type)}"
            )
    return ", ".join(told)
