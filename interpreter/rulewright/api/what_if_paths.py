"""Finds the constant or the cell that a path such as `TOLL` or `beasts.Ogre.Hits` names."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulewright.checker.coerce_inputs import match_name, shown
from rulewright.checker.columns import parts_of
from rulewright.definitions.collect import keyed_rows_of
from rulewright.definitions.definition import Key, entries
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.wording import closest, listed, shortened, suggest
from rulewright.documents.nodes import Entries, Node
from rulewright.ir import terms as ir
from rulewright.ir.rules import Game
from rulewright.language.printed_keys import read_printed_key
from rulewright.language.tables import Band, read_key
from rulewright.language.types import NUMBER, Kind, Type, either

_SECTIONS = ("constants", "tables")
_BRACKETS = re.compile(r"""\.?\[(["']?)(.*?)\1\](?=[.\[]|$)""", re.S)
_MOST_DOTS_IN_A_KEY = 20


class Target(NamedTuple):
    key: Key
    """As in a variant: `("constants", "TOLL")`, `("tables", "beasts", "cells", "Ogre", ...)`."""
    node: Node | None
    """What stands there now. None for a gap in a column."""

    @property
    def name(self) -> str:
        return ".".join((self.key[1], *self.key[3:]))


def starts_a_path(game: Game, path: str) -> bool:
    """Whether it is meant for a constant or a cell, even if its later parts are wrong."""
    first, rest = _head(str(path))
    return bool((rest and first in _SECTIONS) or _owner(game, first, rest))


def find_target(game: Game, path: object) -> Target:
    if not isinstance(path, str):
        hint = "write `constants.NAME` or `tables.NAME.ROW.COLUMN`"
        raise InputError(f"`{shown(path)}` is not the path of a constant or a cell", hint)
    first, rest = _head(path.strip())
    sections: Iterable[str] = _SECTIONS
    if first in _SECTIONS and rest:
        inner, further = _head(rest)
        if _owner(game, inner, further, [first]) or not _owner(game, first, rest):
            sections, first, rest = [first], inner, further
    if not (owner := _owner(game, first, rest, sections)):
        raise _unknown(game, first, sections)
    if owner[0] == "tables":
        return _cell(game, owner[1], rest)
    if rest:
        message = f"the constant `{owner[1]}` has no part `{shortened(rest.lstrip('.'))}`"
        raise InputError(message, f"set the whole of `{owner[1]}`")
    return Target(owner, game.merged.definitions[owner].node)


def type_of_target(game: Game, target: Target) -> Type:
    """That of a constant, or of all the cells in a cell's column."""
    if constant := target.key[0] == "constants" and game.constants[target.key[1]]:
        own = constant.values[constant.name].type
        if own.kind is not Kind.TEXT:
            return own
        choices = dict.fromkeys([*(own.choices or ()), *_choices_tested(game, target.key)])
        return Type(Kind.TEXT, choices=tuple(choices) or None)
    table = game.tables[target.key[1]]
    found = [each.type for each in game.cells[table].values()] if table else []
    for name in target.key[4:]:
        records = (game.cells[record] for each in found for record in each.tables)
        found = [cell.type for cells in records for key, cell in cells.items() if str(key) == name]
    return either(*found or [NUMBER]) or NUMBER


def _choices_tested(game: Game, constant: Key) -> Iterator[str]:
    """Those that formulas compare a constant with, or that it may look up."""
    readers = (key for key, needs in game.needs.items() if constant in needs)
    rules = filter(None, (getattr(game, section)[name] for section, name in readers))
    for term in (each for rule in rules for step in rule.steps for each in step.term.walk()):
        if any(isinstance(e, ir.Constant) and e.name == constant[1] for e in term.children):
            for other in term.children if term.type.kind is Kind.BOOLEAN else ():
                yield from other.type.choices or other.type.item.choices or ()
            for table in term.children[0].type.tables if isinstance(term, ir.Lookup) else ():
                yield from table.words


def _head(path: str) -> tuple[str, str]:
    """The first name, and all that follows it."""
    name = re.split(r"[.\[]", path := path.removeprefix("."), maxsplit=1)[0]
    return name, path[len(name) :]


def _owner(game: Game, name: str, rest: str, sections: Iterable[str] = _SECTIONS) -> Key | None:
    """A constant and a table may share a name. The table is meant if more follows."""
    for section in sorted(sections, reverse=bool(rest)):
        if found := match_name(name, getattr(game, section)):
            return section, found
    return None


def _unknown(game: Game, name: str, sections: Iterable[str]) -> InputError:
    known = [each for section in sections for each in getattr(game, section)]
    hint = game.merged.removal_hint(*((section, name) for section in sections))
    rule = next((n for n, each in game.rules.items() if each and name in each.values), None)
    if rule and name in game.inputs[rule]:
        hint = f"`{name}` is an input of `{rule}`: give it with the other inputs"
    elif rule:
        hint = f"`{name}` is worked out by `{rule}`; use `given` to put a value in its place"
    elif name == "rules" or not known:
        hint = "a what-if sets constants and cells; name a formula's number under `constants`"
    what = " or ".join(section[:-1] for section in sections)
    return InputError(f"there is no {what} `{shortened(name)}`", hint or suggest(name, known))


def _cell(game: Game, table: str, path: str) -> Target:
    rows = {each.name: each.node for each in parts_of(game, table, "rows")}
    if path.startswith((".rows.", ".rows[", ".cells.")) and not _step(path, rows):
        path = _head(path)[1]  # As a diff and a variant spell it.
    keys: list[str] = []
    inside: dict[str, Node | None] = dict(rows)
    level: list[Node] = list(rows.values())
    keyed = keyed_rows_of(game.merged.definitions["tables", table])
    while True:
        owner = ".".join([table, *keys])
        if not (step := _step(path, inside)):
            raise _no_such_key(owner, path, list(inside), "column" if keys else "row")
        (key, path), node = step, inside[step[0]]
        keys.append(key)
        is_last = not path or (keyed and match_name(path[1:], [keyed.only_column]))
        if is_last and not (path and isinstance(node, Entries)):
            return Target(("tables", table, "cells", *keys), node)
        if not isinstance(node, Entries):
            message = f"`{owner}.{key}` is a single value, and has no `{shortened(path[1:])}`"
            raise InputError(message, f"write `{owner}.{key}`")
        # A row may lack a column that others have.
        beside = [pair for each in level for pair in entries(each)]
        declared = [each.name for each in parts_of(game, table, "columns")] if not keys[1:] else []
        inside = {str(read_key(name.text)): value for name, value in entries(node)}
        for name in [*(name.text for name, _ in beside), *declared]:
            inside.setdefault(str(read_key(name)), None)
        level = [value for _, value in beside]


def _step(path: str, known: Iterable[str]) -> tuple[str, str] | None:
    """The key that the path starts with, and the rest."""
    known = list(known)
    for written, rest in _cuts(path):
        if written in known:
            return written, rest
    for written, rest in _cuts(path):
        if numbers := _numbers(written):
            # On a d100, `00` is 100.
            meant = numbers, _numbers(re.sub(r"\b00$", "100", written))
            found = next((each for one in meant for each in known if _numbers(each) == one), None)
        else:
            found = match_name(written, [each for each in known if not _numbers(each)])
        if found:
            return found, rest
    return None


def _cuts(path: str) -> Iterator[tuple[str, str]]:
    """Each way to take a key from the front, the longest first, since a key may hold dots."""
    if bracketed := _BRACKETS.match(path):
        yield bracketed[2], path[bracketed.end() :]
    ends = [each.start() for each in re.finditer(r"\[|(?<!\.)\.(?!\.)|\.(?=[^\d.-])|$", path)]
    for end in reversed([each for each in ends if each > 1][:_MOST_DOTS_IN_A_KEY]):
        yield from [(path[1:end], path[end:])] if path[0] == "." else ()


def _numbers(key: str) -> object:
    """What a key stands for, however it is spelt; nothing for a word."""
    return (band,) if isinstance(band := read_key(key), Band) else read_printed_key(key)


def _no_such_key(owner: str, path: str, known: list[str], what: str) -> InputError:
    if path in ("", "."):
        hint = f"name a {what} too, as in `{owner}.{known[0]}`"
        return InputError(f"`{owner}` holds several cells", hint)
    tried = [written for written, _ in _cuts(path)] or [path]
    written = next((each for each in reversed(tried) if closest(each, known)), tried[-1])
    written = tried[0] if path.startswith("[") else written
    hint = suggest(written, known)
    if isinstance(wanted := read_key(written), Band):
        bands = [band for each in known if isinstance(band := read_key(each), Band)]
        near = [b for b in bands if b.low <= wanted.high and wanted.low <= b.high]
        hint = f"choose from {listed(known, 'or')}"
        if near:
            hint = f"the {what} there is `{near[0]}`: set all of it, or split it in a variant"
    return InputError(f"`{owner}` has no {what} `{shortened(written)}`", hint)
