"""Random rules without dice, over every kind of input, for the solver to be checked on."""

import re
from contextlib import suppress
from random import Random

import rulewright

HEAD = """\
format: 1
constants: [TOLL = 3, "ODDS = [1, 3, 5]"]
scales:
  hurt: [GRAZE = 1/2, 1, 2, SORE = 4, ...]
  rank: [LOW = -1, MID = 1/3, HIGH = 5]
tables:
  short: {rows: {-3..-1: 7, 0..1: 2, 2: 0, 3..4: 1/2}}
  by_rank: {rows: {LOW: 4, HIGH: 9}}
  gear:
    columns: {hit: dice}
    rows:
      Axe: {cost: 3, hit: 1d6+1, worn: 1, kind: blade}
      Bow: {cost: 1/2, hit: 2d4, kind: wood}
      Club: {cost: -1, hit: special, worn: 2, kind: wood}
rules:
  foot:
    inputs: {lost: {type: integer, min: 0, max: 4}, name: {one_of: [Ana, Bel], default: Ana}}
    formulas: [left = 2 - lost, share = 6 / (lost - 4)]
    constraints: {stands: left >= 0}
  horse:
    inputs: {legs: {type: integer, min: 2, max: 4}, lost: {type: integer, default: 0}}
    formulas: [left = legs - lost, 'name = "Cob"']
  halve:
    inputs: {n: {type: integer, min: -9, max: 9}}
    formulas: [half = n // 2]
    constraints: {not_three: n != 3}
    repeat: {until: half == 0, next: [n = half], at_most: 3}
  game:
    inputs:
"""
ALWAYS = {"a": ("number", "{type: integer, min: -3, max: 4}")}
SMALL = {
    "b": ("number", "{type: integer, min: 0, max: 5, default: 1}"),
    "on": ("truth", "boolean"),
    "item": ("choice", "{one_of: gear}"),
    "kit": ("choices", "{any_of: gear}"),
    "tier": ("rank", "rank"),
}
ENDLESS = {
    "n": ("number", "integer"),
    "x": ("number", "{type: number, min: -4, max: 30}"),
    "wound": ("hurt", "hurt"),
    "word": ("text", "text"),
    "marks": ("list", "{list_of: integer}"),
    "unit": ("unit", "{either: [foot, horse]}"),
    "party": ("units", "{list_of: foot}"),
}
# In a form, `<kind>` is an expression. `<kind:item>` is one that can read `v`, of the kind `item`.
FORMS = {
    "number": """
        <number> + <number>; <number> - <number>; <number> * <number>; <number> / <number>;
        <number> // <number>; <number> / 2; -<number>; <number> ^ 2; 2 ^ <small>; <small> ^ -1;
        floor(<number> / <number>); floor(<number>); ceil(<number> / 3); round(<number> / 4);
        round(<number> / 7, 1); abs(<number>); mod(<number>, <number>); mod(<number>, 3);
        clamp(<number>, <number>, <number>); min(<number>, <list>); max(<number>, <number>);
        max(<list>); sum(<list>); length(<list>); nth(<list>, <small>); only(<list>);
        place(<number>, <list>); straight(<list>); short[<number>]; by_rank[<rank>];
        gear[<choice>].cost; gear[<choice>].worn; gear[<choice>].hit.max; <hurt> + 0; <rank> * 3;
        count(<truth:number> for v in <list>); sum(<number:choice> for v in <choices>);
        sum(<number:unit> for v in <units>); <unit>.left; <unit>.lost; <units>["Bel"].left;
        halve(<small> * 3).passes; halve(<number>).half; floor(2 * sqrt(<small> + 3));
        ceil(log(<number>, 2)); dice((<small>)d6 + 1).mean; if <truth> then <number> else <number>
    """,
    "small": "mod(floor(<number>), 3); clamp(floor(<number>), -1, 3)",
    "truth": """
        <number> < <number>; <number> >= <number>; <number> == <number>; <number> != <number>;
        <number> <= <number> < <number>; <truth> and <truth>; <truth> or <truth>; not <truth>;
        <number> in <list>; <number> not in [<small>..<number>]; <choice> in <choices>;
        <choice> == <choice>; <list> == <list>; <text> == <text>; place(<unit>, <units>) == 1;
        "worn" in gear[<choice>]; <number> in short; any(<truth:number> for v in <list>);
        all(<truth:choice> for v in <choices>); <truth> == <truth>; <hurt> > <hurt>
    """,
    "list": """
        [<number>, <number>]; [<small>..<small>]; [<number:number> for v in <list>];
        [v for v in <list> if <truth:number>]; [v * w for v in <list> for w in <list>];
        join(<list>, <list>); sort(<list>); without(<list>, <list>); sets(<list>); sets(<choices>);
        replace(<list>, <small>, <number>); highest(<small>, <list>); lowest(2, <list>);
        sort(<list>, <list>); if <truth> then <list> else <list>; [v.left for v in <units>]
    """,
    "choice": "if <truth> then <choice> else <choice>; nth(<choices>, <small>)",
    "choices": """
        [v for v in <choices> if <truth:choice>]; join(<choices>, [<choice>]); sort(<choices>);
        sort(keys(gear), [<truth:choice> for v in keys(gear)])
    """,
    "text": "gear[<choice>].kind; if <truth> then <text> else <text>; <unit>.name",
    "hurt": "hurt(<number>); <hurt> + <small> stages; <hurt> - 1 stage",
    "rank": "rank(<number>); <rank> + <small> stages",
    "unit": """
        foot(<number>); horse(3, <small>); with(<unit>, lost=<small>); nth(<units>, 1);
        if <truth> then <unit> else <unit>
    """,
    "units": '[foot(<small>), foot(1, name="Bel")]; [v for v in <units> if <truth:unit>]',
}
LEAVES = {
    "number": ["0", "1", "2", "5", "TOLL", "(1/2)"],
    "small": ["0", "1", "2"],
    "truth": ["true", "false"],
    "list": ["ODDS", "[2, 2, 3]"],
    "choice": ["nth(keys(gear), 1)", "nth(keys(gear), 3)"],
    "choices": ["keys(gear)"],
    "text": ['text("wood")', 'text("x")'],
    "hurt": ["GRAZE", "SORE"],
    "rank": ["MID", "HIGH"],
    "unit": ["foot(1)"],
    "units": ["[foot(0)]"],
}
EFFECTS = ["+ <number>", "* 2", "at least <number>", "at most <number>", "= <number>"]


