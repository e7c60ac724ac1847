"""Values as a reader is shown them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from rulewright.definitions.remarks import spoken
from rulewright.language.plain_values import as_text
from rulewright.render.figures import decimal
from rulewright.runtime.results import key_of_row
from rulewright.syntax.dice_values import with_label


def in_words(value: Any) -> str:
    """Dice keep their label, without which two that differ would read alike."""
    return as_text(with_labels(value))


def without_brackets(value: Any) -> str:
    """A row of a table also has its key."""
    items = value if isinstance(value, tuple) else [value]
    return ", ".join(
        f"{key_of_row(each)} " * bool(key_of_row(each)) + in_words(each) for each in items
    )


def for_players(value: Any) -> str:
    """With no brackets, with `yes` and `no`, and with 2.65 for 53/20."""
    if isinstance(value, tuple):
        return ", ".join(map(for_players, value)) or "none"
    if isinstance(value, Mapping):
        cells = ", ".join(f"{spoken(str(n))} {for_players(each)}" for n, each in value.items())
        return f"{key} ({cells})" if (key := key_of_row(value)) else cells
    if type(value) is Fraction and value.denominator > 4 and not 1000 % value.denominator:
        return decimal(value, 3).rstrip("0")
    return ("yes" if value else "no") if isinstance(value, bool) else in_words(value)


def with_labels(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: with_labels(each) for name, each in value.items()}
    if isinstance(value, tuple | list):
        return list(map(with_labels, value))
    return with_label(value)
