"""Reads small_files.txt, whose rulesets ask for far more work than their size suggests."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

_GROUPS = {
    "USED": "eval r; book",
    "PRINTED": "eval r; eval r --json; eval r --csv; eval r -o out.html",
    "EXPLAINED": "eval r --explain x; eval r -o out.html",
    "ODDS": "odds r.x",
    "CHARTED": "odds r.x; odds r.x -o out.html; odds r.x --csv; odds r.x --json",
}


def expanded(text):
    """`«3 a#, »` is `a0, a1, a2, `; `@` is the next number. Alone on a line, it makes lines."""

    def repeated(match, end=""):
        copies = (
            match[2].replace("#", f"{n}").replace("@", f"{n + 1}") for n in range(int(match[1]))
        )
        return "".join(each + end for each in copies)

    text = re.sub(r"(?<!^)«(\d+) ([^«»]*)»", repeated, text, flags=re.M)
    return re.sub(r"«(\d+) ([^«»]*)»\n?", lambda match: repeated(match, "\n"), text)


class Case(NamedTuple):
    asked: str
    text: str

    def commands(self):
        asked = re.sub(r"[A-Z]{4,}", lambda word: _GROUPS[word[0]], self.asked)
        words = map(shlex.split, asked.split(";"))
        return [[first, "game.yaml", *rest] for first, *rest in words]

    def write(self, folder):
        """Gives the size of all its files."""
        parts = re.split(
            r"^-- (.*)\n", expanded(f"-- game.yaml\nformat: 1\n{self.text}"), flags=re.M
        )
        files = zip(parts[1::2], parts[2::2], strict=True)
        return sum((folder / name).write_bytes(text.encode()) for name, text in files)


_TEXT = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
CASES = {
    name: Case(asked, text.strip("\n") + "\n")
    for name, asked, text in re.findall(r"^== (.*?): (.*?)\n(.*?)(?=^== |\Z)", _TEXT, re.M | re.S)
}
