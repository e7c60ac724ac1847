"""Our side, through the public API. No distribution outlives a question, so all are cold."""

import random
from pathlib import Path

from cases import ATTACK, DERIVED, REPEATS, SHOTS, STATS, fingerprint, main

import rulewright

rules = rulewright.load(Path(__file__).with_name("work.yaml"))
rules.odds("warm_up", "now")
rulewright.odds("3d4kh2 + 2d3")


def exact(odds):
    return fingerprint(odds.items())


def stats():
    def work():
        for _ in range(REPEATS):
            result = rules.evaluate("stats", STATS)
        return result

    return work, lambda result: [float(result[name]) for name in DERIVED], REPEATS


def roll():
    rng = random.Random(1)

    def work():
        return [rules.evaluate("attack", ATTACK, rng=rng)["damage"] for _ in range(REPEATS)]

    return work, lambda damages: sum(damages) / REPEATS, REPEATS


def attack():
    rules.odds("attack", "damage", {"bonus": 0, "target": 3, "dice": 1, "defense": 0})
    return first_attack()


def first_attack():
    return lambda: rules.odds("attack", "damage", ATTACK), exact, 1


main(
    {
        "stats": stats,
        "roll": roll,
        "sum": lambda: (lambda: rulewright.odds("100d6"), exact, 1),
        "keep": lambda: (lambda: rulewright.odds("20d10kh5"), exact, 1),
        "attack": attack,
        "first_attack": first_attack,
        "sweep": lambda: (
            lambda: rules.sweep("shot", "pips", vary=SHOTS),
            lambda sweep: [exact(odds) for odds in sweep.values()],
            1,
        ),
        "duel": lambda: (lambda: rules.odds("duel", "red_wins", {"red": 35, "blue": 30}), exact, 1),
    }
)
