"""All that a comparison estimated, whether or not a difference is clear."""

from rulewright.comparison.report import Comparison
from rulewright.definitions.remarks import spoken
from rulewright.render.diffs.details import called
from rulewright.render.diffs.estimates import estimated_movement, rolls_of
from rulewright.render.diffs.parts import Detail, Entry, Kind, Section


def estimates_section(found: Comparison) -> Section:
    entries: dict[tuple[str, str], Entry] = {}
    for each in found.estimates:
        is_named = each.case in found.given_cases
        heading = Entry(each.case, each.rule) if is_named else Entry(called(each))
        text = [(estimated_movement(each.old, each.new, each.units), False)]
        kind: Kind = "move" if each.new.is_clear else "note"
        moved = Detail(kind, spoken(each.value, each.label), text, (each.old, each.new))
        entries.setdefault((each.rule, each.case), heading).details.append(moved)
    rolls = "".join(rolls_of(each.new) for each in found.estimates[:1])
    return Section(f"Estimates, from {rolls}", list(entries.values()))
