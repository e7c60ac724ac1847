"""Diagnostics and errors."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from rulewright.diagnostics.errors import InputError, RulesetError, RulewrightError
from rulewright.diagnostics.messages import Diagnostic
from rulewright.diagnostics.wording import counted
from rulewright.language.plain_values import as_json
from rulewright.render.lines import BLANK, Line, Style, text

_QUOTED = re.compile(r"( *[0-9]* \| )(.*)")


def message_lines(message: str, style: Style) -> Iterator[Line]:
    """Styles a diagnostic or an error. A quoted line never wraps away from its caret."""
    for line in message.split("\n"):
        if quoted := _QUOTED.fullmatch(line):
            yield Line([(quoted[1], "dim"), (quoted[2], "" if quoted[1].strip(" |") else style)])
        elif line.startswith("  hint: "):
            yield Line([(line[:8], "cyan")], [(line[8:], "")])
        else:
            yield Line((), [(line, "" if line.startswith(" ") else style)])


def diagnostic_lines(diagnostics: Sequence[Diagnostic]) -> Iterator[Line]:
    for each in diagnostics:
        yield from message_lines(str(each), "red" if each.severity == "error" else "yellow")
        yield BLANK


def check_summary(name: str, diagnostics: Sequence[Diagnostic]) -> Line:
    errors = sum(each.severity == "error" for each in diagnostics)
    counts = [(errors, "error"), (len(diagnostics) - errors, "warning")]
    found = ", ".join(counted(number, noun) for number, noun in counts if number)
    return text(
        f"{name}: {found or 'no problems'}", "red" if errors else "yellow" if found else "green"
    )


def error_lines(error: RulewrightError) -> Iterator[Line]:
    has_own_label = isinstance(error, RulesetError) or ": error: " in error.message
    return message_lines(str(error) if has_own_label else f"error: {error}", "red")


def error_json(error: RulewrightError) -> dict[str, Any]:
    kind = next(each for each in type(error).__mro__ if RulewrightError in each.__bases__)
    found = {
        "kind": kind.__name__,
        "message": str(error),
        "diagnostics": error.diagnostics if isinstance(error, RulesetError) else [],
        "problems": error.problems if isinstance(error, InputError) else [],
    }
    return {"error": as_json(found)}
