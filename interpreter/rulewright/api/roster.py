"""Evaluates every row of a roster, and goes on past a bad one."""

import os
import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from rulewright.api.odds import Given
from rulewright.api.randomness import fresh_seed, require_seed
from rulewright.checker.coerce_inputs import first_step, match_name, shown
from rulewright.checker.misfits import Misfit
from rulewright.checker.queries import fit_given
from rulewright.checker.roster_files import Member, open_roster, split_row
from rulewright.diagnostics import limits
from rulewright.diagnostics.allowances import allowance
from rulewright.diagnostics.errors import InputError, RulewrightError, is_out_of_work
from rulewright.diagnostics.messages import Diagnostic
from rulewright.diagnostics.wording import suggest
from rulewright.diagnostics.work import Allowance
from rulewright.ir.rules import Rule
from rulewright.runtime.explain.explanation import Explanation
from rulewright.runtime.program import Program, evaluation_of
from rulewright.runtime.results import Result, Violation
from rulewright.syntax.slips import sharing_slips


@dataclass(frozen=True)
class Row:
    """What came of one row of a roster: a result, or an error."""

    row: int | None
    """Its number, as a spreadsheet shows it."""
    name: str
    result: Result | None = None
    violations: Sequence[Violation] = ()
    explanations: Sequence[Explanation] = ()
    error: RulewrightError | None = None
    carried: Mapping[str, str] = field(default_factory=dict)
    """Its cells in the columns that are no inputs, by their headings."""


class Roster(list[Row]):
    """A list of rows, with the `path` and `rule` that they come from."""

    def __init__(self, rows: Iterable[Row], program: Program, rule: Rule, path: str) -> None:
        super().__init__(rows)
        self.path, self.rule, self.program = path, rule.name, program
        self.seed: int | None = None
        """Rolls the same dice again. None if none was given and nothing was rolled."""
        self.warnings: list[Diagnostic] = []
        """About its encoding, the columns that are carried along, and rows that are left out."""
        self.is_random = rule.rolls and any(
            each.result is None or evaluation_of(each.result).tape for each in self
        )


@sharing_slips()
def run_roster(
    program: Program,
    rule: Rule,
    evaluate: Callable[..., Result],
    path: str | os.PathLike[str],
    shared: Given,
    given: Given,
    seed: int | None,
    explain: Sequence[str],
) -> Roster:
    if not isinstance(path, str | os.PathLike):
        raise InputError(
            f"`{shown(path)}` is not a path", "give that of a roster, such as a CSV file"
        )
    if not isinstance(shared or {}, Mapping):
        raise InputError("a roster's `inputs` hold for every row", "give a mapping, not a sheet")
    explain = [explain] if isinstance(explain, str) else explain or ()
    _check_once(program, rule, shared or {}, given, explain)
    file_name, only = split_row(os.fspath(path))
    file = open_roster(file_name, [program.game], [rule.name], shared or ())
    chosen, seen = fresh_seed() if seed is None else require_seed(seed), Counter[str]()
    runaways = 0

    def dice_for(member: Member) -> random.Random:
        """By its name, or else its inputs: no other row, nor their order, changes its dice."""
        identity = member.name or repr(sorted(member.inputs.items()))
        seen[identity] += 1
        return random.Random(f"{chosen:x} {seen[identity]} {identity}")

    def row_of(member: Member) -> Row:
        nonlocal runaways
        inputs = member.inputs
        row = partial(Row, member.row.number, member.name, carried=member.carried)
        if member.error:
            return row(error=member.error)
        try:
            inputs = program.fitter.overlaid(rule.name, inputs, shared) if shared else inputs
            rng = dice_for(member) if rule.rolls else None
            roll = partial(evaluate, rule.name, inputs, given=given or None, rng=rng)
            result = _after_runaways(runaways).running(roll) if runaways else roll()
            explanations = tuple(map(result.explain, explain))
            return row(result, result.violations, explanations)
        except Misfit as error:
            return row(error=file.placed(member, error))
        except RulewrightError as error:
            runaways += is_out_of_work(error)
            # Without its traceback, which would keep every frame of every bad row alive.
            error.__context__ = None
            return row(error=error.with_traceback(None))

    members = [file.member_named(only)] if only else file
    roster = Roster(map(row_of, members), program, rule, os.fspath(path))
    roster.warnings = file.report.diagnostics
    roster.seed = chosen if roster.is_random else seed
    return roster


def _after_runaways(count: int) -> Allowance:
    """Each row that runs out of work leaves a tenth for those after it, since all of them may."""
    work = limits.ROLL_WORK // 10 ** min(count, 3)
    message = "this row was stopped early, since an earlier row took too much work"
    return allowance(work, message, "mend the first such row")


def _check_once(
    program: Program, rule: Rule, shared: Mapping[str, object], given: Given, explain: Sequence[str]
) -> None:
    """A slip in what holds for all rows is reported once, and not as a fault of every row."""
    fit_given(program.fitter, rule, given or {})
    for key, value in shared.items():
        first, rest = first_step(key)
        if not (name := match_name(first, rule.inputs)):
            raise InputError(
                f"`{rule.name}` has no input `{first}`", suggest(str(first), rule.inputs)
            )
        try:
            _ = rest or program.fitter.fit(rule.inputs[name], value)
        except Misfit as error:
            raise Misfit(error.under(key)) from None
    for first, _ in map(first_step, explain):
        if not match_name(first, rule.values):
            raise InputError(
                f"`{rule.name}` has no value `{first}`", suggest(str(first), rule.values)
            )
