"""Spells the commands that we suggest, so that they can be pasted into any shell."""

import re
import shlex
import sys

_PLAIN = re.compile(r"[\w./:+=-]+")
_NAME = re.compile(r"\w[\w.]*=")
# What a shell still acts on between double quotes. bash and zsh take `!` for an earlier command.
_POSIX_SPECIAL = re.compile(r'["$`]|!(?![= ])|\\(\\|$)')
_WINDOWS_SPECIAL = re.compile(r"[`“”„]|\$[^ ]")


def command_line(*words: str) -> str:
    return " ".join(map(quoted, words))


def quoted(word: str) -> str:
    """`name="A B"`, since only double quotes mean the same to cmd, PowerShell and a POSIX shell.

    The few words that no spelling suits in all three are spelt for PowerShell on Windows, and
    for a POSIX shell elsewhere.
    """
    if _PLAIN.fullmatch(word):
        return word
    name = found[0] if (found := _NAME.match(word)) else ""
    value = word.removeprefix(name)
    if sys.platform != "win32":
        return name + (shlex.quote(value) if _POSIX_SPECIAL.search(value) else f'"{value}"')
    if _WINDOWS_SPECIAL.search(value):
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    # Undoubled, a folder's last backslash would escape the closing quote.
    return name + '"' + re.sub(r"\\+$", r"\g<0>\g<0>", value).replace('"', '""') + '"'
