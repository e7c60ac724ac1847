"""The `odds` command: one chart, or a sweep."""

from collections.abc import Iterator
from typing import Any

import click

from rulewright.api.load import load
from rulewright.api.odds import Asking
from rulewright.api.sweeps import run_sweep
from rulewright.cli.html_option import paging, settings
from rulewright.cli.inputs import Gathered
from rulewright.cli.options import sampling, taking_inputs
from rulewright.cli.output import ANSWER_IS_NO, Answer, answering
from rulewright.cli.progress import progress_bar
from rulewright.cli.varying import read_vary
from rulewright.cli.workers import workers
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.wording import suggest
from rulewright.render.charts import chart, estimate_lines, odds_json
from rulewright.render.lines import Line, heading
from rulewright.render.pages.odds_page import odds_page, sweep_page
from rulewright.render.results import violation_lines, violations_json
from rulewright.render.spreadsheets import odds_csv, sweep_csv
from rulewright.render.sweeps import sweep_json, sweep_lines
from rulewright.syntax.parser import split_at_commas


@click.command()
@click.argument("ruleset")
@click.argument("question", metavar="RULE.VALUE")
@taking_inputs
@click.option("--when", metavar="CONDITION", help="Count only the rolls on which this holds.")
@click.option(
    "--vary",
    multiple=True,
    metavar="INPUT[=VALUES]",
    help="Sweep an input over 1..8, 0..20:5 or A,B,C; alone, over all its values. May be repeated.",
)
@click.option(
    "--jobs", type=click.IntRange(1, 61), default=1, metavar="N", help="Processes for a sweep."
)
@sampling
@click.option("--csv", "wants_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@answering
@paging
def odds(
    ruleset: str,
    question: str,
    inputs: tuple[str, ...],
    base: str | None,
    given: tuple[str, ...],
    when: str | None,
    vary: tuple[str, ...],
    jobs: int,
    samples: int | None,
    seed: int | None,
    budget: int | None,
    wants_csv: bool,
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
    rules = load(ruleset)
    rule, _, asked = question.partition(".")
    checked = rules._rule(rule)
    if not asked:
        names = [f"{checked.name}.{name}" for name in checked.values if name not in checked.inputs]
        raise InputError(f"`{question}` does not say which value's odds", suggest("", names))
    values = tuple(asked[start:end].strip() for start, end in split_at_commas(asked))
    value = values if values[1:] else asked
    gathered = Gathered(rules, checked, base, inputs, given)
    asking = Asking(value, gathered.given, when, samples, seed, budget)
    subject = f"{checked.name}.{asked}" + (f" when {when}" if when else "")
    title = heading(subject, rules.title)
    labels = subject, rules.title, settings(base, inputs, given)
    about = {"ruleset": rules.name, "rule": checked.name, "value": value, "when": when}

    if not vary:
        doing = "rolling" if samples else "working"
        with gathered.pointing_at_files(), progress_bar(doing) as progress:
            found = rules._odds(rule, gathered.inputs, asking, progress)
        violations = found.violations

        def lines(width: int) -> Iterator[Line]:
            yield from [*title, *chart(found, asked, width), *violation_lines(violations)]

        def data() -> dict[str, Any]:
            return {**about, **odds_json(found), "violations": violations_json(violations)}

        text = odds_csv(found, values) if wants_csv else None
        status = ANSWER_IS_NO if violations else 0
        return Answer(lines, data, status, text, lambda: odds_page(found, *labels))

    axes = read_vary(rules._program.game, checked, gathered, vary)
    with gathered.pointing_at_files(), workers(jobs) as pool, progress_bar("sweeping") as progress:
        sweep = run_sweep(rules._program, checked, asking, gathered.inputs, axes, pool, progress)
    broken = list({v.name: v for cell in sweep.values() for v in cell.violations}.values())

    def sweep_text(width: int) -> Iterator[Line]:
        yield from [*title, *sweep_lines(sweep, width)]
        yield from estimate_lines(next(iter(sweep.values())))
        yield from violation_lines(broken, ", in the cells marked *, such as")

    return Answer(
        sweep_text,
        lambda: about | sweep_json(sweep),
        ANSWER_IS_NO if broken else 0,
        sweep_csv(sweep) if wants_csv else None,
        lambda: sweep_page(sweep, *labels),
    )
