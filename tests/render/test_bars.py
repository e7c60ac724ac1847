import pytest

import rulewright

GAME = """
rules:
  stat:
    inputs: {own: integer, bonus: {type: integer, default: 0}, word: {type: text, default: x}}
    formulas: [total = own + bonus, said = word]
    bars:
      score: BAR
  hero:
    inputs: {Arm: stat, spare: {list_of: stat}}
    formulas: ["all_told = Arm.total + length(spare)"]
"""
BAR = '{label: Score, segments: {own: green, bonus: "#00F"}, max: 10, glow: true}'


def game(bar=BAR):
    return GAME.replace("BAR", bar)


def segments(found):
    return [style for style in found.values("style") if "width" in style]


@pytest.mark.parametrize(
    ("bar", "words"),
    [
        ("{segments: {onw: green}, max: 9}", "did you mean `own`?"),
        ("{segments: {own: gren}, max: 9}", "did you mean `green`?"),
        ("{segments: {own: red}, max: totl}", "did you mean `total`?"),
        ("{segments: {own: red}, max: 9, glwo: true}", "did you mean `glow`?"),
        ('{segments: {own: "red;background:url(x)"}, max: 9}', "is not a colour"),
        ('{segments: {own: "#fff;x"}, max: 9}', "is not a colour"),
        ("{segments: {word: red}, max: 9}", "draws only numbers"),
        ("{segments: {own: red}, max: 0}", "above 0"),
        ("{segments: {own: red}}", "max"),
        ("{segments: {}, max: 9}", "segments"),
        ("{segments: [own], max: 9}", "segments"),
    ],
)
def test_mistakes(problems, bar, words):
    (found,) = problems(game(bar))
    assert found.severity == "error"
    assert words in str(found)


@pytest.mark.parametrize(
    ("inputs", "green", "blue"),
    [
        (["own=6", "bonus=2"], (0.0, 60.0), (60.0, 20.0)),
        (["own=6", "bonus=-2"], (0.0, 60.0), (40.0, 20.0)),
        (["own=15", "bonus=5"], (0.0, 75.0), (75.0, 25.0)),
    ],
)
def test_segments_lie_end_to_end(page, write_ruleset, inputs, green, blue):
    found = page("eval", write_ruleset(game()), "stat", *inputs)
    assert segments(found) == [
        "left:{}%;width:{}%;color:#22c55e".format(*green),
        "left:{}%;width:{}%;color:#00f".format(*blue),
    ]
    assert "Score" in found.text
    assert "track glow" in found.values("class")


def test_a_maximum_of_nothing(page, write_ruleset):
    file = write_ruleset(game("{segments: {own: red}, max: total}"))
    assert not segments(page("eval", file, "stat", "own=0"))


def test_nested_results_have_their_bars(rules):
    result = rules(game()).evaluate("hero", {"Arm": {"own": 1}, "spare": [{"own": 2}, {"own": 3}]})
    assert result._repr_html_().count('class="track glow"') == 3


@pytest.mark.parametrize(
    ("edit", "kind"),
    [
        ("remove: [rules.stat.bars.score]", "removed"),
        ("change: {rules: {stat: {bars: {score: {segments: {own: red}, max: 5}}}}}", "changed"),
        ("add: {rules: {stat: {bars: {other: {segments: {own: red}, max: 5}}}}}", "added"),
    ],
)
def test_a_variant_of_a_bar_is_wording_only(write_ruleset, run, edit, kind):
    old, new = write_ruleset(game()), write_ruleset(f"extends: game.yaml\n{edit}", "new.yaml")
    found = rulewright.diff(old, new)
    assert (found.changes, [each.kind for each in found.rewordings]) == ((), [kind])
    assert "Wording only" in run("diff", old, new).output


def test_the_rating_draws_flesh_and_cyberware_apart(page):
    inputs = ["natural=6", "supplanted=9", "cyber_bonus=3"]
    assert segments(page("eval", "cyberpunk-rating", "stat", *inputs)) == [
        "left:0.0%;width:60.0%;color:#ff4fb8",
        "left:60.0%;width:20.0%;color:#3b9dff",
    ]
