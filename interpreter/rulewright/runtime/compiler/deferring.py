"""Writes a step of a plan, whose failure is kept as its value and raised only if it is read."""

from collections.abc import Iterator

from rulewright.checker.terms import Op, Term
from rulewright.runtime.compiler.expressions import Writer

_MOST_TESTED = 4


def write_deferring(
    writer: Writer, depth: int, slot: int, term: Term, owner: str, may_fail: bool
) -> None:
    """In odds a failure is a common outcome, so it is passed on by a test, not an exception."""
    writer.owner = owner
    tested = [each for each in dict.fromkeys(_always_read(term)) if each in writer.fallible]
    tested = tested[:_MOST_TESTED]
    writer.fallible.difference_update(tested)
    source = f"v{slot} = {writer.write(term)}"
    writer.fallible.update(tested)
    for place, each in enumerate(tested):
        keyword = "elif" if place else "if"
        writer.code.add(depth, f"{keyword} v{each}.__class__ is Failure: v{slot} = v{each}")
    writer.code.add(depth, *["else:"] * bool(tested))
    handled = [f"try: {source}", f"except Deferred as error: v{slot} = caught(error)"]
    writer.code.add(depth + bool(tested), *(handled if may_fail else [source]))


def _always_read(term: Term) -> Iterator[int]:
    if term.op is Op.SLOT:
        yield term.detail
    certain = {Op.IF: 1, Op.LOGIC: 1, Op.EACH: 1, Op.COMPARE: 2}.get(term.op)
    for operand in term.operands[:certain]:
        yield from _always_read(operand)
