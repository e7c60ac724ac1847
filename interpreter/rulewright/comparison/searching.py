"""For each changed value, looks for a simplest case in which the two sides differ."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from rulewright.checker.model import Rule
from rulewright.checker.rules import nested_rule
from rulewright.checker.terms import Op, Term
from rulewright.comparison.cases import Case
from rulewright.comparison.domains import Domain, Incomparable, defaults_differ
from rulewright.comparison.effects import attempt, legality_of, obstacle
from rulewright.comparison.model import Change, Effect, Legality, Obstacle, Search
from rulewright.comparison.reach import DICE, Keys, input_key
from rulewright.comparison.sides import Purse, Side, Trial, are_equal, comparable
from rulewright.comparison.spaces import Fields
from rulewright.comparison.statements import frozen, typed
from rulewright.definitions.model import Key
from rulewright.language.tables import Table
from rulewright.source.errors import InputError, LimitError, RulewrightError

Found = Effect | Legality | Obstacle

_MOST_LISTED = 20_000
_FIRST_TRIES = 300
_FAILURES_TO_GIVE_UP = 50
# Most of these are even samples, so a difference on one input in 500 turns up some 15 times.
_MOST_SAMPLES = 10_000
_ENOUGH_TRIES = 3_000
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
        shared = set(comparable(*sides))
        anew = {name for name in sides[0].inputs if defaults_differ(old, new, rule, name)}
        for side, own in zip((old, new), sides, strict=True):
            for target, keys in _touched_in(side, own, shared, anew):
                touched.setdefault(target, set()).update(keys & changes.keys())
    return {
        target: [change for key, change in changes.items() if key in keys]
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
                ranked.append((rule != change._key[1], repeats, is_inner, Target(rule, name)))
    return [each[-1] for each in sorted(ranked)]


def _touched_in(
    side: Side, rule: Rule, shared: set[str], new_defaults: set[str]
) -> Iterator[tuple[Target, set[Key]]]:
    """An input, or a value that cannot be compared, hands its changes on to those that read it."""
    names = {v.slot: name for name, v in rule.values.items() if v.slot >= len(rule.inputs)}
    needs, marks = side.reach.of(rule), dict[int, set[Key]]()
    for place, (name, declared) in enumerate(rule.inputs.items()):
        scale = (declared.item or declared).type.scale
        marks[place] = {("scales", scale.name)} if scale else set()
        if name in new_defaults:
            marks[place] |= {input_key(rule.name, name), *side.reach.sheets_in_default(declared)}
    for step in rule.steps:
        keys = {step.part.definition.key} if step.part.definition else set()
        keys.update(key for term in step.term.walk() for key in _mentioned(side, term))
        keys.update(*(marks.get(n, ()) for n in step.term.reads if names.get(n) not in shared))
        marks[step.slot] = keys
    for name in shared:
        keys = marks.get(place, set()) if (place := rule.values[name].slot) in names else set()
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
    elif term.op is Op.PRESET:
        yield from side.reach.sheets_in(nested_rule(term.detail[0]), term.detail[1])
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
        self.failures = 0
        """How many tries failed on a side, perhaps for the sake of another value."""
        self.is_sure = True
        """No try so far was lost to the budget or to dice."""

    def search(self, changes: list[Change], known: list[Case]) -> Search:
        rule, name = self.target.rule, self.target.name
        needs = [side.needs(rule) for side in self.sides]
        found_in = [
            each.constraints if self.target.is_constraint else each.values for each in needs
        ]
        needed = frozenset().union(*(each.get(name, ()) for each in found_in))
        try:
            domain, found = self._explore(needed, known, varies_all=False)
            # An input that has no bearing on the value can still be what makes the rule fail.
            is_hindered = self.failures and self.purse.left > 0
            is_narrow = domain.space.size <= _MOST_LISTED or self.failures == len(self.tried)
            if is_hindered and is_narrow and not isinstance(found, Effect | Legality):
                domain, better = self._explore(needed, known, varies_all=True)
                found = better or found
        except Incomparable as error:
            return Search(rule, name, tuple(changes), 0, False, (), (str(error),))
        space, tried = domain.space, len(self.tried)
        is_small = space.size <= _MOST_LISTED
        if found:
            found = found if is_small and tried <= _FIRST_TRIES else self._shrunk(domain, found)
            found = replace(found, inputs=self._without_defaults(rule, found.inputs))
        varied = tuple(name for name, each in space.spaces.items() if each.size > 1)
        is_proved = is_small and domain.is_whole and self.is_sure and self.failures < tried
        return Search(
            rule,
            name,
            tuple(changes),
            tried,
            is_proved and not found,
            varied,
            tuple(domain.held),
            found,
        )

    def _explore(
        self, needed: Keys, known: list[Case], varies_all: bool
    ) -> tuple[Domain, Found | None]:
        domain, found = Domain(*self.sides, self.target.rule, needed, varies_all), None
        self.tried, self.failures = set(), 0
        self.is_sure = not self.target.is_constraint or DICE not in needed
        is_small = domain.space.size <= _MOST_LISTED
        start = self.purse.left
        for inputs in _listing(domain.space) if is_small else self._samples(domain, known):
            is_stuck = not varies_all and self.failures == len(self.tried) >= _FAILURES_TO_GIVE_UP
            if self.purse.left <= 0 or is_stuck:
                self.is_sure = False
                break
            # Where exact odds would allow too few tries, half of the budget goes on rolls.
            spent, wanted = start - self.purse.left, min(domain.space.size, _ENOUGH_TRIES)
            is_slow = spent * 2 > start and spent * wanted > start * len(self.tried)
            if self.as_odds and is_slow and self._rolls_alike(inputs):
                continue
            difference = self._try(inputs)
            # A case that fails on one side is a difference, but two answers tell more.
            if difference and not isinstance(difference, Obstacle):
                return domain, difference
            found = found or difference
        return domain, found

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

    def _rolls_alike(self, inputs: Any) -> bool:
        """The same dice on both sides show most differences, for far less work than the odds."""
        old, new = (self._trial(side, Case(self.target.rule, inputs, "")) for side in self.sides)
        if not isinstance(old, Trial) or not isinstance(new, Trial):
            return False
        name, dice = self.target.name, len(self.tried)
        if old.rolled(name, dice) != new.rolled(name, dice):
            return False
        self.purse.left -= _WORK_OF_A_TRY
        self.tried.add(frozen(inputs))
        self.is_sure = False
        return True

    def _try(self, inputs: Any, again: bool = False) -> Found | None:
        self.purse.left -= _WORK_OF_A_TRY
        if (key := frozen(inputs)) in self.tried and not again:
            return None
        case, name = Case(self.target.rule, inputs, ""), self.target.name
        old, new = (self._trial(side, case) for side in self.sides)
        if isinstance(old, InputError) or isinstance(new, InputError):
            self.is_sure &= type(old) is type(new)
            return None
        self.tried.add(key)
        has_run = isinstance(old, Trial) and isinstance(new, Trial)
        if isinstance(old, Trial) and isinstance(new, Trial):
            if self.target.is_constraint:
                return next((f for f in legality_of(case, old, new) if f.constraint == name), None)
            budget = min(_BUDGET_OF_A_TRY, max(1, self.purse.left))
            old, new = (each.outcome(name, self.as_odds, budget) for each in (old, new))
        errors = [each for each in (old, new) if isinstance(each, RulewrightError)]
        if (self.as_odds or not has_run) and any(not isinstance(e, LimitError) for e in errors):
            self.failures += 1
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
