"""What a comparison has to say, the most important first, in a form that is not yet laid out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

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
from rulewright.render.diffs.details import (
    MOST_NAMES,
    Detail,
    called,
    cause_details,
    detail,
    is_a_sheet,
    move_detail,
    nothing_found,
    obstacle_detail,
    some,
)
from rulewright.render.diffs.phrases import (
    command,
    marked,
    short_name,
    short_place,
)
from rulewright.runtime.odds.distribution import Odds
from rulewright.source.wording import counted, shortened

_WHOLES = ("rules", "tables", "notes")
_MOST_MOVES = 3
_MOST_CAUSES = 2
_TOO_MANY_TO_QUOTE = 6
_MOST_TREATMENTS = 3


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
            breaking = [Entry(short_name(c), c.breaking) for c in found.changes if c.breaking]
            whole = [
                each for each in found.changes if len(each._key) == 2 and each._key[0] in _WHOLES
            ]
            edits = [each for each in found.changes if each not in whole]
            edits.sort(key=lambda each: (each.kind != "changed", each.kind, -len(each.affects)))
            sections += [
                Section("What breaks for old sheets and programs", breaking),
                Section("What could not be compared", self._obstacles()),
                Section(
                    "What is new or gone",
                    [
                        self._whole(each)
                        for each in sorted(whole, key=lambda c: (c.kind, _WHOLES.index(c._key[0])))
                    ],
                ),
                Section("What changed", [self._change(each) for each in edits]),
                self._searches(),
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
            return f"Two different games. Of {len(found.topics)} topics, they share {shared}."
        if not found:
            return "No difference."
        kinds = Counter(each.kind for each in found.changes)
        counts = [
            f"{kinds[kind]} {kind}" for kind in ("changed", "added", "removed") if kinds[kind]
        ]
        counts += [f"{len(found.rewordings)} reworded"] if found.rewordings else []
        breaking = sum(bool(each.breaking) for each in found.changes)
        summary = ", ".join(counts) + (f"; {breaking} breaking." if breaking else ".")
        rules = [c for c in found.changes if c._key[0] == "rules" and len(c._key) == 2]
        for kind, label in (("added", "New rules"), ("removed", "Rules gone")):
            if names := [each._key[1] for each in rules if each.kind == kind]:
                summary += f" {label}: {some(names, self.most(MOST_NAMES))}."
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
        entry = Entry(first.case, called(first), [move_detail(each) for each in told])
        # Someone who becomes illegal is never just an echo.
        others = [each for each in items if each not in own and (self.in_full or is_a_sheet(each))]
        entry.details += [move_detail(each, with_case=True) for each in others]
        entry.details += self._causes(first)
        if untold := len(items) - len(told) - len(others):
            elsewhere = (
                f", here and in {counted(len(cases) - 1, 'other case')}" if cases[1:] else ""
            )
            follow = f"{counted(untold, 'more value')} follow{'s' * (untold == 1)}"
            entry.details.append(detail("note", "", follow + elsewhere))
        return entry

    def _causes(self, item: Effect | Legality) -> Iterator[Detail]:
        # A changed line of the rule at hand says more than the helpers that came with it.
        causes = sorted(
            item.causes,
            key=lambda each: (
                each._key[:2] != ("rules", item.rule),
                len(each._key) == 2,
                each.kind == "removed",
                each._key[2:3] != ("modifiers",),
                each.kind != "changed",
            ),
        )
        if len(causes) > _TOO_MANY_TO_QUOTE and not self.in_full:
            subjects = Counter(each.topic or short_name(each) for each in causes)
            named = some([name for name, _ in subjects.most_common()], MOST_NAMES)
            yield detail("note", "from", f"{len(causes)} changes to {named}")
            return
        shown = causes[: self.most(_MOST_CAUSES)]
        is_a_stack = len({each.variant for each in self.found.changes} - {""}) > 1
        for cause in shown:
            yield from cause_details(cause, is_a_stack)
        if rest := causes[len(shown) :]:
            yield detail("note", "", f"and {', '.join(map(short_name, rest))}")

    def _searches(self) -> Section:
        """A long diff leaves out those that could only have found something in a new input."""
        searches = self.found.searches
        is_short = self.in_full or len(searches) <= MOST_NAMES
        told = [each for each in searches if is_short or each.found or not each.held]
        return Section("Where else: the simplest cases", [self._search(each) for each in told])

    def _search(self, search: Search) -> Entry:
        found = search.found
        causes = found.causes if isinstance(found, Effect | Legality) else ()
        # Of several changed rows, say, only the one that the case reads.
        own = [each for each in search.changes if each in causes] or causes or search.changes
        names = [
            short_name(each) for each in (causes if len(causes) <= _MOST_CAUSES else ()) or own
        ]
        title = f"{search.rule}.{search.value}"
        entry = Entry(title, "" if names == [title] else f"from {some(names, self.most(3))}")
        if found is None:
            entry.details.append(detail("note", "", nothing_found(search)))
            return entry
        entry.details.append(
            obstacle_detail(found) if isinstance(found, Obstacle) else move_detail(found)
        )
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
                Entry(each.case, called(each), [obstacle_detail(each)]),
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
        old, new = marked(*change._spelt_out)
        for kind, text, place in (
            ("old", old, change.old_location),
            ("new", new, change.new_location),
        ):
            if place:
                shown = text if change.kind == "changed" else [("".join(change._spelt_out), False)]
                entry.details.append(
                    Detail("old" if kind == "old" else "new", short_place(place), shown)
                )
        if change.affects:
            entry.details.append(
                detail("note", "", f"reaches {some(change.affects, self.most(MOST_NAMES))}")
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
            texts = list(dict.fromkeys(each.text for each in treatments))
            for place, each in enumerate(texts[: self.most(_MOST_TREATMENTS)]):
                text = shortened(each, self.most(160) or len(each))
                entry.details.append(detail("cause", "" if place else name, text))
        return entry
