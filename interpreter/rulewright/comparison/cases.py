"""The cases that both sides are tried on: their sheets, their examples, and the caller's."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from rulewright.checker.coerce_inputs import Fitter, first_step, match_name
from rulewright.checker.context import Context
from rulewright.checker.examples import check_example
from rulewright.checker.typed_inputs import typed_inputs
from rulewright.comparison.report import CaseInputs, Effect, Legality
from rulewright.comparison.statements import frozen
from rulewright.diagnostics.messages import Mistake, Report
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Example, Game


@dataclass
class Case:
    rule: str
    inputs: CaseInputs
    name: str
    is_sheet: bool = False
    is_the_callers: bool = False
    is_one_sided: bool = False
    """Each side is given only those of its inputs and choices that it has."""
    is_new_only: bool = False
    """The old side cannot run it."""
    counts_nested: bool = False
    """The constraints of its nested inputs count, as those of a sheet do."""
    sides: int = 0
    """How many of the two sides have it."""
    work: int = 0
    """What it took to compare it, or would have taken at the least."""
    checked: dict[str, int] = field(default_factory=dict)
    """The values that its examples look at, which are those that a designer cares about."""

    @property
    def key(self) -> Hashable:
        return self.rule, frozen(self.inputs)


def gather_cases(old: Game, new: Game, callers: Sequence[Case]) -> list[Case]:
    """The caller's first. No two have the same inputs, or the same name within a rule."""
    found = {case.key: case for case in callers}
    for case in _written_cases(old, new):
        known = found.setdefault(case.key, case)
        known.checked = case.checked
    for rule in sorted(old.rules.keys() & new.rules.keys() - {c.rule for c in found.values()}):
        declared = (each for game in (old, new) for each in game.inputs[rule].values())
        # No fight that could be made up is as telling as the one that the rule itself sets up.
        if new.rule(rule).repeat and all(each.default is not None for each in declared):
            case = Case(rule, {}, "Default inputs")
            found[case.key] = case
    return named_apart(found.values())


def named_apart(cases: Iterable[Case]) -> list[Case]:
    seen: Counter[tuple[str, str]] = Counter()
    apart = []
    for case in cases:
        seen[case.rule, case.name] += 1
        number = seen[case.rule, case.name]
        apart.append(replace(case, name=f"{case.name} #{number}") if number > 1 else case)
    return apart


def accepted(game: Game, rules: Sequence[str], inputs: Any) -> Any:
    """The inputs less those that the game lacks, and less the choices that its sets lack."""
    if isinstance(inputs, list):
        return [accepted(game, rules, item) for item in inputs]
    if not isinstance(inputs, Mapping):
        return inputs
    kept, rule = {}, likeliest(game, rules, inputs)
    for name, value in inputs.items():
        if each := game.inputs[rule].get(name):
            if each.is_set and each.item:
                value = [choice for choice in value if each.item.admits(choice)]
            kept[name] = accepted(game, each.nested_rules, value) if each.nested_rules else value
        elif first_step(name)[1]:
            kept[name] = value
    return kept


def written_out(game: Game, case: Case) -> dict[str, Any]:
    """Its inputs, where they are given as the name of a sheet."""
    if not isinstance(case.inputs, str):
        return dict(case.inputs)
    name = match_name(case.inputs, game.sheets[case.rule])
    return dict(typed_inputs(game, case.rule, game.sheets[case.rule][name or case.inputs]))


def as_found(old: Game, new: Game, item: Effect | Legality) -> Case:
    """The case of a difference. A search may have given it inputs that only one side takes."""
    first, second = (accepted(game, [item.rule], item.inputs) for game in (old, new))
    return Case(item.rule, item.inputs, item.case, is_one_sided=first != second)


def likeliest(game: Game, rules: Sequence[str], inputs: Mapping[str, Any]) -> str:
    """Of the rules of an `either`, the one that these inputs come nearest to."""

    def misses(rule: str) -> int:
        required = {name for name, each in game.inputs[rule].items() if each.default is None}
        return len(required - inputs.keys()) + len(inputs.keys() - game.inputs[rule].keys())

    return min(rules, key=misses)


def _written_cases(old: Game, new: Game) -> list[Case]:
    cases: dict[Any, Case] = {}
    for game, other in ((old, new), (new, old)):
        own: dict[Any, Case] = {}
        for case in _cases_of(game, other):
            key = case.key
            known = own[key] = cases.setdefault(key, case)
            # By the alphabet and not by side, so that swapping the sides changes no name.
            known.name = min((not each.is_sheet, each.name) for each in (known, case))[1]
            known.is_sheet |= case.is_sheet
            for value, weight in case.checked.items():
                known.checked[value] = max(weight, known.checked.get(value, 0))
        for case in own.values():
            case.sides += 1
    return sorted(
        cases.values(), key=lambda c: (not c.is_sheet, -c.sides, c.rule, c.name, repr(c.inputs))
    )


def _cases_of(game: Game, other: Game) -> Iterator[Case]:
    for rule, sheets in game.sheets.items():
        for name in sheets:
            yield Case(rule, portable(game, other, rule, name), name, is_sheet=True)
    for example in (*game.examples, *_examples_of_bases(game, other)):
        inputs = portable(
            game, other, example.rule, typed_inputs(game, example.rule, example.inputs)
        )
        checked = {each.path: 1 for each in example.expect} | {
            each.path: 2 for each in example.odds
        }
        yield Case(example.rule, inputs, example.name, checked=checked)


def _examples_of_bases(game: Game, other: Game) -> Iterator[Example]:
    """A variant inherits no examples, but their inputs are still cases worth trying."""
    told = {each.merged.layers[-1].name for each in (game, other) if each.examples}
    for layer in game.merged.layers:
        for node in layer.examples if layer.name not in told else ():
            report = Report()
            with suppress(Mistake):
                example = check_example(Context(game, report), node)
                if example and not report.error_count:
                    yield example


def portable(game: Game, other: Game, rule: str, inputs: CaseInputs) -> CaseInputs:
    """The inputs, with each sheet that the other side lacks written out."""
    if isinstance(inputs, str):
        if inputs in other.sheets.get(rule, ()):
            return inputs
        inputs = typed_inputs(game, rule, game.sheets[rule][inputs])
    assert isinstance(inputs, Mapping)
    declared = game.inputs[rule]
    return {
        name: _portable_value(game, other, declared[name], value) if name in declared else value
        for name, value in inputs.items()
    }


def _portable_value(game: Game, other: Game, each: Input, value: Any) -> Any:
    if each.type.is_simple:
        return value
    if each.item:
        return [_portable_value(game, other, each.item, item) for item in value]
    rule, inputs = Fitter(game).nested(each, value)
    assert isinstance(inputs, str | Mapping)
    return portable(game, other, rule, inputs)
