"""Weighs each house rule, and picks the cases that show it best."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product, zip_longest
from typing import Any

from rulewright.comparison.across import across
from rulewright.comparison.cases import Case, likeliest
from rulewright.comparison.evidence import Clue
from rulewright.comparison.merit import Merit, is_measured
from rulewright.comparison.report import Figure, HouseRule, Legality, Showcase
from rulewright.comparison.sides import Purse, are_equal
from rulewright.comparison.steps import Steps
from rulewright.comparison.undoers import undoers
from rulewright.definitions.definition import Key
from rulewright.ir.rules import Game
from rulewright.ir.value_remarks import remarks_on
from rulewright.runtime.odds.distribution import Odds

_MOST_FIGURES = 3
_LONGEST_MADE_UP = 160
# Most house rules need little, so each may take this part of what is left.
_FOR_ONE_HOUSE_RULE = 8


def weighed(merit: Merit, budget: int, steps: Steps) -> list[HouseRule]:
    """The largest first."""
    found, evidence = [], merit.evidence
    for number, each in enumerate(steps.counted(evidence.house_rules)):
        share = budget // min(len(evidence.house_rules) - number, _FOR_ONE_HOUSE_RULE)
        clues, without = evidence.clues(number, purse := Purse(share))
        clues = sorted(filter(merit.is_seen, clues), key=merit.rank, reverse=True)
        # A part that could have been confirmed, and was not, may be none at all.
        likely = [] if without or each.kind == "rest" else clues
        sure = [e for e in clues if e.share == 1 or (likely and e.share > 1 / 2)]
        sure = [e for e in sure if each.kind != "rest" or not merit.breaks(e)]
        picked = _picked(merit, sure or [clue for clue in likely if clue.is_redefined])
        cases = [_showcase(merit, own) for own in picked]
        spare = Purse(share // 2)
        if cases and (row := across(evidence, each, picked[0][0], without, spare)):
            # The row stands for any other case of the same value.
            told = cases[0].rule, picked[0][0].name
            rest = (
                c for c, own in zip(cases, picked, strict=True) if (c.rule, own[0].name) != told
            )
            cases = [replace(cases[0], across=row), *rest]
        acts_alone = any(c.legality or any(e.without is None for e in c.figures) for c in cases)
        may_be_undone = merit.is_roomy and not acts_alone
        undone_by = undoers(evidence, each, bool(cases), spare) if may_be_undone else ()
        budget -= min(budget, share - purse.left + share // 2 - spare.left)
        confirmed = {clue.case.rule for clue in sure}
        size = merit.size(
            [clue for clue in clues if cases and (likely or clue.case.rule in confirmed)]
        )
        found.append(replace(each, size=size, cases=tuple(cases), undone_by=undone_by))
    return sorted(found, key=lambda each: (each.kind == "rest", -each.size, not each.cases))


def _picked(merit: Merit, clues: list[Clue]) -> list[list[Clue]]:
    """Each shows a change that those before it do not, and has the other answers of its case."""
    in_case: dict[Hashable, list[Clue]] = defaultdict(list)
    for each in clues:
        in_case[each.case.key].append(each)
    told: dict[bool, set[Key]] = {False: set(), True: set()}
    values: set[tuple[str, str]] = set()
    picked: list[list[Clue]] = []
    # Other values and other tables come before a second case of the same.
    for is_first_round, each in product((True, False), clues):
        case, is_a_flip = each.case, isinstance(each.shown, Legality)
        keys = (
            c.key[:2] if is_first_round and c.key[0] == "tables" else c.key for c in each.causes
        )
        # A new value may play a part in another's movement, and its own figure is still unsaid.
        is_told = told[bool(each.size)].issuperset(keys) or (
            is_first_round and (case.rule, each.name) in values
        )
        # A case that says little, or may mislead, is better than none but no better than that.
        is_odd = not case.name and len(repr(case.inputs)) > _LONGEST_MADE_UP
        is_weak = (
            is_odd
            or merit.may_mislead(each)
            or not (each.size or (merit.is_an_answer(each) and not is_a_flip))
        )
        if merit.is_roomy and not is_first_round and all(case.rule != rule for rule, _ in values):
            is_told = is_told and not (each.size and merit.is_an_answer(each))
        is_wanted = not (is_told or (picked and is_weak)) or (is_a_flip and case.is_sheet)
        if is_wanted and case.key in in_case:
            beside = [
                other
                for other in in_case.pop(case.key)
                if _goes_with(other, each, merit)
                if is_a_flip or (case.rule, other.name) not in values
            ]
            picked.append(own := _without_twins([each, *beside])[:_MOST_FIGURES])
            told[bool(each.size)].update(
                k for e in own for c in e.causes for k in (c.key, c.key[:2])
            )
            values.update((case.rule, other.name) for other in own)
    limits = [e for e in picked if isinstance(e[0].shown, Legality) and not e[0].case.name]
    moves = [each for each in picked if each[0].size and each not in limits]
    turns = zip_longest(moves[1:], (each for each in picked if not each[0].size))
    return [*moves[:1], *(each for turn in turns for each in turn if each), *limits]


def _goes_with(clue: Clue, lead: Clue, merit: Merit) -> bool:
    """Figures under one case are of one kind. Without room, they are answers and none is slight."""
    own, first = clue.shown, lead.shown
    if clue is lead or clue.share < lead.share:
        return False
    if merit.is_roomy and isinstance(own, Figure) and isinstance(first, Figure) and clue.size:
        is_named = bool(own.label) or merit.is_an_answer(clue)
        return is_named and is_measured(own.new) and (own.old is None) == (first.old is None)
    if isinstance(first, Figure) and not merit.is_an_answer(clue):
        return False
    if isinstance(own, Legality) or not lead.size:
        return True
    is_alike = isinstance(first, Legality) or (
        (own.old is None, own.without is None) == (first.old is None, first.without is None)
    )
    is_slight = merit.is_an_answer(lead) and clue.size < min(lead.size / 4, Fraction(1, 16))
    return is_alike and is_measured(own.new) and not is_slight


def _without_twins(clues: list[Clue]) -> list[Clue]:
    """A value that only repeats another's odds says nothing more."""
    kept: list[Clue] = []
    for each in clues:
        odds = [e.shown.new for e in kept if isinstance(e.shown, Figure) and e.size == each.size]
        new = each.shown.new
        if not (isinstance(new, Odds) and any(are_equal(new, other) for other in odds)):
            kept.append(each)
    return kept


