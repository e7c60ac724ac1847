"""Turns a roster's cell, as a book or a spreadsheet prints it, into what the Fitter takes."""

import re
from contextlib import suppress

from rulewright.checker.coerce_inputs import match_name
from rulewright.checker.roster_columns import rules_of
from rulewright.checker.sheet_files import read_argument
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.wording import shortened
from rulewright.documents.csv import CsvCell, CsvFile
from rulewright.documents.nodes import as_text_data, as_yaml
from rulewright.ir.inputs import Input
from rulewright.ir.rules import Game
from rulewright.language.numbers import Number, read_number, show_number
from rulewright.language.printed_numbers import is_blank, read_printed, split_printed, unit_stem
from rulewright.language.types import Kind
from rulewright.syntax.dice_values import Dice, handfuls_of

_LINE_BREAK = re.compile(r"(?<!\s)[^\S\n]*+\n\s*")
_TICKS = dict.fromkeys("yx1✓✔✅☑", "true") | dict.fromkeys("n0✗✘❌☐", "false")
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．＋－／％", "0123456789.+-/%")
_FIGURE = re.compile(r"(?<![\w.,/])[0-9]+(?:[.,][0-9]+)++")
# `30 ft., fly 60 ft.` and `18, touch 12`.
_FURTHER = re.compile(r"(?<=[^\d\s])[,;] +(?=[^\W\d])|(?<=\d)[,;] +(?=[^\W\d]+ \d)")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}-[A-Z][a-z]{2}")
_PAIR = re.compile(r"(?<![0-9.])(?<![0-9],)([0-9]+),([0-9]+)(?![.,]?[0-9])")
_TIGHT_COMMA = re.compile(r"[0-9],[0-9]")


