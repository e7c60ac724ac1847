"""What was not really compared is never said to show no difference."""

import json

import pytest

import rulewright

RACE = """
format: 1
constants: [EDGE = 0, GOAL = 60]
rules:
  runner:
    inputs: {pace: {type: integer, min: 0, max: 2}}
    formulas: [stride = pace + 1]
  race:
    inputs:
      %s
      a: {type: integer, min: 0, max: 99, default: 0}
      b: {type: integer, min: 0, max: 99, default: 0}
    formulas:
      - a2 = a + d10 + %s + (if a < 30 then EDGE else 0)
      - b2 = b + d10 + 2
      - won = a2 > b2
    repeat: {until: 'max(a2, b2) >= GOAL', next: [a = a2, b = b2]}
    show: [won]
sheets: {runner: {Hare: {pace: 1}}}
examples: [{name: Home, rule: race, inputs: {%sa: 99}, odds: {won: {true: 1}}}]
"""
RACES = {
    "defaults": RACE % ("", "1", ""),
    "a sheet": RACE % ("by: runner", "by.stride", "by: Hare, "),
    "a number": RACE % ("pace: {type: integer, min: 1, max: 2}", "pace", "pace: 2, "),
}
LITTLE = 200_000


@pytest.fixture(params=[(name, n) for name in RACES for n in ("example", "none")], ids=str)
def race(request, write):
    name, examples = request.param
    text = RACES[name] if examples == "example" else RACES[name].partition("examples:")[0]
    old = write("race.yaml", text)
    return old, write("edge.yaml", "format: 1\nextends: race.yaml\nchange: {constants: [EDGE = 3]}")


@pytest.mark.parametrize("rule", [None, "race.won"])
def test_short_fights_say_nothing_of_a_whole_one(race, rule):
    found = rulewright.diff(*race, rule=rule, budget=LITTLE, each=True)
    assert {each.verdict for each in found.searches} <= {"differs", "not compared"}
    (edge,) = found.each
    assert {edge.alone.verdict, edge.left_out.verdict} <= {"differs", "not compared"}
    assert edge.alone.verdict == "differs" or edge.alone.over_budget


def test_samples_estimate_a_whole_fight_with_no_inputs_given(race):
    found = rulewright.diff(*race, rule="race.won", budget=LITTLE, samples=200)
    (won,) = found.estimates
    assert won.inputs in ({}, {"by": "Hare"}, {"pace": 1}, {"pace": 2})
    assert won.differences[0].low > 0  # A longer stride can only help.


def test_a_fight_with_no_case_is_run_whole_with_the_games_own_sheets(write):
    old = write("race.yaml", RACES["a sheet"].partition("examples:")[0])
    new = write("edge.yaml", "format: 1\nextends: race.yaml\nchange: {constants: [EDGE = 3]}")
    (stop,) = rulewright.diff(old, new, rule="race.won", budget=LITTLE).obstacles
    assert (stop.inputs, stop.over_budget) == ({"by": "Hare"}, True)


def searched(rules, old, new):
    game = "rules: {pool: {inputs: {n: {type: integer, min: 1, max: 400}}, formulas: ['x = %s']}}"
    found = rulewright.diff(rules(game % old, "a.yaml"), rules(game % new, "b.yaml"), budget=LITTLE)
    return found, *found.searches


def test_a_difference_that_only_costly_inputs_show(rules):
    found, search = searched(
        rules, "if n < 3 then d6 else 900d100", "if n < 3 then d6 else 901d100"
    )
    assert search.verdict == "not compared"
    assert "no difference" not in rulewright.to_markdown(found)


def test_tries_that_fail_on_both_sides_are_no_comparison(rules):
    found, search = searched(rules, "d6 // (n - n)", "d8 // (n - n)")
    assert (search.verdict, search.tried) == ("not compared", 0)
    assert "fails on both sides" in rulewright.to_markdown(found)


PACK = """
format: 1
tables: {bags: {rows: {Sack: {holds: 1}, %s}}}
rules:
  mule:
    inputs: {back: {type: integer, min: 1, max: 3}, bag: {one_of: bags, default: Sack}}
    formulas: [{formula: 'load = 10 * back * bags[bag].holds', label: Most carried, unit: %s}]
    constraints: {fair: back <= %d}
"""


def table(run, write, new, *more):
    sides = write("a.yaml", PACK % ("Crate: {holds: 2}", "lb", 3)), write("b.yaml", PACK % new)
    return run("diff", *sides, "--rule", "mule.load", "--vary", "back=2,3", *more)


def test_a_table_tells_one_unit_from_another(run, write):
    answer = table(run, write, ("", "kg", 3))
    assert answer.exit_code == 1
    assert "Most carried" in answer.stdout
    assert "20 lb → 20 kg" in answer.stdout
    answer = table(run, write, ("", "lb", 3))
    assert answer.exit_code == 0
    assert "Most carried (lb)" in answer.stdout
    assert "*" not in answer.stdout


def test_a_table_marks_what_is_illegal_and_names_what_it_leaves_out(run, write):
    text = table(run, write, ("", "lb", 2), "--vary", "bag").stdout
    assert "30*" in text
    assert "20*" not in text
    assert "it breaks `fair` on the new side" in text
    assert "only the old side has bag Crate" in text
    data = json.loads(table(run, write, ("", "lb", 2), "--vary", "bag", "--json").stdout)
    assert [cell["breaks"]["new"] for cell in data["cells"]] == [[], ["fair"]]
    assert data["not_compared"] == {"old": {"bag": ["Crate"]}, "new": {}}
