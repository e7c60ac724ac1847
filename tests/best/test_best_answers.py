"""What `best` takes and what it answers. The figures are worked out in the comments."""

import pickle
import sys
import threading
from fractions import Fraction
from pathlib import Path

import pytest

import rulewright
from rulewright import Cancelled, EvaluationError, InputError

GAME = Path(__file__).with_name("heroes.yaml")
HEROES = rulewright.load(GAME)
STATS = ["might", "speed"]


def needs_the_solver():
    pytest.importorskip("z3")


def test_the_answer_can_be_evaluated_again():
    best = HEROES.best("hero", "poise", {"kit": ["Sword"]}, vary=STATS, top=3)
    # 9 points are left, so 4 and 4; the spare point may go to either.
    assert (best.score, best.proved, best.exact, best.unbounded) == (4, True, True, False)
    assert best.inputs == {"might": 4, "speed": 4, "kit": [{"kind": "Sword"}]}
    others = [(each.inputs["might"], each.inputs["speed"], each.score) for each in best.runners_up]
    assert sorted(others) == [(4, 5, 4), (5, 4, 4)]
    assert HEROES.evaluate("hero", best.inputs)["poise"] == 4
    assert pickle.loads(pickle.dumps(best)) == best


def test_a_constraint_binds_if_a_better_build_breaks_it():
    best = HEROES.best("hero", "harm", {"might": 5, "speed": 3}, vary=["kit"], longest=1)
    # 4 points buy a Sword for 3, or Yes +1 for 3. Either has harm 4, and any more costs 2.
    assert (best.score, best.bounds) == (4, ("`kit` has at most 1 item",))
    [budget] = best.binding
    assert (budget.name, budget.label, budget.room) == ("budget", "Points", 1)
    assert (budget.condition, budget.compared) == ("spent <= BUDGET", (11, "<=", 12))


def test_a_full_constraint_binds_though_a_gain_takes_two_steps():
    best = HEROES.best("hero", "poise", vary=STATS)
    assert [(each.name, each.room) for each in best.binding] == [("budget", 0)]
    assert HEROES.best("hero", "poise", vary=STATS, lowest=True).binding == []


def test_values_may_be_listed_for_some_and_free_for_others():
    best = HEROES.best("hero", "might * speed", vary={"might": [2, 9], "speed": None})
    assert (best.inputs, best.score) == ({"might": 9, "speed": 3}, 27)
    assert best.bounds == ("`might` is `2` or `9`",)


def test_parts_of_a_sheet_vary_and_the_rest_stays():
    best = HEROES.best("swing", "hit", {"who": "Ann"}, vary=["who.speed"])
    # Ann has spent 6 on other things, and with speed 6 she needs 8 or more.
    assert (best.score, best.proved) == (Fraction(13, 20), True)
    assert best.inputs == {"who": {"might": 3, "speed": 6, "kit": [{"kind": "Sword"}]}}
    assert HEROES.best("hero", "harm", "Ann", vary=["kit[1].plus"]).score == 7


def test_a_given_part_stays_while_the_whole_varies():
    best = HEROES.best("swing", "hit", {"who.might": 7}, vary=["who"], longest=1)
    assert (best.sheet, best.score) == ({"who": {"might": 7, "speed": 5}}, Fraction(12, 20))


def test_sheets_and_a_part_of_them_vary_together():
    best = HEROES.best("swing", "hit", vary={"who": ["Ann", "Bo"], "who.speed": None})
    assert (best.inputs["who"]["speed"], best.inputs["who"]["might"]) == (8, 1)


def test_a_result_or_a_file_can_be_an_input(write):
    for who in (
        HEROES.evaluate("hero", "Ann"),
        write("a.yaml", "{might: 3, speed: 3, kit: [Sword]}"),
    ):
        assert HEROES.best("swing", "hit", {"who": who}, vary=["who.speed"]).score * 20 == 13


def test_when_and_given():
    asked = {"inputs": {"who": "Ann"}, "vary": ["who.might", "who.speed"]}
    # Might 8 and speed 1: 8d6 and the Sword's 4.
    assert HEROES.best("swing", "harm", **asked, when="hit").score == 32
    # A 10 hits from speed 4, which leaves 5 for might.
    assert HEROES.best("swing", "harm", **asked, given={"die": 10}).score == Fraction(43, 2)
    assert HEROES.best("hero", "might", vary=STATS, when="speed > 6").score == 5


def test_a_constraint_on_dice_judges_the_roll_unless_that_is_given():
    asked = {"inputs": {"who": "Ann"}, "vary": ["who.speed"]}
    assert HEROES.best("swing", "need", **asked, lowest=True).score == 8
    with pytest.raises(EvaluationError, match="`lucky` stands in the way"):
        HEROES.best("swing", "need", **asked, given={"die": 1})


def test_a_value_without_dice_is_proved_in_a_rule_that_rolls():
    needs_the_solver()
    best = HEROES.best("swing", "need - who.harm", vary=["who"], lowest=True, longest=4)
    # A point of speed is worth 1. Yes +2 gives 7 for 5 and so does the Bow; Bow +2 gives 13 for 9.
    assert (best.score, best.proved, best.method) == (14 - 2 - 13, True, "solver")


def test_constants_and_cells_vary():
    vary = {"might": None, "speed": None, "BUDGET": [8, 14], "tables.gear.Sword.cost": [0, 3]}
    best = HEROES.best("hero", "poise", {"kit": ["Sword"]}, vary=vary)
    assert (best.score, best.changes) == (7, {"BUDGET": 14, "tables.gear.Sword.cost": 0})
    assert not HEROES.changed(best.changes).evaluate("hero", best.inputs).violations


