"""The question of the best legal build: checked, put to each what-if, and answered."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import fields, replace
from math import prod
from typing import Any, NamedTuple

from rulewright.api.best_answer import STOPPED, Asked, Best, Build
from rulewright.api.best_sheets import shortened_inputs
from rulewright.api.best_space import ALL_OTHERS, Builds
from rulewright.api.odds import (
    Asking,
    condition_term,
    query_term,
    require_condition_text,
    require_count,
)
from rulewright.api.randomness import require_seed
from rulewright.api.selection import remarks_of
from rulewright.api.sweep_cells import read_axes
from rulewright.api.sweep_versions import VARIANTS, Versions, is_what_if
from rulewright.api.what_ifs import settings_of, variant_names
from rulewright.checker.coerce_inputs import shown
from rulewright.checker.queries import fit_given
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Cancelled, EvaluationError, InputError
from rulewright.diagnostics.watch import Event, Progress, watched
from rulewright.diagnostics.wording import listed
from rulewright.language.plain_values import as_text
from rulewright.language.types import Kind
from rulewright.runtime.program import Program
from rulewright.search.builds.hunt import Effort, Found, Hunt, Way
from rulewright.search.builds.judge import Goal, Tried

USUAL_LONGEST, USUAL_SEED, USUAL_WORK = 3, 1, 2 * limits.ODDS_WORK
_MOST_ITEMS, _MOST_PLACES = 100, 10_000
_STEPS = 1000


class Wishes(NamedTuple):
    vary: object
    lowest: bool
    top: int
    longest: int | None


def find_best(
    program: Program,
    asking: Asking,
    wishes: Wishes,
    progress: Progress | None,
    cancel: Event | None,
) -> Best:
    finder = _Finder(program, asking, wishes)
    try:
        return watched(finder.run, progress, cancel)
    except Cancelled as cancelled:
        cancelled.best = finder.so_far()
        raise


class _Case(NamedTuple):
    """One what-if, and the hunt for its best build."""

    variant: str
    changes: dict[str, Any]
    hunt: Hunt
    builds: Builds


class _Finder:
    def __init__(self, program: Program, asking: Asking, wishes: Wishes) -> None:
        self.program, self.asking, self.lowest = program, asking, bool(wishes.lowest)
        self.effort, self.longest = _effort(asking, wishes), _longest(wishes.longest)
        self.vary = _read_vary(wishes.vary)
        self._done: list[tuple[_Case, Found | EvaluationError]] = []
        self._current: _Case | None = None
        self._bounds: list[str] = []

    def run(self, progress: Progress | None) -> Best:
        versions, count = self._versions()
        reported = 0

        def report(share: float) -> None:
            nonlocal reported
            reported = max(reported, _STEPS * len(self._done) + int(min(share, 0.99) * _STEPS))
            if progress:
                progress(reported, _STEPS * count)

        for program, asking, places, own in versions:
            changes = {name: versions.axes[name][place] for name, place in places.items()}
            vary = {n: values for n, values in self.vary.items() if n in own or n == ALL_OTHERS}
            builds = Builds(program, asking.rule, asking.inputs, vary, self.longest)
            goal = _goal(program, asking, self.lowest)
            hunt = Hunt(program, goal, builds.space, self.effort, report)
            case = self._current = _Case(changes.pop(VARIANTS, ""), changes, hunt, builds)
            report(0)
            try:
                self._done.append((case, hunt.run(builds.known)))
            except EvaluationError as error:
                if lists := [each for each in builds.limits if " has at most " in each]:
                    error.hint += f". {lists[0]}; `--longest` (in Python, `longest=`) allows more"
                self._done.append((case, error))
            self._current = None
        if not (best := self._answer(self._done)):
            raise next(error for _, error in self._done if isinstance(error, EvaluationError))
        return best

    def _versions(self) -> tuple[Versions, int]:
        """The rulesets to look in, and how many there are."""
        game, rule = self.program.game, self.asking.rule.name
        axes = {name: values or [] for name, values in self.vary.items() if name != ALL_OTHERS}
        if VARIANTS in axes:
            axes[VARIANTS] = axes[VARIANTS] or variant_names(game)
        versions = Versions(self.program, self.asking, axes)
        what_ifs = [name for name in axes if is_what_if(game, rule, name)]
        for name in what_ifs:
            if not axes[name]:
                hint = f"say which values to try, as in `{name}=1..8`"
                raise InputError(f"`{name}` is not an input, so it cannot be free", hint)
            axes[name] = versions.axes[name] = read_axes({name: axes[name]})[name]
            self._bounds.append(f"`{name}` is {listed(map(as_text, axes[name]), 'or')}")
        return versions, prod(len(versions.axes.get(n, [None])) for n in (*what_ifs, VARIANTS))

    def so_far(self) -> Best | None:
        found = self._current and self._current.hunt.so_far()
        best = self._answer(
            [*self._done, *([(self._current, found)] if self._current and found else [])]
        )
        return best and replace(best, proved=False, reason=STOPPED)

    def _answer(self, done: list[tuple[_Case, Found | EvaluationError]]) -> Best | None:
        best = self._best_of(done)
        if not best or VARIANTS not in self.vary:
            return best
        variants = {
            name: self._best_of([each for each in done if each[0].variant == name])
            for name in dict.fromkeys(case.variant for case, _ in done)
        }
        return replace(best, by_variant=variants)

    def _best_of(self, done: list[tuple[_Case, Found | EvaluationError]]) -> Best | None:
        hunts = [(case, found) for case, found in done if isinstance(found, Found)]
        if not hunts:
            return None
        sign = 1 if self.lowest else -1
        ranked = sorted(
            ((case, found, build) for case, found in hunts for build in found.builds),
            key=lambda each: (not each[1].is_unbounded, sign * (each[2].figure or 0)),
        )
        first, *others = (_build(case, each) for case, _, each in ranked[: self.effort.top])
        case, found, _ = ranked[0]
        doubts = [each.hunt.reason for each, _ in done if each.hunt.reason]
        own = [] if found.way is Way.SOLVER else case.builds.limits
        return Best(
            **{each.name: getattr(first, each.name) for each in fields(Build)},
            proved=not doubts,
            bounds=(*self._bounds, *case.builds.choices, *own, *found.bounds),
            unbounded=found.is_unbounded,
            runners_up=others,
            binding=list(found.binding),
            method=found.way.value,
            reason=next(iter(doubts), ""),
            tried=sum(each.hunt.tried for each, _ in done),
            seed=self.effort.seed,
            variant=case.variant,
            asked=self._asked(case.hunt, ranked[0][2]),
        )

    def _asked(self, hunt: Hunt, build: Tried) -> Asked:
        rule, value, when = self.asking.rule, str(self.asking.value), self.asking.when
        remarks = remarks_of(hunt.judge.program, rule.name, value)
        is_chance = hunt.judge.goal.is_chance
        is_mean = build.has_dice and not is_chance
        about = *self.program.names, rule.name, value, remarks.label, remarks.unit
        return Asked(*about, when, self.lowest, is_chance, is_mean, settings_of(self.program.game))


def _build(case: _Case, tried: Tried) -> Build:
    judge = case.hunt.judge
    score, scale = tried.figure, judge.goal.term.type.scale
    assert score is not None
    interval, samples = tried.interval, tried.samples or None
    if tried.score is None:
        interval, samples = case.hunt.race.trials.summary(tried).mean_interval, len(tried.rolls)
    inputs, sheet = shortened_inputs(judge.program.game, judge.goal.rule.name, tried.inputs)
    return Build(
        inputs=inputs,
        score=scale.rung(score) if scale and not tried.has_dice else score,
        interval=interval,
        samples=samples,
        changes=case.changes,
        sheet=sheet,
    )


def _effort(asking: Asking, wishes: Wishes) -> Effort:
    top = 1 if wishes.top is None else wishes.top
    for name, number in ("top", top), ("samples", asking.samples), ("budget", asking.budget):
        require_count(name, number)
    if top > _MOST_PLACES:
        raise InputError(f"`top` cannot be over {_MOST_PLACES:,}", "for all the builds, sweep them")
    seed = USUAL_SEED if asking.seed is None else require_seed(asking.seed)
    return Effort(top, asking.samples, seed, asking.budget or USUAL_WORK)


def _longest(longest: object) -> int:
    if longest is None:
        return USUAL_LONGEST
    if type(longest) is not int or not 0 <= longest <= _MOST_ITEMS:
        hint = f"give a whole number from 0 to {_MOST_ITEMS}"
        raise InputError(f"`longest` cannot be `{shown(longest)}`", hint)
    return longest


def _read_vary(vary: object) -> dict[str, list[Any] | None]:
    """Each name with its values, or with None if it is free."""
    names = [vary] if isinstance(vary, str) else list(vary) if isinstance(vary, Iterable) else []
    if not names or not all(isinstance(each, str) for each in names):
        hint = 'write `vary=["a", "b"]`, or with the values to try `vary={"a": [1, 2], "b": None}`'
        raise InputError("`vary` names one or more inputs", hint)
    values = vary if isinstance(vary, Mapping) else {}
    if values.get(ALL_OTHERS) is not None:
        raise InputError(f"`{ALL_OTHERS}` takes no values", f'write `"{ALL_OTHERS}": None`')
    ordered = sorted(names) if isinstance(vary, Set) else names
    return {name: _read_values(name, values.get(name)) for name in ordered}


def _read_values(name: str, values: Any) -> Any:
    """A range stays as it is, since it may be far too long to list."""
    is_a_range = isinstance(values, range) and values.step == 1 and values
    return values if values is None or is_a_range else read_axes({name: values})[name]


def _goal(program: Program, asking: Asking, lowest: bool) -> Goal:
    rule, value, when = asking.rule, asking.value, asking.when
    if not isinstance(value, str):
        hint = "name one value, or weigh several in an expression such as `2 * a + b`"
        raise InputError("a build is scored by one value", hint)
    term = query_term(program, rule, value)
    if term.type.kind not in (Kind.NUMBER, Kind.BOOLEAN):
        hint = "ask for a number, or for a condition"
        if term.type.kind is Kind.TEXT and term.type.choices:
            hint = f'ask for the chance of one, as in `{value} == "{term.type.choices[0]}"`'
        elif term.type.kind is Kind.LIST:
            hint = f"ask for a number, such as `length({value})`"
        raise InputError(f"`{value}` is {term.type}, so it has no highest or lowest", hint)
    require_condition_text(when)
    condition = condition_term(program, rule, when)
    stated = {} if asking.given is None else fit_given(program.fitter, rule, asking.given)
    return Goal(rule, term, condition, stated, lowest)
