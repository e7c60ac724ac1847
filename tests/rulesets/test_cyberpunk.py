"""The Cyberpunk rulesets over ranges of inputs, against figures worked out from the document."""

from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import rulewright

ROOT = Path(__file__).parent.parent.parent
STATS = ["INT", "REF", "TECH", "COOL", "ATTR", "LUCK", "MOV", "BODY", "EMP"]
PIPS = [1, 2, *range(4, 200, 4)]  # ZERO, HALF, 1, 2 and so on
MARGIN_STAGES = {0: -2, 1: -2, 2: -1, 3: -1, 4: 0, 5: 1, 9: 1, 10: 2, 21: 4}


@pytest.fixture(scope="module")
def base():
    return rulewright.load("cyberpunk-2020")


@pytest.fixture(scope="module")
def rules():
    return rulewright.load("cyberpunk-rating")


def pips(through, stages):
    return 0 if through < 0 else PIPS[max(0, (through + 1 if through else 0) + stages)]


def broken(result):
    return {violation.name for violation in result.violations}


@pytest.mark.parametrize(
    ("ammo", "cut", "stages"),
    [("Standard", 0, 0), ("Hollowpoint", 0, 1), ("AP", 2, -2), ("SLAP", 4, -2), ("HEAT", 4, 0)],
)
def test_damage(rules, ammo, cut, stages):
    for wr, ar, margin, head in product(range(1, 9), range(9), MARGIN_STAGES, (False, True)):
        inputs = {"WR": wr, "AR": ar, "ammo": ammo, "margin": margin}
        hit = rules.evaluate("damage", {**inputs, "location": "Head" if head else "Torso"})
        through = wr - max(0, ar - cut)
        slowed = stages < 0 and ar >= cut
        assert hit["pips"] == pips(through, stages - slowed + MARGIN_STAGES[margin] + 2 * head)
        assert hit["armour_pips_lost"] == (ar > 0 and through >= 0)