class CellReader:
    """Where an input lacks a declaration, all its cells raise the first one's `Mistake`."""

    def __init__(self, grid: CsvFile, game: Game, report: Report) -> None:
        self._grid, self._game, self._report = grid, game, report
        self._offers: dict[tuple[Input, str], Mistake] = {}
        self._noted: set[Input] = set()

    def value(self, key: str, takes: Input, cell: CsvCell) -> object:
        """None stands for the default."""
        text, kind, single = cell.text, takes.type.kind, takes.single
        is_free_text = kind is Kind.TEXT and not single.options
        if is_free_text or (kind is Kind.NUMBER and text.isdecimal() and text.isascii()):
            return text
        rules, scale = rules_of(single), single.type.scale
        known = [*(self._game.sheets.get(rule, ()) for rule in rules), single.type.choices or ()]
        if any(match_name(text, n) for n in [*known, scale.named if scale else ()] if n):
            return text
        if is_blank(text):
            self._require_a_default(takes, cell)
            return None
        if kind is Kind.NUMBER:
            return self._number(takes, cell)
        if kind is Kind.BOOLEAN:
            return _TICKS.get(text.lower().rstrip("\ufe0f"), text)
        if takes.item and single.type.kind is Kind.NUMBER:
            text = self._with_decimal_points(single, cell)
        if kind is not Kind.TEXT and text.startswith(("[", "{")):
            return read_argument(key, text)
        only = self._game.only_required(rules[0]) if len(rules) == 1 and not takes.item else None
        if only and only.type.kind is Kind.NUMBER:
            return self._number(only, cell)
        return _LINE_BREAK.sub(", ", text) if takes.item and "," not in text else text

    def _require_a_default(self, takes: Input, cell: CsvCell) -> None:
        if takes.default is None:
            usual = {
                Kind.BOOLEAN: "false",
                Kind.NUMBER: show_number(takes.low or 0),
                Kind.DICE: "0",
            }
            default = takes.options[0] if takes.options else usual.get(takes.type.kind, "...")
            hint = f"fill it in, or give the input a default, such as `default: {default}`"
            raise self._offer(takes, cell, "default", "it has no default", hint)

    def _number(self, takes: Input, cell: CsvCell) -> str:
        text = self._figures(takes, cell._replace(text=cell.text.translate(_FULL_WIDTH)))
        if (number := read_number(text)) is None:
            if (number := self._printed(takes, cell, text)) is None:
                return cell.text
            text = show_number(number)
        if takes.whole and number.denominator != 1:
            hint = "write a whole number, or give the input `type: number`"
            raise self._offer(takes, cell, "type", "it is a whole number", hint)
        return text

    def _printed(self, takes: Input, cell: CsvCell, text: str) -> Number | None:
        unit = takes.definition.remarks.unit if takes.definition else ""
        text = _FIGURE.sub(lambda at: self._figures(takes, cell._replace(text=at[0])), text)
        first = text
        if read_printed(text, {unit: 1}) is None:
            first = _FURTHER.split(text, maxsplit=1)[0]
            if unit and (found := re.match(rf"([0-9./]+ ?{re.escape(unit)}) ?\b[^\W\d]", first)):
                first = found[1]
        number = read_printed(first, {unit: 1})
        if number is None or (takes.whole and first.endswith("%") and unit != "%"):
            self._refuse_printed(takes, cell, first, unit)
            return None
        if first != text and takes not in self._noted:
            self._noted.add(takes)
            message = f"`{takes.name}` takes only the first number of a cell such as this"
            hint = "to use the rest, give it a column of its own"
            self._report.warn(self._grid.span(cell), "odd-cell", message, hint)
        return number

    def _figures(self, takes: Input, cell: CsvCell) -> str:
        try:
            return self._grid.as_number(cell)
        except Mistake:
            if not takes.whole or cell.text.endswith("000"):
                raise
            return re.sub("[.,]", "", cell.text)  # Only this reading of `1.600` is whole.

    def _refuse_printed(self, takes: Input, cell: CsvCell, text: str, unit: str) -> None:
        """Raises `Mistake` if it can say more than the Fitter would."""
        if _DATE.fullmatch(text):
            hint = "format the column as text, and type such cells again"
            why = "a spreadsheet makes a date of a cell such as `1/4`"
            raise self._offer(takes, cell, "date", why, hint)
        with suppress(InputError):
            if handfuls_of(Dice(text)) and not takes.type.scale:
                hint = f"give the input `type: dice`, and write `roll({takes.name})` in formulas"
                raise self._offer(takes, cell, "type", "it is a number", hint)
        # Neither `5-` nor `about 5` has a unit.
        if (found := split_printed(text)) and not re.search(
            r"[-−–~<>]|^[^\W\d]{4}", text.lstrip("-−–")
        ):
            if unit and unit_stem(unit) != unit_stem(found[1]):
                hint = f"write it in `{unit}`"
                raise self._offer(takes, cell, found[1], f"its unit is `{unit}`", hint)
            scale = takes.type.scale
            kind = scale.name if scale else "integer" if takes.whole else "number"
            written = as_text_data(takes.definition.node) if takes.definition else None
            declared = written if isinstance(written, dict) else {"type": kind}
            line = f"{takes.name}: {as_yaml(declared | {'unit': found[1]})}"
            hint = f"give the input a unit, as in `{line}`"
            raise self._offer(takes, cell, "unit", "it has no unit", hint)

    def _offer(self, takes: Input, cell: CsvCell, lacks: str, why: str, hint: str) -> Mistake:
        if (takes, lacks) not in self._offers:
            message = f"`{takes.name}` cannot be `{shortened(cell.text)}`: {why}"
            self._offers[takes, lacks] = Mistake(self._grid.span(cell), "misfit", message, hint)
        return self._offers[takes, lacks].with_traceback(None)

    def _with_decimal_points(self, item: Input, cell: CsvCell) -> str:
        """A list of numbers, in which a comma may be a decimal mark."""
        text, delimiter = cell.text, self._grid.delimiter
        pointed = _PAIR.sub(r"\1.\2", text)
        if pointed == text or _TIGHT_COMMA.search(pointed):
            return text
        is_bare_pair = _PAIR.fullmatch(text.lstrip("+-"))
        if item.whole and not (is_bare_pair and len(is_bare_pair[2]) == 3):
            return text
        has_other_commas = "," in pointed
        if ";" in text or (delimiter == ";" and has_other_commas):
            return pointed.replace(";", ",")
        if is_bare_pair or delimiter == ";" or (delimiter != "," and has_other_commas):
            one = text.replace(",", "") if item.whole else pointed
            apart = _PAIR.sub(r"\1, \2", text).strip("[]")
            message = f"`{shortened(text)}` could be read in two ways: a comma may part two numbers"
            hint = f"write `[{shortened(one.strip('[]'))}]` or `[{shortened(apart)}]`"
            raise Mistake(self._grid.span(cell), "ambiguous", message, hint)
        return text
