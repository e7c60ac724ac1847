"""`-o FILE` writes a whole file, in the form of its suffix, and over nobody's work."""

import os
from pathlib import Path

import openpyxl
import pytest

import rulewright


@pytest.mark.parametrize(
    ("words", "flag", "name"),
    [
        ("eval instant-fuzion character --sheet Bison", "--json", "a.json"),
        (
            "odds instant-fuzion skill_check.success stat=6 difficulty=Hard --vary skill=0..2",
            "--csv",
            "a.csv",
        ),
        ("diff tft tft", "--markdown", "a.md"),
        ("list tft", "--json", "a.json"),
    ],
)
def test_the_suffix_chooses_the_form_and_no_file_is_replaced(run, tmp_path, words, flag, name):
    printed, file = run(*words.split(), flag), tmp_path / name
    assert printed.exit_code == run(*words.split(), "-o", file).exit_code == 0
    assert file.read_text(encoding="utf-8").splitlines() == printed.stdout.splitlines()
    file.write_text("mine")
    assert (run(*words.split(), "-o", file).exit_code, file.read_text()) == (2, "mine")


GAME = """
    rules:
      hero:
        inputs: {Might: integer}
        formulas: [blow = d4 + Might]
        constraints: {fair: Might <= 3}
    examples: [{name: Slip, rule: hero, inputs: {Might: 1}, given: {blow: 2}, expect: {blow: 3}}]
"""
ODDS = ("odds", "game.yaml", "hero.blow")


@pytest.fixture
def game(write_ruleset, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return rulewright.load(write_ruleset(GAME))


@pytest.mark.parametrize("words", ["book game.yaml", "odds game.yaml hero.blow Might=1"])
def test_a_name_in_html_gives_the_page(run, game, words):
    run(*words.split(), "--html", "a.html")
    assert run(*words.split(), "-o", "B.HTML").stdout == "wrote B.HTML\n"
    assert Path("B.HTML").read_bytes() == Path("a.html").read_bytes()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("check game.yaml -o a.html", "end the name in `.txt` or `.json`"),
        ("book game.yaml -o a.xlsx", "no .xlsx form"),
        ("list -o a.csv", "no .csv form"),
        ("eval game.yaml hero Might=1 -o a.ods", "`.xlsx`"),
        ("eval game.yaml hero Might=1 --csv -o a.xlsx", "different forms"),
        ("eval game.yaml hero Might=1 --explain blow -o a.csv", "no place for --explain"),
        ("diff game.yaml game.yaml -o a.xlsx", "--vary"),
        ("roll d6 -o a.html", "--odds"),
        ("roll d6 -o --json", "is a flag"),
    ],
)
def test_no_file_is_other_than_its_name_says(run, game, words, said):
    done = run(*words.split())
    assert (done.exit_code, os.listdir()) == (2, ["game.yaml"]) and said in done.stderr


@pytest.mark.parametrize("suffix", ["txt", "json", "csv", "html", "xlsx"])
def test_a_command_can_be_run_again(run, game, suffix):
    file = Path(f"a.{suffix}")
    assert [run(*ODDS, "Might=1", "-o", file).exit_code for _ in range(2)] == [0, 0]
    first, other = file.read_bytes(), run(*ODDS, "Might=2", "-o", file)
    if suffix not in ("html", "xlsx"):
        assert (other.exit_code, file.read_bytes()) == (2, first) and "--force" in other.stderr
        other = run(*ODDS, "Might=2", "-o", file, "--force")
    assert other.exit_code == 0 and file.read_bytes() != first


@pytest.mark.parametrize("flag", ["--html", "-o"])
def test_an_edited_page_is_kept(run, game, flag):
    page = Path("a.html")
    run(*ODDS, "Might=1", flag, page)
    page.write_bytes(edited := page.read_bytes().replace(b"</h1>", b"!</h1>"))
    done = run(*ODDS, "Might=1", flag, page)
    assert done.exit_code == 2 and "has been edited" in done.stderr
    with pytest.raises(rulewright.InputError, match="has been edited"):
        rulewright.save(game, page)
    assert page.read_bytes() == edited
    rulewright.save(game, page, force=True)
    assert page.read_text("utf-8") == rulewright.to_html(game)


