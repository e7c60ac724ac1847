"""Builds a syntax tree as Lark recognises each part, and refuses what reads in two ways."""

import re
import unicodedata
from itertools import pairwise
from typing import Any, Literal, cast

from lark import Token, Transformer, v_args

from rulewright.diagnostics import limits
from rulewright.dice.pools import Style
from rulewright.language.numbers import Number, read_number
from rulewright.syntax.forms import Form, Syntax

_COMPARISONS = {"≤": "<=", "≥": ">=", "≠": "!="}
_JOINERS = re.compile("[\u200c\u200d]")

Part = Syntax | Token


class BadSyntax(Exception):
    """A mistake at offsets in the formula's text."""

    def __init__(self, start: int, end: int, message: str, hint: str, code: str = "syntax") -> None:
        super().__init__(message)
        self.start, self.end, self.message, self.hint, self.code = start, end, message, hint, code


def _start(part: Part) -> int:
    return part.start if isinstance(part, Syntax) else part.start_pos or 0


def _end(part: Part) -> int:
    return part.end if isinstance(part, Syntax) else part.end_pos or 0


def _node(form: Form, first: Part, last: Part, children: Any = (), detail: Any = None) -> Syntax:
    depth = 1 + max((child.depth for child in children), default=0)
    if depth > limits.FORMULA_DEPTH:
        message = f"this formula is nested more than {limits.FORMULA_DEPTH} deep"
        hint = "give its parts names of their own, or use a table"
        raise BadSyntax(_start(first), _start(first) + 1, message, hint, "limit")
    return Syntax(form, _start(first), _end(last), tuple(children), detail, depth)


def _refuse(first: Part, last: Part, message: str, hint: str) -> BadSyntax:
    return BadSyntax(_start(first), _end(last), message, hint, "ambiguous")


def _number(token: Token, digits: str) -> Number:
    number = read_number(digits)
    if number is None:
        message = f"this number has more than {limits.NUMBER_DIGITS:,} digits"
        raise BadSyntax(_start(token), _end(token), message, "use a smaller one", "limit")
    return number


def no_letter(character: str, start: int) -> BadSyntax:
    """For a character beyond ASCII, all of which the grammar takes for letters."""
    message = f"`{character}` has no meaning in a formula"
    hint = "names are made of letters, digits and `_`; put a choice in quotes"
    plain, kind = unicodedata.normalize("NFKC", character), unicodedata.category(character)
    if not character.isprintable():
        name = f"U+{ord(character):04X} {unicodedata.name(character, '').lower()}".strip()
        message, hint = f"there is an invisible character here ({name})", "type the formula again"
    elif "⁄" in plain:
        hint = f"write `{plain.replace('⁄', '/')}`, and after a whole number add it: `(1 + 1/2)`"
    elif kind == "No" and plain.isdigit():
        hint = f"write `^{plain}` for a power"
    elif kind == "Pd":
        hint = "write `-` to subtract"
    return BadSyntax(start, start + 1, message, hint)


def _name(token: Token) -> str:
    if not _JOINERS.sub("", token).isidentifier():
        place = next(n for n in range(len(token)) if not token[: n + 1].isidentifier())
        raise no_letter(token[place], _start(token) + place)
    return str(token)


def _leading(node: Syntax) -> Syntax:
    while node.form in (Form.SIGNED, Form.POWER):
        node = node.children[0]
    return node


