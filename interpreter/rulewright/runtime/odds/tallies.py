"""Spares listing every hand of dice when only counts, sums and extremes of the hand are read.

Twenty d10 make ten million hands, but only 21 numbers of successes. Where every reader of a list
of independent items is such a summary, the list's node is told what is wanted, the readers get
their part of the answer, and the items are folded in one at a time.
"""

import operator
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from rulewright.ir.terms import Op, Term, apply, slot
from rulewright.language.types import ANY, Kind
from rulewright.runtime.failures import Failure, present
from rulewright.runtime.odds.lower import Node

WHOLE_LIST = "list"
_SORTED = "sorted list"
_MOST_VISITS = 2_000_000


def _extreme(choose: Callable[..., Any], items: tuple[Any, ...]) -> tuple[Any, ...]:
    """A list of at most one, since an empty list has no extreme."""
    return (choose(items),) if items else ()


COMBINE: dict[str, Callable[[Any, Any], Any]] = {
    **dict.fromkeys([WHOLE_LIST, "sum", "count", "length"], operator.add),
    _SORTED: lambda first, second: tuple(sorted(first + second)),
    "any": operator.or_,
    "all": operator.and_,
    "min": lambda first, second: _extreme(min, first + second),
    "max": lambda first, second: _extreme(max, first + second),
}


def combine(kinds: tuple[str, ...], first: Any, second: Any) -> tuple[Any, ...]:
    return tuple(
        [
            a if a.__class__ is Failure else b if b.__class__ is Failure else COMBINE[kind](a, b)
            for kind, a, b in zip(kinds, first, second, strict=True)
        ]
    )


def has_independent_items(term: Term) -> bool:
    if term.op is Op.DICE:
        return bool(term.detail[1] and not term.detail[0].keep)
    return term.op is Op.PICK or (term.op is Op.EACH and term.rolls)


def is_membership(term: Term) -> bool:
    return term.op is Op.COMPARE and term.detail in (("in",), ("not in",))


def add_tallies(nodes: list[Node], outputs: Iterable[int]) -> list[Node]:
    wanted = set(outputs)
    sources = [node for node in nodes if has_independent_items(node.term)]
    # Each source takes a pass over the nodes. Those left out are listed, within the budget.
    for source in sources[: _MOST_VISITS // (len(nodes) + 1)]:
        if rewritten := _Tally(source, wanted).rewritten(nodes):
            nodes = rewritten
        elif source.term.op is not Op.DICE and _order_is_unread(source, nodes, wanted):
            _keep_sorted(source, nodes)
    return nodes


def _order_is_unread(source: Node, nodes: list[Node], outputs: set[int]) -> bool:
    """Whether its readers would give the same for its items in any order."""
    lists = {source.slot}

    def is_made_from_it(term: Term) -> bool:
        if term.op is Op.EACH:
            return is_made_from_it(term.operands[0]) and all(map(is_blind, term.operands[1:]))
        return term.op is Op.SLOT and term.detail in lists

    def is_blind(term: Term) -> bool:
        if term.reads.isdisjoint(lists):
            return True
        name = term.detail.name if term.op is Op.FUNCTION else ""
        takes_any_order = name in COMBINE or (name == "sort" and len(term.operands) == 1)
        return term.op is not Op.SLOT and all(
            ((takes_any_order or (place and is_membership(term))) and is_made_from_it(each))
            or is_blind(each)
            for place, each in enumerate(term.operands)
        )

    for node in nodes:
        if node is source or node.reads.isdisjoint(lists):
            continue
        if node.term.rolls:
            return False
        if is_made_from_it(node.term):
            lists.add(node.slot)
        elif not is_blind(node.term):
            return False
    return source.term.type.item.is_simple and outputs.isdisjoint(lists)


def _keep_sorted(source: Node, nodes: list[Node]) -> None:
    """Five cards come out in 120 orders, which are then one hand."""
    hand = apply(partial(_part, 0), source.term.type, slot(source.slot, ANY), fallible=True)

    def reading_the_part(term: Term) -> Term:
        if source.slot not in term.reads:
            return term
        return hand if term.op is Op.SLOT else term.over(*map(reading_the_part, term.operands))

    source.parts = ((_SORTED, slot(source.slot, source.term.type)),)
    for node in nodes:
        node.term = reading_the_part(node.term)


def _part(place: int, parts: tuple[Any, ...]) -> Any:
    return present(parts[place])


class _Unsuited(Exception):
    """Something needs the list itself."""


class _Tally:
    def __init__(self, source: Node, outputs: set[int]) -> None:
        self.source, self.outputs = source, outputs
        self.parts: list[tuple[str, Term]] = []
        # The source, and the lists that are made from it item by item, in terms of the source.
        self.lists = {source.slot: slot(source.slot, source.term.type)}
        self.downstream = {source.slot}

    def rewritten(self, nodes: list[Node]) -> list[Node] | None:
        for node in nodes:
            if not node.reads.isdisjoint(self.downstream):
                self.downstream.add(node.slot)
        replaced: dict[Node, Term] = {}
        try:
            for node in nodes:
                if node is self.source or node.reads.isdisjoint(self.lists):
                    continue
                if node.term.rolls:
                    raise _Unsuited
                if made := self._item_by_item(node.term, frozenset()):
                    self.lists[node.slot] = made
                else:
                    replaced[node] = self._summarised(node.term, frozenset())
        except _Unsuited:
            return None
        if not self.outputs.isdisjoint(self.lists):
            return None
        self.source.parts = tuple(self.parts)
        for node, term in replaced.items():
            node.term = term
        return [node for node in nodes if node is self.source or node.slot not in self.lists]

    def _item_by_item(self, term: Term, bound: frozenset[int]) -> Term | None:
        if term.op is Op.SLOT:
            return self.lists.get(term.detail)
        if term.op is not Op.EACH or not (items := self._item_by_item(term.operands[0], bound)):
            return None
        others = term.operands[1].reads | term.operands[2].reads
        if others & (self.downstream | bound):
            raise _Unsuited
        return term.over(items, *term.operands[1:])

    def _summarised(self, term: Term, bound: frozenset[int]) -> Term:
        if term.reads.isdisjoint(self.lists):
            return term
        if term.op is Op.SLOT:
            raise _Unsuited
        name = term.detail.name if term.op is Op.FUNCTION else ""
        bound |= {term.detail[0]} if term.op is Op.EACH else set()
        if is_membership(term) and (items := self._item_by_item(term.operands[1], bound)):
            if term.operands[0].reads & (self.downstream | bound):
                raise _Unsuited
            kind = "any" if term.detail == ("in",) else "all"
            return self._read(kind, term.over(term.operands[0], items))
        operands = []
        for operand in term.operands:
            is_list = name in COMBINE and operand.type.kind is Kind.LIST
            items = self._item_by_item(operand, bound) if is_list else None
            if not items:
                operands.append(self._summarised(operand, bound))
            elif name in ("min", "max"):
                choose = partial(_extreme, min if name == "min" else max)
                operands.append(self._read(name, apply(choose, operand.type, items)))
            elif name in ("count", "length"):
                if len(term.operands) > 1:
                    raise _Unsuited
                return self._read(name, term.over(items))
            else:
                operands.append(self._read(name, term.over(items)))
        return term.over(*operands)

    def _read(self, kind: str, summary: Term) -> Term:
        self.parts.append((kind, summary))
        take = partial(_part, len(self.parts) - 1)
        return apply(take, summary.type, slot(self.source.slot, ANY), fallible=True)
