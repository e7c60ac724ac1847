"""Instant Fuzion over ranges of inputs, against figures worked out from the document."""

from fractions import Fraction
from itertools import combinations, product

import pytest

import rulewright

VARIANTS = [
    "lethal-stops-recovery",
    "mental-evasion",
    "no-growth-rebate",
    "no-range-blasts-only",
    "piercing-ignores-stat",
    "rolled-dice-x",
    "stacked-defenses",
]
DICE_CHANGES = {
    "Adjustment": {
        "Aid": -4,
        "Drain": -4,
        "Transfer": -6,
        "Change Environment": 0,
        "Transform": -8,
        "Ranged": -2,
    },
    "Attack": {
        "Blast": 0,
        "Area": -4,
        "Killing": -2,
        "Explosion": -2,
        "Darkness": 0,
        "Entangle": 0,
        "No Normal Defense": -6,
        "Armor Piercing": -4,
        "Flash": 0,
        "No Range": 2,
    },
    "Mental": {"Mental Attack": -4, "Mind Control": 0, "Illusions": 0, "Telekinesis": 0},
}
OPTIONS = {"Ranged", "No Range", "Area", "Explosion", "Killing"}
OPTIONS |= {"No Normal Defense", "Armor Piercing"}
ATTACKING = ["Attack", "Get Up", "Grab", "Move", "Throw"]
ACTIONS = [*ATTACKING, "Block", "Dodge", "Other Action", "Run", "Sprint"]


@pytest.fixture(scope="module")
def rules():
    return rulewright.load("instant-fuzion")


def hero(*powers, **numbers):
    stats = {"Physical": 4, "Mental": 3, "Combat": 5, "Move": 6}
    return {**stats, "powers": list(powers), "complications": ["Hunted"], **numbers}


def power(area, points, *effects, **more):
    return {"name": "It", "area": area, "points": points, "effects": list(effects), **more}


def broken(result):
    return {violation.name for violation in result.violations}


def three_dice_reach(total):
    return Fraction(sum(sum(dice) >= total for dice in product(range(1, 7), repeat=3)), 216)


def test_characters_without_powers(rules):
    for physical, combat, skill, extra in product(range(1, 22, 4), (1, 12), (0, 9, 10), (0, 3)):
        inputs = hero(Physical=physical, Combat=combat, Evasion=skill, Fighting=skill)
        sheet = rules.evaluate("character", {**inputs, "extra_defense_points": extra})
        assert sheet["Defense"] == sheet["best_defense"] == 2 * physical + 2 * extra
        assert (sheet["Hits"], sheet["recovery"]) == (5 * physical, 2 * physical)
        assert (sheet["killing_defense"], sheet["flight_yards"], sheet["leap_yards"]) == (0, 0, 6)
        assert sheet["points_spent"] == physical + combat + 9 + extra
        offence = combat + physical + skill
        assert (sheet["offensive_x"], sheet["defensive_x"]) == (offence, offence + extra)
        limits = {
            "skill_budget": 2 * skill > 18,
            "offensive_limit": offence > 24,
            "defensive_limit": offence + extra > 24,
        }
        assert broken(sheet) == {name for name, over in limits.items() if over}


@pytest.mark.parametrize("area", DICE_CHANGES)
def test_dice_of_every_pair_of_effects(rules, area):
    changes = DICE_CHANGES[area]
    choices = [chosen for size in range(3) for chosen in combinations(changes, size)]
    breadths = {"Single": 4, "Few": 2, "Many": 0}
    for effects, points, breadth in product(choices, (1, 6, 15), breadths):
        result = rules.evaluate("power", power(area, points, *effects, breadth=breadth))
        dice = points + breadths[breadth] + sum(changes[effect] for effect in effects)
        assert result["dice"] == max(0, dice)
        too_many = breadth == "Single" and len(set(effects) - OPTIONS) > 1
        faults = {"has_dice": dice <= 0, "keeps_to_breadth": too_many}
        assert broken(result) == {name for name, found in faults.items() if found}