@v_args(inline=True)
class TreeBuilder(Transformer[Token, Syntax]):
    """One method for each rule of the grammar."""

    def statement(self, target: Token, operator: Token, value: Syntax) -> Syntax:
        verb = " ".join(operator.split())
        return _node(Form.STATEMENT, target, value, [self.name(target), value], verb)

    def choice(self, keyword: Token, *parts: Syntax) -> Syntax:
        return _node(Form.IF, keyword, parts[-1], parts)

    def either(self, *parts: Syntax) -> Syntax:
        return _node(Form.LOGIC, parts[0], parts[-1], parts, "or")

    def both(self, *parts: Syntax) -> Syntax:
        return _node(Form.LOGIC, parts[0], parts[-1], parts, "and")

    def inverse(self, keyword: Token, operand: Syntax) -> Syntax:
        return _node(Form.NOT, keyword, operand, [operand])

    def comparison(self, *parts: Any) -> Syntax:
        operators = tuple(_COMPARISONS.get(token, str(token)) for token in parts[1::2])
        return _node(Form.COMPARISON, parts[0], parts[-1], parts[::2], operators)

    def member(self, item: Syntax, items: Syntax) -> Syntax:
        return _node(Form.MEMBER, item, items, [item, items], "in")

    def non_member(self, item: Syntax, _: Token, items: Syntax) -> Syntax:
        return _node(Form.MEMBER, item, items, [item, items], "not in")

    def sum(self, *parts: Part) -> Syntax:
        terms = [part for part in parts if isinstance(part, Syntax)]
        marks = [part for part in parts if isinstance(part, Token)]
        signs = tuple(
            (str(mark), after is not None and after.type == "STAGE")
            for mark, after in pairwise([*marks, None])
            if mark is not None and mark.type == "SIGN"
        )
        return _node(Form.SUM, parts[0], parts[-1], terms, signs)

    def product(self, *parts: Any) -> Syntax:
        for operator, factor in zip(parts[1::2], parts[2::2], strict=True):
            if operator != "*" and (dice := _leading(factor)).form is Form.DICE:
                message = f"dice after `{operator}` can be read in two ways"
                hint = (
                    f"write `a {operator} (2d6)` to divide by the roll, "
                    f"or `(a {operator} 2)d6` to roll that many dice"
                )
                raise _refuse(dice, dice, message, hint)
        return _node(Form.PRODUCT, parts[0], parts[-1], parts[::2], tuple(map(str, parts[1::2])))

    def signed(self, sign: Token, operand: Syntax) -> Syntax:
        return _node(Form.SIGNED, sign, operand, [operand], str(sign))

    def power(self, base: Syntax, exponent: Syntax) -> Syntax:
        return _node(Form.POWER, base, exponent, [base, exponent])

    def die(self, *parts: Part) -> tuple[Part, ...]:
        return parts

    keep = die

    def dice(
        self,
        count: Syntax | None,
        die: tuple[Any, ...],
        reroll: Token | None,
        explode: Token | None,
        keep: tuple[Any, ...] | None,
    ) -> Syntax:
        letter = die[0]
        if count and count.form is Form.LITERAL and count.end < _start(letter):
            message = "a space between a number and its dice can be read in two ways"
            hint = f"write `{count.detail}{letter}` for that many dice, or put `*` or `+` between"
            raise _refuse(count, letter, message, hint)
        if explode == "!" and keep:
            message = "a single `!` with keep or drop can be read in two ways"
            hint = "write `!!` to add each extra roll to its own die before choosing"
            raise _refuse(explode, keep[-1], message, hint)
        style = Style(
            fudge=letter[1:] == "F",
            reroll=cast(Literal["", "ro", "rr"], reroll[:2] if reroll else ""),
            reroll_face=int(_number(reroll, reroll.lstrip("ro<="))) if reroll else 0,
            reroll_up_to=reroll is not None and "<=" in reroll,
            explodes=explode is not None,
            keep=keep[0][:2] if keep else "",
        )
        children = [
            count or _node(Form.LITERAL, letter, letter, detail=1),
            self._amount(die, {"%": "100", "F": "3"}.get(letter[1:], letter[1:])),
            self._amount(keep, keep[0][2:]) if keep else _node(Form.LITERAL, letter, letter, (), 0),
        ]
        last = keep[-1] if keep else explode or reroll or die[-1]
        return _node(Form.DICE, count or letter, last, children, style)

    def _amount(self, parts: tuple[Any, ...], digits: str) -> Syntax:
        """The number in `d6` or `kh3`, or the expression in `d(sides)` or `kh(n)`."""
        if len(parts) > 1:
            return cast(Syntax, parts[1])
        return _node(Form.LITERAL, parts[0], parts[0], detail=_number(parts[0], digits))

    def field(self, owner: Syntax, name: Token) -> Syntax:
        return _node(Form.FIELD, owner, name, [owner], _name(name))

    def index(self, table: Syntax, _: Token, key: Syntax, close: Token) -> Syntax:
        return _node(Form.INDEX, table, close, [table, key])

    def call(self, name: Token, *parts: Part) -> Syntax:
        return _node(Form.CALL, name, parts[-1], parts[1:-1], _name(name))

    def named(self, name: Token, _: Token, value: Syntax) -> Syntax:
        return _node(Form.NAMED, name, value, [value], _name(name))

    def number(self, token: Token) -> Syntax:
        return _node(Form.LITERAL, token, token, detail=_number(token, token))

    def text(self, token: Token) -> Syntax:
        return _node(Form.LITERAL, token, token, detail=token[1:-1])

    def truth(self, token: Token) -> Syntax:
        return _node(Form.LITERAL, token, token, detail=token == "true")

    def inherited(self, token: Token) -> Syntax:
        return _node(Form.INHERITED, token, token)

    def name(self, token: Token) -> Syntax:
        return _node(Form.NAME, token, token, detail=_name(token))

    def group(self, first: Token, inner: Syntax, last: Token) -> Syntax:
        return _node(Form.GROUP, first, last, [inner])

    def listed_each(self, first: Token, each: Syntax, last: Token) -> Syntax:
        return _node(Form.EACH, first, last, each.children)

    def range(self, *parts: Part) -> Syntax:
        return _node(Form.RANGE, parts[0], parts[-1], parts[1:-1])

    def list(self, *parts: Part) -> Syntax:
        return _node(Form.LIST, parts[0], parts[-1], parts[1:-1])

    def each(self, item: Syntax, *clauses: Syntax) -> Syntax:
        if len(clauses) > limits.FOR_CLAUSES:
            message = f"a list can have at most {limits.FOR_CLAUSES} `for` parts"
            raise BadSyntax(item.start, clauses[-1].end, message, "build it in steps", "limit")
        return _node(Form.EACH, item, clauses[-1], [item, *clauses])

    def clause(self, name: Token, items: Syntax, _: Token | None, test: Syntax | None) -> Syntax:
        children = [items, test] if test else [items]
        return _node(Form.CLAUSE, name, children[-1], children, _name(name))
