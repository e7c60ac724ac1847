"""Reads a roster, a CSV or TSV file with a column for each input, as one set of inputs a row."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rulewright.checker.coerce_inputs import first_step, match_name
from rulewright.checker.misfits import Misfit, dotted_path
from rulewright.checker.sheet_files import read_argument
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import InputError, LimitError
from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Span
from rulewright.diagnostics.wording import listed, loose, shortened, suggest
from rulewright.documents.csv import CsvCell, CsvFile, CsvRow, readings
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Game
from rulewright.language.types import Kind
from rulewright.sources.files import DISK

LABEL = "name"
_PAIR = re.compile(r"([-+]?[0-9]+),([0-9]+)")


class Member(NamedTuple):
    """One row of a roster. A bad one has an `error`, so that the others can still run."""

    row: CsvRow
    name: str
    inputs: dict[str, Any]
    error: InputError | None = None


class _Column(NamedTuple):
    place: int
    steps: tuple[str, ...]
    """In the rule's own spelling, as in ("gear", "[2]", ".kind")."""
    takes: Input


def read_roster_file(path: str) -> list[CsvFile]:
    try:
        return readings(DISK.read(Path(path), path, most_bytes=limits.ROSTER_BYTES))
    except Mistake as mistake:
        kind = LimitError if mistake.diagnostic.code == "file-too-large" else InputError
        raise kind(str(mistake.diagnostic)) from None


