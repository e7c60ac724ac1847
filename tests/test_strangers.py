"""A ruleset from a stranger runs no code, shows no other file, and cannot drive the terminal."""

import os
import subprocess
import sys

import pytest

import rulewright

SECRETS = [
    "password: hunter2\ntoken: hunter2\n",
    "hunter2: [hunter2\n",
    "hunter2\n",
    "format: hunter2\nkey: hunter2\nuser: hunter2\n",
    '{"hunter2": "hunter2"}',
]
GAME = "rules: {r: {inputs: {size: integer}, formulas: [x = size]}}"


@pytest.mark.parametrize("secret", SECRETS)
def test_no_error_shows_a_file_that_is_no_ruleset(run, write, write_ruleset, secret):
    hidden, game = write("secret.yaml", secret), write_ruleset(GAME)
    for command in [
        ("check", write_ruleset("extends: secret.yaml", "extending.yaml")),
        ("check", write_ruleset("include: [../secret.yaml]", "inner/including.yaml")),
        ("eval", game, "r", "--sheet", hidden),
        ("diff", game, game, "--sheet", hidden),
    ]:
        for form in ((), ("--json",)):
            done = run(*command, *form)
            assert done.exit_code and "hunter2" not in done.output


def test_nor_one_in_its_folder_or_in_git(run, write, write_ruleset, tmp_path, monkeypatch):
    write("secret.yaml", SECRETS[0])
    write_ruleset("include: [secret.yaml]")
    monkeypatch.chdir(tmp_path)
    author = ["-c", "user.name=a", "-c", "user.email=a@example.com"]
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "a"]):
        subprocess.run(["git", *command], check=True, capture_output=True)
    for target in ("game.yaml", "secret.yaml", "HEAD:game.yaml", "HEAD:secret.yaml"):
        output = run("check", target).output
        assert "not-a-ruleset" in output and "hunter2" not in output


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")
def test_an_include_is_a_plain_file_inside_the_folder(problems, write, tmp_path):
    outside = write("outside.yaml", "constants: [A = 1]")
    (tmp_path / "game").mkdir()
    (tmp_path / "game/link.yaml").symlink_to(outside)
    (tmp_path / "game/up").symlink_to(tmp_path)
    (tmp_path / "game/loop.yaml").symlink_to("loop.yaml")
    os.mkfifo(tmp_path / "game/pipe.yaml")
    for name, code in [
        *((each, "outside-folder") for each in ("link.yaml", "up/outside.yaml", outside)),
        *((each, "missing-file") for each in ("pipe.yaml", "loop.yaml")),
    ]:
        assert [each.code for each in problems(f"include: ['{name}']", "game/a.yaml")] == [code]


@pytest.mark.parametrize("key", ["extends: {}", "include: [{}]"])
def test_an_address_is_only_the_name_of_a_missing_file(problems, monkeypatch, key):
    monkeypatch.setattr("socket.socket", None)
    [found] = problems(key.format("'https://example.invalid/a.yaml'"))
    assert found.code == "missing-file"


@pytest.mark.parametrize(
    "text",
    [
        "about: !!python/object/apply:os.mkdir [made]",
        """constants: ['A = __import__("os").mkdir("made")']""",
        """constants: ['A = "a".__class__']""",
    ],
)
def test_a_ruleset_runs_no_python(rules, tmp_path, monkeypatch, text):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(rulewright.RulesetError):
        rules(text)
    assert not (tmp_path / "made").exists()


LOUD = r"[red]A[/red]\e]0;t\a\x9b2J\rB\nforged"
NOISY = f"""
name: noisy
title: "{LOUD}"
rules:
  r:
    source: "{LOUD}"
    inputs: {{kind: {{one_of: ["{LOUD}", plain]}}}}
    formulas: [{{formula: x = if d2 == SIDE then kind else "plain", unit: "{LOUD}"}}]
    constraints: {{c: {{require: "false", message: "{LOUD}"}}}}
constants: [SIDE = 1]
sheets: {{r: {{S: {{kind: "{LOUD}"}}, "{LOUD}": {{kind: plain}}}}}}
examples: [{{name: "{LOUD}", rule: r, inputs: S}}]
"""


@pytest.mark.parametrize("colour", ["", "1"])
@pytest.mark.parametrize(
    "command",
    [
        "list game.yaml",
        "test game.yaml",
        "check broken.yaml",
        "eval game.yaml r --sheet S",
        "eval game.yaml r --sheet S --explain x",
        "eval game.yaml r kind=other",
        "odds game.yaml r.x --sheet S",
        "diff game.yaml other.yaml",
    ],
)
def test_text_stays_text_in_the_terminal(
    run, write_ruleset, tmp_path, monkeypatch, command, colour
):
    write_ruleset(NOISY)
    write_ruleset(NOISY.replace("SIDE = 1", "SIDE = 3"), "other.yaml")
    write_ruleset(f'rules: {{"{LOUD}": {{formulas: [x = 1]}}}}', "broken.yaml")
    monkeypatch.chdir(tmp_path)
    output = run(*command.split(), env={"FORCE_COLOR": colour, "COLUMNS": "2000"}).output
    assert "[red]A[/red]" in output
    assert not any(each in output for each in ("\x1b]", "\a", "\x9b", "\r", "\nforged"))
