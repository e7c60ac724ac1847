"""What the checker knows of a value before any input arrives."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from rulewright.diagnostics.wording import listed
from rulewright.diagnostics.work import spend, spend_to_remember
from rulewright.language.numbers import show_number
from rulewright.language.scales import Scale
from rulewright.language.tables import Table


class Kind(Enum):
    NUMBER = auto()
    BOOLEAN = auto()
    TEXT = auto()
    DICE = auto()
    """Dice that are not yet rolled."""
    TEMPLATE = auto()
    """A cell that becomes a text each time that it is read."""
    LIST = auto()
    RECORD = auto()
    RESULT = auto()
    ANY = auto()
    """An item of `[]`, or a value whose mistake is already reported. It fits everywhere."""


@dataclass(frozen=True, slots=True)
class Type:
    kind: Kind
    scale: Scale | None = None
    """Set for a number that is a rung."""
    choices: tuple[str, ...] | None = None
    """What a text can be; None if it can be anything."""
    inner: "Type | None" = None
    rule: str = ""
    alternatives: tuple[str, ...] = ()
    """For a result that can be of several rules, those rules. It then has no `rule`."""
    tables: tuple[Table, ...] = ()
    """The records that a value can be."""
    parts: tuple["Type", ...] = ()
    """The type of each value in a joint outcome of odds."""

    @property
    def item(self) -> "Type":
        return self.inner or ANY

    @property
    def rules(self) -> tuple[str, ...]:
        """The rules that it can be a result of."""
        return self.alternatives or ((self.rule,) if self.kind is Kind.RESULT else ())

    def is_a(self, *kinds: Kind) -> bool:
        return self.kind in kinds or self.kind is Kind.ANY

    @property
    def is_simple(self) -> bool:
        """A number, a condition, a choice or a list of them: what can be compared and printed."""
        if self.kind is Kind.LIST:
            return self.item.is_simple
        return self.kind not in (Kind.RECORD, Kind.RESULT)

    def __str__(self) -> str:
        if self.scale:
            return f"a rung of `{self.scale.name}`"
        if self.kind is Kind.RESULT:
            return f"a whole {listed(self.rules, 'or')}"
        if self.kind is Kind.LIST:
            return "a list" if self.item.kind is Kind.ANY else f"a list (each {self.item})"
        return _WORDS[self.kind]


_WORDS = {
    Kind.NUMBER: "a number",
    Kind.BOOLEAN: "true or false",
    Kind.TEXT: "a choice",
    Kind.DICE: "dice",
    Kind.TEMPLATE: "a template",
    Kind.RECORD: "a row of a table",
    Kind.ANY: "a value",
}

NUMBER = Type(Kind.NUMBER)
BOOLEAN = Type(Kind.BOOLEAN)
TEXT = Type(Kind.TEXT)
DICE = Type(Kind.DICE)
TEMPLATE = Type(Kind.TEMPLATE)
ANY = Type(Kind.ANY)


def list_of(item: Type) -> Type:
    return Type(Kind.LIST, inner=item)


def result_of(*rules: str) -> Type:
    first, *others = different = tuple(dict.fromkeys(rules))
    return Type(Kind.RESULT, alternatives=different) if others else Type(Kind.RESULT, rule=first)


def type_of(literal: object) -> Type:
    if isinstance(literal, str):
        return Type(Kind.TEXT, choices=(literal,))
    return BOOLEAN if isinstance(literal, bool) else NUMBER


def either(*alternatives: Type) -> Type | None:
    """The type that holds them all, or None if there is none."""
    spend_to_remember(sum([35 + len(t.choices or t.tables or t.rules) for t in alternatives]))
    known = [each for each in alternatives if each.kind is not Kind.ANY]
    if not known:
        return ANY
    first = known[0]
    if any(each.kind is not first.kind for each in known):
        return None
    if first.kind is Kind.RESULT:
        return result_of(*(rule for each in known for rule in each.rules))
    if first.kind is Kind.LIST:
        item = either(*(each.item for each in known))
        return item and list_of(item)
    if first.kind is Kind.NUMBER:
        return first if all(each.scale is first.scale for each in known) else NUMBER
    choices = tuple(dict.fromkeys(choice for each in known for choice in each.choices or ()))
    return replace(
        first,
        choices=None if any(each.choices is None for each in known) else choices,
        tables=tuple(dict.fromkeys(table for each in known for table in each.tables)),
    )


def fits(found: Type, wanted: Type) -> bool:
    """Whether one can stand for the other. Ranges and choices are checked apart."""
    if found.kind is wanted.kind is Kind.LIST:
        return fits(found.item, wanted.item)
    if found.kind is wanted.kind is Kind.RESULT:
        return set(found.rules) <= set(wanted.rules)
    return either(found, wanted) is not None


def show(value: Any, of: Type) -> str:
    """A value of a running rule, as a player would write it."""
    spend(12 + (len(value) // 4 if value.__class__ is str else 0))
    if of.kind is Kind.LIST:
        return f"[{', '.join(show(item, of.item) for item in value)}]"
    if of.kind is Kind.RESULT:
        return f"a {' or '.join(of.rules)}"
    if of.kind in (Kind.DICE, Kind.TEMPLATE):
        return str(value)
    if isinstance(value, Table):
        return value.name
    if isinstance(value, bool | str):
        return value if isinstance(value, str) else str(value).lower()
    return str(of.scale.rung(value)) if of.scale else show_number(value)
