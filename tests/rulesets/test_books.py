"""Each shipped game and variant can be played, from its book and in the terminal."""

import re
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt

import rulewright
from rulewright.api.ruleset import program_of
from rulewright.definitions.definition import dotted
from rulewright.render.pages.book.chapters import Drafter, draft
from rulewright.render.pages.book.examples import Worked
from rulewright.render.pages.book.names import Names
from support.markup import Markup
from support.shipped import GAMES, VARIANTS


@pytest.mark.parametrize("name", GAMES + VARIANTS)
def test_it_needs_nothing_that_is_hidden(name):
    """If this fails, show the value, or give the formula that reads it a `reads`."""
    rules = rulewright.load(name)
    names = Names(program_of(rules).game)
    Drafter(Worked(rules), names).book()
    assert sorted(map(dotted, names.missing)) == []


@pytest.mark.parametrize("name", GAMES)
def test_it_has_chapters_that_open_in_words_and_no_code(name):
    rules = rulewright.load(name)
    *chapters, rulings, credits = (c for c in draft(rules).chapters if c.title != "Errata")
    assert (rulings.title, credits.title) == ("Rulings", "Credits")
    assert [each.title for each in chapters if each.articles[0].title] == []
    text = Markup(MarkdownIt().enable("table").render(rulewright.to_markdown(rules))).text
    assert re.findall(r"\w+_\w+|`|//|==|[<>]=|\.\.\w", text) == []


@pytest.mark.parametrize("name", GAMES)
def test_an_attack_between_sheets_fits_15_lines(run, name):
    rules = rulewright.load(name)
    rule, kind = ("figure_attack", "figure") if "figure" in rules.rules else ("attack", "character")
    for seed, (one, other) in enumerate(pairwise(rules.sheets[kind])):
        asked = ("eval", name, rule, f"attacker={one}", f"defender={other}", "--seed", seed)
        lines = run(*asked).stdout.splitlines()
        assert 8 < len(lines) <= 15 and max(map(len, lines)) <= 80
