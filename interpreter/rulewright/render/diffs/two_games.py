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
_FEW_TOPICS, _MOST_TOPICS = 8, 16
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
    # Where they have little in common, there is room for what each has alone.
    room = max(0, _FEW_TOPICS - len(told))
    alone = apart if in_full else [e for e in apart if e.old_answers or e.new_answers][:room]
    lists = {
        "Both": [each.name for each in shared if each not in told],
        f"Only {found.old}": [each.name for each in apart if each.old and each not in alone],
        f"Only {found.new}": [each.name for each in apart if each.new and each not in alone],
    }
    rest = [Entry(title, some(names, _MOST_NAMES)) for title, names in lists.items() if names]
    more = [] if in_full else [Entry("--all", "shows every topic, with the text of its rules")]
    return [
        Section("How each handles it", [_topic(found, each, in_full) for each in told]),
        Section("What only one has", [_topic(found, each, in_full) for each in alone]),
        Section("The rest", rest + more),
    ]


def _topic(found: Comparison, topic: Topic, in_full: bool) -> Entry:
    old = _side(found.old, topic.old_answers, topic.old, in_full)
    return Entry(topic.name, "", [*old, *_side(found.new, topic.new_answers, topic.new, in_full)])


def _side(
    game: str, cases: Sequence[Showcase], treatments: Sequence[Treatment], in_full: bool
) -> Iterator[Detail]:
    for case in cases if in_full else cases[:1]:
        figures = case.figures if in_full else case.figures[:_MOST_FIGURES]
        has_figures = any(each.new is not None for each in figures)
        where = setting(case) if has_figures else spoken(case.rule, case.label)
        yield detail("case", "", f"{game}, in {where if in_full else shortened(where, _LONGEST)}")
        yield detail("move", "", "; ".join(map(_figure, figures)))
    texts = list(dict.fromkeys(each.text for each in treatments))
    if texts and (in_full or not cases):
        yield detail("case", "", f"{game}, as written")
        yield from (detail("cause", "", each) for each in texts[: None if in_full else 1])


def _figure(figure: Figure) -> str:
    name = spoken(figure.value, figure.label)
    if figure.new is None:
        return name
    # Of several outcomes, the likeliest will do.
    first, many, _ = amount(figure.new, figure.units[1]).partition("%, ")
    return f"{name} {first}{'%' * bool(many)}"
