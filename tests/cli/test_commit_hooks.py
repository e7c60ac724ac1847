"""`--commit`, given the names that pre-commit would give it. `tests/tools` has the real thing."""

import sys

import pytest

from support.commits import BREAKING, SOUND, shell, start_repository

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="its changes are POSIX commands")


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def staged(change):
    start_repository()
    shell(f"{change}; git add --update")
    return shell("git diff --staged --name-only --diff-filter=d -z").split("\0")[:-1]


@pytest.mark.parametrize(("change", "said"), BREAKING.items())
def test_a_commit_that_breaks_a_ruleset_fails(run, change, said):
    names = staged(change)
    for command in ("check", "test"):
        result = run(command, "--commit", *names)
        assert result.exit_code and said in result.output


@pytest.mark.parametrize("change", SOUND)
def test_a_sound_commit_passes(run, change):
    names = staged(change)
    assert [run(each, "--commit", *names).exit_code for each in ("check", "test")] == [0, 0]


def test_a_table_reaches_its_ruleset_and_all_variants_and_no_more(run):
    said = run("check", "--commit", *staged("echo 2,6 >> game/parts/t.csv")).stdout
    names = ["game/ruleset.yaml", "game/variants/dear.yaml", "house/höher.yaml"]
    assert said.splitlines() == [f"{name}: no problems" for name in names]


def test_it_says_what_it_lacks(run):
    assert "inside a git repository" in run("check", "--commit").stderr
    assert "Missing argument 'RULESET...'" in run("check").stderr
