"""Small random games of building a hero, each with its meaning in plain Python."""

from fractions import Fraction
from itertools import combinations, product
from math import prod

HEAD = """\
format: 1
scales:
  grade: [POOR = 1, FAIR = 2, GOOD = 4]
tables:
  arms:
    rows: {Club: {cost: 1, harm: 2}, Axe: {cost: 3, harm: 5}, Bow: {cost: 4, harm: 4}}
rules:
  tool:
    inputs: {size: {type: integer, min: 1, max: 3}, sharp: {type: boolean, default: false}}
    formulas: [worth = size * (if sharp then 3 else 1)]
    constraints:
      handy: {require: size < 3 or not sharp}
  pet:
    inputs: {legs: {type: integer, min: 2, max: 4}}
    formulas: [worth = legs * legs - 5]
"""
ARMS = {"Club": (1, 2), "Axe": (3, 5), "Bow": (4, 4)}
GRADES = {"POOR": 1, "FAIR": 2, "GOOD": 4}
TOOLS = [{"size": size, "sharp": sharp} for size in (1, 2, 3) for sharp in (False, True)]
LONGEST = 2


def worth(thing):
    if "legs" in thing:
        return thing["legs"] ** 2 - 5
    return thing["size"] * (3 if thing["sharp"] else 1)


def is_handy(thing):
    if isinstance(thing, list):
        return all(map(is_handy, thing))
    return not (isinstance(thing, dict) and thing.get("size") == 3 and thing["sharp"])


def lists(items):
    return [list(each) for n in range(LONGEST + 1) for each in product(items, repeat=n)]


# A declaration, all that it takes, and the numbers that can be read from it.
KINDS = [
    ("{type: integer, min: 0, max: 6}", range(7), {"@": int}),
    ("{type: integer, min: -2, max: 3}", range(-2, 4), {"@": int, "abs(@)": abs}),
    ("boolean", [False, True], {"(if @ then 3 else 0)": lambda on: 3 * on}),
    ("grade", list(GRADES), {"(@ + 0)": GRADES.get}),
    (
        "{one_of: arms}",
        list(ARMS),
        {"arms[@].cost": lambda arm: ARMS[arm][0], "arms[@].harm": lambda arm: ARMS[arm][1]},
    ),
    (
        "{any_of: arms}",
        [list(each) for n in range(4) for each in combinations(ARMS, n)],
        {
            "sum(arms[e].cost for e in @)": lambda arms: sum(ARMS[e][0] for e in arms),
            "max(0, [arms[e].harm for e in @])": lambda arms: max([0, *(ARMS[e][1] for e in arms)]),
        },
    ),
    (
        "{list_of: {type: integer, min: 1, max: 3}}",
        lists([1, 2, 3]),
        {"sum(@)": sum, "length(@)": len},
    ),
    ("tool", TOOLS, {"@.worth": worth, "@.size": lambda tool: tool["size"]}),
    (
        "{list_of: tool}",
        lists(TOOLS),
        {"sum(e.worth for e in @)": lambda tools: sum(map(worth, tools)), "length(@)": len},
    ),
    ("{either: [tool, pet]}", [*TOOLS, *({"legs": n} for n in (2, 3, 4))], {"@.worth": worth}),
]
JOINS = {
    "({} + {})": lambda a, b: a + b,
    "({} + 2 * {})": lambda a, b: a + 2 * b,
    "({} - {})": lambda a, b: a - b,
    "({} * {})": lambda a, b: a * b,
    "min({}, {})": min,
    "({} / 2 + {})": lambda a, b: Fraction(a, 2) + b,
    "({} + 12 // {})": lambda a, b: a + 12 // b,
}
# The mean over every fall of the dice.
ROLLS = {
    "d20 + {} >= 15": lambda n: Fraction(sum(d + n >= 15 for d in range(1, 21)), 20),
    "max(d6 + d4, {})": lambda n: Fraction(
        sum(max(a + b, n) for a in range(1, 7) for b in range(1, 5)), 24
    ),
}


class Game:
    """`scores` has each legal build, as text, with its score."""

    def __init__(self, random, has_dice, most_builds=1500):
        self.random, self.kinds = random, {}
        for name in "abcde":
            kind = random.choice(KINDS)
            if len(kind[1]) * prod(len(each[1]) for each in self.kinds.values()) <= most_builds:
                self.kinds[name] = kind
        self.lowest = random.random() < 0.3
        builds = [
            dict(zip(self.kinds, each, strict=True))
            for each in product(*(kind[1] for kind in self.kinds.values()))
        ]
        formula, value = self._expression(random.randint(2, 4), list(JOINS))
        roll, mean = random.choice(list(ROLLS.items())) if has_dice else ("{}", lambda n: n)
        limits = [self._limit(builds) for _ in range(random.randint(1, 2))]
        lines = [
            "  hero:",
            "    inputs:",
            *(f"      {name}: {kind[0]}" for name, kind in self.kinds.items()),
            "    formulas:",
            f"      - score = {roll.format(formula)}",
            "    constraints:",
            *(f"      limit_{n}: {{require: '{text}'}}" for n, (text, _) in enumerate(limits)),
        ]
        self.text, self.scores = HEAD + "\n".join(lines) + "\n", {}
        for build in builds:
            if all(map(is_handy, build.values())) and all(holds(build) for _, holds in limits):
                try:
                    self.scores[repr(build)] = mean(value(build))
                except ZeroDivisionError:
                    continue

    def _expression(self, parts, joins):
        if parts == 1:
            name = self.random.choice(list(self.kinds))
            text, read = self.random.choice(list(self.kinds[name][2].items()))
            return text.replace("@", name), lambda build: read(build[name])
        form, left = self.random.choice(joins), self.random.randint(1, parts - 1)
        (first, one), (second, other) = (self._expression(n, joins) for n in (left, parts - left))
        return form.format(first, second), lambda build: JOINS[form](one(build), other(build))

    def _limit(self, builds):
        text, value = self._expression(self.random.randint(1, 3), list(JOINS)[:3])
        bound = value(self.random.choice(builds))
        sign, holds = self.random.choice(
            [("<=", lambda n: n <= bound)] * 3
            + [(">", lambda n: n > bound), ("==", lambda n: n == bound)]
        )
        return f"{text} {sign} {bound}", lambda build: holds(value(build))
