"""For each changed value, looks for a simplest case in which the two sides differ."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any

from rulewright.comparison.cases import Case, accepted
from rulewright.comparison.domains import Domain, Incomparable
from rulewright.comparison.proofs import Proof, prove
from rulewright.comparison.report import Change, Effect, Legality, Obstacle, OneSided, Search
from rulewright.comparison.sides import Purse, Side
from rulewright.comparison.simplest import shrunk, with_fewest_inputs
from rulewright.comparison.targets import Target
from rulewright.comparison.tries import Found, Judge, Tries
from rulewright.search.spaces import Fields

_MOST_LISTED = 20_000
_FIRST_TRIES = 300
_TRIES_BEFORE_A_PROOF = 30
_FAILURES_TO_GIVE_UP = 50
# Most of these are even samples, so a difference on one input in 500 turns up some 15 times.
_MOST_SAMPLES = 10_000
_ENOUGH_TRIES = 3_000
_WORK_OF_AN_INPUT = 30
_OTHER_ROLLS = "the same odds may come from other rolls, and so go differently with other values"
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
        self.sides, self.target, self.purse = (old, new), target, purse
        self.tries = Tries(self.sides, target, purse, counts)
        self.share, self.proof = purse.left, Proof()

    def search(self, changes: list[Change], known: list[Case]) -> Search:
        search = self._with_any_inputs(changes, known)
        self.purse.left -= self.tries.borrowed
        return search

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
        self.tries.is_one_sided = True
        wider = self._search(blank, known)
        if not isinstance(wider.found, Effect | Legality):
            return (
                replace(wider, found=None, covers_shared=False)
                if wider.tried or wider.limit
                else search
            )
        old, new = (accepted(side.game, [blank.rule], wider.found.inputs) for side in self.sides)
        if old == new:
            return wider
        return replace(search, one_sided=OneSided(wider.found, old, new))

    def _domain(self, varies_all: bool, takes_own: bool) -> Domain:
        domain = Domain(*self.sides, self.target.rule, self.tries.needed, varies_all, takes_own)
        self.purse.left -= _WORK_OF_AN_INPUT * domain.inputs_seen
        return domain

    def _search(self, blank: Search, known: list[Case]) -> Search:
        self.tries.wants_legal = False
        try:
            domain, found = self._explore(known, varies_all=False)
            # An input that has no bearing on the value can still be what makes the rule fail.
            is_hindered = self.tries.failures and self.purse.left > 0
            is_narrow = domain.space.size <= _MOST_LISTED or self.tries.failures == len(
                self.tries.tried
            )
            if is_hindered and is_narrow and not isinstance(found, Effect | Legality):
                domain, better = self._explore(known, varies_all=True)
                found = better or found
        except Incomparable as error:
            return replace(blank, held=(str(error),))
        space, tried, proof = domain.space, len(self.tries.tried), self.proof
        is_small = space.size <= _MOST_LISTED
        is_listed = is_small and self.tries.is_sure and self.tries.failures < tried and not found
        is_listed = is_listed and self.tries.compared > 0
        bounds = proof.bounds + (_ONLY_SHARED,) * (proof.is_equal and not domain.is_whole)
        search = replace(
            blank,
            tried=tried if is_listed else self.tries.compared,
            exhaustive=is_listed and domain.is_whole,
            varied=tuple(name for name, each in space.spaces.items() if each.size > 1),
            held=tuple(domain.held),
            covers_shared=is_listed,
        )
        if found:
            is_simplest = is_small and tried <= _FIRST_TRIES and not proof.found
            found = self._simplest(domain, found, known, is_simplest)
            found = with_fewest_inputs(self.tries, found)
            return replace(search, found=found, tried=max(1, search.tried))
        if proof.is_equal and not bounds:
            return replace(search, proved=True)
        limit = self.tries.limit if self.tries.compared else self.tries.failure
        search = replace(search, limit=None if bounds else limit)
        if search.exhaustive and self.tries.shares_dice:
            return replace(search, unproved=_OTHER_ROLLS)
        return replace(search, proved=search.exhaustive, bounds=bounds, unproved=proof.unproved)

    def _simplest(
        self, domain: Domain, found: Found, known: list[Case], is_simplest: bool
    ) -> Found:
        """One that is legal on both sides, if there is one."""
        self.tries.wants_legal = isinstance(
            found, Legality if self.target.is_constraint else Effect
        )
        if self.tries.wants_legal and not self.tries.is_legal(found.inputs):
            self.tries.borrow()
            with suppress(Incomparable):
                wider, legal = self._explore(
                    [self.tries.case(found.inputs), *known], varies_all=True
                )
                if isinstance(legal, Effect | Legality):
                    return shrunk(self.tries, wider.space, legal)
            self.tries.wants_legal = False
        return found if is_simplest else shrunk(self.tries, domain.space, found)

    def _explore(self, known: list[Case], varies_all: bool) -> tuple[Domain, Found | None]:
        """A few tries find most differences. Then the solver is asked, and then the tries go on."""
        domain = self._domain(varies_all, self.tries.is_one_sided)
        self.tries.start_again()
        self.proof = Proof()
        is_small = domain.space.size <= _MOST_LISTED
        cases = iter(_listing(domain.space) if is_small else self._samples(domain, known))
        first = cases if is_small else islice(cases, _TRIES_BEFORE_A_PROOF)
        found = self._first_among(first, domain, varies_all)
        if isinstance(found, Effect | Legality) or (
            is_small and self.tries.is_sure and not self.tries.shares_dice
        ):
            return domain, found
        if not found:
            self.proof = prove(self.tries, domain.space, self.share)
            self.tries.borrowed += self.proof.work
            found = self.proof.found
        is_settled = self.proof.is_equal and (self.tries.wants_legal or not self.proof.bounds)
        if isinstance(found, Effect | Legality) or is_settled:
            return domain, found
        rest = islice(
            cases, _FIRST_TRIES if self.tries.wants_legal or self.proof.is_equal else None
        )
        later = self._first_among(rest, domain, varies_all)
        return domain, later if isinstance(later, Effect | Legality) else found or later

    def _first_among(self, cases: Iterable[Any], domain: Domain, varies_all: bool) -> Found | None:
        found, start = None, self.purse.left
        for inputs in cases:
            is_stuck = (
                not varies_all
                and self.tries.failures == len(self.tries.tried) >= _FAILURES_TO_GIVE_UP
            )
            if self.purse.left <= 0 or is_stuck:
                self.tries.is_sure = False
                break
            # Where exact odds would allow too few tries, half of the budget goes on rolls.
            spent, wanted = start - self.purse.left, min(domain.space.size, _ENOUGH_TRIES)
            is_slow = spent * 2 > start and spent * wanted > start * len(self.tries.tried)
            if self.tries.as_odds and is_slow and self.tries.rolls_alike(inputs):
                continue
            difference = self.tries.at(inputs)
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
