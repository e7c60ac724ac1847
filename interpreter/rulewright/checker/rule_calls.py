"""Checks a call of a rule, and `with`, which calls a result's rule again."""

from collections.abc import Sequence
from functools import partial
from typing import TypeGuard

from rulewright.checker.held_dice import as_sides, converted
from rulewright.checker.names import read_value
from rulewright.checker.scope import Scope
from rulewright.diagnostics.spans import Place
from rulewright.diagnostics.wording import counted, listed, suggest
from rulewright.diagnostics.work import spend
from rulewright.ir import terms as ir
from rulewright.ir.frames import input_at, rule_name
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Rule
from rulewright.ir.terms import BROKEN, Term, literal, value_of
from rulewright.language.types import (
    BOOLEAN,
    TEXT,
    Kind,
    Type,
    fits,
    result_of,
)
from rulewright.syntax.forms import Call, Expression, Named, TheRest


def abandon(scope: Scope, node: Call) -> Term:
    """Still checks the arguments of a call that cannot be made."""
    for each in node.arguments:
        if not isinstance(each, TheRest):
            scope.term(each.value if isinstance(each, Named) else each)
    return BROKEN


def call_rule(scope: Scope, node: Call, rule: Rule) -> Term:
    given, is_understood = _given(scope, rule, node.arguments)
    for name in scope.context.passed_on(node):
        if name.name in scope.names or name.name in scope.variables:
            given[name.name] = admitted(scope, name, rule.inputs[name.name])
    missing = [n for n, each in rule.inputs.items() if n not in given and each.default is None]
    if missing and is_understood:
        message = f"this call of `{rule.name}` leaves out {listed(missing)}"
        hint = f"add `{missing[0]}=...`, or give the input a default"
        scope.fail(node, "bad-call", message, hint)
    call = _call(rule, given, scope.place(node))
    return read_value(call, rule.returns, call.place) if rule.returns else call


def _call(rule: Rule, given: dict[str, Term], place: Place | None) -> ir.Call:
    spend(50 * len(rule.inputs))
    arguments = tuple(
        given.get(name) or ir.Preset(each, each.default, type=each.type)
        for name, each in rule.inputs.items()
    )
    found = result_of(rule.name)
    return ir.Call(rule.name, arguments, type=found, place=place, fallible=True, draws=rule.rolls)


def _given(
    scope: Scope, rule: Rule, arguments: Sequence[Expression | Named | TheRest]
) -> tuple[dict[str, Term], bool]:
    """The inputs that are written out, and whether each argument was one."""
    given: dict[str, Term] = {}
    errors, in_order = scope.context.report.error_count, iter(rule.inputs)
    for child in arguments:
        if isinstance(child, TheRest):
            continue
        if isinstance(child, Named):
            name, value, at = child.name, child.value, scope.word(child)
            if name in rule.inputs:
                scope.refer(at, scope.context.game.key_of(rule.name, name), is_read=False)
        else:
            name, value, at = next(in_order, ""), child, scope.place(child)
        if name in rule.inputs and name not in given:
            given[name] = admitted(scope, value, rule.inputs[name])
        else:
            scope.fail(at, "bad-call", *_complaint(rule, name))
            scope.term(value)
    return given, scope.context.report.error_count == errors


def _complaint(rule: Rule, name: str) -> tuple[str, str]:
    if not name:
        hint = f"it takes {listed(rule.inputs)}, in that order" if rule.inputs else "remove this"
        return f"`{rule.name}` has only {counted(len(rule.inputs), 'input')}", hint
    if name in rule.inputs:
        return f"`{name}` is given twice", "remove one; those without names fill the first inputs"
    hint = suggest(name, rule.inputs)
    if name in rule.values:
        hint = f"`{name}` is worked out by the rule; make it an input to set it"
    return f"`{rule.name}` has no input `{name}`", hint


