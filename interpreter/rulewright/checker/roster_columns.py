"""Matches the headings of a roster to a rule's inputs. The other columns are carried along."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from rulewright.checker.coerce_inputs import first_step, match_name
from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.spans import Span
from rulewright.diagnostics.wording import closest, listed, loose, shortened
from rulewright.diagnostics.work import spend
from rulewright.documents.nodes import as_yaml
from rulewright.documents.rosters import NAME, RosterGrid
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Game

# `Speed (ft.)`, `Str.`, `HP:` and `Cost*`.
_TRIMMINGS = re.compile(r"\([^()]*\)|\[[^][0-9]*\]|[.:*?†#/]")


class Column(NamedTuple):
    place: int
    steps: tuple[str, ...]
    """In the rule's own spelling, as in ("gear", "[2]", ".kind")."""
    takes: Input


class _Stray(NamedTuple):
    """A heading that leads to no input."""

    place: int
    within: str
    """The steps that did lead somewhere, such as `gear[2].`."""
    rules: tuple[str, ...]
    step: str


def rules_of(takes: Input) -> tuple[str, ...]:
    return takes.alternatives or tuple(filter(None, [takes.type.rule]))


def input_named(heading: str, inputs: dict[str, Input]) -> str | None:
    """The input with that name or label."""
    spend(2 * len(inputs))
    labels = _by_label(tuple(inputs.values()))
    return match_name(heading, inputs) or labels.get(match_name(heading, labels) or "")


@lru_cache(maxsize=16)
def _by_label(inputs: tuple[Input, ...]) -> dict[str, str]:
    labels = {each.definition.remarks.label: each.name for each in inputs if each.definition}
    labels.pop("", None)
    return labels


def trimmed(heading: str) -> str:
    return _TRIMMINGS.sub("", heading).strip()


