"""The odds of a question for one set of arguments or for many, here or through an executor."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Protocol

from rulewright.api.odds import BLOCK, Answerer, Asking, Fitted, Tally, subject_of
from rulewright.diagnostics.errors import EvaluationError, InputError, RulewrightError
from rulewright.diagnostics.watch import Progress, checkpoint, may_be_cancelled
from rulewright.runtime.odds.distribution import Odds
from rulewright.runtime.program import Program

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Cells(Protocol):
    """The arguments of each cell."""

    def __len__(self) -> int: ...
    def __getitem__(self, some: slice, /) -> Iterable[tuple[Any, ...]]: ...


def find_odds(
    program: Program, asking: Asking, executor: "Executor | None", progress: Progress | None
) -> Odds:
    cells = [program.fitted(asking.rule, asking.inputs)]
    (odds,) = answers(program, asking.settled(), cells, executor, progress)
    if not odds:
        never = "never holds" if odds.exact else "held in none of the samples"
        raise EvaluationError(f"the condition `{asking.when}` {never}", "ask without it")
    return odds


def answers(
    program: Program,
    asking: Asking,
    cells: Cells,
    executor: "Executor | None",
    progress: Progress | None = None,
) -> Generator[Odds, None, None]:
    """Checks the question at once, and then gives each cell's odds. `progress` is of one cell."""
    return answers_to([Question(program, asking, cells, progress)], executor)


class Question:
    """It is checked as it is made."""

    def __init__(
        self, program: Program, asking: Asking, cells: Cells, progress: Progress | None = None
    ) -> None:
        self.fitted, self.cells = asking.fitted(program), cells
        self.answerer, self.subject = Answerer(self.fitted, progress), subject_of(program, asking)


def answers_to(
    questions: Sequence[Question], executor: "Executor | None"
) -> Generator[Odds, None, None]:
    """The odds of each cell of each question in turn. An executor gets them as one job."""
    if executor is not None and (
        isinstance(executor, type) or not callable(getattr(executor, "submit", None))
    ):
        hint = "give a `concurrent.futures.Executor`, such as `ProcessPoolExecutor(4)`"
        raise InputError("`executor` is not an executor", hint)
    jobs = [_Job(each.fitted, each.cells) for each in questions]
    pieces = sum(job.pieces for job in jobs)
    if executor is None or pieces <= 1:
        pairs = zip(jobs, questions, strict=True)
        parts = (job.parts(each.answerer, 0, job.pieces) for job, each in pairs)
        return _as_odds(questions, chain.from_iterable(parts), tells_progress=False)
    from rulewright.api.sharing import shared  # Slow to import, and seldom needed.

    is_sampled = bool(questions[0].fitted.asking.samples)
    found = shared(executor, partial(_pieces_of, jobs), pieces, in_brief_batches=is_sampled)
    return _as_odds(questions, _raising(found), tells_progress=True)


class _Job:
    """A piece of it is a cell's exact odds, or one block of a cell's rolls."""

    def __init__(self, question: Fitted, cells: Cells) -> None:
        self.question, self.cells = question, cells
        self.per_cell = -(-(question.asking.samples or 1) // BLOCK)
        self.pieces = len(cells) * self.per_cell

    def parts(self, answerer: Answerer, start: int, stop: int) -> Iterator[Any]:
        """For each cell that these pieces touch, its Odds, or the Tally of its blocks."""
        is_exact, is_watched = not self.question.asking.samples, may_be_cancelled()
        each, first = self.per_cell, start // self.per_cell
        for cell, arguments in enumerate(self.cells[first : -(-stop // each)], first):
            if is_watched:
                checkpoint()
            if is_exact:
                yield answerer.exact(arguments)
            else:
                blocks = range(each)[max(0, start - cell * each) : stop - cell * each]
                yield answerer.tally(arguments, blocks)


def _pieces_of(jobs: list[_Job], start: int, stop: int) -> list[Any]:
    """An error is kept in its place, so that the earliest is raised and not the quickest."""
    found: list[Any] = []
    try:
        for job in jobs:
            if (first := max(0, start)) < (last := min(stop, job.pieces)):
                for part in job.parts(Answerer(job.question), first, last):
                    found.append(part)
            start, stop = start - job.pieces, stop - job.pieces
    except RulewrightError as error:
        found.append(error)
    return found


def _raising(parts: Iterator[Any]) -> Iterator[Any]:
    for part in parts:
        if isinstance(part, RulewrightError):
            raise part
        yield part


def _estimates(
    answerer: Answerer, cells: Cells, tallies: Iterator[Tally], progress: Progress | None
) -> Iterator[Odds]:
    samples = answerer.asking.samples or 0
    for arguments in cells[:]:
        weights: Counter[Any] = Counter()
        rolled = excluded = 0
        while rolled < samples:
            some, left_out = next(tallies)
            weights.update(some)
            excluded += left_out
            rolled += sum(some.values()) + left_out
            if progress:
                progress(rolled, samples)
        yield answerer.estimate(arguments, (dict(weights), excluded))


def _as_odds(
    questions: Sequence[Question], parts: Iterator[Any], tells_progress: bool
) -> Generator[Odds, None, None]:
    for each in questions:
        answerer, subject = each.answerer, each.subject
        if answerer.asking.samples:
            progress = answerer.progress if tells_progress else None
            found = _estimates(answerer, each.cells, parts, progress)
        else:
            found = islice(parts, len(each.cells))
        for odds in found:
            odds.subject = subject
            yield odds
