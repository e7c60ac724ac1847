"""Puts formulas to z3. This is its only user, and it is imported when a question is first put."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from fractions import Fraction
from itertools import count
from typing import Any

from rulewright.diagnostics.watch import checkpoint
from rulewright.language.numbers import Number, read_number, show_number, simplest
from rulewright.search.solver import amounts
from rulewright.search.solver.amounts import Unsettled
from rulewright.search.solver.formulas import Formula, Opaque, Truth, Undecided
from rulewright.search.solver.ledger import TOO_MUCH, Ledger
from rulewright.search.solver.values import Word

NOT_INSTALLED = 'proofs need the solver: `pip install "rulewright[proofs]"`'
_WORK_OF_A_FORMULA = 100
_WORK_OF_A_QUESTION = 10_000
_WORK_OF_A_STEP, _WORK_OF_A_HARD_STEP = 4, 24
"""Of z3's own count of its work. A step is slower once unknowns multiply or divide each other."""
_WORK_IN_A_MILLISECOND = 5_000
_LEAST_MILLISECONDS = 2_000
_PATIENCE = 0.02
_CAREFUL_TURNS = 12


class Session:
    """Formulas travel as SMT-LIB text, which is many times quicker than z3's Python objects."""

    def __init__(self, ledger: Ledger) -> None:
        try:
            import z3
        except ImportError:
            raise Undecided(NOT_INSTALLED) from None
        self.z3, self.ledger = z3, ledger
        self._context = z3.Context()
        self._parser = z3.ParserContext(self._context)
        self._solver = z3.SimpleSolver(ctx=self._context)
        self._names: dict[Formula, str] = {}
        self._functions: dict[Any, str] = {}
        self._guesses: list[Formula] = []
        self._codes: dict[str, int] = {}
        self._texts: dict[int, str] = {}
        self._model: Any = None
        self._steps, self._price = 0, _WORK_OF_A_STEP
        self.largest: int = 1
        """The largest number that any formula holds."""

    def close(self) -> None:
        """Frees z3's 17 MB now, and not when the cycle collector comes round."""
        self._model = self._solver = self._parser = self._context = None

    def add(self, *truths: Truth) -> None:
        for each in truths:
            self._solver.add(self._term(each))

    def can_hold(self, *truths: Truth) -> bool:
        """Together with all that was added. If they can, `value` reads one way that they do."""
        with self._supposing(truths):
            return self._check(self._solver)

    def prefer(self, wishes: list[Truth], *truths: Truth) -> None:
        """Looks for another way that they hold, with as many of the wishes as it can grant."""
        kept = {term.get_id(): term for term in map(self._term, wishes)}
        with self._supposing(truths), suppress(Undecided):
            for turn in count():
                if self._check(self._solver, *kept.values()):
                    return
                clashing = {each.get_id() for each in self._solver.unsat_core()}
                given_up = [each for each in kept if each in clashing] or list(kept)
                for each in given_up[: 1 if turn < _CAREFUL_TURNS else None]:
                    del kept[each]

    @contextmanager
    def _supposing(self, truths: Iterable[Truth]) -> Iterator[None]:
        self._solver.push()
        try:
            self.add(*truths)
            yield
        finally:
            self._solver.pop()

    def prefer_highest(self, amount: Unsettled, *truths: Truth) -> None:
        """Halving a gap never reaches 7/3, so z3 proposes a highest value. That proves nothing."""
        if self._price == _WORK_OF_A_HARD_STEP:
            return  # It would only spend its time.
        optimiser = self.z3.Optimize(ctx=self._context)
        optimiser.add([*self._solver.assertions(), *map(self._term, truths)])
        optimiser.maximize(self._term(amounts.as_formula(amount)))
        with suppress(Undecided):
            self._check(optimiser)

    def _check(self, solver: Any, *assumptions: Any) -> bool:
        self.ledger.spend(_WORK_OF_A_QUESTION)
        work = min(self.ledger.work, 2**32)
        # z3 leaves some of its work uncounted, so a generous clock stands behind the count.
        timeout = _LEAST_MILLISECONDS + work // _WORK_IN_A_MILLISECOND
        solver.set(rlimit=1 + work // self._price, timeout=timeout, ctrl_c=False)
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
        self.ledger.work -= (self._steps - before) * self._price
        if (answer := asked.result()) == self.z3.unknown:
            if solver.reason_unknown() in ("timeout", "canceled"):
                self.ledger.work = 0
            raise Undecided(TOO_MUCH if self.ledger.work <= 0 else "the solver cannot tell")
        if holds := bool(answer == self.z3.sat):
            self._model = solver.model()
        return holds

    def value(self, unknown: Any) -> Any:
        """In the last answer."""
        if isinstance(unknown, Word):
            return self._text(self.value(unknown.code))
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
        for guess in self._guesses:
            assert isinstance(guess.operator, Opaque) and guess.operator.work_out
            operands = tuple(map(self.value, guess.operands))
            truth = guess.operator.work_out(self._text, *operands)
            found = self.value(Word(guess) if isinstance(truth, str) else guess)
            if truth is not None and truth != found:
                corrections.append((guess, operands, truth))
        for guess, operands, truth in corrections:
            known = Formula(guess.sort, guess.operator, operands)
            self._names[known] = self._applied(guess, operands)
            self.add(Formula("Bool", "=", (known, truth)))
        return bool(corrections)

    def _text(self, code: int) -> str:
        """A code that stands for no text so far becomes that of a new one."""
        if code not in self._texts:
            fresh = (f"x{n}" for n in range(2, len(self._codes) + 3))
            text = next(each for each in fresh if each not in self._codes)
            self._texts[code], self._codes[text] = text, code
        return self._texts[code]

    def _literal(self, value: bool | str | Number) -> str:
        if isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, str):
            if value not in self._codes:
                code = max(self._texts, default=0) + 1
                self._texts[code], self._codes[value] = value, code
            return self._literal(self._codes[value])
        self.largest = max(self.largest, abs(value.numerator), value.denominator)
        top = show_number(abs(value.numerator))
        size = top if value.denominator == 1 else f"(/ {top} {show_number(value.denominator)})"
        return size if value >= 0 else f"(- {size})"

    def _name(self, operand: Any) -> str:
        return self._names[operand] if isinstance(operand, Formula) else self._literal(operand)

    def _signature(self, formula: Formula) -> tuple[Any, ...]:
        return formula.operator, formula.sort, *(each.sort for each in formula.operands)

    def _applied(self, like: Formula, operands: tuple[Any, ...]) -> str:
        function = self._functions[self._signature(like)]
        return f"({function} {' '.join(map(self._name, operands))})" if operands else function

    def _term(self, root: Truth) -> Any:
        lines = list(self._definitions(root))
        self.ledger.spend(_WORK_OF_A_FORMULA * len(lines))
        name = self._name(root)
        return self._parser.from_string(f"{''.join(lines)}(assert (= {name} {name}))")[0].arg(0)

    def _definitions(self, root: Truth) -> Iterator[str]:
        """Of all that is new, each after its operands."""
        waiting = [root] if isinstance(root, Formula) else []
        while waiting:
            formula = waiting[-1]
            new = [e for e in formula.operands if isinstance(e, Formula) and e not in self._names]
            if new:
                waiting += new
            elif waiting.pop() not in self._names:
                yield from self._define(formula)

    def _define(self, formula: Formula) -> Iterator[str]:
        operator, sort, operands = formula.operator, formula.sort, formula.operands
        if isinstance(operator, Opaque):
            if (signature := self._signature(formula)) not in self._functions:
                name = self._functions[signature] = f"f{len(self._functions)}"
                yield f"(declare-fun {name} ({' '.join(signature[2:])}) {sort})"
            self._guesses += [formula] if operator.work_out else []
            text = self._applied(formula, operands)
        else:
            factors = operands if operator == "*" else operands[1:] * (operator in ("/", "div"))
            if factors and all(isinstance(each, Formula) for each in factors):
                self._price = _WORK_OF_A_HARD_STEP
            words = (self._name(each) for each in operands)
            if sort == "Real":  # Whole numbers among reals must say that they are such.
                words = (self._real(each) for each in operands)
            text = f"({operator} {' '.join(words)})"
        name = self._names[formula] = f"n{len(self._names)}"
        yield f"(define-fun {name} () {sort} {text})"

    def _real(self, operand: Any) -> str:
        is_whole = operand.sort == "Int" if isinstance(operand, Formula) else True
        return f"(to_real {self._name(operand)})" if is_whole else self._name(operand)
