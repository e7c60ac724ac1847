"""A loaded ruleset, and the questions that it answers."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, NoReturn

from rulewright.api import describe
from rulewright.api.answers import find_odds
from rulewright.api.example_tests import Verdicts, run_examples
from rulewright.api.input_schema import input_schema
from rulewright.api.odds import Asking, Given, Inputs, Values, require_count
from rulewright.api.randomness import bits_from
from rulewright.api.roster import Roster, run_roster
from rulewright.api.sweeps import Sweep, run_sweep
from rulewright.api.what_ifs import changed
from rulewright.checker.queries import fit_given
from rulewright.diagnostics.allowances import for_showing
from rulewright.diagnostics.watch import Event, Progress, watched
from rulewright.diagnostics.work import Made
from rulewright.ir.rules import Rule
from rulewright.runtime.compiler.bodies import Pause
from rulewright.runtime.compiler.entries import Entry
from rulewright.runtime.odds.distribution import Odds
from rulewright.runtime.program import Program
from rulewright.runtime.results import Result, passes_left
from rulewright.runtime.run import Run

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from rulewright.api.best_answer import Best


_Ready = tuple[Rule, Entry, Callable[..., Any], Callable[..., Any] | None]
"""A rule, its entry and its body; and, if that needs no Run, the body without one."""


class Ruleset:
    """A checked ruleset, from `load` or `loads`. It is immutable, thread-safe and picklable."""

    __slots__ = ("_program", "_ready")
    _program: Program
    _ready: dict[str, _Ready]

    def __init__(self, program: Program) -> None:
        object.__setattr__(self, "_program", program)
        object.__setattr__(self, "_ready", {})

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a ruleset cannot be changed; use `changed`, or write a variant")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a ruleset cannot be changed; use `changed`, or write a variant")

    def __reduce__(self) -> tuple[Any, ...]:
        return Ruleset, (self._program,)

    def __repr__(self) -> str:
        return f"<Ruleset {self.name}>"

    @property
    def name(self) -> str:
        """Its name; for a stack, the names joined with `+`."""
        return self._program.game.merged.name

    @property
    def title(self) -> str:
        return self._program.game.merged.title

    @property
    def rules(self) -> tuple[str, ...]:
        """The names of its rules."""
        return tuple(self._program.game.rules)

    @property
    def constants(self) -> Mapping[str, Any]:
        return self._program.cached("constants", partial(self._told, describe.constants))

    @property
    def tables(self) -> Mapping[str, Mapping[Any, Any]]:
        """Each table's rows by their keys. A range is text, such as `2..5`."""
        return self._program.cached("tables", partial(self._told, describe.tables))

    @property
    def sheets(self) -> Mapping[str, Mapping[str, Mapping[str, Any]]]:
        """`sheets[rule][name]` holds the inputs of a named sheet."""
        return self._program.cached("sheets", lambda: describe.sheets(self._program.game))

    def describe(self, rule: str | None = None) -> dict[str, Any]:
        """Its rules, or one rule's inputs and values, as JSON data."""
        if rule is None:
            return describe.describe_ruleset(self._program.game)
        return self._told(describe.describe_rule, self._rule(rule))

    def schema(self, rule: str) -> dict[str, Any]:
        """A JSON Schema of the rule's inputs."""
        return input_schema(self._program.game, self._rule(rule).name, is_complete=True)

    def changed(self, changes: Mapping[str, Any]) -> "Ruleset":
        """A what-if: another ruleset, in which some constants or cells have other values.

        A path is `constants.TOLL` or `tables.beasts.Ogre.Hits`, or either without its first word.
        """
        return Ruleset(changed(self._program, changes))

    def test(self) -> Verdicts:
        """Runs its examples."""
        return run_examples(self._program)

    def evaluate(
        self,
        rule: str,
        inputs: Inputs = None,
        *,
        given: Given = None,
        seed: int | None = None,
        rng: Random | None = None,
        passes: int | None = None,
    ) -> Result:
        """Works out all of a rule's values. `inputs` is a mapping, a sheet's name or its Path.

        `given` puts values in place of formulas. Other dice are rolled from `seed` or `rng`. A
        repeat stops after `passes`, and the result's `next` goes on from there.
        """
        program, sheet, pause = self._program, "", None
        try:
            checked, entry, body, alone = self._ready[rule]
        except (KeyError, TypeError):
            checked, entry, body, alone = self._prepare(rule)
        arguments = entry(inputs) if inputs.__class__ is dict else None
        if arguments is None or passes is not None:
            require_count("passes", passes)
            arguments = program.arguments(checked, inputs)
            sheet = os.fspath(inputs) if isinstance(inputs, str | os.PathLike) else ""
            if checked.repeat:
                pause = Pause(passes, passes_left(checked, inputs))
        if given is not None:
            stated = fit_given(program.fitter, checked, given)
            body, alone = program.compiled(checked, tuple(stated)).function, None
            arguments += tuple(stated.values())
        if alone and seed is None and rng is None:
            return Result(program, checked, alone(*arguments), None, sheet)
        run = Run(rng.getrandbits if type(rng) is Random and seed is None else bits_from(seed, rng))
        frame = run.running(body if pause is None else partial(body, pause=pause), run, *arguments)
        return Result(program, checked, frame, run.tape, sheet, seed, pause)

    def roster(
        self,
        rule: str,
        path: str | os.PathLike[str],
        inputs: Given = None,
        *,
        given: Given = None,
        seed: int | None = None,
        explain: Sequence[str] = (),
    ) -> Roster:
        """Evaluates each row of a CSV or TSV file, and goes on past a bad one.

        `inputs` and `given` hold for every row. `explain` names values to explain in each.
        """
        checked = self._rule(rule)
        return run_roster(self._program, checked, self.evaluate, path, inputs, given, seed, explain)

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
        executor: "Executor | None" = None,
        progress: Progress | None = None,
        cancel: Event | None = None,
    ) -> Odds:
        """The exact odds of a value, or the joint odds of a tuple of values, if `when` holds.

        With `samples` it is an Estimate from that many rolls, which an `executor` may share.
        `budget` limits the exact work.
        """
        asking = Asking(self._rule(rule), value, inputs, given, when, samples, seed, budget)
        program = self._program
        return watched(lambda told: find_odds(program, asking, executor, told), progress, cancel)

    def sweep(
        self,
        rule: str,
        value: Values,
        inputs: Inputs = None,
        *,
        vary: Mapping[str, Iterable[Any]],
        legal: bool = False,
        given: Given = None,
        when: str | None = None,
        samples: int | None = None,
        seed: int | None = None,
        budget: int | None = None,
        executor: "Executor | None" = None,
        progress: Progress | None = None,
        cancel: Event | None = None,
    ) -> Sweep:
        """`odds` for each combination of the values in `vary`, with shared work done once.

        It varies inputs, the paths that `changed` takes, and under `+` variants. `legal` leaves
        out the cells that break a constraint.
        """
        asking = Asking(self._rule(rule), value, inputs, given, when, samples, seed, budget)
        program = self._program
        return watched(
            lambda told: run_sweep(program, asking, vary, legal, executor, told), progress, cancel
        )

    def best(
        self,
        rule: str,
        value: str,
        inputs: Inputs = None,
        *,
        vary: Mapping[str, Iterable[Any] | None] | Iterable[str],
        lowest: bool = False,
        top: int = 1,
        longest: int | None = None,
        given: Given = None,
        when: str | None = None,
        samples: int | None = None,
        seed: int | None = None,
        budget: int | None = None,
        progress: Progress | None = None,
        cancel: Event | None = None,
    ) -> "Best":
        """The legal inputs with the highest value, or mean, or chance of true.

        `vary` is as in `sweep`, or names inputs that are free over all that they take, with lists
        of at most `longest` items. If it is cancelled, the error holds the `best` so far.
        """
        from rulewright.api.best import Wishes, find_best  # Slow to import, and seldom needed.

        asking = Asking(self._rule(rule), value, inputs, given, when, samples, seed, budget)
        wishes = Wishes(vary, lowest, top, longest)
        return find_best(self._program, asking, wishes, progress, cancel)

    def _told(self, tell: Callable[..., Made], *arguments: Any) -> Made:
        spare, hint = (
            self._program.game.merged.spare_work,
            "shorten its longest scale, list or table",
        )
        return for_showing("this ruleset", hint, spare).running(tell, self._program, *arguments)

    def _rule(self, name: object) -> Rule:
        return self._program.rule_named(name)

    def _prepare(self, name: str) -> _Ready:
        rule = self._rule(name)
        body = self._program.compiled(rule)
        alone = None if body.needs_run else partial(body.function, None)
        ready = self._ready[rule.name] = rule, self._program.entry(rule), body.function, alone
        return ready


def program_of(ruleset: Ruleset) -> Program:
    """For our own packages. It is no method, since a Ruleset's methods are a promise."""
    return ruleset._program  # noqa: SLF001
