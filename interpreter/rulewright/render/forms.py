"""The forms of output: which one a file's name asks for, and a view's text or bytes in it."""

import json
from codecs import BOM_UTF8
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.wording import listed
from rulewright.render.csv_text import as_csv
from rulewright.render.lines import PIPE_WIDTH
from rulewright.render.pages.engine import document
from rulewright.render.views.view import View, json_of, lines_of


class _Form(NamedTuple):
    part: str
    """The part of a view that it is made from."""
    suffixes: tuple[str, ...]


_FORMS = {
    "text": _Form("lines", (".txt",)),
    "json": _Form("data", (".json",)),
    "markdown": _Form("markdown", (".md", ".markdown")),
    "html": _Form("page", (".html", ".htm")),
    "csv": _Form("table", (".csv",)),
    "xlsx": _Form("table", (".xlsx",)),
}
_NEVER_WRITTEN = (
    ".doc .docx .jpg .numbers .ods .odt .pdf .png .rtf .svg .tsv .xls .xlsb .xlsm .xml .yaml .yml"
)


def suffixes_of(forms: Collection[str]) -> str:
    return listed([form.suffixes[0] for name, form in _FORMS.items() if name in forms], "or")


def forms_of(view: View) -> list[str]:
    return [name for name, form in _FORMS.items() if getattr(view, form.part)]


def form_named_by(path: str | Path, offered: Collection[str]) -> str | None:
    """None if its suffix promises nothing: any form can be read as text."""
    suffix = Path(path).suffix.lower()
    form = next((name for name, each in _FORMS.items() if suffix in each.suffixes), None)
    if form == "text" or not (form or suffix in _NEVER_WRITTEN.split()):
        return None
    if form in offered:
        return form
    hint = f"end the name in {suffixes_of(offered)}"
    raise InputError(f"cannot write {path}: this answer has no {suffix} form", hint)


def as_text(view: View, form: str) -> str:
    match form:
        case "json":
            return json.dumps(json_of(view), indent=2) + "\n"
        case "markdown" if view.markdown:
            return view.make(view.markdown)
        case "html" if view.page:
            return document(view.make(view.page))
        case "csv" if table := view.table:
            return view.make(lambda: as_csv(table()))
    assert form == "text"
    return "".join(f"{line}\n" for line in lines_of(view, PIPE_WIDTH))


def as_file(view: View, form: str) -> bytes:
    if form == "xlsx" and (table := view.table):
        from rulewright.render.workbooks import as_xlsx  # Slow to import.

        return view.make(lambda: as_xlsx(table()))
    content = as_text(view, form).encode("utf-8", "replace")
    # Without the mark, Excel reads accents in the system's code page.
    return BOM_UTF8 + content if form == "csv" and not content.isascii() else content
