"""Cyberpunk sheets in attacks and skirmishes, against a referee written in plain Python."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from math import ceil
from pathlib import Path
from random import Random

import pytest

import rulewright

GAMES = ["cyberpunk-2020", "cyberpunk-rating"]
RULESETS = Path(__file__).parent.parent.parent / "rulesets"
VARIANTS = [f"{g}+{path.stem}" for g in GAMES for path in sorted(RULESETS.glob(f"{g}/variants/*"))]
PLACES = ["Head", "Torso", "Right Arm", "Left Arm", "Right Leg", "Left Leg"]
FAR, NEAR = [0, 1, 1, 1, 2, 3, 4, 4, 5, 5], [0, 1, 1, 1, 2, 2, 3, 3, 4, 5]
NEEDED = {"Point Blank": 10, "Close": 15, "Medium": 20}

load = cache(rulewright.load)


@dataclass
class Fighter:
    ref: int
    body: int
    skill: int
    guard: int
    dice: int
    sp: list[int]
    ammo: str = ""
    sdp: tuple[int, ...] = (0,) * 6
    ev: int = 0
    donor: bool = False
    knife: bool = False
    taken: int = 0
    condition: str = "Ready"
    bleeding: bool = False
    wear: list[int] = field(default_factory=lambda: [0] * 6)
    lost: list[int] = field(default_factory=lambda: [0] * 6)


def sample(name):
    return {
        "Old Veteran": Fighter(7, 6, 8, 6, 4, [0, 14, 14, 14, 0, 0], "AP", (0, 0, 0, 0, 20, 20)),
        "Young Prodigy": Fighter(9, 8, 5, 0, 3, [0, 10, 0, 0, 0, 0], "Hollowpoint"),
        "Razor": Fighter(
            8, 6, 7, 7, 2, [0, 10, 4, 4, 4, 4], sdp=(0, 0, 25, 0, 0, 0), donor=True, knife=True
        ),
        "Bob": Fighter(7, 10, 6, 4, 4, [0, 20, 14, 14, 14, 14], ev=1),
    }[name]


class Referee:
    def __init__(self, rating, band):
        self.rating, self.band = rating, band

    def track(self, who):
        return 40 + 4 * self.rating * {6: 0, 8: 1, 10: 2}[who.body]

    def level(self, who):
        return ceil(Fraction(10 * who.taken, self.track(who)))

    def ref(self, who):
        level = self.level(who)
        return ceil(who.ref / {0: 1, 1: 1, 2: 1, 3: 2}.get(level, 3)) - 2 * (level == 2) - who.ev

    def save(self, who, first):
        return who.body - (self.rating and who.donor) - max(0, self.level(who) - first)

    def rated(self, by, on, spot, margin):
        close = self.band == "Point Blank"
        force = 3 if by.knife else by.dice + 2 * close
        armour = max(0, int(on.sp[spot] / 3.5 + 0.5) - on.wear[spot] // 4)
        through = force - max(0, armour - 2 * (by.ammo == "AP"))
        if through < 0:
            return 0, 0
        stages = {0: -2, 1: -2, 2: -1, 3: -1}.get(margin, margin // 5) + 2 * (spot == 0)
        stages += {"AP": -2 - (armour >= 2), "Hollowpoint": 1, "": 0}[by.ammo]
        rung = max(0, through + (through > 0) + stages)
        return rung + 1 if rung < 2 else (rung - 1) * (5 if on.sdp[spot] else 4), armour > 0

    def rolled(self, by, on, spot, points):
        if self.band == "Point Blank" and not by.knife:
            points = 6 * by.dice
        armour = max(0, on.sp[spot] - on.wear[spot])
        through = points - {"AP": armour // 2, "Hollowpoint": armour * 2, "": armour}[by.ammo]
        if through <= 0:
            return 0, 0
        harm = {"AP": through // 2, "Hollowpoint": through * 3 // 2, "": through}[by.ammo]
        toughness = 0 if on.sdp[spot] else {6: 2, 8: 3, 10: 4}[on.body]
        return max(1, harm * (2 if spot == 0 else 1) - toughness), armour > 0

    def attack(self, by, on, dice):
        guard = self.ref(on) + on.guard + dice["defence_roll"] + 1
        margin = self.ref(by) + by.skill + dice["attack_roll"]
        margin -= guard if by.knife else NEEDED[self.band]
        if margin < 0 or dice["attack_roll"] == 1:
            return
        near = self.rating and (by.knife or self.band == "Point Blank")
        spot = (NEAR if near else FAR)[dice["location_roll"] - 1]
        if self.rating:
            pips, wear = self.rated(by, on, spot, margin)
        else:
            pips, wear = self.rolled(by, on, spot, dice["damage_roll"])
        on.wear[spot] += wear
        if on.sdp[spot]:
            on.lost[spot] += pips
            on.condition = "Crippled" if on.lost[spot] >= on.sdp[spot] else "Ready"
        elif pips:
            on.taken += pips
            on.bleeding |= self.rating and dice["bleed_roll"] > self.save(on, 1)
            if on.taken > self.track(on) or (pips > 8 and spot == 0):
                on.condition = "Dead"
            elif pips > 8 and spot != 1:
                on.condition = "Crippled"
            elif dice["stun_roll"] > self.save(on, 1):
                on.condition = "Stunned"

    def turn(self, who, enemies, dice):
        who.taken += who.bleeding
        mortal = self.level(who) >= 4
        if who.taken > self.track(who) or (mortal and dice["death_roll"] > self.save(who, 4)):
            who.condition = "Dead"
        elif who.condition == "Ready":
            self.attack(who, next(f for f in enemies if f.condition == "Ready"), dice)
        elif dice["recovery_roll"] <= self.save(who, 1):
            who.condition = "Ready"


def open_ended(rng):
    return face + open_ended(rng) if (face := rng.randint(1, 10)) == 10 else face


def stands(side):
    return any(each.condition == "Ready" for each in side)


def turns(referee, red, blue, rng):
    """Plays four rounds, and gives the dice of each turn once it is played."""
    for _ in range(4):
        rolls, tie = [rng.randint(1, 10) for _ in red + blue], rng.randint(1, 2)
        given = {"red_initiative": rolls[: len(red)], "blue_initiative": rolls[len(red) :]}
        order = [(f, blue, tie != 1) for f in red] + [(f, red, tie == 1) for f in blue]
        ranked = sorted(
            zip(order, rolls, strict=True), key=lambda x: (-x[1] - referee.ref(x[0][0]), x[0][2])
        )
        for (who, enemies, _), _ in ranked:
            if who.condition in ("Crippled", "Dead") or not (stands(red) and stands(blue)):
                continue
            own = {name: rng.randint(1, 10) for name in ("death_roll", "recovery_roll")}
            blow = {name: open_ended(rng) for name in ("attack_roll", "defence_roll")}
            blow |= {name: rng.randint(1, 10) for name in ("location_roll", "stun_roll")}
            if referee.rating:
                blow["bleed_roll"] = rng.randint(1, 10)
            else:
                blow["damage_roll"] = sum(rng.randint(1, 6) for _ in range(who.dice))
            referee.turn(who, enemies, own | blow)
            yield given | {"tie_roll": tie} | own | {f"blow.{k}": v for k, v in blow.items()}


@pytest.mark.parametrize("game", GAMES)
def test_stepped_fights_match_the_referee(game):
    rng, cast = Random(1), ["Old Veteran", "Young Prodigy", "Razor", "Bob"]
    for _ in range(120):
        sides = [rng.choices(cast, k=rng.randint(1, 3)) for _ in "rb"]
        referee = Referee(game == "cyberpunk-rating", rng.choice(list(NEEDED)))
        red, blue = ([sample(name) for name in side] for side in sides)
        inputs = {"red": sides[0], "blue": sides[1], "range": referee.band, "rounds": 4}
        for given in turns(referee, red, blue, rng):
            step = load(game).evaluate("skirmish", inputs, passes=1, given=given)
            for got, f in zip(step["red_after"] + step["blue_after"], red + blue, strict=True):
                assert (got["taken"], got["condition"]) == (f.taken, f.condition)
                assert got.get("bleeding", False) == f.bleeding
                assert [zone["wear"] for zone in got["body"]] == f.wear
                assert [zone["lost"] for zone in got["body"]] == f.lost
            assert not step.violations
            inputs = step.next
        assert inputs is None
        ends = {(True, False): "Red", (False, True): "Blue"}
        assert step["winner"] == ends.get((stands(red), stands(blue)), "Nobody")


def sheet(who, game="cyberpunk-rating", **changes):
    return {**load(game).sheets["character"][who], "name": who, **changes}


def attack(attacker, defender, given=None, game="cyberpunk-rating", **more):
    dice = {"attack_roll": 9, "defence_roll": 2, "location_roll": 3, **(given or {})}
    inputs = {"attacker": attacker, "defender": defender, "range": "Close", **more}
    return load(game).evaluate("attack", inputs, given=dice, seed=1)


@pytest.mark.parametrize("game", GAMES)
def test_sample_sheets_are_armed_and_legal(game):
    for name in load(game).sheets["character"]:
        made = load(game).evaluate("character", name)
        assert (made["name"], list(made.violations)) == (name, [])
        assert made["weapons"]
        assert made.get("CP", 0) <= 80


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"cash": 100}, "affordable"),
        ({"art": "Karate"}, "style_learnt"),
        ({"skills": [{"name": "Thai Boxing", "level": 3}]}, "style_paid"),
        ({"cyberlimbs": ["Left Arm", "Left Arm"], "cash": 9000}, "one_limb_each"),
        ({"chassis": [12, 12], "cash": 20000}, "one_chassis"),
        ({"chassis": [{"STR": 12, "kind": "Borg", "SDP": 30}], "cash": 20000}, "borg_body"),
        ({"weapons": [{"model": "Knife", "ammo": "AP"}]}, "weapons[1].loaded"),
    ],
)
def test_illegal_gear(changes, fault):
    made = load("cyberpunk-rating").evaluate("character", sheet("Razor", **changes))
    assert [each.name for each in made.violations] == [fault]


def test_the_choice_of_weapon():
    assert attack("Bob", "Razor")["WR"] == 4
    for choice in ({"weapon": "club"}, {"using": "Weapon"}):
        blow = attack("Bob", "Razor", **choice)
        assert (blow["using"], blow["skill"], blow["kind"]) == ("Weapon", 4, "Blunt")
    kick = attack("Old Veteran", "Bob", using="Kick")
    assert (kick["skill"], kick["limb"], kick["force"]) == (6, "Cyberlimb", 2)
    assert attack(sheet("Razor", weapons=[], unarmed_attack="Crush"), "Bob")["force"] == 3
    assert attack("Bob", "Razor", ammo="AP")["harm"]["piercing"]
    missing = attack("Old Veteran", "Bob", using="Weapon")
    assert [each.name for each in missing.violations] == ["armed"]


@pytest.mark.parametrize("game", GAMES)
def test_a_named_weapon_is_not_passed_over_in_silence(game):
    blow = attack("Bob", "Razor", game=game, weapon="Club", using="Punch")
    assert [each.name for each in blow.violations] == ["armed"]


def test_the_answer_names_the_part_if_one_was_called():
    assert attack("Bob", "Razor")["struck"] == "Torso"
    hand = {"called": "Left Arm", "called_part": "Base"}
    assert attack("Bob", "Razor", **hand)["struck"] == "Left Arm, Base"
    near = {"attack_roll": 8, "part_roll": 1}
    assert attack("Bob", "Razor", near, **hand)["struck"] == "Left Arm, Lower"
    assert attack("Bob", "Razor", {"attack_roll": 2}, **hand)["struck"] == "Nowhere"


def test_chassis():
    framed = sheet("Bob", chassis=[16], earned=9000)
    assert attack(framed, "Razor", weapon="Club")["force"] == 3
    assert load("cyberpunk-rating").evaluate("character", framed)["build"]["lift"] == 2560
    assert attack("Tin Soldier", "Bob", using="Kick")["force"] == 4
    rocket = sheet("Tin Soldier", weapons=["Rocket Launcher"], earned=1000)
    hit = attack(rocket, "Tin Soldier")
    assert (hit["WR"], hit["structure"], hit["sealed"]) == (12, True, True)
    assert (hit["condition"], hit["after"]["taken"], hit["after"]["out"]) == ("Crippled", 0, True)
    joint = {"location_roll": 5, "part_roll": 6}
    assert attack("Bob", "Tin Soldier", joint, "cyberpunk-rating+weak-joints")["AR"] == 6


def test_the_rest_of_a_sheet_reaches_the_attack():
    plain = attack("Bob", "Young Prodigy")
    assert attack(sheet("Bob", gear_bulk=2), "Young Prodigy")["margin"] == plain["margin"] - 2
    layered = sheet("Bob", armour=[{"model": "Trench Coat", "layers": 1}])
    assert attack(layered, "Young Prodigy")["margin"] == plain["margin"] - 1
    aimed = attack(sheet("Bob", aim="Left Arm", aim_part="Base"), "Young Prodigy")
    assert (aimed["needed"], aimed["location"], aimed["part"]) == (21, "Left Arm", "Base")
    low = {"location_roll": 7}
    assert attack("Razor", "Bob", low)["location"] == "Left Arm"
    assert attack("Razor", sheet("Bob", crouching=True), low)["location"] == "Right Leg"
    assert attack("Razor", sheet("Bob", condition="Stunned"))["needed"] == 3
    plated = sheet("Bob", armour=["Composite Plate"])
    assert attack("Bob", plated, ammo="HEAT")["harm"]["armour"] == 6
    assert not attack(sheet("Bob", weapons=["Taser"]), sheet("Bob", armour=[]))["bleed_check"]


@pytest.mark.parametrize("game", GAMES)
def test_sides_that_cannot_fight(game):
    down = [sheet("Bob", game, taken=60), sheet("Bob", game, condition="Stunned")]
    for red, blue, winner in [([], [], "Nobody"), (["Bob"], [], "Red"), (down, ["Bob"], "Blue")]:
        end = load(game).evaluate("skirmish", {"red": red, "blue": blue})
        assert (end["winner"], end["passes"]) == (winner, 1)
        assert load(game).odds("skirmish", "winner", {"red": red, "blue": blue})[winner] == 1


@pytest.mark.parametrize("game", GAMES)
def test_it_is_fair(game):
    def odds(red, blue):
        inputs = {"red": [red], "blue": [blue], "rounds": 1, "range": "Medium"}
        return load(game).odds("skirmish", "winner", inputs, given={"blow.location_roll": 3})

    young, old = "Young Prodigy", "Old Veteran"
    mirror, there, back = odds(old, old), odds(young, old), odds(old, young)
    assert mirror["Red"] == mirror["Blue"] > 0
    assert (there["Red"], there["Blue"]) == (back["Blue"], back["Red"])


def test_the_dice_of_an_unarmed_blow_can_be_given():
    game = "cyberpunk-2020"
    given = {"red_initiative": [10], "blue_initiative": [1]}
    given |= {"blow.swing.flesh_roll": 5, "blow.swing.limb_force": 4}
    for name, force in {"Old Veteran": 3 + 4, "Razor": 4 * 2}.items():
        inputs = {"red": [sheet(name, game, weapons=[])], "blue": ["Bob"]}
        step = load(game).evaluate("skirmish", inputs, passes=1, given=given)
        assert step["blow"]["force"] == force


def test_running_and_names():
    inputs = {"red": ["Razor", "Razor"], "blue": [sheet("Razor", name="")], "distance": 25}
    given = {"red_initiative": [9, 5], "blue_initiative": [1], "blow.attack_roll": 1}
    told = []
    for _ in range(7):
        step = load("cyberpunk-rating").evaluate("skirmish", inputs, passes=1, given=given)
        told.append(step["story"])
        inputs = step.next
    assert told[4:6] == ["Round 2: Razor (Red 2) runs closer.", "Round 2: Blue 1 runs closer."]
    assert told[6].startswith("Round 3: Razor (Red 1) attacks Blue 1 (Monoknife)")


@pytest.mark.parametrize("name", VARIANTS)
def test_each_variant_can_skirmish(name):
    for seed in range(5):
        assert not load(name).evaluate("skirmish", seed=seed).violations


def test_a_house_rule_reaches_the_skirmish():
    harmless = rulewright.loads(
        "format: 1\nextends: cyberpunk-rating\nchange: {rules: {damage: {formulas: [pips = 0]}}}"
    )
    end = harmless.evaluate("skirmish", {"rounds": 3}, seed=1)
    assert (end["winner"], end["passes"]) == ("Nobody", 12)
