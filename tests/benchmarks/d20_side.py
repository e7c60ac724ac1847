"""d20, with both expressions parsed beforehand. Damage is rolled only on a hit."""

import random

import d20
from cases import REPEATS, main


def roll():
    random.seed(1)
    roller = d20.Roller()
    to_hit, damage = roller.parse("3d6 + 13"), roller.parse("13d6 - 20")

    def work():
        return [
            max(0, roller.roll(damage).total) if roller.roll(to_hit).total >= 24 else 0
            for _ in range(REPEATS)
        ]

    return work, lambda damages: sum(damages) / REPEATS, REPEATS


main({"roll": roll})
