"""From all the differences that were found, to the house rules and what each of them does."""

from dataclasses import replace

from rulewright.comparison.cases import Case, as_found
from rulewright.comparison.evidence import Evidence
from rulewright.comparison.house_rules import sort_into_house_rules
from rulewright.comparison.merit import Merit
from rulewright.comparison.probes import Probes, broken_by, name_of, typical_cases, with_new_choices
from rulewright.comparison.report import (
    Change,
    Comparison,
    Effect,
    HouseRule,
    Legality,
    rules_reached,
)
from rulewright.comparison.showcases import weighed
from rulewright.comparison.sides import Purse
from rulewright.comparison.steps import Steps


def tell_the_story(
    found: Comparison,
    every_change: list[Change],
    ran: list[Case],
    not_run: list[Case],
    probes: Probes,
    budget: int,
    steps: Steps,
) -> list[HouseRule]:
    """`ran` are the cases that both sides could run."""
    old, new = sides = probes.sides
    purse = Purse(budget)
    cases = {case.key: case for case in (*probes.typical, *ran)}
    own = [replace(case, is_new_only=True) for case in not_run if case.rule in new.game.rules]
    legal = [case for case in (*ran, *probes.typical, *own) if broken_by(case, [new], purse) == ()]
    added = [each for each in found.changes if each.kind == "added"]
    grown = rules_reached(added)
    grown &= {found.narrowed_to} if found.narrowed_to else new.game.rules.keys()
    for rule in sorted(grown - {case.rule for case in legal}):
        legal += [replace(c, is_new_only=True) for c in typical_cases(new, new, rule, purse)]
    usual = list({case.key: case for case in (*legal, *ran)}.values())
    for first in {case.rule: case for case in legal[::-1]}.values():
        legal += [
            c
            for c in with_new_choices(first, old.game, new.game)
            if broken_by(c, [new], purse) == ()
        ]

    def case_of(item: Effect | Legality) -> Case:
        case = as_found(old.game, new.game, item)
        return cases.get(case.key, case)

    items: list[Effect | Legality] = [*found.effects, *found.legality, *probes.found.values()]
    differences = [(case_of(each), each) for each in items]
    once = {(case.key, type(e), name_of(e)): (case, e) for case, e in reversed(differences)}
    knots = [item.causes for _, item in differences]
    # A house rule has the same title, whichever part of the game is asked about.
    asked = {each.key: each for each in found.changes}
    whole = [asked.get(each.key, each) for each in every_change]
    house_rules = [
        replace(each, changes=kept)
        for each in sort_into_house_rules(whole, (old.game, new.game), knots)
        if (kept := tuple(change for change in each.changes if change.key in asked))
    ]
    evidence = Evidence(sides, house_rules, reversed(once.values()), legal)
    return weighed(Merit(evidence, usual, found.unread, probes.observer.only_value), budget, steps)
