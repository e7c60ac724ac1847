"""More cases, of the kind that come up in play, where the sheets and examples show too little."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import replace
from random import Random

from rulewright.comparison.cases import Case
from rulewright.comparison.domains import Domain, Incomparable
from rulewright.comparison.effects import Observed, Observer, attempt
from rulewright.comparison.report import Change, Effect, Legality, Search
from rulewright.comparison.sides import Purse, Side, Trial, answers
from rulewright.comparison.targets import Target, choices_of, choices_read
from rulewright.definitions.definition import Key

_TYPICAL, _DRAWN = 8, 48
_MOST_CHOICES = 12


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
    drawn = (Case(rule, space.sample(rng, False), "") for _ in range(_DRAWN) if purse.left > 0)
    found: list[Case] = []
    for case in sorted({each.key: each for each in drawn}.values(), key=_length):
        if len(found) < _TYPICAL and purse.left > 0 and broken_by(case, (old, new), purse) == ():
            found.append(case)
    return found


def _length(case: Case) -> int:
    return len(repr(case.inputs))


def neighbours(case: Case, sides: Sequence[Side], name: str) -> list[Case]:
    """The case with each choice of one input that all the sides offer."""
    declared = [side.game.inputs[case.rule].get(name) for side in sides]
    if isinstance(case.inputs, str) or not all(declared):
        return []
    first, *rest = sorted((list(choices_of(each)) for each in declared if each), key=repr)
    shared = [each for each in first if all(each in others for others in rest)]
    return [Case(case.rule, {**case.inputs, name: each}, "") for each in shared[:_MOST_CHOICES]]


class Probes:
    """Each is run on both sides. What they find is kept apart from what written cases show."""

    def __init__(self, observer: Observer, budget: int) -> None:
        self.purse = Purse(budget)
        self.observer = replace(observer, purse=self.purse, budget=max(1, budget // 8))
        self.sides = observer.old, observer.new
        self.typical: list[Case] = []
        self.found: dict[Hashable, Effect | Legality] = {}

    def run(self, cases: Iterable[Case], values: Collection[str]) -> None:
        observed = self.observer.observe((c for c in cases if self.purse.left > 0), values)
        for each in observed.effects:
            self.found.setdefault((Case(each.rule, each.inputs, "").key, each.value), each)
        for flip in observed.legality:
            self.found.setdefault((Case(flip.rule, flip.inputs, "").key, flip.constraint), flip)

    def answers_of(self, rule: str) -> set[str]:
        rules = [side.game.rule(rule) for side in self.sides]
        return {name for each in rules for name in answers(each)}

    def look(
        self, targets: Mapping[Target, list[Change]], ran: Sequence[Case], observed: Observed
    ) -> None:
        """Typical cases for a rule that has none; then other choices, for changes yet unseen."""
        by_rule: dict[str, dict[str, list[Change]]] = defaultdict(dict)
        for target, own in targets.items():
            if not any(side.game.rule(target.rule).repeat for side in self.sides):
                by_rule[target.rule][target.name] = own
        bases = {}
        for rule, touched in by_rule.items():
            legal = [
                c for c in ran if c.rule == rule and broken_by(c, self.sides, self.purse) == ()
            ]
            if not legal:
                self.typical += (legal := typical_cases(*self.sides, rule, self.purse))
                self.run(legal, {*touched, *self.answers_of(rule)})
            if plain := [each for each in legal if not isinstance(each.inputs, str)]:
                bases[rule] = min(plain, key=self._plainness)
        items = [*observed.effects, *observed.legality, *self.found.values()]
        seen = {(e.rule, name_of(e), cause.key) for e in items for cause in e.causes}
        for rule, base in bases.items():
            for name, own in by_rule[rule].items():
                unseen = {each.key for each in own if (rule, name, each.key) not in seen}
                if unseen and self.purse.left > 0:
                    self.run(self._around(base, unseen), {name})

    def follow_up(self, searches: Iterable[Search]) -> list[Effect | Legality]:
        """What becomes of each rule's answer in the cases that the searches found."""
        before = len(self.found)
        for found in (each.found for each in searches if isinstance(each.found, Effect)):
            if not any(side.game.rule(found.rule).repeat for side in self.sides):
                self.run([Case(found.rule, found.inputs, "")], self.answers_of(found.rule))
        return list(self.found.values())[before:]

    def _plainness(self, case: Case) -> tuple[bool, bool, int, str]:
        """The inputs of a nested rule may override those that are varied."""
        declared = self.sides[0].game.inputs[case.rule]
        is_nested = any(name in declared and declared[name].nested_rules for name in case.inputs)
        return not case.inputs, is_nested, -case.sides, case.name

    def _around(self, base: Case, changed: Set[Key]) -> Iterable[Case]:
        rules = ((side, side.game.rule(base.rule)) for side in self.sides)
        names = sorted({name for each in rules for name in choices_read(*each, changed)})
        return (each for name in names for each in neighbours(base, self.sides, name))


def name_of(item: Effect | Legality) -> str:
    return item.value if isinstance(item, Effect) else item.constraint
