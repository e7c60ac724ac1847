"""Any text gives a result or a RulewrightError."""

import json
from contextlib import suppress

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import rulewright
from rulewright import RulewrightError

RULESET = """
scales:
  hurt: [GRAZE = 1/2, 1, 2, ...]
tables:
  short: {rows: {1..2: 1, 3: GRAZE}}
  weapons: {rows: {Fist: {force: 1}, Stool: {force: 3}}}
rules:
  item:
    inputs: {n: {type: integer, min: 0, default: 1}}
    formulas: [cost = 6 / n]
    constraints: {cheap: cost < 4}
  swing:
    inputs: {n: {type: integer, default: 1}}
    formulas: [cost = d2 + n, inner = item(n=cost)]
    repeat: {until: cost > 2, next: [n = cost], at_most: 3}
  main:
    inputs:
      n: {type: integer, default: 2}
      kind: {one_of: weapons, default: Fist}
      gear: {list_of: item}
    formulas:
      - hand = faces(2d3)
      - blow = swing()
      - FORMULA
"""
ATOMS = """0 1 2 -1 0.5 (1/3) d2 2d3 0d6 2dF 2d3kh1 d2ro1 true false "Fist" "" [] [1,2] [1..3]
    [[1],[]] faces(2d2) [d2,d2] (d2==1)""".split()  # noqa: SIM905
NAMES = """n kind gear hand blow blow.inner GRAZE short weapons weapons[kind] item() swing()
    item(n=d2) x""".split()  # noqa: SIM905
SIGNS = """+ - * / // ^ == != < <= >= ( ) [ ] , . .. = ! d " if then else and or not in for stage
    stages cost kh1 faces( max( pick( sort(""".split()  # noqa: SIM905
FORMS = [
    *(f"({{}} {sign} {{}})" for sign in ["+", "-", "*", "/", "//", "^", "==", "<", "in", "and"]),
    *(f"{name}({{}})" for name in ["floor", "round", "abs", "min", "max", "sum", "count", "any"]),
    *(f"{name}({{}})" for name in ["all", "length", "only", "sort", "hurt", "faces"]),
    *(f"{name}({{}}, {{}})" for name in ["round", "mod", "max", "sum", "nth", "sort", "pick"]),
    *["[{}]", "[{}, {}]", "[{}..{}]", "[{} for x in {}]", "[x for x in {} if {}]", "{}[{}]"],
    *["(if d2 == 1 then {} else {})", "({})d2", "d({})", "({} + {} stages)", "(not {})", "(-{})"],
    *["{}.cost", "short[{}]", "item(n={})", "swing(n={})", "clamp({}, {}, 2)"],
]

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=70,
    suppress_health_check=list(HealthCheck),
)


def texts(atoms):
    soup = st.lists(st.sampled_from(atoms + SIGNS), max_size=8)
    well_formed = st.recursive(
        st.sampled_from(atoms),
        lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner),
        max_leaves=5,
    )
    return st.one_of(st.text(max_size=20), soup.map(" ".join), soup.map("".join), well_formed)


@seeded
@given(text=texts(ATOMS))
def test_any_expression(text):
    with suppress(RulewrightError):
        repr(rulewright.roll(text, seed=1))
    with suppress(RulewrightError):
        assert sum(rulewright.odds(text).values()) == 1


@seeded
@given(text=texts(ATOMS + NAMES))
def test_any_formula(rules, text):
    with suppress(RulewrightError):
        ruleset = rules(RULESET.replace("FORMULA", json.dumps(f"answer = {text}")))
        with suppress(RulewrightError):
            result = ruleset.evaluate("main", seed=1)
            assert str(result.explain("answer"))
            assert result.explain("answer").value == result["answer"]
        odds = ruleset.odds("main", "answer")
        assert sum(odds.values()) == 1
        assert repr(odds)
        assert isinstance(odds.violations, list)


def test_the_ruleset_around_the_formula_is_sound(rules):
    assert rules(RULESET.replace("FORMULA", "answer = n")).odds("main", "answer") == {2: 1}
