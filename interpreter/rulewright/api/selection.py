"""Which of a rule's values people see, under what names, and in what order."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from rulewright.checker.coerce_inputs import first_step, match_name
from rulewright.definitions.definition import Remarks
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.wording import suggest
from rulewright.diagnostics.work import spend
from rulewright.ir.rules import Game, Rule
from rulewright.ir.value_remarks import remarks_on
from rulewright.language.types import Kind, Type
from rulewright.runtime.program import Program
from rulewright.runtime.results import Result

ANSWER, INPUTS, WORKED_OUT = "Answer", "Inputs", "Worked out"
_VALUE_WORK = 70


class Shown(NamedTuple):
    """A value of a rule, or one inside it."""

    steps: tuple[str | int, ...]
    """Names, and places in lists from 1."""
    type: Type
    remarks: Remarks
    explained_by: str = ""
    """Its own path; for an item of a list or a column of a row, that of the whole."""

    @property
    def path(self) -> str:
        return "".join(f".{s}" if isinstance(s, str) else f"[{s}]" for s in self.steps)[1:]

    @property
    def label(self) -> str:
        return self.remarks.label or self.path

    def within(self, result: Result) -> Any:
        """None if it is absent."""
        found: Any = result
        for step in self.steps:
            if isinstance(found, tuple):
                found = found[step - 1] if isinstance(step, int) and step <= len(found) else None
            else:
                found = None if found is None else found.get(step)
        return found


class Selection(NamedTuple):
    only: tuple[Shown, ...] = ()
    with_hidden: bool = False

    def values(self, rule: Rule) -> list[Shown]:
        """In the order in which they are written, or were asked for."""
        every = (Shown((name,), *each, name) for name, each in _values(rule).items())
        return list(self.only or (e for e in every if self.with_hidden or not e.remarks.hidden))

    def sections(self, rule: Rule) -> dict[str, list[Shown]]:
        """The rule's answer first, and then each section where its first value stands."""
        if self.only:
            return {"": list(self.only)}
        rest = {each.path: each for each in self.values(rule)}
        found = {ANSWER: [rest.pop(name) for name in rule.show]} if rule.show else {}
        for name, each in rest.items():
            title = each.remarks.section or (INPUTS if name in rule.inputs else WORKED_OUT)
            found.setdefault(title, []).append(each)
        return found


USUAL = Selection()


def select(program: Program, name: str, lists: Sequence[str], with_hidden: bool) -> Selection:
    """`lists` hold paths such as `attacker.gear[2].cost`, with commas between them."""
    game, rule = program.game, program.rule_named(name)
    paths = [path.strip() for each in lists for path in each.split(",") if path.strip()]
    if lists and not paths:
        raise InputError("no value is named to show", suggest("", rule.values))
    found = (_follow(game, rule, path) for path in paths)
    return Selection(tuple({each.path: each for each in found}.values()), with_hidden)


def remarks_of(program: Program, rule: str, asked: str) -> Remarks:
    """An expression has none."""
    with suppress(InputError):
        return select(program, rule, [asked], True).only[0].remarks
    return Remarks()


def labels_of(program: Program, rule: Rule, asked: str | tuple[str, ...]) -> dict[str, str]:
    """Of what is asked of a rule. An expression has none."""

    def make() -> dict[str, str]:
        found = {}
        for path in [asked] if isinstance(asked, str) else asked:
            with suppress(InputError):
                found[path] = _follow(program.game, rule, path).remarks.label
        return found

    return program.cached((rule, "labels", asked), make)


def _follow(game: Game, rule: Rule, path: str) -> Shown:
    found = Shown((), Type(Kind.RESULT, rule=rule.name), Remarks())
    while path:
        step, path = first_step(path)
        if found.type.kind is Kind.LIST:
            place = step.removeprefix("[").removesuffix("]")
            if not (place.isdecimal() and len(place) < 10 and int(place)):
                hint = f"name an item, counted from 1, as in `{found.path}[1]`"
                raise InputError(f"`{found.path}` is a list, and has no `{step}`", hint)
            found = Shown(
                (*found.steps, int(place)), found.type.item, Remarks(), found.explained_by
            )
            continue
        inside = _inside(game, found.type)
        labelled = {remarks.label: name for name, (_, remarks) in inside.items() if remarks.label}
        name = match_name(step, inside) or labelled.get(match_name(step, labelled) or "")
        if not name:
            hint = suggest(step, inside) if inside else f"it is {found.type}: show `{found.path}`"
            raise InputError(f"`{found.path or rule.name}` has no value `{step}`", hint)
        of, remarks = inside[name]
        # Inside another value, a label alone would not say whose it is.
        label = f"{found.label}: {remarks.label}" if found.steps and remarks.label else ""
        whole = f"{found.path}.{name}".lstrip(".") if found.type.rules else found.explained_by
        remarks = remarks._replace(label=label or remarks.label)
        found = Shown((*found.steps, name), of, remarks, whole)
    return found


def _values(rule: Rule) -> dict[str, tuple[Type, Remarks]]:
    spend(_VALUE_WORK * (2 + len(rule.values)))
    return {name: (each.type, remarks_on(rule, name)) for name, each in rule.values.items()}


def _inside(game: Game, of: Type) -> dict[str, tuple[Type, Remarks]]:
    """The values of a result, or the columns of a row."""
    if of.kind is Kind.RESULT:
        return {name: each for rule in of.rules for name, each in _values(game.rule(rule)).items()}
    cells = (pair for table in of.tables for pair in game.cells[table].items())
    return {name: (cell.type, Remarks()) for name, cell in cells if isinstance(name, str)}
