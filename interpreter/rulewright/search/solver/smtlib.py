"""Writes formulas as SMT-LIB text, which z3 reads many times sooner than its Python objects."""

from collections.abc import Iterator
from typing import Any

from rulewright.language.numbers import Number, show_number
from rulewright.search.solver.formulas import Formula, Opaque, Truth


class Script:
    def __init__(self) -> None:
        self._names: dict[Formula, str] = {}
        self._functions: dict[Any, str] = {}
        self._codes: dict[str, int] = {}
        self._texts: dict[int, str] = {}
        self.guesses: list[Formula] = []
        """Each use of a black box."""
        self.largest = 1
        """The largest number that any formula holds."""
        self.is_linear = True
        """No unknown multiplies or divides another."""

    def at(self, guess: Formula, operands: tuple[Any, ...]) -> Formula:
        """The same black box, of known values."""
        known = Formula(guess.sort, guess.operator, operands)
        self._names[known] = self._applied(guess, operands)
        return known

    def text(self, code: int) -> str:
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

    def name(self, operand: Any) -> str:
        return self._names[operand] if isinstance(operand, Formula) else self._literal(operand)

    def _signature(self, formula: Formula) -> tuple[Any, ...]:
        return formula.operator, formula.sort, *(each.sort for each in formula.operands)

    def _applied(self, like: Formula, operands: tuple[Any, ...]) -> str:
        function = self._functions[self._signature(like)]
        return f"({function} {' '.join(map(self.name, operands))})" if operands else function

    def definitions(self, root: Truth) -> Iterator[str]:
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
            self.guesses += [formula] if operator.work_out else []
            text = self._applied(formula, operands)
        else:
            factors = operands if operator == "*" else operands[1:] * (operator in ("/", "div"))
            if factors and all(isinstance(each, Formula) for each in factors):
                self.is_linear = False
            words = (self.name(each) for each in operands)
            if sort == "Real":  # Whole numbers among reals must say that they are such.
                words = (self._real(each) for each in operands)
            text = f"({operator} {' '.join(words)})"
        name = self._names[formula] = f"n{len(self._names)}"
        yield f"(define-fun {name} () {sort} {text})"

    def _real(self, operand: Any) -> str:
        is_whole = operand.sort == "Int" if isinstance(operand, Formula) else True
        return f"(to_real {self.name(operand)})" if is_whole else self.name(operand)
