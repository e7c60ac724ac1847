"""The schemas under ajv, at its strictest."""

import subprocess
from pathlib import Path

import pytest

import rulewright
from support.shipped import GAMES, ROOT

KINDS = ["ruleset", "ruleset-part", "variant", "variant-part"]


def ajv(*arguments):
    return subprocess.run(["ajv", *arguments, "--strict=true"], capture_output=True, text=True)


@pytest.mark.parametrize("kind", KINDS)
def test_each_schema_compiles_by_itself(kind):
    done = ajv("compile", "-s", ROOT / f"schemas/{kind}.schema.json")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("kind", "files"), [("ruleset", "tft/ruleset.yaml"), ("variant", "*/variants/*.yaml")]
)
def test_shipped_files_are_valid_and_a_slip_is_not(kind, files, write):
    schema = ROOT / f"schemas/{kind}.schema.json"
    done = ajv("validate", "-s", schema, "-d", ROOT / "rulesets" / files)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count(" valid") == len(list(ROOT.glob(f"rulesets/{files}")))
    sound = next(ROOT.glob(f"rulesets/{files}")).read_text("utf-8")
    assert (
        "titel" in ajv("validate", "-s", schema, "-d", write("a.yaml", f"{sound}titel: A")).stderr
    )


def test_the_schemas_of_new_sheets_compile(run, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    inputs = "{a: dice, b: {type: text, section: Body}, c: number, d: {list_of: dice}}"
    own = write("own.yaml", f"format: 1\nrules: {{r: {{inputs: {inputs}}}}}")
    for number, game in enumerate([own, *GAMES]):
        for rule in list(rulewright.load(game).rules)[::8]:
            assert run("new", f"{number}-{rule}.yaml", game, rule).exit_code == 0
    done = ajv("compile", "-s", ".rulewright/*.json")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("is valid") == len(list(Path(".rulewright").iterdir())) > len(GAMES)