class RosterFile:
    """Raises InputError if the header does not fit the rule. `supplied` inputs need no column."""

    def __init__(
        self, grids: Sequence[CsvFile], game: Game, rule: str, supplied: Collection[str] = ()
    ) -> None:
        self._game, self._rule = game, rule
        self.grid, self._header = self._find_header(grids)
        self._label: int | None = None
        self._columns: dict[str, _Column] = {}
        for place, cell in enumerate(self._header.cells):
            if cell.text:
                self._add_column(place, cell)
        inputs = game.inputs[rule]
        present = {column.steps[0] for column in self._columns.values()}
        present |= {match_name(first_step(key)[0], inputs) or "" for key in supplied}
        if missing := [
            n for n, each in inputs.items() if each.default is None and n not in present
        ]:
            hint = f"add a column `{missing[0]}`, or give `{missing[0]}=...` for every row"
            span = self.grid.span(self._header.cells[0])
            raise InputError(f"`{rule}` needs {listed(missing)}", hint, span)

    def _find_header(self, grids: Sequence[CsvFile]) -> tuple[CsvFile, CsvRow]:
        """The first row that is all names of inputs; else the likeliest, to say what is wrong."""
        known = {LABEL, *map(loose, self._game.inputs[self._rule])}

        def score(found: tuple[CsvFile, CsvRow]) -> int:
            return sum(loose(first_step(cell.text)[0]) in known for cell in found[1].cells)

        rows = [(grid, row) for grid in grids for row in grid.opening]
        best = max(rows, key=score, default=None)
        if best and score(best):
            # Cells that spell inputs, as choices may, do not outweigh a header above them.
            grid, header = best[0], best[0].header()
            is_above = header and header.number < best[1].number
            return (grid, header) if header and is_above and score((grid, header)) > 1 else best
        name, names = grids[0].source.name, self._game.inputs[self._rule]
        hint = f"start it with a row of column names, from {listed([LABEL, *names])}"
        raise InputError(f"`{name}` has no header that names an input of `{self._rule}`", hint)

    def _add_column(self, place: int, cell: CsvCell) -> None:
        span = self.grid.span(cell)
        is_label = loose(cell.text) == LABEL and self._label is None
        if is_label:
            self._label = place
            if not match_name(cell.text, self._game.inputs[self._rule]):
                return
        steps, takes = self._resolve(cell.text, span)
        if (key := "".join(steps)) in self._columns:
            raise InputError(f"there are two columns for `{key}`", "remove one of them", span)
        self._columns[key] = _Column(place, steps, takes)

    def _resolve(self, heading: str, span: Span) -> tuple[tuple[str, ...], Input]:
        steps: list[str] = []
        takes, rule, rest = None, self._rule, heading
        while rest:
            step, rest = first_step(rest)
            if takes and takes.item and step[1:-1].isdecimal() and step == f"[{step[1:-1]}]":
                takes = takes.item
                steps.append(step)
            elif rule and (name := match_name(step, self._game.inputs[rule])):
                takes = self._game.inputs[rule][name]
                steps.append(f".{name}" if steps else name)
            else:
                raise self._unknown(shortened(step), rule, takes, span)
            rule = takes.type.rule
        assert takes
        return tuple(steps), takes

    def _unknown(self, step: str, rule: str, within: Input | None, span: Span) -> InputError:
        if within and not rule:
            message = f"`{within.name}` has no part `{step}`"
            return InputError(message, f"it is {within.describe()}", span)
        names = [*self._game.inputs[rule], *([] if within else [LABEL])]
        hint = suggest(step, names, f"remove the column, or name it {listed(names, 'or')}")
        if step in self._game.rule(rule).values:
            hint = f"`{step}` is worked out by the rule; remove the column"
        return InputError(f"`{rule}` has no input `{step}`", hint, span)

    def __iter__(self) -> Iterator[Member]:
        count = 0
        for row in self.grid.rows():
            if row.number > self._header.number:
                count += 1
                if count > limits.ROSTER_ROWS:
                    message = f"a roster can have at most {limits.ROSTER_ROWS:,} rows"
                    raise LimitError(message, "split it", self.grid.span(row.cells[0]))
                yield self._member(row)
        if not count:
            span = self.grid.span(self._header.cells[0])
            raise InputError("there are no rows below this header", "add one for each sheet", span)

    def _member(self, row: CsvRow) -> Member:
        has_label = self._label is not None and self._label < len(row.cells)
        name = " ".join(row.cells[self._label or 0].text.split()) if has_label else ""
        try:
            self.grid.require_shape(row, self._header)
            if row.cells[0].text and not self._header.cells[0].text:
                hint, span = "name its column, or remove it", self.grid.span(row.cells[0])
                raise InputError("this cell has no heading", hint, span)
            return Member(row, name, self._inputs(row))
        except Mistake as mistake:
            found = mistake.diagnostic
            return Member(row, name, {}, InputError(found.message, found.hint, mistake.span))
        except InputError as error:
            return Member(row, name, {}, error)

    def _inputs(self, row: CsvRow) -> dict[str, Any]:
        inputs: dict[str, Any] = {}
        for key, (place, _, takes) in self._columns.items():
            if place < len(row.cells) and row.cells[place].text:
                inputs[key] = self._value(key, takes, row.cells[place])
        # Columns such as `gear[1].kind` make up a list, unless they change one that is given.
        lists: dict[str, dict[int, Any]] = {}
        for key in [key for key in inputs if "[" in key]:
            first, index, *rest = self._columns[key].steps
            if index.startswith("[") and first not in inputs:
                items, value = lists.setdefault(first, {}), inputs.pop(key)
                number = int(index[1:-1])
                if rest and not isinstance(items.setdefault(number, {}), dict):
                    message = f"`{first}{index}` is given both whole and in parts"
                    span = self.grid.span(row.cells[self._columns[key].place])
                    raise InputError(message, "empty one of the cells", span)
                items[number] = {**items[number], "".join(rest)[1:]: value} if rest else value
        return inputs | {name: [items[n] for n in sorted(items)] for name, items in lists.items()}

    def _value(self, key: str, takes: Input, cell: CsvCell) -> object:
        if takes.type.kind is Kind.NUMBER:
            return self.grid.as_number(cell)
        if takes.type.kind is not Kind.TEXT and cell.text.startswith(("[", "{")):
            return read_argument(key, cell.text)
        item = takes.item
        if item and item.type.kind is Kind.NUMBER and (pair := _PAIR.fullmatch(cell.text)):
            first, second = pair.groups()
            if not item.whole or len(second) == 3:
                hint = f"for two, write `[{first}, {second}]`; write one without a comma"
                message = f"`{shortened(cell.text)}` could be one number or two"
                raise InputError(message, hint, self.grid.span(cell))
        return cell.text

    def placed(self, member: Member, error: Misfit) -> InputError:
        """The same problems, each pointing at its cell."""
        faults = []
        for problem in error.faults:
            path = f"{dotted_path(problem.path)}."
            keys = [key for key in self._columns if path.startswith((f"{key}.", f"{key}["))]
            span = None
            if keys:
                place = self._columns[max(keys, key=len)].place
                cells = member.row.cells
                end = cells[-1].end
                span = self.grid.span(cells[place] if place < len(cells) else CsvCell("", end, end))
            faults.append(problem._replace(message=problem.located, span=span) if span else problem)
        return Misfit(faults)


def roster_for_any(
    path: str, games: Sequence[Game], rules: Sequence[str]
) -> tuple[str, RosterFile]:
    """A roster does not say which rule it is for, so its header must fit just one of `rules`."""
    grids = read_roster_file(path)
    fits: dict[str, RosterFile] = {}
    faults: list[InputError] = []
    for rule, game in ((each, game) for each in rules for game in reversed(games)):
        try:
            fits.setdefault(rule, RosterFile(grids, game, rule))
        except InputError as error:
            faults.append(error)
    if len(fits) == 1:
        return fits.popitem()
    if len(rules) == 1:
        raise faults[0]
    found = f"{listed(fits)} alike" if fits else "no rule that both sides have"
    hint = "say which rule it is for with `--rule` (in Python, `rule=`)"
    raise InputError(f"`{path}` fits {found}", hint)
