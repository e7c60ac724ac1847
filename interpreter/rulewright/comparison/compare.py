"""Chains the four questions of a comparison, and shares the work budget among them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from rulewright.comparison.cases import Case, gather_cases, named_apart
from rulewright.comparison.changes import find_changes
from rulewright.comparison.effects import Observer
from rulewright.comparison.findings import gather_findings
from rulewright.comparison.needs import DICE
from rulewright.comparison.report import Change, Comparison, Effect, Legality, Search
from rulewright.comparison.searcher import Searcher
from rulewright.comparison.sides import Purse, Side
from rulewright.comparison.statements import Statements, one_line
from rulewright.comparison.targets import Target, find_targets, targets_downstream
from rulewright.comparison.topics import are_related, line_up
from rulewright.definitions.definition import Key
from rulewright.diagnostics.watch import Item, Progress
from rulewright.runtime.program import Program

# Shares of the budget. One costly question, such as a whole fight, must leave room for the rest.
_FOR_ONE_QUESTION = 12
_FOR_THE_SEARCHES = 2
_MOST_DOWNSTREAM = 6


def compare(
    programs: tuple[Program, Program],
    own_cases: Sequence[Case],
    rule: str | None,
    value: str | None,
    budget: int,
    progress: Progress | None,
) -> Comparison:
    before, after = (Statements(program.game) for program in programs)
    found, rewordings = find_changes(before, after)
    old, new = (Side(program, found) for program in programs)
    changes = _with_reach(found, old, new, rule, value)
    rewordings = [each for each in rewordings if rule is None or each.key[:2] == ("rules", rule)]
    names = programs[0].target, programs[1].target
    plain = Comparison(
        *names, True, tuple(changes.values()), tuple(rewordings), about=_aim(old, new)
    )
    if not are_related(before, after):
        plain = replace(plain, related=False, topics=tuple(line_up(before, after, rule)))
    if not changes or not (plain.related or own_cases):
        return plain
    cases = gather_cases(old.game, new.game, own_cases) if plain.related else named_apart(own_cases)
    cases = [case for case in cases if rule in (None, case.rule)]
    # Cheap rules go first, so that a fight cannot use up the budget before they are reached.
    cases.sort(key=lambda case: any(side.game.rule(case.rule).repeat for side in (old, new)))
    for_one = budget // (2 if rule else _FOR_ONE_QUESTION)
    purse = Purse(budget)
    observer = Observer(old, new, changes, purse, for_one, value)
    targets = find_targets(old, new, changes) if plain.related else {}
    steps = _Steps(progress, len(cases) + len(targets) + len(changes))
    observed = observer.observe(steps.counted(cases))
    left = max(purse.left, budget // _FOR_THE_SEARCHES)
    findings = gather_findings(observed, cases, (old, new))
    searches = _Searches(observer, cases, rule, left).run(targets, steps) if plain.related else []
    return replace(
        plain,
        effects=(
            *(effect for finding in findings for effect in finding.effects),
            *(search.found for search in searches if isinstance(search.found, Effect)),
        ),
        legality=tuple(each for finding in findings for each in finding.legality),
        findings=tuple(findings),
        searches=tuple(searches),
        obstacles=tuple(observed.obstacles),
        cases_run=observed.cases_run,
        cases_not_run=len(cases) - observed.cases_run,
    )


def _aim(old: Side, new: Side) -> str:
    """What the one variant that the new side adds says that it is for."""
    known = {layer.name for layer in old.game.merged.layers}
    added = [layer for layer in new.game.merged.layers if layer.name not in known]
    return one_line(added[0].about) if len(added) == 1 and added[0].parents else ""


def _with_reach(
    changes: list[Change], old: Side, new: Side, rule: str | None, value: str | None
) -> dict[Key, Change]:
    """The changes with what each affects. With a rule, only those that bear on it."""
    reached: dict[Key, set[str]] = {change.key: set() for change in changes}
    guards: dict[Key, set[str]] = {key: set() for key in reached}
    bearing: set[Key] = set()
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
            if name == rule and not value:
                bearing.update(*needs.constraints.values())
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


@dataclass
class _Steps:
    """Tells `progress` of each case, and each search, that is finished."""

    progress: Progress | None
    total: int
    done: int = 0

    def counted(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            yield item
            self.done += 1
            if self.progress:
                self.progress(self.done, self.total)


@dataclass
class _Searches:
    observer: Observer
    cases: list[Case]
    rule: str | None
    left: int
    done: dict[Target, Search] = field(default_factory=dict)
    shown: set[Change] = field(default_factory=set)

    def run(self, touched: dict[Target, list[Change]], steps: _Steps) -> list[Search]:
        targets = {target: own for target, own in touched.items() if self._wanted(target)}
        for number, (target, own) in enumerate(steps.counted(targets.items())):
            # One case is enough for a scale, table, constant or input that many values read.
            if not all(each in self.shown and _is_shared(each) for each in own):
                self._search(target, own, len(targets) - number)
        searches = list(self.done.values())
        open_ = [each for each in self.observer.changes.values() if self._needs_more(each)]
        for number, change in enumerate(steps.counted(open_)):
            searches += self._follow(change, len(open_) - number)
        return searches

    def _wanted(self, target: Target) -> bool:
        return self.rule in (None, target.rule) and self.observer.only_value in (None, target.name)

    def _needs_more(self, change: Change) -> bool:
        """Values with the same odds can go together differently, which only their readers show."""
        own = {target: each for target, each in self.done.items() if change in each.changes}
        if change in self.shown or any(e.found or e.held or e.one_sided for e in own.values()):
            return False
        if not own:  # It is in another rule than the one asked for, or has no value of its own.
            is_whole = len(change.key) == 2 and change.key[0] == "rules"
            return bool(self.rule) or not (is_whole or change.key[2:3] == ("inputs",))
        sides = self.observer.old, self.observer.new
        return any(DICE in s.needs(t.rule).values.get(t.name, ()) for t in own for s in sides)

    def _follow(self, change: Change, waiting: int) -> list[Search]:
        """The first search downstream that shows the change, or else one to say that it looked."""
        if change in self.shown:
            return []
        is_told = any(change in each.changes for each in self.done.values())
        reached = targets_downstream(self.observer.old, self.observer.new, change)
        targets = [t for t in reached if self._wanted(t) and t not in self.done][:_MOST_DOWNSTREAM]
        for number, target in enumerate(targets):
            search = self._search(target, [change], waiting * (len(targets) - number))
            if change in self.shown:
                return [search]
        empty = [self.done[t] for t in targets if self.done[t].tried and not self.done[t].found]
        return [] if is_told else empty[:1]

    def _search(self, target: Target, own: list[Change], waiting: int) -> Search:
        purse = Purse(share := max(0, self.left) // waiting)
        known = [case for case in self.cases if case.rule == target.rule]
        sides = self.observer.old, self.observer.new

        def is_own(found: Effect | Legality, is_one_sided: bool) -> bool:
            causes = self.observer.causes(found, is_one_sided)
            return not causes or not set(own).isdisjoint(causes)

        search = Searcher(*sides, target, purse).search(own, known)
        # What another change does to this value must not hide what its own changes do.
        if isinstance(search.found, Effect | Legality) and not is_own(search.found, False):
            purse.left = max(purse.left, share // 2)
            closer = Searcher(*sides, target, purse, is_own).search(own, known)
            search = closer if closer.found or closer.one_sided else search
        self.left -= max(0, share - purse.left)
        if isinstance(search.found, Effect | Legality):
            causes = self.observer.causes(search.found) or tuple(own)
            search = replace(search, found=replace(search.found, causes=causes))
            self.shown.update(each for each in own if each in causes)
        elif search.one_sided:
            found = search.one_sided.found
            found = replace(found, causes=self.observer.causes(found, True) or tuple(own))
            search = replace(search, one_sided=replace(search.one_sided, found=found))
            self.shown.update(each for each in own if each in found.causes)
        elif search.found:
            self.shown.update(own)
        self.done[target] = search
        return search


def _is_shared(change: Change) -> bool:
    return change.key[0] != "rules" or change.key[2:3] == ("inputs",)