@pytest.mark.parametrize(
    ("area", "effect", "value", "base", "per_point"),
    [
        ("Defense", "Armor", "killing_defense", 0, 2),
        ("Defense", "Force Field", "killing_defense", 0, 2),
        ("Defense", "Force Wall", "wall_defense", 0, 2),
        ("Defense", "Mental Defense", "mental_defense", 0, 5),
        ("Defense", "Power Defense", "power_defense", 0, 5),
        ("Movement", "Run", "run_yards", 6, 5),
        ("Movement", "Leap", "leap_yards", 6, 10),
        ("Movement", "Swim", "swim_yards", 6, 10),
        ("Movement", "Flight", "flight_yards", 0, 5),
        ("Movement", "Tunnel", "tunnel_yards", 0, 2),
        ("Movement", "Teleport", "teleport_yards", 0, 5),
    ],
)
def test_what_a_point_buys(rules, area, effect, value, base, per_point):
    for points in range(1, 12):
        sheet = rules.evaluate("character", hero(power(area, points, effect)))
        assert sheet[value] == base + per_point * points
        worn = 2 * points if value == "killing_defense" else 0
        assert sheet["best_defense"] == max(8, worn)


def test_size_feeds_back_into_the_character(rules):
    for growth, shrinking, density in product(range(8), range(6), range(3)):
        sizes = {"Growth": growth, "Shrinking": shrinking, "Density Increase": density}
        big = hero(*(power("Body", n, name) for name, n in sizes.items() if n), Evasion=3)
        sheet = rules.evaluate("character", big)
        physical, steps = 4 + growth + density, shrinking // 2
        assert (sheet["Defense"], sheet["Hits"]) == (2 * physical + density, 5 * physical + growth)
        assert sheet["points_spent"] == 18 + growth + shrinking + density
        assert sheet["size_changes"]["mass"] == Fraction(2 ** (growth + density), 16**steps)
        inputs = {"attacker": hero(Physical=20, Combat=30), "defender": big}
        blow = rules.evaluate("attack", inputs, given={"knockback_roll": 3}, seed=1)
        assert blow["target_number"] == 5 + 3 - 2 * (growth // 3) + 2 * steps + 10
        yards = 20 - physical - 3 + 6 * steps - 2 * (growth + density)
        assert blow["knockback"] == max(0, yards)
        for skill, level in [("Body", physical), ("Evasion", blow["target_number"] - 10)]:
            task = rules.evaluate("task", {"character": big, "skill": skill, "difficulty": "Easy"})
            assert task["stat_level"] + task["skill_level"] == level


@pytest.mark.parametrize(
    ("area", "effect", "action", "yards"),
    [
        ("Attack", "Blast", "Attack", 7),
        ("Attack", "Flash", "Attack", 0),
        ("Attack", "Darkness", "Attack", 0),
        ("Attack", "Entangle", "Attack", 0),
        ("Mental", "Telekinesis", "Attack", 3),
        ("Attack", "No Normal Defense", "Attack", 1),
        ("Attack", "Blast", "Grab", 0),
        ("Mental", "Mental Attack", "Attack", 3),
        ("Mental", "Mind Control", "Attack", 0),
        ("Adjustment", "Aid", "Attack", 0),
    ],
)
def test_knockback_needs_a_hit_but_no_damage(rules, area, effect, action, yards):
    sides = {"attacker": hero(power(area, 12, effect)), "defender": hero()}
    inputs = {**sides, "using": "It", "attacker_action": action}
    blow = rules.evaluate("attack", inputs, given={"attack_roll": 18, "knockback_roll": 1}, seed=1)
    assert blow["knockback"] == yards


def test_offensive_x_counts_points_breadth_and_the_aiming_skill(rules):
    skills = {"Fighting": 1, "Weapon": 2, "Power": 3}
    breadths = {"Single": 4, "Few": 2, "Many": 0}
    for effect, skill, breadth, points in product(
        DICE_CHANGES["Attack"], skills, breadths, (1, 16)
    ):
        attacker = hero(power("Attack", points, effect, skill=skill, breadth=breadth), **skills)
        offence = 5 + max(4 + 1, points + breadths[breadth] + skills[skill])
        assert rules.evaluate("character", attacker)["offensive_x"] == offence
        blow = rules.evaluate("attack", {"attacker": attacker, "defender": hero(), "using": "It"})
        assert blow["attack_skill"] == skills[skill]


def test_every_pair_of_actions(rules):
    sides = {"attacker": hero(Fighting=3), "defender": hero(Combat=7, Evasion=2, Weapon=1)}
    for mine, theirs in product(ACTIONS, repeat=2):
        inputs = {**sides, "attacker_action": mine, "defender_action": theirs}
        target = {"Dodge": 22, "Grab": 16, "Sprint": 13}.get(theirs, 19)
        chance = three_dice_reach(target - 8 + {"Grab": 2, "Throw": 4}.get(mine, 0))
        if theirs == "Block" and mine != "Throw":
            chance *= 1 - three_dice_reach(18 - 8)
        assert rules.odds("attack", "hit", inputs)[True] == (chance if mine in ATTACKING else 0)


@pytest.mark.parametrize("armor", [0, 3, 7])
def test_each_attack_meets_its_own_defence(rules, armor):
    defender = hero(
        power("Defense", armor, "Armor"),
        power("Defense", 1, "Mental Defense"),
        power("Defense", 2, "Power Defense"),
    )
    normal = max(8, 2 * armor)
    for area, effects, defence, hurts in [
        ("Attack", [], normal, True),
        ("Attack", ["Killing"], 2 * armor, True),
        ("Attack", ["Armor Piercing"], normal // 2, True),
        ("Attack", ["Armor Piercing", "Killing"], armor, True),
        ("Attack", ["No Normal Defense"], 0, True),
        ("Attack", ["Entangle"], 0, False),
        ("Mental", ["Mental Attack"], 5, True),
        ("Mental", ["Mind Control"], 5, False),
        ("Adjustment", ["Drain"], 10, False),
    ]:
        attacker = hero(power(area, 10, *effects))
        inputs = {"attacker": attacker, "defender": defender, "using": "It"}
        for roll in (10, 17, 24):
            given = {"attack_roll": 18, "damage_roll": roll}
            blow = rules.evaluate("attack", inputs, given=given, seed=1)
            assert blow["target_number"] == (9 if area == "Mental" else 15)
            assert blow["effect"] == max(0, roll - defence)
            assert blow["damage"] == (max(0, roll - defence) if hurts else 0)
            assert blow["killing"] == ("Killing" in effects)


def test_walls_and_desolidification(rules):
    for effects, wall, defence in [([], 0, 8), ([], 6, 14), (["Killing"], 6, 6)]:
        sides = {
            "attacker": hero(power("Attack", 10, *effects)),
            "defender": hero(power("Defense", 3, "Force Wall")),
        }
        blow = rules.evaluate("attack", {**sides, "using": "It", "behind_wall": wall > 0})
        assert blow["defense"] == defence
    for active in (True, False):
        ghost = hero(power("Body", 8, "Desolidification", active=active))
        odds = rules.odds("attack", "hit", {"attacker": hero(Combat=20), "defender": ghost})
        assert odds[not active] == 1


def test_a_pool_is_paid_for_once_and_keeps_to_its_breadth(rules):
    for size, (breadth, most) in product(range(1, 6), [("Single", 1), ("Few", 3), ("Many", 9)]):
        pool = [power("Attack", 7, pool="Arms", breadth=breadth)] * size
        sheet = rules.evaluate("character", hero(*pool, power("Attack", 2)))
        assert sheet["points_spent"] == 18 + 7 + 2
        assert broken(sheet) == ({"pool_breadth"} if size > most else set())


def test_skill_checks(rules):
    targets = {"Easy": 14, "Hard": 18, "Really Hard": 22, "Mega Hard": 26}
    character = hero(Body=1, Mind=2, Evasion=3, Fighting=4, Weapon=5, Power=0)
    totals = {"Body": 5, "Mind": 5, "Evasion": 8, "Fighting": 9, "Weapon": 10, "Power": 4}
    for difficulty, skill in product(targets, totals):
        inputs = {"character": character, "skill": skill, "difficulty": difficulty}
        chance = three_dice_reach(targets[difficulty] - totals[skill])
        assert rules.odds("task", "success", inputs)[True] == chance


def test_initiative(rules):
    for red, blue in product(product((1, 2), (1, 9)), repeat=2):
        inputs = {
            "red": hero(Mental=red[0], Combat=red[1]),
            "blue": hero(Mental=blue[0], Combat=blue[1]),
        }
        first = "Both" if red == blue else "Red" if red > blue else "Blue"
        assert rules.evaluate("initiative", inputs)["first"] == first


def test_turns(rules):
    flier = hero(power("Movement", 3, "Flight"))
    for taken, travel, yards, legal in [
        (["Move", "Attack"], "Run", 6, True),
        (["Run"], "Run", 12, True),
        (["Sprint"], "Run", 18, True),
        (["Move", "Dodge"], "Flight", 7, True),
        (["Run"], "Flight", 15, True),
        (["Get Up", "Attack"], "Run", 0, True),
        (["Get Up", "Run"], "Run", 12, False),
        (["Get Up", "Move", "Attack"], "Run", 6, False),
        (["Dodge", "Attack"], "Run", 0, False),
    ]:
        turn = rules.evaluate("turn", {"character": flier, "taken": taken, "travel": travel})
        assert (turn["yards"], not turn.violations) == (yards, legal)


def test_added_yards_go_on_top_of_a_run_or_a_sprint(rules):
    for (travel, each), points in product([("Run", 5), ("Leap", 10), ("Swim", 10)], range(4)):
        mover = hero(power("Movement", points, travel))
        for action, times in [("Run", 2), ("Sprint", 3)]:
            turn = rules.evaluate("turn", {"character": mover, "taken": [action], "travel": travel})
            assert turn["yards"] == 6 * times + each * points


def test_a_power_that_affects_others_does_nothing_for_its_owner(rules):
    plain = rules.evaluate("character", hero())
    for effect in ["Growth", "Shrinking", "Density Increase", "Stretching", "Desolidification"]:
        owner = hero(power("Body", 12, effect, "Affects Others"))
        sheet = rules.evaluate("character", owner)
        for value in ["Defense", "Hits", "total_physical", "total_evasion", "stretch"]:
            assert sheet[value] == plain[value]
        assert rules.odds("attack", "hit", {"attacker": hero(Combat=20), "defender": owner})[True]


def test_recovery(rules):
    for normal, killing in product(range(0, 30, 3), range(0, 30, 4)):
        inputs = {"character": hero(), "normal_damage": normal, "killing_damage": killing}
        wounds = rules.evaluate("wounds", inputs)
        left = max(0, 20 - normal - killing)
        assert (wounds["hits_left"], wounds["out"]) == (left, left == 0)
        assert wounds["hits_next_round"] == min(left + 8, max(0, 20 - killing))


def test_all_variants_stack():
    assert rulewright.check("+".join(["instant-fuzion", *VARIANTS])) == []


def test_a_breadth_bonus_counts_the_other_powers_of_its_area(rules):
    for others, (breadth, most) in product(range(4), [("Single", 1), ("Few", 3), ("Many", 9)]):
        powers = [power("Attack", 5, breadth=breadth), *[power("Attack", 2, "Flash")] * others]
        sheet = rules.evaluate("character", hero(*powers, power("Mental", 2, "Illusions")))
        assert broken(sheet) == ({"pool_breadth"} if 1 + others > most else set())


def test_the_usual_attack_is_one_that_the_sheet_has(rules):
    powers = [power("Attack", 5), power("Defense", 2, name="Vest")]
    for name, legal in [("It", True), ("Strength", True), ("Vest", False), ("Itt", False)]:
        sheet = rules.evaluate("character", hero(*powers, usual_attack=name))
        assert broken(sheet) == (set() if legal else {"has_usual_attack"})


def test_the_referees_dice_change_how_long_a_flash_lasts(rules):
    sides = {"attacker": hero(power("Attack", 8, "Flash")), "defender": hero(), "using": "It"}
    for extra, roll in product(range(-9, 5), (3, 18)):
        blow = rules.evaluate("attack", {**sides, "extra_dice": extra}, given={"attack_roll": roll})
        assert blow["blinds"] == (2 * (max(0, 8 + extra) // 3) if roll == 18 else 0)


def test_the_outcome_says_why_a_good_roll_did_nothing(rules):
    ghost = hero(power("Body", 8, "Desolidification"))
    for more, outcome in [
        ({"distance": 2}, "falls short"),
        ({"defender": ghost}, "passes through"),
    ]:
        inputs = {"attacker": hero(), "defender": hero(), **more}
        assert rules.evaluate("attack", inputs, given={"attack_roll": 18})["outcome"] == outcome
