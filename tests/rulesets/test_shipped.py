"""What holds for every shipped ruleset and variant."""

import re
from functools import cache
from pathlib import Path

import pytest

import rulewright
from rulewright.definitions.definition import dotted
from support.shipped import GAMES, ROOT, VARIANTS

CASES = sorted(ROOT.glob("tests/acceptance/*.yaml")) + sorted(ROOT.glob("tests/examples/*.yaml"))
TOPICS = set(
    re.findall(r"`([a-z -]+)`", (ROOT / "docs/rulesets.md").read_text().partition("## Topics")[2])
)

loaded = cache(rulewright.load)


def definitions(name):
    return loaded(name)._program.game.merged.definitions


@pytest.mark.parametrize("name", GAMES + VARIANTS + CASES, ids=lambda name: Path(name).name)
def test_it_has_examples_and_they_pass(name):
    verdicts = loaded(name).test().examples
    assert verdicts
    assert [(each.name, each.failures) for each in verdicts if not each.passed] == []


@pytest.mark.parametrize("name", GAMES + VARIANTS)
def test_it_has_no_warning(name):
    assert [str(each) for each in rulewright.check(name)] == []


@pytest.mark.parametrize("name", GAMES + VARIANTS)
def test_each_definition_names_its_source_and_a_listed_topic(name):
    for key, definition in definitions(name).items():
        is_cited = key[0] not in ("sheets", "chapters") and (key[0] != "tables" or len(key) == 2)
        if is_cited and key[2:3] != ("inputs",) and not definition.remarks.assumed:
            assert definition.remarks.source, dotted(key)
        if len(key) == 2 and key[0] in ("rules", "tables", "notes"):
            assert definition.remarks.topic, dotted(key)
        assert definition.remarks.topic in TOPICS | {""}, dotted(key)


@pytest.mark.parametrize("name", GAMES)
def test_it_has_credits_and_sample_sheets(name):
    assert loaded(name)._program.game.merged.tops[0].credit
    assert sum(key[0] == "sheets" for key in definitions(name)) >= 2
