"""Any answer as the command prints it: JSON data, a page, Markdown, CSV or a workbook."""

import os
from typing import Any

from rulewright.api.analysis import Diagnostics
from rulewright.api.bare_expressions import Throw
from rulewright.api.best_answer import Best
from rulewright.api.example_tests import Verdicts
from rulewright.api.roster import Roster, Row
from rulewright.api.ruleset import Ruleset
from rulewright.api.sweeps import Sweep
from rulewright.api.write_files import write_answer
from rulewright.comparison.report import Comparison
from rulewright.diagnostics.errors import InputError, RulewrightError
from rulewright.language.plain_values import as_json
from rulewright.render import markdown, reports
from rulewright.render.forms import as_file, as_text, form_named_by, forms_of
from rulewright.render.lines import PIPE_WIDTH
from rulewright.render.pages.engine import Page, document, fragment
from rulewright.render.results import explanation_lines
from rulewright.render.rosters import row_json
from rulewright.render.views.best import best_view
from rulewright.render.views.diagnostics import diagnostics_view
from rulewright.render.views.diffs import diff_view
from rulewright.render.views.examples import verdicts_view
from rulewright.render.views.odds import odds_view, sweep_view
from rulewright.render.views.results import as_inputs, result_view, roster_view, throw_view
from rulewright.render.views.rulesets import ruleset_view
from rulewright.render.views.view import View, json_of, lines_of
from rulewright.runtime.explain.explanation import Explanation
from rulewright.runtime.odds.distribution import Odds
from rulewright.runtime.results import NextPass, Result


def to_json(answer: object) -> Any:
    """What `--json` prints, as plain data. It also takes an error, or a part of an answer."""
    if isinstance(answer, Row):
        return as_json({"row": answer.row, "name": answer.name or None, **row_json(answer)})
    if view := _view(answer):
        return json_of(view)
    return as_json(as_inputs(answer) if isinstance(answer, NextPass) else answer)


def to_html(answer: object) -> str:
    """The page that `--html` writes. That of a Ruleset is its book."""
    return document(_page(answer))


def to_markdown(answer: object) -> str:
    """A Ruleset's book or a diff. For any other answer, the command's lines in a code block."""
    if not (view := _view(answer)):
        raise _refusal(answer, "Markdown", "a ruleset, or the answer to a question")
    if view.markdown:
        return as_text(view, "markdown")
    return markdown.block(map(str, lines_of(view, PIPE_WIDTH)))


def to_csv(answer: object) -> str:
    """What `--csv` prints."""
    return as_text(_with_a_table(answer, "CSV"), "csv")


def to_xlsx(answer: object) -> bytes:
    """The workbook that `-o FILE.xlsx` writes."""
    return as_file(_with_a_table(answer, "workbook"), "xlsx")


def save(answer: object, path: str | os.PathLike[str], *, force: bool = False) -> None:
    """Writes a file as `-o` does: whole, in the form of its suffix, and not over anyone's work."""
    if not (view := _view(answer)):
        raise _refusal(answer, "file", "a ruleset, or the answer to a question")
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"this `{type(path).__name__}` is not a path", "give the name of a file")
    view, name = view._replace(markdown=lambda: to_markdown(answer)), os.fspath(path)
    write_answer(name, as_file(view, form_named_by(name, forms_of(view)) or "text"), force)


def _with_a_table(answer: object, form: str) -> View:
    if not (view := _view(answer)) or not view.table:
        raise _refusal(answer, form, "a result, a roster, odds, a sweep, a throw or a best build")
    return view


def for_notebook(answer: object) -> str:
    return fragment(_page(answer))


def _page(answer: object) -> Page:
    if not (view := _view(answer)) or not view.page:
        raise _refusal(
            answer, "page", "a ruleset, a result, a roster, odds, a sweep, a best build or a diff"
        )
    return view.make(view.page)


def _refusal(answer: object, form: str, wanted: str) -> InputError:
    return InputError(f"there is no {form} of this `{type(answer).__name__}`", f"give {wanted}")


def _view(answer: object) -> View | None:
    match answer:
        case Result():
            return result_view(answer, answer.seed)
        case Throw():
            return throw_view(answer, answer.seed)
        case Roster():
            return roster_view(answer)
        case Odds():
            return odds_view(answer)
        case Sweep():
            return sweep_view(answer)
        case Best():
            return best_view(answer)
        case Comparison():
            return diff_view(answer)
        case Ruleset():
            return ruleset_view(answer)
        case Verdicts():
            return verdicts_view(answer)
        case Diagnostics():
            return diagnostics_view(answer)
        case Explanation():
            return View(lambda _: explanation_lines(answer), lambda: answer)
        case RulewrightError():
            return View(lambda _: reports.error_lines(answer), lambda: reports.error_json(answer))
    return None
