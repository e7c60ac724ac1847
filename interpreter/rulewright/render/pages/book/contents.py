"""Which chapter each rule, table, scale, constant and note stands in, and in what order."""

from collections.abc import Iterator

from rulewright.checker.chapters import contents_of
from rulewright.checker.coerce_inputs import match_name
from rulewright.definitions.definition import Key
from rulewright.diagnostics.work import spend
from rulewright.render.pages.book.entries import named_in
from rulewright.render.pages.book.names import Names

_LEFT_OVER = {
    "rules": "Rules",
    "tables": "Tables",
    "scales": "Tables",
    "constants": "Tables",
    "notes": "For the referee",
}


def contents(names: Names) -> dict[str, list[Key]]:
    """By `contents`, then by `section`. Any other table or figure follows a rule that reads it."""
    definitions = names.definitions
    wholes = [key for key in definitions if key[0] in _LEFT_OVER and len(key) == 2]
    left = dict.fromkeys(filter(names.anchor, wholes))
    chapters: dict[str, list[Key]] = {}

    def put(title: str, key: Key) -> None:
        if key in left:
            del left[key]
            chapters.setdefault(title, []).append(key)

    for chapter in (each for key, each in definitions.items() if key[0] == "chapters"):
        listed = [key for key, _ in contents_of(chapter)]
        if not listed or any(map(names.anchor, listed)):  # Else a variant has abolished all of it.
            chapters[chapter.name] = []
        for key in listed:
            put(chapter.name, key)
    for key in list(left):
        if section := definitions[key].remarks.section:
            put(match_name(section, chapters) or section, key)
    more = (
        "More rules"
        if any(key[0] == "rules" for own in chapters.values() for key in own)
        else "Rules"
    )
    for key in [key for key in left if key[0] == "rules"]:
        put(more, key)
    for title, own in list(chapters.items()):
        chapters[title] = []
        for key in own:
            chapters[title].append(key)
            for each in _read_by(names, key):
                put(title, each)
    for key in list(left):
        put(_LEFT_OVER[key[0]], key)
    return chapters


def _read_by(names: Names, key: Key) -> Iterator[Key]:
    """Also what it reads through hidden rules. Figures come before tables."""
    waiting, seen = _named_by(names, key)[::-1], {key}
    while waiting:
        if (other := waiting.pop()) in seen:
            continue
        seen.add(other)
        if other[0] != "rules":
            yield other
        if other[0] != "rules" or not names.anchor(other):
            waiting += _named_by(names, other)[::-1]


def _named_by(names: Names, key: Key) -> list[Key]:
    game = names.game
    if key not in game.parsed:
        return []
    found = [each[:2] for each in named_in(names, key[1], game.parsed[key].texts())]
    for each in game.inputs[key[1]].values() if key[0] == "rules" else ():
        found += [("tables", each.single.table.owner)] if each.single.table else []
        found += [("scales", scale.name)] if (scale := each.single.type.scale) else []
    spend(60 + 10 * len(found))
    return sorted(dict.fromkeys(found), key=lambda each: each[0] == "tables")
