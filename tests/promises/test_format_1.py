"""A ruleset, variant or sheet that a release accepted opens, whole, with the same meaning."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import rulewright

FROZEN = Path(__file__).with_name("format_1")
ENCODINGS = [
    *[(name, "\ufeff") for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")],
    *[(name, "") for name in ("utf-8", "utf-16-le", "utf-16-be", "cp1252")],
]
INN, PRICE = "Café Müller", "“5 €” o’clock"
INNS = """\
format: 1
tables:
  inns: {rows: inns.csv}
rules:
  stay:
    inputs: {inn: {one_of: inns}, note: text}
    formulas:
      - coût = inns[inn].cost × 2
      - sign = inns[inn].sign
"""


def answer(run, *arguments, status=0):
    done = run(*arguments, "--json")
    assert done.exit_code == status, done.output
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("ruleset", "examples"),
    [("ferry", 4), ("ferry/variants/greedy.yaml", 2), ("names.yaml", 6), ("rule_names.yaml", 1)],
)
def test_every_example_is_run_and_passes(run, ruleset, examples):
    assert answer(run, "test", FROZEN / ruleset)["passed"] == examples


@pytest.mark.parametrize("csv", [True, False])
def test_cells_keep_their_meaning(csv):
    names = rulewright.load(FROZEN / "names.yaml")
    sword, sling = (names.evaluate("cells", {"csv": csv, "item": i}) for i in ("Sword", "Sling"))
    assert sword["numbers"] == (8, 1, 2, 3, 4, 5, Fraction(9, 2), 6, 7, 9, 10, Fraction(40, 160))
    assert "|".join(sword["choices"]) == (
        "C|Long|1d8 slashing|50%|n/a|—|10 gp|heavy, slow|{1d2} coins"
    )
    assert "|".join(sling["choices"]) == "D|Short|1d4 blunt|5%|-|–|1 sp|light|none"


def test_a_sheet_file_and_a_roster(run):
    command = ("eval", FROZEN / "ferry", "pilot", "--sheet")
    assert answer(run, *command, FROZEN / "pilot.yaml")["values"]["Load"] == "7/2"
    assert [
        (row["row"], row["name"], row["values"]["Load"], [v["name"] for v in row["violations"]])
        for row in answer(run, *command, FROZEN / "pilots.csv", status=1)
    ] == [(2, "Ada", "7/2", []), (3, "Bo", "13/2", []), (4, "Cy", 3, ["licensed"])]


def test_inputs_win_over_remarks_in_a_sheet_file_and_a_roster(run):
    command = ("eval", FROZEN / "names.yaml", "remarks", "--sheet")
    (row,) = answer(run, *command, FROZEN / "remarks.csv")
    for found in (row, answer(run, *command, FROZEN / "remarks.yaml")):
        assert (found["values"]["total"], found["values"]["words"]) == (1040, ["Clerk", "Tom"])


@pytest.mark.parametrize(("encoding", "mark"), ENCODINGS)
def test_encodings(run, tmp_path, encoding, mark):
    files = {
        "inns.yaml": INNS,
        "inns.csv": f"inn,cost,sign\n{INN},3,at {PRICE}\n",
        "guest.yaml": f"inn: “{INN}”\nnote: by {PRICE}\n",
        "guests.csv": f"inn,note\n{INN},by {PRICE}\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(mark + text, encoding, newline="\r\n")
    command = ("eval", tmp_path / "inns.yaml", "stay", "--sheet")
    (row,) = answer(run, *command, tmp_path / "guests.csv")
    expected = {"inn": INN, "note": f"by {PRICE}", "coût": 6, "sign": f"at {PRICE}"}
    assert row["values"] == answer(run, *command, tmp_path / "guest.yaml")["values"] == expected


@pytest.mark.parametrize(
    "table",
    [
        "inn;cost;sign\nStar;1,5;Red, gold\nBell;2;Blue\n",
        "inn\tcost\tsign\nStar\t1.5\tRed, gold\nBell\t2\tBlue\n",
        "sep=;\ninn;cost;sign\nStar;3/2;Red, gold\nBell;2;Blue\n",
        'Inns of the river,,\n\ninn,cost,sign\nStar,1.5E+00,"Red, gold"\n,,\nBell,2,Blue\n',
        "Inns of the river\n;cost;sign\n Star ; 1,5 ; Red, gold \nBell;2;Blue",
    ],
    ids=["semicolons", "tabs", "declared", "title", "empty corner"],
)
def test_csv_layouts(write, table):
    write("inns.csv", table)
    inns = rulewright.load(write("inns.yaml", INNS))
    stays = [inns.evaluate("stay", {"inn": inn, "note": "x"}) for inn in ("Star", "Bell")]
    assert [(stay["coût"], stay["sign"]) for stay in stays] == [(3, "Red, gold"), (4, "Blue")]
