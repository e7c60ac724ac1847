"""Which definitions differ, which only in wording, and which break what was written for the old."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from rulewright.checker.variant_order import clash, exclusive
from rulewright.comparison.breaks import Breaks
from rulewright.comparison.report import Change, Location
from rulewright.comparison.statements import Statement, Statements, one_line, only_cells
from rulewright.definitions.definition import Key, dotted
from rulewright.diagnostics.watch import checkpoint, paced
from rulewright.ir.parsed import ParsedModifier
from rulewright.ir.rules import Game

_WIDE_ROW = 120
_WORK_OF_A_CHANGE = 1000


def find_changes(old: Statements, new: Statements) -> tuple[list[Change], list[Change]]:
    """The changes of meaning, and those of wording only."""
    changes, rewordings = [], []
    moved, breaks = _moved_modifiers(old, new), Breaks(old, new)
    for key in paced({**new.of, **old.of}, _WORK_OF_A_CHANGE):
        before, after = old.of.get(key), new.of.get(key)
        if len(key) > 2 and key[0] != "sheets" and not (key[:2] in old.of and key[:2] in new.of):
            continue  # A whole rule or table that comes or goes is one change.
        if before and after and before.text == after.text and _is_redeclared(old, new, key):
            continue
        if not (before and after) and any(e and e.is_presentation for e in (before, after)):
            rewordings.append(_change(old, new, key))
        elif not before or not after or before.meaning != after.meaning or key in moved:
            change = _change(old, new, key)
            if key in moved:
                was, now = moved[key]
                change = _reading(change, f"{change.old} ({was})", f"{change.new} ({now})")
            changes.append(replace(change, breaking=breaks.why(key)))
        elif before.wording != after.wording:
            names = [
                n
                for n in before.wording | after.wording
                if before.wording.get(n) != after.wording.get(n)
            ]
            was, now = (
                "; ".join(f"{n}: {s.wording.get(n) or '-'}" for n in names) for s in (before, after)
            )
            rewordings.append(_reading(_change(old, new, key), was, now))
    return changes, [*_reworded_headings(old, new), *rewordings]


def _is_redeclared(old: Statements, new: Statements, key: Key) -> bool:
    """A new declaration of a column is one change, and not one for each row that it reads anew."""
    is_a_row = key[:3:2] == ("tables", "rows")
    return is_a_row and old.declarations.get(key[1]) != new.declarations.get(key[1])


def _reworded_headings(old: Statements, new: Statements) -> Iterator[Change]:
    """A variant is expected to describe itself anew, and a copy to have a title of its own."""
    first, second = (side.game.merged.layers[-1] for side in (old, new))
    is_the_same = first.name == second.name
    if not is_the_same and (first.parents or second.parents):
        return
    for key in ("title", "about", "credit")[not is_the_same :]:
        was, now = (
            one_line(" ".join(each.credit) if key == "credit" else getattr(each, key))
            for each in (first, second)
        )
        if was != now:
            change = Change("changed", key, None, None, None, None, key=(key,))
            yield _reading(change, f"{key}: {was or '-'}", f"{key}: {now or '-'}")


def _reading(change: Change, old: str, new: str) -> Change:
    return replace(change, old=old, new=new, spelt_out=(old, new))


def _location(statement: Statement | None) -> Location | None:
    if not statement:
        return None
    span = statement.definition.span
    return Location(span.source.name, span.line, span.column)


def _change(old: Statements, new: Statements, key: Key) -> Change:
    before, after = old.of.get(key), new.of.get(key)
    kind: Literal["added", "removed", "changed"]
    kind = "added" if not before else "removed" if not after else "changed"
    sides = [(side, side.of[key]) for side in (new, old) if key in side.of]
    owners = [side.of.get(key[:2], own).definition.remarks for side, own in sides]
    remarks = [own.definition.remarks for _, own in sides] + owners
    columns = _columns_of(old, new, key)
    texts = before.spelt_out if before else "", after.spelt_out if after else ""
    if (
        before
        and after
        and columns
        and min(map(len, texts)) > _WIDE_ROW
        and "columns" not in key[2:3]
    ):
        texts = only_cells(before, columns), only_cells(after, columns)
    return Change(
        kind,
        dotted(key),
        before.text if before else None,
        after.text if after else None,
        _location(before),
        _location(after),
        variant=_maker(new, old, key) or _maker(old, new, key),
        topic=next((each.topic for each in remarks if each.topic), ""),
        source=next((", ".join(each.source) for each in remarks if each.source), ""),
        label=remarks[0].label,
        assumed=bool(remarks[0].assumed or owners[0].assumed),
        key=key,
        spelt_out=texts,
        columns=columns,
    )


def _columns_of(old: Statements, new: Statements, key: Key) -> frozenset[str] | None:
    """Those that differ in a row or a sheet; for a declaration, in any row of its table."""
    if key[:3:2] == ("tables", "columns"):
        rows = [each for each in old.of if each[:3] == (*key[:2], "rows") and each in new.of]
    elif key in old.of and key in new.of and (key[0] == "sheets" or key[2:3] == ("rows",)):
        rows = [key]
    else:
        return None
    columns: set[str] = set()
    for first, second in ((old.of[each].meaning, new.of[each].meaning) for each in rows):
        if not (isinstance(first, frozenset) and isinstance(second, frozenset)):
            return None
        columns.update(column for column, _ in first ^ second)
    return frozenset(columns)


def _maker(side: Statements, other: Statements, key: Key) -> str:
    """The variant of `side` that last touched a definition, if `other` does not have it too."""
    layer = side.game.merged.last_touched.get(key)
    shared = {each.name for each in other.game.merged.layers}
    return layer.name if layer and layer.parents and layer.name not in shared else ""


def _moved_modifiers(old: Statements, new: Statements) -> dict[Key, tuple[str, str]]:
    """The fewest modifiers whose moves explain each swap that matters, with where each stood."""
    moved: dict[Key, tuple[str, str]] = {}
    for rule in old.game.rules.keys() & new.game.rules.keys():
        before, after = old.modifiers(rule), new.modifiers(rule)
        places = {name: place for place, name in enumerate(after)}
        pairs = {pair for names in _rivals(old, new, rule) for pair in _swapped(names, places)}
        swaps = [
            (first, second)
            for first, second in paced(pairs)
            if _order_matters(old.game, rule, before[first], before[second])
            or _order_matters(new.game, rule, after[first], after[second])
        ]
        while swaps:
            counts = Counter(name for swap in swaps for name in swap)
            name = min(counts, key=lambda each: (-counts[each], each))
            first, second = min((swap for swap in swaps if name in swap), key=sorted)
            other = second if name == first else first
            was, now = ("before", "after") if name == first else ("after", "before")
            moved["rules", rule, "modifiers", name] = f"{was} {other}", f"{now} {other}"
            swaps = [swap for swap in swaps if name not in swap]
    return moved


def _rivals(old: Statements, new: Statements, rule: str) -> Iterator[list[str]]:
    """For each value, the modifiers of both sides that change it, unless they all commute."""
    before, after = old.modifiers(rule), new.modifiers(rule)
    shared = [name for name in before if name in after]
    if shared == [name for name in after if name in before]:
        return
    for side, own in ((old, before), (new, after)):
        by_target: dict[str, list[str]] = {}
        for name in shared:
            for target in {effect.target.name for effect in own[name].effects}:
                by_target.setdefault(target, []).append(name)
        for names in by_target.values():
            if any(clash(side.game, rule, own[names[0]], own[name]) for name in names):
                yield names


def _swapped(names: list[str], places: dict[str, int]) -> Iterator[tuple[str, str]]:
    """Each pair whose `places` are in the other order. Pairs that kept theirs cost nothing."""
    earlier: list[str] = []
    for name in names:
        checkpoint()
        at = bisect(earlier, places[name], key=places.__getitem__)
        yield from ((each, name) for each in earlier[at:])
        earlier.insert(at, name)


def _order_matters(game: Game, rule: str, one: ParsedModifier, two: ParsedModifier) -> bool:
    return bool(clash(game, rule, one, two)) and not exclusive(one, two, game.inputs[rule])
