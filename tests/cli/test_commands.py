import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import rulewright
from rulewright.render.charts import chart
from rulewright.render.figures import percent
from rulewright.render.lines import Screen, text

TAVERN = Path(__file__).parent.parent / "examples" / "tavern.yaml"
PUNCH = ["attacker=Smith", "defender=Sailor"]


def test_eval_json_has_fractions_as_text_and_rungs_by_name(run):
    result = run("eval", TAVERN, "punch", *PUNCH, "--given", "attack_roll=6", "--json")
    printed = json.loads(result.stdout)
    values = printed["values"]
    assert (values["lost"], values["damage"], values["armour"]) == ("1/2", "BRUISE", 4)
    assert values["attacker"]["gear"] == [{"kind": "Stool", "force": 3, "cost": 2}]
    assert (printed["violations"], printed["seed"], result.exit_code) == ([], None, 0)


def test_the_printed_seed_repeats_the_roll(run):
    for command in (["eval", TAVERN, "brawl", "red=Smith", "blue=Sailor"], ["roll", "20d20"]):
        first = run(*command).stdout
        assert run(*command, "--seed", re.search(r"--seed (\d+)", first)[1]).stdout == first


def test_arguments_override_a_sheet_and_a_broken_constraint_is_status_1(run):
    result = run("eval", TAVERN, "fighter", "--sheet", "Smith", "brawn=6")
    assert result.exit_code == 1
    assert re.search(r"Stamina +12", result.stdout)
    assert "13 points spent, 1 too many" in result.stdout


@pytest.mark.parametrize("tricks", ["AP,Haymaker", "[Haymaker, AP]", "ap, haymaker"])
def test_a_set_of_choices_on_the_command_line(run, tricks):
    printed = json.loads(run("eval", TAVERN, "punch", *PUNCH, f"tricks={tricks}", "--json").stdout)
    assert printed["values"]["tricks"] == ["AP", "Haymaker"]


def test_a_sheet_file_serves_a_rule_or_a_nested_input(run, write):
    sheet = write("hero.json", '{"Brawn": 2, "Wits": 6, "drunk": true}')
    alone = json.loads(run("eval", TAVERN, "fighter", "--sheet", sheet, "--json").stdout)
    nested = run("eval", TAVERN, "punch", "attacker=Smith", f"defender={sheet}", "--json")
    assert alone["values"]["Guard"] == 10
    assert json.loads(nested.stdout)["values"]["defender"] == alone["values"]


def test_each_mistake_in_a_sheet_file_has_its_line(run, write):
    sheet = write("hero.yaml", "Brawn: 9\nWits: 2\ngear:\n  - kind: Stol\n")
    result = run("eval", TAVERN, "fighter", "--sheet", sheet)
    assert result.exit_code == 2
    assert re.findall(r"hero\.yaml:(\d+:\d+)", result.stderr) == ["1:8", "4:11"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["eval", "instant-fuzon", "x"], "did you mean `instant-fuzion`"),
        (["eval", TAVERN, "figher"], "did you mean `fighter`"),
        (["eval", TAVERN, "fighter", "Brawn"], "not NAME=VALUE"),
        (["eval", TAVERN, "fighter", "Brawn=1", "Brawn=2"], "given twice"),
        (["eval", TAVERN, "fighter", "--sheet", "gone.yaml"], "gone.yaml"),
        (["eval", TAVERN, "fighter", "--sheet", "Smith", "gear=[{kind: Stool}"], "<gear>:1"),
        (["eval", TAVERN, "fighter", "--sheet", "Smith", "--explain", "Gard"], "`Guard`"),
        (["odds", TAVERN, "punch", *PUNCH], "punch.lost"),
        (["odds", TAVERN, "punch.lots", *PUNCH], "did you mean `lost`"),
        (["list", TAVERN, "pnuch"], "did you mean `punch`"),
        (["test", "gone.yaml"], "gone.yaml"),
        (["roll", "2 x 3"], "write `*`"),
        (["roll", "1 / 0"], "division by zero"),
        (["roll", "9000d9000", "--odds"], "hint:"),
        (["roll", "d6", "--sed", "1"], "--seed"),
    ],
)
def test_bad_input_is_status_2_with_a_message(run, arguments, words):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_an_error_is_json_too_when_json_is_asked_for(run):
    result = run("eval", TAVERN, "fighter", "--json")
    assert (result.exit_code, json.loads(result.stdout)["error"]["kind"]) == (2, "InputError")


