"""A checked game that compiles each rule when it is first needed.

Its caches hold only what the ruleset alone decides, so no result depends on an earlier one, and
two threads that fill one entry at once do no harm.
"""

from collections.abc import Callable, Hashable, Mapping
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

from rulewright.checker.coerce_inputs import Fitter, match_name, shown
from rulewright.checker.misfits import misfit
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import (
    EvaluationError,
    InputError,
    LimitError,
    RulewrightError,
    is_out_of_work,
)
from rulewright.diagnostics.messages import Diagnostic
from rulewright.diagnostics.watch import checkpoint
from rulewright.diagnostics.wording import suggest
from rulewright.ir import terms as ir
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Game, Rule
from rulewright.language.templates import Template
from rulewright.runtime.compiler.bodies import Body, compile_rule
from rulewright.runtime.compiler.entries import Entry, compile_entry
from rulewright.runtime.compiler.writer import Frame, Mode
from rulewright.runtime.failures import present
from rulewright.runtime.run import Run, no_dice
from rulewright.runtime.sizes import holds_more

Made = TypeVar("Made")

_MOST_CACHED = 2048
_NESTED_COST = 100
_FEW = 20

_shared_run: ContextVar[Run | None] = ContextVar("shared_run", default=None)


def _on_one_budget(work: Callable[..., Made], *arguments: Any) -> Made:
    """Constants, defaults and nested inputs share a budget, or each could spend a whole one."""
    if _shared_run.get():
        return work(*arguments)
    token = _shared_run.set(run := Run(no_dice))
    try:
        return run.running(work, *arguments)
    finally:
        _shared_run.reset(token)


def _run_without_dice() -> Run:
    return _shared_run.get() or Run(no_dice)


class Evaluation(NamedTuple):
    """What lies behind a Result."""

    program: "Program"
    rule: Rule
    frame: Frame
    tape: list[int] | None
    is_paused: bool
    asked_for: str
    """The name or the file of the sheet that was given as its inputs, if one was."""
    inputs: Callable[[], dict[str, Any]]

    @property
    def sheet(self) -> str | None:
        """The sheet that it was made from, if it is one as it stands."""
        return self.program.sheet_named(self.rule, self.frame)


class Evaluated:
    """A rule's result, which can be an input of another rule."""

    __slots__ = ()

    def _evaluation(self) -> Evaluation:
        raise NotImplementedError


def evaluation_of(result: Evaluated) -> Evaluation:
    """For the other packages. It is no method, since a Result's methods are a promise."""
    return result._evaluation()  # noqa: SLF001


