"""Seeded edits to the shipped rulesets. MUTATIONS=50 tries more of each kind."""

import os
import random
import re
import shutil
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

import rulewright
from rulewright.definitions.definition import dotted, scalars
from rulewright.documents.nodes import Entries
from support.diffs import assert_mirrored, confirm, paths

RULESETS = Path(__file__).parent.parent.parent / "rulesets"
GAMES = sorted(path.parent.name for path in RULESETS.glob("*/ruleset.yaml"))
BUDGET = 1_500_000
NUMBER = re.compile(r"(?<![\w/.\"])[0-9]+(?![\w/.\"])")

loaded = cache(rulewright.load)


def editable(definition):
    """The kind of a definition, and the texts in it that say what it does."""
    key, node = definition.key, definition.node
    if key[0] == "tables" and len(key) == 4:
        cells = node.values.values() if isinstance(node, Entries) else [node]
        return "cell", [each for cell in cells for each in scalars(cell) if each.text.isdigit()]
    section = key[2] if len(key) > 2 else key[0]
    body = {
        "formulas": "formula",
        "constants": "formula",
        "modifiers": "effects",
        "scales": "rungs",
    }
    return body.get(section), scalars(definition.body(body.get(section, "")))


def edits(game, kind):
    """Each is the definition's path, a place in a file, and what to write there."""
    for key, definition in loaded(game)._program.game.merged.definitions.items():
        found, texts = editable(definition)
        for text in texts if found == kind else []:
            for match in NUMBER.finditer(text.text):
                yield dotted(key), text.excerpt.locate(*match.span()), str(int(match[0]) + 1)
            for match in re.finditer(r" \+ | - |>=|1/4$", text.text):
                other = {" + ": " - ", " - ": " + ", ">=": ">", "1/4": "1/8"}[match[0]]
                place = text.excerpt.locate(*match.span())
                if place.text == match[0]:
                    yield dotted(key), place, other


def moved_without_dice(old, new):
    """The plain values that differ on an example of a rule that rolls nothing."""
    moved, ran = set(), 0
    for example in old._program.game.examples:
        rule = old._rule(example.rule)
        with suppress(rulewright.RulewrightError):
            first, second = (side.evaluate(rule.name, example.inputs) for side in (old, new))
            plain = (n for n in first if n in second and rule.values[n].type.is_simple)
            moved |= {f"{rule.name}.{n}" for n in plain if first[n] != second[n] and not rule.rolls}
            ran += 1
    assert ran > len(old._program.game.examples) * 3 / 4
    return moved


def mutant(game, kind, rng, folder):
    """The first edit that still loads; a rung that passes the next one does not."""
    every = list(edits(game, kind))
    uses = Counter(place for _, place, _ in every)
    candidates = [each for each in every if uses[each[1]] == 1]  # An alias is in two definitions.
    rng.shuffle(candidates)
    for number, (path, (source, start, end), written) in enumerate(candidates):
        copy = shutil.copytree(RULESETS, folder / str(number))
        edited = copy / Path(source.name).relative_to(RULESETS)
        edited.write_text(source.text[:start] + written + source.text[end:], encoding="utf-8")
        try:
            return path, rulewright.load(copy / game)
        except rulewright.RulesetError:
            continue
    raise AssertionError(f"no {kind} of {game} can be edited")


@pytest.mark.parametrize("seed", range(int(os.environ.get("MUTATIONS", 1))))
@pytest.mark.parametrize(
    ("game", "kind"),
    [(game, kind) for game in GAMES for kind in ("formula", "cell", "effects")]
    + [("cyberpunk-rating", "rungs"), ("tft-apocalypse", "rungs")],
)
def test_each_edit_is_reported_at_its_path_and_each_effect_is_real(game, kind, seed, tmp_path):
    old = loaded(game)
    path, new = mutant(game, kind, random.Random(f"{game} {kind} {seed}"), tmp_path)
    found = rulewright.diff(old, new, budget=BUDGET)
    assert paths(found) == {path: "changed"}
    assert len(found.findings) <= 1
    for effect in found.effects:
        confirm(effect, old, new)
        assert [each.path for each in effect.causes] == [path]
        assert f"{effect.rule}.{effect.value}" in found.changes[0].affects
    assert moved_without_dice(old, new) <= {f"{e.rule}.{e.value}" for e in found.effects}
    assert_mirrored(found, rulewright.diff(new, old, budget=BUDGET))


@pytest.mark.parametrize("game", GAMES)
def test_a_ruleset_does_not_differ_from_itself(game):
    found = rulewright.diff(loaded(game), loaded(game))
    assert not found
    assert (found.changes, found.effects, found.searches) == ((), (), ())


@pytest.mark.parametrize(
    "pair", [("tft", "tft-apocalypse"), ("cyberpunk-2020", "cyberpunk-rating")]
)
def test_the_house_rules_effects_are_real_and_mirror(pair):
    old, new = map(loaded, pair)
    found = rulewright.diff(old, new, budget=4 * BUDGET)
    assert len(found.effects) > 30
    for effect in found.effects:
        confirm(effect, old, new)
        assert effect.causes
    assert_mirrored(found, rulewright.diff(new, old, budget=4 * BUDGET))
