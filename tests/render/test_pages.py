import json
import re
import subprocess
import sys

import pytest

import rulewright
from rulewright.diagnostics.allowances import allowance
from rulewright.render.pages import sheet_page
from rulewright.render.pages.plots import plot
from support.markup import Markup

GAME = """
rules:
  hero:
    inputs: {Arm: {type: integer, default: 2, min: 1, max: 9}}
    formulas: [Aim = 2 * Arm]
    constraints: {cap: Aim <= 6}
  toss:
    inputs: {who: hero, wind: {type: integer, default: 0}}
    formulas: [score = d6 + who.Aim - wind, hit = score > 7]
sheets: {toss: {plain: {who: {Arm: 2}}}}
"""
TOSS = ["--sheet", "plain"]


@pytest.fixture
def game(write_ruleset):
    return write_ruleset(GAME)


@pytest.fixture
def variant(game, write_ruleset):
    edit = "change: {rules: {hero: {formulas: [Aim = 3 * Arm]}}}"
    return write_ruleset(f"extends: game.yaml\n{edit}", "new.yaml")


def test_a_sheet_explains_and_marks(page, game):
    found = page("eval", game, "toss", "who.Arm=4", "--seed", 5)
    for words in ["1 broken constraint", "Who: Cap", "= 2 * 4", "--seed 5"]:
        assert words in found.text
    assert {"part broken", "tile broken"} <= set(found.values("class"))


def test_a_sheet_does_not_give_away_folders(page, game, write, tmp_path):
    found = page("eval", game, "hero", "--sheet", write("Ann.yaml", "Arm: 1"))
    assert "<title>Ann</title>" in found.html
    assert str(tmp_path) not in found.html


def test_a_huge_sheet_stops_explaining(page, game, monkeypatch):
    monkeypatch.setattr(sheet_page, "for_extras", lambda _: allowance(1, "", ""))
    assert "--explain" in page("eval", game, "hero").text


def test_json_and_the_status_stay(run, game, tmp_path):
    result = run("eval", game, "hero", "Arm=9", "--json", "--html", tmp_path / "a.html")
    assert (result.exit_code, json.loads(result.output)["values"]["Aim"]) == (1, 18)
    assert (tmp_path / "a.html").exists()


def test_only_our_own_pages_are_replaced(run, game, write, tmp_path):
    mine = write("mine.html", "<!DOCTYPE html><p>Mine")
    before = {file: file.read_bytes() for file in (game, mine)}
    for target in (game, mine, tmp_path, tmp_path / "no" / "a.html", "", "x" * 999):
        assert run("book", game, "--html", target).exit_code == 2
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
    for _ in range(2):
        assert run("book", game, "--html", tmp_path / "a.html").exit_code == 0


def test_odds(page, game):
    text = page("odds", game, "toss.score", *TOSS).text
    assert "mean 7.50" in text
    assert "9 16.67% 33.33% 1/6" in text


def test_an_estimate_says_so(page, game):
    for vary in ([], ["--vary", "wind=0..1"]):
        text = page("odds", game, "toss.score", *TOSS, "--samples", 50, *vary).text
        assert "An estimate from 50 rolls" in text
        assert "±" in text


def test_heat_maps(page, game):
    found = page("odds", game, "toss.hit", "--vary", "who.Arm=1..4", "--vary", "wind=0..1")
    assert "2 50.00% 33.33%" in found.text
    assert "100%*" in found.text
    assert {"heat0", "heat7"} <= set(found.values("class"))


@pytest.mark.parametrize("winds", ["0,9", "8,9"])
def test_a_condition_that_never_holds(page, game, winds):
    found = page("odds", game, "toss.score", *TOSS, "--when", "hit", "--vary", f"wind={winds}")
    assert "never holds" in found.text


@pytest.mark.parametrize(
    "expression", ["7", "100d6", "d6!", "d6 / 7", "d2 * 10^400", "faces(4d6)", "d6 > 3"]
)
def test_every_shape_of_odds_fits_a_chart(expression):
    odds = rulewright.odds(expression)
    drawn = plot(odds)
    assert 0 < len(drawn.bins) <= 82
    assert all(0 <= each.marks[0].size <= 100 for each in drawn.bins)
    assert odds._repr_html_()


def test_two_distributions_share_an_axis():
    drawn = plot(rulewright.odds("d2"), rulewright.odds("d4 + 3"))
    assert [(each.label, *(mark.size for mark in each.marks)) for each in drawn.bins[1:4]] == [
        ("2", 100, 0),
        ("3", 0, 0),
        ("4", 0, 50),
    ]


def test_a_diff_draws_both_sides(page, game, variant):
    found = page("diff", game, variant, "--all")
    assert {"columns", "old", "new"} <= set(found.values("class"))
    assert "<mark>" in found.html
    assert "No difference" in page("diff", game, game).text


def test_a_diff_table(page, game, variant):
    found = page("diff", game, variant, "--rule", "toss.score", "--vary", "who.Arm=1..2")
    assert "7.50 → 9.50" in found.text


def test_a_notebook_draws_with_scoped_styles(game, variant):
    rules = rulewright.load(game)
    for answer in [
        rules.evaluate("toss", "plain"),
        rules.odds("toss", ("hit", "score"), "plain"),
        rules.sweep("toss", "hit", "plain", vary={"wind": [0, 1]}),
        rulewright.diff(game, variant),
    ]:
        html = answer._repr_html_()
        assert Markup(html).tags[0] == ("div", {"class": "rw"})
        styles = re.sub(r"/\*.*?\*/|\([^()]*\)", "", html.split("style>")[1])
        selectors = ",".join(re.findall(r"([^{}]+)\{", styles)).split(",")
        assert all(each.strip().startswith((".rw", "@media")) for each in selectors)


def test_jinja_is_imported_only_for_a_page():
    code = "import sys, rulewright.cli.main; sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
