"""Arguments and options that several commands take."""

from collections.abc import Callable
from typing import Any

import click

from rulewright.api.odds import USUAL_BUDGET
from rulewright.render.pages.engine import sheet_title

Command = Callable[..., Any]

seed_option = click.option(
    "--seed", type=int, metavar="N", help="Roll the same dice as an earlier run with this seed."
)

when_option = click.option(
    "--when", metavar="CONDITION", help="Count only the rolls on which this holds."
)
set_option = click.option(
    "--set",
    "changes",
    multiple=True,
    metavar="NAME=VALUE",
    help="What if a constant, or a cell named TABLE.ROW.COLUMN, had this value? May be repeated.",
)


def taking_inputs(command: Command) -> Command:
    given_help = "Put a value in place of a formula, such as dice that fell. May be repeated."
    sheet_help = "Take inputs from a named sheet, or a YAML or JSON file. INPUT=VALUE overrides it."
    command = click.option("--given", multiple=True, metavar="NAME=VALUE", help=given_help)(command)
    command = click.option("--sheet", "base", metavar="NAME|FILE", help=sheet_help)(command)
    return click.argument("inputs", nargs=-1, metavar="[INPUT=VALUE]...")(command)


def sampling(command: Command) -> Command:
    budget_help = f"The most work that exact odds may take; {USUAL_BUDGET} by default."
    samples_help = "Estimate the odds from N rolls, with 95% confidence intervals."
    jobs_help = "Share the rolls of an estimate, or the cells of a sweep, among N processes."
    command = click.option(
        "--jobs", type=click.IntRange(1, 61), default=1, metavar="N", help=jobs_help
    )(command)
    command = click.option("--budget", type=click.IntRange(1), metavar="N", help=budget_help)(
        command
    )
    command = seed_option(command)
    return click.option("--samples", type=click.IntRange(1), metavar="N", help=samples_help)(
        command
    )


def settings(base: str | None, inputs: tuple[str, ...], given: tuple[str, ...] = ()) -> list[str]:
    """What was asked, for a reader who has the page and not the command."""
    return [*([sheet_title(base)] if base else []), *inputs, *(f"given {each}" for each in given)]