def test_line_ends_and_a_byte_order_mark_are_no_edit(run, game):
    Path("a.html").write_text(rulewright.to_html(game), "utf-8-sig", newline="\r\n")
    assert run(*ODDS, "Might=1", "--html", "a.html").exit_code == 0
    assert "hero.blow" in Path("a.html").read_text("utf-8") and len(os.listdir()) == 2


def test_a_page_of_the_first_release_is_set_aside(run, game):
    head = '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
    for name in ("a.old.html", "a.old1.html"):
        old = f'{head}<meta name="generator" content="rulewright">\n<p>My note in {name}'
        Path("a.html").write_text(old)
        done = run("book", "game.yaml", "--html", "a.html")
        assert done.exit_code == 0 and name in done.stderr and Path(name).read_text() == old
        assert Path("a.html").read_text("utf-8") == rulewright.to_html(game)


def test_a_workbook_that_was_saved_again_is_kept(run, game):
    run(*ODDS, "Might=1", "-o", "a.xlsx")
    book = openpyxl.load_workbook("a.xlsx")
    book.active["D1"] = "mine"
    book.save("a.xlsx")
    assert run(*ODDS, "Might=1", "-o", "a.xlsx").exit_code == 2
    assert openpyxl.load_workbook("a.xlsx").active["D1"].value == "mine"


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes")
def test_not_even_force_replaces_what_is_no_file(run, game):
    os.mkfifo("pipe")
    assert run("roll", "1", "-o", "pipe", "--force").exit_code == 2 and Path("pipe").is_fifo()


@pytest.mark.parametrize(
    ("words", "status", "why"),
    [
        ("eval game.yaml hero Might=4 --html a.html", 1, "`Might <= 3` does not hold"),
        ("eval game.yaml hero Might=4 -o a.json", 1, "`Might <= 3` does not hold"),
        ("eval game.yaml hero --sheet party.csv -o a.xlsx", 1, "row 3 (Bo)  fair"),
        ("odds game.yaml hero.blow Might=4 -o a.csv", 1, "fair"),
        ("odds game.yaml hero.blow --vary Might=3,4 -o a.html", 1, "fair"),
        ("odds game.yaml hero.blow --vary Might=4,5 --legal -o a.txt", 1, "No cell is legal"),
        ("test game.yaml -o a.txt", 1, "FAIL  Slip"),
        ("check bad.yaml -o a.json", 1, "`nothing`"),
        ("check absent.yaml -o a.json", 2, "absent.yaml"),
        ("diff game.yaml new.yaml -o a.md", 1, "differ"),
        ("diff game.yaml new.yaml --rule hero.blow --vary Might=1,2 -o a.xlsx", 1, "differ"),
    ],
)
def test_a_status_has_its_reason_when_the_answer_is_in_a_file(
    run, game, write, write_ruleset, words, status, why
):
    write("party.csv", "name,Might\nAda,1\nBo,4\n")
    write_ruleset("constants: [A = nothing]", "bad.yaml")
    write_ruleset(GAME.replace("d4", "d6"), "new.yaml")
    done = run(*words.split())
    assert (done.exit_code, done.stdout) == (status, f"wrote {words.split()[-1]}\n")
    assert why in done.stderr


def test_an_answer_does_not_replace_the_roster_that_it_is_read_from(run, write_ruleset, tmp_path):
    game, book = write_ruleset("rules: {r: {inputs: {n: integer}}}"), tmp_path / "party.xlsx"
    run("eval", game, "r", "n=3", "-o", book)
    before = book.read_bytes()
    done = run("eval", game, "r", "--sheet", book, "n=4", "-o", book)
    assert (done.exit_code, book.read_bytes()) == (2, before)
    assert "also being read" in done.stderr
