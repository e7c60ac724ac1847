"""Reads inputs from a sheet file, or from YAML typed as an argument."""

import re
from collections.abc import Callable
from pathlib import Path

from rulewright.definitions.definition import Remarks
from rulewright.diagnostics.errors import InputError
from rulewright.diagnostics.messages import Mistake, Report
from rulewright.diagnostics.spans import Source
from rulewright.diagnostics.wording import closest
from rulewright.documents.csv import is_csv
from rulewright.documents.nodes import Entries, Node
from rulewright.documents.yaml_tree import read_document
from rulewright.ir.rules import Game
from rulewright.sources.files import DISK

_COMMENT = re.compile(r"(?<!\S)#.*")
_KEY = re.compile(r"""(?:^|[{,])[ \t-]*+["']?(\w[\w -]{0,99}+)[^:\n,{]{0,99}+:""", re.M)
_KEYS_JUDGED = 200


def read_sheet(path: str, *games: Game) -> Entries:
    if is_csv(path):
        hint = "give a YAML or JSON file; a roster is for `eval --sheet` and `diff --sheet`"
        raise InputError(f"`{path}` is a roster, but one sheet is needed here", hint)
    node = _read(lambda: _like_a_sheet(DISK.read(Path(path), path), games))
    if not isinstance(node, Entries):
        raise InputError("a sheet is a mapping of inputs", "write `name: value` lines", node.span)
    return node


def _like_a_sheet(source: Source, games: tuple[Game, ...]) -> Source:
    """Errors quote lines, which must never be those of some other file of the user's."""
    text = _COMMENT.sub("", source.text)
    keys = _KEY.findall(text)[:_KEYS_JUDGED]
    known = {name for game in games for inputs in game.inputs.values() for name in inputs}
    known.update(Remarks._fields)
    fitting = sum(key in known or bool(closest(key, known)) for key in keys)
    if 2 * fitting < max(1, len(keys)) and text.strip() not in ("", "{}"):
        hint = "a sheet is a mapping of inputs: write `name: value` lines, with the rule's names"
        if not keys and re.search("[\t;,]", text):
            hint += "; for a roster, end the file's name in `.csv` or `.tsv`"
        raise InputError(f"`{source.name}` does not look like a sheet", hint)
    return source


def read_argument(name: str, text: str) -> Node:
    return _read(lambda: Source(f"<{name}>", text))


def _read(source: Callable[[], Source]) -> Node:
    report = Report()
    try:
        node = read_document(source(), report)
    except Mistake as mistake:
        raise InputError(str(mistake.diagnostic)) from None
    if node is None or report.error_count:
        raise InputError("\n\n".join(map(str, report.diagnostics)))
    return node
