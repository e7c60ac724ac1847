"""Which definitions differ, which only in wording, and which break what was written for the old."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Literal

from rulewright.checker.variant_order import clash, exclusive
from rulewright.comparison.report import Change, Location
from rulewright.comparison.statements import Statement, Statements, one_line, only_cells
from rulewright.definitions.definition import Key, dotted, holds_others, text_part
from rulewright.diagnostics.wording import listed
from rulewright.ir.inputs import Input
from rulewright.language.numbers import Number, show_number
from rulewright.language.types import Kind, Type, fits

_WIDE_ROW = 120


def find_changes(old: Statements, new: Statements) -> tuple[list[Change], list[Change]]:
    """The changes of meaning, and those of wording only."""
    changes, rewordings = [], []
    moved = _moved_modifiers(old, new)
    for key in {**new.of, **old.of}:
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
            changes.append(replace(change, breaking=_breaking(old, new, key)))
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
        swaps = [
            (first, second)
            for first, second in combinations([name for name in before if name in after], 2)
            if places[first] > places[second]
            and any(_order_matters(side, rule, first, second) for side in (old, new))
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


def _order_matters(side: Statements, rule: str, first: str, second: str) -> bool:
    modifiers = side.modifiers(rule)
    one, two = modifiers[first], modifiers[second]
    return not exclusive(one, two, side.game.inputs[rule]) and bool(
        clash(side.game, rule, one, two)
    )


def _breaking(old: Statements, new: Statements, key: Key) -> str:
    section, name = key[0] if len(key) == 2 or key[0] == "sheets" else key[2], key[-1]
    if key not in new.of and section in ("rules", "sheets"):
        return f"the {section[:-1]} `{name}` is gone"
    is_lent = section == "inputs" and name in new.game.inputs[key[1]]
    if key not in new.of and section in ("inputs", "formulas") and not is_lent:
        return _loss(old, new, key)
    if section == "inputs":
        return _stricter(old, new, key[1], name)
    if section == "inputs_from":
        names = old.game.inputs[key[1]] | new.game.inputs[key[1]]
        return "; ".join(filter(None, (_stricter(old, new, key[1], each) for each in names)))
    if section in ("rows", "scales") and not holds_others(key):
        return _lost_options(old, new, key)
    if section == "formulas" and key in old.of:
        was, now = (side.game.rule(key[1]).values[name].type for side in (old, new))
        return "" if _reads_alike(was, now) else f"`{name}` was {was}, and is now {now}"
    return ""


def _stricter(old: Statements, new: Statements, rule: str, name: str) -> str:
    before, after = (side.game.inputs[rule].get(name) for side in (old, new))
    if not after:
        return f"the input `{name}` is gone"
    if after.default is None and (not before or before.default is not None):
        return f"`{name}` must now be given"
    return narrowing(before, after) if before else ""


def _reads_alike(was: Type, now: Type) -> bool:
    if was.kind is now.kind is Kind.LIST:
        return _reads_alike(was.item, now.item)
    return Kind.ANY in (was.kind, now.kind) or (
        was.kind is now.kind and {*now.rules} <= {*was.rules}
    )


def _loss(old: Statements, new: Statements, key: Key) -> str:
    rule, name, is_input = key[1], key[3], key[2] == "inputs"
    if name in new.game.rule(rule).values:
        return f"`{name}` is now worked out, and cannot be given as an input" if is_input else ""
    heirs = [
        other[3]
        for other, statement in new.of.items()
        if other[:3] == key[:3] and other not in old.of and statement.meaning == old.of[key].meaning
    ]
    fate = f"seems to be renamed `{heirs[0]}`" if len(heirs) == 1 else "is gone"
    return f"the {'input' if is_input else 'value'} `{name}` {fate}"


def narrowing(before: Input, after: Input) -> str:
    """How `after` refuses something that `before` took; empty if it does not."""
    if before.item and after.item:
        return narrowing(before.item, after.item)
    name, was, now = after.name, before.type, after.type
    if was.kind is not now.kind or not fits(was, now):
        return f"`{name}` took {was}, and now takes {now}"
    if before.options is not None:
        lost = [each for each in before.options if not after.admits(each)]
        return f"`{name}` no longer takes {listed(lost, 'or')}" if lost else ""
    scale = was.scale
    rungs = [each for each in scale.worths if before.admits(each)] if scale else []
    names = [each for each, worth in scale.named.items() if worth in rungs] if scale else []
    lost = [each for each in names if not now.scale or each not in now.scale.named]
    lost += [show_number(each) for each in rungs if not after.admits(each)]
    if lost:
        return f"`{name}` no longer takes {listed(lost, 'or')}"
    is_narrower = (
        after.options is not None
        or (
            after.low is not None
            and (low := _lowest(before)) != after.low
            and (low is None or low < after.low)
        )
        or (after.high is not None and (before.high is None or before.high > after.high))
        or (was.kind is Kind.NUMBER and after.whole and not before.whole and not scale)
        or (now.scale is not None and (not scale or (scale.endless and not now.scale.endless)))
    )
    return f"`{name}` now takes only {after.describe()}" if is_narrower else ""


def _lowest(each: Input) -> Number | None:
    scale = each.type.scale
    return scale.worths[0] if scale and each.low is None else each.low


def _lost_options(old: Statements, new: Statements, key: Key) -> str:
    """A lost row or rung narrows each input that offered it."""
    for rule, inputs in old.game.inputs.items():
        for name, before in inputs.items():
            own = ("rules", rule, "inputs", name)
            if own not in new.of or own not in old.of or old.of[own].meaning != new.of[own].meaning:
                continue
            single, declared = before.single, old.of[own].definition.node
            table = text_part(declared, "one_of") or text_part(declared, "any_of")
            source = single.type.scale.name if single.type.scale else table and table.text
            is_lost = key[0] == "scales" or key not in new.of
            if (
                source == key[1]
                and is_lost
                and (why := narrowing(before, new.game.inputs[rule][name]))
            ):
                return f"in `{rule}`, {why}"
    return ""
