"""A loaded ruleset, and the questions that it answers."""

import random
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NoReturn

from rulewright.api.odds import Answerer, Asking, Given, Inputs, Progress, Values
from rulewright.api.randomness import bits_from
from rulewright.api.sweeps import Sweep, run_sweep
from rulewright.checker.coerce_inputs import match_name, shown
from rulewright.checker.queries import fit_given
from rulewright.diagnostics.errors import EvaluationError, InputError
from rulewright.diagnostics.wording import suggest
from rulewright.ir.rules import Rule
from rulewright.runtime.compiler.entries import Entry
from rulewright.runtime.odds.distribution import Odds
from rulewright.runtime.program import Program
from rulewright.runtime.results import Result
from rulewright.runtime.run import Run

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Ruleset:
    """A checked ruleset, from `load`. It is immutable, thread-safe and picklable."""

    __slots__ = ("_program", "_ready", "_target")
    _program: Program
    _target: str
    """What it was loaded by, for commands that can be pasted."""
    _ready: dict[str, tuple[Rule, Entry, Callable[..., Any], bool]]

    def __init__(self, program: Program, target: str = "") -> None:
        object.__setattr__(self, "_target", target)
        object.__setattr__(self, "_program", program)
        object.__setattr__(self, "_ready", {})

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a ruleset cannot be changed; write a variant")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a ruleset cannot be changed; write a variant")

    def __reduce__(self) -> tuple[Any, ...]:
        return Ruleset, (self._program, self._target)

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}>"

    @property
    def name(self) -> str:
        """Its name; for a stack, the names joined with `+`."""
        return "+".join(layer.name for layer in self._program.game.merged.tops)

    @property
    def title(self) -> str:
        return self._program.game.merged.title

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

    def odds(
        self,
        rule: str,
        value: Values,
        inputs: Inputs = None,
        *,
        given: Given = None,
        when: str | None = None,
        samples: int | None = None,
        seed: int | None = None,
        budget: int | None = None,
    ) -> Odds:
        """The exact odds of a value, or the joint odds of a tuple of values, if `when` holds.

        With `samples` it is an Estimate from that many rolls. `budget` limits the exact work.
        """
        return self._odds(rule, inputs, Asking(value, given, when, samples, seed, budget))

    def sweep(
        self,
        rule: str,
        value: Values,
        inputs: Inputs = None,
        *,
        vary: Mapping[str, Iterable[Any]],
        given: Given = None,
        when: str | None = None,
        samples: int | None = None,
        seed: int | None = None,
        budget: int | None = None,
        executor: "Executor | None" = None,
        progress: Progress | None = None,
    ) -> Sweep:
        """`odds` for each combination of the values in `vary`, with shared work done once.

        `progress(done, total)` is called as cells are finished.
        """
        asking = Asking(value, given, when, samples, seed, budget)
        return run_sweep(self._program, self._rule(rule), asking, inputs, vary, executor, progress)

    def _odds(
        self, rule: str, inputs: Inputs, asking: Asking, progress: Progress | None = None
    ) -> Odds:
        checked = self._rule(rule)
        arguments = self._program.arguments(checked, inputs)
        odds = Answerer(self._program, checked, asking.settled()).answer(arguments, progress)
        if not odds:
            never = "never holds" if odds.exact else "held in none of the samples"
            raise EvaluationError(f"the condition `{asking.when}` {never}", "ask without it")
        return odds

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
