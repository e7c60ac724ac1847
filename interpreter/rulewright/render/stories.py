"""A repeat in the ruleset's own words."""

from rulewright.runtime.explain.passes import told_in
from rulewright.runtime.explain.replay import replay
from rulewright.runtime.program import evaluation_of
from rulewright.runtime.results import Result


def story_of(result: Result) -> list[str]:
    """What its `tell` says of each pass. Empty if it has none."""
    behind = evaluation_of(result)
    if not behind.rule.tell:
        return []
    passes = replay(behind.program, behind.rule, behind.frame, behind.tape).passes
    return [line for trace in passes for line in told_in(behind.rule, trace)]
