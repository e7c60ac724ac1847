"""The first screen of a diff: one finding for each house rule, and a true case for each."""

import json
import re
import textwrap
from fractions import Fraction
from functools import cache

import pytest

import rulewright
from rulewright.render.views.diffs import diff_view

SEA = """
constants: [WAGE = 5]
tables:
  guns: {rows: {Swivel: {dice: 1d4}, Cannon: {dice: 2d6}}}
  reach: {rows: {Near: 0, Mid: -2, Far: -4}}
rules:
  ship:
    inputs:
      hull: {type: integer, min: 1, max: 10}
      crew: {type: integer, min: 1, max: 10, label: Hands}
      gun: {one_of: guns, default: Cannon}
    formulas:
      - {formula: hp = 10 * hull, label: Hit points}
      - {formula: cargo = 4 * hull, unit: tons}
      - price = 20 * hull + WAGE * crew
    constraints: {manned: crew >= 3}
  salvo:
    inputs:
      by: ship
      range: {one_of: reach, default: Near}
      swell: {type: integer, min: 0, max: 3, default: 0}
    formulas:
      - aim = d20 + by.crew + reach[range] - swell
      - hit = aim >= 14
      - damage = if hit then roll(guns[by.gun].dice) else 0
"""
CASES = """
sheets: {ship: {Gull: {hull: 5, crew: 4}}}
examples:
  - {name: A swell spoils the aim, rule: salvo, inputs: {by: Gull, swell: 2}, violations: []}
"""
HOUSE = """
change:
  constants: [{formula: WAGE = 6, source: Wages}]
  rules:
    ship: {formulas: [{formula: hp = 30 * hull, source: Tough ships}]}
    salvo:
      formulas:
        - {formula: hit = aim >= 12, source: Easy hits}
        - formula: damage = if hit then 2 * roll(guns[by.gun].dice) else 0
          source: Deadly guns
"""


@pytest.fixture
def sides(write_ruleset):
    def sides(variant, game=SEA + CASES):
        base = write_ruleset(game, "sea.yaml")
        return base, write_ruleset(f"extends: sea.yaml\n{textwrap.dedent(variant)}", "house.yaml")

    return sides


@pytest.fixture
def edited(write_ruleset):
    def edited(*edits, game=SEA + CASES):
        text = game
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        return write_ruleset(game, "old.yaml"), write_ruleset(text, "new.yaml")

    return edited


def words(done):
    return " ".join(done.stdout.split())


def by_title(found):
    return {each.title: each for each in found.house_rules}


@pytest.mark.parametrize("game", [SEA + CASES, SEA])
def test_each_heading_is_one_finding_and_the_largest_is_first(sides, game):
    pair = sides(HOUSE, game)
    found = rulewright.diff(*pair)
    assert list(by_title(found)) == ["Tough ships", "Deadly guns", "Easy hits", "Wages"]
    for case in (case for each in found.house_rules for case in each.cases):
        for rules in map(rulewright.load, pair):
            assert not rules.evaluate(case.rule, case.inputs, seed=1).violations


def test_a_house_rules_own_part_is_told_from_that_of_another(sides):
    case = by_title(rulewright.diff(*sides(HOUSE)))["Deadly guns"].cases[0]
    [damage] = case.figures
    # The Gull hits on 12 or more, and with Easy hits on 10 or more.
    assert (case.inputs, damage.value) == ({"by": "Gull", "swell": 2}, "damage")
    means = [each.mean for each in (damage.old, damage.without, damage.new)]
    assert means == [Fraction(9, 20) * 7, Fraction(11, 20) * 7, Fraction(11, 20) * 14]


def test_a_house_rule_is_not_credited_with_what_another_does(sides):
    idle = HOUSE.replace("2 * roll(guns[by.gun].dice)", "roll(guns[by.gun].dice) + 0")
    guns = by_title(rulewright.diff(*sides(idle)))["Deadly guns"]
    assert (guns.size, guns.cases) == (0, ())


def test_the_terminal_markdown_and_the_page_tell_it_in_labels(sides, run):
    pair = sides(HOUSE)
    found = rulewright.diff(*pair)
    page = re.sub("<[^>]*>", "", rulewright.to_html(found))
    for text in (run("diff", *pair).stdout, rulewright.to_markdown(found), page):
        story = text[text.index("Tough ships") : text.index("What changed")]
        assert re.search(r"Ship: Gull\W+Hit points\W+50 → 150", story)
        assert "hp" not in story and "A swell spoils" not in text


