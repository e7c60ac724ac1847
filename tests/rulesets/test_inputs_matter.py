"""No input of a shipped rule is accepted and then ignored, unless it is marked `obsolete`.

Each is shown to matter by a pair of cases that differ only in it, rolled with the same dice. The
cases start from the rule's examples, sheets and defaults, and wander from there. So an input that
matters only in a rare case needs an example of that case.
"""

from collections.abc import Mapping
from contextlib import suppress
from random import Random

import pytest

import rulewright
from rulewright.api.ruleset import program_of
from rulewright.definitions.paths import shipped_names
from rulewright.runtime.program import evaluation_of

TRIES = 4000
PASSES = 12
NUMBERS = [0, 1, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 20, 30, 60, -1, -3]


class Cases:
    def __init__(self, name):
        self.rules = rulewright.load(name)
        self.game, self.rng = program_of(self.rules).game, Random(1)
        self.known = {
            rule: [*self.game.sheets.get(rule, {}).values()]
            + [e.inputs for e in self.game.examples if e.rule == rule and type(e.inputs) is dict]
            for rule in self.game.rules
        }
        self.texts = sorted({"", "x", *texts_in(self.known)})

    def case(self, rule):
        known, inputs = self.known[rule], self.game.inputs[rule]
        case = dict(self.rng.choice(known)) if known and self.rng.random() < 0.8 else {}
        share = self.rng.choice([0, 0.1, 0.2, 0.5])
        for name, each in inputs.items():
            if self.rng.random() < share or (each.default is None and name not in case):
                case[name] = self.value(each, case)
        return case

    def value(self, each, case):
        rng = self.rng
        if each.item:
            items = [self.value(each.item, case) for _ in range(rng.choice([0, 1, 1, 2, 3]))]
            return list(dict.fromkeys(items)) if each.is_set else items
        if each.type.rules:
            return self.case(rng.choice(each.type.rules))
        if each.options:
            return rng.choice(each.options)
        if scale := each.type.scale:
            return rng.choice(scale.worths)
        near = sorted({"x", *texts_in(self.written_out(case))})
        offered = {
            "BOOLEAN": [False, True],
            "DICE": ["0", "1d6", "2d6+1", "4d6", "5d10"],
            "TEXT": rng.choice([self.texts, near]),
        }
        numbers = [n for n in [*NUMBERS, each.low, each.high] if n is not None]
        return rng.choice(offered.get(each.type.kind.name) or list(filter(each.admits, numbers)))

    def written_out(self, case):
        sheets = (own.get(text) for own in self.game.sheets.values() for text in texts_in(case))
        return [case, *sheets]

    def outcome(self, rule, case, seed, without):
        """All but the input's own value and its own constraints."""
        result = self.rules.evaluate(rule, case, seed=seed, passes=PASSES)
        own = f"{without}.", f"{without}["
        broken = [each.message for each in result.violations if not each.name.startswith(own)]
        names = [name for name in self.game.rule(rule).values if name != without]
        return [worked_out(result.get(name)) for name in names], broken

    def pairs(self, rule, path, start=None):
        """Two cases of `rule` that differ in the input at the end of `path`."""
        start = self.game.sheets.get(rule, {}).get(start) if type(start) is str else start
        case = start if type(start) is dict and self.rng.random() < 0.7 else self.case(rule)
        each = self.game.inputs[rule][path[0]]
        if not path[1:]:
            return case, case | {each.name: self.value(each, case)}
        held = case.get(each.name, each.default)
        if not each.item:
            return [case | {each.name: one} for one in self.pairs(each.nested_rule, path[1:], held)]
        others = list(held) if type(held) is list else []
        item = others.pop(self.rng.randrange(len(others))) if others else None
        inner = self.pairs(each.nested_rule, path[1:], item)
        return [case | {each.name: [one, *others]} for one in inner]

    def ways_to(self, rule, path):
        """A weapon's reach changes nothing in the weapon, but must in some rule that holds it."""
        yield rule, path
        for holder, inputs in self.game.inputs.items():
            for each in inputs.values():
                if each.nested_rule == rule:
                    yield from self.ways_to(holder, (each.name, *path))

    def matters(self, rule, name):
        ways = list(self.ways_to(rule, (name,)))
        for seed in range(TRIES):
            holder, path = ways[seed % len(ways)]
            with suppress(rulewright.RulewrightError):
                first, second = (
                    self.outcome(holder, case, seed, path[0]) for case in self.pairs(holder, path)
                )
                if first != second:
                    return True
        return False


def texts_in(found):
    if isinstance(found, str):
        yield found
    elif isinstance(found, Mapping | list | tuple):
        for each in found.values() if isinstance(found, Mapping) else found:
            yield from texts_in(each)


def worked_out(found):
    """A call by its formulas alone, since an input that is merely passed on has changed nothing."""
    if isinstance(found, tuple):
        return [worked_out(each) for each in found]
    if not isinstance(found, rulewright.Result):
        return found
    rule = evaluation_of(found).rule
    return {n: worked_out(found.get(n)) for n in rule.values if n not in rule.inputs}


def idle_inputs(name):
    cases = Cases(name)
    return [
        f"{rule.name}.{each.name}"
        for rule in cases.game.rules.values()
        for each in rule.inputs.values()
        if not (each.definition.remarks.obsolete or each.name == "name")
        if not cases.matters(rule.name, each.name)
    ]


@pytest.mark.parametrize("name", shipped_names())
def test_each_input_changes_some_value(name):
    assert idle_inputs(name) == []


def test_an_input_that_is_only_passed_on_is_caught(write):
    text = """\
format: 1
rules:
  inner:
    inputs: {used: integer, idle: {type: integer, obsolete: true}}
    formulas: [total = used + d6]
  outer:
    inputs: {used: integer, idle: integer, cancelled: integer}
    formulas: [call = inner(...), nothing = cancelled - cancelled]
"""
    assert idle_inputs(write("idle.yaml", text)) == ["outer.idle", "outer.cancelled"]
