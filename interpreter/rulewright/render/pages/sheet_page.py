"""A result as a character sheet: its bars, and each value with its explanation."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright.checker.bars import Bar, read_bar
from rulewright.definitions.definition import Remarks
from rulewright.ir.rules import Value
from rulewright.language.numbers import Number, simplest
from rulewright.language.plain_values import as_text
from rulewright.render.pages.engine import Page
from rulewright.render.results import in_brief
from rulewright.runtime.explain.explanation import Explanation
from rulewright.runtime.program import evaluation_of
from rulewright.runtime.results import Result

_MOST_RESULTS = 1_000
_MOST_WORK = 1_000_000
"""In terms played again. Every explanation replays its rule, so a huge rule costs its square."""
_LONGEST_NUMBER = 12


class Segment(NamedTuple):
    name: str
    shown: str
    colour: str
    start: float
    size: float
    is_loss: bool


class Gauge(NamedTuple):
    """A bar with its amounts. Places are percentages of its length."""

    label: str
    total: str
    most: str
    glow: bool
    segments: list[Segment]


class Tile(NamedTuple):
    name: str
    shown: str
    remarks: Remarks
    explanation: Explanation | None
    classes: str


@dataclass
class Panel:
    """One result. Those inside it are its `parts`."""

    name: str
    summary: str
    is_broken: bool
    explanation: Explanation | None = None
    gauges: list[Gauge] = field(default_factory=list)
    inputs: list[Tile] = field(default_factory=list)
    values: list[Tile] = field(default_factory=list)
    parts: list["Panel"] = field(default_factory=list)
    sheet: str | None = None

    @property
    def label(self) -> str:
        return f"{self.name}: {self.sheet}" if self.sheet else self.name

    @property
    def holds_gauges(self) -> bool:
        return any(each.gauges or each.holds_gauges for each in self.parts)

    @property
    def legend(self) -> list[tuple[str, str]]:
        """The colours of the bars of its parts, each once."""
        gauges = [gauge for part in self.parts for gauge in part.gauges]
        return list(dict.fromkeys((s.name, s.colour) for each in gauges for s in each.segments))


def sheet_page(result: Result, title: str = "", seed: int | None = None) -> Page:
    behind = evaluation_of(result)
    rule, game = behind.rule, behind.program.game.merged.title
    title = title or behind.sheet or rule.name
    content = {
        "panel": _Drafter(result).panel(result, title, ""),
        "about": rule.definition.remarks.about if rule.definition else "",
        "violations": result.violations,
        "seed": seed if behind.tape else None,
    }
    context = game if title == rule.name else f"{game} · {rule.name}"
    return Page("sheet.html", title, context, content)


class _Drafter:
    def __init__(self, whole: Result) -> None:
        self.broken = [each.name for each in whole.violations]
        self.results, self.work = 0, 0
        self.bars: dict[str, list[Bar]] = {}
        for key, definition in evaluation_of(whole).program.game.merged.definitions.items():
            if key[0] == "rules" and key[2:3] == ("bars",):
                self.bars.setdefault(key[1], []).append(read_bar(definition))

    def panel(self, result: Result, name: str, path: str) -> Panel:
        behind = evaluation_of(result)
        rule = behind.rule
        is_broken = any(each.startswith(path) for each in self.broken)
        summary = in_brief(result)
        panel = Panel(name, summary[1:-1] if summary[:1] == "{" else summary, is_broken)
        panel.sheet = behind.sheet
        panel.gauges = [_gauge(bar, result) for bar in self.bars.get(rule.name, ())]
        self.results += 1
        if self.results > _MOST_RESULTS:
            return panel
        slots = {each.slot for each in rule.constraints if path + each.name in self.broken}
        blamed = {read for step in rule.steps if step.slot in slots for read in step.term.reads}
        inside = []
        for key, found in result.items():
            value = rule.values[key]
            if held := list(_results_in(found, key)):
                inside += [(value, label, each) for label, each in held]
            else:
                tiles = panel.inputs if key in rule.inputs else panel.values
                tiles.append(self._tile(result, value, found, value.slot in blamed))
        for value, label, each in inside:
            panel.parts.append(self.panel(each, label, f"{path}{label}."))
            if value.formula and label == value.name:
                panel.parts[-1].explanation = self._explain(result, label)
        return panel

    def _explain(self, result: Result, name: str) -> Explanation | None:
        rule = evaluation_of(result).rule
        self.work += rule.size * (result["passes"] if rule.repeat else 1)
        return result.explain(name) if self.work <= _MOST_WORK else None

    def _tile(self, result: Result, value: Value, found: Any, is_blamed: bool) -> Tile:
        shown = ", ".join(map(as_text, found)) if isinstance(found, tuple) else as_text(found)
        classes = {"broken": is_blamed, "nil": not found, "long": len(shown) > _LONGEST_NUMBER}
        return Tile(
            value.name,
            shown or "–",
            value.definition.remarks if value.definition else Remarks(),
            self._explain(result, value.name),
            " ".join(name for name, holds in classes.items() if holds),
        )


def _results_in(found: Any, label: str) -> Iterator[tuple[str, Result]]:
    if isinstance(found, Result):
        yield label, found
    elif isinstance(found, tuple):
        for place, item in enumerate(found, 1):
            yield from _results_in(item, f"{label}[{place}]")


def _gauge(bar: Bar, result: Result) -> Gauge:
    """Gains lie end to end, and losses are then cut from the end. An absent value draws nothing."""
    amounts: dict[str, Number] = {name: result.get(name, 0) for name in bar.segments}
    most = result.get(bar.most, 0) if isinstance(bar.most, str) else bar.most
    length = max(most, sum(each for each in amounts.values() if each > 0)) or 1
    segments = []
    reached: Number = 0
    for name, amount in sorted(amounts.items(), key=lambda pair: pair[1] < 0):
        low, high = sorted(max(0, end) for end in (reached, reached + amount))
        start, size = (round(float(Fraction(100 * x, length)), 2) for x in (low, high - low))
        segments.append(Segment(name, as_text(amount), bar.segments[name], start, size, amount < 0))
        reached += amount
    return Gauge(bar.label, as_text(simplest(reached)), as_text(most), bar.glow, segments)
