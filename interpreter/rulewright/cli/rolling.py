"""The commands that roll dice: `eval` and `roll`."""

from collections.abc import Iterator
from typing import Any

import click

from rulewright.api.bare_expressions import UNNAMED, as_ruleset
from rulewright.api.load import load
from rulewright.api.odds import fresh_seed
from rulewright.api.randomness import seeded
from rulewright.cli.html_option import paging, sheet_title
from rulewright.cli.inputs import Gathered
from rulewright.cli.options import sampling, seed_option, taking_inputs
from rulewright.cli.output import ANSWER_IS_NO, Answer, answering
from rulewright.cli.rosters import evaluate_roster, names_a_roster
from rulewright.diagnostics.errors import EvaluationError, LimitError
from rulewright.render.charts import chart, odds_json
from rulewright.render.lines import BLANK, Line, heading, text
from rulewright.render.pages.sheet_page import sheet_page
from rulewright.render.results import (
    explanation_json,
    explanation_lines,
    sheet,
    violation_lines,
    violations_json,
)
from rulewright.render.rosters import Outcome, roster_csv
from rulewright.render.values import as_text


def _seed_line(seed: int) -> Line:
    return text(f"seed {seed}: add --seed {seed} to roll the same again", "dim")


@click.command("eval")
@click.argument("ruleset")
@click.argument("rule")
@taking_inputs
@seed_option
@click.option("--explain", multiple=True, metavar="VALUE", help="Show how a value came about.")
@click.option("--csv", "wants_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@answering
@paging
def evaluate(
    ruleset: str,
    rule: str,
    inputs: tuple[str, ...],
    base: str | None,
    given: tuple[str, ...],
    seed: int | None,
    explain: tuple[str, ...],
    wants_csv: bool,
) -> Answer:
    """Work out a rule's values, rolling any dice.

    \b
    Examples:
      rulewright eval instant-fuzion character --sheet "Action Kid"
      rulewright eval instant-fuzion character --sheet hero.yaml Combat=8
      rulewright eval instant-fuzion character --sheet party.csv --csv
      rulewright eval instant-fuzion attack attacker=Bison \\
          defender="Action Kid" --given attack_roll=17 --explain damage
    """
    rules = load(ruleset)
    checked = rules._rule(rule)
    if wants_csv and explain:
        raise click.UsageError("CSV has no place for --explain")
    if base and names_a_roster(rules, checked, base):
        shared = Gathered(rules, checked, None, inputs, given)
        return evaluate_roster(rules, checked, base, shared, seed, explain, wants_csv)
    gathered = Gathered(rules, checked, base, inputs, given)
    chosen = fresh_seed() if seed is None else seed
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
    row = Outcome(None, base or "", result, violations)
    table = roster_csv(checked, [row], chosen if result._tape else seed) if wants_csv else None

    def lines(_: int) -> Iterator[Line]:
        for number, explanation in enumerate(explanations):
            yield from [BLANK] * (number > 0)
            yield from explanation_lines(explanation)
        if not explanations:
            within = f"{checked.name}, {rules.title}" if base else rules.title
            yield from heading(base or checked.name, within)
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

    status = ANSWER_IS_NO if violations else 0
    return Answer(lines, data, status, table, lambda: sheet_page(result, sheet_title(base), chosen))


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, required=True, metavar="EXPRESSION")
@click.option("--odds", "wants_odds", is_flag=True, help="Chart the exact odds; roll nothing.")
@sampling
@answering
def roll(
    words: tuple[str, ...],
    wants_odds: bool,
    samples: int | None,
    seed: int | None,
    budget: int | None,
) -> Answer:
    """Roll dice, or work out any expression.

    \b
    Examples:
      rulewright roll "4d6kh3 + 2"
      rulewright roll "count(f >= 5 for f in faces(6d6))" --odds
    """
    # Options pass as words so that an expression may start with a minus.
    if option := next((word for word in words if word[:2] == "--" and word[2:3].isalpha()), None):
        raise click.NoSuchOption(
            option, possibilities=["--budget", "--json", "--odds", "--samples", "--seed"]
        )
    expression = " ".join(words)
    rules = as_ruleset(expression)
    if wants_odds or samples:
        found = rules.odds(
            UNNAMED, UNNAMED, samples=samples, seed=seed if samples else None, budget=budget
        )
        return Answer(
            lambda width: chart(found, "result", width),
            lambda: {"expression": expression, **odds_json(found)},
        )
    chosen = fresh_seed() if seed is None else seed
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
