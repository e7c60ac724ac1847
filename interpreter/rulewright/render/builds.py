"""The best build in words, for the terminal and for a page alike."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from rulewright.api.best_answer import STOPPED, Best, Build
from rulewright.api.best_sheets import in_flow
from rulewright.definitions.remarks import titled
from rulewright.diagnostics.wording import counted
from rulewright.language.scales import Rung
from rulewright.render.figures import half_width, percent, with_decimal
from rulewright.render.words import for_players
from rulewright.search.builds.binding import Binding

_WAYS = {"tried all": "by trying {builds}", "solver": "by the solver", "search": "by being certain"}


def title(best: Best) -> str:
    asked = best.asked
    value = titled(f"{asked.rule}.{asked.value}", asked.label)
    kind = "chance of " if asked.is_chance else "mean " * asked.is_mean
    when = f" when {asked.when}" if asked.when else ""
    return f"The {'lowest' if asked.lowest else 'highest'} {kind}{value}{when}"


def verdict(best: Best) -> str:
    if best.unbounded:
        return "No limit; for example"
    return "Best" if best.proved else "Best found"


def score(best: Best, build: Build) -> str:
    if isinstance(build.score, Rung):
        return str(build.score)
    margin = half_width(build.interval) if build.interval else 0
    if best.asked.is_chance:
        return percent(build.score) + f" ±{margin:.2%}" * (not build.exact)
    figure = with_decimal(build.score)
    figure = figure if build.exact else f"{figure.partition(' ')[0]} ±{margin:.2f}"
    return f"{figure} {best.asked.unit}".rstrip()


def what_if(build: Build) -> str:
    return ", ".join(f"{name}={in_flow(value)}" for name, value in build.changes.items())


def room(each: Binding) -> str:
    if each.compared is None or each.room is None:
        return "a better build would break it"
    left, operator, right = each.compared
    rest = f"{for_players(Fraction(each.room))} to spare" if each.room else "no room left"
    return f"{rest}: {for_players(left)} {operator} {for_players(right)}"


def differences(best: Build, other: Build) -> str:
    """What turns the first build into the other."""
    changes = _changed(best.changes, other.changes, other.changes, "")
    return ", ".join([*changes, *_changed(best.inputs, other.inputs, other.sheet, "")])


def _changed(old: Any, new: Any, short: Any, path: str) -> Iterator[str]:
    """`short` is `new` without its defaults."""
    if isinstance(old, Mapping) and isinstance(new, Mapping) and old.keys() == new.keys():
        for name, each in new.items():
            yield from _changed(
                old[name], each, short.get(name, each), f"{path}.{name}".lstrip(".")
            )
    elif _are_sheets(old) and _are_sheets(new) and len(old) == len(new):
        for place, (was, now, brief) in enumerate(zip(old, new, short, strict=True), 1):
            yield from _changed(was, now, brief, f"{path}[{place}]")
    elif old != new:
        yield f"{path}={in_flow(short)}"


def _are_sheets(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, Mapping) for each in value)


def notes(best: Best) -> Iterator[str]:
    """How far the answer can be trusted."""
    builds = "the only build" if best.tried == 1 else f"all {best.tried:,} builds"
    if best.proved:
        yield f"Proved {_WAYS[best.method].format(builds=builds)}."
    elif best.unbounded and best.method == "solver":
        yield "The solver found legal builds that go on past a hundred digits."
    elif best.reason == STOPPED:
        yield "It was stopped, so there may be a better one."
    else:
        how = f"A search with --seed {best.seed} tried {counted(best.tried, 'build')}"
        if best.unbounded:
            yield f"{how}, and the score had not levelled off where it stopped."
        else:
            yield f"{how}; there may be a better one."
        yield f"It is not proved, as {best.reason}."
    if best.samples:
        yield f"It is an estimate from {best.samples:,} rolls, with a 95% confidence interval."
    if best.bounds:
        yield f"Bounds: {'; '.join(best.bounds)}."
