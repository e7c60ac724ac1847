"""How often the intervals of `diff --samples` hold the exact difference: `python intervals.py`."""

import sys
from pathlib import Path

from rulewright.api.odds import query_term
from rulewright.api.ruleset import program_of
from rulewright.comparison.samples import Question, Sampler

sys.path.append(str(Path(__file__).parent.parent))
from comparison.test_same_dice import fight

VALUES = ("won", "passes", "red_left")
CHANGES = {
    "+1 to hit": {"bonus": "1"},
    "+1d4 to hit": {"bonus": "d4"},
    "3d6 and 1d8": {"blow": "hit = 3d6 + bonus >= 11, harm = if hit then 1d8 else 0"},
    "a rare +20": {"bonus": "20 * count(d50 == 1)"},
}


def question(game):
    program = program_of(game)
    rule = program.game.rule("fight")
    terms = {name: query_term(program, rule, name) for name in VALUES}
    return Question(program, rule, program.arguments(rule, {}), terms)


def measure(name, samples, seeds):
    old, new = fight(), fight(**CHANGES[name])
    runs = [Sampler(samples, seed).compare(question(old), question(new)) for seed in range(seeds)]
    for value in VALUES:
        was, now = (each.odds("fight", value) for each in (old, new))
        found = [run[value].new.differences[0] for run in runs]
        held = sum(each.low <= now.mean - was.mean <= each.high for each in found) / seeds
        independent = 2 * 1.96 * float((was.variance + now.variance) / samples) ** 0.5
        width = sum(each.high - each.low for each in found) / seeds / independent
        print(f"{name:14}{samples:>6} {value:10}holds {held:.1%}, {width:.2f} as wide", flush=True)


if __name__ == "__main__":
    for samples in (50, 500):
        for name in CHANGES:
            measure(name, samples, 300)