def test_each_variant_has_its_own_answer(write):
    head = f"format: 1\nextends: {GAME}\n"
    poor = write("poor.yaml", head + "change: {constants: [BUDGET = 8]}")
    broke = write("broke.yaml", head + "change: {constants: [BUDGET = 1]}")
    best = HEROES.best("hero", "poise", vary={"+": [poor, broke], "might": None, "speed": None})
    assert [each and each.score for each in best.by_variant.values()] == [6, 4, None]


def test_a_build_that_fails_is_passed_over():
    assert HEROES.best("open", "share", vary={"a": range(-3, 5)}).inputs == {"a": 2}
    with pytest.raises(EvaluationError, match=r"no build is legal: all fail.*`share`"):
        HEROES.best("open", "total", {"a": 1}, vary={"b": [0, 1]})


def test_a_range_may_be_too_long_to_list():
    best = HEROES.best("open", "total", vary={"a": range(5, 10**8)})
    assert (best.score, best.unbounded) == (2 * (10**8 - 1), False)


def test_a_fraction_can_be_best():
    needs_the_solver()
    best = HEROES.best("open", "arch", {"a": 0}, vary=["b"])
    assert (best.inputs["b"], best.score, best.proved) == (Fraction(7, 4), Fraction(49, 8), True)


@pytest.mark.parametrize("lowest", [False, True])
@pytest.mark.parametrize("value", ["total", "rolled"])
def test_a_value_with_no_limit(value, lowest):
    best = HEROES.best("open", value, vary=["a"], lowest=lowest)
    assert (best.unbounded, best.proved) == (True, False)
    assert HEROES.odds("open", value, best.inputs).mean == best.score
    assert best.score <= -1000 if lowest else best.score >= 1000
    assert "No limit" in rulewright.to_markdown(best)


@pytest.mark.parametrize("vary", [{"a": range(10)}, ["a"]])
def test_with_no_legal_build_the_constraints_in_the_way_are_named(vary):
    with pytest.raises(EvaluationError) as raised:
        HEROES.best("stuck", "twice", vary=vary)
    assert "`low`" in raised.value.message and "`high`" in raised.value.message
    assert "small" not in raised.value.message


def test_without_the_extra_it_searches_and_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "z3", None)
    best = HEROES.best("hero", "harm", vary=["might", "speed", "kit"], budget=10_000_000)
    # With 10 points: Bow +2 for 9 gives 13, and might 1 lifts only one thing. Two things leave 9.
    assert (best.score, best.proved, best.method) == (13, False, "search")
    assert "proofs" in best.reason and "Best found: 13" in rulewright.to_markdown(best)


def test_a_search_on_rolls_comes_near_the_best_and_repeats_itself():
    asked = {"vary": ["who"], "longest": 1, "samples": 1000, "budget": 12_000_000}
    truth = HEROES.best("brawl", "won", vary=["who"], longest=1)
    found = HEROES.best("brawl", "won", **asked)
    assert truth.proved and not found.proved and (found.exact, found.samples) == (False, 1000)
    exact = HEROES.odds("brawl", "won", found.inputs).mean
    assert found.interval[0] - 0.02 < exact < found.interval[1] + 0.02
    assert exact > truth.score - Fraction(5, 100)
    assert HEROES.best("brawl", "won", **asked) == found


def test_progress_rises_to_its_total():
    reports = []
    HEROES.best(
        "hero", "harm", vary=[*STATS, "kit"], longest=1, progress=lambda *e: reports.append(e)
    )
    assert len(reports) > 3 and reports == sorted(reports) and reports[-1][0] == reports[-1][1]


@pytest.mark.parametrize("samples", [None, 500])
def test_a_cancelled_question_holds_the_best_so_far(samples):
    cancel = threading.Event()

    def progress(done, total):
        if done > total // 20:
            cancel.set()

    asked = {"vary": ["who"], "samples": samples, "budget": 20_000_000}
    with pytest.raises(Cancelled) as raised:
        HEROES.best("brawl", "won", **asked, progress=progress, cancel=cancel)
    best = raised.value.best
    assert not best.proved and "stopped" in rulewright.to_markdown(best)
    assert not HEROES.odds("brawl", "won", best.inputs).violations
    with pytest.raises(Cancelled) as raised:
        HEROES.best("brawl", "won", **asked, cancel=cancel)
    assert raised.value.best is None


@pytest.mark.parametrize(
    ("value", "options", "words"),
    [
        ("mood", {}, 'mood == "Bold"'),
        (("poise", "harm"), {}, "one value"),
        ("poise", {"vary": []}, "names one or more"),
        ("poise", {"vary": 3}, "names one or more"),
        ("poise", {"vary": ["mite"]}, "did you mean `might`"),
        ("poise", {"vary": ["might"]}, "needs `speed`"),
        ("poise", {"vary": [*STATS, "Might"]}, "varied twice"),
        ("poise", {"vary": [*STATS, "BUDGET"]}, "BUDGET=1..8"),
        ("poise", {"vary": {"might": [1, 11], "speed": None}}, "cannot be `11`"),
        ("poise", {"vary": {"might": [], "speed": None}}, "no values"),
        ("poise", {"vary": [*STATS, "kit[1].plus"]}, "no item 1"),
        ("poise", {"top": 0}, "`top` cannot be"),
        ("poise", {"longest": -1}, "`longest` cannot be"),
        ("poise", {"seed": "x"}, "not a whole number"),
        ("poise", {"when": "might"}, "not true or false"),
    ],
)
def test_a_bad_question_is_told_how_to_mend_it(value, options, words):
    with pytest.raises(InputError) as raised:
        HEROES.best("hero", value, **{"vary": STATS, **options})
    assert words in str(raised.value)
