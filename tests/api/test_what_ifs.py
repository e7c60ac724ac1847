"""`Ruleset.changed` against variant files that make the same change."""

import pickle
import random
import shutil
import subprocess
from decimal import Decimal
from fractions import Fraction

import pytest

import rulewright
from rulewright import Dice, InputError

GAME = """
constants:
  - TOLL = 3
  - DOUBLE = TOLL * 2
  - RATE = 1/2
  - MODE = "Easy"
  - HARSH = false
  - BLADE = dice(1d6)
  - STEPS = [1, 2]
  - LIMIT = Light
  - OGRE_AC = beasts["Ogre"].AC
scales:
  wound: [Fine = 0, Light = 1, Heavy = 3]
tables:
  beasts:
    rows: beasts.csv
    columns: {Cost: {units: {sp: 1/10, gp: 1}}, Range: {separator: /}, Luck: {default: 0}}
  prices: {rows: prices.csv}
  bonus: {rows: {..1: -1, 2..5: 0, 6: 1, 7+: 2}}
  tolls: {rows: {Bridge: {1..2: 1, 3..: 2}, Ford: {1..2: 0, 3..: 1}}}
  traits:
    rows:
      Brave: {hurt: Light, fierce: true, steps: [1, 2], gear: {hand: {weight: 2}}}
      Meek: {hurt: Fine, fierce: false, steps: [0], gear: {hand: {weight: 1}}}
  finds:
    weight: often
    columns: {says: template}
    rows: {Coin: {often: 3, says: "{TOLL} coins"}, Gem: {often: 1, says: "a gem"}}
rules:
  hero:
    inputs: {Might: integer, trait: {one_of: traits}}
    formulas:
      - Power = Might + bonus[Might] + TOLL
      - nature = traits[trait]
  party:
    inputs: {leader: {type: hero, default: Ann}}
  blow:
    inputs: {who: {type: party, default: {}}, foe: {one_of: beasts}}
    formulas:
      - hit = d20 + beasts[foe].Luck >= beasts[foe].AC
      - damage = roll(BLADE) + who.leader.Power + sum(STEPS) + sum(who.leader.nature.steps)
      - back = roll(beasts[foe].Bite) * (if HARSH or MODE == "Hard" then 2 else 1)
      - kind = beasts[foe].Kind
      - reach = sum(beasts[foe].Range) + OGRE_AC + who.leader.nature.gear.hand.weight
      - worth = beasts[foe].Cost * RATE + DOUBLE + tolls["Ford"][2] + prices["Rope"]
      - hurt = max(LIMIT, who.leader.nature.hurt)
      - fierce = who.leader.nature.fierce
      - ends = [bonus[0], bonus[6], bonus[9]]
      - found = roll(finds).says
sheets:
  hero: {Ann: {Might: 3, trait: Brave}}
examples:
  - {name: the toll, rule: hero, inputs: Ann, expect: {Power: 6}}
"""
BEASTS = """Name,AC,Bite,Kind,Cost,Range,Luck
Ogre,12,2d6,Giant,5 gp,5/10,
St. Bernard,10,1d4,Dog,5 sp,1/2,1
St,9,1d4,Dog,1 gp,1/3,2
"""


@pytest.fixture
def game(write, rules):
    write("beasts.csv", BEASTS)
    write("prices.csv", "Item,Price\nRope,2\nLamp,5\n")
    return rules(GAME)


def everything(game):
    values = ["hit", "damage", "back", "kind", "reach", "worth", "hurt", "fierce", "ends", "found"]
    return [
        dict(game.odds("blow", value, {"foe": foe}))
        for value in values
        for foe in game.tables["beasts"]
    ] + [game.constants, game.tables]


def constant(formula):
    return f"constants: ['{formula}']"


def cells(table, written):
    return f"tables: {{{table}: {{cells: {{{written}}}}}}}"


