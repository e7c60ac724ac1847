"""Odds against published figures and icepool, and the refusal of odds that are too large."""

from fractions import Fraction
from math import comb

import icepool
import pytest

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import LimitError
from rulewright.dice.pools import Style, make_pool
from rulewright.dice.weights import faces_weights, sum_of_copies, total_weights


class Budget:
    def __init__(self):
        self.spent = 0

    def __call__(self, units):
        assert type(units) is int and units >= 0
        if self.spent + units > limits.ODDS_WORK:
            raise LimitError("too much work")
        self.spent += units


def totals(*term):
    return total_weights(make_pool(*term), Budget())


def hands(*term):
    return faces_weights(make_pool(*term), Budget())


def chances(weights):
    total = sum(weights.values())
    return {outcome: Fraction(weight, total) for outcome, weight in weights.items() if weight}


def test_best_three_of_four():
    ways = [1, 4, 10, 21, 38, 62, 91, 122, 148, 167, 172, 160, 131, 94, 54, 21]
    assert totals(4, 6, Style(keep="kh"), 3) == dict(enumerate(ways, 3))


def test_fudge_dice():
    assert totals(4, 0, Style(fudge=True)) == dict(enumerate([1, 4, 10, 16, 19, 16, 10, 4, 1], -4))


def test_mean_with_advantage():
    odds = chances(totals(2, 20, Style(keep="kh"), 1))
    assert sum(total * chance for total, chance in odds.items()) == Fraction(553, 40)


def test_successes_on_six_dice():
    by_faces, by_sum = chances(hands(6, 6)), sum_of_copies({0: 2, 1: 1}, 6, Budget())
    for needed, ways in enumerate([665, 473, 233, 73], 1):
        assert sum(p for hand, p in by_faces.items() if hand[needed - 1] >= 5) * 729 == ways
        assert sum(weight for hits, weight in by_sum.items() if hits >= needed) == ways


def test_risk():
    losses = [0, 0, 0]
    for attack, attack_ways in hands(3, 6, Style(keep="kh"), 2).items():
        for defence, defence_ways in hands(2, 6).items():
            lost = sum(a > d for a, d in zip(attack, defence, strict=True))
            losses[lost] += attack_ways * defence_ways
    assert losses == [2275, 2611, 2890]


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ((100, 6), lambda: 100 @ icepool.d6),
        ((7, 100), lambda: 7 @ icepool.d100),
        ((20, 10, Style(keep="kh"), 5), lambda: icepool.d10.highest(20, 5)),
        ((50, 6, Style(keep="kl"), 20), lambda: icepool.d6.lowest(50, 20)),
        ((30, 6, Style(keep="dl"), 1), lambda: icepool.d6.highest(30, 29)),
        ((30, 6, Style(keep="dh"), 3), lambda: icepool.d6.lowest(30, 27)),
        ((8, 6, Style(False, "ro", 1)), lambda: 8 @ icepool.d6.reroll([1], depth=1)),
        ((60, 20, Style(False, "ro", 2, True)), lambda: 60 @ icepool.d20.reroll([1, 2], depth=1)),
        ((9, 6, Style(False, "rr", 3)), lambda: 9 @ icepool.Die([1, 2, 4, 5, 6])),
        ((6, 6, Style(explodes=True)), lambda: 6 @ icepool.d6.explode(depth=20)),
        (
            (5, 4, Style(explodes=True, keep="kh"), 3),
            lambda: icepool.d4.explode(depth=20).highest(5, 3),
        ),
    ],
)
def test_totals_agree_with_icepool(term, expected):
    assert chances(totals(*term)) == chances(dict(expected().items()))


def test_a_thousand_dice():
    found = totals(1000, 6)
    assert sum(found.values()) == 6**1000
    # Inclusion and exclusion over the dice that would pass 6.
    terms = [(-1) ** over * comb(1000, over) * comb(3499 - 6 * over, 999) for over in range(417)]
    assert found[3500] == sum(terms)


def test_dropped_dice_are_not_enumerated():
    found = hands(500, 20, Style(keep="kh"), 2)
    assert (len(found), sum(found.values()), found[1, 1]) == (210, 20**500, 1)


def test_distant_outcomes_are_cheap():
    budget = Budget()
    found = sum_of_copies({0: 4, 10**6: 2}, 200, budget)
    assert found == {n * 10**6: comb(200, n) * 2**n * 4 ** (200 - n) for n in range(201)}
    assert budget.spent < 100_000


def test_many_scattered_outcomes_are_cheap():
    budget = Budget()
    found = sum_of_copies({3**n: 1 for n in range(100)}, 2, budget)
    assert len(found) == comb(101, 2)
    assert budget.spent < 100_000


def test_huge_dice_with_few_outcomes():
    assert totals(0, 10**9) == {0: 1}
    assert totals(100_000, 1) == {100_000: 1}
    assert totals(2, 10**9, Style(False, "rr", 10**9 - 1, True)) == {2 * 10**9: 1}


@pytest.mark.parametrize(
    ("question", "term"),
    [
        (total_weights, (9000, 9000)),
        (total_weights, (1, 10**9)),
        (total_weights, (100_000, 6)),
        (total_weights, (1, 10**6, Style(explodes=True))),
        (total_weights, (1000, 100, Style(keep="kh"), 500)),
        (total_weights, (100_000, 1000, Style(keep="kh"), 2)),
        (faces_weights, (50, 20)),
        (faces_weights, (100_000, 10**9)),
        (faces_weights, (100_000, 2)),
    ],
)
def test_too_much_is_refused_before_the_work(question, term):
    budget = Budget()
    with pytest.raises(LimitError):
        question(make_pool(*term), budget)
    assert budget.spent < 200_000


@pytest.mark.parametrize("weights", [{0: 1, 1: 1}, {3: 2}])
def test_too_many_copies_are_refused(weights):
    with pytest.raises(LimitError):
        sum_of_copies(weights, 10**999, Budget())
