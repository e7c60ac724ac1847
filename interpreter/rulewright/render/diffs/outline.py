"""What a comparison has to say, the most important first, in a form that is not yet laid out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rulewright.comparison.model import (
    Change,
    Comparison,
    Effect,
    Finding,
    Legality,
    Obstacle,
    Search,
    Topic,
)
from rulewright.render.diffs.phrases import (
    Marked,
    as_arguments,
    command,
    marked,
    movement,
    short_name,
)
from rulewright.render.values import as_text
from rulewright.runtime.odds.distribution import Odds
from rulewright.source.wording import counted, shortened

_MOST_MOVES = 3
_MOST_CAUSES = 2
_MOST_NAMES = 6
_MOST_TREATMENTS = 2


class Detail(NamedTuple):
    kind: Literal["move", "warning", "cause", "old", "new", "note", "command"]
    label: str
    text: Marked
    effect: Effect | None = None
    """For a move, what a page draws its chart from."""


def detail(
    kind: Literal["warning", "cause", "old", "new", "note", "command"], label: str, text: str
) -> Detail:
    return Detail(kind, label, [(text, False)])


@dataclass
class Entry:
    title: str
    aside: str = ""
    details: list[Detail] = field(default_factory=list)


class Section(NamedTuple):
    title: str
    entries: list[Entry]


class Outline(NamedTuple):
    title: str
    summary: str
    sections: list[Section]


def outline(found: Comparison, in_full: bool = False) -> Outline:
    """`in_full` lists every effect, cause and affected value, where the first few would do."""
    return _Outliner(found, in_full).outline()


def _some(names: Sequence[str], most: int | None) -> str:
    rest = names[most:] if most is not None and len(names) > most + 1 else []
    return ", ".join(names[: len(names) - len(rest)]) + (f" and {len(rest)} more" if rest else "")


@dataclass
class _Outliner:
    found: Comparison
    in_full: bool

    def most(self, number: int) -> int | None:
        return None if self.in_full else number

    def outline(self) -> Outline:
        found = self.found
        sections = [Section("What it does", [self._finding(each) for each in found.findings])]
        if found.related:
            breaking = [
                Entry(short_name(c), "", [detail("warning", "", c.breaking)])
                for c in found.changes
                if c.breaking
            ]
            whole = [
                each
                for each in found.changes
                if len(each._key) == 2 and each._key[0] in ("rules", "tables", "notes")
            ]
            edits = [each for each in found.changes if each not in whole]
            edits.sort(key=lambda each: (each.kind != "changed", each.kind, -len(each.affects)))
            sections += [
                Section(
                    "Where it shows first",
                    [self._search(each) for each in found.searches if self._adds(each)],
                ),
                Section("What breaks for old sheets and programs", breaking),
                Section("What could not be compared", self._obstacles()),
                Section("What is new or gone", [self._whole(each) for each in whole]),
                Section("What changed", [self._change(each) for each in edits]),
                Section("Wording only", [self._change(each) for each in found.rewordings]),
            ]
        else:
            sections += self._topics()
        kept = [section for section in sections if section.entries]
        return Outline(f"{found.old} → {found.new}", self._summary(), kept)

    def _summary(self) -> str:
        found = self.found
        if not found.related:
            shared = sum(bool(each.old and each.new) for each in found.topics)
            return f"Two different games, lined up by topic. They share {shared} of {len(found.topics)}."
        if not found:
            return "No difference."
        kinds = Counter(each.kind for each in found.changes)
        counts = [
            f"{kinds[kind]} {kind}" for kind in ("changed", "added", "removed") if kinds[kind]
        ]
        counts += [f"{len(found.rewordings)} reworded"] if found.rewordings else []
        breaking = sum(bool(each.breaking) for each in found.changes)
        summary = ", ".join(counts) + (f"; {breaking} breaking." if breaking else ".")
        is_quiet = found.changes and not found.findings
        return summary + (" No sheet or example comes out differently." if is_quiet else "")

    def _finding(self, finding: Finding) -> Entry:
        items: list[Effect | Legality] = [*finding.legality, *finding.effects]
        first = finding.lead
        cases = list(
            dict.fromkeys([(first.rule, first.case), *((each.rule, each.case) for each in items)])
        )
        own = [each for each in items if (each.rule, each.case) == cases[0]]
        told = own[: self.most(_MOST_MOVES)]
        entry = Entry(first.case, _called(first), [_move(each) for each in told])
        # Someone who becomes illegal is never just an echo.
        others = [each for each in items if each not in own and (self.in_full or _is_a_sheet(each))]
        entry.details += [_move(each, with_case=True) for each in others]
        entry.details += self._causes(first)
        if untold := len(items) - len(told) - len(others):
            elsewhere = (
                f", here and in {counted(len(cases) - 1, 'other case')}" if cases[1:] else ""
            )
            entry.details.append(
                detail(
                    "note",
                    "",
                    f"{counted(untold, 'more value')} follow{'s' * (untold == 1)}{elsewhere}",
                )
            )
        return entry

    def _causes(self, item: Effect | Legality) -> Iterator[Detail]:
        # A changed line of the rule at hand says more than the helpers that came with it.
        causes = sorted(
            item.causes,
            key=lambda each: (
                each._key[:2] != ("rules", item.rule),
                each.kind == "removed",
                each._key[2:3] != ("modifiers",),
                each.kind != "changed",
            ),
        )
        shown = causes[: self.most(_MOST_CAUSES)] if len(causes) > _MOST_CAUSES else causes
        variants = {each.variant for each in self.found.changes}
        for cause in shown:
            by = f" [{cause.variant}]" if cause.variant and len(variants - {""}) > 1 else ""
            yield from _texts(cause, by, self.most(150))
        if rest := causes[len(shown) :]:
            yield detail(
                "note", "", f"and {_some([short_name(each) for each in rest], _MOST_NAMES - 2)}"
            )

    def _adds(self, search: Search) -> bool:
        """In a long diff, a search is told only if it shows a change that no case has shown."""
        told = {cause for finding in self.found.findings for cause in finding.causes}
        is_short = len(self.found.searches) <= _MOST_NAMES
        return self.in_full or is_short or not told.issuperset(search.changes)

    def _search(self, search: Search) -> Entry:
        found, names = search.found, [short_name(each) for each in search.changes]
        title = f"{search.rule}.{search.value}"
        entry = Entry(title, "" if names == [title] else f"from {_some(names, self.most(3))}")
        if found is None:
            entry.details.append(detail("note", "", _nothing_found(search)))
            return entry
        entry.details.append(_obstacle(found) if isinstance(found, Obstacle) else _move(found))
        as_odds = isinstance(found, Effect) and isinstance(found.old, Odds)
        value = search.value if isinstance(found, Effect) else ""
        for side in (self.found.old, self.found.new):
            entry.details.append(
                detail("command", "", command(side, search.rule, value, found.inputs, as_odds))
            )
        return entry

    def _obstacles(self) -> list[Entry]:
        entries: dict[tuple[str, str, str], Entry] = {}
        for each in self.found.obstacles:
            entries.setdefault(
                (each.rule, each.side, each.message),
                Entry(each.case, _called(each), [_obstacle(each)]),
            )
        return list(entries.values())

    def _whole(self, change: Change) -> Entry:
        what = f"{change.kind} {change._key[0][:-1]}"
        about = change.new or change.old
        return Entry(change._key[1], what, [detail("note", "", about)] if about else [])

    def _change(self, change: Change) -> Entry:
        entry = Entry(
            change.path, f"{change.kind} by {change.variant}" if change.variant else change.kind
        )
        old, new = marked(change.old or "", change.new or "")
        for kind, text, place in (
            ("old", old, change.old_location),
            ("new", new, change.new_location),
        ):
            if place:
                shown = (
                    text if change.kind == "changed" else [(change.old or change.new or "", False)]
                )
                entry.details.append(Detail("old" if kind == "old" else "new", str(place), shown))
        if change.affects:
            entry.details.append(
                detail("note", "", f"reaches {_some(change.affects, self.most(_MOST_NAMES))}")
            )
        return entry

    def _topics(self) -> list[Section]:
        found = self.found
        only = [
            Entry(f"Only {name}", "", [detail("note", "", ", ".join(sorted(own)))])
            for name, own in (
                (found.old, [each.name for each in found.topics if not each.new]),
                (found.new, [each.name for each in found.topics if not each.old]),
            )
            if own
        ]
        shared = [self._topic(each) for each in found.topics if each.old and each.new]
        apart = [self._topic(each) for each in found.topics if not (each.old and each.new)]
        return [
            Section("What only one has", only),
            Section("How each handles it", shared),
            Section("The rest", apart),
        ]

    def _topic(self, topic: Topic) -> Entry:
        entry = Entry(topic.name)
        for name, treatments in ((self.found.old, topic.old), (self.found.new, topic.new)):
            for place, each in enumerate(treatments[: self.most(_MOST_TREATMENTS)]):
                text = shortened(each.text, self.most(160) or len(each.text))
                entry.details.append(detail("cause", "" if place else name, text))
        return entry


def _called(item: Effect | Legality | Obstacle) -> str:
    is_named = isinstance(item.inputs, str) or len(as_arguments(item.inputs)) > 90
    return item.rule if is_named else f"{item.rule} {as_arguments(item.inputs)}".strip()


def _is_a_sheet(item: Effect | Legality) -> bool:
    return isinstance(item, Legality) and item.inputs == item.case


def _move(item: Effect | Legality, with_case: bool = False) -> Detail:
    case = f"{item.case}: " if with_case else ""
    if isinstance(item, Effect):
        return Detail("move", case + item.value, [(movement(item.old, item.new), False)], item)
    by = f" by {as_text(item.margin)}" if item.margin else ""
    if item.new is None:
        return detail("warning", f"{case}now legal", f"it broke {item.constraint}{by}: {item.old}")
    return detail("warning", f"{case}now illegal", f"it breaks {item.constraint}{by}: {item.new}")


def _texts(cause: Change, by: str, most: int | None) -> Iterator[Detail]:
    old, new = (shortened(each or "", most or 10**6) for each in (cause.old, cause.new))
    if cause._key[0] == "tables" or cause._key[2:] == ("repeat",):
        old, new = (f"{cause._key[1]}, {each}" if each else cause._key[1] for each in (old, new))
    if cause.kind == "changed":
        before, after = marked(old, new)
        yield Detail("cause", "was", before)
        yield Detail("cause", "now", [*after, (by, False)])
    else:
        yield detail(
            "cause",
            "new" if cause.kind == "added" else "gone",
            (new if cause.kind == "added" else old) + by,
        )


def _obstacle(found: Obstacle) -> Detail:
    sides = "both sides" if found.side == "both" else f"the {found.side} side"
    if found.over_budget:
        advice = f"`--rule {found.rule}` gives it more, and `--budget` more still"
        return detail("warning", found.value, f"passes the work budget on {sides}; {advice}")
    return detail("warning", found.value, f"fails on {sides}: {found.message}")


def _nothing_found(search: Search) -> str:
    held = (
        f", with {_some(search.held, _MOST_NAMES)} (on one side only) at the default"
        if search.held
        else ""
    )
    if search.exhaustive:
        among = f" of {_some(search.varied, _MOST_NAMES)}" if search.varied else ""
        return f"equal on all {search.tried:,} inputs{among}{held}"
    if not search.tried and search.held:
        return f"not searched: no `{search.held[0]}` fits both sides"
    return f"no difference found in {search.tried:,} tries{held}"
