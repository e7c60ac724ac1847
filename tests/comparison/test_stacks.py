"""`--each` and `--samples`, on a small game whose odds can be counted by hand."""

import json
import threading
from fractions import Fraction
from itertools import product

import pytest
from click.testing import CliRunner

import rulewright
from rulewright.cli.main import main

BASE = """
format: 1
name: moor
constants: [TARGET = 12]
rules:
  hero:
    inputs: {Might: {type: integer, min: 1, max: 6}}
    formulas: [{formula: Health = 2 * Might, unit: hp}]
  blow:
    inputs: {by: hero}
    formulas:
      - roll = 2d6 + by.Might
      - {formula: hit = roll >= TARGET, label: Hits home}
      - harm = if hit then d8 else 0
    show: [hit, harm]
  duel:
    inputs:
      a: {type: hero, default: Ox}
      b: {type: hero, default: Wren}
      a_lost: {type: integer, default: 0}
      b_lost: {type: integer, default: 0}
    formulas:
      - b_now = b_lost + blow(a).harm
      - a_now = a_lost + (if b_now >= b.Health then 0 else blow(b).harm)
      - a_wins = b_now >= b.Health
    repeat:
      until: a_wins or a_now >= a.Health
      next: [a_lost = a_now, b_lost = b_now]
      at_most: 4
    show: [a_wins, passes]
sheets: {hero: {Ox: {Might: 4}, Wren: {Might: 3}}}
examples: [{name: Ox swings, rule: blow, inputs: {by: Ox}, odds: {hit: {true: 5/12}}}]
"""
FOG = (
    "inputs: {fog: {type: boolean, default: false}}, modifiers: {foggy: {when: fog, effects: [%s]}}"
)
VARIANTS = {
    "easy": ("../ruleset.yaml", "change: {constants: [TARGET = 10]}"),
    "easier": ("easy.yaml", "change: {constants: [TARGET = 9]}"),
    "hard": ("../ruleset.yaml", "change: {constants: [TARGET = 13]}"),
    "peace": ("[easy.yaml, hard.yaml]", "change: {constants: [TARGET = 11]}"),
    "tough": ("../ruleset.yaml", "change: {rules: {hero: {formulas: [Health = inherited + 1]}}}"),
    "same": ("../ruleset.yaml", "change: {rules: {blow: {formulas: [roll = by.Might + 2d6]}}}"),
    "fog": ("../ruleset.yaml", "add: {rules: {blow: {%s}}}" % (FOG % "roll -2")),
    "thick": (
        "fog.yaml",
        "change: {rules: {blow: {modifiers: {foggy: {when: fog, effects: [roll -4]}}}}}",
    ),
    "luck": ("../ruleset.yaml", "add: {rules: {hero: {formulas: [Luck = 7 - Might]}}}"),
    "lucky": ("../ruleset.yaml", "change: {rules: {blow: {formulas: [roll = 2d6 + by.Luck]}}}"),
    "feast": (
        "../ruleset.yaml",
        "add: {rules: {feast: {inputs: {by: hero}, formulas: [healed = by.Health // 2]}}}",
    ),
}
TOO_LITTLE = 100


@pytest.fixture(autouse=True)
def moor(tmp_path, monkeypatch):
    (tmp_path / "moor/variants").mkdir(parents=True)
    (tmp_path / "moor/ruleset.yaml").write_text(BASE)
    for name, (parents, text) in VARIANTS.items():
        (tmp_path / f"moor/variants/{name}.yaml").write_text(
            f"format: 1\nextends: {parents}\n{text}"
        )
    monkeypatch.chdir(tmp_path)


def run(line):
    return CliRunner().invoke(main, ["diff", *line.split()])


def reaching(total):
    return Fraction(sum(a + b >= total for a, b in product(range(1, 7), repeat=2)), 36)


def each_hit(new, old="moor", **inputs):
    found = rulewright.diff(old, new, rule="blow.hit", sheets=[{"by": "Ox", **inputs}], each=True)
    return {each.variant: each for each in found.each}


def chances(move):
    return move.old[True], move.new[True]


