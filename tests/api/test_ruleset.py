import pickle
import random
import re
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

import rulewright
from rulewright.runtime.compiler import code

EXAMPLES = Path(__file__).parent.parent / "examples"
PUNCH = {"attacker": "Smith", "defender": "Sailor"}


@pytest.fixture(scope="module")
def tavern():
    return rulewright.load(EXAMPLES / "tavern.yaml")


def test_a_result_is_a_read_only_mapping_of_public_values(tavern):
    result = tavern.evaluate("punch", PUNCH, given={"attack_roll": 6})
    assert list(result)[:4] == ["attacker", "defender", "tricks", "attack_roll"]
    assert (result["lost"], type(result["lost"])) == (Fraction(1, 2), Fraction)
    assert (result["margin"], type(result["margin"])) == (0, int)
    assert result["lands"] is True
    assert (result["damage"], str(result["damage"])) == (Fraction(1, 2), "BRUISE")
    assert result["attacker"]["gear"][0]["kind"] == "Stool"
    assert result.get("nothing") is None
    with pytest.raises(TypeError):
        result["lost"] = 3
    with pytest.raises(rulewright.InputError, match="did you mean `margin`"):
        result["margn"]


def test_a_rung_behaves_as_its_worth(tavern):
    rung = tavern.evaluate("punch", PUNCH, given={"attack_roll": 6})["damage"]
    assert (rung + 1, rung < 0.75, rung == 0.5, hash(rung)) == (1.5, True, True, hash(0.5))
    assert f"{rung}" == str(pickle.loads(pickle.dumps(rung))) == "BRUISE"


def test_a_nested_input_is_a_mapping_a_sheet_or_a_result(tavern):
    typed = {"Brawn": 4, "Wits": 3, "coat": 2, "gear": [{"kind": "Stool"}]}
    forms = [typed, "Smith", tavern.evaluate("fighter", typed)]
    results = [tavern.evaluate("punch", PUNCH | {"attacker": form}, seed=1) for form in forms]
    assert results[0] == results[1] == results[2]


def test_an_earlier_result_keeps_its_what_if(tavern):
    wary = tavern.evaluate("fighter", "Smith", given={"Guard": 12})
    result = tavern.evaluate("punch", PUNCH | {"defender": wary}, given={"attack_roll": 7})
    assert result["margin"] == 7 + 3 - 12
    assert "given 12, in place of 6 + Wits" in str(result.explain("margin"))


def test_a_result_of_another_ruleset_is_worked_out_under_these_rules(tavern):
    rowdy = rulewright.load(EXAMPLES / "rowdy.yaml")
    smith = tavern.evaluate("fighter", "Smith")
    result = rowdy.evaluate("punch", PUNCH | {"attacker": smith}, seed=1)
    assert (smith["force"], result["attacker"]["force"]) == (2 + 3, 2 + 4)


def test_a_dotted_input_changes_one_part(tavern):
    changes = {"attacker.Wits": 1, "attacker.gear[1].kind": "Fist"}
    attacker = tavern.evaluate("punch", PUNCH | changes)["attacker"]
    assert (attacker["Brawn"], attacker["Guard"], attacker["force"]) == (4, 7, 3)


