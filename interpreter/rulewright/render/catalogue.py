"""The lists that `rulewright list` prints."""

import re
from collections.abc import Callable, Iterator, Sequence

from rulewright.api.describe import Entry
from rulewright.render.lines import BLANK, Line, Piece, pairs, text
from rulewright.render.words import in_words

Rows = Sequence[tuple[Piece, Sequence[Piece]]]


def _section(title: str, rows: Rows) -> list[Line]:
    return [BLANK, text(title, "bold"), *pairs(rows)] if rows else []


def _entry(name: str, first: str, *more: str) -> Rows:
    """A name with its main line, and quieter lines below."""
    below: Rows = [(("", ""), [(line, "dim")]) for line in more if line]
    return [((name, "cyan"), [(first, "")]), *below]


def _named(label: str, names: Sequence[str]) -> str:
    return f"{label}: {', '.join(names)}" if names else ""


def shipped_lines(rulesets: Sequence[Entry]) -> list[Line]:
    return pairs(
        [
            row
            for each in rulesets
            for row in _entry(each["name"], each["title"], _named("variants", each["variants"]))
        ],
        indent=0,
    )


def _about(each: Entry) -> str:
    said = ": ".join(filter(None, [each["label"], each["about"]]))
    return f"{said} (assumed)".lstrip() if each["assumed"] else said


def _listing(title: str, entries: Sequence[Entry], rows: Callable[[Entry], Rows]) -> list[Line]:
    return _section(
        title, [row for each in entries if not each.get("hidden") for row in rows(each)]
    )


def _hidden(entries: Sequence[Entry]) -> list[Line]:
    """They can still be asked for, so their names can be found."""
    hidden = [each for each in entries if each["hidden"]]
    said = [
        _named(title, [each["name"] for each in hidden if each["obsolete"] == is_obsolete])
        for title, is_obsolete in (("Hidden", False), ("Kept only for compatibility", True))
    ]
    return [BLANK, *(text(each, "dim") for each in said if each)] if hidden else []


def ruleset_lines(ruleset: Entry) -> Iterator[Line]:
    yield text(ruleset["title"], "bold")
    yield from (text(line) for line in [ruleset["about"]] if line)
    yield from (text(line, "dim") for line in ruleset["credit"])
    yield from _listing(
        "Rules",
        ruleset["rules"],
        lambda r: _entry(r["name"], _about(r), _named("sheets", r["sheets"])),
    )
    yield from _listing(
        "Variants", ruleset["variants"], lambda v: _entry(v["name"], v["title"] or v["about"])
    )
    yield from _listing("Notes", ruleset["notes"], lambda note: _entry(note["name"], _about(note)))
    yield from _hidden(ruleset["rules"])


def rule_lines(rule: Entry) -> Iterator[Line]:
    yield text(rule["name"], "bold")
    opening = [_about(rule), _named("Answer", rule["show"]), _named("Sheets", rule["sheets"])]
    yield from (text(line) for line in opening if line)
    yield from [text(f"A call gives: {rule['returns']}")] if rule["returns"] else []
    inputs = [each | {"hidden": each["hidden"] and not each["required"]} for each in rule["inputs"]]
    yield from _listing("Inputs", inputs, lambda e: _value(e, _takes(e)))
    yield from _listing("Values", rule["values"], lambda e: _value(e, e["formula"]))
    yield from _listing(
        "Constraints", rule["constraints"], lambda e: _entry(e["name"], e["require"])
    )
    yield from _hidden([*inputs, *rule["values"], *rule["constraints"]])


def _value(value: Entry, first: str) -> Rows:
    """All that it can be: what it inherits, and then each modifier in its turn."""
    head, *about = _entry(value["name"], first, _about(value))
    more = [f"where inherited is {formula}" for formula in value.get("inherited", ())]
    for each in value["modifiers"]:
        when, group = each["when"], each["group"]
        rival = f" (in the group {group}, which does not stack)" * bool(group)
        more.append(f"{each['name']}: {each['effect']}{f', when {when}' * bool(when)}{rival}")
    below: Rows = [(("", ""), [(line, "")]) for line in more]
    return [head, *below, *about]


def _takes(each: Entry) -> str:
    takes = each["takes"].replace("`", "")
    if each["choices"] and re.search(r" \d+ more$", takes):
        # A message cuts a long list of choices, and this is where to find the rest.
        takes = re.sub("(one|any) of .*", r"\1 of ", takes) + ", ".join(map(str, each["choices"]))
    if each["required"]:
        return f"{takes}; required"
    return (
        f"{takes}; default {'none' if each['default'] in ('', []) else in_words(each['default'])}"
    )
