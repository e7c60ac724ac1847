"""Checks that what the book's chapters list is there."""

from rulewright.checker.context import Context
from rulewright.definitions.definition import Definition, Key, part, scalars
from rulewright.diagnostics.wording import shortened, suggest
from rulewright.documents.nodes import Scalar

_KINDS = ("rules", "tables", "scales", "constants", "notes")


def contents_of(chapter: Definition) -> list[tuple[Key, Scalar]]:
    written = scalars(part(chapter.node, "contents"))
    return [(tuple(each.text.strip().split(".", 1)), each) for each in written]


def check_chapters(context: Context, chapters: list[Definition]) -> None:
    """What a variant has removed just drops out of its chapter."""
    merged = context.game.merged
    known = {".".join(key) for key in merged.last_touched if len(key) == 2 and key[0] in _KINDS}
    for key, path in (each for chapter in chapters for each in contents_of(chapter)):
        if ".".join(key) in known:
            context.refer("", path, key, is_read=False)
        else:
            meant = sorted(each for each in known if each.endswith(f".{key[-1]}"))
            hint = f"write `{meant[0]}`" if meant else suggest(path.text, sorted(known))
            message = f"there is no `{shortened(path.text)}` to put in this chapter"
            context.report.error(path.span, "unknown-name", message, hint)
