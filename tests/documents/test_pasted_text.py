"""Quotes and signs as word processors make them, and the slips of a first ruleset."""

import pytest

import rulewright

TYPED = """
title: "Rope: a game"
tables:
  mood:
    rows: {1: "Calm", 2: "7"}
rules:
  r:
    inputs:
      kit: {any_of: ["Rope, long", 'Torch']}
      "Str": {type: integer, default: "4"}  # a comment
    formulas:
      - n = length(kit) + Str
      - calm = mood[1] == "Calm" and mood[2] == "7"
    modifiers:
      "Rope, long": n +10
    constraints:
      weak:
        require: Str < 4
        message: "Too strong: {Str}"
"""


@pytest.mark.parametrize("marks", ["“”‘’", "„“‚‘", "””‘’"])
def test_curly_quotes_around_a_value_are_quotes(rules, marks):
    text = TYPED
    while '"' in text:
        text = text.replace('"', marks[0], 1).replace('"', marks[1], 1)
    game = rules(text.replace("'", marks[2], 1).replace("'", marks[3], 1))
    result = game.evaluate("r", {"kit": ["Rope, long", "Torch"]})
    assert (game.title, result["n"], result["calm"]) == ("Rope: a game", 16, True)
    assert [each.message for each in result.violations] == ["Too strong: 4"]


@pytest.mark.parametrize("title", ["The “Long” Rope", "“Long” and “Short”", "‘Tis Tom’s rope"])
def test_curly_quotes_inside_a_text_stay(rules, title):
    assert rules(f"title: {title}\nrules: {{r: {{formulas: [x = 1]}}}}").title == title


@pytest.mark.parametrize("given", ["Cat’s Grace", "“cat's grace”", "Cats-Grace"])
def test_a_choice_matches_whatever_its_apostrophe(rules, given):
    game = rules("rules: {r: {inputs: {gift: {one_of: [Cat's Grace, Luck]}}}}")
    assert game.evaluate("r", {"gift": given})["gift"] == "Cat's Grace"


@pytest.mark.parametrize(
    ("formula", "advice"),
    [
        ("Hit Points = Str + 2", "`Hit_Points`"),
        ("x = 2 * Hit Points", "`Hit_Points`"),
        ("x = Str * 1 1/2", "`(3/2)`"),
        ("x = Str * 1½", "`(1 + 1/2)`"),
        ("x = Str²", "`^2`"),
        ("x = Str — 1", "write `-`"),
        ("x = St\xadr", "U+00AD"),
        ("x = if Aim then 1 else 0", '`"Aim" in tricks`'),
        ('x = arms["Axe"].Damage_Dice', '`["Damage Dice"]`'),
        ('x = if arms["Axe"].heavy then 1 else 0', "`true` and `false`"),
        ('x = 2 * arms["Axe"].crit', "the cell `50%`"),
    ],
)
def test_a_slip_is_told_its_mend(problems, formula, advice):
    found = problems(f"""
        tables:
          arms: {{rows: {{Axe: {{Damage Dice: 2, heavy: yes, crit: 50%}}}}}}
        rules:
          r:
            inputs: {{Str: integer, tricks: {{any_of: [Aim]}}}}
            formulas:
              - {formula}
    """)
    [error] = [each for each in found if each.severity == "error"]
    assert advice in f"{error.message} {error.hint}"


def test_a_range_that_a_spreadsheet_made_a_date(problems):
    found = problems("tables: {t: {rows: {1: 0, 3-Feb: 1}}}")
    assert any("into a date" in each.hint for each in found)


@pytest.mark.parametrize(
    ("value", "hint"),
    [(None, "give a whole number$"), ("4-6", "--vary n=4..6"), ("4..6", "--vary n=4..6")],
)
def test_an_input_that_is_blank_or_a_range(rules, value, hint):
    with pytest.raises(rulewright.InputError, match=hint):
        rules("rules: {r: {inputs: {n: integer}}}").evaluate("r", {"n": value})
