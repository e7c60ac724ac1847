"""Lets answers draw themselves in a notebook, without importing the package that draws."""

from collections.abc import Callable

painters: list[Callable[[object], str]] = []
"""`rulewright/__init__.py` puts one here."""


class Drawn:
    __slots__ = ()

    def _repr_html_(self) -> str:
        return painters[-1](self)
