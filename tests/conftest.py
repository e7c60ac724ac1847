import shutil
import signal
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner

import rulewright
from rulewright.cli.main import main

# A shell starts a background job with Ctrl-C ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def write_ruleset(write):
    """Adds `format: 1` as the last line, so that line numbers are those of the text."""

    def write_ruleset(text, name="game.yaml"):
        text = textwrap.dedent(text)
        return write(name, text if "format:" in text else f"{text.rstrip()}\nformat: 1\n")

    return write_ruleset


@pytest.fixture
def rules(write_ruleset):
    return lambda text, name="game.yaml": rulewright.load(write_ruleset(text, name))


@pytest.fixture
def problems(write_ruleset):
    return lambda text, name="game.yaml": rulewright.check(write_ruleset(text, name))


@pytest.fixture
def tavern(tmp_path, monkeypatch):
    """The example game, with copies of its files in the current folder."""
    shutil.copytree(Path(__file__).parent / "examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return rulewright.load("tavern.yaml")


@pytest.fixture
def run():
    def run(*arguments, **options):
        return CliRunner().invoke(
            main, list(map(str, arguments)), catch_exceptions=False, **options
        )

    return run
