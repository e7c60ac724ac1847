"""Puts formulas to z3. This is its only user, and it is imported when a question is first put."""

import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from fractions import Fraction
from itertools import count
from typing import Any

from rulewright.diagnostics.watch import checkpoint
from rulewright.language.numbers import read_number, simplest
from rulewright.search.solver import amounts
from rulewright.search.solver.amounts import Unsettled
from rulewright.search.solver.formulas import Formula, Opaque, Truth, Undecided
from rulewright.search.solver.ledger import Ledger
from rulewright.search.solver.smtlib import Script
from rulewright.search.solver.values import Word

NOT_INSTALLED = 'proofs need the solver: `pip install "rulewright[proofs]"`'
_WORK_OF_A_FORMULA = 100
_WORK_OF_A_QUESTION = 10_000
_WORK_OF_A_STEP, _WORK_OF_A_HARD_STEP = 4, 24
"""Of z3's own count of its work. A step is slower once unknowns multiply or divide each other."""
_FIRST_TURN, _LEAST_TURNS = 4_000_000, 3
_WORK_IN_A_MILLISECOND = 5_000
_LEAST_MILLISECONDS = 2_000
_CUT_SHORT = re.compile("timeout|cancel|limit")
_PATIENCE = 0.02
_CAREFUL_TURNS = 12
_SETTINGS = {"arith.solver": 2}, {"relevancy": 0}
"""z3's older arithmetic is the quicker on sums, but only the newer one knows products."""


