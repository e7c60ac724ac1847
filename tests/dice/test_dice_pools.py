"""Making pools, their notation and errors, and how a roll reads."""

import pickle

import pytest

from rulewright.diagnostics.errors import EvaluationError, LimitError
from rulewright.dice.pools import Style, can_show, can_total, make_pool
from rulewright.dice.rolls import roll, roll_cost


@pytest.mark.parametrize(
    ("term", "notation"),
    [
        ((4, 6, Style(keep="kh"), 3), "4d6kh3"),
        ((4, 0, Style(fudge=True)), "4dF"),
        ((2, 6, Style(False, "rr", 1, explodes=True)), "2d6rr1!"),
        ((5, 10, Style(False, "ro", 2, True, True, "dl"), 1), "5d10ro<=2!!dl1"),
    ],
)
def test_notation(term, notation):
    pool = make_pool(*term)
    assert str(pool) == notation
    assert pickle.loads(pickle.dumps(pool)) in {pool}


@pytest.mark.parametrize(
    ("term", "error", "words"),
    [
        ((-2, 6), EvaluationError, "cannot roll -2 dice"),
        ((-(10**999), 6), EvaluationError, "cannot roll"),
        ((1, 0), EvaluationError, "0 sides"),
        ((3, 6, Style(keep="dl"), -1), EvaluationError, "cannot drop -1"),
        ((0, 1, Style(explodes=True)), EvaluationError, "never stop"),
        ((0, 6, Style(False, "rr", 6, True)), EvaluationError, "never stop"),
        ((1, 1, Style(False, "rr", 1)), EvaluationError, "never stop"),
        ((1, 0, Style(True, "rr", 1, True)), EvaluationError, "never stop"),
        ((100_001, 6), LimitError, "too many dice"),
        ((10**999, 6), LimitError, "too many dice"),
        ((1, 10**999), LimitError, "too many sides"),
    ],
)
def test_impossible_dice(term, error, words):
    with pytest.raises(error, match=words) as caught:
        make_pool(*term)
    assert caught.value.hint
    assert len(str(caught.value)) < 200


def test_holes_in_big_pools():
    exploding = make_pool(100_000, 2, Style(explodes=True))
    # Each die is odd, unless it shows 2 on all 21 rolls.
    assert [over for over in range(60) if not can_total(exploding, 100_000 + over)] == list(
        range(1, 41, 2)
    )
    odd = make_pool(100_000, 3, Style(False, "rr", 2))
    assert can_total(odd, 200_000) and not can_total(odd, 200_001)
    assert can_total(make_pool(100_000, 10**9, Style(explodes=True)), 10**15)


def test_faces_that_cannot_be_shown():
    pool = make_pool(4, 6, Style(False, "rr", 3, keep="kh"), 2)
    assert can_show(pool, [1, 6])
    assert not any(can_show(pool, faces) for faces in ([6], [6, 3], [7, 1], [6, 5, 4, 2]))


@pytest.mark.parametrize(
    ("term", "draws", "text", "total"),
    [
        ((4, 6, Style(keep="kh"), 3), [int("0245", 6)], "6, 5, 3, (1 dropped)", 14),
        ((2, 6, Style(keep="kl"), 1), [int("22", 6)], "3, (3 dropped)", 3),
        ((1, 6, Style(False, "ro", 1)), [int("30", 6)], "1→4", 4),
        ((1, 6, Style(explodes=True)), [5, 5, 1], "6+6+2", 14),
        ((1, 6, Style(False, "ro", 1, explodes=True)), [int("50", 6), 0], "1→6+1", 7),
        ((1, 0, Style(fudge=True, explodes=True)), [2, 0], "1-1", 0),
        ((0, 6), [], "no dice", 0),
    ],
)
def test_a_roll_shows_how_the_dice_fell(term, draws, text, total):
    script = iter(draws)
    rolled = roll(make_pool(*term), lambda _: next(script))
    assert (str(rolled), rolled.total) == (text, total)


def test_more_dice_cost_more():
    assert 0 < roll_cost(make_pool(0, 6)) < roll_cost(make_pool(1000, 6))
