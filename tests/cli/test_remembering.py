"""The command's cache of shipped rulesets."""

import os

import pytest

import rulewright
from rulewright.cli import remembering
from rulewright.cli.remembering import open_ruleset


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.delenv("RULEWRIGHT_NO_CACHE", raising=False)
    return tmp_path / "rulewright"


@pytest.fixture
def loads(monkeypatch, folder):
    """The names that were loaded afresh since `tft` was first cached."""
    ruleset, names = open_ruleset("tft"), []
    monkeypatch.setattr(rulewright, "load", lambda name: names.append(name) or ruleset)
    return names


def test_a_second_start_loads_nothing(loads):
    assert open_ruleset("tft").name == "tft" and not loads


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:999], lambda data: data.replace(b"Brute", b"Bruce")],
)
def test_a_damaged_entry_is_replaced(folder, loads, damage):
    [entry] = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    open_ruleset("tft")
    open_ruleset("tft")
    assert loads == ["tft"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_folder_that_others_can_write_is_ignored(folder, loads):
    folder.chmod(0o777)
    open_ruleset("tft")
    assert loads == ["tft"]


def test_it_can_be_turned_off(loads, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_NO_CACHE", "1")
    open_ruleset("tft")
    assert loads == ["tft"]


def test_a_designers_file_is_not_kept(folder, write_ruleset):
    open_ruleset(str(write_ruleset("constants: [A = 1]")))
    assert not list(folder.glob("*"))


def test_old_entries_go(folder, loads):
    for number in range(50):
        (folder / str(number)).touch()
    open_ruleset("instant-fuzion")
    assert len(list(folder.iterdir())) == remembering._MOST_ENTRIES
