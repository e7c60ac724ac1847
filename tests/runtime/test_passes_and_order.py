import pytest

import rulewright

FIGHT = """
rules:
  swing: {formulas: [roll = d6, hit = roll > 3]}
  fight:
    inputs: {hits: {type: integer, default: 0}}
    formulas: [blow = swing(), total = hits + count(blow.hit)]
    repeat: {until: total == 3, next: [hits = total]}
"""


def test_a_pass_and_the_calls_in_it_can_be_explained(rules):
    result = rules(FIGHT).evaluate("fight", seed=1)
    passes = range(1, result["passes"] + 1)
    assert sum(result.explain(f"passes[{n}].blow.hit").value for n in passes) == 3
    assert [result.explain(f"passes[{n}]") for n in passes] == [*result.explain("passes").children]
    with pytest.raises(rulewright.InputError, match="there is no `passes"):
        result.explain("passes[0]")


def test_joint_outcomes_keep_the_order_of_the_rules(rules):
    game = rules("""rules: {r: {formulas: ['a = if d2 == 1 then "Z" else "A"', b = d2]}}""")
    assert list(game.odds("r", ("a", "b"))) == [("Z", 1), ("Z", 2), ("A", 1), ("A", 2)]


def test_a_pass_shows_the_hand_that_a_call_rolled(rules):
    hand = "roll = if d2 > 0 then faces(2d1) else faces(d4), hit = 5"
    game = rules(FIGHT.replace("roll = d6, hit = roll", hand))
    assert "roll [1, 1]" in str(game.evaluate("fight", seed=1).explain("passes[1]"))
