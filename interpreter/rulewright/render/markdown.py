"""Keeps a designer's text as text in Markdown."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from rulewright.diagnostics.wording import printable

_SIGN = re.compile(r"[\\`*\[\]<>|~&#!@$]|(?<![^\W_])_|_(?![^\W_])")
# It may hold a pair of brackets, but the punctuation after it belongs to the sentence.
_ADDRESS = (
    r"""\b(?:https?://|www\.)(?:[.,:;!?*'’]*+"""
    r"""(?:[^\s<>()\[\]"“”«».,:;!?*'’]|\([^\s<>()]*+\)|\[[^\s<>\[\]]*+\]))++"""
)
_ADDRESS_OR_SIGN = re.compile(f"(?P<address>{_ADDRESS})|{_SIGN.pattern}", re.I)


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def escaped(text: str) -> str:
    """For the start of a line, where a sign or a number could also be taken for a list."""
    return as_a_line(inline(text).strip())


def as_a_line(inlined: str) -> str:
    return re.sub(
        r"^([-+=])|^([0-9]+)([.)])(?= |$)", lambda m: f"{m[2] or ''}\\{m[1] or m[3]}", inlined
    )


def inline(text: str, has_links: bool = True) -> str:
    """An address becomes a link outright, as a forum would keep any backslash in it."""
    line = printable(re.sub(r"\s+", " ", text))
    return (_ADDRESS_OR_SIGN if has_links else _SIGN).sub(_marked, line)


def _marked(found: re.Match[str]) -> str:
    if not found.lastgroup:
        return f"\\{found[0]}"
    address = re.sub(r"[\\`|]", lambda sign: quote(sign[0]), found[0])
    is_whole = "://" in address[:8]
    return f"<{address}>" if is_whole else f"[{inline(found[0], False)}](<http://{address}>)"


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
