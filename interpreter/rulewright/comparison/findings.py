"""Judges effects: gathers the echoes of each edit into one finding, the most telling first."""

from collections import Counter
from fractions import Fraction

from rulewright.comparison.cases import Case
from rulewright.comparison.effects import Observed
from rulewright.comparison.model import Effect, Finding, Legality
from rulewright.comparison.sides import Side
from rulewright.language.types import Kind
from rulewright.runtime.odds.distribution import Odds

_ALIKE = 0.4


def gather_findings(
    observed: Observed, cases: list[Case], sides: tuple[Side, Side]
) -> list[Finding]:
    by_name = {(case.rule, case.name): case for case in cases}
    checked = Counter((case.rule, value) for case in cases for value in case.checked)

    def weight(item: Effect | Legality) -> float:
        case = by_name[item.rule, item.case]
        # A case that both sides thought worth writing down, or the caller's own, says the most.
        score = 20 * case.is_the_callers + 4 * (case.sides > 1)
        if isinstance(item, Legality):
            return score + (12 if case.is_sheet else 1)
        values = [side.game.rule(item.rule).values[item.value] for side in sides]
        is_rolled = isinstance(item.old, Odds)
        # So does a bottom line: a roll's outcome, which many changes feed and examples look at.
        return (
            score
            + 1.5 * case.checked.get(item.value, 0)
            + min(checked[item.rule, item.value], 6) / 3
            + all(value.is_root for value in values) / 2
            + is_rolled * (2 + (values[0].type.kind is Kind.BOOLEAN) / 2)
            + min(len(item.causes), 20) / 20
            + float(_size(item))
        )

    items: list[Effect | Legality] = [*observed.legality, *observed.effects]
    groups: list[list[Effect | Legality]] = []
    for item in sorted(items, key=lambda each: -weight(each)):
        hosts = [group for group in groups if _echoes(item, group[0], groups)]
        if hosts:
            max(hosts, key=lambda group: _likeness(item, group[0])).append(item)
        else:
            groups.append([item])
    return [
        Finding(
            group[0],
            tuple(each for each in group if isinstance(each, Legality)),
            tuple(each for each in group if isinstance(each, Effect)),
        )
        for group in groups
    ]


def _likeness(item: Effect | Legality, lead: Effect | Legality) -> float:
    own, others = set(item.causes), set(lead.causes)
    return len(own & others) / (len(own | others) or 1)


def _echoes(
    item: Effect | Legality, lead: Effect | Legality, groups: list[list[Effect | Legality]]
) -> bool:
    """Whether it has much the same causes, or only adds up edits that are each told already."""
    if item.causes == lead.causes or _likeness(item, lead) >= _ALIKE:
        return True
    own = set(item.causes)
    if own.isdisjoint(lead.causes):
        return False
    is_the_same_case = (item.rule, item.case) == (lead.rule, lead.case) and own <= set(lead.causes)
    smaller = (group[0].causes for group in groups if own.issuperset(group[0].causes))
    return is_the_same_case or own == set().union(*smaller)


def _size(effect: Effect) -> Fraction:
    """From 0 to 1: the share of rolls that come out otherwise, or the relative change."""
    old, new = effect.old, effect.new
    if isinstance(old, Odds):
        outcomes = old.keys() | new.keys()
        moved = sum(
            abs(old._weights.get(n, 0) * new._total - new._weights.get(n, 0) * old._total)
            for n in outcomes
        )
        return Fraction(moved, 2 * old._total * new._total)
    if isinstance(old, int | Fraction) and isinstance(new, int | Fraction):
        return min(Fraction(1), Fraction(max(old - new, new - old), max(old, new, -old, -new) or 1))
    return Fraction(1, 2)
