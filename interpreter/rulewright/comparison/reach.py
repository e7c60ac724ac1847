"""What each value depends on, across rules: which changes, which inputs, and whether dice.

With no inputs in hand this is all that a value can ever depend on. Given one run of a rule, what
certainly played no part in that case (a modifier that is off, a row that is not read) is left out.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from rulewright.comparison.marks import Marks
from rulewright.comparison.needs import (
    DICE_BIT,
    NO_KEYS,
    Bits,
    Keys,
    NamedNeeds,
    Needs,
    RuleNeeds,
    input_key,
    merged,
    union,
)
from rulewright.comparison.report import Change
from rulewright.diagnostics.watch import paced
from rulewright.ir import terms as ir
from rulewright.ir.frames import rule_of
from rulewright.ir.inputs import Input
from rulewright.ir.rules import PASSES, Role, Rule, Step
from rulewright.ir.terms import Term, value_of
from rulewright.language.tables import Table
from rulewright.language.templates import Template
from rulewright.language.types import Kind
from rulewright.runtime.compiler.writer import Frame
from rulewright.runtime.explain.recorder import Trace
from rulewright.runtime.explain.replay import replay
from rulewright.runtime.program import Program

_MOST_FRAMES = 12
_WORK_OF_A_STEP = 200
_NeedsItsChildren = ir.Literal | ir.Eager | ir.Compare | ir.Logic | ir.Dice | ir.Roll | ir.Pick


class Reach(Marks):
    """One side of a comparison."""

    def __init__(self, program: Program, changes: Iterable[Change]) -> None:
        super().__init__(program.game, changes)
        self.program = program
        self._known: dict[Any, RuleNeeds] = {}
        self._in_templates: dict[tuple[Template, ...], Keys] = {}
        for constant in filter(None, self.game.constants.values()):
            self.of(constant)  # In their order, so that a long chain of them needs no recursion.

    def of(self, rule: Rule) -> RuleNeeds:
        if rule not in self._known:
            self._known[rule] = _Walk(self, rule).run()
        return self._known[rule]

    def of_constant(self, name: str) -> Keys:
        return self.keys(self.in_constant(name))

    def in_constant(self, name: str) -> Bits:
        constant = self.game.constants[name]
        assert constant
        return self.of(constant).values.bits[name]

    def of_templates(self, templates: tuple[Template, ...]) -> Keys:
        """They may lead back to themselves, or to a rule that reads them."""
        if templates in self._in_templates:
            return self._in_templates[templates]
        self._in_templates[templates] = NO_KEYS
        rules = (self.game.templates.get(each) for each in templates)
        found = (self.of(rule).values[""] for rule in rules if isinstance(rule, Rule))
        keys = self._in_templates[templates] = NO_KEYS.union(*found)
        return keys

    def in_case(
        self,
        rule: Rule,
        frame: Frame,
        tape: list[int],
        random_inputs: frozenset[str] = frozenset(),
        equal: frozenset[str] = frozenset(),
    ) -> RuleNeeds:
        """`equal` names values that are the same on both sides, and so pass no change on."""
        key = (rule, frame, random_inputs, equal)
        if key not in self._known:
            trace = replay(self.program, rule, frame, tape).passes[0]
            self._known[key] = _Walk(self, rule, trace, tape, random_inputs, equal).run()
        return self._known[key]


@dataclass
class _Walk:
    reach: Reach
    rule: Rule
    trace: Trace | None = None
    tape: list[int] = field(default_factory=list)
    random_inputs: frozenset[str] = frozenset()
    equal: frozenset[str] = frozenset()
    slots: dict[int, Needs] = field(default_factory=dict)

    def run(self) -> RuleNeeds:
        rule, reach = self.rule, self.reach
        carried = rule.repeat.next if rule.repeat else {}
        for place, (name, each) in enumerate(rule.inputs.items()):
            self.slots[place] = Needs(
                reach.bit(input_key(rule.name, name))
                | self._lending_marks(each)
                | self._scale_marks(each.type.item.scale or each.type.scale)
                # A case knows for itself which sheets it uses.
                | (0 if self.trace else reach.bits(reach.sheets_in_default(each)))
                | DICE_BIT * (name in self.random_inputs or place in carried)
            )
        switches = {e.part: e.condition for value in rule.values.values() for e in value.effects}
        ends = {value.slot: name for name, value in rule.values.items()}
        values = {ends[place]: needs.whole for place, needs in self.slots.items() if place in ends}
        for step in paced(rule.steps, _WORK_OF_A_STEP):
            needs = self._term(step.term)
            if step.part.definition and self._takes_part(step, switches.get(step.part)):
                needs = needs.plus(reach.marked(step.part.definition.key))
            if step.slot in ends:
                values[ends[step.slot]] = needs.whole
                needs = Needs(needs.whole & DICE_BIT) if ends[step.slot] in self.equal else needs
            self.slots[step.slot] = needs
        constraints = {each.name: self.slots[each.slot].whole for each in rule.constraints}
        if rule.repeat:
            values[PASSES] = DICE_BIT
            values, constraints = (
                {name: self._over_passes(bits) for name, bits in found.items()}
                for found in (values, constraints)
            )
        return RuleNeeds(NamedNeeds(values, reach), NamedNeeds(constraints, reach))

    def _lending_marks(self, each: Input) -> Bits:
        """For an input that comes through `inputs_from`."""
        if not each.definition or each.definition.key[1] == self.rule.name:
            return 0
        lending = "rules", self.rule.name, "inputs_from"
        return self.reach.marked(each.definition.key) | self.reach.marked(lending)

    def _over_passes(self, bits: Bits) -> Bits:
        """What varies from pass to pass depends on when they stop, and on what is carried over."""
        repeat, names = self.rule.repeat, list(self.rule.inputs)
        assert repeat
        if not bits & DICE_BIT:
            return bits
        bits |= union(self.slots[n].whole for n in (repeat.until, repeat.at_most) if n is not None)
        carried = {
            self.reach.bit(input_key(self.rule.name, names[place])): self.slots[later].whole
            for place, later in repeat.next.items()
        }
        while reached := [bit for bit in carried if bit & bits]:
            bits |= union(map(carried.pop, reached))
        return bits

    def _takes_part(self, step: Step, condition: Step | None) -> bool:
        if step.part.role is Role.CONDITION:
            return False  # Its effects carry the mark, if they can fire.
        return condition is None or not self._is_off(condition.slot)

    def _is_off(self, slot: int) -> bool:
        return bool(
            self.trace and not self.slots[slot].own & DICE_BIT and self.trace.slot(slot) is False
        )

    def _is_empty(self, items: Term) -> bool:
        seen = self.trace.seen.get(items) if self.trace else None
        return bool(seen) and not any(seen or ())

    def _scale_marks(self, scale: Any) -> Bits:
        return self.reach.marked(("scales", scale.name)) if scale else 0

    def _term(self, term: Term) -> Needs:
        reach = self.reach
        match term:
            case ir.Slot(number):
                return self.slots.get(number) or Needs()
            case ir.Constant(name):
                return Needs(reach.in_constant(name))
            case ir.Preset(wanted, written):
                return Needs(reach.bits(reach.sheets_for(wanted, written)))
            case ir.Field() | ir.Chosen():
                return self._field(term)
            case ir.Literal(Table() as table):
                return Needs(reach.in_table(table.name))
            case ir.Lookup():
                return self._look_up(term)
            case ir.If():
                return self._if(term)
            case ir.Each(items, condition, item, variable):
                listed = self.slots[variable] = self._term(items)
                if not listed.own & DICE_BIT and self._is_empty(items):
                    return listed
                test = self._term(condition)
                return self._term(item).plus(listed.own | test.whole)
            case ir.Call(rule, arguments):
                pairs = zip(reach.game.rule(rule).inputs, arguments, strict=True)
                returns = reach.bits({("rules", rule, "returns")} & reach.changes.keys())
                return Needs(returns, {name: self._term(each).whole for name, each in pairs})
            case ir.Fill(cell, templates):
                inside = reach.bits(reach.of_templates(templates))
                return self._term(cell).plus(inside | DICE_BIT * term.draws)
        return self._of_children(term)

    def _of_children(self, term: _NeedsItsChildren) -> Needs:
        parts = merged([self._term(each) for each in term.children])
        found = Needs(parts.whole) if term.type.is_simple else parts
        return found.plus(self._scale_marks(term.type.scale) | DICE_BIT * term.draws)

    def _if(self, term: ir.If) -> Needs:
        condition, then, otherwise = term.children
        test = self._term(condition).whole
        if isinstance(condition, ir.Slot) and not term.place and self._is_off(condition.number):
            # A modifier that is off still matters if a change is what switched it off.
            return self._term(otherwise).plus(test & self.reach.edited)
        branches = [
            each for each in (then, otherwise) if test & DICE_BIT or not self._was_skipped(each)
        ]
        return merged([self._term(each) for each in branches]).plus(test)

    def _was_skipped(self, branch: Term) -> bool:
        if not self.trace or not self.trace.seen:
            return False
        recorded = [
            each
            for each in branch.walk()
            if each.place and isinstance(each, ir.Slot | ir.Constant | ir.Call)
        ]
        return bool(recorded) and not any(each in self.trace.seen for each in recorded)

    def _field(self, term: ir.Field | ir.Chosen) -> Needs:
        reach, (owner, *choice) = self.reach, map(self._term, term.children)
        frames = self.trace.seen.get(term.result, []) if self.trace else []
        rules = list(map(reach.game.rule, term.result.type.rules))
        inner = list(map(reach.of, rules))
        if frames and not owner.own & DICE_BIT and len(frames) <= _MOST_FRAMES:
            random = frozenset(name for name, bits in owner.arguments.items() if bits & DICE_BIT)
            inner = [
                reach.in_case(rule_of(reach.game, each), each, self.tape, random) for each in frames
            ]
        read = union(each.values.bits[name] for each in inner for name in term.names)
        passed = union(
            bits
            for name, bits in owner.arguments.items()
            for rule in rules
            if read & reach.bit(input_key(rule.name, name))
        )
        return Needs(read | owner.own | passed | union(each.whole for each in choice))

    def _look_up(self, term: ir.Lookup) -> Needs:
        table_term, key_term, column = term.table, term.key, value_of(term.key)
        table = Needs() if isinstance(table_term, ir.Literal) else self._term(table_term)
        key = self._term(key_term).whole
        rows = table.rows
        if isinstance(table_term, ir.Literal):
            rows = self._rows(table_term.value, term, is_certain=not key & DICE_BIT)
        elif isinstance(column, str):
            rows &= self.reach.in_column(column)
        is_a_number = term.type.kind is Kind.NUMBER
        own = (
            table.own
            | key
            | (self.reach.in_scales_of(table_term.type, column) if is_a_number else 0)
        )
        is_a_row = term.type.kind is Kind.RECORD and isinstance(table_term, ir.Literal)
        return Needs(own, rows=rows) if is_a_row else Needs(own | rows)

    def _given(self, term: Term) -> Any:
        """In a case, the value of an input or of one inside it; else None."""
        if isinstance(term, ir.Slot) and self.trace and term.number < len(self.rule.inputs):
            return self.trace.slot(term.number)
        if isinstance(term, ir.Field) and (frame := self._given(term.result)):
            return frame[rule_of(self.reach.game, frame).values[term.name].index]
        return None

    def _rows(self, table: Table, lookup: ir.Lookup, is_certain: bool) -> Bits:
        changed, key = self.reach.rows.get(table.name, []), lookup.key
        if self.trace and is_certain and lookup in self.trace.rows:
            read = {row[3] for row in self.trace.rows[lookup]}
        elif is_certain and (choice := self._given(key)) in (key.type.choices or ()):
            read = {choice}  # This roll did not come to the lookup, but another may.
        elif key.type.choices is not None:
            read = set(key.type.choices)
        else:
            return self.reach.in_table(table.name)
        return self.reach.bits(row for row in changed if row[2:3] != ("rows",) or row[3] in read)
