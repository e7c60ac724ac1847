"""The view of the best legal build."""

from collections.abc import Iterator
from typing import Any

from rulewright.api.best_answer import Best, Build
from rulewright.api.best_sheets import in_flow, sheet_lines
from rulewright.definitions.remarks import titled
from rulewright.render import builds, markdown
from rulewright.render.cells import Chance, Rows
from rulewright.render.lines import BLANK, PIPE_WIDTH, Line, heading, pairs, text
from rulewright.render.pages.engine import Page
from rulewright.render.views.view import View
from rulewright.render.words import with_labels

_NONE_LEGAL = "no legal build"


def best_view(best: Best, note: str = "") -> View:
    def lines(_: int) -> Iterator[Line]:
        yield from heading(builds.title(best), best.asked.title)
        if best.by_variant:
            yield from pairs([((name, "bold"), [(said, "")]) for name, said in _summary(best)], 0)
        for name, each in _parts(best):
            yield from [BLANK, text(f"With {name}", "cyan"), BLANK] * bool(name)
            yield from _lines(each)
        yield from [BLANK, text(note)] * bool(note)

    return View(
        lines,
        lambda: _json(best),
        lambda: _page(best),
        lambda: _table(best),
        lambda: markdown.block(map(str, lines(PIPE_WIDTH))),
        lambda: [text("stopped: it holds the best build so far", "yellow")],
    )


def _parts(best: Best) -> list[tuple[str, Best]]:
    return [(name, each) for name, each in best.by_variant.items() if each] or [("", best)]


def _summary(best: Best) -> list[tuple[str, str]]:
    return [
        (name, _headline(each).lower()[0] + _headline(each)[1:] if each else _NONE_LEGAL)
        for name, each in best.by_variant.items()
    ]


def _headline(best: Best) -> str:
    what_if = f", with {builds.what_if(best)}" if best.changes else ""
    return f"{builds.verdict(best)}: {builds.score(best, best)}{what_if}"


def _binding(best: Best) -> list[tuple[str, str]]:
    return [(titled(each.name, each.label), builds.room(each)) for each in best.binding]


def _runners_up(best: Best) -> list[tuple[str, str]]:
    return [(builds.score(best, each), builds.differences(best, each)) for each in best.runners_up]


def _lines(best: Best) -> Iterator[Line]:
    yield from [text(_headline(best), "bold"), BLANK]
    # All in the lead, which is never wrapped, so that it stays YAML.
    yield from (Line([(each, "")]) for each in sheet_lines(best.sheet, "  "))
    for title, rows in (
        ("Constraints that bind:", _binding(best)),
        ("Runners-up, by what differs:", _runners_up(best)),
    ):
        if rows:
            yield from [BLANK, text(title, "bold")]
            yield from pairs([((name, ""), [(said, "")]) for name, said in rows])
    yield BLANK
    yield from (text(each, "dim" if best.proved else "yellow") for each in builds.notes(best))


def _build_json(build: Build) -> dict[str, Any]:
    return {
        # The JSON of dice has no label, but these are to be given again.
        "inputs": with_labels(build.inputs),
        "score": build.score,
        "exact": build.exact,
        "interval": build.interval,
        "samples": build.samples,
        "changes": build.changes,
    }


def _json(best: Best) -> dict[str, Any]:
    asked = ("ruleset", "rule", "value", "when", "lowest")
    own = ("proved", "unbounded", "bounds", "binding", "method", "reason", "tried", "seed")
    variants = {name: each and _json(each) for name, each in best.by_variant.items()}
    return {
        **{key: getattr(best.asked, key) for key in asked},
        **({"set": best.asked.settings} if best.asked.settings else {}),
        **_build_json(best),
        **{key: getattr(best, key) for key in own},
        "runners_up": list(map(_build_json, best.runners_up)),
        **({"variant": best.variant, "by_variant": variants} if variants else {}),
    }


def _table(best: Best) -> Rows:
    def figure(number: Any) -> Any:
        return Chance(number) if best.asked.is_chance else number

    rows = [
        {
            **({"variant": name} if name else {}),
            "place": place,
            "score": figure(build.score),
            **dict(zip(("low", "high"), map(figure, build.interval or ()), strict=False)),
            "proved": each.proved,
        }
        | {
            (f"{key} (input)" if key in _OWN_COLUMNS else key): _cell(value)
            for key, value in (build.changes | with_labels(build.inputs)).items()
        }
        for name, each in _parts(best)
        for place, build in enumerate([each, *each.runners_up], 1)
    ]
    columns = list({key: None for row in rows for key in row})
    return [columns, *(list(map(row.get, columns)) for row in rows)]


_OWN_COLUMNS = "variant", "place", "score", "low", "high", "proved"


def _cell(value: Any) -> Any:
    return in_flow(value) if isinstance(value, dict | list) else value


def _page(best: Best) -> Page:
    parts = [
        {
            "name": name,
            "verdict": builds.verdict(each),
            "score": builds.score(each, each),
            "what_if": builds.what_if(each),
            "sheet": list(sheet_lines(each.sheet)),
            "binding": _binding(each),
            "runners_up": _runners_up(each),
            "notes": [note.replace("`", "") for note in builds.notes(each)],
            "proved": each.proved,
        }
        for name, each in _parts(best)
    ]
    content = {"summary": _summary(best), "parts": parts}
    return Page("best.html", builds.title(best), best.asked.title, content)
