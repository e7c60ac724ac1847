"""Sorts the changes into house rules: by `source` heading, by variant, or by knot of edits."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rulewright.comparison.report import FEW_CHANGES, Change, HouseRule
from rulewright.definitions.definition import Definition, Remarks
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
    kinds = {(each.key[:2], each.kind) for each in changes}
    recut = {owner for owner, _ in kinds if {(owner, "added"), (owner, "removed")} <= kinds}
    stated = {change: _heading(change, games, change.key[:2] in recut) for change in changes}
    spellings = {each.casefold(): each for each in reversed(stated.values())}
    headed: dict[str, list[Change]] = defaultdict(list)
    for change, heading in stated.items():
        had = (each.remarks.source for each in _definitions(change, games, False))
        heading = heading or ", ".join(next(filter(None, had), ()))
        headed[spellings.get(heading.casefold(), "")].append(change)
    return headed


def _heading(change: Change, games: tuple[Game, Game], is_recut: bool) -> str:
    """A variant's are those that it states itself: the rest are chapters of its base."""
    for each in _definitions(change, games, is_recut):
        stated = Remarks.read(each.node).source if each.layer.name == change.variant else ()
        if sources := stated if change.variant else each.remarks.source:
            return sources[0]
    return ""


def _definitions(change: Change, games: tuple[Game, Game], is_recut: bool) -> Iterator[Definition]:
    """Its own and its owner's. An owner speaks for what it lacks only if that has been replaced."""
    for found in (game.merged.definitions for game in games[::-1]):
        if is_recut or change.key in found:
            yield from filter(None, map(found.get, (change.key, change.key[:2])))


def _title(variant: str, games: tuple[Game, Game], headings: Iterable[str]) -> str:
    layers = (each for game in games[::-1] for each in game.merged.layers if each.name == variant)
    return next(layers).title or ", ".join(headings) or variant


def _by_knot(changes: list[Change], knots: Iterable[Sequence[Change]]) -> Iterator[HouseRule]:
    """Each edit stands alone. What is added or removed joins the smallest knot that it acts in."""
    free = set(changes)
    for knot in [*sorted(knots, key=len), *([each] for each in changes)]:
        if own := sorted((e for e in knot if e in free), key=lambda each: each.kind != "changed"):
            own[1:] = [each for each in own[1:] if each.kind != "changed"]
            free.difference_update(own)
            yield HouseRule(own[0].path, "edits", "", tuple(own))
