"""Odds through results that are passed around, worked out by hand."""

from fractions import Fraction

import pytest

RULES = """
rules:
  item:
    inputs: {n: integer}
    formulas: [cost = 2 * n]
  throw:
    formulas: [face = d2, twice = 2 * face, bought = item(n=face)]
  turn:
    formulas:
      - first = throw()
      - both = [first, throw()]
  haggle:
    inputs: {ware: item}
    formulas: [price = ware.cost + d2]
  stock:
    inputs: {wares: {list_of: item}}
    formulas: [total = sum(w.cost + d2 for w in wares)]
  upgrade:
    inputs: {ware: item}
    formulas: [cost = ware.cost]
    repeat: {until: d2 == 1, next: [ware = item(n=ware.n + 1)], at_most: 2}
  collect:
    inputs: {seen: {list_of: integer}}
    formulas: [face = d2]
    repeat: {until: face in seen, next: ["seen = [face]"]}
  main:
    formulas:
      - answer = FORMULA
"""


@pytest.mark.parametrize(
    ("formula", "ways"),
    [
        ("turn().first.bought.cost", {2: 1, 4: 1}),
        ("sum(t.twice for t in turn().both)", {4: 1, 6: 2, 8: 1}),
        ("nth(sort([throw(), throw()], [2, 1]), 1).twice", {2: 1, 4: 1}),
        ("only(pick(1, turn().both)).bought.n", {1: 1, 2: 1}),
        ("sum(t.face for t in pick(2, [throw() for n in [1..3]]))", {2: 1, 3: 2, 4: 1}),
        ("haggle(ware=throw().bought).price", {3: 1, 4: 1, 5: 1, 6: 1}),
        ("stock(wares=[item(n=f) for f in faces(1d2)]).total", {3: 1, 4: 1, 5: 1, 6: 1}),
        ("upgrade(ware=item(n=d2)).cost", {2: 1, 4: 2, 6: 1}),
        ("collect(seen=[1]).face", {1: 2, 2: 1}),
        ("sum(count(f > n for f in faces(1d2)) for n in [0..1])", {1: 1, 2: 1}),
    ],
)
def test_odds_through_results(rules, formula, ways):
    odds = rules(RULES.replace("FORMULA", formula)).odds("main", "answer")
    assert odds == {outcome: Fraction(n, sum(ways.values())) for outcome, n in ways.items()}


def test_a_whole_result_is_an_outcome(rules):
    odds = rules(RULES.replace("FORMULA", "throw()")).odds("main", "answer")
    assert [(each["face"], each["bought"]["cost"], odds[each]) for each in odds] == [
        (1, 2, Fraction(1, 2)),
        (2, 4, Fraction(1, 2)),
    ]
