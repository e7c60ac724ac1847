"""Gives each expression its term, and reports wrong types. Names and calls have their own files."""

from collections.abc import Callable
from functools import partial

from rulewright.checker import calls, names
from rulewright.checker.scope import Scope
from rulewright.diagnostics.errors import EvaluationError, LimitError
from rulewright.dice.pools import make_pool
from rulewright.ir.terms import BROKEN, Op, Term, apply, literal, slot
from rulewright.language.numbers import power, whole
from rulewright.language.types import ANY, BOOLEAN, NUMBER, Kind, either, list_of
from rulewright.syntax.forms import Form, Syntax

_whole_stages = partial(whole, "a number of stages")


def type_expression(scope: Scope, node: Syntax) -> Term:
    return _BY_FORM[node.form](scope, node)


def _literal(scope: Scope, node: Syntax) -> Term:
    return literal(node.detail, place=scope.place(node))


def _signed(scope: Scope, node: Syntax) -> Term:
    operand = scope.expect(node.children[0], NUMBER)
    if operand.op is Op.LITERAL and operand is not BROKEN:
        value = -operand.detail if node.detail == "-" else operand.detail
        return literal(value, place=scope.place(node))
    return Term(Op.SUM, NUMBER, (operand,), (node.detail,), scope.place(node))


def _sum(scope: Scope, node: Syntax) -> Term:
    terms = [("+", scope.expect(node.children[0], NUMBER))]
    for child, (sign, in_stages) in zip(node.children[1:], node.detail, strict=True):
        term = scope.expect(child, NUMBER)
        if in_stages:
            terms = [("+", _moved(scope, node, _total(scope, node, terms), sign, term, child))]
        else:
            terms.append((sign, term))
    return _total(scope, node, terms)


def _total(scope: Scope, node: Syntax, terms: list[tuple[str, Term]]) -> Term:
    if len(terms) == 1:
        return terms[0][1]
    signs, operands = zip(*terms, strict=True)
    return Term(Op.SUM, NUMBER, operands, signs, scope.place(node))


def _moved(scope: Scope, node: Syntax, rung: Term, sign: str, count: Term, at: Syntax) -> Term:
    """`rung` moved by `count` stages. A move of a move is one move, so that they net out."""
    if rung.type.kind is Kind.ANY:
        return BROKEN
    if not rung.type.scale:
        scales = list(scope.context.game.scales)
        example = f"`{scales[0]}(x) + 1 stage`" if scales else "one declared under `scales`"
        place = scope.place(at)
        word = place.excerpt.text.index("stage", at.end)
        message = "`stage` moves along a scale, but what comes before it is a plain number"
        hint = f"put the number on a scale first, such as {example}, or leave out `stage`"
        return scope.fail(place._replace(start=word, end=word + 5), "off-scale", message, hint)
    if count.op is not Op.LITERAL or not isinstance(count.detail, int):
        count = apply(_whole_stages, NUMBER, count, place=scope.place(at), fallible=True)
    counts: tuple[Term, ...] = (count,)
    signs = (sign,)
    if rung.op is Op.MOVE:
        rung, earlier = rung.operands
        counts, signs = earlier.operands + counts, earlier.detail + signs
    stages = Term(Op.SUM, NUMBER, counts, signs)
    return Term(Op.MOVE, rung.type, (rung, stages), place=scope.place(node))


def _product(scope: Scope, node: Syntax) -> Term:
    factors = tuple(scope.expect(child, NUMBER) for child in node.children)
    fallible = any(
        operator != "*" and (factor.op is not Op.LITERAL or not factor.detail)
        for operator, factor in zip(node.detail, factors[1:], strict=True)
    )
    return Term(Op.PRODUCT, NUMBER, factors, node.detail, scope.place(node), fallible)


def _power(scope: Scope, node: Syntax) -> Term:
    base, exponent = (scope.expect(child, NUMBER) for child in node.children)
    return apply(power, NUMBER, base, exponent, place=scope.place(node), fallible=True)


def _comparison(scope: Scope, node: Syntax) -> Term:
    terms = tuple(scope.term(child) for child in node.children)
    for index, operator in enumerate(node.detail):
        sides = list(zip(node.children, terms, strict=True))[index : index + 2]
        if operator in ("==", "!="):
            _require_comparable(scope, sides[0], sides[1])
            continue
        for child, term in sides:
            if not term.type.is_a(Kind.NUMBER):
                scope.mismatch(child, term.type, NUMBER)
    return Term(Op.COMPARE, BOOLEAN, terms, node.detail, scope.place(node))


