"""A pipe or a console that cannot show our bars, or a designer's letters."""

import io
import shlex
import sys

import pytest

from rulewright.cli.main import main

GAME = """
    title: Łódź café
    rules:
      cios:
        about: Żar — 火
        inputs: {broń: {one_of: [Łuk, Épée], default: Łuk}}
        formulas: [siła = d6 + 1, moc = 3]
    examples:
      - {name: Żar, rule: cios, expect: {moc: 3}}
"""
COMMANDS = {
    "list gra.yaml cios": 0,
    "check gra.yaml": 0,
    "test gra.yaml": 0,
    "eval gra.yaml cios --explain siła": 0,
    "eval gra.yaml cios --json": 0,
    "eval gra.yaml cios broń=Młot": 2,
    "eval gra.yaml cios --błąd": 2,
    "odds gra.yaml cios.siła": 0,
    "odds gra.yaml cios.siła --vary broń --samples 20": 0,
    "odds gra.yaml cios.siła --csv": 0,
    "diff gra.yaml gra.yaml+łatwa.yaml": 1,
    "book gra.yaml": 0,
    "book gra.yaml -o księga.md": 0,
    "new żółw.yaml": 0,
    **{f"{name} --help": 0 for name in ["", *main.commands]},
}


@pytest.fixture
def printed(write_ruleset, tmp_path, monkeypatch):
    write_ruleset(GAME, "gra.yaml")
    write_ruleset("extends: gra.yaml\nchange: {rules: {cios: {formulas: [moc = 4]}}}", "łatwa.yaml")
    monkeypatch.chdir(tmp_path)

    def printed(command, encoding):
        """Standard output is strict, and standard error is not, as Python opens them."""
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as end:
            for name, errors in (("stdout", "strict"), ("stderr", "backslashreplace")):
                patch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), encoding, errors))
            out = sys.stdout
            main(shlex.split(command))
        out.flush()
        return end.value.code, out.buffer.getvalue()

    return printed


@pytest.mark.parametrize("encoding", ["ascii", "cp437", "cp1252"])
@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_answers(command, encoding, printed):
    status, output = printed(command, encoding)
    assert status == COMMANDS[command]
    assert output or status == 2
    assert b"\\u25" not in output and b"\\u21" not in output, "a bar or an arrow has no ASCII form"


def test_only_the_letters_that_it_lacks_are_escaped(printed):
    chart = printed("odds gra.yaml cios.siła", "cp1252")[1].decode("cp1252")
    assert r"\u0141ód\u017a café" in chart and "####" in chart
    assert "Łódź café" in printed("book gra.yaml", "cp1252")[1].decode("utf-8")
