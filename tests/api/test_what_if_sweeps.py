"""Sweeps over constants, cells and variants, legal sweeps and values side by side."""

import csv
import json
import pickle
import threading
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from fractions import Fraction
from itertools import product
from multiprocessing import get_context
from pathlib import Path

import pytest

import rulewright

GAME = """
name: hunt
constants: [TOLL = 1, BUDGET = 3, HARSH = false]
tables:
  beasts: {rows: {Ogre: {AC: 5, Kind: Giant}, Wolf: {AC: 3, Kind: Dog}}}
rules:
  hero:
    inputs: {Aim: integer, Might: integer}
    formulas: [Power = Might + TOLL]
    constraints: {budget: Aim + Might <= BUDGET}
  blow:
    inputs: {who: {type: hero, default: Ann}, foe: {one_of: beasts, default: Ogre}}
    formulas:
      - hit = d6 + who.Aim >= beasts[foe].AC
      - damage = if hit then d4 + who.Power + (if HARSH then 10 else 0) else 0
      - kind = beasts[foe].Kind
sheets:
  hero: {Ann: {Aim: 1, Might: 2}}
"""
GRITTY = """
extends: ../game.yaml
change:
  rules: {blow: {formulas: [damage = inherited + grit * FACTOR + who.Luck]}}
  tables: {beasts: {cells: {Ogre: {Kind: Troll}}}}
add:
  constants: [FACTOR = 1]
  rules:
    blow: {inputs: {grit: {type: integer, default: 0}}}
    hero: {inputs: {Luck: {type: integer, default: 0}}}
"""
EXECUTORS = {
    "none": nullcontext,
    "threads": lambda: ThreadPoolExecutor(2),
    "processes": lambda: ProcessPoolExecutor(2, get_context("spawn")),
}


