"""Which names stand for the same file on other machines, and which are nobody's work."""

from collections.abc import Collection

from rulewright.sources.decode import composed

_LITTER = ("._", ".DS_Store", "__MACOSX", "~$", ".~lock.", ".#")


def is_litter(name: str) -> bool:
    """macOS leaves such files beside a designer's, as do Office and Emacs while one is open."""
    return name.startswith(_LITTER)


def folded(name: str) -> str:
    """Windows and macOS ignore a name's case, and macOS how its accents are encoded."""
    return composed(name).casefold()


def same_name(written: str, names: Collection[str]) -> str | None:
    """The closest spelling of `written` among `names`, unless two are as close."""
    for form in (str, composed, folded):
        wanted = form(written)
        if found := [name for name in names if form(name) == wanted]:
            return None if found[1:] else found[0]
    return None
