"""The `diff` command."""

import click

from rulewright import InputError
from rulewright.api import arguments
from rulewright.api.before_after import before_and_after, side_with
from rulewright.api.diff import Sheet, diff
from rulewright.api.paired_cells import sampler_for
from rulewright.cli.options import settings
from rulewright.cli.output import ANSWER_IS_NO, Answer, answering, wants
from rulewright.cli.progress import progress_bar
from rulewright.cli.warnings import load_aloud
from rulewright.render.views.diffs import cells_view, diff_view


@click.command("diff")
@click.argument("old")
@click.argument("new")
@click.argument("inputs", nargs=-1, metavar="[INPUT=VALUE]...")
@click.option(
    "--rule", metavar="RULE[.VALUE]", help="Compare only this rule or value, in more depth."
)
@click.option(
    "--sheet",
    "sheets",
    multiple=True,
    metavar="NAME|FILE",
    help="Try this sheet too. May be repeated.",
)
@click.option(
    "--vary",
    multiple=True,
    metavar="INPUT[=VALUES]",
    help="Make a before-and-after table of --rule RULE.VALUE.",
)
@click.option(
    "--each", is_flag=True, help="Rank the variants of NEW: each one alone, and each left out."
)
@click.option(
    "--samples",
    type=click.IntRange(1),
    metavar="N",
    help="Where exact odds cost too much, estimate from N rolls with the same dice on both sides.",
)
@click.option(
    "--seed", type=int, metavar="N", help="Roll other dice for --samples. It is 0 unless given."
)
@click.option("--all", "in_full", is_flag=True, help="List every change, case and verdict.")
@click.option(
    "--budget", type=click.IntRange(1), metavar="N", help="The most work that the odds may take."
)
@answering("json", "csv", "markdown", "html")
def command(
    old: str,
    new: str,
    inputs: tuple[str, ...],
    rule: str | None,
    sheets: tuple[str, ...],
    vary: tuple[str, ...],
    each: bool,
    samples: int | None,
    seed: int | None,
    in_full: bool,
    budget: int | None,
) -> Answer:
    """Show what changed between two rulesets, and what that does at the table.

    Either side may be a git revision, as in HEAD~1:my-rules.yaml. With --rule, INPUT=VALUE is one
    more case to try. The exit status is 1 if they differ.

    \b
    Examples:
      rulewright diff tft tft-apocalypse
      rulewright diff HEAD:my-rules.yaml my-rules.yaml --sheet hero.yaml
      rulewright diff tft tft-apocalypse --rule attack.hit --vary DX=9..15
      rulewright diff tft tft-apocalypse --rule skirmish --samples 1000
      rulewright diff tft-apocalypse tft-apocalypse+harsh-trauma+current-strength --each
    """
    if stray := [one for one in inputs if "=" not in one]:
        hint = f"for a variant on top of `{new}`, write `{new}+NAME`; an input is NAME=VALUE"
        raise InputError(f"`diff` takes two rulesets, and `{stray[0]}` would be a third", hint)
    if wants("csv", "xlsx") and not vary:
        hint = "add `--rule RULE.VALUE --vary INPUT`, or write a .md or .html file"
        raise InputError("only a diff with `--vary` is a table", hint)
    sides = load_aloud(old), load_aloud(new)
    name, _, value = (rule or "").partition(".")
    if (inputs and not name) or (vary and not value):
        wanted = "RULE.VALUE" if vary else "RULE"
        raise InputError("it is not said which rule these inputs are for", f"add `--rule {wanted}`")
    if vary:
        if each:
            hint = "give `--each` one case, as INPUT=VALUE, or leave it out"
            raise InputError("`--each` and `--vary` each make a table of their own", hint)
        sampler = sampler_for(samples, seed)
        if sheets[1:]:
            raise InputError("a table starts from one sheet", "give `--sheet` once")
        sheet, question = next(iter(sheets), None), f"{name}.{value}"
        with progress_bar("comparing") as progress:
            cells = before_and_after(
                sides, question, sheet, inputs, vary, budget, progress, sampler
            )
        view = cells_view(cells, old, new, question, settings(sheet, inputs))
        return Answer(view, ANSWER_IS_NO if cells.differ else 0)
    cases: list[Sheet] = list(sheets)
    if inputs:
        side = side_with(sides, name)
        cases = [arguments.read_inputs(side, name, one, inputs) for one in sheets or [None]]
    with progress_bar("comparing") as progress:
        compared = diff(
            *sides,
            rule=rule,
            sheets=cases,
            each=each,
            samples=samples,
            seed=seed,
            budget=budget,
            progress=progress,
        )
    return Answer(diff_view(compared, in_full), ANSWER_IS_NO if compared else 0)