@pytest.mark.parametrize("written", [0.1, "0.1", "1/10", Decimal("0.1"), Fraction(1, 10)])
def test_a_number_is_read_as_it_prints(rules, written):
    game = rules("rules: {r: {inputs: {x: number}, formulas: [y = 10 * x]}}")
    assert repr(game.evaluate("r", {"x": written})["y"]) == "1"


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"Brawn": 4}, "needs `Wits`"),
        ({"Brawn": 4, "Wtis": 3}, "did you mean `Wits`"),
        ({"Brawn": 7, "Wits": 3}, "from 1 to 6"),
        ({"Brawn": 2.5, "Wits": 3}, "a whole number"),
        ({"Brawn": True, "Wits": 3}, "cannot be `true`"),
        ({"Brawn": float("nan"), "Wits": 3}, "cannot be `nan`"),
        ({"Brawn": None, "Wits": 3}, "has no value"),
        ({"Brawn": [1], "Wits": 3}, "`Brawn` cannot be"),
        ({"Brawn": 1, "Wits": 3, "drunk": 1}, "true or false"),
        ({"Brawn": 1, "Wits": 3, "coat": 0.5}, "a rung of `padding`"),
        ({"Brawn": 1, "Wits": 3, "Guard": 9}, "use `given`"),
        ({"Brawn": 1, "Wits": 3, "wits": 3}, "given twice"),
        ({"Brawn": 1, "Wits": 3, 7: 3}, "no input `7`"),
        ({"Brawn": 1, "Wits": 3, "gear": [{"kind": "Stol"}]}, r"gear\[1\].*\n.*`Stool`"),
        ({"Brawn": 1, "Wits": 3, "gear": {"kind": "Stool"}}, "takes a list"),
        ("Smyth", "did you mean `Smith`"),
        (12, "is not a `fighter`"),
    ],
)
def test_bad_inputs_are_named(tavern, inputs, words):
    with pytest.raises(rulewright.InputError, match=words):
        tavern.evaluate("fighter", inputs)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"given": {"attack_roll": 13}}, "2d6 cannot show the given 13"),
        ({"given": {"atack_roll": 3}}, "did you mean `attack_roll`"),
        ({"given": {"lands": 1}}, "true or false"),
        ({"given": {"tricks": ["AP"]}}, "not a formula"),
        ({"given": [3]}, "a mapping"),
        ({"seed": "one"}, "not a whole number"),
        ({"seed": 1, "rng": random.Random(1)}, "both"),
        ({"rng": 1}, "random.Random"),
    ],
)
def test_bad_options_are_named(tavern, options, words):
    with pytest.raises(rulewright.InputError, match=words):
        tavern.evaluate("punch", PUNCH, **options)


def test_a_seed_repeats_whatever_ran_before_and_in_any_thread(tavern):
    def brawl(seed):
        return tavern.evaluate("brawl", {"red": "Smith", "blue": "Sailor"}, seed=seed)

    state = random.getstate()
    alone = [brawl(seed) for seed in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(brawl, reversed(range(40))))[::-1] == alone
    assert len({result["passes"] for result in alone}) > 1
    assert random.getstate() == state


def test_rng_takes_the_place_of_a_seed():
    assert rulewright.roll("50d20", rng=random.Random(3)) == rulewright.roll("50d20", seed=3)
    assert rulewright.roll("faces(50d20)", seed=-3) != rulewright.roll("faces(50d20)", seed=3)


def test_the_order_of_formulas_does_not_change_a_seeded_roll(rules):
    one = rules("rules: {r: {formulas: [a = d100, b = 3d100]}}", "one.yaml")
    two = rules("rules: {r: {formulas: [b = 3d100, a = d100]}}", "two.yaml")
    assert one.evaluate("r", seed=4) == two.evaluate("r", seed=4)


def test_rulesets_results_odds_and_errors_survive_pickling(tavern):
    result, odds = tavern.evaluate("punch", PUNCH, seed=2), tavern.odds("punch", "damage", PUNCH)
    assert pickle.loads(pickle.dumps(tavern)).evaluate("punch", PUNCH, seed=2) == result
    assert str(pickle.loads(pickle.dumps(result)).explain("lost")) == str(result.explain("lost"))
    assert pickle.loads(pickle.dumps(odds)) == odds
    for ask in (
        lambda: tavern.evaluate("punch"),
        lambda: rulewright.roll("1 / 0"),
        lambda: rulewright.roll("1 +"),
    ):
        with pytest.raises(rulewright.RulewrightError) as caught:
            ask()
        assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_ruleset_cannot_be_changed(tavern):
    with pytest.raises(AttributeError):
        tavern.name = "other"


def test_odds_are_a_mapping_with_summaries(tavern):
    odds = rulewright.odds("2d6")
    assert list(odds) == list(range(2, 13))
    assert (odds[7], odds[13], 13 in odds, odds.mean) == (Fraction(1, 6), 0, False, 7)
    assert (odds.at_least(10), odds.at_most(2.5)) == (Fraction(1, 6), Fraction(1, 36))
    joint = tavern.odds("punch", ("lands", "attack_roll"), PUNCH)
    assert (joint[False, 5], joint[True, 5]) == (Fraction(4, 36), 0)
    with pytest.raises(rulewright.InputError, match="no mean"):
        _ = joint.mean


def test_a_violation_has_its_place(tavern):
    [violation] = tavern.evaluate("fighter", {"Brawn": 6, "Wits": 6, "coat": 2}).violations
    lines = Path(violation.file).read_text().splitlines()
    assert lines[violation.line - 1][violation.column - 1 :] == "budget:"
    assert str(violation) == "budget: 14 points spent, 2 too many"


