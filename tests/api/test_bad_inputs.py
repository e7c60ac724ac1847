"""Each bad input is reported by its path, and by its place if it comes from a file."""

import pickle
from pathlib import Path

import pytest

import rulewright


def refusal(ask, *arguments, **keywords):
    with pytest.raises(rulewright.InputError) as caught:
        ask(*arguments, **keywords)
    return pickle.loads(pickle.dumps(caught.value))


def paths(error):
    assert all(each.message and each.hint for each in error.problems)
    return [each.path for each in error.problems]


def test_one_problem_for_each(tavern):
    attacker = {"Brawn": 0, "Wits": "x", "gear": [{"kind": "Fist"}, {"kind": "Axe"}]}
    error = refusal(tavern.evaluate, "punch", {"attacker": attacker, "defender": {}, "fog": 1})
    assert paths(error) == [
        ("fog",),
        ("attacker", "Brawn"),
        ("attacker", "Wits"),
        ("attacker", "gear", 1, "kind"),
        ("defender", "Brawn"),
        ("defender", "Wits"),
    ]
    assert "needs `Brawn` and `Wits`" in str(error)


def test_a_fault_that_is_in_no_input(tavern):
    assert paths(refusal(tavern.evaluate, "kick")) == [()]
    assert paths(refusal(tavern.evaluate, "fighter", "Nobody")) == [()]
    assert paths(refusal(tavern.evaluate, "fighter", "Smith", given={"Guard": "x"})) == [("Guard",)]


def test_a_path_is_a_sheet_wherever_one_can_stand(tavern, write):
    ox = write("ox.yaml", "Brawn: 6\nWits: 1\ngear: [{kind: Stool}]")
    written = {"Brawn": 6, "Wits": 1, "gear": [{"kind": "Stool"}]}
    assert tavern.evaluate("fighter", ox) == tavern.evaluate("fighter", written)
    expected = tavern.odds("punch", "lost", {"attacker": written, "defender": "Smith"})
    assert tavern.odds("punch", "lost", {"attacker": ox, "defender": "Smith"}) == expected
    sweep = tavern.sweep("punch", "lost", {"defender": "Smith"}, vary={"attacker": [ox]})
    assert sweep[ox,] == expected


def test_text_is_never_a_file(tavern, write):
    write("ox.yaml", "{Brawn: 6, Wits: 1}")
    assert "has no sheet" in str(refusal(tavern.evaluate, "fighter", "ox.yaml"))


def test_a_fault_in_a_file_is_shown_there_and_a_change_to_it_is_not(tavern, write):
    write("ox.yaml", "Wits: 1\nBrawn: 60\n")
    inputs = {"attacker": Path("ox.yaml"), "attacker.Wits": 70, "defender": "Smith"}
    error = refusal(tavern.evaluate, "punch", inputs)
    assert paths(error) == [("attacker", "Brawn"), ("attacker", "Wits")]
    assert str(error).count("ox.yaml") == 1 and "ox.yaml:2:8: `Brawn` cannot be `60`" in str(error)
    assert "there is no file" in str(refusal(tavern.evaluate, "fighter", Path("lost.yaml")))


def test_a_roster_goes_on_past_a_bad_row(tavern, write):
    path = write("r.csv", "name,Brawn,coat\nA,3,0\nB,9,x\nC,6,4\n")
    first, bad, last = tavern.roster("fighter", path, {"Wits": 6}, explain=["Guard"])
    assert (first.row, first.name, first.result["Stamina"], first.error) == (2, "A", 6, None)
    assert first.explanations[0].value == 12
    assert bad.result is None and paths(bad.error) == [("Brawn",), ("coat",)]
    assert [each.name for each in last.violations] == ["budget"]
    assert paths(refusal(tavern.roster, "fighter", path, {"Wits": 7})) == [("Wits",)]


def test_a_roster_says_its_seed(tavern, write):
    path = write("r.csv", "attacker,defender\n" + "Smith,Sailor\n" * 20)
    rows = tavern.roster("punch", path)
    again = tavern.roster("punch", path, seed=rows.seed)
    assert [each.result for each in rows] == [each.result for each in again]
    assert len({each.result["attack_roll"] for each in rows}) > 1


@pytest.mark.parametrize("text", [None, "Brawn: [", "- 1", "password: x"])
def test_a_bad_file_is_one_bad_input_among_others(tavern, write, text):
    path = write("ox.yaml", text) if text else Path("ox.yaml")
    error = refusal(
        tavern.evaluate, "punch", {"attacker": path, "defender": "Smith", "tricks": "x"}
    )
    assert paths(error) == [("attacker",), ("tricks", 0)]


def test_dotted_keys_are_taken_apart(tavern):
    assert paths(
        refusal(tavern.evaluate, "fighter", {"Brawn": 1, "Wits": 1, "gear[3].kind": "Fist"})
    ) == [("gear", 2, "kind")]
    inputs = {"attacker": "Nobody", "attacker.Wits": 2, "defender": "Smith"}
    assert paths(refusal(tavern.evaluate, "punch", inputs)) == [("attacker",)]
