"""Commands that we print or document mean the same in each real shell that this machine has."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from rulewright.api import shell_words
from rulewright.api.shell_words import command_line, quoted
from rulewright.cli.main import main
from support import transcripts

ROOT = Path(__file__).parents[2]
SHELLS = {
    "bash": (["bash"], "script.sh", '"{}" echo.py'),
    "pwsh": (["pwsh", "-NoProfile", "-File"], "script.ps1", '& "{}" echo.py'),
    "cmd": (["cmd", "/c"], "script.cmd", '@"{}" echo.py'),
}
EVERYWHERE = [
    "Action Kid",
    "who=Ogre's Club",
    "who={Legs: 1, kit: [Rope, 'a, b']}",
    "luck=Wind,Charm",
    "attack.not (a > 1 and b != 2)",
    "fish&chips;|^.yaml",
    "@home",
    "~x",
    "2*3",
    "notes.md#Heroes",
    "#1",
    r"C:\my games\party.csv:Ana",
    "name=",
]
FOR_ONE_SYSTEM = ['size=6" nail', "price=$5", "it's `odd`", "cry=Hi!", "“so” it’s", "$HOME"]


def received(shell, lines, folder):
    """The arguments that a program gets from each line."""
    start, name, echo = SHELLS[shell]
    if not shutil.which(start[0]) or (shell == "bash" and sys.platform == "win32"):
        pytest.skip(f"no {shell} here")
    (folder / "echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    script = "".join(f"{echo.format(sys.executable)} {line}\n" for line in lines)
    (folder / name).write_text(script, encoding="utf-8")
    done = subprocess.run([*start, name], cwd=folder, input=b"", capture_output=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def spell_for(platform, monkeypatch):
    monkeypatch.setattr(shell_words, "sys", SimpleNamespace(platform=platform))


def help_examples():
    for command in [main, *main.commands.values()]:
        examples = command.help.partition("Examples:\n")[2].partition("\n\n")[0]
        yield from filter(None, map(str.strip, examples.splitlines()))


def documented_commands():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        text = page.read_text(encoding="utf-8").replace("\\\n", " ")
        for block in transcripts.blocks(text):
            if block.language == "console":
                lines = (line.removeprefix("$").strip() for line in block.text.splitlines())
                yield from (line for line in lines if line.startswith("rulewright "))


@pytest.mark.parametrize("platform", ["linux", "win32"])
@pytest.mark.parametrize("shell", SHELLS)
def test_one_spelling_suits_every_shell(shell, platform, tmp_path, monkeypatch):
    spell_for(platform, monkeypatch)
    assert received(shell, [command_line(*EVERYWHERE)], tmp_path) == [EVERYWHERE]


@pytest.mark.parametrize(
    ("shell", "platform", "words"),
    [
        ("bash", "linux", [*FOR_ONE_SYSTEM, "my games\\", r"\\server\share"]),
        ("pwsh", "win32", [*FOR_ONE_SYSTEM, r"\\server\share"]),
        ("cmd", "win32", ['size=6" nail', "cry=Hi!", "my games\\", r"\\server\share"]),
    ],
    ids=["bash", "pwsh", "cmd"],
)
def test_other_words_suit_the_system(shell, platform, words, tmp_path, monkeypatch):
    spell_for(platform, monkeypatch)
    assert received(shell, [command_line(*words)], tmp_path) == [words]


def test_plain_words_have_no_quotes():
    assert [quoted(each) for each in ("tft+x.yaml", "DX=9..15", "Épée")] == [
        "tft+x.yaml",
        "DX=9..15",
        "Épée",
    ]


@pytest.mark.parametrize("shell", SHELLS)
def test_examples_in_the_docs_and_the_help(shell, tmp_path):
    lines = [*documented_commands(), *help_examples()]
    assert len(lines) > 100
    # Starting a program for each would take long; the `_` keeps their ends apart.
    batches = [" _ ".join(lines[n : n + 20]) for n in range(0, len(lines), 20)]
    assert received(shell, batches, tmp_path) == list(map(shlex.split, batches))


def test_each_example_in_the_help_is_one_line():
    assert [each for each in help_examples() if not each.startswith("rulewright ")] == []


def test_suggestions_use_double_quotes(run, tavern):
    assert 'rulewright check --watch "my game.yaml"' in run("new", "my game.yaml").stdout
    saved = run("best", "tavern.yaml", "fighter.Brawn", "--save", "my best.yaml")
    assert '--sheet "my best.yaml"' in saved.output
    fight = "eval tft skirmish red=Swordsman blue=Brute --passes 1 --seed 1"
    saved = run(*fight.split(), "--save", "a b.json")
    assert '--sheet "a b.json"' in saved.output


def test_the_commands_of_a_diff_need_only_double_quotes(run, write_ruleset, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, bonus in (("old one.yaml", 1), ("new one.yaml", 2)):
        game = f"""
            rules:
              hit:
                inputs: {{kit: {{any_of: ["Ogre's Club, big", Rope]}}}}
                formulas:
                  - power = if "Ogre's Club, big" in kit then {bonus} else 0
        """
        write_ruleset(game, name)
    printed = run("diff", "old one.yaml", "new one.yaml").stdout.splitlines()
    old, new = (line.strip() for line in printed if line.strip().startswith("rulewright "))
    assert old.startswith('rulewright eval "old one.yaml" hit kit="[')
    assert "power = 1" in run(*shlex.split(old)[1:]).stdout
    assert "power = 2" in run(*shlex.split(new)[1:]).stdout


def test_only_check_and_test_expand_patterns(write_ruleset, tmp_path):
    for name in ("a.yaml", "deep/er/b.yaml"):
        write_ruleset("constants: [A = 1]", name)
    (tmp_path / "2d3").touch()
    # Click decides by `os.name`, and only when it reads the arguments itself.
    program = """if True:
        import os, types, click.core
        from rulewright.cli.main import main
        click.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
        main()
    """

    def printed(*words):
        command = [sys.executable, "-c", program, *words]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    assert printed("roll", "2*3") == "6\n"
    checked = printed("check", "**/*.yaml")
    assert "a.yaml" in checked and "b.yaml" in checked


def test_a_tilde_is_the_home_folder(run, write_ruleset, tmp_path, monkeypatch):
    write_ruleset("constants: [A = 7]")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert run("roll", "A", "--in", "~/game.yaml").stdout == "7\n"
