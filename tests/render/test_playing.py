"""What a player is shown: a sheet, a short answer, a fight told and stepped, a list of choices."""

import json
import re

import pytest

import rulewright

GAME = """
rules:
  blade:
    show: [edge, heavy]
    inputs: {name: text, edge: integer, heavy: {type: boolean, default: false}}
    constraints: {sharp: edge > 0}
  hero:
    inputs:
      name: {type: text, default: Someone, sheet_name: true}
      Arm: {type: integer, section: Stats, label: Sword arm}
      luck_left: {type: integer, default: 0, section: Stats}
      lost: {type: integer, default: 0}
      blades: {list_of: blade}
    formulas:
      - {formula: hit_points = 3 * Arm - lost, section: Health}
      - {formula: wing_span = 0, section: Flight}
  blow:
    show: [harm]
    inputs: {by: hero}
    formulas:
      - {formula: natural = d6, label: The die}
      - {formula: idle_roll = d8, section: Never read}
      - STEPS
      - harm = natural + step_40
  brawl:
    show: [down]
    inputs: {foe: {type: hero, default: Ana}}
    formulas:
      - hurt = d4
      - after = with(foe, lost=foe.lost + hurt)
      - down = after.hit_points <= 0
      - {formula: 'story = text("{foe.name} takes {hurt}.")', hidden: true}
    repeat: {until: down, next: [foe = after], tell: story}
sheets:
  hero:
    Ana: {Arm: 2, blades: [{name: Axe, edge: 3}, {name: Spoon, edge: 0}]}
    Bo: {Arm: 1, name: Robert}
""".replace(
    "- STEPS",
    "- step_0 = by.Arm" + "".join(f"\n      - step_{n + 1} = step_{n} + 1" for n in range(40)),
)


@pytest.fixture
def game(write_ruleset):
    return write_ruleset(GAME)


def test_a_sheet_has_a_name_sections_and_a_table_of_gear_but_no_zeros(page, game):
    found = page("eval", game, "hero", "--sheet", "Ana")
    assert re.findall("<h[12]>(.*)</h[12]>", found.html) == [
        *["Ana", "1 broken constraint", "Stats", "Health", "Blades"]
    ]
    assert re.findall("<summary><span>(.*?)</span> <b>(.*?)</b>", found.html) == [
        *[("Sword arm", "2"), ("Hit points", "6")]
    ]
    assert re.findall("<t[hd][^>e]*(?:e=.col.)?>(.*?)</t[hd]>", found.html) == [
        *["Name", "Edge", "Axe", "3", "Spoon", "–"]
    ]
    assert '<tr class="broken"><td>Spoon' in found.html
    assert "Wing span" in page("eval", game, "hero", "--sheet", "Ana", "--all").text


def test_a_roster_has_a_page_for_each_row_even_a_bad_one(run, game, write, tmp_path):
    roster = write("party.csv", "name,Arm\nCy,1\nDi,lots\nEd,3\n")
    done = run("eval", game, "hero", "--sheet", roster, "--html", tmp_path / "party.html")
    html = (tmp_path / "party.html").read_text("utf-8")
    assert re.findall("<h1>(.*)</h1>", html) == ["Cy", "Di", "Ed"]
    assert (done.exit_code, html.count("This row could not be read")) == (2, 1)


def test_a_list_takes_sheet_files_beside_names(run, write):
    own = write("own.yaml", "name: Vi\nST: 12\nDX: 12")
    done = run("eval", "tft", "skirmish", f"red={own},Brute", "--passes", 1, "--json")
    assert [each["name"] for each in json.loads(done.stdout)["next"]["red"]] == ["Vi", "Brute"]


def test_the_label_of_an_input_leads_to_its_name(run, game):
    assert "write `Arm`" in run("eval", game, "hero", "sword arm=2").stderr


def test_a_sheet_gives_its_name_unless_it_has_one(game):
    rules = rulewright.load(game)
    names = [rules.evaluate("hero", each)["name"] for each in ("Ana", "Bo", {"Arm": 1})]
    assert names == ["Ana", "Robert", "Someone"]


def test_a_long_roll_leads_with_its_answer_and_fits_15_lines(run, game):
    asked = ("eval", game, "blow", "by=Bo", "--given", "the die=4")
    lines = run(*asked).stdout.splitlines()
    assert lines[2].split() == ["Harm", "45"]
    assert len(lines) <= 15 and max(map(len, lines)) <= 80
    assert "The die 4" in lines[5] and "--all" in lines[-2] and "Never" not in "".join(lines)
    assert "step_39" in run(*asked, "--all").stdout
    assert len(json.loads(run(*asked, "--json").stdout)["values"]) == 45


def test_a_fight_is_told_in_its_own_words(run, game):
    asked = ("eval", game, "brawl", "--given", "hurt=2")
    assert run(*asked).stdout.count("Ana takes 2.") == 3
    assert run(*asked, "--explain", "passes").stdout.count("Ana takes 2.") == 3


def test_a_fight_is_stepped_through_saved_passes(run, game, tmp_path):
    step, second = ("eval", game, "brawl", "--passes", 1, "--given"), tmp_path / "second.json"
    assert "go on with --sheet" in run(*step, "hurt=4", "--save", second).stdout
    assert json.loads(run(*step, "hurt=4", "--json").stdout)["next"] == json.loads(
        second.read_text()
    )
    assert "already exists" in run(*step, "hurt=1", "--save", second).stderr
    assert "it is not over" in run(*step, "hurt=1", "--sheet", second).stdout
    assert "it is over" in run(*step, "hurt=2", "--sheet", second).stdout


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("tell: story", "tell: hurt", "`tell` takes a text or a list of texts"),
        ("tell: story", "tell: stroy", "did you mean `story`?"),
        ("lost: {type: integer,", "lost: {sheet_name: true, type: integer,", "is for a text"),
    ],
)
def test_slips(write_ruleset, old, new, words):
    assert words in "".join(map(str, rulewright.check(write_ruleset(GAME.replace(old, new)))))


@pytest.mark.parametrize("aimed", [True, False])
def test_a_given_die_reaches_whichever_call_is_made(rules, aimed):
    game = rules("""
rules:
  shot: {formulas: [die = d1000]}
  volley: {formulas: [first = shot()]}
  turn:
    inputs: {aimed: boolean}
    formulas: [many = volley(), blow = if aimed then many.first else shot(), seen = blow.die]
""")
    assert game.evaluate("turn", {"aimed": aimed}, given={"blow.die": 7}, seed=1)["seen"] == 7
    assert dict(game.odds("turn", "seen", {"aimed": aimed}, given={"blow.die": 7})) == {7: 1}


def test_list_gives_every_choice_and_names_what_is_obsolete(run, write_ruleset):
    choices = ", ".join(f"C{n}" for n in range(30))
    inputs = f"{{a: {{one_of: [{choices}]}}, b: {{type: integer, default: 0, obsolete: true}}}}"
    file = write_ruleset(f"rules: {{r: {{inputs: {inputs}, formulas: [x = a]}}}}")
    said = run("list", file, "r").stdout
    assert f"one of {choices}; required" in said and "Kept only for compatibility: b" in said
    assert rulewright.check(file) == []
