import json
import shlex
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

import rulewright
from support.diffs import confirm

EXAMPLES = Path(__file__).parent.parent / "examples"
TAVERN, ROWDY = EXAMPLES / "tavern.yaml", EXAMPLES / "rowdy.yaml"


@pytest.fixture
def formulas(rules):
    def formulas(inputs, old, new, **options):
        text = 'rules: {{r: {{inputs: {{{}}}, formulas: ["x = {}"]}}}}'
        sides = (
            rules(text.format(inputs, old), "old.yaml"),
            rules(text.format(inputs, new), "new.yaml"),
        )
        found = rulewright.diff(*sides, **options)
        for effect in found.effects:
            confirm(effect, *sides)
        return found

    return formulas


def test_sheets_move_and_become_illegal_for_named_causes():
    found = rulewright.diff(TAVERN, ROWDY)
    moved = {(e.inputs, e.value): e for e in found.effects if isinstance(e.inputs, str)}
    assert {key: (e.old, e.new) for key, e in moved.items()} == {
        ("Smith", "Stamina"): (8, 9),
        ("Smith", "force"): (5, 6),
        ("Sailor", "Stamina"): (5, 7),
    }
    assert [c.path for c in moved["Smith", "force"].causes] == ["tables.weapons.rows.Stool"]
    [flip] = found.legality
    assert (flip.inputs, flip.constraint, flip.old, flip.margin) == ("Sailor", "budget", None, 1)
    assert found.findings[0].lead is flip


def test_a_head_shot_leads_the_apocalypse_diff():
    lead = rulewright.diff("tft", "tft-apocalypse", rule="attack.hit", budget=3_000_000).effects[0]
    assert lead.inputs == {"DX": 12, "aim": "Head"}
    assert (lead.old[True], lead.new[True]) == (Fraction(5, 54), Fraction(17, 864))
    causes = {each.path for each in lead.causes}
    assert "rules.attack.modifiers.aimed" in causes
    assert "rules.attack.modifiers.Rear" not in causes


def test_in_a_stack_each_effect_names_its_own_variant(write_ruleset):
    base = write_ruleset(
        """
        rules: {r: {inputs: {n: integer}, formulas: [a = n + 1, b = n + 2]}}
        sheets: {r: {One: {n: 1}}}
        """
    )
    for name in "ab":
        change = f"change: {{rules: {{r: {{formulas: [{name} = 0]}}}}}}"
        write_ruleset(f"extends: ../game.yaml\n{change}", f"variants/no-{name}.yaml")
    found = rulewright.diff(base, f"{base}+no-a+no-b")
    blamed = {(e.value, *(c.variant for c in e.causes)) for e in found.effects}
    assert blamed == {("a", "no-a"), ("b", "no-b")}


def test_a_change_with_no_effect_is_proved_so_only_where_all_inputs_were_tried(formulas):
    [few] = formulas("n: {type: integer, min: 1, max: 6}", "2 * n", "n + n").searches
    assert (few.found, few.exhaustive, few.tried) == (None, True, 6)
    [many] = formulas("n: integer", "2 * n", "n + n", budget=2_000_000).searches
    assert (many.found, many.exhaustive) == (None, False)


RANGE = "{type: integer, min: 1, max: 1000}"


@pytest.mark.parametrize(
    ("inputs", "new", "simplest"),
    [
        (
            "n: {type: integer, min: 1, max: 500}",
            "if mod(3 * n, 503) == 430 then 1 else 0",
            {"n": 311},
        ),
        ("n: integer", "if n > 4710 then 1 else 0", {"n": 4711}),
        ("n: integer", "if n < -30 then 1 else 0", {"n": -31}),
        ("n: number", "if n > floor(n) then 1 else 0", None),
        (
            f"a: {RANGE}, b: {RANGE}, c: {RANGE}",
            "if mod(7 * a + 11 * b + 13 * c, 500) == 333 then 1 else 0",
            None,
        ),
        (
            "ns: {list_of: {type: integer, min: 0}}",
            "if length(ns) > 2 then 1 else 0",
            {"ns": [0, 0, 0]},
        ),
        (
            "picks: {any_of: [A, B, C]}",
            "if length(picks) == 2 then 1 else 0",
            {"picks": ["A", "B"]},
        ),
        ("word: text", "if word == 'key' then 1 else 0", {"word": "key"}),
        ("n: {type: integer, min: 0}", "if d20 + n > 60 then 1 else 0", {"n": 41}),
    ],
)
def test_a_rare_difference_is_found_and_shrunk(formulas, inputs, new, simplest):
    [effect] = formulas(inputs, "0", new).effects
    assert simplest in (None, effect.inputs)


def test_the_search_reaches_into_nested_rules_and_lists(write):
    edited = TAVERN.read_text().replace(
        "defender.coat", "if attacker.force == 6 then padding(0) else defender.coat"
    )
    [search] = rulewright.diff(TAVERN, write("new.yaml", edited)).searches
    assert search.found.inputs["attacker"] == {"Brawn": 6, "Wits": 1, "gear": [{"kind": "Stool"}]}


