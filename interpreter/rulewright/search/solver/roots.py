"""A root or a logarithm is no exact number until it is rounded, so all of that is one black box."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any

from rulewright.ir import terms as ir
from rulewright.ir.terms import Term
from rulewright.language import irrationals
from rulewright.language.types import NUMBER
from rulewright.search.solver.black_boxes import apply, key_of
from rulewright.search.solver.ledger import Ledger
from rulewright.search.solver.values import (
    Value,
)

_INEXACT = irrationals.raised, irrationals.logarithm, irrationals.total, irrationals.product


def is_rounded_root(term: ir.Apply) -> bool:
    return any(map(_may_be_irrational, term.arguments))


def rounded_root(ledger: Ledger, term: ir.Apply, read: Callable[[Term], Value]) -> Value:
    def work_out(*known: Any) -> Any:
        return _run(term, iter(known))

    leaves = [read(each) for each in _leaves(term)]
    return apply(ledger, work_out, leaves, NUMBER, _key(term), is_whole=len(term.arguments) == 1)


def _may_be_irrational(term: Term) -> bool:
    return isinstance(term, ir.Apply) and getattr(term.function, "func", term.function) in _INEXACT


def _leaves(term: Term) -> Iterator[Term]:
    for each in term.children:
        yield from _leaves(each) if _may_be_irrational(each) else [each]


def _run(term: Any, leaves: Iterator[Any]) -> Any:
    return term.function(
        *[
            _run(each, leaves) if _may_be_irrational(each) else next(leaves)
            for each in term.children
        ]
    )


def _key(term: Any) -> Hashable:
    return key_of(term.function), *(_may_be_irrational(e) and _key(e) for e in term.children)
