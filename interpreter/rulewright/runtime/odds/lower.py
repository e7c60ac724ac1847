"""Cuts steps into nodes: each is one draw, or pure and joins at most a few uncertain values.

A pure term may be lifted out of a branch, because a failure is only a value until it is read. A
draw in a branch gets a guard, so that no work goes into dice that are not rolled.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rulewright.ir.terms import Op, Term, slot
from rulewright.language.builtins import FUNCTIONS
from rulewright.language.types import BOOLEAN, NUMBER

_LEAVES = (Op.SLOT, Op.LITERAL, Op.CONSTANT, Op.PRESET)
_ASSOCIATIVE = ("sum", "min", "max", "any", "all")


@dataclass(eq=False)
class Node:
    slot: int
    term: Term
    owner: str
    guard: int | None = None
    parts: tuple[tuple[str, Term], ...] = ()
    """For a list that is never built, what is wanted of it. See `tallies`."""

    @property
    def reads(self) -> frozenset[int]:
        found = self.term.reads.union(*(term.reads for _, term in self.parts)) - {self.slot}
        return found if self.guard is None else found | {self.guard}


def needed_by(nodes: Iterable[Node], outputs: Iterable[int]) -> tuple[list[Node], set[int]]:
    """The nodes that lead to the outputs, in their order, and all the slots that they involve."""
    needed, kept = set(outputs), []
    for node in reversed(list(nodes)):
        if node.slot in needed:
            kept.append(node)
            needed |= node.reads
    return kept[::-1], needed


class Lowering:
    def __init__(self, slots: Iterator[int], uncertain: Iterable[int]) -> None:
        self.nodes: list[Node] = []
        self.uncertain = set(uncertain)
        self._slots = slots
        self._owner = ""

    def add(self, node: Node) -> None:
        self._owner = node.owner
        self._emit(self._reduced(node.term, None), None, node.slot)

    def _emit(self, term: Term, guard: Term | None, number: int | None = None) -> Term:
        number = next(self._slots) if number is None else number
        node = Node(number, term, self._owner, guard.detail if guard and term.rolls else None)
        self.nodes.append(node)
        if term.rolls or not term.reads.isdisjoint(self.uncertain):
            self.uncertain.add(number)
        return slot(number, term.type)

    def _leaf(self, term: Term, guard: Term | None) -> Term:
        return term if term.op in _LEAVES else self._in_slot(term, guard)

    def _argument(self, term: Term, guard: Term | None) -> Term:
        """What a draw can read with no code: a literal or a slot."""
        return term if term.op is Op.LITERAL else self._in_slot(term, guard)

    def _in_slot(self, term: Term, guard: Term | None) -> Term:
        return term if term.op is Op.SLOT else self._emit(self._reduced(term, guard), guard)

    def _reduced(self, term: Term, guard: Term | None) -> Term:
        if not term.rolls and len(term.reads & self.uncertain) <= 1:
            return self._with_certain_parts_lifted(term) if term.reads & self.uncertain else term
        if term.op is Op.EACH:
            return term.over(self._in_slot(term.operands[0], guard), *term.operands[1:])
        if term.draws:
            return term.over(*(self._argument(operand, guard) for operand in term.operands))
        if term.op is Op.IF:
            return self._branches(term, guard)
        if term.op is Op.LOGIC:
            return self._logic(term, guard)
        if len(term.operands) > 2 and (paired := self._in_pairs(term, guard)):
            return paired
        return term.over(*(self._leaf(operand, guard) for operand in term.operands))

    def _with_certain_parts_lifted(self, term: Term) -> Term:
        """They are then worked out once, and what remains can be remembered by their values."""
        if term.op in _LEAVES or (term.op is Op.SUM and term.size <= 2 and not term.reads):
            return term
        if term.reads.isdisjoint(self.uncertain):
            return self._emit(term, None)
        liftable = 1 if term.op is Op.EACH else len(term.operands)
        lifted = map(self._with_certain_parts_lifted, term.operands[:liftable])
        return term.over(*lifted, *term.operands[liftable:])

    def _guarded(self, term: Term, guard: Term | None, condition: Term, holds: bool) -> Term:
        if term.rolls:
            test = condition if holds else Term(Op.NOT, BOOLEAN, (condition,))
            guard = self._in_slot(
                Term(Op.LOGIC, BOOLEAN, (guard, test), "and") if guard else test, None
            )
        return self._leaf(term, guard)

    def _branches(self, term: Term, guard: Term | None) -> Term:
        condition = self._leaf(term.operands[0], guard)
        then = self._guarded(term.operands[1], guard, condition, True)
        return term.over(condition, then, self._guarded(term.operands[2], guard, condition, False))

    def _logic(self, term: Term, guard: Term | None) -> Term:
        so_far = term.operands[0]
        for operand in term.operands[1:]:
            left = (
                self._leaf(so_far, guard)
                if so_far is term.operands[0]
                else self._emit(so_far, None)
            )
            so_far = term.over(left, self._guarded(operand, guard, left, term.detail == "and"))
        return so_far

    def _in_pairs(self, term: Term, guard: Term | None) -> Term | None:
        """`a + b + c` as `(a + b) + c`, so that equal totals merge before `c` joins them."""
        name = term.detail.name if term.op is Op.FUNCTION else ""
        if name == "count":
            counts = tuple(term.over(operand) for operand in term.operands)
            return self._reduced(Term(Op.FUNCTION, NUMBER, counts, FUNCTIONS["sum"]), guard)
        if term.op not in (Op.SUM, Op.PRODUCT) and name not in _ASSOCIATIVE:
            return None
        if name in ("min", "max") and any(each.type.inner for each in term.operands[:2]):
            return None  # Two empty lists have no maximum, though all the arguments may.
        so_far = self._leaf(term.operands[0], guard)
        for place, operand in enumerate(term.operands[1:], 1):
            detail = term.detail
            if term.op is Op.SUM:
                detail = (term.detail[0] if place == 1 else "+", term.detail[place])
            elif term.op is Op.PRODUCT:
                detail = term.detail[place - 1 : place]
            left = so_far if place == 1 else self._emit(so_far, None)
            so_far = term.remade((left, self._leaf(operand, guard)), detail)
        return so_far