class Columns:
    """Raises `Mistake` if the header does not fit. `supplied` inputs need no column."""

    def __init__(
        self, roster: RosterGrid, game: Game, rule: str, supplied: Collection[str] = ()
    ) -> None:
        self._roster, self._game, self._rule = roster, game, rule
        self.inputs: dict[str, Column] = {}
        """By their steps, joined."""
        cells, strays = roster.header.cells, []
        headings = {cell.text for cell in cells}
        for place, cell in enumerate(cells):
            found = self._resolve(place, cell.text) if cell.text else None
            # Beside the column of an input `BODY`, that of a formula `body` is the formula's.
            is_a_formula = ("rules", rule, "formulas", cell.text) in game.merged.definitions
            if is_a_formula and isinstance(found, Column) and found.takes.name in headings:
                found = _Stray(place, "", (rule,), cell.text)
            if isinstance(found, Column):
                self._add(found)
            elif found and not (roster.has_names and place == roster.label):
                strays.append(found)
        # A heading as it is written comes first: `HP (max)` takes nothing from `HP`.
        alike = Counter(trimmed(cells[each.place].text) for each in strays)
        for stray in [each for each in strays if not each.within]:
            name = input_named(trimmed(cells[stray.place].text), game.inputs[rule])
            if name and name not in self.inputs and alike[trimmed(stray.step)] == 1:
                self._add(Column(stray.place, (name,), game.inputs[rule][name]))
                strays.remove(stray)
        self._strays = strays
        self._present = {*(match_name(first_step(k)[0], game.inputs[rule]) for k in supplied)}
        for _, steps, _ in self.inputs.values():
            self._present.update("".join(steps[: n + 1]) for n in range(len(steps)))
        for stray in strays:
            self._refuse_a_near_miss(stray)
        self._require_all()
        self.carried: dict[str, int] = {}
        for stray in strays:
            heading = " ".join(cells[stray.place].text.split())
            unique = f"{heading} ({stray.place + 1})" if heading in self.carried else heading
            self.carried[unique] = stray.place

    @property
    def name_rows(self) -> bool:
        """Whether the roster's label column holds names, rather than some input."""
        label = self._roster.label
        return self._roster.has_names or all(each.place > label for each in self.inputs.values())

    def _span(self, place: int) -> Span:
        return self._roster.grid.span(self._roster.header.cells[place])

    def _add(self, column: Column) -> None:
        if self.inputs.setdefault(key := "".join(column.steps), column) is not column:
            message = f"there are two columns for `{key}`"
            raise Mistake(self._span(column.place), "duplicate-key", message, "remove one of them")

    def _inputs_of(self, rules: tuple[str, ...]) -> dict[str, Input]:
        return {n: each for rule in rules for n, each in self._game.inputs.get(rule, {}).items()}

    def _resolve(self, place: int, heading: str) -> Column | _Stray:
        if name := input_named(heading, self._game.inputs[self._rule]):
            return Column(place, (name,), self._game.inputs[self._rule][name])
        steps: list[str] = []
        takes, rest = None, heading
        rules: tuple[str, ...] = (self._rule,)
        while rest:
            step, rest = first_step(rest)
            if takes and takes.item and step[1:-1].isdecimal() and step == f"[{step[1:-1]}]":
                takes = takes.item
                steps.append(step)
            elif name := input_named(step, inputs := self._inputs_of(rules)):
                takes = inputs[name]
                steps.append(f".{name}" if steps else name)
            elif takes and not rules and not step.startswith(" "):
                message = f"`{takes.name}` has no part `{shortened(step)}`"
                raise Mistake(self._span(place), "misfit", message, f"it is {takes.describe()}")
            elif steps and rules:
                return _Stray(place, f"{''.join(steps)}.", rules, step)
            else:
                return _Stray(place, "", (self._rule,), heading)
            rules = rules_of(takes)
        assert takes
        return Column(place, tuple(steps), takes)

    def _is_worked_out(self, stray: _Stray) -> bool:
        wanted = loose(trimmed(stray.step))
        return any(
            key[1] in stray.rules and key[2:3] == ("formulas",) and loose(key[3]) == wanted
            for key in self._game.merged.definitions
            if key[0] == "rules"
        )

    def _refuse_a_near_miss(self, stray: _Stray) -> None:
        """If it were carried along, the input that was meant would take its default."""
        free = [n for n in self._inputs_of(stray.rules) if stray.within + n not in self._present]
        step = trimmed(stray.step.partition(".")[0]) or stray.step
        near = [name for name in free if _is_near(loose(step), loose(name))]
        if near and not self._is_worked_out(stray):
            name, written = closest(step, near) or near[0], shortened(stray.step)
            hint = f"did you mean `{name}`? Rename the column, or give that input {_label(written)}"
            hint += f"; if not, add a column `{stray.within}{name}`"
            message = f"`{stray.rules[0]}` has no input `{written}`"
            raise Mistake(self._span(stray.place), "unknown-name", message, hint)

    def _require_all(self) -> None:
        inputs = self._game.inputs[self._rule]
        missing = [
            n for n, each in inputs.items() if each.default is None and n not in self._present
        ]
        if missing:
            hint = f"add a column `{missing[0]}`, or give `{missing[0]}=...` for every row"
            spare = [each.step for each in self._strays if not each.within]
            likely = {name: next(likely_headings(name, spare), "") for name in missing}
            if offers := [f"{_label(text)} to `{name}`" for name, text in likely.items() if text]:
                hint += f"; or, to read the columns that are there, give {' and '.join(offers)}"
            elif spare:
                hint += "; if another column holds it, make its heading the input's `label`"
            message = f"`{self._rule}` needs {listed(missing)}"
            raise Mistake(self._roster.span, "misfit", message, hint)

    def note(self, report: Report) -> None:
        """One warning for all the columns that are carried along, but for one that names rows."""
        label = self._roster.label if self.name_rows else None
        if strays := [each for each in self._strays if each.place != label]:
            headings = {each.place: shortened(self._span(each.place).text) for each in strays}
            are = "are no inputs" if strays[1:] else "is no input"
            message = f"{listed(headings.values())} {are} of `{self._rule}`"
            message += f", so {'they are' if strays[1:] else 'it is'} only carried along"
            if worked_out := [headings[s.place] for s in strays if self._is_worked_out(s)]:
                message += f"; the rule works out {listed(worked_out)} itself"
            hint = (
                "to use a column, add an input of that name, or make its heading an input's `label`"
            )
            report.warn(self._span(strays[0].place), "carried-column", message, hint)


def _label(heading: str) -> str:
    return f"`label: {as_yaml(heading)}`"


def _is_near(first: str, second: str) -> bool:
    """A slip of a key or two, or three letters for a whole word."""
    short, long = sorted((first, second), key=len)
    if len(short) < 3 or len(long) > 100:
        return False
    is_one_off = len(short) == len(long) and sum(map(str.__ne__, short, long)) == 1
    is_cut = len(short) == 3 and long.startswith(short)
    is_alike = SequenceMatcher(None, short, long).ratio() >= 0.8
    return is_one_off or is_cut or is_alike or sorted(short) == sorted(long)


def likely_headings(name: str, headings: list[str]) -> Iterator[str]:
    """The headings that may stand for an input: `Armor Class` for `AC`, or the other way round."""

    def initials(text: str) -> str:
        return "".join(word[0] for word in re.findall(r"[^\W_]+", text)).casefold()

    yield from (h for h in headings if initials(h) == loose(name) or initials(name) == loose(h))
    yield from (h for h in headings if name[2:] and loose(name) in loose(h))
    yield from headings[: loose(name) == NAME]
    yield from filter(None, [closest(name, headings)])
