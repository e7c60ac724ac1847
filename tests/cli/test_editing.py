import builtins
import json
import re
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import jsonschema
import pytest
from ruamel.yaml import YAML

import _rulewright_start
import rulewright
from rulewright.api.analysis import analyse
from rulewright.api.saves import WatchedFiles

TAVERN = Path(__file__).parent.parent / "examples" / "tavern.yaml"
MAIN = "format: 1\ninclude: [parts/rules.yaml]\n"
PART = """
tables: {t: {rows: t.csv}}
rules: {r: {formulas: ["x = t[1]"]}}
examples: [{name: Five, rule: r, expect: {x: 5}}]
"""


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def game(write):
    write("game/ruleset.yaml", MAIN)
    write("game/parts/rules.yaml", PART)
    write("game/parts/t.csv", "key,value\n1,5\n")


def schema_of(file):
    line = re.match(r"# yaml-language-server: \$schema=(.*)", Path(file).read_text())
    return Path(file).parent / line[1]


def test_a_new_ruleset_and_a_variant_of_it_are_valid(run):
    assert run("new", "quest/ruleset.yaml").exit_code == 0
    assert run("new", "quest/variants/hard.yaml", "quest").exit_code == 0
    assert rulewright.check("quest") == rulewright.check("quest+hard") == []
    assert "1 passed" in run("test", "quest").stdout
    assert schema_of("quest/ruleset.yaml").is_file()
    assert schema_of("quest/variants/hard.yaml").is_file()


def test_the_commented_change_in_a_variant_works(run):
    run("new", "house.yaml", TAVERN)
    text = Path("house.yaml").read_text()
    change = re.search(r"# change:\n(#.*\n)+", text)[0]
    Path("house.yaml").write_text(text + re.sub(r"(?m)^# ", "", change))
    assert rulewright.load("house.yaml").evaluate("item", {"kind": "Stool"})["force"] == 4


def test_a_blank_sheet_says_what_to_fill_in_and_has_a_schema(run):
    run("new", "hero.yaml", TAVERN, "fighter")
    blank = run("eval", TAVERN, "fighter", "--sheet", "hero.yaml")
    assert "`Brawn` has no value" in blank.stderr
    text = Path("hero.yaml").read_text()
    assert text.count("FILL IN") == 2
    text = text.replace("Brawn:\n", "Brawn: 2\n").replace("Wits:\n", "Wits: 3\n")
    Path("hero.yaml").write_text(text)
    filled = run("eval", TAVERN, "fighter", "--sheet", "hero.yaml", "--json")
    assert json.loads(filled.stdout)["values"]["Guard"] == 9
    editor = jsonschema.Draft7Validator(json.loads(schema_of("hero.yaml").read_text()))
    sheet = YAML(typ="safe").load(text)
    assert editor.is_valid(sheet | {"gear": [{"kind": "Stool"}]})
    for slip in ({"Brawn": 7}, {"Brwan": 1}, {"gear": [{"kind": "Sword"}]}):
        assert not editor.is_valid(sheet | slip)


def test_a_blank_roster_is_a_header(run):
    run("new", "party.csv", TAVERN, "fighter")
    assert Path("party.csv").read_text() == "name,Brawn,Wits,coat,drunk,gear\n"


@pytest.mark.parametrize("name", ["mine.yaml", "mine.txt", "mine.yaml/inner.yaml"])
def test_new_overwrites_nothing(run, write, tmp_path, name):
    mine = write("mine.yaml", "my work")
    assert run("new", name).exit_code == 2
    assert (mine.read_text(), list(tmp_path.iterdir())) == ("my work", [mine])


