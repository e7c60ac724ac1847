"""Instant Fuzion's skirmish, against a plain simulation that is given the same dice."""

from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from random import Random

import pytest

import rulewright

VARIANTS = Path(__file__).parents[2] / "rulesets/instant-fuzion/variants"
DICE = {"Blast": 0, "Killing": -2, "Armor Piercing": -4, "No Normal Defense": -6, "No Range": 2}
DICE |= {"Flash": 0, "Mental Attack": -4, "Telekinesis": 0}
ONE_ON_ONE = {"red": ["Action Kid"], "blue": ["Captain Ion"]}
MISS = {"blow.attack_roll": 3}


@pytest.fixture(scope="module")
def rules():
    return rulewright.load("instant-fuzion")


def hero(*powers, **more):
    stats = {"Physical": 2, "Mental": 3, "Combat": 5, "Move": 4}
    return {**stats, "powers": list(powers), "complications": ["Hunted"], **more}


def power(area, points, *effects, name="It"):
    return {"name": name, "area": area, "points": points, "effects": list(effects)}


@dataclass(eq=False)
class Fighter:
    """A character as the document describes one, with one attack."""

    side: str
    physical: int
    mental: int
    combat: int
    move: int
    evasion: int
    skill: int
    effect: str
    points: int
    armor: int
    wall: int
    shield: int
    stretching: int
    growth: int
    normal: int
    killing: int
    blind: int = 0
    stance: str = "Attack"
    advanced: int = 0
    strength: int = field(init=False)
    hits: int = field(init=False)

    def __post_init__(self):
        self.strength = self.physical + self.growth
        self.hits = 5 * self.strength + self.growth

    @property
    def left(self):
        return max(0, self.hits - self.normal - self.killing)

    @property
    def is_mental(self):
        return self.effect in ("Mental Attack", "Telekinesis")

    @property
    def is_close(self):
        return self.effect in ("Strength", "No Range")

    @property
    def dice(self):
        if self.effect == "Telekinesis":
            return self.points // 3 * 2
        return self.strength if self.effect == "Strength" else self.points + DICE[self.effect]

    def sheet(self):
        bought = [
            power("Defense", self.armor, "Armor", name="Hide"),
            power("Defense", self.wall, "Force Wall", name="Wall"),
            power("Defense", self.shield, "Mental Defense", name="Will"),
            power("Body", self.stretching, "Stretching", name="Arms"),
            power("Body", self.growth, "Growth", name="Size"),
        ]
        if self.effect != "Strength":
            bought.append(power("Mental" if self.is_mental else "Attack", self.points, self.effect))
        stats = {"Physical": self.physical, "Mental": self.mental, "Combat": self.combat}
        skills = {"Evasion": self.evasion, "Fighting": self.skill, "Power": self.skill}
        state = {"normal_damage": self.normal, "killing_damage": self.killing}
        usual = "Strength" if self.effect == "Strength" else "It"
        return hero(*bought, Move=self.move, usual_attack=usual, **stats, **skills, **state)

    def meets(self, effect):
        worn, wall = 2 * self.armor, 2 * self.wall
        normal = max(2 * self.strength, worn)
        return {
            "Killing": worn + wall,
            "Armor Piercing": normal // 2 + wall // 2,
            "No Normal Defense": 0,
            "Mental Attack": 5 * self.shield,
        }.get(effect, normal + wall)


def someone(rng, side):
    def maybe(most):
        return rng.choice([0, 0, rng.randint(1, most)])

    stats = rng.randint(2, 7), rng.randint(4, 5), rng.randint(5, 6), rng.randint(2, 6)
    attack = rng.randint(0, 4), rng.choice(["Strength", *DICE]), rng.randint(7, 10)
    gear = maybe(8), maybe(3), maybe(2), maybe(3), maybe(4)
    return Fighter(side, *stats, rng.randint(0, 4), *attack, *gear, maybe(30), maybe(12))


