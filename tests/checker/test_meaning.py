"""What modifiers, scales, tables, failing values, constraints, repeats and `given` do."""

import json
from fractions import Fraction

import pytest

from rulewright import EvaluationError, InputError, LimitError

GAME = {
    "format": 1,
    "scales": {"hurt": ["GRAZE = 1/4", "BRUISE = 1/2", 1, 2, "..."], "size": [1, 3, 9]},
    "tables": {
        "band": {"rows": {"..-1": "Low", "0": "Even", "1-3": "High", "4..": "Top"}},
        "short": {"rows": {"1..2": "GRAZE", "3": "BRUISE"}},
        "grid": {"rows": {"A": {"1": 5, "2..": 6}, "B": {"1": 7, "2..": 8}}},
        "gear": {"rows": {"Axe": {"force": 0.1, "heavy": True}}},
    },
}
ON = {"type": "boolean", "default": True}


@pytest.fixture
def rule(rules):
    """A game whose rule `r` has these formulas and other sections."""

    def rule(*formulas, **sections):
        body = {"formulas": formulas, **sections}
        text = json.dumps({**GAME, "rules": {"r": body}})
        return rules(text.replace('"format"', "format"))

    return rule


@pytest.mark.parametrize(
    ("formula", "effects", "shown"),
    [
        ("7", ["x -2"], "5"),
        ("7", ["x * 2 + 1", "x // 2"], "7"),
        ("7", ["x // 2", "x * 2 + 1", "x -1"], "6"),
        ("7", ["x = x * x"], "49"),
        ("7", ["x at least 9", "x at most 8"], "8"),
        ("7", ["x - 1 - 2"], "4"),
        ("true", ["x and false"], "False"),
        ('"A"', ['x = "B"'], "B"),
        ("hurt(0.9)", [], "BRUISE"),
        ("hurt(-5)", [], "GRAZE"),
        ("hurt(7.5)", [], "7"),
        ("size(100)", [], "9"),
        ("BRUISE + GRAZE", [], "3/4"),
        ("BRUISE + 4 stages", [], "4"),
        ("hurt(4) - 4 stages", [], "BRUISE"),
        ("size(3) + 5 stages", [], "9"),
        ("BRUISE - 5 stages + 5 stages", [], "BRUISE"),
        ("hurt(BRUISE - 5 stages) + 1 stage", [], "BRUISE"),
        ("max(GRAZE, BRUISE)", [], "BRUISE"),
        ("max(0, BRUISE)", [], "1/2"),
        ("if true then GRAZE else BRUISE", [], "GRAZE"),
        ("if true then GRAZE else 0", [], "1/4"),
        ("BRUISE - 3 stages", ["x +2 stages"], "GRAZE"),
        ("size(3)", ["x +4 stages", "x -4 stages"], "3"),
        ("BRUISE - 3 stages", ["x at least 0", "x +2 stages"], "1"),
        ("size(1)", ["x = 8"], "3"),
        ("size(1)", ["x at least 4"], "3"),
        ("size(9)", ["x at most 8", "x -1 stage"], "1"),
        ("band[-9]", [], "Low"),
        ("band[3]", [], "High"),
        ("band[99]", [], "Top"),
        ("short[2] + 1 stage", [], "BRUISE"),
        ('grid["B"][5]', [], "8"),
        ('gear["Axe"].force', [], "1/10"),
        ('gear["Axe"].heavy', [], "True"),
    ],
)
def test_a_value_and_its_effects(rule, formula, effects, shown):
    sections = {"inputs": {"lit": ON}, "modifiers": {"lit": effects}} if effects else {}
    game = rule("reader = x", f"x = {formula}", **sections)
    result = game.evaluate("r")
    assert str(result["x"]) == str(result["reader"]) == shown
    assert dict(game.odds("r", "x")) == {result["x"]: 1}


@pytest.mark.parametrize(
    ("chosen", "value"), [(["Up", "Down"], 3), (["Down", "Cap", "Up"], 1), (["Up"], 9), ([], 3)]
)
def test_only_an_effect_that_is_on_ends_a_row_of_moves(rule, chosen, value):
    game = rule(
        "x = size(3)",
        inputs={"tricks": {"any_of": ["Down", "Cap", "Up"]}},
        modifiers=["Up: x +3 stages", "Cap: x at most 9", "Down: x -3 stages"],
    )
    assert game.evaluate("r", {"tricks": chosen})["x"] == value


@pytest.mark.parametrize(
    ("n", "side", "value"), [(1, "A", 2), (6, "A", 0), (6, "B", 60), (0, "B", 0)]
)
def test_when_sees_the_value_so_far_and_needs_its_key(rule, n, side, value):
    game = rule(
        inputs={"n": "integer", "side": {"one_of": ["A", "B"]}},
        modifiers={
            "A": "n * 2",
            "label": {"when": "n > 10", "effects": "n = 0"},
            "B": {"when": "n > 0", "effects": "n * 10"},
        },
    )
    assert game.evaluate("r", {"n": n, "side": side})["n"] == value


@pytest.mark.parametrize("formula", ["x + 1", "max(x, 4)", "hurt(x + 1)", "if x > 0 then 4 else x"])
def test_a_label_may_share_its_name_with_a_number(rule, formula):
    game = rule(
        "x = 1", f"bonus = {formula}", modifiers={"bonus": {"when": True, "effects": "x +2"}}
    )
    assert game.evaluate("r")["bonus"] == 4


