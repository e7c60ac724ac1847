"""`eval --sheet roster.csv`: evaluates every row, and goes on past a bad one."""

import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from rulewright.api.odds import fresh_seed
from rulewright.api.roster_files import Member, Roster, read_roster_file
from rulewright.api.ruleset import Ruleset
from rulewright.checker.coerce_inputs import Misfit, first_step, match_name
from rulewright.checker.queries import fit_given
from rulewright.cli.inputs import Gathered
from rulewright.cli.output import ANSWER_IS_NO, CANNOT, Answer
from rulewright.diagnostics.errors import InputError, RulewrightError
from rulewright.diagnostics.wording import suggest
from rulewright.documents.csv import is_csv
from rulewright.ir.rules import Rule
from rulewright.render import rosters
from rulewright.render.lines import BLANK, Line, Screen, heading, text
from rulewright.render.rosters import Outcome


def names_a_roster(rules: Ruleset, rule: Rule, sheet: str) -> bool:
    named = rules._program.game.sheets.get(rule.name, ())
    return is_csv(sheet) and not match_name(sheet, named)


def evaluate_roster(
    rules: Ruleset,
    rule: Rule,
    path: str,
    shared: Gathered,
    seed: int | None,
    explain: Sequence[str],
    wants_csv: bool,
) -> Answer:
    """`shared` holds the inputs and givens that apply to every row."""
    _check_once(rules, rule, shared, explain)
    roster = Roster(read_roster_file(path), rules._program.game, rule.name, shared.inputs)
    chosen = fresh_seed() if seed is None else seed
    outcomes = list(_outcomes(rules, rule, roster, shared, chosen, explain))
    rolled = rule.rolls and any(not each.result or each.result._tape for each in outcomes)
    shown_seed = chosen if rolled else seed
    Screen(sys.stderr).show(rosters.failure_lines(outcomes))
    sys.stderr.flush()

    def lines(width: int) -> Iterator[Line]:
        yield from heading(path, f"{rule.name}, {rules.title}")
        yield from rosters.roster_lines(rule, outcomes, width)
        if rolled:
            yield from [
                BLANK,
                text(f"seed {chosen}: add --seed {chosen} to roll the same again", "dim"),
            ]

    def data() -> list[dict[str, Any]]:
        common = {"ruleset": rules.name, "rule": rule.name, "seed": shown_seed}
        return [rosters.outcome_json(each, common) for each in outcomes]

    status = ANSWER_IS_NO if any(each.violations for each in outcomes) else 0
    status = CANNOT if any(each.error for each in outcomes) else status
    verbatim = rosters.roster_csv(rule, outcomes, shown_seed) if wants_csv else None
    return Answer(lines, data, status, verbatim)


def _check_once(rules: Ruleset, rule: Rule, shared: Gathered, explain: Sequence[str]) -> None:
    """A slip on the command line is reported once, and not as a fault of every row."""
    fitter = rules._program.fitter
    fit_given(fitter, rule, shared.given)
    for key, value in shared.inputs.items():
        first, rest = first_step(key)
        if not (name := match_name(first, rule.inputs)):
            raise InputError(f"`{rule.name}` has no input `{first}`", suggest(first, rule.inputs))
        if not rest:
            fitter.fit(rule.inputs[name], value)
    for first, _ in map(first_step, explain):
        if not match_name(first, rule.values):
            raise InputError(f"`{rule.name}` has no value `{first}`", suggest(first, rule.values))


def _outcomes(
    rules: Ruleset, rule: Rule, roster: Roster, shared: Gathered, seed: int, explain: Sequence[str]
) -> Iterator[Outcome]:
    seen: Counter[str] = Counter()

    def dice_for(member: Member) -> random.Random:
        """By its name, or else its inputs: no other row, nor their order, changes its dice."""
        identity = member.name or repr(sorted(member.inputs.items()))
        seen[identity] += 1
        return random.Random(f"{seed:x} {seen[identity]} {identity}")

    for member in roster:
        number, inputs = member.row.number, member.inputs
        try:
            if member.error:
                raise member.error
            if shared.inputs:
                inputs = rules._program.fitter.overlaid(rule.name, inputs, shared.inputs)
            rng = dice_for(member) if rule.rolls else None
            result = rules.evaluate(rule.name, inputs, given=shared.given or None, rng=rng)
            explanations = tuple(map(result.explain, explain))
            yield Outcome(number, member.name, result, result.violations, explanations)
        except Misfit as error:
            yield Outcome(number, member.name, error=roster.placed(member, error))
        except RulewrightError as error:
            # Without its traceback, which would keep every frame of every bad row alive.
            error.__context__ = None
            yield Outcome(number, member.name, error=error.with_traceback(None))
