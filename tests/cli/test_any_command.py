"""Commands and calls put together at random give an answer or an error of ours."""

import os
from contextlib import suppress
from fractions import Fraction
from random import Random

import rulewright

TRIES = int(os.environ.get("TRIES", 60))
GAME = """
scales: {size: [TINY = 1/2, 1, BIG = 2, ...]}
tables: {arms: {rows: {Axe: {force: 2}, Bow: {force: 1}}}}
rules:
  bare: {}
  item: {inputs: {kind: {one_of: arms}}, formulas: ['row = arms[kind]', force = row.force]}
  hero:
    inputs:
      n: {type: integer, min: 0, max: 4, default: 2}
      bulk: {type: size, default: TINY}
      gear: {list_of: item}
      tricks: {any_of: [Aim, Rush]}
      name: {type: text, default: ""}
    formulas: [share = 6 / n, load = sum(g.force for g in gear)]
    modifiers: {Aim: share +1}
    constraints: {light: load < 3}
  blow:
    inputs: {who: {type: hero, default: Ann}, held: {type: item, default: {kind: Axe}}}
    formulas: [hand = faces(who.n d3), roll = d4, hit = roll > held.force, mine = who]
  fight:
    inputs: {n: {type: integer, default: 0}, fog: {type: boolean, default: false}}
    formulas: [swing = blow(), total = n + count(swing.hit)]
    repeat: {until: total > 1 or fog, next: [n = total], at_most: 3}
sheets: {hero: {Ann: {n: 1}, Bo: {gear: [{kind: Axe}, {kind: Bow}]}}}
"""
NAMES = {
    "bare": "n",
    "item": "kind row force row.force",
    "hero": "n bulk gear tricks name share load gear[1].kind gear[3] light",
    "blow": "who held hand roll hit mine who.n held.kind who.gear mine.share hand[1] held.row",
    "fight": "n fog swing total passes swing.hit swing.roll swing.who passes[1] passes[1].total",
    "none": "n",
}
ODD = ["", ".", "n.", "[1]", "n,n", "1", "d6", "n > 1", "who.", "sum(hand)"]
TEXTS = ["0", "1", "3", "-1", "1/2", "Axe", "Ann", "Bo", "TINY", "yes", "Aim,Rush", "0..2"]
TEXTS += ["[]", "{}", "[1]", "[Ann]", "[{}]", "x,y", "rows.csv"]
TEXTS += ["", "{kind: Bow}", "[{kind: Bow}]", "{n: [1]}", "sheet.yaml", "game.yaml", "[", "~"]
OBJECTS = [None, True, 2, 0.5, Fraction(1, 2), [], {}, [1], [[]], {"n": 1}, {1: 2}, {"Aim"}, b"x"]


def name(rng, rule):
    return rng.choice(ODD if rng.random() < 0.1 else NAMES[rule].split())


def command(rng):
    rule = rng.choice(list(NAMES))

    def pair():
        return f"{name(rng, rule)}={rng.choice(TEXTS)}"

    shared = [["--sheet", rng.choice(TEXTS)], [pair()], [pair()], ["--json"], ["--html", "a.html"]]
    rolling = [["--given", pair()], ["--csv"]]
    vary = [["--vary", pair()], ["--vary", name(rng, rule)]]
    asked = ",".join(name(rng, rule) for _ in range(rng.choice([1, 1, 2])))
    start, options = rng.choice(
        [
            (["eval", "game.yaml", rule], [*rolling, *[["--explain", name(rng, rule)]] * 2]),
            (
                ["odds", "game.yaml", f"{rule}.{asked}"],
                [*rolling, *vary, ["--when", name(rng, rule)], ["--samples", "3"]],
            ),
            (
                [
                    "diff",
                    "game.yaml",
                    "other.yaml",
                    "--rule",
                    rng.choice([rule, f"{rule}.{asked}"]),
                ],
                [*vary, ["--markdown"]],
            ),
        ]
    )
    return start + [
        word for each in rng.sample(shared + options, rng.randrange(4)) for word in each
    ]


def test_any_command(run, write, write_ruleset, tmp_path, monkeypatch):
    write_ruleset(GAME)
    write_ruleset(GAME.replace("force: 2", "force: 3").replace("max: 4", "max: 3"), "other.yaml")
    write("sheet.yaml", "n: 1\n")
    write("rows.csv", "name,n\nOne,1\nNone,0\n")
    monkeypatch.chdir(tmp_path)
    statuses = {run(*command(Random(seed))).exit_code for seed in range(TRIES)}
    assert statuses == {0, 1, 2}


def test_any_call(rules):
    game, answered = rules(GAME), 0
    for seed in range(10 * TRIES):
        rng = Random(seed)
        rule = rng.choice(list(NAMES))

        def some(rng=rng, rule=rule):
            if rng.random() < 0.15:
                return rng.choice(TEXTS + OBJECTS)
            return {name(rng, rule): rng.choice(TEXTS + OBJECTS) for _ in range(rng.randrange(2))}

        with suppress(rulewright.RulewrightError):
            if seed % 3 == 0:
                str(game.evaluate(rule, some(), given=some(), seed=1).explain(name(rng, rule)))
            elif seed % 3 == 1:
                repr(game.odds(rule, name(rng, rule), some(), given=some()))
            else:
                vary = {name(rng, rule): rng.sample(TEXTS + OBJECTS, 1)}
                repr(game.sweep(rule, name(rng, rule), some(), vary=vary))
            answered += 1
    assert answered > TRIES // 5
