"""A result in a few lines: its answer, and then each section run together."""

from collections.abc import Iterator
from itertools import chain
from textwrap import wrap

from rulewright.api.selection import ANSWER, INPUTS, USUAL, WORKED_OUT, Shown
from rulewright.diagnostics.wording import loose
from rulewright.ir import terms as ir
from rulewright.ir.rules import Value
from rulewright.render.essentials import answer_of, figure, label, name_of, phrases
from rulewright.render.lines import BLANK, Line, Piece, pairs, text
from rulewright.render.stories import story_of
from rulewright.render.words import is_written
from rulewright.runtime.explain.explanation import Explanation, rows_of
from rulewright.runtime.program import evaluation_of
from rulewright.runtime.results import Result

MOST_LINES = 11
"""Of a roll. With its heading and the lines at its foot, that makes 15."""
_WIDTH, _MOST_OF_A_STORY = 80, 300
_GIVEN = "With"

Row = tuple[str, list[str]]
"""A title, and the phrases that run on after it."""


def digest(result: Result, width: int) -> Iterator[Line]:
    rule = evaluation_of(result).rule
    sections = USUAL.sections(rule)
    shown = (each for each in sections.pop(ANSWER, []) if rule.values[each.path] is not rule.tell)
    answer = pairs([_answer(result, each) for each in shown if each.within(result) is not None])
    if rule.tell:
        story = story_of(result)
        rest = [text(each, indent=2) for each in story[:_MOST_OF_A_STORY]]
        rest += [text("--explain passes tells the rest", "dim", 2)] * (len(story) > len(rest))
    elif rule.rolls:
        rest = _lines(list(_of_a_roll(result, sections)), width, MOST_LINES - len(answer) - 1)
    else:
        rest = _lines(list(_of_a_sheet(result, sections)), width, None)
    yield from [*answer, *[BLANK] * bool(answer and rest), *rest]
    yield text("--all prints every value", "dim")


def _answer(result: Result, value: Shown) -> tuple[Piece, list[Piece]]:
    name = label(value)
    to_type = f"  ({value.path})" * (loose(name) != loose(value.path))
    unit = f" {value.remarks.unit}".rstrip()
    return (name, ""), [(figure(value.within(result)), "bold"), (unit + to_type, "dim")]


def _of_a_roll(result: Result, sections: dict[str, list[Shown]]) -> Iterator[Row]:
    """Who and what; the dice; other outcomes; and the working that had a part in any outcome."""
    rule, given = evaluation_of(result).rule, evaluation_of(result).inputs()
    titles = {each.path: title for title, values in sections.items() for each in values}
    outcomes = [n for n in titles if rule.values[n].is_root and n not in given and result.get(n)]
    told = (result.explain(name) for name in [*rule.show, *outcomes[:MOST_LINES]] if name in result)
    played = {row.name for each in told for _, row in rows_of(each) if isinstance(row, Explanation)}
    found: dict[str, list[Shown]] = {_GIVEN: [], "Dice": [], "Also": []}
    for each in sorted(chain(*sections.values()), key=lambda each: each.path in given):
        name = each.path
        if name in given and _is_chosen(given[name], rule.inputs[name].default):
            found[_GIVEN].append(each)
        elif name in played or name in outcomes:
            title = "Also" if name in outcomes else titles[name]
            found.setdefault("Dice" if _is_dice(rule.values[name]) else title, []).append(each)
    found[_GIVEN].sort(key=lambda each: not each.type.rules)
    return ((title, list(phrases(result, values))) for title, values in found.items())


def _is_dice(value: Value) -> bool:
    terms = value.formula.term.walk() if value.formula else ()
    return value.type.is_simple and any(isinstance(each, ir.Dice | ir.Roll) for each in terms)


def _is_chosen(found: object, default: object) -> bool:
    if isinstance(found, Result):
        return default is None or name_of(found) not in ("", default)
    return not is_written(found, default)


def _of_a_sheet(result: Result, sections: dict[str, list[Shown]]) -> Iterator[Row]:
    """Each item of a list of results has a row."""
    for title, values in sections.items():
        lists = [each for each in values if each.type.item.rules]
        yield title, list(phrases(result, [each for each in values if each not in lists]))
        for each in lists:
            for place, item in enumerate(each.within(result) or ()):
                first, *rest = [*phrases(item, answer_of(item))] or [""]
                yield (
                    label(each) * (not place),
                    [": ".join(filter(None, [name_of(item), first])), *rest],
                )


def _lines(rows: list[Row], width: int, most: int | None) -> list[Line]:
    """To fit, the longest row is cut first, and then rows go: the inputs, then the last."""
    rows = [("" if title in (INPUTS, WORKED_OUT) else title, said) for title, said in rows if said]
    room = max(20, min(width, _WIDTH) - 6 - max((len(title) for title, _ in rows), default=0))
    blocks = [(title, _wrapped(said, title, room)) for title, said in rows]
    while most is not None and blocks and sum(len(own) for _, own in blocks) > most:
        if (longest := max((own for _, own in blocks), key=len))[1:]:
            longest[-2:] = [f"{longest[-2]} …"]
        else:
            blocks.pop(0 if blocks[0][0] == _GIVEN else -1)
    found: list[tuple[Piece, list[Piece]]] = [
        ((title * (not number), "cyan"), [(line, "")])
        for title, own in blocks
        for number, line in enumerate(own)
    ]
    return pairs(found, indent=2 * any(title for title, _ in blocks))


def _wrapped(said: list[str], title: str, width: int) -> list[str]:
    """A short phrase is never cut in two."""
    said = [said[0].removeprefix(f"{title} ")] if title and len(said) == 1 else said
    kept = (each.replace(" ", "\xa0") if len(each) < width else each for each in said)
    return [
        line.replace("\xa0", " ") for line in wrap(", ".join(kept), width, break_on_hyphens=False)
    ]
