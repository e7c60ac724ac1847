"""Applies layers in order: `remove`, `change`, `add`. Finds misspelt overrides and conflicts."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from rulewright.definitions.cell_changes import with_cell
from rulewright.definitions.definition import (
    Definition,
    Key,
    Layer,
    Merged,
    Remarks,
    dotted,
    holds_others,
    text_part,
)
from rulewright.definitions.layers import lineage_of
from rulewright.definitions.remarks import with_inherited_remarks
from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.spans import Span
from rulewright.diagnostics.wording import closest, suggest
from rulewright.documents.nodes import Scalar
from rulewright.language.printed_keys import read_printed_key
from rulewright.language.tables import Band, read_key

_ROW_PATH = re.compile(r"(tables\.[^.]+\.rows)(?:\[(.*)\]|\.(.*))")


def merge(tops: list[Layer], report: Report) -> tuple[Merged, bool]:
    """Everything that the layers and their ancestors define, and whether that is settled.

    It is not if variants dispute a removal: whatever uses that would only echo the conflict.
    """
    merger = _Merger(report)
    layers = lineage_of(tops)
    for layer in layers:
        merger.apply(layer)
    merger.report_conflicts()
    merger.let_inputs_win()
    merged = Merged(tops, layers, with_inherited_remarks(merger.current), merger.last_touched())
    return merged, not merger.has_disputed_removal()


def merge_what_if(merged: Merged, layer: Layer, report: Report) -> Merged:
    """Puts a what-if on top of layers that are merged already, in place of any earlier one."""
    merger = _Merger(report)
    merger.resume(merged.definitions, {each.key[:2] for each in layer.changes})
    merger.apply(layer)
    last_touched = merged.last_touched | merger.last_touched()
    return Merged([*layer.parents, layer], layer.lineage, merger.current, last_touched)


def _before(each: Definition) -> Scalar | None:
    is_ordered = each.key[0] == "chapters" or each.key[:3:2] == ("rules", "modifiers")
    return text_part(each.node, "before") if is_ordered else None


class _Touch(NamedTuple):
    layer: Layer
    verb: str
    span: Span


class _Merger:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.current: dict[Key, Definition] = {}
        self._touches: dict[Key, list[_Touch]] = {}
        self._by_path: dict[str, Key] = {}
        self._by_owner: dict[Key, list[Key]] = {}
        self._lineage: set[Layer] = set()
        self._cell_touches: dict[Key, dict[Key, list[_Touch]]] = {}
        """For each row, the changes of its single cells."""

    def resume(self, definitions: dict[Key, Definition], owners: set[Key]) -> None:
        """For a layer that extends all the others, and changes only parts of the `owners`."""
        self.current = dict(definitions)
        for key, each in definitions.items():
            if key[:2] in owners:
                self._by_owner.setdefault(key[:2], []).append(key)
                if each.layer.settings and each.replaces:
                    self.current[key] = each.replaces

    def apply(self, layer: Layer) -> None:
        self._lineage = set(layer.lineage)
        for path in layer.removals:
            self._remove(path, layer)
        for definitions, apply in ((layer.changes, self._change), (layer.additions, self._add)):
            refused: set[Key] = set()
            for definition in self._once_each(definitions):
                if definition.key[:2] in refused:
                    continue
                if definition.key[0] == "tables" and definition.key[2:3] == ("cells",):
                    self._set_cell(definition, is_added=definitions is layer.additions)
                elif not apply(definition):
                    refused.add(definition.key)

    def let_inputs_win(self) -> None:
        """On a sheet, a key such as `source` is a remark only if it is no input of the rule."""
        for key, sheet in [each for each in self.current.items() if each[0][0] == "sheets"]:
            inputs = [n for n in Remarks._fields if ("rules", key[1], "inputs", n) in self.current]
            blank = {name: Remarks._field_defaults[name] for name in inputs}
            self.current[key] = replace(sheet, remarks=sheet.remarks._replace(**blank))

    def last_touched(self) -> dict[Key, Layer]:
        last = {key: touches[-1].layer for key, touches in self._touches.items()}
        return last | {k: self.current[k].layer for k in self._cell_touches if k in self.current}

    def _once_each(self, definitions: list[Definition]) -> list[Definition]:
        first: dict[Key, Definition] = {}
        for definition in definitions:
            if (other := first.setdefault(definition.key, definition)) is not definition:
                self.report.error(
                    definition.span,
                    "duplicate",
                    f"`{dotted(definition.key)}` is defined twice",
                    "remove or rename one of them",
                    (("the first is here", other.span),),
                )
        return list(first.values())

    def _rivals(self, key: Key) -> list[_Touch]:
        """What layers that this one does not extend have done to a definition."""
        return self._unrelated(self._touches.get(key, []))

    def _unrelated(self, touches: Iterable[_Touch]) -> list[_Touch]:
        return [touch for touch in touches if touch.layer not in self._lineage]

    def _is_contested(self, key: Key) -> bool:
        return len(self._touches.get(key, [])) > 1 or bool(self._rivals(key))

    def _touch(self, key: Key, layer: Layer, verb: str, span: Span) -> None:
        if key not in self._touches:
            self._by_path[dotted(key)] = key
            self._by_owner.setdefault(key[:2], []).append(key)
        cells = self._cell_touches.pop(key, {}).values()
        rivals = self._rivals(key) or self._unrelated(chain(*cells))
        self._touches[key] = [*rivals, _Touch(layer, verb, span)]

    def _remove(self, path: Scalar, layer: Layer) -> None:
        wanted = path.text.strip()
        row_key: Key = ()
        if row := _ROW_PATH.fullmatch(wanted):
            row_key = (*row[1].split("."), str(read_key(row[2] or row[3] or "")))
            row_key = self._same_row(row_key)
            wanted = dotted(row_key)
        key = self._by_path.get(wanted)
        if not key or not (key in self.current or self._is_contested(key)):
            known = [name for name, each in self._by_path.items() if each in self.current]
            otherwise = "name one definition, such as `rules.NAME.modifiers.NAME` or `tables.NAME`"
            siblings = [name for name in known if name.endswith("." + wanted.rpartition(".")[2])]
            hint = suggest(wanted, siblings if closest(wanted, siblings) else known, otherwise)
            hint = (row_key and self._overlapping_row(row_key)) or hint
            self.report.error(path.span, "unknown-name", f"there is no `{wanted}` to remove", hint)
            return
        owners = {key, ("sheets", key[1])} if key[0] == "rules" else {key}
        held = (each for owner in sorted(owners) for each in self._by_owner.get(owner, ()))
        inside = [each for each in held if each in self.current] if holds_others(key) else []
        for each in [key, *inside]:
            self.current.pop(each, None)
            self._touch(each, layer, "removes", path.span)

    def _same_row(self, key: Key) -> Key:
        """A row may be named in another spelling, as `10..` for `10+`, or `00` for 100."""
        if (
            key[0] != "tables"
            or key[2:3] != ("rows",)
            or key in self._touches
            or key in self.current
        ):
            return key
        wanted = read_printed_key("100" if key[3] == "0" else re.sub(r"\.\.0$", "..100", key[3]))
        rows = (each for each in self._by_owner.get(key[:2], ()) if each[:-1] == key[:-1])
        return next((each for each in rows if wanted and read_printed_key(each[3]) == wanted), key)

    def _set_cell(self, new: Definition, is_added: bool) -> None:
        """Variants conflict over the same cell, or over a cell and its whole row."""
        key = self._same_row((*new.key[:2], "rows", new.key[3]))
        if not new.layer.parents:
            hint = "write the value in its row, or `change` it in a variant"
            self.report.error(new.span, "misplaced", "`cells` is for a variant", hint)
        elif self._rivals(key):
            self._touch(key, new.layer, "changes", new.span)
        elif not (old := self.current.get(key)):
            self._report_nothing_to_change(replace(new, key=key))
        else:
            inside = (self.current.get(each) for each in self._by_owner[key[:2]])
            try:
                row = with_cell(self.current[key[:2]], old, new, filter(None, inside), is_added)
            except Mistake as mistake:
                self.report.add(mistake.diagnostic)
                return
            self.current[key] = row
            if self._is_contested(key):
                self._touch(key, new.layer, "changes", new.span)
            touches = self._cell_touches.setdefault(key, {})
            rivals = self._unrelated(touches.get(new.key, []))
            touches[new.key] = [*rivals, _Touch(new.layer, "changes", new.span)]

    def _change(self, new: Definition) -> bool:
        if (key := self._same_row(new.key)) != new.key:
            new = replace(new, key=key)
        old, contested = self.current.get(new.key), self._is_contested(new.key)
        if not old and not contested:
            if new.key[0] == "tables" and new.key[2:3] not in ((), ("rows",)):
                return self._add(new)  # A first declaration changes how the table is read.
            self._report_nothing_to_change(new)
            return False
        if before := _before(new):
            message = f"a changed {new.key[-2][:-1]} keeps its place"
            hint = "to move it, `remove` it and `add` it again with `before`"
            self.report.error(before.span, "misplaced", message, hint)
        if old and holds_others(new.key) and new.remarks == Remarks():
            # Only a way to what is inside it, unless it settles a conflict.
            if not self._rivals(new.key) and contested:
                self._touch(new.key, new.layer, "changes", new.span)
            return True
        settles = contested and not self._rivals(new.key)
        if settles and re.search(r"\binherited\b", getattr(new.body("formula"), "text", "")):
            self.report.error(
                new.span,
                "ambiguous",
                f"`inherited` could be either variant's `{new.name}`",
                "write the whole formula here",
                tuple((touch.layer.name, touch.span) for touch in self._touches[new.key]),
            )
        remarks = new.remarks.over(old.remarks) if old else new.remarks
        if not holds_others(new.key):  # The old words are for the old formula.
            remarks = remarks._replace(reads=new.remarks.reads)
        self.current[new.key] = replace(new, remarks=remarks, replaces=old)
        self._touch(new.key, new.layer, "changes", new.span)
        return True

    def _report_nothing_to_change(self, new: Definition) -> None:
        siblings = [key[-1] for key in self.current if key[:-1] == new.key[:-1]]
        hint = self._overlapping_row(new.key) or suggest(
            new.name, siblings, "if it is new, put it under `add`"
        )
        if new.key[0] == "sheets" and ("rules", new.key[1]) not in self.current:
            hint = suggest(new.key[1], {key[1] for key in self.current if key[0] == "rules"})
        for key in self.current:
            if len(key) == 4 and (key[:2], key[3:]) == (new.key[:2], new.key[3:]):
                hint = (
                    f"`{new.name}` is under `{key[2]}`; change it there, or `remove` and `add` it"
                )
        message = f"there is no `{dotted(new.key)}` to change"
        self.report.error(new.span, "unknown-name", message, hint)

    def _add(self, new: Definition) -> bool:
        old, rivals = self.current.get(new.key), self._rivals(new.key)
        whole_rival = any(touch.verb != "changes" for touch in rivals)
        if old and holds_others(new.key) and new.remarks == Remarks() and not whole_rival:
            return True
        if old and not rivals:
            what = "its `about` and the like" if holds_others(new.key) else "it"
            self.report.error(
                new.span,
                "duplicate",
                f"`{dotted(new.key)}` exists already, so it cannot be added",
                f"put {what} under `change`",
                (("it is defined here", old.span),),
            )
            return holds_others(new.key)
        self.current[new.key] = new
        self._touch(new.key, new.layer, "adds", new.span)
        if before := _before(new):
            self._place_before(new, before)
        return True

    def _place_before(self, new: Definition, before: Scalar) -> None:
        others = [key for key in self.current if key[:-1] == new.key[:-1] and key != new.key]
        names, kind = [key[-1] for key in others], new.key[-2][:-1]
        if not new.layer.parents:
            message = f"`before` is for a {kind} that a variant adds"
            self.report.error(before.span, "misplaced", message, f"write the {kind}s in order")
        elif before.text not in names:
            owner = f"`{new.key[1]}`" if kind == "modifier" else "the book"
            message = f"{owner} has no {kind} `{before.text}`"
            self.report.error(before.span, "unknown-name", message, suggest(before.text, names))
        else:
            for key in others[names.index(before.text) :]:
                self.current[key] = self.current.pop(key)

    def has_disputed_removal(self) -> bool:
        conflicts = (touches for touches in self._touches.values() if len(touches) > 1)
        return any(touch.verb == "removes" for touches in conflicts for touch in touches)

    def _overlapping_row(self, key: Key) -> str:
        """A hint for a range of numbers that is not a row, but lies in one."""
        wanted = read_key(key[-1])
        for other in self.current:
            row = read_key(other[-1]) if key[0] == "tables" and other[:-1] == key[:-1] else None
            if not (isinstance(wanted, Band) and isinstance(row, Band)):
                continue
            if row.low <= wanted.high and wanted.low <= row.high:
                return (
                    f"the row there is `{row}`; "
                    f"to split it, `remove` `{dotted(other)}` and `add` its parts"
                )
        return ""

    def report_conflicts(self) -> None:
        every = (each.items() for each in (self._touches, *self._cell_touches.values()))
        conflicts = {key: touches for key, touches in chain(*every) if len(touches) > 1}
        for key, (first, *_, last) in conflicts.items():
            if len(key) > 2 and key[:2] in conflicts:
                continue
            self.report.error(
                last.span,
                "conflict",
                f"`{first.layer.name}` {first.verb} `{dotted(key)}`, "
                f"and `{last.layer.name}` {last.verb} it as well",
                "settle it in a variant that extends both and has its own `change` of it",
                ((f"`{first.layer.name}` {first.verb} it here", first.span),),
            )
