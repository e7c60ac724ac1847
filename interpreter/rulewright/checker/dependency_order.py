"""Puts things after those that they need, and finds the loops that prevent it."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Item = TypeVar("Item", bound=Hashable)


def in_order(
    items: Iterable[Item], needs: Callable[[Item], Iterable[Item]]
) -> tuple[list[Item], list[list[Item]]]:
    """The order, and each loop. It uses no recursion, since chains can be thousands long."""
    done: dict[Item, None] = {}
    loops = []
    in_a_loop: set[Item] = set()
    for root in items:
        if root in done:
            continue
        path = {root: iter(needs(root))}
        while path:
            current = next(reversed(path))
            for need in path[current]:
                if need in path:
                    if need not in in_a_loop and current not in in_a_loop:
                        trail = list(path)
                        loops.append(trail[trail.index(need) :])
                        in_a_loop.update(loops[-1])
                elif need not in done:
                    path[need] = iter(needs(need))
                    break
            else:
                path.popitem()
                done[current] = None
    return list(done), loops


def show_loop(names: list[str]) -> str:
    shown = names if len(names) <= 12 else [*names[:6], "...", *names[-5:]]
    return " -> ".join([*shown, names[0]])
