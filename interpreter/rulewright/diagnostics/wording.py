"""Pieces of messages: "did you mean", lists of names, and text that is safe to print."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice

from rulewright.diagnostics.work import spend, spend_to_remember

_MOST_LISTED = 12
_MOST_SEARCHED = 2000
_MOST_COMPARED = 20
_LONGEST_COMPARED = 100
_IGNORED = re.compile(r"""[-‐‑–—\s_'‘’‚"“”„]+""")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def loose(name: str) -> str:
    """A name without its case, spaces, dashes, underscores, quotes and apostrophes."""
    spend(12 + len(name) // 2)
    return uncounted_loose(name)


def uncounted_loose(name: str) -> str:
    """For a caller that pays for it as part of a cache."""
    return _IGNORED.sub("", unicodedata.normalize("NFC", name).casefold())


def closest(name: str, known: Iterable[str]) -> str | None:
    """The known name that was most likely meant."""
    return _closest(name, tuple(islice(known, _MOST_SEARCHED)))


@lru_cache(maxsize=4 * _MOST_SEARCHED)
def _outline(name: str) -> tuple[str, frozenset[str]]:
    """A name's loose form, and its letters singly and in pairs."""
    form = uncounted_loose(name[: 2 * _LONGEST_COMPARED])[:_LONGEST_COMPARED]
    spend_to_remember(50 + 4 * len(form))
    return form, frozenset([*form, *(form[at : at + 2] for at in range(len(form)))])


@lru_cache(maxsize=64)
def _closest(name: str, known: tuple[str, ...]) -> str | None:
    wanted, pieces = _outline(name)
    spend_to_remember((len(wanted) + 10) * (len(known) + 60 * min(len(known), _MOST_COMPARED)))
    candidates = {
        _outline(other)[0]: other for other in sorted(known, reverse=True) if other != name
    }
    if wanted in candidates:
        return candidates[wanted]
    for candidate, spelt in candidates.items():
        if candidate.rpartition(".")[0] == wanted != "":
            return spelt
        if len(candidate) == len(wanted) and sorted(candidate) == sorted(wanted):
            return spelt
    # difflib is slow, so it sees only the names that differ in the fewest pieces.
    nearest = sorted(candidates, key=lambda other: len(pieces ^ _outline(candidates[other])[1]))
    matches = get_close_matches(wanted, nearest[:_MOST_COMPARED], n=1, cutoff=0.66)
    return candidates[matches[0]] if matches else None


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint for an unknown name: the closest known one, else `otherwise`, else all of them."""
    names = list(known)
    spend(len(names))
    if match := closest(name, names):
        return f"did you mean `{one_line(match)}`?"
    if otherwise or not names:
        return otherwise or "there are none to choose from"
    return f"choose from {listed(names, 'or')}"


def listed(names: Iterable[object], joiner: str = "and") -> str:
    """`a`, `b` and `c`; a long list is cut."""
    every = list(names)
    quoted = [one_line(f"`{name}`") for name in every[:_MOST_LISTED]]
    if len(every) > _MOST_LISTED:
        quoted.append(f"{len(every) - _MOST_LISTED} more")
    return f"{', '.join(quoted[:-1])} {joiner} {quoted[-1]}" if quoted[1:] else "".join(quoted)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def shortened(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def one_line(text: str) -> str:
    """Spells out line ends, so that a designer's text cannot pass for a line of ours."""
    return text.replace("\n", "\\n")


def printable(text: str) -> str:
    """Spells out control characters, so that a designer's text cannot drive a terminal."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)