def test_one_figure_for_each_variant_alone_and_left_out():
    found = each_hit("moor+tough+fog+easy", fog=True)
    assert list(found)[2] == "tough"
    assert chances(found["easy"].alone) == (reaching(8), reaching(6))
    assert chances(found["easy"].left_out) == (reaching(8), reaching(10))
    assert chances(found["fog"].alone) == (reaching(8), reaching(10))
    assert chances(found["fog"].left_out) == (reaching(8), reaching(6))
    assert (found["tough"].alone.verdict, found["tough"].size) == ("equal", 0)


def test_a_file_that_extends_several_and_a_folder_as_a_variant(tmp_path):
    (tmp_path / "keen").mkdir()
    keen = "change: {rules: {blow: {formulas: [roll = inherited + 1]}}}"
    (tmp_path / "keen/ruleset.yaml").write_text(f"format: 1\nextends: ../moor\n{keen}")
    (tmp_path / "house.yaml").write_text("format: 1\nextends: [moor/variants/easy.yaml, keen]")
    found = each_hit("house.yaml")
    assert list(found) == ["easy", "keen"]
    assert chances(found["keen"].left_out) == (reaching(5), reaching(6))


def test_a_variant_that_overrides_the_one_that_it_extends():
    found = each_hit("moor+easier")
    assert chances(found["easier"].alone) == (reaching(8), reaching(5))
    assert chances(found["easier"].left_out) == (reaching(5), reaching(6))
    assert (found["easy"].left_out.verdict, found["easy"].overridden_by) == ("equal", ("easier",))


@pytest.mark.parametrize(
    ("stack", "first", "second", "alone"),
    [("thick", "fog", "thick", (10, 12)), ("luck+lucky", "luck", "lucky", (8, 9))],
)
def test_a_variant_that_needs_another(stack, first, second, alone):
    found = each_hit(f"moor+{stack}", **({"fog": True} if first == "fog" else {}))
    assert found[second].alone.on == (first,)
    assert chances(found[second].alone) == tuple(map(reaching, alone))
    assert found[first].left_out.along == (second,)
    assert chances(found[first].left_out) == (reaching(alone[1]), reaching(8))


def test_a_variant_that_settles_a_conflict_cannot_be_left_out():
    assert each_hit("moor+peace")["peace"].left_out.verdict == "impossible"
    assert "It cannot be left out: `easy` changes" in run("moor moor+peace --each").stdout


def test_the_variants_of_the_old_side_are_no_rows():
    found = each_hit("moor+easy+fog", "moor+easy", fog=True)
    assert list(found) == ["fog"]
    assert chances(found["fog"].alone) == (reaching(6), reaching(8))


def test_a_what_if_is_a_variant_too():
    found = each_hit(rulewright.load("moor+fog").changed({"TARGET": 8}), fog=True)
    assert chances(found["TARGET=8"].alone) == (reaching(8), reaching(4))
    assert chances(found["fog"].left_out) == (reaching(6), reaching(4))


def test_a_figure_of_a_rule_that_a_variant_adds():
    asked = {"rule": "feast.healed", "sheets": [{"by": {"Might": 4}}], "each": True}
    found = {e.variant: e for e in rulewright.diff("moor", "moor+tough+feast", **asked).each}
    assert (found["feast"].alone.old, found["feast"].alone.new) == (None, 4)
    assert (found["tough"].alone.verdict, found["tough"].left_out.verdict) == ("absent", "equal")


def test_without_a_figure_the_largest_effect_is_shown_in_every_form(tmp_path):
    line = "moor moor+same+tough+easy --each"
    printed = json.loads(run(f"{line} --json").stdout)
    assert [each["variant"] for each in printed["each"]] == ["easy", "tough", "same"]
    assert printed["each"][2]["size"] in (0, "0")
    assert printed["changes"]
    run(f"{line} --html page.html")
    for text in (
        run(line).stdout,
        run(f"{line} --markdown").stdout,
        (tmp_path / "page.html").read_text(),
    ):
        assert "Hits home 41.67% → 72.22%" in text
        assert "Health 6 → 7 hp" in text


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("moor+easy moor --each", "`moor` adds no variant to `moor+easy`"),
        ("moor moor+easy --each --rule blow.hit --vary by=Ox", "each make a table of their own"),
        ("moor moor+easy --seed 1", "takes no seed"),
    ],
)
def test_what_cannot_be_asked(line, message):
    answer = run(line)
    assert answer.exit_code == 2
    assert message in answer.stderr


