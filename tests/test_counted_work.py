"""Work is counted as it is done. What a unit then costs is for tests/benchmarks to measure."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from fractions import Fraction
from math import fsum, sqrt
from random import Random
from typing import get_args

import pytest

import rulewright
from rulewright.diagnostics import limits
from rulewright.ir.terms import Term
from rulewright.language.builtins import FUNCTIONS
from rulewright.language.metered import Metered
from rulewright.runtime.run import Run
from support import unit_costs
from support.small_files import CASES, Case, expanded


def test_the_benchmark_has_every_function_and_kind_of_term():
    texts = " ".join(" ".join(case.formulas("whole")) for case in unit_costs.CASES)
    assert [name for name in FUNCTIONS if f"{name}(" not in texts] == []
    rules = [case.rule("whole")[1] for case in unit_costs.CASES]
    found = {type(term) for each in rules for step in each.steps for term in step.term.walk()}
    assert found == set(get_args(Term))


def work_of_a_round(text, kind):
    program, checked = next(each for each in unit_costs.CASES if each.text == text).rule(kind)
    left = []
    for rounds in (0, 1):
        run = Run(Random(0).getrandbits, 10**12)
        program.compiled(checked).run(run, rounds)
        left.append(run.work)
    return left[0] - left[1]


@pytest.mark.parametrize(
    "text",
    ["x + y", "x / y", "x < y", "max(xs)", "length(sort(xs))", "round(log(x, 3))", 'text("{x}")'],
)
def test_work_grows_with_the_digits(text):
    whole, short, long = (work_of_a_round(text, k) for k in ("whole", "fraction", "480 over 480"))
    assert whole < short < long / 4


@pytest.mark.parametrize("text", ["x == y", "x in xs", "length(sort(xs))", "length(sets(xs))"])
def test_work_grows_with_the_length_of_a_text(text):
    assert work_of_a_round(text, "long text") > 5 * work_of_a_round(text, "text")


def outcome(run, tmp_path, monkeypatch, name):
    case = CASES[name]
    assert case.write(tmp_path) <= limits.SMALL_RULESET_BYTES
    monkeypatch.chdir(tmp_path)
    return run(*case.commands()[0])


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("tables of one file", "more work to load"),
        ("rosters of one file", "more work to load"),
        ("aliases of a long rule", "more work to load"),
        ("aliases of a formula", "more work to load"),
        ("borrowed inputs", "more work to load"),
        ("calls with defaults", "more work to load"),
        ("sorted fractions", "more work than one evaluation"),
        ("rounded fractions", "more work than one evaluation"),
        ("equal fractions", "more work than one evaluation"),
        ("a fraction in a list", "more work than one evaluation"),
        ("long fractions multiplied", "more work than one evaluation"),
        ("long fractions in one sort", "more work than one evaluation"),
        ("long logarithms, no loop", "more work than one evaluation"),
        ("numbers of one hash", "more work than one evaluation"),
        ("long numbers in lists", "more work than one evaluation"),
        ("texts that multiply", "more work than one evaluation"),
        ("odds of many passes", "more work than the budget"),
        ("odds of half a deck", "more work than the budget"),
        ("odds of one hash", "more work than the budget"),
        ("odds of many stages", "more memory than the budget"),
    ],
)
def test_a_small_file_that_asks_too_much_is_refused_at_its_place(
    run, tmp_path, monkeypatch, name, said
):
    done = outcome(run, tmp_path, monkeypatch, name)
    assert done.exit_code and said in done.output
    assert ".yaml:" in done.output or ".csv:" in done.output
    assert "hint: " in done.output


@pytest.mark.parametrize(
    "name", ["a million numbers", "a tree of calls explained", "rows with their own columns"]
)
def test_what_is_too_large_to_show_is_refused_whole(run, tmp_path, monkeypatch, name):
    done = outcome(run, tmp_path, monkeypatch, name)
    assert (done.exit_code, done.stdout) == (2, "")
    assert "too much work to show" in done.stderr


def test_a_load_ends_the_same_way_when_its_files_are_remembered(tmp_path):
    CASES["aliases of inputs"].write(tmp_path)
    first, second = (rulewright.check(tmp_path / "game.yaml") for _ in range(2))
    assert first == second and [each.code for each in first] == ["limit"]


@pytest.mark.parametrize("name", [name for name in CASES if name.startswith("real")])
def test_what_a_designer_could_write_is_answered(run, tmp_path, monkeypatch, name):
    assert outcome(run, tmp_path, monkeypatch, name).exit_code == 0


def test_a_larger_ruleset_may_take_more_work(tmp_path):
    text = CASES["real tables of one file"].text.replace("«10 ", "«20 ")
    for padding, errors in (("", ["limit"]), ("# a long note\n" * 6000, [])):
        Case("", padding + text).write(tmp_path)
        found = rulewright.check(tmp_path / "game.yaml")
        assert [each.code for each in found if each.severity == "error"] == errors


def test_a_runaway_row_leaves_ordinary_rows_their_answers(rules, write):
    formula = "x = count(i < j for i in [1..n] for j in [1..n])"
    game = rules(f"rules: {{r: {{inputs: {{n: integer}}, formulas: ['{formula}']}}}}")
    rows = game.roster("r", write("party.csv", "n\n" + "9999\n3\n" * 5))
    assert [row.result["x"] for row in rows[1::2]] == [3] * 5
    assert "one evaluation" in str(rows[0].error)
    assert all("earlier row" in str(row.error) for row in rows[2::2])


def test_a_book_prints_the_examples_that_it_has_no_work_for(run, tmp_path):
    CASES["many heavy examples"].write(tmp_path)
    book = run("book", tmp_path / "game.yaml").stdout
    assert book.count("Example: e") == 300
    assert "not run" not in book and book.count("does not hold") < 3


def test_a_story_too_long_to_tell_leaves_the_answer(run, write_ruleset):
    formulas = """formulas: ['said = text("{d6}")'], repeat: {at_most: 50000, tell: said}"""
    done = run("eval", write_ruleset(f"rules: {{r: {{{formulas}}}}}"), "r")
    assert done.exit_code == 0 and "too many passes to tell: 50,000" in done.stdout


def test_a_page_of_a_long_campaign_explains_every_value(rules):
    game = rules(
        expanded(CASES["real economy"].text).replace(
            "formulas: [", expanded("formulas: [«9 a# = #, »")
        )
    )
    assert "--explain" not in rulewright.to_html(game.evaluate("r", {"days": 365}, seed=1))


def test_a_page_goes_without_an_explanation_that_is_too_large(rules):
    result = rules(expanded(CASES["a tree of calls explained"].text)).evaluate("r", seed=1)
    assert f">{result['x']}<" in rulewright.to_html(result)


def test_the_chart_of_many_denominators_has_the_right_figures(run):
    sides = 20_000
    mean = fsum(1000 / n for n in range(1, sides + 1)) / sides
    spread = sqrt(fsum((1000 / n) ** 2 for n in range(1, sides + 1)) / sides - mean**2)
    chart = run("roll", f"1000 / (d{sides})", "--odds").stdout
    assert f"mean {mean:.2f}\n" in chart and f"standard deviation {spread:.2f}," in chart


def test_their_exact_mean_is_still_exact():
    odds = rulewright.odds("1 / (d3001)")
    mean = sum(Fraction(1, n) for n in range(1, 3002)) / 3001
    assert odds.mean == Fraction(rulewright.to_json(odds)["mean"]) == mean
    assert odds.variance == sum(Fraction(1, n * n) for n in range(1, 3002)) / 3001 - mean**2


def test_outcomes_that_differ_far_down_are_in_order():
    assert list(rulewright.odds("1 - d3 / 10^40")) == [1 - Fraction(n, 10**40) for n in (3, 2, 1)]


def test_odds_too_long_to_write_out_still_have_a_chart(run):
    done = run("roll", "3000d20", "--odds", "--json")
    assert done.exit_code == 2 and "--budget" in done.stderr
    assert "mean 31500" in run("roll", "3000d20", "--odds").stdout


def numbers_in(value):
    if isinstance(value, Mapping):
        value = list(value.items())
    elif is_dataclass(value):
        value = list(vars(value).values())
    if isinstance(value, list | tuple):
        return [number for each in value for number in numbers_in(each)]
    return [value] if isinstance(value, int | Fraction) else []


def test_callers_get_only_ints_and_plain_fractions(rules):
    text = """
        scales: {size: [1/4, HALF = 1/2, 1]}
        constants: [BIG = 10^30, THIRD = 1/3]
        tables: {t: {rows: {a: {x: 1/2, y: [1/3, 100000000000000000000]}}}}
        rules:
          r:
            inputs: {p: {type: number, min: 0, max: 2, default: 1/2}, s: {type: size, default: 1/2}}
            formulas:
              - a = [p + THIRD, BIG + 1, p + p]
              - row = t["a"]
              - c = p * d2 + BIG
              - e = p * 3 / s
            repeat: {until: p > 1, next: [p = p + 1/3]}
        sheets: {r: {S: {p: 1/4}}}
    """
    game = rules(text)
    result, best = game.evaluate("r", passes=1), game.best("r", "e", vary=["p", "s"])
    dice = rulewright.roll("dice(d6 * 10^30 + 1/2)")
    answers = [
        *(game.constants, game.tables, game.sheets, result, result.next, result.explain("a")),
        *(game.odds("r", value) for value in ("c", "a", ("c", "e"))),
        game.sweep("r", "c", vary={"p": ["1/2"], "s": ["1/4"]}),
        game.odds("r", "c", samples=5, seed=1),
        [best.inputs, best.score, dice.bonus, dice.min, dice.max, dice.mean, result["s"].worth],
        rulewright.diff(game, rules(text.replace("p * 3", "p * 5"))).effects,
    ]
    for answer in answers:
        kinds = set(map(type, numbers_in(answer)))
        assert kinds and Metered not in kinds, answer
    assert type(result["a"][1]) is int
