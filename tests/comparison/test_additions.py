"""A diff finds and words a change to dice values, table keys and rules that compose."""

import json
import shlex
from fractions import Fraction

import pytest

import rulewright
from support.diffs import assert_mirrored, confirm, paths

pytestmark = pytest.mark.usefixtures("tavern")

DARK = "{inputs: {dark: {type: boolean, default: false}}, modifiers: {dark: %s -2}}"
# The edit, the definition that it changes, and what the report must say.
EDITS = {
    "additions": [
        (
            "tables: {weapons: {cells: {Maul: {damage: 2d6+2 crushing}}}}",
            "tables.weapons.rows.Maul",
            "damage mean 4.35 → 4.85",
        ),
        (
            "tables: {weapons: {cells: {Maul: {damage: 2d6+1 holy}}}}",
            "tables.weapons.rows.Maul",
            "blow 2d6+1 crushing → 2d6+1 holy",
        ),
        (
            "tables: {weapons: {cells: {Dart: {cost: 5 sp}}}}",
            "tables.weapons.rows.Dart",
            "cost 0.05 → 0.50",
        ),
        (
            "tables: {weapons: {columns: {cost: {type: number, units: {cp: 1, gp: 100}}}}}",
            "tables.weapons.columns.cost",
            "reaches kit.cheapest, kit.cost, kit.row",
        ),
        (
            "tables: {weapons: {columns: {needs: {type: number, default: 3}}}}",
            "tables.weapons.columns.needs",
            "needs 0 → 3",
        ),
        ("tables: {finds: {die: d80}}", "tables.finds.die", "Dust: 75.00% → 93.75%"),
        ("tables: {finds: {holds: text}}", "tables.finds.holds", "2 coins: 12.50% → 0%"),
        (
            "tables: {finds: {rows: {76-00: '{1d4} coins'}}}",
            "tables.finds.rows[76..100]",
            "2 coins: 12.50% → 6.25%",
        ),
        ("tables: {moods: {rows: {10+: Eager}}}", "tables.moods.rows.10+", "Eager: 0% → 16.67%"),
        ("scales: {step: [d4, d6, d10, d12]}", "scales.step", "+ step: [d4, d6, d10, d12]"),
        (
            "rules: {attack: {modifiers: {Blessed: {effects: bonus +1, group: luck}}}}",
            "rules.attack.modifiers.Blessed",
            "hit 55.00% → 60.00%",
        ),
        (
            "rules: {bonus_of: {returns: score}}",
            "rules.bonus_of.returns",
            "Attack bonus (to_hit) -3 → 2",
        ),
        (
            "rules: {attack: {inputs: {extra: {type: dice, default: 1d4}}}}",
            "rules.attack.inputs.extra",
            "flurry.extra",
        ),
        (
            "rules: {attack: {formulas: ['blow = weapons[by.weapon].damage + extra.dice']}}",
            "rules.attack.formulas.blow",
            "guard=0 extra=1d4+1 --explain blow",
        ),
    ],
    "lair": [
        ("tables: {gems: {weight: worth}}", "tables.gems.weight", "25.00% → 90.91%"),
        (
            "tables: {gems: {cells: {Jet: {worth: 6}}}}",
            "tables.gems.rows.Jet",
            "a gem worth 5: 12.50% → 0%",
        ),
        (
            "tables: {armour: {cells: {Mail: {Big: {Weight: 45 lb.}}}}}",
            "tables.armour.rows.Mail",
            "load 40 → 45",
        ),
    ],
}


@pytest.fixture
def variant(write):
    def variant(text, base="additions"):
        write("v.yaml", f"format: 1\nextends: {base}.yaml\n{text}")
        return f"{base}.yaml", "v.yaml"

    return variant


def words(done):
    return " ".join(done.stdout.split())


