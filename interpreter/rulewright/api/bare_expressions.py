"""Rolls an expression by itself, or gives its odds, as a rule of one value."""

import random
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from rulewright.api.ruleset import Ruleset
from rulewright.checker.check_rule import check_rule
from rulewright.checker.context import Context
from rulewright.checker.parse_rule import parsed
from rulewright.definitions.definition import Merged
from rulewright.diagnostics.errors import InputError, RulesetError
from rulewright.diagnostics.messages import Report
from rulewright.diagnostics.spans import Excerpt
from rulewright.diagnostics.watch import Event, Progress
from rulewright.ir.parsed import ParsedFormula, ParsedRule
from rulewright.ir.rules import Game
from rulewright.runtime.explain.recorder import Roll
from rulewright.runtime.odds.distribution import Odds, Subject
from rulewright.runtime.program import Program, evaluation_of

# No formula can name this, so the expression cannot refer to itself.
UNNAMED = ""


def roll(expression: str, *, seed: int | None = None, rng: random.Random | None = None) -> Any:
    """The value of an expression such as `4d6kh3 + 2`."""
    return _ruleset(expression).evaluate(UNNAMED, {}, seed=seed, rng=rng)[UNNAMED]


@dataclass(frozen=True)
class Throw:
    """The `value` of an `expression`, with the `rolls` that were made for it."""

    expression: str
    value: Any
    rolls: list[Roll]
    seed: int | None
    is_random: bool
    """Whether chance had a part in it."""


def throw(expression: str, *, seed: int | None = None, rng: random.Random | None = None) -> Throw:
    """`roll`, with the faces that fell."""
    result = _ruleset(expression).evaluate(UNNAMED, {}, seed=seed, rng=rng)
    return Throw(expression, result[UNNAMED], result.rolls, seed, bool(evaluation_of(result).tape))


def odds(
    expression: str,
    *,
    samples: int | None = None,
    seed: int | None = None,
    budget: int | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Odds:
    """The exact odds of an expression such as `2d20kh1`; with `samples`, an Estimate."""
    found = _ruleset(expression).odds(
        UNNAMED,
        UNNAMED,
        samples=samples,
        seed=seed,
        budget=budget,
        progress=progress,
        cancel=cancel,
    )
    found.subject = Subject("", "", "", expression)
    return found


def _ruleset(expression: str) -> Ruleset:
    if not isinstance(expression, str):
        raise InputError(f"an expression is text, not {type(expression).__name__}", 'write `"3d6"`')
    return _compiled(expression)


@lru_cache(maxsize=256)
def _compiled(expression: str) -> Ruleset:
    excerpt = Excerpt.standalone(unicodedata.normalize("NFC", expression), "<expression>")
    context = Context(Game(Merged([], [], {})), Report())
    with context.going_on():
        formula = ParsedFormula(None, parsed(excerpt))
        rule = check_rule(context, ParsedRule(UNNAMED, formulas={UNNAMED: [formula]}), {})
        context.game.rules[UNNAMED], context.game.inputs[UNNAMED] = rule, {}
    if context.report.error_count:
        raise RulesetError(context.report.diagnostics)
    return Ruleset(Program(context.game))
