"""For each changed value, looks for a simplest case in which the two sides differ."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from rulewright.checker.typed_inputs import typed
from rulewright.comparison.cases import Case, accepted, likeliest
from rulewright.comparison.domains import Domain, Incomparable
from rulewright.comparison.effects import attempt, effect, obstacle
from rulewright.comparison.legality import legality_of
from rulewright.comparison.needs import DICE
from rulewright.comparison.proofs import Found, Proof, prove
from rulewright.comparison.report import Change, Effect, Legality, Obstacle, OneSided, Search
from rulewright.comparison.sides import Purse, Side, Trial, are_equal
from rulewright.comparison.statements import frozen
from rulewright.comparison.targets import Target
from rulewright.diagnostics.errors import InputError, LimitError, RulewrightError
from rulewright.search.spaces import Fields

Judge = Callable[[Effect | Legality, bool], bool]
"""Takes a difference, and whether its inputs are one side's own."""

_MOST_LISTED = 20_000
_FIRST_TRIES = 300
_TRIES_BEFORE_A_PROOF = 30
_FAILURES_TO_GIVE_UP = 50
# Most of these are even samples, so a difference on one input in 500 turns up some 15 times.
_MOST_SAMPLES = 10_000
_ENOUGH_TRIES = 3_000
_WORK_OF_A_TRY = 400
_WORK_OF_AN_INPUT = 30
_WORK_OF_JUDGING = 30_000
_BUDGET_OF_A_TRY = 1_000_000
_ONLY_SHARED = "both sides accept the inputs"


def _listing(space: Fields) -> list[Any]:
    """The simplest first. The rest are shuffled, in case the budget does not reach the end."""
    every = list(space.every())
    rest = every[_FIRST_TRIES:]
    return every[:_FIRST_TRIES] + Random(0).sample(rest, len(rest))


