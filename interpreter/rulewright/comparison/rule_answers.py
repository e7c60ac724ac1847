"""What each rule of one game answers, with figures from a sheet or an example."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from rulewright.comparison.cases import Case, gather_cases
from rulewright.comparison.counterparts import topic_in
from rulewright.comparison.effects import attempt
from rulewright.comparison.probes import typical_cases
from rulewright.comparison.report import Figure, Showcase
from rulewright.comparison.showcases import showcase_of
from rulewright.comparison.sides import Purse, Side, Trial, answers, is_telling
from rulewright.diagnostics.errors import RulewrightError
from rulewright.ir.rules import Rule
from rulewright.ir.value_remarks import remarks_on
from rulewright.runtime.odds.distribution import Odds

_CASES_TRIED = 4
_MOST_ANSWERS = 8
_LARGEST_FIGHT = 200
"""In terms. The odds of a larger repeat take long even to be refused."""
_FOR_A_FIGURE = 600_000
_FOR_A_RULE = 3


def answers_by_topic(
    side: Side, topics: Mapping[str, str], budget: int
) -> dict[str, list[Showcase]]:
    """`topics` names the rules, each with the topic of those of its answers that have none.

    Within a topic, its own rules come first, led by those with the most sheets and examples.
    """
    written: dict[str, list[Case]] = defaultdict(list)
    for case in gather_cases(side.game, side.game, []):
        written[case.rule].append(case)
    found: dict[str, list[Showcase]] = defaultdict(list)
    for name in sorted(topics, key=lambda each: -len(written[each])):
        rule, purse = side.game.rule(name), Purse(share := budget // _FOR_A_RULE)
        names = _answers(rule, {value for case in written[name] for value in case.checked})
        case, figures = max(_tried(side, rule, names, written[name], purse), key=_merit)
        budget -= min(budget, share - purse.left)
        by_topic: dict[str, list[Figure]] = defaultdict(list)
        for value in names:
            said = remarks_on(rule, value)
            figure = Figure(value, said.label, (said.unit, said.unit), None, figures.get(value))
            by_topic[topic_in(said) or topics[name]].append(figure)
        for topic, own in by_topic.items():
            found[topic].append(showcase_of(side.game, case, own))
    for topic, cases in found.items():
        cases.sort(key=lambda each: topics[each.rule] != topic)
    return found


def _answers(rule: Rule, checked: set[str]) -> list[str]:
    """Where it does not say, what is labelled or checked counts too."""
    if rule.show:
        return answers(rule)
    if rule.returns:
        return [rule.returns.name] * is_telling(rule.returns)
    usual = {*answers(rule), *checked}
    return [
        name
        for name, value in rule.values.items()
        if name not in rule.inputs and is_telling(value) and not remarks_on(rule, name).hidden
        if name in usual or remarks_on(rule, name).label
    ][:_MOST_ANSWERS]


def _tried(
    side: Side, rule: Rule, names: list[str], written: list[Case], purse: Purse
) -> Iterator[tuple[Case, dict[str, Any]]]:
    """Some legal cases, each with the figures that the purse reaches to."""
    plain = Case(rule.name, {}, "")
    yield plain, {}
    if rule.repeat and rule.size > _LARGEST_FIGHT:
        return
    cases = sorted(written, key=lambda case: (not case.is_sheet, len(repr(case.inputs))))
    if all(each.default is not None for each in rule.inputs.values()):
        # An example of a repeat is often one moment of it.
        cases = [plain] if rule.repeat else [*cases[: _CASES_TRIED - 1], plain]
    for case in (cases or typical_cases(side, side, rule.name, purse))[:_CASES_TRIED]:
        trial, figures = attempt(side, case, purse), dict[str, Any]()
        for name in names if isinstance(trial, Trial) and not trial.violations() else ():
            assert isinstance(trial, Trial)
            if purse.left > 0:
                answer = trial.outcome(name, side.rolls_for(rule.name, name), _FOR_A_FIGURE)
                figures |= {} if isinstance(answer, RulewrightError) else {name: answer}
        yield case, figures


def _merit(tried: tuple[Case, dict[str, Any]]) -> int:
    """A figure of nothing, or a certainty, shows little."""
    figures = tried[1].values()
    return sum(1 + (len(each) > 1 if isinstance(each, Odds) else bool(each)) for each in figures)