@pytest.mark.parametrize(
    ("path", "value", "change"),
    [
        ("constants.TOLL", 5, constant("TOLL = 5")),
        ("toll", "-2", constant("TOLL = -2")),
        ("TOLL", "inherited + 1", constant("TOLL = 4")),
        ("TOLL", "RATE * 20", constant("TOLL = RATE * 20")),
        ("DOUBLE", 1, constant("DOUBLE = 1")),
        ("RATE", 0.1, constant("RATE = 1/10")),
        ("RATE", Decimal("0.35"), constant("RATE = 0.35")),
        ("RATE", Fraction(-1, 3), constant("RATE = -1/3")),
        ("MODE", "Hard", constant('MODE = "Hard"')),
        ("MODE", "hard", constant('MODE = "Hard"')),
        ("HARSH", True, constant("HARSH = true")),
        ("HARSH", "yes", constant("HARSH = true")),
        ("BLADE", Dice("2d4+1"), constant("BLADE = dice(2d4+1)")),
        ("BLADE", "3d4kh2", constant("BLADE = dice(3d4kh2)")),
        ("STEPS", [4, 0.5], constant("STEPS = [4, 1/2]")),
        ("STEPS", "4,5", constant("STEPS = [4, 5]")),
        ("LIMIT", "heavy", constant("LIMIT = Heavy")),
        ("tables.beasts.Ogre.AC", 15, cells("beasts", "Ogre: {AC: 15}")),
        ("tables.beasts.rows.Ogre.AC", 15, cells("beasts", "Ogre: {AC: 15}")),
        ("beasts.St. Bernard.AC", 3, cells("beasts", "St. Bernard: {AC: 3}")),
        ('beasts["St"].ac', 3, cells("beasts", "St: {AC: 3}")),
        ("beasts.Ogre.Bite", "1d8+1 acid", cells("beasts", "Ogre: {Bite: 1d8+1 acid}")),
        ("beasts.Ogre.Bite", 4, cells("beasts", "Ogre: {Bite: 4}")),
        ("beasts.Ogre.Kind", "Troll", cells("beasts", "Ogre: {Kind: Troll}")),
        ("beasts.Ogre.Cost", "3 sp", cells("beasts", "Ogre: {Cost: 3 sp}")),
        ("beasts.Ogre.Cost", 0.25, cells("beasts", "Ogre: {Cost: 0.25}")),
        ("beasts.Ogre.Range", "7/9", cells("beasts", "Ogre: {Range: 7/9}")),
        ("beasts.Ogre.Range", [7, 9], cells("beasts", "Ogre: {Range: 7/9}")),
        ("beasts.Ogre.Luck", 4, cells("beasts", "Ogre: {Luck: 4}")),
        ("beasts.Ogre", {"AC": 1, "Luck": 2}, cells("beasts", "Ogre: {AC: 1, Luck: 2}")),
        ("prices.Rope", 9, cells("prices", "Rope: 9")),
        ("prices.Rope.Price", 9, cells("prices", "Rope: 9")),
        ("tables.bonus.6", 7, cells("bonus", "6: 7")),
        ("bonus.2..5", 7, cells("bonus", "2..5: 7")),
        ("bonus[2-5]", 7, cells("bonus", "2..5: 7")),
        ("bonus...1", 7, cells("bonus", "..1: 7")),
        ("bonus.7..", 7, cells("bonus", "7+: 7")),
        ("tolls.Ford.1..2", 7, cells("tolls", "Ford: {1..2: 7}")),
        ("traits.Brave.hurt", "Heavy", cells("traits", "Brave: {hurt: Heavy}")),
        ("traits.Brave.fierce", False, cells("traits", "Brave: {fierce: false}")),
        ("traits.Brave.steps", "[5, 6]", cells("traits", "Brave: {steps: [5, 6]}")),
        (
            "traits.Brave.gear.hand.weight",
            9,
            cells("traits", "Brave: {gear: {hand: {weight: 9}}}"),
        ),
        ("finds.Gem.often", 5, cells("finds", "Gem: {often: 5}")),
        ("finds.Gem.says", "{d4} gems", cells("finds", "Gem: {says: '{d4} gems'}")),
    ],
)
def test_it_means_what_the_variant_means(game, rules, path, value, change):
    variant = rules(f"extends: game.yaml\nchange: {{{change}}}", "variant.yaml")
    expected = everything(variant)
    assert everything(game.changed({path: value})) == expected
    assert expected != everything(game)


def test_the_first_is_untouched_and_no_file_is_needed(game, tmp_path):
    shutil.rmtree(tmp_path)
    dearer = game.changed({"TOLL": 10, "beasts.Ogre.AC": 20})
    again = pickle.loads(pickle.dumps(dearer)).changed({"bonus.2..5": 100})
    powers = [each.evaluate("hero", "Ann")["Power"] for each in (again, dearer, game)]
    assert powers == [113, 13, 6]
    assert (game.constants["OGRE_AC"], again.constants["OGRE_AC"]) == (12, 20)
    with pytest.raises(AttributeError):
        dearer.name = "other"


def test_a_chain_keeps_the_last_value_and_does_not_grow(game):
    chained = game.changed({"beasts.Ogre.Kind": "Troll"})
    for number in range(300):
        chained = chained.changed({"TOLL": "inherited + 1" if number > 297 else number})
    chained = pickle.loads(pickle.dumps(chained.changed({"beasts.Ogre.AC": 1})))
    at_once = game.changed({"TOLL": 299, "beasts.Ogre.AC": 1, "beasts.Ogre.Kind": "Troll"})
    assert everything(chained) == everything(at_once)


def test_a_result_of_the_first_is_worked_out_afresh(game):
    party = game.evaluate("party", {})
    odds = game.changed({"TOLL": 13}).odds("blow", "damage", {"who": party, "foe": "St"})
    assert odds.mean == Fraction(7, 2) + 16 + 3 + 3


def test_it_is_explained_diffed_and_put_in_a_book(game):
    dearer = game.changed({"TOLL": 50})
    assert "TOLL = 50  [set by a what-if]" in str(dearer.evaluate("hero", "Ann").explain("Power"))
    assert [each.path for each in rulewright.diff(game, dearer).changes] == ["constants.TOLL"]
    assert "<b>TOLL</b> = 50" in rulewright.to_markdown(dearer)
    assert rulewright.to_json(dearer.evaluate("hero", "Ann"))["set"] == {"constants.TOLL": 50}
    assert (game.test().passed, dearer.test().failed) == (1, 0)


