"""Fuzzes with atheris: `fuzz.py TARGET [libFuzzer options]`. See docs/limits.md."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["rulewright"]):
    import targets
    import texts

    # The package imports these when it first needs them, which would be too late.
    from rulewright import load, odds, roll, to_json  # noqa: F401
    from rulewright.syntax.rollers import hints  # noqa: F401


def main(which, folder):
    if which == "formula":
        make, use = targets.formula_from, targets.try_formula
    elif which == "loader":
        make, use = targets.ruleset_from, partial(targets.try_ruleset, path=folder / "game.yaml")
    else:
        pieces, use = texts.TARGETS[which]
        make = partial(texts.text_from, pieces=pieces)

    def one_input(data):
        text = make(data)
        try:
            use(text)
        except Exception:
            print(repr(text))
            raise

    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv.pop(1), Path(scratch))
