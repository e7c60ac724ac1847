"""The keys of rows as books print them: `10+`, `6 or less`, `3,4`, `1/8`, `97-00`."""

import re
from fractions import Fraction
from math import inf

from rulewright.diagnostics.work import spend
from rulewright.language.printed_numbers import read_printed, without_footnotes
from rulewright.language.tables import Band, read_key

_LONGEST = 100
_N = "([-+]?[0-9]+)"
_AND = "(?:or|and|&)"
_RANGES = [
    (re.compile(pattern), meaning)
    for pattern, meaning in (
        (rf"{_N} ?(?:\+|{_AND} (?:more|higher|greater|above|over|up|better))", "{0}.."),
        (rf"(?:>=|≥|at least) ?{_N}", "{0}.."),
        (rf"(?:>|over|above|(?:more|greater|higher) than) ?{_N}", "{above}.."),
        (rf"{_N} ?(?:-|{_AND} (?:less|lower|fewer|below|under|worse))", "..{0}"),
        (rf"(?:<=|≤|up to|at most) ?{_N}", "..{0}"),
        (rf"(?:<|under|below|(?:less|lower|fewer) than) ?{_N}", "..{below}"),
        (rf"{_N} ?(?:to|through|~|-+|\.\.\.) ?{_N}", "{0}..{1}"),
        (rf"{_N} ?(?:to|-) ?[0-9]+ ?\+", "{0}.."),
        (rf"{_N}[.):]", "{0}"),
    )
]
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_DROPPED = re.compile(r"(?<=[0-9])(?:st|nd|rd|th|%)|(?<=[0-9]),(?=[0-9]{3}\b)")
_MEASURE = re.compile(r"""(?<=[0-9+]) ?(?:(?:ft|feet|yds?|yards|m|lbs?|kg)\b\.?|["”″'’])""")
_BETWEEN = re.compile(rf" ?(?:[,;]|{_AND}(?= ?[0-9])) ?")
_READS_ZERO_AS_TOP = re.compile(r"1?[dD](%|10{1,6})")


def read_printed_key(text: str) -> tuple[Band | Fraction, ...]:
    """The numbers that it stands for; none if it is a choice."""
    if len(text) > _LONGEST:
        return ()
    spend(80 + 10 * len(text))
    plain = without_footnotes(" ".join(text.lower().split())).translate(_DASHES)
    plain = _MEASURE.sub("", plain)
    found = [_read_one(piece) for piece in _BETWEEN.split(_DROPPED.sub("", plain))]
    return () if None in found else tuple(filter(None, found))


def _read_one(text: str) -> Band | Fraction | None:
    if isinstance(number := read_printed(text), Fraction):
        return number
    for pattern, meaning in _RANGES:
        if ends := pattern.fullmatch(text):
            first = int(ends[1])
            text = meaning.format(*ends.groups(), above=first + 1, below=first - 1)
            break
    return band if isinstance(band := read_key(text), Band) else None


def top_of(die: str) -> int:
    """What a face of zeros counts as on `d10`, `d100` or `d%`. It is 0 for other dice."""
    found = _READS_ZERO_AS_TOP.fullmatch(die.strip())
    return int(found[1].replace("%", "100")) if found else 0


def with_top(band: Band, top: int) -> tuple[Band, ...]:
    """`00` is 100, `97-00` is 97..100, and `00-05` is both 100 and 1..5."""
    if band.high == 0 and band.low >= 0:
        return (Band(band.low or top, top),)
    if band.low == 0 and band.high != inf:
        return Band(1, band.high), Band(top, top)
    return (band,)
