"""The new side as it would be without one house rule."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rulewright.checker.check_game import check_game
from rulewright.comparison.report import Change
from rulewright.comparison.sides import Purse, Side, rules_inside
from rulewright.definitions.definition import Definition, Key, Merged
from rulewright.diagnostics.messages import Mistake, Report, TooManyErrors
from rulewright.ir.rules import Rule
from rulewright.ir.terms import Call
from rulewright.runtime.program import Program

_MOST_CHECKED_AGAIN = 2000
_WORK_OF_CHECKING = 600


def acting(changes: Sequence[Change]) -> list[Change]:
    """Those that do something by themselves. A new formula, say, waits for one that reads it."""
    recut = {each.key[:3] for each in changes if each.kind == "removed"}
    return [
        each
        for each in changes
        if each.kind == "changed"
        or each.key[::2] in (("rules", "modifiers"), ("rules", "constraints"), ("rules", "repeat"))
        or (each.key[::2] == ("tables", "rows") and each.key[:3] in recut)
    ]


def side_without(
    old: Side, new: Side, changes: Sequence[Change], rules: Iterable[str], purse: Purse
) -> Side | None:
    """It has only what `rules` need. None if the rest cannot do without the changes."""
    merged = new.game.merged
    if purse.left <= 0 or not (undone := acting(changes)):
        return None
    keys = _with_what_they_read(undone, old.reach.changes.values())
    definitions = _undone(merged.definitions, old.game.merged.definitions, keys)
    # A constant or a template may call any rule.
    callers = [*filter(None, new.game.constants.values()), *new.game.templates.values()]
    terms = (t for r in callers if isinstance(r, Rule) for s in r.steps for t in s.term.walk())
    needed = rules_inside([*rules, *(t.rule for t in terms if isinstance(t, Call))], old, new)
    definitions = {
        key: each
        for key, each in definitions.items()
        if key[0] != "chapters" and (key[0] not in ("rules", "sheets") or key[1] in needed)
    }
    if len(definitions) > _MOST_CHECKED_AGAIN:
        return None
    purse.left -= _WORK_OF_CHECKING * len(definitions)
    # Examples expect what the whole of the new side gives, so the last layer is one without any.
    layers = [*merged.layers, replace(merged.layers[-1], examples=[])]
    report = Report(gives_up=True)
    try:
        game = check_game(Merged(merged.tops, layers, definitions), report)
    except (Mistake, TooManyErrors):
        return None
    program = Program(game)
    return None if report.error_count or program.work_out_constants() else Side(program, [])


def _with_what_they_read(undone: list[Change], every: Iterable[Change]) -> set[Key]:
    """An old formula may name others that have since been removed."""
    removed = [each for each in every if each.kind == "removed"]
    by_name: dict[str, list[Change]] = {}
    for each in set(removed).difference(acting(removed)):
        by_name.setdefault(each.key[-1], []).append(each)
    found, waiting = {each.key for each in undone}, list(undone)
    while waiting:
        reader = waiting.pop()
        for word in re.findall(r"\w+", reader.spelt_out[0]):
            for each in by_name.get(word, ()):
                is_near = each.key[2:3] != ("inputs",) or each.key[:2] == reader.key[:2]
                if is_near and each.key not in found:
                    found.add(each.key)
                    waiting.append(each)
    return found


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
    found = {}
    for key in ((), *now):
        if each := (before if key in keys else now).get(key):
            found[key] = each
        found.update((back, before[back]) for back in restored.get(key, ()))
    return found
