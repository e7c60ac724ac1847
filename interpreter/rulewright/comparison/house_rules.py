"""Sorts the changes into house rules: by `source` heading, by variant, or by knot of edits."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rulewright.comparison.report import FEW_CHANGES, Change, HouseRule
from rulewright.definitions.definition import Remarks
from rulewright.ir.rules import Game


def sort_into_house_rules(
    changes: Sequence[Change], games: tuple[Game, Game], knots: Iterable[Sequence[Change]]
) -> list[HouseRule]:
    """`knots` are the changes that were seen to act together."""
    by_variant: dict[str, list[Change]] = defaultdict(list)
    for change in changes:
        by_variant[change.variant].append(change)
    found: list[HouseRule] = []
    for variant, own in by_variant.items():
        headed = _by_heading(own, games)
        rest = headed.pop("", [])
        # Beside other variants, only a long one is a collection of house rules.
        is_one_of_many = len(by_variant) > 1 and len(own) <= FEW_CHANGES
        if variant and (len(headed) < 2 or is_one_of_many):
            found.append(HouseRule(_title(variant, games, headed), "variant", variant, tuple(own)))
            continue
        found += [HouseRule(name, "source", variant, tuple(each)) for name, each in headed.items()]
        if variant and rest:
            found.append(HouseRule("Other changes", "rest", variant, tuple(rest)))
        elif rest:
            found += _by_knot(rest, knots)
    return found


def _by_heading(changes: list[Change], games: tuple[Game, Game]) -> dict[str, list[Change]]:
    """A change with no heading of its own joins one that is spelt like the heading it had."""
    stated = {change: _heading(change, games) for change in changes}
    spellings = {each.casefold(): each for each in reversed(stated.values())}
    headed: dict[str, list[Change]] = defaultdict(list)
    for change, heading in stated.items():
        headed[spellings.get((heading or change.source).casefold(), "")].append(change)
    return headed


def _heading(change: Change, games: tuple[Game, Game]) -> str:
    """A variant's are those that it states itself: the rest are chapters of its base."""
    for game in games[::-1]:
        for each in filter(None, map(game.merged.definitions.get, (change.key, change.key[:2]))):
            stated = Remarks.read(each.node).source if each.layer.name == change.variant else ()
            if sources := stated if change.variant else each.remarks.source:
                return sources[0]
    return ""


def _title(variant: str, games: tuple[Game, Game], headings: Iterable[str]) -> str:
    layers = (each for game in games[::-1] for each in game.merged.layers if each.name == variant)
    return next(layers).title or ", ".join(headings) or variant


def _by_knot(changes: list[Change], knots: Iterable[Sequence[Change]]) -> Iterator[HouseRule]:
    """The smallest knots first, so that an edit that acts alone somewhere stands alone."""
    free = set(changes)
    for knot in [*sorted(knots, key=len), *([each] for each in changes)]:
        if own := tuple(each for each in knot if each in free):
            free.difference_update(own)
            yield HouseRule(min(own, key=lambda c: c.kind != "changed").path, "edits", "", own)
