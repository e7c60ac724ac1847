"""What a comparison has to say, the most important first, in a form that is not yet laid out."""

from collections.abc import Hashable
from dataclasses import dataclass

from rulewright.comparison.findings import is_hidden
from rulewright.comparison.report import (
    FEW_CHANGES,
    Change,
    Comparison,
    Effect,
    Legality,
    Obstacle,
    Search,
)
from rulewright.definitions.remarks import titled
from rulewright.diagnostics.wording import counted, shortened
from rulewright.render.diffs.details import (
    MOST_NAMES,
    called,
    move_detail,
    nothing_found,
    obstacle_detail,
    some,
)
from rulewright.render.diffs.estimates_section import estimates_section
from rulewright.render.diffs.parts import Detail, Entry, Outline, Section, detail
from rulewright.render.diffs.phrases import (
    as_arguments,
    commands,
    marked,
    short_name,
    short_place,
)
from rulewright.render.diffs.story import story
from rulewright.render.diffs.summaries import summary
from rulewright.render.diffs.two_games import games_sections

_WHOLES = ("rules", "tables", "notes")


def outline(found: Comparison, in_full: bool = False) -> Outline:
    """`in_full` lists every change, case and affected value, where the first few would do."""
    return _Outliner(found, in_full).outline()


@dataclass
class _Outliner:
    found: Comparison
    in_full: bool

    def most(self, number: int) -> int | None:
        return None if self.in_full else number

    def outline(self) -> Outline:
        found = self.found
        moved: list[Effect | Legality] = [
            *found.legality,
            *(each for each in found.effects if each.case),
        ]
        own = [
            each for each in moved if each.case in found.given_cases and each not in found.estimates
        ]
        sections = [Section("Your cases", self._cases(own))]
        stopped = Section("What could not be compared", self._obstacles())
        estimates = estimates_section(found)
        if not found.related:
            sections += [estimates, stopped, *games_sections(found, self.in_full)]
        else:
            sections += [
                Section("What it does, the largest effect first", story(found, self.in_full)),
                estimates,
                Section("What breaks for old sheets and programs", self._breaking()),
                stopped,
            ]
            sections += self._in_detail() if self.is_whole else [self._left_out()]
        if self.in_full:
            rest = [each for each in moved if each.case not in found.given_cases]
            sections.append(Section("Every sheet and example that differs", self._cases(rest)))
        kept = [section for section in sections if section.entries]
        return Outline(f"{found.old} → {found.new}", summary(found, self.most(MOST_NAMES)), kept)

    @property
    def is_whole(self) -> bool:
        """Whether there is room for the text of each change."""
        return self.in_full or len(self.found.changes) <= FEW_CHANGES

    def _in_detail(self) -> list[Section]:
        changes = self.found.changes
        whole = [each for each in changes if _is_whole(each)]
        whole.sort(key=lambda each: (each.kind, _WHOLES.index(each.key[0])))
        edits = [each for each in changes if not _is_whole(each)]
        edits.sort(key=lambda each: (each.kind != "changed", each.kind, -len(each.affects)))
        return [
            Section("What is new", [self._whole(each) for each in whole if each.kind == "added"]),
            Section("What is gone", [self._whole(each) for each in whole if each.kind != "added"]),
            Section("What changed", self._edits(edits)),
            Section("Where else: the simplest cases", self._searches()),
            Section("Wording only", [self._change(each) for each in self.found.rewordings]),
        ]

    def _left_out(self) -> Section:
        text = f"the text and place of all {len(self.found.changes):,} changes"
        rest = Entry("--all", f"shows {text}, more cases, and each value's verdict")
        return Section("The rest", [rest])

    def _breaking(self) -> list[Entry]:
        pairs = [(short_name(each), each.breaking) for each in self.found.changes if each.breaking]
        unread = self.found.unread
        if self.is_whole or len(pairs) + len(unread) <= 3:
            pairs += [(each, "this input is no longer read") for each in unread]
            return [Entry(*each) for each in pairs]
        names = {
            counted(len(pairs), "breaking change"): [name for name, _ in pairs],
            "Inputs that are no longer read": unread,
        }
        return [Entry(title, some(each, MOST_NAMES)) for title, each in names.items() if each]

    def _cases(self, moved: list[Effect | Legality]) -> list[Entry]:
        entries: dict[tuple[str, str], Entry] = {}
        for each in moved:
            if self.in_full or not is_hidden(each):
                is_named = each.case in self.found.given_cases
                inputs = "" if isinstance(each.inputs, str) else as_arguments(each.inputs)
                aside = shortened(f"{each.rule} {inputs}".strip(), 80)
                heading = Entry(each.case, aside) if is_named else Entry(called(each))
                entry = entries.setdefault((each.rule, each.case), heading)
                entry.details.append(move_detail(each))
        return list(entries.values())

    def _searches(self) -> list[Entry]:
        searches = sorted(self.found.searches, key=lambda each: each.verdict != "differs")
        unproved = {each.unproved for each in searches if each.verdict == "none found"}
        entries: dict[Hashable, Entry] = {}
        for each in searches:
            # One failure stops the search of every value in its rule.
            stop = each.found if isinstance(each.found, Obstacle) else None
            key = (stop.rule, stop.message) if stop else id(each)
            entries.setdefault(key, self._search(each, len(unproved) > 1))
        if len(unproved) == 1 and (why := unproved.pop()):
            entries[why] = Entry("Not proved", "", [detail("note", "", why)])
        return list(entries.values())

    def _search(self, search: Search, says_why: bool) -> Entry:
        found = search.one_sided.found if search.one_sided else search.found
        causes = found.causes if isinstance(found, Effect | Legality) else ()
        # Of several changed rows, say, only the one that the case reads.
        blamed = sorted(causes, key=lambda each: each not in search.changes) or search.changes
        names = list(dict.fromkeys(map(short_name, blamed)))
        title, is_narrowed = f"{search.rule}.{search.value}", bool(self.found.narrowed_to)
        entry = Entry(title, "" if names == [title] else f"from {some(names, self.most(3))}")
        if isinstance(found, Effect | Legality):
            entry.details.append(move_detail(found))
        elif search.limit and any(each.rule == search.rule for each in self.found.estimates):
            entry.details.append(
                detail("note", "", "too costly to search; its rule has estimates above")
            )
        elif stop := found or (None if search.tried else search.limit):
            entry.details.append(obstacle_detail(stop, is_narrowed))
        else:
            why = f"; not proved: {search.unproved}" * bool(says_why and search.unproved)
            entry.details.append(detail("note", "", nothing_found(search, is_narrowed) + why))
        if search.one_sided:
            entry.details.append(detail("note", "", "with an input that only one side takes"))
        sides = self.found.old, self.found.new
        entry.details += [detail("command", "", each) for each in commands(sides, search)]
        return entry

    def _obstacles(self) -> list[Entry]:
        """A long diff names together the rules that pass the budget."""
        is_narrowed, obstacles = bool(self.found.narrowed_to), self.found.obstacles
        costly = list(dict.fromkeys(each.rule for each in obstacles if each.wants_budget))
        entries: dict[Hashable, Entry] = {}
        for each in obstacles:
            said = obstacle_detail(each, is_narrowed)
            if each.wants_budget and costly[1:] and not self.is_whole:
                advice = "`--samples 1000` estimates them, and `--rule` gives one of them more"
                said = detail(
                    "warning", "", f"not compared, as they exceed the work budget; {advice}"
                )
                entries[""] = Entry(f"Some values of {some(costly, MOST_NAMES)}", "", [said])
            else:
                key = each.rule, each.side, each.message
                entries.setdefault(key, Entry(called(each), "", [said]))
        return list(entries.values())

    def _whole(self, change: Change) -> Entry:
        what = f"{change.kind} {change.key[0][:-1]}" + "; assumed" * change.assumed
        about = change.new or change.old
        return Entry(
            titled(change.key[1], change.label), what, [detail("note", "", about)] if about else []
        )

    def _change(self, change: Change) -> Entry:
        what = f"{change.kind} by {change.variant}" if change.variant else change.kind
        entry = Entry(titled(change.path, change.label), what + "; assumed" * change.assumed)
        old, new = marked(*change.spelt_out)
        for kind, text, place in (
            ("old", old, change.old_location),
            ("new", new, change.new_location),
        ):
            if place or change.kind == "changed":
                shown = text if change.kind == "changed" else [("".join(change.spelt_out), False)]
                entry.details.append(
                    Detail(
                        "old" if kind == "old" else "new",
                        short_place(place) if place else "",
                        shown,
                    )
                )
        return entry

    def _edits(self, changes: list[Change]) -> list[Entry]:
        entries, previous = [], None
        for change in changes:
            entries.append(self._change(change))
            own = f"{change.key[1]}.{change.key[-1]}"
            guards = [each for each in change.constraints if each != own]
            parts = [some(change.affects, self.most(MOST_NAMES))] if change.affects else []
            if guards:
                parts.append(f"the constraint{'s' * bool(guards[1:])} {some(guards, self.most(3))}")
            reach = "; ".join(parts)
            if reach and reach == previous and change.affects[1:] and not self.in_full:
                entries[-1].details.append(detail("note", "", "reaches the same"))
            elif reach or change.key[0] in ("tables", "constants", "scales"):
                entries[-1].details.append(detail("note", "", f"reaches {reach or 'no value'}"))
            previous = reach
        return entries


def _is_whole(change: Change) -> bool:
    return len(change.key) == 2 and change.key[0] in _WHOLES
