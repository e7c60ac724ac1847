"""What a game master's variants usually do, and what the first lines say of them."""

import json
import shlex
from fractions import Fraction

import pytest

import rulewright
from support.diffs import confirm

GAME = """
title: Locks
scales:
  heat: [COLD = 0, HOT = 2]
rules:
  tool:
    inputs: {bonus: {type: integer, min: 0, max: 2}}
    formulas: [edge = bonus]
  thief:
    inputs:
      Hands: {type: integer, min: 1, max: 5}
      perks: {any_of: [Lucky]}
      bag: {list_of: tool}
    formulas:
      - pool = Hands + sum(t.edge for t in bag)
      - {formula: lift = 10 * Hands, unit: kg}
    modifiers: {Lucky: pool +1}
  crack:
    inputs: {who: thief}
    formulas: [roll = 2d6, open = roll + who.pool >= 12, alarm = heat(roll - 10)]
sheets:
  thief: {Magpie: {Hands: 4}}
examples:
  - {name: A safe, rule: crack, inputs: {who: Magpie}, odds: {open: {true: 5/12}}}
"""
DARK = ("{who: thief}", "{who: thief, dark: {type: boolean, default: false}}")
DARKER = ("heat(roll - 10)]", "heat(roll - 10)]\n    modifiers: {dark: roll -1}")


@pytest.fixture
def sides(write_ruleset):
    def sides(*replacements):
        text = GAME
        for old, new in zip(replacements[::2], replacements[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        return write_ruleset(GAME, "old/game.yaml"), write_ruleset(text, "new/game.yaml")

    return sides


@pytest.mark.parametrize(
    "edit", [("t.edge for t in", "each.edge for each in"), ("pool +1", "pool = pool + 1")]
)
def test_another_spelling_is_no_change(sides, edit):
    assert not rulewright.diff(*sides(*edit))


def test_swapping_the_variables_of_two_fors_is_a_change(rules):
    text = "rules: {r: {formulas: ['x = [%s for a in [1, 2] for b in [5]]']}}"
    assert rulewright.diff(rules(text % "a - b", "a.yaml"), rules(text % "b - a", "b.yaml"))


def test_a_new_title_is_wording(sides):
    found = rulewright.diff(*sides("title: Locks", "title: Keys"))
    assert (found.changes, [each.path for each in found.rewordings]) == ((), ["title"])


@pytest.mark.parametrize(
    ("edit", "own", "moved"),
    [
        (("[Lucky]", "[Lucky, Deft]", "pool +1", "pool +1, Deft: pool +3"), {"perks": ["Deft"]}, 3),
        (
            (
                "      bag:",
                "      help: {type: integer, min: 0, default: 0}\n      bag:",
                "Hands + sum",
                "Hands + 2 * help + sum",
            ),
            {"help": 1},
            2,
        ),
    ],
)
def test_a_new_choice_or_input_is_shown_in_use(sides, run, edit, own, moved):
    pair = sides(*edit)
    found = rulewright.diff(*pair, budget=2_000_000)
    [search] = found.searches
    assert (search.found, found.effects) == (None, ())
    assert search.one_sided.new == {"Hands": 1, **own}
    [printed] = json.loads(run("diff", *pair, "--json", "--budget", 2_000_000).stdout)["searches"]
    shown = (json.loads(run(*shlex.split(c)[1:], "--json").stdout) for c in printed["commands"])
    assert [each["values"]["pool"] for each in shown] == [1, 1 + moved]


def test_another_change_does_not_hide_a_values_own(sides):
    edits = (
        "edge = bonus",
        "edge = bonus + 1",
        "pool +1",
        "pool +1, ace: {when: Hands == 5, effects: pool +1}",
    )
    found = rulewright.diff(*sides(*edits))
    [search] = (each for each in found.searches if each.value == "pool")
    assert search.found.inputs == {"Hands": 5}
    assert [each.path for each in search.found.causes] == ["rules.thief.modifiers.ace"]


def test_vary_takes_an_input_that_one_side_lacks(sides, run):
    pair = sides(*DARK, *DARKER)
    asked = ["--rule", "crack.open", "who=Magpie", "--vary", "dark"]
    assert run("diff", *pair, *asked).stdout.split()[-3:] == ["41.67%", "→", "27.78%"]
    assert run("diff", *pair[::-1], *asked).stdout.split()[-3:] == ["27.78%", "→", "41.67%"]


def test_a_sheet_is_taken_by_name_and_tried_once(sides, run):
    pair = sides("10 * Hands", "20 * Hands")
    found = rulewright.diff(*pair, sheets=["magpie"])
    assert [(e.inputs, e.old, e.new) for e in found.effects if e.case] == [("Magpie", 40, 80)]
    assert run("diff", *pair, "--sheet", "Magpie").exit_code == 1


def test_two_variants_are_tried_on_the_examples_of_their_base(write_ruleset):
    write_ruleset(GAME, "game.yaml")
    change = "extends: game.yaml\nchange: {rules: {crack: {formulas: [roll = 2d6 + %d]}}}"
    pair = [rulewright.load(write_ruleset(change % n, f"{n}.yaml")) for n in (1, 2)]
    [effect] = (e for e in rulewright.diff(*pair).effects if e.value == "open")
    assert (effect.case, effect.old[True], effect.new[True]) == (
        "A safe",
        Fraction(21, 36),
        Fraction(26, 36),
    )
    confirm(effect, *pair)


def test_examples_of_one_name_stay_apart(sides):
    second = "examples:\n  - {name: A safe, rule: crack, inputs: {who: {Hands: 1}}, violations: []}"
    found = rulewright.diff(*sides("examples:", second, "roll = 2d6", "roll = 2d6 + 1"))
    assert len({each.case for each in found.effects if each.case}) == 2


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("10 * Hands, unit: kg", "22 * Hands, unit: lb"), "40 kg → 88 lb"),
        (("roll = 2d6", "roll = d11 + 1"), "mean stays 7.00, standard deviation 2.42 → 3.16"),
        (("roll - 10", "roll - 9"), "HOT: 2.78% → 8.33%"),
        (("10 * Hands", "10 * Hands + Hands // 5"), "comes out differently, but other inputs do."),
        (("10 * Hands", "40 / (Hands - 4)"), "cases could not be compared."),
        (
            (
                "HOT",
                "WARM",
                "who: thief}",
                "who: thief, on: boolean}",
                "Magpie},",
                "Magpie, on: true},",
            ),
            "No sheet or example that fits both sides",
        ),
    ],
)
def test_the_words_do_not_mislead(sides, run, edit, words):
    assert words in " ".join(run("diff", *sides(*edit), "--budget", 2_000_000).stdout.split())


def test_three_inputs_that_must_all_match_are_found(rules):
    text = "rules: {r: {inputs: {a: integer, b: integer, c: integer}, formulas: [x = %s]}}"
    rare = "if a == 73 and b == 17 and c == 311 then 1 else 0"
    [effect] = rulewright.diff(rules(text % 0, "a.yaml"), rules(text % rare, "b.yaml")).effects
    assert effect.inputs == {"a": 73, "b": 17, "c": 311}
