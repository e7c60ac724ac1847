"""Builds an explanation by playing a result's rule again with a recorder."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import Any

from rulewright.definitions.definition import Remarks
from rulewright.diagnostics.work import spend
from rulewright.ir import terms as ir
from rulewright.ir.frames import rule_of
from rulewright.ir.rules import PASSES, Part, Rule, Step, Value
from rulewright.ir.terms import Term
from rulewright.language.types import Kind, Type
from rulewright.runtime.compiler.writer import Frame
from rulewright.runtime.explain import replay
from rulewright.runtime.explain.carried import changes_in_results
from rulewright.runtime.explain.explanation import Explanation, ToldLine
from rulewright.runtime.explain.passes import tell_pass, told_in
from rulewright.runtime.explain.recorder import Trace
from rulewright.runtime.explain.substitute import display, name_of
from rulewright.runtime.explain.value_lines import MOST_OF_A_LIST, Replay, is_on, tell_value
from rulewright.runtime.failures import Failure
from rulewright.runtime.program import Evaluation, Program
from rulewright.runtime.sizes import measure

Export = Callable[[Program, Any, Type, list[int] | None], Any]

_DEEPEST = 60
_MOST_PASSES = 1000
_VALUE_WORK, _TERM_WORK = 450, 15


_shared_replays: ContextVar[dict[tuple[Rule, Frame], Replay] | None] = ContextVar(
    "replays", default=None
)


@contextmanager
def sharing_replays() -> Iterator[None]:
    """For many explanations of one result, which then play each rule again only once."""
    token = _shared_replays.set({})
    try:
        yield
    finally:
        _shared_replays.reset(token)


def explain(result: Evaluation, name: str, export: Export, in_pass: int | None) -> Explanation:
    explainer = _Explainer(result, export)
    replay = explainer.replay(result.rule, result.frame)
    replay = replace(replay, number=in_pass - 1) if in_pass else replay
    told = explainer.value(replay, result.rule.values[name], name, 0)
    told = _headed_once(_under(result.rule, told), set())
    if in_pass or not replay.number or name == PASSES:
        return told
    note = f"in the last of {len(replay.passes)} passes; explain `{PASSES}` to see each"
    return replace(told, lines=(*told.lines, ToldLine("note", note)))


def explain_pass(result: Evaluation, export: Export, number: int) -> Explanation:
    explainer = _Explainer(result, export)
    return explainer.one_pass(explainer.replay(result.rule, result.frame), number)


def _under(rule: Rule, told: Explanation) -> Explanation:
    """That a whole rule is assumed is said where an explanation enters it."""
    is_assumed = rule.definition and rule.definition.remarks.assumed
    return replace(told, assumed=True) if is_assumed else told


def _headed_once(told: Explanation, said: set[str]) -> Explanation:
    is_implied = told.is_source_implied and told.source in said
    said.add(told.source)
    children = tuple(_headed_once(each, said) for each in told.children)
    return replace(told, is_source_implied=is_implied, children=children)


def _surprises(told: Explanation) -> bool:
    """Whether a modifier, a variant, an assumption or a given value had a part in it."""
    marked = any(line.kind in ("modifier", "note") for line in told.lines)
    return marked or bool(told.variant) or told.assumed or any(map(_surprises, told.children))


def _has_own_story(told: Explanation) -> bool:
    return bool(told.children) or any(
        line.kind not in ("formula", "working") for line in told.lines
    )


def _briefly(told: Explanation) -> Explanation:
    return replace(told, children=tuple(map(_briefly, filter(_surprises, told.children))))


class _Explainer:
    def __init__(self, result: Evaluation, export: Export) -> None:
        self.program, self.game, self.tape = result.program, result.program.game, result.tape
        self.export, self.is_paused = export, result.is_paused
        self._replays = {} if (shared := _shared_replays.get()) is None else shared
        self._told: set[tuple[Trace | None, str]] = set()

    def replay(self, rule: Rule, frame: Frame) -> Replay:
        if (rule, frame) not in self._replays:
            given, own_steps, passes, _ = replay.replay(self.program, rule, frame, self.tape)
            steps: dict[Part, list[Step]] = {}
            for step in own_steps:
                steps.setdefault(step.part, []).append(step)
            names = {value.slot: value.name for value in rule.values.values()}
            terms = (each for step in own_steps for each in step.term.walk())
            variables = {each.variable for each in terms if isinstance(each, ir.Each)}
            self._replays[rule, frame] = Replay(
                rule, given, steps, names, variables, passes, len(passes) - 1
            )
        return self._replays[rule, frame]

    def value(self, replay: Replay, value: Value, label: str, depth: int) -> Explanation:
        is_count = replay.rule.repeat is not None and value.name == PASSES
        found = len(replay.passes) if is_count else replay.trace.slot(value.slot)
        spend(_VALUE_WORK + len(replay.steps))
        lines: list[ToldLine] = []
        children: list[Explanation] = []
        self._told.add((replay.trace, value.name))
        if depth >= _DEEPEST:
            lines.append(ToldLine("note", f"explain `{value.name}` to go on from here"))
        elif is_count:
            children += self._passes(replay) if not depth else []
        else:
            read = tell_value(self.game, replay, value, lines)
            prefix = label.removesuffix(value.name)
            children += self._children(replay, read, prefix, depth + 1)
        if found.__class__ is Failure:
            lines.append(ToldLine("note", found.message))
        definition, rule = value.definition, replay.rule.definition
        own = definition.own_remarks if definition else Remarks()
        unit = own.unit if found.__class__ is not Failure else ""
        return Explanation(
            label,
            self._exported(found, value.type),
            tuple(children),
            f"{display(self.game, found, value.type)} {unit}".rstrip(),
            tuple(lines),
            ", ".join(own.source or (rule.remarks.source if rule else ())),
            definition.origin if definition else "",
            bool(own.assumed),
            is_source_implied=not own.source,
        )

    def _passes(self, replay: Replay) -> Iterator[Explanation]:
        total = len(replay.passes)
        for number in range(1, min(total, _MOST_PASSES)):
            yield self.one_pass(replay, number)
        if total > _MOST_PASSES:
            note = ToldLine("note", f"explain `{PASSES}[{_MOST_PASSES}]` and so on to see these")
            yield Explanation(f"passes {_MOST_PASSES} to {total - 1}", None, (), "", (note,))
        yield self.one_pass(replay, total)

    def one_pass(self, replay: Replay, number: int) -> Explanation:
        is_last = number == len(replay.passes) and not self.is_paused
        spend(_VALUE_WORK + _TERM_WORK * replay.rule.size)
        behind = self.game, replay.rule, replay.passes[number - 1]
        if replay.rule.tell:
            lines = [ToldLine("formula", each) for each in told_in(*behind[1:])]
        else:
            lines = [
                *tell_pass(*behind, is_last),
                *(() if is_last else changes_in_results(*behind)),
            ]
        return Explanation(f"pass {number}", number, (), "", tuple(lines))

    def _exported(self, found: Any, of: Type) -> Any:
        if found.__class__ is Failure:
            return None
        return self.export(self.program, found, of, self.tape)

    def _children(
        self, replay: Replay, terms: Sequence[Term], prefix: str, depth: int
    ) -> Iterator[Explanation]:
        spend(_TERM_WORK * len(terms))
        for term in terms:
            seen = replay.trace.seen.get(term)
            if seen and isinstance(term, ir.Slot) and term.number in replay.names:
                value = replay.rule.values[replay.names[term.number]]
                if self._is_worth_telling(replay, value):
                    told = self.value(replay, value, prefix + value.name, depth)
                    # A whole result is told through the values that are read from it.
                    if value.type.kind is not Kind.RESULT or _has_own_story(told):
                        yield told
            elif seen and isinstance(term, ir.Constant) and (None, term.name) not in self._told:
                yield from self._constant(term, seen[0], depth)
            yield from self._children(replay, term.children, prefix, depth)
            if seen and isinstance(term, ir.Field | ir.Chosen):
                yield from self._inside(replay, term, depth)

    def _is_worth_telling(self, replay: Replay, value: Value) -> bool:
        """An input as it was given already stands in the working."""
        if (replay.trace, value.name) in self._told:
            return False
        fired = (is_on(replay, effect) for effect in value.effects)
        is_assumed = value.definition and value.definition.remarks.assumed
        return bool(value.formula or is_assumed) or any(fired)

    def _inside(
        self, replay: Replay, read: ir.Field | ir.Chosen, depth: int
    ) -> Iterator[Explanation]:
        """The value of a nested input or of a call that a formula read."""
        owner, seen = read.result, replay.trace.seen
        frames = list(dict.fromkeys(seen.get(owner, [])))
        spend(len(seen) + 10 * len(seen.get(owner, [])) + sum(map(measure, frames)))
        is_item = isinstance(owner, ir.Slot) and owner.number in replay.variables
        called = {id(each) for term in seen if isinstance(term, ir.Call) for each in seen[term]}
        spend(len(called))
        wanted = read.name if isinstance(read, ir.Field) else seen.get(read.choice, [""])[-1]
        for number, frame in enumerate(frames[:MOST_OF_A_LIST] if wanted else [], 1):
            rule = rule_of(self.game, frame)
            inner, value = self.replay(rule, frame), rule.values[wanted]
            if value.definition and not self._is_worth_telling(inner, value):
                continue
            name = (
                f"{rule.name}(...)"
                if isinstance(owner, ir.Call)
                else owner.place and owner.place.text
            )
            if is_item or len(frames) > 1:
                name = name_of(rule, frame) or f"{rule.name} {number}"
            told = _under(rule, self.value(inner, value, f"{name}.{value.name}", depth))
            # What is read off a sheet was not worked out here, so only its surprises are told.
            if rule.rolls or id(frame) in called:
                yield told
            elif _surprises(told) or not is_item:
                yield _briefly(told)

    def _constant(self, term: ir.Constant, found: Any, depth: int) -> Iterator[Explanation]:
        """A plain number needs no telling, unless a variant set it or it is assumed."""
        self._told.add((None, term.name))
        rule = self.game.constants[term.name]
        assert rule and rule.definition
        if rule.definition.origin or rule.definition.remarks.assumed or rule.size > 1:
            replay = self.replay(rule, (found, ((term.name, ()), 0), ()))
            yield self.value(replay, rule.values[term.name], term.name, depth)
