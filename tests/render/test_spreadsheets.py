"""Workbooks as openpyxl reads them, and CSV as a spreadsheet would cut it."""

import csv
import io
import re
from pathlib import Path

import openpyxl
import pytest

import rulewright
from rulewright.render.workbooks import as_xlsx

GAME = """
    rules:
      hero:
        inputs: {note: text, load: {type: number, default: 1, min: 0, max: 2}}
        formulas: [eighth = load / 8, is_laden = load > 1]
      shot:
        inputs: {skill: {type: integer, min: 1, max: 3}}
        formulas: [hit = d8 <= skill]
"""
TEXTS = [
    *["=1+1", "{=1+1}", "+1", "@A1", "1/2", "2-5", "007", "0.125", "1d4", "TRUE", "#N/A", "Łukasz"],
    *["https://example.org/~a?b=1&c", "<r>a&b</r>", "two\nlines", "x" * 32_767],
]


@pytest.fixture
def game(rules, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return rules(GAME)


def sheet_of(answer):
    return openpyxl.load_workbook(io.BytesIO(rulewright.to_xlsx(answer))).active


def write_party(notes):
    with open("party.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["name", "note"], *([f"N{n}", e] for n, e in enumerate(notes))])


def test_text_stays_text_and_reads_back(run, game):
    write_party(TEXTS)
    assert run("eval", "game.yaml", "hero", "--sheet", "party.csv", "-o", "a.xlsx").exit_code == 0
    sheet = openpyxl.load_workbook("a.xlsx").active
    assert [(e.value, e.data_type, e.hyperlink) for e in sheet["C"][1:]] == [
        (each, "s", None) for each in TEXTS
    ]
    assert [each.value for each in sheet[2]] == [2, "N0", "=1+1", 1, 0.125, False, None, None]
    assert sheet.freeze_panes == "A2"
    again = game.roster("hero", "a.xlsx")
    assert [each.result["note"] for each in again] == TEXTS
    assert list(sheet_of(again).values) == list(sheet.values)


def test_control_characters_are_spelt_out(game):
    sheet = sheet_of(game.evaluate("hero", {"note": "a\x07b\u202e"}))
    assert sheet["C2"].value == r"a\x07b\u202e"


@pytest.mark.parametrize("name", [each["name"] for each in rulewright.shipped()])
def test_a_shipped_sheet_reads_back_as_a_roster(tmp_path, name):
    rules, file, tried = rulewright.load(name), tmp_path / "a.xlsx", 0
    for rule in (each for each in rules.describe()["rules"] if not each["rolls"]):
        for sheet in rule["sheets"]:
            rulewright.save(result := rules.evaluate(rule["name"], sheet), file)
            (row,) = rules.roster(rule["name"], file)
            assert rulewright.to_json(row)["values"] == rulewright.to_json(result)["values"]
            tried += 1
    assert tried


@pytest.mark.parametrize(
    ("expression", "held"),
    [
        ("10^15 - 1", 999_999_999_999_999),
        ("-7/2", -3.5),
        ("2^53 + 1", "9007199254740993"),
        ("10^400", "1" + "0" * 400),
        ("10^400 / 3", "3.33333333333333e+399"),
        ("1 / 10^400", "1e-400"),
    ],
)
def test_a_number_that_a_sheet_would_change_is_text(expression, held):
    sheet = sheet_of(rulewright.throw(expression))
    assert sheet["A2"].value == held
    assert sheet.column_dimensions["A"].width > min(50, len(str(held)))


@pytest.mark.parametrize(
    ("words", "heading", "chances"),
    [
        ("roll d8>1 --odds", "chance", [0.125, 0.875]),
        ("odds game.yaml shot.hit --vary skill", "P(true)", [0.125, 0.25, 0.375]),
        ("odds game.yaml shot.hit,skill --vary skill", "P(hit)", [0.125, 0.25, 0.375]),
        ("odds game.yaml shot.skill skill=1 --samples 5", "estimate", [1]),
        ("best game.yaml shot.hit", "score", [0.375]),
        ("diff game.yaml new.yaml --rule shot.hit --vary skill", "new P(hit)", [0.25, 0.5, 0.75]),
    ],
)
def test_chances_are_numbers_shown_as_percentages(
    run, game, write_ruleset, words, heading, chances
):
    write_ruleset(GAME.replace("d8", "d4"), "new.yaml")
    run(*words.split(), "-o", "a.xlsx")
    columns = {top.value: rest for top, *rest in openpyxl.load_workbook("a.xlsx").active.columns}
    assert list(columns) == next(csv.reader(run(*words.split(), "--csv").stdout.splitlines()))
    assert [each.value for each in columns[heading]] == chances
    assert all(each.number_format.endswith("0.00%") for each in columns[heading])


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ([["a"]] * 1_048_577, "1,048,577 rows"),
        ([["a"] * 16_385], "16,385 columns"),
        ([["a"] * 2_000] * 1_000, "2,000,000 cells"),
        ([["a", "b"], [1, "x" * 32_768]], "B2"),
        ([["a"], ["🎲" * 16_384]], "A2"),
    ],
    ids=["rows", "columns", "cells", "letters", "pairs of code units"],
)
def test_what_a_sheet_cannot_hold_is_refused_and_not_cut(rows, said):
    with pytest.raises(rulewright.LimitError, match=said) as raised:
        as_xlsx(rows)
    assert ".csv" in raised.value.hint


def test_no_way_of_cutting_csv_makes_a_formula(run, game):
    write_party(["a;=1+1", 'a;"=1+1";b', "a; =1+1", "a\t@A1", "a\n+A1;", "a;-A1", "Axe; +1 to hit"])
    printed = run("eval", "game.yaml", "hero", "--sheet", "party.csv", "--csv").stdout
    cells = [each.replace('"', "") for each in re.split("[,;\t\n]", printed)]
    assert [each for each in cells if re.match(" *=|[-+@]", each)] == []
    assert "Axe; +1 to hit" in printed


def test_a_csv_file_has_a_byte_order_mark_where_excel_needs_one(run, game):
    words = ("eval", "game.yaml", "hero", "note=Müller")
    run(*words, "-o", "a.csv")
    printed = run(*words, "--csv").stdout_bytes
    assert printed.startswith(b"row,") and Path("a.csv").read_bytes() == b"\xef\xbb\xbf" + printed
