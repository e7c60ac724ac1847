"""Every function and kind of term in a loop, on every kind of operand."""

import re
from functools import cache
from typing import NamedTuple

import rulewright
from support.small_files import expanded

# Each makes a value of `k`. Long ones differ only near their end, which is the most work to find.
NUMBERS = {
    "whole": "k",
    "fraction": "k / (k + 6)",
    "30 digits": "10^30 + k",
    "480 digits": "7^560 + k",
    "990 digits": "7^1170 + k",
    "20 over 20": "7^24 / (11^19 + k)",
    "100 over 100": "7^118 / (11^96 + k)",
    "480 over 480": "7^560 / (11^460 + k)",
    "990 over 990": "7^1170 / (11^950 + k)",
    "one hash": "k * (2^61 - 1)",
}
ORDERED = NUMBERS | {"text": 'text("no. {k}")', "long text": 'text("{PAGE}{k}")'}
COMPARED = ORDERED | {"list": "join([1..50], k)", "dice": "dice(2d6 + k)", "many dice": "MANY + k"}
VALUES = COMPARED | {"result": "hero(k)"}

# `x`, `y` and the items of `xs` and `ys` are operands. `i` counts the rounds.
_OF_NUMBERS = """
x + y; x - y + x - y; x + 1; -x; x * y; x * 3; x / y; x / 3; x // y; x // 3; x ^ 2; x < y; x < 3
floor(x); ceil(x); round(x); round(x, 9); round(x / y, 990); abs(x); mod(x, y); mod(x, 7)
clamp(x, 0, y); min(x, y); max(x, y, 0); min(xs); max(xs); sum(xs); sum(x, y); straight(xs)
length(highest(3, xs)); length(lowest(3, xs)); floor(sqrt(x)); round(log(x, 3)); floor(x ^ (1/3))
round(sqrt(x), 400); round(log(x, y), 400); ladder(x); ladder(x) + i stages; bands[floor(x)]
same(x); hurt(x).left; length([floor(x)..floor(x) + 300]); dice(d6 * x + y).mean
roll(dice(d6 * x + y))
"""
_OF_ORDERED = 'length(sort(xs)); length(sort(xs, ys, xs)); text("{x}"); text("{xs}")'
_OF_COMPARED = "x == y; x != x; xs == ys; x in xs; x in [y, y, y]"
_OF_VALUES = """
place(x, xs); length(sets(xs)); length(without(xs, ys)); length(join(xs, ys)); length([x, y])
length(replace(xs, 1, x)); length([nth(xs, 2)]); length([only([x])]); length(pick(200, xs))
length([v for v in xs]); length([v for v in xs for w in [1]])
"""
_OTHERS = """
i; if i > 3 and not i > 9 or i == 1 then i else TEN; count(truths); any(truths); all(truths)
length([1..300]); 2 ^ (3000 - mod(i, 2)); (2/3) ^ 2000
d6; 3d6; 100d6; 4d6kh3; 100d10!; 100d2!; 100d10xcs>=8; 100d6ro1min2; d1000000000; 1d(i + 1)
(mod(i, 500))d1000; 3d(mod(i, 1200) + 2)kh1; length(faces(3d6)); length(faces(100d10!!))
length(faces(100d2x)); length(faces(dice(9d6))); length(pick(1, [1, 2])); roll(MANY)
dice(MANY + 2d6 * 2).bonus; MANY.mean; MANY.max; dice(2d6 + i).min; dice(3d6).count
dice(4d(mod(i, 2000) + 2)kh3).mean; dice((i)d6!).max
gear[KEY].cost; length(keys(gear)); KEY in gear; roll(gear).cost; roll(finds)
hero(i).left; ana[if i > 0 then "left" else "level"]; with(ana, level=i).left
either_one(ana).left; either_one("Bel").left
party["Hero 250"].left; party["hero 250"].left; only(h for h in party if h.level == 9).left
buffed(i, [BUFF]).total; total_of(whole); count_down(20).passes; lost(i).kept; misspelt(i).kept
unlawful(i).n; outlaws(i).n
"""
# In odds, the dice make `k`, and `n` sets the size of the question.
_ODDS_OF_COMPARED = """
k = d(n), answer = OPERAND
k = d(n), v = OPERAND, e = d(n), answer = v == v and e > k
answer = [OPERAND for k in [d3 for j in [1..n]]]
answer = length(sets(pick(4, [OPERAND for k in [1..n]])))
"""
_ODDS_OF_NUMBERS = """
k = d(n), v = OPERAND, answer = v + d(n)
answer = sum(OPERAND for k in faces((n)d2))
answer = sum(highest(2, [OPERAND for k in faces(3d(n))]))
"""