def _require_comparable(
    scope: Scope, left: tuple[Syntax, Term], right: tuple[Syntax, Term], in_list: bool = False
) -> None:
    (left_node, left_term), (right_node, right_term) = left, right
    first, second = left_term.type, right_term.type.item if in_list else right_term.type
    common = either(first, second)
    if not common:
        message = (
            f"{scope.quoted(left_node)} is {first}, and {scope.quoted(right_node)} is "
            f"{right_term.type}: they are never equal"
        )
        hint = "compare two values of one kind"
        if second.kind is Kind.LIST or first.kind is Kind.LIST:
            hint = "to look in a list, write `item in list`"
        elif first.scale and second.kind is Kind.TEXT:
            hint = "write a rung without quotes"
        scope.fail(right_node, "type", message, hint)
    elif not common.is_simple:
        message = f"{scope.quoted(left_node)} is {first}, which cannot be compared"
        scope.fail(left_node, "type", message, "compare one of its values, named after a dot")
    elif not (_is_written_out(left_term) and _is_written_out(right_term)):
        if _is_written_out(left_term):
            left_node, first, right_term = right_node, second, left_term
        possible = (first.item if first.kind is Kind.LIST else first).choices
        scope.require_choices(right_term, possible, scope.quoted(left_node))


def _is_written_out(term: Term) -> bool:
    return term.op is Op.LITERAL or (
        term.op is Op.LIST and all(map(_is_written_out, term.operands))
    )


def _member(scope: Scope, node: Syntax) -> Term:
    item_node, list_node = node.children
    item, items = scope.term(item_node), scope.expect(list_node, list_of(ANY))
    _require_comparable(scope, (item_node, item), (list_node, items), in_list=True)
    return Term(Op.COMPARE, BOOLEAN, (item, items), (node.detail,), scope.place(node))


def _logic(scope: Scope, node: Syntax) -> Term:
    operands = tuple(scope.expect(child, BOOLEAN) for child in node.children)
    op = Op.NOT if node.form is Form.NOT else Op.LOGIC
    return Term(op, BOOLEAN, operands, node.detail, scope.place(node))


def _alternatives(scope: Scope, op: Op, node: Syntax, *leading: Term) -> Term:
    """An `if` or a list, whose alternatives or items must be of one kind."""
    children = node.children[len(leading) :]
    terms = [scope.term(child) for child in children]
    common = either(*(term.type for term in terms))
    if not common:
        first = next(term for term in terms if term.type.kind is not Kind.ANY)
        odd = next((n for n, term in enumerate(terms) if not either(first.type, term.type)), -1)
        other = "an earlier item" if op is Op.LIST else "the other branch"
        message = f"{scope.quoted(children[odd])} is {terms[odd].type}, but {other} is {first.type}"
        return scope.fail(children[odd], "type", message, "make them the same kind of value")
    found = list_of(common) if op is Op.LIST else common
    return Term(op, found, (*leading, *terms), place=scope.place(node))


def _if(scope: Scope, node: Syntax) -> Term:
    return _alternatives(scope, Op.IF, node, scope.expect(node.children[0], BOOLEAN))


def _range(scope: Scope, node: Syntax) -> Term:
    ends = tuple(scope.expect(child, NUMBER) for child in node.children)
    return Term(Op.RANGE, list_of(NUMBER), ends, place=scope.place(node), fallible=True)


def _each(scope: Scope, node: Syntax, clause_index: int = 1) -> Term:
    clause = node.children[clause_index]
    items = scope.expect(clause.children[0], list_of(ANY))
    variable = slot(next(scope.slots), items.type.item)
    inner = scope.binding(clause.detail, variable)
    condition = inner.expect(clause.children[1], BOOLEAN) if clause.children[1:] else literal(True)
    nested = clause_index + 1 < len(node.children)
    item = _each(inner, node, clause_index + 1) if nested else inner.term(node.children[0])
    found = item.type if nested else list_of(item.type)
    operands = (items, condition, item)
    return Term(Op.EACH, found, operands, (variable.detail, nested), scope.place(node))


def _dice(scope: Scope, node: Syntax) -> Term:
    operands = tuple(scope.expect(child, NUMBER) for child in node.children)
    known = [
        term.detail if term.op is Op.LITERAL and isinstance(term.detail, int) else None
        for term in operands
    ]
    count, sides, kept = known
    if sides is not None:
        try:
            make_pool(1 if count is None else count, sides, node.detail, kept or 0)
        except EvaluationError as error:
            return scope.fail(node, "bad-dice", error.message, error.hint)
        except LimitError:
            known = [None]  # A limit is not a mistake in the text: it falls when they are rolled.
    return Term(Op.DICE, NUMBER, operands, (node.detail, False), scope.place(node), None in known)


_BY_FORM: dict[Form, Callable[[Scope, Syntax], Term]] = {
    Form.LITERAL: _literal,
    Form.NAME: names.name,
    Form.INHERITED: names.inherited,
    Form.GROUP: lambda scope, node: scope.term(node.children[0]),
    Form.SIGNED: _signed,
    Form.SUM: _sum,
    Form.PRODUCT: _product,
    Form.POWER: _power,
    Form.COMPARISON: _comparison,
    Form.MEMBER: _member,
    Form.NOT: _logic,
    Form.LOGIC: _logic,
    Form.IF: _if,
    Form.LIST: lambda scope, node: _alternatives(scope, Op.LIST, node),
    Form.RANGE: _range,
    Form.EACH: _each,
    Form.CALL: calls.call,
    Form.FIELD: names.field,
    Form.INDEX: names.index,
    Form.DICE: _dice,
}
