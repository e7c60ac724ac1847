"""The names of the shipped games, and of each with one of its variants."""

from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
GAMES = sorted(path.parent.name for path in ROOT.glob("rulesets/*/ruleset.yaml"))
VARIANTS = [
    f"{path.parent.parent.name}+{path.stem}" for path in sorted(ROOT.glob("rulesets/*/variants/*"))
]
