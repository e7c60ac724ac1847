"""The view of what `test` finds, in one ruleset or several."""

from collections.abc import Iterator

from rulewright.api.example_tests import Verdicts
from rulewright.diagnostics.wording import counted
from rulewright.render.lines import Line, text
from rulewright.render.views.view import View


def verdicts_view(*found: Verdicts) -> View:
    every = Verdicts("", tuple(each for verdicts in found for each in verdicts.examples))
    return View(
        lambda _: (line for each in found for line in verdict_lines(each)),
        lambda: {"passed": every.passed, "failed": every.failed, "examples": every.examples},
        faults=lambda: (line for each in found for line in verdict_lines(each, only_failed=True)),
    )


def verdict_lines(verdicts: Verdicts, only_failed: bool = False) -> Iterator[Line]:
    for each in verdicts.examples:
        if each.passed and only_failed:
            continue
        yield Line([("ok    ", "green") if each.passed else ("FAIL  ", "red")], [(each.name, "")])
        for place, failure in zip(each.places, each.failures, strict=True):
            yield from (text(line, indent=6) for line in f"{place}: {failure}".split("\n"))
        for slip in each.errata:
            said = f"the document prints {slip.value} {slip.printed}; its rules give {slip.correct}"
            yield text(f"erratum: {said}", "yellow", indent=6)
    slips = sum(len(each.errata) for each in verdicts.examples)
    summary = (
        f"{verdicts.passed} passed, {verdicts.failed} failed"
        if verdicts.examples
        else "no examples"
    )
    summary += f", {counted(slips, 'erratum', 'errata')}" if slips else ""
    yield text(f"{verdicts.ruleset}: {summary}", "red" if verdicts.failed else "green")
