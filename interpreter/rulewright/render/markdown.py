"""Keeps a designer's text as text in Markdown."""

import re
from collections.abc import Iterable

from rulewright.diagnostics.wording import printable


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def escaped(text: str) -> str:
    line = re.sub(r"[\\`*\[\]<>|~&#!@$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", _one_line(text))
    return re.sub(
        r"^([-+=])|^([0-9]+)([.)])(?= |$)", lambda m: f"{m[2] or ''}\\{m[1] or m[3]}", line
    )


def code(text: str) -> str:
    line = _one_line(text)
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"


def block(lines: Iterable[str]) -> str:
    body = "\n".join(lines)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    return f"{fence}text\n{body}\n{fence}\n"
