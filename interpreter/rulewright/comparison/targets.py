"""Which values and constraints are worth a search for each change."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from math import isfinite
from typing import Any

from rulewright.comparison.domains import defaults_differ
from rulewright.comparison.effects import units_differ
from rulewright.comparison.needs import Bits, Keys, union
from rulewright.comparison.report import Change
from rulewright.comparison.sides import Side, comparable
from rulewright.definitions.definition import Key
from rulewright.ir import terms as ir
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Rule
from rulewright.ir.terms import Term
from rulewright.ir.value_remarks import remarks_on
from rulewright.language.tables import Table
from rulewright.language.types import Kind

_MOST_STEPS_BACK = 3


@dataclass(frozen=True, order=True)
class Target:
    rule: str
    name: str
    is_constraint: bool = False


def find_targets(old: Side, new: Side, changes: dict[Key, Change]) -> dict[Target, list[Change]]:
    """The values and constraints that each change touches first."""
    touched: dict[Target, set[Key]] = {}
    for rule in old.game.rules.keys() & new.game.rules.keys():
        sides = [side.game.rule(rule) for side in (old, new)]
        shared = {
            name
            for name in comparable(*sides)
            if not all(_is_working(each, name) for each in sides)
        }
        anew = {name for name in sides[0].inputs if defaults_differ(old, new, rule, name)}
        for name in shared & sides[0].inputs.keys():
            if units_differ(old, new, rule, name):
                touched.setdefault(Target(rule, name), set()).update(
                    {old.game.key_of(rule, name)} & changes.keys()
                )
        for side, own in zip((old, new), sides, strict=True):
            for target, keys in _touched_in(side, own, shared, anew):
                touched.setdefault(target, set()).update(filter(changes.__contains__, keys))
    places = {key: place for place, key in enumerate(changes)}
    return {
        target: [changes[key] for key in sorted(keys, key=places.__getitem__)]
        for target, keys in sorted(touched.items())
        if keys
    }


def targets_downstream(old: Side, new: Side, change: Change) -> list[Target]:
    """All that a change reaches and that can be compared: cheap rules and bottom lines first."""
    ranked = []
    for rule, _, name in (each.partition(".") for each in change.affects):
        if rule in old.game.rules and rule in new.game.rules:
            sides = old.game.rule(rule), new.game.rule(rule)
            if name in comparable(*sides):
                repeats = any(each.repeat for each in sides)
                is_inner = not any(each.values[name].is_root for each in sides)
                is_aside = not any(name in each.show for each in sides)
                ranked.append(
                    (rule != change.key[1], repeats, is_aside, is_inner, Target(rule, name))
                )
    return [each[-1] for each in sorted(ranked)]


def choices_read(side: Side, rule: Rule, changed: Set[Key]) -> list[str]:
    """The inputs with a few choices that the changed steps of a rule read most directly."""
    names = {value.slot: name for name, value in rule.values.items()} | dict(enumerate(rule.inputs))
    reads = {step.slot: step.term.reads for step in rule.steps}
    slots: set[int] = set()
    for step in rule.steps:
        keys = (key for term in step.term.walk() for key in _mentioned(side, term))
        is_own = step.part.definition and step.part.definition.key in changed
        if is_own or not changed.isdisjoint(keys):
            slots.update(step.term.reads)
    for _ in range(_MOST_STEPS_BACK):
        read = (rule.inputs.get(names.get(slot, "")) for slot in sorted(slots))
        if found := [each.name for each in read if each and choices_of(each)]:
            return found
        slots = {earlier for slot in slots for earlier in reads.get(slot, ())}
    return []


def bands_read(rule: Rule, changed: Set[Key]) -> dict[str, list[int]]:
    """For each input that is looked up in a changed table of ranges, a number from each range."""
    tables = {key[1] for key in changed if key[0] == "tables"}
    found, names = dict[str, list[int]](), list(rule.inputs)
    for term in (term for step in rule.steps for term in step.term.walk()) if tables else ():
        match term:
            case ir.Lookup(ir.Literal(Table() as table), ir.Slot(number)) if names[number:]:
                ends = (next(filter(isfinite, band), 0) for band in table.bands)
                found |= {names[number]: list(map(int, ends))} if table.name in tables else {}
    return found


def choices_of(each: Input) -> Sequence[Any]:
    if each.item:
        return [[option] for option in each.item.options or ()] if each.is_set else ()
    return (False, True) if each.type.kind is Kind.BOOLEAN else each.options or ()


def _is_working(rule: Rule, name: str) -> bool:
    return bool(remarks_on(rule, name).hidden) and not rule.values[name].is_root


def _touched_in(
    side: Side, rule: Rule, shared: set[str], new_defaults: set[str]
) -> Iterator[tuple[Target, Keys]]:
    """An input, or a value that is not in `shared`, hands its changes on to those that read it."""
    names = {v.slot: name for name, v in rule.values.items() if v.slot >= len(rule.inputs)}
    reach, needs, marks = side.reach, side.reach.of(rule), dict[int, Bits]()
    for place, (name, declared) in enumerate(rule.inputs.items()):
        scale = declared.single.type.scale
        keys: set[Key] = {("scales", scale.name)} if scale else set()
        if name in new_defaults:
            keys |= {side.game.key_of(rule.name, name), ("rules", rule.name, "inputs_from")}
            keys |= reach.sheets_in_default(declared)
        marks[place] = reach.bits(keys)
    for step in rule.steps:
        keys = {step.part.definition.key} if step.part.definition else set()
        keys.update(key for term in step.term.walk() for key in _mentioned(side, term))
        read = (marks.get(n, 0) for n in step.term.reads if names.get(n) not in shared)
        marks[step.slot] = reach.bits(keys) | union(read)
    for name in shared:
        own = marks.get(place, 0) if (place := rule.values[name].slot) in names else 0
        if rule.repeat and (rule.values[name].is_root or not rule.values[name].definition):
            own |= reach.bit(("rules", rule.name, "repeat"))
        yield Target(rule.name, name), reach.keys(own & needs.values.bits[name])
    for each in rule.constraints:
        own = marks[each.slot] & needs.constraints.bits[each.name]
        yield Target(rule.name, each.name, True), reach.keys(own)


def _mentioned(side: Side, term: Term) -> Iterator[Key]:
    match term:
        case ir.Constant(name):
            yield from side.reach.of_constant(name)
        case ir.Literal(Table() as table):
            yield from side.reach.rows.get(table.name, ())
        case ir.Preset(wanted, written):
            yield from side.reach.sheets_for(wanted, written)
        case ir.Call(rule):
            yield "rules", rule, "returns"
        case ir.Fill(_, templates):
            yield from side.reach.of_templates(templates)
        case _ if term.type.scale and not isinstance(term, ir.Slot):
            yield "scales", term.type.scale.name
