"""Writes sums and products so that they stay in `int`, and make a Fraction last if at all.

`a + b / 2` becomes `(a * 2 + b) / 2`: one division where there were a division and a Fraction's
addition, each some twenty times slower than an int's. It is the same value for any operands.
"""

from collections.abc import Callable, Sequence
from math import lcm
from typing import NamedTuple, Protocol

from rulewright.ir import terms as ir
from rulewright.ir.terms import Term, value_of
from rulewright.language.numbers import Number, add_up, divide, divide_down, multiply
from rulewright.runtime.compiler.code import Code, listing

_LONGEST_SUM = 20
_LONGEST_PRODUCT = 5
_SMALL = 10**6
_PRODUCTS = {"*": multiply, "/": divide, "//": divide_down}


class TermWriter(Protocol):
    code: Code

    def write(self, term: Term) -> str: ...
    def calling(
        self, term: Term, function: Callable[..., object] | str, *arguments: str
    ) -> str: ...


class Ratio(NamedTuple):
    """Source for a numerator, over a denominator that is known now."""

    top: str
    bottom: int = 1

    def over(self, bottom: int) -> str:
        return self.top if bottom == self.bottom else f"({self.top} * {bottom // self.bottom})"


def write_number(writer: TermWriter, term: Term) -> str:
    return _settled(writer, term, ratio(writer, term))


def _settled(writer: TermWriter, term: Term, found: Ratio) -> str:
    return (
        found.top
        if found.bottom == 1
        else writer.calling(term, divide, found.top, str(found.bottom))
    )


def _small(term: Term) -> Number | None:
    """Its value, if it is a literal of few digits."""
    known: Number | None = value_of(term)
    return known if known is None or max(known, -known, known.denominator) < _SMALL else None


def ratio(writer: TermWriter, term: Term) -> Ratio:
    if (known := _small(term)) is not None:
        return Ratio(writer.code.hold(known.numerator), known.denominator)
    if not isinstance(term, ir.Sum | ir.Product):
        return Ratio(writer.write(term))
    found = _sum(writer, term) if isinstance(term, ir.Sum) else _product(writer, term)
    return found if found.bottom < _SMALL**2 else Ratio(_settled(writer, term, found))


def _sum(writer: TermWriter, term: ir.Sum) -> Ratio:
    parts = [ratio(writer, operand) for operand in term.operands]
    if (bottom := lcm(*(each.bottom for each in parts))) > _SMALL**2:
        parts, bottom = [Ratio(_settled(writer, term, each)) for each in parts], 1
    signed = [sign + each.over(bottom) for sign, each in zip(term.signs, parts, strict=True)]
    if len(signed) > _LONGEST_SUM:
        return Ratio(writer.calling(term, add_up, listing(signed)), bottom)
    return Ratio(f"({' '.join(signed).removeprefix('+')})", bottom)


def _long_product(operators: Sequence[str], total: Number, *factors: Number) -> Number:
    for operator, factor in zip(operators, factors, strict=True):
        total = _PRODUCTS[operator](total, factor)
    return total


def _product(writer: TermWriter, term: ir.Product) -> Ratio:
    first, *others = term.operands
    if len(others) > _LONGEST_PRODUCT:
        factors = map(writer.write, term.operands)
        return Ratio(
            writer.calling(term, _long_product, writer.code.hold(term.operators), *factors)
        )
    so_far, is_known = ratio(writer, first), _small(first) is not None
    for operator, operand in zip(term.operators, others, strict=True):
        # Only a product of two unknowns can run away, and only an unknown divisor can be 0.
        if (known := _small(operand)) and known > 0:
            so_far = _by_a_known(so_far, operator, known)
        elif operator == "*" and is_known and _may_be_a_fraction(operand):
            so_far = Ratio(
                f"{writer.code.hold(_times)}({so_far.top}, {writer.write(operand)})", so_far.bottom
            )
        elif operator == "*" and is_known:
            factor = ratio(writer, operand)
            so_far = Ratio(f"({so_far.top} * {factor.top})", so_far.bottom * factor.bottom)
        else:
            left, right = _settled(writer, term, so_far), writer.write(operand)
            so_far = Ratio(writer.calling(term, _PRODUCTS[operator], left, right))
        is_known = False
    return so_far


def _may_be_a_fraction(term: Term) -> bool:
    scale = term.type.scale
    return scale is not None and any(worth.denominator > 1 for worth in scale.worths)


def _times(whole: int, number: Number) -> Number:
    """Unlike a Fraction's own product it gives an int where it can, and sooner."""
    top, bottom = number.as_integer_ratio()
    return whole * top if bottom == 1 else divide(whole * top, bottom)


def _by_a_known(left: Ratio, operator: str, known: Number) -> Ratio:
    up, down = known.numerator, known.denominator
    if operator != "*":
        up, down = down, up
    top, bottom = left.top if up == 1 else f"({left.top} * {up})", left.bottom * down
    return Ratio(f"({top} // {bottom})") if operator == "//" else Ratio(top, bottom)


def write_rounded(writer: TermWriter, term: Term, upwards: bool) -> str:
    top, bottom = ratio(writer, term)
    return f"(-(-{top} // {bottom}))" if upwards else f"({top} // {bottom})"
