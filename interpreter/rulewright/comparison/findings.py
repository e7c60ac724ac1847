"""Judges effects: gathers the echoes of each edit into one finding, the most telling first."""

from collections import Counter

from rulewright.comparison.cases import Case
from rulewright.comparison.effects import Observed
from rulewright.comparison.report import Effect, Finding, Legality
from rulewright.comparison.sides import Side
from rulewright.comparison.sizes import size_of
from rulewright.ir.rules import Value
from rulewright.language.types import Kind
from rulewright.runtime.odds.distribution import Odds

KNOT = 6
"""A difference with more causes than this says little of any one of them."""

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
        is_the_answer = any(item.value in side.game.rule(item.rule).show for side in sides)
        # So does a bottom line: a roll's outcome, which many changes feed and examples look at.
        return (
            score
            + 7 * is_the_answer
            + 1.5 * case.checked.get(item.value, 0)
            + min(checked[item.rule, item.value], 6) / 3
            + all(value.is_root for value in values) / 2
            + is_rolled * (2 + (values[0].type.kind is Kind.BOOLEAN) / 2)
            + min(len(item.causes), 20) / 20
            + float(size_of(item))
            # Figures in different units move without anything happening at the table.
            - 4 * (item.units[0] != item.units[1])
            - 2 * (bool(values[0].type.scale) != bool(values[1].type.scale))
            # Nor need a step on the way mean what it did, once its whole rule is reworked.
            - 4 * (len(item.causes) > KNOT and _is_redefined(item, values))
        )

    items: list[Effect | Legality] = [*observed.legality, *observed.effects]
    groups: list[list[Effect | Legality]] = []
    for item in sorted(items, key=lambda each: (is_hidden(each), -weight(each))):
        hosts = [group for group in groups if _echoes(item, group, groups)]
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


def is_hidden(item: Effect | Legality) -> bool:
    return isinstance(item, Effect) and item.hidden


def _is_redefined(effect: Effect, values: list[Value]) -> bool:
    own = "rules", effect.rule, "formulas", effect.value
    return any(c.key == own for c in effect.causes) and not any(each.is_root for each in values)


def _likeness(item: Effect | Legality, lead: Effect | Legality) -> float:
    own, others = set(item.causes), set(lead.causes)
    return len(own & others) / (len(own | others) or 1)


def _echoes(
    item: Effect | Legality, host: list[Effect | Legality], groups: list[list[Effect | Legality]]
) -> bool:
    """Whether it has much the same causes, or only adds up edits that are each told already."""
    lead = host[0]
    told = host if len(lead.causes) <= KNOT else [lead]
    if any(item.causes == each.causes for each in told) or _likeness(item, lead) >= _ALIKE:
        return True
    own = set(item.causes)
    if own.isdisjoint(lead.causes):
        return False
    is_the_same_case = (item.rule, item.case) == (lead.rule, lead.case) and own <= set(lead.causes)
    smaller = (group[0].causes for group in groups if own.issuperset(group[0].causes))
    return is_the_same_case or own == set().union(*smaller)
