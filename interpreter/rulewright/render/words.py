"""Values as a reader is shown them."""

from collections.abc import Mapping
from typing import Any

from rulewright.definitions.remarks import spoken
from rulewright.language.plain_values import as_text
from rulewright.syntax.dice_values import Dice


def in_words(value: Any) -> str:
    """Dice keep their label, without which two that differ would read alike."""
    return as_text(_labelled(value))


def without_brackets(value: Any) -> str:
    return ", ".join(map(in_words, value)) if isinstance(value, tuple) else in_words(value)


def for_players(value: Any) -> str:
    """With no brackets, and with `yes` and `no`."""
    if isinstance(value, tuple):
        return ", ".join(map(for_players, value)) or "none"
    if isinstance(value, Mapping):
        return ", ".join(f"{spoken(str(n))} {for_players(each)}" for n, each in value.items())
    return ("yes" if value else "no") if isinstance(value, bool) else in_words(value)


def _labelled(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _labelled(each) for name, each in value.items()}
    if isinstance(value, tuple | list):
        return list(map(_labelled, value))
    return f"{value} {value.label}".rstrip() if isinstance(value, Dice) else value
