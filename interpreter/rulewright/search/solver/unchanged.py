"""Puts variables in place of what is the same on both sides of a diff.

What is equal whatever those come to is equal on all inputs, and their lists and dice go unread.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from rulewright.ir import terms as ir
from rulewright.ir.rules import uncertain_slots
from rulewright.ir.terms import Term
from rulewright.language.tables import Table
from rulewright.language.types import Kind, Type
from rulewright.search.solver.amounts import Unsettled
from rulewright.search.solver.draws import ROLLS_DICE
from rulewright.search.solver.formulas import Undecided, variable
from rulewright.search.solver.ledger import Attempt
from rulewright.search.solver.outcomes import Pass
from rulewright.search.solver.unknowns import Path
from rulewright.search.solver.values import Word

_ANYTHING: dict[Kind, Callable[[Hashable], Any]] = {
    Kind.NUMBER: lambda key: Unsettled(variable(key, "Real")),
    Kind.BOOLEAN: lambda key: variable(key, "Bool"),
    Kind.TEXT: lambda key: Word(variable(key, "Int")),
}
_PLAIN = ir.Sum | ir.Product | ir.Compare | ir.Member | ir.Not | ir.Logic | ir.If | ir.Lookup


class _MayDiffer(Exception):
    pass


@dataclass
class Unchanged:
    is_alike: Callable[[str, str], bool]
    """Of a rule and one of its values: no change reaches it."""
    is_wanted: Callable[[str, str], bool]
    """A variable is to stand for it, if it is alike."""
    tables: set[str]

    def free(self, outcome: Pass, path: Path) -> None:
        rule = outcome.rule
        if rule.repeat:
            return
        for name, value in rule.values.items():
            can_be = value.slot in outcome.steps and value.type.kind in _ANYTHING
            if can_be and self.is_alike(rule.name, name) and self.is_wanted(rule.name, name):
                outcome.freed.add(value.slot)
                can_fail = value.slot in outcome.fallible
                outcome.found[value.slot] = _anything(value.type, (path, name), can_fail)
        rolled = uncertain_slots(rule.steps)
        # A roll that a freed value reads would seem to have nothing to do with that value.
        for each in outcome.behind(outcome.found.keys() & rolled):
            if outcome.steps[each].term.rolls:
                outcome.found.setdefault(each, Undecided(ROLLS_DICE))
        if any(each.item or each.type.rules for each in rule.inputs.values()):
            self._free_parts(outcome, path, rolled)

    def _free_parts(self, outcome: Pass, path: Path, rolled: set[int]) -> None:
        """An edit to a formula often leaves its sum over a list as it was."""
        rule, fallible = outcome.rule, outcome.fallible
        alike = (each for each in rule.values.values() if self.is_alike(rule.name, each.name))
        names: dict[int, Hashable] = {e.slot: e.name for e in alike if e.slot not in rolled}

        def freed(term: Term) -> Term | None:
            if isinstance(term, ir.Field):
                is_wanted = any(self.is_wanted(each, term.name) for each in term.result.type.rules)
            else:
                lists = (each.type.kind is Kind.LIST for each in term.children)
                is_wanted = isinstance(term, ir.Function) and any(lists)
            if not (is_wanted and term.type.kind in _ANYTHING and term.reads <= names.keys()):
                return None
            try:
                key = path, self._shape(outcome, term, names)
            except _MayDiffer:
                return None
            number = -1 - len(outcome.found)
            can_fail = term.can_fail or not term.reads.isdisjoint(fallible)
            outcome.found[number] = _anything(term.type, key, can_fail)
            return ir.slot(number, term.type)

        steps = outcome.steps.items()
        outcome.steps = {n: step._replace(term=step.term.rewrite(freed)) for n, step in steps}

    def _shape(self, outcome: Pass, term: Term, names: dict[int, Hashable]) -> Any:
        """Equal shapes have equal values, on either side."""
        own: Hashable = term.details if isinstance(term, _PLAIN | ir.ListOf | ir.Function) else None
        match term:
            case ir.Slot(number):
                own = names[number]
            case ir.Literal(Table() as table) if table.owner in self.tables:
                own = table.name
            case ir.Literal(value) if not isinstance(value, Table):
                own = (value,)
            case ir.Constant(name) if term.type.kind in _ANYTHING:
                own = (outcome.reader.program.constant(name),)
            case ir.Field(result, name) if all(self.is_alike(r, name) for r in result.type.rules):
                own = name
            case ir.Each(variable=number):
                depth = sum(isinstance(each, int) for each in names.values())
                own, names = term.is_nested, names | {number: depth}
        if own is None:
            raise _MayDiffer
        parts = (self._shape(outcome, each, names) for each in term.children)
        return type(term), term.type.kind, own, *parts


def _anything(of: Type, key: Hashable, can_fail: bool) -> Attempt:
    return Attempt(_ANYTHING[of.kind](key), can_fail and variable((key, "fails"), "Bool"))