def with_inputs(scope: Scope, node: Call) -> Term:
    first, changes = next(iter(node.arguments), None), node.arguments[1:]
    if not isinstance(first, Expression) or not all(isinstance(each, Named) for each in changes):
        message = "`with` takes a result, and then the inputs to change by their names"
        scope.fail(node, "bad-call", message, "write `with(hero, lost=3)`")
        return abandon(scope, node)
    result = _whole_result(scope.term(first))
    if not result.type.is_a(Kind.RESULT):
        message = f"{scope.quoted(first)} is {result.type}, but `with` needs the result of a rule"
        return scope.fail(first, "type", message, "name a nested input, or call a rule")
    rules = [rule for rule in map(scope.context.game.rules.get, result.type.rules) if rule]
    if rolling := next((rule for rule in rules if rule.rolls), None):
        message = f"`{rolling.name}` rolls dice, so `with` cannot evaluate it again"
        return scope.fail(first, "type", message, f"call it afresh: `{rolling.name}(...)`")

    def again(old: Term) -> Term:
        found: Term | None = None
        for rule in rules:
            kept: dict[str, Term] = {
                name: ir.Apply(partial(input_at, place), (old,), type=each.type)
                for place, (name, each) in enumerate(rule.inputs.items())
            }
            call = _call(rule, kept | _given(scope, rule, changes)[0], scope.place(node))
            its_rule = ir.Apply(rule_name, (old,), type=TEXT)
            is_it = ir.Compare((its_rule, literal(rule.name)), ("==",), type=BOOLEAN)
            found = ir.choose(is_it, call, found, old.type) if found else call
        return found or BROKEN

    return scope.once(result, again)


def _whole_result(term: Term) -> Term:
    """Where a result is wanted, a call gives it even if its rule `returns` one value."""
    return term.result if is_returned(term) and term.type.kind is not Kind.RESULT else term


def is_returned(term: Term) -> TypeGuard[ir.Field]:
    return isinstance(term, ir.Field) and term.place is not None and term.place == term.result.place


def admitted(scope: Scope, node: Expression, target: Input) -> Term:
    """An expression that becomes an input: checked for type now, and for range when it runs."""
    return _admit(scope, node, scope.term(node), target, frozenset())


def _admit(
    scope: Scope, node: Expression, term: Term, target: Input, outer: frozenset[str]
) -> Term:
    game, wanted, place = scope.context.game, target.type, scope.place(node)
    term = converted(term, wanted)
    if wanted.scale and wanted.scale.is_of_dice and term.type.kind is Kind.DICE:
        term = as_sides(term, place)
    if wanted.kind is Kind.RESULT:
        if fits(_whole_result(term).type, wanted):
            return _whole_result(term)
        sheet = value_of(term)
        owners = [name for name in wanted.rules if sheet in game.sheets.get(name, ())]
        if len(owners) == 1:
            scope.refer(node, ("sheets", owners[0], sheet))
            return ir.Preset(target, sheet, type=wanted)
        rule = None if wanted.rule in outer else game.rules.get(wanted.rule)
        only = rule and game.only_required(rule.name)
        if isinstance(sheet, str) and not (only and sheet in (only.options or ())):
            return _no_such_sheet(scope, node, sheet, wanted, owners)
        if rule and only:
            bare = _admit(scope, node, term, only, outer | {rule.name})
            return _call(rule, {only.name: bare}, None)
    if not fits(term.type, wanted):
        return scope.mismatch(node, term.type, wanted)
    scope.require_choices(term, target.single.type.choices, f"`{target.name}`")
    if target.single.type.kind in (Kind.RESULT, Kind.BOOLEAN, Kind.DICE):
        return term
    return ir.Apply(
        target.admit, (term,), type=wanted, place=place, fallible=True, item_by_item=True
    )


def _no_such_sheet(
    scope: Scope, node: Expression, name: str, wanted: Type, owners: list[str]
) -> Term:
    if owners:
        message = f"{listed(owners)} each have a sheet `{name}`"
        return scope.fail(node, "ambiguous", message, "rename one of them")
    known = [each for rule in wanted.rules for each in scope.context.game.sheets.get(rule, ())]
    message = f"{listed(wanted.rules, 'or')} has no sheet `{name}`"
    return scope.fail(node, "unknown-name", message, suggest(name, known))
