"""The skirmishes of both games, stepped beside a plain-Python fight that is given the same dice."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

import pytest

import rulewright

ROOT = Path(__file__).parent.parent.parent
GAMES = ("tft", "tft-apocalypse")
loaded = cache(rulewright.load)


@dataclass(eq=False)
class Fighter:
    full: int
    dx: int
    weapon: tuple[int, int]
    stops: int = 0
    bow: bool = False
    gun: str = ""
    vest: int = 0
    size: int = 1
    deadly: bool = False
    iq: int = 8
    lost: int = 0
    this_turn: int = 0
    stunned: bool = False
    down: int = 0
    """The actions that it must spend before it stands again."""
    unready: bool = False
    dead: bool = False

    @property
    def left(self):
        return self.full - self.lost


SHEETS = {
    "Swordsman": lambda: Fighter(12, 12, (2, 0), 1),
    "Duellist": lambda: Fighter(9, 13, (1, 0), 3),
    "Brute": lambda: Fighter(14, 10, (3, -1)),
    "Archer": lambda: Fighter(11, 12, (1, 2), 1, bow=True),
    "Scavenger": lambda: Fighter(10, 13, (1, -1), 1, gun="pellets"),
    "Ranger": lambda: Fighter(11, 13, (2, -1), gun="musket", vest=2),
    "Mutant Giant": lambda: Fighter(24, 9, (3, 0), size=3, deadly=True),
}
# Damage, AP and reach.
GUNS = {"pellets": ((2, 0), 2, 2), "musket": ((2, 2), 0, 3)}


class Fight:
    """Yields the dice of each pass once it has played that pass."""

    def __init__(self, house, inputs, rng):
        self.house, self.inputs, self.rng = house, inputs, rng
        self.sides = [[SHEETS[name]() for name in inputs[side]] for side in ("red", "blue")]
        self.everyone = self.sides[0] + self.sides[1]
        self.luck = [inputs.get("red_luck", 0), inputs.get("blue_luck", 0)]
        self.gap = inputs["zones" if house else "distance"]
        self.felled, self.given = [], {}

    def roll(self, name, dice):
        self.given[name] = sum(self.rng.randint(1, 6) for _ in range(dice))
        return self.given[name]

    def up(self, side):
        return [f for f in self.sides[side] if f.left > 0]

    def lethal(self, fighters):
        return self.inputs.get("to_the_death") or any(f.deadly for f in fighters)

    def hurt(self, f, hits):
        above = max(0, f.full - 12) * self.house
        before, f.this_turn, f.lost = f.this_turn, f.this_turn + hits, f.lost + hits
        if before < 8 + above // 2 <= f.this_turn:
            f.down = 1 + self.house
        f.stunned |= before < 5 + above // 4 <= f.this_turn

    def dice(self, f):
        return 3 + (self.house and f.left <= 3)

    @staticmethod
    def passes(dice, total, target):
        return total <= min(max(target, 5), 4 * dice + 3)

    def position(self, f, friends, foes):
        if self.house and self.gap:
            return -(4 * self.gap - 2) * (2 if f.gun == "pellets" and self.fires(f) else 1)
        if self.house:
            ours, theirs = (
                max(1, sum(g.size if self.inputs["count_size"] else 1 for g in side if not g.down))
                for side in (friends, foes)
            )
            return (ours > theirs) + (ours >= 2 * theirs)
        spare = 0 if self.gap else friends.index(f) + 1 - len(foes)
        behind = 4 if foes[0].down else 2 * min(2, max(0, spare))
        return behind - max(0, self.gap - 1) // 2

    def fires(self, f):
        return bool(f.gun) and self.gap <= GUNS[f.gun][2]

    def attack(self, f, side):
        friends, foes, gun = self.up(side), self.up(1 - side), self.fires(f) and f.gun
        path, dice = "blow.swing.", self.dice(f)
        dx = f.dx - 2 * f.stunned - 3 * (f.left <= 3 and not self.house) - 2 * (gun == "musket")
        target = dx + self.position(f, friends, foes)
        total, spare = self.roll(path + "attack_roll", dice), self.luck[side] - self.lethal(foes)
        if spare > 0 and not self.passes(dice, total, target):
            total = self.roll(path + "luck.natural", dice)
            self.luck[side] -= 1
        hit = self.passes(dice, total, target)
        if not hit and spare > 1 and self.passes(dice, total, target + 1):
            hit = True
            self.luck[side] -= 1
        f.unready = total >= 4 * dice + (4 if gun else 5)
        if gun and total > 4 * dice + 4:
            f.gun = ""
        if not hit:
            return
        (count, adds), piercing, _ = GUNS[gun] if gun else (f.weapon, 0, 0)
        damage = max(0, self.roll(path + "damage_roll", count) + adds)
        damage *= {dice: 3, dice + 1: 2}.get(total, 1)
        struck = [foes[0]]
        if gun == "pellets" and not self.gap:
            crowd = [foes[0], *(g for g in friends if g is not f), *foes[1:]]
            targets = min(len(crowd), self.roll("blow.fire.spread.spread_roll", 1))
            others = self.rng.sample(range(2, len(crowd) + 1), targets - 1)
            self.given["blow.fire.spread.others"] = others
            care = self.passes(dice, self.roll("blow.fire.spread.attempt.roll", dice), dx - 2)
            struck += [crowd[n - 1] for n in others if not (n == 2 and care and friends[1:])]
        for victim in struck:
            vest = max(0, victim.vest + piercing) if gun and victim.vest else 0
            hits = max(0, damage - victim.stops - vest)
            if victim is foes[0] and hits and self.luck[1 - side] > self.lethal(friends):
                hits -= 1
                self.luck[1 - side] -= 1
            self.hurt(victim, hits)
        if self.lethal([f]):
            self.felled += [(f, g) for g in foes if g.left <= 0]

    def act(self, f):
        """Gives those who must then roll for morale."""
        side, shaken = int(f in self.sides[1]), []
        due = [pair for pair in self.felled if pair[0] is f]
        if f.down:
            f.down -= 1
        elif f.unready:
            f.unready = False
        elif due and not self.gap:
            self.felled.remove(due[0])
            due[0][1].dead = not self.luck[1 - side]
            self.luck[1 - side] = max(0, self.luck[1 - side] - 1)
            shaken = self.up(1 - side) if due[0][1].dead and self.inputs["test_morale"] else []
        elif self.up(1 - side) and (not self.gap or f.bow or self.fires(f)):
            self.attack(f, side)
        f.stunned = False
        return shaken

    def going(self):
        return (self.up(0) and self.up(1)) or any(killer.left > 0 for killer, _ in self.felled)

    def __iter__(self):
        for _ in range(self.inputs["turns"]):
            acted = []
            while waiting := [f for f in self.up(0) + self.up(1) if f not in acted]:
                if not self.going():
                    return
                tied = [f for f in waiting if f.dx == max(g.dx for g in waiting)]
                self.given = {"tie_roll": self.rng.randint(1, len(tied))}
                acted.append(tied[self.given["tie_roll"] - 1])
                shaken = self.act(acted[-1])
                yield self.given
                for f in shaken:
                    self.given = {}
                    total = self.roll("nerve.attempt.roll", self.dice(f))
                    self.hurt(f, int(not self.passes(self.dice(f), total, f.iq)))
                    yield self.given
            for f in self.everyone:
                f.this_turn = 0
            self.gap = max(0, self.gap - (1 if self.house else 3))


def some_fight(house, rng):
    names = list(SHEETS)[: 7 if house else 4]
    inputs = {side: rng.choices(names, k=rng.randint(1, 4)) for side in ("red", "blue")}
    inputs["turns"] = rng.choice([2, 20, 20])
    if not house:
        return inputs | {"distance": rng.choice([0, 0, 7])}
    options = {name: rng.random() < 0.4 for name in ("to_the_death", "test_morale", "count_size")}
    luck = {name: rng.choice([0, 1, 5]) for name in ("red_luck", "blue_luck")}
    return inputs | options | luck | {"zones": rng.choice([0, 0, 1, 3])}


@pytest.mark.parametrize("game", GAMES)
def test_each_pass_agrees_with_a_plain_fight(game):
    house = game != "tft"
    for seed in range(150):
        rng = Random(seed)
        inputs = some_fight(house, rng)
        fight = Fight(house, inputs, rng)
        for given in fight:
            step = loaded(game).evaluate("skirmish", inputs, passes=1, given=given)
            inputs = step.next
            lefts = [max(0, f["ST_left"]) for f in step["after"]]
            assert lefts == [max(0, f.left) for f in fight.everyone], (seed, step["story"])
            assert not step.violations
        assert inputs is None, seed
        standing = bool(fight.up(0)), bool(fight.up(1))
        assert step["winner"] == {(1, 0): "Red", (0, 1): "Blue"}.get(standing, "Nobody")
        if house:
            assert [f["killed"] for f in step["after"]] == [f.dead for f in fight.everyone]


@pytest.mark.parametrize("game", GAMES)
def test_exact_odds_of_one_against_one_are_fair(game):
    def odds(red, blue, **more):
        return loaded(game).odds("skirmish", "winner", {"red": [red], "blue": [blue], **more})

    assert 0.66 < odds("Swordsman", "Brute")["Red"] < 0.7
    one, other = odds("Swordsman", "Brute", turns=2), odds("Brute", "Swordsman", turns=2)
    assert (one["Red"], one["Blue"]) == (other["Blue"], other["Red"])
    mirror = odds("Duellist", "Duellist", turns=3)
    assert mirror["Red"] == mirror["Blue"] > 0


@pytest.mark.parametrize("game", GAMES)
def test_the_first_turn_is_that_of_a_duel(game):
    duel = loaded(game).odds("duel", "winner", {"at_most": 1})
    sides = {"red": ["Swordsman"], "blue": ["Brute"], "turns": 1}
    skirmish = loaded(game).odds("skirmish", "winner", sides)
    assert (skirmish["Red"], skirmish["Blue"]) == (duel["Red"], duel["Blue"])


@pytest.mark.parametrize("game", GAMES)
def test_sides_that_cannot_fight(game):
    out, harmless = {"ST": 9, "DX": 9, "earlier_hits": 9}, {"ST": 9, "DX": 9, "weapon": "Other"}
    for red, blue, winner in [
        ([], [], "Nobody"),
        (["Brute"], [], "Red"),
        ([out], ["Brute"], "Blue"),
        ([out], [out], "Nobody"),
        ([harmless], [harmless], "Nobody"),
        ([harmless, out], [harmless], "Nobody"),
    ]:
        fight = loaded(game).evaluate("skirmish", {"red": red, "blue": blue, "turns": 3})
        assert fight["winner"] == winner
        assert (fight["passes"], fight["turns_fought"]) == ((6, 3) if harmless in red else (1, 1))


@pytest.mark.parametrize("game", GAMES)
def test_fighters_are_told_apart(game):
    sides = {"red": ["Brute"], "blue": [{"ST": 9, "DX": 9}, "Brute"]}
    step = loaded(game).evaluate("skirmish", sides, passes=1, given={"tie_roll": 1})
    assert step["story"][0].startswith("Turn 1: Brute (Red 1) attacks Blue 1, rolls")


@pytest.mark.parametrize("game", GAMES)
def test_tactics_on_the_sheet(game):
    red = {"ST": 12, "DX": 12, "weapon": "Broadsword", "aims_at": "Head"}
    sides = {"red": [red], "blue": [{"ST": 14, "DX": 10, "defends": True}]}
    given = {"blow.swing.attack_roll": 6 if game == "tft" else 9, "blow.swing.damage_roll": 5}
    fight = loaded(game).evaluate("skirmish", sides, given=given)
    assert fight["blow"]["swing"]["dice"] == (4 if game == "tft" else 7)
    assert (fight["winner"], fight["passes"]) == ("Red", 1)


def test_aimed_effects_mark_the_sheet():
    for aim, effect, name, value in [
        ("Head", "Dazed", "adjDX", 8),
        ("Weapon arm", "Drops", "weapon_state", "Unready"),
        ("Shield arm", "Useless", "stops", 0),
        ("Leg", "Kneels", "footing", 2),
    ]:
        inputs = {"victim": "Swordsman", "hits": 3, "aim": aim, "effect": effect}
        assert loaded("tft").evaluate("wound", inputs)["after"][name] == value
    last = {"ST": 12, "DX": 12, "weapon": "Broadsword", "last_weapon": True}
    broken = loaded("tft").evaluate("disarm", {"who": last, "mishap": "Break"})
    assert broken["after"]["weapon"] == "Dagger"


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("rulesets/tft*/variants/*")), ids=lambda p: p.stem
)
def test_each_variant_fights(path):
    fight = rulewright.load(path).evaluate("skirmish", seed=1)
    assert fight["winner"] in ("Red", "Blue") and not fight.violations


@pytest.mark.parametrize(
    ("change", "hits"),
    [
        ("tables: {weapons: {rows: {Broadsword: {dice: 2, adds: 3, ST: 9, missile: false}}}}", 10),
        ("tables: {weapons: {rows: {Broadsword: {damage: 1d8+1, ST: 9, missile: false}}}}", 8),
        ("tables: {weapons: {cells: {Broadsword: {adds: 4}}}}", 11),
        ("tables: {weapons: {cells: {Broadsword: {damage: 2d6+2}}}}", 9),
        ("rules: {attack: {formulas: [hits = inherited + 2]}}", 9),
    ],
)
def test_a_variant_reaches_the_skirmish(change, hits):
    given = {"blow.swing.attack_roll": 9, "blow.swing.damage_roll": 7}
    for game in GAMES:
        rules = rulewright.loads(f"format: 1\nextends: {game}\nchange: {{{change}}}")
        sides = {"red": ["Swordsman"], "blue": ["Brute"]}
        assert rules.evaluate("skirmish", sides, passes=1, given=given)["blow"]["hits"] == hits


def test_luck_on_a_roll():
    house, miss = loaded("tft-apocalypse"), Fraction(1, 2)
    for rule, value, inputs in [
        ("attack", "hit", {"DX": 10}),
        ("gunshot", "hit", {"DX": 10, "damage_dice": 1}),
        ("casting", "success", {"ST": 12, "cost": 1}),
        ("boundary", "arrives", {"DX": 13, "size": 3}),
    ]:
        assert house.odds(rule, value, inputs | {"reroll": "Failure"})[True] == 1 - miss**2
        assert house.odds(rule, value, inputs | {"reroll": "Success"})[True] == miss**2
        assert house.odds(rule, value, inputs | {"adjust": -1})[True] == Fraction(135, 216)
        assert house.odds(rule, value, inputs | {"adjust": 1})[True] == Fraction(81, 216)
    for rolled, target, adjust in [(16, 15, -3), (5, 5, 3)]:
        roll = {"rolled": rolled, "target": target, "adjust": adjust}
        assert house.evaluate("lucky_roll", roll)["spent"] == 0


def test_luck_leaves_two_damage_dice_alone():
    house, given = loaded("tft-apocalypse"), {"attack_roll": 9, "damage_roll": 4}
    for (weapon, hits), soak in product([("Rapier", 5), ("Broadsword", 4)], (0, 2)):
        inputs = {"DX": 10, "weapon": weapon, "adjust_damage": 1, "soak": soak}
        attack = house.evaluate("attack", inputs, given=given)
        assert (attack["hits"], attack["luck_spent"]) == (hits - soak, hits - 4)
        assert bool(attack.violations) == (weapon == "Broadsword")
    again = {"DX": 10, "weapon": "Rapier", "reroll_damage": True}
    assert len(house.odds("attack", "hits", again, given=given)) == 6


def test_each_cell_of_a_weapons_damage_counts():
    for cells, damage in [("dice: 3", "3d6"), ("adds: -1", "2d6-1"), ("damage: 1d8", "1d8")]:
        change = f"tables: {{weapons: {{cells: {{Broadsword: {{{cells}}}}}}}}}"
        rules = rulewright.loads(f"format: 1\nextends: tft\nchange: {{{change}}}")
        assert str(rules.evaluate("figure", "Swordsman")["damage"]) == damage


def test_a_gun_with_other_dice_is_not_taken_for_six_sided():
    change = "tables: {guns: {cells: {Musket: {damage: 2d10}}}}"
    rules = rulewright.loads(f"format: 1\nextends: tft-apocalypse\nchange: {{{change}}}")
    assert [each.name for each in rules.evaluate("figure", "Ranger").violations] == ["six_sided"]


@pytest.mark.parametrize(
    ("red", "blue", "more"),
    [
        ("Ranger", "Brute", {}),
        ("Brute", "Scavenger", {"blue_luck": 1}),
        ("Swordsman", "Ranger", {"red_luck": 3, "blue_luck": 2}),
        ("Duellist", "Mutant Giant", {"count_size": True}),
    ],
)
def test_guns_luck_and_size_reach_a_duel_as_they_do_a_skirmish(red, blue, more):
    house = loaded("tft-apocalypse")
    duel = house.odds("duel", "winner", {"red": red, "blue": blue, "at_most": 1} | more)
    fight = house.odds("skirmish", "winner", {"red": [red], "blue": [blue], "turns": 1} | more)
    assert (duel["Red"], duel["Blue"]) == (fight["Red"], fight["Blue"])


def test_a_duel_carries_luck_and_the_state_of_a_gun():
    house = loaded("tft-apocalypse")
    for roll, gun in [(16, "Musket"), (17, "None")]:
        given = {"opening.blow.swing.attack_roll": roll, "reply.hits": 0}
        first = house.evaluate("duel", {"red": "Ranger"}, passes=1, given=given)
        second = house.evaluate("duel", first.next, passes=1, given={"reply.hits": 0})
        ranger = second["opening"]["attacker_after"]
        assert (second["blue_left"], ranger["gun"], ranger["weapon_state"]) == (14, gun, "Ready")
    given = {"opening.blow.swing.attack_roll": 9, "opening.blow.swing.damage_roll": 8}
    given |= {"reply.blow.swing.attack_roll": 10, "reply.blow.swing.damage_roll": 4}
    step = house.evaluate("duel", {"blue_luck": 2}, passes=1, given=given)
    assert (step["blue_left"], step.next["red_luck"], step.next["blue_luck"]) == (7, 0, 0)


def test_an_attack_says_what_it_did():
    given = {"swing.attack_roll": 5, "swing.damage_roll": 3}
    blow = {"attacker": "Swordsman", "defender": "Brute", "aim": "Head"}
    dazing = loaded("tft").evaluate("figure_attack", blow, given=given)
    assert dazing["defender_state"] == "Dazed, ST 11 of 14"
    shot = {"attacker": "Scavenger", "defender": "Ranger"}
    shot = loaded("tft-apocalypse").evaluate("figure_attack", shot, given=given)
    assert (shot["ballistic_stops"], shot["hits"]) == (4, 0)
