import re

import pytest
from markdown_it import MarkdownIt

import rulewright
from rulewright.definitions.paths import shipped_names
from support.markup import Markup

GAME = """
title: Fair
credit: By Ann
constants: [TOP_AIM = 6]
scales: {prize: [NONE = 0, GOOSE = 5]}
tables:
  balls:
    key_label: Ball
    columns: {mass: {label: Weight}, code: {hidden: true}}
    rows: {Wood: {mass: 1, code: w9}, Iron: {mass: 3, code: i9}}
  gusts: {assumed: true, source: Weather, rows: {..1: -1, 2..5: 0, 6..: +1}}
rules:
  toss:
    inputs: {who: player, ball: {one_of: balls}, wind: {type: integer, default: 2}}
    formulas:
      - won = prize(d6 + who.Aim - balls[ball].mass + drift)
      - drift = gusts[wind]
    modifiers: {Iron: won at most NONE}
  player:
    inputs: {Arm: {type: integer, max: 4, default: 2, label: Throwing arm}}
    formulas:
      - {formula: Aim = 2 * spare_arm, ruling: One is free.}
      - {formula: spare_arm = Arm - 1, hidden: true}
      - {formula: "best = max(n for n in [1..Arm])", reads: the longest throw}
    modifiers: {strong: {when: Arm > 3, effects: Aim +1}}
    constraints: {cap: Aim <= TOP_AIM}
notes: {cheating: {about: Ask the barker.}}
examples:
  - {name: A giant, rule: player, inputs: {Arm: 4}, expect: {Aim: 7}, printed: {Aim: 4},
     violations: [cap]}
  - {name: A slip, rule: player, expect: {Aim: 9}}
"""
CHAPTERS = """
chapters:
  Getting ready: {about: "Roll up a sleeve.\\n\\n1. Stand.\\n2. Aim.", contents: [rules.player]}
  Playing: {about: Throw., contents: [notes.cheating, rules.toss]}
"""
CALM = """
extends: game.yaml
name: calm
remove: [notes.cheating, rules.toss.modifiers.Iron]
change:
  rules:
    player: {formulas: [best = Arm, Aim = inherited - 1]}
    toss: {formulas: [drift = 0]}
add:
  chapters: {Warming up: {about: Stretch., before: Playing}}
"""


@pytest.fixture(params=["html", "markdown"])
def book(request, run, page):
    if request.param == "html":
        return lambda name: page("book", name)
    return lambda name: Markup(MarkdownIt().enable("table").render(run("book", name).output))


def plain(rules):
    """The book's Markdown, without its links and tags."""
    return re.sub(r"<[^>]*>|\]\(#[^)]*\)|(?<!\\)\[|\\", "", rulewright.to_markdown(rules))


def squeezed(text):
    return "".join(text.split())


