"""Sweeps against cell-by-cell odds; conditions and summaries against brute force."""

import statistics
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from fractions import Fraction
from itertools import product
from multiprocessing import get_context

import icepool
import pytest

import rulewright

GAME = """
rules:
  hero:
    inputs: {Aim: integer, Might: integer}
  blow:
    inputs: {who: hero, armour: {type: integer, default: 2}}
    formulas:
      - hit = d6 + who.Aim >= 5
      - damage = if hit then max(0, 2d4 + who.Might - armour) else 0
sheets:
  hero: {Ann: {Aim: 1, Might: 0}, Bo: {Aim: 0, Might: 3}}
"""
EXECUTORS = {
    "none": nullcontext,
    "threads": lambda: ThreadPoolExecutor(2),
    "processes": lambda: ProcessPoolExecutor(2, get_context("spawn")),
}


@pytest.fixture
def game(rules):
    return rules(GAME)


def blows(aim, might, armour=2):
    return [
        (a + aim >= 5, max(0, b + c + might - armour) if a + aim >= 5 else 0)
        for a, b, c in product(range(1, 7), range(1, 5), range(1, 5))
    ]


def chances(outcomes):
    return {each: Fraction(count, len(outcomes)) for each, count in Counter(outcomes).items()}


@pytest.mark.parametrize("kind", EXECUTORS)
def test_a_sweep_is_the_odds_of_each_cell(game, kind):
    vary, reports = {"who.Aim": range(4), "who": ["Ann", "Bo"], "armour": [5, 0]}, []
    with EXECUTORS[kind]() as executor:
        sweep = game.sweep(
            "blow", "damage", vary=vary, executor=executor, progress=lambda *at: reports.append(at)
        )
    assert sweep.names == tuple(vary)
    assert list(sweep) == list(product(*vary.values()))
    assert reports == sorted(reports) and reports[-1] == (16, 16)
    for (aim, who, armour), odds in sweep.items():
        assert odds == game.odds("blow", "damage", {"who": who, "who.Aim": aim, "armour": armour})
        assert odds == chances([hurt for _, hurt in blows(aim, 3 * (who == "Bo"), armour)])


def test_a_fixed_part_holds_while_the_whole_varies(game):
    sweep = game.sweep("blow", "hit", {"who.Aim": 3}, vary={"who": ["Ann", "Bo"]})
    assert [odds[True] for odds in sweep.values()] == [Fraction(5, 6)] * 2


def test_a_varied_part_replaces_a_fixed_one(game):
    sweep = game.sweep("blow", "hit", {"who": "Bo", "who.aim": 3}, vary={"who.Aim": [0, 1]})
    assert [odds[True] for odds in sweep.values()] == [Fraction(1, 3), Fraction(1, 2)]


def test_results_and_mappings_can_be_varied(game):
    heroes = [game.evaluate("hero", "Ann"), {"Aim": 2, "Might": 0}]
    sweep = game.sweep("blow", "hit", vary={"who": heroes})
    assert [odds[True] for odds in sweep.values()] == [Fraction(1, 2), Fraction(2, 3)]


@pytest.mark.parametrize("vary", [{}, {"armour": []}, {"armour": [1, 1]}, {"armor": [1]}, {1: [1]}])
def test_bad_axes(game, vary):
    with pytest.raises(rulewright.InputError):
        game.sweep("blow", "hit", {"who": "Ann"}, vary=vary)


def test_joint_and_conditional_odds(game):
    every = blows(0, 3)
    assert game.odds("blow", ("hit", "damage"), {"who": "Bo"}) == chances(every)
    landed = [hurt for hit, hurt in every if hit]
    odds = game.odds("blow", "damage", {"who": "Bo"}, when="hit")
    assert odds == chances(landed) and odds.exact
    assert odds.condition_chance == Fraction(1, 3)
    assert odds.median == statistics.median_low(landed)
    assert odds.standard_deviation == pytest.approx(statistics.pstdev(landed))


def test_a_condition_that_never_holds(game):
    with pytest.raises(rulewright.EvaluationError, match="never holds"):
        game.odds("blow", "damage", {"who": "Bo", "who.Aim": -2}, when="hit")
    sweep = game.sweep("blow", "damage", {"who": "Bo"}, vary={"who.Aim": [-2, 0]}, when="hit")
    assert [len(odds) for odds in sweep.values()] == [0, 7]


def test_summaries_against_icepool():
    odds, die = rulewright.odds("4d6kh3"), icepool.d6.highest(4, 3)
    assert odds.variance == die.variance()
    for percent in range(0, 101, 5):
        assert odds.quantile(percent / 100) == die.quantile_low(percent, 100)
