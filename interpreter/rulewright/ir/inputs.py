"""What an input accepts."""

import re
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor
from typing import Any

from rulewright.definitions.definition import Definition
from rulewright.diagnostics.errors import EvaluationError
from rulewright.diagnostics.wording import listed, shortened, suggest
from rulewright.diagnostics.work import spend
from rulewright.language.metered import SHORT
from rulewright.language.numbers import Number, bounded, show_number
from rulewright.language.tables import Table
from rulewright.language.types import Kind, Type, show

_ORDINARY = 10**9
_RANGE = re.compile(r"(-?[0-9]+)(?:\.\.|[-–])(-?[0-9]+)")


@dataclass(frozen=True, eq=False)
class Input:
    name: str
    type: Type
    whole: bool = False
    low: Number | None = None
    high: Number | None = None
    options: tuple[Any, ...] | None = None
    """The choices or numbers that it offers."""
    item: "Input | None" = None
    is_set: bool = False
    default: Any = None
    """As the designer wrote it. None if the input must be given."""
    definition: Definition | None = None
    table: Table | None = None
    """The table whose keys it takes."""
    is_sheet_name: bool = False
    """A named sheet that leaves it out fills it with its own name."""

    @classmethod
    def of(cls, name: str, wanted: Type) -> "Input":
        """An input that takes any value of a type."""
        item = cls.of(name, wanted.item) if wanted.kind is Kind.LIST else None
        return cls(name, wanted, options=wanted.choices, item=item)

    @property
    def single(self) -> "Input":
        """What each item takes, for a list; otherwise the input itself."""
        return self.item or self

    @property
    def nested_rule(self) -> str:
        """The rule whose results it holds; empty if it holds none, or those of several."""
        return self.item.nested_rule if self.item else self.type.rule

    @property
    def nested_rules(self) -> tuple[str, ...]:
        """The same, with those of `either`."""
        return self.item.nested_rules if self.item else self.type.rules

    @property
    def alternatives(self) -> tuple[str, ...]:
        """For `either`, the rules that it takes."""
        return self.type.alternatives

    def admit(self, value: Any) -> Any:
        """Checks a value of the right type against the range and the choices."""
        if self.plainly_takes(value):
            return value
        spend(12)
        if self.item:
            spend(6 * len(value) + self.is_set * len(self.item.options or ()))
            admitted = tuple([self.item.admit(each) for each in value])
            if self.is_set:
                return tuple(filter(set(admitted).__contains__, self.item.options or ()))
            return admitted
        if self.type.kind is Kind.NUMBER:
            value = bounded(value)
        if not self.admits(value):
            is_off_the_range = self.type.kind is Kind.NUMBER and not self._is_in_range(value)
            shown = show_number(value) if is_off_the_range else show(value, self.type)
            raise self.refusal(shortened(shown))
        return value

    def plainly_takes(self, value: object) -> bool:
        """True of most of what it is given: whole numbers that need no other check."""
        is_plain = value.__class__ is int and self.options is None and not self.type.scale
        return is_plain and value in self.whole_numbers

    @cached_property
    def _offered(self) -> frozenset[Any]:
        return frozenset(self.options or ())

    @cached_property
    def whole_numbers(self) -> range:
        """Those within its bounds. Where it has none, those of an ordinary size."""
        low = -_ORDINARY if self.low is None else ceil(self.low)
        high = _ORDINARY if self.high is None else floor(self.high)
        low, high = max(low, 1 - SHORT), min(high, SHORT - 1)
        return range(low, high + 1) if self.type.kind is Kind.NUMBER else range(0)

    def admits(self, value: Any) -> bool:
        """The same check without the refusal, whose hint is slow to make among many choices."""
        if self.item:
            return all(map(self.item.admits, value))
        is_in_range = self.type.kind is not Kind.NUMBER or self._is_in_range(value)
        return is_in_range and (self.options is None or value in self._offered)

    def _is_in_range(self, value: Number) -> bool:
        scale = self.type.scale
        return not (
            (self.whole and value.denominator != 1)
            or (self.low is not None and value < self.low)
            or (self.high is not None and value > self.high)
            or (scale and scale.put(value) != value)
        )

    def refusal(self, shown: str) -> EvaluationError:
        scale = self.type.scale
        names = [*map(str, self.options or ()), *(scale.named if scale else ())]
        offer = self.table and self.table.offer_key_for(shown)
        hint = offer or suggest(shown, names, f"give {self.describe()}")
        if self.type.kind is Kind.NUMBER and (span := _RANGE.fullmatch(shown)):
            hint += f"; to try a range, `odds` takes `--vary {self.name}={span[1]}..{span[2]}`"
        if self.type.kind is Kind.NUMBER and re.fullmatch("[-+]?[0-9]+,[0-9]+", shown):
            hint = f"write a decimal with a point, `{shown.replace(',', '.')}`, and no other comma"
        return EvaluationError(f"`{self.name}` cannot be `{shown}`", hint)

    def describe(self) -> str:
        if self.item and self.is_set:
            return f"any of {listed(self.item.options or ())}"
        if self.item:
            return f"a list, each {self.item.describe()}"
        if self.options is not None:
            return f"one of {listed(self.options, 'or')}"
        if self.type.kind is Kind.DICE:
            return "dice such as `2d6+1`"
        if self.type.kind is not Kind.NUMBER:
            return "a text" if self.type.kind is Kind.TEXT else str(self.type)
        scale = self.type.scale
        noun = f"{self.type} ({scale})" if scale else "a whole number" if self.whole else "a number"
        low, high = (None if end is None else show(end, self.type) for end in (self.low, self.high))
        if low and high:
            return f"{noun} from {low} to {high}"
        return noun + (f" of at least {low}" if low else f" of at most {high}" if high else "")
