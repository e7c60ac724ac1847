"""Parses a located text as an expression, a formula or an effect, or raises a Mistake."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from typing import cast

from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken

from rulewright.diagnostics import limits
from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Excerpt
from rulewright.sources.load_meter import spend_on_loading
from rulewright.sources.shipped import shipped_folder
from rulewright.syntax.advice import (
    KEYWORDS,
    bad_character,
    bad_token,
    two_explosions,
)
from rulewright.syntax.builder import BadSyntax, TreeBuilder
from rulewright.syntax.forms import Dice, Expression, Field, Name, Statement, Syntax
from rulewright.syntax.slips import slips_so_far

# What word processors put in place of plain characters. One for one, so offsets hold.
_PLAIN = str.maketrans(
    dict.fromkeys("×·∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("−–‑‐", "-")
    | dict.fromkeys("\xa0\u2007\u2009\u202f\u3000\r", " ")
)
_QUOTED = re.compile(
    """("[^"]*"|'[^']*')|[“”„]([^“”„"]*+)[“”"]|[‘’‚]([^‘’‚']*+)[‘’']|[^"'“”„‘’‚]+"""
)
_WORK_OF_A_LETTER, _WORK_OF_A_SLIP = 70, 1500
_DICE = re.compile(r"([0-9]*[dD]([0-9]+|%)|[0-9]*dF)((r[or](<=)?|[kd][hl])[0-9]+|!)*")


def grammar_text() -> str:
    return (shipped_folder("grammars") / "formula.lark").read_text(encoding="utf-8")


@cache
def _parser() -> Lark:
    return Lark(grammar_text(), parser="lalr", lexer="basic", transformer=TreeBuilder())


def parse_expression(excerpt: Excerpt) -> Expression:
    tree = _parse(excerpt)
    if isinstance(tree, Statement):
        operator = {"=": "==", "at least": ">=", "at most": "<="}[tree.verb]
        message = f"`{tree.verb}` sets a value, and cannot compare"
        place = excerpt.slice(tree.target.end, tree.value.start).stripped().span
        raise Mistake(place, "syntax", message, f"write `{operator}` to compare")
    return tree


def parse_formula(excerpt: Excerpt) -> tuple[Name, Expression]:
    """The name and the expression of `Name = expression`."""
    tree = _parse(excerpt)
    if not isinstance(tree, Statement) or tree.verb != "=":
        message = "this formula does not say which value it defines"
        raise Mistake(excerpt.span, "syntax", message, "write `Name = expression`")
    return tree.target, tree.value


def parse_effect(excerpt: Excerpt) -> tuple[Name, str, Expression]:
    """The target, the verb and the expression. `x -2` has the verb "" and itself as expression."""
    if re.match("[-+−*×/0-9]", excerpt.text):
        raise _no_target(excerpt)
    tree = _parse(excerpt)
    if isinstance(tree, Statement):
        return tree.target, tree.verb, tree.value
    target: Syntax = tree
    while target.children and target.children[0].start == tree.start:
        if isinstance(target, Field):
            place = excerpt.slice(target.start, target.end)
            message = "a modifier changes only the values of its own rule"
            hint = f"copy `{place.text}` into a formula, and change that"
            raise Mistake(place.span, "misplaced", message, hint)
        target = target.children[0]
    if not isinstance(target, Name) or target is tree:
        raise _no_target(excerpt)
    return target, "", tree


def _no_target(effect: Excerpt) -> Mistake:
    message = "an effect starts with the value that it changes, and then says how"
    hint = "write it like `x -2`, `x * 2`, `x +1 stage`, `x = 0` or `x at least 1`"
    return Mistake(effect.span, "syntax", message, hint)


def name_fault(text: str) -> str:
    """Why formulas could not use `text` as a name; empty if they can."""
    if text in KEYWORDS:
        return "it is a keyword"
    if _DICE.fullmatch(text):
        return "it reads as dice"
    if not re.sub("[\u200c\u200d]", "", text).isidentifier():
        return "a name is letters, digits and `_`, and does not start with a digit"
    return ""


def looks_like_dice(text: str) -> bool:
    return any(_DICE.fullmatch(word) for word in re.split(r"[-+*/()×]", text.replace(" ", "")))


