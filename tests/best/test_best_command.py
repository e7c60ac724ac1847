"""The `best` command, and what it finds in Instant Fuzion."""

import csv
import json
import signal
from pathlib import Path

import pytest

import rulewright
from rulewright.search.builds.ranking import Ranking

GAME = Path(__file__).with_name("heroes.yaml")


@pytest.fixture
def best(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: run("best", GAME, *arguments)


@pytest.mark.parametrize(
    "vary",
    [
        "--vary might --vary speed",
        "--vary might speed",
        "--vary might,speed",
        "--vary might=1..9 speed=2..8",
        "--vary might speed=5,6 BUDGET=11,12",
        "--longest 0",
    ],
)
def test_ways_to_say_what_varies(best, vary):
    result = best("hero.poise", *vary.split(), "--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["score"], answer["proved"]) == (0, 6, True)
    assert (answer["inputs"]["might"], answer["inputs"]["speed"]) == (6, 6)


def test_each_form_is_what_the_program_gets(best):
    words = "hero.poise", "--vary", "might,speed", "--top", "2", "--set", "BUDGET=9"
    rules = rulewright.load(GAME).changed({"BUDGET": 9})
    answer = rules.best("hero", "poise", vary=["might", "speed"], top=2)
    assert json.loads(best(*words, "--json").stdout) == rulewright.to_json(answer)
    assert best(*words, "--markdown").stdout == rulewright.to_markdown(answer)
    rows = list(csv.DictReader(best(*words, "--csv").stdout.splitlines()))
    assert [(each["place"], each["score"]) for each in rows] == [("1", "4"), ("2", "4")]
    best(*words, "--html", "page.html")
    assert Path("page.html").read_text("utf-8") == rulewright.to_html(answer)
    assert "Points (budget)" in rulewright.to_html(answer)


@pytest.mark.parametrize("kind", ["Yes", "Bow, long"])
@pytest.mark.parametrize("name", ["no", "a: b #c", "12", "Zoë\n'"])
def test_a_saved_build_opens_as_a_sheet(best, run, kind, name):
    given = f"kit=[{{kind: '{kind}'}}]", f"name={name}"
    answer = json.loads(best("hero.poise", *given, "--save", "hero.yaml", "--json").stdout)
    values = json.loads(run("eval", GAME, "hero", "--sheet", "hero.yaml", "--json").stdout)[
        "values"
    ]
    assert (values["poise"], values["name"]) == (answer["score"], name)
    assert values["kit"][0]["kind"] == kind


@pytest.mark.parametrize(
    ("file", "flags"), [("a.json", ["--json"]), ("a.csv", ["--csv"]), ("a", [])]
)
def test_the_answer_can_go_to_a_new_file(best, file, flags):
    words = "hero.poise", "--longest", "0"
    assert best(*words, "-o", file).stdout == f"wrote {file}\n"
    assert best(*words, "--lowest", "-o", file).exit_code == 2
    assert Path(file).read_text("utf-8") == best(*words, *flags).stdout


def test_saving_never_overwrites(best):
    Path("hero.yaml").write_text("mine")
    result = best("hero.poise", "--longest", "0", "--save", "hero.yaml")
    assert (result.exit_code, Path("hero.yaml").read_text()) == (2, "mine")
    assert "already exists" in result.stderr


def test_ctrl_c_prints_the_best_so_far(best, monkeypatch):
    offer = Ranking.offer

    def offer_and_interrupt(ranking, build, rank=0):
        was_empty = not ranking.leaders
        offer(ranking, build, rank)
        if was_empty and ranking.leaders:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Ranking, "offer", offer_and_interrupt)
    result = best("hero.harm", "--longest", "1")
    assert result.exit_code == 130
    assert "Best found: 0" in result.stdout and "It was stopped" in result.stdout
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_the_most_hits_before_and_after_the_hole_is_closed():
    pytest.importorskip("z3")
    rules = rulewright.load("instant-fuzion")
    best = rules.best("character", "Hits", vary={"+": ["no-growth-rebate"], "*": None})
    # Offensive X allows Physical 23, of which 22 from Growth: 137 Hits, and Evasion -14.
    # Defensive X then allows 185, and Hits are bought in fives. With the floor it allows 115.
    assert [(each.score, each.proved) for each in best.by_variant.values()] == [
        (182, True),
        (115, True),
    ]
    giant = rules.evaluate("character", best.inputs)
    assert (giant["Hits"], giant["total_evasion"], giant.violations) == (182, -14, [])


def test_a_search_finds_a_legal_build_that_beats_action_kid():
    rules, foe = rulewright.load("instant-fuzion"), {"blue": "Action Kid", "blue_using": "Karate"}
    best = rules.best("duel", 'winner == "Red"', foe, vary=["red"], samples=300, budget=80_000_000)
    assert not best.proved and not rules.evaluate("character", best.inputs["red"]).violations
    assert rules.odds("duel", "winner", best.inputs, samples=300, seed=5)["Red"] > 0.8
