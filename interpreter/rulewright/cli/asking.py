"""The commands that put a question to a ruleset: `eval`, `odds` and `roll`."""

import secrets
from collections.abc import Callable, Iterator
from typing import Any

import click

from rulewright.api.chance import seeded
from rulewright.api.expressions import UNNAMED, as_ruleset
from rulewright.api.loading import load
from rulewright.cli.inputs import Gathered
from rulewright.cli.output import ANSWER_IS_NO, Answer, answering
from rulewright.render.charts import chart, odds_json
from rulewright.render.lines import BLANK, Line, text
from rulewright.render.results import (
    explanation_json,
    explanation_lines,
    sheet,
    violation_lines,
    violations_json,
)
from rulewright.render.values import as_text
from rulewright.source.errors import EvaluationError, InputError, LimitError
from rulewright.source.wording import suggest

_SEEDS = 1_000_000

seed_option = click.option(
    "--seed", type=int, metavar="N", help="Roll the same dice as an earlier run with this seed."
)


def taking_inputs(command: Callable[..., Any]) -> Callable[..., Any]:
    given_help = "Put a value in place of a formula, such as dice that fell. May be repeated."
    sheet_help = "Take inputs from a named sheet, or a YAML or JSON file. INPUT=VALUE overrides it."
    command = click.option("--given", multiple=True, metavar="NAME=VALUE", help=given_help)(command)
    command = click.option("--sheet", "base", metavar="NAME|FILE", help=sheet_help)(command)
    return click.argument("inputs", nargs=-1, metavar="[INPUT=VALUE]...")(command)


def _heading(subject: str, context: str) -> list[Line]:
    aside = "" if context == subject else f"  ({context})"
    return [Line((), [(subject, "bold"), (aside, "dim")]), BLANK]


def _seed_line(seed: int) -> Line:
    return text(f"seed {seed}: add --seed {seed} to roll the same again", "dim")


@click.command("eval")
@click.argument("ruleset")
@click.argument("rule")
@taking_inputs
@seed_option
@click.option("--explain", multiple=True, metavar="VALUE", help="Show how a value came about.")
@answering
def evaluate(
    ruleset: str,
    rule: str,
    inputs: tuple[str, ...],
    base: str | None,
    given: tuple[str, ...],
    seed: int | None,
    explain: tuple[str, ...],
) -> Answer:
    """Work out a rule's values, rolling any dice.

    \b
    Examples:
      rulewright eval instant-fuzion character --sheet "Action Kid"
      rulewright eval instant-fuzion character --sheet hero.yaml Combat=8
      rulewright eval instant-fuzion attack attacker=Bison \\
          defender="Action Kid" --given attack_roll=17 --explain damage
    """
    rules = load(ruleset)
    checked = rules._rule(rule)
    gathered = Gathered(rules, checked, base, inputs, given)
    chosen = secrets.randbelow(_SEEDS) if seed is None else seed
    rng = seeded(chosen)
    with gathered.pointing_at_files():
        try:
            result = rules.evaluate(rule, gathered.inputs, given=gathered.given, rng=rng)
        except (EvaluationError, LimitError) as error:
            if rng.getstate() != seeded(chosen).getstate():
                error.hint += f" (dice were rolled with --seed {chosen})"
            raise
    explanations = [result.explain(name) for name in explain]
    violations = result.violations

    def lines(_: int) -> Iterator[Line]:
        for number, explanation in enumerate(explanations):
            yield from [BLANK] * (number > 0)
            yield from explanation_lines(explanation)
        if not explanations:
            within = f"{checked.name}, {rules.title}" if base else rules.title
            yield from _heading(base or checked.name, within)
            yield from sheet(result)
        yield from violation_lines(violations)
        yield from [BLANK, _seed_line(chosen)] if result._tape else []

    def data() -> dict[str, Any]:
        return {
            "ruleset": rules.name,
            "rule": checked.name,
            "seed": chosen if result._tape else seed,
            "values": result,
            "violations": violations_json(violations),
            "explanations": [explanation_json(each) for each in explanations],
        }

    return Answer(lines, data, ANSWER_IS_NO if violations else 0)


@click.command()
@click.argument("ruleset")
@click.argument("question", metavar="RULE.VALUE")
@taking_inputs
@answering
def odds(
    ruleset: str, question: str, inputs: tuple[str, ...], base: str | None, given: tuple[str, ...]
) -> Answer:
    """Chart the exact odds of one of a rule's values.

    \b
    Examples:
      rulewright odds instant-fuzion skill_check.success stat=6 skill=4 \\
          difficulty=Hard
      rulewright odds instant-fuzion attack.damage attacker="Action Kid" \\
          defender="Captain Ion" using=Karate
    """
    rules = load(ruleset)
    rule, _, value = question.partition(".")
    checked = rules._rule(rule)
    if not value:
        names = [f"{checked.name}.{name}" for name in checked.values if name not in checked.inputs]
        raise InputError(f"`{question}` does not say which value's odds", suggest("", names))
    gathered = Gathered(rules, checked, base, inputs, given)
    with gathered.pointing_at_files():
        found = rules.odds(rule, value, gathered.inputs, given=gathered.given)

    def lines(width: int) -> Iterator[Line]:
        yield from _heading(f"{checked.name}.{value}", rules.title)
        yield from chart(found, value, width)
        yield from violation_lines(found.violations)

    def data() -> dict[str, Any]:
        asked = {"ruleset": rules.name, "rule": checked.name, "value": value}
        return {**asked, **odds_json(found), "violations": violations_json(found.violations)}

    return Answer(lines, data, ANSWER_IS_NO if found.violations else 0)


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, required=True, metavar="EXPRESSION")
@seed_option
@click.option("--odds", "wants_odds", is_flag=True, help="Chart the exact odds; roll nothing.")
@answering
def roll(words: tuple[str, ...], seed: int | None, wants_odds: bool) -> Answer:
    """Roll dice, or work out any expression.

    \b
    Examples:
      rulewright roll "4d6kh3 + 2"
      rulewright roll "count(f >= 5 for f in faces(6d6))" --odds
    """
    # Options pass as words so that an expression may start with a minus.
    if option := next((word for word in words if word[:2] == "--" and word[2:3].isalpha()), None):
        raise click.NoSuchOption(option, possibilities=["--json", "--odds", "--seed"])
    expression = " ".join(words)
    rules = as_ruleset(expression)
    if wants_odds:
        found = rules.odds(UNNAMED, UNNAMED)
        return Answer(
            lambda width: chart(found, "result", width),
            lambda: {"expression": expression, **odds_json(found)},
        )
    chosen = secrets.randbelow(_SEEDS) if seed is None else seed
    result = rules.evaluate(UNNAMED, seed=chosen)
    dice = [line.text for line in result.explain(UNNAMED)._lines if line.kind == "dice"]
    details = [*(text(each, "cyan") for each in dice), _seed_line(chosen)] if result._tape else []
    return Answer(
        lambda _: [text(as_text(result[UNNAMED]), "bold"), *details],
        lambda: {
            "expression": expression,
            "seed": chosen if result._tape else seed,
            "value": result[UNNAMED],
        },
    )
