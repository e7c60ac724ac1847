"""The forms that one answer can take."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from rulewright.language.plain_values import as_json
from rulewright.render.cells import Rows
from rulewright.render.lines import Line
from rulewright.render.pages.engine import Page


class View(NamedTuple):
    """Each form is made only when it is asked for. `lines` takes the width of the screen."""

    lines: Callable[[int], Iterable[Line]]
    data: Callable[[], Any]
    page: Callable[[], Page] | None = None
    table: Callable[[], Rows] | None = None
    markdown: Callable[[], str] | None = None
    faults: Callable[[], Iterable[Line]] = tuple
    """Why the exit status is not 0, for when the rest goes to a file."""


def json_of(view: View) -> Any:
    return as_json(view.data())
