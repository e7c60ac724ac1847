"""Judges effects: gathers the echoes of each edit into one finding, the most telling first."""

from collections import Counter
from fractions import Fraction

from rulewright.comparison.cases import Case
from rulewright.comparison.effects import Observed
from rulewright.comparison.model import Change, Effect, Finding, Legality
from rulewright.comparison.sides import Side
from rulewright.language.types import Kind
from rulewright.runtime.odds.distribution import Odds


def gather_findings(
    observed: Observed, cases: list[Case], sides: tuple[Side, Side]
) -> list[Finding]:
    by_name = {(case.rule, case.name): case for case in cases}
    checked = Counter((case.rule, value) for case in cases for value in case.checked)

    def weight(item: Effect | Legality) -> float:
        case = by_name[item.rule, item.case]
        # A case that both sides thought worth writing down, or the caller's own, says the most.
        score = 6 * case.is_the_callers + 2 * (case.sides > 1) - min(len(item.causes), 10) / 4
        if isinstance(item, Legality):
            return score + (9 if case.is_sheet or case.is_the_callers else 1)
        values = [side.game.rule(item.rule).values[item.value] for side in sides]
        is_a_chance = isinstance(item.old, Odds) and values[0].type.kind is Kind.BOOLEAN
        return (
            score
            + 1.5 * case.checked.get(item.value, 0)
            + min(checked[item.rule, item.value], 4) / 4
            + all(value.is_root for value in values)
            + 1.5 * is_a_chance
            + float(_size(item))
        )

    items: list[Effect | Legality] = [*observed.legality, *observed.effects]
    groups: list[list[Effect | Legality]] = []
    home: dict[Change, int] = {}
    for item in sorted(items, key=lambda each: -weight(each)):
        fresh = [cause for cause in item.causes if cause not in home]
        # An item that is mostly down to edits already told is an echo of them.
        if item.causes and 2 * len(fresh) <= len(item.causes) and len(fresh) < len(item.causes):
            place = Counter(home[cause] for cause in item.causes if cause in home).most_common(1)[
                0
            ][0]
            groups[place].append(item)
        else:
            home.update(dict.fromkeys(fresh, len(groups)))
            groups.append([item])
    return [
        Finding(
            group[0],
            tuple(each for each in group if isinstance(each, Legality)),
            tuple(each for each in group if isinstance(each, Effect)),
        )
        for group in groups
    ]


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
