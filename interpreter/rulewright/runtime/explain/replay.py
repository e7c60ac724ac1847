"""Runs a result's rule again from its origin and the tape, with a recorder."""

from typing import NamedTuple

from rulewright.diagnostics.work import spend
from rulewright.ir.frames import ORIGIN
from rulewright.ir.rules import PASSES, Rule, Step
from rulewright.runtime.compiler.bodies import Pause
from rulewright.runtime.compiler.writer import Frame, Mode
from rulewright.runtime.explain.recorder import Recorder, Roll, Trace
from rulewright.runtime.program import Program

_REPLAY_WORK, _TERM_WORK = 200, 15


class Replayed(NamedTuple):
    given: tuple[str, ...]
    steps: list[Step]
    passes: list[Trace]
    rolls: list[Roll]


def replay(
    program: Program, rule: Rule, frame: Frame, tape: list[int] | None, mode: Mode = Mode.RECORD
) -> Replayed:
    (_, given), position, *arguments = frame[ORIGIN]
    body = program.compiled(rule, given, mode)
    recorder = Recorder(tape or () if rule.rolls else (), position)
    # It makes just as many passes, also if it was stopped early or went on from a stop.
    stop = Pause(None, frame[rule.values[PASSES].index]) if rule.repeat else None
    spend(_REPLAY_WORK + _TERM_WORK * rule.size + position // 20)
    body.run(recorder, *arguments, pause=stop)
    recorder.tape.clear()  # Each trace holds on to its recorder.
    return Replayed(given, body.steps, recorder.passes, recorder.rolls)
