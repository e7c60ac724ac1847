"""Chains the questions of a comparison, and shares the work budget among them."""

from collections.abc import Container, Sequence
from dataclasses import replace

from rulewright.comparison.cases import Case, gather_cases, named_apart
from rulewright.comparison.changes import find_changes
from rulewright.comparison.effects import Observer
from rulewright.comparison.estimates import estimate, with_whole_fights
from rulewright.comparison.findings import gather_findings
from rulewright.comparison.probes import Probes
from rulewright.comparison.report import Comparison, Effect
from rulewright.comparison.samples import Sampler
from rulewright.comparison.scope import no_longer_read, with_reach, with_units
from rulewright.comparison.searches import Searches
from rulewright.comparison.sides import Purse, Side, answers, rules_inside
from rulewright.comparison.statements import Statements, one_line
from rulewright.comparison.steps import Steps
from rulewright.comparison.story import tell_the_story
from rulewright.comparison.targets import Target, find_targets
from rulewright.comparison.topics import are_related, line_up
from rulewright.diagnostics.watch import Progress
from rulewright.runtime.program import Program

# Shares of the budget. One costly question, such as a whole fight, must leave room for the rest.
_FOR_ONE_QUESTION = 12
_FOR_THE_SEARCHES = 2
_FOR_THE_PROBES = 8
_FOR_THE_STORY = 2


def compare(
    programs: tuple[Program, Program],
    own_cases: Sequence[Case],
    rule: str | None,
    value: str | None,
    budget: int,
    progress: Progress | None,
    sampler: Sampler | None = None,
    is_brief: bool = False,
    skipped: Container[str] = (),
) -> Comparison:
    """`is_brief` asks only for the answers in the caller's cases.

    The cases of the rules that are `skipped` are not run.
    """
    before, after = (Statements(program.game) for program in programs)
    found, rewordings = with_units(before, after, *find_changes(before, after))
    old, new = (Side(program, found) for program in programs)
    changes = with_reach(found, old, new, rule, value)
    rewordings = [each for each in rewordings if rule is None or each.key[:2] == ("rules", rule)]
    names = programs[0].target, programs[1].target
    plain = Comparison(
        *names,
        True,
        tuple(changes.values()),
        tuple(rewordings),
        narrowed_to=rule or "",
        asked_value=value or "",
        about=_aim(old, new),
    )
    if not are_related(before, after):
        plain = replace(
            plain,
            related=False,
            topics=tuple(line_up((before, after), (old, new), rule, budget // _FOR_THE_STORY)),
        )
    if not changes or not (plain.related or own_cases):
        return plain
    is_open = plain.related and not is_brief
    every = gather_cases(old.game, new.game, own_cases) if is_open else named_apart(own_cases)
    every = [replace(c, counts_nested=bool(rule)) for c in every if rule in (None, c.rule)]
    shared = old.game.rules.keys() & new.game.rules.keys()
    cases = [case for case in every if case.rule in shared and case.rule not in skipped]
    for_one = budget // (2 if rule and not sampler else _FOR_ONE_QUESTION)
    observer = Observer(old, new, changes, Purse(budget), for_one, value)
    cases = with_whole_fights(cases, observer, rule, bool(sampler)) if is_open else cases
    # Cheap rules go first, so that a fight cannot use up the budget before they are reached.
    cases.sort(key=lambda case: any(side.game.rule(case.rule).repeat for side in (old, new)))
    targets = find_targets(old, new, changes) if is_open else {}
    steps = Steps(progress, len(cases) + len(targets) + len(changes))
    for_the_rolls = steps.set_aside() if sampler else None
    values = _all_answers(new) if is_brief and not value else None
    observed, estimates = observer.observe(steps.counted(cases), values), list[Effect]()
    stops = observed.obstacles
    if sampler:
        observed, estimates = estimate(observer, observed, cases, sampler, for_the_rolls)
    findings = gather_findings(observed, cases, (old, new))
    compared = replace(
        plain,
        effects=tuple(effect for finding in findings for effect in finding.effects),
        legality=tuple(each for finding in findings for each in finding.legality),
        findings=tuple(findings),
        obstacles=tuple(observed.obstacles),
        estimates=tuple(estimates),
        given_cases=frozenset(case.name for case in cases if case.is_the_callers),
        cases_run=observed.cases_run,
        cases_not_run=len(cases) - observed.cases_run,
    )
    if not plain.related:
        return compared
    inside = rules_inside([rule], old, new) if rule and not value else set()

    def wanted(target: Target) -> bool:
        is_asked = rule in (None, target.rule) and value in (None, target.name)
        return is_asked or (target.is_constraint and target.rule in inside)

    failed = {case.key for case in observed.not_run}
    ran = [case for case in cases if case.key not in failed]
    probes = Probes(observer, budget // _FOR_THE_PROBES)
    asked = {each: own for each, own in targets.items() if wanted(each)}
    if rule in shared and value and is_open:  # The changes may all be upstream of it.
        asked.setdefault(Target(rule, value), list(changes.values()))
    probes.look(asked, ran, observed)
    left = max(observer.purse.left, budget // _FOR_THE_SEARCHES)
    searcher = Searches(observer, cases, wanted, left)
    searcher.learn([*observed.effects, *observed.legality, *probes.found.values()], stops)
    searches = searcher.run(targets, steps) if is_open else []
    searcher.learn(probes.follow_up([*searches, *searcher.of_the_unshown()]), ())
    searches = list(map(searcher.settled, searches))
    compared = replace(
        compared,
        effects=(*compared.effects, *(e.found for e in searches if isinstance(e.found, Effect))),
        searches=tuple(searches),
        unread=tuple(no_longer_read(old, new, rule)),
        proved_equal=not stops and searcher.proves_all_equal(),
    )
    not_run = [*observed.not_run, *(case for case in every if case.rule not in shared)]
    told = tell_the_story(compared, found, ran, not_run, probes, budget // _FOR_THE_STORY, steps)
    return replace(compared, house_rules=tuple(told))


def _all_answers(side: Side) -> set[str]:
    return {name for rule in side.game.rules for name in answers(side.game.rule(rule))}


def _aim(old: Side, new: Side) -> str:
    """What the one variant that the new side adds says that it is for."""
    known = {layer.name for layer in old.game.merged.layers}
    added = [layer for layer in new.game.merged.layers if layer.name not in known]
    return one_line(added[0].about) if len(added) == 1 and added[0].parents else ""
