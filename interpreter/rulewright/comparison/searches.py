"""Shares a budget among the searches, and gives each value one verdict."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from rulewright.comparison.cases import Case, accepted
from rulewright.comparison.effects import Observer
from rulewright.comparison.left_out import acting
from rulewright.comparison.needs import DICE
from rulewright.comparison.probes import name_of
from rulewright.comparison.report import (
    FEW_CHANGES,
    Change,
    Effect,
    Legality,
    Obstacle,
    OneSided,
    Search,
)
from rulewright.comparison.searcher import Searcher
from rulewright.comparison.sides import Purse
from rulewright.comparison.sizes import size_of
from rulewright.comparison.steps import Steps
from rulewright.comparison.targets import Target, targets_downstream
from rulewright.ir.value_remarks import remarks_on

_WORK_OF_TRACING = 25
_MOST_DOWNSTREAM = 6
_LEAST_FOR_A_FIGHT = 1_000_000
_MOST_UNSHOWN, _FOR_AN_UNSHOWN_CHANGE = 4, 1_500_000


class Searches:
    def __init__(
        self, observer: Observer, cases: list[Case], wanted: Callable[[Target], bool], budget: int
    ) -> None:
        self.observer, self.cases, self.wanted, self.left = observer, cases, wanted, budget
        self.sides = observer.old, observer.new
        self.done: dict[Target, Search] = {}
        self.searched_for: dict[Change, list[Target]] = defaultdict(list)
        self.shown: set[Change] = set()
        self.known: dict[Target, list[Effect | Legality]] = defaultdict(list)
        self.stopped: dict[str, Obstacle] = {}

    def learn(self, differences: Iterable[Effect | Legality], stops: Iterable[Obstacle]) -> None:
        """What other cases have shown, which no search may deny."""
        for each in differences:
            self.known[Target(each.rule, name_of(each), isinstance(each, Legality))].append(each)
        self.stopped |= {each.rule: each for each in stops if each.over_budget}

    def run(self, touched: dict[Target, list[Change]], steps: Steps) -> list[Search]:
        if self.known and len(self.observer.changes) > FEW_CHANGES:
            self.left //= 2  # Its searches are only for `--all`, and for the changes yet unseen.
        targets = {target: own for target, own in touched.items() if self.wanted(target)}
        for number, (target, own) in enumerate(steps.counted(targets.items())):
            # One case is enough for a scale, table, constant or input that many values read.
            if not all(each in self.shown and _is_shared(each) for each in own):
                self._search(target, own, len(targets) - number)
        searches = list(self.done.values())
        is_narrowed = len(targets) < len(touched)
        open_ = [c for c in self.observer.changes.values() if self._needs_more(c, is_narrowed)]
        open_.sort(key=lambda each: each.key)  # The same with the sides swapped.
        for number, change in enumerate(steps.counted(open_)):
            searches += self._follow(change, len(open_) - number)
        return searches

    def of_the_unshown(self) -> list[Search]:
        """A value's search ends at its first difference, which may show only one of its changes."""
        known = (each for found in self.known.values() for each in found)
        self.shown.update(each.causes[0] for each in known if len(each.causes) == 1)
        unshown = {
            change: target
            for change in acting([c for c in self.observer.changes.values() if c not in self.shown])
            for target in self.searched_for[change] or self._searched_readers(change)
            if self.done[target].difference and not self._is_a_fight(target)
        }
        found = []
        self.left = min(self.left, _MOST_UNSHOWN * _FOR_AN_UNSHOWN_CHANGE)
        for change, target in sorted(unshown.items(), key=lambda each: each[0].key):
            if self.left > 0 and change not in self.shown:
                share = min(self.left, _FOR_AN_UNSHOWN_CHANGE)
                found.append(search := self._searched(target, [change], share))
                self.shown.update(search.difference.causes if search.difference else ())
        return found

    def settled(self, search: Search) -> Search:
        """A value that moves in any case has a difference, whatever its search came to."""
        known = [
            each
            for is_constraint in (False, True)
            for each in self.known.get(Target(search.rule, search.value, is_constraint), ())
        ]
        if search.verdict == "differs" or not known:
            return search
        found = replace(_most_telling(known, search.changes), case="")
        old, new = (accepted(side.game, [found.rule], found.inputs) for side in self.sides)
        return Search(
            search.rule,
            search.value,
            search.changes,
            max(1, search.tried),
            False,
            search.varied,
            search.held,
            found if old == new else None,
            one_sided=None if old == new else OneSided(found, old, new),
            label=search.label,
        )

    def proves_all_equal(self) -> bool:
        """Values with the same odds may go together differently, so their readers count too."""

        def is_harmless(change: Change) -> bool:
            own = self.searched_for[change] or self._searched_readers(change)
            readers = targets_downstream(*self.sides, change) if self._rolls(own) else []
            return bool(own) and all(t in self.done for t in readers if self.wanted(t))

        are_proved = all(each.verdict == "equal" for each in self.done.values())
        changes = self.observer.changes.values()
        return are_proved and not self.known and all(map(is_harmless, changes))

    def _searched_readers(self, change: Change) -> list[Target]:
        reached = (Target(*each.partition(".")[::2]) for each in change.affects)
        return [each for each in reached if each in self.done]

    def _is_a_fight(self, target: Target) -> bool:
        return any(s.game.rule(target.rule).repeat for s in self.sides) and self._rolls([target])

    def _rolls(self, targets: Iterable[Target]) -> bool:
        needs = (s.needs(t.rule).values.get(t.name, ()) for t in targets for s in self.sides)
        return any(DICE in keys for keys in needs)

    def _needs_more(self, change: Change, is_narrowed: bool) -> bool:
        """Values with the same odds can go together differently, which only their readers show."""
        own = self.searched_for[change]
        searches = (self.done[target] for target in own)
        if change in self.shown or any(e.found or e.held or e.one_sided for e in searches):
            return False
        if not own:  # It is in another rule than the one asked for, or has no value of its own.
            is_whole = len(change.key) == 2 and change.key[0] == "rules"
            return is_narrowed or not (is_whole or change.key[2:3] == ("inputs",))
        return self._rolls(own)

    def _follow(self, change: Change, waiting: int) -> list[Search]:
        """The first search downstream that shows the change, or else one to say that it looked."""
        if change in self.shown:
            return []
        is_told = bool(self.searched_for[change])
        reached = targets_downstream(*self.sides, change)
        targets = [t for t in reached if self.wanted(t) and t not in self.done][:_MOST_DOWNSTREAM]
        for number, target in enumerate(targets):
            search = self._search(target, [change], waiting * (len(targets) - number))
            if change in self.shown:
                return [search]
        empty = [self.done[t] for t in targets if not self.done[t].found]
        return [] if is_told else sorted(empty, key=lambda each: not each.tried)[:1]

    def _search(self, target: Target, own: list[Change], waiting: int) -> Search:
        share = max(0, self.left) // waiting
        rules = [side.game.rule(target.rule) for side in self.sides]
        search = Search(target.rule, target.name, tuple(own), 0, False, (), ())
        stop = self.stopped.get(target.rule)
        is_a_fight = self._is_a_fight(target)
        is_a_long_fight = is_a_fight and stop
        # A long diff has no work to spare for a fight, or to make a known case simpler.
        is_a_luxury = target in self.known or (is_a_fight and share < _LEAST_FOR_A_FIGHT)
        if not is_a_long_fight and not (is_a_luxury and len(self.observer.changes) > FEW_CHANGES):
            search = self._searched(target, own, share)
        search = self.settled(search)
        # The few short fights that fit the budget say nothing of the whole one that did not.
        if stop and (is_a_long_fight or stop.value == target.name) and search.verdict != "differs":
            search = replace(search, limit=search.limit or stop)
        if not target.is_constraint:
            was, now = (remarks_on(each, target.name).label for each in rules)
            search = replace(search, label=now or was)
        found = search.one_sided.found if search.one_sided else search.found
        if found:
            self.shown.update(own if isinstance(found, Obstacle) else {*own} & {*found.causes})
        self.done[target] = search
        for each in own:
            self.searched_for[each].append(target)
        return search

    def _searched(self, target: Target, own: list[Change], share: int) -> Search:
        purse = Purse(share)
        known = [case for case in self.cases if case.rule == target.rule]

        size = sum(side.game.rule(target.rule).size for side in self.sides)

        def is_own(found: Effect | Legality, is_one_sided: bool) -> bool:
            purse.left -= _WORK_OF_TRACING * size
            causes = self.observer.causes(found, is_one_sided)
            return not causes or not set(own).isdisjoint(causes)

        search = Searcher(*self.sides, target, purse).search(own, known)
        # What another change does to this value must not hide what its own changes do.
        if search.difference and not is_own(search.difference, bool(search.one_sided)):
            purse.left = max(purse.left, share // 2)
            closer = Searcher(*self.sides, target, purse, is_own).search(own, known)
            search = closer if closer.found or closer.one_sided else search
        self.left -= max(0, share - purse.left)
        if isinstance(search.found, Effect | Legality):
            causes = self.observer.causes(search.found) or tuple(own)
            return replace(search, found=replace(search.found, causes=causes))
        if search.one_sided:
            found = search.one_sided.found
            found = replace(found, causes=self.observer.causes(found, True) or tuple(own))
            return replace(search, one_sided=replace(search.one_sided, found=found))
        return search


def _most_telling(known: Sequence[Effect | Legality], own: Sequence[Change]) -> Effect | Legality:
    changes = set(own)
    return max(known, key=lambda each: (not changes.isdisjoint(each.causes), size_of(each)))


def _is_shared(change: Change) -> bool:
    return change.key[0] != "rules" or change.key[2:3] == ("inputs",)
