"""Collects a rule's steps as its parts are typed, and knows each value as it stands so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count

from rulewright.checker.context import Context
from rulewright.checker.expressions import type_expression
from rulewright.checker.parse_rule import Parsed, ParsedRule
from rulewright.checker.scope import Scope
from rulewright.definitions.definition import Definition
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Effect, Part, Role, Step
from rulewright.ir.terms import BROKEN, Op, Place, Term, slot


@dataclass
class Standing:
    """A value after its formula and the effects typed so far.

    A rung whose moves have yet to net out also has the rung that they start from, and their sum.
    """

    value: Term
    start: Term | None = None
    stages: Term | None = None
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

    def add(self, term: Term, part: Part) -> Term:
        """Makes a step, and returns the term that reads it."""
        self.steps.append(Step(next(self.slots), term, part))
        return slot(self.steps[-1].slot, term.type)

    def settle(self, start: Term, stages: Term, part: Part) -> Term:
        return self.add(Term(Op.MOVE, start.type, (start, stages)), part)

    def scope(
        self, text: Parsed, so_far: Mapping[str, Term] | None = None, inherited: Term | None = None
    ) -> Scope:
        def read(name: str, place: Place) -> Term | None:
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

    def read(self, name: str, place: Place | None, so_far: Mapping[str, Term]) -> Term | None:
        """A modifier reads its own targets as they stand `so_far`."""
        if name not in self.names:
            return None
        self.context.used.add(("rules", self.rule, "inputs", name))
        if name in so_far:
            found = so_far[name]
        elif name in self.standing:
            found = self.standing[name].value
            self.referred.add(name)
        else:
            return BROKEN  # It is in a loop, which is reported.
        return slot(found.detail, found.type, place)


def part_of(role: Role, owner: str, definition: Definition | None, text: Parsed) -> Part:
    return Part(role, owner, definition, Place(text.excerpt, text.tree.start, text.tree.end))
