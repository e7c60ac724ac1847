"""Who becomes illegal or legal, by how much, and how often."""

import json
import shlex
from fractions import Fraction

import pytest

import rulewright

GAME = """
rules:
  part:
    inputs: {mass: {type: integer, min: 0, max: 9}}
    constraints: {light: 1 <= mass <= 8}
  ship:
    inputs: {crew: {type: integer, min: 0, max: 40}, parts: {list_of: part}}
    constraints: {cap: crew <= 20 and crew >= 1}
  leg:
    formulas: [roll = 2d6]
    constraints: {safe: roll > 2}
sheets:
  ship:
    Gull: {crew: 18, parts: [{mass: 2}, {mass: 8}]}
    Hulk: {crew: 25}
"""


@pytest.fixture
def sides(write_ruleset):
    def sides(old, new):
        assert old in GAME
        return write_ruleset(GAME, "old.yaml"), write_ruleset(GAME.replace(old, new), "new.yaml")

    return sides


def test_a_sheet_answers_for_what_it_holds(sides):
    [flip] = rulewright.diff(*sides("mass <= 8", "mass <= 6")).legality
    assert (flip.case, flip.constraint, flip.old, flip.margin) == (
        "Gull",
        "parts[2].light",
        None,
        2,
    )
    assert [each.path for each in flip.causes] == ["rules.part.constraints.light"]


@pytest.mark.parametrize(
    ("condition", "margin"),
    [
        ("crew <= 15 and crew >= 1", 3),
        ("1 <= crew < 18", 1),
        ("crew > 19", 2),
        ("crew == 14", 4),
        ("crew <= 15 or crew >= 30", None),
    ],
)
def test_the_margin_is_how_far_the_value_must_move(sides, condition, margin):
    found = rulewright.diff(*sides("crew <= 20 and crew >= 1", condition))
    assert [each.margin for each in found.legality if each.case == "Gull"] == [margin]


def test_a_renamed_constraint_makes_nobody_legal(sides, run):
    pair = sides("cap:", "ceiling:")
    assert [each.stays_illegal for each in rulewright.diff(*pair).legality] == [True, True]
    assert "now legal" not in run("diff", *pair).stdout


def test_a_constraint_that_dice_decide_has_its_chances_and_commands(sides, run):
    pair = sides("roll > 2", "roll > 3")
    [search] = rulewright.diff(*pair).searches
    assert search.found.chances == (Fraction(1, 36), Fraction(3, 36))
    [printed] = json.loads(run("diff", *pair, "--json").stdout)["searches"]
    old, new = (run(*shlex.split(each)[1:]).stdout for each in printed["commands"])
    assert ("1/36" in old, "1/12" in new) == (True, True)
