"""A table of one value on two sides, estimated with the same dice."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from rulewright.api.odds import Asking, Inputs, query_term, require_count
from rulewright.api.randomness import require_seed
from rulewright.api.sweep_cells import SweepCells
from rulewright.api.sweep_versions import Versions
from rulewright.comparison.samples import USUAL_SEED, Failed, Question, Sampler
from rulewright.comparison.steps import part_of
from rulewright.diagnostics.errors import InputError, reword
from rulewright.diagnostics.watch import Progress
from rulewright.runtime.odds.distribution import Odds
from rulewright.runtime.program import Program

Axes = dict[str, list[Any]]


def sampler_for(samples: int | None, seed: int | None) -> Sampler | None:
    """Checks what the caller gave."""
    require_count("samples", samples)
    if samples is None and seed is not None:
        raise InputError(
            "a diff without samples takes no seed", "ask for samples too, or leave it out"
        )
    return (
        None
        if samples is None
        else Sampler(samples, USUAL_SEED if seed is None else require_seed(seed))
    )


def paired_cells(
    sides: Sequence[tuple[Program, Inputs, Axes]],
    question: str,
    axes: Axes,
    sampler: Sampler,
    progress: Progress | None,
) -> Iterator[tuple[Odds, Odds]]:
    """Each side comes with its inputs, and with those of the axes that it has."""
    cells = [dict(zip(axes, key, strict=True)) for key in product(*axes.values())]
    for number, cell in enumerate(cells):
        old, new = (_question(*side, question, cell) for side in sides)
        pair = sampler.compare(old, new, part_of(progress, number, len(cells)))[question]
        if isinstance(pair, Failed):
            error, side = (pair.old, old) if pair.old else (pair.new, new)
            assert error
            reword(error, f"in `{side.program.target}`: {error.message}")
            raise error
        yield pair


def _question(
    program: Program, inputs: Inputs, own: Axes, question: str, cell: Mapping[str, Any]
) -> Question:
    rule, _, value = question.partition(".")
    asking = Asking(program.rule_named(rule), value, inputs, None, None, None, None, None)
    axes = {name: [cell[name]] for name in own}
    *_, (program, asking, _, varied) = Versions(program, asking, axes)
    (arguments,) = SweepCells(program, asking.rule, inputs, {n: axes[n] for n in varied})[:]
    return Question(
        program, asking.rule, arguments, {question: query_term(program, asking.rule, value)}
    )