def exact_gap(new, value, inputs=None):
    old, new = (rulewright.load(each).odds("duel", value, inputs) for each in ("moor", new))
    return new.mean - old.mean


def sampled(new, **asked):
    return rulewright.diff("moor", new, rule="duel", budget=TOO_LITTLE, samples=400, **asked)


def test_a_fight_past_the_budget_is_estimated():
    found = sampled("moor+easy")
    assert not found.obstacles
    assert [each.value for each in found.estimates] == ["a_wins", "passes"]
    for each in found.estimates:
        (difference,) = each.differences
        assert difference.low < exact_gap("moor+easy", each.value) < difference.high
        assert isinstance(each.old, rulewright.Estimate)
        assert [cause.path for cause in each.causes] == ["constants.TARGET"]
        assert difference.is_clear
        assert any(each.new is effect.new for effect in found.effects)


def test_what_fits_the_budget_stays_exact():
    found = rulewright.diff("moor", "moor+easy", samples=10)
    assert not found.estimates
    assert found.cases_run == rulewright.diff("moor", "moor+easy").cases_run
    found = rulewright.diff("moor", "moor+easy", rule="duel.a_wins", sheets=[{}], samples=10)
    assert found.effects[0].new.mean - found.effects[0].old.mean == exact_gap("moor+easy", "a_wins")


def test_the_seed_is_fixed_unless_it_is_given():
    first, again, other = (rulewright.to_json(sampled("moor+easy", seed=n)) for n in (None, 0, 1))
    assert first == again
    assert first["estimates"][0]["differences"] != other["estimates"][0]["differences"]


def test_an_interval_that_includes_nothing_is_no_effect_and_is_told_with_its_bounds():
    found = sampled("moor+same")
    assert not [each for each in found.effects if each.differences]
    assert [each.differences[0].estimate for each in found.estimates] == [0, 0]
    text = rulewright.to_markdown(found)
    assert "unclear estimate" in text
    assert "95% interval of the change: -0.7 to +0.7 points" in text  # 1.96 * sqrt(2) / 402
    assert not found.proved_equal


def test_each_of_the_callers_cases_is_estimated():
    sheets = [{"a": "Wren"}, {"b": "Ox"}]
    found = [e for e in sampled("moor+easy", sheets=sheets).estimates if e.value == "a_wins"]
    assert [each.inputs for each in found] == sheets
    for each in found:
        assert (
            each.differences[0].low
            < exact_gap("moor+easy", "a_wins", each.inputs)
            < each.differences[0].high
        )


def test_samples_in_a_table_and_for_each_variant():
    line = f"--rule duel.a_wins --budget {TOO_LITTLE} --samples 400"
    for cell in json.loads(run(f"moor moor+easy {line} --vary a=Ox,Wren --json").stdout)["cells"]:
        (gap,) = cell["differences"]
        assert gap["low"] < exact_gap("moor+easy", "a_wins", cell["inputs"]) < gap["high"]
    line = f"moor moor+luck+easy {line} a=Ox --each"
    easy, luck = json.loads(run(f"{line} --json").stdout)["each"]
    (gap,) = easy["alone"]["case"]["figures"][0]["differences"]
    assert gap["low"] < exact_gap("moor+easy", "a_wins") < gap["high"]
    assert luck["alone"]["verdict"] == "equal"
    assert "~ marks an estimate from 400 rolls" in run(line).stdout


