"""The `roll` command."""

import click

from rulewright.api.bare_expressions import odds, throw
from rulewright.api.randomness import fresh_seed
from rulewright.cli.options import sampling
from rulewright.cli.output import Answer, answering
from rulewright.cli.progress import progress_bar
from rulewright.render.views.odds import odds_view
from rulewright.render.views.results import throw_view


@click.command("roll", context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, required=True, metavar="EXPRESSION")
@click.option("--odds", "wants_odds", is_flag=True, help="Chart the exact odds; roll nothing.")
@sampling
@answering("json")
def command(
    words: tuple[str, ...],
    wants_odds: bool,
    samples: int | None,
    seed: int | None,
    budget: int | None,
) -> Answer:
    """Roll dice, or work out any expression.

    \b
    Examples:
      rulewright roll "4d6kh3 + 2"
      rulewright roll "count(f >= 5 for f in faces(6d6))" --odds
    """
    # Options pass as words so that an expression may start with a minus.
    if option := next((word for word in words if word[:2] == "--" and word[2:3].isalpha()), None):
        raise click.NoSuchOption(
            option, possibilities=["--budget", "--json", "--odds", "--samples", "--seed"]
        )
    expression = " ".join(words)
    if wants_odds or samples:
        with progress_bar("rolling" if samples else "working") as progress:
            seed = seed if samples else None
            found = odds(expression, samples=samples, seed=seed, budget=budget, progress=progress)
        return Answer(odds_view(found))
    thrown = throw(expression, seed=fresh_seed() if seed is None else seed)
    return Answer(throw_view(thrown, thrown.seed if thrown.is_random else seed))
