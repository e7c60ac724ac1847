"""The benchmark's questions against icepool, and hands and fights that are too large to list."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod

import pytest
from icepool import Pool, d, d6, d10

import rulewright
from benchmarks.questions import HERE, QUESTIONS, chances
from rulewright import EvaluationError, LimitError

SMALL_BUDGET = 1_000_000
"""Far too little to list any of the hands that it is used for."""


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
def test_a_real_question_equals_icepool(question):
    expected = chances(question.icepool(**question.inputs))
    for path in filter(None, [question.path, question.short_path]):
        odds = rulewright.load(path).odds(question.rule, question.value, question.inputs)
        assert dict(odds) == expected, path


def test_ten_against_ten_in_risk():
    risk, armies = QUESTIONS["risk"], {"attackers": 10, "defenders": 10}
    odds = rulewright.load(risk.path).odds("battle", "attackers_left", armies)
    assert dict(odds) == chances(risk.icepool(**armies))


def test_a_hand_from_a_called_rule_is_not_listed(rules):
    game = rules("""
        rules:
          throw:
            inputs: {pool: integer}
            formulas: [dice = faces(pool d10)]
          test:
            formulas: [mine = throw(20), "second = nth(mine.dice, 2)"]
    """)
    assert dict(game.odds("test", "second", budget=SMALL_BUDGET)) == chances(d10.pool(20)[-2])


@pytest.mark.parametrize("asked", ["nth(mine.dice, 2)", "mine.pool + length(mine.dice)"])
def test_such_a_call_fails_with_an_argument_that_its_rule_does_not_read(rules, asked):
    game = rules(f"""
        rules:
          throw:
            inputs: {{pool: integer, unread: number}}
            formulas: [dice = faces(pool d10)]
          test:
            formulas: ["mine = throw(5, 1 / (d2 - 1))", "x = {asked}"]
    """)
    with pytest.raises(EvaluationError, match="division by zero"):
        game.odds("test", "x")


def test_a_question_about_a_hand_does_not_list_it(rules):
    game = rules("""
        rules:
          lair:
            formulas: [number = 2d4, "hp = [d8 - 1 for i in [1..number]]"]
    """)
    odds = game.odds("lair", "sum(hp)", when="length(hp) >= 5", budget=SMALL_BUDGET)
    many = (2 @ d(4)).reroll([2, 3, 4], depth="inf")
    assert dict(odds) == chances(many @ (d(8) - 1))
    assert game.odds("lair", "max(hp) < 8", samples=50, seed=1)[True] == 1


def test_rerolls_of_a_large_pool_go_die_by_die():
    text = "count(f >= 4 for f in [if x == 1 then d6 else x for x in faces(40d6)])"
    expected = 40 @ (d6.reroll([1], depth=1) >= 4)
    assert dict(rulewright.odds(text, budget=SMALL_BUDGET)) == chances(expected)


def test_named_dice_in_a_list_are_a_hand(rules):
    formulas = ["a = d20", "b = d30", "c = d100", "e = d100", "x = nth(sort([a, b, c, e]), 3)"]
    game = rules(f"rules: {{test: {{formulas: {formulas}}}}}")
    expected = Pool([d(20), d(30), d(100), d(100)])[-2]
    assert dict(game.odds("test", "x", budget=SMALL_BUDGET)) == chances(expected)


@pytest.mark.parametrize(
    "best",
    [
        "max([if f == {skill} then 21 else if f > {skill} then 0 else f for f in {hand}])",
        "if {skill} in {hand} then 21 else max(0, [f for f in {hand} if f <= {skill}])",
    ],
)
def test_pools_that_read_each_other_are_not_listed(rules, best):
    formulas = ["a = faces(4d20)", "b = faces(3d20)", f"top = {best.format(skill=12, hand='b')}"]
    formulas += [f"mine = {best.format(skill=14, hand='a')}"]
    formulas += ["x = count(top < f <= 14 for f in a) - count(mine < f <= 12 for f in b)"]
    odds = rules(f"rules: {{test: {{formulas: {formulas}}}}}").odds(
        "test", "x", budget=SMALL_BUDGET
    )
    # All four count if they are above the other side's best, which is `top` with this chance.
    at_most = [Fraction(8 + top, 20) ** 3 for top in range(12)]
    tops = [high - low for low, high in zip([0, *at_most], at_most, strict=False)]
    assert odds[4] == sum(each * Fraction(14 - top, 20) ** 4 for top, each in enumerate(tops))


def test_joined_pools_are_counted_apart():
    text = "count(f >= 5 for f in join(faces(40d6), faces(40d8), faces(40d10)))"
    expected = sum(40 @ (d(sides) >= 5) for sides in (6, 8, 10))
    assert dict(rulewright.odds(text, budget=SMALL_BUDGET)) == chances(expected)


@cache
def hands(count, sides):
    """Each, highest first, with its ways to fall."""
    return {
        hand: factorial(count) // prod(map(factorial, Counter(hand).values()))
        for hand in combinations_with_replacement(range(sides, 0, -1), count)
    }


def middle(hand):
    usable = [f for f in hand if f > 1][::-1]
    return usable[len(usable) // 2] if usable else 0


@pytest.mark.parametrize(
    ("formulas", "meaning"),
    [
        (
            [
                "width = max(count(f == n for f in hand) for n in [1..8])",
                "x = max(n for n in [1..8] if count(f == n for f in hand) == width)",
            ],
            lambda hand: max(hand, key=hand.count),
        ),
        (
            ["x = count(7 * f > sum(hand) for f in hand)"],
            lambda hand: sum(7 * f > sum(hand) for f in hand),
        ),
        (
            [
                "usable = sort([f for f in hand if f > 1])",
                "x = if length(usable) == 0 then 0 else nth(usable, length(usable) // 2 + 1)",
            ],
            middle,
        ),
        (
            ["x = sum(nth(hand, i) for i in [1..count(f >= 7 for f in hand)])"],
            lambda hand: sum(f for f in hand if f >= 7),
        ),
        (
            ["x = sum(hand) - sum(highest(2, hand)) - sum(lowest(1, hand))"],
            lambda hand: sum(hand[2:-1]),
        ),
        (
            ["x = sum(sets([n for f in hand if f > 5 for n in [f, f - 3]])) + nth(hand, 2)"],
            lambda hand: 2 * sum(f > 5 for f in hand) + hand[1],
        ),
        (
            ["x = sum(highest(count(f == 1 for f in hand), hand))"],
            lambda hand: sum(hand[: hand.count(1)]),
        ),
        (
            ["x = max(hand) - min([f for f in hand if f > 2], 9) + nth(hand, 3)"],
            lambda hand: hand[0] - min([f for f in hand if f > 2] or [9]) + hand[2],
        ),
    ],
)
def test_a_hand_read_in_two_ways_against_every_hand(rules, formulas, meaning):
    game = rules(f"rules: {{test: {{formulas: {['hand = faces(7d8)', *formulas]}}}}}")
    expected = Counter()
    for hand, ways in hands(7, 8).items():
        expected[meaning(hand)] += Fraction(ways, 8**7)
    assert dict(game.odds("test", "x")) == expected


def test_a_list_that_a_repeat_carries_keeps_its_order_if_that_is_read(rules):
    game = rules("""
        rules:
          draw:
            inputs: {held: {list_of: integer}}
            formulas: ["now = join(held, d3)", "first = nth(now, 1)", total = sum(now)]
            repeat: {until: length(now) == 3, next: [held = now]}
    """)
    falls = list(product([1, 2, 3], repeat=3))
    for value, meaning in ("first", lambda fall: fall[0]), ("total", sum):
        expected = {n: Fraction(ways, 27) for n, ways in Counter(map(meaning, falls)).items()}
        assert game.odds("draw", value) == expected


@pytest.mark.parametrize(
    "rule", ["random_targets", "twenty_rounds", "listed_hand", "endless_count"]
)
def test_a_hopeless_question_is_refused_long_before_its_budget_is_spent(rule):
    spent = [0]
    with pytest.raises(LimitError, match="--samples") as refusal:
        rulewright.load(HERE.parent / "hopeless.yaml").odds(
            rule, "answer", progress=lambda done, total: spent.append(done / total)
        )
    assert max(spent) < 0.3
    assert "never" not in str(refusal.value)


def test_a_fight_that_is_too_large_is_told_how_to_shrink():
    game = rulewright.load(HERE.parent / "fights.yaml")
    inputs = dict.fromkeys(["knight", "rogue", "orc", "gnoll"], 500)
    with pytest.raises(LimitError, match=r"`knight`, .* had reached .* states") as refusal:
        game.odds("two_two", "won", inputs, budget=SMALL_BUDGET)
    assert "max(0, hp)" in refusal.value.hint
    assert "never" not in str(refusal.value)


def test_a_repeat_that_can_get_stuck_says_where(rules):
    game = rules("""
        rules:
          siege:
            inputs: {wall: {type: integer, default: 2}, ram: {type: boolean, default: true}}
            formulas: [blow = d2, left = if ram and blow == 2 then wall - 1 else wall]
            repeat: {until: left == 0, next: [wall = left, ram = ram and (wall == 2 or blow == 2)]}
    """)
    with pytest.raises(
        LimitError, match="may never end: it is stuck once `wall` = 1, `ram` = false"
    ):
        game.odds("siege", "left")