@pytest.mark.parametrize(
    ("base", "edit", "path", "said"), [(base, *each) for base in EDITS for each in EDITS[base]]
)
def test_an_edit_is_found_and_told(run, variant, base, edit, path, said):
    sides = variant(f"change: {{{edit}}}", base)
    found = rulewright.diff(*sides)
    assert paths(found) == {path: "changed"} and found.effects
    for effect in found.effects:
        confirm(effect, *map(rulewright.load, sides))
        assert [cause.path for cause in effect.causes] == [path]
    assert_mirrored(found, rulewright.diff(*sides[::-1]))
    assert said in words(run("diff", *sides, "--all"))
    for search in json.loads(json.dumps(rulewright.to_json(found)))["searches"]:
        for command in search["commands"]:
            assert run(*shlex.split(command)[1:]).exit_code == 0
    assert path in rulewright.to_html(found) and "changed by v" in rulewright.to_markdown(found)
    assert "◆</span>" in rulewright.to_html(rulewright.load("v.yaml"))


def test_another_spelling_is_no_change(variant):
    maul = "{columns: {traits: {type: list}}, cells: {Maul: {damage: 2D6 + 1 crushing}}}"
    assert not rulewright.diff(
        *variant(f"change: {{tables: {{finds: {{die: 1D%}}, weapons: {maul}}}}}")
    )


def test_an_input_that_comes_through_inputs_from(variant):
    sides = variant(f"add: {{rules: {{attack: {DARK % 'bonus'}}}}}")
    (search,) = rulewright.diff(*sides, rule="flurry.hits").searches
    assert search.one_sided.new["dark"] is True and "dark" not in search.one_sided.old
    assert search.one_sided.found.new.mean < search.one_sided.found.old.mean


def test_what_a_new_lender_breaks(variant):
    found = rulewright.diff(
        *variant("change: {rules: {flurry: {inputs_from: [attack, bonus_of]}}}")
    )
    assert [each.breaking for each in found.changes] == ["`score` must now be given"]


def test_each_rule_of_an_either_is_searched(variant):
    sides = variant("change: {rules: {hero: {formulas: [to_hit = inherited - lost]}}}")
    (search,) = rulewright.diff(*sides, rule="attack.bonus").searches
    assert search.found.inputs["by"]["lost"] and search.found.old != search.found.new
    sides = variant(f"add: {{rules: {{beast: {DARK % 'to_hit'}}}}}")
    (search,) = rulewright.diff(*sides, rule="attack.bonus").searches
    assert search.one_sided.new["by"]["dark"] is True


def test_a_narrower_either_breaks_and_a_wider_does_not(variant):
    sides = variant("change: {rules: {attack: {inputs: {by: hero}}}}")
    assert "now takes a whole `hero`" in rulewright.diff(*sides).changes[0].breaking
    assert not rulewright.diff(*sides[::-1]).changes[0].breaking


def test_a_sheet_answers_for_the_either_that_it_holds(variant, write):
    rules = "{hero: {constraints: {strong: STR >= 8}}, attack: {constraints: {fair: guard < 30}}}"
    sides = variant(f"add: {{rules: {rules}}}")
    found = rulewright.diff(*sides, rule="attack", sheets=[{"by": "Bel", "guard": 5}])
    assert ("by.strong", 1) in [(each.constraint, each.margin) for each in found.legality]


def test_one_row_of_a_roster_is_a_case(variant, write):
    write("party.csv", "name,STR,weapon\nCy,12,Pin\nDi,16,Pin\n")
    sides = variant("change: {rules: {hero: {formulas: [left = inherited / 2]}}}")
    lead = rulewright.diff(*sides, sheets=["party.csv:Di"]).findings[0].lead
    assert (lead.case, lead.old, lead.new) == ("Di", 16, Fraction(8))


def test_a_table_that_reaches_itself_is_not_called_equal(run, variant):
    said = words(run("diff", *variant("change: {tables: {heap: {rows: {1-5: Rags}}}}", "lair")))
    assert "can lead back to itself" in said and "no difference" not in said


def test_of_a_wide_row_only_the_changed_cells_are_shown(run, variant, write):
    row = ", ".join(f"column_{n}: {n}" for n in range(20))
    write("wide.yaml", f"format: 1\ntables: {{t: {{rows: {{A: {{{row}}}}}}}}}")
    said = words(
        run("diff", *variant("change: {tables: {t: {cells: {A: {column_7: 0}}}}}", "wide"))
    )
    assert "- A: {column_7: 7, ...}" in said and "+ A: {column_7: 0, ...}" in said
