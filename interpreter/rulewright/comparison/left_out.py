"""The new side as it would be without one house rule."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rulewright.checker.check_game import check_game
from rulewright.comparison.report import Change
from rulewright.comparison.sides import Purse, Side
from rulewright.definitions.definition import Definition, Key, Merged
from rulewright.diagnostics.messages import Mistake, Report, TooManyErrors
from rulewright.runtime.program import Program

_WORK_OF_CHECKING = 400


def acting(changes: Sequence[Change]) -> list[Change]:
    """Those that do something by themselves. A new formula, say, waits for one that reads it."""
    recut = {each.key[:3] for each in changes if each.kind == "removed"}
    return [
        each
        for each in changes
        if each.kind != "added"
        or each.key[2:3] in (("modifiers",), ("constraints",), ("repeat",))
        or (each.key[2:3] == ("rows",) and each.key[:3] in recut)
    ]


def side_without(old: Side, new: Side, changes: Sequence[Change], purse: Purse) -> Side | None:
    """None if the rest of the new side cannot do without them."""
    merged, before = new.game.merged, old.game.merged.definitions
    if purse.left <= 0 or not (undone := acting(changes)):
        return None
    purse.left -= _WORK_OF_CHECKING * len(merged.definitions)
    definitions = _undone(merged.definitions, before, {each.key for each in undone})
    # Examples expect what the whole of the new side gives, so the last layer is one without any.
    layers = [*merged.layers, replace(merged.layers[-1], examples=[])]
    report = Report(gives_up=True)
    try:
        game = check_game(Merged(merged.tops, layers, definitions), report)
    except (Mistake, TooManyErrors):
        return None
    program = Program(game)
    return None if report.error_count or program.work_out_constants() else Side(program, [])


def _undone(
    now: dict[Key, Definition], before: dict[Key, Definition], keys: set[Key]
) -> dict[Key, Definition]:
    """What was removed comes back after what it followed, as the order of modifiers counts."""
    restored: dict[Key, list[Key]] = {}
    previous: Key = ()
    for key in before:
        if key in now:
            previous = key
        elif key in keys or key[:2] in keys:
            restored.setdefault(previous, []).append(key)

    def at(key: Key) -> Iterable[tuple[Key, Definition]]:
        if each := (before if key in keys else now).get(key):
            yield key, each
        yield from ((back, before[back]) for back in restored.get(key, ()))

    return {k: each for key in ((), *now) for k, each in at(key) if k[0] != "chapters"}
