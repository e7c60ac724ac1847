"""The `test` command."""

import click

from rulewright.api.example_tests import run_examples
from rulewright.api.ruleset import program_of
from rulewright.cli.output import ANSWER_IS_NO, Answer, answering
from rulewright.cli.progress import progress_bar
from rulewright.cli.rulesets import chosen, commit_option
from rulewright.cli.warnings import load_aloud
from rulewright.render.views.examples import verdicts_view


@click.command("test")
@click.argument("rulesets", nargs=-1, metavar="RULESET...")
@commit_option
@answering("json")
def command(rulesets: tuple[str, ...], commit: bool) -> Answer:
    """Run the examples of rulesets.

    \b
    Examples:
      rulewright test my-rules.yaml
      rulewright test instant-fuzion instant-fuzion+rolled-dice-x
    """
    found = []
    for each in map(load_aloud, chosen(rulesets, commit)):
        with progress_bar("testing") as progress:
            found.append(run_examples(program_of(each), progress))
    return Answer(verdicts_view(*found), ANSWER_IS_NO if any(each.failed for each in found) else 0)
