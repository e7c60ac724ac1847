"""Offers the `die` or the `key` that a table needs, in place of errors about its keys."""

import re
from collections.abc import Iterable
from math import inf

from rulewright.checker.columns import parts_of
from rulewright.checker.context import Context
from rulewright.checker.table_draws import TableDie, first_uncovered, read_die
from rulewright.checker.table_keys import Keys
from rulewright.definitions.collect import keyed_rows_of
from rulewright.definitions.definition import entries
from rulewright.diagnostics.spans import Excerpt, Span
from rulewright.diagnostics.work import spend
from rulewright.documents.keyed_rows import Records, offer_key
from rulewright.documents.nodes import Entries, Scalar
from rulewright.ir.rules import Game
from rulewright.language.printed_keys import top_of, with_top
from rulewright.language.tables import Band, Fault, Table

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(r"\d\d?[-. ]+[^\W\d]{3}.*|[^\W\d]{3}[- ]\d+|\d+([-/.])\d+\1\d+")
_DAY_AND_MONTH = re.compile(r"0?(\d\d?)-(\w{3})|(\w{3})-0?(\d\d?)")


def report_key_faults(
    context: Context, table: Table, keys: Keys, faults: list[Fault], die: TableDie | None
) -> None:
    first = faults[0]
    if dated := dates_among(keys.strays):
        span = dict(keys.places)[dated[0]]
        faults = [Fault(span, "bad-table", *dated[1:])]
    elif first.code == "table-gap" and (likely := likely_die(table.bands)):
        faults = [first._replace(hint=f"add `die: {likely}` to the table, or add a row")]
    elif die and not keys.matches and other_key(context.game, table):
        hint = f"{first.hint}; if another column has the rolls, add `key:` with its heading"
        faults = [first._replace(hint=hint)]
    elif (
        not die
        and all(b.low == b.high for b in table.bands)
        and (offer := other_key(context.game, table))
    ):
        faults = [first._replace(hint=f"{first.hint}; or, to use other keys, {offer}")]
    for fault in faults:
        context.report.error(*fault)


def dates_among(words: Iterable[str]) -> tuple[str, str, str] | None:
    """A key that a spreadsheet has made a date of, with a message and a hint."""
    if not (word := next(filter(_DATE.fullmatch, words), None)):
        return None
    meant, parts = "2..5", _DAY_AND_MONTH.fullmatch(word.lower())
    if parts and (month := parts[2] or parts[3]) in _MONTHS:
        meant = str(Band(*sorted((int(parts[1] or parts[4]), _MONTHS.index(month) + 1))))
    hint = f"a spreadsheet turns a range such as `2-3` into a date: write `{meant}`"
    return word, f"the key `{word}` is a date, and not a range of numbers", hint


def likely_die(bands: list[Band]) -> str:
    """The usual dice whose totals are just what the rows cover; empty if there are none."""
    low, high = (bands[0].low, max(max(band) for band in bands)) if bands else (-inf, inf)
    if low == -inf or high == inf:
        return ""
    if low == 0 or any(band.low > band.high for band in bands):
        tried = [f"d{high + 1}", "d100"] if top_of(f"d{high + 1}") else ["d100"]
    elif (low, high) in ((11, 66), (111, 666)):
        tried = [f"d{high}"]
    else:
        tried = (
            [f"{low if low > 1 else ''}d{high // low}"] if 0 < low < 5 and high % low == 0 else []
        )
    return next((die for die in tried if high > low and covers(die, bands)), "")


def covers(die: str, bands: list[Band]) -> bool:
    """Whether these rows would do, if `die` were declared."""
    read = read_die(Scalar(Excerpt(die, Span.of_file(die)), plain=True))
    spread = (each for band in bands for each in (with_top(band, read.top) if read.top else [band]))
    return not first_uncovered(read.totals, sorted(spread))


def other_key(game: Game, table: Table, wants_numbers: bool = False) -> str:
    """Empty if `key` is of no use to this table."""
    if not keyed_rows_of(game.merged.definitions["tables", table.owner]):
        return ""
    rows = [r.node for r in parts_of(game, table.owner, "rows") if isinstance(r.node, Entries)]
    columns = {key.text: key for row in rows for key, _ in entries(row)}
    spend(30 * sum(len(row.values) for row in rows))
    return offer_key(Records({} if wants_numbers else columns, rows), ())
