from pathlib import Path

import pytest

import rulewright
from rulewright.source import limits


def test_the_page_lists_each_limit_in_order():
    page = (Path(__file__).parent.parent / "docs" / "limits.md").read_text()
    rows = [line.split("|")[2].split()[0].rstrip(",") for line in page.splitlines() if line.startswith("| ")]
    assert rows[1:] == [f"{value:,}" for name, value in vars(limits).items() if name.isupper()]


@pytest.mark.parametrize(
    "expression",
    [
        "9^9^9^9",
        "999999999999d6",
        "[1..10^9]",
        "10^999 * 10^999",
        "[x for a in [1..999] for x in [1..999]]",
        "[[1..99999] for a in [1..99999]]",
    ],
)
@pytest.mark.parametrize("ask", [rulewright.roll, rulewright.odds])
def test_a_value_past_a_limit_is_refused(ask, expression):
    with pytest.raises(rulewright.LimitError, match="<expression>:1"):
        ask(expression)


@pytest.mark.parametrize("expression", ["9000d9000", "faces(30d20)", "pick(9, [1..52])"])
def test_odds_that_would_not_fit_are_refused(expression):
    with pytest.raises(rulewright.LimitError):
        rulewright.odds(expression)


@pytest.mark.parametrize("brackets", [101, 50_000])
def test_deep_brackets_are_refused(brackets):
    with pytest.raises(rulewright.RulesetError, match=r"\[limit\]"):
        rulewright.roll("(" * brackets + "1" + ")" * brackets)


def test_long_and_deep_formulas_within_the_limits_work():
    assert rulewright.roll("+".join(["1"] * 5000)) == 5000
    assert rulewright.odds("abs(" * 95 + "d6" + ")" * 95).mean == 3.5
    assert rulewright.odds("if d2 == 1 then 0 else " * 90 + "1")[1] * 2**90 == 1


def test_a_long_chain_of_formulas_works(rules):
    chain = "".join(f"  - a{n + 1} = a{n} + 1\n" for n in range(1500))
    game = rules(f"rules:\n r:\n  formulas:\n  - a0 = d2\n{chain}")
    assert game.evaluate("r", given={"a0": 2}).explain("a1500").value == 1502
    assert list(game.odds("r", "a1500")) == [1501, 1502]


def test_calls_that_double_at_each_depth_run_out_of_work(rules):
    doubling = "".join(f" r{n + 1}: {{formulas: [x = r{n}().x + r{n}().x]}}\n" for n in range(28))
    with pytest.raises(rulewright.LimitError, match="more work"):
        rules(f"rules:\n r0: {{formulas: [x = d2]}}\n{doubling}").evaluate("r28")