@pytest.mark.parametrize("each", [False, True])
def test_progress_only_rises_and_the_rolls_can_be_cancelled(each):
    heard = []
    sampled("moor+easy+tough", each=each, progress=lambda done, total: heard.append(done / total))
    assert heard == sorted(heard)
    assert len(set(heard)) > 20
    assert heard[-1] == 1
    cancel = threading.Event()
    asked = {"rule": "duel", "budget": TOO_LITTLE, "samples": 10**9, "cancel": cancel}
    with pytest.raises(rulewright.Cancelled):
        rulewright.diff("moor", "moor+easy", each=each, progress=lambda *_: cancel.set(), **asked)


SKY = """
format: 1
rules:
  pilot:
    inputs: {Hull: {type: integer, min: 1, max: 9}}
    formulas: [Health = 4 * Hull]
  shot:
    inputs: {guns: {type: integer, min: 1, max: 8, default: 2}}
    formulas:
      - bleed_roll = d10
      - hit = count(f >= 5 for f in faces(guns d6)) > 0
      - damage = if hit then bleed_roll else 0
sheets: {pilot: {Ace: {Hull: 5}}}
"""


def test_two_games_without_topics_are_lined_up_by_their_answers(tmp_path):
    (tmp_path / "sky.yaml").write_text(SKY)
    found = rulewright.diff("moor", "sky.yaml")
    topics = {each.name: each for each in found.topics}
    assert not found.related
    assert set(topics) == {"hero / pilot", "blow / shot", "duel"}
    shot = topics["blow / shot"]
    assert shot.old_answers[0].figures[0].new[True] == reaching(8)
    assert shot.new_answers[0].figures[0].new[True] == 1 - Fraction(4, 6) ** 2
    assert shot.new[0].path == "rules.shot.formulas.hit"
    text = run("moor sky.yaml").stdout
    assert "Hits home 41.67%" in text
    assert "Health 20" in text
    assert "bleed_roll" not in text


def test_a_game_whose_rules_are_renamed_is_the_same_game(tmp_path):
    renamed = BASE.replace("blow", "swing").replace("duel", "bout").replace("hero", "knight")
    (tmp_path / "heath.yaml").write_text(renamed.replace("moor", "heath"))
    assert rulewright.diff("moor", "heath.yaml").related


def test_a_figure_names_its_inputs_and_says_if_they_are_illegal(tmp_path):
    limit = "add: {rules: {hero: {constraints: {weak: Might < 4}}}}"
    (tmp_path / "weak.yaml").write_text(f"format: 1\nextends: moor\n{limit}")
    text = run("moor moor+thick+weak.yaml --each --rule hero.Health Might=5").stdout
    assert "Health in Hero: Might 5" in text
    assert "it breaks `weak`" in text
    assert "overridden" not in text


def test_a_rule_that_rolls_is_not_paired_with_a_sheet_for_one_word(tmp_path):
    volley = "hits = 3d6, Health = 20 - hits, noise = d4, smoke = d8, dust = d10"
    (tmp_path / "war.yaml").write_text(f"format: 1\nrules: {{volley: {{formulas: [{volley}]}}}}")
    assert "blow / volley" in {each.name for each in rulewright.diff("moor", "war.yaml").topics}


def test_what_all_cells_share_is_said_once():
    text = run("moor moor+easier --each --rule blow.hit").stdout
    assert text.count("Hits home") == 1
    assert "Shown for" not in text


def test_a_variant_alone_shows_what_a_plain_diff_does(tmp_path):
    (tmp_path / "guns.yaml").write_text("""
format: 1
tables: {guns: {rows: {Musket: {Str: 3}, Rifle: {Str: 4}}}}
rules:
  volley:
    inputs:
      gun: {one_of: guns}
      men: {type: integer, min: 1, max: 6, default: 5}
      tough: {type: integer, min: 2, max: 6, default: 4}
    formulas: ['dead = count(f + guns[gun].Str > tough + 3 for f in faces(men d6))']
""")
    hot = "change: {tables: {guns: {cells: {Musket: {Str: 5}}}}}"
    (tmp_path / "hot.yaml").write_text(f"format: 1\nextends: guns.yaml\n{hot}")
    found = rulewright.diff("guns.yaml", "hot.yaml", each=True)
    assert found.each[0].alone.case.inputs == found.house_rules[0].cases[0].inputs
    assert found.each[0].size == found.house_rules[0].size
