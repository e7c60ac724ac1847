"""From a name or a path to a Ruleset, or to its diagnostics."""

import os

from rulewright.api.ruleset import Ruleset
from rulewright.checker.game import check_game
from rulewright.definitions.merge import read_definitions
from rulewright.runtime.program import Program
from rulewright.source.diagnostics import Diagnostic, Report, TooManyErrors
from rulewright.source.errors import RulesetError
from rulewright.source.spans import Source, Span

Target = str | os.PathLike[str]


def load(ruleset: Target) -> Ruleset:
    """Loads a shipped name, a path, a stack such as `base+variant`, or a git `REVISION:path`.

    Raises RulesetError, with every error found, if it does not pass `check`.
    """
    program, diagnostics = _read(ruleset)
    if not program:
        raise RulesetError(diagnostics)
    return Ruleset(program, os.fsdecode(ruleset))


def check(ruleset: Target) -> list[Diagnostic]:
    """Every error and warning in a ruleset, errors first. It does not raise."""
    return _read(ruleset)[1]


def _read(target: Target) -> tuple[Program | None, list[Diagnostic]]:
    report = Report(gives_up=True)
    name = os.fsdecode(target) if isinstance(target, str | bytes | os.PathLike) else None
    nowhere = Span(Source(name or repr(target), ""), 0, 0)
    if name is None:
        report.error(nowhere, "missing-file", "this is not a name or a path", "give one as text")
        return None, report.diagnostics
    try:
        merged = read_definitions(name, report)
        program = Program(check_game(merged, report)) if merged else None
        if program and not report.error_count:
            for error in program.work_out_constants():
                report.error(error._span or nowhere, "bad-constant", error.message, error.hint)
    except TooManyErrors:
        program = None
        report.error(nowhere, "limit", "there are too many errors to list", "mend these first")
    except RecursionError:
        program, report = None, Report()
        report.error(nowhere, "limit", "this ruleset is nested too deeply", "flatten it")
    return None if report.error_count else program, report.diagnostics
