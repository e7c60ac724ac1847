"""More cases, of the kind that come up in play, where the sheets and examples show too little."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from math import inf
from random import Random
from typing import Any

from rulewright.comparison.cases import Case, as_found, written_out
from rulewright.comparison.domains import Domain, Incomparable
from rulewright.comparison.effects import Observed, Observer, attempt
from rulewright.comparison.findings import KNOT
from rulewright.comparison.report import Change, Effect, Legality, Search
from rulewright.comparison.sides import Purse, Side, Trial, answers
from rulewright.comparison.targets import Target, choices_of, choices_read
from rulewright.definitions.definition import Key
from rulewright.ir.rules import Game
from rulewright.search.spaces import Numbers

_TYPICAL, _DRAWN = 8, 48
_MOST_CHOICES = 12
_BASES = 3
_MOST_NEW_CHOICES = 4
_FOR_ONE_QUESTION = 8


def broken_by(case: Case, sides: Iterable[Side], purse: Purse) -> tuple[str, ...] | None:
    """The constraints that it breaks on any of the sides; None if one of them cannot run it."""
    trials = [attempt(side, case, purse) for side in sides]
    ran = [each for each in trials if isinstance(each, Trial)]
    names = {name for each in ran for name in each.violations()}
    return tuple(sorted(names)) if len(ran) == len(trials) else None


def typical_cases(old: Side, new: Side, rule: str, purse: Purse) -> list[Case]:
    """A few legal ones, for a rule that has none written. Short inputs are the likelier ones."""
    needs = (side.needs(rule).values for side in (old, new))
    needed = frozenset[Key]().union(*(keys for values in needs for keys in values.values()))
    try:
        space, rng = Domain(old, new, rule, needed, False, False).space, Random(0)
    except Incomparable:
        return []
    # A number with no end to its range is likelier at its default than anywhere else.
    fixed = {
        name
        for name, each in space.spaces.items()
        if isinstance(each, Numbers) and each.size == inf
        if all(side.game.inputs[rule][name].default is not None for side in (old, new))
    }
    samples = (space.sample(rng, False) for _ in range(_DRAWN) if purse.left > 0)
    drawn = (Case(rule, {n: v for n, v in each.items() if n not in fixed}, "") for each in samples)
    cases = list(drawn)
    cases += [_with_sheets(each, old.game, new.game, rng) for each in cases]
    found: list[Case] = []
    for case in sorted({each.key: each for each in cases}.values(), key=_length):
        if len(found) < _TYPICAL and purse.left > 0 and broken_by(case, (old, new), purse) == ():
            found.append(case)
    return found


def _with_sheets(case: Case, old: Game, new: Game, rng: Random) -> Case:
    """The game's own characters in place of made-up ones, and none twice while others are left."""
    inputs = written_out(new, case)
    for name in list(inputs):
        rule = new.inputs[case.rule][name].type.rule or ""
        if shared := sorted(old.sheets.get(rule, {}).keys() & new.sheets.get(rule, {}).keys()):
            inputs[name] = rng.choice([n for n in shared if n not in inputs.values()] or shared)
    return replace(case, inputs=inputs)


def _length(case: Case) -> int:
    return len(repr(case.inputs))


def neighbours(
    case: Case, sides: Sequence[Side], name: str, numbers: Sequence[int] = ()
) -> list[Case]:
    """The case with each choice of one input that all the sides offer, or each of `numbers`."""
    declared = [side.game.inputs[case.rule].get(name) for side in sides]
    if not all(declared):
        return []
    first, *rest = sorted((list(choices_of(each)) for each in declared if each), key=repr)
    shared = numbers or [each for each in first if all(each in others for others in rest)]
    inputs = written_out(sides[0].game, case)
    return [Case(case.rule, {**inputs, name: each}, "") for each in islice(shared, _MOST_CHOICES)]


def with_new_choices(case: Case, old: Game, new: Game) -> Iterator[Case]:
    """The case with each of the first few choices that only the new side offers, at any depth."""
    inputs = written_out(new, case)
    for name, each in new.inputs[case.rule].items():
        before = old.inputs.get(case.rule, {}).get(name)
        known = set(before.single.options or ()) if before else None
        fresh: list[Any] = [e for e in each.single.options or () if known and e not in known]
        values = [[option] if each.item else option for option in fresh[:_MOST_NEW_CHOICES]]
        if each.type.rule and name in inputs:
            inner = Case(each.type.rule, inputs[name], "")
            values = [found.inputs for found in with_new_choices(inner, old, new)]
        yield from (Case(case.rule, inputs | {name: v}, "", is_new_only=True) for v in values)


