"""A comparison as JSON."""

from dataclasses import fields
from typing import Any

from rulewright.comparison.report import (
    Change,
    Comparison,
    Effect,
    Legality,
    Location,
    Obstacle,
    Search,
    Showcase,
)
from rulewright.comparison.stack_report import Move
from rulewright.render.charts import odds_json
from rulewright.render.diffs.estimates import differences_json
from rulewright.render.diffs.phrases import commands
from rulewright.runtime.odds.distribution import Odds


def _record(item: Any) -> dict[str, Any]:
    """Its fields, less those that only the layout needs. A change inside is given by its path."""
    found = {f.name: _value(getattr(item, f.name)) for f in fields(item) if f.repr}
    return found | differences_json(getattr(item, "new", None))


def _value(value: Any) -> Any:
    if isinstance(value, Odds):
        return odds_json(value)
    if isinstance(value, Location):
        return value._asdict()
    if isinstance(value, tuple):
        return [each.path if isinstance(each, Change) else each for each in value]
    return value


def _case(case: Effect | Legality | Obstacle | None) -> dict[str, Any] | None:
    return {"kind": type(case).__name__.lower(), **_record(case)} if case else None


def _search(found: Comparison, search: Search) -> dict[str, Any]:
    own = search.one_sided
    return _record(search) | {
        "found": _case(search.found),
        "one_sided": own and _record(own) | {"found": _case(own.found)},
        "verdict": search.verdict,
        "commands": commands((found.old, found.new), search),
    }


def _showcase(case: Showcase) -> dict[str, Any]:
    parts = ("figures", "legality", "across")
    return _record(case) | {name: list(map(_record, getattr(case, name))) for name in parts}


def _move(move: Move) -> dict[str, Any]:
    figure = {"old": _value(move.old), "new": _value(move.new)}
    return _record(move) | figure | {"case": move.case and _showcase(move.case)}


def diff_json(found: Comparison) -> dict[str, Any]:
    places = {
        id(each): n for group in (found.effects, found.legality) for n, each in enumerate(group)
    }
    return {
        "old": found.old,
        "new": found.new,
        "related": found.related,
        "cases_run": found.cases_run,
        "cases_not_run": found.cases_not_run,
        **{
            name: [_record(each) for each in getattr(found, name)]
            for name in ("changes", "rewordings", "effects", "legality", "obstacles", "estimates")
        },
        "findings": [
            {
                "causes": _value(each.causes),
                "effects": [places[id(effect)] for effect in each.effects],
                "legality": [places[id(flip)] for flip in each.legality],
            }
            for each in found.findings
        ],
        "house_rules": [
            _record(each) | {"cases": list(map(_showcase, each.cases))}
            for each in found.house_rules
        ],
        "each": [
            _record(e) | {"size": e.size, "alone": _move(e.alone), "left_out": _move(e.left_out)}
            for e in found.each
        ],
        "unread": list(found.unread),
        "proved_equal": found.proved_equal,
        "searches": [_search(found, each) for each in found.searches],
        "topics": [
            {
                "name": t.name,
                "old": [e._asdict() for e in t.old],
                "new": [e._asdict() for e in t.new],
                "old_answers": list(map(_showcase, t.old_answers)),
                "new_answers": list(map(_showcase, t.new_answers)),
            }
            for t in found.topics
        ],
    }