def test_a_failure_or_a_spent_budget_on_one_side_is_reported_and_the_rest_goes_on(rules):
    text = """
        rules:
          fails: {inputs: {n: integer}, formulas: [x = %s]}
          heavy: {inputs: {n: integer}, formulas: [x = %s]}
          plain: {inputs: {n: integer}, formulas: [x = %s]}
        sheets: {fails: {F: {n: 0}}, heavy: {H: {n: 0}}, plain: {P: {n: 0}}}
    """
    old = rules(text % ("n", "d6 + n", "n"), "old.yaml")
    new = rules(text % ("1 / n", "d999 * d999 * d999 + n", "n + 1"), "new.yaml")
    found = rulewright.diff(old, new, budget=1_000_000)
    assert [(o.rule, o.side, o.over_budget) for o in found.obstacles] == [
        ("fails", "new", False),
        ("heavy", "new", True),
    ]
    assert ("P", 0, 1) in [(e.inputs, e.old, e.new) for e in found.effects]


def test_unrelated_games_are_lined_up_by_topic():
    found = rulewright.diff("instant-fuzion", "cyberpunk-rating")
    topics = {each.name: each for each in found.topics}
    assert (found.related, found.effects) == (False, ())
    assert "AP: armour -2 stage" in [each.text for each in topics["armour piercing"].new]
    assert topics["armour piercing"].old
    assert not topics["aimed shots"].old


def test_the_exit_status_is_that_of_diff(run):
    pairs = [(TAVERN, TAVERN), (TAVERN, ROWDY), (TAVERN, "gone.yaml")]
    assert [run("diff", *pair, "--budget", 1).exit_code for pair in pairs] == [0, 1, 2]


def test_each_printed_command_can_be_pasted_and_shows_the_difference(run):
    printed = json.loads(run("diff", TAVERN, ROWDY, "--json").stdout)
    searches = [each for each in printed["searches"] if each["found"]]
    assert len(searches) == 4
    for search in searches:
        old, new = (
            json.loads(run(*shlex.split(c)[1:], "--json").stdout) for c in search["commands"]
        )
        assert any(old.get(key) != new.get(key) for key in ("values", "odds", "violations"))


def test_a_sheet_file_and_typed_inputs_are_tried_first(run, write):
    sheet = write("ogre.yaml", "Brawn: 6\nWits: 6\n")
    lines = run("diff", TAVERN, ROWDY, "--sheet", sheet).stdout.splitlines()
    assert "ogre.yaml" in lines[4]
    typed = run("diff", TAVERN, ROWDY, "--rule", "fighter.Stamina", "Brawn=3", "Wits=6").stdout
    assert "Stamina  6 → 9" in typed
    assert "BUDGET" not in typed


def test_vary_gives_a_before_and_after_table(run):
    arguments = ["diff", TAVERN, ROWDY, "--rule", "fighter.Stamina", "--vary", "Brawn=1..2"]
    rows = run(*arguments, "--vary", "Wits=1,4").stdout.splitlines()[-2:]
    assert [row.split() for row in rows] == [
        ["1", "2", "2", "→", "4"],
        ["2", "4", "4", "→", "6"],
    ]
    assert run(*arguments, "Wits=1").exit_code == 0
    assert "| 2 | 4 → 6 |" in run(*arguments, "Wits=4", "--markdown").stdout


def test_markdown_keeps_a_designers_text_as_text(run, write):
    hostile = TAVERN.read_text().replace("Smith", "<b>*S*</b>")
    old, new = write("a.yaml", hostile), write("b.yaml", hostile.replace("2 * Brawn", "3 * Brawn"))
    printed = run("diff", old, new, "--markdown", "--all", "--budget", 500_000).stdout
    assert r"\<b\>\*S\*\</b\>" in printed
    assert "**`3`**" in printed


def test_a_git_revision_brings_its_own_includes_and_bases(
    run, write_ruleset, tmp_path, monkeypatch
):
    def git(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        subprocess.run(
            ["git", *identity, *arguments], cwd=tmp_path, check=True, capture_output=True
        )

    write_ruleset("include: part.yaml", "base/ruleset.yaml")
    write_ruleset("rules: {r: {formulas: [x = 1]}}", "base/part.yaml")
    variant = write_ruleset("extends: ../base", "mine/rules.yaml")
    git("init")
    git("add", ".")
    git("commit", "-m", "Start")
    write_ruleset("rules: {r: {formulas: [x = 2]}}", "base/part.yaml")
    monkeypatch.chdir(variant.parent)
    for revision in ("HEAD:rules.yaml", "HEAD:mine/rules.yaml", f"HEAD:{variant}"):
        [change] = rulewright.diff(revision, "rules.yaml").changes
        assert (change.old, change.new) == ("x = 1", "x = 2")
        assert change.old_location.file == "HEAD:base/part.yaml"
    assert "has no `gone.yaml`" in run("diff", "HEAD:gone.yaml", "rules.yaml").stderr
    assert "git says" in run("diff", "HEAD~9:rules.yaml", "rules.yaml").stderr
