"""`rulewright.diff`."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from rulewright.api.load import Target, load
from rulewright.api.odds import require_count
from rulewright.api.paired_cells import sampler_for
from rulewright.api.ruleset import Ruleset, program_of
from rulewright.checker.coerce_inputs import Fitter, match_name
from rulewright.checker.misfits import Misfit
from rulewright.checker.roster_files import open_roster, split_row
from rulewright.checker.sheet_files import read_sheet
from rulewright.checker.typed_inputs import typed_inputs
from rulewright.comparison.cases import Case, portable
from rulewright.comparison.compare import compare
from rulewright.comparison.each_variant import Weigher
from rulewright.comparison.report import Comparison
from rulewright.comparison.stacks import Stack
from rulewright.comparison.steps import part_of
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.messages import tell
from rulewright.diagnostics.notebook_hook import Drawn
from rulewright.diagnostics.watch import Event, Progress, watched
from rulewright.diagnostics.wording import listed, suggest
from rulewright.documents.grids import is_grid
from rulewright.ir.rules import Game

Sheet = Mapping[str, Any] | Target


class Diff(Comparison, Drawn):
    """How two rulesets differ. It is false if they do not."""

    def __repr__(self) -> str:
        counts = f"{len(self.changes)} changes, {len(self.effects)} effects"
        return f"<Diff of {self.old} and {self.new}: {counts}>"


def diff(
    old: Ruleset | Target,
    new: Ruleset | Target,
    *,
    rule: str | None = None,
    sheets: Iterable[Sheet] = (),
    each: bool = False,
    samples: int | None = None,
    seed: int | None = None,
    budget: int | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Diff:
    """What changed between two rulesets, what it reaches, what it does, and where else it bites.

    Each side is a name, a path, a git `REVISION:path` or a loaded ruleset. `rule` narrows it to a
    rule or to `rule.value`. `sheets` are more cases to try: files, or mappings of inputs.
    `each` weighs each variant of a stack. `samples` estimates what exact odds cannot reach.
    """
    require_count("budget", budget)
    sampler = sampler_for(samples, seed)

    def work(report: Progress | None) -> Diff:
        first, second = (program_of(s if isinstance(s, Ruleset) else load(s)) for s in (old, new))
        games = first.game, second.game
        name, value = (None, None) if rule is None else _narrowed(games, str(rule))
        several = [sheets] if isinstance(sheets, str | Mapping | os.PathLike) else sheets
        # A rule that a variant adds has a figure too, with and without each of the others.
        owners = (games[1], games[1]) if each and name and name not in games[0].rules else games
        cases = [
            case for n, sheet in enumerate(several, 1) for case in _cases(owners, name, sheet, n)
        ]
        allowed = budget or (limits.ODDS_WORK if name else limits.DIFF_WORK)
        asked = cases, name, value, allowed
        if not each:
            return Diff(**vars(compare((first, second), *asked, report, sampler)))
        weigher = Weigher(Stack(first, second), *asked, sampler)
        whole = compare(
            (first, second), *asked, part_of(report, 0, 2), sampler, is_brief=bool(cases)
        )
        return Diff(**vars(replace(whole, each=weigher.each(whole, part_of(report, 1, 2)))))

    return watched(work, progress, cancel)


def _narrowed(games: tuple[Game, Game], text: str) -> tuple[str, str | None]:
    written, _, value = text.partition(".")
    rules = {**games[0].rules, **games[1].rules}
    if (rule := match_name(written, rules)) is None:
        raise InputError(f"neither side has a rule `{written}`", suggest(written, rules))
    values = [name for game in games if rule in game.rules for name in game.rule(rule).values]
    if value and not match_name(value, set(values)):
        raise InputError(
            f"`{rule}` has no value `{value}` on either side", suggest(value, dict.fromkeys(values))
        )
    return rule, match_name(value, set(values))


def _cases(games: tuple[Game, Game], rule: str | None, sheet: Sheet, number: int) -> Iterator[Case]:
    """One for a sheet, and one for each row of a roster."""
    path, row = ("", "") if isinstance(sheet, Mapping) else split_row(os.fspath(sheet))
    if not is_grid(path):
        yield _case(games, rule, sheet, number)
        return
    shared = [n for n in games[0].rules if n in games[1].rules and rule in (None, n)]
    roster = open_roster(path, games, shared)
    members = [roster.member_named(row)] if row else list(roster)
    tell(roster.report.diagnostics)
    for member in members:
        place = f"{path} row {member.row.number}"
        if member.error:
            raise member.error
        try:
            case = _case(games, roster.rule, member.inputs, 1)
        except InputError as error:
            raise InputError(error.message.replace("Your inputs", place, 1), error.hint) from None
        yield replace(case, name=member.name or place)


def _case(games: tuple[Game, Game], rule: str | None, sheet: Sheet, number: int) -> Case:
    """A sheet does not say which rule it is for, so it must fit just one, or the one named."""
    shared = [n for n in games[0].rules if n in games[1].rules and rule in (None, n)]
    inputs: Any = sheet
    name = (
        f"Your inputs {number}".removesuffix(" 1")
        if isinstance(sheet, Mapping)
        else os.fspath(sheet)
    )
    if not isinstance(sheet, Mapping):
        is_named = any(match_name(name, game.sheets.get(n, ())) for game in games for n in shared)
        inputs = name if is_named else read_sheet(name, *games)
    fits: dict[str, Any] = {}
    faults: list[Misfit] = []
    for candidate, game in ((each, game) for each in shared for game in games):
        if isinstance(inputs, str) and not match_name(inputs, game.sheets.get(candidate, ())):
            continue
        try:
            own = (
                inputs if isinstance(inputs, str) else dict(Fitter(game).written(candidate, inputs))
            )
            Fitter(game).fit_inputs(candidate, own)
            other = games[game is games[0]]
            typed = typed_inputs(game, candidate, own)
            fits.setdefault(candidate, portable(game, other, candidate, typed))
        except Misfit as error:
            faults.append(error)
    with_sheets = [each for each in fits if any(each in game.sheets for game in games)]
    chosen = with_sheets if len(with_sheets) == 1 else list(fits)
    if len(chosen) > 1:
        hint = "say which with `--rule` (in Python, `rule=`)"
        raise InputError(f"`{name}` fits {listed(chosen)} alike", hint)
    if not chosen:
        nearest = min(faults, key=lambda each: len(each.faults), default=None)
        why = f": {nearest.message}" if nearest else ""
        hint = nearest.hint if nearest else "name a rule that both have"
        what = f"does not fit `{rule}`" if rule in shared else "fits no rule that both sides have"
        raise InputError(f"`{name}` {what}{why}", hint)
    return Case(chosen[0], fits[chosen[0]], name, is_sheet=True, is_the_callers=True)
