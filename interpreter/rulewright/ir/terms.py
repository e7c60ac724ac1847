"""Terms: expressions with their names resolved to slots and their types known."""

from collections.abc import Callable
from dataclasses import field
from operator import attrgetter
from typing import Any, TypeAlias

from rulewright.diagnostics.spans import Place
from rulewright.dice.pools import Style
from rulewright.ir.inputs import Input
from rulewright.language.builtins import Builtin
from rulewright.language.templates import Template
from rulewright.language.trees import Tree
from rulewright.language.types import ANY, Type, type_of

_NOTHING: frozenset[int] = frozenset()
_READS = attrgetter("reads")


class Typed(Tree["Term"]):
    """`fallible` and `draws` are about this node; `can_fail` and `rolls` about its whole tree."""

    type: Type = field(kw_only=True)
    place: Place | None = field(default=None, kw_only=True)
    fallible: bool = field(default=False, kw_only=True)
    draws: bool = field(default=False, kw_only=True)
    can_fail: bool = field(default=False, init=False)
    rolls: bool = field(default=False, init=False)
    size: int = field(default=1, init=False)
    reads: frozenset[int] = field(default=_NOTHING, init=False)
    """The slots that it needs."""

    def __post_init__(self) -> None:
        if not self._child_fields:
            return
        Tree.__post_init__(self)
        can_fail, rolls, size = self.fallible, self.draws, 1
        for child in self.children:
            can_fail |= child.can_fail
            rolls |= child.rolls
            size += child.size
        reads = _NOTHING.union(*map(_READS, self.children))
        self.__dict__.update(can_fail=can_fail, rolls=rolls, size=size, reads=reads)


class Literal(Typed):
    value: Any


class Constant(Typed):
    name: str


class Preset(Typed):
    """An input's default, or the name of a sheet, to be fitted to that input."""

    wanted: Input
    written: object


class Slot(Typed):
    number: int

    def __post_init__(self) -> None:
        self.__dict__["reads"] = frozenset((self.number,))


class Field(Typed):
    """A value of a rule's result."""

    result: "Term"
    name: str
    index: int
    """Of no use if the result can be of several rules."""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)


class Chosen(Typed):
    """The value of a result that a choice names."""

    result: "Term"
    choice: "Term"
    names: dict[str, int]
    """The index of each value that it can be."""


class Lookup(Typed):
    table: "Term"
    key: "Term"


class Sum(Typed):
    operands: tuple["Term", ...]
    signs: tuple[str, ...]
    """One for each operand."""


class Product(Typed):
    operands: tuple["Term", ...]
    operators: tuple[str, ...]


class Compare(Typed):
    operands: tuple["Term", ...]
    operators: tuple[str, ...]


class Member(Typed):
    item: "Term"
    items: "Term"
    negated: bool = False


class Not(Typed):
    operand: "Term"


class Logic(Typed):
    operands: tuple["Term", ...]
    operator: str


class If(Typed):
    condition: "Term"
    then: "Term"
    otherwise: "Term"


class ListOf(Typed):
    items: tuple["Term", ...]


class Range(Typed):
    first: "Term"
    last: "Term"


class Each(Typed):
    items: "Term"
    condition: "Term"
    item: "Term"
    variable: int
    is_nested: bool = False
    """Each `item` is a list, and they are joined."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.__dict__["reads"] -= {self.variable}


class Function(Typed):
    builtin: Builtin
    arguments: tuple["Term", ...]


class Apply(Typed):
    """A Python function of ours, which no formula can name."""

    function: Callable[..., Any]
    arguments: tuple["Term", ...]
    makes_text: bool = field(default=False, kw_only=True)
    """It is a call of `text`."""
    item_by_item: bool = field(default=False, kw_only=True)
    """Given a list, it gives one item for each."""


class Move(Typed):
    rung: "Term"
    stages: "Term"


class Dice(Typed):
    count: "Term"
    sides: "Term"
    kept: "Term"
    style: Style
    as_faces: bool = False
    draws: bool = field(default=True, kw_only=True)


class Roll(Typed):
    """The roll of a dice value."""

    dice: "Term"
    as_faces: bool = False
    draws: bool = field(default=True, kw_only=True)


class Fill(Typed):
    """A template cell, with its expressions worked out."""

    cell: "Term"
    templates: tuple[Template, ...]
    """All that the cell can be."""


class Pick(Typed):
    count: "Term"
    items: "Term"
    draws: bool = field(default=True, kw_only=True)


class Call(Typed):
    rule: str
    arguments: tuple["Term", ...]
    """One for each input, and then one for each path in `given`."""
    given: tuple[str, ...] = ()


Leaf: TypeAlias = Literal | Constant | Preset | Slot
Eager: TypeAlias = (
    Field
    | Chosen
    | Lookup
    | Sum
    | Product
    | Member
    | Not
    | ListOf
    | Range
    | Function
    | Apply
    | Move
)
"""It works out each of its children once, and rolls nothing itself."""
Draw: TypeAlias = Dice | Roll | Fill | Pick | Call
Term: TypeAlias = Leaf | Eager | Draw | Compare | Logic | If | Each

BROKEN = Literal(None, type=ANY)
"""Stands for an expression whose mistake is reported, so that it causes no further message."""


def literal(value: Any, of: Type | None = None, place: Place | None = None) -> Literal:
    return Literal(value, type=of or type_of(value), place=place)


def slot(number: int, of: Type, place: Place | None = None) -> Slot:
    return Slot(number, type=of, place=place)


def choose(condition: Term, then: Term, otherwise: Term, of: Type | None = None) -> If:
    return If(condition, then, otherwise, type=of or then.type)


def value_of(term: Term) -> Any:
    """The value of a literal; None for any other term."""
    return term.value if isinstance(term, Literal) else None
