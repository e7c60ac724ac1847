"""A loaded ruleset, and the questions that it answers."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn, TypeAlias

from rulewright.api.chance import bits_from
from rulewright.checker.context import Context
from rulewright.checker.fitting import match_name, shown
from rulewright.checker.model import Rule
from rulewright.checker.names import read_value
from rulewright.checker.questions import check_query, fit_given
from rulewright.checker.terms import Term, slot
from rulewright.language.types import Kind, Type
from rulewright.runtime.compiler.entries import Entry
from rulewright.runtime.odds.distribution import Odds
from rulewright.runtime.odds.queries import OddsQuery
from rulewright.runtime.odds.solver import Solver
from rulewright.runtime.program import Program
from rulewright.runtime.results import Result
from rulewright.runtime.runs import Run
from rulewright.source.diagnostics import Mistake, Report
from rulewright.source.errors import InputError, LimitError
from rulewright.source.spans import Excerpt
from rulewright.source.wording import suggest

Inputs: TypeAlias = Mapping[str, Any] | str | None
Given: TypeAlias = Mapping[str, Any] | None
Values: TypeAlias = str | Sequence[str]


class Ruleset:
    """A checked ruleset, from `load`. It is immutable, thread-safe and picklable."""

    __slots__ = ("_program", "_ready")
    _program: Program
    _ready: dict[str, tuple[Rule, Entry, Callable[..., Any], bool]]

    def __init__(self, program: Program) -> None:
        object.__setattr__(self, "_program", program)
        object.__setattr__(self, "_ready", {})

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a ruleset cannot be changed; write a variant")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a ruleset cannot be changed; write a variant")

    def __reduce__(self) -> tuple[Any, ...]:
        return Ruleset, (self._program,)

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}>"

    @property
    def name(self) -> str:
        """Its name; for a stack, the names joined with `+`."""
        return "+".join(layer.name for layer in self._program.game.merged.tops)

    @property
    def title(self) -> str:
        return " + ".join(layer.title or layer.name for layer in self._program.game.merged.tops)

    @property
    def rules(self) -> tuple[str, ...]:
        """The names of its rules."""
        return tuple(self._program.game.rules)

    def evaluate(
        self,
        rule: str,
        inputs: Inputs = None,
        *,
        given: Given = None,
        seed: int | None = None,
        rng: random.Random | None = None,
    ) -> Result:
        """Works out all of a rule's values. `inputs` is a mapping or a sheet's name.

        `given` puts values in place of formulas. Other dice are rolled from `seed` or `rng`.
        """
        program = self._program
        try:
            checked, entry, body, needs_run = self._ready[rule]
        except (KeyError, TypeError):
            checked, entry, body, needs_run = self._prepare(rule)
        arguments = entry(inputs) if inputs.__class__ is dict else None
        if arguments is None:
            arguments = program.arguments(checked, inputs)
        if given is not None:
            stated = fit_given(program.fitter, checked, given)
            body, _, needs_run = program.compiled(checked, tuple(stated))
            arguments += tuple(stated.values())
        if not needs_run and seed is None and rng is None:
            return Result(program, checked, body(None, *arguments), None)
        run = Run(bits_from(seed, rng))
        return Result(program, checked, body(run, *arguments), run.tape)

    def odds(self, rule: str, value: Values, inputs: Inputs = None, *, given: Given = None) -> Odds:
        """The exact odds of a value, or the joint odds of a tuple of values."""
        program, checked = self._program, self._rule(rule)
        arguments = program.arguments(checked, inputs)
        stated = {} if given is None else fit_given(program.fitter, checked, given)
        try:
            query = self._odds_query(checked, value, tuple(stated))
            return query.odds(Solver(program), (*arguments, *stated.values()))
        except RecursionError:
            hint = "let fewer rules and lists stand inside each other"
            raise LimitError("this is nested too deeply for exact odds", hint) from None

    def _rule(self, name: object) -> Rule:
        game = self._program.game
        if (found := match_name(name, game.rules)) is None:
            message = f"`{self.name}` has no rule `{shown(name)}`"
            raise InputError(message, suggest(shown(name), game.rules))
        return game.rule(found)

    def _prepare(self, name: str) -> tuple[Rule, Entry, Callable[..., Any], bool]:
        rule = self._rule(name)
        body = self._program.compiled(rule)
        ready = self._ready[rule.name] = rule, self._program.entry(rule), body.run, body.needs_run
        return ready

    def _odds_query(self, rule: Rule, value: Values, given: tuple[str, ...]) -> OddsQuery:
        names = [value] if isinstance(value, str) else value
        if not isinstance(names, list | tuple) or {type(name) for name in names} != {str}:
            hint = "give a value's name, or a tuple of names"
            raise InputError(f"`{shown(value)}` is not the name of a value", hint)
        as_tuple = not isinstance(value, str)
        return self._program.cached(
            (rule, given, as_tuple, *names),
            lambda: OddsQuery(
                self._program, rule, given, [self._query(rule, name) for name in names], as_tuple
            ),
        )

    def _query(self, rule: Rule, text: str) -> Term:
        """A value, a dotted path, or an expression over the rule's values."""
        if (name := match_name(text, rule.values)) is not None and "-" not in text:
            return read_value(slot(0, Type(Kind.RESULT, rule=rule.name)), rule.values[name], None)
        context = Context(self._program.game, Report())
        try:
            query = check_query(context, rule, Excerpt.standalone(text, "<value>"))
        except Mistake as mistake:
            context.report.add(mistake.diagnostic)
        for found in context.report.diagnostics:
            if found.severity == "error":
                raise InputError(f"in `{rule.name}`: {found.message}", found.hint)
        return query
