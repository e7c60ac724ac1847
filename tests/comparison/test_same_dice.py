"""Samples with the same dice on both sides, against exact odds."""

from fractions import Fraction
from math import sqrt

import pytest

import rulewright
from rulewright.api.odds import query_term
from rulewright.api.ruleset import program_of
from rulewright.comparison.samples import Question, Sampler

FIGHT = """
format: 1
rules:
  blow:
    inputs: {{bonus: integer}}
    formulas: [{blow}]
  fight:
    inputs: {{red: {{type: integer, default: 9}}, blue: {{type: integer, default: 9}}}}
    formulas:
      - {first}
      - blue_left = max(0, blue - blow(bonus={bonus}).harm)
      - red_left = if blue_left == 0 then red else max(0, red - blow(bonus=0).harm)
      - winner = if blue_left == 0 then "Red" else if red_left == 0 then "Blue" else "Nobody"
      - won = winner == "Red"
    repeat:
      until: min(red_left, blue_left) == 0
      next: [red = red_left, blue = blue_left]
      at_most: 8
"""
BLOW = "hit = d20 + bonus >= 11, harm = if hit then 2d4 else 0"


def fight(blow=BLOW, bonus="0", first="idle = 0"):
    return rulewright.loads(FIGHT.format(blow=blow, bonus=bonus, first=first))


def one_roll(formula):
    tables = "tables: {loot: {die: d6, rows: {1..2: 0, 3..5: 2, 6: 9}}}"
    return rulewright.loads(f"format: 1\n{tables}\nrules: {{r: {{formulas: ['v = {formula}']}}}}")


def paired(old, new, rule, value, samples, seed=0):
    questions = []
    for program in map(program_of, (old, new)):
        own = program.game.rule(rule)
        terms = {value: query_term(program, own, value)}
        questions.append(Question(program, own, program.arguments(own, {}), terms))
    return Sampler(samples, seed).compare(*questions)[value]


def width_if_independent(found):
    return 2 * 1.96 * sqrt((found.old.variance + found.new.variance) / found.old.samples)


@pytest.mark.parametrize(
    "formula",
    [
        "3d6",
        "4d6kh3",
        "d6! + dF",
        "5d10cs>=8",
        "1000d6 // 50",
        "nth(faces(4d6ro1), 3)",
        "nth(faces(3d6rr2), 1)",
        "length(faces(3d6x))",
        "sum(faces(2d4!!))",
        "sum([d4 for n in [1, 2, 3]])",
        "sum(pick(2, [1, 2, 4, 8]))",
        "roll(dice(2d4 + 1d6 + 1))",
        "roll(loot) + roll(loot)",
    ],
)
def test_each_side_rolls_fair_dice(formula):
    game, samples = one_roll(formula), 100 if "1000" in formula else 1500
    exact, found = game.odds("r", "v"), paired(game, game, "r", "v", samples)
    assert set(found.old) <= set(exact)
    # Kolmogorov's bound, which fair dice pass 999 times in 1,000.
    worst = max(abs(found.old.at_most(n) - exact.at_most(n)) for n in exact)
    assert worst < 1.95 / sqrt(samples)


@pytest.mark.parametrize(
    "same",
    [
        {},
        {"first": "omen = d20"},
        {"first": "feint = blow(bonus=0).hit"},
        {"blow": f"flourish = d4, {BLOW}"},
        {"blow": "hit = 0 * d4 + d20 + bonus >= 11, harm = if hit then 2d4 else 0"},
        {"blow": "swing = d20, hit = swing + bonus > 10, hurt = 2d4, harm = count(hit) * hurt"},
    ],
)
def test_dice_that_change_nothing_leave_every_roll_as_it_was(same):
    for value in ("won", "passes"):
        (only,) = paired(fight(), fight(**same), "fight", value, 60).new.differences
        assert (only.estimate, only.rolls_apart, only.is_clear) == (0, 0, False)
        assert only.low == -only.high < 0


@pytest.mark.parametrize(
    "other",
    [
        {"bonus": "1"},
        {"bonus": "d4"},
        {"blow": "hit = 3d6 + bonus >= 11, harm = if hit then 1d8 else 0"},
    ],
)
def test_the_interval_is_narrower_than_that_of_independent_samples(other):
    found = paired(fight(), fight(**other), "fight", "won", 400)
    (only,) = found.new.differences
    assert only.high - only.low < 0.6 * width_if_independent(found)


def test_a_bonus_never_loses_a_fight_that_was_won_without_it():
    (only,) = paired(fight(), fight(bonus="d4"), "fight", "won", 400).new.differences
    assert only.estimate == Fraction(only.rolls_apart, 400) > 0


@pytest.mark.parametrize("value", ["won", "passes", "winner"])
def test_intervals_hold_the_exact_difference(value):
    old, new = fight(), fight(bonus="1")
    was, now = (each.odds("fight", value) for each in (old, new))
    held = []
    for seed in range(60):
        for each in paired(old, new, "fight", value, 60, seed).new.differences:
            truth = (
                now.mean - was.mean
                if each.outcome is None
                else now[each.outcome] - was[each.outcome]
            )
            held.append(each.low <= truth <= each.high)
    assert sum(held) >= 0.9 * len(held)


def test_an_interval_agrees_with_bonett_and_price():
    found = paired(one_roll("d6 > 3"), one_roll("d6 <= 4"), "r", "v", 50)
    (only,) = found.new.differences
    gained = (only.rolls_apart + only.estimate * 50) / 2
    up, down = (gained + 1) / 52, (only.rolls_apart - gained + 1) / 52
    margin = 1.959964 * sqrt((up + down - (up - down) ** 2) / 52)
    assert only.estimate == found.new[True] - found.old[True]
    assert (only.low, only.high) == pytest.approx((up - down - margin, up - down + margin))
