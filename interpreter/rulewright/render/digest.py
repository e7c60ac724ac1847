"""A result in a few lines: its answer, and then each section run together."""

from collections.abc import Iterator
from textwrap import wrap

from rulewright.api.selection import ANSWER, INPUTS, USUAL, WORKED_OUT, Shown
from rulewright.diagnostics.wording import loose
from rulewright.ir import terms as ir
from rulewright.render.essentials import answer_of, figure, label, name_of, phrases
from rulewright.render.lines import BLANK, Line, Piece, pairs, text
from rulewright.render.stories import story_of
from rulewright.render.words import in_words
from rulewright.runtime.explain.explanation import Explanation, rows_of
from rulewright.runtime.program import evaluation_of
from rulewright.runtime.results import Result

MOST_LINES = 10
"""Of a roll. With its heading and the lines at its foot, that makes 15."""
_WIDTH, _MOST_OF_A_STORY = 80, 300

Row = tuple[str, list[str]]
"""A title, and the phrases that run on after it."""


def digest(result: Result, width: int) -> Iterator[Line]:
    rule = evaluation_of(result).rule
    sections = USUAL.sections(rule)
    shown = (each for each in sections.pop(ANSWER, []) if rule.values[each.path] is not rule.tell)
    answer = pairs([_answer(result, each) for each in shown if each.within(result) is not None])
    if rule.tell:
        story = story_of(result)
        story[_MOST_OF_A_STORY:] = ["--explain passes tells the rest"] * bool(
            story[_MOST_OF_A_STORY:]
        )
        rest = [text(each, indent=2) for each in story]
    elif rule.rolls:
        rest = _lines(list(_of_a_roll(result, sections)), width, MOST_LINES - len(answer) - 1)
    else:
        rest = _lines(list(_of_a_sheet(result, sections)), width, None)
    yield from [*answer, *[BLANK] * bool(answer and rest), *rest]
    yield text("--all prints every value", "dim", indent=2)


def _answer(result: Result, value: Shown) -> tuple[Piece, list[Piece]]:
    name = label(value)
    to_type = f"  ({value.path})" * (loose(name) != loose(value.path))
    unit = f" {value.remarks.unit}".rstrip()
    return (name, ""), [(figure(value.within(result)), "bold"), (unit + to_type, "dim")]


def _of_a_roll(result: Result, sections: dict[str, list[Shown]]) -> Iterator[Row]:
    """Who and what, the dice, and then the other values that had a part in the answer."""
    rule = evaluation_of(result).rule
    rows = (row for name in rule.show if name in result for _, row in rows_of(result.explain(name)))
    played = {row.name for row in rows if isinstance(row, Explanation)}
    found: dict[str, list[Shown]] = {"With": [], "Dice": []}
    for title, values in sections.items():
        for each in values:
            formula, declared = rule.values[each.path].formula, rule.inputs.get(each.path)
            if each.path in played:
                is_dice = formula and any(
                    isinstance(t, ir.Dice | ir.Roll) for t in formula.term.walk()
                )
                found.setdefault("Dice" if is_dice else title, []).append(each)
            elif declared and _is_chosen(each.within(result), declared.default):
                found["With"].append(each)
    return ((title, list(phrases(result, values))) for title, values in found.items())


def _is_chosen(found: object, default: object) -> bool:
    return (
        bool(name_of(found)) or default is None
        if isinstance(found, Result)
        else in_words(found) != default
    )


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
    """To fit, the longest row is cut first, and then the last rows go."""
    rows = [("" if title in (INPUTS, WORKED_OUT) else title, said) for title, said in rows if said]
    room = max(20, min(width, _WIDTH) - 6 - max((len(title) for title, _ in rows), default=0))
    blocks = [(title, _wrapped(said, title, room)) for title, said in rows]
    while most is not None and blocks and sum(len(own) for _, own in blocks) > most:
        if (longest := max((own for _, own in blocks), key=len))[1:]:
            longest[-2:] = [f"{longest[-2]} …"]
        else:
            blocks.pop()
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
