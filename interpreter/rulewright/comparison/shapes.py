"""The shape of a parsed formula: equal for two that differ only in how they are written."""

from collections.abc import Hashable
from typing import Any

from rulewright.ir.parsed import Parsed, ParsedEffect, ParsedFormula, ParsedModifier
from rulewright.syntax import forms
from rulewright.syntax.forms import Sign, Syntax

Shape = tuple[object, Any, tuple[Any, ...]]

_PLAIN = (Sign("+"), "*")
_BINDING = ("//", Sign("+", True), Sign("-", True))
_LOOSEST_FIRST = [forms.If, "or", "and", forms.Not, forms.Comparison, forms.Sum, forms.Product]
_LOOSEST_FIRST += [forms.Signed, forms.Power, forms.Dice]
_LONGEST_SPELT_OUT = 400


def shape(node: Syntax, inherited: Shape | None = None, bound: tuple[str, ...] = ()) -> Shape:
    """`bound` names the variables of the `for`s around it, which go by number and not by name."""
    form = type(node)
    match node:
        case forms.Group(inner) | forms.Signed("+", inner):
            return shape(inner, inherited, bound)
        case forms.Inherited() if inherited:
            return inherited
        case forms.Name(name) if name in bound:
            return form, bound[::-1].index(name), ()
        case forms.Literal(value):
            return form, (isinstance(value, bool), value), ()
        case forms.Each(item, clauses):
            found = []
            for clause in clauses:
                items, bound = shape(clause.items, inherited, bound), (*bound, clause.variable)
                found.append(
                    (items, clause.condition and shape(clause.condition, inherited, bound))
                )
            return form, None, (shape(item, inherited, bound), *found)
    parts = [shape(child, inherited, bound) for child in node.children]
    match node:
        case forms.Call() if all(part[0] is forms.Named for part in parts):
            parts.sort(key=lambda part: part[1])
        case forms.Sum(_, signs):
            return _flat(form, [Sign("+"), *signs], parts)
        case forms.Product(_, operators):
            return _flat(form, ["*", *operators], parts)
        case forms.Logic():
            runs = (part[2] if part[:2] == (form, node.details) else (part,) for part in parts)
            parts = [each for run in runs for each in run]
    return form, node.details, tuple(parts)


def _flat(form: object, operators: list[Any], parts: list[Shape]) -> Shape:
    """Opens the brackets that do nothing: `(a - b) + c`, `a + (b - c)`, `a * (b / c)`."""
    flat_operators: list[Any] = []
    flat_parts: list[Shape] = []
    for place, (operator, part) in enumerate(zip(operators, parts, strict=True)):
        binds_its_own = part[0] is form and any(each in _BINDING for each in part[1])
        if part[0] is form and operator in _PLAIN and not (place and binds_its_own):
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
        if found and sum(isinstance(node, forms.Inherited) for node in body.tree.walk()) > 1:
            # It is rolled once however often it is read, which the formula written twice is not.
            found = forms.Inherited, None, (found,)
        found = shape(body.tree, found)
    return found


def spelt_out(chain: list[ParsedFormula]) -> str:
    """A formula with what it inherits put in, in brackets only where they are needed."""
    first, *later = [body for _, body in chain if body]
    text, root, binds = first.excerpt.text, first.tree, _binds(first.tree)
    expression = text[root.start :]
    for excerpt, tree in later:
        uses = [node for node in tree.walk() if isinstance(node, forms.Inherited)]
        ends, starts = [0, *(use.end for use in uses)], [*(use.start for use in uses), None]
        pieces = [excerpt.text[a:b] for a, b in zip(ends, starts, strict=True)]
        if len(text := f"({expression})".join(pieces)) > _LONGEST_SPELT_OUT:
            return later[-1].excerpt.text
        if all(_stands_bare(root, binds, each, excerpt.text) for each in tree.walk()):
            text = expression.join(pieces)
        expression, binds = text[tree.start :], binds or _binds(tree)
        root = root if isinstance(tree, forms.Inherited) else tree
    return text


def _operators(node: Syntax) -> tuple[object, ...]:
    return (
        node.signs
        if isinstance(node, forms.Sum)
        else node.operators
        if isinstance(node, forms.Product)
        else ()
    )


def _binds(node: Syntax) -> bool:
    return any(each in _BINDING for each in _operators(node))


def _tightness(node: Syntax) -> int:
    form = forms.Comparison if isinstance(node, forms.Member) else type(node)
    key = node.operator if isinstance(node, forms.Logic) else form
    return _LOOSEST_FIRST.index(key) if key in _LOOSEST_FIRST else len(_LOOSEST_FIRST)


def _stands_bare(new: Syntax, binds: bool, parent: Syntax, text: str) -> bool:
    """Whether `new` needs no brackets in place of each `inherited` among the children."""
    own, outer = _tightness(new), _tightness(parent)
    for place, child in enumerate(parent.children):
        if not isinstance(child, forms.Inherited):
            continue
        before, after = text[: child.start].rstrip()[-1:], text[child.end :].lstrip()[:1]
        if isinstance(parent, forms.Named) or (before in "([," and after in ")],"):
            continue
        joins = isinstance(parent, forms.If | forms.Logic | forms.Not)
        if operators := _operators(parent):
            joins = not place or (operators[place - 1] in _PLAIN and not binds)
        divides = text[: child.start].rstrip(" +-").endswith("/")  # Bare dice are refused there.
        is_doubtful = isinstance(parent, forms.Dice) or (divides and own < len(_LOOSEST_FIRST))
        if own < outer or (own == outer and not joins) or is_doubtful:
            return False
    return True


def effects_shape(effects: list[ParsedEffect]) -> Hashable:
    """Effects on different values may come in any order, unless one reads another's."""
    targets = {effect.target.name for effect in effects}
    reads_another = any(
        isinstance(node, forms.Name) and node.name in targets - {effect.target.name}
        for effect in effects
        for node in effect.body.tree.walk()
    )
    ordered = effects if reads_another else sorted(effects, key=lambda each: each.target.name)
    return tuple((each.target.name, _verb(each), shape(each.body.tree)) for each in ordered)


def _verb(effect: ParsedEffect) -> str:
    """`x +1` is short for `x = x + 1`. With stages it is not, as only the short form nets out."""
    sums = (node for node in effect.body.tree.walk() if isinstance(node, forms.Sum))
    moves = any(is_stage for node in sums for _, is_stage in node.signs)
    return effect.verb or ("" if moves else "=")


def modifier_shape(modifier: ParsedModifier) -> Hashable:
    return text_shape(modifier.when), effects_shape(modifier.effects)
