"""The `new` command."""

import click

from rulewright.api.new_files import write_new
from rulewright.api.shell_words import command_line
from rulewright.cli.output import Answer, answering
from rulewright.render.lines import BLANK, text
from rulewright.render.views.view import View


@click.command("new")
@click.argument("file")
@click.argument("ruleset", required=False)
@click.argument("rule", required=False)
@answering("json")
def command(file: str, ruleset: str | None, rule: str | None) -> Answer:
    """Start a ruleset, a variant of RULESET, or a blank sheet for its RULE.

    No file is ever overwritten. Schemas for your editor go in .rulewright beside FILE.

    \b
    Examples:
      rulewright new my-game.yaml
      rulewright new house-rules.yaml instant-fuzion
      rulewright new hero.yaml instant-fuzion character
      rulewright new party.csv instant-fuzion character
    """
    written = write_new(file, ruleset, rule)
    if ruleset is None:
        steps = [["check", "--watch", file], ["odds", file, "feat.result", "who=Ada"]]
    elif rule is None:
        steps = [["check", "--watch", file], ["diff", ruleset, file]]
    else:
        steps = [["eval", ruleset, rule, "--sheet", file]]
    lines = [text(f"wrote {each}", "dim" if n else "green") for n, each in enumerate(written)]
    lines += [BLANK, text("Edit it, and try:")]
    lines += [text(command_line("rulewright", *step), "cyan", indent=2) for step in steps]
    return Answer(View(lambda _: lines, lambda: {"files": written}))
