"""Faults that users reported against other rules tools, and odds that are in print."""

from fractions import Fraction

import pytest

import rulewright


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("floor((7 - 10) / 2)", -2),
        ("round(2.5)", 3),
        ("round(-2.5)", -3),
        ("round(3.5 * 3)", 11),
        ("floor(5 * (1 - 0.2 * 3))", 2),
        ("0d6", 0),
    ],
)
def test_arithmetic(expression, value):
    assert rulewright.roll(expression) == value
    assert dict(rulewright.odds(expression)) == {value: 1}


@pytest.mark.parametrize(
    ("expression", "words"), [("(-2)d6", "-2"), ("1d1!", "never"), ("2d20kh1min10", "min10")]
)
def test_impossible_dice_are_refused(expression, words):
    with pytest.raises(rulewright.RulesetError) as caught:
        rulewright.roll(expression)
    assert words in caught.value.diagnostics[0].message


def test_subtracting_a_negative_value(rules):
    game = rules("rules: {r: {inputs: {penalty: integer}, formulas: [x = 5 - penalty]}}")
    assert game.evaluate("r", {"penalty": -2})["x"] == 7


def test_mean_with_keep():
    assert rulewright.odds("2d20kh1").mean == Fraction(553, 40)


def test_names_that_start_like_a_die(rules):
    game = rules("rules: {r: {formulas: [dex = 3, d6_bonus = 2, x = 1d20 + dex + d6_bonus]}}")
    assert sorted(game.odds("r", "x")) == list(range(6, 26))


def test_one_roll_read_twice(rules):
    game = rules("rules: {r: {formulas: [a = d6, x = a - a]}}")
    assert dict(game.odds("r", "x")) == {0: 1}
    assert {game.evaluate("r", seed=seed)["x"] for seed in range(20)} == {0}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("tables: {t: {rows: {1..97: 0, 99..100: 1}}}", ["no row for 98"]),
        ("rules:\n r:\n  inputs:\n   Brawn: integer\n   Brawn: number", [":4:4", ":5:4"]),
        ("rules: {r: {inputs: {a: {type: integer, mx: 6}}}}", ["`max`"]),
        ("rules: {r: {formulas: [Physical = 1, a = 2 x Physical]}}", ["`*`"]),
    ],
    ids=["gap", "duplicate key", "misspelt key", "x for times"],
)
def test_load_errors(rules, text, words):
    with pytest.raises(rulewright.RulesetError) as caught:
        rules(text)
    assert all(each in str(caught.value) for each in words)


def test_lookup_outside_the_table(rules):
    game = rules("""
        tables: {bonus: {rows: {3..18: 1}}}
        rules: {r: {inputs: {n: integer}, formulas: ["x = bonus[n]"]}}
    """)
    with pytest.raises(rulewright.EvaluationError, match="`bonus` has no row for 2"):
        game.evaluate("r", {"n": 2})


def test_misspelt_override(write_ruleset, problems):
    write_ruleset("rules: {r: {formulas: [Guard = 6]}}", "base.yaml")
    [found] = problems("extends: base.yaml\nchange: {rules: {r: {formulas: [Gaurd = 7]}}}")
    assert (found.severity, found.hint) == ("error", "did you mean `Guard`?")


def test_override_inside_max(write_ruleset, rules):
    write_ruleset('rules: {r: {formulas: [Defense = 4, "x = max(Defense / 2, 7)"]}}', "base.yaml")
    game = rules("extends: base.yaml\nchange: {rules: {r: {formulas: [Defense = 20]}}}")
    assert game.evaluate("r")["x"] == 10


def test_results_do_not_depend_on_earlier_ones(rules):
    text = "rules: {r: {inputs: {n: integer}, formulas: [a = n d20, x = a + d100]}}"
    alone, after = rules(text), rules(text)
    after.evaluate("r", {"n": 1}, given={"a": 3}, seed=1)
    after.odds("r", "x", {"n": 1})
    assert dict(after.evaluate("r", {"n": 2}, seed=2)) == dict(
        alone.evaluate("r", {"n": 2}, seed=2)
    )
    assert dict(after.odds("r", "x", {"n": 2})) == dict(alone.odds("r", "x", {"n": 2}))


@pytest.mark.parametrize(
    ("expression", "lowest", "total", "ways"),
    [
        ("4d6kh3", 3, 1296, [1, 4, 10, 21, 38, 62, 91, 122, 148, 167, 172, 160, 131, 94, 54, 21]),
        ("4dF", -4, 81, [1, 4, 10, 16, 19, 16, 10, 4, 1]),
    ],
)
def test_published_sums(expression, lowest, total, ways):
    expected = {value: Fraction(each, total) for value, each in enumerate(ways, lowest)}
    assert dict(rulewright.odds(expression)) == expected


def test_published_successes():
    odds = rulewright.odds("count(f >= 5 for f in faces(6d6))")
    assert [odds.at_least(n) * 729 for n in (1, 2, 3, 4)] == [665, 473, 233, 73]


def test_risk(rules):
    game = rules("""
        rules:
          battle:
            formulas:
              - attack = faces(3d6)
              - defence = faces(2d6)
              - lost = count(nth(attack, i) > nth(defence, i) for i in [1..2])
    """)
    odds = game.odds("battle", "lost")
    assert [odds[n] * 7776 for n in (2, 1, 0)] == [2890, 2611, 2275]


def test_craps(rules):
    game = rules("""
        rules:
          pass_line:
            inputs: {point: {type: integer, default: 0}}
            formulas:
              - roll = 2d6
              - wins = if point == 0 then roll in [7, 11] else roll == point
              - loses = if point == 0 then roll in [2, 3, 12] else roll == 7
            repeat:
              until: wins or loses
              next: [point = if point == 0 then roll else point]
    """)
    assert game.odds("pass_line", "wins")[True] == Fraction(244, 495)
