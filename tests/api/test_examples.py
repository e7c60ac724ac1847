import pytest

GAME = """
rules:
  r:
    inputs: {bonus: {type: integer, default: 0}}
    formulas:
      - roll = d6
      - hit = roll + bonus >= 4
    constraints:
      fair: bonus <= 5
examples:
  - {name: The case, rule: r, CHECKS}
"""


@pytest.mark.parametrize(
    "checks",
    [
        "given: {roll: 4}, expect: {hit: true}",
        "inputs: {bonus: 3}, expect: {hit: true}",
        "inputs: {bonus: 6}, violations: [fair]",
        "odds: {hit: {true: 1/2}, roll: {7: 0}}",
        "odds: {hit: {false: 50%}}",
    ],
)
def test_an_example_that_holds_passes(run, write_ruleset, checks):
    result = run("test", write_ruleset(GAME.replace("CHECKS", checks)))
    assert (result.exit_code, "1 passed, 0 failed" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    ("checks", "words"),
    [
        ("given: {roll: 3}, expect: {hit: true}", "`hit` is false, not true"),
        ("inputs: {bonus: 2}, expect: {hit: true}", "not certain"),
        ("inputs: {bonus: 6}", "`fair` is broken"),
        ("violations: [fair]", "`fair` should be broken"),
        ("odds: {hit: {true: 1/3}}", "is 1/2, not 1/3"),
        ("given: {roll: 7}, expect: {hit: true}", "cannot show the given 7"),
        ("given: {roll: 3}, expect: {hit: true}, printed: {hit: true}", "`hit` is false"),
    ],
)
def test_an_example_that_does_not_hold_says_why_and_where(run, write_ruleset, checks, words):
    result = run("test", write_ruleset(GAME.replace("CHECKS", checks)))
    assert result.exit_code == 1
    assert words in result.stdout
    assert "game.yaml:10:" in result.stdout


def test_a_printed_figure_is_shown_as_an_erratum(run, write_ruleset):
    checks = "given: {roll: 3}, expect: {hit: false}, printed: {hit: true}"
    result = run("test", write_ruleset(GAME.replace("CHECKS", checks)))
    assert result.exit_code == 0
    assert "the document prints hit true; its rules give false" in result.stdout
