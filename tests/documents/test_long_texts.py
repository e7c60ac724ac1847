"""Texts on which the fuzzers found a parser slow.

Most are so long that work which grew with their square would run for many minutes.
"""

import json

import pytest

import rulewright
from rulewright.documents import yaml_errors
from rulewright.language import printed_numbers
from rulewright.syntax import dice_values, parser
from rulewright.syntax.rollers import hints

LONG = 900_000
ROSTER = "rules: {r: {inputs: {l: {list_of: text}}}}\nsheets: {r: t.csv}"
TABLE = "tables: {t: {rows: t.csv}}"


def checked(game, table=""):
    files = {"game.yaml": f"format: 1\n{game}", "t.csv": table}
    return rulewright.check("game.yaml", overlay=files)


@pytest.mark.parametrize(
    ("game", "table", "codes"),
    [
        (TABLE, f"k,v\n1,[1{' ' * LONG}2]\n", set()),
        (TABLE, "k,v," * 30_000 + "\n" + "1,1\n" * 15_000, set()),
        (ROSTER, f"name,l\nA,a{' ' * LONG}b\n", set()),
        (ROSTER, "name" + "".join(f",c{n}" for n in range(30_000)) + "\nA,1\n", {"carried-column"}),
        (ROSTER, "name" + ",c" * 2000 + "".join(f"\n{n},1" for n in range(2000)), {"limit"}),
    ],
    ids=["list", "side by side", "roster's list", "headings", "empty columns"],
)
def test_a_long_line_is_read(game, table, codes):
    assert {each.code for each in checked(game, table)} - {"unused"} == codes


def test_a_long_label_or_run_of_footnotes_is_read(monkeypatch):
    monkeypatch.setattr(printed_numbers, "_LONGEST", 2 * LONG)
    assert printed_numbers.without_footnotes("*" * LONG + "a*") == "*" * LONG + "a"
    assert dice_values._labelled("1 a" + "1" * LONG).bonus == 1


def test_a_long_roll_with_values_from_a_sheet_gets_no_translation():
    assert hints.translation("@a " * LONG, parses=bool) == ""


def test_escaped_quotes_are_passed_over_in_the_search_for_a_bracket():
    assert yaml_errors._BRACKETS.findall('\\"' * LONG + "]") == ["]"]


def test_bad_cells_are_parsed_once_and_only_the_first_are_translated(monkeypatch):
    parsed, built = [], parser._built
    monkeypatch.setattr(parser, "_built", lambda text: parsed.append(text) or built(text))
    rows = json.dumps({n: f"{n}d6k3" for n in range(4, 1004)})
    game = f"tables: {{t: {{rows: {rows}}}}}\nrules: {{r: {{formulas: ['x = roll(t[4])']}}}}"
    assert checked(game)
    assert parsed.count("1000d6k3") == 1
    assert "4d6kh3" in parsed and "1000d6kh3" not in parsed
