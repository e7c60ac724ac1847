"""The `odds` command."""

from typing import Any

import click

from rulewright.api import arguments
from rulewright.api.sweep_axes import read_vary
from rulewright.cli.options import sampling, set_option, settings, taking_inputs
from rulewright.cli.output import ANSWER_IS_NO, Answer, answering
from rulewright.cli.progress import progress_bar
from rulewright.cli.warnings import load_aloud
from rulewright.cli.workers import workers
from rulewright.render.views.odds import odds_view, sweep_view


@click.command("odds")
@click.argument("ruleset")
@click.argument("question", metavar="RULE.VALUE")
@taking_inputs
@set_option
@click.option("--when", metavar="CONDITION", help="Count only the rolls on which this holds.")
@click.option(
    "--vary",
    multiple=True,
    metavar="INPUT[=VALUES]",
    help="Sweep an input over 1..8, 0..20:5 or A,B,C; alone, over all its values. May be repeated.",
)
@sampling
@answering("json", "csv", "html")
def command(
    ruleset: str,
    question: str,
    inputs: tuple[str, ...],
    base: str | None,
    given: tuple[str, ...],
    changes: tuple[str, ...],
    when: str | None,
    vary: tuple[str, ...],
    jobs: int,
    samples: int | None,
    seed: int | None,
    budget: int | None,
) -> Answer:
    """Chart the exact odds of a rule's value, or sweep them over inputs.

    RULE.A,B gives joint odds. VALUE may be an expression: "attack.damage >= 10".

    \b
    Examples:
      rulewright odds instant-fuzion attack.damage attacker="Action Kid" \\
          defender="Captain Ion" using=Karate --when hit
      rulewright odds instant-fuzion skill_check.success stat=6 \\
          --vary skill=0..8 --vary difficulty
    """
    rules = arguments.with_changes(load_aloud(ruleset), changes)
    rule, value = arguments.read_question(rules, question)
    asked: dict[str, Any] = {"when": when, "samples": samples, "seed": seed, "budget": budget}
    asked["inputs"] = arguments.read_inputs(rules, rule, base, inputs)
    asked["given"] = arguments.read_given(rules, given)
    if vary:
        axes = read_vary(rules, rule, vary)
        with workers(jobs) as pool, progress_bar("sweeping") as progress:
            sweep = rules.sweep(rule, value, vary=axes, executor=pool, progress=progress, **asked)
        view, violations = sweep_view(sweep, settings(base, inputs, given)), sweep.violations
    else:
        label = "rolling" if samples else "working"
        with workers(jobs if samples else 1) as pool, progress_bar(label) as progress:
            found = rules.odds(rule, value, executor=pool, progress=progress, **asked)
        view, violations = odds_view(found, settings(base, inputs, given)), found.violations
    return Answer(view, ANSWER_IS_NO if violations else 0)
