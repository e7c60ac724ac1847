"""Proved diffs: rewrites that are the same rule, and differences that no search would meet."""

import sys
from collections import Counter
from itertools import cycle

import pytest

import rulewright
from rulewright.api.ruleset import program_of
from rulewright.comparison import searcher
from rulewright.search.declared import fields_of
from support.diffs import assert_mirrored, confirm
from support.generated_diceless import SMALL, generated

GAME = """
format: 1
tables:
  bonus: {rows: {..5: -1, 6..12: 0, 13..: 1}}
scales:
  harm: [GRAZE = 1/2, 1, 2, ...]
rules:
  item:
    inputs: {weight: {type: integer, min: 0}, many: {type: integer, min: 1, max: 9}}
    formulas: [bulk = weight * many]
  r:
    inputs:
      a: {type: integer, default: 0}
      b: {type: integer, default: 0}
      p: {type: integer, min: 1, default: 1}
      x: {type: number, default: 0}
      marks: {list_of: integer}
      bag: {list_of: item}
      name: {type: text, default: ""}
      wound: {type: harm, default: 1}
    formulas:
      - load = sum(each.bulk for each in bag)
      - thrown = 3d6
      - 'v = %s'
"""


def searched(old, new, game=GAME, **options):
    sides = rulewright.loads(game % old), rulewright.loads(game % new)
    found = rulewright.diff(*sides, **options)
    for effect in found.effects:
        confirm(effect, *sides)
    assert_mirrored(found, rulewright.diff(*sides[::-1], **options))
    [search] = found.searches
    return search


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("ceil(a / 2)", "(a + 1) // 2"),
        ("round(p / 2)", "(p + 1) // 2"),
        ("ceil(a / p)", "(a + p - 1) // p"),
        ("(a + b) ^ 2", "a * a + 2 * a * b + b * b"),
        ("floor(x) + floor(x + 1/2)", "floor(2 * x)"),
        ("bonus[a]", "count(a > 12) - count(a < 6)"),
        ("floor(sqrt(p + p))", "floor(sqrt(2 * p))"),
        ("wound + 1 stage + 1 stage", "wound + 2 stages"),
        ('text("{a + a} ogres")', 'text("{2 * a} ogres")'),
        ("ceil(a / 2) + 2 * load", "load + (a + 1) // 2 + load"),
        ("2 * max(0, [e.bulk for e in bag]) + a", "a + max(0, [f.bulk for f in bag]) * 2"),
        ("thrown + a + a", "2 * a + thrown"),
        ("2d6 + a >= 12", "2d6 >= 12 - a"),
    ],
)
def test_a_rewrite_is_proved_the_same_on_endless_inputs(old, new):
    search = searched(old, new)
    assert (search.proved, search.exhaustive, search.found) == (True, False, None)


@pytest.mark.parametrize(
    ("old", "new", "inputs"),
    [
        ("0", "count(7*a + 13*b == 1009 and a - b > 50 and b > 25)", {"a": 94, "b": 27}),
        ("0", "count(3 * x == 1000 + 1/7)", {"x": rulewright.roll("7001/21")}),
        ("0", "count(wound * 7 == 28007)", {"wound": 4001}),
        ("0", 'count(name == "Zed" and 3 * a == 9999)', {"name": "Zed", "a": 3333}),
        ("0", "count(length(marks) * 3 == 36)", {"marks": [0] * 12}),
        ("floor(sqrt(p))", "if 9 * p == 99999 then 1 else floor(sqrt(p))", {"p": 11111}),
        ("2d6 >= 7", "2d6 >= 7 + count(7 * b == 70007)", {"b": 10001}),
    ],
)
def test_the_one_input_that_differs_is_found(old, new, inputs):
    search = searched(old, new)
    assert (search.proved, search.found.inputs) == (False, inputs)


def test_an_input_on_which_one_side_fails_is_found():
    found = searched("0", "0 / (7 * a - 77777)").found
    assert (found.side, found.inputs) == ("new", {"a": 11111})


@pytest.mark.parametrize(
    ("old", "new", "bound"),
    [
        ("2 * sum(marks)", "sum(2 * each for each in marks)", "`marks` has at most 20 items"),
        ("sum(marks)", "if length(marks) > 99 then 0 else sum(marks)", "`marks` has at most 20"),
        ("sum([1..p])", "p * (p + 1) / 2", "no range has more than 20 numbers"),
    ],
)
def test_what_holds_only_within_bounds_is_not_called_proved(old, new, bound):
    search = searched(old, new)
    assert not search.proved and not search.found and bound in search.bounds[0]


@pytest.mark.parametrize(
    "edit", [("weight * many", "weight * many + count(3 * weight == 999)"), ("13..: 1", "13..: 2")]
)
def test_a_sum_that_reads_alike_is_not_taken_to_be_alike(edit):
    text = GAME % "sum(each.bulk + bonus[each.weight // 30] for each in bag) + %s"
    old, new = rulewright.loads(text % "a + a"), rulewright.loads((text % "2 * a").replace(*edit))
    [search] = [each for each in rulewright.diff(old, new).searches if each.value == "v"]
    assert search.found and not search.proved


