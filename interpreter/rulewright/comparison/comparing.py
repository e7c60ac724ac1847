"""Chains the four questions of a comparison, and shares the work budget among them."""

from collections.abc import Sequence
from dataclasses import replace

from rulewright.comparison.cases import Case, gather_cases
from rulewright.comparison.changes import find_changes
from rulewright.comparison.effects import Observer
from rulewright.comparison.findings import gather_findings
from rulewright.comparison.model import Change, Comparison, Effect, Search
from rulewright.comparison.searching import Searcher, find_targets
from rulewright.comparison.sides import Purse, Side
from rulewright.comparison.statements import Statements
from rulewright.comparison.topics import are_related, line_up
from rulewright.definitions.model import Key
from rulewright.runtime.program import Program

# Shares of the budget. One costly question, such as a whole fight, must leave room for the rest.
_FOR_ONE_QUESTION = 12
_FOR_THE_SEARCHES = 2


def compare(
    names: tuple[str, str],
    programs: tuple[Program, Program],
    own_cases: Sequence[Case],
    rule: str | None,
    value: str | None,
    budget: int,
) -> Comparison:
    before, after = (Statements(program.game) for program in programs)
    found, rewordings = find_changes(before, after)
    old, new = (Side(program, found) for program in programs)
    changes = _with_reach(found, old, new, rule, value)
    rewordings = [each for each in rewordings if rule is None or each._key[:2] == ("rules", rule)]
    plain = Comparison(*names, True, tuple(changes.values()), tuple(rewordings))
    if not are_related(before, after):
        plain = replace(plain, related=False, topics=tuple(line_up(before, after)))
    if not changes or not (plain.related or own_cases):
        return plain
    cases = [*own_cases, *(gather_cases(old.game, new.game) if plain.related else [])]
    cases = [case for case in cases if rule in (None, case.rule)]
    # Cheap rules go first, so that a fight cannot use up the budget before they are reached.
    cases.sort(key=lambda case: any(side.game.rule(case.rule).repeat for side in (old, new)))
    for_one = budget // (2 if rule else _FOR_ONE_QUESTION)
    purse = Purse(budget)
    observed = Observer(old, new, changes, purse, for_one, value).observe(cases)
    left = max(purse.left, budget // _FOR_THE_SEARCHES)
    findings = gather_findings(observed, cases, (old, new))
    searches = _searches(old, new, changes, cases, rule, value, left) if plain.related else []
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
    )


def _with_reach(
    changes: list[Change], old: Side, new: Side, rule: str | None, value: str | None
) -> dict[Key, Change]:
    """The changes with what each affects. With a rule, only those that bear on it."""
    reached: dict[Key, set[str]] = {change._key: set() for change in changes}
    bearing: set[Key] = set()
    for side in (old, new):
        for name in side.game.rules:
            needs = side.needs(name)
            for own, keys in needs.values.items():
                for key in keys & reached.keys():
                    reached[key].add(f"{name}.{own}")
                bearing |= keys if name == rule and value in (None, own) else set()
            if name == rule and not value:
                bearing.update(*needs.constraints.values())
    return {
        change._key: replace(change, affects=_nearest_first(change, reached[change._key]))
        for change in changes
        if rule is None or change._key in bearing or (not value and change._key[1:2] == (rule,))
    }


def _nearest_first(change: Change, names: set[str]) -> tuple[str, ...]:
    own = f"{change._key[1]}."
    return tuple(
        sorted(names, key=lambda n: (n != own + change._key[-1], not n.startswith(own), n))
    )


def _searches(
    old: Side,
    new: Side,
    changes: dict[Key, Change],
    cases: list[Case],
    rule: str | None,
    value: str | None,
    left: int,
) -> list[Search]:
    targets = {
        target: own
        for target, own in find_targets(old, new, changes).items()
        if rule in (None, target.rule) and value in (None, target.name)
    }
    searches, shown = [], set[Change]()
    for number, (target, own) in enumerate(targets.items()):
        # One case is enough for a scale, table or constant that many values read.
        if all(change in shown and change._key[0] != "rules" for change in own):
            continue
        purse = Purse(share := max(0, left) // (len(targets) - number))
        known = [case for case in cases if case.rule == target.rule]
        searches.append(Searcher(old, new, target, purse).search(own, known))
        left -= max(0, share - purse.left)
        shown.update(own if searches[-1].found else ())
    return searches
