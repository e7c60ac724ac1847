"""Writes a step of a plan, whose failure is kept as its value and raised only if it is read."""

from collections.abc import Iterator

from rulewright.ir import terms as ir
from rulewright.ir.terms import Term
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
    value = write_if(writer, term, _copied) if isinstance(term, ir.If) else _copied(writer, term)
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
    return f"v{term.number}" if isinstance(term, ir.Slot) else writer.write(term)


def _opened(term: Term) -> Iterator[int]:
    """The slots that are not merely `_copied`."""
    while isinstance(term, ir.If):
        yield from term.condition.reads
        yield from () if isinstance(term.then, ir.Slot) else term.then.reads
        term = term.otherwise
    if not isinstance(term, ir.Slot):
        yield from term.reads


def _always_read(term: Term) -> Iterator[int]:
    if isinstance(term, ir.Slot):
        yield term.number
    for child in _always_worked_out(term):
        yield from _always_read(child)
    # A modifier's step reads the value so far whether or not the modifier is on.
    if isinstance(term, ir.If) and isinstance(term.otherwise, ir.Slot):
        yield from {term.otherwise.number}.intersection(_always_read(term.then))


def _always_worked_out(term: Term) -> tuple[Term, ...]:
    if isinstance(term, (ir.If, ir.Logic, ir.Each)):
        return term.children[:1]
    if isinstance(term, ir.Compare):
        return term.operands[:2]
    unconditional: ir.Leaf | ir.Eager | ir.Draw = term  # A new kind of term must say which it is.
    return unconditional.children
