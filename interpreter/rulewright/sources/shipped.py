"""Finds the grammar, schemas and rulesets, in an installed wheel or in a checkout."""

from pathlib import Path
from typing import Literal

VERSION = "0.1.0"
_PACKAGE = Path(__file__).resolve().parent.parent


def shipped_folder(name: Literal["grammars", "rulesets", "schemas"]) -> Path:
    installed = _PACKAGE / "_data"
    return (installed if installed.is_dir() else _PACKAGE.parent.parent) / name
