"""Files that were named, or left behind, on another system."""

import json
import subprocess
import sys
import unicodedata

import pytest

import rulewright

WHOLE, APART = (unicodedata.normalize(form, "épée") for form in ("NFC", "NFD"))
GAME = """
constants: [A = 1]
rules: {r: {inputs: {n: {type: integer, default: 0}}, formulas: [x = n + A]}}
"""
VARIANT = "extends: ../game.yaml\nchange: {constants: [A = 2]}"

only_where_case_counts = pytest.mark.skipif(
    sys.platform != "linux", reason="needs names that differ in case, and links"
)
spellings = pytest.mark.parametrize(
    ("saved", "written"),
    [
        (f"{APART}/{APART}", f"{WHOLE}/{WHOLE}"),
        (f"{WHOLE}/{WHOLE}", f"{APART}/{APART}"),
        (f"{APART}/{APART}", f"{APART}/{APART}"),
        ("Parts/ÉPÉE", "parts/épée"),
        ("parts/gear", r".\parts\gear"),
    ],
    ids=["apart on disk", "apart in the name", "apart in both", "case", "backslashes"],
)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def x_of(run, *arguments):
    result = run("eval", arguments[0], "r", *arguments[1:], "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["values"]["x"]


@spellings
def test_files_that_a_ruleset_names(saved, written, write, write_ruleset, run):
    write_ruleset(GAME, f"{saved} base.yaml")
    write(f"{saved}.yaml", "change: {constants: [A = 20]}")
    write(f"{saved} table.csv", "key,worth\nSword,300\n")
    write(f"{saved}.md", "# Heroes\n\n| name | n |\n|---|---|\n| Ana | 3 |\n")
    variant = f"""
        extends: {written} base.yaml
        include: [{written}.yaml]
        add:
          tables: {{t: {{rows: {written} table.csv}}}}
          sheets: {{r: {written}.md#Heroes}}
    """
    write_ruleset(variant)
    assert x_of(run, "game.yaml", "--sheet", "Ana") == 23
    assert run("roll", "--in", "game.yaml", 't["Sword"]').stdout.count("300") == 1


@spellings
def test_files_on_the_command_line(saved, written, write, write_ruleset, run):
    write_ruleset(GAME, f"{saved}.yaml")
    write(f"{saved} hero.yaml", "n: 4")
    write(f"{saved}.csv", "name,n\nAna,6\n")
    assert x_of(run, f"{written}.yaml", "--sheet", f"{written} hero.yaml") == 5
    assert x_of(run, f"{written}.yaml", "--sheet", f"{written}.csv:Ana") == 7
    assert run("eval", f"{written}.yaml", "r", "--sheet", f"{written}.csv").exit_code == 0


@pytest.mark.parametrize(("saved", "written"), [(APART, WHOLE), (WHOLE, APART), ("Hard", "hard")])
def test_a_variant_by_its_name(saved, written, write_ruleset, run):
    write_ruleset(GAME)
    write_ruleset(VARIANT, f"Variants/{saved}.YAML")
    assert x_of(run, f"game.yaml+{written}") == 2


def test_litter_is_no_variant(write_ruleset, tmp_path, run):
    write_ruleset(GAME, "g/ruleset.yaml")
    write_ruleset(VARIANT.replace("game", "ruleset"), "g/variants/hard.yaml")
    for name in ("._hard.yaml", "~$hard.yaml", ".#hard.yaml", ".DS_Store"):
        (tmp_path / "g/variants" / name).write_bytes(b"\0\5\26\7\0\2\0\0Mac OS X")
    listed = json.loads(run("list", "g", "--json").stdout)["variants"]
    assert [each["name"] for each in listed] == ["hard"]
    assert run("odds", "g", "r.x", "--vary", "+").exit_code == 0
    assert "._" not in rulewright.check("g/variants/._hart.yaml")[0].hint


@only_where_case_counts
def test_the_closest_spelling_wins_and_a_tie_is_an_error(write, rules, problems):
    write(f"{APART}.yaml", "constants: [A = 1]")
    write("Épée.yaml", "constants: [A = 2]")
    assert rules(f"include: [{WHOLE}.yaml]").constants["A"] == 1
    assert rules("include: [Épée.yaml]").constants["A"] == 2
    assert [each.code for each in problems("include: [ÉPÉE.yaml]")] == ["missing-file"]


@only_where_case_counts
def test_a_folder_in_another_case_takes_no_shipped_name(write_ruleset):
    write_ruleset(GAME, "TFT/ruleset.yaml")
    assert "attack" in rulewright.load("tft").rules


@only_where_case_counts
@pytest.mark.parametrize("name", [r"..\outside.yaml", "LINK.yaml", r"UP\outside.yaml"])
def test_no_spelling_leads_out_of_the_folder(name, write, problems, tmp_path):
    outside = write("outside.yaml", "constants: [A = 1]")
    (tmp_path / "game").mkdir()
    (tmp_path / "game/link.yaml").symlink_to(outside)
    (tmp_path / "game/up").symlink_to(tmp_path)
    assert [each.code for each in problems(f"include: [{name}]", "game/a.yaml")] == [
        "outside-folder"
    ]


def test_a_backslash_between_double_quotes_is_explained(write, problems):
    write("parts/tables.yaml", "constants: [A = 1]")
    (found,) = problems(r'include: ["parts\tables.yaml"]')
    assert "write `/` between folders" in found.hint


def test_whole_paths_in_a_stack_and_before_a_row(write, write_ruleset, tmp_path, run):
    """On Windows they start with a drive. Elsewhere a folder stands for one."""
    drive = tmp_path if sys.platform == "win32" else tmp_path / "D:"
    write_ruleset(GAME, drive / "game.yaml")
    variant = write_ruleset(VARIANT, drive / "house/hard.yaml")
    party = write(drive / "party.md", "# Heroes\n\n| name | n |\n|---|---|\n| Ana | 3 |\n")
    assert x_of(run, f"{drive / 'game.yaml'}+{variant}", "--sheet", f"{party}#Heroes:Ana") == 5
    house = write_ruleset("extends: tft\nadd: {constants: [MINE = 9]}", drive / "tft.yaml")
    assert rulewright.load(f"tft+{house}").constants["MINE"] == 9


@only_where_case_counts
def test_in_a_git_revision(write, write_ruleset):
    write_ruleset(rf"include: [parts\{WHOLE}.yaml]")
    write(f"Parts/{APART}.yaml", "constants: [A = 3]")
    who = ["-c", "user.name=a", "-c", "user.email=a@example.com"]
    for words in (["init", "-q"], ["add", "."], [*who, "commit", "-qm", "a"]):
        subprocess.run(["git", *words], check=True)
    assert rulewright.load("HEAD:game.yaml").constants["A"] == 3
