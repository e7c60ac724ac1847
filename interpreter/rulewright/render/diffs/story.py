"""The house rules in a reader's words: labels and units, and a case for each."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import Any

from rulewright.comparison.report import (
    FEW_CHANGES,
    Change,
    Comparison,
    Figure,
    HouseRule,
    Showcase,
    rules_reached,
)
from rulewright.comparison.sides import are_equal
from rulewright.definitions.remarks import spoken
from rulewright.diagnostics.wording import counted
from rulewright.render.diffs.details import MOST_NAMES, legality_detail, some
from rulewright.render.diffs.parts import Detail, Entry, detail, move
from rulewright.render.diffs.phrases import amount, movement, short_name
from rulewright.render.words import for_players

_LINES, _COLUMNS = 110, 86
_MOST_HOUSE_RULES, _MOST_CASES = 25, 24
_LONGEST_INPUTS = 110
_NEW_ONLY = "new rules, without it → with it"


def story(found: Comparison, in_full: bool) -> list[Entry]:
    """Each has its best case. Then all have a second, and so on, for as long as there is room."""
    is_roomy = in_full or len(found.house_rules) <= FEW_CHANGES
    always = () if found.proved_equal else ("source", "variant", *["rest"] * is_roomy)
    told = [e for e in found.house_rules if e.cases or e.undone_by or e.kind in always]
    told, rest = (told, []) if in_full else (told[:_MOST_HOUSE_RULES], told[_MOST_HOUSE_RULES:])
    is_a_stack = len({each.variant for each in found.house_rules} - {""}) > 1
    entries = [_heading(each, is_a_stack) for each in told]
    room = _LINES - len(entries)
    turns = max((len(each.cases) for each in told), default=0)
    for turn in range(turns if in_full else min(turns, max(4, _MOST_CASES // (len(told) or 1)))):
        for entry, each in zip(entries, told, strict=True):
            details = showcase_details(each.cases[turn]) if turn < len(each.cases) else []
            if details and each.changes[1:] and (in_full or len(found.changes) <= FEW_CHANGES):
                names = some([*dict.fromkeys(map(_subject, each.cases[turn].causes))], MOST_NAMES)
                details += [detail("note", "", f"from {names}")] * (names != entry.title)
            if in_full or not turn or _height(details) <= room:
                entry.details += details
                room -= _height(details)
    for entry, each in zip(entries, told, strict=True):
        entry.aside += (
            "" if each.cases and not each.undone_by else f"; {_why_no_effect(each, found)}"
        )
        if each.kind == "rest" and is_roomy:  # No heading says what they are.
            names = some([f"{_subject(c)} {c.kind}" for c in each.changes], MOST_NAMES)
            entry.details.insert(0, detail("note", "", names))
    if rest:
        entries.append(Entry(f"and {len(rest):,} more", "`--all` shows them"))
    return entries


def _height(details: Sequence[Detail]) -> int:
    return sum(ceil((len(each.label) + len(each.text[0][0])) / _COLUMNS) for each in details)


def _heading(house_rule: HouseRule, is_a_stack: bool) -> Entry:
    title, changes = _title(house_rule), house_rule.changes
    names_variant = (is_a_stack or house_rule.kind == "variant") and title != house_rule.variant
    asides = [
        house_rule.variant * names_variant,
        counted(len(changes), "change"),
        "assumed" * all(each.assumed for each in changes),
    ]
    return Entry(title, "; ".join(filter(None, asides)))


def _title(house_rule: HouseRule) -> str:
    if house_rule.kind != "edits":
        return house_rule.title
    edited = [each for each in house_rule.changes if each.kind == "changed"] or house_rule.changes
    return some(list(dict.fromkeys(map(_subject, edited))), 3)


def _subject(change: Change) -> str:
    if not change.label:
        return short_name(change)
    name = change.label
    is_inside = len(change.key) > 2 and change.key[0] != "sheets"
    return f"{name} in {spoken(change.key[1])}" if is_inside else name


def _why_no_effect(house_rule: HouseRule, found: Comparison) -> str:
    changes = set(house_rule.changes)
    if all(each.key[0] == "notes" for each in changes):
        return "only a note, with no figures"
    if names := house_rule.undone_by:
        others = [each for each in found.house_rules if each.title in names]
        named = " and ".join(map(_title, others))
        if all(house_rule.title in each.undone_by for each in others):
            return f"it and {named} cancel out"
        return f"undone by {named}"
    own = {each.verdict for each in found.searches if not changes.isdisjoint(each.changes)}
    if own == {"equal"}:
        return "what it changes is proved equal on all inputs"
    if moved := [each for each in found.estimates if not changes.isdisjoint(each.causes)]:
        if any(each.new.is_clear for each in moved):
            return "it may have a part in the estimates below"
        return "no difference is clear in the estimates below"
    reached = rules_reached(changes)
    if costly := sorted(reached & {each.rule for each in found.obstacles if each.over_budget}):
        return f"not compared in {some(costly, 2)}, and no other case shows it"
    return "not compared" if "not compared" in own else "no case was found to show it"


def showcase_details(case: Showcase) -> list[Detail]:
    first = case.figures[0] if case.figures else None
    is_new_only = first and first.old is None and first.without is not None
    details = [detail("case", _NEW_ONLY if is_new_only else "", setting(case))]
    details += map(legality_detail, case.legality)
    for number, each in enumerate(case.figures):
        before = each.old if each.without is None else each.without
        label = spoken(each.value, each.label)
        details.append(move(label, _figure(each), before, each.new, each.units))
        details += _across(case) if case.across and not number else []
    return details + [detail("note", "", each) for each in _warnings(case)]


def _warnings(case: Showcase) -> Iterator[str]:
    if case.shared_with:
        yield f"together with {some(case.shared_with, 2)}"
    if case.breaks:
        yield f"not a legal case: {some([_breach(case, name) for name in case.breaks], 3)}"
    if names := [_input_label(case, name) for name in case.unread]:
        yield f"{' and '.join(names)} {'are' if names[1:] else 'is'} no longer read"


def _breach(case: Showcase, path: str) -> str:
    owner, _, constraint = path.partition(".")
    sheet = _given(case).get(owner)
    return f"{sheet} breaks {constraint}" if isinstance(sheet, str) else f"it breaks {path}"


def _given(case: Showcase) -> Mapping[str, Any]:
    return {} if isinstance(case.inputs, str) else {**case.default_sheets, **case.inputs}


def _figure(figure: Figure) -> str:
    old, new, without, units = figure.old, figure.new, figure.without, figure.units
    if old is None and without is None:
        return f"{amount(new, units[1])} (new)"
    if old is None:
        return movement(without, new, units, True)
    if without is None or are_equal(old, without):
        return movement(old, new, units, True)
    alone = movement(without, new, (units[1], units[1]), True)
    return f"{alone} (all changes: {movement(old, new, units, True)})"


def _across(case: Showcase) -> list[Detail]:
    """Choices that come out alike are named together."""
    choices: dict[str, list[str]] = {}
    [name] = case.across[0].at
    for each in case.across:
        moved = movement(each.without, each.new, is_plain=True).replace("mean ", "")
        choices.setdefault(moved, []).append(_plain(case, each.at[name], name))
    cell = "{} {}" if isinstance(case.across[0].at[name], str | list) else "at {}, {}"
    cells = "; ".join(cell.format(", ".join(names), moved) for moved, names in choices.items())
    return [detail("note", "", f"by {_input_label(case, name)}: {cells}")]


def _input_label(case: Showcase, name: str) -> str:
    return spoken(name.rpartition(".")[2], case.input_names.get(name, ("", ""))[0])


def setting(case: Showcase) -> str:
    """An example's name may be true of only one side, so its inputs stand for it."""
    rule = spoken(case.rule, case.label)
    if isinstance(case.inputs, str) or (case.is_sheet and case.case):
        return f"{rule}: {case.case or case.inputs}"
    inputs = _inputs(case, _given(case), "")
    if len(inputs) > _LONGEST_INPUTS and case.case:
        return f'{rule}, with the inputs of the example "{case.case}"'
    return f"{rule}: {inputs}" if inputs else rule


def _inputs(case: Showcase, inputs: Mapping[str, Any], path: str) -> str:
    return ", ".join(
        f"{_input_label(case, path + name)} {_plain(case, value, path + name)}"
        for name, value in inputs.items()
        if value != {}
    )


def _plain(case: Showcase, value: Any, path: str) -> str:
    if isinstance(value, Mapping):
        return f"({_inputs(case, value, f'{path}.')})"
    if isinstance(value, list | tuple):
        return " + ".join(_plain(case, each, path) for each in value) or "none"
    return f"{for_players(value)} {case.input_names.get(path, ('', ''))[1]}".rstrip()
