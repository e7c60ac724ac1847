"""The `diff` command."""

import click

from rulewright.api.diffing import Sheet, diff
from rulewright.api.questions import Asking
from rulewright.api.ruleset import Ruleset
from rulewright.api.sweeps import Sweep, run_sweep
from rulewright.cli.inputs import Gathered
from rulewright.cli.output import ANSWER_IS_NO, Answer, answering
from rulewright.cli.paging import paging, settings
from rulewright.cli.remembering import open_ruleset
from rulewright.cli.varying import read_vary
from rulewright.cli.waiting import progress_bar
from rulewright.comparison.sides import are_equal
from rulewright.render.diffs import layouts, tables
from rulewright.render.diffs.data import diff_json
from rulewright.render.diffs.outline import outline
from rulewright.render.pages.diffs import diff_page, tables_page
from rulewright.source.errors import InputError, RulewrightError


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
@click.option("--all", "in_full", is_flag=True, help="List every effect, cause and search.")
@click.option(
    "--budget", type=click.IntRange(1), metavar="N", help="The most work that the odds may take."
)
@click.option("--markdown", is_flag=True, help="Print Markdown, for a forum or a pull request.")
@answering
@paging
def diff_command(
    old: str,
    new: str,
    inputs: tuple[str, ...],
    rule: str | None,
    sheets: tuple[str, ...],
    vary: tuple[str, ...],
    in_full: bool,
    budget: int | None,
    markdown: bool,
) -> Answer:
    """Show what changed between two rulesets, and what that does at the table.

    Either side may be a git revision, as in HEAD~1:my-rules.yaml. With --rule, INPUT=VALUE is one
    more case to try. The exit status is 1 if they differ.

    \b
    Examples:
      rulewright diff tft tft-apocalypse
      rulewright diff HEAD:my-rules.yaml my-rules.yaml --sheet hero.yaml
      rulewright diff tft tft-apocalypse --rule attack.hit \\
          --vary DX=9..15 --vary aim=Body,Leg,Head
    """
    sides = open_ruleset(old), open_ruleset(new)
    name, _, value = (rule or "").partition(".")
    if (inputs and not name) or (vary and not value):
        wanted = "RULE.VALUE" if vary else "RULE"
        raise InputError("it is not said which rule these inputs are for", f"add `--rule {wanted}`")
    if vary:
        if sheets[1:]:
            raise InputError("a table starts from one sheet", "give `--sheet` once")
        before, after = _sweeps(sides, name, Asking(value, budget=budget), sheets, inputs, vary)
        found, title = list(tables.tables(value, before, after)), f"{old} → {new}"
        return Answer(
            lambda width: tables.table_lines(title, found, width),
            lambda: (
                {"old": old, "new": new, "rule": name, "value": value}
                | tables.table_json(before, after)
            ),
            0 if all(are_equal(before[key], after[key]) for key in before) else ANSWER_IS_NO,
            tables.table_markdown(title, found) if markdown else None,
            lambda: tables_page(title, found, settings(next(iter(sheets), None), inputs)),
        )
    cases: list[Sheet] = list(sheets)
    if inputs:
        cases = [
            Gathered(sides[1], sides[1]._rule(name), each, inputs, ()).inputs
            for each in sheets or [None]
        ]
    compared = diff(*sides, rule=rule, sheets=cases, budget=budget)
    told = outline(compared, in_full)
    return Answer(
        lambda width: layouts.terminal_lines(told, width),
        lambda: diff_json(compared),
        ANSWER_IS_NO if compared else 0,
        layouts.markdown(told) if markdown else None,
        lambda: diff_page(told),
    )


def _sweeps(
    sides: tuple[Ruleset, Ruleset],
    rule: str,
    asking: Asking,
    sheets: tuple[str, ...],
    inputs: tuple[str, ...],
    vary: tuple[str, ...],
) -> list[Sweep]:
    gathered = [
        Gathered(each, each._rule(rule), next(iter(sheets), None), inputs, ()) for each in sides
    ]
    first, second = (
        read_vary(each._program.game, each._rule(rule), own, vary)
        for each, own in zip(sides, gathered, strict=True)
    )
    # A bare name stands for all its values, of which only the shared ones can be compared.
    axes = {
        name: [each for each in values if each in second[name]] for name, values in first.items()
    }
    found = []
    for each, own in zip(sides, gathered, strict=True):
        try:
            with own.pointing_at_files(), progress_bar(each.name) as progress:
                found.append(
                    run_sweep(
                        each._program, each._rule(rule), asking, own.inputs, axes, None, progress
                    )
                )
        except RulewrightError as error:
            error.message = f"in `{each.name}`: {error.message}"
            raise
    return found