class Searcher:
    def __init__(
        self, old: Side, new: Side, target: Target, purse: Purse, counts: Judge | None = None
    ) -> None:
        """With `counts`, only the differences that it accepts are looked for."""
        self.counts = counts
        self.sides, self.target, self.purse = (old, new), target, purse
        rule, name = target.rule, target.name
        self.as_odds = not target.is_constraint and any(s.rolls_for(rule, name) for s in self.sides)
        needs = [side.needs(rule) for side in self.sides]
        found_in = [each.constraints if target.is_constraint else each.values for each in needs]
        self.needed = frozenset().union(*(each.get(name, ()) for each in found_in))
        self.is_one_sided = False
        """Inputs and choices that only one side has are varied too."""
        self.share, self.borrowed = purse.left, 0
        """Work beyond its share is paid for at the end, so that it does not cut the tries short."""
        self.wants_legal = False
        self.proof = Proof()
        self.tried: set[Any] = set()
        self.failures = 0
        """How many tries failed on a side, perhaps for the sake of another value."""
        self.limited: list[Obstacle] = []
        self.is_sure = True
        """No try so far was lost to the budget or to dice."""

    def search(self, changes: list[Change], known: list[Case]) -> Search:
        search = self._with_any_inputs(changes, known)
        self.purse.left -= self.borrowed
        return search

    def _borrow(self) -> None:
        """A difference that is found is worth simplifying, whatever is left."""
        self.borrowed += (lacking := max(0, _BUDGET_OF_A_TRY - self.purse.left))
        self.purse.left += lacking

    def _with_any_inputs(self, changes: list[Change], known: list[Case]) -> Search:
        """First with the inputs that both sides have, and failing that with those of one."""
        blank = Search(self.target.rule, self.target.name, tuple(changes), 0, False, (), ())
        if self.purse.left <= 0:
            return blank
        try:
            has_more = self._domain(varies_all=False, takes_own=True).is_one_sided
        except Incomparable:
            has_more = False
        spare = self.purse.left // 2 if has_more else 0
        self.purse.left -= spare
        search = self._search(blank, known)
        self.purse.left += spare
        if search.found or not has_more:
            return search
        self.is_one_sided = True
        wider = self._search(blank, known)
        if not isinstance(wider.found, Effect | Legality):
            return replace(wider, found=None, covers_shared=False) if wider.tried else search
        old, new = (accepted(side.game, [blank.rule], wider.found.inputs) for side in self.sides)
        if old == new:
            return wider
        return replace(search, one_sided=OneSided(wider.found, old, new))

    def _domain(self, varies_all: bool, takes_own: bool) -> Domain:
        domain = Domain(*self.sides, self.target.rule, self.needed, varies_all, takes_own)
        self.purse.left -= _WORK_OF_AN_INPUT * domain.inputs_seen
        return domain

    def _search(self, blank: Search, known: list[Case]) -> Search:
        self.wants_legal = False
        try:
            domain, found = self._explore(known, varies_all=False)
            # An input that has no bearing on the value can still be what makes the rule fail.
            is_hindered = self.failures and self.purse.left > 0
            is_narrow = domain.space.size <= _MOST_LISTED or self.failures == len(self.tried)
            if is_hindered and is_narrow and not isinstance(found, Effect | Legality):
                domain, better = self._explore(known, varies_all=True)
                found = better or found
        except Incomparable as error:
            return replace(blank, held=(str(error),))
        space, tried, proof = domain.space, len(self.tried), self.proof
        is_small = space.size <= _MOST_LISTED
        is_listed = is_small and self.is_sure and self.failures < tried and not found
        bounds = proof.bounds + (_ONLY_SHARED,) * (proof.is_equal and not domain.is_whole)
        search = replace(
            blank,
            tried=max(0, tried - len(self.limited)),
            exhaustive=is_listed and domain.is_whole,
            varied=tuple(name for name, each in space.spaces.items() if each.size > 1),
            held=tuple(domain.held),
            covers_shared=is_listed,
            limit=self.limited[0] if 0 < tried <= len(self.limited) else None,
        )
        if found:
            is_simplest = is_small and tried <= _FIRST_TRIES and not proof.found
            return replace(search, found=self._simplest(domain, found, known, is_simplest))
        is_proved = search.exhaustive or (proof.is_equal and not bounds)
        return replace(search, proved=is_proved, bounds=bounds, unproved=proof.unproved)

    def _simplest(
        self, domain: Domain, found: Found, known: list[Case], is_simplest: bool
    ) -> Found:
        """One that is legal on both sides, if there is one."""
        self.wants_legal = not isinstance(found, Obstacle)
        if self.wants_legal and not self._is_legal(*self._trials(self._case(found.inputs))):
            self._borrow()
            with suppress(Incomparable):
                wider, legal = self._explore([self._case(found.inputs), *known], varies_all=True)
                if isinstance(legal, Effect | Legality):
                    return self._fewest_inputs(self._shrunk(wider, legal))
            self.wants_legal = False
        return self._fewest_inputs(found if is_simplest else self._shrunk(domain, found))

    def _explore(self, known: list[Case], varies_all: bool) -> tuple[Domain, Found | None]:
        """A few tries find most differences. Then the solver is asked, and then the tries go on."""
        domain = self._domain(varies_all, self.is_one_sided)
        self.tried, self.failures, self.limited, self.proof = set(), 0, [], Proof()
        self.is_sure = not self.target.is_constraint or DICE not in self.needed
        is_small = domain.space.size <= _MOST_LISTED
        tries = iter(_listing(domain.space) if is_small else self._samples(domain, known))
        first = tries if is_small else islice(tries, _TRIES_BEFORE_A_PROOF)
        found = self._first_among(first, domain, varies_all)
        if isinstance(found, Effect | Legality) or (is_small and self.is_sure):
            return domain, found
        if not found:
            replay = partial(self._try, again=True)
            work = self.share
            self.proof = prove(
                self.sides, self.target, domain.space, work, replay, self.wants_legal
            )
            self.borrowed += self.proof.work
            found = self.proof.found
        is_settled = self.proof.is_equal and (self.wants_legal or not self.proof.bounds)
        if isinstance(found, Effect | Legality) or is_settled:
            return domain, found
        rest = islice(tries, _FIRST_TRIES if self.wants_legal else None)
        later = self._first_among(rest, domain, varies_all)
        return domain, later if isinstance(later, Effect | Legality) else found or later

    def _first_among(self, tries: Iterable[Any], domain: Domain, varies_all: bool) -> Found | None:
        found, start = None, self.purse.left
        for inputs in tries:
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
                return difference
            found = found or difference
        return found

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
        old, new = self._trials(self._case(inputs))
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
        found = self._difference(inputs, again)
        if not self.counts or not found:
            return found
        self.purse.left -= _WORK_OF_JUDGING
        is_wanted = not isinstance(found, Obstacle) and self.counts(found, self.is_one_sided)
        return found if is_wanted else None

    def _difference(self, inputs: Any, again: bool) -> Found | None:
        self.purse.left -= _WORK_OF_A_TRY
        if (key := frozen(inputs)) in self.tried and not again:
            return None
        case, name = self._case(inputs), self.target.name
        old, new = self._trials(case)
        if isinstance(old, InputError) or isinstance(new, InputError):
            self.is_sure &= type(old) is type(new)
            return None
        self.tried.add(key)
        has_run = isinstance(old, Trial) and isinstance(new, Trial)
        if isinstance(old, Trial) and isinstance(new, Trial):
            budget = min(_BUDGET_OF_A_TRY, max(1, self.purse.left))
            if self.wants_legal and not self._is_legal(old, new):
                return None
            if self.target.is_constraint:
                flips = legality_of(case, old, new, budget)
                return next((each for each in flips if each.constraint == name), None)
            trials = old, new
            old, new = (each.outcome(name, self.as_odds, budget) for each in trials)
            if not self.as_odds and not are_equal(old, new):
                failures = [each.failure_in_play() for each in trials]
                if any(failures):  # `eval` could not show this case.
                    old, new = failures
                    has_run = False
        errors = [each for each in (old, new) if isinstance(each, RulewrightError)]
        if (self.as_odds or not has_run) and any(not isinstance(e, LimitError) for e in errors):
            self.failures += 1
        if stopped := obstacle(case, name, old, new):
            self.is_sure &= not stopped.over_budget
            self.limited += [stopped] * stopped.over_budget
            return None if stopped.over_budget else stopped
        if isinstance(old, RulewrightError) or are_equal(old, new):
            return None
        return effect(case, self.sides, name, old, new)

    def _is_legal(self, *trials: Trial) -> bool:
        """On both sides; for a constraint, on one."""
        try:
            legal = [not each.violations() for each in trials]
        except RulewrightError:
            return False
        return any(legal) if self.target.is_constraint else all(legal)

    def _case(self, inputs: Any) -> Case:
        return Case(self.target.rule, inputs, "", is_one_sided=self.is_one_sided)

    def _trials(self, case: Case) -> list[Any]:
        return [attempt(side, case, self.purse, runs=not self.as_odds) for side in self.sides]

    def _shrunk(self, domain: Domain, found: Found) -> Found:
        """Takes any simpler case that differs in the same way, until there is none."""
        self._borrow()
        while self.purse.left > 0:
            for inputs in domain.space.simpler(found.inputs):
                simpler = self._try(inputs, again=True) if self.purse.left > 0 else None
                if simpler and type(simpler) is type(found):
                    found = simpler
                    break
            else:
                break
        return found

    def _fewest_inputs(self, found: Found) -> Found:
        """Leaves out each input that is at its default, or whose default shows a difference too."""
        rule = self.target.rule
        kept = self._without_defaults([rule], found.inputs)
        found = replace(found, inputs=kept)
        self._borrow()
        for name in kept if isinstance(kept, dict) else ():
            declared = [side.game.inputs[rule].get(name) for side in self.sides]
            if all(each and each.default is not None and each.type.rules for each in declared):
                inputs = {key: value for key, value in kept.items() if key != name}
                fewer = self._try(inputs, again=True)
                if fewer and type(fewer) is type(found):
                    found, kept = fewer, inputs
        return found

    def _without_defaults(self, rules: Sequence[str], inputs: Any) -> Any:
        if isinstance(inputs, list):
            return [self._without_defaults(rules, item) for item in inputs]
        if not isinstance(inputs, dict) or not rules:
            return inputs
        kept, rule = {}, likeliest(self.sides[0].game, rules, inputs)
        for name, value in inputs.items():
            declared = [(side.game, side.game.inputs[rule].get(name)) for side in self.sides]
            having = [(game, each) for game, each in declared if each]
            if not having or not all(
                e.default is not None and typed(g, e, e.default) == value for g, e in having
            ):
                ours, theirs = (each.nested_rules if each else () for _, each in declared)
                kept[name] = self._without_defaults([n for n in ours if n in theirs], value)
        # Of an `either`, what is left out may be what tells its rules apart.
        is_telling = any(
            kept.keys() <= self.sides[0].game.inputs[n].keys() for n in {*rules} - {rule}
        )
        return inputs if is_telling else kept
