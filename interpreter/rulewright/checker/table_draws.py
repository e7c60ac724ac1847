"""How a table is rolled: with its `die`, or by `weight`."""

import re
from itertools import accumulate
from math import gcd, lcm
from typing import NamedTuple

from rulewright.definitions.definition import Definition
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Span
from rulewright.diagnostics.wording import shortened, suggest
from rulewright.diagnostics.work import spend
from rulewright.dice.intervals import Runs, merged
from rulewright.dice.pools import Style, can_total, total_range
from rulewright.documents.nodes import Node, printed
from rulewright.ir.rules import Game
from rulewright.language.numbers import Number
from rulewright.language.printed_keys import top_of
from rulewright.language.printed_numbers import read_printed
from rulewright.language.tables import Band, RowKey, Table
from rulewright.syntax.dice_values import Dice, handfuls_of

_DIGITS = re.compile("1?[dD](6{2,4})")
_MOST_RUNS = 2000


class TableDie(NamedTuple):
    dice: Dice
    totals: Runs
    top: int
    """What a key of zeros stands for, or 0."""
    span: Span


def read_die(node: Node) -> TableDie:
    text = printed(node).strip()
    if digits := _DIGITS.fullmatch(text):
        text = "+".join(f"d6*{10**place}" for place in reversed(range(len(digits[1]))))
    hint = "write dice such as `d20`, `2d6`, `d66` or `d100`"
    try:
        dice = Dice(text)
    except InputError as error:
        raise Mistake(node.span, "bad-dice", error.message, hint) from None
    if dice.label or not handfuls_of(dice) or not (totals := totals_of(dice)):
        raise Mistake(node.span, "bad-dice", f"no table is rolled with `{shortened(text)}`", hint)
    return TableDie(dice, totals, top_of(text), node.span)


def totals_of(dice: Dice) -> Runs | None:
    """All that they can show; None if that is not whole numbers, or is too scattered to list."""
    if not isinstance(dice.bonus, int):
        return None
    totals: Runs = ((dice.bonus, dice.bonus),)
    for each in handfuls_of(dice):
        (low, high), factor = total_range(each.pool), each.factor
        if each.style == Style() and factor in (1, -1):
            own: Runs = ((low, high),) if factor == 1 else ((-high, -low),)
        elif isinstance(factor, int) and high - low < _MOST_RUNS:
            spend(50 * (high - low))
            shown = (total for total in range(low, high + 1) if can_total(each.pool, total))
            own = merged((total * factor, total * factor) for total in shown)
        else:
            return None
        if len(own) * len(totals) > _MOST_RUNS:
            return None
        spend(10 * len(own) * len(totals))
        totals = merged((a + c, b + d) for a, b in totals for c, d in own)
    return totals


def first_uncovered(totals: Runs, bands: list[Band]) -> Band | None:
    """`bands` are in rising order."""
    spend(8 * (len(totals) + len(bands)))
    rest = iter(bands)
    band = next(rest, None)
    for first, last in totals:
        while first <= last:
            while band and band.high < first:
                band = next(rest, None)
            if not band or band.low > first:
                return Band(first, min(last, band.low - 1) if band else last)
            first = int(min(band.high, last)) + 1
    return None


def require_cover(table: Table, die: TableDie) -> None:
    if gap := first_uncovered(die.totals, table.bands):
        message = f"`{table.name}` has no row for {gap}, which its die can show"
        raise Mistake(die.span, "table-gap", message, "add a row, widen one, or change the `die`")


def running_weights(game: Game, table: Table, weight: Definition) -> list[int]:
    """As the smallest whole numbers that keep their shares."""
    column = printed(weight.node)
    if ("tables", table.name, "die") in game.merged.definitions:
        message = f"`{table.name}` has both a `die` and a `weight`"
        raise Mistake(weight.span, "bad-table", message, "remove one of them")
    records = [row for row in table.cells.values() if isinstance(row, Table)]
    known = list(dict.fromkeys(word for row in records for word in row.words))
    if column not in known:
        hint = suggest(column, known) if known else "in a file of two columns, add `key: []` too"
        message = f"the rows of `{table.name}` have no column `{column}`"
        raise Mistake(weight.node.span, "unknown-name", message, hint)
    weights = [_weight(game, table, key, column) for key in table.cells]
    unit = lcm(*(each.denominator for each in weights))
    spend(5 * len(weights) * (unit.bit_length() // 64))
    whole = [int(each * unit) for each in weights]
    common = gcd(*whole)
    if not common or sum(whole) > common * limits.DICE_SIDES:
        message = f"the weights of `{table.name}` are {'too fine' if common else 'all 0'}"
        hint = "round them to a few digits" if common else "give some row a weight above 0"
        raise Mistake(weight.node.span, "bad-table", message, hint)
    return list(accumulate(each // common for each in whole))


def _weight(game: Game, table: Table, key: RowKey, column: str) -> Number:
    row = table.cells[key]
    written = row.cells.get(column) if isinstance(row, Table) else None
    found = read_printed(written) if type(written) is str else written
    if isinstance(found, Number) and not isinstance(found, bool) and found >= 0:
        return found
    span = (game.cells[table][key] if written is None else game.cells[row][column]).span
    hint = f"write a number of 0 or more, or declare `{column}` as `{{type: number, default: 0}}`"
    raise Mistake(span, "bad-table", f"`{table.name}[{key}]` has no weight in `{column}`", hint)