def _showcase(merit: Merit, clues: list[Clue]) -> Showcase:
    lead, shown = clues[0], [each.shown for each in clues]
    flips = {each.constraint: each for each in shown if isinstance(each, Legality)}
    figures = [each for each in shown if isinstance(each, Figure)]
    causes = tuple(sorted({c for each in clues for c in each.causes}, key=lambda c: c.path))
    return replace(
        showcase_of(merit.evidence.new.game, lead.case, figures),
        legality=tuple(flips.values()),
        causes=causes,
        shared_with=lead.others,
        breaks=tuple(name for name in merit.breaks(lead) if name not in flips),
        unread=merit.unread(lead.case, causes),
    )


def showcase_of(game: Game, case: Case, figures: Sequence[Figure]) -> Showcase:
    definition = game.rule(case.rule).definition
    return Showcase(
        case.rule,
        definition.remarks.label if definition else "",
        case.inputs,
        case.name,
        tuple(figures),
        is_sheet=case.is_sheet,
        input_names=dict(_input_names(game, [case.rule], case.inputs, "")),
        default_sheets={
            name: each.default
            for name, each in game.inputs[case.rule].items()
            if each.nested_rules and isinstance(each.default, str)
        },
    )


def _input_names(
    game: Game, rules: Sequence[str], inputs: Any, path: str
) -> Iterator[tuple[str, tuple[str, str]]]:
    if isinstance(inputs, list):
        yield from (each for item in inputs for each in _input_names(game, rules, item, path))
    elif rules:
        given = inputs if isinstance(inputs, Mapping) else {}
        rule = game.rule(likeliest(game, rules, given))
        for name in given.keys() & rule.inputs.keys() if path else rule.inputs:
            said, nested = remarks_on(rule, name), rule.inputs[name].nested_rules
            yield path + name, (said.label, said.unit)
            yield from _input_names(game, nested, given.get(name), f"{path}{name}.")
