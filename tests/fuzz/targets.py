"""Turns bytes into a formula or a ruleset, and uses it. Only our own errors may come of that.

Bytes choose among pieces of the language, since random text would rarely get past the parser.
"""

import json
import re
from contextlib import suppress
from pathlib import Path

import rulewright
from rulewright.language.plain_values import as_json
from rulewright.render.results import sheet

BUDGET = 100_000
GAME = (Path(__file__).parent.parent / "examples" / "tavern.yaml").read_text()

ATOMS = [
    *["0", "1", "2", "3", "-1", "0.5", "1/3", "10^999", "999999", "true", "false", '"a"', '"b"'],
    *["d2", "d6", "2d4kh1", "d4!", "d4!!", "2d4ro1", "dF", "d%", "faces(2d3)", "[]", "[1..3]", "x"],
]
FORMS = [
    *[
        f"(@ {operator} @)"
        for operator in ["+", "-", "*", "/", "//", "^", "<", "==", "!=", "and", "or", "in"]
    ],
    *[
        f"{name}(@)"
        for name in [
            "floor",
            "ceil",
            "round",
            "abs",
            "sum",
            "count",
            "any",
            "all",
            "length",
            "only",
            "sort",
        ]
    ],
    *[f"{name}(@, @)" for name in ["min", "max", "mod", "nth", "pick", "round", "sort", "sum"]],
    *["clamp(@, @, @)", "(if @ then @ else @)", "(not @)", "-@", "[@]", "[@, @]", "[@..@]"],
    *["[@ for x in @]", "[@ for x in @ if @]", "[@ for y in @ for x in @]", "(@)d(@)"],
    *["(@)d4kh(@)", "(@)d4dl(@)", "faces((@)d(@))", "max(@)"],
]
NAMES = ["Brawn", "margin", "attacker", "defender.gear", "red", "gear", "GRAZE", "BUDGET", "tricks"]
GAME_FORMS = [
    "hurt(@)",
    "(@ + @ stages)",
    "quality[@]",
    "weapons[@]",
    'item(kind="Fist")',
    "@.cost",
]
YAML = [*"[]{}:,-#&*!|>'\"\n\t ?", "null", "&a ", "*a", "{}", "[]", "\n  ", "..", "\\e", "\\n", "é"]
_WORDS = sorted(set(re.findall(r"\w+", GAME)))


def expression(choices, atoms=ATOMS, forms=FORMS, depth=0):
    choice = next(choices, 0)
    if choice < 110 or depth > 5:
        return atoms[choice % len(atoms)]
    form = forms[choice % len(forms)]
    return re.sub("@", lambda _: expression(choices, atoms, forms, depth + 1), form)


def formula_from(data):
    if data[:1] < b"\x40":
        return data[1:].decode(errors="replace")
    return expression(iter(data[1:]))


def ruleset_from(data):
    """The example game after a few edits."""
    choices, lines = iter(data), GAME.split("\n")
    for _, kind in zip(range(4), choices, strict=False):
        place = next(choices, 0) % len(lines)
        line, pick, other = lines[place], next(choices, 0), next(choices, 0)
        words = list(re.finditer(r"\w+", line))
        start, end = words[pick % len(words)].span() if words else (0, 0)
        match kind % 8:
            case 0:
                line = ""
            case 1:
                line += "\n" + lines[pick % len(lines)]
            case 2:
                line = line[:start] + YAML[other % len(YAML)] + line[end if kind & 8 else start :]
            case 3 | 4:
                line = line[:start] + _WORDS[other % len(_WORDS)] + line[end:]
            case _:
                made = expression(choices, ATOMS + NAMES, FORMS + GAME_FORMS, depth=3)
                line = line[:start] + made + ("" if kind & 8 else line[end:])
        lines[place] = line
    return "\n".join(lines)


def try_formula(text):
    with suppress(rulewright.RulewrightError):
        json.dumps(as_json(rulewright.roll(text, seed=1)))
    with suppress(rulewright.RulewrightError):
        repr(rulewright.odds(text, budget=BUDGET))


def try_ruleset(text, path):
    path.write_text(text, encoding="utf-8")
    try:
        game = rulewright.load(path)
    except rulewright.RulesetError as error:
        assert "\x1b" not in str(error)
        return
    game.test()
    for rule, inputs in [
        ("fighter", "Smith"),
        ("punch", {"attacker": "Smith", "defender": "Sailor", "tricks": ["AP"]}),
        ("brawl", {"red": "Smith", "blue": "Sailor"}),
    ]:
        with suppress(rulewright.RulewrightError):
            result = game.evaluate(rule, inputs, seed=1)
            json.dumps(as_json(result))
            list(sheet(result))
            for name in result:
                as_json(result.explain(name))
            repr(game.odds(rule, list(result)[-1], inputs, budget=BUDGET))