class Session:
    def __init__(self, ledger: Ledger) -> None:
        try:
            import z3
        except ImportError:
            raise Undecided(NOT_INSTALLED) from None
        self.z3, self.ledger = z3, ledger
        self._context = z3.Context()
        self._parser = z3.ParserContext(self._context)
        self._solvers = [z3.SimpleSolver(ctx=self._context) for _ in _SETTINGS]
        for solver, settings in zip(self._solvers, _SETTINGS, strict=True):
            solver.set(**settings)
        self.script = Script()
        self._model: Any = None
        self._steps = 0

    def close(self) -> None:
        """Frees z3's 17 MB now, and not when the cycle collector comes round."""
        self._solvers.clear()
        self._model = self._parser = self._context = None

    def add(self, *truths: Truth) -> None:
        terms = [self._term(each) for each in truths]
        for solver in self._solvers:
            solver.add(terms)

    def can_hold(self, *truths: Truth) -> bool:
        """Together with all that was added. If they can, `value` reads one way that they do."""
        with self._supposing(truths):
            return self._clash() is None

    def prefer(self, wishes: list[Truth], *truths: Truth) -> None:
        """Looks for another way that they hold, with as many of the wishes as it can grant."""
        kept = {term.get_id(): term for term in map(self._term, wishes)}
        with self._supposing(truths), suppress(Undecided):
            for turn in count():
                if (clashing := self._clash(*kept.values())) is None:
                    return
                given_up = [each for each in kept if each in clashing] or list(kept)
                for each in given_up[: 1 if turn < _CAREFUL_TURNS else None]:
                    del kept[each]

    def prefer_highest(self, amount: Unsettled, *truths: Truth) -> None:
        """Has z3 propose a highest value, which saves many steps but proves nothing."""
        terms, goal = list(map(self._term, truths)), self._term(amounts.as_formula(amount))
        if self.script.is_linear:
            optimiser = self.z3.Optimize(ctx=self._context)
            optimiser.add([*self._solvers[0].assertions(), *terms])
            optimiser.maximize(goal)
            self._check(optimiser, self.ledger.work // 4)

    @contextmanager
    def _supposing(self, truths: Iterable[Truth]) -> Iterator[None]:
        for solver in self._solvers:
            solver.push()
        try:
            self.add(*truths)
            yield
        finally:
            for solver in self._solvers:
                solver.pop()

    def _clash(self, *assumptions: Any) -> set[int] | None:
        """None if all can hold; otherwise some of the assumptions that stand in the way.

        z3 may take a hundred times longer by bad luck, so it starts afresh in ever longer turns.
        """
        turn, goes_on = 0, True
        while goes_on:
            goes_on = turn < _LEAST_TURNS
            for solver in self._solvers[not self.script.is_linear :]:
                solver.set(random_seed=turn)
                answer, is_cut_short = self._check(solver, _FIRST_TURN << turn, *assumptions)
                if answer == self.z3.sat:
                    return None
                if answer == self.z3.unsat:
                    return {each.get_id() for each in solver.unsat_core()}
                goes_on |= is_cut_short
            turn += 1
        raise Undecided("the solver cannot tell")

    def _check(self, solver: Any, work: int, *assumptions: Any) -> tuple[Any, bool]:
        """z3's answer, and whether it used up the work."""
        self.ledger.spend(_WORK_OF_A_QUESTION)
        work = min(work, self.ledger.work, 2**32)
        price = _WORK_OF_A_STEP if self.script.is_linear else _WORK_OF_A_HARD_STEP
        # z3 leaves some of its work uncounted, so a generous clock stands behind the count.
        patience = _LEAST_MILLISECONDS + work // _WORK_IN_A_MILLISECOND
        solver.set(rlimit=1 + work // price, timeout=patience, ctrl_c=False)
        # In a thread of its own, so that this one can hear Ctrl-C and `cancel`.
        with ThreadPoolExecutor(1) as pool:
            asked = pool.submit(solver.check, *assumptions)
            try:
                while not wait([asked], _PATIENCE).done:
                    checkpoint()
                    self.ledger.report(self.ledger.work)
            finally:
                while not asked.done():
                    self._context.interrupt()
                    wait([asked], _PATIENCE)
        before, self._steps = self._steps, solver.statistics().get_key_value("rlimit count")
        spent, answer = (self._steps - before) * price, asked.result()
        if answer == self.z3.sat:
            self._model = solver.model()
        elif answer == self.z3.unknown and _CUT_SHORT.search(solver.reason_unknown()):
            spent = max(spent, work)
        self.ledger.work -= spent
        return answer, spent >= work

    def _term(self, root: Truth) -> Any:
        lines = list(self.script.definitions(root))
        self.ledger.spend(_WORK_OF_A_FORMULA * len(lines))
        name = self.script.name(root)
        return self._parser.from_string(f"{''.join(lines)}(assert (= {name} {name}))")[0].arg(0)

    def value(self, unknown: Any) -> Any:
        """In the last answer."""
        if isinstance(unknown, Word):
            return self.script.text(self.value(unknown.code))
        if isinstance(unknown, Unsettled):
            return simplest(Fraction(self.value(unknown.top)) / self.value(unknown.bottom))
        if not isinstance(unknown, Formula):
            return unknown
        found = self._model.eval(self._term(unknown), model_completion=True)
        if unknown.sort == "Bool":
            return self.z3.is_true(found)
        is_exact = self.z3.is_int_value(found) or self.z3.is_rational_value(found)
        if not is_exact or (number := read_number(found.as_string())) is None:
            raise Undecided("the solver's answer is no number that a sheet can hold")
        return number

    def correct_guesses(self) -> bool:
        """Tells the solver the true values of its black boxes. False if it had them all right."""
        corrections = []
        for guess in self.script.guesses:
            assert isinstance(guess.operator, Opaque) and guess.operator.work_out
            operands = tuple(map(self.value, guess.operands))
            truth = guess.operator.work_out(self.script.text, *operands)
            found = self.value(Word(guess) if isinstance(truth, str) else guess)
            if truth is not None and truth != found:
                corrections.append((guess, operands, truth))
        for guess, operands, truth in corrections:
            self.add(Formula("Bool", "=", (self.script.at(guess, operands), truth)))
        return bool(corrections)
