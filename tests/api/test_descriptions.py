"""What a ruleset tells a program about itself."""

import json
import pickle
from fractions import Fraction

import pytest
from jsonschema import Draft7Validator

import rulewright


def test_inputs_have_a_type_and_ends(tavern):
    def brief(rule):
        inputs = tavern.describe(rule)["inputs"]
        return {each["name"]: (each["type"], each["min"], each["max"]) for each in inputs}

    assert brief("fighter") == {
        "Brawn": ("integer", 1, 6),
        "Wits": ("integer", 1, 6),
        "coat": ("rung", None, 4),
        "drunk": ("boolean", None, None),
        "gear": ("list", None, None),
    }
    assert brief("item")["kind"][0] == "choice" and brief("punch")["tricks"][0] == "set"
    assert brief("brawl")["red_hurt"] == ("number", 0, None) and brief("brawl")["red"][0] == "rule"
    assert tavern.describe("FIGHTER")["inputs"][-1]["item"]["rule"] == "item"


@pytest.mark.parametrize(
    ("attacker", "fits"),
    [
        ("Smith", True),
        ({"Brawn": 1, "Wits": 6, "gear": [{"kind": "Stool"}], "drunk": True}, True),
        ("Nobody", False),
        ({"Brawn": 1}, False),
        ({"Brawn": 7, "Wits": 1}, False),
        ({"Brawn": 1.5, "Wits": 1}, False),
        ({"Brawn": 1, "Wits": 1, "Charm": 1}, False),
        ({"Brawn": 1, "Wits": 1, "coat": 5}, False),
        ({"Brawn": 1, "Wits": 1, "gear": [{"kind": "Axe"}]}, False),
    ],
)
def test_the_schema_and_evaluate_agree(tavern, attacker, fits):
    inputs = {"attacker": attacker, "defender": "Sailor", "tricks": ["AP"]}
    assert Draft7Validator(tavern.schema("punch")).is_valid(inputs) == fits
    if not fits:
        with pytest.raises(rulewright.InputError):
            tavern.evaluate("punch", inputs)


def plain(value):
    return float(value) if isinstance(value, Fraction) else dict(value)


@pytest.mark.parametrize("name", [each["name"] for each in rulewright.shipped()])
def test_shipped_sheets_fit_their_schemas_and_give_the_same_results(name):
    game = rulewright.load(name)
    for rule in game.rules:
        Draft7Validator.check_schema(schema := game.schema(rule))
        for sheet, inputs in game.sheets[rule].items():
            Draft7Validator(schema).validate(json.loads(json.dumps(inputs, default=plain)))
            assert game.evaluate(rule, inputs, seed=1) == game.evaluate(rule, sheet, seed=1)


def test_constants_tables_and_sheets_are_read_only(tavern):
    assert tavern.constants == {"BUDGET": 12}
    assert tavern.tables["quality"] == {"..1": -1, "2..4": 0, "5..": 1}
    assert tavern.tables["weapons"]["Stool"] == {"force": 3, "cost": 2}
    assert pickle.loads(pickle.dumps(tavern.sheets)) == tavern.sheets
    smith = tavern.sheets["fighter"]["Smith"]
    assert smith == {"Brawn": 4, "Wits": 3, "coat": 2, "gear": ({"kind": "Stool"},)}
    assert (list(tavern.sheets), tavern.sheets["punch"]) == (["fighter"], {})
    for each in (
        tavern.constants,
        tavern.tables["weapons"],
        tavern.sheets,
        smith,
        smith["gear"][0],
    ):
        with pytest.raises(TypeError):
            each["x"] = 1


def test_constants_are_worked_out(rules):
    assert rules("constants: [B = A / 4, A = 2]").constants == {"B": Fraction(1, 2), "A": 2}


def test_a_report_of_the_examples(rules):
    report = rules("""
        rules: {r: {formulas: [x = 2]}}
        examples:
          - {name: right, rule: r, expect: {x: 2}}
          - {name: wrong, rule: r, expect: {x: 3}}
        """).test()
    assert (report.passed, report.failed) == (1, 1)
    assert [(each.name, each.line, each.failures) for each in report.examples] == [
        ("right", 3, ()),
        ("wrong", 4, ("`x` is 2, not 3",)),
    ]


@pytest.mark.parametrize(
    "declared",
    [
        "text",
        "{type: number, max: 7/2}",
        "{type: few, min: 1}",
        "{type: many, max: 9}",
        "{list_of: {list_of: integer}}",
        "{any_of: [1, 1/2]}",
    ],
)
def test_what_the_schema_accepts_evaluate_accepts(rules, declared):
    game = rules(f"""
        scales: {{few: [LOW = 1/2, 2, TOP = 4], many: [LOW_ = 1/2, 3, ...]}}
        rules: {{r: {{inputs: {{x: {declared}}}}}}}
        """)
    values = [-1, 0.5, 1, 2, 3, 3.5, 4, 10, "3", "9/2", "LOW", "TOP", True, [1], [[1]], [0.5, 0.5]]
    accepted = [each for each in values if Draft7Validator(game.schema("r")).is_valid({"x": each})]
    assert accepted
    for each in accepted:
        game.evaluate("r", {"x": each})
