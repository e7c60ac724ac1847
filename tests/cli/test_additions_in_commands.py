"""Dice values, random tables and rules that compose, as the commands print them."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

import rulewright

pytestmark = pytest.mark.usefixtures("tavern")

GAME = "additions.yaml"
INPUTS = {
    "attack": ["by=Ana", "guard=9", "extra=1d4 fire", "boons=Blessed,Inspired"],
    "flurry": ["by={to_hit: 3, weapon: Dart}", "guard=9"],
    "kit": ["weapon=Maul"],
    "omens": [],
    "pools": ["trait=d8"],
    "ambush": ["party=Ana,Bel"],
}


def rows(done):
    assert done.exit_code == 0, done.output
    return [
        " ".join(line.split()).strip("│├└─ ") for line in done.stdout.splitlines() if line.strip()
    ]


@pytest.mark.parametrize("rule", INPUTS)
def test_every_value_comes_out_in_every_form(run, rule):
    asked = ("eval", GAME, rule, *INPUTS[rule], "--seed", 1)
    names = list(json.loads(run(*asked, "--json").stdout)["values"])
    assert rows(run(*asked, "--csv"))[0].split(",")[2 : 2 + len(names)] == names
    assert rows(run(*asked, "--all", "--html", "page.html")) == ["wrote page.html"]
    for name in names:
        assert name in Path("page.html").read_text("utf-8")
        assert rows(run(*asked, "--explain", name))[0].startswith(f"{name} = ")


def test_rolling_in_a_ruleset(run):
    asked = ("roll", "--in", GAME, "roll(finds)", "--times", 200, "--seed", 1)
    *values, _ = rows(run(*asked))
    assert len(values) == 200 and set(values) == {"Dust", "2 coins", "3 coins"}
    assert [each["value"] for each in json.loads(run(*asked, "--json").stdout)] == values
    assert "Dust 75.00% 3/4" in rows(run(*asked[:4], "--odds"))[-1]
    assert run(*asked, "--odds").exit_code == 2
    assert "`--in RULESET`" in run("roll", "roll(finds)").stderr


def test_rolling_rows_and_results(run):
    assert "damage 2d6+1 crushing" in rows(run("roll", "--in", GAME, 'weapons["Maul"]'))
    asked = ("roll", "--in", GAME, 'attack("Rat", 0)')
    said = rows(run(*asked, "--times", 2))
    assert said[:2] == ["1 of 2", "hit true"] and "2 of 2" in said
    assert json.loads(run(*asked, "--json").stdout)["value"]["blow"] == "1"


def test_a_warning_goes_to_standard_error(run):
    for flags in (["--json"], ["--odds", "--json"]):
        done = run("roll", "d66", *flags)
        assert "warning" in done.stderr and json.loads(done.stdout)["expression"] == "d66"


@pytest.mark.parametrize(
    ("asked", "means"),
    [
        (
            (GAME, "attack.blow.mean", "by=Rat", "guard=0", "--vary", "extra=1d4,1d6,0..1"),
            "3.5 4.5 1 2",
        ),
        ((GAME, "attack.bonus", "guard=0", "--vary", "by"), "4 0 0"),
        ((GAME, "attack.bonus", "by=Ana", "guard=0", "--vary", "by.STR=10,12"), "2 3"),
        ((GAME, "pools.tested", "--vary", "trait=d4..d12"), "2.5 3.5 4.5 5.5 6.5"),
        (("lair.yaml", "ogre.Hits", "--vary", "Brawn=3..4"), "6 8"),
        (("lair.yaml", "ogre.Hits", "--vary", "Brawn"), "6 8 10 12 14 16"),
    ],
)
def test_sweeps(run, asked, means):
    assert [row.split(",")[1] for row in rows(run("odds", *asked, "--csv"))[1:]] == means.split()


def test_outcomes_that_differ_only_in_their_label(run):
    asked = ("odds", GAME, "attack.extra", "by=Rat", "guard=0", "--vary", "extra=1d4 fire,1d4 cold")
    assert {"P(1d4 fire)", "P(1d4 cold)"} <= set(rows(run(*asked, "--csv"))[0].split(","))
    run(*asked, "--html", "page.html")
    assert "chance of 1d4 cold" in Path("page.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("game", "rule", "inputs", "fits"),
    [
        (GAME, "flurry", {"by": "Rat", "guard": 1, "extra": "2d6+1 fire"}, True),
        (GAME, "flurry", {"by": {"to_hit": 1, "weapon": "Pin"}, "guard": 1, "extra": 2}, True),
        (GAME, "flurry", {"by": {"name": "Cy", "STR": 1, "weapon": "Pin"}, "guard": 1}, True),
        (GAME, "flurry", {"by": {"STR": 1, "to_hit": 1, "weapon": "Pin"}, "guard": 1}, False),
        (GAME, "flurry", {"by": "Rat", "guard": 1, "extra": "lots"}, False),
        (GAME, "flurry", {"by": "Rat"}, False),
        (GAME, "pools", {"trait": "d8"}, True),
        (GAME, "pools", {"trait": "d7"}, False),
        ("lair.yaml", "ogre", {"Brawn": 7}, True),
        ("lair.yaml", "ogre", {"Brawn": {"score": 7}}, True),
        ("lair.yaml", "ogre", {"Brawn": 9}, False),
    ],
)
def test_a_schema_takes_what_the_rule_takes(game, rule, inputs, fits):
    rules = rulewright.load(game)
    schema = json.loads(json.dumps(rules.schema(rule)))
    Draft7Validator.check_schema(schema)
    assert Draft7Validator(schema).is_valid(inputs) is fits
    if fits:
        rules.evaluate(rule, inputs)
    else:
        with pytest.raises(rulewright.InputError):
            rules.evaluate(rule, inputs)


def test_a_blank_sheet_works_once_it_is_filled_in(run):
    run("new", "blank.yaml", GAME, "flurry")
    sheet = Path("blank.yaml")
    filled = (
        sheet.read_text("utf-8").replace("\nby:", "\nby: Rat").replace("\nguard:", "\nguard: 0")
    )
    sheet.write_text(filled, "utf-8")
    assert rows(run("eval", GAME, "flurry", "--sheet", sheet, "--show", "hits"))[0] == "hits 2"


def test_descriptions():
    rules = rulewright.load(GAME)
    by, _, extra, _ = rules.describe("flurry")["inputs"]
    assert (by["type"], by["either"]) == ("either", ["hero", "beast"])
    assert (extra["type"], extra["default"]) == ("dice", "0")
    assert rules.describe("bonus_of")["returns"] == "bonus"


def test_explanations(run):
    said = rows(run("eval", GAME, "attack", *INPUTS["attack"], "--explain", "bonus"))
    assert said[2:5] == [
        "Blessed: bonus +1: passed over, as the group mood does not stack",
        "Inspired: bonus +2: 4 → 6",
        "by.to_hit = 4",
    ]
    said = rows(run("eval", GAME, "ambush", "party=Ana,Bel", "--explain", "passes"))
    assert [each for each in said if "→" in each][3:] == ["Ana.lost 12 → 16", "Bel.lost 0 → 4"]
    rules = rulewright.load(GAME)
    results = (rules.evaluate("omens", seed=seed) for seed in range(100))
    told = next(each for each in results if each["find"] == "3 coins").explain("find")
    _, die, *rest = (line.text for line in told.lines)
    assert int(die.removeprefix("rolled 1d100: ")) > 75
    assert rest == ["which gives finds[76..100]", 'from "{1d2 + 1} coins"', "rolled 1d2: 2"]


@pytest.mark.parametrize(
    ("game", "phrases"),
    [
        (
            GAME,
            [
                "Roll d66.",
                "| Maul | 2d6+1 crushing | 10 gp |",
                "| 6 or less | Hostile |",
                "the Bonus from [Bonus of](",
                "As in [Attack](",
                "made as in [Hero](#rules-hero) or [Beast](#rules-beast)",
                "of those marked “mood”, only the largest bonus",
            ],
        ),
        (
            "lair.yaml",
            ["| Mail | Small | 20 lb. |", "Worth from a roll of the [Gems](#tables-gems)"],
        ),
    ],
)
def test_the_book(run, game, phrases):
    book = run("book", game).stdout
    assert [each for each in phrases if each not in book] == []
    anchors = re.findall('id="(.*?)"', book)
    assert len(set(anchors)) == len(anchors) and set(re.findall(r"\]\(#(.*?)\)", book)) <= {
        *anchors
    }


@pytest.mark.parametrize("asked", [("eval", "g.yaml", "r"), ("odds", "g.yaml", "r.v")])
def test_a_misreading_is_told_beside_the_answer(run, asked):
    Path("t.csv").write_text("Name,Range\nBow,40/160\n")
    tables = "constants: [IDLE = 1]\ntables: {t: {rows: t.csv}}"
    Path("g.yaml").write_text(f"format: 1\n{tables}\nrules: {{r: {{formulas: [v = t.Bow]}}}}")
    done = run(*asked, "--json")
    assert json.loads(done.stdout)["rule"] == "r"
    assert "separator" in done.stderr and "IDLE" not in done.stderr