def test_a_failing_value_matters_only_where_it_is_read(rule):
    formulas = ["harm = short[n]", "lost = if n < 5 then harm else 0"]
    game = rule(*formulas, inputs={"n": "number"})
    assert dict(game.evaluate("r", {"n": 9})) == {"n": 9, "lost": 0}
    for key in ("4", "3/2"):
        with pytest.raises(EvaluationError, match=f"`short` has no row for {key}"):
            game.evaluate("r", {"n": key})
    game = rule(*formulas, inputs={"n": "number"}, constraints={"mild": "harm < 1"})
    with pytest.raises(EvaluationError):
        game.evaluate("r", {"n": 9})


def test_a_fraction_of_a_stage_fails(rule):
    with pytest.raises(EvaluationError, match="whole number"):
        rule("x = GRAZE + 1/2 stage").evaluate("r")


PARTY = """
    rules:
      power:
        inputs: {dice: integer}
        constraints:
          has_dice: {require: dice > 0, message: "{dice} dice, {1 - dice} too few"}
      hero:
        inputs: {powers: {list_of: power}}
        constraints: {budget: length(powers) < 2}
      strike:
        inputs: {who: hero}
        formulas: [roll = d6, total = roll + 1]
        constraints: {in_reach: false, lucky: roll > 6}
      turn:
        inputs: {attacker: hero}
        formulas:
          - blow = strike(who=attacker)
          - kept = blow.total - blow.roll
          - fresh = strike(who=attacker).roll - blow.roll
"""


def test_violations_are_listed_once_by_path(rules):
    game, inputs = rules(PARTY), {"attacker": {"powers": [{"dice": 1}, {"dice": -1}]}}
    found = game.evaluate("turn", inputs).violations
    certain = ["attacker.budget", "attacker.powers[2].has_dice", "blow.in_reach", "fresh.in_reach"]
    assert sorted(each.name for each in found) == sorted([*certain, "blow.lucky", "fresh.lucky"])
    assert "-1 dice, 2 too few" in [each.message for each in found]
    assert sorted(each.name for each in game.odds("turn", "kept", inputs).violations) == certain


def test_every_call_rolls_afresh_and_given_reaches_into_one(rules):
    game, inputs = rules(PARTY), {"attacker": {}}
    assert dict(game.odds("turn", "kept", inputs)) == {1: 1}
    assert game.odds("turn", "fresh", inputs)[0] == Fraction(1, 6)
    assert sorted(game.odds("turn", "fresh", inputs, given={"blow.roll": 1})) == [0, 1, 2, 3, 4, 5]


def test_given_replaces_the_formula_but_not_its_modifiers(rule):
    game = rule("x = 2d6", "y = d6 + 1", inputs={"lit": ON}, modifiers={"lit": "x +10"})
    assert dict(game.evaluate("r", given={"x": 12, "y": 50})) == {"lit": True, "x": 22, "y": 50}


@pytest.mark.parametrize(
    "given", [{"x": 1}, {"x": 13}, {"x": 2.5}, {"x": True}, {"z": 2}, {"e": 6}, {"pool": [7, 1]}]
)
def test_given_must_be_possible(rule, given):
    with pytest.raises(InputError):
        rule("x = 2d6", "e = d6!", "pool = faces(2d6)").evaluate("r", given=given)


@pytest.fixture
def counter(rule):
    def counter(**repeat):
        return rule(
            "roll = d2",
            inputs={"a": {"type": "integer", "max": 8, "default": 1}, "b": "integer"},
            constraints={"started": "a > 1"},
            repeat={"next": ["a = b", "b = a + b"], **repeat},
        )

    return counter


@pytest.mark.parametrize(
    ("repeat", "last"),
    [
        ({"until": "a >= 5"}, (5, 8, 4)),
        ({"until": "a >= 8"}, (8, 13, 5)),
        ({"until": False, "at_most": "b + 1"}, (3, 5, 3)),
        ({"until": True}, (1, 2, 1)),
    ],
)
def test_next_lines_are_worked_out_together(counter, repeat, last):
    result = counter(**repeat).evaluate("r", {"b": 2})
    assert (result["a"], result["b"], result["passes"]) == last
    assert [each.name for each in result.violations] == ["started"]


def test_next_is_held_to_the_range(counter):
    with pytest.raises(EvaluationError, match="`a` cannot be `13`"):
        counter(until="a > 20").evaluate("r", {"b": 2})


def test_each_pass_rolls_afresh_unless_given(counter):
    game = counter(until="roll == 2", at_most=3)
    assert [game.odds("r", "passes", {"b": 2})[n] * 4 for n in (1, 2, 3)] == [2, 1, 1]
    assert game.evaluate("r", {"b": 2}, given={"roll": 1})["passes"] == 3


def test_repeats_without_end(rule):
    game = rule("roll = d2", repeat={"until": "roll == 2"})
    assert dict(game.odds("r", "roll")) == {2: 1}
    with pytest.raises(LimitError):
        game.odds("r", "passes")
    with pytest.raises(LimitError):
        game.odds("r", "roll", given={"roll": 1})
    with pytest.raises(LimitError):
        game.evaluate("r", given={"roll": 1})
