"""The views of odds and of a sweep."""

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from rulewright.api.odds import LabelledSubject
from rulewright.api.sweeps import Sweep
from rulewright.definitions.remarks import titled
from rulewright.diagnostics import limits
from rulewright.diagnostics.allowances import allowance
from rulewright.render.charts import chart, estimate_lines, odds_json
from rulewright.render.lines import BLANK, Line, heading, text
from rulewright.render.pages.engine import sheet_title
from rulewright.render.pages.odds_page import odds_page, sweep_page
from rulewright.render.results import in_brief, violation_lines
from rulewright.render.side_by_side import side_by_side_lines
from rulewright.render.spreadsheets import odds_rows, sweep_rows
from rulewright.render.sweeps import left_out_note, sweep_json, sweep_lines
from rulewright.render.views.view import View
from rulewright.runtime.odds.distribution import Odds, Subject

_NO_SUBJECT = Subject("", "", "", "")
_TOO_LONG = "these odds would take too much work to write out in full"
_ASK_FOR_LESS = "read their chart, ask a smaller question, or raise `--budget`"


def _values(subject: Subject) -> tuple[str, ...]:
    return (subject.value,) if isinstance(subject.value, str) else subject.value


def _labels(subject: Subject) -> list[str]:
    labels = subject.labels if isinstance(subject, LabelledSubject) else {}
    return [labels.get(each) or each for each in _values(subject)]


def _title(subject: Subject) -> str:
    asked = f"{subject.rule}.{','.join(_values(subject))}".removeprefix(".")
    if (labels := _labels(subject)) != list(_values(subject)):
        asked = titled(asked, ", ".join(labels))
    return f"{asked} when {subject.when}" if subject.when else asked


def _settings(subject: Subject) -> list[str]:
    found = (
        [sheet_title(os.fspath(subject.inputs))]
        if isinstance(subject.inputs, str | os.PathLike)
        else []
    )
    for lead, values in (("", subject.inputs), ("given ", subject.given)):
        if isinstance(values, Mapping):
            found += [f"{lead}{name}={in_brief(each)}" for name, each in values.items()]
    return found


def _about(subject: Subject) -> dict[str, Any]:
    found = {key: getattr(subject, key) for key in ("ruleset", "rule", "value", "when")}
    settings = subject.settings if isinstance(subject, LabelledSubject) else {}
    return found | ({"set": settings} if settings else {})


def _budget(subject: Subject) -> int:
    asked = subject.budget if isinstance(subject, LabelledSubject) else None
    return max(asked or 0, limits.ODDS_WORK)


def odds_view(odds: Odds, settings: Sequence[str] | None = None) -> View:
    """`settings` tell a page's reader what was asked, if not the subject's own words."""
    subject = odds.subject or _NO_SUBJECT
    title, values = _title(subject), _values(subject) if subject.rule else ("result",)

    def lines(width: int) -> Iterator[Line]:
        yield from heading(title, subject.title) if subject.rule else ()
        yield from chart(odds, ",".join(_labels(subject) if subject.rule else values), width)
        yield from violation_lines(odds.violations)

    def data() -> dict[str, Any]:
        if subject.rule:
            return {**_about(subject), **odds_json(odds), "violations": odds.violations}
        return ({"expression": subject.value} if subject.value else {}) | odds_json(odds)

    return View(
        lines,
        data,
        lambda: odds_page(odds, title, subject.title, settings or _settings(subject)),
        lambda: odds_rows(odds, values),
        faults=lambda: violation_lines(odds.violations),
        allowance=partial(allowance, _budget(subject), _TOO_LONG, _ASK_FOR_LESS),
    )


def sweep_view(sweep: Sweep, settings: Sequence[str] | None = None) -> View:
    subject = sweep.subject or _NO_SUBJECT
    parts = {} if isinstance(subject.value, str) else sweep.by_value
    return _view_of(sweep, subject, parts, settings)


def side_by_side_view(sweeps: Sequence[Sweep], settings: Sequence[str]) -> View:
    """For values that were swept one by one, and so have no joint odds."""
    subjects = [each.subject for each in sweeps if isinstance(each.subject, LabelledSubject)]
    subject = subjects[0].about(tuple(str(each.value) for each in subjects))
    subject.labels = {name: label for each in subjects for name, label in each.labels.items()}
    return _view_of(sweeps[0], subject, dict(zip(subject.value, sweeps, strict=True)), settings)


def _view_of(
    sweep: Sweep, subject: Subject, parts: Mapping[str, Sweep], settings: Sequence[str] | None
) -> View:
    title, is_whole = _title(subject), sweep.subject is subject
    labels = dict(zip(_values(subject), _labels(subject), strict=True))
    is_distinct = len(set(labels.values())) == len(labels)
    labelled = {labels[name] if is_distinct else name: each for name, each in parts.items()}

    def lines(width: int) -> Iterator[Line]:
        yield from heading(title, subject.title)
        if sweep:
            yield from side_by_side_lines(labelled, width) if parts else sweep_lines(sweep, width)
            yield from estimate_lines(next(iter(sweep.values())))
        if note := left_out_note(sweep):
            yield from [BLANK, text(note, "dim")] if sweep else [text(note, "red")]
        yield from violation_lines(sweep.violations, ", in the cells marked *, such as")

    return View(
        lines,
        lambda: _about(subject) | sweep_json(sweep, parts, is_whole),
        lambda: sweep_page(sweep, labelled, title, subject.title, settings or _settings(subject)),
        lambda: sweep_rows(sweep, parts, is_whole),
        faults=lambda: (
            violation_lines(sweep.violations, ", in some cells, such as")
            if sweep
            else [text(left_out_note(sweep), "red")]
        ),
    )
