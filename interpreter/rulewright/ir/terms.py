"""Terms: expressions with their names resolved to slots and their types known."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from rulewright.diagnostics.spans import Excerpt, Span
from rulewright.language.types import ANY, Type, type_of


class Op(Enum):
    """What a term does. The comments give its `operands` and, after a semicolon, its `detail`."""

    LITERAL = auto()  # ; the value
    CONSTANT = auto()  # ; the constant's name
    PRESET = auto()  # ; (an Input, the default or sheet's name to fit to it)
    SLOT = auto()  # ; its number
    FIELD = auto()  # a result; a Value of that result's rule
    CHOSEN = auto()  # a result, a choice; the Value that each choice names
    LOOKUP = auto()  # table, key
    SUM = auto()  # terms; a sign for each
    PRODUCT = auto()  # factors; the operators between them
    COMPARE = auto()  # operands; the operators between them, `in` and `not in` among them
    NOT = auto()  # operand
    LOGIC = auto()  # operands; "and" or "or"
    IF = auto()  # condition, then, else
    LIST = auto()  # items
    RANGE = auto()  # first, last
    EACH = auto()  # list, condition, item; (the variable's slot, whether each item is a list)
    FUNCTION = auto()  # arguments; a Function
    APPLY = auto()  # arguments; a Python function of ours
    MOVE = auto()  # rung, stages
    DICE = auto()  # count, sides, number kept or dropped; (Style, whether it gives the faces)
    PICK = auto()  # count, list
    CALL = auto()  # one for each input, then one for each given; (rule's name, the given paths)


_DRAWS = (Op.DICE, Op.PICK)
_NOTHING: frozenset[int] = frozenset()


class Place(NamedTuple):
    """A stretch of one formula."""

    excerpt: Excerpt
    start: int
    end: int

    @property
    def span(self) -> Span:
        return self.excerpt.locate(self.start, self.end)

    @property
    def text(self) -> str:
        return " ".join(self.excerpt.text[self.start : self.end].split())


class Term:
    """`fallible` and `draws` are about this node; `can_fail` and `rolls` about its whole tree."""

    __slots__ = (
        "can_fail",
        "detail",
        "draws",
        "fallible",
        "op",
        "operands",
        "place",
        "reads",
        "rolls",
        "size",
        "type",
    )

    def __init__(
        self,
        op: Op,
        type: Type,
        operands: tuple["Term", ...] = (),
        detail: Any = None,
        place: Place | None = None,
        fallible: bool = False,
        draws: bool = False,
    ) -> None:
        self.op, self.type, self.operands, self.detail = op, type, operands, detail
        self.place = place
        self.fallible = self.can_fail = fallible
        self.draws = self.rolls = draws or op in _DRAWS
        self.size = 1
        reads = frozenset((detail,)) if op is Op.SLOT else _NOTHING
        if operands:
            for operand in operands:
                self.can_fail |= operand.can_fail
                self.rolls |= operand.rolls
                self.size += operand.size
            reads = reads.union(*[operand.reads for operand in operands])
        self.reads: frozenset[int] = reads - {detail[0]} if op is Op.EACH else reads

    def over(self, *operands: "Term") -> "Term":
        """The same operation on other operands."""
        return self.remade(operands, self.detail)

    def remade(self, operands: tuple["Term", ...], detail: Any) -> "Term":
        return Term(self.op, self.type, operands, detail, self.place, self.fallible, self.draws)

    def walk(self) -> Iterator["Term"]:
        waiting = [self]
        while waiting:
            term = waiting.pop()
            yield term
            waiting.extend(reversed(term.operands))


BROKEN = Term(Op.LITERAL, ANY)
"""Stands for an expression whose mistake is reported, so that it causes no further message."""


def literal(value: Any, of: Type | None = None, place: Place | None = None) -> Term:
    return Term(Op.LITERAL, of or type_of(value), detail=value, place=place)


def slot(number: int, of: Type, place: Place | None = None) -> Term:
    return Term(Op.SLOT, of, detail=number, place=place)


def apply(
    function: Callable[..., Any],
    gives: Type,
    *arguments: Term,
    place: Place | None = None,
    fallible: bool = False,
) -> Term:
    return Term(Op.APPLY, gives, arguments, function, place, fallible)


def choose(condition: Term, then: Term, otherwise: Term, of: Type | None = None) -> Term:
    return Term(Op.IF, of or then.type, (condition, then, otherwise))
