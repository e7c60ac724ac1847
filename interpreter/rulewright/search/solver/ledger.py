"""What a translation notes on its way: when it fails, when it breaks a constraint, and its work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from rulewright.diagnostics.errors import EvaluationError, LimitError
from rulewright.diagnostics.watch import checkpoint
from rulewright.search.solver.formulas import Truth, Undecided, all_of, any_of, implies, negated
from rulewright.search.solver.values import Value

TOO_MUCH = "the solver would need more work than it may take"


class Attempt(NamedTuple):
    value: Value
    fails: Truth = False
    breaks: Truth = False
    """It calls a rule whose constraints do not hold."""


class Ledger:
    def __init__(self, work: int, report: Callable[[int], None] = lambda _: None) -> None:
        """`report` is told the work that is left, now and then."""
        self.work, self.report = work, report
        self.caveats: dict[str, None] = {}
        """What the translation takes for granted that no sensible inputs go against."""
        self.bounds: dict[str, list[Truth]] = {}
        """What the translation takes for granted, in words and as conditions."""
        self.path: Truth = True
        """When the term that is being read is worked out at all."""
        self._fails: Truth = False
        self._breaks: Truth = False

    def spend(self, work: int) -> None:
        self.work -= work
        checkpoint()
        if self.work < 0:
            raise Undecided(TOO_MUCH)

    @contextmanager
    def at_most(self, work: int) -> Iterator[None]:
        """For what is worth a try, and may be given up."""
        self.work -= (kept := max(0, self.work - work))
        try:
            with suppress(Undecided):
                yield
        finally:
            self.work += kept

    def fail_if(self, condition: Truth) -> None:
        self._fails = any_of(self._fails, condition)
        if self._fails is True:
            raise EvaluationError("it always fails")

    def require(self, condition: Truth) -> None:
        self.fail_if(negated(condition))

    def break_if(self, condition: Truth) -> None:
        self._breaks = any_of(self._breaks, all_of(negated(self._fails), condition))

    def bound(self, words: str, holds: Truth) -> None:
        if (holds := implies(self.path, holds)) is not True:
            self.bounds.setdefault(words, []).append(holds)

    def attempt(self, work: Callable[[], Value], path: Truth = True) -> Attempt:
        outer = self._fails, self._breaks, self.path
        self._fails, self._breaks, self.path = False, False, path
        try:
            value = work()
            return Attempt(value, value is None or self._fails, self._breaks)
        except (EvaluationError, LimitError):
            return Attempt(None, True, self._breaks)
        finally:
            self._fails, self._breaks, self.path = outer

    def take(self, found: Attempt, condition: Truth = True) -> Value:
        """The value of an attempt that is made only if the condition holds."""
        self.break_if(all_of(condition, found.breaks))
        self.fail_if(all_of(condition, found.fails))
        return found.value

    def under(self, condition: Truth, work: Callable[[], Value]) -> Value:
        if condition is False:
            return None
        return self.take(self.attempt(work, all_of(self.path, condition)), condition)
