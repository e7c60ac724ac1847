"""Each shortcut against the slow and plain way."""

import math
import operator
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from rulewright.language.scales import Scale
from rulewright.runtime import program

OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": lambda left, right: Fraction(left // right),
}
LITERALS = ["1", "2", "3", "7", "0.5", "0.3", "(-2)", "(-1.25)", "999983", "1000003"]


def expression(rng, values, depth):
    """Its text and its value."""
    if not depth or rng.random() < 0.2:
        text = rng.choice([*values, *values, *LITERALS])
        return text, Fraction(values.get(text, text.strip("()")))
    text, value = expression(rng, values, depth - 1)
    signs = rng.choice([["+", "-"], ["*", "/", "//"]])
    for _ in range(rng.choice([1, 1, 2, 3, 7 if depth > 1 else 22 if "+" in signs else 5])):
        other, operand = expression(rng, values, rng.randrange(depth))
        sign = rng.choice(signs if operand else signs[:1])
        text, value = f"{text} {sign} {other}", OPERATORS[sign](value, operand)
    name, apply = rng.choice([("", Fraction)] * 4 + [("floor", math.floor), ("ceil", math.ceil)])
    return f"{name}({text})", Fraction(apply(value))


@pytest.mark.parametrize("seed", range(8))
def test_arithmetic_against_fractions(rules, seed):
    rng = random.Random(seed)
    values = {
        "a": rng.randint(-9, 9),
        "b": Fraction(rng.randint(-30, 30), 7),
        "c": Fraction(-5, 2),
        "r": rng.choice([Fraction(1, 4), 2]),
    }
    cases = [expression(rng, values, 3) for _ in range(25)]
    formulas = ", ".join(f'"v{n} = {text}"' for n, (text, _) in enumerate(cases))
    game = rules(f"""
        scales: {{size: [1/4, 2]}}
        rules:
          sums:
            inputs: {{a: integer, b: number, c: number, r: size}}
            formulas: [{formulas}]
    """)
    result = game.evaluate("sums", values)
    for number, (text, value) in enumerate(cases):
        found = result[f"v{number}"]
        assert found == value, text
        assert text == "r" or isinstance(found, int) == (value.denominator == 1), text


@pytest.mark.parametrize("endless", [False, True])
@pytest.mark.parametrize("written", ["1/4 1/2 1 2", "-3 -1/2 0 5/2", "1/3 2/3", "4"])
def test_scales_against_a_listed_ladder(written, endless):
    worths = [Fraction(each) if "/" in each else int(each) for each in written.split()]
    scale = Scale("ladder", [(None, each) for each in worths], endless)
    ladder = worths + [worths[-1] + step for step in range(1, 40) if endless]
    for number in [*range(-5, 12), *(Fraction(n, 12) for n in range(-50, 99))]:
        assert scale.put(number) == max((w for w in ladder if w <= number), default=ladder[0])
    for place, worth in enumerate(ladder[:10]):
        for stages in range(-12, 13):
            assert scale.move(worth, stages) == ladder[min(max(place + stages, 0), len(ladder) - 1)]


def test_an_unlimited_duel_against_a_recursion(rules):
    game = rules("""
        rules:
          duel:
            inputs: {red: integer, blue: integer}
            formulas:
              - blue_left = blue - max(0, d6 - 3)
              - red_left = red - (if blue_left > 0 then max(0, d4 - 1) else 0)
            repeat:
              until: red_left <= 0 or blue_left <= 0
              next: [red = red_left, blue = blue_left]
    """)

    @cache
    def red_wins(red, blue):
        if blue <= 0 or red <= 0:
            return Fraction(blue <= 0)
        blows = [(a, b) for a in (0, 0, 0, 1, 2, 3) for b in range(4) if a or b]
        return sum(red_wins(red - b, blue - a) for a, b in blows) / len(blows)

    assert game.odds("duel", "blue_left <= 0", {"red": 11, "blue": 8})[True] == red_wins(11, 8)


def test_caches_stay_bounded(rules, monkeypatch):
    monkeypatch.setattr(program, "_MOST_CACHED", 20)
    game = rules("rules: {roll: {inputs: {n: integer}, formulas: [total = n + d6]}}")
    game.evaluate("roll", {"n": 0}, seed=0)
    before = len(game._program._cache)
    for n in range(2000):
        game.evaluate("roll", {"n": n}, seed=n)
    assert len(game._program._cache) == before
    for n in range(60):
        assert game.odds("roll", f"total > {n}", {"n": n - 3})[True] == Fraction(1, 2)
        assert len(game._program._cache) <= 20


CHOSEN_HAND = """
rules:
  pool:
    inputs: {n: integer}
    formulas:
      - mood = d3
      - hand = if mood == 1 then faces(n d4) else if mood == 2 then faces(2d4kl1) else faces(n d3)
      - high = [f for f in hand if f >= 3]
      - score = length(high) + 10 * max(hand) + 100 * count(f == 1 for f in hand)
      - listed = nth(hand, 1) + sum(hand)
      - unread = if 1 / (n - 3) > 0 then faces(2d4) else faces(3d4)
      - guarded = if n == 3 then 0 else sum(unread)
"""


@pytest.mark.parametrize(
    ("value", "of_hand"),
    [
        ("score", lambda hand: sum(f >= 3 for f in hand) + 10 * max(hand) + 100 * hand.count(1)),
        ("listed", lambda hand: max(hand) + sum(hand)),
        ("guarded", lambda _: 0),
    ],
)
def test_a_hand_chosen_by_a_condition_against_every_roll(rules, value, of_hand):
    expected = Counter()
    for hands in (
        list(product(range(1, 5), repeat=3)),
        [(min(pair),) for pair in product(range(1, 5), repeat=2)],
        list(product(range(1, 4), repeat=3)),
    ):
        for hand in hands:
            expected[of_hand(hand)] += Fraction(1, 3 * len(hands))
    assert dict(rules(CHOSEN_HAND).odds("pool", value, {"n": 3})) == expected


def test_a_chosen_hand_too_large_to_list_is_tallied(rules):
    game = rules("""
        rules:
          pool:
            formulas:
              - hand = if d2 == 1 then faces(40d10) else faces(30d12)
              - tens = count(f == 10 for f in hand)
    """)
    assert game.odds("pool", "tens")[0] == (Fraction(9, 10) ** 40 + Fraction(11, 12) ** 30) / 2


def test_a_face_among_too_many_dice_to_list(rules):
    game = rules("""
        rules:
          pool:
            formulas:
              - hand = faces(15d10)
              - botch = count(f >= 8 for f in hand) == 0 and 1 in hand
              - clean = d2 not in hand
    """)
    assert game.odds("pool", "botch")[True] == Fraction(7**15 - 6**15, 10**15)
    assert game.odds("pool", "clean")[True] == Fraction(9, 10) ** 15


def test_cards_whose_order_is_not_read_are_drawn_as_hands(rules):
    game = rules("""
        rules:
          draw:
            formulas:
              - ranks = [mod(card, 5) for card in pick(5, [1..20])]
              - pair = any(count(each == rank for each in ranks) >= 2 for rank in [0..4])
              - two = pick(2, [1..4])
              - rising = nth(two, 1) < nth(two, 2)
    """)
    assert game.odds("draw", "pair")[False] == Fraction(4**5, math.comb(20, 5))
    assert game.odds("draw", "rising")[True] == Fraction(1, 2)
