"""Runs each case on both sides: which values move, who becomes illegal, and which change is why."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from rulewright.checker.coerce_inputs import first_step
from rulewright.comparison.cases import Case, accepted
from rulewright.comparison.domains import defaults_differ
from rulewright.comparison.legality import is_nested, legality_of, owner_of
from rulewright.comparison.needs import Keys, input_key
from rulewright.comparison.report import Change, Effect, Legality, Obstacle
from rulewright.comparison.sides import Purse, Side, Trial, are_equal, comparable
from rulewright.comparison.sizes import units_clash
from rulewright.definitions.definition import Key
from rulewright.diagnostics.errors import InputError, LimitError, RulewrightError, is_out_of_work
from rulewright.ir.value_remarks import remarks_on
from rulewright.runtime.odds.distribution import Odds

# Once a rule has proved costly, its questions get this small a part of their budget.
_FOR_A_CHEAP_QUESTION = 30


@dataclass
class Observed:
    effects: list[Effect] = field(default_factory=list)
    legality: list[Legality] = field(default_factory=list)
    obstacles: list[Obstacle] = field(default_factory=list)
    cases_run: int = 0
    not_run: list[Case] = field(default_factory=list)


def obstacle(case: Case, value: str, old: Any, new: Any) -> Obstacle | None:
    """What stopped a question, unless it stopped both sides for a reason other than work."""
    errors = [each for each in (old, new) if isinstance(each, RulewrightError)]
    over_budget = any(isinstance(each, LimitError) for each in errors)
    if not errors or (errors[1:] and not over_budget):
        return None
    side: Literal["old", "new", "both"] = (
        "both" if errors[1:] else "old" if errors[0] is old else "new"
    )
    said = errors[-1].message, case.name, any(map(is_out_of_work, errors))
    return Obstacle(case.rule, value, case.inputs, side, over_budget, *said)


def effect(case: Case, sides: tuple[Side, Side], value: str, old: Any, new: Any) -> Effect:
    was, now = (remarks_on(side.game.rule(case.rule), value) for side in sides)
    said = (was.unit, now.unit), now.label or was.label, bool(now.hidden)
    return Effect(case.rule, value, case.inputs, old, new, (), case.name, *said)


def units_differ(old: Side, new: Side, rule: str, value: str) -> bool:
    return units_clash(*(remarks_on(side.game.rule(rule), value).unit for side in (old, new)))


def attempt(side: Side, case: Case, purse: Purse, runs: bool = True) -> Trial | RulewrightError:
    inputs = accepted(side.game, [case.rule], case.inputs) if case.is_one_sided else case.inputs
    try:
        trial = Trial(side, case.rule, inputs, purse)
        _ = runs and trial.frame
    except RulewrightError as error:
        return error
    return trial


def _inside(path: str, *trials: Trial) -> Keys:
    """What a constraint of a nested input rests on, on each side that has that input."""
    keys: Keys = frozenset()
    for trial in trials:
        with suppress(IndexError, KeyError):
            if owner := owner_of(trial, path):
                needs = trial.side.reach.in_case(owner.rule, owner.frame, [])
                keys |= needs.constraints.get(owner.name, frozenset())
    return keys


@dataclass
class Observer:
    old: Side
    new: Side
    changes: dict[Key, Change]
    purse: Purse
    budget: int
    """The most work that one question of odds may take."""
    only_value: str | None = None
    too_costly: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._places = {key: place for place, key in enumerate(self.changes)}

    def observe(self, cases: Iterable[Case], values: Collection[str] | None = None) -> Observed:
        """With `values`, only those are compared."""
        found = Observed()
        for case in cases:
            old, new = (attempt(side, case, self.purse) for side in (self.old, self.new))
            if isinstance(old, Trial) and isinstance(new, Trial):
                found.cases_run += 1
                start = self.purse.left
                self._compare(case, old, new, found, values)
                case.work += start - self.purse.left
                continue
            found.not_run.append(case)
            # An example of one side's new inputs says nothing about the other side.
            is_foreign = any(isinstance(each, InputError) for each in (old, new))
            stopped = obstacle(case, "", old, new)
            if stopped and (not is_foreign or case.sides > 1 or case.is_the_callers):
                found.obstacles.append(stopped)
        return found

    def causes(self, item: Effect | Legality, is_one_sided: bool = False) -> tuple[Change, ...]:
        """The changes behind a difference that a search has found."""
        case = Case(item.rule, item.inputs, "", is_one_sided=is_one_sided)
        old, new = (attempt(side, case, Purse(0)) for side in (self.old, self.new))
        if not isinstance(old, Trial) or not isinstance(new, Trial):
            return ()
        equal = {
            name
            for name in comparable(old.rule, new.rule)
            if not (old.rule.repeat or new.rule.repeat or self._rolls_for(case.rule, name))
            and are_equal(old.outcome(name, False, 1), new.outcome(name, False, 1))
        }
        return self._with_causes([item], case, old, new, equal)[0].causes

    def _rolls_for(self, rule: str, name: str) -> bool:
        return self.old.rolls_for(rule, name) or self.new.rolls_for(rule, name)

    def _compare(
        self, case: Case, old: Trial, new: Trial, found: Observed, values: Collection[str] | None
    ) -> None:
        rule, sheets = case.rule, self._changed_sheets(case)
        effects, equal = [], set()
        repeats, cheap = old.rule.repeat or new.rule.repeat, self.budget // _FOR_A_CHEAP_QUESTION
        names = [n for n in comparable(old.rule, new.rule) if self.only_value in (None, n)]
        # A plain value is cheap, and one that is equal keeps the causes of the others few.
        names = [n for n in names if values is None or n in values or not self._rolls_for(rule, n)]
        answer = (*old.rule.show, *new.rule.show)
        # Each value of a repeat costs a whole fight, and those of its last pass say little.
        lesser = {
            name
            for name in names
            if repeats
            and name not in (*case.checked, *answer, self.only_value)
            and not any(each.rule.values[name].is_root for each in (old, new))
        }
        start = self.purse.left
        for name in sorted(names, key=lambda each: (each in lesser, each not in answer)):
            keys = self.old.needs(rule).values[name] | self.new.needs(rule).values[name]
            if not sheets and self.changes.keys().isdisjoint(keys):
                continue
            as_odds = self._rolls_for(rule, name)
            is_costly = as_odds and rule in self.too_costly
            if (is_costly and repeats) or (name in lesser and start - self.purse.left > 10 * cheap):
                continue
            budget = max(1, min(cheap if is_costly else self.budget, self.purse.left))
            before, after = (trial.outcome(name, as_odds, budget) for trial in (old, new))
            if is_costly and any(isinstance(each, LimitError) for each in (before, after)):
                case.work += self.budget
                continue  # That has been said of this rule already.
            if stopped := obstacle(case, name, before, after):
                found.obstacles.append(stopped)
                self.too_costly |= {rule} if stopped.over_budget else set()
            elif isinstance(before, RulewrightError) or (
                are_equal(before, after) and not units_differ(self.old, self.new, rule, name)
            ):
                equal.add(name)
            else:
                moved = effect(case, (self.old, self.new), name, before, after)
                effects.append(replace(moved, hidden=False) if self.only_value else moved)
        if any(not isinstance(each.old, Odds) for each in effects):
            # A plain value is one that `eval` shows, and it shows none of a rule that fails.
            failures = old.failure_in_play(), new.failure_in_play()
            if any(failures):
                effects = [each for each in effects if isinstance(each.old, Odds)]
                found.obstacles += filter(None, [obstacle(case, "", *failures)])
        budget = max(1, min(self.budget, self.purse.left))
        flipped = legality_of(case, old, new, budget) if not self.only_value else []
        if effects or flipped:
            for each in self._with_causes([*effects, *flipped], case, old, new, equal):
                if isinstance(each, Effect):
                    found.effects.append(each)
                else:
                    found.legality.append(each)

    def _with_causes(
        self, items: list[Effect | Legality], case: Case, old: Trial, new: Trial, equal: set[str]
    ) -> list[Effect | Legality]:
        rule, sheets = case.rule, self._changed_sheets(case)
        inputs = {name for name in equal if name in old.rule.inputs and name in new.rule.inputs}
        # Values with the same odds can still go together differently, so this cut can be too deep.
        tries = [[trial.needs(frozenset(cut)) for trial in (old, new)] for cut in (equal, ())]
        tries.append([self.old.needs(rule), self.new.needs(rule)])
        unmoved = {input_key(rule, name) for name in inputs}

        def causes(section: str, name: str) -> tuple[Change, ...]:
            for sides in tries:
                keys = frozenset().union(*(getattr(each, section).get(name, ()) for each in sides))
                if blamed := self._blamed((keys - unmoved) | self._bearing(sheets, keys)):
                    return blamed
            return ()

        def behind(item: Effect | Legality) -> tuple[Change, ...]:
            if isinstance(item, Effect):
                return causes("values", item.value)
            if is_nested(new if item.new else old, item.constraint):
                keys = _inside(item.constraint, old, new)
                return self._blamed(keys | sheets) or self._in_callee(item)
            section = "values" if "." in item.constraint else "constraints"
            return causes(section, item.constraint.partition(".")[0]) or self._in_callee(item)

        return [replace(each, causes=behind(each)) for each in items]

    def _bearing(self, sheets: Keys, keys: Keys) -> Keys:
        """The changed sheets in which one of the inputs among `keys` differs."""
        return frozenset(
            sheet
            for sheet in sheets
            for name in self.changes[sheet].columns or ()
            if input_key(sheet[1], first_step(name)[0]) in keys
        )

    def _in_callee(self, flipped: Legality) -> tuple[Change, ...]:
        name = flipped.constraint.rpartition(".")[2]
        everywhere = (side.needs(rule) for side in (self.old, self.new) for rule in side.game.rules)
        return self._blamed(
            frozenset().union(*(each.constraints.get(name, ()) for each in everywhere))
        )

    def _blamed(self, keys: Keys) -> tuple[Change, ...]:
        """An input that is declared anew causes nothing by itself, save through its default."""
        own = sorted(filter(self._places.__contains__, keys), key=self._places.__getitem__)
        found = [self.changes[key] for key in own]
        acting = [
            each
            for each in found
            if each.key[2:3] != ("inputs",)
            or defaults_differ(self.old, self.new, each.key[1], each.key[3])
        ]
        return tuple(acting or found)

    def _changed_sheets(self, case: Case) -> Keys:
        found = (side.reach.sheets_in(case.rule, case.inputs) for side in (self.old, self.new))
        own = (self.changes.get(key) for keys in found for key in keys)
        return frozenset(each.key for each in own if each and each.kind == "changed")