def test_dice_that_are_rolled_apart_are_not_taken_for_the_same():
    game = """
        format: 1
        rules:
          pair: {formulas: [face = d6]}
          r:
            inputs: {a: integer}
            formulas: [first = pair(), seen = first.face, 'v = %s - seen + a']
    """
    search = searched("first.face", "pair().face", game)
    assert not search.proved and search.found.old[0] == 1 != search.found.new[0]


SHARED = """
    format: 1
    rules:
      half:
        inputs: {n: integer}
        formulas: [m = n // 2]
        constraints: {small: n <= 500}
      r:
        inputs: {a: {type: integer, %s}}
        formulas: [die = d20, hit = die + a >= 11, 'v = %%s']
"""


@pytest.mark.parametrize("ends", ["min: 0", "min: 0, max: 600"])
def test_the_constraint_of_a_call_that_is_dropped_is_a_difference(ends):
    found = searched("half(a).m", "a // 2", SHARED % ends).found
    assert (found.constraint, found.inputs, found.new) == ("v.small", {"a": 501}, None)


@pytest.mark.parametrize("ends", ["min: 0", "min: 0, max: 6"])
@pytest.mark.parametrize(
    ("new", "is_same"), [("die == 1", False), ("d20 == 20", False), ("die > 19", True)]
)
def test_the_same_odds_from_other_rolls_are_not_the_same_rule(ends, new, is_same):
    sides = (rulewright.loads(SHARED % ends % each) for each in ("die == 20", new))
    found = rulewright.diff(*sides)
    assert found.proved_equal == found.searches[0].proved == is_same


def test_where_the_solver_cannot_tell_the_search_goes_on_and_says_so():
    search = searched("2 ^ p * 2", "2 ^ (p + 1)")
    assert not search.proved and search.tried > 100 and "solver" in search.unproved


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "z3", None)
    search = searched("ceil(a / 2)", "(a + 1) // 2")
    assert not search.proved and search.tried > 100 and "rulewright[proofs]" in search.unproved
    assert searched("a", "abs(a)").found.inputs == {"a": -1}


def test_a_rewrite_of_a_sheet_with_lists_is_proved(tmp_path):
    variant = tmp_path / "rewrite.yaml"
    change = "{rules: {character: {formulas: [Hits = 6 * Physical - Physical]}}}"
    variant.write_text(f"format: 1\nextends: instant-fuzion\nchange: {change}\n")
    [search] = rulewright.diff("instant-fuzion", variant).searches
    assert (search.value, search.proved) == ("Hits", True)


def test_the_simplest_case_is_legal_however_few_are():
    game = """
        format: 1
        rules:
          r:
            inputs: {a: {type: integer, min: 0}, b: {type: integer, min: 0}}
            formulas: ['v = %s']
            constraints: {exact: 7 * a + 13 * b == 97}
    """
    assert searched("a", "a + 1", game).found.inputs == {"a": 12, "b": 1}


def outcomes(rules, name, every):
    """The value, and whether a call breaks a constraint."""
    found = []
    for inputs in every:
        try:
            result = rules.evaluate("game", inputs)
            found.append((result.get(name), any("." in each.name for each in result.violations)))
        except rulewright.EvaluationError:
            found.append(rulewright.EvaluationError)
    return found


def test_proofs_agree_with_brute_force_on_generated_games(monkeypatch):
    """With trying turned off, each verdict is the solver's."""
    monkeypatch.setattr(searcher, "_MOST_LISTED", 0)
    monkeypatch.setattr(searcher, "_TRIES_BEFORE_A_PROOF", 0)
    monkeypatch.setattr(searcher, "_MOST_SAMPLES", 0)
    tally = Counter()
    for seed, edit in zip(range(48), cycle(["max(%s, %s)", "%s + count(%s == 2)", "%s + 0 * %s"])):
        game, old = generated(seed, SMALL)
        other = game.expression("number", 1, game.scope[:4])
        new = rulewright.loads(game.yaml(v3=edit % (game.formulas["v3"], other)))
        every = list(fields_of(program_of(old).game, "game", 0).every())
        pairs = list(zip(outcomes(old, "v3", every), outcomes(new, "v3", every), strict=True))
        differs = any(was != now for was, now in pairs)
        searches = [e for e in rulewright.diff(old, new).searches if e.value == "v3"]
        assert not (differs and searches[0].proved), (seed, edit)
        assert bool(searches[0].found) == differs, (seed, edit)
        tally["differs" if differs else "proved" if searches[0].proved else "open"] += 1
    assert min(tally["differs"], tally["proved"]) > 10 and tally["open"] < 5, tally
