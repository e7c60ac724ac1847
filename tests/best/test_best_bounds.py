"""What `best` may claim where the solver, the search or the evaluator has a limit of its own."""

import pytest

import rulewright

GAME = """
format: 1
tables:
  level: {rows: {0..999: 1, 1000..4999: 2, 5000..: 3}}
rules:
  r:
    inputs: {n: {type: integer, min: 0}, kit: {list_of: boolean}}
    formulas: ['v = %s']
    constraints: {%s}
  siege:
    inputs: {wall: {type: integer, min: 0}}
    formulas: [left = wall - 7]
    repeat: {until: left <= 0, next: [wall = left], at_most: 60}
"""


def best(value, constraints="", vary=("n",), **options):
    return rulewright.loads(GAME % (value, constraints)).best("r", "v", vary=list(vary), **options)


@pytest.mark.parametrize("least", [0, 300])
def test_a_range_that_the_solver_cuts_short_is_searched_past(least):
    """1 + 2 + ... + 44 is 990."""
    found = best("n", f"cost: '{least} <= sum([1..n]) <= 1000'")
    assert (found.score, found.proved) == (44, False)


def test_a_range_that_a_constraint_keeps_short_needs_no_bound():
    found = best("sum([1..n])", "low: n <= 12")
    assert (found.score, found.proved, found.bounds) == (78, True, ())


def test_a_repeat_is_read_to_its_stated_end():
    found = rulewright.loads(GAME % (0, "")).best("siege", "passes", vary=["wall"])
    assert (found.score, found.proved) == (60, True)


def test_a_search_tries_the_rows_of_a_table():
    assert best("d20 + level[n]").score == 13.5


def test_a_limit_of_the_evaluator_is_not_taken_for_endless_growth():
    game = GAME.replace("'v = %s'", "'v = %s', pool = (n)d6") % ("d6 + min(n, 1000000)", "")
    found = rulewright.loads(game).best("r", "v", vary=["n"])
    assert not found.unbounded and "`n` is at most 100,000" in found.bounds[0]


def test_nothing_beats_a_certainty():
    found = best("d6 + n > 50")
    assert (found.score, found.proved) == (1, True)


def test_a_list_that_is_too_short_to_be_legal_is_named():
    with pytest.raises(rulewright.EvaluationError, match="--longest"):
        best("n", "enough: length(kit) >= 4", ["kit"], inputs={"n": 1})