def test_a_stack_has_one_finding_for_each_variant(write_ruleset):
    base = write_ruleset(SEA + CASES)
    for name, factor in (("stout", 11), ("iron", 50)):
        value = {"stout": "cargo", "iron": "hp"}[name]
        change = f"change: {{rules: {{ship: {{formulas: [{value} = inherited * {factor} / 10]}}}}}}"
        write_ruleset(f"extends: ../game.yaml\n{change}", f"variants/{name}.yaml")
    assert list(by_title(rulewright.diff(base, f"{base}+stout+iron"))) == ["iron", "stout"]


def test_edits_with_no_heading_stand_alone_and_keep_their_text(edited, run):
    pair = edited("10 * hull", "20 * hull", "WAGE = 5", "WAGE = 6")
    said = words(run("diff", *pair))
    assert re.search(r"Hit points in Ship .* 50 → 100 .*WAGE .* 120 → 124", said)
    assert re.search(r"- hp = 10 \* hull \S*old.yaml:\d+:\d+ .* \+ hp = 20 \* hull", said)


def test_a_new_rule_choice_and_input_each_show_a_figure(sides):
    added = """
        add:
          tables: {guns: {rows: {Mortar: {dice: 4d6}}}}
          rules:
            salvo:
              inputs: {fog: {type: boolean, default: false}}
              modifiers: {fog: {effects: aim -3, source: Weather}}
            mutiny: {source: Mutiny, formulas: [rises = 2d6 >= 10]}
    """
    found = by_title(rulewright.diff(*sides(added)))
    [rises] = found["Mutiny"].cases[0].figures
    assert (rises.old, rises.new[True]) == (None, Fraction(1, 6))
    fog = found["Weather"].cases[0]
    assert fog.inputs["fog"] and fog.figures[0].old[True] - fog.figures[0].new[True] == Fraction(
        3, 20
    )
    [damage] = (e for e in found["Other changes"].cases[0].figures if e.value == "damage")
    assert damage.new.mean == Fraction(9, 20) * 14


@pytest.mark.parametrize("rule", [None, "ship.half"])
def test_two_changes_to_one_value_are_both_shown(sides, rule):
    added = """
        add:
          rules:
            ship:
              modifiers:
                tiny: {when: hull == 1, effects: hp -5, source: Small boats}
                huge: {when: hull == 10 and crew == 10, effects: hp +5, source: Flagships}
    """
    game = SEA.replace("      - price", "      - half = hp / 2\n      - price") + CASES
    found = by_title(rulewright.diff(*sides(added, game), rule=rule))
    halves = {
        name: [(e.old, e.new) for e in each.cases[0].figures if e.value == "half"]
        for name, each in found.items()
    }
    assert halves == {"Small boats": [(5, Fraction(5, 2))], "Flagships": [(50, Fraction(105, 2))]}


def test_a_changed_unit_is_an_effect_even_with_the_same_number(edited, run):
    pair = edited("unit: tons", "unit: casks")
    found = rulewright.diff(*pair)
    assert (found.effects[0].old, found.effects[0].units) == (20, ("tons", "casks"))
    assert [each.verdict for each in found.searches] == ["differs"] and not found.proved_equal
    assert "20 tons → 20 casks" in words(run("diff", *pair))
    assert not rulewright.diff(*edited("label: Hit points", "label: Hit points, unit: HP")).changes


def test_a_removed_table_is_told_from_a_new_one(edited, run):
    said = words(run("diff", *edited("reach", "spans")))
    assert "What is new spans (added table) What is gone reach (removed table)" in said


def test_an_input_that_is_no_longer_read_is_said_to_be_so(edited, run):
    pair = edited(" - swell", "")
    assert rulewright.diff(*pair).unread == ("salvo.swell",)
    said = words(run("diff", *pair))
    assert "Swell is no longer read" in said and "salvo.swell (this input is no longer" in said


