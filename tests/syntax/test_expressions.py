from fractions import Fraction

import pytest
from lark import Lark

import rulewright
from rulewright.syntax.parser import grammar_text


def test_the_grammar_has_no_conflicts():
    Lark(grammar_text(), parser="lalr", lexer="basic", strict=True)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("if true then 1 else 2 + 3", 1),
        ("if false then 1 else if false then 2 else 3", 3),
        ("true or true and false", True),
        ("not true and false", False),
        ("not 1 == 2", True),
        ("not 1 in [2]", True),
        ("1 + 1 not in [2]", False),
        ("1 <= 7 <= 6", False),
        ("3 > 2 > 1", True),
        ("10 - 3 - 2", 5),
        ("2 + 3 * 4", 14),
        ("12 / 2 * 3", 18),
        ("2 * 7 // 4", 3),
        ("-7 // 2", -4),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2^-1", Fraction(1, 2)),
        ("5 - -2 + +1", 8),
        ("2^3d1", 8),
        ("-3d1^2", -9),
        ("2 * 3d1 + 1", 7),
        ("6 / (2d1)", 3),
        ("length([1, 2])d1", 2),
        ("0.1 + 0.2 == 0.3", True),
        ("2 × 3 − 1 ≥ 5", True),
        ("true or 1 / 0 > 0", True),
        ("false and 1 / 0 > 0", False),
        ("if true then 1 else 1 / 0", 1),
        pytest.param(" + ".join(["1"] * 1000), 1000, id="a long sum"),
    ],
)
def test_precedence(expression, value):
    found = rulewright.roll(expression)
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("expression", "lowest", "highest", "chance_of_lowest"),
    [
        ("3d6", 3, 18, "1/216"),
        ("d20", 1, 20, "1/20"),
        ("2D6", 2, 12, "1/36"),
        ("d%", 1, 100, "1/100"),
        ("dF", -1, 1, "1/3"),
        ("(1 + 1)d6", 2, 12, "1/36"),
        ("2d(2 + 2)", 2, 8, "1/16"),
        ("(d2)d2", 1, 4, "1/4"),
        ("d6ro1", 1, 6, "1/36"),
        ("d6ro<=2", 1, 6, "1/18"),
        ("d6rr1", 2, 6, "1/5"),
        ("d6rr<=2", 3, 6, "1/4"),
        ("d6!", 1, 126, "1/6"),
        ("d6!!", 1, 126, "1/6"),
        ("d6rr1! == 7", False, True, "29/30"),
        ("2d6kh1", 1, 6, "1/36"),
        ("2d6kl1", 1, 6, "11/36"),
        ("2d6dh1", 1, 6, "11/36"),
        ("2d6dl1", 1, 6, "1/36"),
        ("2d6kh5", 2, 12, "1/36"),
        ("2d6dl5", 0, 0, "1"),
        ("2d4rr1!!kh1", 2, 84, "1/9"),
        ("d6!=3", False, True, "1/6"),
        ("d6 - d6", -5, 5, "1/36"),
        ("2 <= d6 <= 5", False, True, "1/3"),
        ("sum(d2 for i in [1..3])", 3, 6, "1/8"),
    ],
)
def test_dice(expression, lowest, highest, chance_of_lowest):
    odds = rulewright.odds(expression)
    assert (min(odds), max(odds), odds[lowest]) == (lowest, highest, Fraction(chance_of_lowest))
    assert all(odds[rulewright.roll(expression, seed=seed)] for seed in range(10))


@pytest.mark.parametrize(
    ("expression", "column", "words"),
    [
        ("4d6k3", 4, ["`kh3`", "`kl3`"]),
        ("4d6d1", 4, ["`dl1`", "`dh1`"]),
        ("2d6r1", 4, ["`ro1`", "`rr1`"]),
        ("d6r1", 1, ["`ro1`", "`rr1`"]),
        ("2d6ro<3", 4, ["`ro<=2`"]),
        ("d6ro<3", 1, ["`ro<=2`"]),
        ("2 d6", 1, ["`2d6`", "`*`"]),
        ("6 / 2d6", 5, ["(2d6)", ")d6"]),
        ("6 // -d6", 7, ["two ways"]),
        ("4d6!kh3", 4, ["`!!`"]),
        ("4d6!dl1", 4, ["`!!`"]),
        ("faces(4d6!)", 7, ["`!!`"]),
        ("d6!>4", 3, ["two ways"]),
        ("d6rr<=6", 1, ["never"]),
        ("d0", 1, ["side"]),
        ("4d6kh3ro1", 7, ["in this order"]),
        ("4d6kh3kl1", 7, ["in this order"]),
        ("2d20kh", 5, ["`kh1`"]),
        ("4d6 kh3", 5, ["without a space"]),
        ("2dsides", 2, ["`2d(sides)`"]),
        ("3d + 1", 2, ["how many sides"]),
        ("4df", 2, ["`4dF`"]),
        ("", 1, ["empty"]),
        ("2 ** 3", 4, ["`^`"]),
        ("7 % 2", 3, ["`mod(a, b)`"]),
        ("1 = 1", 3, ["`==`"]),
        ("2 =< 3", 3, ["`<=`"]),
        ("2 <> 3", 4, ["`!=`"]),
        ("2 is 3", 3, ["`==`"]),
        ("true && true", 6, ["`and`"]),
        ("true AND true", 6, ["`and`"]),
        ("2(3)", 2, ["`*`"]),
        (".5", 1, ["`0.5`"]),
        ("1 + (2", 5, ["never closed"]),
        ("1 + 2)", 6, ["closes nothing"]),
        ('"open', 1, ["never closed"]),
        ("if true then 1", 1, ["no `else`"]),
        ("if true then [x for x in [1] if x > 0]", 1, ["no `else`"]),
        ("if true then 1 elif false then 2 else 3", 16, ["`else if`"]),
        ("1 + if true then 1 else 0", 5, ["brackets"]),
        ("max(0, x for x in [1])", 10, ["square brackets"]),
        ("3 in 1..6", 7, ["`[1..6]`"]),
    ],
)
def test_refusals(expression, column, words):
    with pytest.raises(rulewright.RulesetError) as caught:
        rulewright.roll(expression)
    [found] = caught.value.diagnostics
    assert found.column == column
    assert all(each in f"{found.message} {found.hint}" for each in words), str(found)


@pytest.mark.parametrize(
    "name",
    [
        *("Stärke", "Сила", "力", "शक्ति", "قوة", "Force\u0301e"),
        *("index", "iffy", "notch", "stages_left", "dFactor", "d", "d6x", "at", "kh1"),
    ],
)
def test_names(rules, name):
    game = rules(f"rules: {{r: {{formulas: [{name} = 2, x = {name} d1 + {name}]}}}}")
    assert game.evaluate("r")["x"] == 4


def test_case_counts(rules):
    assert rules("rules: {r: {formulas: [a = 1, A = 5, x = A - a]}}").evaluate("r")["x"] == 4


def test_a_condition_that_starts_with_a_quote(problems):
    [found] = problems("""
        rules:
          r:
            inputs: {effects: {any_of: [Killing]}}
            constraints:
              deadly: "Killing" in effects
    """)
    assert '("Killing" in effects)' in found.hint
