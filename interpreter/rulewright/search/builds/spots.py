"""A build is a tree of plain values in the shape of its space. A spot is a part that may vary."""

from collections.abc import Iterator, Mapping
from itertools import chain, product
from typing import Any, NamedTuple, TypeAlias

from rulewright.diagnostics.watch import checkpoint
from rulewright.search.spaces import (
    Alternatives,
    Fields,
    Items,
    Listed,
    Lists,
    Numbers,
    Space,
    Subsets,
)

Inputs: TypeAlias = dict[str, Any]
Path: TypeAlias = tuple[str | int, ...]


class Spot(NamedTuple):
    path: Path
    space: Space
    value: Any

    @property
    def kind(self) -> Path:
        """The same for all the items of a list."""
        return tuple(0 if isinstance(step, int) else step for step in self.path)


def spots(space: Space, value: Any, path: Path = ()) -> Iterator[Spot]:
    """Each whole comes before its parts."""
    match space:
        case Alternatives():
            yield Spot(path, space, value)
            yield from spots(_alternative(space, value), value, path)
        case Fields():
            yield from [Spot(path, space, value)] if path and space.sheets else ()
            for name, each in space.spaces.items():
                yield from spots(each, value[name], (*path, name))
        case Items():
            for place, each in enumerate(space.spaces):
                yield from spots(each, value[place], (*path, place))
        case Lists():
            yield Spot(path, space, value)
            for place, item in enumerate(value):
                yield from spots(space.item, item, (*path, place))
        case _ if space.size > 1:
            yield Spot(path, space, value)


def longest_of(space: Lists) -> int:
    assert space.longest is not None
    return space.longest


def name_of(path: Path) -> str:
    """As it is typed, such as `hero.gear[2].kind`."""
    return "".join(f"[{n + 1}]" if isinstance(n, int) else f".{n}" for n in path).lstrip(".")


def value_at(build: Any, path: Path) -> Any:
    for step in path:
        build = build[step]
    return build


def replaced(build: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    copy = build.copy()
    copy[path[0]] = replaced(build[path[0]], path[1:], value)
    return copy


def conformed(space: Space, value: Any) -> Any:
    """What the space holds that is most like a sheet, or a part of one."""
    match space:
        case Alternatives():
            return conformed(_alternative(space, value), value)
        case Fields():
            written = space.sheets.get(value, {}) if isinstance(value, str) else value
            return {
                name: conformed(each, written[name]) if name in written else each.plainest
                for name, each in space.spaces.items()
            }
        case Items() if len(value) == len(space.spaces):
            return list(map(conformed, space.spaces, value))
        case Lists():
            return [conformed(space.item, item) for item in value[: space.longest]]
        case Subsets():
            return [each for each in space.options if each in value]
        case Numbers() if not (space.whole and value % 1):
            return min(max(value, space.low), space.high)
        case Listed() if value in space.values or not space.is_complete:
            return value
    return space.plainest


def _alternative(space: Alternatives, value: Any) -> Fields:
    def likeness(each: Fields) -> tuple[bool, bool, int]:
        if not isinstance(value, Mapping):
            return value in each.sheets, False, 0
        fits = value.keys() <= each.spaces.keys()
        is_same = fits and all(
            value.get(name) in part.values
            for name, part in each.spaces.items()
            if isinstance(part, Listed) and part.is_complete
        )
        return fits, is_same, -len(each.spaces)

    return max(space.spaces, key=likeness)


def every_build(space: Space) -> Iterator[tuple[int, Any]]:
    """Each value with how far it is from the plainest. None is made before it is wanted."""
    match space:
        case Fields():
            for picks in product(*map(every_build, space.spaces.values())):
                checkpoint()
                build = {name: value for name, (_, value) in zip(space.spaces, picks, strict=True)}
                yield sum([rank for rank, _ in picks]), build
        case Alternatives():
            yield from chain.from_iterable(map(every_build, space.spaces))
        case _:
            for pair in enumerate(space.every()):
                checkpoint()
                yield pair