class Program:
    def __init__(self, game: Game, target: str = "") -> None:
        self.game = game
        self.names = game.merged.name, game.merged.title
        self.target = target
        """What it was loaded by, for commands that can be pasted."""
        self.fitter = _RunningFitter(self)
        self._constants: dict[str, Any] = {}
        self._cache: dict[Hashable, Any] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Program, (self.game, self.target)

    def rule_named(self, name: object) -> Rule:
        """The rule that a caller means."""
        if (found := match_name(name, self.game.rules)) is None:
            message = f"`{self.game.merged.name}` has no rule `{shown(name)}`"
            raise InputError(message, suggest(shown(name), self.game.rules))
        return self.game.rule(found)

    def cached(self, key: Hashable, make: Callable[[], Made]) -> Made:
        try:
            found: Made = self._cache[key]
        except KeyError:
            checkpoint()
            found = _on_one_budget(make)
            if len(self._cache) >= _MOST_CACHED:
                self._cache = {}
            self._cache[key] = found
        return found

    def work_out_constants(self) -> list[RulewrightError]:
        return _on_one_budget(self._work_out_constants)

    def _work_out_constants(self) -> list[RulewrightError]:
        errors = []
        for name in self.game.constants:
            try:
                self.constant(name)
            except RulewrightError as error:
                errors.append(error)
                self._constants[name] = _Unusable(error)
                if is_out_of_work(error):
                    break
        return errors

    def constant(self, name: str) -> Any:
        if name not in self._constants:
            rule = self.game.constants[name]
            assert rule
            term = rule.steps[-1].term
            if isinstance(term, ir.Literal):
                self._constants[name] = term.value
            else:
                body = compile_rule(self, rule, (), Mode.ROLL)
                self._constants[name] = body.run(_run_without_dice())[0]
        if isinstance(value := self._constants[name], _Unusable):
            raise value.error
        return value

    def preset(self, wanted: Input, raw: object) -> Any:
        return self.fitter.fit(wanted, raw)

    def sheet_named(self, rule: Rule, frame: Frame) -> str | None:
        """The sheet that a result was made from, if it is one as it stands."""
        names = self.game.sheets.get(rule.name, ())
        return next((n for n in names if self._cache.get((rule.name, "sheet", n)) is frame), None)

    def compiled(self, rule: Rule, given: tuple[str, ...] = (), mode: Mode = Mode.ROLL) -> Body:
        return self.cached((rule, given, mode), lambda: compile_rule(self, rule, given, mode))

    def body(self, rule: str, given: tuple[str, ...], mode: Mode) -> Callable[..., Frame]:
        return self.compiled(self.game.rule(rule), given, mode).function

    def template(self, template: Template) -> Rule | None:
        """None if it has nothing to work out."""
        found = self.game.templates.get(template)
        if isinstance(found, Diagnostic):
            raise EvaluationError(found.message, found.hint, template.excerpt.span)
        return found

    def filled(self, mode: Mode, run: Run, template: Template) -> str:
        if not (rule := self.template(template)):
            return str(template)
        if run.depth > limits.TEMPLATE_DEPTH:
            message = f"templates have read each other more than {limits.TEMPLATE_DEPTH} deep"
            hint = "make the rows that roll again less likely"
            raise LimitError(message, hint, template.excerpt.span)
        run.depth += 1
        try:
            frame = self.compiled(rule, (), mode).function(run.paying(_NESTED_COST + rule.size))
        finally:
            run.depth -= 1
        return str(present(frame[0]))

    def entry(self, rule: Rule) -> Entry:
        return self.cached((rule, "entry"), lambda: compile_entry(self, self.fitter, rule))

    def arguments(self, rule: Rule, inputs: object) -> tuple[Any, ...]:
        """The rule's arguments from a mapping, a sheet's name or an earlier result."""
        if type(inputs) is dict and (fitted := self.entry(rule)(inputs)) is not None:
            return fitted
        return self.fitted(rule, inputs)

    def fitted(self, rule: Rule, inputs: object) -> tuple[Any, ...]:
        """The same with nothing to compile, which is quicker if it is done only once."""
        if inputs is None or type(inputs) is dict:
            given = inputs or {}
            values = tuple([given.get(name, each.default) for name, each in rule.inputs.items()])
            are_plain = all(map(Input.plainly_takes, rule.inputs.values(), values))
            if are_plain and given.keys() <= rule.inputs.keys():
                return values
        return _on_one_budget(self.fitter.fit_inputs, rule.name, {} if inputs is None else inputs)


class _Unusable:
    def __init__(self, error: RulewrightError) -> None:
        self.error = error


class _RunningFitter(Fitter):
    def __init__(self, program: Program) -> None:
        super().__init__(program.game)
        self.program = program

    def finish(self, rule: str, arguments: tuple[Any, ...]) -> Frame:
        checked = self.game.rule(rule)
        run = _run_without_dice().paying(_NESTED_COST + checked.size)
        frame = self.program.compiled(checked).run(run, *arguments)
        return run.kept(frame) if checked.depth > 2 else frame

    def _fit_list(self, each: Input, item: Input, raw: Any) -> tuple[Any, ...]:
        if not item.type.rules:
            return super()._fit_list(each, item, raw)
        items = _on_one_budget(super()._fit_list, each, item, raw)
        if len(items) > _FEW and holds_more(self.game, item.type):
            _run_without_dice().kept(items)
        return items

    def from_sheet(self, rule: str, name: str) -> Frame:
        return self.program.cached(
            (rule, "sheet", name), lambda: self.finish(rule, self.fit_inputs(rule, name))
        )

    def rule_behind(self, raw: object) -> str:
        return evaluation_of(raw).rule.name if isinstance(raw, Evaluated) else ""

    def written(self, rule: str, raw: object) -> Mapping[Any, Any]:
        if not isinstance(raw, Evaluated):
            return super().written(rule, raw)
        if (behind := evaluation_of(raw)).rule.name != rule:
            message = f"this is a result of `{behind.rule.name}`, not of `{rule}`"
            raise misfit(message, f"evaluate `{rule}`, or give its inputs or a sheet's name")
        return behind.inputs()

    def fit_nested(self, rule: str, raw: object) -> Any:
        # A result of another ruleset is worked out again from its inputs, under these rules.
        if (
            isinstance(raw, Evaluated)
            and (behind := evaluation_of(raw)).rule is self.game.rules[rule]
        ):
            return behind.frame
        return super().fit_nested(rule, raw)
