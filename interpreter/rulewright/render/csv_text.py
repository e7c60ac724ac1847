"""Rows as CSV, in which no text of a designer's can become a formula."""

import csv
import io
import re
from typing import Any

from rulewright.diagnostics.wording import printable
from rulewright.diagnostics.work import spend
from rulewright.language.decimals import rounded
from rulewright.language.numbers import read_number, show_number
from rulewright.render.cells import Chance, Rows, is_a_fraction
from rulewright.render.words import in_fractions

_CELL_WORK = 20
# A spreadsheet that cuts at semicolons or tabs does not see our quotes, so a cell starts there too.
_BEFORE_A_FORMULA = re.compile(r'[;\t\n](?:[ "]*+(?==)|"*+(?=[-+@]))')


def as_csv(rows: Rows) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return out.getvalue()


def _cell(value: Any) -> str:
    spend(_CELL_WORK)
    value = value.share if isinstance(value, Chance) else value
    if value is None:
        return ""
    if type(value) is int:
        return show_number(value)
    if isinstance(value, float):
        return f"{value:.12g}"
    if is_a_fraction(value):
        return f"{rounded(value, 12):g}"
    text = _BEFORE_A_FORMULA.sub(r"\g<0>'", printable(in_fractions(value)))
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and read_number(text) is None
    return f"'{text}" if is_formula else text
