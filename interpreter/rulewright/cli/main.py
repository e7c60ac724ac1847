"""The `rulewright` command and its subcommands."""

import gc

import click

from rulewright.cli import book, diffing, inspecting, odds, rolling, starting


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rulewright", message="rulewright %(version)s")
def main() -> None:
    """Evaluate tabletop rules written as YAML, explain them, and get their exact odds.

    RULESET is a shipped name, a file, a folder, or a stack such as base+variant.

    \b
    Examples:
      rulewright list instant-fuzion
      rulewright eval instant-fuzion character --sheet "Action Kid"
      rulewright roll 4d6kh3 --odds

    Exit status: 0 fine; 1 the answer is no (an error found by check, a failed example, a broken
    constraint, a difference); 2 the command could not be carried out.
    """
    # Loading makes many small objects and no garbage; frequent collections only slow it down.
    gc.set_threshold(50_000)


for command in (
    starting.new,
    inspecting.list_,
    inspecting.check,
    inspecting.test,
    rolling.evaluate,
    odds.odds,
    rolling.roll,
    diffing.diff_command,
    book.book,
):
    main.add_command(command)
