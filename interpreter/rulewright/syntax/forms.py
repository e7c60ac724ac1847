"""The syntax tree of a formula, with each node's offsets in the formula's text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any


class Form(Enum):
    """What a node is. The comments give its `children` and, after a semicolon, its `detail`."""

    LITERAL = auto()  # ; a number, a choice, true or false
    NAME = auto()  # ; the name
    INHERITED = auto()
    GROUP = auto()  # the expression in brackets
    SIGNED = auto()  # operand; "+" or "-"
    SUM = auto()  # terms; for each after the first, (sign, whether it counts stages)
    PRODUCT = auto()  # factors; the operators between them
    POWER = auto()  # base, exponent
    COMPARISON = auto()  # operands; the operators between them
    MEMBER = auto()  # item, list; "in" or "not in"
    NOT = auto()  # operand
    LOGIC = auto()  # operands; "and" or "or"
    IF = auto()  # condition, then, else
    LIST = auto()  # items
    RANGE = auto()  # first, last
    EACH = auto()  # item, then a CLAUSE for each `for`
    CLAUSE = auto()  # list, and perhaps a condition; the variable
    CALL = auto()  # arguments; the name called
    NAMED = auto()  # value; the input's name
    FIELD = auto()  # owner; the field's name
    INDEX = auto()  # table, key
    DICE = auto()  # count, sides, number kept or dropped; a dice Style
    STATEMENT = auto()  # NAME, expression; "=", "at least" or "at most"


@dataclass(frozen=True, slots=True, eq=False)
class Syntax:
    form: Form
    start: int
    end: int
    children: tuple["Syntax", ...] = ()
    detail: Any = None
    depth: int = field(default=1, repr=False)

    @property
    def bare(self) -> "Syntax":
        """This node without the brackets around it."""
        node = self
        while node.form is Form.GROUP:
            node = node.children[0]
        return node

    def walk(self) -> Iterator["Syntax"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(reversed(node.children))