class Diceless:
    """The rule `game`, with the values `v0`, `v1`..., modifiers and a constraint."""

    def __init__(self, random, inputs, values=4):
        self.random = random
        self.inputs = ALWAYS | dict(random.sample(sorted(inputs.items()), 3))
        self.scope = [(name, kind) for name, (kind, _) in self.inputs.items()]
        self.formulas, self.modifiers = {}, []
        for number in range(values):
            kind = random.choice(["number"] * 4 + ["truth", "list", "hurt", "text", "choices"])
            self.add(f"v{number}", kind if number < values - 1 else "number")
        self.constraint = f"{self.expression('truth', 2)} or a < 0"

    def add(self, name, kind):
        self.formulas[name] = self.expression(kind, self.random.choice([1, 2, 2, 3]))
        is_grouped = self.random.random() < 0.4
        for _ in range(self.random.choice([0, 0, 1, 3]) * (kind in ("number", "hurt"))):
            effect = self.random.choice(EFFECTS[: 1 if is_grouped else None])
            effect = self.filled("+ <small> stages" if kind == "hurt" else effect, 1)
            when, group = self.expression("truth", 1), "group: luck, " * is_grouped
            self.modifiers.append(f"{{{group}when: '{when}', effects: '{name} {effect}'}}")
        self.scope.append((name, kind))

    def expression(self, kind, depth, scope=None):
        names = [name for name, own in scope or self.scope if own == kind]
        if depth <= 0 or self.random.random() < 0.15:
            return self.random.choice(
                names if names and self.random.random() < 0.85 else LEAVES[kind]
            )
        return f"({self.filled(self.random.choice(FORMS[kind].split(';')).strip(), depth, scope)})"

    def filled(self, form, depth, scope=None):
        scope, variable = scope or self.scope, f"e{self.random.randrange(10**6)}"

        def part(match):
            inner = [*scope, *[(variable, match[2])] * 3] if match[2] else scope
            found = self.expression(match[1], depth - (match[1] != "small"), inner)
            return f"({found} + 0)" if match[1] == "number" and found.isidentifier() else found

        return re.sub(r"<(\w+)(?::(\w+))?>", part, re.sub(r"\bv\b", variable, form))

    def yaml(self, **replaced):
        lines = [f"      {name}: {declared}" for name, (_, declared) in self.inputs.items()]
        lines.append("    formulas:")
        lines += [f"      - '{n} = {text}'" for n, text in (self.formulas | replaced).items()]
        lines.append(f"    constraints: {{fair: '{self.constraint}'}}")
        lines += ["    modifiers:"] * bool(self.modifiers)
        lines += [f"      m{number}: {each}" for number, each in enumerate(self.modifiers)]
        return HEAD + "\n".join(lines) + "\n"


def generated(seed, inputs):
    """The first that loads: a few are refused, say for comparing choices that cannot be equal."""
    random = Random(seed)
    for _ in range(10):
        game = Diceless(random, inputs)
        with suppress(rulewright.RulesetError):
            return game, rulewright.loads(game.yaml())
    return game, rulewright.loads(game.yaml())
