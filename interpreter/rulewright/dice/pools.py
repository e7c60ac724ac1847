"""What a handful of dice is, and what it can show.

In: a count, a number of sides and the suffixes. Out: a checked `Pool`, or an error that says why
there are no such dice.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import EvaluationError, LimitError
from rulewright.dice.die import Die, Faces
from rulewright.dice.intervals import Runs, can_add_up, holds, merged


class Style(NamedTuple):
    """The parts of a dice term that are known from its text alone."""

    fudge: bool = False
    reroll: Literal["", "ro", "rr"] = ""
    reroll_face: int = 0
    reroll_up_to: bool = False
    explodes: bool = False
    keep: Literal["", "kh", "kl", "dh", "dl"] = ""


@dataclass(frozen=True, slots=True)
class Pool:
    """Like dice rolled together, of which the `kept` highest or lowest count. See `make_pool`."""

    # The notation decides the rest, and is much the quickest part to hash.
    notation: str
    count: int = field(compare=False)
    die: Die = field(compare=False)
    kept: int = field(compare=False)
    keeps_highest: bool = field(compare=False)

    @property
    def keeps_all(self) -> bool:
        return self.kept == self.count

    def __str__(self) -> str:
        return self.notation


_PLAIN = Style()


@lru_cache(maxsize=1024)
def make_pool(count: int, sides: int, style: Style = _PLAIN, keep_count: int = 0) -> Pool:
    """Checks a dice term. `keep_count` is the number after `kh`, `kl`, `dh` or `dl`."""
    _check_numbers(count, 3 if style.fudge else sides, style, keep_count)
    notation = f"{count}d{'F' if style.fudge else sides}{_suffixes(style, keep_count)}"
    named = min(keep_count, count) if style.keep else count
    kept = count - named if style.keep in ("dh", "dl") else named
    die = make_die(Faces([range(-1, 2) if style.fudge else range(1, sides + 1)]), style, notation)
    return Pool(notation, count, die, kept, keeps_highest=style.keep not in ("kl", "dh"))


def can_total(pool: Pool, total: int) -> bool:
    """Whether the kept dice can add up to `total`."""
    # Dropped dice rule nothing out: they can always tie with the worst kept die.
    return can_add_up(die_runs(pool.die), pool.kept, total)


def can_show(pool: Pool, faces: Sequence[int]) -> bool:
    """Whether `faces`, in any order, can be the kept dice."""
    runs = die_runs(pool.die)
    return len(faces) == pool.kept and all(holds(runs, face) for face in set(faces))


def total_range(pool: Pool) -> tuple[int, int]:
    """The lowest and the highest total; both can happen."""
    runs = die_runs(pool.die)
    return pool.kept * runs[0][0], pool.kept * runs[-1][1]


@lru_cache(maxsize=256)
def die_runs(die: Die) -> Runs:
    """Everything that one die can come to, after its reroll and its added rolls."""
    return merged((run[0], run[-1]) for run, _ in die.outcomes())


def _check_numbers(count: int, sides: int, style: Style, keep_count: int) -> None:
    at_least_none = "if fewer than none should mean none, write max(0, ...) around the number"
    if count < 0:
        raise EvaluationError(f"cannot roll {_brief(count)} dice", at_least_none)
    if sides < 1:
        raise EvaluationError(f"a die cannot have {_brief(sides)} sides", "it needs at least 1")
    if style.keep and keep_count < 0:
        verb = "keep" if style.keep in ("kh", "kl") else "drop"
        raise EvaluationError(f"cannot {verb} {_brief(keep_count)} dice", at_least_none)
    if count > limits.DICE_COUNT:
        raise LimitError(
            f"too many dice to roll at once: {_brief(count)}",
            f"the limit is {limits.DICE_COUNT:,}",
        )
    if sides > limits.DICE_SIDES:
        raise LimitError(
            f"too many sides for a die: {_brief(sides)}", f"the limit is {limits.DICE_SIDES:,}"
        )


def _brief(number: int) -> str:
    if abs(number) < 10**15:
        return f"{number:,}"
    return "over 10^14" if number > 0 else "under -10^14"


def _suffixes(style: Style, keep_count: int) -> str:
    text = ""
    if style.reroll:
        text += f"{style.reroll}{'<=' if style.reroll_up_to else ''}{style.reroll_face}"
    if style.explodes:
        text += "!!" if style.keep else "!"
    if style.keep:
        text += f"{style.keep}{keep_count}"
    return text


def make_die(faces: Faces, style: Style, notation: str) -> Die:
    if not (style.reroll or style.explodes):
        return Die(faces, faces)
    first = min(run[0] for run in faces) if style.reroll_up_to else style.reroll_face
    standing = faces.without(range(first, style.reroll_face + 1)) if style.reroll else faces
    if style.reroll == "rr" and not standing:
        hint = "leave a face that stands, or reroll only once with ro"
        raise EvaluationError(f"{notation} can never stop: every face is rerolled", hint)
    top = faces.highest
    if style.explodes and not faces.without(range(top, top + 1)):
        hint = "an exploding die needs at least 2 sides"
        raise EvaluationError(f"{notation} can never stop: its only face explodes", hint)
    explodes = style.explodes and (style.reroll != "rr" or standing.highest == top)
    return Die(
        faces, standing, style.reroll == "ro" and standing != faces, top if explodes else None
    )
