"""Numbers as books print them: `50%`, `1 1/2`, `½`, `1,500 gp`, `15 (natural armor)`."""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction

from rulewright.diagnostics.work import spend
from rulewright.language.numbers import Number, read_number, simplest

_LONGEST = 500
_VULGAR = re.compile("[¼-¾⅐-⅞]")
_FOOTNOTES = re.compile(r"(?: ?(?:[*†‡§¹²³⁰⁴-⁹]|\([^()]*\)|\[[^][]*\]))++")
_GROUPED = r"[1-9][0-9]{0,2}(?:[,'’ ][0-9]{3})+(?![0-9/,])(?:\.[0-9]+)?"
_FIGURES = re.compile(
    r"(?P<before>[^-+\d.,(]*?) ?(?P<sign>[-+]?) ?(?:"
    r"(?:(?P<whole>[0-9]+)[- ])?(?P<fraction>[0-9]+ ?/ ?[0-9]+)"
    rf"|(?P<grouped>{_GROUPED})"
    r"|(?P<plain>[0-9]+(?:[.,][0-9]+)?|\.[0-9]+)(?:[eE](?P<power>[-+]?[0-9]{1,2}))?"
    r") ?(?P<after>\D*)"
)
_ORDINAL = re.compile(r"[0-9]*(?:1st|2nd|3rd|[0-9]th)")
_BLANK = re.compile(r"[-‐‑‒–—―−\s]*|n/?a|n\.a\.", re.I)
_TIDY = str.maketrans("−–‑⁄", "---/")


def is_blank(text: str) -> bool:
    """Whether it is empty, a dash or `n/a`."""
    return bool(_BLANK.fullmatch(text.strip()))


def without_footnotes(text: str) -> str:
    """The text less the marks, and the remarks in brackets, at its end."""
    runs = _FOOTNOTES.finditer(text) if len(text) <= _LONGEST else ()
    return next((text[: run.start()] for run in runs if run.end() == len(text)), text)


def split_printed(text: str) -> tuple[Number, str] | None:
    """The number, and the unit before or after it, which may be empty."""
    spend(40 + len(text))
    if len(text) > _LONGEST:
        return None
    spelt = _VULGAR.sub(lambda part: f" {unicodedata.normalize('NFKC', part[0])}", text)
    found = _FIGURES.fullmatch(without_footnotes(" ".join(spelt.split())).translate(_TIDY))
    if not found or (found["before"] and found["after"]):
        return None
    grouped = re.sub("[,'’ ]", "", found["grouped"] or "")
    number = read_number(found["fraction"] or grouped or found["plain"].replace(",", "."))
    if number is None:
        return None
    if found["power"]:
        number = simplest(number * Fraction(10) ** int(found["power"]))
    number += int(found["whole"] or 0)
    return -number if found["sign"] == "-" else number, found["before"] or found["after"]


def unit_stem(unit: str) -> str:
    """What `lb`, `lb.` and `Lbs` have in common."""
    stem = unit.casefold().strip(". ").replace("”", '"').replace("″", '"').replace("’", "'")
    return stem.removesuffix("s") if len(stem) > 2 else stem


def read_printed(text: str, units: Mapping[str, Number] | None = None) -> Number | None:
    """None unless it is one number, alone, in percent, or with one of the `units`.

    `units` gives what each is worth. A number with no unit is taken as it is.
    """
    if not (found := split_printed(text)):
        return None
    number, unit = found
    known: dict[str, Number] = {"": 1, "%": Fraction(1, 100), **(units or {})}
    if _ORDINAL.fullmatch(text):
        known.setdefault(unit, 1)
    if unit not in known:
        known, unit = {unit_stem(name): worth for name, worth in known.items()}, unit_stem(unit)
    return simplest(number * known[unit]) if unit in known else None