def test_a_fight_past_the_budget_is_not_compared(edited, run):
    fight = """
  siege:
    inputs: {wall: {type: integer, default: 900}}
    formulas: [left = wall - d100 * d6, falls = left <= 0]
    repeat: {until: falls, next: [wall = left], at_most: 99}
sheets: {siege: {Fort: {}}}
"""
    asked = ["diff", *edited("d6, falls", "d8, falls", game=SEA + fight), "--budget", 500_000]
    whole, narrowed = (words(run(*asked, *more)) for more in ([], ["--rule", "siege"]))
    for said in (whole, narrowed):
        assert "not compared" in said and "--samples" in said
        assert "no difference" not in said.lower()
    assert "`--rule siege`" in whole and "--rule" not in narrowed
    searches = json.loads(run(*asked, "--json").stdout)["searches"]
    assert {each["verdict"] for each in searches} == {"not compared"}


def test_one_rule_answers_for_the_constraints_of_its_inputs(edited):
    found = rulewright.diff(*edited("crew >= 3", "crew >= 5"), rule="salvo")
    assert [(each.constraint, each.margin) for each in found.legality] == [("by.manned", 1)]
    unwritten = rulewright.diff(*edited("crew >= 3", "crew >= 5", game=SEA), rule="salvo")
    assert [each.found.constraint for each in unwritten.searches] == ["manned"]


@pytest.mark.parametrize(
    ("edit", "is_the_same"),
    [
        (("10 * hull", "5 * hull + hull * 5"), True),
        (("aim >= 14", "aim > 13"), True),
        (("WAGE * crew", "pay\n      - pay = crew * WAGE"), True),
        (("10 * hull", "hull * 10", "crew >= 3", "crew >= 2"), False),
        (("10 * hull", "hull * 10", "WAGE * crew", "WAGE * crew\n      - mast = hull"), False),
        (("10 * hull", "hull * 10", "max: 3", "max: 4"), False),
    ],
)
def test_a_rewrite_is_said_to_be_the_same_only_if_all_of_it_is(edited, run, edit, is_the_same):
    second_line = run("diff", *edited(*edit), "--budget", 9_000_000).stdout.splitlines()[1]
    assert second_line.startswith("The same rules: every change is proved") is is_the_same


def test_a_third_ruleset_is_refused(run):
    done = run("diff", "a", "b", "c")
    assert done.exit_code == 2 and "`diff` takes two rulesets" in done.stderr


@cache
def shipped(old, new):
    return rulewright.diff(old, new)


def test_the_rating_fits_on_150_lines_and_has_the_authors_changes():
    found = shipped("cyberpunk-2020", "cyberpunk-rating")
    lines = list(map(str, diff_view(found).lines(100)))
    assert sum(len(textwrap.wrap(each, 92)) or 1 for each in lines) <= 150
    said = " ".join(" ".join(lines).split())
    for each in (
        r"Level 10 Cost 10 → 55 IP",
        r"Character points \d+",
        r"BODY 4 Lift 160 kg → 160 lb",
        r"Force mean 14.00 points → 4 WR",
        r"WR 2, Margin 0 .*? Pips lost 8 → 2 by Margin: at 0, 8 → 2; at 2, 8 → 4; at 4, stays 8",
        r"Called shot \w+ Leg Hit 10.00% → 40.00%",
    ):
        assert re.search(each, said)
    assert not re.search(r"[a-z]_[a-z]", said[: said.index("What breaks")])


@pytest.mark.parametrize(
    "pair", [("cyberpunk-2020", "cyberpunk-rating"), ("tft", "tft-apocalypse")]
)
def test_each_value_has_one_verdict_and_each_figure_is_real(pair):
    found, new = shipped(*pair), rulewright.load(pair[1])
    moved = {(each.rule, each.value) for each in found.effects}
    for case in (case for each in found.house_rules for case in each.cases):
        assert not case.breaks
        for figure in case.figures:
            moved |= {(case.rule, figure.value)} if figure.old is not None else set()
            is_rolled = isinstance(figure.new, rulewright.Odds)
            odds = new.odds(case.rule, figure.value, case.inputs)
            assert dict(odds) == (dict(figure.new) if is_rolled else {figure.new: 1})
    quiet = {(e.rule, e.value) for e in found.searches if not (e.found or e.one_sided)}
    assert moved and quiet and not moved & quiet
    assert len({(each.rule, each.value) for each in found.searches}) == len(found.searches)


