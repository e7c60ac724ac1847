import pytest

import rulewright

BASE = """
    constants: [BONUS = 1, SPARE = BONUS]
    scales: {size: [0, 10], other: [1]}
    tables:
      weapons: {rows: {Axe: 3, Old Bow: 2}}
      quality: {rows: {..1: 0, 2..4: 1, 5..: 2}}
    rules:
      hero:
        inputs: {n: {type: integer, default: 4}, lit: {type: boolean, default: true}}
        formulas:
          - {formula: x = n + SPARE, source: Chapter Two}
          - roll = d6
          - force = weapons["Axe"] + quality[n] + size(n)
        modifiers:
          lit: x * 2
          always: {when: true, effects: x +1}
        constraints: {small: n < 4}
      loop:
        formulas: [a = 1]
        repeat: {until: false, at_most: 2}
    sheets: {hero: {Smith: {n: 2}}}
    notes: {morale: {about: Up to the referee.}}
    examples: [{name: base, rule: hero, expect: {x: 11}}]
"""


def hero(verb, text):
    return f"{verb}: {{rules: {{hero: {{{text}}}}}}}"


def modifier(name, effect, more=""):
    return hero("add", f"modifiers: {{{name}: {{when: true, effects: {effect}{more}}}}}")


@pytest.fixture
def variant(write_ruleset):
    write_ruleset(BASE, "game/ruleset.yaml")

    def variant(text, name="one", extends="../ruleset.yaml"):
        return write_ruleset(f"extends: {extends}\n{text}", f"game/variants/{name}.yaml")

    return variant


@pytest.fixture
def stack(variant, tmp_path):
    def stack(one, two):
        variant(one, "one"), variant(two, "two")
        return f"{tmp_path / 'game'}+one+two"

    return stack


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("title: Nothing", "x", 11),
        ("change: {constants: [BONUS = inherited + 2]}", "x", 15),
        ("change: {scales: {size: [0, 4]}}", "force", 8),
        ("change: {tables: {weapons: {rows: {Axe: 9}}}}", "force", 10),
        ("change: {tables: {quality: {rows: {2-4: 5}}}}", "force", 8),
        (hero("change", "inputs: {n: {type: integer, default: 0}}"), "x", 3),
        (hero("change", "formulas: [x = inherited * 10]"), "x", 101),
        (hero("change", "formulas: [roll = inherited - inherited]"), "roll", 0),
        (hero("change", "modifiers: {lit: x * 3}"), "x", 16),
        (hero("add", "formulas: [y = x + 1]"), "y", 12),
        (modifier("new", "x * 10"), "x", 110),
        (modifier("new", "x * 10", ", before: always"), "x", 101),
        (modifier("new", "x -5", ", before: lit"), "x", 1),
        ("remove: [rules.hero.modifiers.lit]", "x", 6),
        ("remove: [rules.hero.inputs.lit]\n" + hero("add", "formulas: [lit = false]"), "x", 6),
        ("remove: [constants.SPARE]\nadd: {constants: [SPARE = 0]}", "x", 9),
        ("remove: [tables.weapons]\nadd: {tables: {weapons: {rows: {Axe: 0}}}}", "force", 1),
        ("remove: [rules.hero]\n" + hero("add", "formulas: [n = 7]"), "n", 7),
        (
            "remove:\n- tables.quality.rows[2..4]\n"
            "add: {tables: {quality: {rows: {2..3: 1, 4: 7}}}}",
            "force",
            10,
        ),
    ],
)
def test_one_variant(variant, text, name, value):
    assert dict(rulewright.load(variant(text)).odds("hero", name)) == {value: 1}


@pytest.mark.parametrize(
    "path",
    [
        "scales.other",
        "tables.weapons.rows.Old Bow",
        "rules.hero.formulas.roll",
        "rules.hero.constraints.small",
        "rules.loop.repeat",
        "rules.loop",
        "sheets.hero.Smith",
        "notes.morale",
    ],
)
def test_what_is_removed_is_gone(variant, path):
    rulewright.load(variant(f"remove: [{path}]"))
    [found] = rulewright.check(variant(f"remove: [{path}]", "two", "one.yaml"))
    assert found.message == f"there is no `{path}` to remove"


def test_constraints_repeats_sheets_and_notes_change(variant):
    text = """change:
      rules:
        hero: {constraints: {small: n < 9}}
        loop: {repeat: {until: false, at_most: 5}}
      sheets: {hero: {Smith: {n: 7}}}
      notes: {morale: {about: Roll for it.}}"""
    game = rulewright.load(variant(text))
    smith = game.evaluate("hero", "Smith")
    assert (smith["n"], list(smith.violations), game.evaluate("loop")["passes"]) == (7, [], 5)


def test_change_keeps_the_source(variant):
    game = rulewright.load(variant(hero("change", "formulas: [x = 0]")))
    assert "Chapter Two" in str(game.evaluate("hero").explain("x"))


