"""One figure of a house rule again, for each choice of an input that the house rule turns on."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from numbers import Rational
from typing import Any

from rulewright.comparison.evidence import Clue, Evidence
from rulewright.comparison.left_out import side_without
from rulewright.comparison.merit import is_measured
from rulewright.comparison.probes import broken_by, neighbours
from rulewright.comparison.report import Figure, HouseRule
from rulewright.comparison.sides import Purse, Side
from rulewright.comparison.targets import bands_read, choices_read
from rulewright.runtime.odds.distribution import Odds


def across(
    evidence: Evidence, house_rule: HouseRule, lead: Clue, without: Side | None, purse: Purse
) -> tuple[Figure, ...]:
    """Along the input whose choice makes the most difference to the movement, if any does."""
    case, figure, old, new = lead.case, lead.shown, evidence.old, evidence.new
    if not isinstance(figure, Figure) or not lead.size or _number(figure.new) is None:
        return ()
    keys = {each.key for each in house_rule.changes}
    rule = new.game.rule(case.rule)
    names = {name: list[int]() for name in choices_read(new, rule, keys)} | bands_read(rule, keys)
    rows = [neighbours(case, [new], *each) for each in names.items()]
    if not any(row[2:] for row in rows):
        return ()
    # Another choice may bring another house rule into play, so the old side will not do.
    if evidence.house_rules[1:] or figure.old is None:
        if not without or case.rule not in without.game.rules:
            without = side_without(old, new, house_rule.changes, [case.rule], purse)
    else:
        without = old
    if not (before := without):
        return ()

    def along(name: str) -> Iterator[Figure]:
        for each in neighbours(case, (new, before), name, names[name]):
            was, now = (evidence.answer(side, each, figure.value, purse) for side in (before, new))
            is_known = None not in (_number(was), _number(now))
            if is_known and broken_by(each, (before, new), purse) == ():
                assert not isinstance(each.inputs, str)
                yield replace(figure, old=None, new=now, without=was, at={name: each.inputs[name]})

    found = (tuple(along(name)) for name, row in zip(names, rows, strict=True) if row[2:])
    best = max(found, key=_variety)
    return best if _variety(best) > 1 else ()


def _variety(row: tuple[Figure, ...]) -> int:
    return len({(_number(each.new) or 0) - (_number(each.without) or 0) for each in row})


def _number(answer: Any) -> Fraction | None:
    if isinstance(answer, Odds):
        return answer.mean if is_measured(answer) else None
    return Fraction(answer) if isinstance(answer, Rational) else None
