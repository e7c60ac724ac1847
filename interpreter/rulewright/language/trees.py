"""What syntax and terms share: frozen nodes with named fields, and one walk and rewrite."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from inspect import get_annotations
from typing import (
    Any,
    ClassVar,
    Generic,
    Self,
    TypeVar,
    cast,
    dataclass_transform,
    get_args,
)

from rulewright.diagnostics.work import spend_to_remember

Node = TypeVar("Node", bound="Tree[Any]")


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
class Tree(Generic[Node]):
    """Each subclass is a frozen dataclass, and a node is equal only to itself.

    A field holds children if its type is a node or a name in quotes, or a tuple of those.
    """

    __match_args__: ClassVar[tuple[str, ...]]
    _child_fields: ClassVar[dict[str, bool]]
    """For each, whether it is a tuple."""
    children: tuple[Node, ...] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.__doc__ = cls.__doc__ or cls.__name__  # dataclass is slow to make one up.
        dataclass(frozen=True, eq=False, repr=False)(cls)
        cls._child_fields = {}
        for name, declared in get_annotations(cls).items():
            is_tuple = getattr(declared, "__origin__", None) is tuple
            one = get_args(declared)[0] if is_tuple else declared
            if isinstance(one, str) or Tree in getattr(one, "__mro__", ()):
                cls._child_fields[name] = is_tuple

    def __post_init__(self) -> None:
        own = self.__dict__
        children: tuple[Node, ...] = ()
        for name, is_tuple in self._child_fields.items():
            children += own[name] if is_tuple else (own[name],) if own[name] else ()
        own["children"] = children
        spend_to_remember(20 + 25 * len(children))

    def __repr__(self) -> str:
        fields = (repr(getattr(self, name)) for name in self.__match_args__)
        return f"{type(self).__name__}({', '.join(fields)})"

    @property
    def details(self) -> tuple[object, ...]:
        """The positional fields that hold no children."""
        return tuple(
            vars(self)[name] for name in self.__match_args__ if name not in self._child_fields
        )

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in reading order."""
        waiting: list[Any] = [self]
        steps = 0
        while waiting:
            node, steps = waiting.pop(), steps + 1
            yield node
            waiting.extend(reversed(node.children))
        spend_to_remember(5 * steps)

    def over(self, *children: Node) -> Self:
        """The same node with other children. A tuple of them may come out shorter."""
        new, place = object.__new__(type(self)), 0
        own = new.__dict__
        own.update(self.__dict__)
        for name, is_tuple in self._child_fields.items():
            size = len(own[name]) if is_tuple else 1
            own[name] = own[name] and (
                children[place : place + size] if is_tuple else children[place]
            )
            place += size
        new.__post_init__()
        return new

    def rewrite(self, replacement: Callable[[Node], Node | None]) -> Node:
        """From the top down. Where `replacement` gives None, the children are rewritten."""
        node = cast(Node, self)
        return replacement(node) or node.over(
            *[each.rewrite(replacement) for each in self.children]
        )