def test_the_called_shot_is_found():
    searches = shipped("cyberpunk-2020", "cyberpunk-rating").searches
    [hit] = (each.found for each in searches if (each.rule, each.value) == ("attack", "hit"))
    assert hit.inputs["called"].endswith("Leg") and hit.new[True] - hit.old[True] == Fraction(3, 10)


def test_the_apocalypse_no_longer_reads_the_distance():
    assert "range_modifier.distance" in shipped("tft", "tft-apocalypse").unread


def test_bullets_lose_damage_with_range():
    [rule] = rulewright.diff("cyberpunk-rating", "cyberpunk-rating+kinetic-range").house_rules
    case = rule.cases[0]
    lost = [each.without - each.new for each in case.across]
    assert (case.inputs["ammo"], lost) == ("Rail", [0, 0, 1, 2, 3])


def test_one_value_is_moved_only_by_the_edits_to_a_sheet_that_it_reads(edited):
    aside = edited("hull: 5", "hull: 6", "aim >= 14", "aim >= 15")
    assert [c.key[0] for c in rulewright.diff(*aside, rule="salvo.hit").changes] == ["rules"]
    effect = rulewright.diff(*edited("crew: 4", "crew: 6"), rule="salvo.hit").effects[0]
    assert (effect.old[True], effect.new[True]) == (Fraction(9, 20), Fraction(11, 20))


def test_a_value_that_one_side_lacks_is_not_called_the_same(edited, run):
    pair = edited("WAGE * crew", "WAGE * crew\n      - mast = hull")
    assert "Only the new side has `mast`" in words(run("diff", *pair, "--rule", "ship.mast"))


def test_a_proof_within_bounds_gives_them_and_a_missing_proof_says_why_once(edited, run):
    game = "rules: {r: {inputs: {ns: {list_of: integer}}, formulas: [a = 2 * sum(ns)]}}"
    said = words(run("diff", *edited("2 * sum(ns)", "sum(n + n for n in ns)", game=game)))
    assert re.search(r"equal within these bounds: .*ns.* at most \d+ items", said)
    assert "The same rules" not in said
    game = "rules: {r: {inputs: {n: integer}, formulas: [a = d6 + n, b = d8 + n]}}"
    pair = edited("d6 + n", "n + d6", "d8 + n", "n + d8", game=game)
    said = words(run("diff", *pair, "--budget", 1_000_000))
    assert (said.count("no difference found in"), said.lower().count("not proved")) == (2, 1)


FLEET = """
  duel:
    inputs:
      a: {type: ship, default: Gull}
      b: {type: ship, default: Tern}
    formulas:
      - wins = salvo(by=a).damage >= 2
      - loses = not wins and salvo(by=b).damage >= 2
    repeat: {until: wins or loses, at_most: 2}
    show: [wins]
sheets: {ship: {Gull: {hull: 5, crew: 4}, Tern: {hull: 2, crew: 6}}}
examples:
  - {name: A swell, rule: salvo, inputs: {by: Gull, swell: 2}, violations: []}
"""
FULL_CREWS = """
change:
  rules:
    ship: {constraints: {manned: {require: crew >= 5, source: Full crews}}}
    salvo: {formulas: [{formula: hit = aim >= 12, source: Easy hits}]}
"""


def wins_in_two_rounds(first, second):
    first, second = Fraction(first, 20), Fraction(second, 20)
    return first + (1 - first) * (1 - second) * first


def test_a_default_fight_is_shown_even_if_a_fighter_becomes_illegal(sides, run):
    pair = sides(FULL_CREWS, SEA + FLEET)
    case = by_title(rulewright.diff(*pair, rule="duel.wins"))["Easy hits"].cases[0]
    [wins] = case.figures
    assert wins.old[True] == wins_in_two_rounds(11, 13)
    assert wins.new[True] == wins_in_two_rounds(13, 15)
    said = words(run("diff", *pair, "--rule", "duel.wins"))
    assert re.search("Duel: A Gull, B Tern .* not a legal case: Gull breaks manned", said)


