"""The `odds` command."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import click

from rulewright import LimitError, Sweep
from rulewright.api import arguments
from rulewright.api.odds import Values
from rulewright.api.sweep_axes import read_vary
from rulewright.cli.options import sampling, set_option, settings, taking_inputs, when_option
from rulewright.cli.output import ANSWER_IS_NO, Answer, answering, wants
from rulewright.cli.progress import progress_bar
from rulewright.cli.warnings import load_aloud
from rulewright.cli.workers import workers
from rulewright.render.lines import Screen, text
from rulewright.render.sweeps import left_out_note
from rulewright.render.views.odds import odds_view, side_by_side_view, sweep_view


@click.command("odds")
@click.argument("ruleset")
@click.argument("question", metavar="RULE.VALUE")
@taking_inputs
@set_option
@when_option
@click.option(
    "--vary",
    multiple=True,
    metavar="NAME[=VALUES]",
    help="Sweep an input, a constant or a cell over 1..8, 0..20:5 or A,B,C; alone, over all its "
    "values. The name + is for variants. May be repeated.",
)
@click.option("--legal", is_flag=True, help="Leave out the cells that break a constraint.")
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
    legal: bool,
    jobs: int,
    samples: int | None,
    seed: int | None,
    budget: int | None,
) -> Answer:
    """Chart the exact odds of a rule's value, or sweep them with --vary.

    RULE.A,B gives joint odds, and in a sweep the values side by side. VALUE may be an expression:
    "attack.damage >= 10".

    \b
    Examples:
      rulewright odds tft attack.hits DX=12 --when hit
      rulewright odds instant-fuzion skill_check.success stat=6 --vary difficulty
      rulewright odds tft attack.hit,hits --vary DX=8..16 -o attacks.xlsx
      rulewright odds tft-apocalypse duel.winner at_most=3 --vary +
    """
    if legal and not vary:
        raise click.UsageError("--legal is for a sweep: add --vary")
    rules = arguments.with_changes(load_aloud(ruleset), changes)
    rule, value = arguments.read_question(rules, question)
    asked: dict[str, Any] = {"when": when, "samples": samples, "seed": seed, "budget": budget}
    asked["inputs"] = arguments.read_inputs(rules, rule, base, inputs)
    asked["given"] = arguments.read_given(rules, given)
    said = settings(base, inputs, given)
    if vary:
        asked |= {"vary": read_vary(rules, rule, vary), "legal": legal}
        with workers(jobs) as pool, progress_bar("sweeping") as progress:
            sweeps = _sweeps(partial(rules.sweep, rule, executor=pool, **asked), value, progress)
        sweep = sweeps[0]
        if sweep.left_out and wants("csv", "xlsx"):
            Screen(sys.stderr).show([text(left_out_note(sweep), "dim")])
        view = side_by_side_view(sweeps, said) if sweeps[1:] else sweep_view(sweep, said)
        return Answer(view, ANSWER_IS_NO if sweep.violations or not sweep else 0)
    label = "rolling" if samples else "working"
    with workers(jobs if samples else 1) as pool, progress_bar(label) as progress:
        found = rules.odds(rule, value, executor=pool, progress=progress, **asked)
    return Answer(odds_view(found, said), ANSWER_IS_NO if found.violations else 0)


def _sweeps(
    sweep: Callable[..., Sweep], value: Values, progress: Callable[[int, int], object] | None
) -> list[Sweep]:
    """Exact joint odds can cost far more than each value's own; only JSON and tables show them."""
    if isinstance(value, str) or click.get_current_context().params["samples"]:
        return [sweep(value, progress=progress)]
    is_joint_wanted = wants("json", "csv", "xlsx")
    if is_joint_wanted:
        with suppress(LimitError):
            return [sweep(value, progress=progress)]

    def told(number: int, done: int, total: int) -> None:
        if progress:
            progress(number * total + done, len(value) * total)

    found = [sweep(each, progress=partial(told, number)) for number, each in enumerate(value)]
    if is_joint_wanted:
        Screen(sys.stderr).show([text("The joint odds cost too much, and are left out.", "dim")])
    return found
