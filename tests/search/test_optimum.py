"""The solver's best builds, against brute force and against sums done on paper."""

import threading
from collections import Counter
from fractions import Fraction

import pytest

import rulewright
from rulewright.api.odds import query_term
from rulewright.api.ruleset import program_of
from rulewright.diagnostics.watch import watched
from rulewright.search.declared import fields_of
from rulewright.search.solver import Undecided, best_builds
from support.generated_diceless import SMALL, generated

GAME = """
format: 1
rules:
  game:
    inputs: {a: {type: integer, min: 0}, b: {type: integer, min: 0}, x: {type: number, min: 0}}
    formulas: ['v3 = %s']
    constraints: {fair: '%s'}
"""


def solved(rules, lowest=False, top=1, budget=10**8, **others):
    program = program_of(rules)
    rule, space = program.game.rule("game"), fields_of(program.game, "game", 2)
    goal = query_term(program, rule, "v3")
    options = {"lowest": lowest, "top": top, "budget": budget, "seen": lambda *_: None}
    return best_builds(program, rule, goal, space, **options, **others)


def test_the_best_and_the_worst_agree_with_brute_force_on_generated_games():
    tally = Counter()
    for seed in range(40):
        _, rules = generated(seed, SMALL)
        scores = []
        for inputs in fields_of(program_of(rules).game, "game", 0).every():
            try:
                result = rules.evaluate("game", inputs)
            except rulewright.EvaluationError:
                continue
            scores += [result["v3"]] if not result.violations and "v3" in result else []
        for lowest in (False, True):
            found = [score for _, score in solved(rules, lowest).builds]
            assert found == sorted(scores, reverse=not lowest)[:1], (seed, lowest)
        tally[min(2, len(set(scores)))] += 1
    assert tally[2] > 12 and tally[0] > 2, tally


@pytest.mark.parametrize(
    ("value", "constraint", "scores"),
    [
        ("3 * a + 5 * b", "2 * a + 3 * b <= 1000", [1666, 1665, 1665, 1664]),
        ("a * b", "a + b <= 41", [420, 420, 418]),
        ("a / (b + 1)", "a + 3 <= 2 * b and b < 40", [Fraction(75, 40), Fraction(73, 39)]),
        ("x * (7 - 2 * x)", "x <= 9", [Fraction(49, 8)]),
        ("x + a", "3 * x <= 7 and a <= 1", [Fraction(10, 3)]),
        ("2 ^ a - 5 * b", "a <= 6 + b and b <= 4", [1004, 497]),
        ("floor(10 * sqrt(a)) + b", "a + 3 * b <= 30", [54]),
        ("a", "a <= 10 ^ 40", [10**40]),
        ("2 ^ a", "a <= 90", [2**90]),
        ("a > 3 and b > 3", "a + b <= 7", [0]),
        ("a", "2 * a == 7", []),
    ],
)
def test_inputs_without_end_are_held_by_a_constraint(value, constraint, scores):
    found = solved(rulewright.loads(GAME % (value, constraint)), top=len(scores) or 1)
    assert [score for _, score in found.builds] == scores
    assert (found.bounds, found.is_unbounded) == ((), False)


@pytest.mark.parametrize("value", ["a - b", "x", "a * b", "a // 1000"])
def test_a_value_with_no_limit_is_said_to_have_none(value):
    assert solved(rulewright.loads(GAME % (value, "b <= 3"))).is_unbounded


def test_a_constraint_on_dice_rules_out_no_build():
    rules = rulewright.loads(GAME.replace("'%s'}", "'%s', lucky: d6 + a <= 5}") % ("a", "a <= 9"))
    assert [score for _, score in solved(rules).builds] == [9]


def test_a_limit_that_is_never_reached_is_not_called_the_best():
    with pytest.raises(Undecided, match="ever nearer"):
        solved(rulewright.loads(GAME % ("x", "x < 5")))


HARD = GAME % ("count(a ^ 3 + b ^ 3 == floor(x) ^ 3)", "a > 0 and b > 0")


def test_a_hard_question_ends_with_its_budget():
    with pytest.raises(Undecided, match="more work"):
        solved(rulewright.loads(HARD), budget=10**6)


def test_the_solver_can_be_cancelled_while_it_works():
    rules, cancel = rulewright.loads(HARD), threading.Event()
    with pytest.raises(rulewright.Cancelled):
        watched(lambda _: solved(rules, budget=10**12, report=lambda _: cancel.set()), None, cancel)
