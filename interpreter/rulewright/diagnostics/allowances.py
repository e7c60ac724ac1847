"""The allowances for showing an answer: its lines, its data, its page or its explanation."""

from functools import partial

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import out_of_work
from rulewright.diagnostics.work import Allowance, work_left


def allowance(work: int, message: str, hint: str) -> Allowance:
    return Allowance(work, partial(out_of_work, message, hint))


def for_showing(what: str, hint: str, more: int = 0) -> Allowance:
    """`more` is for a large ruleset or roster, which has more to show."""
    return allowance(limits.SHOW_WORK + more, f"{what} would take too much work to show", hint)


def for_extras(more: int) -> Allowance:
    """For what a page or a book can do without, such as the working behind a figure.

    It is a part of the allowance that is running.
    """
    work = min(limits.SHOW_WORK + more, work_left() * 3 // 4)
    return allowance(work, "there is no more work for extras", "")
