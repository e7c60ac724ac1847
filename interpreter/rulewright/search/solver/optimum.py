"""The legal inputs with the highest score, and the proof that none scores higher."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import count
from math import inf
from typing import Any, NamedTuple

from rulewright.diagnostics.errors import RulewrightError
from rulewright.ir.rules import Rule
from rulewright.ir.terms import Term
from rulewright.language.numbers import Number
from rulewright.runtime.compiler.bodies import compile_query
from rulewright.runtime.compiler.writer import Mode
from rulewright.runtime.program import Program
from rulewright.runtime.results import violations_of
from rulewright.runtime.run import Foresight
from rulewright.search.solver import amounts
from rulewright.search.solver.amounts import Unsettled, amount_if, compare
from rulewright.search.solver.formulas import Truth, Undecided, all_of, negated
from rulewright.search.solver.ledger import Attempt, Ledger
from rulewright.search.solver.outcomes import is_legal, outcome_of, runs
from rulewright.search.solver.question import Question
from rulewright.search.solver.reader import Reader
from rulewright.search.solver.unknowns import Unknowns
from rulewright.search.solver.values import is_amount
from rulewright.search.spaces import Fields

Seen = Callable[[dict[str, Any], Number], None]

_MOST_STEPS = 400
_MOST_STEPS_IN_FRACTIONS = 60
_LEAPS = 8
_WORK_TO_SIMPLIFY = 30_000_000
_BEYOND_ALL, _TOO_FINE = 10**100, 10**20


@dataclass(frozen=True)
class Optimum:
    builds: list[tuple[dict[str, Any], Number]]
    """The best first. If there is no limit, one that scores very high."""
    bounds: tuple[str, ...]
    is_unbounded: bool = False


class _Build(NamedTuple):
    inputs: dict[str, Any]
    height: Number
    """Its score, or the negative of that if the lowest is wanted."""
    is_it: Truth


class _NoLimit(Exception):
    pass


def best_builds(
    program: Program,
    rule: Rule,
    goal: Term,
    space: Fields,
    *,
    lowest: bool,
    top: int,
    budget: int,
    seen: Seen,
    stated: dict[str, Any] | None = None,
    when: Term | None = None,
    report: Callable[[int], None] = lambda _: None,
) -> Optimum:
    """`goal` and `when` read the rule's result from slot 0. `seen` is told of each better build."""
    sign, found, is_unbounded = -1 if lowest else 1, list[_Build](), False
    with closing(Question(Unknowns(space), Ledger(budget, report))) as question:
        climb = _Climb(question, program, rule, goal, when, stated or {}, sign)
        try:
            while len(found) < top and (build := climb.highest(found, seen)):
                found.append(build if found else climb.plainest(build))
        except _NoLimit as error:
            found, is_unbounded = list(error.args), True
        if not is_unbounded and (cuts := climb.cuts()):
            raise Undecided(f"the solver reads only builds in which {cuts[0]}")
        builds = [(each.inputs, sign * each.height) for each in found]
        return Optimum(builds, question.bounds, is_unbounded)