def test_check_is_1_for_errors_0_for_warnings_and_2_for_no_file(run, write_ruleset):
    bad = write_ruleset("rules: {r: {formulas: [a = b]}}", "bad.yaml")
    unused = write_ruleset("constants: [A = 1]", "unused.yaml")
    assert [run("check", each).exit_code for each in (bad, unused, "gone.yaml")] == [1, 0, 2]
    found = json.loads(run("check", bad, unused, "--json").stdout)["diagnostics"]
    assert [(each["code"], each["line"], each["column"]) for each in found] == [
        ("unknown-name", 1, 28),
        ("unused", 1, 13),
    ]


def test_the_chart_has_percentages_at_least_and_the_mean(run):
    rows = [line.split() for line in run("roll", "d4 - 2", "--odds").stdout.splitlines()]
    assert [row[:4] for row in rows[1:3]] == [
        ["-1", "25.00%", "100%", "1/4"],
        ["0", "25.00%", "75.00%", "1/4"],
    ]
    assert rows[-2] == ["mean", "0.50", "(1/2)"]


def test_odds_json_is_exact_beyond_the_digits_that_python_prints(run):
    printed = json.loads(run("roll", "6000d6kh1", "--odds", "--json").stdout)
    assert printed["odds"][0]["outcome"] == 1
    assert len(printed["odds"][0]["chance"]) == len("1/") + 4669  # The digits of 6^6000.


def test_a_slight_chance_is_never_shown_as_none_or_certain():
    chance = rulewright.odds("10d6")[60]
    assert (percent(chance), percent(1 - chance)) == ("<0.01%", ">99.99%")


def test_an_expression_may_start_with_a_minus(run):
    assert run("roll", "-2 * 3").stdout == "-6\n"


@pytest.mark.parametrize("command", ["list", "check", "test", "eval", "odds", "roll"])
def test_help_has_examples(run, command):
    assert f"rulewright {command}" in run(command, "--help").stdout.partition("Examples:")[2]


def test_list_shows_what_an_input_takes(run):
    assert re.search(
        r"Brawn +a whole number from 1 to 6; required", run("list", TAVERN, "fighter").stdout
    )
    inputs = json.loads(run("list", TAVERN, "punch", "--json").stdout)["inputs"]
    assert inputs[2]["choices"] == ["AP", "Haymaker"]


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "40")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return Terminal()


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_is_coloured_unless_no_color_is_set(terminal, monkeypatch, no_color):
    monkeypatch.setenv("NO_COLOR", no_color)
    Screen(terminal).show([text("[bold]word\x1b[2J", "red")])
    assert "[bold]word\\x1b[2J" in terminal.getvalue()
    assert ("\x1b" in terminal.getvalue()) == (not no_color)


def test_a_narrow_terminal_is_not_overrun(terminal, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    screen = Screen(terminal)
    screen.show(
        [*chart(rulewright.odds("3d6"), "total", screen.width), text("word " * 30, indent=4)]
    )
    assert max(map(len, terminal.getvalue().splitlines())) <= 40
    assert terminal.getvalue().count("word") == 30


def test_a_pipe_that_takes_only_ascii_gets_ascii_and_may_close_early():
    command = [sys.executable, "-m", "rulewright", "roll", "--odds"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    environment.pop("FORCE_COLOR", None)
    shown = subprocess.run([*command, "d2"], capture_output=True, env=environment, check=True)
    assert b"####" in shown.stdout
    assert b"\x1b" not in shown.stdout
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command, "d100"], **pipes) as closed:
        closed.stdout.close()
        assert closed.stderr.read() == b""
