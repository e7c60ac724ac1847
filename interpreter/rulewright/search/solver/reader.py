"""Reads typed terms as formulas for the solver: what `compiler/writer.py` does for Python."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, assert_never

from rulewright.diagnostics.errors import EvaluationError
from rulewright.ir import terms as ir
from rulewright.ir.frames import ORIGIN, input_at, rule_name
from rulewright.ir.terms import Term
from rulewright.language.templates import Template
from rulewright.language.types import Kind, Type
from rulewright.runtime.program import Program
from rulewright.search.solver import amounts, functions, lists
from rulewright.search.solver.amounts import Amount, compare
from rulewright.search.solver.black_boxes import apply, by_case
from rulewright.search.solver.draws import ROLLS_DICE, Draws
from rulewright.search.solver.formulas import (
    Truth,
    Undecided,
    all_of,
    negated,
)
from rulewright.search.solver.ledger import Attempt, Ledger
from rulewright.search.solver.roots import is_rounded_root, rounded_root
from rulewright.search.solver.values import (
    Guarded,
    Value,
    choose,
    contains,
    entries,
    equal,
    is_known,
    row,
)

_WORK_OF_A_TERM = 150


class Reader:
    """Reads the terms of one game. `run` gives a rule's outcome for some arguments."""

    def __init__(self, program: Program, ledger: Ledger, run: Callable[..., Any]) -> None:
        self.program, self.ledger, self.run = program, ledger, run
        self.draws = Draws(ledger)

    def known(self, value: Any, of: Type) -> Value:
        """A value of a running rule."""
        if of.kind is Kind.LIST and not of.is_simple:
            return row((True, self.known(each, of.item)) for each in value)
        if of.kind is not Kind.RESULT:
            return value
        rule = self.program.game.rule(rule_name(value))
        given = zip(rule.inputs.values(), value[ORIGIN][2:], strict=False)
        return self.run(self, rule, [partial(self.known, each, e.type) for e, each in given])

    def read(self, term: Term, slots: Callable[[int], Attempt]) -> Value:
        self.ledger.spend(_WORK_OF_A_TERM)
        if (value := self._meaning(term, slots)) is None:
            raise EvaluationError("it always fails")
        return value

    def _meaning(self, term: Term, slots: Callable[[int], Attempt]) -> Value:
        ledger = self.ledger

        def read(child: Term) -> Value:
            return self.read(child, slots)

        match term:
            case ir.Literal(value):
                return self.known(value, term.type)
            case ir.Constant(name):
                return self.known(self.program.constant(name), term.type)
            case ir.Preset(wanted, written):
                return self.known(self.program.preset(wanted, written), term.type)
            case ir.Slot(number):
                return ledger.take(slots(number)._replace(breaks=False))
            case ir.Field(result, name):
                return self._field(read(result), name)
            case ir.Chosen(result, choice):
                outcome = read(result)
                return by_case(ledger, read(choice), partial(self._field, outcome))
            case ir.Lookup(table, key):
                return functions.look_up(ledger, read(table), read(key))
            case ir.Sum(operands, signs):
                signed = zip(signs, map(read, operands), strict=True)
                return amounts.total(amounts.multiply(-1, n) if s == "-" else n for s, n in signed)
            case ir.Product():
                return self._product(term, read)
            case ir.Compare():
                return self._compare(term, read)
            case ir.Member(item, ir.Range(first, last), is_negated):
                number, low, high = read(item), read(first), read(last)
                ledger.require(all_of(amounts.is_whole(low), amounts.is_whole(high)))
                inside = compare("<=", low, number), compare("<=", number, high)
                found = all_of(*inside, amounts.is_whole(number))
                return negated(found) if is_negated else found
            case ir.Member(item, items, is_negated):
                wanted = read(item)
                found = contains(read(items), wanted)
                return negated(found) if is_negated else found
            case ir.Not(operand):
                return negated(read(operand))
            case ir.Logic(operands, operator):
                goes_on: Truth = True
                for operand in operands:
                    truth = ledger.under(goes_on, partial(read, operand)) or False
                    goes_on = all_of(goes_on, truth if operator == "and" else negated(truth))
                return goes_on if operator == "and" else negated(goes_on)
            case ir.If(is_over, ir.Literal(None), following):  # An input of a repeat's next pass.
                return ledger.under(negated(read(is_over)), partial(read, following))
            case ir.If(condition, then, otherwise):
                holds = read(condition)
                first = ledger.under(holds, partial(read, then))
                return choose(holds, first, ledger.under(negated(holds), partial(read, otherwise)))
            case ir.ListOf(items):
                return row([(True, read(each)) for each in items])
            case ir.Range(first, last):
                return lists.span(ledger, read(first), read(last))
            case ir.Each():
                return row(list(self._each(term, slots)))
            case ir.Function():
                return self._function(term, read)
            case ir.Apply():
                return self._apply(term, read)
            case ir.Move(rung, stages):
                assert term.type.scale
                return functions.move(term.type.scale, read(rung), read(stages))
            case ir.Call(rule, arguments):
                given = [partial(lambda value: value, read(each)) for each in arguments]
                outcome = self.run(self, self.program.game.rule(rule), given, term.given)
                return ledger.take(outcome.as_called())
            case ir.Fill(cell):
                return by_case(ledger, read(cell), self._filled)
            case ir.Dice(style=style, as_faces=False):
                return self.draws.total(style, *map(read, term.children))
            case ir.Roll(dice, False):
                return by_case(ledger, read(dice), self.draws.rolled)
            case ir.Dice() | ir.Roll() | ir.Pick():
                raise Undecided(ROLLS_DICE)
        assert_never(term)

    def _field(self, outcomes: Value, name: str) -> Value:
        return by_case(self.ledger, outcomes, lambda each: self.ledger.take(each.value(name)))

    def _product(
        self, term: ir.Product, read: Callable[[Term], Value], down: bool = False
    ) -> Amount:
        """With `down`, its last division is rounded down."""
        found: Amount = read(term.operands[0])
        operators = [*term.operators[:-1], "//"] if down else term.operators
        for operator, factor in zip(operators, map(read, term.operands[1:]), strict=True):
            found = (
                amounts.multiply(found, factor)
                if operator == "*"
                else functions.divide(self.ledger, found, factor, operator == "//")
            )
        return found

    def _compare(self, term: ir.Compare, read: Callable[[Term], Value]) -> Truth:
        holds: Truth = True
        left = read(term.operands[0])
        for operator, operand in zip(term.operators, term.operands[1:], strict=True):
            if (right := self.ledger.under(holds, partial(read, operand))) is None:
                return False
            if operator in ("==", "!="):
                step = equal(left, right) if operator == "==" else negated(equal(left, right))
            else:
                step = compare(operator, left, right)
            holds, left = all_of(holds, step), right
        return holds

    def _each(self, term: ir.Each, slots: Callable[[int], Attempt]) -> Iterator[Guarded]:
        for is_in, item in entries(self.read(term.items, slots)):

            def inner(number: int, item: Value = item) -> Attempt:
                return Attempt(item) if number == term.variable else slots(number)

            is_kept = self.ledger.under(is_in, partial(self.read, term.condition, inner))
            is_kept = all_of(is_in, is_kept or False)
            made = self.ledger.under(is_kept, partial(self.read, term.item, inner))
            if not term.is_nested:
                yield is_kept, made
            elif made is not None:
                yield from ((all_of(is_kept, own), each) for own, each in entries(made))

    def _function(self, term: ir.Function, read: Callable[[Term], Value]) -> Value:
        builtin, first = term.builtin, next(iter(term.arguments), None)
        if (
            builtin.rounds == "down"
            and isinstance(first, ir.Product)
            and first.operators[-1:] == ("/",)
        ):
            return self._product(first, read, down=True)
        arguments = [read(each) for each in term.arguments]
        if builtin.gathers:
            pairs = zip(term.arguments, arguments, strict=True)
            spread = (entries(v) if t.type.kind is Kind.LIST else [(True, v)] for t, v in pairs)
            arguments = [row(entry for each in spread for entry in each)]
        if builtin.name in functions.BUILTINS and not all(map(is_known, arguments)):
            sizes = [
                len(entries(e))
                for t, e in zip(term.arguments, arguments, strict=False)
                if t.type.kind is Kind.LIST
            ]
            self.ledger.spend(_WORK_OF_A_TERM * sum(sizes) ** (1 if builtin.gathers else 2))
            return functions.BUILTINS[builtin.name](self.ledger, *arguments)
        assert builtin.run
        return apply(self.ledger, builtin.run, arguments, term.type)

    def _apply(self, term: ir.Apply, read: Callable[[Term], Value]) -> Value:
        function, ledger = term.function, self.ledger
        if is_rounded_root(term):
            return rounded_root(ledger, term, read)
        arguments = [read(each) for each in term.arguments]
        if function is rule_name:
            return by_case(ledger, arguments[0], lambda outcome: outcome.rule_name)
        if isinstance(function, partial) and function.func is input_at:
            return by_case(ledger, arguments[0], lambda each: each.arguments()[function.args[0]])
        translation = functions.translation_of(function)
        if translation and not all(map(is_known, arguments)):
            return translation(ledger, *arguments)
        return apply(ledger, function, arguments, term.type)

    def _filled(self, template: Template) -> str:
        if self.program.template(template):
            raise Undecided("the solver does not fill in templates")
        return str(template)
