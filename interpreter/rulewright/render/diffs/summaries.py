"""The few sentences that open a comparison."""

from collections import Counter

from rulewright.comparison.report import Comparison
from rulewright.diagnostics.wording import counted
from rulewright.render.diffs.details import some

_MANY_CHANGES = 12


def summary(found: Comparison, most: int | None) -> str:
    if not found.related:
        shared = sum(bool(each.old and each.new) for each in found.topics)
        return (
            f"Two different games. Of {counted(len(found.topics), 'topic')}, they share {shared}."
        )
    if not found:
        return "No difference."
    kinds = Counter(each.kind for each in found.changes)
    counts = [f"{kinds[kind]} {kind}" for kind in ("changed", "added", "removed") if kinds[kind]]
    counts += [f"{len(found.rewordings)} reworded"] if found.rewordings else []
    breaking = sum(bool(each.breaking) for each in found.changes)
    sentences = [found.about, ", ".join(counts) + (f"; {breaking} breaking." if breaking else ".")]
    topics = Counter(each.topic for each in found.changes if each.topic)
    if topics.total() >= _MANY_CHANGES:
        sentences.append(f"Mostly {', '.join(name for name, _ in topics.most_common(4))}.")
    rules = [each for each in found.changes if each.key[0] == "rules" and len(each.key) == 2]
    for kind, label in (("added", "New rules"), ("removed", "Rules gone")):
        if names := [each.key[1] for each in rules if each.kind == kind]:
            sentences.append(f"{label}: {some(names, most)}.")
    if found.changes and not found.findings:
        sentences.append(_why_quiet(found))
    return " ".join(filter(None, sentences))


def _why_quiet(found: Comparison) -> str:
    """No finding is not the same as no effect, and must not read so."""
    elsewhere = any(each.found or each.one_sided for each in found.searches)
    if stopped := len({(each.rule, each.case) for each in found.obstacles}):
        return f"{counted(stopped, 'case')} could not be compared."
    if not found.cases_run:
        return "There is no sheet or example that runs on both sides."
    fitting = " that fits both sides" if found.cases_not_run else ""
    return (
        f"No sheet or example{fitting} comes out differently{', but other inputs do' * elsewhere}."
    )
