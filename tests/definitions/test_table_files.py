import sys
from fractions import Fraction

import pytest

import rulewright

GAME = """
tables:
  arms: {rows: arms.csv}
rules:
  r:
    inputs: {kind: {one_of: arms}}
    formulas: ["row = arms[kind]"]
"""
ARMS = "kind,force,cost\nFist,1,0\nStool,3,0.5\n"


@pytest.mark.parametrize(
    "content",
    [
        ARMS,
        ARMS.replace("0.5", "5E-01"),
        "Arms;;\n;;\nkind;force;cost\nFist;1;0\n\nStool;3;0,5\n",
        "Arms, revised\n\nkind\tforce\tcost\nFist\t1\t0\nStool\t3\t1/2\t\n",
        'Arms, revised\n\n"kind", "force", "cost"\nFist, 1, 0\n"Stool","3","0,5"',
    ],
)
def test_further_columns_are_a_record(rules, write, content):
    write("arms.csv", content)
    row = rules(GAME).evaluate("r", {"kind": "Stool"})["row"]
    assert dict(row) == {"force": 3, "cost": Fraction(1, 2)}


def test_one_further_column_gives_plain_cells(rules, write):
    write("t.csv", 'roll,found\n..3,[]\n4-6,"[Gold, Old Map]"\n')
    game = rules("tables: {t: {rows: t.csv}}\nrules: {r: {formulas: ['x = t[5]']}}")
    assert game.evaluate("r")["x"] == ("Gold", "Old Map")


@pytest.mark.parametrize(
    ("content", "code", "line", "column"),
    [
        ("kind,force\nFist,1d4\nStool, lots\n", "bad-cell", 3, 8),
        ("kind,force\nFist,1\nFist,2\n", "duplicate-key", 3, 1),
        ("kind,force,force\nFist,1,2\n", "duplicate-key", 1, 12),
        ("kind,force\nFist,1\nStool,1,5\n", "extra-cell", 3, 9),
        ("kind,force\nFist,1\nStool,\n", "bad-table", 3, 1),
        ("kind,force\nFist,1\n,2\n", "bad-table", 3, 1),
        ("Fist,1\nStool,3\n", "bad-table", 1, 1),
        ("kind;force\nFist;1,000\n", "ambiguous", 2, 6),
        ("kind,force\nFist,1\nStool,(3)\nMug,2\n", "odd-cell", 3, 7),
        ("roll,force\n1-2,1\n4,2\n", "table-gap", 3, 1),
    ],
)
def test_an_error_points_at_its_cell(problems, write, content, code, line, column):
    path = write("arms.csv", content)
    first = next(each for each in problems(GAME) if each.code != "type")
    assert (first.code, first.file, first.line, first.column) == (code, str(path), line, column)


def test_a_variant_changes_rows_and_diff_sees_them(write_ruleset, write):
    write("arms.csv", ARMS)
    write("harder.csv", "kind,force,cost\nStool,4,1\n")
    base = write_ruleset(GAME)
    variant = write_ruleset(
        "extends: game.yaml\nchange: {tables: {arms: {rows: harder.csv}}}", "variant.yaml"
    )
    assert rulewright.load(variant).evaluate("r", {"kind": "Stool"})["row"]["force"] == 4
    assert [c.path for c in rulewright.diff(base, variant).changes] == ["tables.arms.rows.Stool"]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("../outside.csv", "outside-folder"),
        ("out.csv", "outside-folder"),
        ("notes.txt", "not-a-table"),
        ("in.csv", "not-a-table"),
        ("prose.csv", "not-a-table"),
        ("absent.csv", "missing-file"),
    ],
)
def test_other_files_are_refused_and_never_quoted(problems, write, tmp_path, name, code):
    private = "private,words\nprivate,2d6\n"
    notes = write("game/notes.txt", private)
    if target := {"out.csv": write("outside.csv", private), "in.csv": notes}.get(name):
        if sys.platform == "win32":
            pytest.skip("a link needs an administrator")
        (tmp_path / "game" / name).symlink_to(target)
    write("game/prose.csv", "private words\nand more private ones\n")
    (found,) = problems(GAME.replace("arms.csv", name), "game/ruleset.yaml")
    assert found.code == code
    assert "private" not in str(found).replace(str(tmp_path), "")


def test_a_sheet_keeps_its_remarks_unless_they_are_inputs(rules):
    game = rules("""
        rules: {r: {inputs: {topic: text}, formulas: [x = topic]}}
        sheets: {r: {One: {topic: Fish, about: A sample., source: Page 3}}}
    """)
    remarks = game._program.game.merged.definitions["sheets", "r", "One"].remarks
    assert (remarks.about, remarks.source, remarks.topic) == ("A sample.", ("Page 3",), "")


@pytest.mark.parametrize(
    "top",
    [",home", "Beasts\n,home", '"Beasts, revised"\nbeast,home', "Beasts, revised\nbeast,home,size"],
)
def test_no_row_is_lost_or_gained_at_the_header(rules, write, top):
    more = ",Small" * top.endswith("size")
    write("arms.csv", f"{top}\nRat,Town{more}\nBat,Cave{more}\n")
    assert rules(GAME)._program.game.inputs["r"]["kind"].options == ("Rat", "Bat")


def test_a_title_as_wide_as_the_table_is_not_taken_for_its_header(problems, write):
    write("arms.csv", "Beasts, revised\nbeast,home\nRat,Town\n")
    assert (problems(GAME)[0].code, problems(GAME)[0].line) == ("ambiguous", 1)
