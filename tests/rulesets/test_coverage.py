"""Each heading of the three documents is covered by rules or notes that cite it."""

from pathlib import Path

import pytest

import rulewright
from support.transcripts import code_in, rows

DOCS = Path(__file__).parent.parent.parent / "docs"
FUZION = [
    "DICE",
    "STATS",
    "SKILLS",
    "USING SKILLS",
    "COMBAT",
    "ACTIONS",
    "FIGHTS",
    "KNOCKBACK",
    "DOING DAMAGE",
    "TAKING DAMAGE",
    "POWERS",
    "CHARACTER BUILDING",
    "POWER AREAS",
    "RULE OF X",
    "LIMITATION/COMPLICATION",
    "SAMPLE CHARACTERS",
    "ACTION KID",
    "CAPTAIN ION",
    "BISON",
    "FINAL NOTES",
]
RATING = [
    "WHY",
    "THE CHANGES",
    "CHARACTER GENERATION",
    "STRENGTH CHART",
    "THE RATING",
    "ENCUMBRANCE",
    "A FEW FIXES",
    "BLEEDERS",
    "DAMAGE RANDOMIZER",
    "STRENGTH DAMAGE",
    "CINEMATIC DETAIL",
    "GORY OPTION",
    "HEAVY WEAPONS",
    "CALLED SHOTS",
    "CHARACTER SHEETS",
    "KINETIC-ENERGY BULLETS",
]
APOCALYPSE = [
    "SIZE & TOKENS",
    "SPELLS vs POWERS",
    "STUN, SHOCK and TRAUMA",
    "DEATH vs INCAP",
    "AREA MOVEMENT",
    "FACING",
    "AIMED SHOTS",
    "Guns",
    "Range Modifiers",
    "Mods",
    "Luck",
]


def sources(definition):
    """A sheet has no remarks, so its `source` is read from among its inputs."""
    if definition.key[0] == "sheets" and (source := definition.node.values.get("source")):
        return [each.excerpt.text for each in getattr(source, "items", [source])]
    return definition.remarks.source


@pytest.mark.parametrize(
    ("name", "page", "headings"),
    [
        pytest.param("instant-fuzion", "instant-fuzion.md", FUZION, id="instant-fuzion"),
        pytest.param("cyberpunk-rating", "cyberpunk.md", RATING, id="cyberpunk-rating"),
        pytest.param("tft-apocalypse", "tft.md", APOCALYPSE, id="tft-apocalypse"),
    ],
)
def test_each_heading_is_covered_by_what_cites_it(name, page, headings):
    covered = dict(rows((DOCS / page).read_text(encoding="utf-8"), "Heading", "Covered by"))
    assert list(covered) == headings
    cited = {
        (".".join(key[:2]), source)
        for key, definition in rulewright.load(name)._program.game.merged.definitions.items()
        for source in sources(definition)
    }
    for heading, cell in covered.items():
        assert code_in(cell), heading
        assert {(path, heading) for path in code_in(cell)} <= cited
