"""Gives each rule of two different games a topic: its own, or that of the rule most like it."""

from rulewright.comparison.statements import one_line
from rulewright.definitions.definition import Remarks
from rulewright.definitions.remarks import spoken
from rulewright.ir.rules import Game, Rule
from rulewright.ir.value_remarks import remarks_on
from rulewright.language.types import Kind

_MOST_RULES_PAIRED = 100


def topic_in(remarks: Remarks) -> str:
    return one_line(remarks.topic).casefold()


def topics_of_rules(old: Game, new: Game) -> list[dict[str, str]]:
    """For each game, the topic of each rule that is not hidden."""
    rules = [_shown_rules(game) for game in (old, new)]
    found = [{rule.name: topic_in(remarks_of(rule)) for rule in own} for own in rules]
    first, second = (
        {rule: _traits(game, rule) for rule in own[:_MOST_RULES_PAIRED]}
        for game, own in zip((old, new), rules, strict=True)
    )
    pairs = [
        (sum(weight for _, weight in ours & theirs), one, two)
        for one, ours in first.items()
        for two, theirs in second.items()
    ]
    paired: set[Rule] = set()
    for likeness, one, two in sorted(pairs, key=lambda e: (-e[0], -min(e[1].size, e[2].size))):
        was, now = found[0][one.name], found[1][two.name]
        if likeness and not (was and now) and paired.isdisjoint((one, two)):
            names = " / ".join(dict.fromkeys(map(_title, (one, two))))
            found[0][one.name] = found[1][two.name] = was or now or names
            paired |= {one, two}
    return [
        {rule.name: topics[rule.name] or _title(rule) for rule in own}
        for topics, own in zip(found, rules, strict=True)
    ]


def remarks_of(rule: Rule) -> Remarks:
    return rule.definition.remarks if rule.definition else Remarks()


def _shown_rules(game: Game) -> list[Rule]:
    rules = list(map(game.rule, game.rules))
    return [each for each in rules if not remarks_of(each).hidden] or rules


def _title(rule: Rule) -> str:
    return spoken(rule.name, remarks_of(rule).label).casefold()


def _traits(game: Game, rule: Rule) -> set[tuple[object, int]]:
    """What it may have in common with a rule of another game, each with how much that says."""
    own = [value for name, value in rule.values.items() if name not in rule.inputs]
    found: set[tuple[object, int]] = {
        (("rule", word), 6) for word in _words(rule.name, remarks_of(rule))
    }
    # A word in common says little of a rule that rolls and one that does not.
    words = (word for value in own for word in _words(value.name, remarks_on(rule, value.name)))
    found |= {((word, rule.rolls), 2) for word in words}
    nested = any(
        rule.name in each.nested_rules for own in game.inputs.values() for each in own.values()
    )
    if rule.repeat:
        found.add((("repeats",), 4))
    elif not rule.rolls and (nested or game.sheets.get(rule.name)):
        found.add((("is someone",), 3))
    elif rule.rolls and any(value.type.kind is Kind.BOOLEAN for value in own):
        found.add((("is a test",), 1))
    return found


def _words(name: str, remarks: Remarks) -> set[str]:
    words = f"{name.replace('_', ' ')} {remarks.label}".casefold().split()
    return {w.removesuffix("s") for w in words if len(w) > 3 or w == name.casefold()}
