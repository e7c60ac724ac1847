"""The dice of a result, and a repeat taken one pass at a time."""

import json
import pickle
from fractions import Fraction
from random import Random

import pytest

import rulewright

BRAWL = {"red": "Smith", "blue": "Sailor"}
COUNT = """
rules:
  count:
    inputs: {n: {type: integer, default: 0}}
    formulas: [after = n + d6]
    repeat: {until: after > 99, next: [n = after], at_most: n + 5}
"""


@pytest.mark.parametrize("seed", range(10))
def test_rolls_agree_with_the_values(rules, seed):
    game = rules("""
        rules:
          inner: {formulas: [best = 4d6kh3]}
          outer:
            formulas: [a = inner(), b = faces(3d2!!), c = if a.best > 99 then d8 else 0, e = d4 + 1]
        """)
    result = game.evaluate("outer", seed=seed)
    best, hand, last = result.rolls
    assert [each.notation for each in result.rolls] == ["4d6kh3", "3d2!!", "1d4"]
    assert [each.name for each in result.rolls] == ["best", "b", "e"]
    assert best.total == sum(best.faces) == result["a"]["best"]
    assert len(best.faces) == 3 and len(best.dropped) == 1 and best.dropped[0] <= min(best.faces)
    assert (hand.faces, last.total + 1) == (result["b"], result["e"])
    assert result["a"].rolls == [best] and result.seed == seed
    assert pickle.loads(pickle.dumps(result)).rolls == result.rolls


def test_given_dice_are_not_rolled(tavern):
    result = tavern.evaluate(
        "punch", {"attacker": "Smith", "defender": "Sailor"}, given={"attack_roll": 7}
    )
    assert (result.rolls, result.seed, result.next) == ([], None, None)


@pytest.mark.parametrize("at_once", [1, 2, 5])
@pytest.mark.parametrize("seed", range(8))
def test_stepping_ends_as_the_whole_repeat_does(tavern, seed, at_once):
    whole = tavern.evaluate("brawl", BRAWL, rng=Random(seed))
    inputs, rng, steps = BRAWL, Random(seed), []
    while inputs is not None:
        steps.append(tavern.evaluate("brawl", inputs, rng=rng, passes=at_once))
        inputs = steps[-1].next
    assert {**steps[-1], "passes": sum(each["passes"] for each in steps)} == dict(whole)
    assert [roll for each in steps for roll in each.rolls] == whole.rolls
    assert whole.next is None and len(whole.rolls) == 2 * whole["passes"]


def test_at_most_is_that_of_the_first_pass(rules):
    game = rules(COUNT)
    first = game.evaluate("count", passes=2, given={"after": 3})
    assert (first.next, first["passes"]) == ({"n": 3}, 2)
    assert game.evaluate("count", first.next)["passes"] == 3
    assert game.evaluate("count", dict(first.next))["passes"] == 8
    assert game.evaluate("count", passes=5).next is None


def test_a_stopped_repeat_is_explained_as_far_as_it_went(rules):
    result = rules(COUNT).evaluate("count", passes=2, seed=1)
    told = result.explain("passes")
    assert len(told.children) == 2 and str(told).endswith(f"next: n {result['after']}")


@pytest.mark.parametrize("passes", [0, -1, 1.5, True, "1"])
def test_a_wrong_number_of_passes(rules, passes):
    with pytest.raises(rulewright.InputError, match="`passes` cannot be"):
        rules(COUNT).evaluate("count", {}, passes=passes)


def test_odds_from_the_middle_count_only_the_passes_left(rules):
    game = rules("""
        rules:
          r:
            inputs: {n: integer}
            formulas: [x = d6, won = x == 6]
            repeat: {until: won, next: [n = n + 1], at_most: 3}
        """)
    last = game.evaluate("r", {"n": 0}, given={"x": 1}, passes=2).next
    assert (last, last.passes_left) == ({"n": 2}, 1)
    assert game.odds("r", "won", last)[True] == Fraction(1, 6)
    assert game.sweep("r", "won", last, vary={"n": [7]})[7,][True] == Fraction(1, 6)
    assert list(game.odds("r", "passes", last, samples=50, seed=1)) == [1]
    assert game.odds("r", "won", {"n": 2})[True] == 1 - Fraction(5, 6) ** 3


def test_the_next_inputs_can_be_stored_as_json(tavern):
    following = tavern.evaluate("brawl", BRAWL, seed=1, passes=1).next
    stored = json.loads(json.dumps(rulewright.to_json(following)))
    again, expected = (
        tavern.evaluate("brawl", each, seed=2, passes=1) for each in (stored, following)
    )
    assert again == expected
