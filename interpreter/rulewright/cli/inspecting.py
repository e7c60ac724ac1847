"""The commands that look a ruleset over: `list`, `check` and `test`."""

from collections.abc import Iterator

import click

from rulewright.api import describe, load
from rulewright.api.example_tests import run_examples
from rulewright.cli.output import ANSWER_IS_NO, CANNOT, Answer, answering
from rulewright.cli.watch import watch
from rulewright.definitions.owners import owners_of
from rulewright.render import reports
from rulewright.render.catalogue import rule_lines, ruleset_lines, shipped_lines
from rulewright.render.lines import Line

_UNOPENED = ("missing-file", "not-a-file", "unreadable-file")


@click.command("list")
@click.argument("ruleset", required=False)
@click.argument("rule", required=False)
@answering
def list_(ruleset: str | None, rule: str | None) -> Answer:
    """Show what is shipped, a ruleset's rules, or a rule's inputs.

    \b
    Examples:
      rulewright list
      rulewright list instant-fuzion
      rulewright list instant-fuzion attack
    """
    if ruleset is None:
        shipped = describe.shipped()
        return Answer(lambda _: shipped_lines(shipped), lambda: {"rulesets": shipped})
    rules = load.load(ruleset)
    if rule is None:
        entry = describe.describe_ruleset(rules)
        return Answer(lambda _: ruleset_lines(entry), lambda: entry)
    entry = describe.describe_rule(rules, rule)
    return Answer(lambda _: rule_lines(entry), lambda: entry)


@click.command()
@click.argument("rulesets", nargs=-1, required=True, metavar="RULESET...")
@click.option("--watch", "watching", is_flag=True, help="Check and test again after each save.")
@answering
def check(rulesets: tuple[str, ...], watching: bool) -> Answer:
    """Report every error and warning in rulesets.

    An included file or a CSV table stands for the ruleset that it is part of.

    \b
    Examples:
      rulewright check my-rules.yaml
      rulewright check instant-fuzion+mental-evasion+my-variant.yaml
    """
    targets = list(dict.fromkeys(owner for name in rulesets for owner in owners_of(name)))
    if watching:
        watch(targets)
    found = {name: load.check(name) for name in targets}
    every = list(dict.fromkeys(each for diagnostics in found.values() for each in diagnostics))
    status = ANSWER_IS_NO if any(each.severity == "error" for each in every) else 0
    if any(each.code in _UNOPENED and not each.excerpt for each in every):
        status = CANNOT

    def lines(_: int) -> Iterator[Line]:
        yield from reports.diagnostic_lines(every)
        yield from (reports.check_summary(name, each) for name, each in found.items())

    return Answer(lines, lambda: {"diagnostics": [*map(reports.diagnostic_json, every)]}, status)


@click.command()
@click.argument("rulesets", nargs=-1, required=True, metavar="RULESET...")
@answering
def test(rulesets: tuple[str, ...]) -> Answer:
    """Run the examples of rulesets.

    \b
    Examples:
      rulewright test my-rules.yaml
      rulewright test instant-fuzion instant-fuzion+rolled-dice-x
    """
    targets = dict.fromkeys(owner for name in rulesets for owner in owners_of(name))
    found = {name: run_examples(load.load(name)) for name in targets}
    every = [verdict for verdicts in found.values() for verdict in verdicts]
    failed = sum(bool(verdict.faults) for verdict in every)
    return Answer(
        lambda _: (line for name in found for line in reports.verdict_lines(name, found[name])),
        lambda: {
            "passed": len(every) - failed,
            "failed": failed,
            "examples": [reports.verdict_json(verdict) for verdict in every],
        },
        ANSWER_IS_NO if failed else 0,
    )
