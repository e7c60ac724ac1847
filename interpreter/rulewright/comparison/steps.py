"""Tells the caller's `progress` of each case, search and house rule that is finished."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rulewright.diagnostics.watch import Item, Progress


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