def test_heavy_weapons_and_structures(rules):
    for wr, ar in product(range(1, 13), range(1, 9)):
        inputs = {"WR": wr, "AR": ar, "heavy": True}
        hedp = rules.evaluate("damage", {**inputs, "ammo": "HEDP"})
        stun = 4 * (max(0, wr - ar) // 2)
        assert (hedp["stun_pips"], hedp["real_pips"]) == (stun, pips(wr - ar, 0) - stun)
        assert hedp["armour_pips_lost"] == (4 if wr >= ar else 1)
        sealed = rules.evaluate("damage", {**inputs, "ammo": "HEDP", "sealed": True})
        assert sealed["pips"] == pips(wr - ar, 0) - stun
        heat = {**inputs, "ammo": "HEAT", "composite": True, "structure": True}
        assert rules.evaluate("damage", heat)["pips"] == max(5 * (wr - ar), wr == ar)


def test_called_shots_and_near_misses(rules):
    surcharges = {"Head": 4, "Torso": 3, "Left Arm": 3, "Left Leg": 2}
    for called, part, roll in product(surcharges, ("Any", "Base"), range(1, 10)):
        inputs = {"REF": 10, "skill": 9, "weapon_dice": 4, "called": called, "called_part": part}
        given = {"attack_roll": roll, "location_roll": 5}
        shot = rules.evaluate("attack", inputs, given=given, seed=1)
        short = 20 + surcharges[called] + 3 * (part != "Any") - 19 - roll
        strays = 1 if part == "Any" else 2
        assert shot["hit"] == (roll > 1 and short <= strays)
        if shot["hit"]:
            assert shot["location"] == ("Right Arm" if short == strays else called)
            assert short < 0 or shot["harm"]["margin_stages"] == -2


def test_a_part_missed_by_one_is_never_hit(rules):
    for part in ("Base", "Lower", "Middle", "Upper", "Top"):
        inputs = {"REF": 10, "skill": 9, "called": "Left Arm", "called_part": part}
        assert rules.odds("attack", "part", inputs, given={"attack_roll": 6})[part] == 0


def test_explosives(rules):
    shot = {"REF": 20, "weapon_dice": 4}
    for ammo, force in {"Standard": 6, "AP": 6, "HE": 4, "HEDP": 4, "HEAT": 6}.items():
        close = {**shot, "ammo": ammo, "range": "Point Blank"}
        assert rules.evaluate("attack", close)["force"] == force
    blast = {**shot, "ammo": "HE", "SP": 28}
    assert rules.evaluate("attack", blast)["harm"]["armour"] == 2
    assert rules.evaluate("attack", {**blast, "blast_AR": 1})["harm"]["armour"] == 1
    assert rules.evaluate("shootout", {**blast, "at_most": 1})["shot"]["harm"]["armour"] == 2


def test_added_points_count_to_the_nearest_rating(rules):
    for dice, add in product(range(1, 6), range(-3, 12)):
        shot = rules.evaluate("attack", {"weapon_dice": dice, "weapon_add": add})
        assert shot["WR"] == round((3.5 * dice + add) / 3.5)


def test_encumbrance_and_styles_reach_a_loose_attack(base, rules):
    def total(game, **inputs):
        blow = game.evaluate("attack", {"REF": 8, **inputs}, given={"attack_roll": 5})
        return blow["margin"] + blow["needed"] - 13

    for game in (base, rules):
        assert total(game, EV=2) == -2
        assert total(game, using="Kick", art="Karate", martial_level=4) == 6
        assert total(game, using="Kick", art="Karate", skill=4) == 6
        assert total(game, art="Karate", martial_level=4) == 0
    assert total(base, using="Crush", art="Karate", martial_level=4) == 4
    assert total(rules, using="Crush", art="Karate", martial_level=4) == 0
    assert total(rules, using="Punch", martial_level=4) == 4


def test_a_shootout_takes_all_that_an_attack_takes(base, rules):
    for game in (base, rules):
        attack, shootout = (set(game.schema(rule)["properties"]) for rule in ("attack", "shootout"))
        assert attack - shootout == {"worn_location"}
    machine = {"REF": 20, "called": "Torso", "weapon_dice": 2, "structure": True, "SDP": 25}
    end = rules.evaluate("shootout", machine, given={"shot.attack_roll": 7})
    assert (end["drops"], end["passes"], end["lost"]) == (True, 3, 0)
    sheets = {"attacker": "Bob", "defender": "Razor", "at_most": 1}
    shot = rules.odds("attack", "condition", {"attacker": "Bob", "defender": "Razor"})
    assert rules.odds("shootout", "drops", sheets)[False] <= shot["Ready"]


def test_which_attacks_reverse_the_chart(rules):
    for more, tenths in [
        ({}, 1),
        ({"range": "Point Blank"}, 2),
        ({"using": "Punch"}, 2),
        ({"using": "Weapon"}, 2),
        ({"using": "Kick", "range": "Point Blank"}, 1),
        ({"using": "Punch", "crouching": True}, 1),
    ]:
        odds = rules.odds("attack", "location", {"REF": 8, **more})
        assert (odds["Left Arm"] * 10, odds["Left Leg"] * 10) == (tenths, 3 - tenths)


def test_the_same_shot_under_both(base, rules):
    for sp, wear in product((0, 7, 14, 21), (0, 3, 4)):
        inputs = {"REF": 9, "skill": 9, "weapon_dice": 4, "SP": sp, "armour_wear": wear}
        given = {"attack_roll": 6, "location_roll": 3}
        old = base.evaluate("attack", inputs, given={**given, "damage_roll": 14}, seed=1)
        through = 14 - max(0, sp - wear)
        assert old["hit_points"] == (max(1, through - 2) if through > 0 else 0)
        new = rules.evaluate("attack", inputs, given=given, seed=1)
        assert new["hit_points"] == pips(4 - max(0, sp * 2 // 7 - wear // 4), 0)


def test_strikes(rules):
    chart = {"Cyberlimb": (1, 2, 2), "Myomar": (2, 4, 3), "Rams": (3, 6, 4)}
    for limb, forces in chart.items():
        for using, force in zip(("Punch", "Kick", "Crush"), forces, strict=True):
            assert rules.evaluate("strike", {"limb": limb, "using": using})["force"] == force
        armed = rules.evaluate("strike", {"limb": limb, "using": "Weapon", "weapon": 3})
        assert armed["force"] == forces[0] + 3 - 1
    for body, bonus in {6: 0, 11: 0, 12: 1, 15: 1, 16: 2, 20: 3}.items():
        armed = rules.evaluate("strike", {"BODY": body, "using": "Weapon", "weapon": 3})
        assert armed["force"] == 3 + bonus
        assert rules.evaluate("strength", {"BODY": body})["lift"] == 10 * body * body


def test_wound_track(rules):
    for body, extra in {2: -2, 4: -1, 7: 0, 8: 1, 11: 2, 12: 3, 16: 4, 20: 5}.items():
        track = [rules.evaluate("wounds", {"BODY": body, "taken": n}) for n in range(64)]
        levels = [each["level"] for each in track if not each["dead"]]
        assert len(levels) == 1 + 4 * (10 + extra)
        lengths = [levels.count(level) for level in range(1, 11)]
        assert levels == sorted(levels)
        assert max(lengths) - min(lengths) <= 1


def test_each_step_of_body_moves_the_named_wound_levels(rules):
    def ends(body):
        states = [rules.evaluate("wounds", {"BODY": body, "taken": n})["state"] for n in range(30)]
        return tuple(states.index(state) - 1 for state in ("Serious", "Critical", "Mortal"))

    assert [ends(body) for body in (2, 4, 6, 8, 10, 12, 16, 20)] == [
        (3, 6, 9),
        (3, 7, 10),
        (4, 8, 12),
        (4, 8, 13),
        (4, 9, 14),
        (5, 10, 15),
        (5, 11, 16),
        (6, 12, 18),
    ]


def test_bleeding(rules):
    shot = {"REF": 30, "weapon_dice": 1, "BODY": 6}
    given = {"attack_roll": 2, "location_roll": 3}  # margin 12, so 3 ratings and Critical
    assert rules.odds("attack", "bleeds", shot, given=given)[True] == Fraction(6, 10)
    assert rules.odds("attack", "bleeds", {**shot, "kind": "Stun"}, given=given)[True] == 0
    for taken, rounds in product(range(7), range(1, 6)):
        end = rules.evaluate("bleeding", {"taken": taken, "rounds": rounds})
        assert end["wound"]["total"] == taken + rounds


def test_encumbrance(rules):
    for (ar, locations), more in product([(4, 5), (5, 3), (6, 1)], range(-2, 4)):
        worn = rules.evaluate("encumbrance", {"AR": ar + more, "locations": locations})
        assert (worn["EV"], worn["MOV_penalty"]) == (max(0, 1 + more), max(0, 1 + more) // 2)
    assert rules.evaluate("outfit", {"bulks": [7, 3, 3, 3, 3]})["EV"] == 2
    assert rules.evaluate("outfit", {"bulks": [6, 5, 5, 5, 5]})["EV"] == 2


def test_character_points(rules):
    stats = {name: {"natural": 4} for name in STATS}
    for inputs, points, faults in [
        ({}, 36, set()),
        ({"MOV": {"supplanted": 10}, "REF": {"natural": 4, "cyber_bonus": 2}}, 37, set()),
        ({"skills": [{"level": 1}] * 4 + [{"level": 3, "DIF": 2}]}, 40, set()),
        ({"cash": 5000, "organ_prices": [2000]}, 39, set()),
        ({"cash": 5000}, 41, {"budget"}),
        ({"lifepath": [{"year": 1, "worth": 2}, {"year": 2, "worth": -2}]}, 36, set()),
        (
            {"lifepath": [{"year": 1, "worth": 2}, {"year": 1, "worth": -1}]},
            36,
            {"lifepath_balance", "one_event_a_year"},
        ),
    ]:
        sheet = rules.evaluate("character", {**stats, "CP_budget": 40, **inputs})
        assert (sheet["CP"], broken(sheet)) == (points, faults)


def test_martial_arts(rules):
    costs = [0, 1, 3, 6, 10]
    for dif, punch, kick in product(range(1, 5), range(5), range(5)):
        art = rules.evaluate("martial_art", {"DIF": dif, "punch": punch, "kick": kick, "hold": 4})
        assert art["spent"] == costs[punch] + costs[kick] + 10
        assert broken(art) == ({"within_budget"} if art["spent"] > 10 * dif else set())


def test_two_shots_of_a_shootout(base, rules):
    fight = {"REF": 20, "called": "Torso", "BODY": 6, "at_most": 2}
    given = {"shot.attack_roll": 7}
    light, serious, critical = (Fraction(target, 10) for target in (6, 5, 4))
    old = {**fight, "weapon_dice": 0, "weapon_add": 6}  # 4 points a shot, after BTM
    assert base.odds("shootout", "drops", old, given=given)[False] == light * serious
    new = {**fight, "weapon_dice": 1}  # 4 pips a shot, and a ninth if the first wound bleeds
    standing = light * (light * serious + (1 - light) * critical)
    assert rules.odds("shootout", "drops", new, given=given)[False] == standing
    assert rules.odds("shootout", "passes", new, given=given)[1] == 1 - light


def test_all_variants_stack():
    variants = sorted(path.stem for path in ROOT.glob("rulesets/cyberpunk-rating/variants/*"))
    assert rulewright.check("+".join(["cyberpunk-rating", *variants])) == []
