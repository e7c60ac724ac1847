"""`to_json` and its kin give what the command prints."""

import json
import shlex
from pathlib import Path

import pytest

import rulewright
from rulewright import to_csv, to_html, to_json, to_markdown

PUNCH = {"attacker": "Smith", "defender": "Sailor"}
TYPED = "attacker=Smith defender=Sailor"
CASES = {
    "eval tavern.yaml fighter --sheet Smith": lambda game: game.evaluate("fighter", "Smith"),
    "eval tavern.yaml fighter --sheet ox.yaml": lambda game: game.evaluate(
        "fighter", Path("ox.yaml")
    ),
    f"eval tavern.yaml punch {TYPED} --seed 4": lambda game: game.evaluate("punch", PUNCH, seed=4),
    "eval tavern.yaml punch defender=Sailor --sheet r.csv --seed 4": lambda game: game.roster(
        "punch", "r.csv", {"defender": "Sailor"}, seed=4
    ),
    f"odds tavern.yaml punch.lost,margin {TYPED} --when lands": lambda game: game.odds(
        "punch", ("lost", "margin"), PUNCH, when="lands"
    ),
    f"odds tavern.yaml punch.lost {TYPED} --samples 50 --seed 1": lambda game: game.odds(
        "punch", "lost", PUNCH, samples=50, seed=1
    ),
    f"odds tavern.yaml punch.lost {TYPED} --vary attacker.Wits=1..6": lambda game: game.sweep(
        "punch", "lost", PUNCH, vary={"attacker.Wits": range(1, 7)}
    ),
    "diff tavern.yaml rowdy.yaml": lambda game: rulewright.diff(game, "rowdy.yaml"),
    "test tavern.yaml": lambda game: game.test(),
    "check tavern.yaml": lambda _: rulewright.check("tavern.yaml"),
    "check ox.yaml": lambda _: rulewright.check("ox.yaml"),
    "list tavern.yaml": lambda game: game,
    "list tavern.yaml brawl": lambda game: game.describe("brawl"),
    "roll 4d6kh3/2 --seed 2": lambda _: rulewright.throw("4d6kh3/2", seed=2),
    "roll 2d4 --odds": lambda _: rulewright.odds("2d4"),
}


@pytest.fixture
def printed(tavern, write, run, monkeypatch):
    monkeypatch.delenv("COLUMNS", raising=False)
    write("ox.yaml", "{Brawn: 6, Wits: 6, coat: 3}")
    write("r.csv", "name,attacker\nA,Smith\nB,Nobody\n")
    return lambda command, *flags: run(*shlex.split(command), *flags).stdout


def those(*names, but="~"):
    wanted = [each for each in CASES if each.startswith(names) and but not in each]
    return pytest.mark.parametrize("command", wanted)


@those("")
def test_json(tavern, printed, command):
    assert to_json(CASES[command](tavern)) == json.loads(printed(command, "--json"))


@those("eval", "odds")
def test_csv(tavern, printed, command):
    assert to_csv(CASES[command](tavern)) == printed(command, "--csv")


@those("eval", "odds", "diff", but="r.csv")
def test_html(tavern, printed, command):
    printed(command, "--html", "page.html")
    assert to_html(CASES[command](tavern)) == Path("page.html").read_text(encoding="utf-8")


@those("eval", "odds", "test", "check", "roll")
def test_markdown_is_the_lines_in_a_block(tavern, printed, command):
    assert to_markdown(CASES[command](tavern)) == f"```text\n{printed(command)}```\n"


def test_a_diff_and_a_book(tavern, printed):
    compared = rulewright.diff("tavern.yaml", "rowdy.yaml")
    assert to_markdown(compared) == printed("diff tavern.yaml rowdy.yaml --markdown")
    assert to_markdown(tavern) == printed("book tavern.yaml")
    printed("book tavern.yaml --html book.html")
    assert to_html(tavern) == Path("book.html").read_text(encoding="utf-8")


def test_an_error(tavern, printed):
    with pytest.raises(rulewright.InputError) as caught:
        tavern.evaluate("fighter", {"Brawn": "9"})
    assert to_json(caught.value) == json.loads(printed("eval tavern.yaml fighter Brawn=9 --json"))


@pytest.mark.parametrize("export", [to_json, to_html, to_markdown, to_csv])
def test_what_is_no_answer(export):
    with pytest.raises(rulewright.InputError, match="object"):
        export(object())


def test_a_name_cannot_end_the_block(rules):
    result = rules("rules: {r: {inputs: {name: text}}}").evaluate("r", {"name": "````"})
    assert to_markdown(result).startswith("`````text\n")
