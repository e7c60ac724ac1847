"""Trees are frozen, and one walk and rewrite serves every kind of node."""

from dataclasses import FrozenInstanceError
from itertools import product
from typing import get_args

import pytest

import rulewright
from rulewright.comparison.shapes import shape, spelt_out
from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Excerpt
from rulewright.ir import terms
from rulewright.ir.parsed import Parsed, ParsedFormula
from rulewright.syntax import forms
from rulewright.syntax.parser import parse_formula


def formula(expression):
    excerpt = Excerpt.standalone(f"x = {expression}", "test")
    return ParsedFormula(None, Parsed(excerpt, parse_formula(excerpt)[1]))


@pytest.mark.parametrize(("base", "union"), [(forms.Form, forms.Syntax), (terms.Typed, terms.Term)])
def test_every_kind_is_in_the_union_that_mypy_holds_matches_to(base, union):
    assert set(base.__subclasses__()) == set(get_args(union))


def test_walk_and_rewrite():
    tree = formula("if a then f(n=b, m=[c for i in e if g]) else [h for j in k].z").body.tree
    names = [node.name for node in tree.walk() if isinstance(node, forms.Name)]
    assert names == list("abceghk")
    one = forms.Literal(1, start=0, end=0)
    changed = tree.rewrite(lambda node: one if isinstance(node, forms.Name) else None)
    expected = formula("if 1 then f(n=1, m=[1 for i in 1 if 1]) else [1 for j in 1].z")
    assert shape(changed) == shape(expected.body.tree)
    with pytest.raises(FrozenInstanceError):
        tree.then = one


def test_a_copy_of_a_term_knows_what_the_original_does():
    game = rulewright.load("instant-fuzion")._program.game
    for step in (step for rule in game.rules.values() for step in rule.steps):
        old, new = step.term, step.term.rewrite(lambda _: None)
        assert new is not old and repr(new) == repr(old)
        assert (new.reads, new.size, new.rolls) == (old.reads, old.size, old.rolls)


INNER = [
    "a",
    "2",
    "-a",
    "a + b",
    "a - b",
    "a + 1 stage",
    "a * b",
    "a / b",
    "a // b",
    "a ^ b",
    "2d6",
    "a < b",
    "a in b",
    "not a",
    "a and b",
    "a or b",
    "if a then b else c",
    "f(a)",
    "(a + b)",
    "a.b",
]
OUTER = [
    "_",
    "_ + c",
    "c + _",
    "c - _",
    "c + _ stages",
    "_ * c",
    "c * _",
    "c / _",
    "_ // c",
    "-_",
    "_ ^ 2",
    "2 ^ _",
    "_ < c",
    "c == _",
    "c in _",
    "not _",
    "c and _",
    "_ or c",
    "if _ then _ else _",
    "f(_, n=_)",
    "t[_]",
    "_.z",
    "_ d6",
    "[_.._]",
    "[i for i in _]",
]


def test_what_is_inherited_is_put_in_with_the_brackets_that_it_needs():
    for inner, outer, last in product(INNER, OUTER, ["_", "c + _", "c / _", "c / -_", "_ ^ 2"]):
        texts = [inner, *(each.replace("_", "inherited") for each in (outer, last))]
        meant = last.replace("_", f"({outer.replace('_', f'({inner})')})")
        told = spelt_out([formula(each) for each in texts]).removeprefix("x = ")
        try:
            assert shape(formula(told).body.tree) == shape(formula(meant).body.tree), texts
        except Mistake:
            pytest.fail(f"`{told}` cannot be read")


@pytest.mark.parametrize(
    ("inner", "outer", "told"),
    [("a * b", "inherited + 1", "a * b + 1"), ("a + b", "max(inherited, 0)", "max(a + b, 0)")],
)
def test_and_with_no_others(inner, outer, told):
    assert spelt_out([formula(inner), formula(outer)]) == f"x = {told}"
