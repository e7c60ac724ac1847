"""The lists that `rulewright list` prints."""

from collections.abc import Iterator, Sequence

from rulewright.api.describe import Entry
from rulewright.language.plain_values import as_text
from rulewright.render.lines import BLANK, Line, Piece, pairs, text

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


def ruleset_lines(ruleset: Entry) -> Iterator[Line]:
    yield text(ruleset["title"], "bold")
    yield from (text(line) for line in [ruleset["about"]] if line)
    yield from (text(line, "dim") for line in ruleset["credit"])
    rules = [_entry(r["name"], r["about"], _named("sheets", r["sheets"])) for r in ruleset["rules"]]
    yield from _section("Rules", [row for rule in rules for row in rule])
    for title, key in (("Variants", "variants"), ("Notes", "notes")):
        entries = [
            _entry(each["name"], each.get("title") or each["about"]) for each in ruleset[key]
        ]
        yield from _section(title, [row for entry in entries for row in entry])


def rule_lines(rule: Entry) -> Iterator[Line]:
    yield text(rule["name"], "bold")
    yield from (text(line) for line in [rule["about"], _named("Sheets", rule["sheets"])] if line)
    inputs = [_entry(each["name"], _takes(each), each["about"]) for each in rule["inputs"]]
    values = [_entry(each["name"], each["formula"], each["about"]) for each in rule["values"]]
    constraints = [_entry(each["name"], each["require"]) for each in rule["constraints"]]
    for title, entries in (("Inputs", inputs), ("Values", values), ("Constraints", constraints)):
        yield from _section(title, [row for entry in entries for row in entry])


def _takes(each: Entry) -> str:
    takes = each["takes"].replace("`", "")
    if each["required"]:
        return f"{takes}; required"
    return f"{takes}; default {'none' if each['default'] in ('', []) else as_text(each['default'])}"
