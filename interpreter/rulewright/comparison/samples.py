"""Estimates values on two sides from one set of rolls, with the same dice on both."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from rulewright.comparison.differences import PairedEstimate, differences
from rulewright.diagnostics.errors import RulewrightError
from rulewright.diagnostics.watch import Progress, checkpoint
from rulewright.ir.rules import Rule
from rulewright.ir.terms import Term
from rulewright.runtime.compiler.bodies import compile_query
from rulewright.runtime.compiler.writer import Mode
from rulewright.runtime.odds.distribution import Estimate
from rulewright.runtime.odds.odds_query import OddsQuery
from rulewright.runtime.program import Program
from rulewright.runtime.results import export
from rulewright.runtime.same_dice import Aliases, SameDice, aliases_of

Made = TypeVar("Made", bound=Estimate)

USUAL_SEED = 0
_ROLLS_BETWEEN_REPORTS = 20


class Question(NamedTuple):
    """What is put to one side: terms over a rule's result, by the names that both sides give."""

    program: Program
    rule: Rule
    arguments: tuple[Any, ...]
    terms: Mapping[str, Term]


class Paired(NamedTuple):
    old: Estimate
    new: PairedEstimate


class Failed(NamedTuple):
    """What stopped a value in some roll, on one side or on both."""

    old: RulewrightError | None
    new: RulewrightError | None


@dataclass(frozen=True)
class Sampler:
    samples: int
    seed: int = USUAL_SEED

    def compare(
        self, old: Question, new: Question, progress: Progress | None = None
    ) -> dict[str, Paired | Failed]:
        games = old.program.game, new.program.game
        # Only one side takes the other's dice. Swapping the sides must not change which.
        takes = old.program.target > new.program.target
        aliases = aliases_of(games[not takes], games[takes])
        sides = _Roller(old, aliases if takes else {}), _Roller(new, {} if takes else aliases)
        tallies = {name: Counter[tuple[Any, Any]]() for name in old.terms}
        found: dict[str, Paired | Failed] = {}
        for number in range(self.samples):
            checkpoint()
            before, after = (side.roll(f"{self.seed:x}/{number}") for side in sides)
            for name in list(tallies):
                pair = before[name], after[name]
                errors = [each if isinstance(each, RulewrightError) else None for each in pair]
                if any(errors):
                    found[name] = Failed(*errors)
                    del tallies[name]
                else:
                    tallies[name][pair] += 1
            if not tallies:
                break
            if progress and not (number + 1) % _ROLLS_BETWEEN_REPORTS:
                progress(number + 1, self.samples)
        found |= {name: self._paired((old, new), name, tally) for name, tally in tallies.items()}
        return {name: found[name] for name in old.terms}

    def _paired(
        self, sides: tuple[Question, Question], name: str, tally: Counter[tuple[Any, Any]]
    ) -> Paired:
        pairs: Counter[tuple[Any, Any]] = Counter()
        weights: list[Counter[Any]] = [Counter(), Counter()]
        for raw, rolls in tally.items():
            was, now = (
                export(side.program, value, side.terms[name].type, as_record=True)
                for side, value in zip(sides, raw, strict=True)
            )
            pairs[was, now] += rolls
            weights[0][was] += rolls
            weights[1][now] += rolls
        old, new = (
            _estimate(Estimate, sides[0], name, weights[0]),
            _estimate(PairedEstimate, sides[1], name, weights[1]),
        )
        old.seed = new.seed = self.seed
        new.against, new.differences = old, differences(old, new, pairs)
        return Paired(old, new)


def _estimate(kind: type[Made], side: Question, name: str, weights: Counter[Any]) -> Made:
    term = side.terms[name]
    violations = OddsQuery(side.program, side.rule, (), [term]).violations
    return kind(dict(weights), term.type, (violations, side.arguments))


class _Roller:
    def __init__(self, question: Question, aliases: Aliases) -> None:
        program, self.rule, self.arguments, terms = question
        self.game, self.aliases = program.game, aliases
        self.body = program.compiled(self.rule, (), Mode.SAME_DICE).run
        self.readers = {name: compile_query(program, term) for name, term in terms.items()}

    def roll(self, sample: str) -> dict[str, Any]:
        """Each value, or the error that came instead."""
        run = SameDice(self.game, self.rule.name, self.aliases, sample)
        try:
            frame = self.body(run, *self.arguments)
        except RulewrightError as error:
            return dict.fromkeys(self.readers, error)
        found: dict[str, Any] = {}
        for name, read in self.readers.items():
            try:
                found[name] = read(run, frame)
            except RulewrightError as error:
                found[name] = error
        return found
