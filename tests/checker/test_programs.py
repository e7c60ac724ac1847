"""Each file in programs/ marks every diagnostic that it should give, on the line that gives it.

`# ! code at text: words ... more words` expects that code, a caret where `text` first starts in the
line, and the words in the message or hint. `# ?` expects a warning. The marks are cut off before
checking, so they may stand inside quoted and block scalars.
"""

import re
from pathlib import Path

import pytest

PROGRAMS = sorted((Path(__file__).parent / "programs").glob("*.yaml"))
SEVERITIES = {"!": "error", "?": "warning"}


def read_marks(program):
    lines, expected = [], {}
    for number, marked in enumerate(program.read_text(encoding="utf-8").splitlines(), 1):
        line, *marks = re.split(r" +# (?=[!?] )", marked)
        lines.append(line)
        for mark in marks:
            sign, code, text, words = re.fullmatch(r"(.) (\S+) at (.+?): (.+)", mark).groups()
            expected[number, line.index(text) + 1, SEVERITIES[sign], code] = words.split(" ... ")
    return "\n".join(lines), expected


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_gives_the_marked_diagnostics_and_no_others(program, problems):
    text, expected = read_marks(program)
    found = [((d.line, d.column, d.severity, d.code), d) for d in problems(text)]
    surprises = [
        str(each)
        for place, each in found
        if place not in expected
        or not all(words in f"{each.message}\n{each.hint}" for words in expected[place])
    ]
    assert not surprises, "\n".join(surprises)
    assert sorted(place for place, _ in found) == sorted(expected)
    assert all(each.hint for _, each in found)
