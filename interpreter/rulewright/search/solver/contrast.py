"""Whether one value, or one constraint, ever differs between two versions of a rule."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from rulewright.ir.rules import uncertain_slots
from rulewright.language.types import Kind
from rulewright.runtime.program import Program
from rulewright.search.solver.amounts import Unsettled
from rulewright.search.solver.draws import ROLLS_DICE
from rulewright.search.solver.formulas import (
    Truth,
    Undecided,
    agree,
    all_of,
    any_of,
    negated,
    variable,
)
from rulewright.search.solver.ledger import Attempt, Ledger
from rulewright.search.solver.outcomes import Pass, is_legal, outcome_of, runs
from rulewright.search.solver.question import Question
from rulewright.search.solver.reader import Reader
from rulewright.search.solver.unknowns import Path, Unknowns
from rulewright.search.solver.values import Word, equal
from rulewright.search.spaces import Fields

IsAlike = Callable[[str, str], bool]
"""Takes a rule and one of its values, and says that it is surely the same on both sides."""

_ANYTHING: dict[Kind, Callable[[Path], Any]] = {
    Kind.NUMBER: lambda key: Unsettled(variable(key, "Real")),
    Kind.BOOLEAN: lambda key: variable(key, "Bool"),
    Kind.TEXT: lambda key: Word(variable(key, "Int")),
}


@dataclass
class Contrast:
    programs: tuple[Program, Program]
    space: Fields
    name: str
    is_constraint: bool
    ledger: Ledger
    bounds: tuple[str, ...] = ()
    """Those within which `differences` has found all that there are."""

    def is_equal_whatever(self, is_alike: IsAlike) -> bool:
        """Lets the values that are alike be anything, and so need not read their lists or dice."""
        freed: list[Path] = []
        unknowns = Unknowns(self.space, adapt=partial(_free, is_alike, freed))
        # Most of the work is kept for reading them after all.
        self.ledger.work -= (kept := self.ledger.work * 3 // 4)
        try:
            question, differs, _ = self._asked(unknowns)
            is_in_vain = self.ledger.bounds or unknowns.bounds or not freed
            return not (is_in_vain or question.can_hold(differs))
        except Undecided:
            return False
        finally:
            self.ledger.work += kept

    def differences(self, only_legal: bool, longest: int) -> Iterator[dict[str, Any]]:
        """Inputs to replay. It ends once it is proved that none differ, or raises Undecided."""
        question, differs, outcomes = self._asked(Unknowns(self.space, longest))
        if only_legal:
            legal = [is_legal(each) for each in outcomes]
            question.require(any_of(*legal) if self.is_constraint else all_of(*legal))
        must_run: list[Callable[[], Truth]] = [lambda: any_of(*map(runs, outcomes))]
        for inputs, _ in question.answers(differs, must_run, is_plain=True):
            yield inputs
        self.bounds = question.bounds()

    def _asked(self, unknowns: Unknowns) -> tuple[Question, Truth, list[Pass]]:
        self.ledger.bounds.clear()
        question = Question(unknowns, self.ledger)
        readers = (Reader(each, self.ledger, outcome_of) for each in self.programs)
        old, new = outcomes = [unknowns.outcome(each, self.space.rule) for each in readers]
        if self.is_constraint:
            is_same = agree(old.violates(self.name), new.violates(self.name))
            return question, negated(is_same), outcomes
        if old.rule.values[self.name].type.kind is Kind.RECORD:
            raise Undecided("the solver does not compare whole rows")
        was, now = old.value(self.name), new.value(self.name)
        is_same = all_of(
            agree(was.fails, now.fails), any_of(was.fails, equal(was.value, now.value))
        )
        return question, negated(is_same), outcomes


def _free(is_alike: IsAlike, freed: list[Path], outcome: Pass, path: Path) -> None:
    rule = outcome.rule
    for name, value in rule.values.items():
        is_worked_out = value.slot in outcome.steps and not rule.repeat
        if is_worked_out and value.type.kind in _ANYTHING and is_alike(rule.name, name):
            freed.append((path, name))
            fails = value.slot in outcome.fallible and variable((path, name, "fails"), "Bool")
            outcome.found[value.slot] = Attempt(_ANYTHING[value.type.kind]((path, name)), fails)
    # A roll that a freed value reads would seem to have nothing to do with that value.
    for each in outcome.behind(outcome.found.keys() & uncertain_slots(rule.steps)):
        if outcome.steps[each].term.rolls:
            outcome.found.setdefault(each, Undecided(ROLLS_DICE))
