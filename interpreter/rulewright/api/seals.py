"""A checksum inside a page or a workbook, which tells whether anyone has changed it."""

import re
from codecs import BOM_UTF8

BLANK_SEAL = b"rulewright-sha256:" + b"0" * 64
_SEAL = re.compile(rb"rulewright-sha256:[0-9a-f]{64}")
_PAGE_MARK = b'<meta name="generator" content="rulewright">'
_HEAD = 512


def as_made(content: bytes) -> bytes:
    """Without what git or an editor may add, while the words stay the same."""
    return content.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")


def sealed(content: bytes) -> bytes:
    """Fills in its `BLANK_SEAL`."""
    from hashlib import sha256  # Slow to import, and most commands write no file.

    digest = sha256(as_made(content)).hexdigest().encode()
    return content.replace(BLANK_SEAL, BLANK_SEAL[: -len(digest)] + digest, 1)


def has_a_seal(content: bytes) -> bool:
    return bool(_SEAL.search(content))


def is_untouched(content: bytes) -> bool:
    return has_a_seal(content) and sealed(_SEAL.sub(BLANK_SEAL, content, 1)) == content


def is_an_unsealed_page(content: bytes) -> bool:
    """The first release marked its pages, but gave them no checksum."""
    head = as_made(content[:_HEAD])
    is_ours = head.lower().startswith(b"<!doctype html>") and _PAGE_MARK in head
    return is_ours and not has_a_seal(content)
