"""Reads a roster, a table with a column for each input, as one set of inputs a row."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from rulewright.checker.coerce_inputs import first_step, match_name
from rulewright.checker.misfits import Fault, Misfit, dotted_path
from rulewright.checker.roster_cells import CellReader
from rulewright.checker.roster_columns import Columns, input_named, likely_headings, trimmed
from rulewright.checker.sheet_files import SheetFile
from rulewright.diagnostics import limits
from rulewright.diagnostics.allowances import allowance
from rulewright.diagnostics.errors import InputError, LimitError
from rulewright.diagnostics.messages import Mistake, Report, tell
from rulewright.diagnostics.spans import Excerpt, Span
from rulewright.diagnostics.wording import listed, loose, shortened, suggest
from rulewright.documents.csv import CsvFile, CsvRow
from rulewright.documents.grids import is_grid, read_grids, split_part
from rulewright.documents.nodes import Entries, Node, Scalar
from rulewright.documents.rosters import NAME, RosterGrid, cell_at
from rulewright.ir.rules import Game
from rulewright.language.plain_values import as_text
from rulewright.sources.files import DISK

_Steps = tuple[str, ...]


class Member(NamedTuple):
    """One row of a roster. A bad one has an `error`, so that the others can still run."""

    row: CsvRow
    name: str
    inputs: dict[str, Any]
    carried: dict[str, str]
    """The cells of the columns that are no inputs."""
    error: Misfit | None = None


def split_row(text: str) -> tuple[str, str]:
    """The roster and the row of `party.csv:Ana` or `party.xlsx#Heroes:Ana`, if it has one."""
    for colon in re.finditer(":", text):
        # A drive letter is no roster's name, and a heading such as `Table: Heroes` names no row.
        roster = text[: colon.start()]
        is_caption = split_part(roster)[1] and text.startswith(" ", colon.end())
        if is_grid(roster) and not is_caption and not DISK.is_file(Path(text)):
            return roster, text[colon.end() :].strip()
    return text, ""


@contextmanager
def _as_errors() -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        found = mistake.diagnostic
        kind = LimitError if found.code in ("file-too-large", "limit") else InputError
        if not found.excerpt:
            raise kind(str(found)) from None
        raise kind(found.message, found.hint, mistake.span) from None


class RosterFile:
    """Raises `Mistake` if the header does not fit the rule. `supplied` inputs need no column."""

    def __init__(
        self,
        roster: RosterGrid,
        game: Game,
        rule: str,
        report: Report,
        supplied: Collection[str] = (),
    ) -> None:
        self.roster, self.rule, self.report = roster, rule, report
        self.columns = Columns(roster, game, rule, supplied)
        self._is_named = self.columns.name_rows
        self._cells = CellReader(roster.grid, game, report)

    def __iter__(self) -> Iterator[Member]:
        self.columns.note(self.report)
        with _as_errors():
            yield from map(self.member, self.roster.rows(self.report))

    def member_named(self, name: str) -> Member:
        rows: dict[str, list[CsvRow]] = {}
        with _as_errors():
            for row in self.roster.rows(Report()):
                rows.setdefault(self.roster.name_of(row), []).append(row)
        if not (found := match_name(name, rows)):
            message = f"`{self.roster.grid.source.name}` has no row `{shortened(name)}`"
            raise InputError(message, suggest(name, filter(None, rows)))
        first, *others = rows[found]
        if others:
            message = f"`{shortened(found)}` is in rows {first.number} and {others[0].number}"
            span = self.roster.grid.span(cell_at(others[0], self.roster.label))
            raise InputError(message, "rename one of them", span)
        self.columns.note(self.report)
        return self.member(first)

    def member(self, row: CsvRow) -> Member:
        name = self.roster.name_of(row) if self._is_named else ""
        carried = {key: cell_at(row, place).text for key, place in self.columns.carried.items()}
        faults: list[Fault] = []
        try:
            self.roster.grid.require_shape(row, self.roster.header)
            inputs = self._assembled(self._values(row, faults), (), row)
        except Mistake as mistake:
            faults.append(_fault(mistake))
        return Member(
            row, name, {} if faults else inputs, carried, Misfit(faults) if faults else None
        )

    def _values(self, row: CsvRow, faults: list[Fault]) -> dict[_Steps, Any]:
        values = {}
        for key, (place, steps, takes) in self.columns.inputs.items():
            if place < len(row.cells) and (cell := row.cells[place]).text:
                try:
                    if (value := self._cells.value(key, takes, cell)) is not None:
                        values[steps] = value
                except Mistake as mistake:
                    faults.append(_fault(mistake, key))
                except Misfit as error:
                    span = self.roster.grid.span(cell)
                    faults += [Fault((key,), e.message, e.hint, span=span) for e in error.problems]
        return values

    def _assembled(self, values: dict[_Steps, Any], above: _Steps, row: CsvRow) -> Any:
        """Columns such as `gear[1].kind` make up a list, unless they change one that is given."""
        whole, lists = {}, dict[_Steps, dict[str, dict[_Steps, Any]]]()
        for steps, value in values.items():
            at = next((n for n, step in enumerate(steps) if step[0] == "["), None)
            if at is None or any(steps[:n] in values for n in range(1, at + 1)):
                whole["".join(steps).lstrip(".")] = value
            else:
                lists.setdefault(steps[:at], {}).setdefault(steps[at], {})[steps[at + 1 :]] = value
        for steps, items in lists.items():
            whole["".join(steps).lstrip(".")] = [
                self._assembled(items[index], (*above, *steps, index), row)
                for index in sorted(items, key=lambda index: int(index[1:-1]))
            ]
        if "" in whole and len(whole) > 1:
            span = self._span(row, "".join(above))
            message = f"`{''.join(above)}` is given both whole and in parts"
            raise Mistake(span, "misfit", message, "empty one of the cells")
        return whole.get("", whole)

    def _span(self, row: CsvRow, path: str) -> Span:
        """The cell that holds that input, or a part of it; or else the row's first."""
        columns = self.columns.inputs

        def holds(outer: str, inner: str) -> bool:
            return f"{inner}.".startswith((f"{outer}.", f"{outer}["))

        key = max((each for each in columns if holds(each, path)), key=len, default="")
        key = key or next((each for each in columns if holds(path, each)), "")
        return self.roster.grid.span(cell_at(row, columns[key].place if key else 0))

    def placed(self, member: Member, error: Misfit) -> Misfit:
        """The same problems, each pointing at its cell."""
        return Misfit(
            [
                each._replace(message=each.located, span=self._span(member.row, path))
                if not each.span and (path := dotted_path(each.path))
                else each
                for each in error.faults
            ]
        )

    def node(self, member: Member) -> Entries:
        """Its inputs as a sheet would have them written."""
        keys, values = dict[str, Scalar](), dict[str, Node]()
        for key, value in member.inputs.items():
            span = self._span(member.row, key)
            keys[key], values[key] = (
                Scalar(Excerpt(t, span), False) for t in (key, as_text(value))
            )
        return Entries(values, keys, self._span(member.row, ""))


