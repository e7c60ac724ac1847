"""Words what the other rollers make of a formula that is a mistake here."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from rulewright.diagnostics.wording import shortened
from rulewright.syntax.rollers.dialects import AVRAE, DIALECTS, Dialect
from rulewright.syntax.rollers.hands import NotRead
from rulewright.syntax.rollers.reader import Reader, as_name

_LONGEST, _MOST_BRACKETS = 1000, 50
_LOOKS_LIKE_A_ROLL = re.compile(
    r"(?<![^\W\d])d[0-9%(\[@?]|[0-9]d[fc]|\bdF\b|[)}][kpdc<>]|@|\?\{|^\s*[/!]\w|1t\[|[0-9] *\[",
    re.I,
)
_COMMAND = re.compile(r"(?:^|(?<=\[\[)|(?<==))\s*([/!])(?:\w*roll|\w{0,2}r)\b", re.I)
_SHEET_VALUE = re.compile(r"@\{(?:[^{}|]*\|)?([^{}]+)\}|\?\{([^{}|]+)[^{}]*\}|@(\w+(?:\.\w+)*)")
_ADVANTAGE = re.compile(r"(?<!\s)\s++(adv|dis)(?:antage|advantage)?\b", re.I)
_MARKS = re.compile(r"[0-9]c[sf]", re.I)
_TIMES = re.compile(r"([dD][0-9]+|[%)]) ?[xX] ?([0-9]+(?:,[0-9]{3})*|(?=\())")


class Reading(NamedTuple):
    roller: str
    text: str
    lack: str = ""
    """In place of a text, what the roller does."""
    remark: str = ""
    skipped_dice: bool = False


def readings(text: str, parses: Callable[[str], bool]) -> list[Reading]:
    """Those of the rollers that read all of the text, or else of those that read a part."""
    if len(text) > _LONGEST or len(re.findall(r"[([{]", text)) > _MOST_BRACKETS:
        return []
    text = _SHEET_VALUE.sub(_named, re.sub(r"&\{[^{}]*\}", "", text))
    parses = cache(parses)  # The rollers often agree.
    found = [each for each in _each_reading(text) if parses(each.text)]
    return [each for each in found if not each.skipped_dice] or found


def translation(text: str, parses: Callable[[str], bool]) -> str:
    """A hint with the same roll written our way, or nothing if no roller reads it."""
    if not _LOOKS_LIKE_A_ROLL.search(text):
        return ""
    found = readings(text, parses)
    alike: dict[tuple[str, str], list[str]] = {}
    for each in found:
        alike.setdefault(("" if each.lack else each.text, each.lack), []).append(each.roller)
    product = _TIMES.sub(lambda times: f"{times[1]} * {times[2].replace(',', '')}", text)
    parts = [f"to multiply, write `{product}`"] if product != text and parses(product) else []
    for (written, lack), rollers in alike.items():
        who = " or ".join(rollers)
        why = ", where cs and cf only mark dice" * (who == "Roll20" and bool(_MARKS.search(text)))
        if lack:
            parts.append(f"{who} {lack}, and there is no notation for that here")
        elif len(rollers) == len(DIALECTS) or (len(alike) == 1 and found[0].skipped_dice):
            parts.append(f"write `{written}`")
        else:
            parts.append(f"as {who} reads it{why}, write `{written}`")
    if found and found[0].remark[:1].isalpha():
        parts[-1] += f' if "{shortened(found[0].remark, 30)}" is only a remark'
    if found and (names := _sheet_values(text)):
        parts.append(f"the rule needs an input or a formula for {' and for '.join(names)}")
    return "; ".join(parts)


def _sheet_values(text: str) -> list[str]:
    return list(dict.fromkeys(_named(each).strip("()") for each in _SHEET_VALUE.finditer(text)))


def _named(value: re.Match[str]) -> str:
    name = as_name(value[1] or value[2] or value[3])
    touches_dice = re.search(r"[a-z<>=]$", value.string[: value.start()], re.I) or re.match(
        "[dD]", value.string[value.end() :]
    )
    return f"({name})" if touches_dice else name


def _each_reading(text: str) -> Iterator[Reading]:
    command = _COMMAND.search(text)
    dialects = [each for each in DIALECTS if not command or command[1] in each.commands]
    text = _COMMAND.sub(" ", text)
    if (wish := _ADVANTAGE.search(text)) and re.search(r"\b1?d20\b", text):
        two = "2d20kh1" if wish[1].lower() == "adv" else "2d20kl1"
        text, dialects = re.sub(r"\b1?d20\b", two, _ADVANTAGE.sub("", text), count=1), [AVRAE]
    for dialect in dialects:
        with suppress(NotRead):
            yield _reading(dialect, text)


def _reading(dialect: Dialect, text: str) -> Reading:
    reader = Reader(dialect, text)
    written = _unbracketed(reader.formula())
    has_fraction = re.search(r"(?<!/)/(?!/)|[0-9]\.[0-9]", written) and not reader.has_names
    if dialect is AVRAE and has_fraction and not re.search(r" [<>=!]=? (?!.*\bfor\b)", written):
        written = f"floor({written})"
        if "-" in written:
            reader.lack = "rounds its total towards 0, where `floor` rounds down"
    return Reading(dialect.name, written, reader.lack, reader.remark, reader.skipped_dice)


def _unbracketed(text: str) -> str:
    depth = 0
    for character in text[:-1]:
        depth += (character == "(") - (character == ")")
        if not depth:
            return text
    return _unbracketed(text[1:-1]) if text.startswith("(") else text
