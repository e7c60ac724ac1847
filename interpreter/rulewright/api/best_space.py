"""The builds that a caller allows: some inputs as given, and others varied."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulewright.api.odds import Inputs
from rulewright.api.sweep_versions import input_at
from rulewright.checker.coerce_inputs import Fitter, first_step, match_name
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import InputError, LimitError
from rulewright.diagnostics.watch import paced
from rulewright.diagnostics.wording import counted, listed
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Rule
from rulewright.language.plain_values import as_text
from rulewright.language.types import Kind
from rulewright.runtime.program import Program
from rulewright.search.builds.spots import Path
from rulewright.search.declared import sheets_of, space_of
from rulewright.search.landmarks import Landmarks
from rulewright.search.spaces import Alternatives, Fields, Items, Listed, Lists, Numbers, Space
from rulewright.syntax.dice_values import Dice

ALL_OTHERS = "*"
"""In `vary`, each input that is not given."""


class _Whole(NamedTuple):
    rule: str
    arguments: tuple[Any, ...]
    sheet: str = ""


class _Reader(Fitter):
    """Checks inputs and writes them out, but works nothing out, since a part is yet to vary."""

    def __init__(self, program: Program) -> None:
        super().__init__(program.game)
        self.running = program.fitter

    def finish(self, rule: str, arguments: tuple[Any, ...]) -> _Whole:
        return _Whole(rule, arguments)

    def from_sheet(self, rule: str, name: str) -> _Whole:
        return _Whole(rule, self.fit_inputs(rule, name), name)

    def rule_behind(self, raw: object) -> str:
        return self.running.rule_behind(raw)

    def written(self, rule: str, raw: object) -> Mapping[Any, Any]:
        return self.running.written(rule, raw)

    def is_default(self, declared: Input, fitted: Any) -> bool:
        return declared.default is not None and fitted == self._default(declared)

    def plain(self, declared: Input, fitted: Any) -> Any:
        """As a person would give it."""
        if declared.item:
            return [self.plain(declared.item, each) for each in fitted]
        if not isinstance(fitted, _Whole):
            return declared.type.scale.label(fitted) if declared.type.scale else fitted
        pairs = zip(self.game.inputs[fitted.rule].values(), fitted.arguments, strict=True)
        return fitted.sheet or {
            each.name: self.plain(each, value)
            for each, value in pairs
            if declared.alternatives or not self.is_default(each, value)
        }


@dataclass
class _Varied:
    """What `vary` says of an input, and of its parts."""

    is_free: bool = False
    values: Sequence[Any] | None = None
    parts: dict[str | int, "_Varied"] = field(default_factory=dict)


class Builds:
    """`vary` has a list of values for each name, or None if it is free."""

    def __init__(
        self,
        program: Program,
        rule: Rule,
        inputs: Inputs,
        vary: Mapping[str, Sequence[Any] | None],
        longest: int,
    ) -> None:
        self._game, self._rule, self._longest = program.game, rule, longest
        self._marks = Landmarks([program], program.game.rules)
        self._marks.texts = []  # A search tries the texts that a build holds, which are fewer.
        self._reader = reader = _Reader(program)
        written = reader.written(rule.name, {} if inputs is None else inputs)
        if ALL_OTHERS in vary:
            given = {match_name(key, rule.inputs) for key in (*written, *vary)}
            vary = {name: None for name in rule.inputs if name not in given} | {
                name: values for name, values in vary.items() if name != ALL_OTHERS
            }
        top = _Varied()
        first: dict[str, Any] = {}
        for name, values in sorted(vary.items(), key=lambda each: len(self._follow(each[0])[0])):
            path, declared = self._follow(name)
            if first.keys() & {n for n in vary if n != name and self._follow(n)[0] == path}:
                raise InputError(f"`{name}` is varied twice", "vary it once")
            node = _node_at(top, path)
            node.is_free, node.values = values is None, values
            first[name] = self._free(declared).plainest if values is None else values[0]
        # A part that is given, such as `hero.Luck`, stays so while `hero` varies.
        parts = {name: value for name, value in written.items() if first_step(name)[1]}
        outer_first = dict(sorted((parts | first).items(), key=lambda each: len(each[0])))
        fitted = reader.fit_inputs(rule.name, reader.overlaid(rule.name, written, outer_first))
        for name, value in parts.items():
            _hold(top, self._follow(name)[0], value)
        said = {match_name(first_step(name)[0], rule.inputs) for name in written}
        self.space = self._fields(_Whole(rule.name, fitted), top, said)
        bounds = dict(_bounds(self.space, top, ""))
        self.choices = [words for words, is_ours in bounds.items() if not is_ours]
        """The values that were listed, in words."""
        self.limits = [words for words, is_ours in bounds.items() if is_ours]
        """What stands in for an endless choice, in words."""
        self.known: list[dict[str, Any]] = []
        """The inputs as they were given, if they are whole, for a search to start from."""
        with suppress(InputError):
            pairs = zip(rule.inputs.values(), reader.fit_inputs(rule.name, written), strict=True)
            self.known = [{each.name: reader.plain(each, value) for each, value in pairs}]

    def _follow(self, name: str) -> tuple[Path, Input]:
        """The steps of a name such as `hero.gear[1].kind`, and the input that it ends at."""
        path: list[str | int] = []
        rest = name
        while rest or not path:
            step, rest = first_step(rest)
            found = input_at(self._game, self._rule.name, name.removesuffix(rest))
            path.append(int(step[1:-1]) - 1 if step.startswith("[") else found.name)
        return tuple(path), found

    def _free(self, declared: Input) -> Space:
        return space_of(self._game, declared, self._longest, self._marks)

    def _space(self, declared: Input, fitted: Any, node: _Varied) -> Space:
        reader = self._reader
        if not node.parts and node.is_free:
            return self._free(declared)
        values, is_plain = node.values, not (declared.options or declared.type.scale)
        if isinstance(values, range) and is_plain and declared.type.kind is Kind.NUMBER:
            low, high = (reader.fit(declared, values[end]) for end in (0, -1))
            return Numbers(low, high, True, low, (low, high))
        if values is not None and values[limits.SWEEP_CELLS :]:
            message = f"`{declared.name}` is varied over more than {limits.SWEEP_CELLS:,} values"
            raise LimitError(message, "take larger steps, or leave it free")
        options = (
            [fitted]
            if node.values is None
            else [reader.fit(declared, v) for v in paced(node.values, 200)]
        )
        if not node.parts:
            plain = {
                repr(each): each for each in (reader.plain(declared, o) for o in paced(options, 50))
            }
            return _listed(declared, list(plain.values()))
        if not declared.item:
            every = [
                self._fields(each, node, None if declared.alternatives else ()) for each in options
            ]
            return Alternatives(every) if every[1:] else every[0]
        if node.is_free or options[1:]:
            message = f"`{declared.name}` is varied both as a whole and item by item"
            raise InputError(
                message, "give the list, and vary parts of its items; or vary all of it"
            )
        nodes = (node.parts.get(place, _Varied()) for place in range(len(options[0])))
        return Items(
            [self._space(declared.item, *each) for each in zip(options[0], nodes, strict=True)]
        )

    def _fields(self, whole: _Whole, node: _Varied, said: Collection[object] | None) -> Fields:
        """An input at its default is left out, unless it is `said`. None stands for all."""
        spaces = {}
        for each, value in zip(
            self._game.inputs[whole.rule].values(), whole.arguments, strict=True
        ):
            part = node.parts.get(each.name) or _Varied(node.is_free)
            is_said = said is None or each.name in said or each.name in node.parts
            if is_said or node.is_free or not self._reader.is_default(each, value):
                spaces[each.name] = self._space(each, value, part)
        return Fields(spaces, sheets_of(self._game, whole.rule), whole.rule)


def _node_at(node: _Varied, path: Path) -> _Varied:
    for step in path:
        node = node.parts.setdefault(step, _Varied(node.is_free))
    return node


def _hold(top: _Varied, path: Path, value: Any) -> None:
    """Keeps a given part as it is, if what it is part of varies."""
    node: _Varied | None = top
    is_inside = False
    for step in path:
        is_inside |= bool(node and (node.is_free or node.values))
        node = node and node.parts.get(step)
    if is_inside and not node:
        held = _node_at(top, path)
        held.is_free, held.values = False, [value]


def _listed(declared: Input, values: list[Any]) -> Space:
    are_whole = not declared.type.scale and all(type(each) is int for each in values)
    if are_whole and not declared.options and 2 < len(values) == max(values) - min(values) + 1:
        low, high = min(values), max(values)
        return Numbers(low, high, True, values[0], (low, high))
    return Listed(values)


def _bounds(space: Space, node: _Varied, path: str) -> Iterator[tuple[str, bool]]:
    if isinstance(space, Numbers) and node.values:
        yield f"`{path}` is from {space.low} to {space.high}", False
    elif isinstance(space, Listed) and node.values and space.values[1:]:
        yield f"`{path}` is {listed(map(as_text, space.values), 'or')}", False
    elif isinstance(space, Listed) and not space.is_complete and type(space.plainest) is Dice:
        yield f"`{path}` is {listed(space.values, 'or')}", True
    elif isinstance(space, Lists):
        yield f"`{path}` has at most {counted(space.longest or 0, 'item')}", True
        yield from _bounds(space.item, _Varied(), f"{path}[]")
    elif isinstance(space, Alternatives):
        for fields in space.spaces:
            yield from _bounds(fields, node, path)
    elif isinstance(space, Items):
        for place, each in enumerate(space.spaces):
            yield from _bounds(each, node.parts.get(place, _Varied()), f"{path}[{place + 1}]")
    elif isinstance(space, Fields):
        for name, each in space.spaces.items():
            yield from _bounds(each, node.parts.get(name, _Varied()), f"{path}.{name}".lstrip("."))
