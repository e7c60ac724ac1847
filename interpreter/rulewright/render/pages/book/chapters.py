"""From a ruleset to the chapters of its book, and their appendices."""

from collections.abc import Iterator
from itertools import groupby

from rulewright.api.ruleset import Ruleset, program_of
from rulewright.definitions.definition import Definition, Key, Remarks
from rulewright.diagnostics.work import spend
from rulewright.render.pages.book.contents import contents
from rulewright.render.pages.book.entries import entry, formula_entry, title_of
from rulewright.render.pages.book.examples import Worked, example_article, sheet_entry
from rulewright.render.pages.book.inputs import path_label, plain
from rulewright.render.pages.book.names import HOUSE_RULE, Names
from rulewright.render.pages.book.parts import (
    Article,
    Block,
    Book,
    Chapter,
    Entry,
    Phrase,
    heading,
    prose,
    text_of,
)
from rulewright.render.pages.book.rules import RuleArticle
from rulewright.render.pages.book.tables import table_article
from rulewright.render.words import for_players

_MOST_DRAFTS = 5
_STAGES = " A stage is one step: add up the stages first, then move, and stop at either end."


def draft(ruleset: Ruleset) -> Book:
    """Hidden working that cannot be written out where it is read has to be printed after all."""
    needed: set[Key] = set()
    worked = Worked(ruleset)
    for _ in range(_MOST_DRAFTS):
        names = Names(program_of(ruleset).game, needed)
        book = Drafter(worked, names).book()
        if needed == (needed := needed | names.missing | {key[:2] for key in names.missing}):
            break
    return book


class Drafter:
    def __init__(self, worked: Worked, names: Names) -> None:
        self.worked, self.names, self.game = worked, names, names.game
        self.definitions = names.definitions
        self.examples = list(
            zip(self.game.examples, self.game.merged.examples(), worked.verdicts, strict=True)
        )

    def book(self) -> Book:
        merged = self.game.merged
        chapters = [
            Chapter(title, f"chapter-{number}", list(self._articles(title, keys)))
            for number, (title, keys) in enumerate(contents(self.names).items(), 1)
        ]
        credits = dict.fromkeys(line for layer in merged.layers for line in layer.credit)
        chapters += [
            _appendix("Rulings", Block("entries", list(self._rulings()))),
            _appendix("Errata", Block("entries", list(self._errata()))),
            _appendix("Credits", *(block for line in credits for block in prose(line))),
        ]
        bases = [each.title or each.name for each in merged.layers if each not in merged.tops]
        opening = [block for layer in merged.tops for block in prose(layer.about)]
        return Book(
            merged.title,
            ", ".join(bases),
            opening + self._legend(),
            [chapter for chapter in chapters if chapter.articles],
        )

    def _legend(self) -> list[Block]:
        said = []
        if variants := " and ".join(each.title or each.name for each in self.names.variants):
            said.append(f"{HOUSE_RULE} marks what is new or changed in {variants}.")
        if any(
            each.remarks.assumed and self.names.anchor(k) for k, each in self.definitions.items()
        ):
            said.append(
                "What is marked “assumed” was made up for this book, and is not the author’s."
            )
        return [Block("prose", [Entry([Phrase(" ".join(said), style="aside")])])] if said else []

    def _articles(self, title: str, keys: list[Key]) -> Iterator[Article]:
        names = self.names
        if (chapter := self.definitions.get(("chapters", title))) and chapter.remarks.about:
            yield Article("plain", [], list(prose(chapter.remarks.about)))
        for are_figures, run in groupby(keys, lambda key: key[0] in ("constants", "scales")):
            found = [self.definitions[key] for key in run]
            if are_figures:
                figures = Block("entries", list(map(self._figure, found)))
                yield Article("plain", [], [*heading("Figures"), figures])
                continue
            for each in found:
                if each.key[0] == "rules":
                    yield from self._rule(each)
                elif each.key[0] == "tables":
                    yield table_article(names, each)
                else:
                    about = list(prose(each.remarks.about))
                    yield Article("plain", title_of(names, each), about, names.anchor(each.key))

    def _figure(self, each: Definition) -> Entry:
        if each.key[0] == "constants":
            return formula_entry(self.names, each.key)
        scale = self.game.scales[each.name]
        assert scale
        named = {worth: name for name, worth in scale.named.items()}
        steps = [
            named[w]
            if scale.is_of_dice
            else f"{named[w]} ({for_players(w)})"
            if w in named
            else for_players(w)
            for w in scale.worths
        ]
        text = ", ".join(steps + ["and so on"] * scale.endless)
        spend(3 * len(self.definitions))
        texts = (e.excerpt.text for parsed in self.game.parsed.values() for e in parsed.texts())
        moves = _STAGES * any("stage" in each for each in texts)
        said = f" is a scale: {text}. A number between two steps counts as the lower.{moves}"
        return entry(self.names, each, text_of(said))

    def _rule(self, header: Definition) -> Iterator[Article]:
        """It is followed by its sheets and its examples."""
        names = self.names
        article = RuleArticle(names, header).draft()
        keys = (("sheets", header.name, name) for name in self.game.sheets.get(header.name, ()))
        if sheets := [
            sheet_entry(self.worked, names, self.definitions[k]) for k in keys if names.anchor(k)
        ]:
            article.blocks.extend([*heading("Ready-made"), Block("entries", sheets)])
        yield article
        spend(len(self.examples))
        for number, (example, node, verdict) in enumerate(self.examples, 1):
            if example.rule == header.name and not Remarks.read(node).hidden:
                yield example_article(
                    self.worked, names, example, node, verdict, f"example-{number}"
                )

    def _rulings(self) -> Iterator[Entry]:
        """Those of a rule's hidden working bear on play as well, so they come too."""
        names = self.names
        for key, each in self.definitions.items():
            is_working = key[0] == "rules" and names.anchor(key[:2]) and key[2:3] != ("inputs",)
            if each.remarks.ruling and is_working and not each.remarks.obsolete:
                names.number_ruling(key)
        for key, number in names.rulings.items():
            owner = key[:2] if key[0] == "rules" else key
            where = [Phrase(names.label(owner), names.anchor(owner))]
            if key[0] == "rules" and key[3:] and names.anchor(key):
                where.append(Phrase(f", {names.label(key)}"))
            ruling = self.definitions[key].remarks.ruling
            yield Entry(
                text_of(Phrase(f"{number}.", style="name"), " ", where, f": {ruling}"),
                f"ruling-{number}",
            )

    def _errata(self) -> Iterator[Entry]:
        for number, (example, node, verdict) in enumerate(self.examples, 1):
            is_listed = self.names.anchor(("rules", example.rule)) and not Remarks.read(node).hidden
            for slip in verdict.errata if verdict else ():
                value = path_label(self.names, example.rule, slip.value)
                said = f": the document prints {value} {plain(slip.printed)}; "
                said += f"its own rules give {plain(slip.correct)}."
                yield Entry(
                    text_of(Phrase(example.name, f"example-{number}" * bool(is_listed)), said)
                )


def _appendix(title: str, *blocks: Block) -> Chapter:
    own = [block for block in blocks if block.entries]
    return Chapter(title, title.lower(), [Article("plain", [], own)] if own else [])