@pytest.mark.usefixtures("game")
def test_a_part_stands_for_its_ruleset(run, write):
    result = run("check", "./game/ruleset.yaml", "game/parts/rules.yaml", "game/parts/t.csv")
    assert (result.exit_code, result.stdout) == (0, "game/ruleset.yaml: no problems\n")
    assert "1 passed" in run("test", "game/parts/t.csv").stdout
    write("game/parts/rules.yaml", "format: 1\nrules: {r: {formulas: [x = y]}}")
    assert "game/ruleset.yaml: 1 error" in run("check", "game/parts/rules.yaml").stdout
    assert run("check", write("game/._ruleset.yaml", "\0"), "tft").exit_code == 0
    assert run("check", write("game/stray.yaml", "rules: {}")).exit_code == 1


@pytest.mark.usefixtures("game")
@pytest.mark.skipif(sys.platform == "win32", reason="no SIGINT to send")
def test_watch_reports_after_each_save_until_ctrl_c(write):
    saves = [
        ("game/parts/t.csv", "key,value\n1,66\n", "0 passed, 1 failed"),
        ("game/ruleset.yaml", MAIN.replace("]", ", more.yaml]"), "1 error"),
        ("game/more.yaml", "notes: {}", "0 passed, 1 failed"),
        ("game/more.yaml", "include: [new/deep.yaml]", "1 error"),
        ("game/new/deep.yaml", "notes: {}", "0 passed, 1 failed"),
    ]
    command = [sys.executable, "-m", "rulewright", "check", "--watch", "game"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        try:
            assert "game: 1 passed, 0 failed\n" in process.stdout
            for name, text, summary in saves:
                write(name, text)
                assert f"game: {summary}\n" in process.stdout
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate()
            watchdog.cancel()
    assert process.returncode == 130


@pytest.mark.parametrize(
    ("target", "lines", "name", "text"),
    [
        ("game", "include: a/b/c/more.yaml", "game/a/b/c/more.yaml", "notes: {}"),
        ("game", "tables: {t: {rows: a/t.csv}}", "game/a/t.csv", "key,value\n1,5"),
        ("game", "tables: {t: {rows: a/t.md#T}}", "game/a/t.md", "# T\nk|v\n-|-\n1|5"),
        (
            "game",
            "rules: {r: {inputs: {x: integer}}}\nsheets: {r: a/r.csv}",
            "game/a/r.csv",
            "name,x\nA,1",
        ),
        ("game", "extends: ../far/base.yaml", "far/base.yaml", "format: 1"),
        ("game", "extends: ../far/base", "far/base/ruleset.yaml", "format: 1"),
        ("game", "include: A/More.yaml", "game/a/more.yaml", "notes: {}"),
        ("game+hard", "", "game/variants/hard.yaml", "format: 1\nextends: .."),
        ("other/game.yaml", "", "other/game.yaml", "format: 1"),
    ],
)
def test_watch_notices_a_missing_file_come_and_go(write, target, lines, name, text):
    def watched(loads):
        files = WatchedFiles(Path.cwd())
        assert bool(analyse(target, files).program) == loads
        assert not files.have_changed()
        return files

    write("game/ruleset.yaml", f"format: 1\n{lines}")
    for _ in range(2):
        files = watched(loads=False)
        write(name, text)
        assert files.have_changed()
        files = watched(loads=True)
        shutil.rmtree(Path(name).parent)
        assert files.have_changed()


@pytest.mark.skipif(sys.platform == "win32", reason="the current folder cannot be deleted")
def test_watch_outlives_the_current_folder(write, monkeypatch):
    monkeypatch.chdir(home := write("game/ruleset.yaml", "format: 1").parent)
    shutil.rmtree(home)
    files = WatchedFiles(home)
    assert not analyse("ruleset.yaml", files).program
    write("game/ruleset.yaml", "format: 1")
    assert files.have_changed() and analyse("ruleset.yaml").program


def test_ctrl_c_during_start_up_is_quiet(monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    with pytest.raises(SystemExit, match="130"), monkeypatch.context() as patch:
        patch.setattr(builtins, "__import__", interrupted)
        _rulewright_start.main()
