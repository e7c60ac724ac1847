"""The `best` command."""

import click

from rulewright import Cancelled
from rulewright.api import arguments, best_arguments
from rulewright.api.best import USUAL_LONGEST, USUAL_SEED, USUAL_WORK
from rulewright.cli.options import set_option, taking_inputs, when_option
from rulewright.cli.output import INTERRUPTED, Answer, answering
from rulewright.cli.progress import progress_bar, stopped_by_ctrl_c
from rulewright.cli.warnings import load_aloud
from rulewright.render.views.best import best_view

_COUNT = click.IntRange(1)


@click.command("best")
@click.argument("ruleset")
@click.argument("question", metavar="RULE.VALUE")
@taking_inputs
@click.option(
    "--vary",
    multiple=True,
    metavar="NAME[=VALUES]...",
    help="Inputs to choose: each over all that it takes, or over 1..8 or A,B,C. Also a constant or "
    "a cell, or +=VARIANT for before and after. By default, every input that is not given.",
)
@click.option("--lowest", is_flag=True, help="Look for the lowest value, not the highest.")
@click.option("--top", type=_COUNT, default=1, metavar="N", help="Show the first N builds.")
@click.option(
    "--longest",
    type=click.IntRange(0),
    metavar="N",
    help=f"The most items in a list that varies; {USUAL_LONGEST} by default.",
)
@when_option
@set_option
@click.option("--save", metavar="FILE", help="Write the build as a new sheet, for --sheet.")
@click.option("--seed", type=int, metavar="N", help=f"Search another way; {USUAL_SEED} by default.")
@click.option("--samples", type=_COUNT, metavar="N", help="Score by N rolls, not by exact odds.")
@click.option(
    "--budget", type=_COUNT, metavar="N", help=f"The work to spend; {USUAL_WORK} by default."
)
@answering("json", "csv", "markdown", "html")
def command(
    ruleset: str,
    question: str,
    inputs: tuple[str, ...],
    base: str | None,
    given: tuple[str, ...],
    vary: tuple[str, ...],
    lowest: bool,
    top: int,
    longest: int | None,
    when: str | None,
    changes: tuple[str, ...],
    save: str | None,
    seed: int | None,
    samples: int | None,
    budget: int | None,
) -> Answer:
    """Find the legal build with the highest value, mean or chance.

    It is proved where it can be; otherwise it is the best found. VALUE may be an expression.
    Ctrl-C stops, and shows the best so far.

    \b
    Examples:
      rulewright best instant-fuzion character.Hits --sheet Bison --vary Physical Combat --top 3
      rulewright best instant-fuzion attack.hit attacker=Bison defender=Bison --vary attacker.Combat
    """
    rules = arguments.with_changes(load_aloud(ruleset), changes)
    rule, value = arguments.read_question(rules, question)
    if save:
        best_arguments.require_a_new_sheet(save)
    fixed, varied = best_arguments.sort_arguments(rules, rule, inputs, vary)
    typed = arguments.read_inputs(rules, rule, base, fixed)
    status = 0
    try:
        with stopped_by_ctrl_c() as cancel, progress_bar("searching") as progress:
            best = rules.best(
                rule,
                value,  # type: ignore[arg-type]  # Several values are refused in words.
                typed,
                vary=best_arguments.read_free(rules, rule, varied),
                lowest=lowest,
                top=top,
                longest=longest,
                given=arguments.read_given(rules, given),
                when=when,
                samples=samples,
                seed=seed,
                budget=budget,
                progress=progress,
                cancel=cancel,
            )
    except Cancelled as cancelled:
        if not cancelled.best:
            raise KeyboardInterrupt from None
        best, status = cancelled.best, INTERRUPTED
    note = best_arguments.save_sheet(best, save) if save else ""
    return Answer(best_view(best, note), status)
