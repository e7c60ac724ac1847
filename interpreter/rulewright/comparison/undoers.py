"""Which other house rules cancel or override one that no case shows."""

from rulewright.comparison.evidence import Evidence
from rulewright.comparison.left_out import acting, side_without
from rulewright.comparison.report import HouseRule
from rulewright.comparison.sides import Purse, are_equal


def undoers(evidence: Evidence, own: HouseRule, purse: Purse) -> tuple[str, ...]:
    """Without such a one it moves a value. With it, the value is as if either or both were gone."""
    old, new = evidence.old, evidence.new

    def undoes(other: HouseRule) -> bool:
        shared = (name.partition(".") for name in _reached(own) if name in _reached(other))
        values = [(rule, name) for rule, _, name in shared if evidence.legal.get(rule)]
        rules = {rule for rule, _ in values}
        if other is own or not rules:
            return False
        left_out = other.changes, (*own.changes, *other.changes), own.changes
        sides = [side_without(old, new, each, rules, purse) for each in left_out]
        for rule, name in values:
            for case in evidence.legal[rule]:
                alone, neither, only_other, both = figures = [
                    side and evidence.answer(side, case, name, purse) for side in (*sides, new)
                ]
                acts = all(each is not None for each in figures) and not are_equal(alone, neither)
                if acts and (are_equal(both, neither) or are_equal(both, only_other)):
                    return True
        return False

    return tuple(each.title for each in evidence.house_rules if undoes(each))


def _reached(house_rule: HouseRule) -> dict[str, None]:
    return dict.fromkeys(name for each in acting(house_rule.changes) for name in each.affects)
