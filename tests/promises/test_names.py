"""What a release offered is still there. `RELEASE=1` adds today's names to the record."""

import inspect
import os
from pathlib import Path

import rulewright
from rulewright.cli.main import main
from rulewright.definitions.paths import shipped_names
from rulewright.sources.shipped import shipped_folder
from rulewright.syntax.advice import KEYWORDS

RECORD = Path(__file__).with_name("released_names.txt")


def arguments(function):
    """A positional one is held to its place."""
    parameters = inspect.signature(function).parameters.values()
    return [
        each.name if each.kind is each.KEYWORD_ONLY else f"{place}:{each.name}"
        for place, each in enumerate(parameters)
    ]


def python_names():
    for name in rulewright.__all__:
        public = getattr(rulewright, name)
        if inspect.isfunction(public):
            yield f"rulewright.{name}()", arguments(public)
            continue
        own = [base for base in public.__mro__ if base.__module__.startswith("rulewright")]
        found = {each for base in own for each in [*vars(base), *inspect.get_annotations(base)]}
        members = [each for each in found if not each.startswith("_")]
        yield f"rulewright.{name}", members
        for member in members:
            if inspect.isfunction(method := getattr(public, member, None)):
                yield f"rulewright.{name}.{member}()", arguments(method)


def ruleset_names():
    for name in shipped_names():
        game = rulewright.load(name)._program.game
        yield f"{name}+", [p.stem for p in (shipped_folder("rulesets") / name).glob("variants/*")]
        for rule in game.rules.values():
            yield f"{name}.{rule.name}", list(rule.values)
            yield f"{name}.{rule.name}:sheets", list(game.sheets.get(rule.name, ()))
            for each in rule.inputs.values():
                yield f"{name}.{rule.name}.{each.name}", (each.item or each).options or ()


def todays_names():
    flags = [
        (f"command {name}", [flag for each in command.params for flag in each.opts])
        for name, command in main.commands.items()
    ]
    found = [*python_names(), *flags, *ruleset_names()]
    return {owner: set(map(str, names)) for owner, names in found if names}


def test_no_released_name_is_gone():
    lines = (line.split(" = ") for line in RECORD.read_text("utf-8").splitlines())
    released, today = {owner: set(names.split(" | ")) for owner, names in lines}, todays_names()
    gone = {owner: names - today.get(owner, set()) for owner, names in released.items()}
    assert {owner: names for owner, names in gone.items() if names} == {}
    if os.environ.get("RELEASE"):
        record = (f"{owner} = {' | '.join(sorted(today[owner]))}\n" for owner in sorted(today))
        RECORD.write_text("".join(record), "utf-8")


def test_no_keyword_is_added():
    assert " ".join(sorted(KEYWORDS)) == (
        "and else false for if in inherited not or stage stages then true"
    )
