"""Runs a result's rule again from its origin and the tape, with a recorder."""

from typing import NamedTuple

from rulewright.ir.rules import Rule, Step
from rulewright.runtime.compiler.bodies import ORIGIN
from rulewright.runtime.compiler.writer import Frame, Mode
from rulewright.runtime.explain.recorder import Recorder, Trace
from rulewright.runtime.program import Program


class Replayed(NamedTuple):
    given: tuple[str, ...]
    steps: list[Step]
    passes: list[Trace]


def replay(program: Program, rule: Rule, frame: Frame, tape: list[int] | None) -> Replayed:
    given, position, *arguments = frame[ORIGIN]
    body = program.compiled(rule, given, Mode.RECORD)
    recorder = Recorder(tape or () if rule.rolls else (), position)
    body.run(recorder, *arguments)
    return Replayed(given, body.steps, recorder.passes)
