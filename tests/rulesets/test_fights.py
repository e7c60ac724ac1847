"""The exact odds of the shipped fights, against sampled runs and a plain calculation."""

from collections import Counter
from fractions import Fraction

import pytest

import rulewright

KID_AND_ION = {
    "red": "Action Kid",
    "blue": "Captain Ion",
    "red_using": "Karate",
    "blue_using": "Lightning Bolt",
}
SHOTS = {"REF": 8, "skill": 6, "weapon_dice": 4, "ammo": "AP", "SP": 14, "at_most": 3}


def d6s(count):
    ways = Counter({0: 1})
    for _ in range(count):
        ways = sum((Counter({t + f: w for t, w in ways.items()}) for f in range(1, 7)), Counter())
    return ways


def damage(needs, dice, defense):
    ways = Counter()
    for roll, first in d6s(3).items():
        for total, second in d6s(dice).items():
            ways[max(0, total - defense) if roll >= needs else 0] += first * second
    return ways


def struck(lost, blows, hits, recovery):
    """The ways to stay up with each loss. Neither side's wounds change its attacks."""
    after = Counter()
    for before, ways in lost.items():
        for blow, more in blows.items():
            if before + blow < hits:
                after[max(0, before + blow - recovery)] += ways * more
    return after


@pytest.fixture(scope="module")
def fuzion():
    return rulewright.load("instant-fuzion")


@pytest.fixture(scope="module")
def winner(fuzion):
    return fuzion.odds("duel", "winner", KID_AND_ION)


def test_the_fuzion_duel_against_a_plain_calculation(winner):
    # Kid acts first, with 9 + 4 against 7 + 7 + 10. Ion has 7 + 3 against 9 + 6 + 10.
    karate, bolt = damage(11, 13, 20), damage(15, 14, 18)
    kid, ion = Counter({0: 1}), Counter({0: 1})
    kid_up = ion_up = Fraction(1)
    red = blue = 0
    for phase in range(1, 21):
        rests = phase % 4 == 0
        ion, kid = struck(ion, karate, 30, 12 * rests), struck(kid, bolt, 35, 14 * rests)
        ion_now = Fraction(ion.total(), karate.total() ** phase)
        kid_now = Fraction(kid.total(), bolt.total() ** phase)
        red += kid_up * (ion_up - ion_now)
        blue += ion_now * (kid_up - kid_now)
        kid_up, ion_up = kid_now, ion_now
    assert winner == {"Red": red, "Blue": blue, "Nobody": kid_up * ion_up}


def test_the_fuzion_duel_against_a_large_sample(fuzion, winner):
    estimate = fuzion.odds("duel", "winner", KID_AND_ION, samples=20_000, seed=1)
    for outcome, chance in winner.items():
        low, high = estimate.interval(outcome)
        assert low <= chance <= high


@pytest.mark.parametrize(
    ("name", "rule", "inputs", "ending"),
    [
        ("tft", "duel", {"at_most": 3}, 'winner == "Red"'),
        ("tft-apocalypse", "duel", {"at_most": 3}, 'winner == "Red"'),
        ("cyberpunk-2020", "shootout", SHOTS, "drops"),
        ("cyberpunk-rating", "shootout", SHOTS, "drops"),
    ],
)
def test_other_fights_against_samples(name, rule, inputs, ending):
    game = rulewright.load(name)
    for value in (ending, "passes"):
        low, high = game.odds(rule, value, inputs, samples=2000, seed=1).mean_interval
        # One 95% interval in twenty misses by chance, and an edit of the rules deals new dice.
        slack = (high - low) / 2
        assert low - slack <= game.odds(rule, value, inputs).mean <= high + slack


def test_a_fight_is_told_pass_by_pass(fuzion):
    given = {
        "red_attack.attack_roll": 11,
        "red_attack.damage_roll": 27,
        "blue_attack.attack_roll": 3,
    }
    fight = fuzion.evaluate("duel", KID_AND_ION, given=given, seed=1)
    assert len(fight.explain("passes").children) == 6
    lost = [fight.explain(f"passes[{n}].blue_normal").value for n in range(1, 7)]
    assert lost == [0, 7, 14, 21, 16, 23]