@pytest.fixture
def game(rules, write_ruleset, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_ruleset(GRITTY, "variants/gritty.yaml")
    write_ruleset("extends: ../game.yaml\nchange: {constants: [TOLL = 0]}", "variants/free.yaml")
    write_ruleset("extends: tft", "variants/of-another-game.yaml")
    return rules(GAME)


@pytest.fixture
def odds(game, run):
    return lambda question, *flags: run("odds", "game.yaml", f"blow.{question}", *flags)


def damage(aim=1, might=2, toll=1, armour=5, extra=0):
    rolls = product(range(1, 7), range(1, 5))
    found = Counter((b + might + toll) * (a + aim >= armour) + extra for a, b in rolls)
    return {each: Fraction(count, 24) for each, count in found.items()}


def rows(printed):
    return [line.split() for line in printed.stdout.splitlines()]


@pytest.mark.parametrize("kind", EXECUTORS)
def test_inputs_constants_and_cells_are_mixed_freely(game, kind):
    vary = {"who.Aim": range(3), "TOLL": [4, 0], "who.Might": [0, 2], "beasts.Ogre.AC": [4, 7]}
    reports, sampled = [], {"samples": 250, "seed": 1}
    with EXECUTORS[kind]() as pool:
        asked = {"vary": vary, "executor": pool}
        sweep = game.sweep("blow", "damage", progress=lambda *at: reports.append(at), **asked)
        estimates = game.sweep("blow", "damage", legal=True, **asked, **sampled)
    assert list(sweep) == list(product(*vary.values()))
    assert reports == sorted(reports) and reports[-1] == (24, 24)
    for key, found in sweep.items():
        aim, toll, might, armour = key
        assert found == damage(aim, might, toll, armour)
        assert bool(found.violations) == (aim + might > 3) == (key not in estimates)
        if key in estimates:
            alone = game.changed({"TOLL": toll, "beasts.Ogre.AC": armour})
            inputs = {"who.Aim": aim, "who.Might": might}
            assert estimates[key] == alone.odds("blow", "damage", inputs, **sampled)


def test_the_base_and_then_each_variant_alone(game, write):
    write("ann.yaml", "{Aim: 1, Might: 2, Luck: 100}")
    vary = {"FACTOR": [1, 2], "+": ["gritty", Path("variants/free.yaml")], "grit": [0, 5]}
    sweep = game.sweep("blow", "damage", {"who": Path("ann.yaml")}, vary=vary)
    assert sweep.axes["+"] == ["hunt", "gritty", str(Path("variants/free.yaml"))]
    assert len(sweep) == 12
    for (factor, variant, grit), found in sweep.items():
        extra = (factor * grit + 100) * (variant == "gritty")
        assert found == damage(toll=0 if "free" in variant else 1, extra=extra)


def test_a_varied_sheet_may_have_an_input_that_only_a_variant_has(game):
    vary = {"who": [{"Aim": 1, "Might": 2, "Luck": 7}], "+": ["gritty"]}
    assert list(game.sweep("blow", "damage", vary=vary).values()) == [damage(), damage(extra=7)]


def test_a_range_of_decimals_is_shown_in_decimals(odds):
    found = [row[:2] for row in rows(odds("who.Power", "--vary", "TOLL=0.9..1:0.05"))[3:]]
    assert found == [["0.9", "2.90"], ["0.95", "2.95"], ["1", "3.00"]]


def test_what_is_set_stays_set_under_a_variant_and_the_base_is_not_read_again(game):
    Path("game.yaml").write_text("format: 1\nrules: {}")
    sweep = game.changed({"TOLL": 9}).sweep("blow", "damage", vary={"+": ["free"]})
    assert list(sweep.values()) == [damage(toll=9)] * 2


def test_an_input_wins_a_bare_name(rules, caplog):
    game = rules("{format: 1, constants: [A = 1], rules: {r: {inputs: {a: integer}}}}")
    assert [each.mean for each in game.sweep("r", "a * 10 + A", vary={"A": [2]}).values()] == [21]
    assert "write `constants.A`" in caplog.text
    sweep = game.sweep("r", "a * 10 + A", {"a": 0}, vary={"constants.A": [2]})
    assert [each.mean for each in sweep.values()] == [2]


def test_legality_follows_the_constant_and_no_illegal_cell_is_worked_out(game):
    vary = {"BUDGET": range(5), "who.Aim": range(3)}
    sweep = game.sweep("blow", "1 / (BUDGET - who.Aim - 1)", vary=vary, legal=True)
    assert list(sweep) == [key for key in product(*vary.values()) if key[1] + 2 <= key[0]]
    assert {each.name for broken in sweep.left_out.values() for each in broken} == {"who.budget"}
    assert len(sweep) + len(sweep.left_out) == 15 and not sweep.violations
    assert pickle.loads(pickle.dumps(sweep)).left_out == sweep.left_out


def test_each_value_has_its_own_odds(game):
    sweep = game.sweep("blow", ("hit", "damage"), vary={"TOLL": [0, 3]})
    assert [dict(each) for each in sweep.by_value["damage"].values()] == [
        damage(toll=0),
        damage(toll=3),
    ]
    assert sweep.by_value["hit"][3,][True] == Fraction(1, 2)


def test_it_can_be_cancelled_between_rulesets(game):
    stop, vary = threading.Event(), {"TOLL": range(100_000)}
    with pytest.raises(rulewright.Cancelled):
        game.sweep("blow", "damage", vary=vary, progress=lambda *_: stop.set(), cancel=stop)


def test_set_is_said_in_every_form(game, odds, run):
    assert "(hunt + TOLL=5)" in odds("damage", "--set", "TOLL=5").stdout
    data = json.loads(odds("damage", "--set", "beasts.Ogre.AC=2", "--json").stdout)
    assert data["set"] == {"tables.beasts.Ogre.AC": 2} and data["mean"] == "11/2"
    data = json.loads(
        run("eval", "game.yaml", "hero", "--sheet", "Ann", "--set", "TOLL=5", "--json").stdout
    )
    assert (data["set"], data["values"]["Power"]) == ({"constants.TOLL": 5}, 7)
    shown = run("eval", "game.yaml", "blow", "--show", "kind", "--set", "TOLL=5")
    assert "with TOLL=5" in shown.stdout
    assert run("roll", "--in", "game.yaml", "TOLL * 2", "--set", "TOLL=21").stdout == "42\n"


def test_a_bare_name_stands_for_all_its_values(odds):
    assert rows(odds("kind", "--vary", "+"))[2:] == [
        ["variant", "Giant", "Troll"],
        ["hunt", "100%", "0%"],
        ["free", "100%", "0%"],
        ["gritty", "0%", "100%"],
    ]
    assert [row[:2] for row in rows(odds("damage", "--vary", "HARSH"))[3:]] == [
        ["false", "2.75"],
        ["true", "7.75"],
    ]


def test_illegal_cells_are_marked_or_left_out(odds):
    grid = "hit", "--vary", "who.Aim=0..3", "--vary", "who.Might=2..4"
    marked, legal = odds(*grid), odds(*grid, "--legal")
    assert (marked.exit_code, marked.stdout.count("%*")) == (1, 9)
    assert legal.exit_code == 0 and "9 of 12 cells are left out" in legal.stdout
    assert rows(legal)[4:7] == [["0", "33.33%", "33.33%"], ["1", "50.00%"], []]
    data = json.loads(odds(*grid, "--legal", "--json").stdout)
    assert (len(data["cells"]), data["left_out"]) == (3, 9)
    printed = odds(*grid, "--legal", "--csv")
    assert len(printed.stdout.splitlines()) == 4 and "9 of 12" in printed.stderr
    odds(*grid, "--legal", "--html", "page.html")
    assert "9 of 12" in Path("page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("question", ["hit", "hit,damage"])
@pytest.mark.parametrize("form", [[], ["--csv"], ["--json"], ["--html", "page.html"]])
def test_no_cell_is_legal(odds, question, form):
    printed = odds(question, "--vary", "BUDGET=0,1", "--vary", "foe", "--legal", *form)
    said = Path("page.html").read_text(encoding="utf-8") if "--html" in form else printed.output
    assert printed.exit_code == 1
    assert ('"left_out": 4' if "--json" in form else "No cell is legal") in said


def test_values_stand_side_by_side_and_the_joint_odds_stay(odds):
    question = "hit,damage,kind", "--vary", "foe"
    assert [" ".join(row) for row in rows(odds(*question))[2:]] == [
        "foe chance of hit mean damage kind: Giant kind: Dog",
        "Ogre 50.00% 2.75 100% 0%",
        "Wolf 83.33% 4.58 0% 100%",
    ]
    ogre = json.loads(odds(*question, "--json").stdout)["cells"][0]
    assert {"outcome": [False, 0, "Giant"], "chance": "1/2"} in ogre["odds"]
    assert [each["mean"] for each in ogre["values"].values()] == ["1/2", "11/4", None]
    ogre = next(csv.DictReader(odds(*question, "--csv").stdout.splitlines()))
    columns = "P([false, 0, Giant])", "P(hit)", "mean(damage)", "P(kind=Giant)"
    assert [ogre[each] for each in columns] == ["0.5", "0.5", "2.75", "1"]
    odds(*question, "--html", "page.html")
    assert "mean damage" in Path("page.html").read_text(encoding="utf-8")


def test_values_whose_joint_odds_cost_too_much(write_ruleset, run):
    formulas = ", ".join(f"{name} = d100 + n" for name in "abce")
    file = write_ruleset(f"rules: {{r: {{inputs: {{n: integer}}, formulas: [{formulas}]}}}}")
    question = "odds", file, "r.a,b,c,e", "--vary", "n=1,2", "--budget", 50_000
    assert rows(run(*question))[3] == ["1", *["51.50"] * 4]
    printed = run(*question, "--csv")
    assert printed.stdout.splitlines()[2] == "2,,52.5,52.5,52.5,52.5"
    assert "joint odds cost too much" in printed.stderr


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--vary TOL=1,2", "did you mean `TOLL`"),
        ("--vary beasts.Ogre.ac2=1,2", "did you mean `AC`"),
        ("--vary TOLL", "say which"),
        ("--vary TOLL=1,x", "cannot set `TOLL=x`"),
        ("--vary TOLL=1,2 --set TOLL=3", "both set and varied"),
        ("--vary +=grity", "did you mean `gritty`"),
        ("--vary +=of-another-game", "not a variant of `hunt`"),
        ("--vary +=free grit=1", "has no input `grit`"),
        ("TOLL=3", "--set TOLL="),
        ("--legal", "add --vary"),
    ],
)
def test_mistakes(odds, flags, said):
    printed = odds("damage", *flags.split())
    assert printed.exit_code == 2 and said in printed.stderr
