"""Two different games, topic by topic: what each one's rules answer."""

from collections.abc import Iterator, Sequence

from rulewright.comparison.report import Comparison, Figure, Showcase, Topic, Treatment
from rulewright.definitions.remarks import spoken
from rulewright.diagnostics.wording import counted, shortened
from rulewright.render.diffs.details import some
from rulewright.render.diffs.parts import Detail, Entry, Section, detail
from rulewright.render.diffs.phrases import amount
from rulewright.render.diffs.story import setting

_MOST_FIGURES = 4
_MOST_TOPICS = 16
_MOST_NAMES = 12
_LONGEST = 76


def games_summary(found: Comparison) -> str:
    shared = sum(bool(each.old and each.new) for each in found.topics)
    return (
        f"Two different games. Of {counted(len(found.topics), 'topic')}, they share {shared}."
        " Each figure is from that game's own case, and on its own scale."
    )


def games_sections(found: Comparison, in_full: bool) -> list[Section]:
    """By default, in detail only where both games have an answer."""
    shared = [each for each in found.topics if each.old and each.new]
    apart = [each for each in found.topics if not (each.old and each.new)]
    answered = [each for each in shared if each.old_answers and each.new_answers]
    told = shared if in_full else (answered or shared)[:_MOST_TOPICS]
    lists = {
        "Both": [each for each in shared if each not in told],
        f"Only {found.old}": [each for each in apart if each.old],
        f"Only {found.new}": [each for each in apart if each.new],
    }
    rest = [
        Entry(
            title,
            "",
            [detail("note", "", some([e.name for e in own], None if in_full else _MOST_NAMES))],
        )
        for title, own in lists.items()
        if own
    ]
    more = [] if in_full else [Entry("--all", "shows every topic, with the text of its rules")]
    # With nothing in common, what each game answers is all that there is to tell.
    alone = apart if in_full else [] if told else apart[:_MOST_TOPICS]
    return [
        Section("How each handles it", [_topic(found, each, in_full) for each in told]),
        Section("What only one has", [_topic(found, each, in_full) for each in alone]),
        Section("Other topics", [] if alone else rest + more),
    ]


def _topic(found: Comparison, topic: Topic, in_full: bool) -> Entry:
    sides = (found.old, topic.old_answers, topic.old), (found.new, topic.new_answers, topic.new)
    entry = Entry(topic.name)
    for name, cases, treatments in sides:
        details = list(_side(cases, treatments, in_full))
        # A label of one space keeps a line under the one above it.
        entry.details += [each._replace(label=" " if n else name) for n, each in enumerate(details)]
    return entry


def _side(
    cases: Sequence[Showcase], treatments: Sequence[Treatment], in_full: bool
) -> Iterator[Detail]:
    for case in cases if in_full else cases[:1]:
        figures = case.figures if in_full else case.figures[:_MOST_FIGURES]
        yield Detail("move", "", [("; ".join(map(_figure, figures)), False)])
        has_figures = any(each.new is not None for each in figures)
        where = setting(case) if has_figures else spoken(case.rule, case.label)
        yield detail("note", "", f"in {where if in_full else shortened(where, _LONGEST)}")
    texts = list(dict.fromkeys(each.text for each in treatments))
    for each in texts if in_full else [] if cases else texts[:1]:
        yield detail("cause", "", each if in_full else shortened(each, _LONGEST))


def _figure(figure: Figure) -> str:
    name = spoken(figure.value, figure.label)
    return name if figure.new is None else f"{name} {amount(figure.new, figure.units[1])}"