def _fault(mistake: Mistake, *path: str) -> Fault:
    return Fault(path, mistake.diagnostic.message, mistake.diagnostic.hint, span=mistake.span)


def _find_header(grids: Sequence[CsvFile], game: Game, rule: str) -> RosterGrid:
    """The first row that names the most inputs."""
    inputs = game.inputs[rule]

    def is_known(text: str) -> bool:
        forms = {text, first_step(text)[0], trimmed(text)}
        return loose(text) == NAME or any(input_named(each, inputs) for each in forms if each)

    def score(found: tuple[CsvFile, CsvRow]) -> int:
        return sum(is_known(cell.text) for cell in found[1].cells if cell.text[:1].isidentifier())

    best = max(((grid, row) for grid in grids for row in grid.opening), key=score, default=None)
    if best and score(best):
        # Cells that spell inputs, as choices may, do not outweigh a header above them.
        grid, header = best[0], best[0].header()
        if header and header.number < best[1].number and score((grid, header)) > 1:
            return RosterGrid(grid, header)
        return RosterGrid(*best)
    # With a heading that is at least like an input, `Columns` can say what to mend.
    if header := grids[0].header():
        headings = [cell.text for cell in header.cells if cell.text]
        if any(any(likely_headings(name, headings)) for name in inputs if loose(name) != NAME):
            return RosterGrid(grids[0], header)
    hint = f"start it with a row of column names, from {listed(dict.fromkeys([NAME, *inputs]))}"
    hint += "; an input's `label` will do for its name"
    raise InputError(
        f"`{grids[0].source.name}` has no header that names an input of `{rule}`", hint
    )


def open_roster(
    path: str, games: Sequence[Game], rules: Sequence[str], supplied: Collection[str] = ()
) -> RosterFile:
    """A roster does not say which rule it is for, so its header must fit one of `rules` best."""
    report, (file, part) = Report(), split_part(path)
    with _as_errors():
        grids = read_grids(DISK, Path(file), part, None, report, limits.ROSTER_BYTES)
    fits: dict[str, RosterFile] = {}
    faults: list[InputError] = []
    too_wide = f"`{path}` has too many columns to match with the inputs"
    for rule, game in ((each, game) for each in rules for game in reversed(games)):
        try:
            with _as_errors():
                meter = allowance(
                    limits.ROLL_WORK, too_wide, "remove the columns that are no inputs"
                )
                header = meter.running(_find_header, grids, game, rule)
                found = meter.running(RosterFile, header, game, rule, report, supplied)
        except InputError as error:
            faults.append(error)
            continue
        if rule not in fits or len(found.columns.inputs) > len(fits[rule].columns.inputs):
            fits[rule] = found
    most = max((len(each.columns.inputs) for each in fits.values()), default=0)
    best = [rule for rule, each in fits.items() if len(each.columns.inputs) == most]
    if len(best) == 1:
        return fits[best[0]]
    is_for_a_diff = len(games) > 1
    hint = "say which rule it is for with `--rule` (in Python, `rule=`)"
    if best:
        hint = hint if is_for_a_diff else "add a column that only one of them has"
        raise InputError(f"`{path}` fits {listed(best)} alike", hint)
    if is_for_a_diff and len(rules) != 1:
        raise InputError(f"`{path}` fits no rule that both sides have", hint)
    raise faults[0]


def read_rows(text: str, game: Game, rules: Sequence[str]) -> list[SheetFile]:
    """The one row of `party.csv:Ana`, or every row."""
    path, name = split_row(text)
    # What a row lacks may be given in another way; but only a whole one can choose among rules.
    required = [n for n, each in game.inputs[rules[0]].items() if each.default is None]
    file = open_roster(path, [game], rules, () if rules[1:] else required)
    members = [file.member_named(name)] if name else list(file)
    if error := next((each.error for each in members if each.error), None):
        raise error
    tell(file.report.diagnostics)
    return [SheetFile(each.inputs, file.node(each)) for each in members]
