"""Diagnostics, errors and the verdicts on examples."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from rulewright.api.example_tests import Verdict
from rulewright.diagnostics.errors import RulesetError, RulewrightError
from rulewright.diagnostics.messages import Diagnostic
from rulewright.diagnostics.wording import counted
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


def diagnostic_json(each: Diagnostic) -> dict[str, Any]:
    keys = ("severity", "code", "message", "file", "line", "column", "hint")
    found = {key: getattr(each, key) for key in (*keys, "end_line", "end_column")}
    return found | {"related": [other._asdict() for other in each.related]}


def error_json(error: RulewrightError) -> dict[str, Any]:
    kind = next(each for each in type(error).__mro__ if RulewrightError in each.__bases__)
    diagnostics = error.diagnostics if isinstance(error, RulesetError) else []
    found = [diagnostic_json(each) for each in diagnostics]
    return {"error": {"kind": kind.__name__, "message": str(error), "diagnostics": found}}


def verdict_lines(name: str, verdicts: Sequence[Verdict]) -> Iterator[Line]:
    for example, faults, errata in verdicts:
        yield Line([("FAIL  ", "red") if faults else ("ok    ", "green")], [(example.name, "")])
        for fault in faults:
            yield from (
                text(line, indent=6) for line in f"{fault.span}: {fault.message}".split("\n")
            )
        for value, printed, correct in errata:
            erratum = f"erratum: the document prints {value} {printed}; its rules give {correct}"
            yield text(erratum, "yellow", indent=6)
    failed = sum(bool(verdict.faults) for verdict in verdicts)
    slips = sum(len(verdict.errata) for verdict in verdicts)
    summary = f"{len(verdicts) - failed} passed, {failed} failed" if verdicts else "no examples"
    summary += f", {counted(slips, 'erratum', 'errata')}" if slips else ""
    yield text(f"{name}: {summary}", "red" if failed else "green")


def verdict_json(verdict: Verdict) -> dict[str, Any]:
    span = verdict.example.span
    return {
        "name": verdict.example.name,
        "rule": verdict.example.rule,
        "file": span.source.name,
        "line": span.line,
        "passed": not verdict.faults,
        "failures": [fault.message for fault in verdict.faults],
        "errata": [erratum._asdict() for erratum in verdict.errata],
    }