class Probes:
    """Each is run on both sides. What they find is kept apart from what written cases show."""

    def __init__(self, observer: Observer, budget: int) -> None:
        self.budget, self.purse = budget, Purse(budget)
        for_one = max(1, budget // _FOR_ONE_QUESTION)
        self.observer = replace(observer, purse=self.purse, budget=for_one, too_costly=set())
        self.sides = observer.old, observer.new
        self.typical: list[Case] = []
        self.found: dict[Hashable, Effect | Legality] = {}
        self._bases: dict[str, list[dict[str, Any]]] = {}
        """For each rule, plain and legal inputs to start from."""
        self._seen: set[tuple[str, str, Change]] = set()

    def look(
        self, targets: Mapping[Target, list[Change]], ran: Sequence[Case], observed: Observed
    ) -> None:
        """Typical cases for a rule that has none; then other choices, for changes yet unseen."""
        by_rule: dict[str, dict[str, list[Change]]] = defaultdict(dict)
        for target in sorted(targets, key=lambda each: self._cost(each.rule)):
            if not any(side.game.rule(target.rule).repeat for side in self.sides):
                by_rule[target.rule][target.name] = targets[target]
        self._note([*observed.effects, *observed.legality])
        for rule, touched in by_rule.items():
            written = (case for case in ran if case.rule == rule)
            legal = [case for case in written if broken_by(case, self.sides, self.purse) == ()]
            if not legal:
                self.typical += (legal := typical_cases(*self.sides, rule, self.purse))
                self._run(legal, {*touched, *self._answers(rule)})
            self._bases[rule] = self._plainest(rule, legal)
        for turn, (rule, touched) in product(range(_BASES), by_rule.items()):
            for inputs in self._bases[rule][turn : turn + 1]:
                for choice, names in self._turning_on(rule, touched).items():
                    cases = neighbours(Case(rule, inputs, ""), self.sides, choice)
                    self._run(cases, {*names, *self._answers(rule, 1)})

    def follow_up(self, searches: Iterable[Search]) -> list[Effect | Legality]:
        """What becomes of each rule's answer in the cases that the searches found.

        Those are the simplest, so each is also tried with the numbers of a written case.
        """
        self.purse.left = self.budget // 2
        before, (old, new) = len(self.found), (side.game for side in self.sides)
        differences = [each.difference for each in searches if each.difference]
        self._keep(differences)
        effects = [each for each in differences if isinstance(each, Effect)]
        for found in sorted(effects, key=lambda each: self._cost(each.rule)):
            if found.rule in self._bases and not isinstance(found.inputs, str):
                case, declared = as_found(old, new, found), old.inputs[found.rule]
                base = next(iter(self._bases[found.rule]), {})
                required = {
                    n: base[n] for n in base if n in declared and declared[n].default is None
                }
                likelier = replace(case, inputs={**base, **found.inputs, **required})
                self._run([case, likelier], {found.value, *self._answers(found.rule, 2)})
        return list(self.found.values())[before:]

    def _run(self, cases: Iterable[Case], values: Collection[str]) -> None:
        observed = self.observer.observe((c for c in cases if self.purse.left > 0), values)
        self._keep([*observed.effects, *observed.legality])

    def _keep(self, items: list[Effect | Legality]) -> None:
        self._note(items)
        for each in items:
            self.found.setdefault((Case(each.rule, each.inputs, "").key, name_of(each)), each)

    def _note(self, items: Iterable[Effect | Legality]) -> None:
        """In a knot of many causes, any one of them may have done nothing."""
        clear = (each for each in items if len(each.causes) <= KNOT)
        self._seen.update((e.rule, name_of(e), cause) for e in clear for cause in e.causes)

    def _cost(self, rule: str) -> int:
        return sum(side.game.rule(rule).size for side in self.sides)

    def _answers(self, rule: str, most: int | None = None) -> set[str]:
        return {name for side in self.sides for name in answers(side.game.rule(rule))[:most]}

    def _plainest(self, rule: str, cases: list[Case]) -> list[dict[str, Any]]:
        """The cheapest to compare. A nested rule may override the input that is varied."""
        old, new = (side.game for side in self.sides)

        def rank(case: Case) -> tuple[bool, bool, int, str]:
            own = [old.inputs[rule].get(name) for name in written_out(old, case)]
            return not own, any(each and each.nested_rules for each in own), case.work, case.name

        alike = [each for each in cases if written_out(old, each) == written_out(new, each)]
        return [written_out(old, each) for each in sorted(alike, key=rank)[:_BASES]]

    def _turning_on(self, rule: str, touched: dict[str, list[Change]]) -> dict[str, set[str]]:
        """For each input with a few choices, the values whose unseen changes read it."""
        found: dict[str, set[str]] = defaultdict(set)
        offered = any(map(choices_of, self.sides[0].game.inputs[rule].values()))
        for name, changes in touched.items() if offered else ():
            unseen = {each.key for each in changes if (rule, name, each) not in self._seen}
            for side in self.sides if unseen and self.purse.left > 0 else ():
                self.purse.left -= side.game.rule(rule).size
                for choice in choices_read(side, side.game.rule(rule), unseen):
                    found[choice].add(name)
        return dict(sorted(found.items()))


def name_of(item: Effect | Legality) -> str:
    return item.value if isinstance(item, Effect) else item.constraint
