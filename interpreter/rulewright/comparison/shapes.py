"""The shape of a parsed formula: equal for two that differ only in how they are written."""

from collections.abc import Hashable
from typing import Any

from rulewright.checker.parse_rule import Parsed, ParsedEffect, ParsedFormula, ParsedModifier
from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Excerpt
from rulewright.syntax.forms import Form, Syntax
from rulewright.syntax.parser import parse_formula

Shape = tuple[Form, Any, tuple[Any, ...]]

_BINDING = ("//", ("+", True), ("-", True))
_LONGEST_SPELT_OUT = 400


def shape(tree: Syntax, inherited: Shape | None = None, bound: tuple[str, ...] = ()) -> Shape:
    """`bound` names the variables of the `for`s around it, which go by number and not by name."""
    node = tree.bare
    form, detail = node.form, node.detail
    if form is Form.NAME and detail in bound:
        return form, bound[::-1].index(detail), ()
    if form is Form.EACH:
        clauses = []
        for clause in node.children[1:]:
            items = shape(clause.children[0], inherited, bound)
            bound = (*bound, clause.detail)
            clauses.append(
                (items, *(shape(test, inherited, bound) for test in clause.children[1:]))
            )
        return form, None, (shape(node.children[0], inherited, bound), *clauses)
    parts = [shape(child, inherited, bound) for child in node.children]
    if form is Form.INHERITED and inherited:
        return inherited
    if form is Form.LITERAL:
        return form, (isinstance(detail, bool), detail), ()
    if form is Form.SIGNED and detail == "+":
        return parts[0]
    if form is Form.CALL and all(part[0] is Form.NAMED for part in parts):
        parts.sort(key=lambda part: part[1])
    if form is Form.SUM:
        return _flat(form, [("+", False), *detail], parts, ("+", False))
    if form is Form.PRODUCT:
        return _flat(form, ["*", *detail], parts, "*")
    if form is Form.LOGIC:
        inner = (part[2] if part[:2] == (form, detail) else (part,) for part in parts)
        parts = [each for run in inner for each in run]
    return form, detail, tuple(parts)


def _flat(form: Form, operators: list[Any], parts: list[Shape], plain: Any) -> Shape:
    """Opens the brackets that do nothing: `(a - b) + c`, `a + (b - c)`, `a * (b / c)`."""
    flat_operators: list[Any] = []
    flat_parts: list[Shape] = []
    for place, (operator, part) in enumerate(zip(operators, parts, strict=True)):
        binds_its_own = part[0] is form and any(each in _BINDING for each in part[1])
        if part[0] is form and operator == plain and not (place and binds_its_own):
            flat_operators += part[1]
            flat_parts += part[2]
        else:
            flat_operators.append(operator)
            flat_parts.append(part)
    return form, tuple(flat_operators), tuple(flat_parts)


def text_shape(text: Parsed | None) -> Shape | None:
    return shape(text.tree) if text else None


def formula_shape(chain: list[ParsedFormula]) -> Hashable:
    """`inherited` stands for what it inherits, so a variant equals the same rules written out."""
    found: Shape | None = None
    for _, body in chain:
        assert body
        if found and sum(node.form is Form.INHERITED for node in body.tree.walk()) > 1:
            # It is rolled once however often it is read, which the formula written twice is not.
            found = Form.INHERITED, None, (found,)
        found = shape(body.tree, found)
    return found


def spelt_out(chain: list[ParsedFormula]) -> str:
    """A formula with what it inherits put in, in brackets only where they are needed."""
    bodies = [body for _, body in chain if body]
    text, expression = bodies[0].excerpt.text, bodies[0].excerpt.text[bodies[0].tree.start :]
    for excerpt, tree in bodies[1:]:
        starts = sorted(node.start for node in tree.walk() if node.form is Form.INHERITED)
        ends = [0, *(start + len("inherited") for start in starts)]
        pieces = [excerpt.text[a:b] for a, b in zip(ends, [*starts, None], strict=True)]
        bare, bracketed = (each.join(pieces) for each in (expression, f"({expression})"))
        if len(bracketed) > _LONGEST_SPELT_OUT:
            return bodies[-1].excerpt.text
        text = bare if _shape_of(bare) == _shape_of(bracketed) else bracketed
        expression = text[tree.start :]
    return text


def _shape_of(formula: str) -> Shape | None:
    try:
        return shape(parse_formula(Excerpt.standalone(formula, ""))[1])
    except Mistake:
        return None


def effects_shape(effects: list[ParsedEffect]) -> Hashable:
    """Effects on different values may come in any order, unless one reads another's."""
    targets = {effect.target.detail for effect in effects}
    reads_another = any(
        node.form is Form.NAME and node.detail in targets - {effect.target.detail}
        for effect in effects
        for node in effect.body.tree.walk()
    )
    ordered = effects if reads_another else sorted(effects, key=lambda each: each.target.detail)
    return tuple((each.target.detail, _verb(each), shape(each.body.tree)) for each in ordered)


def _verb(effect: ParsedEffect) -> str:
    """`x +1` is short for `x = x + 1`. With stages it is not, as only the short form nets out."""
    sums = (node for node in effect.body.tree.walk() if node.form is Form.SUM)
    moves = any(is_stage for node in sums for _, is_stage in node.detail)
    return effect.verb or ("" if moves else "=")


def modifier_shape(modifier: ParsedModifier) -> Hashable:
    return text_shape(modifier.when), effects_shape(modifier.effects)
