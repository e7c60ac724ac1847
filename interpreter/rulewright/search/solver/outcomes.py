"""A rule with inputs that are not yet known. Only the steps that are asked for are read."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cached_property, partial

from rulewright.ir import terms as ir
from rulewright.ir.rules import PASSES, Game, Rule, Step
from rulewright.ir.terms import Term
from rulewright.runtime.compiler.given import given_slots, steps_with
from rulewright.search.solver import amounts
from rulewright.search.solver.draws import ROLLS_DICE
from rulewright.search.solver.formulas import Truth, Undecided, all_of, any_of, negated, variable
from rulewright.search.solver.ledger import Attempt
from rulewright.search.solver.reader import Reader
from rulewright.search.solver.values import (
    Cases,
    Outcome,
    Row,
    Value,
    branches,
    entries,
    one_of,
)

Arguments = Sequence[Callable[[], Value]]

_MOST_PASSES, _MOST_STATED_PASSES = 30, 100


def calls_with_constraints(game: Game, term: Term) -> bool:
    return any(isinstance(e, ir.Call) and game.rule(e.rule).can_break for e in term.walk())


def outcome_of(
    reader: Reader, rule: Rule, arguments: Arguments, given: tuple[str, ...] = ()
) -> "Pass":
    """Each argument is a function, since most inputs of a sheet have no bearing on one value."""
    return (Repeated if rule.repeat else Pass)(reader, rule, arguments, given)


class Pass(Outcome):
    def __init__(
        self, reader: Reader, rule: Rule, arguments: Arguments, given: tuple[str, ...] = ()
    ) -> None:
        self.reader, self.rule, self.rule_name, self.given = reader, rule, rule.name, given
        numbers = [*range(len(rule.inputs)), *given_slots(rule, given)]
        self._arguments = dict(zip(numbers, arguments, strict=True))
        self.steps: dict[int, Step] = reader.program.cached(
            (rule, given, "steps"), lambda: {each.slot: each for each in steps_with(rule, given)}
        )
        self.path, self.address = reader.ledger.path, reader.draws.address(rule.name)
        self.found: dict[int, Attempt | Undecided] = {}
        self.freed: set[int] = set()
        """The steps that are not read, as they are the same on both sides of a diff."""

    def slot(self, number: int) -> Attempt:
        draws = self.reader.draws
        # In order and not by recursion, as a value may have thousands of modifiers.
        for each in sorted(self.behind([number], self.found), key=self._order.__getitem__):
            work = partial(self.reader.read, self.steps[each].term, self.slot)
            outer, draws.owner = draws.owner, (*self.address, self.steps[each].part.owner)
            try:
                self.found[each] = self.reader.ledger.attempt(work, self.path)
            except Undecided as error:
                self.reader.ledger.spend(0)
                self.found[each] = Undecided(error.reason)  # It matters only if it is read.
            draws.owner = outer
        if number not in self.found:
            self.found[number] = self.reader.ledger.attempt(self._arguments[number], self.path)
        if isinstance(found := self.found[number], Undecided):
            raise found
        return found

    @cached_property
    def _order(self) -> dict[int, int]:
        return {number: place for place, number in enumerate(self.steps)}

    def behind(self, slots: Iterable[int], but: Container[int] = ()) -> set[int]:
        """The steps that the slots rest on."""
        reached, waiting = set(), list(slots)
        while waiting:
            if (each := waiting.pop()) in self.steps and each not in reached and each not in but:
                reached.add(each)
                waiting += self.steps[each].term.reads
        return reached

    def breaks_behind(self, name: str) -> Truth:
        """Whether a rule that is called for that value violates a constraint."""
        slots = self.behind([self.rule.values[name].slot], self.freed)
        return self.rule.can_break and self.breaks_in(sorted(slots))

    def arguments(self) -> list[Value]:
        return [self.slot(number).value for number in range(len(self.rule.inputs))]

    def value(self, name: str) -> Attempt:
        return self.slot(self.rule.values[name].slot)._replace(breaks=False)

    def violates(self, name: str) -> Truth:
        """One of its own constraints. It violates none that it does not have."""
        slots = (self.slot(each.slot) for each in self.rule.constraints if each.name == name)
        return any_of(*(all_of(negated(e.fails), negated(e.value or False)) for e in slots))

    @cached_property
    def fallible(self) -> set[int]:
        found: set[int] = set()
        for step in self.steps.values():
            if step.term.can_fail or not step.term.reads.isdisjoint(found):
                found.add(step.slot)
        return found

    @cached_property
    def fails(self) -> Truth:
        """Whether it stops with an error. Where that cannot be read, it may or may not."""
        rule, fallible = self.rule, self.fallible
        needed = [each.slot for each in rule.values.values() if each.is_root]
        needed += [each.slot for each in rule.constraints]
        needed += [rule.repeat.until] if rule.repeat else []
        try:
            found = [self.slot(each).fails for each in needed if each in fallible]
            for each in rule.constraints:
                if each.has_own_message and (
                    each.message.can_fail or each.message.reads & fallible
                ):
                    words = partial(self.reader.read, each.message, self.slot)
                    worded = self.reader.ledger.attempt(words)
                    found.append(all_of(self.violates(each.name), worded.fails))
        except Undecided:
            return variable(object(), "Bool")
        return any_of(*found)

    @cached_property
    def breaks(self) -> Truth:
        """Whether it, or a rule that it calls, violates a constraint that no dice decide."""
        if not self.rule.can_break:
            return False
        own = (self.violates(each.name) for each in self.rule.constraints)
        certain = (each for each in own if not self.reader.draws.decide(each))
        return any_of(*certain, self.breaks_in(self.steps))

    def breaks_in(self, slots: Iterable[int]) -> Truth:
        """Whether a rule that those steps call violates a constraint."""
        game = self.reader.program.game
        calling = (n for n in slots if calls_with_constraints(game, self.steps[n].term))
        return any_of(*(self.slot(number).breaks for number in calling))

    def as_called(self) -> Attempt:
        return Attempt(self, self.fails, self.breaks)

    def nested(self) -> Iterator[tuple[Truth, "Pass"]]:
        """Itself and each rule among its inputs, with the condition that it is there."""
        yield True, self
        for number, each in enumerate(self.rule.inputs.values()):
            if each.nested_rules:
                yield from _inside(True, self.slot(number).value)


def _inside(is_there: Truth, value: Value) -> Iterator[tuple[Truth, Pass]]:
    if isinstance(value, Pass):
        yield from ((all_of(is_there, own), each) for own, each in value.nested())
    elif isinstance(value, Row | Cases):
        for own, each in entries(value) if isinstance(value, Row) else branches(value):
            yield from _inside(all_of(is_there, own), each)


def is_legal(outcome: Pass) -> Truth:
    return negated(any_of(*(all_of(is_there, e.breaks) for is_there, e in outcome.nested())))


def runs(outcome: Pass) -> Truth:
    return negated(any_of(*(all_of(is_there, e.fails) for is_there, e in outcome.nested())))


class Repeated(Pass):
    """Its passes are written out one after another, up to a bound."""

    @cached_property
    def _passes(self) -> list[tuple[Truth, Truth, Pass]]:
        """Each with whether it is reached, and whether it is the last."""
        repeat, reader, found = self.rule.repeat, self.reader, []
        assert repeat
        if self.rule.rolls:
            raise Undecided(ROLLS_DICE)
        one = Pass(reader, self.rule, list(self._arguments.values()), self.given)
        one.path = self.path
        limit = Attempt(0) if repeat.at_most is None else one.slot(repeat.at_most)
        self._stops = [limit.fails]
        reached: Truth = True
        most = amounts.ends(limit.value or _MOST_PASSES)[1]
        most = int(most) if most <= _MOST_STATED_PASSES else _MOST_PASSES
        for number in range(1, most + 1):
            stop = one.slot(repeat.until)
            is_limit = amounts.compare("==", limit.value or 0, number)
            ends = any_of(stop.fails, stop.value or False, is_limit)
            found.append((reached, all_of(reached, ends), one))
            if (reached := all_of(reached, negated(ends))) is False:
                break
            later = [one.slot(repeat.next.get(each, each)) for each in self._arguments]
            self._stops += [all_of(reached, each.fails) for each in later]
            reached = all_of(reached, *(negated(each.fails) for each in later))
            one = Pass(reader, self.rule, [partial(getattr, e, "value") for e in later], self.given)
            one.path = all_of(self.path, reached)
        words = f"`{self.rule_name}` ends within {most} passes"
        reader.ledger.attempt(partial(reader.ledger.bound, words, negated(reached)), self.path)
        return found

    def value(self, name: str) -> Attempt:
        is_count = name == PASSES and not self.rule.values[name].definition
        last = [
            (is_last, Attempt(number) if is_count else each.value(name))
            for number, (_, is_last, each) in enumerate(self._passes, 1)
        ]
        fails = any_of(self.fails, *(all_of(is_last, each.fails) for is_last, each in last))
        return Attempt(one_of((is_last, each.value) for is_last, each in last), fails)

    def _in_some_pass(self, truth: Callable[[Pass], Truth]) -> Truth:
        return any_of(*(all_of(reached, truth(each)) for reached, _, each in self._passes))

    def violates(self, name: str) -> Truth:
        return self._in_some_pass(lambda each: each.violates(name))

    def breaks_behind(self, name: str) -> Truth:
        return self.breaks

    @cached_property
    def fails(self) -> Truth:
        return any_of(self._in_some_pass(lambda each: each.fails), *self._stops)

    @cached_property
    def breaks(self) -> Truth:
        return self.rule.can_break and self._in_some_pass(lambda each: each.breaks)
