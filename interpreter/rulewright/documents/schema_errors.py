"""Words what does not fit the schema, with one message for one mistake.

A schema's `title` says what a value must be, and its `hint` how to write one.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulewright.diagnostics.messages import Mistake
from rulewright.diagnostics.spans import Span
from rulewright.diagnostics.wording import closest, listed, shortened
from rulewright.documents.nodes import Entries, Items, Node, Scalar, locate
from rulewright.documents.validators import Schema
from rulewright.documents.yaml_causes import colon_in_formula
from rulewright.documents.yaml_pitfalls import shown

Steps = tuple[str | int, ...]

_SECTIONS = ("constants", "scales", "tables", "rules", "sheets", "notes", "chapters")
_EDITS = ("add", "change", "remove")
_MAIN_ONLY = ("name", "title", "credit", "extends")
_FORMULA_LINES = ("definition", "nextLine")
_TOP_LEVEL_HINTS = {
    "format": "add the line `format: 1` at the top",
    "extends": "add `extends:` with the name or path of the ruleset that this one changes",
}
# Words that other tools use, and that no likeness of spelling would find.
_SYNONYMS = {
    "description": "about",
    "desc": "about",
    "comment": "about",
    "author": "credit",
    "minimum": "min",
    "maximum": "max",
    "enum": "one_of",
    "options": "one_of",
    "choices": "one_of",
    "if": "when",
    "condition": "when",
    "tests": "examples",
}


class SchemaFault(NamedTuple):
    """One complaint of the validator: where, by which keyword, and of which schema."""

    path: Steps
    keyword: str
    schema: Schema

    @property
    def is_unknown_key(self) -> bool:
        return self.keyword == "additionalProperties"


def explain(misfits: Sequence[SchemaFault], root: Node, kind: str) -> Iterator[Mistake]:
    for misfit in misfits:
        # The rest of a file in another format cannot be judged by this one.
        if misfit.path == ("format",) and misfit.keyword == "enum":
            node = _reach(root, misfit.path)
            if isinstance(node, Scalar) and node.plain and re.fullmatch(r"[-+.\d]+", node.text):
                yield _other_format(node, misfit.schema)
                return
    groups: dict[Steps, list[SchemaFault]] = {}
    for misfit in misfits:
        groups.setdefault(misfit.path[: -1 if misfit.is_unknown_key else None], []).append(misfit)
    for path, group in groups.items():
        node = _reach(root, path)
        wrong = [misfit for misfit in group if misfit.keyword in ("type", "enum", "minItems")]
        if wrong or not isinstance(node, Entries):
            yield _wrong_value((wrong or group)[0], node, root)
        else:
            yield from _wrong_keys(group, node, path, root, kind)


def _reach(node: Node, path: Steps) -> Node:
    for step in path:
        if isinstance(node, Entries):
            node = node.values[str(step)]
        elif isinstance(node, Items):
            node = node.items[int(step)]
    return node


def _subject(path: Steps) -> str:
    if not path:
        return "this file"
    if isinstance(path[-1], str):
        return f"`{shortened(path[-1])}`"
    return f"item {path[-1] + 1} of {_subject(path[:-1])}"


def _other_format(node: Scalar, schema: Schema) -> Mistake:
    known = schema["enum"]
    return Mistake(
        node.span,
        "unknown-format",
        f"this release reads format {listed(known)}, not format `{shown(node.span)}`",
        f"write `format: {known[-1]}`, or update Rulewright if the file is for a later release",
    )


def _wrong_value(misfit: SchemaFault, node: Node, root: Node) -> Mistake:
    path, keyword, schema = misfit
    subject, hint = _subject(path), schema["hint"]
    if isinstance(node, Scalar) and node.is_null:
        place = node.span if node.text else locate(root, path, at_key=True)
        return Mistake(place, "missing-value", f"{subject} has no value", f"{hint}; or remove it")
    if keyword == "minItems":
        return Mistake(node.span, "empty-list", f"the list for {subject} is empty", hint)
    if isinstance(node, Entries) and node.keys and path and isinstance(path[-1], int):
        first = next(iter(node.keys.values()))
        if schema.get("$name") in _FORMULA_LINES or " " in first.text:
            return _colon_in_formula(first, node)
    if isinstance(node, Scalar):
        found = f"`{shown(node.span)}`" if node.text.strip() else "empty text"
        if node.plain and "array" in schema["type"] and re.match(r"-[^\s\d]", node.text):
            hint = "put a space after each `-`"
        elif node.plain and str in schema["$passes"] and schema.get("$name") != "modifier":
            hint = f"{hint}; if this is meant as it stands, put it in quotes"
        elif not node.plain and keyword == "type" and path == ("format",):
            found = "text in quotes"
    else:
        found = "a list" if isinstance(node, Items) else "`name: value` entries"
    message = f"{subject} must be {schema['title']}, not {found}"
    return Mistake(node.span, "wrong-shape", message, hint)


def _colon_in_formula(key: Scalar, entries: Entries) -> Mistake:
    value = entries.values[key.text]
    line = Span(key.span.source, key.span.start, max(key.span.end, value.span.end))
    if "=" in key.text or re.search(r"\bif\b", key.text):
        return colon_in_formula(line)
    written = shown(value.span) if isinstance(value, Scalar) and value.text else "..."
    hint = f"write `{shown(key.span)} = {written}`"
    message = f"`{shown(line)}` has a `:`, so it is not read as a formula"
    return Mistake(line, "colon-in-formula", message, hint)


def _wrong_keys(
    group: Sequence[SchemaFault], node: Entries, path: Steps, root: Node, kind: str
) -> Iterator[Mistake]:
    unknown = {str(misfit.path[-1]): misfit.schema for misfit in group if misfit.is_unknown_key}
    meant = {key: _meant(key, schema, node) for key, schema in unknown.items()}
    lacking = next((misfit for misfit in group if not misfit.is_unknown_key), None)
    if lacking:
        name = lacking.schema.get("$name")
        strangers = [key for key in unknown if not meant[key]]
        if name == "definition" and unknown and not _holds_formula(node, meant):
            yield _colon_in_formula(node.keys[next(iter(unknown))], node)
            return
        if name == "table" and "rows" not in meant.values():
            # These are the rows themselves, one level too high.
            unknown = {key: unknown[key] for key in unknown if key not in strangers}
        place = locate(root, path, at_key=True)
        if node.keys and not (path and isinstance(path[-1], str)):
            place = next(iter(node.keys.values())).span
        yield from _lacking_keys(lacking, node, place, set(meant.values()))
    for key, schema in unknown.items():
        hint = (not path and _misplaced(key, kind)) or _key_hint(meant[key], schema)
        message = f"`{shortened(key)}` is not known in {_subject(path)}"
        yield Mistake(node.keys[key].span, "unknown-key", message, hint)


def _meant(key: str, schema: Schema, node: Entries) -> str | None:
    free = [known for known in schema["properties"] if known not in node.keys]
    return _SYNONYMS[key] if _SYNONYMS.get(key) in free else closest(key, free)


def _holds_formula(node: Entries, meant: dict[str, str | None]) -> bool:
    """Whether a misspelt `formula` stands before a whole formula."""
    values = (node.values[key] for key in meant if meant[key] == "formula")
    return any(isinstance(value, Scalar) and "=" in value.text for value in values)


def _lacking_keys(
    misfit: SchemaFault, node: Entries, place: Span, misspelt: set[str | None]
) -> Iterator[Mistake]:
    path, keyword, schema = misfit
    subject, hint = _subject(path), schema["hint"]
    if keyword == "required":
        for key in schema["required"]:
            if key not in node.keys and key not in misspelt:
                how = hint if path else _TOP_LEVEL_HINTS[key]
                yield Mistake(place, "missing-key", f"{subject} needs `{key}`", how)
        return
    choices = [option["required"][0] for option in schema[keyword]]
    given = [key for key in node.keys if key in choices]
    if given:
        message = f"{subject} cannot have both `{given[0]}` and `{given[1]}`"
        related = ((f"`{given[0]}` is here", node.keys[given[0]].span),)
        hint = f"keep just one of {listed(choices)}"
        yield Mistake(node.keys[given[1]].span, "conflicting-keys", message, hint, related)
    elif misspelt.isdisjoint(choices):
        yield Mistake(place, "missing-key", f"{subject} needs {listed(choices, 'or')}", hint)


def _misplaced(key: str, kind: str) -> str:
    """A hint for a top-level key that belongs in another kind of file."""
    if key in _SECTIONS:
        return f"in a variant, put `{key}` under `add` (what is new) or `change` (what exists)"
    if key in _EDITS:
        where = "this file" if kind == "ruleset" else "the main file"
        return f"`{key}` is for variants: add `extends` to {where}, naming the ruleset it changes"
    if key in _MAIN_ONLY and kind.endswith("part"):
        return f"move `{key}` to the main file, which includes this one"
    return ""


def _key_hint(meant: str | None, schema: Schema) -> str:
    if meant:
        return f"did you mean `{meant}`?"
    known = ", ".join(f"`{key}`" for key in schema["properties"])
    return f"check its spelling and how far it is indented; what can stand here is {known}"
