"""Lines up two unrelated games by the `topic` of their definitions."""

from rulewright.comparison.model import Topic, Treatment
from rulewright.comparison.statements import Statement, Statements, one_line
from rulewright.definitions.model import dotted

_SHARED_WHEN_RELATED = 0.3
_READABLE = 90
# A rule's own sentence says the most, then what a modifier does, and a bare number the least.
_TELLING = ["rules", "modifiers", "formulas", "tables", "constraints", "notes", "constants"]


def are_related(old: Statements, new: Statements) -> bool:
    """Whether they are versions of one game. Games without topics can only be read as such."""
    roots = [
        {each.name for each in side.game.merged.layers if not each.parents} for side in (old, new)
    ]
    titles = [
        {each.title for each in side.game.merged.layers if not each.parents} for side in (old, new)
    ]
    if (roots[0] & roots[1] and titles[0] & titles[1]) or not all(map(_by_topic, (old, new))):
        return True
    first, second = ({key for key in side.of if key[2:3] == ("formulas",)} for side in (old, new))
    return len(first & second) >= _SHARED_WHEN_RELATED * min(len(first), len(second))


def line_up(old: Statements, new: Statements) -> list[Topic]:
    """Topics that both games have come first, led by those on which both say the most."""
    first, second = _by_topic(old), _by_topic(new)
    topics = [Topic(name, first.get(name, ()), second.get(name, ())) for name in first | second]
    return sorted(topics, key=lambda each: (-min(len(each.old), len(each.new)), each.name))


def _section(statement: Statement) -> str:
    key = statement.definition.key
    return key[0] if len(key) == 2 else key[2]


def _by_topic(side: Statements) -> dict[str, tuple[Treatment, ...]]:
    found: dict[str, list[Statement]] = {}
    for key, statement in side.of.items():
        remarks = statement.definition.remarks
        inherited = (
            side.of[key[:2]].definition.remarks.topic
            if key[2:3] in (("modifiers",), ("formulas",))
            else ""
        )
        if topic := one_line(remarks.topic or inherited).casefold():
            found.setdefault(topic, []).append(statement)
    return {topic: tuple(map(_treatment, sorted(own, key=_rank))) for topic, own in found.items()}


def _rank(statement: Statement) -> tuple[bool, bool, int]:
    section = _section(statement)
    place = _TELLING.index(section) if section in _TELLING else len(_TELLING)
    is_hard_to_read = section != "rules" and len(statement.text) > _READABLE
    return is_hard_to_read, not statement.definition.remarks.topic and section != "modifiers", place


def _treatment(statement: Statement) -> Treatment:
    definition = statement.definition
    about = one_line(definition.remarks.about)
    is_prose = (
        _section(statement) in ("rules", "tables", "notes") or len(statement.text) > _READABLE
    )
    text = (
        f"{definition.name}: {about}" if is_prose and about else statement.text or definition.name
    )
    return Treatment(dotted(definition.key), text)
