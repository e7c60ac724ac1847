"""The values that inputs can take, as something to list, to sample and to simplify."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain, combinations, product, zip_longest
from math import ceil, floor, inf, log10, prod
from random import Random
from typing import Any, Protocol

from rulewright.language.numbers import Number, simplest

_LONGEST_SAMPLED_LIST = 8
_MOST_DIGITS = 100
_LEFT_OUT = object()


class Space(Protocol):
    @property
    def size(self) -> float: ...
    @property
    def plainest(self) -> Any: ...
    def every(self) -> Iterator[Any]:
        """All the values of a finite space, the simplest first."""

    def sample(self, rng: Random, at_edges: bool) -> Any: ...
    def simpler(self, value: Any) -> Iterator[Any]: ...


@dataclass
class Listed:
    values: Sequence[Any]
    is_complete: bool = True

    @property
    def size(self) -> float:
        return len(self.values) if self.is_complete else inf

    @property
    def plainest(self) -> Any:
        return self.values[0]

    def every(self) -> Iterator[Any]:
        return iter(self.values)

    def sample(self, rng: Random, at_edges: bool) -> Any:
        return rng.choice(self.values)

    def simpler(self, value: Any) -> Iterator[Any]:
        return iter(self.values[: self.values.index(value) if value in self.values else None])


@dataclass
class Numbers:
    low: Number | float
    high: Number | float
    whole: bool
    start: Number
    """The simplest: the default, or else the nearest to 0."""
    edges: Sequence[Number]
    turns: Sequence[Number] = ()
    """The edges that this very input is compared with."""

    # A sheet has hundreds of numbers, and a search leaves most of them alone.
    @cached_property
    def _edges(self) -> list[Number]:
        near: set[Any] = {edge + step for edge in self.edges for step in (-1, 0, 1)}
        near |= {floor(edge) for edge in near} | {self.start, self.low, self.high}
        return sorted(each for each in near if self._holds(each))

    @cached_property
    def _turns(self) -> list[Number]:
        own = (turn + step for turn in self.turns for step in (-1, 0, 0, 1))
        return [each for each in own if self._holds(each)]

    @cached_property
    def _reach(self) -> int:
        return max(20, 2 * ceil(max((max(n, -n) for n in self.edges), default=0)))

    def _holds(self, number: Any) -> bool:
        return (
            abs(number) != inf
            and self.low <= number <= self.high
            and not (self.whole and number % 1)
        )

    @property
    def size(self) -> float:
        is_finite = self.whole and -inf < self.low and self.high < inf
        return (
            floor(self.high) - ceil(self.low) + 1
            if is_finite
            else 1
            if self.low == self.high
            else inf
        )

    @property
    def plainest(self) -> Any:
        return self.start

    def every(self) -> Iterator[Any]:
        values = range(ceil(self.low), floor(self.high) + 1) if self.whole else [self.start]
        return iter(sorted(values, key=lambda each: (abs(each - self.start), -each)))

    def sample(self, rng: Random, at_edges: bool) -> Any:
        if at_edges:
            return rng.choice(self._turns if self._turns and rng.random() < 0.7 else self._edges)
        reach = rng.choice([8, 20, 20, self._reach, self._reach, max(600, self._reach)])
        low = self.low if self.low > -inf else self.start - rng.choice([0, reach])
        high = self.high if self.high < inf else max(low, self.start) + reach
        parts = 1 if self.whole else rng.choice([1, 1, 2, 4, 10])
        first, last = ceil(low * parts), floor(high * parts)
        return simplest(Fraction(rng.randint(first, last), parts)) if first <= last else self.start

    def simpler(self, value: Any) -> Iterator[Any]:
        if not (gap := value - self.start):
            return iter(())
        direction = 1 if gap > 0 else -1
        near = [self.start + direction * step for step in range(min(12, ceil(abs(gap))))]
        edges = [each for each in self._edges if 0 < (each - self.start) * direction < abs(gap)]
        halves = [value - int(gap / Fraction(2**power)) for power in range(1, 12)]
        candidates = [*near, *edges[::direction][:40], int(value), *halves, value - direction]
        return (
            each
            for each in dict.fromkeys(candidates)
            if self._holds(each) and abs(each - self.start) < abs(gap)
        )


@dataclass
class Subsets:
    options: Sequence[Any]

    @property
    def size(self) -> float:
        return float(2 ** min(len(self.options), 60))

    @property
    def plainest(self) -> Any:
        return []

    def every(self) -> Iterator[Any]:
        sizes = range(len(self.options) + 1)
        return (list(each) for size in sizes for each in combinations(self.options, size))

    def sample(self, rng: Random, at_edges: bool) -> Any:
        if not at_edges and rng.random() < 0.6:
            return [each for each in self.options if rng.random() < 0.5]
        most = len(self.options)
        return rng.sample(
            self.options, min(most, rng.choice([0, 1, 1, 2, 3, rng.randint(0, most)]))
        )

    def simpler(self, value: Any) -> Iterator[Any]:
        return ([each for each in value if each != dropped] for dropped in value)


@dataclass
class Lists:
    item: Space
    longest: int | None = None

    @property
    def size(self) -> float:
        if self.longest is None or self.longest * log10(self.item.size) > _MOST_DIGITS:
            return inf
        return sum(self.item.size**length for length in range(self.longest + 1))

    @property
    def plainest(self) -> Any:
        return []

    def every(self) -> Iterator[Any]:
        items = list(self.item.every()) if self.longest else []
        lengths = range((self.longest or 0) + 1)
        return (list(each) for length in lengths for each in product(items, repeat=length))

    def sample(self, rng: Random, at_edges: bool) -> Any:
        most = _LONGEST_SAMPLED_LIST if self.longest is None else self.longest
        length = min(most, rng.choice([0, 1, 1, 2, 3, rng.randint(0, most)]))
        return [self.item.sample(rng, at_edges) for _ in range(length)]

    def simpler(self, value: Any) -> Iterator[Any]:
        for place in range(len(value)):
            yield [*value[:place], *value[place + 1 :]]
        for place, item in enumerate(value):
            for other in self.item.simpler(item):
                yield [*value[:place], other, *value[place + 1 :]]


@dataclass
class Items:
    """A list whose length is settled."""

    spaces: Sequence[Space]
    """One for each item."""

    @property
    def size(self) -> float:
        return prod(float(each.size) for each in self.spaces)

    @property
    def plainest(self) -> Any:
        return [each.plainest for each in self.spaces]

    def every(self) -> Iterator[Any]:
        return map(list, product(*(each.every() for each in self.spaces)))

    def sample(self, rng: Random, at_edges: bool) -> Any:
        return [each.sample(rng, at_edges) for each in self.spaces]

    def simpler(self, value: Any) -> Iterator[Any]:
        for place, each in enumerate(self.spaces):
            for other in each.simpler(value[place]):
                yield [*value[:place], other, *value[place + 1 :]]


@dataclass
class OrLeftOut:
    """An input whose default is not the same on both sides, so that leaving it out is a case."""

    given: Space
    plainest = _LEFT_OUT

    @property
    def size(self) -> float:
        return self.given.size + 1

    def every(self) -> Iterator[Any]:
        return chain([_LEFT_OUT], self.given.every())

    def sample(self, rng: Random, at_edges: bool) -> Any:
        return _LEFT_OUT if rng.random() < 0.3 else self.given.sample(rng, at_edges)

    def simpler(self, value: Any) -> Iterator[Any]:
        return chain([_LEFT_OUT], self.given.simpler(value))


def given(inputs: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in inputs.items() if value is not _LEFT_OUT}


@dataclass
class Fields:
    """A rule's inputs. Those that do not bear on the question have a space of one value."""

    spaces: dict[str, Space]
    sheets: dict[str, dict[str, Any]]
    """Sheets to start from, written out."""
    rule: str = ""

    @property
    def size(self) -> float:
        return prod(float(each.size) for each in self.spaces.values())

    @property
    def plainest(self) -> Any:
        return given({name: each.plainest for name, each in self.spaces.items()})

    def every(self) -> Iterator[Any]:
        ranked = sorted(
            product(*(list(enumerate(each.every())) for each in self.spaces.values())),
            key=lambda picks: sum(rank for rank, _ in picks),
        )
        return (
            given({n: v for n, (_, v) in zip(self.spaces, picks, strict=True)}) for picks in ranked
        )

    def sample(self, rng: Random, at_edges: bool) -> Any:
        if self.sheets and rng.random() < 0.1:
            return self.changed(rng.choice(list(self.sheets)), rng, at_edges)
        stay = rng.choice([0, 0.5, 0.8]) if at_edges or rng.random() < 0.1 else 0
        inputs = {
            name: each.plainest
            if rng.random() < stay
            else each.sample(rng, at_edges and rng.random() < 0.7)
            for name, each in self.spaces.items()
        }
        return given(inputs)

    def written_out(self, value: Any) -> dict[str, Any]:
        return dict(self.sheets.get(value, {}) if isinstance(value, str) else value)

    def changed(self, value: Any, rng: Random, at_edges: bool) -> dict[str, Any]:
        """A known case with one input drawn anew."""
        inputs = self.written_out(value)
        if free := [name for name, each in self.spaces.items() if each.size > 1]:
            name = rng.choice(free)
            space = self.spaces[name]
            is_nested = isinstance(space, Fields) and name in inputs
            inputs[name] = (
                space.changed(inputs[name], rng, at_edges)
                if is_nested and isinstance(space, Fields)
                else space.sample(rng, at_edges)
            )
        return given(inputs)

    def simpler(self, value: Any) -> Iterator[Any]:
        inputs = self.written_out(value)
        if inputs != value:
            yield inputs
        for name, old in inputs.items():
            if name not in self.spaces:
                yield {key: each for key, each in inputs.items() if key != name}
                continue
            for other in self.spaces[name].simpler(old):
                yield given(inputs | {name: other})


@dataclass
class Alternatives:
    """An input that takes any of several rules."""

    spaces: Sequence[Fields]

    @property
    def size(self) -> float:
        return sum(each.size for each in self.spaces)

    @property
    def plainest(self) -> Any:
        return self.spaces[0].plainest

    def every(self) -> Iterator[Any]:
        turns = zip_longest(*(each.every() for each in self.spaces))
        return (each for turn in turns for each in turn if each is not None)

    def sample(self, rng: Random, at_edges: bool) -> Any:
        return rng.choice(self.spaces).sample(rng, at_edges)

    def simpler(self, value: Any) -> Iterator[Any]:
        for each in self.spaces:
            if (
                value in each.sheets
                if isinstance(value, str)
                else value.keys() <= each.spaces.keys()
            ):
                yield from each.simpler(value)