def test_both_layouts_say_it_all(book, write_ruleset):
    text = squeezed(book(write_ruleset(GAME)).text)
    for words in [
        "Throwing arm: 4 or less; 2 unless you choose otherwise",
        "Aim = 2 × (Throwing arm − 1) ruling 1 If Throwing arm is more than 3: + 1",
        "Best: the longest throw",
        "Cap: Aim must be at most Top aim (6)",
        "If Ball is Iron: it is at most NONE",
        "Ball Weight Wood 1 Iron 3",
        "1 or less −1 2–5 0 6 or more +1",
        "NONE (0), GOOSE (5)",
        "Ask the barker.",
        "1. Player, Aim: One is free.",
        "Take Throwing arm 4.",
        "Aim is 7, from 2 × (Throwing arm − 1) (3); that is 6; a modifier makes it 7.",
        "That breaks the limit “Cap”.",
        "the document prints Aim 4; its own rules give 7.",
        "Aim is 2, not 9",
        "By Ann",
    ]:
        assert squeezed(words) in text
    assert [each for each in ("spare", "w9", "Weather") if each in text] == []


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("(a + 1) * 2 - (b - 3)", "= (A + 1) × 2 − (B − 3)"),
        ("a * 3 // 2 + 1", "= (A × 3 ÷ 2, rounded down) + 1"),
        ("a / (2 * b)", "= A ÷ (2 × B)"),
        ("-(a + b) ^ 2", "= −((A + B) to the power of 2)"),
        ("(-a) ^ 2", "= (−A) to the power of 2"),
        ("mod(a + 1, 3)", "= the remainder of (A + 1) ÷ 3"),
        ("floor(sqrt(a + 7))", "= the square root of (A + 7), rounded down"),
        ("2 <= d6 <= 3", ": yes if d6 is at least 2 and at most 3"),
        (
            "count(f == 1 for f in faces(3d6))",
            "= the number of the single dice of 3d6 where it is 1",
        ),
        (
            "all(n > a for n in [1..b])",
            ": yes if for every one of the numbers 1 to B, it is more than A",
        ),
        ("if a > b then a + 1 else b", "= (A + 1) if A is more than B; otherwise B"),
        ("max(0, a - b)", "= A − B, but at least 0"),
        ("min(a, b, 3)", "= the lowest of A, B and 3"),
        (
            "if a > b then 1 else if a == b then 2 else 3",
            "= 1 if A is more than B; 2 if A is B; otherwise 3",
        ),
        ("1 <= a < b", ": yes if A is at least 1 and less than B"),
        (
            "not (a > 1 or b != 2) and a in [1, 2]",
            ": yes if (not (A is more than 1 or B is not 2)) and A is 1 or 2",
        ),
        ("(a)d6 + 4d6kh3", "= (as many d6 as A) + (4d6, keeping the highest 3)"),
        ("5d10cs>=8", "= 5d10, counting the dice that show 8 or more"),
        (
            "sum(2 * n for n in [1..a] if n != b)",
            "= the total of (2 × it, for each of the numbers 1 to A (only where it is not B))",
        ),
        ('text("{a + 1} ogres")', "= “[A + 1] ogres”"),
    ],
)
def test_a_formula_reads_as_in_a_rulebook(rules, formula, words):
    rule = "{inputs: {a: integer, b: integer}, formulas: ['x = " + formula + "']}"
    assert f"- X{' ' * words.startswith('=')}{words}\n" in plain(rules(f"rules: {{r: {rule}}}"))


def test_hidden_dice_are_printed_if_a_player_needs_them(rules):
    hidden = "{formula: die = d6, hidden: true}, {formula: idle = d8, hidden: true}"
    text = plain(rules(f"rules: {{r: {{formulas: [twice = die + die, {hidden}]}}}}"))
    assert "- Die = d6\n- Twice = Die + Die\n" in text and "d8" not in text


def test_a_modifier_reads_what_it_changes_as_it_stands(rules):
    wind = "{when: grip < 4, effects: [grip +1, hours * grip]}"
    text = plain(
        rules(f"rules: {{r: {{formulas: [grip = 3, hours = 3], modifiers: {{w: {wind}}}}}}}")
    )
    assert "If Grip is less than 4: + 1" in text
    assert "If Grip (before this change) is less than 4: it × Grip (just after this change)" in text


def test_a_table_gives_its_defaults_and_rates(rules):
    columns = "{cost: {units: {sp: 1/10, gp: 1}}, needs: {type: number, default: 13}}"
    text = plain(
        rules(f"tables: {{t: {{columns: {columns}, rows: {{A: {{cost: 2 sp, needs: n/a}}}}}}}}")
    )
    assert "count 1 sp as 1/10, 1 gp as 1." in text and "| A | 2 sp | 13 |" in text


