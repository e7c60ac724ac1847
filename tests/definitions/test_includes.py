import pytest

import rulewright


def test_a_folder_is_one_ruleset(write, write_ruleset):
    write("game/parts/a.yaml", "include: [b.yaml]\nrules: {r: {formulas: [x = A + B]}}")
    write("game/parts/b.yaml", "constants: [B = 2]")
    main = write_ruleset("include: [parts/a.yaml]\nconstants: [A = 1]", "game/ruleset.yaml")
    assert rulewright.load(main.parent).evaluate("r")["x"] == 3


@pytest.mark.parametrize(
    ("included", "text", "code", "words"),
    [
        ("part.yaml", "constants: [A = 2]", "duplicate", "ruleset.yaml:2"),
        ("part.yaml", "rules: {r: {formulas: [y = 1]}}", "duplicate", "ruleset.yaml:3"),
        ("part.yaml", "constants: [B = C]", "unknown-name", "part.yaml:1:17"),
        ("part.yaml", "include: [ruleset.yaml]", "cycle", "already part"),
        ("prat.yaml", "constants: [B = 2]", "missing-file", "did you mean `part.yaml`"),
        ("../part.yaml", "constants: [B = 2]", "outside-folder", "`extends`"),
    ],
)
def test_mistakes(write, problems, included, text, code, words):
    write("game/part.yaml", text)
    main = f"include: [{included}]\nconstants: [A = 1]\nrules: {{r: {{formulas: [x = A]}}}}"
    [found] = problems(main, "game/ruleset.yaml")
    assert found.code == code
    assert words in str(found)
