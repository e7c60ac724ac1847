"""What a person reads: money, rolled results, all that a value can be, and web addresses."""

import json
import re

import pytest
from markdown_it import MarkdownIt

import rulewright
from support.markup import Markup

GAME = """
    rules:
      purse:
        inputs: {fee: {type: number, default: 0}}
        formulas: [coins = d1 + 6, worth = 89 + d4 / 4 + fee, price = 89.17 + fee]
      hoard:
        formulas: ["purses = [purse(fee=n) for n in [0, 1]]"]
      climb:
        inputs: {gear: {any_of: [Rope]}, load: integer}
        formulas: [grip = 4]
        modifiers:
          Rope: grip +2
          laden: {when: load > 3, effects: [grip // 2, load at most 9]}
"""


@pytest.fixture
def game(write_ruleset):
    return write_ruleset(GAME)


def test_odds_of_money_are_in_decimals(run, page, game):
    chart = run("odds", game, "purse.worth").stdout
    assert re.findall(r"^ +([0-9./]+) ", chart, re.M) == ["89.25", "89.50", "89.75", "90.00"]
    assert "median 89.50" in chart and "89.25..90.00" in chart
    assert "89.25 to 90.00" in page("odds", game, "purse.worth").text
    assert re.search(r"\b89\.17\.\.89\.\d\d ", run("roll", "89.16 + d300/100", "--odds").stdout)
    assert "mean 0.025\n" in run("roll", "d4 / 100", "--odds").stdout


def test_a_sweep_of_money_is_in_decimals(run, page, game):
    asked = ("odds", game, "purse.worth", "--vary", "fee=0.4,0.5")
    assert re.search(r"0\.5 .* 90\.00 +89\.75\.\.90\.50\n", run(*asked).stdout)
    assert "/" not in run(*asked).stdout + page(*asked).text


def test_money_in_a_result_and_a_roster(run, write, game):
    assert "89.17\n" in run("eval", game, "purse", "--show", "price").stdout
    assert "price = 89.17\n" in run("eval", game, "purse", "--explain", "price").stdout
    roster = write("fees.csv", "name,fee\nAda,0\nBo,0.33\n")
    table = run("eval", game, "purse", "--sheet", roster, "--show", "price").stdout
    assert "89.17\n" in table and "89.50\n" in table


def test_thirds_stay_fractions_and_programs_get_what_they_did(run, game):
    chart = run("roll", "d3 / 6", "--odds").stdout
    assert re.findall(r"^ +([0-9./]+) ", chart, re.M) == ["1/6", "1/3", "1/2"]
    assert json.loads(run("eval", game, "purse", "--json").stdout)["values"]["price"] == "8917/100"
    assert "P(8917/100)" in run("odds", game, "purse.price", "--vary", "fee=0,1", "--csv").stdout


def test_whole_numbers_keep_their_digits_in_json(run):
    assert '"value": 9007199254740993\n' in run("roll", "2^53 + 1", "--json").stdout


@pytest.mark.parametrize("form", [[], ["--all"], ["--csv"]])
def test_a_list_of_rolled_results_shows_their_values(run, game, form):
    printed = run("eval", game, "hoard", *form).stdout
    assert "{}" not in printed and len(re.findall("coins:? 7", printed)) == 2


def test_list_shows_all_that_a_value_can_be(run, write_ruleset, game):
    change = "change: {rules: {climb: {formulas: [grip = %s]}}}"
    write_ruleset("extends: game.yaml\n" + change % "inherited + 1", "more.yaml")
    most = write_ruleset("extends: more.yaml\n" + change % "inherited * 3", "most.yaml")
    lines = [" ".join(each.split()) for each in run("list", most, "climb").stdout.splitlines()]
    assert "laden: load at most 9, when load > 3" in lines
    assert lines[lines.index("Values") + 1 :] == [
        "grip inherited * 3",
        "where inherited is inherited + 1",
        "where inherited is 4",
        "Rope: grip +2",
        "laden: grip // 2, when load > 3",
    ]


@pytest.mark.parametrize(
    ("written", "link"),
    [
        ("See https://e.org/~ann/a_b_?x=1&y=$2#top", "https://e.org/~ann/a_b_?x=1&y=$2#top"),
        ("At http://e.org/#!/a, *or* not.", "http://e.org/#!/a"),
        ("(https://e.org/Dice_(game)).", "https://e.org/Dice_(game)"),
        ("[The site](https://e.org/~a) <b>", "https://e.org/~a"),
        ("<https://e.org/a|b`c`>", "https://e.org/a%7Cb%60c%60"),
        ("www.e.org/~ann.", "http://www.e.org/~ann"),
    ],
)
def test_an_address_in_markdown_is_a_link(rules, written, link):
    book = rulewright.to_markdown(rules(f"about: {json.dumps(written)}"))
    found = Markup(MarkdownIt().render(book))
    assert found.values("href") == [link]
    assert "\\" not in found.text and not {"b", "em", "code"} & {tag for tag, _ in found.tags}
