"""Tables as programs and spreadsheets save them."""

from fractions import Fraction

import pytest

import rulewright

GAME = (
    "format: 1\ntables: {t: {rows: %s}}\nrules: {r: {formulas: ['x = sum(t[k] for k in keys(t))']}}"
)


def checked(name, text):
    return rulewright.check("game.yaml", overlay={"game.yaml": GAME % name, name: text})


def test_an_exponent_in_json_is_a_number():
    text = '[{"k": "a", "v": 1e-05}, {"k": "b", "v": 2.5E+00}]'
    game = rulewright.load("game.yaml", overlay={"game.yaml": GAME % "t.json", "t.json": text})
    assert game.evaluate("r")["x"] == Fraction("2.50001")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("t.json", '// made today\n[\n  {\n    "k": "a"\n  }\n]', "`//` does not start a comment"),
        ("t.json", '[\n{"k": "a", /* dear: */\n"v": 1}]', "`/*` does not start a comment"),
        ("t.csv", "k,v\n", "no rows below its header"),
        ("t.csv", "Who,What,,\nk,a,b,c\nx,1,2,3\n", "row 2 has more cells than row 1"),
        ("t.csv", "k,v\na,1\nb,2\nc,4\nTotal,7\n", "sums up the others"),
        ("t.csv", "k;v\na;1,5\nb;2\nc;4\nSumme;7,5\n", "sums up the others"),
    ],
)
def test_the_message_names_the_cause(name, text, words):
    (found,) = checked(name, text)
    assert words in str(found)


def test_a_row_that_is_merely_named_total_is_no_sum():
    assert checked("t.csv", "cover,v\nLight,1\nHalf,2\nMost,5\nTotal,10\n") == []


def test_rolls_in_a_later_column_are_offered_as_the_key():
    files = {"game.yaml": "format: 1\ntables: {t: {die: d2, rows: t.csv}}"}
    found = rulewright.check("game.yaml", overlay=files | {"t.csv": "Foe,Roll\nOgre,1\nRat,2\n"})
    assert "add `key:` with its heading" in found[0].hint
