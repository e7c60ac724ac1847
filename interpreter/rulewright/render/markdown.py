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


def _fence(text: str, shortest: int) -> str:
    """More backticks than any run of them in the text."""
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])


def code(text: str) -> str:
    line = _one_line(text)
    fence = _fence(line, 1)
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"


def block(lines: Iterable[str]) -> str:
    body = "\n".join(lines)
    fence = _fence(body, 3)
    return f"{fence}text\n{body}\n{fence}\n"
