"""Whether one value, or one constraint, ever differs between two versions of a rule."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from rulewright.language.types import Kind
from rulewright.runtime.program import Program
from rulewright.search.solver.formulas import (
    Truth,
    Undecided,
    agree,
    all_of,
    any_of,
    negated,
)
from rulewright.search.solver.ledger import Ledger
from rulewright.search.solver.outcomes import Pass, is_legal, outcome_of, runs
from rulewright.search.solver.question import Question
from rulewright.search.solver.reader import Reader
from rulewright.search.solver.unchanged import Unchanged
from rulewright.search.solver.unknowns import Unknowns
from rulewright.search.solver.values import equal
from rulewright.search.spaces import Fields


@dataclass
class Contrast:
    programs: tuple[Program, Program]
    space: Fields
    name: str
    is_constraint: bool
    ledger: Ledger
    bounds: tuple[str, ...] = ()
    """Those within which `differences` has found all that there are."""

    def is_equal_whatever(self, unchanged: Unchanged) -> bool:
        unknowns = Unknowns(self.space, adapt=unchanged.free)
        is_equal, ledger = False, self.ledger
        with ledger.at_most(ledger.work // 4):
            differs, _ = self._differs(unknowns)
            if not (ledger.bounds or ledger.caveats or unknowns.bounds):
                with closing(Question(unknowns, ledger)) as question:
                    is_equal = not question.can_hold(differs)
        return is_equal

    def differences(self, only_legal: bool, longest: int) -> Iterator[dict[str, Any]]:
        """Inputs to replay. It ends once it is proved that none differ, or raises Undecided."""
        with closing(Question(Unknowns(self.space, longest), self.ledger)) as question:
            differs, outcomes = self._differs(question.unknowns)
            if only_legal:
                legal = [is_legal(each) for each in outcomes]
                question.require(any_of(*legal) if self.is_constraint else all_of(*legal))
            must_run: list[Callable[[], Truth]] = [lambda: any_of(*map(runs, outcomes))]
            for inputs, _ in question.answers(differs, must_run, is_plain=True):
                yield inputs
            self.bounds = *question.bounds, *question.cuts()

    def _differs(self, unknowns: Unknowns) -> tuple[Truth, list[Pass]]:
        self.ledger.bounds.clear()
        self.ledger.caveats.clear()
        readers = (Reader(each, self.ledger, outcome_of) for each in self.programs)
        old, new = outcomes = [unknowns.outcome(each, self.space.rule) for each in readers]
        if self.is_constraint:
            is_same = agree(old.violates(self.name), new.violates(self.name))
            return negated(is_same), outcomes
        if old.rule.values[self.name].type.kind is Kind.RECORD:
            raise Undecided("the solver does not compare whole rows")
        was, now = old.value(self.name), new.value(self.name)
        is_same = all_of(
            agree(was.fails, now.fails),
            any_of(was.fails, equal(was.value, now.value)),
            agree(old.breaks_behind(self.name), new.breaks_behind(self.name)),
        )
        return negated(is_same), outcomes
