"""`-o FILE` writes what the command would print."""

import pytest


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
