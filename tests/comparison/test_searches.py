"""Differences that hide from a plain search, and claims of equality that would be false."""

import pickle

import pytest

import rulewright
from support.diffs import assert_mirrored, confirm

GAME = """
scales:
  size: [TINY = 1/4, SMALL = 1/2, 1, BIG = 2]
tables:
  gun: {rows: {Bow: {harm: 1, bulk: SMALL}, Axe: {harm: 2, bulk: BIG}, Pike: {harm: 3, bulk: BIG}}}
rules:
  part:
    inputs: {kind: {one_of: gun}}
    formulas: ['harm = gun[kind].harm']
  ship:
    inputs:
      hull: {type: integer, min: 1, max: 6, default: 3}
      class: {type: size, default: SMALL}
      main: {type: part, default: Basic}
    formulas: [life = hull * 2, hold = class * 8, guns = main.harm]
  shot:
    inputs: {by: {type: ship, default: Skiff}}
    formulas: [a = d6, b = a, gap = a - b, dealt = by.guns + 10, room = ship().guns]
  grow:
    inputs: {n: {type: integer, min: 0, max: 50}}
    formulas: [m = n + 2, done = m > 9]
    repeat: {until: done, next: [n = m], at_most: 3}
  share:
    inputs: {heads: {type: integer, min: 0, max: 3}, p: {type: integer, min: 0, max: 3}}
    formulas: [each = 6 / heads, more = p + 1]
sheets:
  part: {Basic: {kind: Bow}}
  ship: {Skiff: {hull: 2}}
  grow: {Seed: {n: 0}}
"""


@pytest.fixture
def compared(rules):
    def compared(old, new, **options):
        sides = rules(old, "old.yaml"), rules(new, "new.yaml")
        found = rulewright.diff(*sides, **options)
        for effect in found.effects:
            confirm(effect, *sides)
        assert_mirrored(found, rulewright.diff(*sides[::-1], **options))
        return found

    return compared


@pytest.fixture
def edited(compared):
    def edited(*replacements, **options):
        text = GAME
        for old, new in zip(replacements[::2], replacements[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        return compared(GAME, text, **options)

    return edited


def moves(found):
    return [(e.value, e.inputs, e.old, e.new) for e in found.effects]


def test_a_changed_default_is_shown_by_leaving_the_input_out(edited):
    assert moves(edited("default: 3", "default: 4")) == [("life", {}, 6, 8)]
    [effect] = edited("default: 3", "default: 4", "hull * 2", "hull + hull").effects
    assert "rules.ship.inputs.hull" in [each.path for each in effect.causes]


def test_a_rung_of_another_worth_is_tried_by_its_name(edited):
    found = edited("TINY = 1/4", "TINY = 1/8")
    assert moves(found) == [("hold", {"class": "TINY"}, 2, 1)]
    assert set(found.changes[0].affects) == {"ship.class", "ship.hold"}


def test_a_sheet_reaches_whatever_has_it_as_a_default(edited):
    found = edited("Basic: {kind: Bow}", "Basic: {kind: Pike}")
    assert {"ship.guns", "shot.dealt", "shot.room"} <= set(found.changes[0].affects)
    assert ("guns", "Skiff", 1, 3) in moves(found)


@pytest.mark.parametrize(
    "edit",
    [
        ("max: 6", "max: 8", "hull * 2", "hull * 2 + hull // 7"),
        ("TINY", "WEE"),
        (
            *("      class:", "      extra: {type: integer, default: 0}\n      class:"),
            *("hull * 2", "hull * 2 + extra"),
        ),
    ],
)
def test_all_inputs_are_not_claimed_where_one_side_takes_more(edited, edit):
    [search] = edited(*edit).searches
    assert (search.found, search.exhaustive) == (None, False)


def test_the_failure_of_another_value_hides_no_difference(edited):
    assert moves(edited("p + 1", "p + 2")) == [("more", {"heads": 1, "p": 0}, 1, 2)]


def test_the_same_odds_rolled_apart_are_followed_to_where_they_show(edited):
    found = edited("b = a", "b = d6")
    [effect] = found.effects
    assert (effect.value, effect.old[0], effect.new[0] * 6) == ("gap", 1, 1)
    assert pickle.loads(pickle.dumps(found)) == found


def test_every_value_of_a_cheap_repeat_is_compared(edited):
    assert ("m", "Seed", 6, 8) in moves(edited("at_most: 3", "at_most: 4"))
    assert ("m", "Seed", 6, 2) in moves(edited("repeat: {", "# {"))


def test_a_found_case_blames_only_the_row_that_it_reads(edited):
    [effect] = edited("harm: 3", "harm: 4", "harm: 2", "harm: 5").effects
    assert effect.inputs == {"kind": "Axe"}
    assert [each.path for each in effect.causes] == ["tables.gun.rows.Axe"]


def test_one_rule_is_searched_for_a_change_made_in_another(edited):
    found = edited("harm: 3", "harm: 4", rule="shot.dealt")
    assert moves(found) == [("dealt", {"by": {"main": {"kind": "Pike"}}}, 13, 14)]


def test_a_costly_value_does_not_hide_a_cheap_one_in_its_rule(compared):
    text = """
        rules: {r: {inputs: {n: integer}, formulas: [a = d999 * d999 * d999 + %d, b = d6 + %d]}}
        sheets: {r: {One: {n: 1}}}
    """
    found = compared(text % (0, 0), text % (1, 1), budget=3_000_000)
    assert [(e.value, e.new.mean - e.old.mean) for e in found.effects if e.case] == [("b", 1)]


def test_no_plain_value_is_told_of_a_case_that_cannot_be_played(compared):
    text = """
        tables: {odd: {rows: {1..3: 0}}}
        rules:
          r:
            inputs: {n: {type: integer, min: 0, max: 3}}
            formulas: [m = %s, 'x = if d6 > 0 then odd[m] else 0']
        sheets: {r: {Top: {n: 3}}}
    """
    found = compared(text % "n", text % "n + 1")
    assert moves(found) == [("m", {"n": 1}, 1, 2)]
    assert {(each.case, each.side) for each in found.obstacles} == {("Top", "new")}
