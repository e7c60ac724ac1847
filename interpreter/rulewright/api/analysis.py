"""The one way from a ruleset's name to all that is known of it, however broken it is."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from rulewright.checker.check_game import check_game
from rulewright.definitions.layers import LayerReader
from rulewright.definitions.merge import merge
from rulewright.definitions.paths import locate
from rulewright.diagnostics.messages import Diagnostic, Mistake, Report, TooManyErrors
from rulewright.diagnostics.spans import Span
from rulewright.runtime.program import Program
from rulewright.sources.files import DISK, Files


@dataclass
class Analysis:
    target: str
    diagnostics: list[Diagnostic] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    """Every file that was read: bases, includes and tables too."""
    program: Program | None = None
    """None if there is an error."""


def analyse(target: object, files: Files = DISK) -> Analysis:
    name = os.fsdecode(target) if isinstance(target, str | bytes | os.PathLike) else None
    found, report = Analysis(name or ""), Report(gives_up=True)
    nowhere = Span.of_file(name or repr(target))
    try:
        if name is None:
            raise Mistake(
                nowhere, "missing-file", "this is not a name or a path", "give one as text"
            )
        stack, folder = locate(name, files)
        reader = LayerReader(folder.files, report)
        found.files = reader.read
        tops = reader.stack(stack, folder.path)
        merged = merge(tops, report) if reader.complete else None
        program = Program(check_game(merged, report)) if merged else None
        if program and not report.error_count:
            for error in program.work_out_constants():
                report.error(error.span or nowhere, "bad-constant", error.message, error.hint)
            found.program = None if report.error_count else program
    except Mistake as mistake:
        report.add(mistake.diagnostic)
    except TooManyErrors:
        report.give_up(nowhere, "there are too many errors to list", "mend these first")
    except RecursionError:
        report = Report()
        report.give_up(nowhere, "this ruleset is nested too deeply", "flatten it")
    found.diagnostics = report.diagnostics
    return found
