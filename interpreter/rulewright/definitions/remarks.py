"""The remarks that a definition takes from its rule, and the names that people see."""

from dataclasses import replace

from rulewright.definitions.definition import Definition, Key, Remarks

_LONGEST_INITIALS = 4


def with_inherited_remarks(definitions: dict[Key, Definition]) -> dict[Key, Definition]:
    def completed(each: Definition) -> Definition:
        is_inside = each.key[0] == "rules" and len(each.key) > 2
        rule = definitions.get(each.key[:2]) if is_inside else None
        if not rule or not (rule.remarks.source or rule.remarks.topic):
            return each
        handed_down = Remarks(source=rule.remarks.source, topic=rule.remarks.topic)
        return replace(each, remarks=each.remarks.over(handed_down), before_inheriting=each.remarks)

    return {key: completed(each) for key, each in definitions.items()}


def label_of(definition: Definition | None) -> str:
    return definition.remarks.label if definition else ""


def titled(name: str, label: str) -> str:
    """The name that people see, and with it the one to type."""
    return f"{label} ({name})" if label and label != name else name


def spoken(name: str, label: str = "") -> str:
    """What a player reads: the label, or else `Skill points` for `skill_points`.

    Short capitals such as `DX` are kept, since they are usually the game's own word.
    """
    if label or not name.isidentifier():
        return label or name
    words = name.replace("_", " ").strip() or name
    if words.isupper() and len(words) > _LONGEST_INITIALS:
        words = " ".join(word if len(word) <= 2 else word.lower() for word in words.split())
    return words[0].upper() + words[1:] if words.split()[0].islower() else words
