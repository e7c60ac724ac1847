"""What the changes bear on, before any case is run."""

from collections.abc import Iterator
from dataclasses import replace

from rulewright.checker.coerce_inputs import first_step
from rulewright.comparison.needs import input_key
from rulewright.comparison.report import Change
from rulewright.comparison.sides import Side, is_telling, rules_inside
from rulewright.comparison.sizes import units_clash
from rulewright.comparison.statements import Statements
from rulewright.definitions.definition import Key


def with_units(
    before: Statements, after: Statements, changes: list[Change], rewordings: list[Change]
) -> tuple[list[Change], list[Change]]:
    """The same number in another unit is another amount."""

    def is_another_unit(each: Change) -> bool:
        if each.kind != "changed" or each.key[2:3] not in (("formulas",), ("inputs",)):
            return False
        return units_clash(*(side.of[each.key].wording["unit"] for side in (before, after)))

    return (
        [*changes, *filter(is_another_unit, rewordings)],
        [each for each in rewordings if not is_another_unit(each)],
    )


def no_longer_read(old: Side, new: Side, only: str | None) -> Iterator[str]:
    def read(side: Side) -> set[Key]:
        """An input that is only handed on, to a rule that does not read it, is not read."""
        keys: set[Key] = set()
        for rule in map(side.game.rule, side.game.rules):
            needs = side.needs(rule.name)
            for name, value in rule.values.items():
                if is_telling(value):
                    keys |= needs.values[name] - {input_key(rule.name, name)}
            keys.update(*needs.constraints.values())
        return keys

    lost = read(old) - read(new)
    for rule, inputs in new.game.inputs.items():
        for name in inputs if only in (None, rule) else ():
            if input_key(rule, name) in lost:
                yield f"{rule}.{name}"


def with_reach(
    changes: list[Change], old: Side, new: Side, rule: str | None, value: str | None
) -> dict[Key, Change]:
    """The changes with what each affects. With a rule, only those that bear on it."""
    reached: dict[Key, set[str]] = {change.key: set() for change in changes}
    guards: dict[Key, set[str]] = {key: set() for key in reached}
    bearing: set[Key] = set()
    inside = rules_inside([rule], old, new) if rule and not value else set()
    for side in (old, new):
        for name in side.game.rules:
            needs = side.needs(name)
            for own, keys in needs.values.items():
                for key in keys & reached.keys():
                    reached[key].add(f"{name}.{own}")
                bearing |= keys if name == rule and value in (None, own) else set()
            for own, keys in needs.constraints.items():
                for key in keys & reached.keys():
                    guards[key].add(f"{name}.{own}")
            if name in inside:
                bearing.update(*needs.constraints.values())
    for each in changes:
        columns = each.columns or () if each.key[0] == "sheets" else ()
        if any(input_key(each.key[1], first_step(name)[0]) in bearing for name in columns):
            bearing.add(each.key)
    return {
        change.key: replace(
            change,
            affects=_nearest_first(change, reached[change.key]),
            constraints=tuple(sorted(guards[change.key])),
        )
        for change in changes
        if rule is None or change.key in bearing or (not value and change.key[1:2] == (rule,))
    }


def _nearest_first(change: Change, names: set[str]) -> tuple[str, ...]:
    own = f"{change.key[1]}."
    return tuple(sorted(names, key=lambda n: (n != own + change.key[-1], not n.startswith(own), n)))