def test_a_legal_sheet_stands_in_for_one_that_becomes_illegal(sides):
    cases = by_title(rulewright.diff(*sides(FULL_CREWS, SEA + FLEET)))["Easy hits"].cases
    assert {each.inputs["by"] for each in cases if each.rule == "salvo"} == {"Tern"}


def test_a_short_diff_shows_each_rule_and_labelled_value_that_moves(edited):
    game = SEA.replace("aim = d20", "{label: Aim, formula: 'aim = d20")
    game = game.replace("- swell\n", "- swell'}\n") + FLEET
    [rule] = rulewright.diff(*edited("Near: 0", "Near: 1", game=game)).house_rules
    shown = {(case.rule, each.value) for case in rule.cases for each in case.figures}
    assert shown >= {("salvo", "hit"), ("salvo", "aim"), ("duel", "wins")}


def test_a_removal_and_an_unread_input_are_not_laid_at_another_door(sides, run):
    house = """
        remove: [tables.guns.rows.Swivel, tables.reach]
        change:
          tables: {guns: {source: Big guns, cells: {Cannon: {dice: 3d6}}}}
          rules: {salvo: {formulas: [{formula: aim = d20 + by.crew, source: Calm seas}]}}
    """
    pair = sides(house, SEA.replace("one_of: reach", "one_of: [Near, Mid, Far]") + CASES)
    found = by_title(rulewright.diff(*pair))
    assert [each.key[-1] for each in found["Big guns"].changes] == ["Cannon"]
    unread = {name: {n for case in e.cases for n in case.unread} for name, e in found.items()}
    assert "swell" in unread["Calm seas"] and not unread["Big guns"]
    said = words(run("diff", *pair))
    assert "1 breaking, 2 inputs no longer read. Tables gone: Reach." in said
    assert re.search(r"Other changes .* guns\[Swivel\] removed, reach removed", said)


def test_a_row_that_nobody_in_the_case_uses_is_no_cause(edited):
    game = SEA.replace("aim >= 14", "aim >= 24") + FLEET  # Most rolls never come to the gun.
    pair = edited("1d4", "1d6", "2d6", "1d12", game=game)
    written = [each for each in rulewright.diff(*pair).effects if each.case]
    assert {cause.key[-1] for each in written for cause in each.causes} == {"Cannon"}


@pytest.mark.parametrize(
    ("second", "said"),
    [("aim -1", "it and second cancel out"), ("aim = d20", "undone by second")],
)
def test_a_house_rule_that_another_undoes_is_said_to_be_so(write_ruleset, run, second, said):
    base = write_ruleset(SEA + CASES)
    variants = {
        "first": "change: {rules: {salvo: {formulas: [aim = inherited + 1]}}}",
        "second": "add: {rules: {salvo: {modifiers: {m: {when: true, effects: X}}}}}",
        "third": "change: {tables: {guns: {cells: {Cannon: {dice: 3d6}}}}}",
    }
    for name, text in variants.items():
        text = f"extends: ../game.yaml\n{text.replace('X', second)}"
        write_ruleset(text, f"variants/{name}.yaml")
    assert f"first (1 change; {said})" in words(run("diff", base, f"{base}+first+second+third"))


def test_two_edits_to_one_value_are_two_findings_that_lead_with_their_own_part(edited, run):
    pair = edited("aim >= 14", "aim >= 13", "d20 + by.crew", "d20 - 4 + by.crew")
    assert [len(each.changes) for each in rulewright.diff(*pair).house_rules] == [1, 1]
    said = words(run("diff", *pair))
    assert re.search(r"salvo.hit .* 25.00% → 30.00% \(all changes: 45.00% → 30.00%\)", said)


def test_a_house_rule_keeps_its_title_when_one_rule_is_asked_for(sides):
    found = rulewright.diff(*sides(f"title: Our table\n{HOUSE}"), rule="ship.hp")
    assert list(by_title(found)) == ["Tough ships"]


def test_a_missing_input_names_the_rule_that_was_asked_for(sides, run):
    assert "does not fit `ship`" in run("diff", *sides(HOUSE), "--rule", "ship", "hull=2").stderr


def test_the_page_sets_a_broken_constraint_as_code(sides):
    page = rulewright.to_html(rulewright.diff(*sides(FULL_CREWS)))
    assert "<code>crew &gt;= 5</code> does not hold" in page