_SHUFFLED = "[OPERAND for k in [mod(7919 * j, 1009) + 1 for j in [1..300]]]"
_NAMED = {
    "xs": _SHUFFLED,
    "ys": _SHUFFLED,
    "x": "only([OPERAND for k in [mod(7919 * 300, 1009) + 1]])",
    "y": "only([OPERAND for k in [1001]])",
    "whole": "[1..300]",
    "truths": "[k < 0 for k in [1..300]]",
    "ana": "hero(1)",
    "party": '[hero(k, text("Hero {k}")) for k in [1..300]]',
}
_RULES = """
format: 1
scales:
  ladder: [LOW = 1/4, HALF = 1/2, 1, 2, ...]
constants:
  - TEN = 10
  - PAGE = "«500 länge € »"
  - MANY = dice(«48 2d1#kh1 + »0)
  - KEY = "item7"
  - BUFF = "b7"
tables:
  bands: {rows: {..0: 1, 1..5: 2, 6..: 3}}
  gear: {rows: {«300 item#: {cost: #}, »}}
  finds: {holds: template, rows: {1: "{2d6} coins", 2: "{d4} gems, {d4} rings"}}
sheets: {hero: {Bel: {level: 1}}}
rules:
  hero: {inputs: {level: integer, name: {type: text, default: Ana}}, formulas: [left = 2 * level]}
  beast: {inputs: {left: integer}}
  either_one: {inputs: {who: {either: [hero, beast]}}, formulas: [left = who.left]}
  same: {inputs: {n: {type: number, min: -1/2}}, returns: n}
  hurt:
    inputs: {n: number}
    formulas: [left = n]
    modifiers: {m: {when: n > 0, effects: left -1/2}}
  total_of: {inputs: {l: {list_of: integer}}, formulas: [n = length(l)], returns: n}
  buffed:
    inputs: {n: integer, buffs: {any_of: [«20 b#, »]}}
    formulas: [total = n]
    modifiers: {«20 b#: {effects: total +#, group: g}, »}
  count_down: {inputs: {n: integer}, repeat: {until: n == 0, next: [n = n - 1]}}
  lost: {inputs: {n: integer}, formulas: [bad = 1 / (n - n), kept = if n < 0 then bad else 0]}
  misspelt:
    inputs: {n: integer}
    formulas: ['bad = gear[text("item{n}x")].cost', kept = if n < 0 then bad else 0]
  unlawful: {inputs: {n: integer}, constraints: {«20 c#: n < -#, »}}
  outlaws: {inputs: {n: integer}, formulas: ['m = sum(unlawful(n).n for k in [1..9])']}
"""


class Case(NamedTuple):
    text: str
    kinds: dict[str, str]
    is_odds: bool = False

    def formulas(self, kind):
        if self.is_odds:
            lines = re.split(r", (?=\w+ = )", self.text)
        else:
            lines = [
                f"{n} = {made}" for n, made in _NAMED.items() if re.search(rf"\b{n}\b", self.text)
            ]
            lines.append(f"answer = length([{self.text} for i in [1..n]])")
        return [each.replace("OPERAND", self.kinds[kind]) for each in lines]

    def rule(self, kind):
        """The program, and its rule with the input `n` and the value `answer`."""
        program = _game(kind)._program
        return program, program.game.rule(f"case{CASES.index(self)}")


def _cases(text, kinds, is_odds=False):
    return [Case(each.strip(), kinds, is_odds) for each in re.split("[;\n]", text.strip())]


CASES = [
    *_cases(_OF_NUMBERS, NUMBERS),
    *_cases(_OF_ORDERED, ORDERED),
    *_cases(_OF_COMPARED, COMPARED),
    *_cases(_OF_VALUES, VALUES),
    *_cases(_OTHERS, {"whole": "k"}),
    *_cases(_ODDS_OF_COMPARED, COMPARED, is_odds=True),
    *_cases(_ODDS_OF_NUMBERS, NUMBERS, is_odds=True),
]


@cache
def _game(kind):
    rules = "".join(
        f"  case{number}: {{inputs: {{n: integer}}, formulas: {case.formulas(kind)}}}\n"
        for number, case in enumerate(CASES)
        if kind in case.kinds
    )
    return rulewright.loads(expanded(_RULES) + rules)