def test_a_variant_drops_a_dead_choice_but_no_input_that_was_idle_before(write_ruleset):
    inputs = "{Luck: integer, boons: {any_of: [Blessed, Cursed]}}"
    modifiers = "{Blessed: x +1, Cursed: x -1}"
    write_ruleset(f"rules: {{r: {{inputs: {inputs}, formulas: [x = 1], modifiers: {modifiers}}}}}")
    variant = write_ruleset("extends: game.yaml\nremove: [rules.r.modifiers.Blessed]", "v.yaml")
    text = plain(rulewright.load(variant))
    assert "Luck" in text and "any of Cursed" in text and "Blessed" not in text


def test_a_template_is_worded_unless_it_has_a_slip(rules):
    rows = '{1: "{2 * d6} rats", 2: "{max()} bats", 3: "{abs(...)} cats"}'
    text = plain(rules(f"tables: {{t: {{die: d3, holds: template, rows: {rows}}}}}"))
    assert "[2 × d6] rats" in text and "{max()} bats" in text and "{abs(...)} cats" in text


def test_names_link_to_their_definitions(book, write_ruleset):
    html = book(write_ruleset(GAME)).html
    for anchor, name in [
        ("scales-prize", "Prize"),
        ("rules-player-formulas-aim", "Aim"),
        ("rules-player-inputs-arm", "Throwing arm"),
        ("tables-balls", "Balls"),
        ("constants-top-aim", "Top aim"),
    ]:
        assert f'<a href="#{anchor}">{name}</a>' in html


def headings(text):
    return re.findall(r"^###? (\w[\w ]*\w)", text, re.M)


def test_chapters_come_in_the_order_given_with_what_their_rules_read(rules):
    text = plain(rules(GAME + CHAPTERS))
    assert headings(text) == [
        *["Contents", "Getting ready", "Player"],
        *["Playing", "Cheating", "Toss", "Balls", "Gusts"],
        *["Rulings", "Errata", "Credits"],
    ]
    assert "## Getting ready\n\nRoll up a sleeve.\n\n1. Stand.\n2. Aim.\n" in text
    assert text.index("- Drift =") < text.index("- Won =")


def test_what_a_variant_abolished_is_not_in_its_book(write_ruleset):
    write_ruleset(GAME + CHAPTERS)
    text = plain(rulewright.load(write_ruleset(CALM, "calm.yaml")))
    assert headings(text)[1:6] == ["Getting ready", "Player", "Warming up", "Playing", "Toss"]
    assert "Aim = 2 × (Throwing arm − 1) − 1 ◆" in text and "Best = Throwing arm ◆" in text
    gone = ["barker", "Iron:", "Gusts", "Wind", "longest throw"]
    assert [each for each in gone if each in text] == []


def test_chapters_and_headings_are_wording_only(write_ruleset):
    bare = GAME.replace("    key_label: Ball\n", "").replace("mass: {label: Weight}, ", "")
    found = rulewright.diff(write_ruleset(bare, "a.yaml"), write_ruleset(GAME + CHAPTERS, "b.yaml"))
    assert (found.changes, len(found.rewordings)) == ((), 4)


@pytest.mark.parametrize(
    ("chapter", "words"),
    [
        ("{contents: [player]}", "write `rules.player`"),
        ("{contents: [tables.bals]}", "did you mean `tables.balls`?"),
        ("{before: Other}", "`before` is for a chapter that a variant adds"),
    ],
)
def test_a_slip_in_a_chapter(write_ruleset, chapter, words):
    [found] = rulewright.check(write_ruleset(f"{GAME}chapters: {{One: {chapter}}}"))
    assert words in str(found)


@pytest.mark.parametrize("name", shipped_names())
def test_every_link_has_one_target(page, name):
    found = page("book", name)
    anchors = found.values("id")
    assert len(anchors) == len(set(anchors))
    assert {link[1:] for link in found.values("href")} <= set(anchors)


def test_an_empty_ruleset(book, write_ruleset):
    assert "Nothing" in book(write_ruleset("title: Nothing")).text


def test_a_missing_ruleset(run):
    assert run("book", "nowhere.yaml").exit_code == 2
