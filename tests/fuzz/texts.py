"""Feeds a text to one of our parsers, by the way that a designer's file reaches it.

Each target has its pieces, from which bytes choose. Only our own errors may come of any text.
"""

import json
from contextlib import suppress
from string import Template

import rulewright

ONLY_OURS = suppress(rulewright.RulewrightError)
BUDGET = 20_000

# Pieces, with `¦` between them.
DICE = (
    "d6¦2d8¦1d20¦d%¦4dF¦kh1¦dl1¦ro1¦r<=2¦!¦!!¦cs>=5¦+¦-¦*¦ x ¦×¦(¦)¦ ¦0¦1¦100¦1,000¦.5¦7 (¦ plus ¦–"
)
FORMULA = (
    f"{DICE}¦if ¦ then ¦ else ¦ for x in ¦ and ¦not ¦ in ¦[¦]¦..¦,¦“¦==¦<¦/¦^¦=¦n¦n.a¦max(¦'¦"
    'text("¦"¦{¦}¦t[1]¦roll(t)¦ stage¦ at least ¦:¦\n¦%'
)
PRINTED = (
    "1¦00¦12¦,000¦.000¦,5¦1/2¦½¦-¦–¦+¦%¦ ¦..¦ to ¦ or more¦ and ¦up to ¦>=¦≤¦st¦ ft.¦ lb¦gp¦$¦(¦)¦"
    '*¦²¦[¦]¦E+05¦e9¦n/a¦—¦yes¦✓¦"¦\xa0¦’¦٣¦2-May¦2024-05-02¦/¦;¦a'
)
ROLLERS = (
    DICE + "¦/r ¦!roll ¦[[¦]]¦[fire]¦{¦}¦,¦@{¦?{¦|¦@a.b¦k¦kl¦p¦rr¦e¦x¦xo¦mi2¦ma5¦min¦cs¦cf¦df¦ms¦"
    "s¦f¦>¦<¦=¦>5¦<2¦ adv¦#¦floor(¦/¦**¦%¦1t[¦&{¦h1¦l1¦m¦even¦sf"
)
CSV = (
    f'{PRINTED}¦,¦,¦;¦\t¦\n¦\n¦""¦name¦n¦key¦Total¦who.n¦l[1]¦sep=;\n¦```¦d6¦\r\n¦:¦'
    "name,n\n¦k,n\n1,2\n"
)
MARKDOWN = (
    "|¦|¦\n¦\n¦|---|---|\n¦| name | n |\n|-|-|\n¦| 1 | 2 |\n¦\\|¦# ¦ {#¦Table¦-¦:¦=¦*¦**¦_¦`¦```¦"
    "~~~¦> ¦[¦]¦(¦)¦[[¦[^¦![¦<¦>¦<br>¦<b¦<sup>¦<!--¦-->¦&¦&#¦;¦\\¦ ¦a¦1"
)
YAML = (
    "a¦1¦n¦ ¦  ¦\n¦\t¦: ¦:¦- ¦-¦,¦[¦]¦{¦}¦(¦)¦\"¦'¦“¦\\¦#¦ #¦&a ¦*a¦!¦>¦|¦?¦%¦@¦=¦---¦<<¦~¦,000¦"
    "constants:\n- A = ¦tables:\n t:\n  rows:\n   ¦rules:\n r:\n  formulas:\n  - ¦about: ¦"
    "include: ¦extends: ¦remove:\n- ¦sheets: ¦.csv¦.¦/¦+"
)

ROLLED = Template("""
format: 1
tables: {t: $table}
rules:
  r:
    inputs: {n: {type: integer, default: 1}}
    formulas: [$formula]
    constraints: {c: {require: n > 1, message: $message}}
""")
ROSTER = """
format: 1
rules:
  part: {inputs: {n: {type: integer, default: 1}}}
  r:
    inputs:
      n: {type: number, default: 1, unit: ft.}
      d: {type: dice, default: 1}
      b: {type: boolean, default: true}
      l: {list_of: number}
      who: {type: part, default: {}}
    formulas: [x = n]
sheets: {r: %s}
"""


def use(ruleset, **files):
    overlay = {f"fuzzed.{suffix}": text for suffix, text in {"yaml": ruleset, **files}.items()}
    with ONLY_OURS:
        game = rulewright.load("fuzzed.yaml", overlay=overlay)
        rulewright.to_json(game.evaluate("r", seed=1))
        game.odds("r", "x", budget=BUDGET)


def use_table(table, formula="x = roll(t)", message="no", **files):
    written = {"table": table, "formula": formula, "message": message}
    quoted = {name: json.dumps(each, ensure_ascii=False) for name, each in written.items()}
    use(ROLLED.substitute(quoted), **files)


def try_expression(text):
    use_table({"rows": {1: 2}}, f"x = {text}")


def try_dice(text):
    with ONLY_OURS:
        dice = rulewright.Dice(text)
        assert dice.min <= dice.mean <= dice.max
    use_table({"rows": {1: text}})
    use_table({"rows": {1: text}, "holds": "dice"}, "x = roll(t[1])")


def try_template(text):
    use_table({"rows": {1: text, 2: "{d4}"}, "holds": "template"})
    use_table({"rows": {1: 2}}, message=text)


def try_printed(text):
    use_table({"rows": {text: 1, "2+": 2}}, "x = t[n]")
    use_table({"rows": {1: {"a": text}, 2: {"a": 2}}}, "x = t[n].a + 1")
    columns = {"a": {"units": {"gp": 1, "ft.": 2}}, "b": "list", "c": "boolean"}
    use_table({"rows": {1: dict.fromkeys(columns, text)}, "columns": columns})
    quoted = text.replace('"', '""')
    use(ROSTER % "fuzzed.csv", csv="name,n,d,b,l\nA" + f',"{quoted}"' * (1 + 3 * (len(text) < 99)))


def try_roller(text):
    with ONLY_OURS:
        rulewright.roll(text, seed=1)


def try_grid(suffix):
    def try_text(text):
        for layout in ({}, {"key": []}):
            use_table({"rows": f"fuzzed.{suffix}", **layout}, **{suffix: text})
        use(ROSTER % f"fuzzed.{suffix}", **{suffix: text})

    return try_text


def try_yaml(text):
    use(f"format: 1\n{text}")


TARGETS = {
    name: (pieces.split("¦"), use)
    for name, pieces, use in [
        ("expression", FORMULA, try_expression),
        ("dice", DICE + "¦fire¦, ¦ or ¦minus¦/¦9999", try_dice),
        ("template", FORMULA + "¦{¦}¦{{¦}}¦{n}¦{roll(t)}", try_template),
        ("printed", PRINTED, try_printed),
        ("rollers", ROLLERS, try_roller),
        ("csv", CSV, try_grid("csv")),
        ("markdown", MARKDOWN, try_grid("md")),
        ("yaml", YAML, try_yaml),
    ]
}


def text_from(data, pieces):
    """A byte is itself if it is a printable character, and else one of the pieces."""
    return "".join(chr(b) if 32 <= b < 127 else pieces[(b - 127) % 256 % len(pieces)] for b in data)