def split_at_commas(text: str) -> list[tuple[int, int]]:
    """The start and end of each piece between the commas outside brackets and quotes."""
    cuts, depth = [-1], 0
    for mark in re.finditer(r""""[^"]*"|'[^']*'|[][(){},]""", text):
        depth += (mark[0] in "[({") - (mark[0] in "])}")
        if mark[0] == "," and not depth:
            cuts.append(mark.start())
    return [(start + 1, end) for start, end in pairwise([*cuts, len(text)])]


def comma_separated(text: str) -> list[str]:
    return [text[start:end].strip() for start, end in split_at_commas(text)]


def _parse(excerpt: Excerpt) -> Expression | Statement:
    if len(excerpt.text) > limits.FORMULA_CHARACTERS:
        message = f"this formula is longer than {limits.FORMULA_CHARACTERS:,} characters"
        raise Mistake(excerpt.span, "limit", message, "give its parts names of their own")
    spend_on_loading(_WORK_OF_A_LETTER * len(excerpt.text.lstrip()) + len(excerpt.text) // 4)
    try:
        return _tree(excerpt.text)
    except BadSyntax as bad:
        spend_on_loading(_WORK_OF_A_SLIP)
        place = excerpt.locate(bad.start, bad.end)
        raise Mistake(place, bad.code, bad.message, bad.hint) from None


def _plain(match: re.Match[str]) -> str:
    """Plain operators and quotes; the inside of a quoted choice stays as it is."""
    if match[2] is not None:
        return f'"{match[2]}"'
    if match[3] is not None:
        return f"'{match[3]}'"
    return match[1] or match[0].translate(_PLAIN)


@lru_cache(maxsize=1024)
def _tree(written: str) -> Expression | Statement:
    text = written if written.isascii() else _QUOTED.sub(_plain, written)
    if known := slips_so_far().known.get(text):
        raise known.with_traceback(None)
    try:
        return _built(text)
    except BadSyntax as bad:
        raise slips_so_far().noted(bad, text, _parses) from None


def _parses(text: str) -> bool:
    try:
        _built(text)
    except BadSyntax:
        return False
    return True


def _built(text: str) -> Expression | Statement:
    try:
        tree = cast("Expression | Statement", _parser().parse(text))
    except UnexpectedCharacters as error:
        raise bad_character(text, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        before = _tokens_before(text, error.token)
        raise bad_token(text, before, error.token, _followers(error)) from None
    if tree.depth > limits.FORMULA_DEPTH:
        start = next(node.start for node in tree.walk() if node.depth == limits.FORMULA_DEPTH + 1)
        message = f"this formula is nested more than {limits.FORMULA_DEPTH} deep"
        hint = "give its parts names of their own, or use a table"
        raise BadSyntax(start, start + 1, message, hint, "limit")
    if "!" in text:
        for node in tree.walk():
            if isinstance(node, Dice) and node.style.explodes:
                _refuse_unclear_explosion(node, text)
    return tree


def _followers(error: UnexpectedToken) -> set[str]:
    stack, known = tuple(error.state.state_stack), slips_so_far().followers
    if stack not in known:
        known[stack] = error.accepts
    return known[stack]


def _tokens_before(text: str, stop: Token) -> list[Token]:
    tokens = []
    # `Lark.lex` would build a new lexer each time.
    lexer = _parser().parse_interactive(text).lexer_thread
    for token in lexer.lex(None):  # type: ignore[no-untyped-call]
        if stop.type != "$END" and token.start_pos == stop.start_pos:
            break
        tokens.append(token)
    return tokens


def _refuse_unclear_explosion(dice: Dice, text: str) -> None:
    """Other rollers read `d6!>4` as "explode on 4 or more", and each roll of `!` as a new die."""
    start = text.index("!", dice.sides.end)
    if text[dice.end - 1 : dice.end + 1] in ("!<", "!>"):
        message = f"`{text[dice.end - 1 : dice.end + 1]}` can be read in two ways"
        hint = "to compare the total, put a space after `!`"
        if text[start + 1] == "!" and (test := re.match("(.)=?([0-9]+)", text[dice.end :])):
            counting = f"{text[dice.start : dice.end]}cs{test[1]}={test[2]}"
            hint += f", and to count the dice that match, write `{counting}`"
        raise BadSyntax(dice.end - 1, dice.end + 1, message, hint, "ambiguous")
    if text[start : dice.end] != "!" and text[start + 1] != "!":
        message = "a single `!` before another suffix can be read in two ways"
        hint = two_explosions(text[dice.start : start], text[start + 1 : dice.end])
        raise BadSyntax(start, dice.end, message, hint, "ambiguous")
