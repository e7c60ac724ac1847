"""What syntax and terms share: frozen nodes with named fields, and one walk and rewrite."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, ClassVar, Generic, Self, TypeVar, cast, dataclass_transform

Node = TypeVar("Node", bound="Tree[Any]")


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
class Tree(Generic[Node]):
    """Each subclass is a frozen dataclass, and a node is equal only to itself.

    A positional field that holds a node, or a tuple of nodes, holds children.
    """

    __match_args__: ClassVar[tuple[str, ...]]
    children: tuple[Node, ...]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.__doc__ = cls.__doc__ or cls.__name__  # dataclass is slow to make one up.
        dataclass(frozen=True, eq=False, repr=False)(cls)

    def __post_init__(self) -> None:
        own, children = vars(self), []
        for name in self.__match_args__:
            if isinstance(value := own[name], Tree):
                children.append(value)
            elif _holds_nodes(value):
                children += value
        own["children"] = tuple(children)

    def __repr__(self) -> str:
        fields = (repr(getattr(self, name)) for name in self.__match_args__)
        return f"{type(self).__name__}({', '.join(fields)})"

    @property
    def details(self) -> tuple[object, ...]:
        """The positional fields that hold no children."""
        values = (getattr(self, name) for name in self.__match_args__)
        return tuple(each for each in values if not (isinstance(each, Tree) or _holds_nodes(each)))

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in reading order."""
        waiting = [cast(Node, self)]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += node.children[::-1]

    def over(self, *children: Node) -> Self:
        """The same node with other children. A tuple of them may come out shorter."""
        new, remaining = object.__new__(type(self)), iter(children)
        own = vars(new)
        own.update(vars(self))
        for name in self.__match_args__:
            if isinstance(value := own[name], Tree):
                own[name] = next(remaining)
            elif _holds_nodes(value):
                own[name] = tuple(islice(remaining, len(value)))
        new.__post_init__()
        return new

    def rewrite(self, replacement: Callable[[Node], Node | None]) -> Node:
        """From the top down. Where `replacement` gives None, the children are rewritten."""
        node = cast(Node, self)
        return replacement(node) or node.over(
            *[each.rewrite(replacement) for each in self.children]
        )


def _holds_nodes(value: object) -> bool:
    return type(value) is tuple and bool(value) and isinstance(value[0], Tree)
