"""The few sentences that open a comparison."""

from collections import Counter

from rulewright.comparison.findings import is_hidden
from rulewright.comparison.report import Comparison
from rulewright.definitions.remarks import spoken
from rulewright.diagnostics.wording import counted
from rulewright.render.diffs.details import some
from rulewright.render.diffs.two_games import games_summary

_WHOLES = {
    ("added", "rules"): "New rules",
    ("removed", "rules"): "Rules gone",
    ("removed", "tables"): "Tables gone",
}


def summary(found: Comparison, most: int | None) -> str:
    if not found.related:
        return games_summary(found)
    if not found:
        return "No difference."
    kinds = Counter(each.kind for each in found.changes)
    counts = [f"{kinds[kind]} {kind}" for kind in ("changed", "added", "removed") if kinds[kind]]
    counts += [f"{len(found.rewordings)} reworded"] if found.rewordings else []
    breaking = sum(bool(each.breaking) for each in found.changes)
    harms = [f"{breaking} breaking"] * bool(breaking)
    harms += [f"{counted(len(found.unread), 'input')} no longer read"] * bool(found.unread)
    sentences = [
        _verdict(found),
        found.about,
        "; ".join(", ".join(each) for each in (counts, harms) if each) + ".",
    ]
    for whole, label in _WHOLES.items():
        own = (each for each in found.changes if (each.kind, *each.key[:-1]) == whole)
        if names := [spoken(each.key[1], each.label) for each in own]:
            sentences.append(f"{label}: {some(names, most)}.")
    if found.changes and not found.proved_equal and all(is_hidden(e.lead) for e in found.findings):
        sentences.append(_why_quiet(found))
    return " ".join(filter(None, sentences))


def _verdict(found: Comparison) -> str:
    """For a designer who asks whether a rewrite is the same rule."""
    if found.proved_equal:
        same = "The same rule" if found.narrowed_to else "The same rules"
        return f"{same}: every change is proved to make no difference, on all inputs."
    are_proved = all(each.proved or each.bounds for each in found.searches)
    bounds = list(dict.fromkeys(bound for each in found.searches for bound in each.bounds))
    if bounds and are_proved and not any(each.size for each in found.house_rules):
        return f"Each changed value is equal within these bounds: {'; '.join(bounds)}."
    return ""


def _why_quiet(found: Comparison) -> str:
    """No finding is not the same as no effect, and must not read so."""
    rule = "rules", found.narrowed_to
    for each in found.changes:
        if each.kind != "changed" and each.key in (rule, (*rule, "formulas", found.asked_value)):
            side = "new" if each.kind == "added" else "old"
            return f"Only the {side} side has `{each.key[-1]}`, so it is not compared."
    if found.findings:
        return "In sheets and examples only hidden values differ; `--all` shows them."
    elsewhere = any(each.verdict == "differs" for each in found.searches)
    if stopped := len({(each.rule, each.case) for each in found.obstacles}):
        return f"{counted(stopped, 'case')} could not be compared."
    if found.estimates:
        return "No difference is clear in the estimates."
    if not found.cases_run:
        return "There is no sheet or example that runs on both sides."
    fitting = " that fits both sides" if found.cases_not_run else ""
    return (
        f"No sheet or example{fitting} comes out differently{', but other inputs do' * elsewhere}."
    )
