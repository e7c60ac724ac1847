"""Collects a rule's steps as its parts are typed, and knows each value as it stands so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count

from rulewright.checker.context import Context
from rulewright.checker.expressions import type_expression
from rulewright.checker.scope import Scope
from rulewright.diagnostics.spans import Place
from rulewright.ir import terms as ir
from rulewright.ir.inputs import Input
from rulewright.ir.parsed import Parsed, ParsedRule
from rulewright.ir.rules import Effect, Part, Step
from rulewright.ir.terms import BROKEN, Slot, Term, slot


@dataclass
class Standing:
    """A value after its formula and the effects typed so far.

    A rung whose moves have yet to net out also has the rung that they start from, and their sum.
    """

    value: Slot
    start: Slot | None = None
    stages: Slot | None = None
    formula: Step | None = None
    parts: tuple[Step, ...] = ()
    effects: list[Effect] = field(default_factory=list)


class Steps:
    def __init__(self, context: Context, parsed: ParsedRule, inputs: dict[str, Input]) -> None:
        self.context = context
        self.rule = parsed.name
        self.inputs = inputs
        self.names = dict.fromkeys([*inputs, *parsed.formulas])
        self.steps: list[Step] = []
        self.slots = count(len(inputs))
        self.standing = {
            name: Standing(slot(number, each.type))
            for number, (name, each) in enumerate(inputs.items())
        }
        self.referred: set[str] = set()

    def add(self, term: Term, part: Part) -> Slot:
        """Makes a step, and returns the term that reads it."""
        self.steps.append(Step(next(self.slots), term, part))
        return slot(self.steps[-1].slot, term.type)

    def settle(self, start: Term, stages: Term, part: Part) -> Slot:
        return self.add(ir.Move(start, stages, type=start.type), part)

    def scope(
        self, text: Parsed, so_far: Mapping[str, Slot] | None = None, inherited: Slot | None = None
    ) -> Scope:
        def read(name: str, place: Place) -> Term | None:
            self.refer(place, name)
            return self.read(name, place, so_far or {})

        return Scope(
            self.context,
            text.excerpt,
            read,
            self.names,
            self.slots,
            type_expression,
            inherited,
            rule=self.rule,
        )

    def refer(self, place: Place, name: str, is_read: bool = True) -> None:
        if name in self.names:
            self.context.refer(self.rule, place, self.context.game.key_of(self.rule, name), is_read)

    def read(self, name: str, place: Place | None, so_far: Mapping[str, Slot]) -> Term | None:
        """A modifier reads its own targets as they stand `so_far`."""
        if name not in self.names:
            return None
        if name in so_far:
            found = so_far[name]
        elif name in self.standing:
            found = self.standing[name].value
            self.referred.add(name)
        else:
            return BROKEN  # It is in a loop, which is reported.
        return slot(found.number, found.type, place)
