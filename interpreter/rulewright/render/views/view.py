"""The forms that one answer can take."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from rulewright.diagnostics.work import Allowance, Made, spend
from rulewright.language.plain_values import as_json
from rulewright.render.cells import Rows
from rulewright.render.lines import Line
from rulewright.render.pages.engine import Page

_LINE_WORK = 80


class View(NamedTuple):
    """Each form is made only when it is asked for. `lines` takes the width of the screen."""

    lines: Callable[[int], Iterable[Line]]
    data: Callable[[], Any]
    page: Callable[[], Page] | None = None
    table: Callable[[], Rows] | None = None
    markdown: Callable[[], str] | None = None
    faults: Callable[[], Iterable[Line]] = tuple
    """Why the exit status is not 0, for when the rest goes to a file."""
    allowance: Callable[[], Allowance] | None = None
    """For the making of one form. None if an earlier budget has bounded the answer's size."""

    def make(self, form: Callable[..., Made], *arguments: Any) -> Made:
        return self.allowance().running(form, *arguments) if self.allowance else form(*arguments)


def json_of(view: View) -> Any:
    return view.make(lambda: as_json(view.data()))


def lines_of(view: View, width: int) -> list[Line]:
    return view.make(lambda: list(map(_paid, view.lines(width))))


def _paid(line: Line) -> Line:
    spend(_LINE_WORK + sum([len(text) for text, _ in line.body]) // 4)
    return line
