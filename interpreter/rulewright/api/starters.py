"""The text of a new ruleset, variant or blank sheet."""

import json
import re
from collections.abc import Mapping
from textwrap import wrap
from typing import Any

from rulewright.api.input_schema import description
from rulewright.diagnostics.wording import loose, printable
from rulewright.ir.rules import Game, Rule
from rulewright.language.plain_values import as_text
from rulewright.language.types import Kind

_PLAIN = re.compile(r"(?!null$)-?\w[\w./+-]*(?: \w[\w./+-]*)*|\.\./[\w./+-]+")

_RULESET = """\
format: 1
title: {title}
about: Say here what your game is about.

# Numbers that several rules share.
constants:
  - POINTS = 10

# Read a table as `outcome[margin]`. For rows kept in a spreadsheet, write `rows: outcome.csv`.
tables:
  outcome:
    rows:
      ..-1: Failure
      0..3: Success
      4..: Triumph

# A rule is a small spreadsheet: inputs go in, and formulas work out the rest, in any order.
rules:
  hero:
    inputs:
      Body: {{type: integer, min: 1, max: 6}}
      Mind: {{type: integer, min: 1, max: 6}}
    formulas:
      - Health = 4 + 2 * Body
    # A broken constraint is reported, but stops nothing.
    constraints:
      budget: Body + Mind <= POINTS

  feat:
    inputs:
      who: hero
      target: {{type: integer, default: 10}}
      helped: {{type: boolean, default: false}}
    formulas:
      - roll = 2d6
      - margin = roll + who.Body - target
      - result = outcome[margin]
    # A modifier changes a value while its input is on.
    modifiers:
      helped: margin +2

# Named inputs, for `--sheet Ada` or `who=Ada`.
sheets:
  hero:
    Ada: {{Body: 3, Mind: 5}}

# `rulewright test` checks these. `given` says how the dice fell.
examples:
  - name: Help turns a near miss into a success
    rule: feat
    inputs: {{who: Ada, helped: true}}
    given: {{roll: 6}}
    expect: {{margin: 1, result: Success}}
"""

_VARIANT = """\
format: 1
extends: {base}
title: {title}
about: Say here what these house rules are for.

# Fill in the sections that you need, and take away their `#`. They apply in this order.

# remove:
#   - rules.RULE.modifiers.NAME

# In a changed formula, `inherited` is the value of the old one.
# change:
#   rules:
#     {rule}:
#       formulas:
#         - {value} = inherited + 1

# add:
#   rules:
#     {rule}:
#       formulas:
#         - my_roll = d6

# Examples are not inherited, so give the variant its own.
# examples:
#   - name: What this shows
#     rule: {rule}
#     inputs: {{INPUT: VALUE}}
#     expect: {{{value}: VALUE}}
"""


def schema_line(path: str) -> str:
    return f"# yaml-language-server: $schema={path}\n"


def starter_ruleset(title: str) -> str:
    return _RULESET.format(title=_yaml(title))


def starter_variant(title: str, base: str, game: Game) -> str:
    """Its comments name a real formula of the base, where it has one that gives a number."""
    numbers = (
        (rule, value.name)
        for rule in game.rules
        for value in game.rule(rule).values.values()
        if value.formula and value.type.kind is Kind.NUMBER and not value.type.scale
    )
    rule, value = next(numbers, ("RULE", "NAME"))
    return _VARIANT.format(title=_yaml(title), base=_yaml(base), rule=rule, value=value)


def blank_sheet(game: Game, rule: Rule) -> str:
    lines = [f"# A sheet for the rule `{rule.name}`."]
    for each in rule.inputs.values():
        said = ("FILL IN: " if each.default is None else "") + description(game, each)
        lines += ["", *(f"# {line}" for line in wrap(printable(said), 96))]
        lines.append(f"{each.name}: {'' if each.default is None else _yaml(each.default)}".rstrip())
    return "\n".join(lines if rule.inputs else [*lines, "{}"]) + "\n"


def blank_roster(rule: Rule, delimiter: str) -> str:
    label = [] if "name" in map(loose, rule.inputs) else ["name"]
    return delimiter.join([*label, *rule.inputs]) + "\n"


def _yaml(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{_yaml(key)}: {_yaml(each)}' for key, each in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_yaml, value))}]"
    written = as_text(value)
    quoted = json.dumps(written, ensure_ascii=not written.isprintable())
    return written if _PLAIN.fullmatch(written) else quoted
