"""Which other house rules cancel or override one."""

from collections.abc import Iterator

from rulewright.comparison.evidence import Evidence
from rulewright.comparison.left_out import acting, side_without
from rulewright.comparison.report import HouseRule
from rulewright.comparison.sides import Purse, are_equal


def undoers(evidence: Evidence, own: HouseRule, is_shown: bool, purse: Purse) -> tuple[str, ...]:
    """One that `is_shown` to have a part may be cancelled, as +1 is by -1, but not overridden."""
    old, new, reached = evidence.old, evidence.new, _reached(own)

    def is_undone(other: HouseRule) -> Iterator[bool]:
        """For each figure that it moves while the other is left out."""
        shared = reached & _reached(other)
        values = sorted(e.split(".", 1) for e in shared if evidence.legal.get(e.split(".")[0]))
        if other is own or not values or (is_shown and shared != reached):
            return
        left_out = other.changes, (*own.changes, *other.changes), own.changes
        sides = [side_without(old, new, each, dict(values), purse) for each in left_out]
        for rule, name in values:
            for case in evidence.legal[rule]:
                alone, neither, only_other, both = figures = [
                    side and evidence.answer(side, case, name, purse) for side in (*sides, new)
                ]
                if all(each is not None for each in figures) and not are_equal(alone, neither):
                    yield are_equal(both, neither) or (not is_shown and are_equal(both, only_other))

    def undoes(other: HouseRule) -> bool:
        verdicts = is_undone(other)
        return next(verdicts, False) and all(verdicts)

    return tuple(each.title for each in evidence.house_rules if undoes(each))


def _reached(house_rule: HouseRule) -> set[str]:
    return {name for each in acting(house_rule.changes) for name in each.affects}