def test_examples_are_not_inherited(variant, run):
    assert run("test", variant("change: {constants: [BONUS = 9]}")).exit_code == 0


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("remove: [rules.hero.modifiers.lti]", "unknown-name", "`rules.hero.modifiers.lit`?"),
        ("remove: [rules.hero.roll]", "unknown-name", "`rules.hero.formulas.roll`?"),
        ("remove: [tables.quality.rows.3]", "unknown-name", "rows[2..4]"),
        ("change: {constants: [BONSU = 2]}", "unknown-name", "`BONUS`?"),
        ("change: {rules: {heor: {formulas: [x = 1]}}}", "unknown-name", "`hero`?"),
        ("change: {tables: {weapons: {rows: {Club: 1}}}}", "unknown-name", "under `add`"),
        ("change: {tables: {quality: {rows: {3: 1}}}}", "unknown-name", "`2..4`"),
        ("change: {sheets: {hero: {Smiht: {}}}}", "unknown-name", "`Smith`?"),
        ("change: {sheets: {heor: {Smith: {}}}}", "unknown-name", "`hero`?"),
        (hero("change", "formulas: [n = 1]"), "unknown-name", "under `inputs`"),
        (hero("add", "formulas: [x = 1]"), "duplicate", "under `change`"),
        ("add: {constants: [BONUS = 2]}", "duplicate", "under `change`"),
        ("add: {scales: {size: [1]}}", "duplicate", "under `change`"),
        ("add: {tables: {weapons: {rows: {Axe: 1}}}}", "duplicate", "under `change`"),
        ("add: {notes: {morale: {about: Again.}}}", "duplicate", "under `change`"),
        ("add: {tables: {quality: {rows: {3: 1}}}}", "table-overlap", "two rows for 3"),
        ("remove:\n- tables.quality.rows[2..4]", "table-gap", "2..4"),
        (hero("add", "formulas: [y = inherited]"), "misplaced", "`change`"),
        (hero("change", "formulas: [x = x + 1]"), "cycle", "`inherited`"),
        (modifier("new", "x +1", ", before: lti"), "unknown-name", "`lit`?"),
        ("remove: [rules.hero.formulas.x]", "unknown-name", "removed by `one`"),
        ("remove: [constants.BONUS]", "unknown-name", "removed by `one`"),
    ],
)
def test_mistakes(variant, text, code, words):
    found = rulewright.check(variant(text))
    assert {each.code for each in found} == {code}
    assert all(words in f"{each.message} {each.hint}" for each in found), str(found[0])


CHANGE = hero("change", "formulas: [roll = 1]")
CONFLICTS = [
    (CHANGE, hero("change", "formulas: [roll = 2]")),
    (CHANGE, "remove: [rules.hero.formulas.roll]"),
    ("remove: [rules.hero.formulas.roll]", CHANGE),
    ("remove: [rules.hero]", CHANGE),
    (CHANGE, "remove: [rules.hero]"),
    ("remove: [rules.hero]", hero("add", "formulas: [y = x]")),
    (hero("add", "formulas: [y = x]"), "remove: [rules.hero]"),
    ("add: {constants: [NEW = 1]}", "add: {constants: [NEW = 2]}"),
]


@pytest.mark.parametrize(("one", "two"), CONFLICTS)
def test_a_conflict_shows_both_places(stack, one, two):
    [found] = [each for each in rulewright.check(stack(one, two)) if each.severity == "error"]
    assert found.code == "conflict"
    assert "one.yaml:2" in str(found) and "two.yaml:2" in str(found)


@pytest.mark.parametrize(("one", "two"), CONFLICTS[:3])
def test_a_variant_of_both_settles_a_conflict(stack, variant, one, two):
    stack(one, two)
    both = variant(hero("change", "formulas: [roll = 3]"), "both", "[one.yaml, two.yaml]")
    assert rulewright.load(both).evaluate("hero")["roll"] == 3


def test_variants_of_different_definitions_stack(stack):
    game = rulewright.load(stack(CHANGE, hero("change", "formulas: [x = roll]")))
    assert game.evaluate("hero")["x"] == 3


def test_a_shared_ancestor_applies_once(variant):
    variant("change: {constants: [BONUS = inherited + 1]}", "shared")
    variant(CHANGE, "one", "shared.yaml"), variant("title: Two", "two", "shared.yaml")
    both = variant("change: {constants: [BONUS = inherited * 3]}", "both", "[one.yaml, two.yaml]")
    assert rulewright.load(both).evaluate("hero")["x"] == 21


@pytest.mark.parametrize(
    ("first", "second", "value", "warns"),
    [
        ("x +1", "x * 2", 24, True),
        ("x +1", "x -3", 9, False),
        ("x * 3", "x / 11", 3, False),
        ("x at least 20", "x at most 5", 5, True),
        ("x = 1", "x = 2", 2, True),
        ("x +1", "roll +1", 12, False),
    ],
)
def test_added_modifiers_apply_in_stack_order(stack, first, second, value, warns):
    target = stack(modifier("first", first), modifier("second", second))
    assert rulewright.load(target).evaluate("hero")["x"] == value
    assert [each.code for each in rulewright.check(target)] == ["stack-order"] * warns


def test_variants_that_extend_each_other(variant):
    variant("title: One", "one", "two.yaml")
    [found] = rulewright.check(variant("title: Two", "two", "one.yaml"))
    assert "two.yaml -> one.yaml -> two.yaml" in found.message


def test_a_misspelt_variant(variant, tmp_path):
    variant(CHANGE, "gritty")
    [found] = rulewright.check(f"{tmp_path / 'game'}+grity")
    assert found.hint == "did you mean `gritty`?"


def test_a_variant_may_include(variant, write):
    write("game/variants/parts/more.yaml", CHANGE)
    assert rulewright.load(variant("include: [parts/more.yaml]")).evaluate("hero")["roll"] == 1


def test_a_changed_repeat_that_keeps_only_its_limit_is_warned_of(write_ruleset, problems):
    write_ruleset("rules: {r: {formulas: [x = d6], repeat: {until: x == 6}}}", "base.yaml")
    [found] = problems("extends: base.yaml\nchange: {rules: {r: {repeat: {at_most: 3}}}}")
    assert (found.severity, found.code) == ("warning", "partial-repeat")
    assert "`until`" in found.message
