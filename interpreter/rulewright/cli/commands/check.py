"""The `check` command."""

import click

from rulewright.api.analysis import analyse
from rulewright.cli.output import ANSWER_IS_NO, CANNOT, Answer, answering
from rulewright.cli.rulesets import chosen, commit_option
from rulewright.render.views.diagnostics import diagnostics_view


@click.command("check")
@click.argument("rulesets", nargs=-1, metavar="RULESET...")
@commit_option
@click.option("--watch", "watching", is_flag=True, help="Check and test again after each save.")
@answering("json")
def command(rulesets: tuple[str, ...], commit: bool, watching: bool) -> Answer:
    """Report every error and warning in rulesets.

    For an included file or a CSV table, the whole ruleset that it belongs to is checked.

    \b
    Examples:
      rulewright check my-rules.yaml
      rulewright check instant-fuzion+mental-evasion+my-variant.yaml
    """
    if watching:
        from rulewright.cli.watch import watch  # A plain check starts sooner without it.

        watch(chosen(rulesets, commit))
    found = [analyse(each) for each in chosen(rulesets, commit)]
    status = 0 if all(each.program for each in found) else ANSWER_IS_NO
    view = diagnostics_view(*(each.diagnostics for each in found))
    return Answer(view, status if all(each.could_be_opened for each in found) else CANNOT)
