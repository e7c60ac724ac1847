"""For each changed value, looks for a simplest case in which the two sides differ."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from rulewright.checker.model import Rule
from rulewright.checker.rules import nested_rule
from rulewright.checker.terms import Op, Term
from rulewright.comparison.cases import Case
from rulewright.comparison.domains import Domain, Incomparable
from rulewright.comparison.effects import attempt, legality_of, obstacle
from rulewright.comparison.model import Change, Effect, Legality, Obstacle, Search
from rulewright.comparison.reach import DICE
from rulewright.comparison.sides import Purse, Side, Trial, are_equal
from rulewright.comparison.spaces import Fields
from rulewright.comparison.statements import frozen, typed
from rulewright.definitions.model import Key
from rulewright.language.tables import Table
from rulewright.source.errors import InputError, RulewrightError

Found = Effect | Legality | Obstacle

_MOST_LISTED = 20_000
_FIRST_TRIES = 300
# Most of these are even samples, so a difference on one input in 500 turns up some 15 times.
_MOST_SAMPLES = 10_000
_WORK_OF_A_TRY = 400
_BUDGET_OF_A_TRY = 1_000_000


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
            n
            for n in sides[0].values
            if all(n in s.values and s.values[n].type.is_simple for s in sides)
        }
        for side, own in zip((old, new), sides, strict=True):
            for target, keys in _touched_in(side, own, shared):
                touched.setdefault(target, set()).update(keys & changes.keys())
    return {
        target: [change for key, change in changes.items() if key in keys]
        for target, keys in sorted(touched.items())
        if keys
    }


def _touched_in(side: Side, rule: Rule, shared: set[str]) -> Iterator[tuple[Target, set[Key]]]:
    """A value that cannot be compared itself hands its changes on to those that read it."""
    names = {value.slot: name for name, value in rule.values.items()}
    needs, marks = side.reach.of(rule), dict[int, set[Key]]()
    for step in rule.steps:
        keys = {step.part.definition.key} if step.part.definition else set()
        keys.update(key for term in step.term.walk() for key in _mentioned(side, term))
        keys.update(*(marks.get(n, ()) for n in step.term.reads if names.get(n) not in shared))
        marks[step.slot] = keys
    for name in shared:
        keys = marks.get(rule.values[name].slot, set())
        if rule.repeat and (rule.values[name].is_root or not rule.values[name].definition):
            keys = keys | {("rules", rule.name, "repeat")}
        yield Target(rule.name, name), keys & needs.values[name]
    for each in rule.constraints:
        yield Target(rule.name, each.name, True), marks[each.slot] & needs.constraints[each.name]


def _mentioned(side: Side, term: Term) -> Iterator[Key]:
    if term.op is Op.CONSTANT:
        constant = side.game.constants[term.detail]
        assert constant
        yield from side.reach.of(constant).values[term.detail]
    elif term.op is Op.LITERAL and isinstance(term.detail, Table):
        yield from side.reach.rows.get(term.detail.name, ())
    elif term.op is not Op.SLOT and term.type.scale:
        yield "scales", term.type.scale.name


def _listing(space: Fields) -> list[Any]:
    """The simplest first. The rest are shuffled, in case the budget does not reach the end."""
    every = list(space.every())
    rest = every[_FIRST_TRIES:]
    return every[:_FIRST_TRIES] + Random(0).sample(rest, len(rest))


class Searcher:
    def __init__(self, old: Side, new: Side, target: Target, purse: Purse) -> None:
        self.sides, self.target, self.purse = (old, new), target, purse
        rule, name = target.rule, target.name
        self.as_odds = not target.is_constraint and any(s.rolls_for(rule, name) for s in self.sides)
        self.tried: set[Any] = set()
        self.is_sure = True
        """No try so far was lost to the budget or to dice."""

    def search(self, changes: list[Change], known: list[Case]) -> Search:
        rule, name = self.target.rule, self.target.name
        needs = [side.needs(rule) for side in self.sides]
        found_in = [
            each.constraints if self.target.is_constraint else each.values for each in needs
        ]
        needed = frozenset().union(*(each.get(name, ()) for each in found_in))
        self.is_sure = not self.target.is_constraint or DICE not in needed
        try:
            domain = Domain(*self.sides, rule, needed)
        except Incomparable as error:
            return Search(rule, name, tuple(changes), 0, False, (), (str(error),))
        space, found = domain.space, None
        is_small = space.size <= _MOST_LISTED
        for inputs in _listing(space) if is_small else self._samples(domain, known):
            if self.purse.left <= 0:
                self.is_sure = False
                break
            difference = self._try(inputs)
            found = found or difference
            # A case that fails on one side is a difference, but two answers tell more.
            if difference and not isinstance(difference, Obstacle):
                found = difference
                break
        tried = len(self.tried)
        if found:
            found = found if is_small and tried <= _FIRST_TRIES else self._shrunk(domain, found)
            found = replace(found, inputs=self._without_defaults(rule, found.inputs))
            found = found if isinstance(found, Obstacle) else replace(found, causes=tuple(changes))
        varied = tuple(name for name, each in space.spaces.items() if each.size > 1)
        exhaustive = is_small and self.is_sure and not found
        return Search(
            rule, name, tuple(changes), tried, exhaustive, varied, tuple(domain.held), found
        )

    def _samples(self, domain: Domain, known: list[Case]) -> Iterator[Any]:
        space, rng = domain.space, Random(0)
        starts = [space.written_out(case.inputs) for case in known]
        yield from [space.plainest, *starts]
        for number in range(_MOST_SAMPLES):
            turn = number % (2 if number < _FIRST_TRIES else 8)
            if turn == 1:
                yield space.changed(rng.choice([space.plainest, *starts]), rng, rng.random() < 0.5)
            else:
                yield space.sample(rng, at_edges=turn == 0)

    def _try(self, inputs: Any, again: bool = False) -> Found | None:
        self.purse.left -= _WORK_OF_A_TRY
        if (key := frozen(inputs)) in self.tried and not again:
            return None
        case, name = Case(self.target.rule, inputs, ""), self.target.name
        old, new = (self._trial(side, case) for side in self.sides)
        if isinstance(old, InputError) or isinstance(new, InputError):
            return None
        self.tried.add(key)
        if isinstance(old, Trial) and isinstance(new, Trial):
            if self.target.is_constraint:
                return next((f for f in legality_of(case, old, new) if f.constraint == name), None)
            budget = min(_BUDGET_OF_A_TRY, max(1, self.purse.left))
            old, new = (each.outcome(name, self.as_odds, budget) for each in (old, new))
        if stopped := obstacle(case, name, old, new):
            self.is_sure &= not stopped.over_budget
            return None if stopped.over_budget else stopped
        if isinstance(old, RulewrightError) or are_equal(old, new):
            return None
        return Effect(case.rule, name, inputs, old, new)

    def _trial(self, side: Side, case: Case) -> Any:
        if not self.as_odds:
            return attempt(side, case, self.purse)
        try:
            return Trial(side, case.rule, case.inputs, self.purse)
        except RulewrightError as error:
            return error

    def _shrunk(self, domain: Domain, found: Found) -> Found:
        """Takes any simpler case that differs in the same way, until there is none."""
        self.purse.left = max(self.purse.left, _BUDGET_OF_A_TRY)
        while self.purse.left > 0:
            for inputs in domain.space.simpler(found.inputs):
                simpler = self._try(inputs, again=True) if self.purse.left > 0 else None
                if simpler and type(simpler) is type(found):
                    found = simpler
                    break
            else:
                break
        return found

    def _without_defaults(self, rule: str, inputs: Any) -> Any:
        if not isinstance(inputs, dict):
            return inputs
        kept = {}
        for name, value in inputs.items():
            declared = [(side.game, side.game.inputs[rule].get(name)) for side in self.sides]
            if not all(
                e and e.default is not None and typed(g, e, e.default) == value for g, e in declared
            ):
                each = declared[0][1]
                inner = nested_rule(each) if each else ""
                if inner and isinstance(value, list):
                    value = [self._without_defaults(inner, item) for item in value]
                kept[name] = self._without_defaults(inner, value) if inner else value
        return kept
