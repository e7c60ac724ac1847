"""Compiles a whole rule to a function `body(run, *inputs, *given)` that returns a frame."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import LimitError
from rulewright.diagnostics.watch import checkpoint
from rulewright.ir.rules import Constraint, Rule, Step
from rulewright.ir.terms import Term
from rulewright.runtime.compiler.code import Code, listing, slot_names
from rulewright.runtime.compiler.given import given_slots, steps_with
from rulewright.runtime.compiler.growth import with_bounds
from rulewright.runtime.compiler.writer import Frame, Linker, Mode, Writer
from rulewright.runtime.failures import Failure, located
from rulewright.runtime.run import Foresight, Run
from rulewright.runtime.sizes import measure

NOT_ENDED = f"has not ended after {limits.PASSES:,} passes"
_PASS_COST = 20
_ALWAYS_QUICK = 200
_PASSES_UNMEASURED = 32


@dataclass
class Pause:
    """Stops a repeat early, and is then filled in with what it needs to go on."""

    after: int | None
    passes_left: int | None = None
    """What an earlier pause left of `at_most`."""
    arguments: tuple[Any, ...] | None = None


class Body(NamedTuple):
    function: Callable[..., Frame]
    """For a Run that is running already. That of a repeat also takes a `pause`."""
    steps: list[Step]
    needs_run: bool
    """If not, None will do for its Run."""

    def run(self, run: Run, *arguments: Any, pause: Pause | None = None) -> Frame:
        function = self.function if pause is None else partial(self.function, pause=pause)
        return run.running(function, run, *arguments)


def compile_rule(linker: Linker, rule: Rule, given: tuple[str, ...], mode: Mode) -> Body:
    code = Code()
    writer = Writer(linker, code, mode, lists_violations=True)
    steps = with_bounds(steps_with(rule, given))
    arguments = slot_names([*range(len(rule.inputs)), *given_slots(rule, given)])
    code.add(0, f"def body({', '.join(['run', *arguments])}):")
    code.add(1, "broken = []" if rule.can_break else "pass")
    code.add(1, "start = len(run.tape)" if rule.rolls else "start = 0", "try:")
    needed = {value.slot for value in rule.values.values() if value.is_root}
    needed |= {constraint.slot for constraint in rule.constraints}
    needed |= {rule.repeat.until} if rule.repeat else set()
    for step in steps:
        _write_step(writer, step, step.slot in needed)
    for constraint in rule.constraints:
        _write_constraint(writer, constraint)
    code.add(2, "pass")
    code.add(1, "except RulewrightError as error:", " raise placed(error) from None")
    if mode is Mode.RECORD:
        code.add(1, "run.end_pass(locals())")
    if mode is Mode.SAME_DICE and rule.repeat:
        code.add(1, "run.end_pass()")
    values = slot_names(
        value.slot for value in rule.values.values() if value.definition or not rule.repeat
    )
    origin = listing([code.hold((rule.name, given)), "start", *arguments])
    broken = "tuple(broken)" if rule.can_break else "()"
    if not rule.repeat:
        code.add(1, f"return {listing([*values, origin, broken])}")
        may_be_slow = rule.size > _ALWAYS_QUICK or any(step.term.can_fail for step in steps)
        return Body(code.build()["body"], steps, rule.rolls or writer.spends or may_be_slow)
    until, following, at_most, _ = rule.repeat
    later = slot_names([following.get(slot, slot) for slot in range(len(rule.inputs))])
    ending = [f"v{until}", "None" if at_most is None else f"v{at_most}"]
    later_arguments = listing([*later, *arguments[len(later) :]])
    code.add(1, f"return {listing([listing(values), origin, broken, *ending, later_arguments])}")
    return Body(partial(_repeat, rule, code.build()["body"]), steps, needs_run=True)


def _write_step(writer: Writer, step: Step, is_needed: bool) -> None:
    term, name, foresees = step.term, f"v{step.slot}", writer.mode is Mode.FORESEE
    writer.owner = step.part.owner
    # Any sum of fractions may be the one that runs out of work.
    source = f"{name} = {writer.code.at(writer.owner, step.part.place, writer.write(term))}"
    can_fail = term.can_fail or not term.reads.isdisjoint(writer.fallible)
    if not (foresees or (can_fail and not is_needed)):
        writer.code.add(2, source)
        return
    writer.fallible.add(step.slot)
    failure = "run.excuse(caught(error))" if is_needed else "caught(error)"
    writer.code.add(2, f"try: {source}", f"except EvaluationError as error: {name} = {failure}")


def _write_constraint(writer: Writer, constraint: Constraint) -> None:
    code, writer.owner = writer.code, constraint.name
    definition = constraint.part.definition
    assert definition
    message, fallback = writer.write(constraint.message), code.hold(constraint.fallback)
    message = code.at(constraint.name, constraint.part.place, message)
    code.add(2, f"if v{constraint.slot} is False:")
    if constraint.has_own_message and writer.mode is not Mode.FORESEE:
        code.add(3, f"message = {message}")
    else:
        code.add(3, f"try: message = {message}", f"except EvaluationError: message = {fallback}")
    name, span = code.hold(constraint.name), code.hold(definition.span)
    code.add(3, f"broken.append(({name}, message, {span}))")


def _repeat(
    rule: Rule, one_pass: Callable[..., Any], run: Run, *arguments: Any, pause: Pause | None = None
) -> Frame:
    values, origin, broken, stop, at_most, arguments = one_pass(run, *arguments)
    violations = dict.fromkeys(broken)
    passes, cost = 1, _PASS_COST + rule.size + len(arguments)
    at_most = (pause and pause.passes_left) or at_most
    failure = at_most if at_most.__class__ is Failure else None
    while not failure and passes != at_most and stop is not True:
        if failure := next(
            (each for each in (stop, *arguments) if each.__class__ is Failure), None
        ):
            break
        if pause and passes == pause.after:
            pause.arguments, pause.passes_left = arguments, at_most and at_most - passes
            break
        run.work -= cost
        if passes == limits.PASSES or run.work < 0:
            raise endless_repeat(rule, f"has not ended after {passes:,} passes")
        if not passes % _PASSES_UNMEASURED:
            checkpoint()
            run.work -= _measure_state(rule, arguments)
        values, _, broken, stop, _, arguments = one_pass(run, *arguments)
        violations.update(dict.fromkeys(broken))
        passes += 1
    if not failure:
        return (*values, passes, origin, tuple(violations))
    if not isinstance(run, Foresight):
        failure.throw()
    return (*[run.excuse(failure)] * len(rule.values), origin, tuple(violations))


def _measure_state(rule: Rule, arguments: tuple[Any, ...]) -> int:
    """What is carried over can grow a little in each pass, where no one step would notice."""
    assert rule.repeat
    try:
        return measure(tuple([arguments[slot] for slot in rule.repeat.next]))
    except LimitError as error:
        raise located(error, "", rule.repeat.span) from None


def endless_repeat(rule: Rule, what: str) -> LimitError:
    assert rule.repeat
    hint = "check that `until` can always come true, or set `at_most`"
    return LimitError(f"the repeat of `{rule.name}` {what}", hint, rule.repeat.span)


def compile_query(linker: Linker, query: Term, mode: Mode = Mode.ROLL) -> Callable[..., Any]:
    """A function `query(run, frame)`."""
    code = Code()
    source = Writer(linker, code, mode, lists_violations=False).write(query)
    code.add(0, "def query(run, v0):", f" try: return {source}")
    code.add(1, "except RulewrightError as error: raise placed(error) from None")
    function = code.build()["query"]
    return lambda run, frame: run.running(function, run, frame)
