from pathlib import Path

import pytest

import rulewright
from support.diffs import assert_mirrored, paths

EXAMPLES = Path(__file__).parent.parent / "examples"
TAVERN = (EXAMPLES / "tavern.yaml").read_text()


@pytest.fixture
def edited(write):
    def edited(*replacements, **options):
        text = TAVERN
        for old, new in zip(replacements[::2], replacements[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        text = text.partition("\nexamples:")[0]
        options = {"budget": 200_000} | options
        return rulewright.diff(EXAMPLES / "tavern.yaml", write("new.yaml", text), **options)

    return edited


def test_a_variants_changes_have_paths_texts_places_and_its_name():
    found = rulewright.diff(EXAMPLES / "tavern.yaml", EXAMPLES / "rowdy.yaml", budget=1)
    assert paths(found) == {
        "constants.BUDGET": "changed",
        "tables.weapons.rows.Stool": "changed",
        "rules.fighter.formulas.Stamina": "changed",
        "rules.punch.inputs.dark": "added",
        "rules.punch.modifiers.dark": "added",
        "rules.punch.modifiers.double_six": "removed",
    }
    assert {each.variant for each in found.changes} == {"rowdy"}
    budget = next(each for each in found.changes if each.path == "constants.BUDGET")
    assert (budget.old, budget.new) == ("BUDGET = 12", "BUDGET = 11")
    assert (budget.old_location.line, budget.new_location.line) == (7, 11)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Guard = 6 + Wits", "Guard=((6)+Wits)  # on guard"),
        ("- Guard = 6 + Wits", "- formula: Guard = 6 + Wits"),
        (
            "Brawn + Wits + coat + sum(i.cost for i in gear)",
            "(Brawn + Wits) + (coat + sum([i.cost for i in gear]))",
        ),
        ("attack_roll = 2d6", "attack_roll = 2D6"),
        ("attacker=blue, defender=red", "defender=red, attacker=blue"),
        ("AP: armour -2 stage", "AP: {effects: [armour - 2 stages]}"),
        ("[Guard -2, Stamina +1]", "[Stamina +1, Guard -2]"),
        ("attacker: fighter", "attacker: {type: fighter}"),
        ("2..4: 0", "2-4: 0"),
        ("GRAZE = 1/4", "GRAZE=0.25"),
        ("{force: 1, cost: 0}", "{cost: 0, force: 1}"),
        ("drunk: true, gear: [{kind: Broken Bottle}]", "gear: [{Kind: broken bottle}], drunk: yes"),
        (
            "      - force = weapons[kind].force\n      - cost = weapons[kind].cost",
            "      - cost = weapons[kind].cost\n      - force = weapons[kind].force",
        ),
        (
            "      AP: armour -2 stage\n      Haymaker: [margin -2, damage +2 stages]",
            "      Haymaker: [margin -2, damage +2 stages]\n      AP: armour -2 stage",
        ),
    ],
)
def test_how_it_is_written_is_no_change(edited, old, new):
    assert not edited(old, new)


def test_the_split_into_files_and_inheriting_are_no_change(write_ruleset):
    write_ruleset("rules: {r: {formulas: [x = 2 * d6 + 1]}}", "part.yaml")
    whole = write_ruleset("include: part.yaml", "whole.yaml")
    write_ruleset("rules: {r: {formulas: [x = 2 * d6]}}", "base.yaml")
    variant = write_ruleset(
        "extends: base.yaml\nchange: {rules: {r: {formulas: [x = inherited + 1]}}}", "v.yaml"
    )
    assert not rulewright.diff(whole, variant)


@pytest.mark.parametrize(
    ("old", "new"),
    [("a - (b - c)", "a - b - c"), ("a * (b // c)", "a * b // c")],
)
def test_brackets_that_matter_are_a_change(rules, old, new):
    text = "rules: {r: {inputs: {a: integer, b: integer, c: integer}, formulas: [x = %s]}}"
    found = rulewright.diff(rules(text % old, "a.yaml"), rules(text % new, "b.yaml"))
    assert paths(found) == {"rules.r.formulas.x": "changed"}
    assert found.effects


def test_the_order_of_modifiers_is_a_change_where_it_matters(edited, write):
    haymaker = "      Haymaker: [margin -2, damage +2 stages]\n"
    found = edited(haymaker, "", "damage at least 3\n", f"damage at least 3\n{haymaker}")
    assert paths(found) == {"rules.punch.modifiers.Haymaker": "changed"}
    assert found.changes[0].new.endswith("(after double_six)")
    assert_mirrored(found, rulewright.diff(found.new, found.old, budget=200_000))


def test_wording_is_listed_apart(edited):
    found = edited("Blows taken", "Hits taken", "too many", "over")
    assert found
    assert not found.changes
    assert [each.path for each in found.rewordings] == [
        "rules.fighter.formulas.Stamina",
        "rules.fighter.constraints.budget",
    ]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (
            ("Brawn: {type: integer, min: 1, max: 6}", "Brawn: {type: integer, min: 1, max: 5}"),
            "from 1 to 5",
        ),
        (
            (
                "[AP, Haymaker]}",
                "[AP, Haymaker]}\n      reach: integer",
                "attacker=blue,",
                "reach=1, attacker=blue,",
                "attacker=red,",
                "reach=1, attacker=red,",
            ),
            "`reach` must now be given",
        ),
        (("Guard", "Parry"), "`Guard` seems to be renamed `Parry`"),
        (("      Fist: {force: 1, cost: 0}\n", ""), "no longer takes `Fist`"),
        (("type: number, min: 0", "type: integer, min: 0"), "a whole number"),
        (("      - winner =", "      - victor = 1\n      # "), "`winner` is gone"),
        (("padding: [0, 1, ...]", "padding: [0, 2, 4]"), "`coat` no longer takes `1`"),
    ],
)
def test_what_breaks_old_sheets_and_programs_is_marked(edited, edit, words):
    assert any(words in each.breaking for each in edited(*edit).changes)


@pytest.mark.parametrize(
    "edit",
    [
        ("min: 1, max: 6", "min: 0, max: 9"),
        ("[AP, Haymaker]", "[AP, Haymaker, Bite]"),
        ("      Fist:", "      Mug: {force: 1, cost: 1}\n      Fist:"),
        ("2 * Brawn", "3 * Brawn"),
    ],
)
def test_what_only_widens_does_not_break(edited, edit):
    changes = edited(*edit).changes
    assert changes
    assert not any(each.breaking for each in changes)


def test_a_change_reaches_what_reads_it_across_rules_and_nothing_else(edited):
    [stamina] = edited("2 * Brawn", "3 * Brawn").changes
    assert {"fighter.Stamina", "brawl.red_down", "brawl.winner"} <= set(stamina.affects)
    assert not [name for name in stamina.affects if name.startswith(("punch", "item"))]
    [cost] = edited("{force: 3, cost: 2}", "{force: 3, cost: 1}").changes
    assert set(cost.affects) == {"item.cost", "fighter.spent"}
