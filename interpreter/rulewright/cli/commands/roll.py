"""The `roll` command."""

from dataclasses import replace

import click

from rulewright import Ruleset, RulesetError
from rulewright.api.arguments import with_changes
from rulewright.api.bare_expressions import odds, throw, warnings_of
from rulewright.cli.options import sampling, set_option
from rulewright.cli.output import Answer, answering, wants
from rulewright.cli.progress import progress_bar
from rulewright.cli.seeds import Seeded
from rulewright.cli.warnings import load_aloud, show_warnings
from rulewright.cli.workers import workers
from rulewright.render.views.odds import odds_view
from rulewright.render.views.results import throw_view, throws_view

_MOST_TIMES = 10_000


@click.command("roll", context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, required=True, metavar="EXPRESSION")
@click.option(
    "--in", "ruleset", metavar="RULESET", help="Let it read these tables, constants and rules."
)
@set_option
@click.option("--times", type=click.IntRange(1, _MOST_TIMES), metavar="N", help="Roll N times.")
@click.option("--odds", "wants_odds", is_flag=True, help="Chart the exact odds; roll nothing.")
@sampling
@answering("json", "csv", "html")
def command(
    words: tuple[str, ...],
    ruleset: str | None,
    changes: tuple[str, ...],
    times: int | None,
    wants_odds: bool,
    samples: int | None,
    seed: int | None,
    budget: int | None,
    jobs: int,
) -> Answer:
    """Roll dice, or work out any expression.

    \b
    Examples:
      rulewright roll "4d6kh3 + 2"
      rulewright roll "count(f >= 5 for f in faces(6d6))" --odds
      rulewright roll --in my-game.yaml "roll(hoard)" --times 5
    """
    # Options pass as words so that an expression may start with a minus.
    if option := next((word for word in words if word[:2] == "--" and word[2:3].isalpha()), None):
        flags = [flag for each in command.params for flag in each.opts if flag[:2] == "--"]
        raise click.NoSuchOption(option, possibilities=sorted(flags))
    if times and (wants_odds or samples):
        raise click.UsageError("--times is for rolls; for an estimate of odds, use --samples alone")
    if wants("html") and not (wants_odds or samples):
        raise click.UsageError("a roll has no page, but its odds have: add --odds")
    if changes and ruleset is None:
        raise click.UsageError("--set changes a ruleset: name it with --in")
    expression = " ".join(words)
    within = None if ruleset is None else with_changes(load_aloud(ruleset), changes)
    _check(expression, within)
    if wants_odds or samples:
        label = "rolling" if samples else "working"
        with workers(jobs if samples else 1) as pool, progress_bar(label) as progress:
            found = odds(
                expression,
                samples=samples,
                seed=seed if samples else None,
                budget=budget,
                executor=pool,
                progress=progress,
                within=within,
            )
        return Answer(odds_view(found))
    dice = Seeded(seed)
    with dice.named_on_failure():
        throws = [throw(expression, rng=dice.rng, within=within) for _ in range(times or 1)]
    return Answer(throws_view(throws, dice.seed) if times else throw_view(throws[0], dice.seed))


def _check(expression: str, within: Ruleset | None) -> None:
    try:
        warnings = warnings_of(expression, within)
    except RulesetError as error:
        if within:
            raise
        offer = "name the ruleset that defines it with `--in RULESET`"
        found = [
            replace(each, hint=offer) if each.hint.startswith("define it") else each
            for each in error.diagnostics
        ]
        raise RulesetError(found) from None
    show_warnings(warnings)
