from pathlib import Path

import pytest

import rulewright
from rulewright.diagnostics import limits


def test_the_page_lists_each_limit_in_order():
    page = (Path(__file__).parent.parent / "docs" / "limits.md").read_text().split("\n## ")[0]
    rows = [
        line.split("|")[2].split()[0].rstrip(",")
        for line in page.splitlines()
        if line.startswith("| ")
    ]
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


def test_the_odds_pay_for_copying_a_growing_list():
    with pytest.raises(rulewright.LimitError, match="more work"):
        rulewright.odds("nth([d1 for i in [1..5000]], 1)", budget=2_000_000)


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


def formulas(*lines):
    return " r:\n  formulas:\n" + "".join(f"  - {line}\n" for line in lines)


def ladder(first, step, length):
    return formulas(f"a0 = {first}", *(f"a{n + 1} = {step.format(n=n)}" for n in range(length)))


def holders(inputs, depth=28):
    above = (
        f" h{n + 1}: {{inputs: {inputs.replace('BELOW', f'h{n}')}, formulas: [x = 1]}}\n"
        for n in range(depth)
    )
    return " h0: {formulas: [x = 1]}\n" + "".join(above)


HEAVY = "sum(length([1..99999]) for i in [1..30])"
"""More than half of the work that one evaluation may take."""

RUNAWAYS = {
    "lists that double": ladder("[1, 1]", "[a{n}, a{n}]", 40),
    "lists in lists": ladder("[1]", "[a{n}]", 120),
    "one list under many names": ladder("[1..99999]", "a{n}", 20),
    "one text many times": formulas(f"t = '{'x' * 9000}'", "l = [t for i in [1..99999]]"),
    "results in a list": " q: {formulas: ['a = [1..99999]']}\n"
    + formulas("o = q()", "l = [o for i in [1..999]]"),
    "results that double": holders("{a: BELOW, b: BELOW}")
    + formulas("a0 = h0()", *(f"a{n + 1} = h{n + 1}(a=a{n}, b=a{n})" for n in range(28))),
    "denominators in a sum": formulas("x = sum(1/i for i in [1..99999])"),
    "denominators in a chain": ladder("1", "a{n} + 1/(10^900 + {n})", 100),
    "products by literals": ladder("1", "a{n} * 999999 * 999999 * 999999", 300),
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_value_that_runs_away_is_refused(run, write_ruleset, name):
    game = write_ruleset("rules:\n" + RUNAWAYS[name])
    for form in ((), ("--json",)):
        done = run("eval", game, "r", *form)
        assert done.exit_code == 2 and "would" in done.output


@pytest.mark.parametrize(
    "name", ["lists that double", "results that double", "products by literals"]
)
def test_so_are_its_odds(rules, name):
    game = rules("rules:\n" + RUNAWAYS[name])
    with pytest.raises(rulewright.LimitError):
        game.odds("r", list(game._rule("r").values)[-1])


def test_sheets_and_defaults_that_multiply_are_refused(rules):
    sheets = "".join(f" h{n + 1}: {{S: {{l: [S, S, S]}}}}\n" for n in range(28))
    game = rules(f"rules:\n{holders('{l: {list_of: BELOW}}')}sheets:\n h0: {{S: {{}}}}\n{sheets}")
    with pytest.raises(rulewright.LimitError):
        game.evaluate("h28", "S")
    game = rules(f"rules:\n{holders('{l: {list_of: BELOW, default: [{}, {}, {}]}}')}")
    with pytest.raises(rulewright.LimitError):
        game.evaluate("h28")


def test_constants_share_one_budget(problems):
    [found] = problems("constants:\n" + "".join(f"- K{n} = {HEAVY}\n" for n in range(200)))[:1]
    assert "more work" in found.message and found.line == 3


def test_nested_inputs_share_one_budget(rules):
    game = rules(f"rules:\n{formulas(f'x = {HEAVY}')} q: {{inputs: {{l: {{list_of: r}}}}}}")
    game.evaluate("q", {"l": [{}]})
    with pytest.raises(rulewright.LimitError) as caught:
        game.evaluate("q", {"l": [{}] * 200})
    assert caught.type is rulewright.LimitError


def test_examples_stop_when_the_work_is_gone(run, write_ruleset):
    examples = "".join(f"- {{name: e{n}, rule: r, expect: {{x: 1}}}}\n" for n in range(50))
    game = write_ruleset(f"rules:\n{formulas(f'x = {HEAVY} + {HEAVY}')}examples:\n{examples}")
    assert run("test", game).output.count("not run") == 49


def test_a_load_gives_up_after_many_errors(problems):
    found = problems("rules:\n" + formulas(*(f"value{n} = valeu{n}x" for n in range(300))))
    assert len(found) == limits.MESSAGES + 1
    assert any("too many errors" in each.message for each in found)


def test_a_long_chain_of_extends_is_refused(problems, write_ruleset):
    for n in range(limits.FILES):
        write_ruleset(f"extends: v{n + 1}.yaml", f"v{n}.yaml")
    write_ruleset("constants: [A = 1]", f"v{limits.FILES}.yaml")
    assert [each.code for each in problems("extends: v0.yaml")] == ["limit"]


def test_a_file_of_tiny_values_is_refused_before_it_is_parsed(problems):
    [found] = problems("notes: [" + "a," * 900_000 + "]")
    assert (found.code, found.column) == ("too-many-values", 1)
