"""Checks dice that are written in a formula."""

import re
from dataclasses import replace

from rulewright.checker.scope import Scope
from rulewright.diagnostics.errors import EvaluationError, LimitError
from rulewright.diagnostics.work import spend
from rulewright.dice.pools import make_pool
from rulewright.ir import terms as ir
from rulewright.ir.terms import Term, value_of
from rulewright.language.types import NUMBER, list_of
from rulewright.syntax import forms
from rulewright.syntax.advice import two_explosions
from rulewright.syntax.rollers.hints import translation

_Advice = tuple[str, str]

_DIGIT_DICE = {66: "10 * d6 + d6", 666: "100 * d6 + 10 * d6 + d6"}
_INLINE = re.compile(r"(?<![\w)\]])\[\[((?:(?! for )[^][,.])*)\]\]")
_LARGE_POOL = 5


def dice(scope: Scope, node: forms.Dice) -> Term:
    count, sides, kept = typed = scope.expect_all((node.count, node.sides, node.kept), NUMBER)
    known = [value if isinstance(value, int) else None for value in map(value_of, typed)]
    if known[1] is not None:
        try:
            make_pool(1 if known[0] is None else known[0], known[1], node.style, known[2] or 0)
        except EvaluationError as error:
            return scope.fail(node, "bad-dice", error.message, error.hint)
        except LimitError:
            known = [None]  # A limit is not a mistake in the text: it falls when they are rolled.
    place = scope.place(node)
    _warn_of_misreading(scope, node)
    return ir.Dice(count, sides, kept, node.style, type=NUMBER, place=place, fallible=None in known)


def faces(scope: Scope, node: forms.Call, argument: forms.Dice, dice: ir.Dice) -> Term:
    written = scope.place(argument).text
    if target := dice.style.target:
        hand = written.rpartition("cs")[0]
        test = f"f {'==' if target.comparison == '=' else target.comparison} {target.number}"
        hint = (
            f"write `faces({hand})` for the dice, "
            f"or `[f for f in faces({hand}) if {test}]` for those that match"
        )
        return scope.fail(argument, "bad-call", "`cs` gives a count, which has no faces", hint)
    if written.endswith("!") and not written.endswith("!!"):
        message = "a single `!` with `faces` can be read in two ways"
        return scope.fail(argument, "ambiguous", message, two_explosions(written[:-1]))
    return replace(dice, as_faces=True, type=list_of(NUMBER), place=scope.place(node))


def _warn(scope: Scope, start: int, end: int, message: str, hint: str) -> None:
    scope.context.report.warn(scope.excerpt.locate(start, end), "dice-reading", message, hint)


def _whole(node: forms.Syntax) -> int | None:
    return node.value if isinstance(node, forms.Literal) and type(node.value) is int else None


def _warn_of_misreading(scope: Scope, node: forms.Dice) -> None:
    text, sides, adds_from = scope.excerpt.text, _whole(node.sides), node.style.adds_from
    if sides in _DIGIT_DICE and text[node.sides.start] in "dD":
        written = scope.place(node).text
        plain = re.sub(f"^[dD]{sides}|(?<=[^dD])[dD]{sides}", f"d({sides})", written, count=1)
        hint = (
            f"write `{_DIGIT_DICE[sides]}` for one roll of d6s read as digits, "
            f"or `{'1' * plain.startswith('d(')}{plain}` to keep this meaning"
        )
        _warn(scope, node.start, node.end, f"`d{sides}` is one die of {sides} sides", hint)
    if sides and adds_from is not None and adds_from > sides:
        message = f"these dice never add a die, since none shows {adds_from}"
        _warn(scope, node.start, node.end, message, "to compare the total, put a space after `x`")
    spend(len(text) // (1 if "[[" in text else 200))
    for inline in _INLINE.finditer(text) if "[[" in text else ():
        if inline.start() <= node.start < inline.end() and not re.search(
            "[dD][0-9%F(]", text[inline.start() : node.start]
        ):
            message = "double square brackets make a list inside a list"
            roll = inline[1].strip()
            hint = f"for an inline roll, write `({roll})`; for that list, write `[ [{roll}] ]`"
            _warn(scope, *inline.span(), message, hint)


def warn_of_comparison(scope: Scope, node: forms.Comparison) -> None:
    """Warns where another dice roller would read a comparison as part of the dice."""
    left: forms.Syntax
    right: forms.Syntax
    for left, sign, right in zip(node.operands, node.operators, node.operands[1:], strict=False):
        while isinstance(left, forms.Sum | forms.Product | forms.Signed):
            left = left.children[-1]
        while isinstance(right, forms.Sum | forms.Product):
            right = right.children[0]
        if not isinstance(left, forms.Dice) or left.style.target:
            continue
        written, number = scope.place(left).text, _whole(right)
        touches = " " not in scope.excerpt.text[left.end : right.start]
        if sign == "!=":
            found = touches and _as_explosion(left, written, number, scope.place(right).text)
        else:
            found = number is not None and _as_count(left, written, sign, number, touches)
        if found:
            _warn(scope, left.start, right.end, *found)


def _as_explosion(dice: forms.Dice, written: str, number: int | None, right: str) -> _Advice | None:
    """Roll20 reads `1d6!=6` and `2d6!!=4` as dice that explode on that face."""
    sides = _whole(dice.sides) or 0
    is_face = number is not None and 1 <= number <= sides
    if not (written.endswith("!") or (is_face and dice.count.start != dice.sides.start)):
        return None
    hint = f"write `{written} != {right}` to keep that meaning"
    if written.endswith("!"):
        hint += f", or `{written}! == {right}` to ask whether it is {right}"
    if is_face and (theirs := translation(f"{written}!={right}", lambda each: "!=" not in each)):
        hint += f"; to explode on {right} {theirs}"
    return f"this asks whether the total of `{written}` is not {right}", hint


def _as_count(
    dice: forms.Dice, written: str, sign: str, number: int, touches: bool
) -> _Advice | None:
    """Roll20 reads `8d10>=8` as a count of dice. Only a face of the die can be such a target."""
    count, sides, style = _whole(dice.count), _whole(dice.sides), dice.style
    if style.fudge or not sides or not 1 <= number <= sides:
        return None
    named = _whole(dice.kept) or 0
    kept = count and (min(count, named) if style.keep in ("kh", "kl") else count - named)
    # With spaces it is an ordinary rule, unless the total says next to nothing.
    is_settled = kept and (kept >= _LARGE_POOL or kept > number - (sign in (">=", "<")))
    if (kept is not None and kept < 2) or not (touches or is_settled):
        return None
    pool = re.sub("(?<!!)!$", "x", written)
    test = {">": f">={number + 1}", "<": f"<={number - 1}", "==": f"={number}"}
    hint = f"to count the dice that match, write `{pool}cs{test.get(sign, f'{sign}{number}')}`"
    if sign in ("<", ">"):
        hint += f", or as Roll20 reads it `{pool}cs{sign}={number}`"
    hint += f"; to compare the total, write `({written}) {sign} {number}`"
    return f"this compares the total of `{written}` with {number}, and not each die", hint
