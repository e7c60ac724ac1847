import pytest
from markdown_it import MarkdownIt

from rulewright.definitions.paths import shipped_names
from support.markup import Markup

GAME = """
title: Fair
credit: By Ann
constants: [TOP = 6]
scales: {prize: [NONE = 0, GOOSE = 5]}
tables:
  balls: {rows: {Wood: {mass: 1}, Iron: {mass: 3}}}
rules:
  player:
    inputs: {Arm: {type: integer, max: 4, default: 2}}
    formulas:
      - {formula: Aim = Arm + 1, ruling: One is free.}
      - aim = sum(Arm for Arm in [1, 2])
    constraints: {cap: Aim <= TOP}
  toss:
    inputs: {who: player, ball: {one_of: balls}}
    formulas: ["won = prize(d6 + who.Aim - balls[ball].mass)"]
    modifiers: {Iron: won at most NONE}
notes: {cheating: {about: Ask the barker.}}
examples:
  - {name: A child, rule: player, expect: {Aim: 3}, printed: {Aim: 4}}
  - {name: A slip, rule: player, expect: {Aim: 9}}
"""
VARIANT = """
extends: game.yaml
name: windy
remove: [notes.cheating]
change:
  rules: {player: {formulas: [Aim = inherited - 1]}}
  tables: {balls: {rows: {Wood: {mass: 0}}}}
add:
  rules: {toss: {modifiers: {Wood: won +1 stage}}}
"""


@pytest.fixture(params=["html", "markdown"])
def book(request, run, page):
    if request.param == "html":
        return lambda name: page("book", name)
    return lambda name: Markup(MarkdownIt().enable("table").render(run("book", name).output))


def test_both_layouts_say_it_all(book, write_ruleset):
    text = book(write_ruleset(GAME)).text
    for words in [
        "a whole number of at most 4; 2 unless given",
        "= prize(d6 + who.Aim - balls[ball].mass)",
        "won at most NONE",
        "Aim <= TOP",
        "One is free.",
        "balls mass Wood 1 Iron 3",
        "NONE = 0, GOOSE = 5",
        "Ask the barker.",
        "The document prints Aim 4; its own rules give 3.",
        "Aim is 3, not 9",
        "By Ann",
    ]:
        assert words in text


def test_names_link_to_their_definitions(book, write_ruleset):
    html = book(write_ruleset(GAME)).html
    for anchor, name in [
        ("scales-prize", "prize"),
        ("scales-prize", "NONE"),
        ("rules-player-formulas-aim", "Aim"),
        ("rules-toss-formulas-won", "won"),
        ("tables-balls", "balls"),
        ("constants-top", "TOP"),
    ]:
        assert f'<a href="#{anchor}">{name}</a>' in html
    assert "sum(Arm for Arm in [1, 2])" in html  # The loop's own name is no input.


def test_a_variant_is_marked(book, write_ruleset):
    write_ruleset(GAME)
    text = book(write_ruleset(VARIANT, "windy.yaml")).text.replace(":", "").lower()
    for words in ["removed notes cheating", "was aim = arm + 1", "added by windy", "was {mass 1}"]:
        assert words in text
    assert text.count("changed by windy") == 2


@pytest.mark.parametrize("name", shipped_names())
def test_every_link_has_one_target(page, name):
    found = page("book", name)
    anchors = found.values("id")
    assert len(anchors) == len(set(anchors))
    assert {link[1:] for link in found.values("href")} <= set(anchors)


def test_an_empty_ruleset(book, write_ruleset):
    assert "Nothing" in book(write_ruleset("title: Nothing")).text


def test_a_missing_ruleset(run):
    assert run("book", "nowhere.yaml").exit_code == 2
