"""The rulesets that `check` and `test` are to look at."""

from collections.abc import Sequence

import click

from rulewright.api.analysis import whole_rulesets

commit_option = click.option(
    "--commit",
    is_flag=True,
    help="For a git hook: take each ruleset that reads one of these files, or has lost one.",
)


def chosen(names: Sequence[str], commit: bool) -> list[str]:
    if commit:
        from rulewright.api.commits import reached_by  # Importing subprocess slows every start.

        return reached_by(names)
    if not names:
        raise click.MissingParameter(param_type="argument", param_hint="'RULESET...'")
    return whole_rulesets(names)
