"""The budget, and the estimates that it offers."""

from fractions import Fraction

import pytest

import rulewright
from rulewright.runtime.odds.distribution import wilson_interval

WALK = """
rules:
  walk:
    inputs: {far: {type: integer, default: 0}}
    formulas: [reached = far + d100]
    repeat: {at_most: 30, next: [far = reached]}
"""


def test_the_budget_says_what_grew_and_offers_samples(rules):
    with pytest.raises(rulewright.LimitError, match=r"`far` had [\d,]+ states") as caught:
        rules(WALK).odds("walk", "reached", budget=20_000)
    assert "--samples" in caught.value.hint


def test_an_estimate_is_labelled_and_repeats_by_seed(rules):
    game = rules(WALK)
    first = game.odds("walk", "reached", samples=50)
    assert isinstance(first, rulewright.Estimate) and not first.exact
    assert repr(first).startswith("Estimate(") and first.samples == 50
    assert game.odds("walk", "reached", samples=50, seed=first.seed) == first
    assert game.odds("walk", "reached", samples=50, seed=first.seed + 1) != first
    sweep = game.sweep("walk", "reached", vary={"far": [5, 0]}, samples=50, seed=first.seed)
    assert sweep[0,] == first and not sweep[0,].exact


def test_the_interval_holds_the_mean(rules):
    low, high = rules(WALK).odds("walk", "reached", samples=1000, seed=1).mean_interval
    assert low < 30 * Fraction(101, 2) < high
    assert (high - low) / 2 == pytest.approx(1.96 * (30 * 9999 / 12 / 1000) ** 0.5, rel=0.1)


def test_wilson_ends_are_where_the_score_is_1_96():
    for end in wilson_interval(81, 263):
        assert abs(81 / 263 - end) / (end * (1 - end) / 263) ** 0.5 == pytest.approx(1.96, 1e-4)


@pytest.mark.parametrize("asked", [{"samples": 0}, {"samples": 1.5}, {"budget": 0}, {"seed": 1}])
def test_bad_numbers(rules, asked):
    with pytest.raises(rulewright.InputError):
        rules(WALK).odds("walk", "reached", **asked)
