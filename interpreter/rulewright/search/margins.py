"""How far a build is inside or outside each constraint that compares numbers."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from rulewright.checker.context import Context
from rulewright.checker.queries import check_query
from rulewright.diagnostics.errors import RulewrightError
from rulewright.ir import terms as ir
from rulewright.ir.frames import ORIGIN, Frame, rule_of
from rulewright.ir.rules import Constraint, Game, Rule
from rulewright.ir.terms import Term
from rulewright.language.numbers import Number, simplest
from rulewright.language.types import Kind, Type
from rulewright.runtime.compiler.bodies import compile_query
from rulewright.runtime.compiler.writer import Mode
from rulewright.runtime.failures import Failure
from rulewright.runtime.program import Program
from rulewright.runtime.run import Foresight

_Reader = Callable[..., Any]


class Check(NamedTuple):
    """A constraint, with the values that it was judged on."""

    rule: Rule
    constraint: Constraint
    frame: Frame


class Margin(NamedTuple):
    room: Number
    """How far the left side may still move; below 0, how far it has gone past the limit."""
    left: Number
    operator: str
    right: Number


def checks_of(game: Game, frame: Frame, path: str = "") -> Iterator[tuple[str, Check]]:
    """Under the names that their violations have, such as `gear[2].light`."""
    rule = rule_of(game, frame)
    for each in rule.constraints:
        yield path + each.name, Check(rule, each, frame)
    for declared, value in zip(rule.inputs.values(), frame[ORIGIN][2:], strict=False):
        if declared.nested_rules:
            yield from _inside(game, declared.type, value, path + declared.name)
    for name, held in rule.values.items():
        is_a_call = held.formula and isinstance(held.formula.term, ir.Call)
        if is_a_call and frame[held.index].__class__ is not Failure:
            called = rule_of(game, frame[held.index])
            for each in called.constraints:
                yield f"{path}{name}.{each.name}", Check(called, each, frame[held.index])


def _inside(game: Game, of: Type, value: Any, path: str) -> Iterator[tuple[str, Check]]:
    if of.kind is Kind.RESULT:
        yield from checks_of(game, value, f"{path}.")
    else:
        for place, item in enumerate(value, 1):
            yield from _inside(game, of.item, item, f"{path}[{place}]")


def margins(program: Program, check: Check) -> list[Margin]:
    """One for each comparison of numbers that must hold, if it can be worked out without dice."""
    key = check.rule, "margins", check.constraint.name
    found = []
    for first, operator, second in program.cached(key, lambda: _readers(program, check)):
        with suppress(RulewrightError):
            run = Foresight(forgiving=False)
            left, right = simplest(first(run, check.frame)), simplest(second(run, check.frame))
            gap = right - left if "<" in operator else left - right
            room = min(gap, -gap) if operator == "==" else gap
            is_a_step_short = operator in ("<", ">") and not (left % 1 or right % 1)
            found.append(Margin(simplest(room - is_a_step_short), left, operator, right))
    return found


def condition_of(game: Game, rule: Rule, name: str) -> Term:
    """A constraint as a question about the rule's result."""
    written = game.parsed["rules", rule.name].constraints
    [text] = (each.condition for each in written if each.definition.name == name)
    return check_query(Context.after(game), rule, text)


def _readers(program: Program, check: Check) -> list[tuple[_Reader, str, _Reader]]:
    condition = condition_of(program.game, check.rule, check.constraint.name)
    return [
        (
            compile_query(program, left, Mode.FORESEE),
            op,
            compile_query(program, right, Mode.FORESEE),
        )
        for left, op, right in _comparisons(condition)
    ]


def _comparisons(term: Term) -> Iterator[tuple[Term, str, Term]]:
    if isinstance(term, ir.Logic) and term.operator == "and":
        yield from (each for operand in term.operands for each in _comparisons(operand))
    elif isinstance(term, ir.Compare):
        for (left, right), operator in zip(pairwise(term.operands), term.operators, strict=True):
            if operator != "!=" and left.type.kind is right.type.kind is Kind.NUMBER:
                yield left, operator, right
