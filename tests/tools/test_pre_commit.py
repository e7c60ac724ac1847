"""The hooks as pre-commit installs them from this repository's last commit, under `git commit`."""

import os
import subprocess
from pathlib import Path

import pytest

from support.commits import BREAKING, SOUND, shell, start_repository
from support.shipped import ROOT

CONFIG = """
repos:
  - repo: {repo}
    rev: {revision}
    hooks: [id: rulewright-check, id: rulewright-test]
"""


@pytest.fixture(autouse=True)
def repository(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.getbasetemp() / "pre-commit"))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    revision = subprocess.check_output(["git", "-C", ROOT, "rev-parse", "HEAD"], text=True).strip()
    Path(".pre-commit-config.yaml").write_text(
        CONFIG.format(repo=os.fspath(ROOT), revision=revision)
    )
    start_repository()
    shell("pre-commit install")


def commit(change):
    """The verdict of each hook, and all that was printed."""
    shell(change)
    done = subprocess.run(["git", "commit", "-am", "Change"], capture_output=True, text=True)
    verdicts = [line.rpartition(".")[2] for line in done.stderr.splitlines() if "......" in line]
    assert (done.returncode == 0) == ("Failed" not in verdicts), done.stderr
    return verdicts, done.stderr


@pytest.mark.parametrize(("change", "said"), BREAKING.items())
def test_a_commit_that_breaks_a_ruleset_is_refused(change, said):
    verdicts, printed = commit(change)
    assert verdicts == ["Failed", "Failed"] and said in printed, printed


def test_a_commit_that_breaks_only_an_example_is_refused():
    assert commit("sed -i s/5/6/ game/parts/t.csv")[0] == ["Passed", "Failed"]


@pytest.mark.parametrize("change", SOUND)
def test_a_sound_commit_is_made(change):
    assert commit(change)[0] == ["Passed", "Passed"]


def test_a_range_of_commits_is_judged_by_what_it_deleted():
    shell("git rm game/parts/t.csv && git commit --no-verify -m Drop")
    command = ["pre-commit", "run", "--from-ref", "HEAD~1", "--to-ref", "HEAD"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode and "no file `t.csv`" in done.stdout


def test_all_files_reach_a_ruleset_that_was_broken_before():
    done = subprocess.run(["pre-commit", "run", "--all-files"], capture_output=True, text=True)
    assert done.returncode and "draft.yaml: 1 error" in done.stdout
