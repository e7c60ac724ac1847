"""A space of inputs as the solver's variables, and the solver's answer as inputs again.

A variable is made when a rule first reads its input. The others stay at their plainest.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from math import inf
from typing import Any

from rulewright.diagnostics.errors import RulewrightError
from rulewright.diagnostics.wording import counted, listed
from rulewright.ir.inputs import Input
from rulewright.language.types import Kind
from rulewright.search import spaces
from rulewright.search.solver import amounts, functions
from rulewright.search.solver.amounts import Amount, Unsettled, compare
from rulewright.search.solver.formulas import (
    Formula,
    Truth,
    Undecided,
    all_of,
    negated,
    variable,
)
from rulewright.search.solver.outcomes import Pass, outcome_of
from rulewright.search.solver.reader import Reader
from rulewright.search.solver.values import Value, Word, choose, equal, one_of, row
from rulewright.search.spaces import Space

Path = tuple[Hashable, ...]
Model = Callable[[Any], Any]
"""The value of a formula, or of a Word, in one answer."""


class Unknowns:
    """Both sides of a diff read the same ones, each by its own declarations."""

    def __init__(
        self,
        space: spaces.Fields,
        longest: int = 3,
        adapt: Callable[[Pass, Path], None] | None = None,
    ) -> None:
        """`longest` is for lists that have no greatest length.

        `adapt` is shown each rule among the inputs before any of its values is read.
        """
        self.space, self.longest, self.adapt = space, longest, adapt
        self.facts: list[Truth] = []
        self.plain: list[Truth] = []
        """For each variable, that it is at its plainest."""
        self.bounds: dict[str, None] = {}
        self._variables: dict[Path, Any] = {}

    def outcome(self, reader: Reader, rule: str, stated: dict[str, Any] | None = None) -> Pass:
        return self._outcome(reader, self.space, rule, (), stated or {})

    def _outcome(
        self, reader: Reader, space: spaces.Fields, name: str, path: Path, stated: dict[str, Any]
    ) -> Pass:
        rule = reader.program.game.rule(name)
        arguments = [
            partial(self._value, reader, space.spaces[key], each, (*path, key))
            if key in space.spaces
            else partial(_fitted, reader, each, each.default)
            for key, each in rule.inputs.items()
        ]
        arguments += [partial(stated.__getitem__, key) for key in stated]
        outcome = outcome_of(reader, rule, arguments, tuple(stated))
        if self.adapt:
            self.adapt(outcome, path)
        return outcome

    def _truth(self, path: Path) -> Any:
        if path not in self._variables:
            self._variables[path] = variable(path, "Bool")
            self.plain.append(negated(self._variables[path]))
        return self._variables[path]

    def _number(
        self, path: Path, low: Any, high: Any, is_whole: bool = True, plainest: Any = None
    ) -> Any:
        if low == high:
            return low
        if path not in self._variables:
            free = Unsettled(variable(path, "Int" if is_whole else "Real"))
            if not is_whole and high - low == inf:
                # Of an endless fraction, z3 can round only the part that is below 1.
                self.facts += [compare(">=", free, 0), compare("<", free, 1)]
                free = Unsettled(Formula("Real", "+", (variable((path, "whole"), "Int"), free.top)))
            self.facts.append(low == -inf or compare(">=", free, low))
            self.facts.append(high == inf or compare("<=", free, high))
            self.plain.append(compare("==", free, low if plainest is None else plainest))
            self._variables[path] = Unsettled(free.top, 1, low, high)
        return self._variables[path]

    def _among(self, path: Path, values: list[Value]) -> Value:
        chosen = self._number(path, 0, len(values) - 1)
        self.facts += [compare("!=", chosen, n) for n, each in enumerate(values) if each is None]
        return one_of((compare("==", chosen, n), each) for n, each in enumerate(values))

    def _value(self, reader: Reader, space: Space, declared: Input, path: Path) -> Value:
        reader.ledger.spend(1_000)
        item = declared.single
        match space:
            case spaces.Numbers(low, high, is_whole):
                number = self._number(path, low, high, is_whole, space.plainest)
                return self._admitted(reader, declared, number)
            case spaces.Listed(values, is_complete):
                reader.ledger.spend(300 * len(values))
                fitted = [_fitted(reader, declared, each) for each in values]
                if not is_complete:
                    fitted += self._unlisted(reader, fitted, declared, path)
                return self._among(path, fitted)
            case spaces.Subsets(options):
                chosen = [(self._truth((*path, n)), each) for n, each in enumerate(options)]
                items = row((is_in, _fitted(reader, item, each)) for is_in, each in chosen)
                return functions.admit(declared, reader.ledger, items)
            case spaces.Lists(each, longest):
                most = self.longest if longest is None else longest
                self.bounds[f"`{_named(path)}` has at most {counted(most, 'item')}"] = None
                size = self._number(path, 0, most)
                return row(
                    (compare("<", n, size), self._value(reader, each, item, (*path, n)))
                    for n in range(most)
                )
            case spaces.Items(own):
                return row(
                    (True, self._value(reader, e, item, (*path, n))) for n, e in enumerate(own)
                )
            case spaces.OrLeftOut(given):
                is_given, default = self._truth((*path, None)), declared.default
                value = self._value(reader, given, declared, path)
                return choose(is_given, value, _fitted(reader, declared, default))
            case spaces.Fields():
                return self._outcome(reader, space, space.rule or declared.type.rule, path, {})
            case spaces.Alternatives(own):
                return self._among(
                    path, [self._value(reader, e, declared, (*path, n)) for n, e in enumerate(own)]
                )
        raise Undecided(f"the solver cannot vary `{declared.name}` in that way")

    def _admitted(self, reader: Reader, declared: Input, number: Amount) -> Value:
        found = reader.ledger.attempt(partial(functions.admit, declared, reader.ledger, number))
        self.facts.append(negated(found.fails))
        return found.value

    def _unlisted(
        self, reader: Reader, tried: list[Value], declared: Input, path: Path
    ) -> list[Value]:
        """Any other text or rung. Dice have too many shapes."""
        if declared.type.kind is Kind.TEXT:
            return [self._variables.setdefault((*path, ""), Word(variable((*path, ""), "Int")))]
        if declared.type.kind is Kind.NUMBER:
            top = max(tried)
            beyond = amounts.add(top, self._number((*path, "past"), 1, inf))
            self._variables.setdefault((*path, ""), beyond)
            return [self._admitted(reader, declared, beyond)]
        self.bounds[f"`{_named(path)}` is {listed(map(str, tried), 'or')}"] = None
        return []

    def answer(self, model: Model) -> tuple[dict[str, Any], Truth]:
        """The inputs, and the condition that they are just those. Texts tell no two apart."""
        pinned: list[Truth] = []
        return self._read(model, pinned, self.space, ()), all_of(*pinned)

    def _read(self, model: Model, pinned: list[Truth], space: Space, path: Path) -> Any:
        read = partial(self._read, model, pinned)

        def value(*steps: Hashable, otherwise: Any = 0) -> Any:
            if (unknown := self._variables.get((*path, *steps))) is None:
                return otherwise
            found = model(unknown)
            if not isinstance(self._variables.get((*path, "")), Word):
                pinned.append(equal(unknown, found))
            return found

        match space:
            case spaces.Numbers():
                return value(otherwise=space.plainest)
            case spaces.Listed(values):
                return values[value()] if value() < len(values) else value("")
            case spaces.Subsets(options):
                return [each for n, each in enumerate(options) if value(n)]
            case spaces.Lists(each):
                return [read(each, (*path, n)) for n in range(value())]
            case spaces.Items(own):
                return [read(each, (*path, n)) for n, each in enumerate(own)]
            case spaces.OrLeftOut(given):
                return read(given, path) if value(None) else space.plainest
            case spaces.Fields(own):
                return spaces.given({n: read(e, (*path, n)) for n, e in own.items()})
            case spaces.Alternatives(own):
                return read(own[value()], (*path, value()))
        return space.plainest


def _fitted(reader: Reader, declared: Input, raw: Any) -> Value:
    """None for a sheet that fails, or a choice that only the other side of a diff has."""
    with suppress(RulewrightError):
        return reader.known(reader.program.fitter.fit(declared, raw), declared.type)
    return None


def _named(path: Path) -> str:
    return ".".join(each for each in path if isinstance(each, str))