class _Climb:
    def __init__(
        self,
        question: Question,
        program: Program,
        rule: Rule,
        goal: Term,
        when: Term | None,
        stated: dict[str, Any],
        sign: int,
    ) -> None:
        self.program, self.rule, self.stated, self.sign = program, rule, stated, sign
        self._queries = [compile_query(program, e, Mode.FORESEE) for e in (goal, when) if e]
        self.question, ledger = question, question.ledger
        reader = Reader(program, ledger, outcome_of)
        self.outcome = self.question.unknowns.outcome(reader, rule.name, stated)
        score, *conditions = (
            ledger.attempt(partial(reader.read, each, lambda _: Attempt(self.outcome)))
            for each in (goal, when)
            if each
        )
        value: Any = score.value or 0
        self.height = amounts.multiply(sign, value if is_amount(value) else amount_if(value, 1, 0))
        counts = (all_of(negated(each.fails), each.value or False) for each in conditions)
        self.question.require(is_legal(self.outcome), negated(score.fails), *counts)
        self._must_run: list[Callable[[], Truth]] = [partial(runs, self.outcome)]

    def highest(self, earlier: list[_Build], seen: Seen) -> _Build | None:
        """Leaps upwards until it overshoots, and then halves the gap."""
        self.question.require(*(negated(each.is_it) for each in earlier[-1:]))
        ceiling: Any = earlier[-1].height if earlier else amounts.ends(self.height)[1]
        best = (earlier and self._find(compare("==", self.height, ceiling))) or self._find(True)
        parts = amounts.denominator(self.height)
        leap = grain = Fraction(1, parts or 1)
        for step in range(_MOST_STEPS if parts else _MOST_STEPS_IN_FRACTIONS):
            if not best:
                return None
            seen(best.inputs, self.sign * best.height)
            if best.height >= ceiling:
                return best
            if not parts and best.height.denominator > _TOO_FINE:
                break
            if ceiling == inf and step == _LEAPS:
                self._require_a_limit(best)
            if ceiling - best.height > 2 * leap:
                aim = best.height + leap
            elif parts:
                aim = best.height + max(grain, (ceiling - best.height) / grain // 2 * grain)
            else:
                aim = _between(best.height, ceiling, is_simplest=bool(step % 2))
            if better := self._find(compare(">=", self.height, aim)):
                best, leap = better, 4 * leap
            elif parts:
                ceiling = aim - grain
            elif better := self._find(compare(">", self.height, best.height), strives=True):
                best, ceiling = better, aim
            else:
                return best
        raise Undecided("the value comes ever nearer to a limit that it does not reach")

    def plainest(self, build: _Build) -> _Build:
        """One that scores the same, without whatever else the solver happened to choose."""
        with self.question.ledger.at_most(_WORK_TO_SIMPLIFY):
            if plain := self._find(compare("==", self.height, build.height), is_plain=True):
                return plain
        return build

    def cuts(self) -> list[str]:
        """Those that matter. A constraint that is read in full may keep every build inside them."""
        if not self.question.ledger.bounds:
            return []
        holding = []
        for each in self.rule.constraints:
            ledger = Ledger(self.question.ledger.work)
            reader = Reader(self.program, ledger, outcome_of)
            alone = self.question.unknowns.outcome(reader, self.rule.name, self.stated)
            violates = alone.violates(each.name)
            holding += [] if ledger.bounds or reader.draws.decide(violates) else [negated(violates)]
            self.question.ledger.work = ledger.work
        return self.question.cuts(*holding)

    def _require_a_limit(self, so_far: _Build) -> None:
        """A legal build that scores a hundred digits past any number in the rules shows none."""
        far = _BEYOND_ALL * self.question.session.script.largest
        if self._find(compare(">", self.height, far)):
            raise _NoLimit(so_far)

    def _find(self, wanted: Truth, strives: bool = False, is_plain: bool = False) -> _Build | None:
        session = self.question.session
        height = self.height if strives and isinstance(self.height, Unsettled) else None
        for inputs, is_it in self.question.answers(wanted, self._must_run, height, is_plain):
            if (found := self._replayed(inputs)) == session.value(self.height):
                return _Build(inputs, found, is_it)
        return None

    def _replayed(self, inputs: dict[str, Any]) -> Any:
        """The height that the evaluator gives; None if the build is illegal, or fails."""
        program, rule = self.program, self.rule
        body = program.compiled(rule, tuple(self.stated), Mode.FORESEE if rule.rolls else Mode.ROLL)
        try:
            arguments = *program.arguments(rule, inputs), *self.stated.values()
            frame = body.run(Foresight(forgiving=False), *arguments)
            score, *conditions = (query(Foresight(False), frame) for query in self._queries)
        except RulewrightError:
            return None
        counts = all(conditions) and not violations_of(program, rule, frame)
        return self.sign * score if counts else None


def _between(low: Number, high: Number, is_simplest: bool) -> Fraction:
    """Halving alone would never land on a highest value such as 7/3."""
    middle = Fraction(low + high, 2)
    near = (middle.limit_denominator(2**digits) for digits in count())
    return next(each for each in near if low < each < high) if is_simplest else middle
