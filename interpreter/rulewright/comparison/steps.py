"""Tells the caller's `progress` of each case, search and house rule that is finished."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rulewright.diagnostics.watch import Item, Progress

_PARTS = 1000


@dataclass
class Steps:
    progress: Progress | None
    total: int
    done: int = 0

    def counted(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            yield item
            self.done = min(self.done + 1, self.total)
            if self.progress:
                self.progress(self.done, self.total)

    def set_aside(self) -> Progress:
        """Most of the total, for one long piece of work. Call it before anything is counted."""
        self.total += _PARTS
        told = 0

        def tell(done: int, total: int) -> None:
            nonlocal told
            self.done, told = self.done + _PARTS * done // total - told, _PARTS * done // total
            if self.progress:
                self.progress(self.done, self.total)

        return tell


def part_of(progress: Progress | None, number: int, parts: int) -> Progress | None:
    """The `progress` for one of some equal parts of the work."""
    if progress is None:
        return None
    return lambda done, total: progress(_PARTS * number + _PARTS * done // total, _PARTS * parts)
