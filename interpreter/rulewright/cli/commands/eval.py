"""The `eval` command."""

import json
import sys

import click

from rulewright import Result, to_json
from rulewright.api import arguments
from rulewright.api.ruleset import program_of
from rulewright.api.selection import select
from rulewright.api.shell_words import quoted
from rulewright.api.write_files import write_whole
from rulewright.cli.options import seed_option, set_option, taking_inputs
from rulewright.cli.output import ANSWER_IS_NO, CANNOT, Answer, answering, wants
from rulewright.cli.seeds import Seeded
from rulewright.cli.warnings import load_aloud
from rulewright.render.lines import Screen
from rulewright.render.rosters import failure_lines
from rulewright.render.views.results import result_view, roster_view


@click.command("eval")
@click.argument("ruleset")
@click.argument("rule")
@taking_inputs
@set_option
@seed_option
@click.option("--explain", multiple=True, metavar="VALUE", help="Show how a value came about.")
@click.option(
    "--show", multiple=True, metavar="A,B", help="Print only these values; A may be hero.Hits."
)
@click.option("--all", "with_hidden", is_flag=True, help="Print every value, hidden ones too.")
@click.option("--passes", type=click.IntRange(1), metavar="N", help="Stop a repeat after N passes.")
@click.option("--save", metavar="FILE", help="Write the inputs of the next pass, for --sheet.")
@answering("json", "csv", "html")
def command(
    ruleset: str,
    rule: str,
    inputs: tuple[str, ...],
    base: str | None,
    given: tuple[str, ...],
    changes: tuple[str, ...],
    seed: int | None,
    explain: tuple[str, ...],
    show: tuple[str, ...],
    with_hidden: bool,
    passes: int | None,
    save: str | None,
) -> Answer:
    """Work out a rule's values, rolling any dice.

    \b
    Examples:
      rulewright eval instant-fuzion character --sheet "Action Kid"
      rulewright eval instant-fuzion character --sheet hero.yaml Combat=8
      rulewright eval instant-fuzion character --sheet party.csv --show Hits,Defense
      rulewright eval instant-fuzion character --sheet party.csv -o party.xlsx
      rulewright eval tft attack DX=12 --given attack_roll=9 --explain hit
      rulewright eval tft skirmish --passes 1 --save second.json
    """
    rules = arguments.with_changes(load_aloud(ruleset), changes)
    if explain and wants("csv", "xlsx"):
        raise click.UsageError("a table has no place for --explain")
    if show and with_hidden:
        raise click.UsageError("choose --show or --all")
    selection = select(program_of(rules), rule, show, with_hidden)
    is_roster = bool(base and arguments.names_a_roster(rules, rule, base))
    if (save and not passes) or (passes and is_roster):
        raise click.UsageError("--save needs --passes, and --passes needs one sheet")
    typed = arguments.read_inputs(rules, rule, None if is_roster else base, inputs)
    stated = arguments.read_given(rules, given)
    if base and is_roster:
        rows = rules.roster(rule, base, typed, given=stated, seed=seed, explain=explain)
        Screen(sys.stderr).show(failure_lines(rows))
        sys.stderr.flush()
        status = ANSWER_IS_NO if any(each.violations for each in rows) else 0
        status = CANNOT if any(each.error for each in rows) else status
        return Answer(roster_view(rows, selection), status)
    dice = Seeded(seed)
    with dice.named_on_failure():
        result = rules.evaluate(rule, typed, given=stated, rng=dice.rng, passes=passes)
    note = _saved(result, save) if passes and "passes" in result else ""
    view = result_view(
        result, dice.seed, arguments.name_in(typed) or base, explain, selection, note
    )
    return Answer(view, ANSWER_IS_NO if result.violations else 0)


def _saved(result: Result, file: str | None) -> str:
    if result.next is None:
        return "it is over, and has no next pass"
    if not file:
        return "it is not over: add --save FILE, and go on with --sheet FILE"
    write_whole(file, json.dumps(to_json(result.next), indent=2) + "\n")
    return f"it is not over: go on with --sheet {quoted(file)}"