def test_a_stack_may_end_in_what_ifs(game, write_ruleset, tmp_path):
    write_ruleset("extends: ../game.yaml\nchange: {constants: [TOLL = 7]}", "variants/dear.yaml")
    stack = f"{tmp_path / 'game.yaml'}+dear+TOLL=inherited+1+beasts.Ogre.Bite=1d4+2+bonus.7+=5"
    loaded = rulewright.load(stack)
    assert (loaded.constants["DOUBLE"], loaded.tables["bonus"]["7+"]) == (16, 5)
    assert loaded.tables["beasts"]["Ogre"]["Bite"] == Dice("1d4+2")
    assert rulewright.check(stack) == []
    assert "did you mean `TOLL`" in str(rulewright.check(f"{stack}+TOL=1")[0])


def test_a_row_is_named_as_it_is_printed(write_ruleset):
    table = "{die: d100, rows: {01-96: {Axe +1: 1}, 97-00: {Axe +1: 2}}}"
    file = write_ruleset(f"tables: {{loot: {table}}}")
    assert rulewright.load(f"{file}+loot.97-00.Axe +1=5").tables["loot"]["97..100"]["Axe +1"] == 5


def test_a_text_and_a_revision_can_be_changed(game, tmp_path, monkeypatch):
    text = "format: 1\nconstants: [A = 1]\nrules: {r: {formulas: [x = A + 1]}}"
    assert rulewright.loads(text).changed({"A": 4}).evaluate("r")["x"] == 5
    monkeypatch.chdir(tmp_path)
    for command in ("init", "add .", "-c user.name=a -c user.email=a@example.org commit -m a"):
        subprocess.run(["git", *command.split()], check=True, capture_output=True)
    assert rulewright.load("HEAD:game.yaml").changed({"TOLL": 4}).constants["DOUBLE"] == 8


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"TOL": 1}, "did you mean `TOLL`"),
        ({"tables.beast.Ogre.AC": 1}, "did you mean `beasts`"),
        ({"beasts.Ogr.AC": 1}, "did you mean `Ogre`"),
        ({"beasts.Ogre.Bit": 1}, "did you mean `Bite`"),
        ({"beasts": 1}, "name a row too"),
        ({"beasts.Ogre": 1}, "name the column too"),
        ({"beasts.Ogre.AC.x": 1}, "is a single value"),
        ({"bonus.3": 1}, "the row there is `2..5`"),
        ({"TOLL.x": 1}, "has no part `x`"),
        ({"foe": 1}, "is an input of `blow`"),
        ({"hit": 1}, "use `given`"),
        ({"TOLL": "lots"}, "give a number"),
        ({"RATE": 1, "TOLL": True}, "cannot set `TOLL=true`:"),
        ({"TOLL": "DOUBLE"}, "loop"),
        ({"TOLL": "1/0"}, "division by zero"),
        ({"TOLL": None}, "has no value"),
        ({"TOLL": float("nan")}, "cannot be `nan`"),
        ({"TOLL": {"a": 1}}, "cannot be `{...}`"),
        ({"TOLL": 1, "constants.TOLL": 2}, "set twice"),
        ({"LIMIT": "Hevy"}, "did you mean `Heavy`"),
        ({"beasts.Ogre.AC": "lots"}, "give a number"),
        ({"beasts.Ogre.Bite": "lots"}, "cannot be read as dice"),
        ({"finds.Gem.says": "{nothing}"}, "no value `nothing`"),
        ({"finds.Gem.often": -1}, "cannot set"),
        ({3: 1}, "not the path"),
        (["TOLL"], "maps paths"),
    ],
)
def test_a_mistake_is_refused_with_a_way_to_mend_it(game, changes, said):
    with pytest.raises(InputError) as caught:
        game.changed(changes)
    assert said in str(caught.value) and caught.value.hint


def test_the_cells_of_a_shipped_game():
    """Its rules hand rows to each other, so a change must reach those that never name the table."""
    game, rng = rulewright.load("tft"), random.Random(1)
    numbers = [
        (table, row, column)
        for table in ("weapons", "armours", "shields")
        for row, record in game.tables[table].items()
        for column, value in record.items()
        if type(value) is int
    ]
    differ = 0
    for _ in range(4):
        changes = {path: rng.randint(1, 3) for path in rng.sample(numbers, len(numbers) // 2)}
        written = {}
        for (table, row, column), value in changes.items():
            written.setdefault(table, {"cells": {}})["cells"].setdefault(row, {})[column] = value
        variant = rulewright.loads(f"format: 1\nextends: tft\nchange: {{tables: {written}}}")
        what_if = game.changed({".".join(path): value for path, value in changes.items()})
        base, expected, found = (
            dict(each.odds("duel", "winner", {"at_most": 1})) for each in (game, variant, what_if)
        )
        assert found == expected
        differ += expected != base
    assert differ
