"""Writes a step of a plan, whose failure is kept as its value and raised only if it is read."""

from collections.abc import Iterator

from rulewright.ir.terms import Op, Term
from rulewright.runtime.compiler.writer import Writer, write_if

_MOST_TESTED = 4


def write_deferring(
    writer: Writer, depth: int, slot: int, term: Term, owner: str, may_fail: bool
) -> None:
    """In odds a failure is a common outcome, so it is passed on by a test, not an exception."""
    writer.owner = owner
    tested = [each for each in dict.fromkeys(_always_read(term)) if each in writer.fallible]
    tested = tested[:_MOST_TESTED]
    writer.fallible.difference_update(tested)
    sites = writer.code.site_count
    value = write_if(writer, term, _copied) if term.op is Op.IF else _copied(writer, term)
    source = f"v{slot} = {value}"
    may_raise = may_fail and (
        term.can_fail
        or writer.code.site_count > sites
        or not writer.fallible.isdisjoint(_opened(term))
    )
    writer.fallible.update(tested)
    for place, each in enumerate(tested):
        keyword = "elif" if place else "if"
        writer.code.add(depth, f"{keyword} v{each}.__class__ is Failure: v{slot} = v{each}")
    writer.code.add(depth, *["else:"] * bool(tested))
    handled = [f"try: {source}", f"except Deferred as error: v{slot} = caught(error)"]
    writer.code.add(depth + bool(tested), *(handled if may_raise else [source]))


def _copied(writer: Writer, term: Term) -> str:
    """A slot that is the whole result, or a whole branch of it, is copied even if it failed."""
    return f"v{term.detail}" if term.op is Op.SLOT else writer.write(term)


def _opened(term: Term) -> Iterator[int]:
    """The slots that are not merely `_copied`."""
    while term.op is Op.IF:
        condition, then, term = term.operands
        yield from condition.reads if then.op is Op.SLOT else condition.reads | then.reads
    if term.op is not Op.SLOT:
        yield from term.reads


def _always_read(term: Term) -> Iterator[int]:
    if term.op is Op.SLOT:
        yield term.detail
    certain = {Op.IF: 1, Op.LOGIC: 1, Op.EACH: 1, Op.COMPARE: 2}.get(term.op)
    for operand in term.operands[:certain]:
        yield from _always_read(operand)
    # A modifier's step reads the value so far whether or not the modifier is on.
    if term.op is Op.IF and (kept := term.operands[2]).op is Op.SLOT:
        yield from {kept.detail}.intersection(_always_read(term.operands[1]))