def turn(rng, actor, foe, distance, blocks):
    """The inputs and dice of one turn, and what it changes once the tie is over."""
    action = rng.choice(["Attack"] * 6 + ["Dodge", "Block"])
    if action != "Attack":
        return {"action": action}, {}, [(actor, "stance", action)]
    effect = "Strength" if actor.effect == "Flash" and foe.blind else actor.effect
    dice = actor.strength if effect == "Strength" else actor.dice
    is_close, changes = actor.is_close or effect == "Strength", []
    short = distance - actor.advanced - foe.advanced - 1 - 2 * actor.stretching
    if is_close and short > 0:
        changes.append((actor, "advanced", min(short, 2 * actor.move)))
        if short > actor.move:
            return {}, {}, changes
    aim, block, knock = rng.randint(6, 18), rng.randint(3, 18), rng.randint(1, 6)
    total = sum(rng.randint(1, 6) for _ in range(dice))
    given = {"attack_roll": aim, "block_roll": block, "damage_roll": total, "knockback_roll": knock}
    if actor.is_mental:
        hit = actor.mental + actor.skill + aim >= 3 * foe.mental
    else:
        evasion = foe.evasion - foe.growth // 3 * 2 + 3 * (foe.stance == "Dodge")
        guard = foe.combat // (2 if foe.blind else 1) + evasion + 10
        hit = actor.combat // (2 if actor.blind else 1) + actor.skill + aim >= guard
    if is_close and foe.stance == "Block" and foe not in blocks:
        blocks.add(foe)
        if not foe.blind and foe.combat + foe.skill + block >= actor.combat + actor.skill + 10:
            hit = False
    if hit and effect == "Flash":
        changes.append((foe, "blind", dice // 3 * 2))
    elif hit:
        tally = "killing" if effect == "Killing" else "normal"
        changes.append((foe, tally, max(0, total - foe.meets(effect))))
        changes.append((foe, "knocked", max(0, dice - foe.strength - knock - 2 * foe.growth)))
    return {}, {f"blow.{name}": face for name, face in given.items()}, changes


def simulate(rng, everyone, rounds, distance, open_ground, fatal):
    """Gives each turn's inputs and dice, and the winner."""

    def sides():
        return {each.side for each in everyone if each.left}

    def speed(each):
        return -each.mental, -each.combat

    turns = []
    for phase in range(1, 4 * rounds + 1):
        blocks = set()
        for _, together in groupby(sorted(everyone, key=speed), speed):
            if len(sides()) < 2:
                break
            changes = []
            for actor in [each for each in together if each.left]:
                foe = next(each for each in everyone if each.side != actor.side and each.left)
                inputs, given, more = turn(rng, actor, foe, distance, blocks)
                turns.append((inputs, given))
                changes += more
            for who, what, amount in changes:
                if what == "stance":
                    who.stance = amount
                elif what == "blind":
                    who.blind = max(who.blind, amount)
                elif what == "knocked":
                    who.advanced -= amount * open_ground
                else:
                    setattr(who, what, getattr(who, what) + amount)
        if len(sides()) < 2:
            return turns, next(iter(sides()), "Nobody")
        for each in everyone:
            each.stance, each.blind = "Attack", max(0, each.blind - 1)
            if phase % 4 == 0 and (each.left or not fatal):
                each.killing = min(each.killing, each.hits)
                bruises = min(each.normal, each.hits - each.killing)
                each.normal = max(0, bruises - 2 * each.strength)
    return turns, "Nobody"


@pytest.mark.parametrize("seed", range(120))
def test_stepping_agrees_with_a_plain_simulation(rules, seed):
    rng = Random(seed)
    everyone = [someone(rng, side) for side in ("Red", "Blue") for _ in range(rng.randint(1, 3))]
    ground = {"rounds": rng.randint(1, 4), "distance": rng.choice([0, 0, 9, 25])}
    ground |= {"open_ground": rng.random() < 0.5, "fatal": rng.random() < 0.3}
    inputs = {s.lower(): [f.sheet() for f in everyone if f.side == s] for s in ("Red", "Blue")}
    inputs |= ground
    turns, winner = simulate(rng, everyone, **ground)
    for choices, given in turns or [({}, {})]:
        inputs.update(choices)
        step = rules.evaluate("skirmish", inputs, given=given, passes=1)
        assert step.rolls == []
        inputs = step.next
    assert (inputs, step["winner"]) == (None, winner)
    sheets = zip(everyone, step["later"]["rested"], strict=True)
    for fighter, record in sheets:
        lost = record["normal_damage"] + record["killing_damage"]
        assert max(0, fighter.hits - lost) == fighter.left


def test_one_against_one_has_the_exact_odds_of_the_duel(rules):
    duel = {"red": "Action Kid", "blue": "Captain Ion", "at_most": 40}
    duel |= {"red_using": "Karate", "blue_using": "Lightning Bolt"}
    assert rules.odds("skirmish", "winner", ONE_ON_ONE) == rules.odds("duel", "winner", duel)


def test_it_is_fair(rules):
    weak, quick = hero(Physical=1), hero(Physical=1, Mental=4, Combat=4)
    mirror = rules.odds("skirmish", "winner", {"red": [hero()], "blue": [hero()]})
    assert mirror["Red"] == mirror["Blue"] > 0
    assert mirror["Nobody"] > 0
    pairs = {"red": [weak, weak], "blue": [weak, weak], "rounds": 1}
    mirror = rules.odds("skirmish", "winner", pairs)
    assert mirror["Red"] == mirror["Blue"]
    one, other = (
        rules.odds("skirmish", "winner", {"red": red, "blue": blue, "rounds": 1})
        for red, blue in [([weak, quick], [weak]), ([weak], [weak, quick])]
    )
    assert (one["Red"], one["Blue"]) == (other["Blue"], other["Red"])


@pytest.mark.parametrize(
    ("red", "blue", "winner"),
    [
        ([], [], "Nobody"),
        (["Bison"], [], "Red"),
        ([], ["Bison", "Bison"], "Blue"),
        ([hero(normal_damage=99)], ["Bison"], "Blue"),
        ([hero(killing_damage=10)], [hero(normal_damage=10)], "Nobody"),
    ],
)
def test_a_side_with_nobody_standing_has_lost(rules, red, blue, winner):
    sides = {"red": red, "blue": blue}
    fight = rules.evaluate("skirmish", sides)
    assert (fight["winner"], fight["passes"], fight.rolls) == (winner, 1, [])
    assert rules.odds("skirmish", "winner", sides) == {winner: 1}


@pytest.mark.parametrize("each_side", [1, 2, 6])
def test_a_stalemate_ends_after_the_last_round(rules, each_side):
    ghosts = [hero(power("Body", 8, "Desolidification"))] * each_side
    fight = rules.evaluate("skirmish", {"red": ghosts, "blue": ghosts, "rounds": 3})
    assert (fight["winner"], fight["passes"]) == ("Nobody", 3 * 4 * 2 * each_side)


def test_each_uses_their_best_attack_unless_told_otherwise(rules):
    def weapon(red, blue="Bison", **more):
        inputs = {"red": [red], "blue": [blue], **more}
        return rules.evaluate("skirmish", inputs, passes=1)["blow"]["using"]

    arms = [power("Attack", 12, name="Club"), power("Attack", 12, "Killing", name="Gun")]
    armed = hero(*arms, power("Attack", 14, "Entangle", name="Net"), Mental=9)
    assert weapon("Action Kid") == "Karate"
    assert weapon("Bison", "Captain Ion") == "Strength"
    assert (weapon(armed), weapon(armed, hero(Physical=12))) == ("Club", "Gun")
    assert weapon(armed | {"usual_attack": "Net"}) == "Net"
    assert weapon(armed | {"usual_attack": "Net"}, red_using="Gun") == "Gun"
    assert weapon(armed, red_using="Gun", using="Strength") == "Strength"
    nameless = [{"area": "Defense", "points": 3}, {"area": "Attack", "points": 12}]
    assert weapon(hero(*nameless, Mental=9)) == "Unnamed"


def test_a_slip_in_a_choice_is_reported(rules):
    for slip, name in [({"target": 2}, "has_target"), ({"red_using": "Karat"}, "has_attack")]:
        step = rules.evaluate("skirmish", ONE_ON_ONE | slip, passes=1)
        assert [each.name for each in step.violations] == [name]


def test_choices_last_for_one_turn_and_the_story_tells_names_apart(rules):
    inputs = {"red": ["Action Kid", hero()], "blue": ["Bison", "Bison"], "target": 2}
    given = {"blow.attack_roll": 10, "blow.damage_roll": 45, "blow.knockback_roll": 1}
    step = rules.evaluate("skirmish", inputs, given=given, passes=1)
    assert step["story"] == (
        "Round 1, Phase 1: Action Kid attacks Bison (Blue 2) with Karate, "
        "totals 23 against 19 and hits for 15 (60 Hits left).",
    )
    assert step.next["target"] == 0
    for _ in range(3):
        step = rules.evaluate("skirmish", step.next, given=MISS, passes=1)
    assert step["story"][0].startswith("Round 1, Phase 1: Red 2 attacks Bison (Blue 1) with")


@pytest.mark.parametrize("variant", sorted(path.stem for path in VARIANTS.iterdir()))
def test_each_variant_has_the_skirmish(variant):
    fight = rulewright.load(f"instant-fuzion+{variant}").evaluate("skirmish", seed=1)
    assert fight["winner"] in ("Red", "Blue")


def test_a_house_rule_on_recovery_reaches_the_skirmish():
    inputs = {"red": [hero(normal_damage=5, killing_damage=1)], "blue": [hero()]}
    for name, lost in [("instant-fuzion", 1), ("instant-fuzion+lethal-stops-recovery", 5)]:
        step = rulewright.load(name).evaluate("skirmish", inputs, given=MISS, passes=8)
        assert step.next["fighters"][0]["normal_damage"] == lost


@pytest.mark.parametrize(
    ("rule", "formula", "lost"),
    [
        ("character", "Defense = 3 * Physical", 9),
        ("character", "total_physical = Physical + 1", 9),
        ("character", "Hits = 7 / 2 * Physical + 1 / 2", 8),
        ("attack", "damage = effect / 2", 5),
    ],
)
def test_a_changed_formula_reaches_the_skirmish(rule, formula, lost):
    change = f"change: {{rules: {{{rule}: {{formulas: [{formula}]}}}}}}"
    game = rulewright.loads(f"format: 1\nextends: instant-fuzion\n{change}\n")
    inputs = {"red": [hero(Physical=3, Mental=9)], "blue": [hero()]}
    given = {"blow.attack_roll": 18, "blow.damage_roll": 15}
    step = game.evaluate("skirmish", inputs, given=given, passes=1)
    assert step["after"][1]["normal_damage"] == lost


def test_a_mirror_match_of_full_heroes_has_exact_odds(rules):
    odds = rules.odds("skirmish", "winner", {"red": ["Action Kid"], "blue": ["Action Kid"]})
    assert odds["Red"] == odds["Blue"] > odds["Nobody"] > 0


@pytest.mark.parametrize(
    ("distance", "stance", "yards"), [(1, "Grab", 0), (5, "Grab", 4), (6, "Run", 5)]
)
def test_a_fighter_moves_up_to_grab(rules, distance, stance, yards):
    inputs = {"red": [hero(Mental=9)], "blue": [hero()], "action": "Grab", "distance": distance}
    step = rules.evaluate("skirmish", inputs, given={"blow.attack_roll": 18}, passes=1)
    grabber = step.next["fighters"][0]
    assert (grabber["stance"], grabber["advanced"]) == (stance, yards)
    assert ("takes hold" in step["story"][0]) == (stance == "Grab")
    assert not step.violations
