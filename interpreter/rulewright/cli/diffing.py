"""The `diff` command."""

from collections.abc import Container
from itertools import product
from typing import Any

import click

from rulewright.api.diff import Sheet, diff
from rulewright.api.load import load
from rulewright.api.odds import Asking, Progress
from rulewright.api.ruleset import Ruleset
from rulewright.api.sweep_cells import read_axes
from rulewright.api.sweeps import run_sweep
from rulewright.checker.coerce_inputs import first_step, match_name
from rulewright.cli.html_option import paging, settings
from rulewright.cli.inputs import Gathered
from rulewright.cli.output import ANSWER_IS_NO, Answer, answering
from rulewright.cli.progress import progress_bar
from rulewright.cli.varying import read_vary
from rulewright.comparison.sides import are_equal
from rulewright.diagnostics.errors import InputError, RulewrightError, reword
from rulewright.ir.rules import Rule
from rulewright.render.diffs import before_after, layouts
from rulewright.render.diffs.data import diff_json
from rulewright.render.diffs.outline import outline
from rulewright.render.pages.diff_page import diff_page, tables_page
from rulewright.runtime.odds.distribution import Odds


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
    sides = load(old), load(new)
    name, _, value = (rule or "").partition(".")
    if (inputs and not name) or (vary and not value):
        wanted = "RULE.VALUE" if vary else "RULE"
        raise InputError("it is not said which rule these inputs are for", f"add `--rule {wanted}`")
    if vary:
        if sheets[1:]:
            raise InputError("a table starts from one sheet", "give `--sheet` once")
        cells = _cells(sides, name, Asking(value, budget=budget), sheets, inputs, vary)
        found, title = list(before_after.tables(value, cells)), f"{old} → {new}"
        return Answer(
            lambda width: before_after.table_lines(title, found, width),
            lambda: (
                {"old": old, "new": new, "rule": name, "value": value}
                | before_after.table_json(cells)
            ),
            0 if all(are_equal(*pair) for pair in cells.odds.values()) else ANSWER_IS_NO,
            before_after.table_markdown(title, found) if markdown else None,
            lambda: tables_page(title, found, settings(next(iter(sheets), None), inputs)),
        )
    cases: list[Sheet] = list(sheets)
    if inputs:
        side = next((s for s in sides[::-1] if match_name(name, s._program.game.rules)), sides[1])
        cases = [
            Gathered(side, side._rule(name), each, inputs, ()).inputs for each in sheets or [None]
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


def _cells(
    sides: tuple[Ruleset, Ruleset],
    rule: str,
    asking: Asking,
    sheets: tuple[str, ...],
    inputs: tuple[str, ...],
    vary: tuple[str, ...],
) -> before_after.Cells:
    """An input that only one side has is not put to the other."""
    rules = [each._rule(rule) for each in sides]
    gathered, offered = [], []
    for side, own, other in zip(sides, rules, rules[::-1], strict=True):
        typed, varied = (
            [each for each in texts if _has(own, each) or not _has(other, each)]
            for texts in (inputs, vary)
        )
        gathered.append(Gathered(side, own, next(iter(sheets), None), typed, ()))
        offered.append(read_vary(side._program.game, own, gathered[-1], varied))
    # A bare name stands for all its values, of which only the shared ones can be compared.
    axes = {}
    for name in (each.partition("=")[0].strip() for each in vary):
        first, *rest = (each[name] for each in offered if name in each)
        axes[name] = [value for value in first if all(value in each for each in rest)]
    axes, columns = read_axes(axes), []
    for side, own, given, names in zip(sides, rules, gathered, offered, strict=True):
        try:
            with given.pointing_at_files(), progress_bar(side.name) as progress:
                columns.append(_column(side, own, asking, given, axes, names, progress))
        except RulewrightError as error:
            reword(error, f"in `{side._target}`: {error.message}")
            raise
    return before_after.Cells(
        axes, {key: (old, columns[1][key]) for key, old in columns[0].items()}
    )


def _has(rule: Rule, argument: str) -> bool:
    return bool(match_name(first_step(argument.partition("=")[0].strip())[0], rule.inputs))


def _column(
    side: Ruleset,
    rule: Rule,
    asking: Asking,
    given: Gathered,
    axes: dict[str, list[Any]],
    names: Container[str],
    progress: Progress | None,
) -> dict[tuple[Any, ...], Odds]:
    """One side's odds in every cell, where it has only the axes in `names`."""
    own = {name: values for name, values in axes.items() if name in names}
    if not own:
        odds = side.odds(rule.name, asking.value, given.inputs, budget=asking.budget)
        return dict.fromkeys(product(*axes.values()), odds)
    sweep = run_sweep(side._program, rule, asking, given.inputs, own, None, progress)
    return {
        key: sweep[tuple(each for name, each in zip(axes, key, strict=True) if name in own)]
        for key in product(*axes.values())
    }
