"""The Fantasy Trip and Apocalypse over ranges of inputs, against figures from the document."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import pytest

import rulewright

ROOT = Path(__file__).parent.parent.parent
# The old penalty, and the dice that replace it.
AIMS = {
    "Body": (0, 3),
    "Wing": (2, 4),
    "Weapon arm": (4, 5),
    "Leg": (4, 5),
    "Shield arm": (6, 6),
    "Head": (6, 6),
    "Weapon": (8, 7),
    "Vulnerability spot": (8, 7),
}
BOTH = (False, True)


@pytest.fixture(scope="module")
def base():
    return rulewright.load("tft")


@pytest.fixture(scope="module")
def house():
    return rulewright.load("tft-apocalypse")


@cache
def totals(dice):
    chances = {0: Fraction(1)}
    for _ in range(dice):
        before, chances = chances, Counter()
        for (total, chance), face in product(before.items(), range(1, 7)):
            chances[total + face] += chance / 6
    return chances


def succeeds(dice, target):
    limit = min(max(target, 5, dice + 1), 4 * dice + 3)
    return sum(chance for total, chance in totals(dice).items() if total <= limit)


def broken(result):
    return {violation.name for violation in result.violations}


def test_the_house_rules_take_every_input_of_the_base(base, house):
    def inputs(rules):
        return {key for key in rules._program.game.merged.definitions if key[2:3] == ("inputs",)}

    assert inputs(base) <= inputs(house)


def test_aimed_shots(base, house):
    for aim, dx, defending, trauma in product(AIMS, (3, 12, 30), BOTH, BOTH):
        penalty, dice = AIMS[aim]
        inputs = {"DX": dx, "aim": aim, "defending": defending, "traumatised": trauma}
        old = succeeds(3 + defending, dx - penalty - 3 * trauma)
        assert base.odds("attack", "hit", inputs)[True] == old
        assert house.odds("attack", "hit", inputs)[True] == succeeds(dice + defending + trauma, dx)


def test_injury(house):
    for st, hits in product(range(6, 32), range(20)):
        hurt = house.evaluate("injury", {"ST": st, "hits": hits, "earlier_hits": 2})
        above = max(0, st - 12)
        assert hurt["stunned"] == (hits >= 5 + above // 4)
        assert hurt["shocked"] == (hits >= 8 + above // 2)
        assert hurt["traumatised"] == (st - 2 - hits <= 3)
        assert hurt["incapacitated"] == (st - 2 - hits <= 0)
        assert not hurt["dead"]


def test_casting(house):
    for st, cost, hand_free in product((8, 12, 18), range(12), BOTH):
        inputs = {"ST": st, "DX": 12, "cost": cost, "stored": 2, "hand_free": hand_free}
        fatigue = max(0, cost - 2 * hand_free)
        stunned = 3 * fatigue >= st or fatigue >= 5 + max(0, st - 12) // 4
        chance = succeeds(3 + (st - fatigue <= 3), 12 - 2 * stunned)
        assert house.odds("casting", "success", inputs)[True] == chance


def test_batteries(house):
    for st, capacity, helper, own in product(range(7, 18), range(1, 6), (0, 3), BOTH):
        inputs = {"ST": st, "capacity": capacity, "helper": helper, "own_helper": own}
        assert house.evaluate("battery", inputs)["possible"] == (capacity**2 <= st + helper * own)


def test_only_an_unchecked_killing_blow_in_a_deadly_fight_kills(house):
    names = ("deadly_foe", "to_the_death", "killing_blow", "prevented", "luck")
    for flags in product(BOTH, repeat=5):
        foe, declared, blow, prevented, luck = flags
        fate = house.evaluate("fate", dict(zip(names, flags, strict=True)))
        assert fate["dead"] == ((foe or declared) and blow and not prevented and not luck)


def test_obstacles(house):
    for size, half in product(range(1, 9), BOTH):
        penalty = size // 2 if half else size
        inputs = {"size": size, "target": "InContact" if half else "Alone", "DX": 13}
        assert house.odds("obstacle", "contact", inputs)[True] == succeeds(3, 13 - penalty)
        for way_past in ("immobile", "run_through"):
            passed = house.evaluate("obstacle", inputs | {way_past: True})
            assert passed["contact"]
            assert passed["suffers_obstacle"] == (way_past == "run_through")
        for rate in (8, 10, 14):
            move = house.evaluate("boundary", {"MR": rate, "size": size, "to_boundary": half})
            assert move["effective_MR"] == rate - penalty
            assert move["DX_modifier"] == min(0, rate - penalty - 10)


def test_outnumbering(house):
    for side, enemies in product(range(1, 8), repeat=2):
        attack = house.evaluate("attack", {"DX": 10, "side": side, "enemies": enemies})
        assert attack["adjDX"] == 10 + (side > enemies) + (side >= 2 * enemies)


def test_ranges(house):
    for (zones, penalty), contact in product(enumerate([0, 2, 6, 10, 14]), BOTH):
        shot = {"zones": zones, "in_contact": contact}
        for weapon, times in [("Missile", 1), ("Shotgun", 2)]:
            result = house.evaluate("range_modifier", shot | {"weapon": weapon})
            assert result["modifier"] == -times * penalty
        throw = house.evaluate("attack", shot | {"DX": 12, "thrown": True})
        assert bool(throw.violations) == (zones > 1)
        if zones <= 1:
            assert throw["adjDX"] == 12 - [2, 4][zones] - 2 * contact


def test_guns_jam_and_break(house):
    for aim, jam in [("Body", 16), ("Wing", 20), ("Head", 28)]:
        for roll in totals(AIMS[aim][1]):
            inputs = {"DX": 12, "damage_dice": 2, "aim": aim}
            shot = house.evaluate("gunshot", inputs, given={"shot.attack_roll": roll})
            assert (shot["jammed"], shot["broken"]) == (roll == jam, roll > jam)


def test_armour_piercing(house):
    given = {"shot.attack_roll": 10, "shot.damage_roll": 7}
    for ap, worn in product(range(-4, 4), range(5)):
        inputs = {"DX": 12, "damage_dice": 2, "AP": ap, "ballistic_armour": worn, "other_armour": 1}
        stopped = 1 + (max(0, worn + ap) if worn else 0)
        assert house.evaluate("gunshot", inputs, given=given)["hits"] == max(0, 7 - stopped)


def test_pellets(house):
    for group, both, roll in product(range(1, 9), BOTH, range(1, 7)):
        inputs = {"group": group, "both_barrels": both}
        struck = house.evaluate("pellets", inputs, given={"spread_roll": roll})["struck"]
        assert struck[0] == 1
        assert len(set(struck)) == min(group, roll + both)


def test_mods(house):
    for good, bad in product(range(2, 7), range(5)):
        figure = house.evaluate(
            "figure", {"ST": 12, "DX": 12, "advantages": good, "disadvantages": bad}
        )
        limits = {
            "budget": good - 2 > bad,
            "advantage_limit": good > 5,
            "disadvantage_limit": bad > 3,
        }
        assert broken(figure) == {name for name, over in limits.items() if over}


@pytest.mark.parametrize(
    ("use", "value", "outcome", "barred_by"),
    [
        ("Reroll", "total", None, {"dice": 2}),
        ("Adjust roll", "total", 9, {"dice": 2}),
        ("Soak wound", "hits_after", 0, {"wounded": "Other"}),
        ("Play extra card", "gained", "Extra play", {"cards": 0}),
        ("Swap card", "cards_drawn", 1, {"cards": 0}),
        ("Reroll treasure", "total", None, {"pool": 0}),
        ("Establish relationship", "gained", "Relationship", {"pool": 0}),
        ("Incite passion", "gained", "Passion", {"pool": 0}),
        ("Change word", "word_after", "few", {"word": "all"}),
        ("Draw card", "cards_after", 2, {"pool": 0}),
        ("Survive killing blow", "gained", "Only unconscious", {"killing_blow": False}),
    ],
)
def test_uses_of_luck(house, use, value, outcome, barred_by):
    inputs = {"use": use, "pool": 3, "rolled": 10}
    expected = totals(3) if outcome is None else {outcome: 1}
    assert dict(house.odds("spend_luck", value, inputs)) == expected
    assert house.evaluate("spend_luck", inputs)["pool_left"] == 2
    refused = house.evaluate("spend_luck", inputs | barred_by)
    assert len(refused.violations) == 1
    assert refused["pool_left"] == refused["pool"]


def fight(house_rules, turns):
    """The odds of (winner, turns) for Swordsman, who strikes first, against Brute."""
    # DX, damage dice, adds, and the foe's shield and thresholds of stun and shock.
    fighters = [(12, 2, 0, 0, 5, 9 if house_rules else 8), (10, 3, -1, 1, 5, 8)]

    @cache
    def blows(who, stunned, trauma):
        dx, damage_dice, adds, stopped = fighters[who][:4]
        dice = 3 + (trauma and house_rules)
        target = max(5, dx - 2 * stunned - 3 * (trauma and not house_rules))
        hits = Counter()
        for (roll, p), (damage, q) in product(totals(dice).items(), totals(damage_dice).items()):
            times = {dice: 3, dice + 1: 2}.get(roll, roll <= target)
            hits[max(0, times * (damage + adds) - stopped)] += p * q
        return hits

    # Each figure is its ST, whether it is stunned, and the actions that it has yet to lose.
    states, ends = {((12, False, 0), (14, False, 0)): 1}, Counter()
    for turn, who in product(range(1, turns + 1), (0, 1)):
        before, states = states, Counter()
        stun, shock = fighters[who][4:]
        for ((st, stunned, down), (foe_st, _, foe_down)), p in before.items():
            for hits, q in ({0: 1} if down else blows(who, stunned, st <= 3)).items():
                if hits >= foe_st:
                    ends[["Red", "Blue"][who], turn] += p * q
                    continue
                foe = (foe_st - hits, hits >= stun, 1 + house_rules if hits >= shock else foe_down)
                states[foe, (st, False, max(0, down - 1))] += p * q
    return {**ends, ("Neither", turns): sum(states.values())}


def test_duels(base, house):
    inputs = {"red": "Swordsman", "blue": "Brute", "at_most": 4}
    for rules in (base, house):
        assert dict(rules.odds("duel", ("winner", "passes"), inputs)) == fight(rules is house, 4)


def test_all_variants_stack():
    variants = sorted(path.stem for path in ROOT.glob("rulesets/tft-apocalypse/variants/*"))
    assert rulewright.check("+".join(["tft-apocalypse", *variants])) == []
