"""Rows as an Excel workbook, whose cells mean the same under any language's settings."""

import io
from math import isfinite
from typing import Any
from zipfile import ZipFile

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_rowcol_to_cell

from rulewright.api.seals import BLANK_SEAL, sealed
from rulewright.diagnostics.errors import LimitError
from rulewright.diagnostics.messages import columns
from rulewright.diagnostics.wording import printable
from rulewright.diagnostics.work import spend
from rulewright.language.decimals import rounded
from rulewright.render.cells import Chance, Rows, is_a_fraction
from rulewright.render.words import in_words

_MOST = {"rows": 1_048_576, "columns": 16_384, "cells": 1_500_000}
"""The first two are Excel's. The last is for memory, as the whole workbook is made there."""
_CELL_WORK = 100
_LONGEST_TEXT = 32_767
_DIGITS, _LARGEST_POWER = 15, 307
_WIDEST, _TALLEST, _LINE_HEIGHT = 50, 8, 15
_FORMATS = {
    "heading": {"num_format": "@", "bold": True, "bottom": 1, "align": "center"},
    "text": {"num_format": "@", "indent": 1},
    "lines": {"num_format": "@", "indent": 1, "text_wrap": True},
    "truth": {"num_format": '"TRUE";"TRUE";"FALSE"'},  # Else LibreOffice shows 1 and 0.
    "whole": {"num_format": "0"},
    "chance": {"num_format": '[=0]0%;[<0.00005]"≈"0%;0.00%'},
}
_LETTERS = {"usual": 11, "chance": 7, "truth": 7}
"""The most that such a cell shows, whatever it holds. A truth's word depends on the language."""
_USE_CSV = "write a .csv file, which has no such limit"


def as_xlsx(rows: Rows) -> bytes:
    _require_room(len(rows), len(rows[0]))
    spend(_CELL_WORK * len(rows) * len(rows[0]))
    out = io.BytesIO()
    book = Workbook(out, {"in_memory": True})
    sheet, widths = book.add_worksheet(), [0] * len(rows[0])
    formats = {kind: book.add_format(each) for kind, each in _FORMATS.items()}
    for row, cells in enumerate(rows):
        if breaks := max(each.count("\n") if isinstance(each, str) else 0 for each in cells):
            sheet.set_row(row, _LINE_HEIGHT * min(breaks + 1, _TALLEST))
        for column, value in enumerate(cells):
            if value is None or value == "":
                continue
            held, kind = _held(value)
            if not isinstance(held, str):
                sheet.write(row, column, held, formats.get(kind))
            elif sheet.write_string(row, column, held, formats[kind if row else "heading"]):
                place = xl_rowcol_to_cell(row, column)
                message = f"the text for {place} passes the {_LONGEST_TEXT:,} letters of a cell"
                raise LimitError(message, _USE_CSV)
            widths[column] = max(widths[column], _LETTERS.get(kind) or columns(str(held)[:_WIDEST]))
    for column, width in enumerate(widths):
        sheet.set_column(column, column, width * 1.1 + 3)  # Bold and capital letters are wider.
    sheet.freeze_panes(1, 0)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    book.close()
    # A spreadsheet program drops the comment when it saves.
    with ZipFile(out, "a") as archive:
        archive.comment = BLANK_SEAL
    return sealed(out.getvalue())


def _require_room(height: int, width: int) -> None:
    sizes = {"rows": height, "columns": width, "cells": height * width}
    for what, size in sizes.items():
        if size > _MOST[what]:
            message = f"there are {size:,} {what}, and a workbook takes {_MOST[what]:,}"
            raise LimitError(message, _USE_CSV)


def _held(value: Any) -> tuple[Any, str]:
    """What a cell holds, and its format. A number that a sheet would change becomes text."""
    number: Any
    number, kind = (value.share, "chance") if isinstance(value, Chance) else (value, "usual")
    if isinstance(number, bool):
        return number, "truth"
    if isinstance(number, float) and isfinite(number):
        return number, kind
    if type(number) is not int and not is_a_fraction(number):
        text = printable(in_words(number))
        return text, "lines" if "\n" in text else "text"
    if number.denominator == 1:
        if abs(number) >= 10**_DIGITS:
            return in_words(number), "text"
        return int(number), "whole" if kind == "usual" else kind
    near = rounded(number, _DIGITS)
    return (f"{near:g}", "text") if abs(near.adjusted()) > _LARGEST_POWER else (float(number), kind)
