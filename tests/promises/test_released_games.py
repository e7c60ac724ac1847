"""What a release shipped is still there, and a variant that was written against it opens."""

import json
from zipfile import ZipFile

import pytest

import rulewright
from rulewright.api.ruleset import program_of
from rulewright.definitions.definition import dotted
from support.shipped import GAMES, ROOT

OWN_SKIRMISH = """\
format: 1
extends: tft
add:
  rules:
    skirmish:
      inputs: {red: integer}
      formulas:
        - winner = red + figure(ST=10, DX=12, armour="Leather").adjDX
"""


@pytest.fixture(scope="module", params=sorted(ROOT.glob("rulesets/released/*.zip")))
def released(request, tmp_path_factory):
    ZipFile(request.param).extractall(folder := tmp_path_factory.mktemp("released"))
    return folder


def columns(rules):
    rows = ((name, row) for name, table in rules.tables.items() for row in table.values())
    return {(name, column) for name, row in rows if hasattr(row, "keys") for column in row}


@pytest.mark.parametrize("name", GAMES)
def test_each_released_definition_and_column_is_still_there(released, name):
    old, new = rulewright.load(released / name), rulewright.load(name)
    before, now = (program_of(each).game for each in (old, new))
    gone = [key for key in before.merged.definitions if key not in now.merged.definitions]
    # An input may now come by `inputs_from`.
    assert [
        dotted(k) for k in gone if k[-1] not in now.inputs.get(k[1], ()) or "inputs" not in k
    ] == []
    assert columns(old) - columns(new) == set()


def test_each_released_variant_opens_as_a_designers_own_file(released, write):
    for file in sorted(released.glob("*/variants/*.yaml")):
        text = file.read_text("utf-8").replace("../ruleset.yaml", file.parent.parent.name)
        own = write(file.name, text)
        assert [each for each in rulewright.check(own) if each.severity == "error"] == []


def test_a_name_that_a_shipped_game_has_since_taken_stays_the_designers(run, write):
    file = write("own.yaml", OWN_SKIRMISH)
    done = run("eval", file, "skirmish", "red=1", "--json")
    assert json.loads(done.stdout)["values"] == {"red": 1, "winner": 11}
    assert "own.yaml:6:16: warning: this opens on the shipped game of release 1" in done.stderr
    assert rulewright.loads(OWN_SKIRMISH).evaluate("skirmish", {"red": 2})["winner"] == 12


def test_a_slip_is_still_told_against_todays_game(write):
    file = write("slip.yaml", "format: 1\nextends: tft\nremove: [rules.skirmsh]")
    assert [each.hint for each in rulewright.check(file)] == ["did you mean `rules.skirmish`?"]
