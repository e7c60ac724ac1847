"""Values as text and as JSON data."""

import os
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any

from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.work import spend
from rulewright.language.numbers import show_number
from rulewright.language.scales import Rung

_AS_THEY_ARE = str | int | float


class Notation:
    """A value whose JSON is its text."""


def as_text(value: Any) -> str:
    spend(12 + (len(value) // 4 if value.__class__ is str else 0))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{name}: {as_text(each)}' for name, each in value.items())}}}"
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(as_text, value))}]"
    is_number = isinstance(value, int | Fraction) and not isinstance(value, Rung)
    return show_number(value) if is_number else str(value)


def as_json(value: Any) -> Any:
    """Fractions become text such as "7/2", and named rungs their names."""
    spend(20 + (len(value) // 4 if value.__class__ is str else 0))  # With writing it out.
    if value is None or isinstance(value, _AS_THEY_ARE):
        return value
    if isinstance(value, Mapping):
        return {str(name): as_json(each) for name, each in value.items()}
    if isinstance(value, tuple | list):
        return [as_json(each) for each in value]
    if isinstance(value, Rung):
        return value.name or as_json(value.worth)
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else show_number(value)
    if isinstance(value, Notation):
        return str(value)
    if is_dataclass(value):
        return {
            each.name: as_json(getattr(value, each.name)) for each in fields(value) if each.repr
        }
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise InputError(f"this `{type(value).__name__}` has no JSON form", "give an answer or a value")