@pytest.mark.parametrize("target", ["", "no such game", "a+b", "\0", "x" * 5000, None, 3, "/"])
def test_check_never_raises_and_load_gives_the_same_errors(target):
    found = rulewright.check(target)
    assert [each.severity for each in found] == ["error"]
    with pytest.raises(rulewright.RulesetError) as caught:
        rulewright.load(target)
    assert caught.value.diagnostics == found


def test_an_explanation_tells_dice_modifiers_headings_and_variants(write_ruleset):
    write_ruleset(
        """
        rules:
          r:
            inputs: {tired: boolean}
            formulas:
              - {formula: total = 3d1kh2 + bonus, source: Tasks}
              - bonus = 4
            modifiers:
              tired: total -1
        """
    )
    variant = write_ruleset(
        "extends: game.yaml\nchange: {rules: {r: {formulas: [bonus = inherited - 6]}}}", "hard.yaml"
    )
    explanation = rulewright.load(variant).evaluate("r", {"tired": True}).explain("total")
    assert (explanation.value, explanation.children[0].value) == (-1, -2)
    assert str(explanation).splitlines() == [
        "total = -1  [Tasks]",
        "│  = 3d1kh2 + bonus",
        "│  = 2 + (-2)",
        "│  rolled 3d1kh2: 1, 1, (1 dropped)",
        "│  tired: total -1: 0 → -1",
        "└─ bonus = -2  [changed by hard]",
        "      = inherited - 6",
        "      = 4 - 6",
        "      inherited = 4",
    ]


def test_no_text_of_a_designer_enters_generated_code(rules, monkeypatch):
    sources = []

    def spy(source):
        sources.append(source)
        return compile(source, "<rule>", "exec")

    monkeypatch.setattr(code, "_compiled", spy)
    game = rules(
        """
        tables: {zq_table: {rows: {zq_row: {zq_column: 2}}}}
        rules:
          zq_inner: {formulas: [zq_roll = d4], constraints: {zq_limit: zq_roll < 4}}
          zq_rule:
            inputs: {zq_input: {one_of: zq_table}}
            formulas:
              - zq_value = sum(zq_inner().zq_roll for zq_each in [1..zq_table[zq_input].zq_column])
              - zq_text = "zq'); import os; ('"
        """
    )
    game.evaluate("zq_rule", {"zq_input": "zq_row"}).explain("zq_value")
    assert game.odds("zq_rule", "zq_value", {"zq_input": "zq_row"}).mean == 5
    assert len(sources) > 4
    assert not re.search("zq|['\"]", "".join(sources))


def test_a_choice_can_name_a_value_of_a_result(rules, problems):
    text = """
        rules:
          throws: {formulas: [low = d2, high = d2 + 10, kind = "x"]}
          r:
            inputs: {which: {one_of: [low, high]}}
            formulas: ["x = throws()[which]"]
        """
    game = rules(text)
    assert dict(game.odds("r", "x", {"which": "high"})) == {11: 0.5, 12: 0.5}
    assert game.evaluate("r", {"which": "low"}).explain("x").value in (1, 2)
    assert [each.code for each in problems(text.replace("low, high", "low, hihg"))] == [
        "unknown-field"
    ]
    assert [each.code for each in problems(text.replace("low, high", "low, kind"))] == ["type"]


def test_a_given_pick_must_be_one_that_can_be_drawn(rules):
    game = rules("rules: {r: {formulas: ['hand = pick(2, [1, 1, 2, 3])']}}")
    assert game.evaluate("r", given={"hand": [1, 1]})["hand"] == (1, 1)
    for hand in ([2, 2], [1], [1, 99]):
        with pytest.raises(rulewright.InputError, match="`pick` cannot give"):
            game.evaluate("r", given={"hand": hand})


def test_a_sheet_is_named_for_a_rule_that_has_none(rules, run, write_ruleset):
    text = "rules: {a: {inputs: {n: integer}}, b: {inputs: {held: a}}}"
    game, path = rules(text), write_ruleset(text)
    for rule, inputs in [("a", "Bob"), ("b", {"held": "Bob"}), ("b", {"held": "Bob", "held.n": 1})]:
        with pytest.raises(rulewright.InputError, match="`a` has no sheet `Bob`"):
            game.evaluate(rule, inputs)
    assert "`a` has no sheet `Bob`" in run("eval", path, "a", "--sheet", "Bob").stderr
