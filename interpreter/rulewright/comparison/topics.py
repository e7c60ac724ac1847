"""Lines up two unrelated games by topic: what their rules answer, and the definitions behind it."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from itertools import product

from rulewright.comparison.counterparts import topic_in, topics_of_rules
from rulewright.comparison.report import Figure, Showcase, Topic, Treatment
from rulewright.comparison.rule_answers import answers_by_topic
from rulewright.comparison.sides import Side
from rulewright.comparison.statements import Statement, Statements, one_line
from rulewright.definitions.definition import Key, dotted
from rulewright.ir import terms as ir
from rulewright.ir.terms import Term

_SHARED_WHEN_RELATED = 0.3
_FEWEST_TO_TELL = 5
_BARE = ("inputs", "constants")
"""Unrelated ones often say the same, so they count as alike only under one name."""
_READABLE = 90
# What is worked out says the most, then the exceptions to it, and a bare number the least.
_TELLING = ["formulas", "modifiers", "rules", "tables", "constraints", "notes", "constants"]


def are_related(old: Statements, new: Statements) -> bool:
    """Whether they are versions of one game. Where that is in doubt, they are."""
    roots = [[each for each in side.game.merged.layers if not each.parents] for side in (old, new)]
    if any((one.name, one.title) == (two.name, two.title) for one, two in product(*roots)):
        return True
    if all(any(topic_in(e.definition.remarks) for e in side.of.values()) for side in (old, new)):
        first, second = ({k for k in side.of if k[2:3] == ("formulas",)} for side in (old, new))
        return len(first & second) >= _SHARED_WHEN_RELATED * min(len(first), len(second))
    smaller, larger = sorted((_substance(old), _substance(new)), key=len)
    if len(smaller) < _FEWEST_TO_TELL:
        return True
    # What was only renamed, or moved to another rule, still shows their kinship.
    known = {mark for marks in larger for mark in marks}
    shared = sum(not known.isdisjoint(marks) for marks in smaller)
    return shared >= _SHARED_WHEN_RELATED * len(smaller)


def _substance(side: Statements) -> list[tuple[Hashable, Hashable]]:
    """Two marks of each definition that does something: where it stands, and what it says."""
    return [
        (key, (_section(each), each.meaning, key[-1] if _section(each) in _BARE else ""))
        for key, each in side.of.items()
        if _section(each) in (*_BARE, "formulas", "modifiers", "constraints")
    ]


def line_up(
    statements: tuple[Statements, Statements],
    sides: tuple[Side, Side],
    rule: str | None,
    budget: int,
) -> list[Topic]:
    """Topics that both games have come first, led by those that their examples dwell on.

    With a rule, only the topics that it touches on either side.
    """
    topics = topics_of_rules(sides[0].game, sides[1].game)
    old, new = (_Subjects(*each) for each in zip(statements, topics, strict=True))
    was, now = (answers_by_topic(*each, budget) for each in zip(sides, topics, strict=True))
    names = dict.fromkeys(
        name for side in (old, new) for name in side.of if side.touches(name, rule)
    )
    found = []
    for name in sorted(names, key=lambda n: -min(old.weight(n), new.weight(n))):
        ours, theirs = was.get(name, []), now.get(name, [])
        answers = _alike_first(ours, theirs, rule), _alike_first(theirs, ours, rule)
        found.append(
            Topic(
                name, old.treatments(name, answers[0]), new.treatments(name, answers[1]), *answers
            )
        )
    return found


def _alike_first(
    ours: list[Showcase], theirs: list[Showcase], rule: str | None
) -> tuple[Showcase, ...]:
    """The rule that was asked for leads, and then an answer that the other game gives too."""
    shared = {figure.value.casefold() for case in theirs for figure in case.figures}

    def is_apart(figure: Figure) -> bool:
        return figure.value.casefold() not in shared

    cases = (replace(each, figures=tuple(sorted(each.figures, key=is_apart))) for each in ours)
    return tuple(sorted(cases, key=lambda each: (each.rule != rule, is_apart(each.figures[0]))))


def _section(statement: Statement) -> str:
    key = statement.definition.key
    return key[0] if len(key) == 2 else key[2]


def _by_topic(side: Statements, of_rules: Mapping[str, str]) -> dict[str, list[Statement]]:
    found: dict[str, list[Statement]] = {}
    for key, statement in side.of.items():
        # Of all that takes a rule's topic, only these say how the game handles it.
        is_telling, each = key[2:3] in (("modifiers",), ("formulas",)), statement.definition
        topic = topic_in(each.remarks if is_telling else each.own_remarks)
        if key[0] == "rules" and (is_telling or (not key[2:] and each.remarks.about)):
            topic = topic or of_rules.get(key[1], "")
        if topic:
            found.setdefault(topic, []).append(statement)
    return found


class _Subjects:
    """One game's definitions by topic. Its examples show which values the designer cares about."""

    def __init__(self, side: Statements, of_rules: Mapping[str, str]) -> None:
        self.game, self.of = side.game, _by_topic(side, of_rules)
        self.checks: Counter[Key] = Counter(
            ("rules", example.rule, "formulas", each.path)
            for example in side.game.examples
            for each in (*example.expect, *example.odds)
        )

    def touches(self, topic: str, rule: str | None) -> bool:
        keys = (each.definition.key for each in self.of[topic])
        return rule is None or any(key[:2] == ("rules", rule) for key in keys)

    def weight(self, topic: str) -> int:
        own = self.of.get(topic, ())
        return bool(own) + max((self.checks[each.definition.key] for each in own), default=0)

    def treatments(self, topic: str, answers: Iterable[Showcase]) -> tuple[Treatment, ...]:
        """The most telling first: the answers, the main formulas, and the first exception."""
        ranked = sorted(self.of.get(topic, ()), key=self._rank)
        formulas, modifiers = (
            [each for each in ranked if _section(each) == section and not self._rank(each)[0]]
            for section in ("formulas", "modifiers")
        )
        first = modifiers if len(modifiers) >= len(formulas) else [*formulas[:2], *modifiers[:1]]
        by_key = {each.definition.key: each for each in ranked}
        keys = (("rules", case.rule, "formulas", e.value) for case in answers for e in case.figures)
        answering = [by_key[key] for key in keys if key in by_key]
        return tuple(dict.fromkeys(map(_treatment, [*answering, *first, *ranked])))

    def _rank(self, statement: Statement) -> tuple[bool, int, int]:
        section, key = _section(statement), statement.definition.key
        place = _TELLING.index(section) if section in _TELLING else len(_TELLING)
        is_long = len(statement.spelt_out) > _READABLE
        if section != "formulas":
            return is_long and section == "modifiers", place, 0
        value = self.game.rule(key[1]).values[key[3]]
        assert value.formula
        term = value.formula.term
        interest = self.checks[key] + 2 * len(value.effects) + 2 * term.rolls
        return is_long or _only_passes_on(term), place, -interest


def _only_passes_on(term: Term) -> bool:
    """`x = other.x`, `x = d10` or `x = if on then y else 0` works nothing out."""
    if isinstance(term, ir.If) and isinstance(term.condition, ir.Slot):
        return _only_passes_on(term.then) and _only_passes_on(term.otherwise)
    return isinstance(term, ir.Literal | ir.Slot | ir.Field | ir.Call | ir.Chosen | ir.Dice)


def _treatment(statement: Statement) -> Treatment:
    definition, text = statement.definition, statement.spelt_out
    about = one_line(definition.remarks.about)
    is_prose = _section(statement) in ("rules", "tables", "notes") or len(text) > _READABLE
    text = f"{definition.name}: {about}" if is_prose and about else text or definition.name
    return Treatment(dotted(definition.key), text)
