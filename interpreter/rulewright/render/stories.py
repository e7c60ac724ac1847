"""A repeat in the ruleset's own words."""

from rulewright.diagnostics.allowances import for_extras
from rulewright.diagnostics.errors import LimitError
from rulewright.ir.rules import PASSES
from rulewright.runtime.explain.passes import told_in
from rulewright.runtime.explain.replay import replay
from rulewright.runtime.program import evaluation_of
from rulewright.runtime.results import Result


def story_of(result: Result) -> list[str]:
    """What its `tell` says of each pass. Empty if it has none."""
    behind = evaluation_of(result)
    if not behind.rule.tell:
        return []
    played = behind.program, behind.rule, behind.frame, behind.tape
    try:
        passes = for_extras(behind.program.game.merged.spare_work).running(replay, *played).passes
    except LimitError:
        return [f"There are too many passes to tell: {result[PASSES]:,}."]
    return [line for trace in passes for line in told_in(behind.rule, trace)]
