"""Odds that are published, that a formula gives, or that icepool gives."""

from fractions import Fraction
from math import comb

import icepool
import pytest
from icepool import d

import rulewright
from rulewright import EvaluationError, LimitError


def ways(first, counts):
    return {first + n: Fraction(count, sum(counts)) for n, count in enumerate(counts)}


def binomial(dice, chance):
    return {n: comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1)}


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("3d6 + d4 - 2", 3 @ d(6) + d(4) - 2),
        ("d6 - d6", d(6) - d(6)),
        ("2d6 * d4 // 3", (2 @ d(6)) * d(4) // 3),
        ("d%", d(100)),
        ("5dF", 5 @ icepool.Die([-1, 0, 1])),
        ("5d8kh2", d(8).highest(5, 2)),
        ("5d8kl2", d(8).lowest(5, 2)),
        ("4d6dh1", d(6).lowest(4, 3)),
        ("4d6ro1dl1", d(6).reroll([1], depth=1).highest(4, 3)),
        ("2d6rr<=2", 2 @ icepool.Die([3, 4, 5, 6])),
        ("2d6!", 2 @ d(6).explode(depth=20)),
        ("3d4!!kh1", d(4).explode(depth=20).highest(3, 1)),
        ("(d4)d6", d(4) @ d(6)),
        ("2d(d4 + 1)", d(4).map(lambda sides: 2 @ d(sides + 1))),
        ("max(d8!, d6!)", icepool.highest(d(8).explode(depth=20), d(6).explode(depth=20))),
        ("d20 + 5 >= 2d10", d(20) + 5 >= 2 @ d(10)),
        ("if d20 > 12 then 2d6 else 0", (d(20) > 12).if_else(2 @ d(6), 0)),
        ("nth(faces(3d20), 2)", d(20).middle(3)),
        ("min(faces(30d12))", d(12).lowest(30, 1)),
        ("sum(f for f in faces(12d6) if f > 3)", 12 @ icepool.Die([0, 0, 0, 4, 5, 6])),
        ("sum(pick(5, [1..20]))", icepool.Deck(range(1, 21)).deal(5).sum()),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_dice_equal_icepool(text, die):
    assert dict(rulewright.odds(text)) == dict(zip(die, die.probabilities(), strict=True))


def test_published_sums():
    best_three = [1, 4, 10, 21, 38, 62, 91, 122, 148, 167, 172, 160, 131, 94, 54, 21]
    assert rulewright.odds("4d6kh3") == ways(3, best_three)
    assert rulewright.odds("4dF") == ways(-4, [1, 4, 10, 16, 19, 16, 10, 4, 1])
    assert rulewright.odds("2d20kh1").mean == Fraction(553, 40)


def test_published_successes():
    odds = rulewright.odds("count(f >= 5 for f in faces(6d6))")
    assert [odds.at_least(n) * 729 for n in (1, 2, 3, 4)] == [665, 473, 233, 73]


def test_risk(rules):
    risk = rules("""
rules:
  battle:
    formulas:
      - attack = faces(3d6)
      - defence = faces(2d6)
      - lost = count(nth(attack, n) > nth(defence, n) for n in [1..2])
""")
    assert risk.odds("battle", "lost") == ways(0, [2275, 2611, 2890])


CRAPS = """
rules:
  pass_line:
    inputs:
      point: {type: integer, default: 0}
    formulas:
      - throw = 2d6
      - wins = if point == 0 then throw in [7, 11] else throw == point
      - loses = if point == 0 then throw in [2, 3, 12] else throw == 7
    repeat:
      until: wins or loses
      next:
        - point = if point == 0 then throw else point
"""


def test_craps(rules):
    assert rules(CRAPS).odds("pass_line", "wins")[True] == Fraction(244, 495)


def test_passes_without_a_bound_have_no_odds(rules):
    with pytest.raises(LimitError, match="passes"):
        rules(CRAPS).odds("pass_line", "passes")


def test_gamblers_ruin(rules):
    game = rules("""
rules:
  gamble:
    inputs: {purse: integer}
    formulas:
      - after = purse + (if d3 == 1 then -1 else 1)
    repeat:
      until: after == 0 or after == 30
      next: [purse = after]
""")
    half = Fraction(1, 2)
    assert game.odds("gamble", "after", {"purse": 4})[30] == (1 - half**4) / (1 - half**30)


def test_passes_that_have_a_bound_without_a_limit(rules):
    race = rules("""
rules:
  race:
    inputs: {place: {type: integer, default: 0}}
    formulas: [after = place + d2]
    repeat: {until: after >= 3, next: [place = after]}
""")
    assert race.odds("race", "passes") == {2: Fraction(3, 4), 3: Fraction(1, 4)}


@pytest.mark.parametrize(
    ("until", "following"),
    [
        ("false", "n"),
        ("d6 == 7", "1 - n"),
        ("n == 0 and d2 == 1", "1"),
        ("n < 0", "n + d2 - 1"),
    ],
)
def test_a_repeat_that_may_never_end(rules, until, following):
    endless = rules(f"""
rules:
  loop:
    inputs: {{n: {{type: integer, default: 0}}}}
    formulas: [shown = n]
    repeat: {{until: {until}, next: [n = {following}]}}
""")
    with pytest.raises(LimitError, match="never end"):
        endless.odds("loop", "shown")


def test_next_is_checked_against_the_range_of_its_input(rules):
    counting = rules("""
rules:
  loop:
    inputs: {n: {type: integer, max: 3, default: 0}}
    repeat: {until: d2 == 1, next: [n = n + 1]}
""")
    with pytest.raises(EvaluationError, match="3"):
        counting.odds("loop", "n")


@pytest.mark.parametrize(
    ("text", "dice", "chance"),
    [
        ("count(f >= 8 for f in faces(50d10))", 50, Fraction(3, 10)),
        ("length([f for f in faces(40d6) if f == 6])", 40, Fraction(1, 6)),
        ("count(d20 > d20 for n in [1..60])", 60, Fraction(19, 40)),
        ("count(f == 6 for f in faces(30d6ro1))", 30, Fraction(7, 36)),
        ("count(f > 3 for f in faces((count(f > 2 for f in faces(20d6)))d6))", 20, Fraction(1, 3)),
    ],
)
def test_big_pools_are_binomial(text, dice, chance):
    assert rulewright.odds(text) == binomial(dice, chance)


def test_a_big_pool_with_several_readers(rules):
    pool = rules("""
rules:
  test:
    formulas:
      - hand = faces(30d10)
      - hits = count(f >= 8 for f in hand)
      - botch = hits == 0 and any(f == 1 for f in hand)
""")
    assert pool.odds("test", "botch")[True] == Fraction(7**30 - 6**30, 10**30)


def test_a_failure_counts_only_in_a_branch_that_is_taken(rules):
    game = rules("""
tables:
  short: {rows: {1..2: 5}}
rules:
  test:
    inputs: {top: integer}
    formulas:
      - key = d4
      - found = short[key]
      - answer = if key <= top then found else 0
""")
    assert game.odds("test", "answer", {"top": 2}) == {0: Fraction(1, 2), 5: Fraction(1, 2)}
    with pytest.raises(EvaluationError, match="short"):
        game.odds("test", "answer", {"top": 3})


def test_violations_are_those_that_do_not_depend_on_dice(rules):
    game = rules("""
rules:
  fighter:
    inputs: {Brawn: integer}
    constraints: {budget: Brawn <= 3}
  swing:
    inputs: {reach: integer}
    formulas: [force = d6]
    constraints: {in_reach: reach <= 1, strong: force > 3}
  punch:
    inputs: {attacker: fighter}
    formulas:
      - blow = swing(reach=attacker.Brawn)
      - wild = swing(reach=d6)
      - total = blow.force + wild.force
    constraints:
      kept: attacker.Brawn > 0
      light: {require: attacker.Brawn < 4, message: "{total} is too much"}
      lucky: total > 6
""")
    broken = game.odds("punch", "total", {"attacker": {"Brawn": 4}}).violations
    assert sorted(each.name for each in broken) == ["attacker.budget", "blow.in_reach", "light"]
    assert game.odds("punch", "total", {"attacker": {"Brawn": 1}}).violations == []
    stated = game.odds("punch", "total", {"attacker": {"Brawn": 1}}, given={"blow.force": 2})
    assert [each.name for each in stated.violations] == ["blow.strong"]
